//! Driver programs and the dispatcher link.
//!
//! The drivers are written in sh, so their tests are for Unix.

#[cfg(unix)]
mod driver_faults;
#[cfg(unix)]
mod drivers;
mod examples;
#[cfg(feature = "link")]
mod link;
#[cfg(feature = "link")]
mod link_faults;
#[cfg(feature = "link")]
mod peer;
#[cfg(unix)]
mod robots;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod windows;

use std::{
    process::{Child, Stdio},
    thread::{self, JoinHandle},
};

use serde_json::Value;

use crate::support::{Output, Scratch};

/// A straight route. Each record is its place in metres, and its line without the km.
fn straight(length_m: u32, records: &[(u32, &str)]) -> Scratch {
    let end = [(length_m, "'z_p 0 0 110")];
    let lines = records.iter().chain(&end).map(|(at_m, record)| {
        let (tag, fields) = record.split_once(' ').unwrap();
        format!("{tag} {} {fields}\n", at_m * 200)
    });
    Scratch::with_route(lines.collect::<String>())
}

const GREEN: &str = "'sem 290 -240 0 5 5 3";
const ZONE_START: &str = "'z_z 0 0 1";
const ZONE_END: &str = "'z_z 0 0 0";

/// One field of each event of a kind.
fn events<'a>(run: &'a Value, kind: &str, field: &str) -> Vec<&'a Value> {
    let events = run["events"].as_array().unwrap().iter();
    events.filter(|event| event["kind"] == kind).map(|event| &event[field]).collect()
}

/// A command that runs while the test plays its peer.
struct Background {
    #[cfg_attr(not(unix), expect(dead_code))]
    id: u32,
    output: JoinHandle<Output>,
}

impl Background {
    fn start(scratch: &Scratch, arguments: &str) -> Self {
        let mut command = scratch.command(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child: Child = command.spawn().unwrap();
        Self {
            id: child.id(),
            output: thread::spawn(|| Output::of(child.wait_with_output().unwrap())),
        }
    }

    fn finish(self) -> Output {
        self.output.join().unwrap()
    }

    #[cfg(unix)]
    fn press_ctrl_c(&self) {
        use rustix::process::{Pid, Signal, kill_process};
        _ = kill_process(Pid::from_raw(self.id as i32).unwrap(), Signal::INT);
    }
}

#[test]
fn flags_that_cannot_go_together_are_refused() {
    let scratch = straight(100, &[]);
    scratch.write("a.run", "0s power 6\n");
    for (flags, words) in [
        ("--run a.run --driver x", "cannot be used with"),
        ("--record b.run --link tcp://127.0.0.1:1", "cannot be used with"),
        ("--driver x --driver y --trace t.csv", "t.csv cannot hold the runs of several drivers"),
        ("--driver ''", "it names no program"),
        ("--driver '\"x'", "a quote is not closed"),
        ("--competition", "--driver"),
        ("--identity me", "--link"),
        ("--pace 0", "must be a number from"),
        ("--pace nan", "must be a number from"),
    ] {
        scratch.fails(&format!("replay . {flags}"), 2, words);
    }
    assert_eq!(scratch.list(""), ["a.run", "trasa.dat"]);
}

#[test]
fn a_missing_driver_fails_its_run() {
    let output = straight(100, &[]).run("replay . --driver ./nobody --format json --strict");
    assert_eq!((output.code, &output.json()["outcome"]), (1, &"driver-failed".into()));
    let cause = "the driver failed: cannot start `./nobody`: no such file or folder";
    assert_eq!(events(&output.json(), "end", "text"), [cause]);
}

#[cfg(not(feature = "link"))]
#[test]
fn a_build_without_the_link_says_so() {
    straight(100, &[]).fails("replay . --link tcp://127.0.0.1:1", 2, "has no dispatcher link");
}
