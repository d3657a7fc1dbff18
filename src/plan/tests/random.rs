//! Any plan is refused with a pointed error, or gives a route that is faultless and can be driven.

use std::fmt::Write;

use miette::Diagnostic;
use proptest::prelude::*;

use super::build;
use crate::{ReplayOptions, TextFile, ValidateOptions, author::Dice, testing::seeded};

/// A plan, and where each of its stretches should end with the heading there. One that `is_careful`
/// leaves room for what it has, as an author would.
fn random_plan(dice: &mut Dice, is_careful: bool) -> (String, Vec<(f64, f64)>) {
    let mut text = format!(
        "tracks = {}\nlimit_kmh = {}\nblock_m = {}\n",
        dice.pick(&[1, 2]),
        dice.pick(&[40, 70, 100, 110, 160]),
        dice.pick(&[600, 650, 1300])
    );
    let (mut ends, mut at_m, mut heading_deg) = (Vec::new(), 0.0, 0.0f64);
    for number in 0..dice.pick(&[1, 2, 3, 5, 7]) {
        text += "[[line]]\n";
        let length_m;
        // A station makes any line long enough.
        let kind = if is_careful && number == 0 { 0 } else { dice.pick(&[0, 1, 2]) };
        match kind {
            0 => {
                let lengths_m = [110.0, 250.0, 300.0, 300.0, 333.3, 700.0, 1500.0];
                length_m = dice.pick(&lengths_m[if is_careful { 2 } else { 0 }..]);
                let (side, has_loop) =
                    (dice.pick(&["left", "right"]), length_m > 230.0 && dice.chance(0.4));
                _ = writeln!(
                    text,
                    "station = 'S{number}'\nlength_m = {length_m}\nplatform = '{side}'\nloop = {has_loop}"
                );
            }
            1 => {
                length_m = dice.pick(&[10.0, 50.0, 300.0, 900.0, 1600.0]) * dice.between(1.0..1.5);
                _ = writeln!(text, "straight_m = {length_m}");
            }
            _ => {
                let (radius_m, most_deg) = dice.pick(&[
                    (100.0, 180.0),
                    (170.0, 170.0),
                    (420.0, 90.0),
                    (1500.0, 30.0),
                    (90_000.0, 0.4),
                ]);
                let mut angle_deg = most_deg * dice.between(0.04..1.0) * dice.pick(&[-1.0, 1.0]);
                if is_careful {
                    // Turning back towards its first heading, the line cannot run into itself.
                    angle_deg = angle_deg.abs().clamp(0.06 * most_deg, 90.0).copysign(-heading_deg);
                }
                (length_m, heading_deg) =
                    (radius_m * angle_deg.to_radians().abs(), heading_deg + angle_deg);
                _ = writeln!(text, "curve_deg = {angle_deg}\nradius_m = {radius_m}");
            }
        }
        at_m += length_m;
        ends.push((at_m, heading_deg));
        _ = writeln!(text, "scenery = '{}'", dice.pick(&["fields", "forest", "town", "none"]));
        if dice.chance(0.3) {
            _ = writeln!(text, "limit_kmh = {}", dice.pick(&[20, 45, 60, 110]));
        }
        // Most things in a station or a short stretch are refused.
        let is_tight = kind == 0 || length_m < if is_careful { 600.0 } else { 300.0 };
        let count =
            if is_tight && (is_careful || dice.chance(0.8)) { 0 } else { dice.pick(&[0, 1, 1, 2]) };
        let place_m =
            |n| if is_careful { 110.0 + n * 130.0..120.0 + n * 130.0 } else { 0.0..length_m };
        let things = Vec::from_iter((0..count).map(|n| random_thing(dice, place_m(f64::from(n)))));
        _ = writeln!(text, "things = [{}]", things.join(", "));
    }
    (text, ends)
}

fn random_thing(dice: &mut Dice, within_m: std::ops::Range<f64>) -> String {
    let at_m = (dice.between(within_m) * 10.0).floor() / 10.0;
    let rest = match dice.pick(&[0, 1, 2, 3, 4, 5, 6]) {
        0 => "'crossing'".to_owned(),
        1 => format!("'no-current', length_m = {}", dice.pick(&[10, 80, 300])),
        2 => format!("'bridge', length_m = {}", dice.between(10.0..120.0)),
        3 => "'overbridge'".to_owned(),
        4 => format!(
            "'limit', kmh = {}, length_m = {}",
            dice.pick(&[10, 30, 55, 80]),
            dice.pick(&[10, 100, 250])
        ),
        5 => "'semaphore'".to_owned(),
        _ => format!(
            "'building', beside_m = {}, size_m = [{}, {}, {}], every_m = 90, roof = '{}'",
            dice.between(10.0..60.0) * dice.pick(&[-1.0, 1.0]),
            dice.between(2.0..60.0),
            dice.between(2.0..25.0),
            dice.pick(&[2.5, 7.0, 30.0]),
            dice.pick(&["flat", "pitched"])
        ),
    };
    format!("{{ at_m = {at_m}, kind = {rest} }}")
}

#[test]
fn most_random_plans_are_built() {
    let plans = (0..100).map(|seed| random_plan(&mut Dice::new(seed), true).0);
    let refused = Vec::from_iter(plans.filter_map(|text| Some(build(&text).err()?.to_string())));
    assert!(refused.len() <= 2, "{refused:#?}");
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_plan_is_refused_or_gives_a_faultless_route(seed: u64, is_careful in prop::bool::weighted(0.25)) {
        let (text, ends) = random_plan(&mut Dice::new(seed), is_careful);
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
