//! What plans can say of a real railway.

use glam::DVec3;

use super::{
    build, plan,
    results::{limits, places_m},
};
use crate::{
    EventKind, Position, ReplayOptions, Route, Tag, TextFile, ValidateOptions, syntax::TextureId,
    world::Bearings,
};

#[track_caller]
fn sound(top: &str, stretches: &[&str]) -> Route {
    let route = build(&plan(top, stretches)).unwrap();
    let report = route.validate(&ValidateOptions::default());
    assert!(report.findings().is_empty(), "{:?}", report.findings());
    assert!(route.replay(&ReplayOptions::default()).unwrap().is_clean());
    route
}

/// The corners of all faces with a picture: metres to the right of the start, up, and ahead.
fn corners(route: &Route, file: &str) -> Vec<DVec3> {
    let list = String::from_utf8(route.file_bytes(TextFile::Textures).unwrap()).unwrap();
    let number = list.lines().find_map(|line| line.strip_suffix(&format!(" {file}.bmp")));
    let id = TextureId(number.unwrap_or("-1").parse().unwrap());
    let faces = route.world().faces.iter().filter(|face| face.texture == id);
    faces.flat_map(|face| face.corners.iter().map(|it| it.with_z(-it.z))).collect()
}

/// To a decimetre.
fn bounds(route: &Route, file: &str) -> [[f64; 3]; 2] {
    let all = corners(route, file);
    let ends = [DVec3::min, DVec3::max].map(|pick| all.iter().copied().reduce(pick).unwrap());
    ends.map(|it| ((it * 10.0).round() / 10.0).to_array())
}

#[test]
fn a_halt_has_no_semaphore_and_a_train_runs_through_where_it_does_not_stop() {
    let (halt, through) = ("station = 'H';signals = false", "station = 'T';stop = false");
    let straight = "straight_m = 1000";
    let route = sound("block_m = 9000", &[straight, halt, straight, through, straight]);
    assert!(places_m(&route, Tag::Semaphore).iter().all(|&at_m| at_m > 1300));
    assert!(route.world().signals.iter().all(|signal| !signal.held));
    assert_eq!(Vec::from_iter(route.stop_zones().map(|it| it.1)), [Some("H")]);
    let run = route.replay(&ReplayOptions::default()).unwrap();
    // At the halt, and at the red that ends the line.
    let stops = run.events.iter().filter(|event| event.kind == EventKind::Stop);
    assert_eq!(Vec::from_iter(stops.map(|it| (it.at_m / 1000.0) as u32)), [1, 3]);
}

#[test]
fn an_island_is_as_long_as_its_station() {
    let station = "station = 'A';length_m = 200;platform_m = 200;platform = 'left'";
    let route = sound("tracks = 2", &["straight_m = 500", station, "straight_m = 500"]);
    let [min, max] = bounds(&route, "peron");
    assert_eq!((min[2], max[2]), (500.0, 700.0));
}

#[test]
fn a_curved_station_is_as_long_as_its_arc() {
    let route = sound("", &["station = 'A';curve_deg = 30;radius_m = 600"]);
    assert_eq!(route.length().metres().round(), (100.0 * std::f64::consts::PI).round());
}

#[test]
fn tracks_lie_4_m_apart_between_their_turnouts() {
    let route = sound("", &["straight_m = 300", "straight_m = 900;tracks = 4", "straight_m = 300"]);
    let all = corners(&route, "tor");
    let width_m = |near: fn(f64) -> bool| {
        let places = all.iter().filter(|it| near(it.z)).map(|it| it.x);
        (places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min)).round()
    };
    assert_eq!(
        width_m(|z| (600.0..900.0).contains(&z)) - width_m(|z| !(300.0..1200.0).contains(&z)),
        12.0
    );
}

#[test]
fn the_land_rises_and_falls_by_its_height_and_a_tunnel_has_two_portals() {
    let things = "things = [{ at_m = 100, kind = 'cutting', length_m = 400, height_m = 7 }, \
        { at_m = 600, kind = 'embankment', length_m = 400, height_m = 4 }, { at_m = 1200, kind = 'tunnel', length_m = 150 }]";
    let route = sound("", &[&format!("straight_m = 1600;{things}")]);
    let heights = corners(&route, "skarpa")
        .into_iter()
        .filter(|it| it.z < 1050.0)
        .map(|it| (it.y + 0.12).round() as i32);
    assert_eq!((heights.clone().min(), heights.max()), (Some(-4), Some(7)));
    for file in ["portal", "tunel"] {
        let [min, max] = bounds(&route, file);
        assert_eq!((min[2], max[2]), (1200.0, 1350.0));
    }
}

#[test]
fn wagons_and_cars_are_counted() {
    let things = "things = [{ at_m = 100, kind = 'siding', side = 'left', wagons = 5 }, { at_m = 500, kind = 'train', cars = 4 }]";
    let route = sound("tracks = 2", &[&format!("straight_m = 900;{things}")]);
    // Two sides of four corners.
    let sides = ["kryty", "weglar", "cyster"].map(|file| corners(&route, file)).concat();
    assert_eq!((sides.len(), corners(&route, "ezt").len()), (5 * 8, 4 * 8));
    assert!(sides.iter().all(|it| it.x < -8.0));
}

#[test]
fn a_semaphores_speed_is_announced_and_holds_up_to_the_next() {
    let things = "things = [{ at_m = 2000, kind = 'semaphore', kmh = 60 }]";
    let route = sound("block_m = 1000", &[&format!("straight_m = 4030;{things}")]);
    let names = Vec::from_iter(route.signals().iter().map(|it| it.aspect().name()));
    assert_eq!(names, ["S4", "S10a", "S5", "S1"]);
    assert!(limits(&route).contains(&(2000, 60.0)) && limits(&route).contains(&(3000, 100.0)));
}

#[test]
fn a_short_block_lowers_the_limit() {
    let route = sound("block_m = 200", &["straight_m = 1030"]);
    assert_eq!(places_m(&route, Tag::Semaphore), [200, 400, 600, 800, 1000]);
    // An EN57 stops from 60 km/h in about 155 m, and needs over 200 m from 70.
    assert!(limits(&route).contains(&(800, 60.0)), "{:?}", limits(&route));
}

#[test]
fn from_the_other_end_left_is_right_and_the_origin_is_there() {
    let things = "things = [{ at_m = 100, kind = 'building', texture = 'works', beside_m = 20, size_m = [30, 10, 20] }]";
    let top = "scenery = 'none';reverse = true;[origin];lat = 0;lon = 10;heading_deg = 90";
    let route = sound(top, &[&format!("straight_m = 1113.195;{things}")]);
    // The driver sits 0.75 m to the right of the track's middle.
    let [min, max] = bounds(&route, "hala");
    assert!((min[0] + 30.75).abs() < 0.06 && (max[0] + 20.75).abs() < 0.06, "{min:?} {max:?}");
    assert_eq!((min[2], max[2]), (983.2, 1013.2));
    // A degree of the equator is 111,319.5 m.
    let text = String::from_utf8(route.file_bytes(TextFile::Route).unwrap()).unwrap();
    assert!(text.contains(" 10.0100000 270.00000\r\n"), "{}", &text[..200]);
}

#[test]
fn credit_and_origin_outlast_a_cut() {
    let top = "credit = '© A <b>';[origin];lat = 0;lon = 10;heading_deg = 90";
    let route = sound(top, &["straight_m = 2000"]);
    let module = route.module(Some(Position::from_metres(1113.195)), None).unwrap();
    assert_eq!(module.credit().as_deref(), Some("© A <b>"));
    let Bearings { lon_deg, heading_deg, .. } = module.bearings().unwrap();
    assert_eq!((lon_deg, heading_deg), (10.01, 90.0));
    let (mut glb, mut json) = (Vec::new(), Vec::new());
    module.write_glb(&mut glb).unwrap();
    module.write_json(&mut json).unwrap();
    assert!(String::from_utf8_lossy(&glb).contains(r#""copyright":"© A <b>""#));
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()["world"]["credit"],
        "© A <b>"
    );
}

#[test]
fn a_railway_copes() {
    for stretches in [
        &["station = 'A';things = [{ at_m = 120, kind = 'crossing' }]", "straight_m = 10"][..],
        &["station = 'A';things = [{ at_m = 120, kind = 'overbridge' }]"],
        &[
            "straight_m = 500",
            "station = 'A';loop = true;things = [{ at_m = 20, kind = 'bridge' }]",
        ],
        &["straight_m = 500", "station = 'A';length_m = 120;loop = true", "straight_m = 500"],
        &["straight_m = 500;things = [{ at_m = 100, kind = 'building', every_m = 12 }]"],
    ] {
        for top in ["tracks = 2", "reverse = true"] {
            sound(top, stretches);
        }
    }
}
