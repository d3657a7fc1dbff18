//! Driver programs that misbehave, and what is left of them afterwards.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    process::Command,
};

use super::{
    Background,
    drivers::{LOCK_STEP, PLAIN, program},
    events, straight,
};
use crate::support::{Output, Scratch};

/// The run must end as `driver-failed`, with this cause in its log and on stderr.
#[track_caller]
fn fails(script: &str, flags: &str, cause: &str) -> Output {
    let scratch = straight(100_000, &[]);
    scratch.write("driver.sh", script);
    // Nothing but the program is to end the run.
    scratch.write("rules.toml", "[timings]\nstall_s = 86400\n");
    let output = scratch
        .ok(&format!("replay . --driver 'sh driver.sh' --rules rules.toml --format json {flags}"));
    let run = output.json();
    assert_eq!(run["outcome"], "driver-failed");
    let end = events(&run, "end", "text")[0].as_str().unwrap();
    assert!(end.contains(cause) && output.stderr.contains(cause), "{end}\n{}", output.stderr);
    output
}

#[test]
fn a_crash_is_named_with_its_last_words() {
    let output =
        fails("echo Print trying; echo no such module >&2; exit 3", "", "it exited with code 3");
    assert_eq!(events(&output.json(), "message", "text"), ["trying"]);
    assert!(output.stderr.contains("driver: no such module\n"), "{output}");
    fails(&program(LOCK_STEP, "kill -KILL $$"), "", "SIGKILL");
    fails(&program(PLAIN, "exit"), "", "it exited with code 0");
}

#[test]
fn closing_the_output_ends_the_run() {
    fails(&format!("{PLAIN}; exec >&-; sleep 600"), "", "it closed its output");
}

#[test]
fn lock_step_waits_only_so_long_even_for_a_program_that_chatters() {
    let script = format!("{LOCK_STEP}; while sleep 0.2; do echo Print thinking; done");
    fails(&script, "", "it sent no `Done` for 5 s");
}

#[test]
fn a_program_that_does_not_know_the_protocol_fails() {
    fails("echo hello; cat > /dev/null", "", "it sent no valid message for 5 s");
}

#[test]
fn lock_step_fails_a_program_that_never_reads() {
    fails(&format!("{LOCK_STEP}; yes Done"), "", "it did not read its input for 5 s");
}

#[test]
fn a_robot_that_never_reads_is_warned_and_then_fails() {
    let output = fails(&format!("{PLAIN}; sleep 600"), "--pace 200", "it did not read its input");
    assert_eq!(output.stderr.matches("misses ticks").count(), 1, "{output}");
}

#[test]
fn a_flood_ends_the_run_and_only_so_much_of_it_is_kept() {
    let output = fails(&format!("{LOCK_STEP}; yes Print again"), "", "it flooded its output");
    // The first says who drives.
    assert_eq!(events(&output.json(), "message", "text").len(), 1 + 1000);

    let script = format!("{PLAIN}; n=0; while echo garbage $n; do n=$((n + 1)); done");
    let output = fails(&script, "--pace 0.5", "it flooded its output");
    assert_eq!(output.stderr.matches("is not a message").count(), 10, "{output}");
}

#[test]
fn an_endless_line_ends_the_run() {
    fails(&format!("{PLAIN}; cat /dev/zero"), "", "it wrote a line of over 16384 bytes");
}

#[test]
fn a_flood_on_stderr_is_cut_short_and_does_not_block_the_program() {
    let script = format!("{LOCK_STEP}; yes complaint | head -n 20000 >&2; exit 4");
    let output = fails(&script, "", "it exited with code 4");
    assert_eq!(output.stderr.matches("driver: complaint\n").count(), 200);
}

#[test]
fn a_competition_counts_the_cpu_time_of_children_too() {
    // At this pace the first minute, and with it more time, is 10 minutes away.
    let script = format!("{PLAIN}; while :; do :; done & cat > /dev/null");
    fails(&script, "--competition --pace 0.1", "it used up its 5 s of CPU time");
}

/// Starts a program with two children, one of them an orphan, which ignore polite signals.
/// They all hold the pipe that is returned, so it ends when the last of them does.
fn start_a_process_tree(scratch: &Scratch, then: &str) -> (Background, impl BufRead + use<>) {
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let script = format!(
        "trap '' INT TERM HUP PIPE; exec 4> pipe
         outlive() {{ sleep 120; echo survived >&4; }}
         outlive & (outlive &); echo started >&4
         {then}; outlive"
    );
    scratch.write("driver.sh", script);
    let replay = Background::start(scratch, "replay . --driver 'sh driver.sh' --pace 10 --strict");
    let mut pipe = BufReader::new(File::open(scratch.path("pipe")).unwrap());
    assert_eq!(pipe.skip_until(b'\n').unwrap(), "started\n".len());
    (replay, pipe)
}

#[test]
fn a_program_that_will_not_exit_is_killed_with_its_children() {
    let scratch = straight(2, &[]);
    let (replay, pipe) = start_a_process_tree(&scratch, &format!("{PLAIN}; echo Accelerate 1"));
    assert_eq!(replay.finish().code, 0);
    assert_eq!(io::read_to_string(pipe).unwrap(), "");
}

#[test]
fn ctrl_c_leaves_no_child_behind() {
    for (start, presses) in [(LOCK_STEP, 1), (PLAIN, 1), (":", 1), (LOCK_STEP, 20)] {
        let scratch = straight(1000, &[]);
        let (replay, pipe) = start_a_process_tree(&scratch, start);
        (0..presses).for_each(|_| replay.press_ctrl_c());
        let output = replay.finish();
        assert_eq!((output.code, &*output.stdout), (130, ""), "{output}");
        assert_eq!(io::read_to_string(pipe).unwrap(), "");
    }
}
