//! Driver programs that keep to the protocol, or nearly.

use serde_json::Value;

use super::{GREEN, ZONE_END, ZONE_START, events, straight};
use crate::support::Scratch;

pub const LOCK_STEP: &str = r"printf 'RobotOption 100 1\nName Test\nColour ff0000 00ff00\n'";
pub const PLAIN: &str = r"printf 'RobotOption 3 0\nName Test\nColour ff0000 00ff00\n'";

/// A program that runs `start`, and then `tick` after each `Energy`, with the tick's number in `$n`.
/// It keeps what it reads in the file `heard`.
pub fn program(start: &str, tick: &str) -> String {
    format!(
        r#"{start}
        n=0
        while read -r line; do
            printf '%s\n' "$line" >&3
            case $line in
                Energy*) {tick}
                    n=$((n + 1));;
                ExitRobot) exit;;
            esac
        done 3> heard"#
    )
}

pub fn drive(scratch: &Scratch, start: &str, tick: &str, flags: &str) -> (Value, String) {
    scratch.write("driver.sh", program(start, tick));
    let output = scratch.ok(&format!("replay . --driver 'sh driver.sh' --format json {flags}"));
    (output.json(), output.stderr)
}

/// The lines that the program read which begin with one of these.
pub fn heard(scratch: &Scratch, beginnings: &[&str]) -> Vec<String> {
    let text = String::from_utf8(scratch.read("heard")).unwrap();
    let lines = text.lines().filter(|line| beginnings.iter().any(|word| line.starts_with(word)));
    lines.map(Into::into).collect()
}

#[test]
fn a_lock_step_program_hears_the_whole_protocol_in_order() {
    let scratch = straight(
        1000,
        &[
            (50, "'sem 290 -240 0 0 0 3"),
            (100, "'z_p 0 0 70"),
            (200, "'sem 290 -240 0 3 5 3"),
            (300, "'z_s 0 0 1"),
            (350, "'z_s 0 0 0"),
            (400, "'z_jb 0 0 1"),
            (450, "'z_jb 0 0 0"),
            (500, ZONE_START),
            (600, ZONE_END),
        ],
    );
    scratch.write("rules.toml", "[timings]\ntimeout_s = 0.05\n");
    let (run, stderr) = drive(&scratch, LOCK_STEP, "echo Done", "--rules rules.toml --from 10");
    assert_eq!((&run["outcome"], &*stderr), (&"timeout".into(), ""));
    // 70 kN on 134.5 t is 0.5204 m/s².
    let options = [0., 0., 0., 0.5204, 0., 100., 100., 100., 0., 0., 0., 0., 0.05, 1., 2.];
    let options = options.iter().enumerate().map(|(n, value)| format!("GameOption {n} {value}|"));
    let expected = format!(
        "Initialize 1|GameStarts|RobotsLeft 1|{}Radar 590 2 0|Coordinates 0 10 1.5708|Info 0 0 0|\
         Cab 110 5 0 0|Ahead limit 90 70|Ahead signal 190 60|Ahead stop-start 490 0|\
         Ahead stop-end 590 0|Ahead horn-start 290 0|Ahead horn-end 340 0|Ahead neutral-start 390 0|\
         Ahead neutral-end 440 0|Ahead end 990 0|Energy 100|Dead|GameFinishes|ExitRobot",
        options.collect::<String>()
    );
    assert_eq!(heard(&scratch, &[""]), expected.split('|').collect::<Vec<_>>());
}

#[test]
fn the_radar_sees_a_red_and_a_limit_of_zero_but_not_a_zone_that_is_served() {
    for (wall, expected) in [("'sem 290 -240 0 5 5 1", 300), ("'z_p 0 0 0", 300), (GREEN, 1000)] {
        let scratch = straight(1000, &[(0, ZONE_START), (100, ZONE_END), (300, wall)]);
        drive(&scratch, LOCK_STEP, "exit", "");
        assert_eq!(heard(&scratch, &["Radar"]), [format!("Radar {expected} 2 0")]);
    }
}

#[test]
fn a_right_turn_lessens_the_heading() {
    // A turn of 0.5 rad at 100 m; 100 m on, the train is at (100 sin 0.5, 100 + 100 cos 0.5).
    let scratch = straight(1000, &[(100, "'o 0 0 500000")]);
    drive(&scratch, LOCK_STEP, "exit", "--from 200");
    assert_eq!(heard(&scratch, &["Coord"]), ["Coordinates 47.9426 187.7583 1.0708"]);
}

#[test]
fn penalties_are_collisions_and_cost_energy() {
    let scratch = straight(100, &[(5, ZONE_START), (10, ZONE_END), (20, "'sem 290 -240 0 1 0 3")]);
    let (run, _) = drive(&scratch, LOCK_STEP, "echo Power 6; echo Done", "");
    assert_eq!(run["outcome"], "signal-passed");
    let mut told = heard(&scratch, &["Collision", "Energy", "Dead"]);
    told.dedup();
    assert_eq!(
        told,
        ["Energy 100", "Collision 4 0", "Energy 80", "Collision 2 0", "Energy 0", "Dead"]
    );
}

#[test]
fn lock_step_is_the_same_run_as_a_run_file_and_can_be_recorded() {
    let scratch = straight(60, &[(2, "'z_shp 0 0 1"), (8, "'z_s 0 0 1"), (40, "'z_s 0 0 0")]);
    let tick = r"case $n in
        0) echo Power 1; echo Power 6;;
        80) echo Acknowledge; echo Print half way;;
        160) echo Horn; echo Horn;;
        161) echo Horn;;
        240) echo Power 0; echo Brake 0.2;;
    esac; echo Done";
    let (run, _) = drive(&scratch, LOCK_STEP, tick, "--strict --record recorded.run");
    scratch.write(
        "written.run",
        "0s say Test takes the controls\n0s power 6\n4s say half way\n4s acknowledge\n8s horn\n\
         12s power 0\n12s brake 2\n",
    );
    for file in ["written.run", "recorded.run"] {
        assert_eq!(
            scratch.ok(&format!("replay . --run {file} --format json")).json(),
            run,
            "{file}"
        );
    }
}

#[test]
fn accelerate_picks_the_nearest_position() {
    // At rest, positions 1, 2 and 3 to 6 give 0.26, 0.42 and 0.52 m/s².
    let scratch = straight(100, &[]);
    let tick =
        "set -- 0.2 0.4 0.1 2 -1; [ $n = 5 ] && exit; shift $n; echo Accelerate $1; echo Done";
    drive(&scratch, LOCK_STEP, tick, "--record a.run");
    let recorded = String::from_utf8(scratch.read("a.run")).unwrap();
    let positions = recorded.lines().filter_map(|line| Some(line.split_once("power ")?.1));
    assert_eq!(positions.collect::<Vec<_>>(), ["1", "2", "0", "6", "0"]);
}

#[test]
fn only_a_plain_robot_has_its_alarms_acknowledged() {
    let scratch = straight(60, &[(1, "'z_shp 0 0 1")]);
    let tick = "[ $n = 0 ] && printf 'Accelerate 2\\nRotate 1 2\\nSweep 4 1 -1 1\\nShoot 3\\n'";
    let (run, _) = drive(&scratch, PLAIN, tick, "--pace 20 --strict");
    assert_eq!(events(&run, "acknowledge", "kind").len(), 1);
    assert_eq!(heard(&scratch, &["Cab", "Ahead", "Warning"]), [""; 0]);

    let (run, _) = drive(&scratch, LOCK_STEP, "[ $n = 200 ] && exit; echo Power 6; echo Done", "");
    assert_eq!(run["penalties"][0]["kind"], "shp-timeout");
    assert!(heard(&scratch, &["Cab"]).last().unwrap().ends_with(" 1"));
}

#[test]
fn each_slip_gets_its_warning() {
    let scratch = straight(100, &[]);
    let start =
        format!("printf 'RobotOption 9 1\\nRobotOption 2 -5\\nAccelerate 1\\n'; {LOCK_STEP}");
    let tick = r"[ $n = 1 ] && exit
        printf 'Fly\377\nAccelerate NaN\nBreak 1\nName Late\nDebugLine 0 0 1 1\n\r\nDone\r\n'";
    let (run, stderr) = drive(&scratch, &start, tick, "--record a.run");
    let expected = "3 RobotOption 9 1|3 RobotOption 2 -5|2 Accelerate 1|0 Fly?|0 Accelerate NaN|\
                    4 Break|2 Name Late|2 DebugLine 0 0 1 1";
    let expected: Vec<_> = expected.split('|').map(|rest| format!("Warning {rest}")).collect();
    assert_eq!(heard(&scratch, &["Warning"]), expected);
    assert!(
        stderr.contains("warning: driver `Test`: `Accelerate NaN` needs a finite number"),
        "{stderr}"
    );
    assert!(String::from_utf8(scratch.read("a.run")).unwrap().contains("brake 9"));
    assert_eq!(run["distance_m"], 0.0);
}

#[test]
fn a_nameless_robot_is_warned_and_still_drives() {
    let scratch = straight(2, &[]);
    let (run, _) = drive(&scratch, "", "[ $n = 0 ] && echo Done && echo Accelerate 1", "--pace 10");
    assert_eq!(run["outcome"], "finished");
    assert_eq!(
        heard(&scratch, &["Warning", "Your", "GameStarts"]),
        [
            "Warning 5 Name",
            "YourName sh driver.sh",
            "Warning 6 Colour",
            "YourColour ffffff",
            "GameStarts",
            "Warning 2 Done"
        ]
    );
}

#[test]
fn a_robot_can_ask_to_be_signalled() {
    // SIGALRM is 14 on every Unix.
    for (option, signal) in [("0 1", "USR1"), ("2 14", "ALRM")] {
        let scratch = straight(2, &[]);
        // The first signal is for `Initialize`, and only a later one starts the train.
        let script = format!(
            "trap 'signals=$((signals + 1))' {signal}; signals=0; echo RobotOption {option}; {PLAIN}
             until [ $signals -gt 5 ]; do sleep 0.01; done
             trap '' {signal}; echo Accelerate 1; cat > /dev/null"
        );
        scratch.write("driver.sh", script);
        scratch.ok("replay . --driver 'sh driver.sh' --pace 5 --strict");
    }
}

#[test]
fn a_robot_can_ask_for_input_that_does_not_block() {
    // The run waits for `Done`, so a `cat` that blocked would never return. This one fails.
    let scratch = straight(100, &[]);
    let script = format!(
        "echo RobotOption 3 1; {LOCK_STEP}
         until grep -qs Energy heard; do read -r line; echo $line >> heard; done; cat || exit 7"
    );
    scratch.write("driver.sh", script);
    let output = scratch.ok("replay . --driver 'sh driver.sh'");
    assert!(output.stdout.contains("it exited with code 7"), "{output}");
}

#[test]
fn several_drivers_are_ranked_by_outcome_then_penalty_then_time() {
    let scratch = straight(10, &[]);
    let mut flags = String::new();
    for (name, tick) in [
        ("Quitter", "exit"),
        ("Careless", "echo Power 6; [ $n = 0 ] && echo Brake 0.1 || echo Brake 0"),
        ("Twin", "echo Power 1"),
        ("Twin", "echo Power 2"),
    ] {
        let file = format!("{}.sh", flags.len());
        scratch
            .write(&file, program(&LOCK_STEP.replace("Test", name), &format!("{tick}; echo Done")));
        flags += &format!(" --driver 'sh {file}'");
    }
    let ranking = scratch.ok(&format!("replay . --format json {flags}")).json();
    let names: Vec<_> =
        ranking["ranking"].as_array().unwrap().iter().map(|run| &run["driver"]).collect();
    assert_eq!(names, ["Twin (4)", "Twin", "Careless", "Quitter"]);
}

#[test]
fn what_a_program_says_stays_text() {
    let scratch = straight(100, &[]);
    let markup = r"\033[2J<script>";
    let start = LOCK_STEP.replace("Test", markup);
    let tick = format!(r"printf 'Print {markup}\n{markup}\n'; printf '{markup}\n' >&2; exit");
    scratch.write("driver.sh", program(&start, &tick));
    let output = scratch.ok("replay . --driver 'sh driver.sh' --color always --report run.html");
    assert_eq!(output.stdout.matches("␛[2J<script>").count(), 2, "{output}");
    assert!(
        output.stderr.contains(" ␛[2J<script>\n") && !output.to_string().contains("\x1b[2J"),
        "{output}"
    );
    let page = String::from_utf8(scratch.read("run.html")).unwrap();
    assert!(page.contains("[2J&lt;script&gt;") && !page.contains("[2J<script>"));
}
