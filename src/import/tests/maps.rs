//! The way through a map, and what is found along it.

use proptest::prelude::*;

use super::{osm::Osm, *};
use crate::{author::Dice, testing::seeded};

/// Stations at 500, 2,000 and 3,500 m, and one of everything.
pub(super) fn village(line: &Line) -> Osm<'_> {
    let mut map = Osm::new(line);
    let parts = [
        (1000.0, "maxspeed=80"),
        (1040.0, "maxspeed=80;bridge=yes"),
        (2500.0, "maxspeed=80"),
        (2700.0, "cutting=yes"),
        (3000.0, "tunnel=yes"),
        (4000.0, ""),
    ];
    parts.into_iter().fold(0.0, |start_m, (end_m, tags)| {
        map.track(start_m..end_m, 0.0, tags);
        end_m
    });
    map.station(500.0, "Łęg & \"Żuk\"");
    map.node((2000.0, 0.0), "railway=halt;name=Środek");
    map.node((2030.0, 0.0), "railway=stop;name=Środek peron 1");
    map.station(3500.0, "Koniec");
    map.node((1500.0, 10.0), "public_transport=stop_position;bus=yes;name=Szkoła");
    map.area(1950.0..2050.0, -5.0..-2.0, "railway=platform");
    map.way([(1020.0, -200.0), (1020.0, 200.0)], "waterway=river");
    map.way([(1300.0, -200.0), (1300.0, 200.0)], "highway=tertiary");
    map.way([(1400.0, -200.0), (1400.0, 200.0)], "highway=footway");
    map.way([(2600.0, -30.0), (2600.0, 30.0)], "highway=primary;bridge=yes");
    map.area(700.0..720.0, 30.0..40.0, "building=house;height=7,5 m");
    map.area(700.0..720.0, -160.0..-150.0, "building=house");
    map.area(1100.0..1800.0, -300.0..-10.0, "natural=water");
    let near = map.way([(1100.0, 3000.0), (1100.0, 10.0), (1800.0, 10.0), (1800.0, 3000.0)], "");
    let far = map.way([(1800.0, 3000.0), (1400.0, 4000.0), (1100.0, 3000.0)], "");
    map.multipolygon(vec![near, far], "landuse=forest");
    map
}

pub(super) fn straight() -> Line {
    Line::new(&[(4000.0, STRAIGHT)])
}

/// Each thing's line after its `kind`, with its place on the whole line.
fn things(imported: &Imported) -> Vec<(f64, String)> {
    let (mut all, mut start_m, mut end_m) = (Vec::new(), 0.0, 0.0);
    for line in imported.plan.lines() {
        if let Some(length_m) =
            line.strip_prefix("straight_m = ").or(line.strip_prefix("length_m = "))
        {
            (start_m, end_m) = (end_m, end_m + length_m.parse::<f64>().unwrap());
        } else if let Some((at_m, rest)) =
            line.strip_prefix("  { at_m = ").and_then(|it| it.split_once(", kind = "))
        {
            all.push((
                (start_m + at_m.parse::<f64>().unwrap()).round(),
                rest.replace(['"', '}'], ""),
            ));
        }
    }
    all
}

#[test]
fn all_that_the_map_has_is_at_its_place() {
    let line = straight();
    let imported = import(village(&line).xml());
    assert_sound(&imported);
    assert_eq!(station_names(&imported), ["Łęg & \"Żuk\"", "Środek", "Koniec"]);
    // The route begins half a platform, 100 m, before the first station.
    let wanted = [
        (300.0, "building, beside_m = 30, size_m = [20, 10, 7.5]"),
        (601.0, "bridge, length_m = 38"),
        (900.0, "crossing"),
        (2101.5, "cutting, length_m = 19"),
        (2195.0, "overbridge"),
        (2301.5, "tunnel, length_m = 29"),
    ];
    let found =
        Vec::from_iter(things(&imported).into_iter().filter(|it| !it.1.starts_with("limit")));
    assert_eq!(found.len(), wanted.len(), "{}", imported.plan);
    for ((at_m, text), (wanted_m, start)) in found.iter().zip(wanted) {
        assert!((at_m - wanted_m).abs() <= 1.0 && text.starts_with(start), "{at_m} {text}");
    }
    for part in [
        "platform = \"left\"\nsignals = false",
        "left = \"water\", right = \"forest\"",
        "limit_kmh = 80",
        "houses = false",
        "© OpenStreetMap contributors, ODbL",
    ] {
        assert!(imported.plan.contains(part), "{part}\n{}", imported.plan);
    }
    let features = exported(&imported);
    let stations = features.iter().filter(|it| it["properties"]["kind"] == "station");
    let off_m = stations
        .zip([500.0, 2000.0, 3500.0])
        .map(|(it, at_m)| distance_m(&it["geometry"]["coordinates"], &line, at_m));
    assert!(
        off_m.clone().count() == 3 && off_m.clone().all(|it| it < 10.0),
        "{:?}",
        Vec::from_iter(off_m)
    );
}

#[test]
fn the_way_back_has_the_sides_changed_and_names_match_loosely() {
    let imported = import_with(village(&straight()).xml(), &between("KONIEC", "leg zuk")).unwrap();
    assert_eq!(station_names(&imported)[0], "Koniec");
    assert!(
        imported.plan.contains("left = \"forest\", right = \"water\"")
            && imported.plan.contains("beside_m = -30,")
    );
}

/// A main line from A to C, a branch to D that faces A, and a line of its own with E.
fn junction(line: &Line) -> Osm<'_> {
    let mut map = Osm::new(line);
    map.track(0.0..2000.0, 0.0, "");
    map.track(2000.0..4000.0, 0.0, "");
    map.way([(2000.0, 0.0), (2100.0, 5.0), (2200.0, 20.0), (3500.0, 280.0)], "railway=rail");
    map.track(0.0..1000.0, 2000.0, "");
    [(300.0, "Aleksandrów"), (1500.0, "Brzeg"), (3700.0, "Czersk")]
        .into_iter()
        .for_each(|(at_m, name)| map.station(at_m, name));
    map.node((3500.0, 280.0), "railway=station;name=Dębica");
    map.node((500.0, 2000.0), "railway=station;name=Ełk");
    map
}

#[test]
fn a_way_that_cannot_be_driven_is_refused_with_its_cause() {
    let line = straight();
    let map = junction(&line).xml();
    let branch = import_with(&*map, &between("Aleksandrów", "Dębica")).unwrap();
    assert_eq!(station_names(&branch), ["Aleksandrów", "Brzeg", "Dębica"]);
    assert!(
        import_with(&*map, &between("Aleksandrów", "Czersk"))
            .unwrap()
            .plan
            .contains("\"junction\"")
    );
    refused(
        &*map,
        &Request::default(),
        &["more than one line", "Aleksandrów, Brzeg, Czersk, Dębica and Ełk"],
    );
    refused(
        &*map,
        &between("Aleksandrw", "Czersk"),
        &["no station `Aleksandrw`", "did you mean `Aleksandrów`?"],
    );
    refused(&*map, &between("Czersk", "Dębica"), &["must reverse near `Brzeg`"]);
    refused(&*map, &between("Brzeg", "Ełk"), &["no track leads from `Brzeg` to `Ełk`"]);
    refused(&*map, &between("Brzeg", "brzeg"), &["both the first and the last"]);
    refused(
        &*map,
        &Request { via: vec!["Dębica".into()], ..between("Brzeg", "Czersk") },
        &["must reverse"],
    );
    let mut road = Osm::new(&line);
    road.way([(0.0, 0.0), (900.0, 0.0)], "highway=primary");
    refused(road.xml(), &Request::default(), &["has no railway"]);
}

#[test]
fn a_train_keeps_to_the_right_and_out_of_a_siding_that_is_shorter() {
    let line = Line::new(&[(1000.0, STRAIGHT), (1000.0, 1000.0), (1000.0, STRAIGHT)]);
    let mut map = Osm::new(&line);
    [0.0, -4.0].into_iter().for_each(|beside_m| map.track(0.0..3000.0, beside_m, ""));
    let inside_m = (1..20).map(|it| (1000.0 + 50.0 * f64::from(it), 9.0));
    map.way(
        [(950.0, 0.0)].into_iter().chain(inside_m).chain([(2050.0, 0.0)]),
        "railway=rail;service=siding",
    );
    [(300.0, "A"), (2700.0, "B")].into_iter().for_each(|(at_m, name)| map.station(at_m, name));
    // The driver sits 0.75 m to the right of the middle of the track.
    for (request, radius_m) in [(between("A", "B"), 999.25), (between("B", "A"), 1004.75)] {
        let imported = import_with(map.xml(), &request).unwrap();
        assert!(
            values(&imported, "radius_m").iter().all(|it| (it - radius_m).abs() < 2.5),
            "{}",
            imported.plan
        );
        assert_eq!(values(&imported, "tracks"), [2.0]);
    }
}

#[test]
fn what_has_no_room_is_a_comment_at_its_place() {
    let line = straight();
    let mut map = village(&line);
    map.area(800.0..900.0, -30.0..30.0, "building=industrial");
    map.area(719.0..739.0, 30.0..40.0, "building=house");
    map.station(1200.0, "東京");
    let imported = import(map.xml());
    assert_sound(&imported);
    assert_eq!((imported.changed_count, imported.left_out_count), (1, 1), "{}", imported.plan);
    for part in [
        "  # { at_m",
        "},  left out: it has no room",
        "# made smaller",
        "\"Stop 2\"  # a name board cannot show: 東京",
    ] {
        assert!(imported.plan.contains(part), "{part}\n{}", imported.plan);
    }
}

/// Anything anywhere, as no real map has it.
fn crowded<'a>(line: &'a Line, dice: &mut Dice) -> Osm<'a> {
    let (mut map, length_m, mut start_m) = (Osm::new(line), line.length_m(), 0.0);
    while start_m < length_m {
        let end_m = (start_m + dice.pick(&[8.0, 25.0, 60.0, 300.0, 700.0])).min(length_m);
        let work =
            dice.pick(&["", "", "", "bridge=yes", "tunnel=yes", "cutting=yes", "embankment=yes"]);
        let tags = format!(
            "{work};maxspeed={};tracks={}",
            dice.pick(&["", "20", "60", "160"]),
            dice.pick(&[1, 1, 2, 4])
        );
        map.track(start_m..end_m, 0.0, &tags);
        start_m = end_m;
    }
    map.station(0.0, "First");
    map.station(length_m, "Last");
    for number in 0..60 {
        let (at_m, beside_m) = (dice.between(0.0..length_m - 300.0), dice.between(-70.0..70.0));
        let across = [(at_m, -50.0), (at_m + dice.between(0.0..40.0), 50.0)];
        match dice.between(0.0..20.0) as u8 {
            0 => map.station(at_m + 150.0, &format!("S{number}")),
            1 => _ = map.node((at_m + 150.0, 3.0), &format!("railway=halt;name=H{number}")),
            2..5 => {
                _ = map.way(
                    across,
                    dice.pick(&[
                        "highway=primary",
                        "highway=primary;bridge=yes",
                        "highway=primary;tunnel=yes",
                        "waterway=stream",
                    ]),
                )
            }
            5 => map.track(at_m..at_m + 250.0, 5f64.copysign(beside_m), "service=siding"),
            6..9 => map.area(
                at_m..at_m + 300.0,
                0.0..150f64.copysign(beside_m),
                dice.pick(&["natural=water", "landuse=forest", "landuse=industrial"]),
            ),
            _ => map.area(
                at_m..at_m + dice.between(3.0..60.0),
                beside_m..beside_m + dice.between(3.0..30.0),
                "building=yes",
            ),
        }
    }
    map
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn whatever_is_written_builds_with_no_finding_and_can_be_driven(seed: u64) {
        let line = Line::random(seed, 2500.0);
        let map = crowded(&line, &mut Dice::new(seed));
        let imported = import_with(map.xml(), &between("First", "Last")).unwrap();
        prop_assert!(imported.distances_m[1] < 3.0 && imported.distances_m[2] < 10.0, "{:?}", imported.distances_m);
        assert_sound(&imported);
    }
}
