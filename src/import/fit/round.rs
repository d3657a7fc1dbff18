//! Gives pieces the round numbers that a person would write.
//!
//! Each is aimed from where the rounded ones before it really end, so the rounding never adds up.

use super::chain::{Frame, LEAST_RADIUS_M, MOST_RADIUS_M, Piece};
use crate::base::round_to;

/// A plan's shortest stretch, with room for rounding.
const LEAST_M: f64 = 10.5;
/// A curve makes up for lying aside within the pieces after it, and no sooner than this.
const AIM_M: f64 = 300.0;
pub(crate) const DEGREE_DECIMALS: i32 = 3;

/// Lengths of straights come to 0.1 m, angles to 0.001° and radii to 1 m. `start` is as it is written.
pub(crate) fn rounded(pieces: &[Piece], mut start: Frame) -> Vec<Piece> {
    let round = |(index, ideal): (usize, &Piece)| {
        let late_m = ideal.start.local(start.point).x;
        let length_m = (ideal.length_m - late_m).max(LEAST_M);
        let mut piece = Piece { start, curvature: 0.0, length_m: round_to(length_m, 1) };
        if ideal.curvature != 0.0 {
            let straights = pieces[index + 1..].iter().take_while(|it| it.curvature == 0.0);
            let aim_m = straights.map(|it| it.length_m).sum::<f64>().max(AIM_M + ideal.length_m);
            let turn_rad = ideal.turn_rad() + start.ahead.angle_to(ideal.start.ahead);
            let aside_m = ideal
                .end()
                .local(Piece { start, curvature: turn_rad / length_m, length_m }.end().point)
                .y;
            let turn_deg = round_to((turn_rad - aside_m / aim_m).to_degrees(), DEGREE_DECIMALS);
            let turn_rad = turn_deg.to_radians();
            // Parts of one curve keep one radius where they can.
            let own_m = ideal.curvature.abs().recip().round();
            let is_kept = (own_m * turn_rad.abs() - length_m).abs() < 0.5;
            let radius_m = if is_kept { own_m } else { (length_m / turn_rad.abs()).round() };
            let radius_m = radius_m.max((LEAST_M / turn_rad.abs()).ceil()).max(LEAST_RADIUS_M);
            if radius_m <= MOST_RADIUS_M {
                piece = Piece {
                    start,
                    curvature: radius_m.recip().copysign(turn_rad),
                    length_m: radius_m * turn_rad.abs(),
                };
            } else if radius_m < 2.0 * MOST_RADIUS_M {
                let turn_deg =
                    round_to((length_m / MOST_RADIUS_M).to_degrees(), DEGREE_DECIMALS).max(0.007);
                let curvature = MOST_RADIUS_M.recip().copysign(turn_rad);
                piece = Piece { start, curvature, length_m: MOST_RADIUS_M * turn_deg.to_radians() };
            }
        }
        start = piece.end();
        piece
    };
    pieces.iter().enumerate().map(round).collect()
}
