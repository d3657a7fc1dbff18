//! `import` and `convert -o line.geojson` as commands. `import/tests` has the fit and the formats.

use crate::support::Scratch;

/// 0.02° of longitude on the 50th parallel of WGS 84 is 1,433.9 m.
const KML: &str = "<kml><LineString><coordinates>20,50 20.02,50</coordinates></LineString>\
    <Placemark><name>Łąka</name><Point><coordinates>20.01,50</coordinates></Point></Placemark></kml>";

#[test]
fn a_line_is_imported_once_and_comes_back_where_it_was() {
    let scratch = Scratch::new();
    scratch.write("drawn.kml", KML);
    let said = scratch.ok("import drawn.kml -o line").to_string();
    assert!(
        said.contains("1.434 km in 5 stretches, with 1 station") && said.contains("0.717 km  Łąka"),
        "{said}"
    );
    let features = scratch.ok("convert line --format geojson -o -").json()["features"].clone();
    let station = &features[1]["geometry"]["coordinates"];
    assert!(
        (station[0].as_f64().unwrap() - 20.01).abs() < 1e-4
            && (station[1].as_f64().unwrap() - 50.0).abs() < 1e-5,
        "{station}"
    );

    scratch.write("line/line.toml", "# my work");
    scratch.fails("import drawn.kml -o line", 2, "--force");
    scratch.fails("import drawn.kml --from Lonka -o line --force", 2, "did you mean `Łąka`?");
    assert_eq!(scratch.read("line/line.toml"), b"# my work");
    scratch.ok("import drawn.kml -o line --force --lang pl");
    assert!(scratch.read("line/line.toml").starts_with(b"# Linia z importu."));
}

#[test]
fn nothing_is_written_for_a_map_past_the_limit_or_a_route_with_no_origin() {
    let scratch = Scratch::with_demo();
    std::fs::File::create(scratch.path("huge.osm")).unwrap().set_len((1 << 30) + 1).unwrap();
    scratch.fails("import huge.osm -o line", 2, "limit of 1 GiB");
    scratch.fails("convert demo -o demo.geojson", 2, "[origin]");
    assert_eq!(scratch.list(""), ["demo", "huge.osm"]);
}

#[test]
fn the_real_line_has_no_finding_and_can_be_driven() {
    let (scratch, plan) = (Scratch::new(), crate::project::read("testdata/podhale/line.toml"));
    scratch.write("line.toml", plan);
    assert_eq!(
        scratch.ok("validate line.toml --format json").json()["findings"],
        serde_json::json!([])
    );
    scratch.ok("replay line.toml --strict");
}
