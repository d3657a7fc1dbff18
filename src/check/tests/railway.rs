//! The rules about what a route looks like from the cab, and how it is signalled.

use super::*;
use crate::{
    DrawOrder, Position, Size, View,
    testing::{Dice, level},
};

fn messages(text: &str, rule: &str) -> Vec<String> {
    let report = Route::from_bytes(text).unwrap().validate(&ValidateOptions::default());
    report.findings().iter().filter(|it| it.rule == rule).map(Finding::to_string).collect()
}

#[test]
fn a_gap_in_the_ground_is_measured() {
    let track = |km, length| level(km, -400..400, 0..length, 0);
    let gap = |from, to| {
        vec![format!("there is no track or ground under the train from {from} km to {to} km")]
    };
    let (red, tree) = ("'sem 19000 500 -240 0 1 0 3\n", |km| format!("'s {km} 900 0 0 1 7\n"));
    for (text, expected) in [
        (track(0, 20_200) + &track(25_600, 9000), gap("0.101", "0.128")),
        (track(0, 20_200) + &track(25_000, 9000), vec![]),
        (track(25_600, 9000) + &track(0, 25_600), vec![]),
        (track(8000, 9000), gap("0.000", "0.040")),
        (track(0, 20_000) + &level(20_000, 400..900, 0..90_000, 0), gap("0.100", "0.550")),
        (track(0, 20_000) + &tree(59_000), vec![]),
        (track(0, 20_000) + &tree(2_000_000_000), gap("0.100", "10000.000")),
        (track(0, 20_000) + red + &tree(900_000), vec![]),
        (tree(900_000), vec![]),
    ] {
        assert_eq!(messages(&text, "no-ground"), expected, "{text}");
    }
}

#[test]
fn each_wrong_announcement_has_one_rule() {
    let rules = ["aspect-mismatch", "unannounced-stop", "unannounced-hold"];
    for (first, second, expected) in [
        ("5 0 3", "1 0 3", [0, 1, 0]),
        ("5 0 3", "1 0 1", [0, 1, 0]),
        ("5 5 3", "1 0 3", [1, 0, 0]),
        ("5 0 3", "5 0 1", [0, 0, 1]),
        ("5 2 3", "2 0 1", [0, 0, 1]),
        ("5 5 3", "2 0 1", [1, 0, 0]),
        ("5 0 3", "2 0 3", [0, 0, 0]),
        ("0 0 3", "1 0 3", [0, 0, 0]),
        ("1 0 3", "1 0 3", [0, 0, 0]),
    ] {
        let text = format!("'sem 200000 500 -240 0 {first}\n'sem 400000 500 -240 0 {second}");
        assert_eq!(rules.map(|rule| messages(&text, rule).len()), expected, "{text}");
    }
}

#[test]
fn a_curve_is_judged_by_the_limit_in_force() {
    let curve = |radius_m: f64, before: &str| {
        let turn = |index| {
            let (sine, cosine) = (f64::from(index) * 0.01).sin_cos();
            let (x, z) = (radius_m * 200.0 * (1.0 - cosine), radius_m * 200.0 * sine);
            format!("'o 90000 {x:.0} {z:.0} {}\n", if index == 0 { 5000 } else { 10_000 })
        };
        messages(&(before.to_owned() + &(0..60).map(turn).collect::<String>()), "sharp-curve")
    };
    let sharp = |radius, speed| {
        [format!("this curve has a radius of {radius} m, and may be taken at {speed} km/h")]
    };
    assert_eq!(curve(140.0, ""), [""; 0]);
    assert_eq!(curve(100.0, "'z_p 0 0 0 90\n"), [""; 0]);
    assert_eq!(curve(100.0, "'z_p 0 0 0 40\n'sem 9000 500 -240 0 4 5 3\n").len(), 1);

    assert_eq!(curve(100.0, ""), sharp(100, 110));
}

#[test]
fn magnets_are_missed_only_where_they_are_the_custom() {
    let route = |magnets: &[i32]| {
        let signals = (1..=4).map(|n| format!("'sem {} 500 -240 0 5 5 3\n", n * 200_000));
        let magnets = magnets.iter().map(|n| format!("'z_shp {} 0 0 1\n", n * 200_000 - 40_000));
        messages(&signals.chain(magnets).collect::<String>(), "missing-magnet").len()
    };
    assert_eq!([&[][..], &[2], &[1, 3], &[1, 2, 4], &[1, 2, 3, 4]].map(route), [0, 0, 2, 1, 0]);
}

#[test]
fn the_demos_keyed_bitmaps_show_as_boxes_once_index_0_is_another() {
    let fired = |name: &str, moves_background: bool| {
        let mut bitmap = fs::read(format!("testdata/demo/{name}.bmp")).unwrap();
        if moves_background {
            bitmap[1078..].iter_mut().filter(|index| **index == 0).for_each(|index| *index = 255);
        }
        let (folder, _) =
            load(&[Sample::Route("'s 0 900 0 0 1 7"), Sample::Text("tekstury.dat", "7 a.bmp")]);
        fs::write(folder.path().join("a.bmp"), bitmap).unwrap();
        let route = Route::load(folder.path(), &LoadOptions::default()).unwrap();
        let report = route.validate(&ValidateOptions::default());
        report.findings().iter().any(|finding| finding.rule == "solid-background")
    };
    for name in ["dab", "swierk", "las", "plot", "slup_p", "szyny", "pan", "sem81", "w4"] {
        assert_eq!([fired(name, false), fired(name, true)], [false, true], "{name}");
    }
    for board in ["lipowo", "tynk", "drut"] {
        assert!(!fired(board, false), "{board}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Ground in 40 m pieces, some too long, and a strip on it with any km, height and place in the file.
    #[test]
    fn paint_order_fires_on_level_polygons_when_the_two_orders_differ(seed: u64) {
        let mut dice = Dice::new(seed);
        let ground = |piece: i64| level(piece * 8000, -4000..4000, 0..[8000, 12_000][dice.below(2)], 1);
        let mut lines: Vec<String> = (0..3).map(ground).collect();
        let (piece, near) = (dice.below(3), 2000 * dice.below(11) as i64);
        let km = piece as i64 * 8000;
        let strip = level(km, -900..900, near - km..near - km + 2000, 2);
        let is_raised = dice.below(2) == 0;
        // A strip in the ground's own plane is hidden by later ground in both orders, or is meant to show.
        let place = if is_raised { piece + dice.below(2) } else { 3 };
        lines.insert(place, if is_raised { strip.replace(" 400 ", " 399 ") } else { strip });
        let text = lines.concat();

        let route = Route::from_bytes(&text).unwrap();
        let size = Size::new(48, 48).unwrap();
        let from = Position::from_units((near - 1000) as f64);
        let strip_pixels = |order| {
            let view = View { size, order, ..View::default() };
            let moment = crate::world::Moment::at(from);
            (24..48).filter(|&y| route.scene().pick(&view, moment, 24, y) == Some(place)).count()
        };
        let differs = strip_pixels(DrawOrder::Depth) != strip_pixels(DrawOrder::Paint);
        prop_assert_eq!(messages(&text, "paint-order").len(), usize::from(differs), "{}", text);
    }
}
