use serde_json::{Value, json};

use super::*;
use crate::{Route, world::successor};

/// A wall, 2 m high, between two points of the plan.
fn wall([x1, z1, x2, z2]: [i64; 4]) -> String {
    format!(
        "#t 0 4 {x1} 400 {z1} {x1} 0 {z1} {x2} 0 {z2} {x2} 400 {z2} 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 9\r\n"
    )
}

fn amended(text: impl AsRef<[u8]>, amendment: Value) -> Vec<u8> {
    Route::from_bytes(text).unwrap().amended(&serde_json::from_value(amendment).unwrap()).unwrap().0
}

#[track_caller]
fn assert_amended(text: &str, amendment: Value, expected: &str) {
    assert_eq!(String::from_utf8(amended(text, amendment)).unwrap(), expected);
}

#[test]
fn a_field_or_a_name_changes_and_no_other_byte() {
    let text = b"// \xa5\xf3d\xbd\n  'z_p\t0  0.0 +200 60 // slow\n'z_z 0 0 400 1\n'z_z 0 0 800 0";
    let set = amended(text, json!({ "do": "set", "record": 0, "field": "speed_kmh", "value": 45 }));
    assert_eq!(
        set,
        b"// \xa5\xf3d\xbd\n  'z_p\t0  0.0 +200 45 // slow\n'z_z 0 0 400 1\n'z_z 0 0 800 0"
    );
    let rename = |name: &str| json!({ "do": "rename", "record": 1, "name": name });
    let zone = |first: &str| format!("{first}\r\n'z_z 0 0 800 0\r\n");
    assert_amended(&zone("'z_z 0 0 0 1"), rename("Łeba"), &zone("'z_z 0 0 0 1 // station: Łeba"));
    assert_amended(
        &zone("'z_z 0 0 0 1 //Station:Hel // old"),
        rename("A//B"),
        &zone("'z_z 0 0 0 1 //Station: \"A//B\" // old"),
    );
    assert_amended(
        &zone("// station: Hel\r\n'z_z 0 0 0 1"),
        rename("X\n'k"),
        &zone("// station: \"X␊'k\"\r\n'z_z 0 0 0 1"),
    );
}

#[test]
fn a_house_is_one_object_and_its_neighbour_another() {
    let house = |x: i64, z: i64| {
        [[x, z, x + 800, z], [x, z + 800, x, z], [x + 800, z, x + 800, z + 800]].map(wall).concat()
    };
    let rest = wall([5000, 2000, 6000, 2000]) + "'s 40000 900 0 0 1 0\r\n";
    let text = house(1000, 2000) + &rest;
    assert_amended(&text, json!({ "do": "delete", "record": 1 }), &rest);
    let corners = |text: &[u8]| {
        let route = Route::from_bytes(text).unwrap();
        Vec::from_iter(
            route
                .records()
                .iter()
                .map(|it| (it.km.units(), it.polygon().map(|it| it.points[0].to_array()))),
        )
    };
    let moved = corners(&amended(&text, json!({ "do": "move", "record": 2, "by_m": [1, 0, 5] })));
    assert_eq!(moved, corners((house(1200, 3000) + &rest).as_bytes()));
    // 200 m on is the next km, after whose records it is written.
    let copied =
        corners(&amended(&text, json!({ "do": "copy", "record": 0, "by_m": [0, 0.5, 200] })));
    assert_eq!((copied.len(), copied[5]), (8, (40_000.0, Some([1000.0, 300.0, 2000.0]))));
}

#[test]
fn a_thing_is_added_at_the_trains_place_past_a_turn() {
    // The line turns right by a quarter at 10 m.
    let text = "'o 0 0 2000 1570796\n'z_shp 0 8000 2000 1 // last";
    let add = |thing: &str| json!({ "do": "add", "thing": thing, "at_m": 20 });
    assert_amended(
        text,
        add("limit"),
        "'o 0 0 2000 1570796\n'z_p 0 2000 2000 60\n'z_shp 0 8000 2000 1 // last",
    );
    assert_amended(
        text,
        add("horn"),
        "'o 0 0 2000 1570796\n'z_s 0 2000 2000 1\n'z_shp 0 8000 2000 1 // last\n'z_s 0 22000 2000 0",
    );
    let route = Route::from_bytes(amended(text, add("semaphore"))).unwrap();
    assert_eq!(
        (route.signals()[0].position().metres().round(), route.signals()[0].aspect().name()),
        (50.0, "S2")
    );
}

#[test]
fn a_line_keeps_the_bytes_of_the_letters_that_were_not_typed() {
    let source = SourceFile::new("t", b"'z_p 0 0 O 60 // \x81\xa5\r\n'z_shp 0 0 0 1".to_vec());
    let text = source.text(source.line_span(1)).replace('O', "0");
    assert_eq!(
        with_line(&source, 1, &text).unwrap(),
        b"'z_p 0 0 0 60 // \x81\xa5\r\n'z_shp 0 0 0 1"
    );
    assert!(with_line(&source, 1, "// 東").is_err() && with_line(&source, 3, "").is_err());
}

#[test]
fn a_chosen_record_is_found_again_after_lines_have_shifted() {
    let records = |speeds: &[u32]| {
        Vec::from_iter(
            speeds.iter().map(|it| format!("'z_p 0 0 0 {it}").parse::<Record>().unwrap()),
        )
    };
    let old = records(&[10, 20, 30]);
    let found = [&[5, 10, 20, 30][..], &[10, 25, 30], &[10, 30], &[20, 35]]
        .map(|new| successor(&old, 1, &records(new)));
    assert_eq!(found, [Some(2), Some(1), None, Some(0)]);
}
