//! A joined route is open at each seam.

use crate::{
    LoadOptions, Loader, MemoryFiles, Position, ReplayOptions, Route, Severity, ValidateOptions,
    base::Length, testing::english, testing::level,
};

fn load(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Route {
    let mut memory = MemoryFiles::default();
    files.into_iter().for_each(|(name, bytes)| memory.insert(name, bytes));
    Loader::new(memory).load("", &LoadOptions::default()).unwrap()
}

/// A double line from its stretches, with `|` between them and `;` for a line end.
fn built(stretches: &str) -> Route {
    let text = format!("tracks = 2;limit_kmh = 70;scenery = 'none'|{stretches}");
    load([("line.toml".into(), text.replace('|', ";[[line]];").replace(';', "\n").into())])
}

fn join(routes: &[&Route], random: Option<(Length, u64)>) -> Route {
    let named: Vec<_> = routes.iter().map(|&route| ("part".to_owned(), route)).collect();
    let joined = Route::join(&named, random).unwrap();
    assert_eq!(joined.warnings, []);
    load(joined.files.into_iter().map(|file| (file.name, file.bytes)))
}

/// The places of the buffer stops and of the halves of walls of trees, by their built-in numbers.
fn barriers_m(route: &Route) -> Vec<f64> {
    let world = route.world();
    let buffers = world.sprites.iter().filter(|it| it.texture.0 == 64).map(|it| it.origin);
    let walls = world.faces.iter().filter(|it| it.texture.0 == 31).map(|it| it.origin);
    buffers
        .chain(walls)
        .map(|it| route.position_of(&route.records()[it.index()]).metres())
        .collect()
}

#[track_caller]
fn assert_runs_through(route: &Route) {
    let end_m = route.length().metres();
    let barriers_m = barriers_m(route);
    assert!(
        barriers_m.len() == 4 && barriers_m.iter().all(|at_m| end_m - at_m < 1.0),
        "{barriers_m:?}"
    );
    let report = route.validate(&ValidateOptions::default());
    let faults: Vec<_> =
        report.findings().iter().filter(|it| it.severity > Severity::Note).collect();
    assert!(faults.is_empty(), "{faults:?}");
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(run.is_clean() && run.distance_m > end_m - 200.0, "{} m of {end_m}", run.distance_m);
}

#[test]
fn built_routes_are_open_at_each_seam_however_they_end() {
    let routes = [
        "station = 'A'|straight_m = 700|station = 'B'",
        "station = 'C'|straight_m = 900",
        "straight_m = 800|station = 'D';loop = true",
        "straight_m = 700|curve_deg = -40;radius_m = 300",
    ]
    .map(built);
    for first in &routes {
        for second in &routes[1..3] {
            assert_runs_through(&join(&[first, second], None));
        }
    }
    let joined = join(&[&routes[3], &routes[0]], None);
    assert_runs_through(&join(&[&joined, &routes[1], &routes[3]], None));
    let random = Some((Length::from_metres(5000.0), 1));
    assert_runs_through(&join(&[&routes[0], &routes[2], &routes[1]], random));
}

#[test]
fn the_last_red_becomes_a_stations_exit_and_keeps_the_limit() {
    let route = join(&[&built("straight_m = 700|station = 'A'"), &built("straight_m = 900")], None);
    let signals = route.signals().iter().map(|it| (it.aspect().name(), it.is_held()));
    assert_eq!(signals.collect::<Vec<_>>(), [("S5", false), ("S5", true), ("S1", false)]);
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(run.events.iter().filter_map(|event| event.limit_kmh).skip(1).all(|kmh| kmh == 70.0));
}

#[test]
fn a_barrier_at_a_later_start_goes_and_an_arch_stays() {
    let across = |tag: &str, z: i64| {
        format!(
            "{tag} 0 4 -900 400 {z} -900 -900 {z} 900 -900 {z} 900 400 {z} 0 0 0 0 0 0 0 0 0 1 1 1 25 0 16 3\n"
        )
    };
    let text =
        across("#t", 0) + "'s 0 -470 80 120 1 7\n's 0 900 80 120 1 8\n" + &across("#t_prz", 20_000);
    let route = Route::from_bytes(text).unwrap();
    let joined = join(&[&route, &route], None);
    let second = joined.records().iter().filter(|it| it.km() > Position::START);
    assert_eq!(
        second.map(|it| it.to_string()).collect::<Vec<_>>(),
        [
            "'s 20000 900 80 120 1 8".to_owned(),
            across("#t_prz", 20_000).replacen(" 0 ", " 20000 ", 1).trim().to_owned(),
        ]
    );
    assert_eq!(joined.records().len(), 6);
}

#[test]
fn the_red_stays_where_the_track_stops_short_of_the_seam() {
    let text = level(0, -4000..4000, 0..20_000, 1)
        + &level(0, -400..100, 0..15_000, 0)
        + "'sem 0 500 -240 14000 1 0 3\n's 0 -470 80 19880 1 7\n";
    let route = Route::from_bytes(text).unwrap();
    let joined = Route::join(&[("a".into(), &route), ("b".into(), &route)], None).unwrap();
    assert!(english(&joined.warnings[0]).contains("0.070 km (trasa.dat:3) is a permanent red"));
}
