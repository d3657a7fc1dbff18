//! `validate` of a folder or a zip checks all that is in it, and archives are known by their content.

use serde_json::json;

use crate::{
    samples::{column, findings, scratch_with, whole_route, zipped},
    support::Scratch,
};

const GOOD: &str = "'z_p 0 0 0 40";
const BAD: &str = "'z_s 0 0 0 1";
const PLAN: &str = "[[line]]\nstraight_m = 500\n";

fn zip_of(name: &str, content: impl Into<Vec<u8>>) -> Vec<u8> {
    zipped(&[(name.into(), content.into())])
}

fn program(payload: &[u8]) -> Vec<u8> {
    [b"MZ", &[0; 2000][..], payload].concat()
}

#[test]
fn every_route_in_a_collection_is_checked() {
    let scratch = Scratch::with_route(GOOD);
    scratch.write("a/b/c/d/S80.DAT", BAD);
    scratch.write("a/addon.ZIP", zip_of("trasa.dat", BAD));
    scratch.write("nested.zip", zip_of("in/more.zip", zip_of("m.dat", BAD)));
    scratch.write("setup.exe", program(&zip_of("trasa.dat", BAD)));
    scratch.write("plans/north.toml", PLAN);
    scratch.write("built/line.toml", PLAN);
    scratch.ok("build built -o built");
    scratch.ok("convert a/addon.ZIP -o stored.json");
    for (name, content) in [
        ("photos.zip", zip_of("a.jpg", "")),
        ("MECHANIK.EXE", program(b"")),
        ("train.toml", "name = 'x'".into()),
        ("other.json", "{}".into()),
        (".git/trasa.dat", BAD.into()),
    ] {
        scratch.write(name, content);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", scratch.path("a/up")).unwrap();

    let output = scratch.run("validate . --format json");
    let faulty = [
        "nested.zip/in/more.zip/m.dat",
        "setup.exe/trasa.dat",
        "stored.json (records)",
        "a/addon.ZIP/trasa.dat",
        "a/b/c/d/S80.DAT",
    ];
    assert_eq!(findings(&output), faulty.map(|file| format!("{file}:1 section-without-end")));
    assert_eq!(
        (output.code, output.json()["routes"].as_array().unwrap().len()),
        (1, 8),
        "{output}"
    );
    assert_eq!(findings(&scratch.run("validate nested.zip --format json")).len(), 1);
    scratch.ok("validate trasa.dat");
}

#[test]
fn what_cannot_be_opened_is_in_the_verdict_and_in_the_json() {
    let scratch = Scratch::with_route(GOOD);
    scratch.write("cut.zip", &zip_of("trasa.dat", GOOD)[..40]);
    scratch.write("old.rar", b"Rar!\x1a\x07\0");
    scratch.write("sub/line.toml", "[[line]]\nstraight = 5");
    let output = scratch.run("validate . --format json");
    let unopened = column(&output.json()["unopened"], "file").to_string().replace("\\\\", "/");
    assert_eq!(unopened, json!(["./cut.zip", "./old.rar"]).to_string());
    assert_eq!((output.code, &output.json()["errors"]), (2, &json!(3)));
    assert!(
        scratch
            .run("validate .")
            .stdout
            .contains("2 could not be checked; in the other 2 routes: 1 error")
    );

    let alone = scratch.run("validate absent --format json").json();
    assert_eq!(alone["unopened"][0]["message"], "cannot read absent: no such file or folder");
}

#[test]
fn a_fix_mends_the_plain_files_of_a_collection_and_names_the_others() {
    let scratch = Scratch::with_route("'z_shp 0 0 0 7");
    scratch.write("a.zip", zip_of("trasa.dat", "'z_shp 0 0 0 7"));
    scratch.write("b.zip", zip_of("trasa.dat", GOOD));
    let said = scratch.run("validate . --fix").stderr;
    assert!(said.contains("a.zip/trasa.dat is no plain file") && !said.contains("b.zip"), "{said}");
    assert_eq!(scratch.read("trasa.dat"), b"'z_shp 0 0 0 1");
}

#[test]
fn a_zip_under_another_name_is_checked_as_a_zip_and_never_fixed_as_text() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("trasa.dat", stored).unwrap();
    std::io::Write::write_all(&mut zip, b"\n'z_shp 0 0 0 7\n").unwrap();
    let (zip, scratch) = (zip.finish().unwrap().into_inner(), Scratch::new());
    ["PACK.DAT", "TRASA.BAK"].iter().for_each(|name| scratch.write(name, &zip));
    scratch.write("CUT.EXE", program(&zip[..zip.len() - 30]));
    let output = scratch.run("validate . --fix --format json");
    assert_eq!(
        findings(&output),
        ["PACK.DAT", "TRASA.BAK"].map(|it| format!("{it}/trasa.dat:2 fixed-value"))
    );
    assert!(output.json()["unopened"][0]["message"].as_str().unwrap().contains("damaged"));
    assert_eq!(scratch.read("PACK.DAT"), zip);
}

#[test]
fn zips_in_zips_have_a_limit() {
    let nested = |depth| (1..depth).fold(zip_of("trasa.dat", GOOD), |zip, _| zip_of("a.zip", zip));
    scratch_with(&[("a.zip".into(), nested(8))]).ok("validate a.zip");
    scratch_with(&[("a.zip".into(), nested(9))]).fails("validate a.zip", 2, "8 deep");
}

#[test]
fn a_self_extracting_zip_is_read_and_other_archives_are_named() {
    let scratch = Scratch::new();
    let zip = zipped(&whole_route(""));
    for (name, bytes) in [("a.exe", program(&zip)), ("a.001", [b"PK00", &zip[..]].concat())] {
        scratch.write(name, &bytes);
        assert!(scratch.ok(&format!("validate {name}")).stdout.contains("no faults"));
        assert_eq!(scratch.pipe(&bytes, "convert - --format glb -o -").code, 0);
    }
    let marks: [(&str, &[u8]); 3] = [
        ("RAR", b"Rar!\x1a\x07\0"),
        ("7z", b"7z\xbc\xaf\x27\x1c\0\x04"),
        ("ARJ", b"\x60\xea\x28\0aRJsfX"),
    ];
    for (format, mark) in marks {
        for (name, bytes) in [("x", mark.into()), ("x.zip", mark.into()), ("x.exe", program(mark))]
        {
            scratch.write(name, bytes);
            for command in [format!("parse {name}"), format!("validate a.exe --assets {name}")] {
                scratch.fails(&command, 2, &format!("is packed as {format}"));
                scratch.fails(&command, 2, "unpack it");
            }
        }
    }
    scratch.write("game.exe", program(b""));
    scratch.fails("validate game.exe", 1, "is a program");
    scratch.write("trasa.dat", format!("MZK Gdynia\n{GOOD}"));
    scratch.ok("validate trasa.dat");
}

#[test]
fn every_command_says_when_a_route_file_is_taken_in_place_of_a_plan() {
    let scratch = Scratch::new();
    scratch.write("d/line.toml", PLAN);
    scratch.ok("build d -o d");
    let commands = ["validate", "parse", "replay", "convert -o a.dat", "cut -o module"];
    let says_so = |route: &str| {
        commands.map(|it| {
            scratch.ok(&format!("{it} {route}")).to_string().contains("`line.toml` is ignored")
        })
    };
    assert_eq!(says_so("d"), [false; 5]);
    scratch.write("d/trasa.dat", [scratch.read("d/trasa.dat"), b"// mine".into()].concat());
    assert_eq!([says_so("d"), says_so("d/trasa.dat")], [[true; 5], [false; 5]]);
}
