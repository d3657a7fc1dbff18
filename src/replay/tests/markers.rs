//! Each rule, kept and broken.

use super::{EventKind::*, PenaltyKind::*, *};

#[test]
fn a_limit_holds_from_its_marker_to_the_next() {
    let route = "100.5 z_p 60; 300.5 z_p 80; 500 end";
    assert!(drive(route, "0s speed 72; 100m speed 60; 301m speed 80").is_clean());
    // 12 km/h too fast for 200 m, which take 10 s.
    assert_eq!(penalties(&drive(route, "0s speed 72")), [(Overspeed, 120.0, 100.5, Some(1))]);
}

#[test]
fn each_spell_of_speeding_is_one_entry() {
    let run = drive("0 z_p 36; 1000 end", "0s speed 72; 2s speed 36; 4s speed 54; 5s speed 36");
    assert_eq!(
        penalties(&run),
        [(Overspeed, 72.0, 0.0, Some(1)), (Overspeed, 18.0, 60.0, Some(1))]
    );
}

#[test]
fn the_first_limit_is_the_top_speed() {
    assert!(drive("1000 end", "0s speed 110").is_clean());
    // 34 km/h too fast for the 25 s that 1,000 m take at 40 m/s.
    assert_eq!(penalties(&drive("1000 end", "0s speed 144")), [(Overspeed, 850.0, 0.0, None)]);
}

#[test]
fn a_semaphore_sets_the_limit_unless_it_is_dark() {
    let run = drive("100 sem 2 5 3; 200 sem 0 0 3; 300 sem 5 5 3; 400 end", "0s speed 72");
    assert_eq!(penalties(&run), [(Overspeed, 320.0, 100.0, Some(1))]);
    let signals = run.events.iter().filter(|event| event.kind == Signal);
    assert_eq!(
        signals.map(|event| (event.aspect.unwrap(), event.limit_kmh)).collect::<Vec<_>>(),
        [("S10", Some(40.0)), ("dark", None), ("S2", Some(110.0))]
    );
}

#[test]
fn markers_within_one_step_all_act_in_order_at_their_own_times() {
    let run = drive("100.75 z_p 90; 100.25 z_p 36; 100.5 z_p 54; 200 end", "0s speed 72");
    assert_eq!(when(&run, SpeedLimit), [(5.0125, 100.25), (5.025, 100.5), (5.0375, 100.75)]);
    // 36 and then 18 km/h too fast, each for 0.0125 s.
    assert_eq!(penalties(&run), [(Overspeed, 0.675, 100.25, Some(2))]);
}

#[test]
fn a_marker_past_a_turn_acts_where_the_train_is_abreast_of_it() {
    // After 100 m the line turns right by 0.5 rad. The marker is 100 m on and 50 m right of the
    // turn, so 100 cos 0.5 + 50 sin 0.5 = 111.729533 m along the new heading.
    let route = "'o 0 0 20000 500000\n'z_p 0 10000 40000 90\n's 100000 900 0 0 1 0";
    let run = Route::from_bytes(route).unwrap().replay(&script("0s speed 72")).unwrap();
    assert_eq!(when(&run, SpeedLimit), [(10.586477, 211.729533)]);
}

#[test]
fn a_held_semaphore_clears_after_fifteen_seconds_standing_within_reach() {
    let route = "1000 sem 5 5 1; 1200 end";
    let run = drive(route, "0s speed 72; 600m speed 0; +15s speed 72");
    assert!(run.is_clean());
    assert_eq!(when(&run, SignalChanged), [(45.0, 600.0)]);
    for short in [
        "600m speed 0; +14.9s speed 72",
        "599m speed 0; +60s speed 72",
        "600m speed 0; +10s speed 1; +1s speed 0; +10s speed 72",
    ] {
        let run = drive(route, &format!("0s speed 72; {short}"));
        assert_eq!(penalties(&run), [(SignalPassed, 1000.0, 1000.0, Some(1))], "{short}");
        assert_eq!((run.outcome, run.distance_m), (Outcome::SignalPassed, 1000.0));
    }
}

#[test]
fn a_stand_in_a_stop_zone_clears_only_the_next_semaphore_however_far() {
    let (zone, stand) = ("100 z_z 1; 300 z_z 0", "0s speed 72; 200m speed 0; +15s speed 72");
    assert!(drive(&format!("{zone}; 2000 sem 5 5 1; 2100 end"), stand).is_clean());
    let run = drive(&format!("{zone}; 350 sem 5 1 3; 400 sem 5 5 1; 500 end"), stand);
    assert_eq!(penalties(&run), [(SignalPassed, 1000.0, 400.0, Some(4))]);
}

#[test]
fn standing_at_the_start_serves_its_zone_and_clears_its_semaphore() {
    assert!(drive("0 z_z 1; 50 z_z 0; 100 sem 5 5 1; 200 end", "15s speed 72").is_clean());
}

#[test]
fn the_horn_counts_only_inside_its_section() {
    let route = "100 z_s 1; 200 z_s 0; 300 end";
    assert!(drive(route, "0s speed 72; 150m horn").is_clean());
    let run = drive(route, "0s speed 72; 99m horn; 201m horn");
    assert_eq!(penalties(&run), [(MissedHorn, 100.0, 200.0, Some(1))]);
}

#[test]
fn a_stop_counts_only_inside_its_zone() {
    let route = "100 z_z 1; 200 z_z 0; 300 sem 5 5 3; 400 end";
    assert!(drive(route, "0s speed 72; 150m speed 0; +1s speed 72").is_clean());
    let run = drive(route, "0s speed 72; 99m speed 0; +1s speed 72");
    assert_eq!(penalties(&run), [(MissedStop, 200.0, 200.0, Some(1))]);
}

#[test]
fn power_in_a_no_current_section_costs_by_the_second_and_pulls_nothing() {
    let route = "100 z_jb 1; 140 z_jb 0; 200 end";
    assert!(drive(route, "0s power 3; 0s speed 72; 99m power 0; 141m power 3").is_clean());
    let run = drive(route, "0s power 3; 0s speed 72");
    assert_eq!(penalties(&run), [(PowerInNeutral, 400.0, 100.0, Some(1))]);

    let last_kmh = |power| {
        let run = drive("100 z_jb 1; 900 end", &format!("0s speed 72; 100m power {power}"));
        run.events.last().unwrap().speed_kmh
    };
    assert!(last_kmh(6) == last_kmh(0) && last_kmh(0) < 72.0);
}

#[test]
fn power_against_the_brake_costs_by_the_second() {
    assert!(drive("500 end", "0s brake 1; 1s brake 0; 1s power 1; 1s speed 72").is_clean());
    let run = drive("500 end", "0s brake 1; 1s power 1; 4s brake 0; 4s speed 72");
    assert_eq!(penalties(&run), [(PowerAgainstBrake, 150.0, 0.0, None)]);
}

#[test]
fn an_shp_magnet_brakes_the_train_unless_it_is_acknowledged() {
    let route = "100 z_shp 1; 2000 end";
    let run = drive(route, "0s speed 72; 9.45s acknowledge");
    assert!(run.is_clean());
    assert_eq!((when(&run, Shp), when(&run, Buzzer)), (vec![(5.0, 100.0)], vec![(7.5, 150.0)]));

    let run = drive(route, "0s speed 72; 10s acknowledge; stopped acknowledge; +0s speed 72");
    assert_eq!(penalties(&run), [(ShpTimeout, 100.0, 190.0, Some(1))]);
    assert_eq!(when(&run, EmergencyBrake), [(9.5, 190.0)]);
    // Only the acknowledgement at rest counts.
    let places = |kind| when(&run, kind).iter().map(|&(_, at_m)| at_m).collect::<Vec<_>>();
    assert_eq!((places(Acknowledge), run.outcome), (places(Stop), Outcome::Finished));
}

#[test]
fn the_vigilance_device_asks_every_minute_above_eleven_kmh() {
    let watched = |lines| {
        line("2500 end").replay(&ReplayOptions { vigilance: true, ..script(lines) }).unwrap()
    };
    let run = watched("0s speed 72; 64.9s acknowledge; 121s acknowledge");
    assert!(run.is_clean());
    assert_eq!(when(&run, Vigilance), [(60.0, 1200.0), (120.0, 2400.0)]);
    assert_eq!(when(&run, Buzzer), [(63.0, 1260.0)]);
    assert_eq!(penalties(&watched("0s speed 72")), [(VigilanceTimeout, 100.0, 1300.0, None)]);
    assert_eq!(when(&watched("0s speed 11"), Vigilance), []);
}

#[test]
fn sound_markers_start_and_stop_sounds() {
    let run = drive("100 z_d 3 5 1 0 64; 200 z_d -1 5 0 0 0; 300 end", "0s speed 72");
    let cue = run.events.iter().find_map(|event| event.sound).unwrap();
    assert_eq!((cue.id.0, cue.looped, cue.pitch_by_speed, cue.gain), (3, true, false, 0.5));
    assert_eq!((when(&run, Sound), when(&run, SoundStop)), (vec![(5., 100.)], vec![(10., 200.)]));
}

#[test]
fn a_later_start_has_the_limit_and_sections_in_force_there() {
    let route = line("50 sem 1 0 3; 100 z_p 36; 200 z_s 1; 400 z_s 0; 900 end");
    let (from, until) = ("300".parse().unwrap(), "500".parse().ok());
    let run = route.replay(&ReplayOptions { from, until, ..script("0s speed 72") }).unwrap();
    assert_eq!(
        penalties(&run),
        [(Overspeed, 360.0, 300.0, Some(2)), (MissedHorn, 100.0, 400.0, Some(3))]
    );
    assert_eq!((run.outcome, run.time_s, run.distance_m), (Outcome::Finished, 10.0, 200.0));
}

#[test]
fn a_semaphore_does_not_raise_the_limit_for_a_marker_to_take_it_back() {
    for (items, expected) in [
        ("0 z_p 70; 100 sem 5 5 3; 100.4 z_p 70", &[70.0][..]),
        ("0 z_p 70; 100 sem 5 5 3; 100 sem 5 5 3; 125 z_p 70", &[70.0]),
        ("0 z_p 40; 100 sem 5 5 3; 110 z_p 70", &[40.0, 70.0]),
        ("0 z_p 90; 100 sem 5 5 3; 110 z_p 70", &[90.0, 70.0]),
        ("0 z_p 20; 100 sem 2 5 3; 110 z_p 70", &[20.0, 40.0, 70.0]),
        ("0 z_p 70; 100 sem 5 5 3; 126 z_p 70", &[70.0, 110.0, 70.0]),
        ("0 z_p 70; 100 z_p 999", &[70.0, 110.0]),
    ] {
        // At 0.1 m a step, no part of the line goes unseen.
        let run = line(&format!("{items}; 200 end")).drive(&script("0s speed 7.2")).unwrap();
        let mut shown = Vec::new();
        run.play_back(|live| {
            shown.push(live.limit_kmh());
            Ok::<_, ()>(())
        })
        .unwrap();
        shown.dedup();
        assert_eq!(shown, expected, "{items}");
    }
    // The lower limit still begins at its marker: 18 km/h too many for 90 m at 20 m/s.
    let run = drive("0 z_p 72; 100 sem 5 5 3; 110 z_p 54; 200 end", "0s speed 72");
    assert_eq!(run.penalty_points, 81.0);
}
