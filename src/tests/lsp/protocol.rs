//! The server's life, and what must not end it.

use serde_json::{Value, json};

use super::editor::{Editor, NONE, TREE, framed, notification, range, text, with_tree};
use crate::support::Scratch;

#[test]
fn it_exits_0_only_after_a_shutdown() {
    let scratch = Scratch::new();
    let mut editor = Editor::spawn(&scratch);
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.wait(), Some(1));

    assert_eq!(Editor::new(&scratch).wait(), Some(1));

    let mut editor = Editor::new(&scratch);
    assert_eq!(editor.greeting["serverInfo"]["name"], "mechanik");
    assert_eq!(editor.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.wait(), Some(0));
}

#[test]
fn a_malformed_message_is_refused_and_the_next_is_answered() {
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    editor.open("trasa.dat", TREE);
    for (bytes, code) in [
        (framed("{\"id\": 1, "), Some(-32700)),
        (framed(""), Some(-32700)),
        (framed(b"\xff\xfe"), Some(-32700)),
        (framed("[".repeat(9999)), Some(-32700)),
        (framed("{}"), Some(-32600)),
        (b"Content-Length: many\r\n\r\n{\"a\": 1}".into(), Some(-32700)),
        (b"Content-Length: 99999999999999\r\n\r\n{}".into(), Some(-32700)),
        (b"Content-Length: 3\r\n\r\n{\"a\": \"too long\"}".into(), Some(-32700)),
        (b"hello\n\n\xff\r\nContent-Type: x\r\n\r\n{\"a\": 1}".into(), None),
        (notification("textDocument/didChange", json!({"textDocument": 5})), None),
        (notification("workspace/didChangeConfiguration", json!(7)), None),
        (framed(r#"{"id": 99, "result": null}"#), None),
    ] {
        editor.write(&bytes);
        if let Some(code) = code {
            let response = editor.response();
            assert_eq!(
                (&response["error"]["code"], response.get("id")),
                (&code.into(), Some(&Value::Null))
            );
        }
        assert!(editor.hover("trasa.dat", 0, 0).contains("sprite"));
    }
    assert_eq!(
        editor.request("textDocument/hover", json!({"position": "up"}))["error"]["code"],
        -32602
    );
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
}

/// Each request must succeed, whatever it finds.
fn ask_everything(editor: &mut Editor, name: &str, line: u32, column: u32) {
    for method in ["hover", "completion", "definition", "references"] {
        editor.ask_at(method, name, line, column);
    }
    let params = json!({"range": range([0, 0, line, column]), "context": {"diagnostics": []}});
    for method in ["inlayHint", "codeAction", "documentSymbol"] {
        editor.ask(method, name, params.clone());
    }
}

#[test]
fn every_half_typed_line_is_answered() {
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    for (name, typed) in [
        ("trasa.dat", "‘s 0 −900\u{a0}-600\r\n5000 2 7 // ż😀\r'sem 0 0 0 9 2 1 1\0\x1a"),
        ("tekstury.dat", "\u{feff}7 \"łą ka.bmp\" x\n7,"),
    ] {
        editor.open(name, "");
        let mut buffer = String::new();
        for letter in typed.chars() {
            buffer.push(letter);
            let message = editor.change(name, json!([{"text": buffer}]));
            editor.write(&message);
            editor.checked(name);
            let lines = buffer.replace("\r\n", "\n").replace('\r', "\n");
            let column = lines.rsplit('\n').next().unwrap().encode_utf16().count();
            ask_everything(&mut editor, name, lines.matches('\n').count() as u32, column as u32);
        }
        ask_everything(&mut editor, name, u32::MAX, u32::MAX);
    }
    assert!(editor.heard.iter().all(|it| it["method"] == "textDocument/publishDiagnostics"));
}

#[test]
fn a_file_outside_any_route_has_no_findings() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    for (name, content) in [
        ("notes.txt", "Remember the milk"),
        ("scores.dat", "1 2 3\n\0\0"),
        ("Cargo.toml", "[package]\nname = 5 5"),
        ("train.toml", "mass_t = 'heavy'"),
        ("gone/away.dat", ""),
    ] {
        assert_eq!(editor.open(name, content), NONE, "{name}");
        assert_eq!(editor.ask_at("hover", name, 0, 0), Value::Null);
        ask_everything(&mut editor, name, 0, 1);
    }
    ask_everything(&mut editor, "never-opened.dat", 0, 0);
}

#[test]
fn a_buffer_with_no_file_or_an_odd_uri_is_checked() {
    let scratch = Scratch::new();
    let mut editor = Editor::new(&scratch);
    assert_eq!(editor.open("untitled:Untitled-1", "'z_p 0 0 0 x"), ["0:11-12 malformed-record"]);
    scratch.write("Łódź [2]/tekstury.dat", "7 tree.bmp");
    let uri = editor.uri("") + "Łódź [2]/trasa.dat";
    let file = json!({"uri": uri, "languageId": "", "version": 1, "text": TREE});
    editor.notify("textDocument/didOpen", json!({"textDocument": file}));
    editor.await_findings("Łódź [2]/tekstury.dat", &["0:2-10 missing-file"]);
}

#[test]
fn a_burst_of_edits_is_checked_once_and_outdated_requests_are_dropped() {
    let scratch = with_tree();
    let mut editor = Editor::new(&scratch);
    editor.open("trasa.dat", TREE);
    editor.heard.clear();
    let hover = |id: &str, uri: String| {
        let params = json!({"textDocument": {"uri": uri}, "position": {"line": 0, "character": 0}});
        framed(json!({"id": id, "method": "textDocument/hover", "params": params}).to_string())
    };
    let mut burst = hover("outdated", editor.uri("trasa.dat"));
    for (column, letter) in (0..).zip("'z_p 0 0".chars()) {
        let change = json!([{"range": range([1, column, 1, column]), "text": letter}]);
        burst.extend(editor.change("trasa.dat", change));
    }
    burst.extend(hover("cancelled", editor.uri("trasa.dat")));
    burst.extend(notification("$/cancelRequest", json!({"id": "cancelled"})));
    // A pipe passes this much in one piece.
    assert!(burst.len() <= 4096);
    editor.write(&burst);
    for (id, code) in [("outdated", -32801), ("cancelled", -32800)] {
        let response = editor.response();
        assert_eq!((text(&response["id"]), &response["error"]["code"]), (id.into(), &code.into()));
    }
    assert_eq!(editor.checked("trasa.dat"), ["1:0-8 malformed-record"]);
    assert_eq!(editor.heard.len(), 1);
}
