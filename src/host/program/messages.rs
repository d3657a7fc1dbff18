//! The messages sent to a driver program.

use std::{
    f64::consts::{FRAC_PI_2, TAU},
    fmt::Write,
};

use super::radar::Radar;
use crate::{
    base::{Position, round_to},
    replay::{LiveRun, PenaltyKind},
    train::Power,
};

/// RealTimeBattle's kinds of object.
const WALL: u8 = 2;
const MINE: u8 = 4;

const FULL_ENERGY: f64 = 100.0;
const POINTS_PER_ENERGY: f64 = 10.0;

pub(super) const GREETING: &str = "Initialize 1\n";

pub(super) struct MessageWriter {
    radar: Radar,
    penalties_reported: usize,
}

impl MessageWriter {
    pub fn new(live: &LiveRun) -> Self {
        Self { radar: Radar::new(&live.world), penalties_reported: 0 }
    }

    pub fn tick(&mut self, text: &mut String, live: &LiveRun, lock_step: bool) {
        let here_m = live.at_m();
        let pose = live.world.path.pose(Position::from_metres(here_m));
        // A robot's angles run anticlockwise from the x axis.
        let heading_rad = (FRAC_PI_2 - pose.heading_rad()).rem_euclid(TAU);
        line(text, "Radar", &[self.radar.wall_m(live) - here_m, WALL.into(), 0.0]);
        line(text, "Coordinates", &[pose.ground().x, -pose.ground().z, heading_rad]);
        // A speed of 0 means that the train has stopped, so never round a low speed down to it.
        let speed_mps = live.speed_mps();
        let shown_mps = if speed_mps > 0.0 { speed_mps.max(1e-4) } else { 0.0 };
        line(text, "Info", &[live.time_s(), shown_mps, 0.0]);

        let penalties = live.penalties();
        for penalty in &penalties[self.penalties_reported..] {
            let object = if penalty.kind == PenaltyKind::SignalPassed { WALL } else { MINE };
            line(text, "Collision", &[object.into(), 0.0]);
        }
        self.penalties_reported = penalties.len();

        if lock_step {
            let (air, alarm) = (live.dynamics(), live.alarm().is_some().into());
            line(text, "Cab", &[live.limit_kmh(), air.pipe_bar(0), air.cylinder_bar(0), alarm]);
            for landmark in self.radar.ahead(live) {
                text.push_str("Ahead ");
                line(text, landmark.kind, &[landmark.at_m - here_m, landmark.kmh]);
            }
        }
        // Stop summing once the energy reaches zero, so that a long list of penalties stays cheap.
        let left = penalties.iter().try_fold(FULL_ENERGY, |energy, penalty| {
            Some(energy - penalty.points / POINTS_PER_ENERGY).filter(|&energy| energy > 0.0)
        });
        line(text, "Energy", &[left.unwrap_or(0.0)]);
    }

    /// Writes the end-of-run messages, after one more tick if a penalty is still unreported.
    pub fn final_messages(&mut self, text: &mut String, live: &LiveRun, lock_step: bool) {
        if live.penalties().len() > self.penalties_reported {
            self.tick(text, live, lock_step);
        }
        text.push_str("Dead\nGameFinishes\nExitRobot\n");
    }
}

pub(super) fn game_starts(text: &mut String, live: &LiveRun) {
    text.push_str("GameStarts\nRobotsLeft 1\n");
    for option in 0..=14 {
        let value = match option {
            // The maximum acceleration. The minimum, option 4, is 0: the controller switched off.
            3 => traction_mps2(live, Power::FULL),
            // The starting energy, the maximum energy and the number of energy levels.
            5..=7 => FULL_ENERGY,
            12 => live.options.rules.timings.timeout_s,
            // The debug level: enough for `Debug`, and not for drawing.
            13 => 1.0,
            // Coordinates are sent, and absolute.
            14 => 2.0,
            _ => 0.0,
        };
        line(text, "GameOption", &[option.into(), value]);
    }
}

/// The acceleration from traction alone at the current speed.
pub(super) fn traction_mps2(live: &LiveRun, power: Power) -> f64 {
    let (train, speed_mps) = (&live.options.train, live.speed_mps());
    train.acceleration_mps2(power, speed_mps) - train.acceleration_mps2(Power::OFF, speed_mps)
}

fn line(text: &mut String, keyword: &str, numbers: &[f64]) {
    text.push_str(keyword);
    for &number in numbers {
        _ = write!(text, " {}", round_to(number, 4));
    }
    text.push('\n');
}
