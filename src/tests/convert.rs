//! `mechanik convert` to JSON and back.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{
    samples::{
        ROUTE, SOUNDS, TEXTURES, assert_findings, bitmap, column, scratch_with, utf16, whole_route,
        windows_1250,
    },
    support::{PROJECT, Scratch},
};

const TEXT_FILES: [&str; 3] = ["dzwieki.dat", "tekstury.dat", "trasa.dat"];

fn version_1(name: &str) -> Vec<u8> {
    std::fs::read(format!("{PROJECT}/testdata/version-1/{name}")).unwrap()
}

fn document_of(scratch: &Scratch, arguments: &str) -> Value {
    scratch.ok(&format!("convert {arguments} --format json -o -")).json()
}

/// Never write this fixture again: users have such files.
#[test]
fn json_of_version_1_opens() {
    let scratch = scratch_with(&[("route.json".into(), version_1("route.json"))]);
    scratch.ok("convert route.json -o out/");
    assert_eq!(scratch.written("out"), TEXT_FILES);
    for name in TEXT_FILES {
        assert_eq!(scratch.read(format!("out/{name}")), version_1(name), "{name}");
    }
}

#[test]
fn the_demo_comes_back_byte_for_byte_with_its_bitmaps_and_sounds() {
    let scratch = Scratch::with_demo();
    scratch.ok("convert demo -o route.json");
    assert_eq!(scratch.ok("convert route.json --assets demo --format dat -o back").stderr, "");
    assert_eq!(scratch.written("back"), scratch.list("demo"));
    for name in scratch.list("demo") {
        let [back, demo] = ["back", "demo"].map(|folder| scratch.read(format!("{folder}/{name}")));
        assert!(back == demo, "{name}");
    }
}

#[test]
fn polish_letters_are_kept_and_the_rest_is_as_the_game_needs_it() {
    let typed = "Łódź\n‘Z_P\t+5 -1.50 1e3  40// zażółć gęślą jaźń\n";
    let needed = "Łódź\r\n'z_p 5 -1.5 1000 40 // zażółć gęślą jaźń\r\n";
    for encode in [windows_1250, |text: &str| text.into()] {
        let scratch = Scratch::with_route(encode(typed));
        scratch.ok("convert trasa.dat -o route.json");
        let comments = column(&document_of(&scratch, "route.json")["comments"], "text");
        assert_eq!(comments, json!(["Łódź", " zażółć gęślą jaźń"]));
        assert_eq!(scratch.ok("convert route.json --format dat -o -").bytes, encode(needed));
    }
}

#[test]
fn a_guessed_code_page_is_named_only_where_text_is_decoded() {
    let route = "'z_p 0 0 1000 40 // wieś Łąki\n";
    let note = "note: trasa.dat was read as windows-1250, which is a guess; if its letters come \
        out wrong, name its code page (cp852 for DOS) with --encoding\n";
    let marked = utf16(&format!("\u{feff}{route}"));
    for (saved, expected) in [(windows_1250(route), note), (route.into(), ""), (marked, "")] {
        let scratch = Scratch::with_route(saved);
        for (command, expected) in [
            ("convert trasa.dat -o a.json", expected),
            ("convert trasa.dat -o a.dat", ""),
            ("join trasa.dat -o b", ""),
        ] {
            let stderr = scratch.ok(command).stderr;
            let notes = stderr.split_inclusive('\n').filter(|line| line.starts_with("note"));
            assert_eq!(notes.collect::<String>(), expected, "{command}");
        }
        assert!(!scratch.ok("convert a.json -o c.dat").stderr.contains("guess"));
    }
}

#[test]
fn the_world_is_in_metres_with_curves_applied() {
    // A right angle at 100 m, after which z runs along +X and x along +Z.
    let scratch = Scratch::with_route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 7 6\n\
         'k 0 0 20000 9000 20000\n\
         's 30000 600 -600 2000 2 7\n\
         'sem 30000 500 -240 4000 3 4 1\n\
         'z_p 30000 0 -1000 40\n",
    );
    scratch.write("tekstury.dat", TEXTURES);
    scratch.write("tree.bmp", bitmap(32, 32));
    let expected = json!({
        "length_m": 170,
        "path": [
            {"at_m": 0, "position": [0, 0, 0], "heading_deg": 0},
            {"at_m": 100, "position": [0, 0, -100], "heading_deg": 90},
        ],
        "polygons": [{
            "line": 1,
            "texture": 7,
            "vertices": [[-2, 0, 0], [-2, 0, -100], [2, 0, -100], [2, 0, 0]],
            "uvs": [[0, 0], [0, -25], [1, -25], [1, 0]],
        }],
        "sprites": [{"line": 3, "texture": 7, "top_left": [60, 5, -97], "size": [1.6, 1.6]}],
        "signals": [
            {"line": 4, "at_m": 170, "aspect": "S11a", "held": true, "top_left": [70, 3.2, -97.5],
                "pictures": {"first": 81, "cleared": 87, "flashing": 91}},
        ],
        "stations": [],
        "markers": [{"line": 2, "tag": "'k", "at_m": 100}, {"line": 5, "tag": "'z_p", "at_m": 145}],
    });
    assert_eq!(document_of(&scratch, ".")["world"], expected);
}

#[test]
fn edits_are_written_and_the_world_is_ignored() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40 // slow\n// then\n'z_p 9 0 0 60\n");
    let mut document = document_of(&scratch, ".");
    document["world"] = json!("anything");
    let records = document["records"].as_array_mut().unwrap();
    records[0]["speed_kmh"] = json!(20.0);
    records.insert(1, json!({"tag": "'z_shp", "km": 5, "x": 0, "z": 0.5, "status": 1}));
    document["sounds"] = json!([{"number": 3, "file": "dzwon ś.wav"}]);
    scratch.write("route.json", document.to_string());
    scratch.ok("convert route.json -o new.dat");
    let expected = "'z_p 0 0 0 20 // slow\r\n'z_shp 5 0 0.5 1\r\n// then\r\n'z_p 9 0 0 60\r\n";
    assert_eq!(scratch.read("new.dat"), expected.as_bytes());
    assert_eq!(scratch.read("dzwieki.dat"), "3 dzwon ś.wav\r\n".as_bytes());
}

#[test]
fn json_is_read_as_other_programs_write_it() {
    let text = r#"{"records": [{"km": 1e2, "x": 0, "z": 0, "status": 1.0, "tag": "'Z_SHP", "line": 1.0}],
        "comments": [{"line": 1.0, "text": "\u0142"}], "sounds": [{"number": 3.0, "file": "a.wav"}],
        "version": 1.0, "format": "mechanik-route"}"#;
    for saved in [text.into(), format!("\u{feff}{text}").into(), utf16(&format!("\u{feff}{text}"))]
    {
        let output = Scratch::new().pipe(&saved, "convert - --format dat -o -");
        assert_eq!(output.stdout, "'z_shp 100 0 0 1 //ł\r\n", "{output}");
    }
}

#[test]
fn wrong_json_is_refused_with_its_path_in_the_document() {
    let scratch = Scratch::new();
    let good = String::from_utf8(version_1("route.json")).unwrap();
    let edits = [
        (r#""speed_kmh": 40"#, r#""speed_kmh": "40""#),
        (r#""speed_kmh": 40"#, r#""speed_kph": 40"#),
        (r#", "speed_kmh": 40"#, ""),
        (r#""speed_kmh": 40"#, r#""speed_kmh": 40, "volume": 1"#),
        (r#""speed_kmh": 40"#, r#""speed_kmh": 4e10"#),
        (r#""speed_kmh": 40"#, r#""speed_kmh": NaN"#),
        (r#""volume": 100"#, r#""volume": 0.5"#),
        (r#""'sem""#, r#""sem""#),
        ("[-550, 400, 20000]", "[-550, 400]"),
        ("[-550, 400, 20000], ", ""),
        ("[-550, 400, 20000], ", "[0, 0, 0], [0, 0, 0], "),
        (r#"" tor""#, r#""a\n'z_p 0 0 0 5""#),
        ("Bocznica Żółwin", "'z_p 0 0 0 5"),
        ("mur.bmp", "mur.bmp // x"),
        ("windows-1250", "mazovia"),
        (r#""records""#, r#""record""#),
        ("mechanik-route", "mechanik-records"),
        (r#""version": 1"#, r#""version": 2, "scenery": []"#),
        (&good[good.find("  \"comments\"").unwrap()..], ""),
        (&good, "[]"),
        (&good, ""),
    ];
    let mut messages = String::new();
    for (old, new) in edits {
        assert!(good.contains(old), "{old}");
        scratch.write("route.json", good.replacen(old, new, 1));
        let output = scratch.run("convert route.json -o trasa.dat");
        messages += &format!("[{}] {}", output.code, output.stderr);
        assert_eq!(scratch.list("."), ["route.json"]);
    }
    assert_snapshot!(messages);
}

#[test]
fn lists_and_the_input_are_not_overwritten_unasked() {
    let scratch = scratch_with(&whole_route("a/"));
    scratch.write("b/TEKSTURY.DAT", "1 mine.bmp");
    assert_snapshot!(scratch.run("convert a -o b/new.dat"));
    assert_eq!(scratch.written("b"), ["TEKSTURY.DAT", "dzwieki.dat", "new.dat", "new_text.dat"]);
    assert_eq!(scratch.read("b/TEKSTURY.DAT"), b"1 mine.bmp");
    scratch.ok("convert a -o b/other.dat --force");
    assert_eq!(scratch.read("b/TEKSTURY.DAT"), b"7 tree.bmp\r\n");

    for output in ["a", "a/trasa.dat", "a/tekstury.dat", "a/trasa.dat --format json"] {
        scratch.fails(&format!("convert a -o {output}"), 2, "one of the route's own files");
    }
    // Its own lists differ only in their line ends, which is no news.
    assert_eq!(scratch.ok("convert a/trasa.dat -o a/copy.dat").stderr, "");
    assert_eq!(scratch.read("a/dzwieki.dat"), SOUNDS.as_bytes());
    assert_eq!(scratch.read("a/trasa.dat"), ROUTE.as_bytes());
}

#[test]
fn a_stretch_keeps_its_records_where_they_were() {
    let scratch = Scratch::with_demo();
    let whole = document_of(&scratch, "demo");
    scratch.ok("convert demo --from 2km --until 600000u -o part/");
    let part = document_of(&scratch, "part");
    let within = |document: &Value| {
        let signals = document["world"]["signals"].as_array().unwrap().iter();
        signals
            .filter(|signal| (2000.0..=3000.0).contains(&signal["at_m"].as_f64().unwrap()))
            .map(|signal| json!([signal["at_m"], signal["top_left"], signal["aspect"]]))
            .collect::<Vec<_>>()
    };
    assert!(!within(&whole).is_empty());
    assert_eq!(within(&part), within(&whole));
    assert_eq!(part["world"]["signals"].as_array().unwrap().len(), within(&whole).len());
    scratch.fails("convert demo --from 9km -o a.glb", 2, "9.000 km is off the route");
    scratch.fails("convert demo --from 2km --until 1km -o a.glb", 2, "cannot end at 1.000 km");
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let scratch = Scratch::with_demo();
    for format in ["glb", "json"] {
        let [one, four] = ["1", "4"].map(|threads| {
            let mut command = scratch.command(&format!("convert demo --format {format} -o -"));
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        });
        assert!(!one.is_empty() && one == four, "{format}");
    }
}

fn members(zip: &[u8]) -> Vec<String> {
    let zip = zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap();
    let mut names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_zip_holds_and_lists_only_what_the_route_uses() {
    let scratch = scratch_with(&whole_route("a/"));
    scratch.write("a/tekstury.dat", "7 old.bmp\n7 Pics\\tree.bmp\n8 spare.bmp\n81 red.bmp\n");
    for name in ["a/old.bmp", "a/spare.bmp", "a/red.bmp", "a/obloczki.bmp", "game/pics/TREE.BMP"] {
        scratch.write(name, bitmap(4, 4));
    }
    scratch.ok("convert a --assets game -o a.zip");
    let names = members(&scratch.read("a.zip")).join(" ").to_lowercase();
    assert_eq!(
        names.split(' ').collect::<std::collections::BTreeSet<_>>(),
        ["bell.wav", "dzwieki.dat", "obloczki.bmp", "pics/tree.bmp", "tekstury.dat", "trasa.dat"]
            .into()
    );
    assert_findings(&scratch, "a.zip", &[]);
    assert_eq!(
        scratch.ok("convert a --assets game --format zip -o -").bytes,
        scratch.read("a.zip")
    );
    scratch.fails("convert a.zip -o a.zip", 2, "a.zip");
}

#[test]
fn a_zip_of_the_demo_is_the_demo_and_one_of_a_stretch_has_fewer_files() {
    let scratch = Scratch::with_demo();
    scratch.ok("convert demo -o all.zip");
    assert_eq!(members(&scratch.read("all.zip")), scratch.list("demo"));
    let json = |route| scratch.ok(&format!("convert {route} --format json -o -")).json();
    assert!(json("all.zip") == json("demo"));
    scratch.ok("convert demo --from 700 --until 1km -o wood.zip");
    let wood = members(&scratch.read("wood.zip"));
    assert_eq!(["las.bmp", "peron.bmp"].map(|name| wood.contains(&name.into())), [true, false]);
}

#[test]
fn stand_ins_are_written_only_on_request_and_under_new_names() {
    let scratch = Scratch::with_route(format!("{ROUTE}'s 400 -2000 -600 0 2 8"));
    scratch.write("tekstury.dat", "7 trees\\oak.bmp\n8 ..\\out.bmp");
    scratch.ok("convert trasa.dat -o plain.zip");
    assert_eq!(members(&scratch.read("plain.zip")), ["tekstury.dat", "trasa.dat"]);
    scratch.ok("convert trasa.dat --stand-ins -o guessed.zip");
    assert_eq!(
        members(&scratch.read("guessed.zip")),
        ["_oak.bmp", "_out.bmp", "tekstury.dat", "trasa.dat"]
    );
    scratch.ok("convert trasa.dat --stand-ins -o new/");
    assert_findings(&scratch, "new", &["new/trasa.dat:1 missing-list"]);
    assert_eq!(scratch.read("new/tekstury.dat"), b"7 _oak.bmp\r\n8 _out.bmp\r\n");
}

#[test]
fn a_stand_in_takes_the_place_of_a_broken_bitmap() {
    let scratch = Scratch::with_demo();
    let broken = scratch.read("demo/tor.bmp")[..600].to_vec();
    scratch.write("demo/tor.bmp", &broken);
    scratch.ok("convert demo -o plain/");
    assert_eq!(scratch.read("plain/tor.bmp"), broken);
    scratch.ok("convert demo --stand-ins -o mended.zip");
    scratch.ok("convert demo --stand-ins -o mended/");
    let mut names = scratch.list("demo");
    names.retain(|name| name != "tor.bmp");
    names.insert(0, "_tor.bmp".into());
    assert_eq!(members(&scratch.read("mended.zip")), names);
    assert_eq!(scratch.written("mended"), names);
    for route in ["mended.zip", "mended"] {
        assert_findings(&scratch, route, &[]);
    }
    assert_eq!(scratch.read("demo/tor.bmp"), broken);
}

#[test]
fn engines_get_the_stations_and_all_that_a_semaphore_shows() {
    let scratch = Scratch::with_route(
        "'z_z 0 0 2000 1 // station: Łąki\n'z_z 0 0 22000 0\n'sem 0 500 -240 24000 5 2 1",
    );
    let pictures = serde_json::json!({"first": 81, "cleared": 83, "flashing": 80});
    let station = serde_json::json!({"line": 1, "name": "Łąki", "at_m": 10, "end_m": 110, "position": [0, 0, -60]});
    let world = &scratch.ok("convert . --format json -o -").json()["world"];
    assert_eq!((&world["stations"][0], &world["signals"][0]["pictures"]), (&station, &pictures));

    scratch.ok("convert . -o scene.gltf");
    let scene: serde_json::Value = serde_json::from_slice(&scratch.read("scene.gltf")).unwrap();
    let node = |name: &str| {
        scene["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap()
    };
    assert_eq!(node("station Łąki")["translation"][2], -60.0);
    assert_eq!(node("semaphore S4, line 3")["extras"]["pictures"], pictures);
    let meshes = [80, 81, 83]
        .map(|number| node(&format!("signal picture {number}"))["mesh"].as_u64().unwrap());
    assert_eq!(node("semaphore S4, line 3")["mesh"], meshes[1]);
    assert!(meshes[0] != meshes[1] && meshes[1] != meshes[2]);
}
