//! Where a station's platforms lie across the line, and the ground that it takes.

use super::{
    alignment::Line,
    claims::{CLEARANCE_M, Claim, Claims, Owner, between},
    stations::{EDGE_M, PLATFORM_WIDTH_M, Station},
};
use crate::plan::model::{Side, Stretch};

/// How far behind the platform the station's buildings reach.
const YARD_M: f64 = 14.0;

/// One platform, from the edge that trains stop at.
pub(crate) struct Platform {
    pub edge_m: f64,
    /// The way from that edge to its back.
    pub side: Side,
    /// Whether a track runs along its back too.
    pub is_island: bool,
}

impl Station {
    /// The train's own comes first.
    pub fn platforms(&self, line: &Line) -> Vec<Platform> {
        let middle_m = (self.platform_m.start + self.platform_m.end) / 2.0;
        let platform = |track: Side, side: Side, is_island| {
            let edge_m = line.outer_track(middle_m, track).beside_m + side.sign() * EDGE_M;
            Platform { edge_m, side, is_island }
        };
        let is_island = self.side == Side::Left && self.sidings.iter().any(Option::is_some);
        let mut platforms = vec![platform(Side::Right, self.side, is_island)];
        if line.plan.is_double && self.sidings[Side::Left as usize].is_none() {
            platforms.push(platform(Side::Left, Side::Left, false));
        }
        platforms
    }

    /// Where the outermost track or platform ends on a side.
    pub fn outside_m(&self, line: &Line, side: Side) -> f64 {
        let track_m =
            line.outer_track(self.platform_m.start + 1.0, side).beside_m.abs() + CLEARANCE_M;
        let platforms =
            self.platforms(line).into_iter().filter(|it| it.side == side && !it.is_island);
        side.sign() * platforms.map(|it| it.edge_m.abs() + PLATFORM_WIDTH_M).fold(track_m, f64::max)
    }

    pub fn claim(&self, claims: &mut Claims, stretch: &Stretch) {
        let [left_m, right_m] = Side::BOTH.map(|side| self.outside_m(claims.line, side));
        let (owner, span) = (Owner::Station, stretch.span);
        let claim = |along_m, across_m| Claim { along_m, across_m, owner, span };
        claims.add(&claim(self.works_m(), left_m..right_m));
        let outside_m = self.outside_m(claims.line, self.side);
        let yard_m = between(outside_m, outside_m + self.side.sign() * YARD_M);
        claims.add(&claim(self.platform_m.clone(), yard_m));
    }
}
