use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::{
    Route, ValidateOptions,
    base::{Length, Position},
    check::Group,
    syntax::TextureId,
    testing::{level, seeded},
    world::{
        Pose, TRACK_X_UNITS,
        shape::{self, Plane},
    },
};

fn length(metres: f64) -> Length {
    Length::from_metres(metres)
}

fn m(metres: f64) -> Position {
    Position::from_metres(metres)
}

fn load(text: &[u8]) -> Route {
    Route::from_bytes(text).unwrap()
}

fn turn(radius_m: f64, angle_deg: f64) -> Curve {
    Curve { radius: length(radius_m), bend: Bend::Turn { angle_deg }, lead: length(0.0) }
}

fn append(text: &[u8], make: impl FnOnce(&Survey) -> Draft) -> Vec<u8> {
    let route = load(text);
    let survey = route.survey();
    splice(&survey, &make(&survey)).unwrap()
}

/// 100 m of straight, the curve, and 100 m more, each added at the end.
fn line_with(curve: Curve) -> Vec<u8> {
    let textures = TrackTextures::default();
    let go_on =
        |route: &Survey| straight(route.start(route.end), length(100.0), &textures).unwrap();
    append(
        &append(&append(b"", go_on), |route| {
            curve.draft(route.start(route.end), &textures).unwrap()
        }),
        go_on,
    )
}

fn with_copies(text: &[u8], pattern: &str, at_m: f64, extent: Extent) -> Vec<u8> {
    let pattern = load(pattern.as_bytes()).pattern().unwrap();
    append(text, |route| pattern.repeat(m(at_m), extent, Some(route)).unwrap().draft)
}

/// Every finding but those about bitmaps and speed limits, which these routes do not have. With them,
/// any place where OpenBVE would leave the track.
fn faults(route: &Route) -> Vec<String> {
    let mut options = ValidateOptions::default();
    options.set_level("openbve-path", Some(crate::Severity::Warning)).unwrap();
    let report =
        route.check(&options, |rule| rule.group != Group::Files && rule.name != "sharp-curve");
    report.findings().iter().map(|f| format!("{}: {}: {}", f.line, f.rule, f.message)).collect()
}

/// How far across the track's bitmap the middle of the train is, in texels.
fn texel_under_train(route: &Route, at: Position) -> Option<f64> {
    let point =
        route.survey().world.path.pose(at).world_point(DVec3::new(TRACK_X_UNITS, 400.0, 0.0));
    let mut track = route.survey().world.faces.iter().filter(|face| face.texture == TextureId(0));
    let under = track.find(|face| {
        let plane = Plane::of(&face.corners).unwrap();
        shape::edges(&face.corners).all(|(a, b)| plane.inside_edge(a, b, point) >= -1e-9)
    });
    under.map(|face| face.texel(point).x)
}

/// `end` is in metres from the curve's start, and `length_m` is that of the ideal path.
fn check_curve(
    curve: Curve,
    end: DVec2,
    heading_deg: f64,
    length_m: f64,
) -> Result<(), TestCaseError> {
    let route = load(&line_with(curve));
    // Track that doubles back lies on the first straight's ground, which the game does paint over it.
    let doubles_back = |fault: &String| {
        let is_at = |line: u32| fault.starts_with(&format!("{line}: paint-order"));
        let mut faces = route.survey().world.faces.iter().filter(|it| is_at(it.origin.line));
        heading_deg.abs() > 90.0 && faces.any(|it| it.corners.iter().any(|it| -it.z < 100.0))
    };
    let faults = Vec::from_iter(faults(&route).into_iter().filter(|it| !doubles_back(it)));
    prop_assert_eq!(faults, [""; 0]);
    let closing = route
        .survey()
        .world
        .path
        .steerings()
        .iter()
        .rfind(|it| route.records()[it.origin.index()].body != helm::RESET)
        .unwrap();
    prop_assert!(closing.is_correction && closing.shift_m() < 0.01, "{closing:?}");
    prop_assert!(closing.turn_deg().abs() < 0.01, "{closing:?}");
    let start = DVec2::Y * (100.0 + curve.lead.metres());
    prop_assert!((closing.after.place / 200.0).distance(start + end) < 0.01, "{closing:?}");
    prop_assert!((closing.after.heading_rad().to_degrees() - heading_deg).abs() < 0.01);
    prop_assert!((closing.at.metres() - start.y - length_m).abs() < 0.05);

    let line_m = route.survey().end.metres();
    // Two ends are corners rounded in a turned frame, and each is taken up to a whole unit: 4 units in all.
    prop_assert!((line_m - closing.at.metres() - 104.0).abs() < 0.02, "it ends at {line_m} m");
    let seams = [100.0, closing.at.metres() + 0.002, closing.at.metres() + 4.0];
    for at_m in (0..150).map(|step| line_m * f64::from(step) / 150.0).chain(seams) {
        // The bitmap is 128 texels wide, and a texel is 3 cm.
        let texel = texel_under_train(&route, m(at_m));
        prop_assert!(texel.is_some_and(|x| (x - 64.0).abs() < 1.5), "{texel:?} at {at_m} m");
    }
    Ok(())
}

fn check_turn(radius_m: f64, angle_deg: f64, lead_m: f64) -> Result<(), TestCaseError> {
    let angle = angle_deg.to_radians().abs();
    let end = DVec2::new((1.0 - angle.cos()).copysign(angle_deg), angle.sin()) * radius_m;
    let curve = Curve { lead: length(lead_m), ..turn(radius_m, angle_deg) };
    check_curve(curve, end, angle_deg, radius_m * angle)
}

fn radii_m() -> impl Strategy<Value = f64> {
    (1.0..3.7f64).prop_map(|power| 10f64.powf(power).round())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_train_stays_on_any_curve_and_meets_its_correction(
        radius_m in radii_m(),
        angle_deg in prop_oneof![-170.0..-1.5, 1.5..170.0],
        lead_m in prop_oneof![Just(0u32), 0..300u32],
    ) {
        check_turn(radius_m, angle_deg, lead_m.into())?;
    }

    #[test]
    fn a_crossover_ends_parallel_and_shifted(
        radius_m in radii_m(),
        shift_m in prop_oneof![-20.0..-0.1f64, 0.1..20.0f64],
    ) {
        let angle = (1.0 - shift_m.abs() / (2.0 * radius_m)).acos();
        let curve = Curve { bend: Bend::Crossover { shift: length(shift_m) }, ..turn(radius_m, 0.0) };
        let end = DVec2::new(shift_m, 2.0 * radius_m * angle.sin());
        check_curve(curve, end, 0.0, 2.0 * radius_m * angle)?;
    }

    #[test]
    fn a_station_can_stand_on_any_main_line_curve(
        radius_m in 150.0..3000.0f64,
        angle_deg in prop_oneof![-170.0..-10.0, 10.0..170.0],
        at_m in 0.0..60.0f64,
    ) {
        let station = include_str!("../assets/starter/parts/station.txt");
        let text = with_copies(&line_with(turn(radius_m, angle_deg)), station, at_m, Extent::Once);
        prop_assert_eq!(faults(&load(&text)), [""; 0]);
    }
}

#[test]
fn the_ends_of_the_ranges_are_as_good() {
    for (radius_m, angle_deg) in [
        (10.0, 170.0),
        (10.0, -1.5),
        (150.0, -170.0),
        (220.0, 0.07),
        (219.0, -0.07),
        (20_000.0, 90.0),
        (100_000.0, -0.001),
    ] {
        check_turn(radius_m, angle_deg, 0.0)
            .unwrap_or_else(|e| panic!("{radius_m} {angle_deg}: {e}"));
    }
}

#[test]
fn a_short_piece_of_track_follows_the_correction() {
    let textures = TrackTextures { ground: None, ..TrackTextures::default() };
    let draft = turn(500.0, 90.0).draft(Start::alone(m(50.0)), &textures).unwrap();
    // 50 m and a quarter circle end at 835.4 m, and printed records go on to the next 100 m.
    let route = load(&draft.text().unwrap());
    let [.., tail, rest] = &route.survey().world.faces[..] else { panic!() };
    let length_m = |face: &crate::world::Face| face.corners[0].distance(face.corners[1]);
    assert!((length_m(tail) - 4.0).abs() < 0.05 && (length_m(rest) - 60.6).abs() < 0.05);
    assert!(
        draft.text().unwrap().ends_with(b"'k 180000 0 0 0 2000\r\n")
            && draft.stretch.end == m(900.0)
    );
}

#[test]
fn copies_keep_their_distance_from_a_curve_and_along_it() {
    let line = line_with(turn(400.0, 90.0));
    let every = Extent::Count { every: length(50.0), count: 12 };
    let route = load(&with_copies(&line, "'s 0 1000 -600 0 2 7\n'z_shp 0 0 2000 1", 110.0, every));
    assert_eq!(faults(&route), [""; 0]);
    let centre = DVec2::new(400.0, 100.0);
    let mut sprites = route.survey().world.sprites.clone();
    sprites.sort_by(|a, b| a.top_left.x.total_cmp(&b.top_left.x));
    for (copy, sprite) in (0..).zip(sprites) {
        let from_centre = Pose::plan_of(sprite.top_left) / 200.0 - centre;
        let along_m = 400.0 * from_centre.y.atan2(-from_centre.x);
        assert!((from_centre.length() - 395.0).abs() < 0.02, "{from_centre}");
        assert!((along_m - 10.0 - 50.0 * f64::from(copy)).abs() < 0.05, "{along_m}");
    }
    assert_eq!((route.survey().world.sprites.len(), route.survey().world.markers.len()), (12, 12));
    for (copy, marker) in (0..).zip(&route.survey().world.markers) {
        assert!((marker.at.metres() - 120.0 - 50.0 * f64::from(copy)).abs() < 0.01);
    }
}

#[test]
fn a_long_polygon_is_cut_to_bend_and_its_texture_runs_on() {
    let platform = level(0, 200..1000, 0..30_000, 9);
    let route = load(&with_copies(&line_with(turn(300.0, -60.0)), &platform, 150.0, Extent::Once));
    let mut pieces: Vec<_> =
        route.survey().world.faces.iter().filter(|f| f.texture == TextureId(9)).collect();
    pieces.sort_by(|a, b| b.corners[0].z.total_cmp(&a.corners[0].z));
    // 150 m and 0.5 rad: ten chords sag by 150 × 0.5 / 8 / 10² = 9 cm. A new km cuts one at 200 m.
    let starts_m = [0, 15, 30, 45, 50, 60, 75, 90, 105, 120, 135];
    assert_eq!(pieces.len(), starts_m.len());
    for (start_m, piece) in starts_m.into_iter().zip(&pieces) {
        let near_left = piece.corners[0];
        assert!((near_left.xz().distance(DVec2::new(-300.0, -100.0)) - 301.0).abs() < 0.02);
        let expected = DVec2::new(0.0, -f64::from(start_m) * 200.0 / 25.0);
        assert!(piece.texel(near_left).distance(expected) < 0.1, "{}", piece.texel(near_left));
    }
    assert!(
        pieces.array_windows().all(|[near, far]| near.corners[1].distance(far.corners[0]) < 0.01)
    );
}

#[test]
fn scenery_past_the_centre_of_a_curve_is_left_out() {
    let route = load(&line_with(turn(100.0, 90.0)));
    let trees = load(b"'s 0 30000 0 0 1 7\n's 0 -30000 0 0 1 8");
    let survey = route.survey();
    let pattern = trees.pattern().unwrap();
    let repeated = pattern.repeat(m(170.0), Extent::Once, Some(&survey)).unwrap();
    assert_eq!((repeated.squeezed_out, repeated.draft.record_count()), (1, 1));
    assert!(repeated.draft.text().unwrap().ends_with(b" 1 8\r\n"));
}

#[test]
fn scenery_takes_the_km_of_its_ground_and_its_place_in_the_painting() {
    let ground = level(0, -9000..9000, 0..20_000, 1);
    let old = format!("{ground}// far\n's 0 900 0 15000 1 7\n// near\n's 0 900 0 1000 1 7\n");
    let new = with_copies(old.as_bytes(), "'s 0 900 0 0 1 8\n'z_p 0 0 0 60", 40.0, Extent::Once);
    let expected = "// far\n's 0 900 0 15000 1 7\n// 2 records placed at 0.040 km\n\
        's 0 900 0 8000 1 8\n// near\n's 0 900 0 1000 1 7\n'z_p 8000 0 0 60\n";
    assert_eq!(String::from_utf8(new).unwrap(), ground + expected);
}

#[test]
fn new_lines_go_round_wrapped_records_and_before_the_end_of_file_mark() {
    let every = Extent::Count { every: length(10.0), count: 3 };
    let new = with_copies(
        b"// top\r'z_p 1000\r 0 0 40\r'z_p 3000 0 0 50\x1a\0",
        "'z_shp 0 0 0 1",
        0.0,
        every,
    );
    let expected = "// top\r// 1 record, 3 times, every 10 m from 0.000 km\r'z_shp 0 0 0 1\r\
        'z_p 1000\r 0 0 40\r'z_shp 2000 0 0 1\r'z_p 3000 0 0 50\r'z_shp 4000 0 0 1\r\x1a\0";
    assert_eq!(String::from_utf8(new).unwrap(), expected);
}

#[test]
fn a_field_is_cut_where_the_next_km_of_ground_begins() {
    let line = append(b"", |_| {
        straight(Start::alone(m(0.0)), length(300.0), &TrackTextures::default()).unwrap()
    });
    let field = level(0, 2000..9000, 0..30_000, 9);
    let route = load(&with_copies(&line, &field, 50.0, Extent::Once));
    let pieces = route.survey().world.faces.iter().filter(|face| face.texture == TextureId(9));
    let spans: Vec<_> = pieces.map(|f| [f.km.metres(), -f.corners[0].z, -f.corners[1].z]).collect();
    assert_eq!(spans, [[0.0, 50.0, 96.0], [96.0, 96.0, 192.0], [192.0, 192.0, 200.0]]);
}
