//! `build`, and plans as routes.

use std::{fs, path::Path};

use crate::support::{PROJECT, Scratch};

fn text(scratch: &Scratch, name: &str) -> String {
    String::from_utf8(scratch.read(name)).unwrap()
}

fn edit(scratch: &Scratch, name: &str, old: &str, new: &str) {
    assert!(text(scratch, name).contains(old), "{old}");
    scratch.write(name, text(scratch, name).replacen(old, new, 1));
}

#[test]
fn the_tutorial_works_as_it_is_written() {
    let scratch = Scratch::new();
    scratch.write(
        "line/flats.png",
        fs::read(Path::new(PROJECT).join("testdata/suburban/art/flats.png")).unwrap(),
    );
    let page = crate::project::read("docs/tutorial.md");
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            // `view` does not end by itself.
            ("sh", commands) => {
                for command in commands.lines().filter(|line| !line.starts_with("mechanik view")) {
                    assert_eq!(scratch.ok(command.strip_prefix("mechanik ").unwrap()).stderr, "");
                }
            }
            ("toml", plan) => scratch.write("line/line.toml", plan),
            ("diff", lines) => {
                let side = |left_out: char| -> String {
                    lines
                        .lines()
                        .filter(|line| !line.starts_with(left_out))
                        .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
                        .collect()
                };
                edit(&scratch, "line/line.toml", &side('+'), &side('-'));
                scratch.ok("validate line -D warnings");
            }
            (kind, _) => assert_eq!(kind, "text"),
        }
    }
    let length_m = |route| {
        scratch.ok(&format!("convert {route} --format json -o -")).json()["world"]["length_m"]
            .as_f64()
            .unwrap()
    };
    // 300 + 1500 + 700 + 900 + 500 m, and 40° at a radius of 350 m.
    assert_eq!([length_m("route").round(), length_m("shorter").round()], [4144.0, 3644.0]);
}

#[test]
fn the_starter_plan_is_faultless_with_any_of_its_suggestions() {
    let scratch = Scratch::new();
    scratch.ok("new a --plan");
    assert_eq!(scratch.list("a"), ["line.toml"]);
    scratch.fails("new a --plan", 2, "is there already");
    let plan = text(&scratch, "a/line.toml");
    for suggestion in plan.lines().filter(|line| line.starts_with("  # {")) {
        scratch.write("a/line.toml", plan.replace(suggestion, &suggestion.replace('#', "")));
        scratch.ok("validate a -D warnings");
    }
    scratch.ok("replay a --strict");
}

#[test]
fn build_writes_the_files_that_converting_the_plan_does() {
    let scratch = Scratch::new();
    scratch.ok("new a --plan");
    scratch.ok("build a -o built");
    scratch.ok("convert a --format dat -o converted");
    assert_eq!(scratch.list("built"), scratch.list("converted"));
    for name in scratch.list("built") {
        let [built, converted] =
            ["built", "converted"].map(|it| scratch.read(format!("{it}/{name}")));
        assert!(built == converted, "{name}");
    }
}

#[test]
fn build_replaces_its_own_work_and_no_one_elses() {
    let scratch = Scratch::new();
    let plan = "[[line]]\nstation = 'Łąki'\n[[line]]\nstraight_m = 500\n";
    scratch.write("p.toml", plan);
    scratch.ok("build p.toml -o out");
    assert!(scratch.list("out").contains(&"laki.bmp".to_owned()));
    edit(&scratch, "p.toml", "Łąki", "Borki");
    scratch.write("out/notes.txt", "mine");
    scratch.ok("build p.toml -o out");
    let names = scratch.list("out");
    assert_eq!(
        ["laki.bmp", "borki.bmp", "notes.txt"].map(|name| names.contains(&name.to_owned())),
        [false, true, true]
    );

    for name in ["out/trasa.dat", "out/tor.bmp"] {
        let mine = [scratch.read(name), b"\r\n".into()].concat();
        scratch.write(name, &mine);
        scratch.fails("build p.toml -o out", 2, "was changed after it was built");
        assert_eq!(scratch.read(name), mine);
        scratch.ok("build p.toml -o out --force");
    }
    scratch.ok("new other");
    scratch.fails("build p.toml -o other", 2, "no record of writing it");
}

#[test]
fn a_build_beside_its_plan_hides_the_plan_only_once_it_is_edited() {
    let scratch = Scratch::new();
    let length_m =
        || scratch.ok("convert a --format json -o -").json()["world"]["length_m"].clone();
    scratch.write("a/line.toml", "[[line]]\nstraight_m = 500\n");
    scratch.ok("build a -o a");
    edit(&scratch, "a/line.toml", "500", "900");
    assert_eq!(length_m(), 900.0);
    edit(&scratch, "a/trasa.dat", "Built", "Mine");
    assert_eq!(length_m(), 500.0);
}

#[test]
fn a_plan_is_never_written_to() {
    let scratch = Scratch::new();
    scratch.write("line.toml", "[textures]\ntrack = 'tor.bmp'\n[[line]]\nstraight_m = 500\n");
    scratch.write("tor.bmp", fs::read(Path::new(PROJECT).join("testdata/demo/trawa.bmp")).unwrap());
    let before = scratch.read("line.toml");
    scratch.fails("build line.toml -o . --force", 2, "one of the plan's own files");
    scratch.fails("straight --length 100 --append line.toml", 2, "it is a plan");
    scratch.fails("texture tor.bmp --add line.toml", 2, "it is a plan");
    scratch.fails("validate line.toml --fix", 2, "--fix");
    scratch.fails("convert line.toml --format json -o line.toml", 2, "own files");
    assert_eq!((scratch.read("line.toml"), scratch.list("").len()), (before, 2));
}

#[test]
fn a_plan_gives_the_same_route_however_it_was_saved() {
    let scratch = Scratch::new();
    let plan =
        "name = \"Łódź Żabieniec – Zgierz Północ\"\n[[line]]\nstation = \"Świerkowa Góra\"\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{plan}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        plan.into(),
        plan.replace('\n', "\r\n").into(),
        encoding_rs::WINDOWS_1250.encode(plan).0.into(),
        utf16,
    ];
    let built = forms.map(|saved: Vec<u8>| {
        scratch.write("PLAN.TOML", saved);
        scratch.ok("convert PLAN.TOML --format dat -o -").stdout
    });
    assert!(built[0].contains("// station: Świerkowa Góra\r\n"));
    assert!(built.iter().all(|route| *route == built[0]));
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn the_example_plans_fit_the_schema_and_a_wrong_key_does_not() {
    let check = "import json, sys, tomllib, jsonschema; \
        jsonschema.validate(tomllib.loads(sys.argv[1]), json.load(open(sys.argv[2], encoding='utf-8')))";
    let fits = |plan: &str| {
        let mut python = std::process::Command::new("python3");
        python
            .args(["-c", check, plan])
            .arg(Path::new(PROJECT).join("docs/schemas/plan.schema.json"));
        python.output().unwrap().status.success()
    };
    let example = crate::project::read("testdata/suburban/line.toml");
    assert!(fits(&example) && fits(&crate::project::read("src/assets/starter/line.toml")));
    assert!(!fits(&example.replace("every_m", "each_m")));
}

/// Never write this fixture again: users have such files.
#[test]
fn a_plan_of_version_1_keeps_its_length_and_stations() {
    let scratch = Scratch::with_demo();
    let stored = |name: &str| fs::read(Path::new(PROJECT).join("testdata").join(name)).unwrap();
    scratch.write("old/line.toml", stored("version-1/plan.toml"));
    scratch.write("old/art/flats.png", stored("suburban/art/flats.png"));
    let sequence = scratch.ok("sequence old --format json").json();
    assert_eq!(sequence["length_m"].as_f64().unwrap().round(), 12_004.0);
    let items = sequence["items"].as_array().unwrap().iter();
    let names = Vec::from_iter(items.filter(|it| it["kind"] == "station").map(|it| &it["name"]));
    assert_eq!(names, ["Łąki Wielkie", "Borki", "Świerkowa Góra", "Żabieniec"]);
    scratch.ok("validate old -D warnings");
    scratch.ok("replay old --strict");
}
