//! Every record of a plan is known by its line in the plan or in a part, and every finding by its place.

use serde_json::{Value, json};

use crate::support::Scratch;

const PLAN: &str = r#"scenery = "none"
[[line]]
station = "Borki"
[[line]]
straight_m = 1200
things = [
    { at_m = 200, kind = "building", beside_m = 12, size_m = [30, 10, 12] },
    { at_m = 400, kind = "limit", kmh = 60, length_m = 100 },
    { at_m = 700, kind = "part", file = "parts/slab.dat" },
]
"#;
const PART: &str = "// A slab\n#t 0 4 2000 390 0 2000 390 900 2900 390 900 2900 390 0 0 0 0 0 0 0 0 0 0 1 1 1 8 0 16 6\n'z_shp 0 0 0 1\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("my/line.toml", PLAN);
    scratch.write("my/parts/slab.dat", PART);
    scratch
}

fn place(item: &Value) -> String {
    format!("{}:{}", item["file"].as_str().unwrap().replace('\\', "/"), item["line"])
}

#[test]
fn findings_and_events_name_the_plan_or_the_part() {
    let scratch = scratch();
    let found = scratch.ok("validate my --format json").json();
    assert_eq!(place(&found["findings"][0]), "my/parts/slab.dat:2");
    assert_eq!(
        (&found["findings"][0]["rule"], &found["findings"][0]["at_m"]),
        (&json!("could-be-level"), &json!(1000))
    );

    let run = scratch.ok("replay my --format json").json();
    let at = |kind: &str, at_m: f64| {
        let mut events = run["events"].as_array().unwrap().iter();
        place(events.find(|it| it["kind"] == kind && it["at_m"] == at_m).unwrap())
    };
    assert_eq!(
        [at("speed-limit", 699.6), at("shp", 1000.0)],
        ["my/line.toml:8", "my/parts/slab.dat:3"]
    );
    assert!(scratch.ok("replay my").stdout.contains("line 3 of slab.dat"));
    assert!(
        scratch
            .ok("render my --map -o -")
            .stdout
            .contains("SHP magnet at 1.000 km, line 3 of slab.dat")
    );
    let report = scratch.ok("replay my --report -").stdout;
    assert!(
        report.contains("slab.dat <code>'z_shp 0 0 0 1</code>")
            && !report.contains("parts/slab.dat <")
    );
}

#[test]
fn a_comment_in_a_part_allows_a_note() {
    let scratch = scratch();
    scratch.write("my/parts/slab.dat", PART.replace("16 6", "16 6 // allow: could-be-level"));
    assert!(scratch.ok("validate my").stdout.contains("no faults found"));
}

#[test]
fn a_pixel_and_a_line_lead_to_each_other() {
    let scratch = scratch();
    let picked =
        scratch.ok("render my --at 480 --size 320x180 --pick 290,70").stdout.replace('\\', "/");
    assert!(picked.starts_with(r#"my/line.toml:7: { at_m = 200, kind = "building""#), "{picked}");
    for line in ["7", "slab.dat:2", "PARTS/slab.dat:2"] {
        assert_eq!(
            scratch.ok(&format!("render my --line {line} --size 320x180 -o a.png")).stderr,
            ""
        );
    }
    for (line, words) in
        [("6", "there is one on line 7"), ("lab.dat:2", "not among the route's files")]
    {
        let output = scratch.run(&format!("render my --line {line} -o a.png"));
        assert!(output.code == 2 && output.stderr.contains(words), "{output}");
    }
}

#[test]
fn a_page_holds_only_the_lines_of_a_plan_that_made_its_records() {
    use base64::Engine;

    let scratch = scratch();
    scratch.write("my/line.toml", format!("# secret\n{PLAN}"));
    let page = scratch
        .ok(&format!("convert '{}' --format html -o -", scratch.path("my").display()))
        .stdout;
    let data = page.split(r#"id="route-data""#).nth(1).unwrap().split(['>', '<']).nth(1).unwrap();
    let zip = std::io::Cursor::new(base64::prelude::BASE64_STANDARD.decode(data).unwrap());
    let setup =
        std::io::read_to_string(zip::ZipArchive::new(zip).unwrap().by_name("setup.json").unwrap())
            .unwrap();
    assert!(setup.contains("size_m = [30, 10, 12]"), "{setup}");
    let folder = scratch.path("").file_name().unwrap().display().to_string();
    assert!(
        !setup.contains("secret") && !setup.contains("A slab") && !setup.contains(&folder),
        "{setup}"
    );
}

#[test]
fn the_mistakes_of_two_plans_are_findings_in_their_own_folders() {
    let scratch = Scratch::new();
    for folder in ["a", "b"] {
        scratch.write(format!("{folder}/line.toml"), "season = 1\n[[line]]\nstraight_m = 'x'");
    }
    let output = scratch.run("validate a b --format json -A plan-mistake");
    let places = Vec::from_iter(output.json()["findings"].as_array().unwrap().iter().map(place));
    assert_eq!(places, ["a/line.toml:1", "a/line.toml:3", "b/line.toml:1", "b/line.toml:3"]);
    assert_eq!((output.code, &output.json()["unopened"], &*output.stderr), (2, &json!([]), ""));
    assert_eq!(
        scratch.run("validate a --format short").stdout.matches("error[plan-mistake]").count(),
        2
    );
    assert_eq!(scratch.run("build a -o out").stderr.matches("╭─[").count(), 2);
}

#[test]
fn an_unreadable_line_and_a_missing_file_have_a_place() {
    let lines = [
        "'s 20000 900 0 1000 1 7",
        "'s 40000 900 0 2000 1,5 7",
        "'s 60000 900 0 abc 1 7",
        "'s 80000 900 0 4000 1 8",
        "'s x 900 0 5000 1 8",
        "'z_d 100000 0 6000 3 5 0 0 100",
    ];
    let scratch = Scratch::with_route(lines.join("\n"));
    scratch.write("tekstury.dat", "8 b.bmp\n7 a.bmp\n9 c.bmp");
    let found = scratch.run("validate trasa.dat --format json").json();
    let places = found["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["rule"], it["line"], it["at_m"]]));
    let expected = json!([
        ["missing-list", 1, 530],
        ["malformed-record", 2, 210],
        ["malformed-record", 3, 300],
        ["malformed-record", 5, 420],
        ["missing-file", 1, 420],
        ["missing-file", 2, 105],
        ["unused-entry", 3, null],
    ]);
    assert_eq!(Value::from_iter(places), expected);
}

#[test]
fn a_page_a_map_and_a_report_have_the_plans_name() {
    let scratch = Scratch::new();
    scratch.write("line.toml", "name = \"Borki & <Łąki>\"\n[[line]]\nstraight_m = 900");
    for command in ["convert . --format html -o -", "render . --map -o -", "replay . --report -"] {
        let text = scratch.ok(command).stdout;
        let title = text.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0;
        assert!(title.contains("Borki &amp; &lt;Łąki&gt;"), "{command}: {title}");
    }
}

#[test]
fn a_part_beside_its_plan_is_no_route() {
    let scratch = Scratch::new();
    let things = "things = [{ at_m = 700, kind = \"part\", file = 'Slab.dat' }]";
    scratch
        .write("line.toml", format!("scenery = \"none\"\n[[line]]\nstraight_m = 1200\n{things}"));
    scratch.write("SLAB.DAT", PART);
    let found = scratch.ok("validate . --format json").json();
    assert_eq!(found["routes"].as_array().unwrap().len(), 1);
    assert!(
        scratch.ok("sequence . --format json").json()["route"]
            .as_str()
            .unwrap()
            .ends_with("line.toml")
    );
}
