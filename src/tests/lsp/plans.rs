//! Plans, which are built to be checked.

use serde_json::{Value, json};

use super::editor::{Editor, NONE, range, text};
use crate::{project::read, support::Scratch};

/// `things` are on line 4, counted from 0.
fn plan(things: &str) -> String {
    format!(
        "version = 1\nline = [\n{{ station = \"Łąki\", length_m = 300 }},\n{{ straight_m = 900, things = [\n{things}\n] }},\n{{ station = \"Borki\", length_m = 300 }},\n]\n"
    )
}

fn message(editor: &Editor, name: &str) -> String {
    text(&editor.diagnostics(name)[0]["message"])
}

#[test]
fn a_fault_of_an_unsaved_plan_has_its_exact_range() {
    let scratch = Scratch::new();
    assert_eq!(Editor::new(&scratch).open("my.toml", &read("src/assets/starter/line.toml")), NONE);
    // Ł and ą are two bytes each.
    for (unit, start) in [("utf-16", 20), ("utf-8", 22)] {
        let capabilities = json!({"general": {"positionEncodings": [unit]}});
        let mut editor = Editor::with(&scratch, capabilities, json!({}));
        assert_eq!(editor.open("my.toml", &plan("")), NONE);
        let found = editor.edit("my.toml", [2, start, 2, start + 6], "lenght");
        assert_eq!(found, [format!("2:{start}-{} plan-mistake", start + 8)]);
        let message = message(&editor, "my.toml");
        assert!(!message.contains("my.toml") && message.contains("`length_m`"), "{message}");
        assert_eq!(editor.edit("my.toml", [2, start, 2, start + 6], "length"), NONE);
    }
}

#[test]
fn a_half_typed_plan_is_answered() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    let mut buffer = String::new();
    for letter in "\u{feff}[[line]]\r\nstation = „Łą😀\"\n".chars() {
        buffer.push(letter);
        let found = editor.open("line.toml", &buffer);
        assert!(
            !found.is_empty() && found.iter().all(|it| it.ends_with(" plan-mistake")),
            "{buffer:?}: {found:?}"
        );
    }
    assert!(editor.findings("line.toml")[0].starts_with("1:10-"));
    let params = json!({"range": range([0, 0, 9, 0]), "context": {"diagnostics": []}});
    assert_eq!(editor.ask("codeAction", "line.toml", params), Value::Null);
    assert_eq!(editor.ask_at("completion", "line.toml", 2, 0), Value::Null);
}

#[test]
fn a_plan_follows_its_part_in_the_editor_and_on_the_disk() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    let found =
        editor.open("line.toml", &plan(r#"{ at_m = 300, kind = "part", file = "part.dat" }"#));
    assert!(matches!(&found[..], [one] if one.starts_with("4:")), "{found:?}");
    assert!(message(&editor, "line.toml").contains("part.dat"));
    scratch.write("part.dat", "'z_shp 0 0 0 1\n");
    editor.await_findings("line.toml", &[]);

    editor.open("part.dat", "'z_shp 0 0 0 1\n'z_s 0 0 100 1\n");
    assert!(message(&editor, "line.toml").contains("section-without-end"));
    editor.edit("part.dat", [1, 0, 2, 0], "");
    assert_eq!(editor.findings("line.toml"), NONE);

    // A list that lies beside a plan is not the plan's.
    assert_eq!(editor.open("tekstury.dat", "7 a.bmp"), ["0:0-1 unused-entry"]);
}

#[test]
fn a_finding_in_a_part_is_shown_there_and_at_the_top_of_the_plan() {
    let scratch = Scratch::new();
    let corners = "2000 400 0 2000 400 900 2900 400 900 2900 400 0";
    scratch.write("part.dat", format!("#t 0 4 {corners} 0 0 0 0 0 0 0 0 0 1 1 1 8 0 16 6\n"));
    scratch.write("tekstury.dat", "0 a.bmp");
    scratch.write("a.bmp", super::editor::bitmap());
    let mut editor = Editor::new(&scratch);
    let found =
        editor.open("line.toml", &plan(r#"{ at_m = 300, kind = "part", file = "part.dat" }"#));
    assert_eq!(found, ["0:0-11 could-be-level"], "{}", editor.diagnostics("line.toml"));
    assert!(message(&editor, "line.toml").contains("part.dat:1: this `#t` is level"));
    assert_eq!(editor.findings("part.dat"), ["0:0-87 could-be-level"]);
}

#[test]
fn every_mistake_is_shown_in_the_language_of_the_editor() {
    let scratch = Scratch::new();
    let mut editor = Editor::speaking(&scratch, "pl-PL");
    let found = editor.open(
        "line.toml",
        &plan("{ at_m = 300, kind = 'subway' },\n{ at_m = -1, kind = 'bridge' }"),
    );
    assert_eq!(found, ["4:21-29 plan-mistake", "5:9-11 plan-mistake"]);
    assert!(message(&editor, "line.toml").starts_with("`kind` przyjmuje"));
    editor.open("trasa.dat", "'s 0 900 -600 5000 2 7");
    let hover = editor.ask_at("hover", "trasa.dat", 0, 6).to_string();
    assert!(hover.contains("jednostki w prawo") && hover.contains("4,5 m w prawo"), "{hover}");
}
