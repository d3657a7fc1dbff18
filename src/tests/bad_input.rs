//! What is no route, what is past a limit, and where nothing can be written.

use std::{fs::File, process::Stdio};

use insta::assert_snapshot;

use crate::{
    samples::{ROUTE, assert_findings, bitmap, scratch_with, whole_route, zipped},
    support::{Output, Scratch},
};

const COMMANDS: [&str; 5] =
    ["parse", "validate", "convert -o out.glb", "render -o out.png", "replay"];

#[track_caller]
fn assert_every_command_refuses(scratch: &Scratch, route: &str, code: i32, words: &str) {
    let before = scratch.list(".");
    for command in COMMANDS {
        let output = scratch.run(&format!("{command} {route}"));
        let says_why = output.stdout.contains(words) || output.stderr.contains(words);
        assert!(output.code == code && says_why, "{command} {route}\n{output}");
    }
    assert_eq!(scratch.list("."), before);
}

#[test]
fn what_is_no_route_is_named_with_its_cause() {
    let scratch = scratch_with(&whole_route(""));
    scratch.write("empty.dat", "");
    scratch.write("notes.txt", "Do zrobienia:\n- tory\n");
    scratch.write("nothing/readme.txt", "");
    scratch.write("nothing.zip", zipped(&[]));
    scratch.write("half.zip", &zipped(&whole_route(""))[..200]);
    for (route, code, words) in [
        ("empty.dat", 1, "empty.dat is empty"),
        ("notes.txt", 1, "notes.txt has no record in it"),
        ("tree.bmp", 1, "tree.bmp is a bitmap, not a route"),
        ("bell.wav", 1, "bell.wav is a sound, not a route"),
        ("tekstury.dat", 1, "tekstury.dat is a list of bitmaps or sounds, not a route"),
        ("nowhere", 2, "cannot read nowhere: no such file or folder"),
        ("nothing", 2, "nothing holds no route"),
        ("nothing.zip", 2, "nothing.zip holds no route"),
        ("half.zip", 2, "cannot read half.zip: it is not a zip, or is damaged"),
    ] {
        assert_every_command_refuses(&scratch, route, code, words);
    }
    assert_findings(&scratch, "tree.bmp", &["tree.bmp:1 not-text"]);
    assert_findings(&scratch, "notes.txt", &["notes.txt:1 no-records"]);
}

#[test]
fn a_record_cut_short_is_copied_unless_strict() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40\n'sem 0 500 -240");
    scratch.fails("parse .", 1, "cut short");
    assert_eq!(scratch.run("validate .").code, 1);
    assert_snapshot!("strict", scratch.run("convert trasa.dat --strict -o out.glb"));
    assert_eq!(scratch.list("."), ["trasa.dat"]);
    assert_snapshot!("lenient", scratch.run("convert trasa.dat -o out.dat"));
    assert_eq!(scratch.read("out.dat"), b"'z_p 0 0 0 40\r\n'sem 0 500 -240\r\n");
}

#[test]
fn an_output_that_cannot_be_written_leaves_nothing_behind() {
    let scratch = scratch_with(&whole_route("a/"));
    scratch.write("folder.gltf/x", "");
    scratch.write("blocked.bin/x", "");
    scratch.write("blocked.gltf", "old");
    let before = scratch.list(".");
    for extension in ["glb", "gltf", "html", "json", "dat"] {
        let words = format!("cannot write nowhere/a.{extension}: no such file or folder");
        scratch.fails(&format!("convert a -o nowhere/a.{extension}"), 2, &words);
    }
    scratch.fails("convert a -o folder.gltf", 2, "cannot write folder.gltf: it is a folder");
    scratch.fails("convert a -o blocked.gltf", 2, "cannot write blocked.bin: it is a folder");
    scratch.fails(
        "convert a -o a.obj",
        2,
        "end it in .glb, .gltf, .html, .json, .geojson, .zip or .dat",
    );
    scratch.fails("convert a --format gltf -o -", 2, "use --format glb");
    assert_eq!(scratch.list("."), before);
    assert_eq!(scratch.read("blocked.gltf"), b"old");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let scratch = scratch_with(&whole_route(""));
    for command in ["parse . --format json", "validate .", "convert . --format glb -o -"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = Output::of(scratch.command(command).stdout(full).output().unwrap());
        assert!(output.code == 2 && output.stderr.contains("the disk is full"), "{output}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::with_demo();
    for command in ["parse demo --format json", "convert demo --format glb -o -", "explain"] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = scratch.command(command);
        let output = Output::of(command.stdin(Stdio::null()).stdout(closed).output().unwrap());
        assert_eq!((output.code, output.stderr.as_str()), (0, ""));
    }
}

#[test]
fn a_number_or_a_file_past_its_limit_is_refused() {
    let scratch = Scratch::with_route("'z_p 2147483648 -2147483648 0 40\n");
    scratch.ok("convert trasa.dat -o edge.glb");
    scratch.write("far.dat", format!("{ROUTE}'z_p 2147483649 0 0 40"));
    assert_every_command_refuses(&scratch, "far.dat", 2, "beyond the limit of ±2147483648");
    File::create(scratch.path("huge.dat")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_every_command_refuses(&scratch, "huge.dat", 2, "huge.dat is larger than the limit");
}

/// A zip of one route, with the size that its directory declares replaced.
fn zip_declaring(size: u32) -> Vec<u8> {
    let mut zip = zipped(&[("trasa.dat".into(), ROUTE.into())]);
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_zip_is_held_to_the_limits_and_to_its_word() {
    let scratch = Scratch::new();
    for (size, words) in [
        ((1 << 30) + 1, "a.zip unpacks to more than the limit of 1 GiB"),
        (1 << 29, "a.zip/trasa.dat is larger than the limit of 256 MiB"),
        (5, "cannot read a.zip/trasa.dat"),
    ] {
        scratch.write("a.zip", zip_declaring(size));
        scratch.fails("validate a.zip", 2, words);
    }
}

#[test]
fn a_bitmap_past_the_limit_is_an_error_and_becomes_the_placeholder() {
    let scratch = scratch_with(&whole_route(""));
    scratch.write("tree.bmp", bitmap(4096, 1));
    assert_findings(&scratch, ".", &["tekstury.dat:1 unsupported-bitmap"]);
    scratch.write("tree.bmp", bitmap(4097, 1));
    assert_snapshot!(scratch.run("validate trasa.dat --format short"));
    assert!(scratch.ok("convert . -o a.gltf").stderr.contains("limit of 4096"));
    assert!(scratch.path("a-placeholder-7.png").exists());
}

#[test]
fn control_characters_in_a_file_do_not_reach_the_terminal() {
    let title = "\x1b]0;title\x07\u{9b}2J\u{202e}";
    let route = format!("{title}\n'{title} 0\n'z_p 0 {title} 0 40\n‘o 0 0 0 0 {title} //{title}\n");
    let scratch = scratch_with(&[(
        "a.zip".into(),
        zipped(&[
            (format!("{title}/trasa.dat"), (route + ROUTE).into()),
            (format!("{title}/tekstury.dat"), format!("7 {title}.bmp\n8 {title}").into()),
        ]),
    )]);
    // With colours on, nothing strips what a careless message lets through.
    for command in COMMANDS.iter().chain(&["validate --diff", "validate --format short"]) {
        let shown = scratch.run(&format!("{command} a.zip --color always")).to_string();
        assert!(shown.contains("␛]0;title"), "{shown}");
        assert!(!shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}', '\u{202e}']));
    }
}
