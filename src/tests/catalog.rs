//! `mechanik catalog`, and `validate` of several routes.

use std::fs;

use serde_json::{Value, json};

use crate::{samples::zipped, support::Scratch};

const BARRED: &str = "<b>Stara</b> linia\n'sem 200000 500 -240 0 1 0 3\n's 900000 900 0 0 1 4\n";

/// The demo, a copy and a version of it, a route that is barred, a plan and a broken archive.
fn collection() -> Scratch {
    let scratch = Scratch::with_demo();
    scratch.ok("convert demo -o packed.zip");
    scratch.write("zips/outer.zip", zipped(&[("inner.zip".into(), scratch.read("packed.zip"))]));
    fs::remove_file(scratch.path("packed.zip")).unwrap();
    scratch.ok("convert demo -o edited --format dat");
    scratch.write(
        "edited/trasa.dat",
        [scratch.read("demo/trasa.dat"), b"'z_shp 9000 0 0 1".into()].concat(),
    );
    scratch.write("barred/trasa.dat", BARRED);
    scratch.write("barred/tekstury.dat", "4 absent.bmp");
    scratch.write("plan/line.toml", "name = \"=Łąki\"\n[[line]]\nstation = \"Borki\"\nlength_m = 300\n[[line]]\nstraight_m = 900");
    scratch.write("zips/broken.zip", b"PK\x03\x04 and no more");
    scratch
}

fn column(catalog: &Value, key: &str) -> Value {
    let cells = catalog["routes"].as_array().unwrap().iter().map(|route| &route[key]);
    cells
        .map(|cell| cell.as_str().map_or(cell.clone(), |text| text.replace('\\', "/").into()))
        .collect()
}

#[test]
fn copies_and_versions_are_told_and_a_broken_archive_stops_nothing() {
    let scratch = collection();
    let output = scratch.run("catalog barred demo edited plan zips --format json");
    let found = output.json();
    assert_eq!((output.code, found["unopened"].as_array().unwrap().len()), (2, 1));
    assert_eq!(column(&found, "same_as"), json!([null, null, null, null, "demo/trasa.dat"]));
    assert_eq!(column(&found, "version_of"), json!([null, null, "demo/trasa.dat", null, null]));
    assert_eq!(column(&found, "drivable"), json!([false, true, true, true, true]));
    assert_eq!(found["routes"][0]["title"], "<b>Stara</b> linia");
    assert_eq!(
        (&found["routes"][3]["title"], &found["routes"][3]["stations"]),
        (&json!("=Łąki"), &json!(["Borki"]))
    );
    assert!(scratch.run("catalog plan --format csv").stdout.contains(",'=Łąki,"));
    insta::assert_snapshot!(scratch.run("catalog barred demo edited plan zips"));
}

#[test]
fn a_longer_line_of_the_same_ground_is_no_version() {
    let scratch = Scratch::new();
    for (name, length_m) in [("a", 1000), ("b", 6000), ("c", 6480)] {
        scratch.write(
            format!("{name}.toml"),
            format!("scenery = \"none\"\n[[line]]\nstraight_m = {length_m}"),
        );
    }
    let found = scratch.ok("catalog a.toml b.toml c.toml --format json").json();
    assert_eq!(column(&found, "version_of"), json!([null, null, "b.toml"]));
}

#[test]
fn a_site_holds_the_module_once_and_nothing_private() {
    let scratch = collection();
    let whole_path = scratch.path("").display().to_string().replace('\\', "/");
    scratch.run(&format!("catalog '{whole_path}.' -o site"));
    assert_eq!(scratch.written("site"), ["index.html", "mechanik.js", "routes"]);
    let pages = Vec::from_iter(
        scratch.list("site/routes").into_iter().filter(|name| name.ends_with(".html")),
    );
    assert_eq!(pages.len(), 4, "a copy has no page of its own");
    let shared_bytes = scratch.read("site/mechanik.js").len();
    assert!(
        pages
            .iter()
            .all(|name| scratch.read(format!("site/routes/{name}")).len() < shared_bytes / 4)
    );
    let index = String::from_utf8(scratch.read("site/index.html")).unwrap();
    let above = scratch.path("").parent().unwrap().join("").display().to_string();
    assert!(
        index.contains("&lt;b&gt;Stara") && !index.contains("<b>Stara") && !index.contains(&above)
    );
}

#[test]
fn a_site_is_renewed_and_other_files_are_safe() {
    let scratch = collection();
    scratch.ok("catalog barred plan -o site");
    scratch.write("site/routes/mine.html", "mine");
    scratch.ok("catalog barred -o site");
    assert_eq!(scratch.list("site/routes").len(), 4);
    scratch.write("site/index.html", "edited");
    scratch.fails("catalog barred plan -o site", 2, "was changed after it was written");
    assert_eq!(
        (scratch.read("site/index.html"), scratch.list("site/routes").len()),
        (b"edited".into(), 4)
    );
    scratch.ok("catalog barred -o site --force");
    scratch.ok("build plan -o plan");
    scratch.ok("catalog plan -o plan");
    scratch.ok("diff plan/trasa.dat plan/line.toml");
}

#[test]
fn validate_ends_with_a_verdict_for_each_route() {
    let scratch = collection();
    scratch.write("bad.dat", "'z_s 0 0 0 1");
    let paths = "plan bad.dat zips/broken.zip";
    let expected =
        "line.toml: no faults found\nbad.dat: 1 error\nzips/broken.zip: could not be checked\n";
    assert!(scratch.run(&format!("validate {paths}")).stdout.contains(expected));
    assert!(scratch.run(&format!("validate {paths} --format short")).stderr.contains(expected));
    let found = scratch.run(&format!("validate {paths} --format json")).json();
    assert_eq!(
        found["verdicts"][1],
        json!({"route": "bad.dat", "errors": 1, "warnings": 0, "notes": 0})
    );
}

#[test]
fn sarif_has_each_finding_at_its_place() {
    let scratch = Scratch::new();
    scratch.write("żółta linia/#1.dat", "\n  'z_s 0 0 0 1");
    let output = scratch.run("validate . --format sarif");
    let (run, log) = (&output.json()["runs"][0], output.json());
    assert_eq!((output.code, &log["version"]), (1, &json!("2.1.0")));
    let place = json!({
        "artifactLocation": {"uri": "%C5%BC%C3%B3%C5%82ta%20linia/%231.dat"},
        "region": {"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 7},
    });
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], place);
    assert_eq!(run["results"][0]["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
}
