//! Positions after Polish letters, and files that are not saved as UTF-8.

use encoding_rs::{WINDOWS_1250, mem::decode_latin1};
use serde_json::json;
use yore::code_pages::CP852;

use super::editor::{Editor, NONE, TREE, bitmap, text, with_tree};
use crate::support::Scratch;

#[test]
fn positions_are_in_the_editors_units() {
    // In UTF-8, ‘ and − are 3 bytes, ł and ą are 2, and 😀 is 4. In UTF-16 only 😀 is 2 units.
    for (unit, route, list, number) in [
        ("utf-8", ["0:0-3", "0:7-10", "0:26-27"], "0:17-18", 26),
        ("utf-16", ["0:0-1", "0:5-6", "0:22-23"], "0:13-14", 22),
        ("utf-32", ["0:0-1", "0:5-6", "0:22-23"], "0:12-13", 22),
    ] {
        let scratch = Scratch::new();
        scratch.write("łąka😀.bmp", bitmap());
        let capabilities = json!({"general": {"positionEncodings": ["utf-7", unit, "utf-16"]}});
        let mut editor = Editor::with(&scratch, capabilities, json!({}));
        assert_eq!(editor.greeting["capabilities"]["positionEncoding"], unit);
        editor.open("tekstury.dat", "7 łąka😀.bmp x");
        let rules = ["lookalike-character", "lookalike-character", "unlisted-texture"];
        let expected = [0, 1, 2].map(|at| format!("{} {}", route[at], rules[at]));
        assert_eq!(editor.open("trasa.dat", "‘s 0 −900 -600 5000 2 8"), expected);
        assert_eq!(editor.edit("trasa.dat", [0, number, 0, number + 1], "7"), expected[..2]);
        assert_eq!(editor.findings("tekstury.dat"), [format!("{list} extra-fields")]);
        assert!(editor.hover("trasa.dat", 0, number).contains("7: łąka😀.bmp, 64 × 128 pixels"));
    }
}

#[test]
fn a_listed_polish_name_finds_its_file_however_the_editor_read_the_list() {
    let list = "7 żółć.bmp x\r\n";
    let forms =
        [(WINDOWS_1250.encode(list).0, "windows-1250"), (CP852.encode(list).unwrap(), "cp852")];
    for (saved, page) in forms {
        let scratch = Scratch::with_route(TREE);
        scratch.write("ŻÓŁĆ.BMP", bitmap());
        scratch.write("tekstury.dat", &saved);
        let misread = [decode_latin1(&saved), WINDOWS_1250.decode(&saved).0, CP852.decode(&saved)];
        for buffer in misread {
            let capabilities = json!({"general": {"positionEncodings": ["utf-8"]}});
            let mut editor = Editor::with(&scratch, capabilities, json!({}));
            let x = buffer.find('x').unwrap();
            assert_eq!(
                editor.open("tekstury.dat", &buffer),
                [format!("0:{x}-{} extra-fields", x + 1)],
                "{buffer}"
            );
            assert_eq!(editor.edit("tekstury.dat", [0, x as u32, 0, 99], "// meadow"), NONE);
            let hover = editor.hover("tekstury.dat", 0, 0);
            let (facts, notice) = hover.rsplit_once('\n').unwrap();
            assert_eq!(facts, "7: texture\nŻÓŁĆ.BMP, 64 × 128 pixels\n1 use");
            assert!(
                notice.contains(&format!("read as {page}"))
                    && notice.ends_with("`encoding` setting")
            );
        }
    }
}

#[test]
fn a_closed_list_has_positions_in_its_own_code_page() {
    let scratch = Scratch::new();
    scratch.write("tekstury.dat", CP852.encode("7 łąka.bmp").unwrap());
    let capabilities = json!({"general": {"positionEncodings": ["utf-8"]}});
    let mut editor = Editor::with(&scratch, capabilities, json!({"encoding": "cp852"}));
    editor.open("trasa.dat", TREE);
    assert_eq!(editor.findings("tekstury.dat"), ["0:2-12 missing-file"]);
    assert!(
        text(&editor.diagnostics("tekstury.dat")[0]["message"])
            .starts_with("`łąka.bmp` is missing")
    );
}

#[test]
fn the_encoding_setting_names_a_dos_routes_stations_however_the_editor_read_it() {
    let route = "'z_z 0 0 0 1 // station: Łąki Małe\n'z_z 0 0 40000 0";
    let saved = CP852.encode(route).unwrap();
    let scratch = Scratch::with_route(&saved);
    for buffer in [route, &decode_latin1(&saved), &WINDOWS_1250.decode(&saved).0] {
        let mut editor = Editor::with(&scratch, json!({}), json!({"encoding": "cp852"}));
        editor.open("trasa.dat", buffer);
        assert_eq!(editor.ask("documentSymbol", "trasa.dat", json!({}))[0]["name"], "Łąki Małe");
    }
}

#[test]
fn a_windows_apostrophe_is_known_even_as_a_control_character() {
    let saved = b"\x92s 0 \x96900 -600 5000 2 7";
    let scratch = with_tree();
    scratch.write("trasa.dat", saved);
    let found = Editor::new(&scratch).open("trasa.dat", &decode_latin1(saved));
    assert_eq!(found, ["0:0-1 lookalike-character", "0:5-6 lookalike-character"]);
}

#[test]
fn an_editor_that_would_destroy_the_letters_is_warned_of() {
    let saved = WINDOWS_1250.encode("7 łąka.bmp x\n").0;
    let scratch = Scratch::with_route(TREE);
    scratch.write("łąka.bmp", bitmap());
    scratch.write("tekstury.dat", &saved);
    let found = Editor::new(&scratch).open("tekstury.dat", &String::from_utf8_lossy(&saved));
    assert_eq!(found, ["0:2-3 lost-letters", "0:11-12 extra-fields"]);
}

#[test]
fn a_byte_order_mark_is_reported_until_the_file_is_saved_without_it() {
    let route = "‘s 0 900 -600 5000 2 7";
    let marked = format!("\u{feff}{route}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [marked.as_bytes(), &utf16] {
        let scratch = with_tree();
        scratch.write("trasa.dat", saved);
        let mut editor = Editor::new(&scratch);
        assert_eq!(
            editor.open("trasa.dat", &marked),
            ["0:1-23 byte-order-mark", "0:1-2 lookalike-character"]
        );
        assert_eq!(
            editor.open("trasa.dat", route),
            ["0:0-22 byte-order-mark", "0:0-1 lookalike-character"]
        );
        assert!(text(&editor.diagnostics("trasa.dat")[0]["message"]).contains("help: choose"));
        scratch.write("trasa.dat", route);
        editor.notify(
            "textDocument/didSave",
            json!({"textDocument": {"uri": editor.uri("trasa.dat")}}),
        );
        editor.await_findings("trasa.dat", &["0:0-1 lookalike-character"]);
    }
}
