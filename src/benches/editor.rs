//! The language server, from a keystroke to its diagnostics.

use std::{
    fs,
    io::BufReader,
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::{
    files::RECORDS,
    measure::{Target::*, compare, mechanik, race, report},
    routes,
};

/// A route that is cut off at a round number of records may end inside a section.
const VALIDATE: &str = "validate . -W section-without-end";
const BURST: usize = 100;

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    version: i64,
}

impl Editor {
    fn open(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mechanik"));
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let path = folder.join("trasa.dat");
        let plain = path.to_str().unwrap().replace('\\', "/");
        let uri = format!("file:///{}", plain.trim_start_matches('/'));
        let mut editor = Self { server, output, uri, version: 0 };

        let saved = fs::read(path).unwrap();
        let text = encoding_rs::WINDOWS_1250.decode(&saved).0;
        let file = json!({"uri": editor.uri, "languageId": "mechanik", "version": 0, "text": text});
        editor.send(Request::new(0.into(), "initialize".into(), json!({"capabilities": {}})));
        editor.notify("textDocument/didOpen", json!({"textDocument": file}));
        editor.checks_until_current();
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// Types spaces at the start of the file, each as a message of its own, and waits for the
    /// findings. Returns how often the route was checked.
    fn type_keys(&mut self, count: usize) -> usize {
        let start = json!({"line": 0, "character": 0});
        for _ in 0..count {
            self.version += 1;
            let params = json!({
                "textDocument": {"uri": self.uri, "version": self.version},
                "contentChanges": [{"range": {"start": start, "end": start}, "text": " "}],
            });
            self.notify("textDocument/didChange", params);
        }
        self.checks_until_current()
    }

    /// Each check of a new version is published, so these are counted.
    fn checks_until_current(&mut self) -> usize {
        let mut checks = 0;
        loop {
            if let Message::Notification(it) = Message::read(&mut self.output).unwrap().unwrap()
                && it.params["version"].is_i64()
            {
                checks += 1;
                if it.params["version"] == self.version {
                    return checks;
                }
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // Waiting closes the server's input, which ends it.
        _ = self.server.wait();
    }
}

pub fn lsp() {
    let large = routes::folder(&routes::of_records(RECORDS));
    for (name, folder) in [("the demo", &*routes::demo_path()), ("100,000 records", large.path())] {
        let (mut typist, mut paster) = (Editor::open(folder), Editor::open(folder));
        let mut checks = Vec::new();
        let [validate_s, key_s, burst_s] = race(
            21,
            [&mut || mechanik(folder, VALIDATE), &mut || _ = typist.type_keys(1), &mut || {
                checks.push(paster.type_keys(BURST))
            }],
        );
        compare(&format!("a keystroke / `validate`, {name}"), key_s, validate_s, AtMost(1.2));
        compare(&format!("{BURST} keystrokes / one, {name}"), burst_s, key_s, None);
        checks.sort_unstable();
        let (median, detail) =
            (checks[checks.len() / 2], format!("at most {}", checks[checks.len() - 1]));
        report(&format!("checks of those {BURST}, {name}"), median as f64, AtMost(1.0), &detail);
    }
}
