//! `auto`, answered alarms, and the independent brake's action.

use proptest::prelude::*;

use super::*;
use crate::{Brake, Power, Train, testing::seeded};

const ROUTE: &str = "0 z_p 60; 300 z_shp 1; 400 z_s 1; 450 z_s 0; 700 z_z 1; 900 z_z 0; \
                     950 sem 3 1 1; 1200 z_shp 1; 1500 sem 1 0 3";

#[test]
fn auto_alone_is_the_built_in_drivers_run() {
    let route = line(ROUTE);
    let auto = route.replay(&ReplayOptions { vigilance: true, ..script("0s AUTO; 500m auto") });
    assert_eq!(auto.unwrap(), route.replay(&ReplayOptions::default()).unwrap());
}

#[test]
fn braking_late_takes_three_lines() {
    let run = drive(ROUTE, "0s auto; 600m power 0; 870m auto");
    assert_eq!(penalties(&run)[0], (PenaltyKind::MissedStop, 200.0, 900.0, Some(5)));
    assert!(drive(ROUTE, "0s auto; 500m power 0; 600m auto").is_clean());
}

#[test]
fn taking_over_leaves_the_other_handles_at_zero() {
    // The built-in driver has power on at 100 m, and the brake at 800 m.
    for (lines, power, brake) in [
        ("100m horn", 6, 0),
        ("100m brake 3", 0, 3),
        ("100m speed 30", 0, 0),
        ("100m independent 1", 0, 0),
        ("800m power 2", 2, 0),
    ] {
        let mut live = line(ROUTE).start(&script(&format!("0s auto; {lines}"))).unwrap();
        let mut driver = live.default_driver();
        while live.action_count() < 2 {
            live.step_with(&mut *driver);
        }
        (0..20).for_each(|_| live.step_with(&mut *driver));
        let expected = (Power::new(power).unwrap(), Brake::new(brake).unwrap());
        assert_eq!((live.power(), live.brake()), expected, "{lines}");
        assert_eq!(live.penalties(), []);
    }
}

#[test]
fn auto_lets_go_of_a_held_speed_and_of_the_independent_brake() {
    assert!(drive(ROUTE, "0s speed 59.9; 100m auto").is_clean());
    let train = Train::built_in("goods").unwrap();
    let options = ReplayOptions { train, ..script("0s independent 4; 9s auto") };
    assert!(line("200 end").replay(&options).unwrap().is_clean());
}

#[test]
fn stopped_waits_for_the_built_in_drivers_first_stop() {
    let run = drive(ROUTE, "0s auto; stopped say here");
    assert_eq!(when(&run, EventKind::Message)[0].1, when(&run, EventKind::Stop)[0].1);
}

#[test]
fn every_alarm_is_answered_after_a_second() {
    let options = ReplayOptions { vigilance: true, acknowledge: true, ..script("0s speed 72") };
    let run = line("100 z_shp 1; 1500 end").replay(&options).unwrap();
    let lamps = [when(&run, EventKind::Shp), when(&run, EventKind::Vigilance)].concat();
    let answers = when(&run, EventKind::Acknowledge);
    assert!(run.is_clean() && lamps.len() == 2 && answers.len() == 2, "{run:?}");
    for (lamp, answer) in lamps.iter().zip(answers) {
        assert!((0.999..1.051).contains(&(answer.0 - lamp.0)));
    }
}

#[test]
fn power_against_the_independent_brake_is_a_penalty_where_there_is_one() {
    for (name, points) in [("goods", 100.0), ("en57", 0.0)] {
        let train = Train::built_in(name).unwrap();
        let options = ReplayOptions { train, ..script("0s independent 1; 0s power 1; 2s stall") };
        assert_eq!(line("900 end").replay(&options).unwrap().penalty_points, points);
    }
}

#[test]
fn a_stalled_runs_film_ends_soon_after_the_last_change() {
    for (items, lines, end_s) in [
        ("900 end", "0s speed 72; 10s speed 0", 15.0),
        ("900 end", "0s horn", 5.0),
        ("900 end", "2s stall", 2.0),
        ("900 end", "0s speed 72; 20s stall", 20.0),
        ("900 end", "100s speed 72", 145.0),
        // It clears after 15 s of standing.
        ("300 sem 5 5 1", "0s speed 72; 10s speed 0", 30.0),
    ] {
        let film_end_s = line(items).drive(&script(lines)).unwrap().film_end_s();
        assert_eq!(crate::base::round_to(film_end_s, 6), end_s, "{lines}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_recording_and_a_playback_repeat_any_assisted_run(
        lines in prop::collection::vec(
            "[+][0-9]{1,2}s (auto|auto|power [0-6]|brake [0-9]|speed [1-6]0|independent [0-4]|horn)",
            1..8,
        ),
        acknowledge: bool,
    ) {
        let route = line(ROUTE);
        let locomotive = "[[vehicles]]\npower_kw = 500\ntractive_force_kn = 40\n\
                          compressor_l_per_min = 900\nmain_reservoir_l = 400\ncouplings = ['tm', 'mvt']";
        let train = Train::parse(locomotive).unwrap();
        let options =
            ReplayOptions { train, acknowledge, vigilance: true, ..script(&lines.join(";")) };
        let first = route.drive(&options).unwrap();
        let recording = first.to_run_file();
        prop_assert!(!recording.contains("auto"));
        for acknowledge in [acknowledge, false] {
            let run_file = RunFile::parse(&recording).ok();
            let again = route.replay(&ReplayOptions { run_file, acknowledge, ..options.clone() });
            prop_assert_eq!(again.unwrap(), first.verdict());
        }
        let mut played = first.restarted();
        played.repeat(&first);
        prop_assert_eq!(played.verdict(), first.verdict());
    }
}
