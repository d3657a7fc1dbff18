//! Stations: where their platforms and sidings lie along the line.

use std::ops::Range;

use super::siding::{Siding, Turnout};
use crate::{
    base::{Result, msg},
    plan::model::{LinePlan, SAME_PLACE_M, Shape, Side, Stretch, Word},
};

pub(super) const TRACK_SPACING_M: f64 = 4.0;
pub(crate) const LOOP_KMH: f64 = 40.0;
/// Its bitmap's width.
pub(crate) const PLATFORM_WIDTH_M: f64 = 5.12;
/// From the middle of a track to a platform's edge.
pub(super) const EDGE_M: f64 = 1.7;
/// Between two tracks with a platform between them, and with none.
const ISLAND_M: f64 = 2.0 * EDGE_M + PLATFORM_WIDTH_M;
const LOOP_M: f64 = 4.5;
/// An EN57 is 65 m long.
const PLATFORM_LENGTHS_M: Range<f64> = 70.0..192.0;
/// From the platform's end to the exit semaphore, and to whatever follows.
const EXIT_M: f64 = 12.0;
const OVERRUN_M: f64 = 25.0;
/// Plain track between a turnout and a platform or the station's end.
const GAP_M: f64 = 8.0;

pub(crate) struct Station {
    pub name: Word,
    pub platform_m: Range<f64>,
    /// The platform's side of the train.
    pub side: Side,
    /// By [`Side`]: the other track where it makes room for a platform, and the loop.
    pub sidings: [Option<Siding>; 2],
}

impl Station {
    /// None for another kind of stretch.
    pub fn of(plan: &LinePlan, stretch: &Stretch) -> Result<Option<Self>> {
        let Shape::Station { name, platform: side, has_loop } = &stretch.shape else {
            return Ok(None);
        };
        let shift_m = match (has_loop, side) {
            (true, Side::Left) => Some(ISLAND_M),
            (true, Side::Right) => Some(LOOP_M),
            (false, Side::Left) if plan.is_double => Some(TRACK_SPACING_M - ISLAND_M),
            _ => None,
        };
        let turnout = shift_m.map(Turnout::new).transpose()?;
        let throat_m =
            turnout.as_ref().map_or(0.0, |turnout| (turnout.length_m + 2.0 * GAP_M).ceil());
        let Range { start, end } = stretch.along_m;
        // The train sets out from the first platform, so nothing lies before that.
        let is_first = start == 0.0;
        let before_m = if is_first { 0.0 } else { throat_m.max(GAP_M) };
        let room_m = end - start - before_m - throat_m - OVERRUN_M;
        if room_m + SAME_PLACE_M < PLATFORM_LENGTHS_M.start {
            let what = match (has_loop, shift_m) {
                (true, _) => msg!("station-loop"),
                (_, Some(_)) => msg!("station-island"),
                _ => msg!("station-platform"),
            };
            let least_m = (end - start - room_m + PLATFORM_LENGTHS_M.start).round();
            let error = plan.error(stretch.span, msg!("plan-short-station", what, least_m));
            return Err(error);
        }
        let room_m = room_m.max(PLATFORM_LENGTHS_M.start);
        let length_m = room_m.min(PLATFORM_LENGTHS_M.end).floor();
        let first_m =
            if is_first { 0.0 } else { start + before_m + ((room_m - length_m) / 2.0).floor() };
        let platform_m = first_m..first_m + length_m;
        let mut sidings = [None, None];
        if let Some(turnout) = turnout {
            // A loop takes the whole station. The other track swings out only round the platform.
            let outer_m =
                if *has_loop { start..end } else { first_m - throat_m..platform_m.end + throat_m };
            let from_m = if is_first { -throat_m } else { outer_m.start + GAP_M };
            sidings[usize::from(*has_loop)] =
                Some(Siding { turnout, along_m: from_m..outer_m.end - GAP_M });
        }
        Ok(Some(Self { name: name.clone(), platform_m, side: *side, sidings }))
    }

    pub fn has_loop(&self) -> bool {
        self.sidings[Side::Right as usize].is_some()
    }

    pub fn exit_m(&self) -> f64 {
        self.platform_m.end + EXIT_M
    }

    /// The whole train is at the platform when its driver is within this.
    pub fn stop_zone_m(&self) -> Range<f64> {
        let Range { start, end } = self.platform_m;
        (if start == 0.0 { 0.0 } else { (start + 66.0).min(end - 40.0) })..end - 4.0
    }

    /// What nothing may cross: the platform, the turnouts and the exit semaphore.
    pub fn works_m(&self) -> Range<f64> {
        let sidings = self.sidings.iter().flatten().map(|siding| siding.along_m.clone());
        let own_m = self.platform_m.start - 2.0..self.exit_m() + 2.0;
        sidings.fold(own_m, |all, it| all.start.min(it.start)..all.end.max(it.end))
    }
}
