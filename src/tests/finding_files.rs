//! Folders, zips, standard input, `--assets`, renamed lists and DOS names.

use insta::assert_snapshot;
use serde_json::json;

use crate::{
    samples::{
        ROUTE, SOUNDS, TEXTURES, assert_findings, bitmap, findings, scratch_with, whole_route,
        windows_1250, zipped,
    },
    support::Scratch,
};

/// A 16 × 32 bitmap at scale 2 is 0.8 × 1.6 m, which the square placeholder is not.
#[track_caller]
fn stderr_on_finding_everything(scratch: &Scratch, route: &str) -> String {
    assert_findings(scratch, route, &[]);
    let output = scratch.ok(&format!("convert {route} --format json -o -"));
    assert_eq!(output.json()["world"]["sprites"][0]["size"], json!([0.8, 1.6]), "{route}");
    output.stderr
}

#[track_caller]
fn assert_finds_everything(scratch: &Scratch, route: &str) {
    assert_eq!(stderr_on_finding_everything(scratch, route), "", "{route}");
}

#[test]
fn a_folder_a_file_and_a_zip_at_any_depth_and_in_any_case() {
    for prefix in ["", "Moja trasa/", "gry/mechanik/"] {
        for case in [str::to_owned, str::to_uppercase] {
            let files = whole_route(prefix).into_iter().map(|(name, bytes)| (case(&name), bytes));
            let files: Vec<_> = files.collect();
            let scratch = scratch_with(&files);
            assert_finds_everything(&scratch, ".");
            assert_finds_everything(&scratch, &format!("'{}'", files[0].0));
            assert_finds_everything(&scratch_with(&[("A.ZIP".into(), zipped(&files))]), "A.ZIP");
        }
    }
}

#[test]
fn a_listed_name_may_have_folders_spaces_quotes_and_polish_letters() {
    // The byte of Ą is ą in DOS, so the first guess is wrong, and the file is found even so.
    for (name, guess) in
        [(r"DRZEWA\STARY DĄB.BMP", "cp852"), (r#"".\drzewa/stary dąb.bmp""#, "windows-1250")]
    {
        let mut files = whole_route("");
        files[1].1 = windows_1250(&format!("7 {name}"));
        files[3].0 = "Drzewa/stary dąb.bmp".into();
        let scratch = scratch_with(&files);
        scratch.write("a.zip", zipped(&files));
        for route in [".", "a.zip"] {
            let note = format!(
                "note: {route}/tekstury.dat was read as {guess}, which is a guess; if its \
                 letters come out wrong, name its code page (cp852 for DOS) with --encoding\n"
            );
            assert_eq!(stderr_on_finding_everything(&scratch, route), note);
        }
    }
}

#[test]
fn a_missing_name_whose_letters_were_guessed_says_so() {
    for (name, is_guessed) in [("pociąg.bmp", true), ("pociag.bmp // pociąg", false)] {
        let mut files = whole_route("");
        files[1].1 = windows_1250(&format!("7 {name}"));
        let report = scratch_with(&files).ok("validate . --format json").json();
        let help = report["findings"][0]["help"].as_str().unwrap();
        assert_eq!(help.contains("tekstury.dat was read as"), is_guessed, "{help}");
        assert!(help.contains("--assets"), "{help}");
    }
}

#[test]
fn several_routes_are_all_checked_and_one_is_chosen_for_the_rest() {
    let mut files = whole_route("linia/");
    files.push(("linia/Modul.dat".into(), "'z_p 0 0 0 0".into()));
    files.push(("__MACOSX/linia/._trasa.dat".into(), ROUTE.into()));
    let scratch = scratch_with(&[("a.zip".into(), zipped(&files))]);
    assert_findings(&scratch, "a.zip", &["a.zip/linia/Modul.dat:1 zero-speed-limit"]);
    assert_snapshot!("unchosen", scratch.run("convert a.zip -o a.glb"));
    assert_snapshot!("misnamed", scratch.run("convert a.zip -o a.glb --route other"));
    for name in ["modul", "MODUL.DAT", "linia/Modul.dat"] {
        let output = scratch.ok(&format!("convert a.zip --route {name} --format dat -o -"));
        assert_eq!(output.stdout, "'z_p 0 0 0 0\r\n");
    }
    assert_finds_everything(&scratch, "a.zip --route trasa");
}

#[test]
fn routes_in_sibling_folders_go_by_their_folders() {
    let scratch = scratch_with(&[whole_route("east/"), whole_route("west/")].concat());
    scratch.write("east/tree.bmp", "");
    assert_findings(&scratch, ".", &["east/tekstury.dat:1 unreadable-file"]);
    scratch.fails("convert . -o a.glb --route trasa", 2, "east/trasa.dat, west/trasa.dat");
    assert_finds_everything(&scratch, ". --route west");
}

#[test]
fn assets_supply_lists_and_files_and_the_routes_own_come_first() {
    let mut game = whole_route("game/");
    game[1].1.extend(b"8 unused.bmp");
    let scratch = scratch_with(&game);
    scratch.write("game.zip", zipped(&game));
    scratch.write("addon/trasa.dat", ROUTE);
    scratch.write("other/tree.bmp", bitmap(4, 4));
    assert_findings(&scratch, "addon", &["addon/trasa.dat:1 missing-list"; 2]);
    assert_finds_everything(&scratch, "addon --assets game");
    assert_finds_everything(&scratch, "addon --assets game.zip --assets other");

    scratch.write("addon/tekstury.dat", TEXTURES);
    assert!(scratch.ok("convert addon -o a.glb").stderr.contains("`tree.bmp` is missing"));
    scratch.write("addon/tree.bmp", bitmap(16, 32));
    assert_finds_everything(&scratch, "addon --assets other --assets game");
    scratch.fails("validate addon --assets gmae", 2, "cannot read gmae");
}

#[test]
fn renamed_lists_are_named_beside_the_route_or_by_their_path() {
    let mut files = whole_route("s80/");
    (files[1].0, files[2].0) = ("s80/S80_TEXT.DAT".into(), "s80/s80_snd.dat".into());
    let scratch = scratch_with(&files);
    scratch.write("s80.zip", zipped(&files));
    scratch.write("elsewhere/sounds.txt", SOUNDS);
    assert_findings(&scratch, "s80", &["s80/trasa.dat:1 missing-list"; 2]);
    for route in ["s80", "s80.zip"] {
        for sounds in ["s80_snd.dat", "elsewhere/sounds.txt"] {
            let flags = format!("--textures s80_text.dat --sounds {sounds}");
            assert_finds_everything(&scratch, &format!("{route} {flags}"));
        }
    }
    scratch.fails("validate s80 --textures s81.dat", 2, "cannot read s81.dat");
    scratch.fails("parse s80 --textures tree.bmp", 1, "tree.bmp is a bitmap, not a list");
}

#[test]
fn standard_input_takes_a_route_its_json_or_a_zip() {
    let scratch = scratch_with(&whole_route(""));
    let json = scratch.ok("convert . --format json -o -").bytes;
    for input in [ROUTE.into(), json.clone(), zipped(&whole_route("a/"))] {
        assert_eq!(findings(&scratch.pipe(&input, "validate - --format json")), [""; 0]);
        assert_eq!(scratch.pipe(&input, "convert - --format json -o -").bytes, json);
    }
    scratch.fails("parse -", 1, "<stdin> is empty");
}

#[test]
fn a_name_that_leads_outside_is_reported_and_never_copied() {
    let scratch = scratch_with(&whole_route("a/b/"));
    scratch.write("secret.bmp", bitmap(4, 4));
    let absolute = scratch.path("secret.bmp").display().to_string();
    for name in [r"..\..\secret.bmp", "../../secret.bmp", &absolute] {
        scratch.write("a/b/tekstury.dat", format!("7 {name}"));
        assert_findings(&scratch, "a/b", &["a/b/tekstury.dat:1 path-outside-folder"]);
        scratch.ok("convert a/b --format dat -o out --force");
        assert_eq!(
            scratch.written("out"),
            ["bell.wav", "dzwieki.dat", "tekstury.dat", "trasa.dat"]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_outside_is_followed_only_into_assets() {
    let scratch = scratch_with(&whole_route("game/"));
    let link = |name| {
        let target = scratch.path("game").join(name);
        std::os::unix::fs::symlink(target, scratch.path("addon").join(name)).unwrap();
    };
    scratch.write("addon/trasa.dat", ROUTE);
    scratch.write("addon/tekstury.dat", TEXTURES);
    link("tree.bmp");
    assert_findings(
        &scratch,
        "addon -A missing-list",
        &["addon/tekstury.dat:1 path-outside-folder"],
    );
    link("dzwieki.dat");
    scratch.fails("validate addon", 2, "dzwieki.dat is a link that leads outside");
    assert_finds_everything(&scratch, "addon --assets game");
}

#[test]
fn a_renamed_list_is_suggested() {
    let scratch = Scratch::with_route("'s 0 900 0 900 1 0");
    scratch.write("S80_TEXT.DAT", "0 TREE.BMP");
    assert!(scratch.ok("validate .").stdout.contains("`S80_TEXT.DAT` looks like it"));
}

#[test]
fn a_dos_name_with_a_polish_letter_is_found_in_a_zip() {
    let scratch = Scratch::with_demo();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        ("trasa.dat", b"'s 0 900 0 900 1 0".to_vec()),
        ("tekstury.dat", b"0 D\xa4B.BMP".to_vec()),
        ("D_B.BMP", scratch.read("demo/dab.bmp")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, &content).unwrap();
    }
    // The writer marks any name that is not ASCII as UTF-8, so the byte is put in afterwards.
    let mut bytes = zip.finish().unwrap().into_inner();
    for at in memchr::memmem::find_iter(&bytes.clone(), b"D_B.BMP") {
        bytes[at + 1] = 0xa4;
    }
    scratch.write("old.zip", bytes);
    assert!(scratch.ok("validate old.zip").stdout.contains("no faults"));
}
