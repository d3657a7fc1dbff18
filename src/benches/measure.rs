//! Timing, memory, and a line for each figure.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const BINARY: &str = env!("CARGO_BIN_EXE_mechanik");

/// The median seconds of each job. They take turns, after one round that is not counted.
pub fn race<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..=rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + rounds / 2]
    })
}

/// Runs `mechanik` in a folder, with its output thrown away. It must succeed.
pub fn mechanik(folder: &Path, arguments: &str) {
    mechanik_exits(folder, arguments, 0);
}

pub fn mechanik_exits(folder: &Path, arguments: &str, code: i32) {
    run(&mut Command::new(BINARY), folder, arguments, code);
}

/// The most memory that such a run has resident, as GNU time reports it.
pub fn peak_bytes(folder: &Path, arguments: &str) -> f64 {
    let said = run(Command::new("time").args(["-f", "%M", BINARY]), folder, arguments, 0);
    said.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0
}

fn run(command: &mut Command, folder: &Path, arguments: &str, code: i32) -> String {
    command.args(shlex::split(arguments).unwrap()).current_dir(folder).stdout(Stdio::null());
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {said}");
    said
}

#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// Prints the ratio of two times.
pub fn compare(what: &str, seconds: f64, baseline_s: f64, target: Target) {
    let detail = format!("{:.2} / {:.2} ms", seconds * 1e3, baseline_s * 1e3);
    report(what, seconds / baseline_s, target, &detail);
}

pub fn report(what: &str, ratio: f64, target: Target, detail: &str) {
    let verdict = |met| if met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtMost(most) => format!("<= {most} {}", verdict(ratio <= most)),
        Target::AtLeast(least) => format!(">= {least} {}", verdict(ratio >= least)),
        Target::None => String::new(),
    };
    println!("  {what:<46} {ratio:>9.2}  {target:<15} {detail}");
}
