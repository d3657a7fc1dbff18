//! A small editor that runs the server in a scratch folder.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::Scratch;

/// Only so that a server that never answers fails the test.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor<'a> {
    scratch: &'a Scratch,
    server: Child,
    messages: Receiver<Value>,
    /// The last id of a request, or version of a file.
    count: i64,
    pub greeting: Value,
    /// Every notification so far.
    pub heard: Vec<Value>,
    /// What was last published, by file name.
    published: HashMap<String, Value>,
}

pub fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

pub fn notification(method: &str, params: Value) -> Vec<u8> {
    framed(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string())
}

pub fn range([line, column, end_line, end_column]: [u32; 4]) -> Value {
    json!({
        "start": {"line": line, "character": column},
        "end": {"line": end_line, "character": end_column},
    })
}

/// `line:column-column`, or `line:column-line:column`. All count from 0.
pub fn shown(range: &Value) -> String {
    let (start, end) = (&range["start"], &range["end"]);
    let end_line =
        if start["line"] == end["line"] { String::new() } else { format!("{}:", end["line"]) };
    format!("{}:{}-{end_line}{}", start["line"], start["character"], end["character"])
}

/// A text for each item of an array.
#[track_caller]
pub fn each(items: &Value, text: impl Fn(&Value) -> String) -> Vec<String> {
    items.as_array().unwrap().iter().map(text).collect()
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// The abilities of an editor that takes code actions with their edits in them.
pub fn with_actions() -> Value {
    let kinds = json!({"codeActionKind": {"valueSet": ["quickfix", "source"]}});
    json!({"textDocument": {"codeAction": {"codeActionLiteralSupport": kinds}}})
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let headers: Vec<String> =
        output.lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
    let length = headers.first()?.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    let message: Value = serde_json::from_reader(output.take(length)).unwrap();
    assert_eq!(message["jsonrpc"], "2.0");
    Some(message)
}

impl<'a> Editor<'a> {
    /// The server is running, and has been sent nothing.
    pub fn spawn(scratch: &'a Scratch) -> Self {
        let mut command =
            scratch.command(&format!("lsp --stdio --clientProcessId={}", std::process::id()));
        // Not the workspace, so that a path which is taken from the current folder is not found.
        command.current_dir(std::env::temp_dir()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (greeting, heard, published) = Default::default();
        Self { scratch, server, messages, count: 0, greeting, heard, published }
    }

    /// With no optional ability but code actions, so it counts in UTF-16.
    pub fn new(scratch: &'a Scratch) -> Self {
        Self::with(scratch, with_actions(), Value::Null)
    }

    pub fn with(scratch: &'a Scratch, capabilities: Value, settings: Value) -> Self {
        Self::started(
            scratch,
            json!({"capabilities": capabilities, "initializationOptions": settings}),
        )
    }

    pub fn speaking(scratch: &'a Scratch, locale: &str) -> Self {
        Self::started(scratch, json!({"capabilities": with_actions(), "locale": locale}))
    }

    fn started(scratch: &'a Scratch, mut params: Value) -> Self {
        let mut editor = Self::spawn(scratch);
        params["rootUri"] = editor.uri("").into();
        editor.greeting = editor.request("initialize", params)["result"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// A name with a colon in it is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        let path = self.scratch.path(name).to_str().unwrap().replace('\\', "/");
        let parts = path.trim_start_matches('/').split('/');
        parts.fold("file://".into(), |uri, part| {
            format!("{uri}/{}", utf8_percent_encode(part, NON_ALPHANUMERIC))
        })
    }

    pub fn name(&self, uri: &Value) -> String {
        let [uri, top] = [text(uri), self.uri("")]
            .map(|it| percent_decode_str(&it).decode_utf8_lossy().into_owned());
        uri.strip_prefix(&top).unwrap_or(&uri).into()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&notification(method, params));
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).unwrap();
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.insert(self.name(&message["params"]["uri"]), message["params"].clone());
        }
        self.heard.extend(message.get("method").map(|_| message.clone()));
        message
    }

    /// The next message that is no notification.
    #[track_caller]
    pub fn response(&mut self) -> Value {
        loop {
            let message = self.receive();
            if message.get("method").is_none() {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params});
        self.write(&framed(request.to_string()));
        let response = self.response();
        assert_eq!(response["id"], self.count, "{response}");
        response
    }

    /// The result of a request about a file, which must succeed.
    #[track_caller]
    pub fn ask(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(name)});
        let response = self.request(&format!("textDocument/{method}"), params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    #[track_caller]
    pub fn ask_at(&mut self, method: &str, name: &str, line: u32, column: u32) -> Value {
        let position = json!({"line": line, "character": column});
        let context = json!({"includeDeclaration": false, "triggerKind": 1});
        self.ask(method, name, json!({"position": position, "context": context}))
    }

    #[track_caller]
    pub fn hover(&mut self, name: &str, line: u32, column: u32) -> String {
        text(&self.ask_at("hover", name, line, column)["contents"]["value"])
    }

    /// Opens a buffer, and gives its findings.
    #[track_caller]
    pub fn open(&mut self, name: &str, text: &str) -> Vec<String> {
        self.count += 1;
        let file = json!({"uri": self.uri(name), "languageId": "mechanik", "version": self.count, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": file}));
        self.checked(name)
    }

    /// The message for an edit, which is not sent yet.
    pub fn change(&mut self, name: &str, changes: Value) -> Vec<u8> {
        self.count += 1;
        let file = json!({"uri": self.uri(name), "version": self.count});
        notification(
            "textDocument/didChange",
            json!({"textDocument": file, "contentChanges": changes}),
        )
    }

    /// Replaces a range, and gives the file's findings.
    #[track_caller]
    pub fn edit(&mut self, name: &str, at: [u32; 4], text: &str) -> Vec<String> {
        let message = self.change(name, json!([{"range": range(at), "text": text}]));
        self.write(&message);
        self.checked(name)
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// Waits for the check of the latest version, and for what it found in other files.
    #[track_caller]
    pub fn checked(&mut self, name: &str) -> Vec<String> {
        while self.published.get(name).is_none_or(|params| params["version"] != self.count) {
            self.receive();
        }
        self.request("ping", Value::Null);
        self.findings(name)
    }

    /// Each as its range and its code.
    pub fn findings(&self, name: &str) -> Vec<String> {
        each(&self.diagnostics(name), |it| format!("{} {}", shown(&it["range"]), text(&it["code"])))
    }

    pub fn diagnostics(&self, name: &str) -> Value {
        self.published.get(name).map_or(json!([]), |params| params["diagnostics"].clone())
    }

    /// Waits until a file's findings are these.
    #[track_caller]
    pub fn await_findings(&mut self, name: &str, expected: &[&str]) {
        while self.findings(name) != expected {
            println!("{name} has {:?}", self.findings(name));
            self.receive();
        }
    }

    /// Closes the server's input, and gives its exit code.
    pub fn wait(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// A folder whose list has a tree of 64 × 128 pixels as number 7.
pub fn with_tree() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("tekstury.dat", "7 tree.bmp\n");
    scratch.write("tree.bmp", bitmap());
    scratch
}

pub fn bitmap() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(64, 128).write_to(&mut file, image::ImageFormat::Bmp).unwrap();
    file.into_inner()
}

pub const TREE: &str = "'s 0 900 -600 5000 2 7\n";
pub const NONE: [&str; 0] = [];
