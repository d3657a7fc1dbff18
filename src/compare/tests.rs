use proptest::prelude::*;

use super::*;
use crate::{
    Route, Tag,
    syntax::Record,
    testing::{Dice, english, seeded},
    world::Pose,
};

fn demo() -> Route {
    Route::from_bytes(include_bytes!("../../testdata/demo/trasa.dat")).unwrap()
}

fn route_of(records: impl IntoIterator<Item = Record>) -> Route {
    Route::from_bytes(records.into_iter().map(|record| format!("{record}\n")).collect::<String>())
        .unwrap()
}

fn told(a: &str, b: &str) -> Vec<String> {
    let [a, b] = [a, b].map(|text| Route::from_bytes(text).unwrap());
    a.changes_to(&b).iter().map(|change| english(&change.message)).collect()
}

fn later(record: &Record, metres: f64) -> Record {
    Record { km: record.km.plus_metres(metres), ..record.clone() }
}

/// The same thing, written in whole units in the frame of another km.
fn in_km(route: &Route, record: &Record, km: Position) -> Record {
    let [from, to]: [Pose; 2] = [record.km, km].map(|km| route.world().path.frame(km));
    let mut values = record.values();
    let pairs = match record.polygon() {
        Some(_) => Vec::from_iter((0..7).map(|n| (2 + 3 * n, 4 + 3 * n))),
        None => vec![(1, 3)],
    };
    for (x, z) in pairs {
        [values[x], values[z]] =
            to.local(from.plan_point([values[x], values[z]].into())).round().to_array();
    }
    values[0] = km.units();
    Record::from_values(record.tag(), &values)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn order_and_the_choice_of_km_make_no_difference(seed: u64) {
        let (demo, mut dice) = (demo(), Dice::new(seed));
        let mut records = demo.records().to_vec();
        let is_scenery = |it: &Record| it.polygon().is_some() || it.tag() == Tag::Sprite;
        let scenery = Vec::from_iter((0..records.len()).filter(|&it| is_scenery(&records[it])));
        for &index in &scenery {
            let km = Position::from_units((records[index].km.units() - dice.below(20_000) as f64).max(0.0));
            records[index] = in_km(&demo, &records[index], km);
        }
        scenery.iter().for_each(|&index| records.swap(index, scenery[dice.below(scenery.len())]));
        let changes = route_of(demo.records().to_vec()).changes_to(&route_of(records));
        prop_assert!(changes.is_empty(), "{changes:?}");
    }

    /// The demo twice over, so that nothing in it is unique, with a copy of its own ground put in.
    #[test]
    fn a_stretch_that_is_put_in_or_taken_out_is_one_change(seed: u64) {
        let (demo, mut dice) = (demo(), Dice::new(seed));
        let laps = [0.0, 5760.0].map(|metres| demo.records().iter().map(move |it| later(it, metres)));
        let records = Vec::from_iter(laps.into_iter().flatten());
        let short = route_of(records.clone());
        // Within a curve, it would change that curve too.
        let curves = Vec::from_iter(short.world().curves().map(|it| it.stretch()));
        let is_straight = |km: &Position| !curves.iter().any(|it| it.contains(km));
        let kms = Vec::from_iter(records.iter().map(|it| it.km).filter(is_straight));
        let (cut, cells) = (kms[dice.below(kms.len())], 2 + dice.below(10));
        let ground = demo.records().iter().filter(|it| it.km.metres() == 400.0 && it.polygon().is_some());
        let new = (0..cells).flat_map(|n| ground.clone().map(move |it| later(it, cut.metres() + 96.0 * n as f64 - 400.0)));
        let length_m = 96.0 * cells as f64;
        let moved = records.iter().map(|it| later(it, if it.km >= cut { length_m } else { 0.0 }));
        let long = route_of(moved.chain(new));
        for (changes, verb) in [(short.changes_to(&long), Verb::Added), (long.changes_to(&short), Verb::Removed)] {
            let found = Vec::from_iter(changes.iter().map(|it| (it.kind, it.change, it.length_m)));
            prop_assert_eq!(found, [(Subject::Stretch, verb, Some(length_m))], "{} {:?}", cut, changes);
            prop_assert!((changes[0].place.unwrap().at_m - cut.metres()).abs() <= 150.0, "{cut} {changes:?}");
        }
    }

    #[test]
    fn one_unit_is_a_change(seed: u64) {
        let (mut records, mut dice) = (demo().records().to_vec(), Dice::new(seed));
        let before = route_of(records.clone());
        let sprites = Vec::from_iter((0..records.len()).filter(|&it| records[it].tag() == Tag::Sprite));
        let index = sprites[dice.below(sprites.len())];
        let mut values = records[index].values();
        values[1 + dice.below(3)] += 1.0;
        records[index] = Record::from_values(Tag::Sprite, &values);
        let changes = before.changes_to(&route_of(records));
        let found = Vec::from_iter(changes.iter().map(|it| (it.kind, it.change, it.a_line)));
        prop_assert_eq!(found, [(Subject::Sprite, Verb::Moved, Some(index as u32 + 1))]);
    }
}

const LINE: &str = "'z_z 0 0 0 1 // station: Borki
'z_z 0 0 20000 0
'sem 246000 500 -240 0 4 2 3
'z_p 400000 0 0 60
'z_jb 500000 0 0 1
'z_jb 520000 0 0 0
'z_shp 560000 0 0 1
'sem 600000 500 -240 0 1 0 3
";

#[test]
fn changes_are_named_in_users_terms() {
    for (old, new, expected) in [
        ("4 2 3", "5 5 3", "semaphore at 1.230 km: S8 → S2"),
        ("4 2 3", "4 2 1", "semaphore at 1.230 km: S8 → S8 held"),
        ("'sem 246000", "'sem 250000", "semaphore moved from 1.230 km to 1.250 km (S8)"),
        ("246000 500", "246000 600", "semaphore moved at 1.230 km (S8)"),
        ("0 0 60", "0 0 999", "speed limit at 2.000 km: 60 km/h → top speed"),
        ("Borki", "Łąki", "stop zone at 0.000 km: Borki → Łąki"),
        ("0 20000 0", "0 30000 0", "stop zone ends moved from 0.100 km to 0.150 km"),
        ("'z_jb", "//", "no-current section removed at 2.500 km"),
        ("'z_shp", "'z_shp 100000 0 0 1\n'z_shp", "SHP magnet added at 0.500 km"),
        ("'z_shp", "'s oops\n'z_shp", "lines that cannot be used: 0 → 1"),
        ("'z_shp", "'o 540000 0 0 -17453\n'z_shp", "curve added at 2.700 km (1° left)"),
    ] {
        assert_eq!(told(LINE, &LINE.replace(old, new)), [expected]);
    }
}

#[test]
fn steering_that_does_nothing_is_no_change() {
    assert_eq!(told(LINE, &format!("{LINE}'o 100000 0 0 0\n'k 200000 0 0 0 2000\n")), [""; 0]);
}

#[test]
fn a_few_markers_are_enough_to_align_by() {
    let longer = LINE
        .replace(" 500000", " 640000")
        .replace(" 520000", " 660000")
        .replace(" 560000", " 700000")
        .replace(" 600000", " 740000");
    assert_eq!(told(LINE, &longer), ["700 m inserted at 2.000 km"]);
    assert_eq!(told(&longer, LINE), ["700 m removed at 2.000 km"]);
}

#[test]
fn scenery_is_counted_by_its_stretch() {
    let trees = |from: u32, count: u32| {
        (0..count).map(move |n| format!("'s {} 900 0 0 1 7\n", from + n * 4000))
    };
    let planted =
        LINE.to_owned() + &trees(420_000, 10).chain(trees(100_000, 1)).collect::<String>();
    assert_eq!(
        told(&planted, LINE),
        ["1 sprite removed at 0.500 km (7)", "10 sprites removed at 2.1-2.28 km (7)"]
    );
    assert_eq!(
        told(&planted, &planted.replacen(" 1 7", " 1 8", 10)),
        ["10 sprites changed at 2.1-2.28 km: 7 → 8"]
    );
}
