//! As much of HTTP as the page needs: one request with no body on each connection.

use std::io::{self, Read, Write};

const LONGEST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 100;

pub(super) struct Request {
    pub method: String,
    pub target: String,
    /// None unless it names exactly one.
    pub host: Option<String>,
}

impl Request {
    /// None if what came is no request.
    pub fn read(mut stream: impl Read) -> io::Result<Option<Self>> {
        let (mut head, mut length) = (vec![0; LONGEST_HEAD_BYTES], 0);
        while length < head.len() {
            length += match stream.read(&mut head[length..])? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => count,
            };
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            match parsed.parse(&head[..length]) {
                Ok(httparse::Status::Complete(_)) => return Ok(Self::of(&parsed)),
                Ok(httparse::Status::Partial) => {}
                Err(_) => break,
            }
        }
        Ok(None)
    }

    fn of(parsed: &httparse::Request) -> Option<Self> {
        let mut hosts = parsed.headers.iter().filter(|it| it.name.eq_ignore_ascii_case("Host"));
        let host = hosts.next().filter(|_| hosts.next().is_none());
        Some(Self {
            method: parsed.method?.into(),
            target: parsed.path?.into(),
            host: host.map(|it| String::from_utf8_lossy(it.value).to_ascii_lowercase()),
        })
    }
}

pub(super) struct Response<'a> {
    /// With its reason, as in `200 OK`.
    pub status: &'static str,
    pub headers: Vec<(&'static str, String)>,
    pub body: &'a [u8],
}

impl<'a> Response<'a> {
    pub fn new(status: &'static str, content_type: &str, body: &'a [u8]) -> Self {
        let headers = [
            ("Content-Type", content_type),
            ("Content-Length", &body.len().to_string()),
            ("Cache-Control", "no-store"),
            ("Connection", "close"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        Self { status, headers: headers.map(|(name, value)| (name, value.into())).into(), body }
    }

    pub fn refusal(status: &'static str) -> Self {
        Self::new(status, "text/plain", status.as_bytes())
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    pub fn write(&self, mut stream: impl Write, has_body: bool) -> io::Result<()> {
        let lines = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        let head = format!("HTTP/1.1 {}\r\n{}\r\n", self.status, String::from_iter(lines));
        stream.write_all(head.as_bytes())?;
        stream.write_all(if has_body { self.body } else { &[] })
    }
}
