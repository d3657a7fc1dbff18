//! Findings while typing, in the route and its lists, and the settings that change them.

use std::fs;

use serde_json::json;

use super::editor::{Editor, NONE, TREE, bitmap, each, text, with_tree};
use crate::support::Scratch;

#[test]
fn the_unsaved_buffer_is_checked_on_each_change() {
    let scratch = with_tree();
    scratch.write("trasa.dat", TREE);
    let mut editor = Editor::new(&scratch);
    assert_eq!(editor.open("trasa.dat", TREE), NONE);
    assert_eq!(
        editor.edit("trasa.dat", [1, 0, 1, 0], "'z_z 0 0 9000 1\n"),
        ["1:0-4 section-without-end"]
    );
    let diagnostic = &editor.diagnostics("trasa.dat")[0];
    assert_eq!(
        diagnostic["message"],
        "this stop zone never ends\nhelp: end it with `'z_z km x z 0`"
    );
    assert_eq!((&diagnostic["severity"], &diagnostic["source"]), (&json!(1), &json!("mechanik")));
    assert_eq!(editor.edit("trasa.dat", [1, 0, 2, 0], ""), NONE);
    assert_eq!(scratch.read("trasa.dat"), TREE.as_bytes());
}

#[test]
fn the_findings_are_those_of_validate() {
    let scratch = Scratch::with_demo();
    let route = String::from_utf8_lossy(&scratch.read("demo/trasa.dat")).replace('\u{fffd}', "?");
    let route =
        route.replace(" 13 16 9", " 13 15 9").replace("'z_shp", "‘z_shp").replace("'k ", "'kk ");
    scratch.write("demo/trasa.dat", &route);
    let all = scratch.run("validate demo --format json --max-per-rule 0").json();
    let expected = each(&all["findings"], |it| {
        format!(
            "{}:{} {}",
            it["line"].as_u64().unwrap() - 1,
            it["column"].as_u64().unwrap() - 1,
            text(&it["rule"])
        )
    });
    assert!(expected.len() > 40);
    let mut editor = Editor::with(&scratch, json!({}), json!({"maxPerRule": 0}));
    editor.open("demo/trasa.dat", &route);
    let found = each(&editor.diagnostics("demo/trasa.dat"), |it| {
        format!(
            "{}:{} {}",
            it["range"]["start"]["line"],
            it["range"]["start"]["character"],
            text(&it["code"])
        )
    });
    assert_eq!(found, expected);
}

#[test]
fn a_list_and_its_route_follow_each_others_buffers() {
    let scratch = with_tree();
    scratch.write("trasa.dat", TREE);
    let mut editor = Editor::new(&scratch);
    assert_eq!(editor.open("tekstury.dat", "7 tree.bmp\n"), NONE);
    assert_eq!(editor.edit("tekstury.dat", [0, 0, 0, 1], "8"), ["0:0-1 unused-entry"]);
    assert_eq!(editor.findings("trasa.dat"), ["0:21-22 unlisted-texture"]);

    editor.open("trasa.dat", TREE);
    assert_eq!(editor.edit("trasa.dat", [0, 21, 0, 22], "8"), NONE);
    assert_eq!(editor.findings("tekstury.dat"), NONE);

    editor.close("tekstury.dat");
    editor.await_findings("trasa.dat", &["0:21-22 unlisted-texture"]);
    editor.await_findings("tekstury.dat", &["0:0-1 unused-entry"]);
    editor.close("trasa.dat");
    editor.await_findings("trasa.dat", &[]);
    editor.await_findings("tekstury.dat", &[]);
}

#[test]
fn findings_follow_the_disk_unasked() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    assert_eq!(editor.open("trasa.dat", TREE), ["0:0-22 missing-list"]);
    scratch.write("tekstury.dat", "7 art\\tree.bmp");
    editor.await_findings("tekstury.dat", &["0:2-14 missing-file"]);
    editor.await_findings("trasa.dat", &[]);
    scratch.write("ART/TREE.BMP", bitmap());
    editor.await_findings("tekstury.dat", &[]);
    fs::remove_dir_all(scratch.path("")).unwrap();
    editor.await_findings("trasa.dat", &["0:0-22 missing-list"]);
}

#[test]
fn a_shared_list_is_reported_once_and_a_renamed_one_is_found() {
    let scratch = Scratch::new();
    for name in ["a.dat", "b.dat", "s80.dat"] {
        scratch.write(name, TREE);
    }
    scratch.write("s80_text.dat", "7 oak.bmp");
    let mut editor = Editor::new(&scratch);
    // Number 8 may serve another route, so it is not called unused.
    assert_eq!(editor.open("tekstury.dat", "7 tree.bmp\n8 bush.bmp"), ["0:2-10 missing-file"]);
    assert_eq!(editor.findings("s80_text.dat"), NONE);
    let found = editor.open("s80_text.dat", "7 oak.bmp\n9 elm.bmp");
    assert!(
        found.ends_with(&["0:2-9 missing-file".into(), "1:0-1 unused-entry".into()]),
        "{found:?}"
    );
}

#[test]
fn a_list_with_no_route_is_checked_by_itself() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    let found = editor.open("dzwieki.dat", "0 bell.wav\n0 horn.wav\n2\n");
    assert_eq!(found, ["1:0-1 listed-twice", "2:0-1 malformed-record"]);
}

#[test]
fn settings_name_the_assets_the_lists_and_the_levels() {
    let scratch = Scratch::new();
    scratch.write("game/tree.bmp", bitmap());
    scratch.write("lists/mine.txt", "7 tree.bmp");
    let settings =
        json!({"textures": "lists/mine.txt", "rules": {"warnings": "error", "stray-line": "off"}});
    let mut editor = Editor::with(&scratch, json!({}), settings);
    assert_eq!(editor.open("route/trasa.dat", &format!("A title\n{TREE}")), NONE);
    let missing = &editor.diagnostics("lists/mine.txt")[0];
    assert_eq!(missing["severity"], 1);
    assert!(text(&missing["message"]).contains("with the `assets` setting, or"), "{missing}");

    let settings = json!({"mechanik": {"assets": ["game"], "rules": []}});
    editor.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
    editor.await_findings("route/trasa.dat", &["0:0-7 stray-line"]);
    editor.await_findings("lists/mine.txt", &[]);
    fs::remove_file(scratch.path("game/tree.bmp")).unwrap();
    editor.await_findings("lists/mine.txt", &["0:2-10 missing-file"]);
}

#[test]
fn a_faulty_setting_is_named_and_the_others_hold() {
    let scratch = Scratch::new();
    let settings = json!({
        "asets": [], "assets": "nowhere", "encoding": "polish", "maxPerRule": 2, "sounds": "none.dat",
        "rules": {"back-fase": "off", "obstacle": "loud", "stray-line": "error"}, "train": 5,
    });
    let mut editor = Editor::with(&scratch, json!({}), settings.clone());
    assert_eq!(editor.open("trasa.dat", "a\nb\nc\nd\ne\n'z_p 0 0 0 40"), ["0:0-1 load"]);
    assert_eq!(
        editor.diagnostics("trasa.dat")[0]["message"],
        "cannot read none.dat: no such file or folder"
    );
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"sounds": null}}));
    editor.await_findings("trasa.dat", &["0:0-1 stray-line", "1:0-1 stray-line"]);
    assert!(text(&editor.diagnostics("trasa.dat")[1]["message"]).contains("\n3 more of this rule"));

    assert_eq!(editor.diagnostics("trasa.dat")[0]["severity"], 1);

    let shown = editor.heard.iter().filter(|it| it["method"] == "window/showMessage");
    let shown: Vec<String> = shown.map(|it| text(&it["params"]["message"])).collect();
    let words = [
        "nearest key is `assets`",
        "nowhere: no such",
        "no known code page",
        "`back-face`",
        "`loud`",
        "`train`",
    ];
    assert_eq!(shown.len(), words.len(), "{shown:#?}");
    for words in words {
        assert!(shown.iter().any(|message| message.contains(words)), "{words} in {shown:#?}");
    }
}

#[test]
fn a_finding_in_a_zipped_list_goes_on_the_routes_first_line() {
    let scratch = Scratch::new();
    let mut zip = zip::ZipWriter::new(fs::File::create(scratch.path("game.zip")).unwrap());
    zip.start_file("tekstury.dat", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, b"\n7 tree.bmp").unwrap();
    zip.finish().unwrap();
    let mut editor = Editor::with(&scratch, json!({}), json!({"assets": ["game.zip"]}));
    assert_eq!(editor.open("trasa.dat", TREE), ["0:0-22 missing-file"]);
    let message = text(&editor.diagnostics("trasa.dat")[0]["message"]);
    assert!(message.contains("game.zip/tekstury.dat:2: `tree.bmp` is missing"), "{message}");
    assert_eq!(editor.ask_at("definition", "trasa.dat", 0, 21), json!([]));
}
