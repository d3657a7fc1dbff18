//! Every run ends.

use super::{Outcome::*, *};

fn ending(run: &Run) -> (Outcome, f64, Option<u32>) {
    (run.outcome, run.time_s, run.events.last().unwrap().line)
}

#[test]
fn a_stop_within_400_m_of_a_permanent_red_finishes() {
    let route = "1000 sem 1 0 3; 1100 end";
    assert_eq!(ending(&drive(route, "0s speed 72; 600m speed 0")), (Finished, 30.0, Some(1)));
    assert_eq!(ending(&drive(route, "0s speed 72; 580m speed 0")), (Stalled, 629.0, None));
}

#[test]
fn a_stop_short_of_the_last_station_does_not_finish() {
    let route = "856 z_z 1; 982 z_z 0; 1000 sem 1 0 3; 1100 end";
    let short = drive(route, "0s speed 72; 680m speed 0");
    assert_eq!(ending(&short), (Stalled, 634.0, Some(1)));
    assert!(short.events.last().unwrap().text.ends_with("short of a stop zone"));
    let pulled_up = drive(route, "0s speed 72; 680m speed 0; 40s speed 72; 900m speed 0");
    assert_eq!((ending(&pulled_up), pulled_up.penalty_points), ((Finished, 51.0, Some(3)), 0.0));
    let past = drive(route, "0s speed 72; 990m speed 0");
    assert_eq!((past.outcome, past.penalty_points), (Finished, 200.0));
}

#[test]
fn a_zone_that_no_train_can_stand_in_does_not_keep_a_run_from_finishing() {
    for zone in ["1010 z_z 1; 1050 z_z 0", "999 z_z 1; 1050 z_z 0", "990 z_z 1; 991 z_z 0"] {
        let run = line(&format!("{zone}; 1000 sem 1 0 3; 1100 end")).replay(&Default::default());
        assert_eq!(run.unwrap().outcome, Finished, "{zone}");
    }
}

#[test]
fn the_built_in_driver_serves_every_zone_before_the_last_red() {
    let route = line("700 z_z 1; 760 z_z 0; 990 z_z 1; 1050 z_z 0; 1000 sem 1 0 3; 1100 end");
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(run.is_clean() && run.distance_m > 990.0, "{}", run.distance_m);
}

#[test]
fn a_driver_can_end_a_run_and_older_files_mean_what_they_did() {
    assert_eq!(ending(&drive("900 end", "0s speed 72; 5s end")), (Ended, 5.0, None));
    for title in ["End", "The end", "End of the line", "At the end"] {
        let run = drive("900 end", &format!("{title}; 0s speed 72; 5s stall"));
        assert_eq!(ending(&run), (Stalled, 5.0, None), "{title}");
    }
}

#[test]
fn a_stop_in_the_last_zone_finishes_unless_a_semaphore_follows() {
    let (zone, stop) = ("100 z_z 1; 300 z_z 0", "0s speed 72; 200m speed 0");
    assert_eq!(ending(&drive(&format!("{zone}; 900 end"), stop)), (Finished, 10.0, Some(1)));
    assert_eq!(drive(&format!("{zone}; 900 sem 5 5 3"), stop).outcome, Stalled);
}

#[test]
fn a_driver_who_never_moves_stalls_but_a_timed_line_is_waited_for() {
    assert_eq!(ending(&drive("100 end", "0s horn")), (Stalled, 600.0, None));
    assert_eq!(ending(&drive("100 end", "700s speed 72")), (Finished, 705.0, None));
}

#[test]
fn a_run_times_out_after_a_day() {
    let options = ReplayOptions { brake_model: crate::BrakeModel::Simple, ..script("1e9s horn") };
    assert_eq!(ending(&line("100 end").replay(&options).unwrap()), (Timeout, 86_400.0, None));
}

#[test]
fn a_limit_of_zero_stalls_the_built_in_driver_and_is_named() {
    for route in ["0 z_p 0; 900 end", "0.2 z_p 0; 900 end", "500 z_p 0; 900 end"] {
        let run = line(route).replay(&ReplayOptions::default()).unwrap();
        assert_eq!((run.outcome, ending(&run).2, run.penalty_points), (Stalled, Some(1), 0.0));
    }
}

#[test]
fn a_route_with_no_length_is_finished_at_once() {
    let run = line("0 z_p 40").replay(&ReplayOptions::default()).unwrap();
    assert_eq!((run.outcome, run.time_s, run.distance_m), (Finished, 0.0, 0.0));
}
