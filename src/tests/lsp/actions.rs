//! Fixes, and allowing a rule on a line.

use serde_json::{Value, json};

use super::editor::{Editor, NONE, each, range, text, with_actions, with_tree};

const FAULTY: &str = "‘z_d 0 0 0 -1 −4 0 0 0 // żółw\r\n’z_shp 0\u{a0}0 9000 0\r\n";

fn actions(editor: &mut Editor, name: &str, line: u32, only: Value) -> Value {
    let context = json!({"diagnostics": [], "only": only});
    editor.ask("codeAction", name, json!({"range": range([line, 0, line, 0]), "context": context}))
}

fn titles(actions: &Value) -> Vec<String> {
    each(actions, |action| text(&action["title"]))
}

/// Applies an action's edits as an editor does, to a text whose every letter is one UTF-16 unit.
fn applied(action: &Value, before: &str) -> String {
    let mut letters: Vec<char> = before.chars().collect();
    let offset = |position: &Value| {
        let [line, column] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        before.split_inclusive('\n').take(line).flat_map(str::chars).count() + column
    };
    let files = action["edit"]["changes"].as_object().unwrap();
    assert_eq!(files.len(), 1);
    let mut limit = letters.len();
    for edit in files.values().flat_map(|edits| edits.as_array().unwrap()).rev() {
        let [start, end] = ["start", "end"].map(|key| offset(&edit["range"][key]));
        assert!(end <= std::mem::replace(&mut limit, start), "edits overlap");
        letters.splice(start..end, text(&edit["newText"]).chars());
    }
    letters.into_iter().collect()
}

#[test]
fn each_fix_on_the_line_is_offered() {
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    editor.open("trasa.dat", FAULTY);
    let offered = actions(&mut editor, "trasa.dat", 1, json!(["quickfix"]));
    assert_eq!(
        titles(&offered),
        [
            "Fix lookalike-character: write `'` for `’`",
            "Fix lookalike-character: write a plain space",
            "Fix fixed-value: write `1` for `0`",
            "Allow lookalike-character on this line",
            "Allow fixed-value on this line",
        ]
    );
    assert_eq!(applied(&offered[2], FAULTY), FAULTY.replace("9000 0", "9000 1"));
    let diagnostics = editor.diagnostics("trasa.dat");
    assert!(diagnostics.as_array().unwrap().contains(&offered[2]["diagnostics"][0]));
}

#[test]
fn fix_all_does_what_validate_does_even_past_the_cap() {
    let scratch = with_tree();
    scratch.write("trasa.dat", FAULTY);
    let mut editor = Editor::with(&scratch, with_actions(), json!({"maxPerRule": 1}));
    editor.open("trasa.dat", FAULTY);
    let offered = actions(&mut editor, "trasa.dat", 0, json!(["source.fixAll"]));
    assert_eq!(titles(&offered), ["Fix all that is safe to fix (5 changes)"]);
    let fixed = applied(&offered[0], FAULTY);
    assert_eq!(fixed, "'z_d 0 0 0 -1 5 0 0 0 // żółw\r\n'z_shp 0 0 9000 1\r\n");
    scratch.ok("validate . --fix");
    assert_eq!(fixed.as_bytes(), scratch.read("trasa.dat"));
    editor.open("trasa.dat", &fixed);
    assert_eq!(actions(&mut editor, "trasa.dat", 0, Value::Null), json!([]));
}

#[test]
fn allowing_a_rule_silences_it_and_keeps_the_comment() {
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    let allow = |editor: &mut Editor, name, before: &str| {
        editor.open(name, before);
        let offered = actions(editor, name, 0, json!(["quickfix"]));
        let index = titles(&offered).iter().position(|it| it.starts_with("Allow")).unwrap();
        let after = applied(&offered[index], before);
        assert_eq!(editor.open(name, &after), NONE, "{after}");
        after
    };
    for (before, after) in [
        ("'z_z 0 0 0 1 \x1a", "'z_z 0 0 0 1 // allow: section-without-end \x1a"),
        ("'z_z 0 0 0 1 //Allow: x\r\n", "'z_z 0 0 0 1 //Allow: x, section-without-end\r\n"),
        (
            "'z_z 0 0 0 1 // station: Łąki",
            "'z_z 0 0 0 1 // station: Łąki // allow: section-without-end",
        ),
    ] {
        assert_eq!(allow(&mut editor, "trasa.dat", before), after);
    }
    assert_eq!(editor.ask("documentSymbol", "trasa.dat", json!({}))[0]["name"], "Łąki");
    assert_eq!(
        allow(&mut editor, "tekstury.dat", "7 tree.bmp\n"),
        "7 tree.bmp // allow: unused-entry\n"
    );
}

#[test]
fn an_unsafe_fix_is_offered_only_by_itself() {
    let route =
        "'s 0 900 -600 5000 1,5 7\r\n'z_p 0 0 0 40\r\n'z_p 0 0 0 40\r\n'o 0 0 1000 1000\r\n";
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    editor.open("trasa.dat", route);
    let offered = actions(&mut editor, "trasa.dat", 0, Value::Null);
    assert_eq!(
        titles(&offered),
        [
            "Fix malformed-record (unsafe): write `.` for `,`",
            "Allow malformed-record on this line",
            "Fix all that is safe to fix (1 change)",
        ]
    );
    assert_eq!(offered[0]["isPreferred"], false);
    assert_eq!(applied(&offered[0], route), route.replace(',', "."));
    assert_eq!(applied(&offered[2], route), route.replacen("'z_p 0 0 0 40\r\n", "", 1));

    let offered = actions(&mut editor, "trasa.dat", 3, Value::Null);
    assert!(titles(&offered)[0].starts_with("Fix unclosed-curve (unsafe): add `'k 0 0 1001 "));
    let closed = applied(&offered[0], route);
    assert!(closed.starts_with(&format!("{route}'k ")) && closed.ends_with("\r\n"), "{closed:?}");
    assert!(!editor.open("trasa.dat", &closed).concat().contains("unclosed-curve"));
}

#[test]
fn a_fix_is_exact_where_a_wrong_code_page_joins_two_bytes_into_a_letter() {
    let scratch = with_tree();
    scratch.write("trasa.dat", b"\x92s 0 900 -600 5000 2 7");
    let mut editor = Editor::with(&scratch, with_actions(), json!({"encoding": "shift_jis"}));
    let route = "’s 0 900 -600 5000 2 7";
    assert_eq!(editor.open("trasa.dat", route), ["0:0-1 lookalike-character"]);
    let offered = actions(&mut editor, "trasa.dat", 0, Value::Null);
    assert_eq!(applied(&offered[0], route), "'s 0 900 -600 5000 2 7");
}

#[test]
fn no_edit_is_offered_while_saving_would_destroy_letters() {
    let route = "'z_shp 0 0 9000 0 // żółw\n's 0 900 -600 5000 2 7\n'z_";
    let saved = encoding_rs::WINDOWS_1250.encode(route).0;
    let scratch = with_tree();
    scratch.write("trasa.dat", &saved);
    for (buffer, is_lost) in [(route, false), (&String::from_utf8_lossy(&saved), true)] {
        let mut editor = Editor::new(&scratch);
        let found = editor.open("trasa.dat", buffer);
        assert_eq!(found.iter().any(|it| it.ends_with("lost-letters")), is_lost);
        for offers in [
            actions(&mut editor, "trasa.dat", 0, json!(["quickfix"])),
            actions(&mut editor, "trasa.dat", 0, json!(["source.fixAll"])),
            editor.ask_at("completion", "trasa.dat", 1, 22),
            editor.ask_at("completion", "trasa.dat", 2, 3),
        ] {
            assert_eq!(offers.as_array().is_none_or(Vec::is_empty), is_lost, "{offers}");
        }
    }
}

#[test]
fn an_editor_that_takes_only_commands_gets_those() {
    let scratch = with_tree();
    let mut editor = Editor::with(&scratch, json!({"workspace": {"applyEdit": true}}), Value::Null);
    editor.open("trasa.dat", FAULTY);
    let command = actions(&mut editor, "trasa.dat", 1, json!(["quickfix"]))[2].take();
    let abilities = &editor.greeting["capabilities"];
    assert_eq!(abilities["codeActionProvider"], true);
    assert_eq!(abilities["executeCommandProvider"]["commands"], json!([command["command"]]));
    assert_eq!(command["title"], "Fix fixed-value: write `1` for `0`");

    let response = editor.request("workspace/executeCommand", command.clone());
    assert_eq!(response.get("result"), Some(&Value::Null));
    let asked = editor.heard.iter().find(|it| it["method"] == "workspace/applyEdit").unwrap();
    assert!(asked["id"].is_number());
    assert_eq!(applied(&asked["params"], FAULTY), FAULTY.replace("9000 0", "9000 1"));
    editor.edit("trasa.dat", [0; 4], "\n");
    assert_eq!(editor.request("workspace/executeCommand", command)["error"]["code"], -32801);
    assert_eq!(editor.request("workspace/executeCommand", json!(7))["error"]["code"], -32602);

    let mut unable = Editor::with(&scratch, json!({}), Value::Null);
    unable.open("trasa.dat", FAULTY);
    assert_eq!(unable.greeting["capabilities"]["codeActionProvider"], false);
    assert_eq!(actions(&mut unable, "trasa.dat", 1, Value::Null), json!([]));
}
