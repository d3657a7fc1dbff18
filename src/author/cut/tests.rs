//! Cutting a route in two and joining the halves gives the same pictures and the same run.

use std::path::Path;

use glam::DVec3;
use proptest::prelude::*;

use super::clip::{clip, cover};
use crate::{
    Disk, EventKind, LoadOptions, Loader, MemoryFiles, Position, Record, ReplayOptions, Route,
    Severity, Size, ValidateOptions, View,
    syntax::Body,
    testing::{level, seeded},
    world::{World, shape::Plane},
};

fn load(name: &str) -> Route {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata").join(name);
    Loader::new(Disk).load(path, &LoadOptions::default()).unwrap()
}

fn module(route: &Route, from_m: Option<f64>, until_m: Option<f64>) -> Route {
    route.module(from_m.map(Position::from_metres), until_m.map(Position::from_metres)).unwrap()
}

fn join(routes: &[&Route]) -> Route {
    let named: Vec<_> = routes.iter().map(|&route| ("part".to_owned(), route)).collect();
    let mut memory = MemoryFiles::default();
    Route::join(&named, None)
        .unwrap()
        .files
        .iter()
        .for_each(|file| memory.insert(file.name(), file.bytes()));
    Loader::new(memory).load("", &LoadOptions::default()).unwrap()
}

fn faults(route: &Route) -> Vec<(&'static str, u32)> {
    let report = route.validate(&ValidateOptions::default());
    report
        .findings()
        .iter()
        .filter(|it| it.severity > Severity::Note)
        .map(|it| (it.rule, it.line))
        .collect()
}

/// The share of pixels that differ clearly. Smoothing hides a shift of less than a pixel.
fn difference(a: &Route, a_m: f64, b: &Route, b_m: f64) -> f64 {
    let view = View { size: Size { width: 240, height: 135 }, smooth: true, ..View::default() };
    let [a, b] = [(a, a_m), (b, b_m)]
        .map(|(route, at_m)| route.renderer().render(Position::from_metres(at_m), &view).unwrap());
    let differing = a.rgba().iter().zip(b.rgba()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    differing as f64 / a.rgba().len() as f64
}

#[track_caller]
fn assert_halves_join(route: &Route, places_m: &[f64]) {
    let events = |route: &Route| -> Vec<(EventKind, f64, f64)> {
        let run = route.replay(&ReplayOptions::default()).unwrap();
        run.events.iter().map(|event| (event.kind, event.at_m, event.time_s)).collect()
    };
    let before = events(route);
    for &at_m in places_m {
        let (first, second) = (module(route, None, Some(at_m)), module(route, Some(at_m), None));
        let joined = join(&[&first, &second]);
        assert_eq!([faults(&first), faults(&joined)], [[], []], "at {at_m} m");
        // Its station may lie in the other half.
        assert!(
            faults(&second).iter().all(|fault| fault.0 == "held-without-stop-zone"),
            "{:?} at {at_m} m",
            faults(&second)
        );
        assert!((joined.length().metres() - route.length().metres()).abs() < 0.02, "at {at_m} m");
        for look_m in [-60.0, -8.0, 3.0, 150.0].map(|past_m| (at_m + past_m).max(0.0)) {
            let share = difference(route, look_m, &joined, look_m);
            assert!(share < 0.002, "{share} differs at {look_m} m, cut at {at_m} m");
        }
        let after = events(&joined);
        assert_eq!(after.len(), before.len(), "at {at_m} m");
        for (old, new) in before.iter().zip(after) {
            assert!(
                old.0 == new.0 && (old.1 - new.1).abs() < 0.5 && (old.2 - new.2).abs() < 0.3,
                "{old:?} {new:?}, cut at {at_m} m"
            );
        }
    }
}

#[test]
fn the_demos_halves_join_wherever_it_is_cut() {
    // A platform, a km's own start, a curve's lead, a curve, a stop zone, a horn section with the bell,
    // a no-current section, and a crossover.
    assert_halves_join(
        &load("demo"),
        &[100.0, 960.0, 1320.0, 1577.7, 2520.0, 3140.0, 3500.0, 5110.0],
    );
}

#[test]
fn a_built_lines_halves_join_in_its_curves_and_turnouts() {
    assert_halves_join(&load("suburban"), &[2222.2, 2510.0, 5400.3]);
}

#[test]
fn a_cut_on_straight_track_changes_no_pixel() {
    let demo = load("demo");
    let joined = join(&[&module(&demo, None, Some(777.0)), &module(&demo, Some(777.0), None)]);
    let frame = |route: &Route| {
        route.renderer().render(Position::from_metres(770.0), &View::default()).unwrap()
    };
    let (old, new) = (frame(&demo), frame(&joined));
    // A texel's edge may fall on the other side of a pixel's centre.
    let differing = old.rgba().iter().zip(new.rgba()).filter(|(a, b)| a != b).count();
    assert!(differing < old.rgba().len() / 2000, "{differing}");
}

#[test]
fn a_module_begins_at_0_with_the_state_in_force_there() {
    let text = level(0, -400..400, 0..200_000, 0)
        + "'z_p 0 0 0 60\n'z_d 0 0 0 3 5 1 0 80\n'z_z 0 0 20000 1 // station: Borki\n'z_z 0 0 90000 0\n";
    let module = module(&Route::from_bytes(text).unwrap(), Some(200.0), Some(300.0));
    let lines = [
        "'z_p 0 0 0 60 // cut: in force here",
        "'z_d 0 0 0 -1 5 0 0 0 // cut: in force here",
        "'z_d 0 0 0 3 5 1 0 80 // cut: in force here",
        "// station: Borki",
        "'z_z 0 0 0 1 // cut: in force here",
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 -400 400 -40000 7 1 1 25 0 6",
        "'z_z 20000 0 0 0 // cut: ends here",
        "'k 20000 0 0 0 2000 // cut: ends here",
    ];
    let text = String::from_utf8_lossy(module.route_text().bytes());
    assert_eq!(
        Vec::from_iter(text.lines().filter(|it| !it.is_empty() && !it.contains("OpenBVE"))),
        lines
    );
}

#[test]
fn deleting_a_stretch_keeps_the_limit_and_the_silence_that_began_in_it() {
    let text = level(0, -400..400, 0..200_000, 0)
        + "'z_p 0 0 0 60\n'z_d 0 0 0 3 5 1 0 80\n'z_p 0 0 90000 40\n'z_d 0 0 90000 -1 5 0 0 0\n";
    let route = Route::from_bytes(text).unwrap();
    let shorter = join(&[&module(&route, None, Some(400.0)), &module(&route, Some(500.0), None)]);
    assert_eq!(shorter.length().metres(), 900.0);
    let markers =
        shorter.markers().iter().map(|it| shorter.records()[it.record_index()].to_string());
    assert_eq!(
        markers.skip(2).collect::<Vec<_>>(),
        ["'z_p 80000 0 0 40", "'z_d 80000 0 0 -1 5 0 0 0"]
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A pentagon with no two edges parallel, cut at both ends.
    #[test]
    fn clipped_pieces_cover_the_polygon_and_show_its_texels(turn in 0.0..6.3f64, from in -9000.0..0.0f64, until in 500.0..9000.0f64) {
        let corners = [0.0, 1.1, 2.4, 3.9, 5.2].map(|angle: f64| (angle + turn).sin_cos()).map(|(x, z)| format!("{:.0} 400 {:.0}", x * 1e4, z * 1e4));
        let record: Record = format!("#t_p 0 5 {} 0 0 0 0 0 0 2 1 -2 25 0 3", corners.join(" ")).parse().unwrap();
        let whole = record.polygon().unwrap();
        let outline = clip(&clip(whole.corners(), |point| point.z - from), |point| until - point.z);
        let area = |corners: &[DVec3]| crate::world::shape::edges(corners).map(|(a, b)| a.cross(b)).sum::<DVec3>().y;
        let pieces = cover(whole, outline.clone(), &|point| point);
        let covered: f64 = pieces.iter().map(|piece| area(piece.corners())).sum();
        prop_assert!((covered / area(&outline) - 1.0).abs() < 1e-4);

        let pieces = pieces.into_iter().map(|piece| Record { body: Body::Polygon(Box::new(piece)), ..record.clone() });
        let world = World::new(&[record.clone()].into_iter().chain(pieces).collect::<Vec<_>>());
        for face in &world.faces[1..] {
            prop_assert!(Plane::of(&face.corners).is_some_and(|plane| plane.normal.y > 0.0));
            prop_assert!(face.corners.iter().all(|&it| face.texel(it).distance(world.faces[0].texel(it)) < 0.01));
        }
    }
}

#[test]
fn top_speed_is_carried_into_a_module_that_follows_a_slower_one() {
    let text =
        level(0, -400..400, 0..200_000, 0) + "'z_p 0 0 40000 40\n'sem 0 500 -240 100000 5 0 3\n";
    let route = Route::from_bytes(text).unwrap();
    let slow = module(&route, Some(300.0), Some(400.0));
    let limits = |route: &Route| -> Vec<(f64, f64)> {
        let run = route.replay(&ReplayOptions::default()).unwrap();
        let set = run.events.iter().filter(|event| event.kind == EventKind::SpeedLimit);
        set.map(|event| (event.at_m, event.limit_kmh.unwrap())).collect()
    };
    // Past the semaphore, before the first limit, and from the route's own start.
    for (from_m, until_m) in [(Some(600.0), None), (Some(50.0), Some(150.0)), (None, Some(150.0))] {
        let fast = module(&route, from_m, until_m);
        assert_eq!(limits(&join(&[&slow, &fast])), [(0.0, 40.0), (100.0, 110.0)]);
        assert_eq!(limits(&join(&[&fast, &fast])), []);
        // A route that sets no limit passes on the one before it.
        let plain = Route::from_bytes(level(0, -400..400, 0..20_000, 0)).unwrap();
        assert_eq!(limits(&join(&[&slow, &plain, &fast])), [(0.0, 40.0), (200.0, 110.0)]);
    }
}
