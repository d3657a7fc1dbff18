//! `mechanik sequence`

use serde_json::{Value, json};

use crate::support::Scratch;

const LINE: &str = "'z_z 0 0 0 1 // station: =Borki, \"Dolne\"
'z_z 0 0 20000 0
'sem 400000 500 -240 0 5 1 3
'z_p 420000 0 0 60
'z_shp 430000 0 0 1
'sem 440000 500 -240 0 1 0 3
";

fn column(document: &Value, key: &str) -> Value {
    document["items"].as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_demo_as_a_table() {
    insta::assert_snapshot!(
        Scratch::with_demo().ok("sequence demo --until 3km --encoding windows-1250")
    );
}

#[test]
fn each_item_has_its_place_its_limit_and_its_line() {
    let found = Scratch::with_route(LINE).ok("sequence . --format json").json();
    assert_eq!(column(&found, "kind"), json!(["station", "signal", "limit", "magnet", "signal"]));
    assert_eq!(column(&found, "at_m"), json!([0, 2000, 2100, 2150, 2200]));
    assert_eq!(column(&found, "line"), json!([1, 3, 4, 5, 6]));
    assert_eq!(column(&found, "limit_kmh"), json!([110, 110, 60, 60, 60]));
    assert_eq!(column(&found, "since_last_m"), json!([null, null, null, null, 200]));
    assert_eq!(column(&found, "aspect"), json!([null, "S5", null, null, "S1"]));
}

#[test]
fn braking_is_short_by_the_figures_of_the_rule() {
    let scratch = Scratch::with_route(LINE);
    let items = scratch.ok("sequence . --format json --train goods").json();
    let findings = scratch.run("validate . --format short --train goods").stdout;
    for (item, room_m) in [(2, 100), (4, 200)] {
        let braking = &items["items"][item]["braking"];
        assert_eq!(braking["available_m"], room_m);
        let needed_m = braking["needed_m"].as_f64().unwrap();
        assert!(
            needed_m < f64::from(room_m) || findings.contains(&format!("{needed_m:.0} m")),
            "{braking} {findings}"
        );
    }
    assert!(findings.contains("braking-distance"));
    assert_eq!(scratch.ok("sequence .").stdout.matches("! ").count(), 2);
}

#[test]
fn a_limit_far_from_any_other_is_braked_for_from_full_speed() {
    let found = Scratch::with_route("'z_p 1000000 0 0 40").ok("sequence . --format json").json();
    let braking = &found["items"][0]["braking"];
    assert_eq!((&braking["from_kmh"], &braking["available_m"]), (&json!(110), &json!(5000)));
    // v²/2a, between 0.6 and 1.2 m/s².
    assert!((337.0..675.0).contains(&braking["needed_m"].as_f64().unwrap()), "{braking}");
}

#[test]
fn filters_change_no_figure() {
    let scratch = Scratch::with_route(LINE);
    let found = scratch.ok("sequence . --only Semaphores,magnet --from 2.1km --format json").json();
    assert_eq!(column(&found, "since_last_m"), json!([null, 200]));
    let found = scratch.ok("sequence . --from 50 --until 2km --format json").json();
    assert_eq!(column(&found, "kind"), json!(["station", "signal"]));
    scratch.fails("sequence . --only trees", 2, "signal, limit, station");
    scratch.fails("sequence . --from 9km", 2, "9.000 km");
}

#[test]
fn a_curve_has_the_radius_that_it_was_made_with() {
    let scratch = Scratch::new();
    scratch.write("line.toml", "[[line]]\nstraight_m = 500\n[[line]]\ncurve_deg = -30\nradius_m = 700\n[[line]]\nstraight_m = 900");
    let found = scratch.ok("sequence . --only curves --format json").json();
    let curve = &found["items"][0];
    assert!((curve["radius_m"].as_f64().unwrap() - 700.0).abs() < 3.0, "{curve}");
    assert_eq!((column(&found, "turn_deg"), &curve["line"]), (json!([-30]), &json!(4)));
}

#[test]
fn a_name_is_no_formula_and_lamps_are_only_in_colour() {
    let scratch = Scratch::with_route(LINE);
    let csv = scratch.ok("sequence . --format csv").stdout;
    let rows =
        Vec::from_iter(csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap));
    assert_eq!((rows.len(), &rows[0][10]), (5, "'=Borki, \"Dolne\""));
    assert!(!scratch.ok("sequence .").stdout.contains('●'));
    assert!(scratch.ok("sequence . --color always").stdout.contains("\x1b[31m●"));
}

#[test]
fn the_map_as_png_has_its_lamps_and_its_words() {
    let scratch = Scratch::with_route(LINE);
    scratch.ok("render . --map -o map.PNG");
    let picture = image::load_from_memory(&scratch.read("map.PNG")).unwrap().into_rgb8();
    assert_eq!(picture.width(), 2200);
    assert!(picture.pixels().any(|pixel| pixel.0 == [226, 48, 48]));
    let ink_in_heading = picture.rows().take(60).flatten().filter(|pixel| pixel.0[0] < 100).count();
    assert!(ink_in_heading > 500, "{ink_in_heading}");
}
