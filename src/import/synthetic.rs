//! Made-up lines whose true shape is known, as maps and rides, for the tests and the benchmarks.

use std::fmt::Write;

use glam::DVec2;

use crate::{author::Dice, world::Bearings};

/// It begins at 50° N, 20° E.
pub struct Line {
    /// Each length, with its radius: positive to the right, and infinite for a straight.
    pub pieces_m: Vec<(f64, f64)>,
    /// At each metre, in metres to the right of the start and ahead of it, with the heading there.
    points: Vec<(DVec2, f64)>,
}

const ORIGIN: Bearings = Bearings { lat_deg: 50.0, lon_deg: 20.0, heading_deg: 70.0 };

impl Line {
    pub(crate) fn new(pieces_m: &[(f64, f64)]) -> Self {
        let mut points = vec![(DVec2::ZERO, 0.0)];
        for &(length_m, radius_m) in pieces_m {
            for _ in 0..length_m as u32 {
                let (point, heading_rad): (DVec2, f64) = points[points.len() - 1];
                let step = DVec2::from((heading_rad + 0.5 / radius_m).sin_cos());
                points.push((point + step, heading_rad + 1.0 / radius_m));
            }
        }
        Self { pieces_m: pieces_m.to_vec(), points }
    }

    /// Straights, and curves that turn by 25° to 60° in 300 m or more. It never comes back on itself.
    pub fn random(seed: u64, length_m: f64) -> Self {
        let (mut dice, mut pieces_m, mut heading_rad) =
            (Dice::new(seed), vec![(600.0, f64::INFINITY)], 0.0f64);
        let mut sum_m = 600.0;
        while sum_m < length_m {
            let radius_m =
                dice.pick(&[300.0, 450.0, 600.0, 900.0, 1500.0f64]).copysign(-heading_rad);
            let arc_m = (radius_m.abs() * dice.between(25.0..60.0).to_radians()).round().max(300.0);
            let straight_m = dice.between(250.0..1200.0).round();
            pieces_m.extend([(arc_m, radius_m), (straight_m, f64::INFINITY)]);
            (heading_rad, sum_m) = (heading_rad + arc_m / radius_m, sum_m + arc_m + straight_m);
        }
        Self::new(&pieces_m)
    }

    /// In whole metres.
    pub fn length_m(&self) -> f64 {
        (self.points.len() - 1) as f64
    }

    /// The latitude and the longitude of a place along it, moved so far to the right and ahead.
    pub fn degrees(&self, at_m: f64, off_m: [f64; 2]) -> [f64; 2] {
        let (point, heading_rad) = self.points[(at_m as usize).min(self.points.len() - 1)];
        let ahead = DVec2::from(heading_rad.sin_cos());
        let found =
            ORIGIN.of(point + ahead * (off_m[1] + at_m.fract()) - ahead.perp() * off_m[0], 0.0);
        [found.lat_deg, found.lon_deg]
    }

    /// A track as GPX, with a point at each step, and noise of that standard deviation.
    pub fn gpx(&self, step_m: f64, noise_m: f64) -> String {
        let (mut text, mut dice) = (String::from("<gpx><trk><trkseg>\n"), Dice::new(7));
        for step in 0..=(self.length_m() / step_m) as u32 {
            let [lat, lon] = self.degrees(f64::from(step) * step_m, noise(&mut dice, noise_m));
            _ = writeln!(text, r#"<trkpt lat="{lat:.7}" lon="{lon:.7}"/>"#);
        }
        text + "</trkseg></trk></gpx>\n"
    }
}

/// Normal on both axes, by Box and Muller.
pub(crate) fn noise(dice: &mut Dice, deviation_m: f64) -> [f64; 2] {
    let radius_m = deviation_m * (-2.0 * dice.between(1e-12..1.0).ln()).sqrt();
    (DVec2::from_angle(dice.between(0.0..std::f64::consts::TAU)) * radius_m).to_array()
}
