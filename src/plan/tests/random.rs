//! Any plan is refused with a pointed error, or gives a route that is faultless and can be driven.

use std::fmt::Write;

use miette::Diagnostic;
use proptest::prelude::*;

use super::build;
use crate::{ReplayOptions, TextFile, ValidateOptions, author::Dice, testing::seeded};

const SCENERIES: [&str; 7] = ["fields", "forest", "town", "water", "meadow", "industry", "none"];

/// A plan, and where each of its stretches should end with the heading there. One that `is_ordinary`
/// is as an author would write it, who does not put one thing on top of another.
fn random_plan(dice: &mut Dice, is_ordinary: bool) -> (String, Vec<(f64, f64)>) {
    let (line_tracks, is_reversed) = (dice.pick(&[1, 2]), dice.chance(0.5));
    let mut text = format!(
        "tracks = {line_tracks}\nlimit_kmh = {}\nblock_m = {}\nreverse = {is_reversed}\n{}\n",
        dice.pick(&[40, 70, 100, 110, 160]),
        dice.pick(&[300, 650, 1300]),
        dice.pick(&["", "start_km = 99.35"])
    );
    let (mut ends, mut at_m, mut heading_deg) = (vec![(0.0, 0.0)], 0.0, 0.0f64);
    for number in 0..dice.pick(&[1, 2, 3, 5, 7]) {
        text += "[[line]]\n";
        // A station makes any line long enough.
        let is_station = is_ordinary && number == 0 || dice.chance(0.3);
        let length_m = if dice.chance(if is_station { 0.25 } else { 0.5 }) {
            let curves =
                [(420.0, 90.0), (1500.0, 30.0), (90_000.0, 0.4), (170.0, 170.0), (100.0, 180.0)];
            let (radius_m, most_deg) =
                dice.pick(&curves[..if is_station && is_ordinary { 3 } else { 5 }]);
            let least = if is_station { 0.3 } else { 0.06 };
            let mut angle_deg = most_deg * dice.between(least..1.0) * dice.pick(&[-1.0, 1.0]);
            if is_ordinary {
                // Turning back towards its first heading, the line cannot run into itself.
                angle_deg = angle_deg.abs().min(90.0).copysign(-heading_deg);
            }
            heading_deg += angle_deg;
            _ = writeln!(text, "curve_deg = {angle_deg}\nradius_m = {radius_m}");
            radius_m * angle_deg.to_radians().abs()
        } else if is_station {
            let length_m = dice.pick(&[120.0, 200.0, 250.0, 300.0, 333.3, 700.0, 1500.0]);
            _ = writeln!(text, "length_m = {length_m}");
            length_m
        } else {
            let length_m = dice.pick(&[10.0, 50.0, 300.0, 900.0, 1600.0]) * dice.between(1.0..1.5);
            _ = writeln!(text, "straight_m = {length_m}");
            length_m
        };
        if is_station {
            let (side, has_loop) =
                (dice.pick(&["left", "right"]), length_m > 290.0 && dice.chance(0.4));
            _ = writeln!(text, "station = 'S{number}'\nplatform = '{side}'\nloop = {has_loop}");
            _ = writeln!(text, "signals = {}\nstop = {}", dice.chance(0.6), dice.chance(0.8));
            if dice.chance(0.5) {
                _ = writeln!(
                    text,
                    "platform_m = {}",
                    dice.pick(&[60.0, 200.0, 400.0f64]).min(length_m.floor())
                );
            }
        }
        at_m += length_m;
        ends.push((at_m, heading_deg));
        let [left, right] = [(); 2].map(|()| dice.pick(&SCENERIES));
        _ = writeln!(text, "scenery = {{ left = '{left}', right = '{right}' }}");
        let tracks = if dice.chance(0.25) { dice.pick(&[1, 2, 3, 4]) } else { line_tracks };
        _ = writeln!(text, "tracks = {tracks}");
        if dice.chance(0.3) {
            _ = writeln!(text, "limit_kmh = {}", dice.pick(&[30, 45, 60, 110]));
        }
        let room = if is_ordinary { ((length_m - 30.0) / SLOT_M) as u32 } else { 3 };
        let things = (0..dice.pick(&[0, 1, 2, 3]).min(room)).map(|slot| {
            let first_m = 40.0 + f64::from(slot) * SLOT_M;
            let at_m =
                dice.between(if is_ordinary { first_m..first_m + 30.0 } else { 0.0..length_m });
            let is_plain = !is_station && first_m > 200.0 && length_m - at_m > 400.0;
            let has_spare_track = tracks > 1 && (is_station || is_plain);
            let thing =
                random_thing(dice, !is_ordinary || is_plain, !is_ordinary || has_spare_track);
            format!("{{ at_m = {}, kind = {thing} }}", (at_m * 10.0).floor() / 10.0)
        });
        let things = Vec::from_iter(things).join(", ");
        _ = writeln!(text, "things = [{things}]");
    }
    if is_reversed {
        ends = Vec::from_iter(ends.iter().rev().map(|end| (at_m - end.0, end.1 - heading_deg)));
    }
    (text, ends)
}

/// An ordinary plan has one thing in so much line.
const SLOT_M: f64 = 260.0;

/// The open line `is_plain` well away from any station.
fn random_thing(dice: &mut Dice, is_plain: bool, has_spare_track: bool) -> String {
    let side = dice.pick(&["left", "right"]);
    match dice.between(0.0..13.0) as u8 {
        0 if is_plain => format!("'no-current', length_m = {}", dice.pick(&[10, 80, 200])),
        1 if is_plain => {
            format!("'semaphore'{}", dice.pick(&["", ", kmh = 40", ", kmh = 60", ", kmh = 100"]))
        }
        2 if is_plain => format!("'junction', side = '{side}'"),
        3 if has_spare_track => format!("'train', cars = {}", dice.pick(&[1, 3, 6])),
        4 => {
            let over = dice.pick(&["river", "road"]);
            format!("'bridge', length_m = {}, over = '{over}'", dice.between(4.0..120.0))
        }
        5 => "'overbridge'".to_owned(),
        6 => format!("'limit', kmh = 30, length_m = {}", dice.pick(&[10, 100, 200])),
        7 | 8 => format!(
            "'{}', length_m = {}, height_m = {}",
            dice.pick(&["cutting", "embankment"]),
            dice.between(10.0..210.0),
            dice.between(1.0..15.0)
        ),
        9 => format!("'tunnel', length_m = {}", dice.between(10.0..210.0)),
        10 => format!("'siding', side = '{side}', length_m = {}", dice.between(60.0..210.0)),
        11 => format!(
            "'building', beside_m = {}, size_m = [{}, {}, {}], turn_deg = {}, roof = '{}'",
            dice.between(50.0..55.0) * dice.pick(&[-1.0, 1.0]),
            dice.between(2.0..40.0),
            dice.between(2.0..20.0),
            dice.pick(&[2.5, 7.0, 30.0]),
            dice.pick(&[0.0, 1.0]) * dice.between(-180.0..180.0),
            dice.pick(&["flat", "pitched"])
        ),
        _ => "'crossing'".to_owned(),
    }
}

#[test]
fn most_ordinary_plans_are_built() {
    let plans = (0..200).map(|seed| random_plan(&mut Dice::new(seed), true).0);
    let refused = Vec::from_iter(plans.filter_map(|text| Some(build(&text).err()?.to_string())));
    assert!(refused.len() <= 10, "{refused:#?}");
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_plan_is_refused_or_gives_a_faultless_route(seed: u64, is_ordinary in prop::bool::weighted(0.4)) {
        let (text, ends) = random_plan(&mut Dice::new(seed), is_ordinary);
        let route = match build(&text) {
            Ok(route) => route,
            Err(error) => {
                // The check of the finished route is for parts. Here it would show a fault of ours.
                prop_assert!(!error.to_string().contains("would have the fault"), "{error}\n{text}");
                prop_assert!(error.labels().is_some() && error.to_string().starts_with("line.toml:"), "{error}");
                let said = format!("{error} {}", Diagnostic::help(&error).map_or(String::new(), |help| help.to_string()));
                // Only a place beside the line has a sign.
                prop_assert!(!said.split("`beside_m`").next().unwrap().contains(" -"), "{said}\n{text}");
                return Ok(());
            }
        };
        let mut options = ValidateOptions::default();
        options.set_level("openbve", Some(crate::Severity::Warning)).unwrap();
        ["openbve-ignored", "openbve-heading"].into_iter().for_each(|note| options.set_level(note, None).unwrap());
        let report = route.validate(&options);
        let found = Vec::from_iter(report.findings().iter().map(|it| (it.rule, it.at_m, &it.message)));
        prop_assert!(found.is_empty(), "{found:?}\n{text}");
        let rewritten = route.with_records(route.records()).unwrap().file_bytes(TextFile::Route);
        prop_assert!(rewritten == route.file_bytes(TextFile::Route), "not as `convert` writes it\n{text}");
        let run = route.replay(&ReplayOptions::default()).unwrap();
        prop_assert!(run.is_clean(), "{:?} {:?} {}\n{text}", run.outcome, run.penalties, run.distance_m);
        prop_assert!((route.length().metres() - ends[ends.len() - 1].0).abs() < 0.1, "{}\n{text}", route.length());
        for (end_m, heading_deg) in ends {
            let pose = route.world().path.pose(crate::Position::from_metres(end_m));
            prop_assert!((pose.heading_rad().to_degrees() - heading_deg).abs() < 0.05, "{end_m}\n{text}");
        }
    }
}
