//! The ZeroMQ connection, on its own thread. The async runtime is confined to that thread.

use std::{
    io,
    net::Ipv4Addr,
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::{
    net::{TcpListener, TcpStream},
    sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender, error::TryRecvError},
    time::{sleep, timeout},
};
use zeromq::{
    DealerSocket, Endpoint, Socket as _, SocketEvent, SocketOptions, SocketRecv, SocketSend,
    ZmqMessage, util::PeerIdentity,
};

use super::{
    message::{Incoming, Parts},
    relay,
    transport::{Backlog, CONNECT_TIME, INBOX_LENGTH, Transport},
};
use crate::{
    base::{Error, ErrorKind, Result, ToArg, msg, quoted},
    host::peer::wait_for,
};

const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(50);
/// How long to wait on close for queued messages to be sent.
const LINGER: Duration = Duration::from_secs(1);

pub(super) struct Socket {
    inbox: Receiver<Incoming>,
    outbox: Option<UnboundedSender<Parts>>,
    /// Bounds both the outbox and the `zeromq` crate's internal queue.
    backlog: Backlog,
    thread: JoinHandle<()>,
}

impl Socket {
    pub fn connect(address: &str, identity: Option<&str>) -> Result<Self> {
        let Ok(Endpoint::Tcp(host, port @ 1..)) = address.parse() else {
            return Err(Error::usage(msg!("link-bad-address", address = quoted(address))));
        };
        let identity = match identity {
            // EU07.ini uses `auto` for a random identity. Ours is text, as libzmq reserves a
            // leading zero byte.
            None | Some("auto") => random_identity().parse(),
            Some(identity) => identity.parse(),
        };
        let identity = identity.map_err(|_| Error::usage(msg!("link-long-identity")))?;
        let mut socket = Self::spawn((host.to_string(), port), identity)
            .map_err(|cause| Error::io(msg!("cannot-open-link"), cause))?;
        match socket.receive(Duration::MAX)? {
            Some(Incoming::Lost(cause)) => {
                Err(Error::new(ErrorKind::Io, msg!("no-dispatcher-at", address, cause)))
            }
            _ => Ok(socket),
        }
    }

    fn spawn(address: (String, u16), identity: PeerIdentity) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (incoming, inbox) = mpsc::channel(INBOX_LENGTH);
        let (outbox, outgoing) = mpsc::unbounded_channel();
        let backlog = Backlog::default();
        let unsent = backlog.clone();
        let thread = thread::Builder::new().spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    served = serve(address, identity, &incoming, outgoing, &unsent) => {
                        if let Err(cause) = served {
                            _ = incoming.send(Incoming::Lost(cause.to_arg())).await;
                        }
                    }
                    () = async { incoming.closed().await; sleep(LINGER).await } => {}
                }
            });
            // Do not wait for a DNS lookup that may still be pending.
            runtime.shutdown_background();
        })?;
        Ok(Self { inbox, outbox: Some(outbox), backlog, thread })
    }
}

impl Transport for Socket {
    fn carries_parts(&self) -> bool {
        true
    }

    fn receive(&mut self, wait_time: Duration) -> Result<Option<Incoming>> {
        if let Some(lost) = self.backlog.overflow() {
            return Ok(Some(lost));
        }
        wait_for(wait_time, || match self.inbox.try_recv() {
            Ok(incoming) => Some(incoming),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Incoming::Lost(msg!("link-failed").to_arg())),
        })
    }

    fn send(&self, message: Parts) {
        if let Some(outbox) = self.outbox.as_ref().filter(|_| self.backlog.check_usable(&message)) {
            _ = outbox.send(message);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outbox = None;
        self.inbox.close();
        _ = wait_for(LINGER * 2, || self.thread.is_finished().then_some(()));
    }
}

fn random_identity() -> String {
    let digits =
        PeerIdentity::new().iter().take(6).map(|byte| format!("{byte:02x}")).collect::<String>();
    format!("mechanik-{digits}")
}

/// Returns `Ok` when the outbox is closed, or the error that ended the connection.
async fn serve(
    address: (String, u16),
    identity: PeerIdentity,
    inbox: &Sender<Incoming>,
    outbox: UnboundedReceiver<Parts>,
    backlog: &Backlog,
) -> io::Result<()> {
    let dispatcher = timeout(CONNECT_TIME, dial(address))
        .await
        .map_err(|_| msg!("link-no-answer", seconds = CONNECT_TIME.as_secs()))??;
    dispatcher.set_nodelay(true)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let relay_address = format!("tcp://{}", listener.local_addr()?);
    let relay = async {
        let (socket, _) = listener.accept().await?;
        drop(listener);
        socket.set_nodelay(true)?;
        relay::relay(socket, dispatcher, inbox, backlog).await;
        Ok(())
    };
    tokio::try_join!(relay, run_dealer(&relay_address, identity, inbox, outbox)).map(drop)
}

async fn dial(address: (String, u16)) -> io::Result<TcpStream> {
    loop {
        match TcpStream::connect(&address).await {
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionRefused => {
                sleep(BETWEEN_ATTEMPTS).await
            }
            result => return result,
        }
    }
}

async fn run_dealer(
    address: &str,
    identity: PeerIdentity,
    inbox: &Sender<Incoming>,
    mut outbox: UnboundedReceiver<Parts>,
) -> io::Result<()> {
    let mut options = SocketOptions::default();
    options.peer_identity(identity).connect_timeout(CONNECT_TIME);
    let mut dealer = DealerSocket::with_options(options);
    let mut events = dealer.monitor();
    let connected = dealer.connect(address).await;
    connected.map_err(|cause| msg!("link-handshake", cause = cause.to_string()))?;
    _ = inbox.send(Incoming::Connected).await;

    let (mut sender, mut receiver) = dealer.split();
    let receive = async {
        while let Ok(message) = receiver.recv().await {
            _ = inbox
                .send(Incoming::Message(message.iter().map(|part| part.to_vec()).collect()))
                .await;
        }
    };
    let send = async {
        while let Some(parts) = outbox.recv().await {
            let mut parts = parts.into_iter();
            let mut message = ZmqMessage::from(parts.next().unwrap_or_default());
            parts.for_each(|part| message.push_back(part.into()));
            // A send failure also shows up as a disconnection, after any unread messages.
            _ = sender.send(message).await;
        }
    };
    // `recv` does not return when the peer disconnects, so watch the socket's events.
    let disconnection = async {
        while !matches!(events.recv().await, Ok(SocketEvent::Disconnected(_)) | Err(_)) {}
    };
    tokio::select! {
        () = send => Ok(()),
        () = receive => Err(msg!("link-broke-protocol").into()),
        () = disconnection => Err(msg!("link-closed").into()),
    }
}
