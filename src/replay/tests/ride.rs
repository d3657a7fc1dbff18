//! Scrubbing a ride.

use proptest::prelude::*;

use super::*;
use crate::{Position, testing::seeded};

fn seen(live: &LiveRun, time_s: f64) -> (Position, u64, Run) {
    (live.moment_at(time_s).position(), live.steps(), live.verdict())
}

proptest! {
    #![proptest_config(seeded(8))]

    /// The run is long enough for the checkpoints to be thinned out twice.
    #[test]
    fn a_seek_gives_what_playing_gives(mut times in prop::collection::vec(0.0..1600.0, 1..6)) {
        let route = line("500 z_shp 1; 900 z_p 40; 3000 z_s 1; 3200 z_s 0; 16000 end");
        let start = route.start(&ReplayOptions::default()).unwrap();
        let mut ride = Ride::new(start.clone());
        let sought: Vec<_> = times.iter().map(|&time_s| (time_s, seen(&ride.at_time(time_s), time_s))).collect();

        times.sort_by(f64::total_cmp);
        let (mut driver, mut live) = (start.default_driver(), start);
        for time_s in times {
            while live.outcome().is_none() && live.time_s() < time_s {
                live.step_with(&mut *driver);
            }
            prop_assert!(sought.contains(&(time_s, seen(&live, time_s))));
        }
    }
}

#[test]
fn a_place_has_the_time_at_which_it_is_passed() {
    let mut ride = Ride::new(line("9000 end").start(&script("0s speed 72")).unwrap());
    for (at_m, time_s) in [(8000.5, 400.025), (0.0, 0.0), (200.0, 10.0), (9999.0, 450.0)] {
        let found_s = ride.time_at(Position::from_metres(at_m));
        assert!((found_s - time_s).abs() < 1e-6, "{at_m} m at {found_s} s");
    }
}

#[test]
fn a_ride_that_an_action_ends_is_over_at_its_last_moment() {
    let mut ride = Ride::new(line("9000 end").start(&script("0s speed 72; 10s stall")).unwrap());
    assert_eq!(ride.at_time(9.99).outcome(), None);
    assert_eq!(ride.at_time(99.0).outcome(), Some(Outcome::Stalled));
    assert_eq!(ride.at_time(10.0).outcome(), Some(Outcome::Stalled));
}
