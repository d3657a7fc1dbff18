//! The web server of `view`. It holds the page and the packed route in memory and reads no file,
//! so no request can reach one.

mod connections;
mod http;

use std::{
    io::{self, Read},
    net::{Ipv4Addr, Shutdown, TcpListener},
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread,
    time::{Duration, Instant, SystemTime},
};

use connections::{Connection, Connections};
use http::{Request, Response};

use crate::base::{Error, Result, msg};

/// A request for the next change is then answered with none, before a browser gives it up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// How often such a request is checked for a tab that has gone.
const CHECK_INTERVAL: Duration = Duration::from_millis(250);
const MOST_SKIPPED_BYTES: u64 = 1 << 20;

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    page: String,
    /// None for the empty page.
    route: Mutex<Option<Published>>,
    route_changed: Condvar,
}

#[derive(Clone)]
struct Published {
    version: u128,
    zip: Arc<[u8]>,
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
        let (route, route_changed) = Default::default();
        Ok(Arc::new(Self { listener, port, page, route, route_changed }))
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Gives every open page this state of the route, unless they have it.
    pub fn publish(&self, zip: Vec<u8>) {
        let mut route = self.route.lock().unwrap_or_else(PoisonError::into_inner);
        let version = match &*route {
            Some(old) if *old.zip == zip => return,
            Some(old) => old.version + 1,
            // From the clock, so that a page left open sees the route of a later server as new.
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros(),
        };
        *route = Some(Published { version, zip: zip.into() });
        self.route_changed.notify_all();
    }

    /// Answers requests until the program ends.
    pub fn serve(self: &Arc<Self>) -> ! {
        let mut connections = Connections::default();
        loop {
            let (server, connection) = (self.clone(), connections.accept(&self.listener));
            // The browser may have gone. With no thread to spare, the connection is closed.
            _ = thread::Builder::new().spawn(move || _ = server.answer(&connection));
        }
    }

    fn answer(&self, connection: &Connection) -> io::Result<()> {
        let stream = &connection.stream;
        let request = Request::read(stream)?;
        connection.note_request();
        let mut route = None;
        let response = match &request {
            Some(request) => self.response(request, connection, &mut route),
            None => Response::refusal("400 Bad Request"),
        };
        response.write(stream, request.is_none_or(|it| it.method != "HEAD"))?;
        // Closing with a body unread would reset the connection, and could lose the response.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream.take(MOST_SKIPPED_BYTES), &mut io::sink()).map(drop)
    }

    /// `route` keeps the state of the route that the response borrows.
    fn response<'a>(
        &'a self,
        request: &Request,
        connection: &Connection,
        route: &'a mut Option<Published>,
    ) -> Response<'a> {
        if !request.host.as_deref().is_some_and(|host| self.is_own(host)) {
            return Response::refusal("403 Forbidden");
        }
        if !["GET", "HEAD"].contains(&&*request.method) {
            return Response::refusal("405 Method Not Allowed").with("Allow", "GET, HEAD");
        }
        let (path, query) = request.target.split_once('?').unwrap_or((&request.target, ""));
        if path == "/" {
            return Response::new("200 OK", "text/html; charset=utf-8", self.page.as_bytes());
        }
        let known = query.strip_prefix("after=").and_then(|it| it.parse().ok());
        if path == "/route" {
            *route = self.route_after(known, connection);
        }
        match route {
            Some(route) if Some(route.version) == known => {
                Response::new("204 No Content", "text/plain", &[])
            }
            Some(route) => Response::new("200 OK", "application/zip", &route.zip)
                .with("Route-Version", route.version),
            None => Response::refusal("404 Not Found"),
        }
    }

    /// A site that points its own name at 127.0.0.1 still sends that name.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// Waits a while for a version other than the one that a page has.
    fn route_after(&self, known: Option<u128>, connection: &Connection) -> Option<Published> {
        let start = Instant::now();
        let mut route = self.route.lock().unwrap_or_else(PoisonError::into_inner);
        while Some(route.as_ref()?.version) == known
            && start.elapsed() < LONGEST_WAIT
            && !connection.is_closed()
        {
            let waited = self.route_changed.wait_timeout(route, CHECK_INTERVAL);
            route = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        route.clone()
    }
}
