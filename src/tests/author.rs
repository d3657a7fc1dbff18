//! `new`, `straight`, `curve`, `repeat` and `join`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::support::{PROJECT, Scratch};

fn world(scratch: &Scratch, route: &str) -> Value {
    scratch.ok(&format!("convert {route} --format json -o -")).json()["world"].take()
}

fn text(scratch: &Scratch, name: &str) -> String {
    String::from_utf8(scratch.read(name)).unwrap()
}

fn records(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with(['#', '\''])).collect()
}

fn demo_file(name: &str) -> Vec<u8> {
    fs::read(Path::new(PROJECT).join("testdata/demo").join(name)).unwrap()
}

#[track_caller]
fn assert_no_findings(scratch: &Scratch, route: &str) {
    let report = scratch.ok(&format!("validate {route} --format json")).json();
    assert_eq!(report["findings"], Value::Array(Vec::new()));
}

#[test]
fn the_manuals_commands_build_four_faultless_kilometres() {
    let scratch = Scratch::new();
    let page = crate::project::read("docs/authoring.md");
    for command in page.lines().filter_map(|line| line.strip_prefix("mechanik ")) {
        assert_eq!(scratch.ok(command).stderr, "");
    }
    assert_no_findings(&scratch, "line");
    let world = world(&scratch, "line");
    assert_eq!(world["length_m"], 4000.0);
    let heading_deg = world["path"].as_array().unwrap().last().unwrap()["heading_deg"].as_f64();
    assert!((heading_deg.unwrap() - 35.0).abs() < 0.01);
    scratch.ok("replay line --strict");
}

#[test]
fn the_starter_is_faultless_and_never_overwrites() {
    let scratch = Scratch::new();
    scratch.ok("new a/b");
    assert_no_findings(&scratch, "a/b");
    let run = scratch.ok("replay a/b --strict --format json").json();
    assert_eq!(run["distance_m"].as_f64().map(f64::round), Some(1000.0));

    scratch.write("mine/TOR.BMP", "my own");
    scratch.fails("new mine", 2, "TOR.BMP is there already");
    assert_eq!((scratch.list("mine").len(), text(&scratch, "mine/TOR.BMP")), (1, "my own".into()));
}

#[test]
fn a_new_route_is_named_after_its_folder_and_keeps_that_title_when_joined() {
    let scratch = Scratch::new();
    scratch.ok("new Łąki --lang pl");
    scratch.ok("new Borki --plan --lang pl");
    assert!(text(&scratch, "Łąki/trasa.dat").starts_with("// Łąki\r\n// Trasa na początek"));
    assert!(text(&scratch, "Borki/line.toml").starts_with("# Plan: stacje"));
    assert_no_findings(&scratch, "Łąki");
    scratch.ok("join Borki Łąki -o both");
    assert!(
        text(&scratch, "both/trasa.dat").starts_with("// Borki\r\n// ===== Borki, from 0.000 km")
    );
    scratch.fails("build Borki -o route.ZIP", 2, "is the name of a file");
}

#[test]
fn a_comment_with_a_keyword_is_no_title() {
    let scratch = Scratch::new();
    let title = |first: &str| {
        scratch.write("r/trasa.dat", format!("// {first}\n'z_z 0 0 900 1\n'z_z 0 0 9000 0\n"));
        scratch.ok("catalog r --format json").json()["routes"][0]["title"].clone()
    };
    assert_eq!(title("Line 7: to Borki"), "Line 7: to Borki");
    for first in ["origin: 52.1 21.0 90", "Station: Borki", "STACJA: Borki", "credit: us"] {
        assert_eq!(title(first), "r/trasa.dat", "{first}");
    }
    title("Stacja: Łąki");
    assert!(scratch.ok("sequence r").stdout.contains("Łąki"));
}

#[test]
fn geojson_has_a_semaphore_at_the_very_end() {
    let scratch = Scratch::new();
    scratch.write("r/trasa.dat", "// origin: 52 21 90\n'sem 0 290 -240 200012 2 5 1\n");
    let features = scratch.ok("convert r --format geojson -o -").json()["features"].clone();
    assert_eq!(features[1]["properties"]["at_m"], 1000.1);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_to_nothing_yet_is_written_through() {
    let scratch = Scratch::new();
    scratch.write("r/trasa.dat", "'z_p 0 0 900 40\n");
    std::os::unix::fs::symlink("new.json", scratch.path("link.json")).unwrap();
    scratch.ok("convert r -o link.json");
    assert!(scratch.path("link.json").is_symlink() && scratch.path("new.json").is_file());
    std::os::unix::fs::symlink("loop.json", scratch.path("loop.json")).unwrap();
    scratch.fails("convert r -o loop.json", 2, "loop.json");
}

#[test]
fn a_straight_is_ground_and_track_in_pieces() {
    let printed =
        Scratch::new().ok("straight --length 120 --at 1km --texture 7 --texture-width 32");
    let rest = "0 0 0 0 0 0 0 0 0 1 1 1";
    let piece = |km, far| {
        format!(
            "#t_p {km} 4 -40000 408 0 -40000 408 {far} 40000 408 {far} 40000 408 0 {rest} 25 1 6\r\n\
             #t_p {km} 4 -534 400 0 -534 400 {far} 234 400 {far} 234 400 0 {rest} 24 7 6\r\n"
        )
    };
    let title = "// Straight of 120 m, from 1.000 km to 224000u\r\n";
    assert_eq!(
        printed.stdout,
        format!("{title}{}{}", piece(200_000, 19_200), piece(219_200, 4800))
    );
}

#[test]
fn new_track_looks_like_the_track_before_it() {
    let scratch = Scratch::with_demo();
    scratch.ok("straight --length 10 --append demo");
    scratch.ok("straight --length 10 --texture 2 --no-ground --append demo");
    let route = String::from_utf8_lossy(&scratch.read("demo/trasa.dat")).into_owned();
    let looks: Vec<Vec<&str>> = records(&route)
        .iter()
        .rev()
        .take(3)
        .map(|r| r.split(' ').skip(27).take(2).collect())
        .collect();
    // Units to a texel, and the texture: tluczen.bmp is 64 pixels wide and tor.bmp 128.
    assert_eq!(looks[..2], [["12", "2"], ["6", "0"]]);
    assert!(["3", "4", "5", "6", "7"].contains(&looks[2][1]), "grass or a crop: {looks:?}");
}

#[test]
fn appending_keeps_the_bytes_the_encoding_and_the_line_ends() {
    type Save = fn(&str) -> Vec<u8>;
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }
    let forms: [Save; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1250.encode(text).0.into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for (save, end) in
        forms.into_iter().flat_map(|form| ["\n", "\r\n", "\r"].map(|end| (form, end)))
    {
        let old = format!("// stacja Łódź Żabieniec, początek{end}'z_p 2000 0 0 40");
        let scratch = Scratch::with_route(save(&old));
        scratch.write("limit.txt", "‘z_p 0 0 0 60 // sześćdziesiąt");
        scratch.ok("repeat limit.txt --append .");
        let new = format!("// 1 record placed at 0.010 km{end}'z_p 2000 0 0 60 // sześćdziesiąt");
        assert_eq!(scratch.read("trasa.dat"), save(&format!("{old}{end}{new}{end}")));
    }
}

#[test]
fn printed_copies_differ_only_in_km_and_are_in_order() {
    let scratch = Scratch::new();
    let pattern = b"'s 1000 900 -600 5 2 7 // \x1b[2Jtree\n'z_shp 4000 0 0 1";
    let run = |flags: &str| scratch.pipe(pattern, &format!("repeat - --every 10 {flags}")).stdout;
    let expected = [
        "'s 1000 900 -600 5 2 7 // ␛[2Jtree",
        "'s 3000 900 -600 5 2 7",
        "'z_shp 4000 0 0 1",
        "'z_shp 6000 0 0 1",
    ];
    assert_eq!(records(&run("--count 2")), expected);
    assert_eq!(records(&run("--until 39.9")), expected);
    assert_eq!(records(&run("--count 1 --at 1km"))[1], "'z_shp 203000 0 0 1");
}

#[test]
fn a_pattern_beside_the_route_is_not_a_second_route() {
    let scratch = Scratch::with_route("");
    scratch.write("tree.dat", "'s 0 900 -600 0 2 7");
    let output = scratch.ok("repeat tree.dat --every 5 --count 3 --append .");
    assert_eq!(records(&text(&scratch, "trasa.dat")).len(), 3);
    assert!(output.stderr.contains("1 more warning of missing-list"), "{output}");
}

#[test]
fn what_cannot_be_built_is_refused_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.ok("new line");
    scratch.ok("curve --radius 500 --angle 20 --append line");
    scratch.write("bad.txt", "'s 0 900,5 0 0 1 7");
    scratch.write("empty.txt", "// nothing");
    let before = scratch.read("line/trasa.dat");
    for (command, code, words) in [
        ("curve --radius 0 --angle 30", 2, "the radius must be"),
        ("curve --radius -500 --angle 30", 2, "to go left"),
        ("curve --radius 500 --angle -170.1", 2, "the angle must be"),
        ("curve --radius 500 --angle 0", 2, "the angle must be"),
        ("curve --radius 500 --angle nan", 2, "the angle must be"),
        ("curve --radius 500 --angle 0.001", 2, "too short"),
        ("curve --radius 50 --shift 101", 2, "twice the radius"),
        ("curve --radius 500 --angle 5 --shift 4", 2, "cannot be used with"),
        ("curve --radius 500 --angle 5 --lead -1", 2, "cannot be negative"),
        ("curve --radius 500 --angle 5 --lead 1e12", 2, "past the limit"),
        ("curve --radius 500 --angle 5 --at -1", 2, "before the start"),
        ("curve --radius 500 --angle 5 --at 1.1km", 2, "has a curve from 1.000 km"),
        ("straight --length 0", 2, "at least 5 mm"),
        ("straight --length 11000km", 2, "past the limit"),
        ("straight --until 1km", 2, "cannot end at 1.000 km"),
        ("repeat line/parts/masts.txt --every 0 --count 2", 2, "--every must be"),
        ("repeat line/parts/masts.txt --every 5 --count 0", 2, "--count must be"),
        ("repeat line/parts/masts.txt --count 2", 2, "needs --every"),
        ("repeat line/parts/masts.txt --every 50", 2, "no copy fits"),
        ("repeat line/parts/masts.txt --every 1km --count 11000", 2, "past the limit"),
        ("repeat line/parts/masts.txt --every 1u --count 99999999", 2, "256 MiB"),
        ("repeat bad.txt", 1, "bad.txt:1:"),
        ("repeat empty.txt", 1, "empty.txt"),
    ] {
        scratch.fails(&format!("{command} --append line"), code, words);
    }
    assert_eq!(scratch.read("line/trasa.dat"), before);

    scratch.ok("convert line -o line.json");
    scratch.write("damaged.dat", b"\xff\xfe/\0/\0\0\xd8\n\0");
    for (route, code, words) in [
        ("line.json", 2, "not a plain route file"),
        ("-", 2, "not a plain route file"),
        ("line/tekstury.dat", 2, "looks like a list"),
        ("bad.txt", 1, "cannot be read whole"),
        ("damaged.dat", 1, "damaged UTF-16"),
    ] {
        scratch.fails(&format!("straight --length 5 --append {route}"), code, words);
    }
}

/// Two routes of 100 m, whose files are bitmaps and sounds of the demo under other names.
fn two_routes() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "a/trasa.dat",
        "'s 0 900 0 0 1 0 // pierwszy\n's 0 900 0 20000 1 1\n'z_d 20000 0 0 0 5 1 0 99",
    );
    scratch.write("a/tekstury.dat", "0 tree.bmp\n1 bush.bmp\n81 red.bmp");
    scratch.write("a/dzwieki.dat", "0 s.wav");
    let sprites = (0..5).map(|n| format!("'s 0 {} 0 0 1 {n}\n", 900 + n)).collect::<String>();
    scratch.write("b/trasa.dat", sprites + "'z_d 0 0 0 0 5 1 0 99\n'z_d 20000 0 0 -1 5 0 0 0");
    scratch.write(
        "b/tekstury.dat",
        "0 TREE.BMP\n1 pics/oak.bmp\n2 stock.bmp\n4 pics\\man.bmp\n81 red.bmp",
    );
    scratch.write("b/dzwieki.dat", "0 s.wav");
    for (name, original) in [
        ("a/tree.bmp", "dab.bmp"),
        ("a/bush.bmp", "krzak.bmp"),
        ("a/red.bmp", "sem81.bmp"),
        ("a/s.wav", "gong.wav"),
        ("b/tree.bmp", "swierk.bmp"),
        ("b/pics/oak.bmp", "dab.bmp"),
        ("b/pics/man.bmp", "pan.bmp"),
        ("b/red.bmp", "sem82.bmp"),
        ("b/s.wav", "stukot.wav"),
    ] {
        scratch.write(name, demo_file(original));
    }
    scratch
}

#[test]
fn joining_shares_equal_files_and_moves_those_that_clash() {
    let scratch = two_routes();
    let output = scratch.ok("join a b -o ab");
    assert!(
        output.stderr.contains("signal pictures of b differ") && output.stderr.ends_with(": 81\n")
    );
    // 2, 3 and 4 are spoken for, so the other tree becomes 5; the oak is a's tree.
    assert_eq!(
        text(&scratch, "ab/tekstury.dat"),
        "0 tree.bmp\r\n1 bush.bmp\r\n2 stock.bmp\r\n4 pics\\man.bmp\r\n5 TREE_2.BMP\r\n81 red.bmp\r\n"
    );
    assert_eq!(text(&scratch, "ab/dzwieki.dat"), "0 s.wav\r\n1 s_2.wav\r\n");
    let route = text(&scratch, "ab/trasa.dat");
    assert_eq!(records(&route)[0], "'s 0 900 0 0 1 0 // pierwszy");
    let moved = [(900, 5), (901, 0), (902, 2), (903, 3), (904, 4)];
    assert_eq!(records(&route)[3..8], moved.map(|(x, n)| format!("'s 20000 {x} 0 0 1 {n}")));
    assert_eq!(records(&route)[8..], ["'z_d 20000 0 0 1 5 1 0 99", "'z_d 40000 0 0 -1 5 0 0 0"]);
    for (name, original) in [
        ("TREE_2.BMP", "swierk.bmp"),
        ("pics/man.bmp", "pan.bmp"),
        ("red.bmp", "sem81.bmp"),
        ("s_2.wav", "stukot.wav"),
    ] {
        assert_eq!(scratch.read(format!("ab/{name}")), demo_file(original), "{name}");
    }
    assert_eq!(scratch.list("ab/pics"), ["man.bmp"]);
}

#[test]
fn joining_never_changes_an_input_and_replaces_only_when_told_to() {
    let scratch = two_routes();
    let before = scratch.read("a/trasa.dat");
    scratch.fails("join a b -o a --force", 2, "one of the inputs");
    scratch.fails("join a/trasa.dat b -o a --force", 2, "one of the inputs");
    assert_eq!((scratch.read("a/trasa.dat"), scratch.list("a").len()), (before, 7));

    scratch.ok("join a b -o ab");
    scratch.ok("join a b -o ab");
    scratch.write("ab/trasa.dat", "// mine");
    scratch.fails("join b a -o ab", 2, "--force");
    scratch.ok("join b a -o ab --force");
    assert!(text(&scratch, "ab/trasa.dat").starts_with("// ===== b, from 0.000 km"));

    scratch.write("far.dat", "'z_p 2000000000 0 0 40");
    scratch.fails("join far.dat far.dat -o far", 2, "past the limit");
    assert!(!scratch.path("far").exists());
}

#[test]
fn a_joined_route_goes_on_in_the_direction_that_the_last_one_ends_in() {
    let scratch = Scratch::new();
    scratch.ok("new a");
    scratch.ok("curve --radius 500 --angle 90 --append a");
    let note = scratch.ok("join a a -o aa").stderr;
    assert!(note.lines().count() == 1 && note.contains("leave the track from 1.789 km"), "{note}");
    // The first copy's last semaphore is green, and the second begins with a held one.
    assert_no_findings(&scratch, "aa -A unannounced-hold");
    assert_eq!(scratch.read("aa/tekstury.dat"), scratch.read("a/tekstury.dat"));
    let (one, two) = (world(&scratch, "a"), world(&scratch, "aa"));
    let number = |value: &Value| value.as_f64().unwrap();
    // The second copy begins at a whole unit.
    let seam_m = (number(&one["length_m"]) * 200.0).ceil() / 200.0;
    assert!((number(&two["length_m"]) - seam_m - number(&one["length_m"])).abs() < 1e-6);
    // 1,000 m north and a quarter circle, then 1,004 m east and another.
    let end = two["path"].as_array().unwrap().last().unwrap();
    assert!((number(&end["position"][0]) - 2004.0).abs() < 0.02, "{end}");
    assert!((number(&end["position"][2]) + 1000.0).abs() < 0.02, "{end}");
}

#[test]
fn signals_are_compared_across_each_seam() {
    let scratch = Scratch::new();
    for (name, codes) in [
        ("clear", "5 5 3"),
        ("slow", "2 5 3"),
        ("warns", "5 1 3"),
        ("held", "5 5 1"),
        ("red", "1 0 3"),
    ] {
        scratch.write(format!("{name}.dat"), format!("'sem 200000 290 -240 0 {codes}"));
    }
    scratch.write("plain.dat", "'z_shp 200000 0 0 1");
    let warnings = |routes: &str| scratch.ok(&format!("join {routes} -o out --force")).stderr;
    assert_eq!(warnings("clear.dat warns.dat held.dat warns.dat red.dat"), "");
    assert_eq!(
        warnings("clear.dat plain.dat slow.dat"),
        "warning: aspects disagree across a seam: the semaphore at 1.000 km (clear.dat:1) announces \
         top speed, but the semaphore at 3.000 km (slow.dat:1) shows 40 km/h\n"
    );
    assert!(warnings("red.dat clear.dat").contains("1.000 km (red.dat:1) is a permanent red"));
}
