//! Programs with the habits of RealTimeBattle's own robots.

use std::time::Duration;

use super::{
    drivers::{LOCK_STEP, drive, heard},
    straight,
};

const NAME: &str = r"printf 'Colour ff0000 00ff00\nName Test\n'";

#[test]
fn the_first_signal_leaves_time_to_install_a_handler() {
    // It handles the signal from the start, and the two files' times show when that came.
    let scratch = straight(2, &[]);
    let script = format!(
        "trap ': > signalled; trap : USR1' USR1; : > asked; echo RobotOption 0 1
         until [ -e signalled ]; do :; done; {NAME}; echo Shoot 1"
    );
    scratch.write("driver.sh", script);
    scratch.ok("replay . --driver 'sh driver.sh'");
    let [asked, signalled] = ["asked", "signalled"]
        .map(|name| scratch.path(name).metadata().unwrap().modified().unwrap());
    assert!(signalled.duration_since(asked).unwrap() >= Duration::from_millis(50));
}

#[test]
fn input_blocks_unless_a_robot_asks_for_a_signal_and_leaves_the_choice_to_us() {
    for (before, after, blocks) in [
        ("", "", true),
        ("0 1", "", false),
        ("2 14", "", false),
        ("", "2 14", false),
        ("0 0", "", true),
        ("2 14,2 0", "", true),
        ("2 14,3 0", "", true),
        ("3 0,2 14", "", true),
        ("2 14", "3 0", true),
    ] {
        let options = |list: &str| {
            list.split_terminator(',')
                .map(|it| format!("echo RobotOption {it};"))
                .collect::<String>()
        };
        // The run waits for `Done`, so `cat` can only end by failing to read.
        let script = format!(
            "trap '' USR1 ALRM; {} {LOCK_STEP}; {} sleep 0.4; exec 4<&0
             (cat <&4; : > ended) > /dev/null & {}; [ -e ended ] && exit 7; exit 8",
            options(before),
            options(after),
            if blocks { "sleep 0.2" } else { "wait" },
        );
        let scratch = straight(100, &[]);
        scratch.write("driver.sh", script);
        let log = scratch.ok("replay . --driver 'sh driver.sh'").stdout;
        let expected = format!("exited with code {}", if blocks { 8 } else { 7 });
        assert!(log.contains(&expected), "{before} | {after}\n{log}");
    }
}

#[test]
fn options_are_taken_after_the_name_and_the_colour() {
    // It reads only when it is signalled.
    let scratch = straight(2, &[]);
    let script = format!(
        "trap 'signalled=yes' USR1; {NAME}; echo Brake 0; sleep 0.2; echo RobotOption 0 1
         until [ $signalled ]; do sleep 0.01; done
         trap '' USR1; echo Accelerate 1; while :; do cat > /dev/null 2>&1 && exit; sleep 0.01; done"
    );
    scratch.write("driver.sh", script);
    assert_eq!(scratch.ok("replay . --driver 'sh driver.sh' --pace 5 --strict").stderr, "");
}

#[test]
fn lock_step_may_be_asked_for_last() {
    let scratch = straight(5, &[]);
    let tick = "echo Power 6; echo Done";
    let late = drive(&scratch, &format!("{NAME}; sleep 0.3; echo RobotOption 100 1"), tick, "");
    assert_eq!(late, drive(&scratch, LOCK_STEP, tick, ""));
}

#[test]
fn an_option_that_comes_too_late_gets_a_warning() {
    let scratch = straight(100, &[]);
    let tick = "case $n in
        0) echo RobotOption 100 0; echo RobotOption 1 1; echo Done;;
        1) sleep 2; echo Done;;
        2) echo RobotOption 1 2; echo Done;;
        3) exit;;
    esac";
    drive(&scratch, LOCK_STEP, tick, "");
    let expected = ["Warning 2 RobotOption 100 0", "Warning 2 RobotOption 1 2"];
    assert_eq!(heard(&scratch, &["Warning"]), expected);
}
