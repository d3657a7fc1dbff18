//! Names, wildcards, and files that other programs have open.

use std::{fs, thread, time::Duration};

use super::{Windows, wine};
use crate::support::{Output, Scratch};

/// `--fix` makes the 7 a 1.
const FIXABLE: &str = "'z_shp 0 0 0 7";

#[test]
#[ignore = "needs Wine and MinGW"]
fn wildcards_are_expanded_in_any_case_and_brackets_are_no_wildcard() {
    let windows = Windows::at(Scratch::new());
    for name in
        ["trasy/ŁÓDŹ.DAT", "trasy/żary.dat", "trasy/żary.txt", "[v2]/a.dat", "v/a.dat", "a b/c.dat"]
    {
        windows.folder.write(name, FIXABLE);
    }
    let checked = |pattern: &str| {
        let said = windows.run(&format!("validate '{pattern}' --format short")).stdout;
        let mut files: Vec<_> = said.lines().filter_map(|line| line.split_once(":1:")).collect();
        files.dedup_by_key(|(file, _)| *file);
        files.iter().map(|(file, _)| file.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(checked(r"trasy\*.dat"), [r"trasy\ŁÓDŹ.DAT", r"trasy\żary.dat"]);
    assert_eq!(checked(r"trasy\?ary.dat"), [r"trasy\żary.dat"]);
    assert_eq!(checked(r"[v2]\*.dat"), [r"[v2]\a.dat"]);
    assert_eq!(checked(r"[v2]\a.dat"), [r"[v2]\a.dat"]);
    assert_eq!(checked(r"a b\*.dat"), [r"a b\c.dat"]);
    assert_eq!(checked(r"trasy\łó*.dat"), [r"trasy\ŁÓDŹ.DAT"]);
    windows.fails("validate *.zip", "cannot read *.zip: no file has or can have that name");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_polish_name_in_a_list_finds_its_file_in_either_code_page() {
    let windows = Windows::at(Scratch::with_demo());
    let demo = windows.folder.list("demo");
    let bitmap = demo.iter().find(|name| name.to_lowercase().ends_with(".bmp")).unwrap();
    let bitmap = windows.folder.read(format!("demo/{bitmap}"));
    // "słup.bmp" in code page 852, and in Windows-1250.
    for (folder, name) in [("Zażółć gęślą", b"s\x88up.bmp"), ("Jaźń", b"s\xb3up.bmp")] {
        windows.folder.write(format!("{folder}/TRASA.DAT"), "'s 0 900 0 4000 1 0\r\n");
        windows.folder.write(format!("{folder}/TEKSTURY.DAT"), [b"0 ", &name[..]].concat());
        windows.folder.write(format!("{folder}/SŁUP.BMP"), &bitmap);
        let output = windows.ok(&format!("convert '{folder}' -o '{folder} 2' --format dat"));
        assert_eq!(output.stderr, "");
        let copies = windows.folder.list(&format!("{folder} 2"));
        let copy = copies.iter().find(|name| name.to_lowercase() == "słup.bmp").unwrap();
        assert!(windows.folder.read(format!("{folder} 2/{copy}")) == bitmap);
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn an_input_is_known_however_its_path_is_written() {
    let windows = Windows::at(Scratch::with_route("'s 0 900 0 4000 1 1"));
    let absolute = format!("Z:{}", windows.folder.path("trasa.dat").display());
    for name in ["TRASA.DAT", r".\trasa.dat", "trasa.dat.", &absolute] {
        windows.fails(&format!("replay . --trace '{name}'"), "one of the route's own files");
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_file_that_another_program_holds_is_named_and_nothing_changes() {
    let windows = Windows::at(Scratch::new());
    windows.folder.write("trasa.dat", "'s 0 900 0 4000 1 1");
    windows.ok("convert . -o a.gltf");
    let written = || ["a.gltf", "a.bin"].map(|name| windows.folder.read(name));
    let (before, names) = (written(), windows.folder.list(""));
    windows.folder.write("trasa.dat", "'s 0 900 0 4000 1 1\n's 0 900 0 8000 1 2");
    for held in ["a.gltf", "a.bin"] {
        // 1 is FILE_SHARE_READ.
        let mut editor = windows.start(&format!("editor {held} 1"));
        assert_eq!(editor.line(), "open");
        let message = format!("cannot write {held}: permission denied\n  help: close any program");
        windows.fails("convert . -o a.gltf", &message);
        assert!(written() == before);
        assert_eq!(windows.folder.list(""), names);
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_save_made_while_a_fix_waits_for_the_lock_is_kept() {
    let windows = Windows::at(Scratch::with_route(FIXABLE));
    let mut echo = wine("wine");
    let temp = Output::of(echo.args(["cmd", "/c", "echo %TMP%"]).output().unwrap()).stdout;
    let lock = format!(r"'{}\mechanik.lock'", temp.trim());
    let mut other = windows.start(&format!("editor {lock} lock"));
    assert_eq!(other.line(), "open");
    let mut fix = windows.command("mechanik validate . --fix");

    let fix = thread::spawn(move || Output::of(fix.output().unwrap()));
    while windows.folder.list("").len() < 2 && !fix.is_finished() {
        thread::sleep(Duration::from_millis(2));
    }
    // Long enough for it to finish, if it did not wait.
    thread::sleep(Duration::from_millis(500));
    assert_eq!(windows.folder.read("trasa.dat"), FIXABLE.as_bytes());
    windows.folder.write("trasa.dat", "'z_shp 0 0 5 7");
    drop(other);
    let output = fix.join().unwrap();
    assert!(output.code == 2 && output.stderr.contains("has changed"), "{output}");
    assert_eq!(windows.folder.list(""), ["trasa.dat"]);
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn nul_discards_an_output_but_a_route_cannot_name_a_device() {
    let windows = Windows::at(Scratch::with_route("'s 0 900 0 4000 1 0"));
    windows.ok("replay . --trace NUL");
    windows.ok("convert . --format glb -o nul");
    assert_eq!(windows.folder.list(""), ["trasa.dat"]);

    let mut zip = zip::ZipWriter::new(fs::File::create(windows.folder.path("a.zip")).unwrap());
    let members = [("trasa.dat", "'s 0 900 0 4000 1 0"), ("tekstury.dat", "0 nul.bmp")];
    for (name, text) in members.into_iter().chain([("nul.bmp", "BM")]) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    windows.fails("convert a.zip --format dat -o out", "nul.bmp is the name of a device");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_folder_in_place_of_a_file_is_called_one() {
    let windows = Windows::at(Scratch::with_demo());
    windows.fails("replay demo --run demo", "cannot read demo: it is a folder");
    windows.fails("replay demo --trace demo", "it is a folder");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_path_may_be_longer_than_260_characters() {
    let windows = Windows::at(Scratch::new());
    let deep = vec!["długa nazwa".repeat(6); 4].join("/");
    windows.ok(&format!("new '{deep}'"));
    windows.ok(&format!("straight --length 100 --append '{deep}'"));
    let route =
        String::from_utf8_lossy(&windows.folder.read(format!("{deep}/trasa.dat"))).into_owned();
    assert!(route.contains("// Straight"));
}
