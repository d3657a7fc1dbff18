//! The link by WM_COPYDATA.

use std::thread::{self, JoinHandle};

use super::{Running, Windows};
use crate::{
    outside::{events, link::line, peer::frame},
    support::{Output, Scratch},
};

/// "EU07" as a little-endian number.
const SIGNATURE: &str = "37305545";
const GO_ON: &[u8] = b"\x02\0\0\0\0\0\0\0\0\0\0\0";

/// peers/probe.c
struct Probe(Running);

impl Probe {
    fn open(windows: &Windows, class_and_title: &str) -> Self {
        let mut probe = windows.start(&format!("probe {class_and_title}"));
        assert_eq!(probe.line(), "open");
        Self(probe)
    }

    /// Starts a replay, which the probe pauses. Returns the frames that came before the pause.
    fn attach(&mut self, windows: &Windows, flags: &str) -> (Vec<Vec<u8>>, JoinHandle<Output>) {
        let mut replay =
            windows.command(&format!("mechanik replay . --link copydata --format json {flags}"));
        let replay = thread::spawn(move || Output::of(replay.output().unwrap()));
        (std::iter::repeat_with(|| self.receive()).take_while(|it| it[4] != 5).collect(), replay)
    }

    fn send(&mut self, signature: &str, bytes: &[u8]) {
        self.0.tell(&format!("{signature} {}", hex::encode(bytes)));
    }

    fn receive(&mut self) -> Vec<u8> {
        let line = self.0.line();
        hex::decode(line.strip_prefix(&format!("EU07 {SIGNATURE} ")).expect(&line)).unwrap()
    }

    fn hang(&mut self) {
        self.0.tell("hang");
        while self.0.line() != "hung" {}
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn the_example_dispatcher_holds_a_semaphore_and_then_clears_it() {
    let windows = Windows::at(Scratch::with_demo());
    let mut dispatcher = windows.start("dispatcher");
    assert_eq!(dispatcher.line(), "waiting for a train");
    let output =
        windows.ok("replay demo --link copydata --pace 50 --until 1.5km --strict --format json");
    assert_eq!(output.stderr, "");
    let said = [(); 6].map(|()| dispatcher.line()).join(" ");
    assert_eq!(said, "sem3_stop sem1_passed sem2_passed sem3_clear sem3_passed run_ended");
    // The third semaphore stands at 1,230 m, far from any station.
    let run = output.json();
    let [stop_m] = events(&run, "stop", "at_m")[..] else { panic!("{output}") };
    assert!((1130.0..1230.0).contains(&stop_m.as_f64().unwrap()), "{stop_m}");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_frame_needs_both_signatures_and_may_have_any_padding() {
    let windows = Windows::at(line());
    let mut probe = Probe::open(&windows, "TEU07SRK Box");
    let (opening, replay) = probe.attach(&windows, "--from 450 --pace 1000 --strict");
    let names: [(_, &[u8]); 5] = [
        (9, b"\x02t0\0"),
        (9, b"\x02t1\0"),
        (8, b"\x02t2\0"),
        (9, b"\x02t3\0"),
        (11, b"\x05stop1\0"),
    ];
    assert_eq!(opening, names.map(|(code, name)| frame(code, name)));

    let hold = frame(2, b"\x09sem3_stop\0");
    probe.send("38305545", &hold);
    probe.send(SIGNATURE, &[b"EU08", &hold[4..]].concat());
    probe.send(SIGNATURE, b"");
    let question = frame(4, b"\x02t1\0");
    probe.send(SIGNATURE, &[&question[..], &[0xcc; 2000]].concat());
    assert_eq!(probe.receive(), question);

    probe.send(SIGNATURE, &frame(5, GO_ON));
    while probe.receive() != frame(2, b"\x09run_ended\0\x06player\0") {}
    let output = replay.join().unwrap();
    assert!(
        output.code == 0 && output.stderr.ends_with("ignored 2 messages from the dispatcher\n")
    );
    assert!(events(&output.json(), "signal-changed", "aspect").is_empty());
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_dispatcher_that_exits_or_hangs_in_a_pause_takes_its_orders_with_it() {
    let windows = Windows::at(line());
    for (hangs, cause) in [(false, "was closed"), (true, "did not respond for 5 s")] {
        // This one is found by its title.
        let mut probe = Probe::open(&windows, "TForm1 TEU07SRK");
        let (_, replay) = probe.attach(&windows, "--pace 0.01 --strict");
        let hold = frame(2, b"\x09sem1_stop\0");
        probe.send(SIGNATURE, &hold);
        assert_eq!(probe.receive(), hold);
        if hangs {
            probe.hang();
        } else {
            probe.0.child.stdin = None;
        }
        let output = replay.join().unwrap();
        let warning =
            format!("warning: the dispatcher has gone: its window {cause}; the run goes on\n");
        assert_eq!((output.code, &output.stderr), (0, &warning));
        assert_eq!(events(&output.json(), "signal-changed", "aspect"), ["S1", "S2"]);
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_dispatcher_that_is_absent_or_already_hung_is_an_error() {
    let windows = Windows::at(line());
    windows.fails("replay . --link copydata --identity me", "`copydata` has no identities");
    windows.fails("replay . --link copydata", "no window of class TEU07SRK is open");
    let mut probe = Probe::open(&windows, "TEU07SRK Box");
    probe.hang();
    windows.fails("replay . --link copydata", "no dispatcher: its window did not respond");
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn the_link_over_tcp_works_too() {
    use crate::outside::peer::Peer;

    let windows = Windows::at(line());
    let (mut peer, replay) = Peer::start_with(|address| {
        let mut replay =
            windows.command(&format!("mechanik replay . --link {address} --pace 1000"));
        thread::spawn(move || Output::of(replay.output().unwrap()))
    });
    peer.pause(false);
    peer.await_event("run_ended");
    let output = replay.join().unwrap();
    assert_eq!((output.code, &*output.stderr), (0, ""));
}
