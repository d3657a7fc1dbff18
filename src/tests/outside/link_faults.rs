//! A dispatcher that is absent, leaves, or sends what it should not.

use std::{
    io::Write,
    net::{TcpListener, TcpStream},
};

use super::{
    GREEN, events,
    link::{SPEED, line},
    peer::{COMMAND, LONG, MORE, Peer, frame, int},
    straight,
};

#[test]
fn a_wrong_address_or_identity_is_refused() {
    let scratch = line();
    for address in ["127.0.0.1:5555", "tcp://127.0.0.1", "tcp://127.0.0.1:0", "ipc://pipe"] {
        scratch.fails(&format!("replay . --link {address}"), 2, "write tcp://HOST:PORT");
    }
    let flags = format!("--link tcp://127.0.0.1:1 --identity {}", "x".repeat(256));
    scratch.fails(&format!("replay . {flags}"), 2, "at most 255 bytes");
}

#[cfg(not(windows))]
#[test]
fn copydata_is_only_for_windows() {
    line().fails("replay . --link copydata", 2, "which only Windows can do");
}

#[test]
fn an_absent_dispatcher_is_an_error() {
    // The near end of a connection is a port that nobody listens on and no other test can take.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = format!("tcp://{}", connection.local_addr().unwrap());
    line().fails(
        &format!("replay . --link {address}"),
        2,
        &format!("no dispatcher at {address}: nothing answered"),
    );
}

#[test]
fn a_server_that_does_not_greet_is_an_error() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    line().fails(&format!("replay . --link tcp://{address}"), 2, "the ZeroMQ handshake failed");
}

#[test]
fn a_dispatcher_that_leaves_takes_its_orders_and_the_pace_with_it() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--pace 0.01 --strict");
    peer.send(2, &[b"sem1_stop"]);
    peer.command("SetVelocity", 0.0);
    peer.send_frame(13, b"\x01\x01*");
    drop(peer);
    let output = replay.finish();
    assert_eq!(output.code, 0, "{output}");
    assert_eq!(
        output.stderr,
        "warning: the dispatcher has gone: the connection was closed; the run goes on\n"
    );
    assert_eq!(events(&output.json(), "signal-changed", "aspect"), ["S1", "S2"]);
}

#[test]
fn bad_messages_are_ignored_and_counted() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--pace 1000 --strict");
    let (nan, huge) = (f32::NAN.to_be_bytes(), vec![b'x'; 3 << 20]);
    let messages: [(i32, &[&[u8]]); 15] = [
        (2, &[b"\x1b[2J"]),
        (2, &[b"sem0_stop"]),
        (2, &[b"sem4_stop"]),
        (2, &[b"sem01_stop"]),
        (2, &[b"sem1_stop", b"extra"]),
        (2, &[&huge]),
        (2, &[&b""[..]; 5000]),
        (3, &[&nan, &nan, b"SetVelocity", b"player"]),
        (3, &[&int(0), &int(0), b"SetVelocity", b"ghost"]),
        (3, &[&int(0), &int(0), b"Fly", b"player"]),
        (4, &[b"t4"]),
        (5, &[b""]),
        (8, &[&int(1), &nan]),
        (8, &[&int(2), b"\0"]),
        (-1, &[b""]),
    ];
    let frames = [
        vec![],
        b"EU08\0\0\0\0".into(),
        b"EU07\0".into(),
        frame(2, b"\xffsem1_stop\0"),
        frame(2, b"\x09sem1_sto"),
        frame(0, &[0; 249]),
        frame(12, b"\x05stop1\0"),
        frame(14, b""),
    ];
    peer.send(messages[0].0, messages[0].1);
    peer.vehicle();
    messages[1..].iter().for_each(|(code, values)| peer.send(*code, values));
    frames.iter().for_each(|frame| peer.send_part(0, frame));
    // A heartbeat is no message, good or bad.
    peer.send_part(COMMAND, b"\x04PING\0\0");
    peer.send(0, &[&int(0)]);
    assert_eq!(peer.receive(), [int(0), int(1), int(1)]);
    assert_eq!(peer.vehicle()[SPEED], 0.0);
    peer.pause(false);
    peer.await_event("run_ended");

    let output = replay.finish();
    assert_eq!(output.code, 0, "{output}");
    let warnings: Vec<&str> = output.stderr.lines().collect();
    assert_eq!(
        warnings[0],
        "warning: ignoring a message from the dispatcher: there is no event `␛[2J`"
    );
    assert_eq!(warnings[5..], ["warning: ignored 23 messages from the dispatcher"]);
    assert_eq!(output.json(), scratch.ok("replay . --format json").json());
}

#[test]
fn an_announced_length_reserves_no_memory() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--strict");
    peer.send_part(MORE, &int(2));
    peer.stream.write_all(&[&[LONG][..], &(1u64 << 60).to_be_bytes(), b"sem"].concat()).unwrap();
    drop(peer);
    let output = replay.finish();
    assert!(output.code == 0 && output.stderr.contains("the dispatcher has gone"), "{output}");
}

#[test]
fn a_dispatcher_that_asks_and_never_reads_is_dropped() {
    // Each answer is about 30 kB, so these fill every buffer on the way.
    let scratch = straight(1100, &(1..1000).map(|at_m| (at_m, GREEN)).collect::<Vec<_>>());
    let (mut peer, replay) = Peer::start(&scratch, "--strict");
    peer.stream.write_all(&b"\x01\x04\0\0\0\x04\0\x01*".repeat(3000)).unwrap();
    let output = replay.finish();
    assert!(
        output.code == 0 && output.stderr.contains("it does not read its messages"),
        "{output}"
    );
}

#[test]
fn a_dispatcher_that_would_fill_the_log_is_dropped() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--strict");
    let clear = frame(2, b"\x0asem1_clear\0");
    _ = peer.stream.write_all(&[&[0, clear.len() as u8][..], &clear].concat().repeat(200_002));
    let output = replay.finish();
    assert!(
        output.code == 0 && output.stderr.contains("more orders than a run can keep"),
        "{output}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_paused_run() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "");
    peer.vehicle();
    replay.press_ctrl_c();
    let output = replay.finish();
    assert_eq!((output.code, &*output.stdout, &*output.stderr), (130, "", ""));
}
