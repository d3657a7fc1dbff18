//! The web server of `view`. It holds the page and the packed route in memory and reads no file,
//! so no request can reach one.

use std::{
    io::{self, Cursor},
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread,
    time::{Duration, SystemTime},
};

use tiny_http::{Header, Method, Request, Response, StatusCode};

use crate::base::{Error, Result, msg};

/// A request for the next change is then answered with none, so that closed tabs leave no thread.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub(crate) struct Server {
    http: tiny_http::Server,
    port: u16,
    page: Arc<[u8]>,
    route: Mutex<Published>,
    route_changed: Condvar,
}

#[derive(Clone)]
struct Published {
    version: u128,
    zip: Option<Arc<[u8]>>,
}

impl Server {
    /// Listens on loopback. Port 0 is any free one.
    pub fn bind(port: u16, page: String) -> Result<Arc<Self>> {
        let failure = |cause: io::Error| {
            let is_taken = cause.kind() == io::ErrorKind::AddrInUse;
            let cause = if is_taken { io::Error::from(msg!("port-in-use")) } else { cause };
            Error::io(msg!("cannot-listen", port), cause)
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        let port = listener.local_addr().map_err(failure)?.port();
        let http = tiny_http::Server::from_listener(listener, None)
            .map_err(|cause| failure(io::Error::other(cause)))?;
        // From the clock, so that a page left open sees the route of a later server as new.
        let version = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let route = Mutex::new(Published { version, zip: None });
        Ok(Arc::new(Self {
            http,
            port,
            page: page.into_bytes().into(),
            route,
            route_changed: Condvar::new(),
        }))
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Gives every open page this state of the route, unless they have it.
    pub fn publish(&self, zip: Vec<u8>) {
        let mut route = self.route.lock().unwrap_or_else(PoisonError::into_inner);
        if route.zip.as_deref() != Some(&zip) {
            *route = Published { version: route.version + 1, zip: Some(zip.into()) };
            self.route_changed.notify_all();
        }
    }

    /// Answers requests for as long as it can listen.
    pub fn serve(self: &Arc<Self>) -> Error {
        loop {
            match self.http.recv() {
                Ok(request) => {
                    let server = self.clone();
                    // With no thread to spare, the dropped request is answered with an error.
                    _ = thread::Builder::new().spawn(move || server.answer(request));
                }
                Err(cause) => return Error::io(msg!("cannot-listen", port = self.port), cause),
            }
        }
    }

    fn answer(&self, request: Request) {
        let text = |status, text: &str| response(status, "text/plain", text.as_bytes().into());
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let response = match path {
            _ if !self.is_own_host(&request) => {
                text(403, "This server answers only to its own address.")
            }
            _ if !matches!(request.method(), Method::Get | Method::Head) => {
                text(405, "Only GET is served.")
            }
            "/" => response(200, "text/html; charset=utf-8", self.page.clone()),
            "/route" => match self
                .route_after(query.strip_prefix("after=").and_then(|it| it.parse().ok()))
            {
                Published { version, zip: Some(zip) } => response(200, "application/zip", zip)
                    .with_header(header("Route-Version", &version.to_string())),
                _ => text(204, ""),
            },
            _ => text(404, "There is only the page here."),
        };
        // The browser may have gone.
        _ = request.respond(response);
    }

    /// A site that points its own name at 127.0.0.1 still sends that name.
    fn is_own_host(&self, request: &Request) -> bool {
        let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
        let (Some(host), None) = (hosts.next(), hosts.next()) else { return false };
        let host = host.value.as_str().to_ascii_lowercase();
        let (name, port) = host.split_once(':').unwrap_or((&host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// Waits for a version other than the one that a page has. It has no zip if none came.
    fn route_after(&self, known: Option<u128>) -> Published {
        let route = self.route.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self
            .route_changed
            .wait_timeout_while(route, LONGEST_WAIT, |route| Some(route.version) == known);
        let (route, wait) = waited.unwrap_or_else(PoisonError::into_inner);
        Published { version: route.version, zip: route.zip.clone().filter(|_| !wait.timed_out()) }
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

fn response(status: u16, content_type: &str, body: Arc<[u8]>) -> Response<Cursor<Arc<[u8]>>> {
    let headers = [
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let (headers, length) = (headers.map(|(name, value)| header(name, value)).into(), body.len());
    Response::new(StatusCode(status), headers, Cursor::new(body), Some(length), None)
}
