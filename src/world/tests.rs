use std::{f64::consts::FRAC_PI_2, fmt::Write};

use proptest::prelude::*;

use super::*;
use crate::{syntax::parse_route, testing::seeded};

pub(crate) fn world(text: &str) -> World {
    let parsed = parse_route(text.as_bytes());
    assert_eq!(parsed.problems, []);
    World::new(&parsed.items)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not {expected} ± {within}");
}

#[track_caller]
fn assert_pose(pose: Pose, [x, z]: [f64; 2], heading_deg: f64, within_units: f64) {
    assert_near(pose.place.x, x, within_units);
    assert_near(pose.place.y, z, within_units);
    assert_near(pose.heading_rad().to_degrees(), heading_deg, 0.01);
}

fn units(units: f64) -> Position {
    Position::from_units(units)
}

/// The quarter circle that Peter Ulrich's Mechanik pages print the ends of; `side` -1 mirrors it.
fn published_curve(km: i64, side: i64) -> String {
    let mut text = String::new();
    for step in 0..=180 {
        let (sin, cos) = (f64::from(step) * 0.5).to_radians().sin_cos();
        let (x, z) = ((29449.0 - 29199.0 * cos) as i64, (10000.0 + 29199.0 * sin) as i64);
        writeln!(text, "'o {km} {} {z} {}", side * x, side * 8678).unwrap();
    }
    text + &format!("'k {km} {} 39449 {} 39449\n", side * 29449, side * 50000)
}

/// A right angle to the right, 1000 units from the start.
const CORNER: &str = "'k 0 0 1000 500 1000\n";

#[test]
fn the_published_curve_meets_its_correction_within_three_millimetres() {
    let text = published_curve(1_050_000, 1);
    assert!(text.contains("251 10254 8678\n'o 1050000 254 10509 8678\n'o 1050000 260 10764"));
    let world = world(&text);
    let correction = &world.path.steerings()[181];
    assert_near(correction.before.place.distance(correction.after.place), 0.67, 0.005);
    assert_near(
        (correction.after.heading_rad() - correction.before.heading_rad()) * 1e6,
        78.0,
        0.5,
    );
    assert_near(correction.at.units(), 1_106_205.0, 0.5);
    assert_pose(correction.after, [29449.0, 1_089_449.0], 90.0, 1e-6);
}

#[test]
fn a_left_curve_mirrors_a_right_one() {
    let world = world(&published_curve(1_050_000, -1));
    let correction = &world.path.steerings()[181];
    assert_near(correction.at.units(), 1_106_205.0, 0.5);
    assert_pose(correction.before, [-29449.0, 1_089_449.0], -90.0, 0.7);
}

/// The first curve ends at reading 56,205, so the second one's km is 3,795 units along the straight.
#[test]
fn a_second_curve_starts_from_the_frame_that_the_first_left() {
    let half_circle = world(&(published_curve(0, 1) + &published_curve(60_000, 1)));
    let x = 29449.0 + 3795.0 + 39449.0;
    assert_pose(half_circle.path.steerings()[363].after, [x, 39449.0 - 29449.0], 180.0, 0.5);
    let s_curve = world(&(published_curve(0, 1) + &published_curve(60_000, -1)));
    assert_pose(s_curve.path.steerings()[363].after, [x, 39449.0 + 29449.0], 0.0, 0.5);
}

#[test]
fn markers_round_a_half_circle_in_one_frame_act_at_their_arc_length() {
    let radius = 40_000.0;
    let on_arc = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        format!("{} {}", radius * (1.0 - cos), 1000.0 + radius * sin)
    };
    let mut text = format!("'z_p 0 {} 40\n'z_p 0 {} 60\n", on_arc(45.0), on_arc(170.0));
    for step in 0..720 {
        writeln!(
            text,
            "'o 0 {} {}",
            on_arc((f64::from(step) + 0.5) / 4.0),
            0.25f64.to_radians() * 1e6
        )
        .unwrap();
    }
    let world = world(&text);
    assert_near(world.markers[0].at.units(), 1000.0 + radius * 45f64.to_radians(), 1.0);
    assert_near(world.markers[1].at.units(), 1000.0 + radius * 170f64.to_radians(), 1.0);
    assert_pose(
        world.path.pose(units(1000.0 + radius * 2.0 * FRAC_PI_2)),
        [2.0 * radius, 1000.0],
        180.0,
        1.0,
    );
}

#[test]
fn a_crossover_shifts_later_frames_sideways() {
    let angle = 0.1f64;
    let (x, z) = (9000.0 * angle.sin(), 1000.0 + 9000.0 * angle.cos());
    let world = world(&format!("'o 0 0 1000 100000\n'o 0 {x} {z} -100000\n's 20000 0 400 0 1 0"));
    assert_near(world.path.steerings()[1].at.units(), 10_000.0, 1e-6);
    let expected = DVec3::new(x, 0.0, -(z + 10_000.0)) / 200.0;
    assert!(world.sprites[0].top_left.abs_diff_eq(expected, 1e-9));
}

#[test]
fn a_marker_with_negative_z_acts_before_its_km() {
    assert_eq!(world("'z_p 5000 0 -1200 40").markers[0].at, units(3800.0));
    assert_eq!(world("'z_p 0 0 -1200 40").markers[0].at, units(-1200.0));
    // Back round the corner: 200 units before it on the first leg.
    assert_eq!(world(&format!("{CORNER}'z_p 1500 200 -520 40")).markers[0].at, units(800.0));
}

#[test]
fn a_km_inside_a_curve_takes_the_frame_of_the_curve() {
    let world = world(&published_curve(1000, 1));
    assert_pose(world.path.frame(units(31_000.0)), [0.0, 31_000.0], 0.0, 1e-9);
    assert_eq!(world.path.curve_around(units(31_000.0)), Some(units(1000.0)));
    assert_eq!(world.path.curve_around(units(5000.0)), None);
    assert_eq!(world.path.curve_around(units(57_206.0)), None);
}

#[test]
fn a_marker_at_the_very_reading_acts_before_that_frame_is_fixed() {
    let path = world(CORNER).path;
    assert_pose(path.frame(units(999.0)), [0.0, 999.0], 0.0, 1e-9);
    assert_pose(path.frame(units(1000.0)), [0.0, 1000.0], 90.0, 1e-9);
    // A km's own markers come after its frame.
    assert_pose(world("'k 1000 0 0 500 0").path.frame(units(1000.0)), [0.0, 1000.0], 0.0, 1e-9);
}

#[test]
fn markers_act_by_km_then_file_order_and_at_once_when_behind() {
    let world = world("'o 100 0 0 0\n'o 0 0 900 0\n'o 0 0 500 0");
    let acted: Vec<_> = world
        .path
        .steerings()
        .iter()
        .map(|s| (s.origin.line, s.at.units(), s.late_units))
        .collect();
    assert_eq!(acted, [(2, 900.0, 0.0), (3, 900.0, 400.0), (1, 900.0, 800.0)]);
}

#[test]
fn a_correction_moves_the_train_and_not_its_odometer() {
    let world = world("'o 0 0 0 500000\n'k 0 0 1000 0 1000");
    let correction = &world.path.steerings()[1];
    assert_near(correction.at.units(), 1000.0 * 0.5f64.cos(), 1e-9);
    assert_pose(correction.after, [0.0, 1000.0], 0.5f64.to_degrees(), 1e-9);
}

#[test]
fn a_turn_can_itself_put_a_marker_behind() {
    assert_eq!(world(&format!("{CORNER}'z_p 0 -300 1200 40")).markers[0].at, units(1000.0));
}

#[test]
fn a_marker_that_is_never_passed_acts_at_its_km() {
    // The train turns at once to head for the point, and the search ends long before the way there.
    let world = world("'k 0 -90000 0 0 0\n'z_p 0 100 500 40\n'o 0 0 0 0");
    assert_eq!(world.path.steerings()[0].at, units(0.0));
    assert_eq!(world.markers[0].at, units(0.0));
}

const TRACK: &str =
    "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 -200 400 5000";

#[test]
fn the_worked_texture_example() {
    let uvs = |tail: &str| {
        let face = &world(&format!("{TRACK} {tail} 0 6")).faces[0];
        face.corners.iter().map(|&c| (face.texel(c) / 32.0).to_array()).collect::<Vec<_>>()
    };
    assert_eq!(uvs("1 1 1 25"), [[0.0, 0.0], [0.0, -25.0], [1.0, -25.0], [1.0, 0.0]]);
    assert_eq!(uvs("0 1 1 25"), uvs("1 1 1 25"));
    assert_eq!(uvs("7 1 1 25"), [[-0.25, 6.25], [-0.25, -18.75], [0.75, -18.75], [0.75, 6.25]]);
    assert_eq!(uvs("1 2 -1 25"), [[0.0, 0.0], [0.0, -12.5], [-1.0, -12.5], [-1.0, 0.0]]);
}

#[test]
fn the_length_is_that_of_the_farthest_corner_or_marker() {
    assert_eq!(world(&format!("{TRACK} 1 1 1 25 0 6\n'z_p 100 0 0 40")).length, units(20_000.0));
    assert_eq!(world(&format!("{CORNER}'s 0 7000 0 1100 1 0")).length, units(8000.0));
    assert_eq!(world("'z_p -500 0 0 40").length, units(0.0));
}

#[test]
fn all_seventeen_aspects_have_their_names_and_pictures() {
    let rows = [
        (0, "dark 80/80, dark 80/80, dark 80/80, dark 80/80"),
        (1, "S1 81/81, S1 81/81, S1 81/81, S1 81/81"),
        (2, "S13 88/88, S12 88/92, S11 86/92, S10 86/86"),
        (3, "S13a 89/89, S12a 89/91, S11a 87/91, S10a 87/87"),
        (4, "S9 85/85, S8 85/90, S7 84/90, S6 84/84"),
        (5, "S5 83/83, S4 83/80, S3 82/80, S2 82/82"),
    ];
    for (here, row) in rows {
        for nexts in [[1, 2, 4, 5], [1, 3, 4, 0]] {
            let cells = nexts.map(|next| {
                let aspect = world(&format!("'sem 0 0 0 0 {here} {next} 3")).signals[0].aspect;
                format!(
                    "{} {}/{}",
                    aspect.name(),
                    aspect.texture_at(7.2).0,
                    aspect.texture_at(7.7).0
                )
            });
            assert_eq!(cells.join(", "), row);
        }
    }
}

#[test]
fn a_concave_face_is_covered_exactly() {
    let dart = [(0.0, 0.0), (2.0, 4.0), (4.0, 0.0), (2.0, 1.0)].map(|(x, y)| DVec3::new(x, y, 0.0));
    let plane = shape::Plane::of(&dart).unwrap();
    assert_eq!(plane.normal, DVec3::Z);
    let area = |&[a, b, c]: &[usize; 3]| plane.inside_edge(dart[a], dart[b], dart[c]).abs() / 2.0;
    assert_eq!(shape::triangles(&dart, &plane).iter().map(area).sum::<f64>(), 8.0 - 2.0);
}

/// The format's definition of a passing, read literally: look at every leg's ends, and at every turn.
fn passing_by_the_book(path: &Path, local: DVec2) -> f64 {
    let (point, reach) = (local, 2.0 * local.abs().element_sum());
    let (mut legs, mut passings) = (leg::Legs::with_capacity(path.steerings().len()), Vec::new());
    path.steerings().iter().for_each(|steering| _ = legs.push(steering.clone()));
    for index in 0..=path.steerings().len() {
        let leg = legs.get(index);
        let (from, to) = (leg.from_units.max(-reach), leg.to_units.min(reach));
        let (first, last) = (leg.pose(from).ahead(point), leg.pose(to).ahead(point));
        if from <= to && first > 0.0 && last <= 0.0 {
            passings.push((leg.pose(from + first).place.distance(point), from + first));
        }
    }
    for s in path.steerings().iter().filter(|s| s.at.units() <= reach) {
        if s.before.ahead(point) > 0.0 && s.after.ahead(point) <= 0.0 {
            passings.push((s.after.place.distance(point), s.at.units()));
        }
    }
    passings.into_iter().min_by(|a, b| a.partial_cmp(b).unwrap()).map_or(0.0, |(_, units)| units)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_tree_finds_what_a_plain_search_finds(
        turns in prop::collection::vec((1..900, -400_000..400_000), 0..80),
        x in -20_000.0..20_000.0,
        z in -5000.0..30_000.0,
    ) {
        let mut km = 0;
        let text: String = turns.iter().map(|(gap, angle)| { km += gap; format!("'o {km} 0 0 {angle}\n") }).collect();
        let path = world(&text).path;
        let found = path.passing(Position::START, Pose::START, DVec2::new(x, z)).units();
        prop_assert!((found - passing_by_the_book(&path, DVec2::new(x, z))).abs() < 1e-3);
    }
}
