//! A relay between the dispatcher's TCP connection and the `zeromq` socket.
//!
//! That crate allocates whatever length a peer declares for its next message, and aborts if the
//! allocation fails. It has no size limit and accepts no custom stream, so its traffic goes through
//! this relay, which drops oversized messages as they arrive. The relay also tracks when sent data
//! has actually been written, which the crate does not expose.

use std::io;

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::mpsc::Sender,
};

use super::{message::Incoming, transport::Backlog};

/// Including all parts and their headers.
pub(super) const LONGEST_MESSAGE_BYTES: usize = 4096;

/// From ZMTP 3.0.
const GREETING_BYTES: u64 = 64;
const MORE: u8 = 1;
const LONG: u8 = 2;
const COMMAND: u8 = 4;

/// Runs until both sides have closed. Bytes written to the dispatcher are subtracted from
/// `backlog`.
pub(super) async fn relay(
    mut socket: TcpStream,
    mut dispatcher: TcpStream,
    inbox: &Sender<Incoming>,
    backlog: &Backlog,
) {
    let (from_socket, mut to_socket) = socket.split();
    let (from_dispatcher, mut to_dispatcher) = dispatcher.split();
    // However a direction ends, shut it down so that its reader sees end of stream.
    tokio::join!(
        async {
            _ = pass_in(BufReader::new(from_dispatcher), &mut to_socket, inbox).await;
            _ = to_socket.shutdown().await;
        },
        async {
            _ = pass_out(from_socket, &mut to_dispatcher, backlog).await;
            _ = to_dispatcher.shutdown().await;
        },
    );
}

async fn pass_in(
    mut from: impl AsyncRead + Unpin,
    to: &mut (impl AsyncWrite + Unpin),
    inbox: &Sender<Incoming>,
) -> io::Result<()> {
    tokio::io::copy(&mut (&mut from).take(GREETING_BYTES), to).await?;
    let mut is_ready = false;
    loop {
        match read_message(&mut from).await? {
            // Only the first command, the ZMTP 3.0 handshake, is forwarded. Later ones are
            // heartbeats.
            Some(message) if message[0] & COMMAND != 0 && is_ready => {}
            Some(message) => to.write_all(&message).await?,
            None if is_ready => _ = inbox.send(Incoming::Oversized).await,
            None => return Ok(()),
        }
        is_ready = true;
    }
}

/// Returns the message's raw bytes, or `None` if it is oversized.
async fn read_message(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
    let (mut message, mut has_parts) = (Some(Vec::new()), false);
    loop {
        let flags = from.read_u8().await?;
        // Reject a command inside a multi-part message: the socket would keep buffering the parts.
        has_parts |= flags & MORE != 0;
        if has_parts && flags & COMMAND != 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let length_bytes = if flags & LONG == 0 { 1 } else { 8 };
        let mut length = [0; 8];
        from.read_exact(&mut length[8 - length_bytes..]).await?;
        if let Some(bytes) = &mut message {
            bytes.push(flags);
            bytes.extend(&length[8 - length_bytes..]);
        }
        let length = u64::from_be_bytes(length);
        message.take_if(|bytes| {
            length.saturating_add(bytes.len() as u64) > LONGEST_MESSAGE_BYTES as u64
        });
        let mut body = (&mut *from).take(length);
        match &mut message {
            Some(bytes) => _ = body.read_to_end(bytes).await?,
            None => _ = tokio::io::copy(&mut body, &mut tokio::io::sink()).await?,
        }
        if body.limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if flags & MORE == 0 {
            return Ok(message);
        }
    }
}

async fn pass_out(
    mut from: impl AsyncRead + Unpin,
    to: &mut (impl AsyncWrite + Unpin),
    backlog: &Backlog,
) -> io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    while let length @ 1.. = from.read(&mut buffer).await? {
        to.write_all(&buffer[..length]).await?;
        backlog.note_sent(length);
    }
    Ok(())
}
