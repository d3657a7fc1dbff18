//! `mechanik diff`. The comparison itself has unit tests.

use std::{fs, process::Command};

use serde_json::json;

use crate::support::{Output, Scratch};

/// `demo`, and a copy of it in `new` whose route file is edited.
fn edited(edit: impl Fn(&str) -> String) -> Scratch {
    let scratch = Scratch::with_demo();
    scratch.ok("convert demo -o new --format dat");
    let text = encoding_rs::WINDOWS_1250.decode(&scratch.read("demo/trasa.dat")).0.into_owned();
    scratch.write("new/trasa.dat", edit(&text));
    scratch
}

#[test]
fn spelling_code_page_and_packing_make_no_difference() {
    let scratch = edited(|text| text.replace("\r\n", "  // ż\n\n").replace("'s ", "’S\t"));
    scratch.ok("convert demo -o demo.zip");
    scratch.ok("convert demo -o demo.json");
    for other in ["new", "demo.zip", "demo.json --assets demo"] {
        assert_eq!(scratch.ok(&format!("diff demo {other}")).stdout, "The routes are equal.\n");
    }
    // This name is guessed wrongly in Windows-1250.
    let station = "'z_z 0 0 0 1 // station: DĄB\n'z_z 0 0 900 0";
    scratch.write("a.dat", station);
    scratch.write("b.dat", encoding_rs::WINDOWS_1250.encode(station).0);
    scratch.ok("diff a.dat b.dat");
    scratch.write("a.dat", station.replace('Ą', "Ę"));
    assert_eq!(scratch.run("diff a.dat b.dat").code, 1);
}

#[test]
fn a_bitmap_is_known_by_its_picture_and_not_its_number_or_name() {
    let scratch = Scratch::with_demo();
    let (oak, track) = (scratch.read("demo/dab.bmp"), scratch.read("demo/tor.bmp"));
    for (folder, number, name, bitmap) in
        [("a", 1, "x", &oak), ("b", 7, "y", &oak), ("c", 9, "X", &track)]
    {
        scratch.write(format!("{folder}/trasa.dat"), format!("'s 0 900 0 5000 1 {number}"));
        scratch.write(format!("{folder}/tekstury.dat"), format!("{number} {name}.bmp"));
        scratch.write(format!("{folder}/{name}.bmp"), bitmap);
    }
    scratch.ok("diff a b");
    let changes = |pair: &str| {
        let found = scratch.run(&format!("diff {pair} --format json")).json();
        Vec::from_iter(found["changes"].as_array().unwrap().iter().map(|it| it["text"].clone()))
    };
    assert_eq!(changes("a c"), ["X.bmp differs"]);
    assert_eq!(changes("b c"), ["1 sprite changed at 0.025 km: y.bmp → X.bmp"]);
    fs::remove_file(scratch.path("c/X.bmp")).unwrap();
    assert_eq!(changes("a c"), ["X.bmp is missing, and was there"]);
}

#[test]
fn a_change_has_its_place_its_effect_and_its_views() {
    let scratch = edited(|text| format!("{text}'z_p 440000 0 0 20\n's 100000 900 -900 0 3 7\n"));
    let output = scratch.run("diff demo new --format json -o changes.html");
    let found = output.json();
    let places = found["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["kind"], it["change"], it["at_m"]]));
    assert_eq!(
        Vec::from_iter(places),
        [json!(["sprite", "added", 500]), json!(["limit", "added", 2200])]
    );
    assert_eq!((output.code, &found["equal"]), (1, &json!(false)));
    for (side, route) in [("a", "demo"), ("b", "new")] {
        assert_eq!(
            found["run"][side]["time_s"],
            scratch.ok(&format!("replay {route} --format json")).json()["time_s"]
        );
    }
    let page = String::from_utf8(scratch.read("changes.html")).unwrap();
    assert_eq!((page.matches("<img").count(), page.matches("class=\"wide\"").count()), (4, 2));
    insta::assert_snapshot!(scratch.run("diff demo new"));
}

#[test]
fn a_plan_equals_its_build_and_a_change_has_the_plans_line() {
    let scratch = Scratch::new();
    let plan = "[[line]]\nstraight_m = 2000\nthings = [\n{ at_m = 900, kind = \"no-current\", length_m = 80 },\n]";
    scratch.write("a.toml", plan);
    scratch.write("b.toml", plan.replace("80", "120"));
    scratch.ok("build a.toml -o built");
    scratch.ok("diff a.toml built");
    let found = scratch.run("diff built b.toml --format json").json();
    assert!(
        found["changes"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["kind"] == "section" && it["b_line"] == 4),
        "{found}"
    );
}

#[test]
fn a_route_that_cannot_be_used_is_not_one_that_differs() {
    let scratch = edited(|_| "just words".into());
    scratch.fails("diff demo new", 2, "trasa.dat");
    scratch.fails("diff demo absent", 2, "absent");
    scratch.fails("diff - -", 2, "only one");
    scratch.fails("diff demo demo -o demo/trasa.dat", 2, "html");
}

#[test]
#[ignore = "needs git"]
fn it_is_a_git_difftool_as_the_docs_say() {
    let scratch = Scratch::with_demo();
    let docs = crate::project::read("docs/compare.md");
    let setup = docs.lines().map(str::trim).filter(|line| line.starts_with("git "));
    let script =
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a\n"
            .to_owned()
            + "echo \"'z_p 440000 0 0 20\" >> demo/trasa.dat\n"
            + &Vec::from_iter(setup).join("\n").replace("my-route", "demo");
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_mechanik")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(scratch.path("")).env("MECHANIK_LANG", "en");
    let output = Output::of(
        shell
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
            .output()
            .unwrap(),
    );
    assert!(
        output.stdout.contains("speed limit added at 2.200 km")
            && output.stdout.contains("1 change."),
        "{output}"
    );
}
