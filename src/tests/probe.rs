//! The probe route, and its pictures in docs/probe.md. `UPDATE_EXPECTED=1` writes those anew.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    project::read,
    support::{Output, PROJECT, Scratch},
};

/// Each picture's name, and its flags.
const PICTURES: [(&str, &str); 9] = [
    ("1-view", "--at 0"),
    ("2-sprites", "--at 100"),
    ("3-anchors", "--at 200"),
    ("4-mirrors", "--at 300"),
    ("5-order-paint", "--at 400 --order paint"),
    ("5-order-depth", "--at 400"),
    ("6-black", "--at 500"),
    ("7-curve", "--at 680"),
    ("8-one-km", "--at 1010"),
];

fn in_project(path: &str) -> PathBuf {
    Path::new(PROJECT).join(path)
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect()
}

fn probe() -> BTreeMap<String, Vec<u8>> {
    files_in(&in_project("testdata/probe"))
}

fn with_probe() -> Scratch {
    let scratch = Scratch::new();
    probe().into_iter().for_each(|(name, content)| scratch.write(name, content));
    scratch
}

#[test]
fn the_page_shows_what_render_draws() {
    let (scratch, page) = (with_probe(), read("docs/probe.md"));
    for (name, flags) in PICTURES {
        let link = format!("pictures/probe-{name}.png");
        assert!(page.contains(&link), "{link} is not on the page");
        let png = scratch.ok(&format!("render . --size 320x200 {flags} -o -")).bytes;
        let path = in_project("docs").join(link);
        if std::env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&path, &png).unwrap();
        }
        let drawn = image::load_from_memory(&png).unwrap().to_rgb8();
        assert!(drawn == image::open(path).unwrap().to_rgb8(), "{name} has changed");
    }
}

#[test]
fn its_only_findings_are_those_it_has_on_purpose() {
    let report = with_probe().ok("validate . --format json --max-per-rule 0").json();
    let route = read("testdata/probe/trasa.dat");
    let findings = report["findings"].as_array().unwrap().iter();
    let (fillers, others): (Vec<_>, Vec<_>) =
        findings.partition(|finding| finding["rule"] == "unused-entry");
    let under_headings: Vec<(&str, &str)> = others
        .iter()
        .map(|finding| {
            let above = route.lines().take(finding["line"].as_u64().unwrap() as usize);
            let heading = above.filter_map(|line| line.strip_prefix("// ")).last();
            (heading.unwrap(), finding["rule"].as_str().unwrap())
        })
        .collect();
    assert_eq!(
        under_headings,
        [
            ("5 ORDER", "paint-order"),
            ("7 CURVE", "sharp-curve"),
            ("7 CURVE", "sharp-curve"),
            ("7 CURVE", "km-inside-curve"),
            ("8 ONE KM", "unclosed-curve")
        ]
    );
    // The list has no gap before the signals, and repeats the first bitmap there.
    assert!(fillers.iter().all(|note| note["message"].as_str().unwrap().contains("probe00.bmp")));
}

#[test]
fn it_asks_little_of_the_game() {
    let files = probe();
    let text = |name: &str| str::from_utf8(&files[name]).unwrap();
    for lines in ["trasa.dat", "tekstury.dat"].map(text) {
        assert!(lines.is_ascii() && lines.split_inclusive('\n').all(|line| line.ends_with("\r\n")));
    }
    for record in text("trasa.dat").lines().filter(|line| !line.starts_with("//")) {
        assert!(record.split(' ').skip(1).all(|field| field.parse::<i32>().is_ok()), "{record}");
    }

    let list: Vec<_> =
        text("tekstury.dat").lines().filter_map(|line| line.split_once(' ')).collect();
    assert!(list.iter().map(|(number, _)| number.parse()).eq((0..=92).map(Ok)));
    let palettes: BTreeSet<_> = list.iter().map(|&(_, name)| &files[name][54..1078]).collect();
    assert_eq!(palettes.len(), 1);
    assert_eq!(palettes.first().unwrap()[..8], [0; 8], "exhibit 6 needs two blacks");

    // The game's sounds and sky stay as they are, and DOS takes eight letters and an extension.
    let mut names: BTreeSet<_> = list.iter().map(|&(_, name)| name).collect();
    assert!(
        names.iter().all(|name| name.starts_with("probe") && name.len() <= "12345678.bmp".len())
    );
    names.extend(["trasa.dat", "tekstury.dat"]);
    assert!(files.keys().eq(names));
}

fn make(arguments: &[PathBuf]) {
    let mut python = Command::new("python3");
    python.arg(in_project("testdata/make-demo/probe.py")).args(arguments);
    let output = Output::of(python.output().unwrap());
    assert_eq!(output.code, 0, "{output}");
}

#[test]
#[ignore = "needs Python"]
fn the_script_makes_it_with_any_palette() {
    let scratch = Scratch::new();
    make(&[scratch.path("same")]);
    assert!(files_in(&scratch.path("same")) == probe());

    let sample = in_project("testdata/demo/auto.bmp");
    make(&[scratch.path("other"), "--palette".into(), sample.clone()]);
    let stop_sign = scratch.read("other/probe01.bmp");
    assert_eq!(stop_sign[54..1078], fs::read(sample).unwrap()[54..1078]);
    let clear = |bitmap: &[u8]| bitmap[1078..].iter().map(|&index| index == 0).collect::<Vec<_>>();
    assert_eq!(clear(&stop_sign), clear(&probe()["probe01.bmp"]));
}
