//! Routes in the game's format, as `-W openbve` judges them.

use crate::support::{PROJECT, Scratch};

const CHECK: &str = "-W openbve -D warnings -A notes --format short";

#[test]
fn all_that_we_write_suits_the_plugin() {
    let scratch = Scratch::with_demo();
    scratch.ok(&format!("build '{PROJECT}/testdata/suburban' -o suburban"));
    scratch.write("short.toml", "[[line]]\nstraight_m = 150");
    for command in [
        "build short.toml -o short",
        "convert short -o short.zip",
        "new line",
        "straight --length 1030 --append line",
        "curve --radius 900 --angle 35 --append line",
        "curve --radius 300 --angle -50 --append line",
        "straight --length 13 --append line",
        "curve --radius 190 --shift 4 --lead 20 --append line",
        "straight --until 4km --append line",
        "repeat line/parts/masts.txt --at 1km --every 50 --append line",
        "cut demo --until 1.5km -o first",
        "cut demo --from 3.9km -o second",
    ] {
        assert_eq!(scratch.ok(command).stderr, "", "{command}");
    }
    assert!(!scratch.ok("join first second -o joined").stderr.contains("OpenBVE"));
    for route in ["demo", "suburban", "short", "short.zip", "line", "first", "second", "joined"] {
        assert_eq!(
            scratch.run(&format!("validate {route} {CHECK} -A aspect-mismatch")).stdout,
            "",
            "{route}"
        );
    }
}

#[test]
fn printed_records_chain_by_the_position_in_their_comment() {
    let (scratch, mut text, mut at) = (Scratch::new(), String::new(), "0".to_owned());
    for command in [
        "straight --length 130",
        "curve --radius 400 --angle 40",
        "curve --radius 250 --angle -9",
        "straight --length 700",
    ] {
        let printed = scratch.ok(&format!("{command} --at {at}")).stdout;
        at = printed.lines().next().unwrap().rsplit(' ').next().unwrap().into();
        text += &printed;
    }
    scratch.write("trasa.dat", text);
    scratch.ok("validate . -D openbve-path,openbve-hidden,no-ground");
}

#[test]
fn a_cut_or_a_seam_off_the_hundreds_is_told_of() {
    let scratch = Scratch::with_demo();
    assert!(
        scratch
            .ok("cut demo --from 1.03km -o odd")
            .stderr
            .contains("begin the cut at a multiple of 100 m")
    );
    scratch.fails("validate odd -D openbve", 1, "");
    scratch.ok("cut demo --until 530 -o start");
    assert!(scratch.ok("join start demo -o joined").stderr.contains("demo begins at 0.530 km"));
}

#[test]
fn the_rules_are_off_unless_asked_for_and_measure_the_published_curve() {
    let turn = |step: u32| {
        let (sin, cos) = (f64::from(step) * 0.5).to_radians().sin_cos();
        format!(
            "'o 0 {} {} 8678\n",
            (29449.0 - 29199.0 * cos) as i64,
            (10000.0 + 29199.0 * sin) as i64
        )
    };
    let ground = "#t_p 0 4 -9000 400 0 -9000 400 50000 29449 400 50000 29449 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n";
    let scratch = Scratch::with_route(format!(
        "{ground}{}'k 0 29449 39449 50000 39449",
        (0..=180).map(turn).collect::<String>()
    ));
    assert!(!scratch.ok("validate . -D notes -W sharp-curve").stdout.contains("openbve"));
    let found = scratch.ok("validate . -W openbve --format short").stdout;
    // docs/format.md: the plugin ends this curve 13 m off, of which this much is to the side.
    let off_m: f64 =
        found.split_once("is up to ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!((5.0..=13.5).contains(&off_m), "{found}");
}
