//! The built-in driver.

use proptest::prelude::*;

use super::*;
use crate::{
    AirState, BrakeModel, Train,
    base::KMH_PER_MPS,
    testing::{Dice, seeded},
    train::{Brake, Power, tests::with_direct_release},
};

/// A route that can be driven cleanly, and what bounds the time that it takes.
struct Generated {
    items: Vec<String>,
    /// For each metre.
    limits_mps: Vec<f64>,
    has_current: Vec<bool>,
    /// The middle of each stop zone, and the wait there.
    stops: Vec<(usize, f64)>,
}

impl Generated {
    fn new(seed: u64, least_gap_m: usize, most_gap_m: usize) -> Self {
        let mut dice = Dice::new(seed);
        let (items, limits_mps, has_current, stops) = Default::default();
        let mut route = Self { items, limits_mps, has_current, stops };
        let mut limit_kmh = 110;
        for _ in 0..8 {
            route.run_on(least_gap_m + dice.below(most_gap_m - least_gap_m), limit_kmh, true);
            let length_m = 60 + dice.below(200);
            match dice.below(7) {
                0 | 1 => {
                    limit_kmh = [15, 20, 30, 40, 60, 80, 100, 120][dice.below(8)];
                    route.put(&format!("z_p {limit_kmh}"));
                }
                2 => {
                    let code = 2 + dice.below(4);
                    limit_kmh = [40, 60, 100, 110][code - 2];
                    route.put(&format!("sem {code} 0 3"));
                }
                3 => {
                    route.put("z_shp 1");
                    route.section("z_s", length_m, limit_kmh);
                }
                4 => {
                    route.run_on(150, limit_kmh, true);
                    route.section("z_jb", length_m.min(limit_kmh * 2), limit_kmh);
                    route.run_on(150, limit_kmh, true);
                }
                kind => {
                    let is_held = kind == 6;
                    let middle_m = route.limits_mps.len() + length_m / 2;
                    route.stops.push((middle_m, if is_held { 15.0 } else { 0.0 }));
                    route.section("z_z", length_m, limit_kmh);
                    route.run_on(5 + dice.below(60), limit_kmh, true);
                    route.put(if is_held { "sem 5 0 1" } else { "sem 5 0 3" });
                    limit_kmh = 110;
                }
            }
        }
        route.run_on(300, limit_kmh, true);
        route.put("end");
        route
    }

    fn put(&mut self, item: &str) {
        self.items.push(format!("{} {item}", self.limits_mps.len()));
    }

    fn run_on(&mut self, metres: usize, limit_kmh: usize, has_current: bool) {
        self.limits_mps.extend([limit_kmh as f64 / KMH_PER_MPS].repeat(metres));
        self.has_current.extend([has_current].repeat(metres));
    }

    fn section(&mut self, tag: &str, metres: usize, limit_kmh: usize) {
        self.put(&format!("{tag} 1"));
        self.run_on(metres, limit_kmh, tag != "z_jb");
        self.put(&format!("{tag} 0"));
    }

    /// With full power, and a full service brake that bites and lets go in no time.
    fn ideal_s(&self, train: &Train) -> f64 {
        let mut speeds_mps = self.limits_mps.clone();
        speeds_mps[0] = 0.0;
        self.stops.iter().for_each(|&(at_m, _)| speeds_mps[at_m] = 0.0);
        let after_a_metre = |mps: f64, mps2: f64| (mps * mps + 2.0 * mps2).sqrt();
        for at_m in 1..speeds_mps.len() {
            let power = if self.has_current[at_m] { Power::FULL } else { Power::OFF };
            let before = speeds_mps[at_m - 1];
            let reachable = after_a_metre(before, train.acceleration_mps2(power, before));
            speeds_mps[at_m] = speeds_mps[at_m].min(reachable);
        }
        for at_m in (1..speeds_mps.len()).rev() {
            let after = speeds_mps[at_m];
            let most = after_a_metre(after, train.deceleration_mps2(Brake::FULL_SERVICE, after));
            speeds_mps[at_m - 1] = speeds_mps[at_m - 1].min(most);
        }
        let running_s: f64 = speeds_mps.windows(2).map(|pair| 2.0 / (pair[0] + pair[1])).sum();
        running_s + self.stops.iter().map(|&(_, wait_s)| wait_s).sum::<f64>()
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_drives_random_routes_cleanly_and_without_dawdling(seed: u64, simple: bool) {
        let route = Generated::new(seed, 150, 1050);
        let brake_model = if simple { BrakeModel::Simple } else { BrakeModel::Full };
        let options = ReplayOptions { brake_model, ..ReplayOptions::default() };
        let run = line(&route.items.join(";")).replay(&options).unwrap();
        prop_assert!(run.is_clean(), "{:?} on {:?}", run.penalties, route.items);
        let ratio = run.time_s / route.ideal_s(&options.train);
        prop_assert!((0.97..1.15).contains(&ratio), "{ratio} on {:?}", route.items);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_drives_either_train_cleanly_over_crowded_routes(seed: u64, goods: bool, simple: bool, roomy: bool) {
        let mut route = Generated::new(seed, 10, if roomy { 2500 } else { 300 });
        route.put("sem 1 0 3");
        let train = Train::load(if goods { "goods" } else { "en57" }).unwrap();
        let brake_model = if simple { BrakeModel::Simple } else { BrakeModel::Full };
        let options = ReplayOptions { train, brake_model, ..Default::default() };
        let run = line(&route.items.join(";")).replay(&options).unwrap();
        prop_assert!(run.is_clean(), "{:?} {:?} on {:?}", run.outcome, run.penalties, route.items);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_does_not_use_up_a_direct_release_brake(seed: u64, goods: bool, roomy: bool) {
        let mut route = Generated::new(seed, 10, if roomy { 2500 } else { 300 });
        route.put("sem 1 0 3");
        let train = with_direct_release(if goods { "goods" } else { "en57" });
        let options = ReplayOptions { train, brake_model: BrakeModel::Auto, ..Default::default() };
        let run = line(&route.items.join(";")).replay(&options).unwrap();
        prop_assert!(run.is_clean(), "{:?} {:?} on {:?}", run.outcome, run.penalties, route.items);
    }
}

#[test]
fn it_does_not_wait_for_a_held_semaphore_where_there_is_no_current() {
    for gap_end_m in [495, 499, 520] {
        let route =
            line(&format!("200 sem 5 1 3; 300 z_jb 1; {gap_end_m} z_jb 0; 500 sem 5 5 1; 900 end"));
        assert!(route.replay(&ReplayOptions::default()).unwrap().is_clean(), "{gap_end_m}");
    }
}

#[test]
fn it_stops_in_a_short_zone_and_runs_through_one_that_is_too_short() {
    for (length_m, points) in [(2.0, 0.0), (3.0, 0.0), (5.0, 0.0), (12.0, 0.0), (0.2, 200.0)] {
        let route = line(&format!("700 z_z 1; {} z_z 0; 900 sem 5 5 3", 700.0 + length_m));
        let run = route.replay(&ReplayOptions::default()).unwrap();
        assert_eq!((run.outcome, run.penalty_points), (Outcome::Finished, points), "{length_m}");
    }
}

#[test]
fn it_does_not_pull_in_the_last_metres_before_a_stop() {
    for start_m in (200..1400).step_by(50) {
        let route = line(&format!("{start_m} z_z 1; {} z_z 0; 1700 sem 5 5 3", start_m + 130));
        let options = ReplayOptions::default();
        let mut live = route.start(&options).unwrap();
        let mut driver = crate::replay::live::builtin::BuiltinDriver::new(&live);
        let mut pulled_m = 0.0;
        while live.at_m() < 10.0 || live.speed_mps() > 0.0 {
            live.step_with(&mut driver);
            pulled_m = if live.power() == Power::OFF { pulled_m } else { live.at_m() };
        }
        assert!(live.at_m() - pulled_m > 10.0, "{start_m}: pulled at {pulled_m}");
    }
}

#[test]
fn from_cold_it_waits_for_air_and_then_leaves() {
    let air_state = "cold".parse::<AirState>().ok();
    let run = line("500 end").replay(&ReplayOptions { air_state, ..Default::default() }).unwrap();
    assert!(run.is_clean());
    assert!(when(&run, EventKind::Depart)[0].0 > 60.0);
}

#[test]
fn what_cannot_be_driven_cleanly_is_blamed_on_its_line() {
    let route = line("500 z_jb 1; 600 z_z 1; 700 z_z 0; 800 z_jb 0; 1000 sem 5 0 3; 1100 end");
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert_eq!(penalties(&run), [(PenaltyKind::MissedStop, 200.0, 700.0, Some(2))]);
    assert_eq!(run.outcome, Outcome::Finished);
}

#[test]
fn it_keeps_a_low_limit_that_it_meets_while_gathering_speed() {
    for (at_m, limit_kmh) in
        (10..150).step_by(3).flat_map(|at_m| [(at_m, 15), (at_m, 20), (at_m, 30)])
    {
        let route = line(&format!("{at_m} z_p {limit_kmh}; {} end", at_m + 20));
        assert!(
            route.replay(&ReplayOptions::default()).unwrap().is_clean(),
            "{limit_kmh} at {at_m}"
        );
    }
}
