//! The examples in testdata/programs. `cargo test -- --ignored` runs them.

use std::{fs, path::Path, process::Command};

use crate::support::{PROJECT, Scratch};

fn demo_with(example: &str) -> Scratch {
    let scratch = Scratch::with_demo();
    scratch.write(
        example,
        fs::read(Path::new(PROJECT).join("testdata/programs").join(example)).unwrap(),
    );
    scratch
}

#[test]
#[ignore = "needs python3"]
fn the_example_driver_finishes_the_demo_with_no_penalty() {
    // A launcher such as pyenv's can use up much of the start-up time on a busy machine.
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    let flags = format!("--driver '\"{}\" driver.py' --strict", python.trim());
    let output = demo_with("driver.py").ok(&format!("replay demo {flags}"));
    assert_eq!(output.stderr, "");
}

#[cfg(feature = "link")]
#[test]
#[ignore = "needs python3 with pyzmq"]
fn the_example_dispatcher_holds_a_semaphore_and_then_clears_it() {
    use std::{
        io::{BufRead, BufReader},
        process::Stdio,
    };

    let scratch = demo_with("dispatcher.py");
    let mut python = Command::new("python3");
    python.arg(scratch.path("dispatcher.py")).arg("tcp://127.0.0.1:*").stdout(Stdio::piped());
    let mut dispatcher = python.spawn().unwrap();
    let mut said = BufReader::new(dispatcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = said.next().expect("pyzmq is installed").replace("listening on ", "");

    let output = scratch.run(&format!(
        "replay demo --link {address} --pace 50 --until 1.5km --strict --format json"
    ));
    if output.code != 0 {
        _ = dispatcher.kill();
    }
    assert!(dispatcher.wait().unwrap().success() && output.stderr.is_empty(), "{output}");
    assert_eq!(said.collect::<Vec<_>>(), ["sem3_stop", "sem2_passed", "sem3_clear"]);
    // The third semaphore stands at 1,230 m, far from any station.
    let run = output.json();
    let stops_m = super::events(&run, "stop", "at_m");
    assert!(
        matches!(stops_m[..], [at_m] if (1130.0..1230.0).contains(&at_m.as_f64().unwrap())),
        "{stops_m:?}"
    );
}
