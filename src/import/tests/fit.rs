//! How near the straights and arcs come to those of the true line.

use super::{osm::Osm, *};

fn true_radii_m(line: &Line) -> Vec<f64> {
    line.pieces_m.iter().map(|it| it.1.abs()).filter(|it| it.is_finite()).collect()
}

#[track_caller]
fn assert_radii(imported: &Imported, line: &Line, share: f64) {
    let (found_m, true_m) = (values(imported, "radius_m"), true_radii_m(line));
    let is_near = |(found_m, true_m): (&f64, &f64)| (found_m / true_m - 1.0).abs() < share;
    assert!(
        found_m.len() == true_m.len() && found_m.iter().zip(&true_m).all(is_near),
        "{found_m:?}\n{true_m:?}"
    );
}

#[test]
fn exact_points_give_the_very_straights_and_arcs() {
    let line = Line::random(1, 12_000.0);
    let imported =
        import_with(line.gpx(20.0, 0.0), &Request { tolerance_m: Some(1.0), ..Request::default() })
            .unwrap();
    assert_radii(&imported, &line, 0.02);
    assert_eq!(imported.stretch_count, line.pieces_m.len());
    assert!(imported.distances_m[2] < 0.5, "{:?}", imported.distances_m);
}

#[test]
fn radii_come_through_three_metres_of_noise() {
    for seed in 0..4 {
        let line = Line::random(seed, 10_000.0);
        assert_radii(&import(line.gpx(10.0, 3.0)), &line, 0.1);
    }
}

#[test]
fn sparse_points_give_curves_and_not_a_polygon() {
    let line = Line::new(&[
        (1500.0, STRAIGHT),
        (750.0, 900.0),
        (2000.0, STRAIGHT),
        (500.0, -600.0),
        (1000.0, STRAIGHT),
    ]);
    let curves_m = (0..=6).map(|it| 1500 + 125 * it).chain((0..=4).map(|it| 4250 + 125 * it));
    let mut map = Osm::new(&line);
    map.way(
        [0].into_iter().chain(curves_m).chain([5750]).map(|at_m| (f64::from(at_m), 0.0)),
        "railway=rail",
    );
    let imported = import(map.xml());
    assert_radii(&imported, &line, 0.05);
    assert_eq!(imported.stretch_count, 5);
}

#[test]
fn the_far_end_of_a_built_route_is_as_near_as_its_start() {
    let line = Line::random(5, 100_000.0);
    let features = exported(&import(line.gpx(25.0, 0.0)));
    let track = features[0]["geometry"]["coordinates"].as_array().unwrap();
    let ends_m = [(0, 0.0), (track.len() - 1, (line.length_m() / 25.0).floor() * 25.0)];
    let distances_m = ends_m.map(|(index, at_m)| distance_m(&track[index], &line, at_m));
    assert!(distances_m.iter().all(|&it| it < 1.0), "{distances_m:?}");
}

#[test]
fn a_horseshoe_is_two_curves_and_a_loop_is_refused() {
    let horseshoe =
        import(Line::new(&[(300.0, STRAIGHT), (900.0, 250.0), (200.0, STRAIGHT)]).gpx(20.0, 0.0));
    assert!(
        (values(&horseshoe, "curve_deg").iter().sum::<f64>() - 3.6f64.to_degrees()).abs() < 1.0
    );
    assert_sound(&horseshoe);
    let spiral = Line::new(&[(600.0, STRAIGHT), (1300.0, 250.0), (800.0, STRAIGHT)]);
    refused(spiral.gpx(20.0, 0.0), &Request::default(), &["cannot be one route", "in parts"]);
}
