//! A dispatcher that keeps to the protocol.

use super::{
    GREEN, ZONE_END, ZONE_START, events,
    peer::{Peer, frame, int, stretches},
    straight,
};
use crate::support::Scratch;

/// The vehicle's fields in docs/link.proto.
pub const TIME_OF_DAY: usize = 2;
pub const TIME: usize = 3;
pub const AT: usize = 4;
pub const SPEED: usize = 9;

pub fn line() -> Scratch {
    straight(600, &[(100, GREEN), (300, GREEN), (400, ZONE_START), (500, ZONE_END), (520, GREEN)])
}

#[test]
fn multi_part_questions_are_answered() {
    // The train is 64.97 m long, so at 150 m its tail is still before the first semaphore.
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--from 150 --identity EN57-1");
    let has = |property: &[u8]| peer.ready.windows(property.len()).any(|bytes| bytes == property);
    assert!(has(b"Socket-Type\0\0\0\x06DEALER") && has(b"Identity\0\0\0\x06EN57-1"));

    let tracks = [
        ("t0", true, 0., 100.),
        ("t1", true, 100., 300.),
        ("t2", false, 300., 520.),
        ("t3", false, 520., 600.),
    ]
    .map(|(name, occupied, from, to)| (name.to_owned(), occupied, from, to));
    let sections = [("stop1".to_owned(), false, 400., 500.)];
    assert_eq!(peer.opening, [&tracks[..], &sections]);
    for (code, name, expected) in [
        (4, "*", &tracks[..]),
        (4, "t2", &tracks[2..3]),
        (6, "*", &sections),
        (6, "stop1", &sections),
    ] {
        peer.send(code, &[name.as_bytes()]);
        assert_eq!(stretches(&peer.next(code + 1)[0]), expected, "{name}");
    }
    peer.send(0, &[&int(0)]);
    assert_eq!(peer.receive(), [int(0), int(1), int(1)]);

    peer.send(8, &[&int(1), &0.25f32.to_be_bytes()]);
    let [.., length_m] = peer.vehicle();
    assert!((length_m - 64.97).abs() < 1e-9);
    assert_eq!(peer.vehicle()[TIME_OF_DAY..12], [0.25, 0., 150., 0., 0., -150., 0., 0., 0., 110.]);
    peer.send(9, &[b"*"]);
    peer.send(10, &[b"player"]);
    assert_eq!(peer.next(11), peer.next(11));
    drop(peer);
    assert!(!replay.finish().stderr.contains("ignor"));
}

#[test]
fn frames_are_answered_in_kind() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--from 450");
    let version = format!("mechanik {}", env!("CARGO_PKG_VERSION"));
    let version = [&[version.len() as u8], version.as_bytes(), b"\0"].concat();
    let words = [0.5f32, 0., 0., -450., 0., 0., 0., 0.].map(f32::to_le_bytes);
    let vehicle = [b"\x09\0\0\0", words.as_flattened(), b"\x06player\0"].concat();
    let noon_and_paused = b"\x03\0\0\0\0\0\0\x3f\x04\0\0\0";
    let mut exchange = |code, payload: &[u8], answers: &[(i32, &[u8])]| {
        peer.send_frame(code, payload);
        for (code, payload) in answers {
            assert_eq!(peer.receive(), [frame(*code, payload)]);
        }
    };
    exchange(0, b"", &[(0, &version)]);
    exchange(1, b"", &[(1, b"\x09trasa.dat\0")]);
    exchange(2, b"\x09sem3_stop\0", &[(2, b"\x09sem3_stop\0")]);
    exchange(4, b"\x02t2\0", &[]);
    exchange(4, b"\x02t1\0", &[(4, b"\x02t1\0")]);
    exchange(5, noon_and_paused, &[(5, noon_and_paused)]);
    exchange(6, b"\x06player\0", &[(7, &vehicle)]);
    exchange(8, b"", &[(8, b"\x02t2\0")]);
    exchange(9, b"", &[(11, b"\x05stop1\0"), (10, b"\x04none\0")]);
    exchange(10, b"\x05stop1\0", &[(11, b"\x05stop1\0")]);
    // MaSzyna's answers, which the description leaves out.
    exchange(10, b"\x04\xa3\xf3d\x9f\0", &[(10, b"\x04\xa3\xf3d\x9f\0")]);
    exchange(6, b"\0\0", &[(6, b"\x06player\0"), (6, b"\x04none\0")]);
    exchange(13, b"\x0a\x01*", &[(13, b"\x0a\x06player\0")]);
    drop(peer);
    assert!(!replay.finish().stderr.contains("ignor"));
}

#[test]
fn every_change_is_reported_in_order_in_both_encodings() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "--pace 1000 --strict");
    peer.send_frame(4, b"\x02t0\0");
    peer.pause(false);
    let (mut parts, mut frames) = (Vec::new(), Vec::new());
    while frames.last() != Some(&frame(2, b"\x09run_ended\0\x06player\0")) {
        match &peer.receive()[..] {
            [frame] => frames.push(frame.clone()),
            [code, name] if *code == int(2) => parts.push(String::from_utf8(name.clone()).unwrap()),
            [_, list] => {
                parts.extend(stretches(list).iter().map(|(name, on, ..)| format!("{name}:{on}")))
            }
            other => panic!("{other:?}"),
        }
    }
    // The tail leaves the stop zone at 565 m and t2 at 585 m.
    let expected = "sem1_passed t1:true t0:false sem2_passed t2:true t1:false stop1:true sem3_passed \
                    t3:true stop1:false t2:false run_ended";
    assert_eq!(parts.join(" "), expected);
    assert_eq!(
        frames.iter().map(|frame| frame[4]).collect::<Vec<_>>(),
        [2, 8, 9, 2, 8, 9, 11, 2, 8, 10, 9, 2]
    );
    assert_eq!(frames[..2], [frame(2, b"\x0bsem1_passed\0\x06player\0"), frame(8, b"\x02t1\0")]);
    let output = replay.finish();
    assert_eq!((output.code, &*output.stderr), (0, ""));
}

#[test]
fn the_built_in_driver_waits_at_a_held_red_and_the_video_shows_it() {
    let scratch = line();
    let film = "--fps 1 --speedup 1000 --size 160x90 --no-hud --from 92 --until 400";
    scratch.write("rules.toml", "[timings]\nstall_s = 10\n");
    let (mut peer, replay) = Peer::start(
        &scratch,
        &format!("--pace 200 --strict --rules rules.toml --video held {film}"),
    );
    peer.send(2, &[b"sem2_stop"]);
    assert_eq!(peer.receive(), [int(2), b"sem2_stop".into()]);
    peer.pause(false);
    let stopped = peer.await_vehicle(|train| train[AT] > 200.0 && train[SPEED] == 0.0);
    let later = peer.await_vehicle(|train| train[TIME] > stopped[TIME] + 30.0);
    assert!(later[AT] < 300.0 && later[SPEED] == 0.0, "{later:?}");
    peer.send(2, &[b"sem2_clear"]);
    peer.await_event("run_ended");

    let output = replay.finish();
    assert_eq!(output.code, 0, "{output}");
    assert_eq!(events(&output.json(), "signal", "aspect"), ["S5", "S2"]);
    assert_eq!(events(&output.json(), "signal-changed", "aspect"), ["S1", "S2"]);
    scratch.ok(&format!("replay . --video free {film}"));
    let first_frame = |folder| scratch.read(format!("{folder}/{}", scratch.list(folder)[0]));
    assert!(first_frame("held") != first_frame("free"));
}

#[test]
fn vehicle_commands_act_on_the_train() {
    let scratch = straight(50_000, &[]);
    let (mut peer, replay) = Peer::start(&scratch, "--pace 100");
    peer.send_frame(13, b"\x01\x01*");
    peer.command("SetVelocity", 18.0);
    peer.command("Warning_signal", 0.0);
    peer.pause(false);
    let cut = peer.await_vehicle(|train| train[TIME] > 10.0);
    assert_eq!(cut[AT], 0.0);
    assert!((cut[TIME_OF_DAY] - cut[TIME] / 86_400.0).abs() < 1e-12);

    peer.send_frame(13, b"\0\x06player");
    let ordered = peer.await_vehicle(|train| train[AT] > 100.0);
    assert!((4.0..=5.0).contains(&ordered[SPEED]), "{ordered:?}");
    peer.command("SetVelocity", -1.0);
    peer.await_vehicle(|train| train[SPEED] > 6.0);

    peer.pause(true);
    peer.command("Emergency_brake", 1.0);
    let paused = peer.vehicle();
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert_eq!(peer.vehicle(), paused);
    drop(peer);

    let run = replay.finish().json();
    assert_eq!(events(&run, "horn", "time_s"), [0.0]);
    let braked_s = events(&run, "emergency-brake", "time_s")[0].as_f64().unwrap();
    assert!((braked_s - paused[TIME]).abs() < 1e-6);
    assert_eq!((events(&run, "stop", "kind").len(), &run["outcome"]), (1, &"finished".into()));
}

#[test]
fn either_of_the_two_lowest_damage_flags_cuts_traction() {
    for (flags, is_cut) in [(1, true), (2, true), (3, true), (0xfc, false)] {
        let scratch = straight(5000, &[]);
        let (mut peer, replay) = Peer::start(&scratch, "--pace 200");
        peer.send_frame(13, &[flags, 1, b'*']);
        peer.pause(false);
        assert_eq!(peer.await_vehicle(|train| train[TIME] > 5.0)[AT] == 0.0, is_cut, "{flags}");
        peer.send_frame(13, b"\0\x01*");
        peer.await_vehicle(|train| train[AT] > 0.0);
        drop(peer);
        replay.finish();
    }
}

#[test]
fn shunting_is_at_the_last_shunting_speed_until_the_train_is_told_to_run() {
    let scratch = line();
    let (mut peer, replay) = Peer::start(&scratch, "");
    let lifted = "the dispatcher's speed order is lifted";
    let mut expected = Vec::new();
    for (command, value, logged) in [
        ("Shunt", -1.0, "the dispatcher orders 40 km/h"),
        ("Obey_train", 0.0, lifted),
        ("ShuntVelocity", 25.0, "the dispatcher orders 25 km/h"),
        ("ShuntVelocity", 0.0, "the dispatcher orders 0 km/h"),
        ("Loose_shunt", 3.0, "the dispatcher orders 25 km/h"),
        ("SetVelocity", 60.0, "the dispatcher orders 60 km/h"),
        ("Obey_train", 0.0, ""),
    ] {
        peer.command(command, value);
        expected.extend(Some(logged).filter(|text| !text.is_empty()));
    }
    drop(peer);
    expected.extend(["the dispatcher has gone: the connection was closed", lifted]);
    assert_eq!(events(&replay.finish().json(), "message", "text"), expected);
}

#[cfg(unix)]
#[test]
fn one_connection_serves_several_driver_programs() {
    use super::drivers::{LOCK_STEP, program};
    let scratch = straight(20, &[(10, GREEN)]);
    scratch.write("driver.sh", program(LOCK_STEP, "echo Power 6; echo Done"));
    let (mut peer, replay) =
        Peer::start(&scratch, "--pace 1000 --driver 'sh driver.sh' --driver 'sh driver.sh'");
    peer.send(2, &[b"sem1_stop"]);
    peer.pause(false);
    peer.await_event("run_ended");
    assert_eq!(peer.receive(), [int(1), int(1)]);
    peer.await_event("run_ended");
    let ranking = replay.finish().json();
    let outcomes = [0, 1].map(|rank| &ranking["ranking"][rank]["outcome"]);
    assert_eq!(outcomes, ["finished", "signal-passed"]);
}
