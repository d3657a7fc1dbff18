//! Messages to and from the editor.
//!
//! `lsp_server`'s own reader ends at the first malformed message, and allocates whatever length a
//! header claims. This one reports the fault and finds the next message.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
};

use gen_lsp_types::{Notification, Request};
use lsp_server::{ErrorCode, Message, RequestId, ResponseError};
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use crate::base::{Error, MAX_FILE_BYTES, Result, msg};

const LENGTH_HEADER: &str = "content-length:";
/// Room for the largest file, with its line ends escaped.
const MOST_MESSAGE_BYTES: u64 = 2 * MAX_FILE_BYTES;
const MOST_HEADER_BYTES: u64 = 1 << 20;

pub(super) type Answer<T = Box<RawValue>> = Result<T, ResponseError>;

pub(super) fn refusal(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

pub(super) struct Incoming {
    pub message: Answer<Message>,
    /// Whether part of the next message has arrived already.
    pub is_followed: bool,
}

/// The channel closes when the input ends.
pub(super) fn listen(input: impl Read + Send + 'static) -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::with_capacity(64 << 10, input);
        while let Ok(message) = read(&mut input) {
            if sender.send(Incoming { message, is_followed: !input.buffer().is_empty() }).is_err() {
                return;
            }
        }
    });
    receiver
}

fn read(input: &mut impl BufRead) -> io::Result<Answer<Message>> {
    let length = read_headers(input)?.parse().ok().filter(|&length| length <= MOST_MESSAGE_BYTES);
    let Some(length) = length else {
        let cause = format!("Content-Length must be a number up to {MOST_MESSAGE_BYTES}");
        return Ok(Err(refusal(ErrorCode::ParseError, cause)));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    // Neovim sends a buffer's invalid bytes as they are.
    Ok(serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(|error| {
        if error.is_data() {
            refusal(ErrorCode::InvalidRequest, "this is no request, response or notification")
        } else {
            refusal(ErrorCode::ParseError, error)
        }
    }))
}

/// The value of the next `Content-Length`. Whatever is left of a faulty message is skipped.
fn read_headers(input: &mut impl BufRead) -> io::Result<String> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MOST_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // A body has no line end, so the next header may follow it on the same line.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = Some(value.trim().to_owned());
        } else if let Some(length) = length.take_if(|_| line.trim().is_empty()) {
            return Ok(length);
        }
    }
}

pub(super) struct Client<W> {
    output: W,
    last_id: u64,
}

impl<W: Write> Client<W> {
    pub fn new(output: W) -> Self {
        Self { output, last_id: 0 }
    }

    /// The editor's response is not waited for.
    pub fn ask<R: Request>(&mut self, params: &impl Serialize) -> Result<()> {
        self.last_id += 1;
        let head = [("id", self.last_id.into()), ("method", R::METHOD.as_str().into())];
        self.send(&head, ("params", params))
    }

    pub fn answer(&mut self, id: Option<&RequestId>, answer: Answer) -> Result<()> {
        match answer {
            Ok(result) => self.send(&[("id", json!(id))], ("result", &result)),
            Err(error) => self.send(&[("id", json!(id))], ("error", &error)),
        }
    }

    pub fn notify<N: Notification>(&mut self, params: &N::Params) -> Result<()> {
        self.send(&[("method", N::METHOD.as_str().into())], ("params", params))
    }

    /// The content is not made a `Value` first, as `lsp_server` would: it may be megabytes of hints.
    fn send(&mut self, head: &[(&str, Value)], content: (&str, &impl Serialize)) -> Result<()> {
        let mut write = || -> io::Result<()> {
            let head = String::from_iter(head.iter().map(|(key, it)| format!(r#""{key}":{it},"#)));
            let mut body = format!(r#"{{"jsonrpc":"2.0",{head}"{}":"#, content.0).into_bytes();
            serde_json::to_writer(&mut body, content.1)?;
            body.push(b'}');
            write!(self.output, "Content-Length: {}\r\n\r\n", body.len())?;
            self.output.write_all(&body)?;
            self.output.flush()
        };
        write().map_err(|cause| Error::io(msg!("cannot-write-editor"), cause))
    }
}
