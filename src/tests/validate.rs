//! `mechanik validate` and `mechanik explain`

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

use insta::assert_snapshot;
use serde_json::json;

use crate::{
    samples::{ROUTE, assert_findings, column, scratch_with, whole_route},
    support::Scratch,
};

/// A note, a warning that can be fixed, an error, and a warning about the whole file.
const FAULTY: &str = "Trasa próbna\n'z_shp 0 0 5000 0\n'z_z 0 0 9000 1\n's 0 900 -600 5000 2 7\n";

#[test]
fn the_demo_has_no_finding_at_all() {
    assert_snapshot!(Scratch::with_demo().run("validate demo -D warnings -D notes"));
}

#[test]
fn findings_for_people() {
    assert_snapshot!(Scratch::with_route(FAULTY).run("validate trasa.dat"));
}

#[test]
fn findings_a_line_each() {
    assert_snapshot!(Scratch::with_route(FAULTY).run("validate trasa.dat --format short"));
}

#[test]
fn findings_as_json() {
    assert_snapshot!(Scratch::with_route(FAULTY).run("validate trasa.dat --format json"));
}

#[test]
fn levels_decide_the_exit_code() {
    let scratch = Scratch::with_route(FAULTY);
    for (flags, code, counts) in [
        ("", 1, [1, 2, 1]),
        ("-A section-without-end", 0, [0, 2, 1]),
        ("-W section-without-end -A notes", 0, [0, 3, 0]),
        ("-A section-without-end -D warnings", 1, [2, 0, 1]),
        ("-D warnings -A section-without-end,fixed-value -A missing-list", 0, [0, 0, 1]),
        ("-A section-without-end -A warnings -D stray-line", 1, [1, 0, 0]),
    ] {
        let output = scratch.run(&format!("validate . --format json {flags}"));
        let found = ["errors", "warnings", "notes"].map(|key| output.json()[key].clone());
        assert_eq!((output.code, json!(found)), (code, json!(counts)), "{flags}");
    }
    scratch.fails("validate . -A fixed-valeu", 2, "the nearest is `fixed-value`");
}

#[test]
fn a_comment_allows_a_rule_in_the_route_and_in_a_list() {
    let scratch = scratch_with(&whole_route(""));
    scratch.write("trasa.dat", format!("{ROUTE}'z_z 200 0 0 1 // allow: section-without-end"));
    scratch.write("tekstury.dat", "7 tree.bmp\n8 oak.bmp // allow: unused-entry\n9 elm.bmp");
    assert_findings(&scratch, ".", &["tekstury.dat:3 unused-entry"]);
}

#[test]
fn the_cap_says_what_it_leaves_out() {
    let lines = (0..25).map(|km| format!("'z_shp {km} 0 0 0\n"));
    let scratch = Scratch::with_route(lines.collect::<String>());
    let document = scratch.ok("validate . --format json").json();
    assert_eq!(column(&document["findings"], "line"), json!(Vec::from_iter(1..=20)));
    assert_eq!(document["omitted"], json!([{"rule": "fixed-value", "count": 5}]));
    assert_eq!(document["warnings"], 25);
    assert_eq!(scratch.ok("validate . --format short --max-per-rule 0").stdout.lines().count(), 25);
    assert_snapshot!(scratch.run("validate trasa.dat --max-per-rule 1"));
}

#[test]
fn a_missing_texture_is_reported_once_with_its_uses() {
    let lines = (0..30).map(|km| format!("'s {km} 900 -600 5000 2 7\n"));
    let scratch = Scratch::with_route(lines.collect::<String>());
    scratch.write("tekstury.dat", "7 tree.bmp");
    assert_snapshot!(scratch.run("validate trasa.dat"));
}

#[test]
fn a_route_that_cannot_be_opened_does_not_hide_the_others() {
    let scratch = scratch_with(&whole_route("good/"));
    scratch.write("bad.dat", "'z_z 0 0 9000 0");
    assert_snapshot!(scratch.run("validate good nowhere bad.dat"));
}

#[test]
fn a_wildcard_may_take_in_the_lists() {
    let scratch = scratch_with(&whole_route(""));
    let output = scratch.ok("validate dzwieki.dat tekstury.dat trasa.dat --format json");
    assert_eq!(output.json()["routes"], json!(["trasa.dat"]));
    assert_findings(
        &scratch,
        "dzwieki.dat tekstury.dat",
        &["dzwieki.dat:1 no-records", "tekstury.dat:1 no-records"],
    );
}

#[test]
fn a_list_that_two_routes_share_is_reported_once_and_has_nothing_unused() {
    let scratch = scratch_with(&whole_route(""));
    scratch.write("modul.dat", "'s 0 900 -600 5000 2 8");
    scratch.write("tekstury.dat", "7 tree.bmp\n8 tree.bmp\n8\u{a0}tree.bmp");
    assert_findings(
        &scratch,
        ".",
        &["tekstury.dat:3 listed-twice", "tekstury.dat:3 lookalike-character"],
    );
    assert!(scratch.ok("validate .").stdout.contains("2 routes: 2 warnings. --fix mends 1."));
    assert_eq!(scratch.ok("validate . --diff").stdout.matches("+8 tree.bmp").count(), 1);
}

#[test]
fn the_train_decides_whether_there_is_room_to_brake() {
    // From 80 km/h, 450 m is enough for a light unit and not for forty wagons.
    let scratch = Scratch::with_route("'z_p 4000000 0 0 80\n'z_p 4090000 0 0 10");
    assert_findings(&scratch, ".", &[]);
    assert_findings(&scratch, ". --train goods", &["trasa.dat:2 braking-distance"]);
    scratch.fails("validate . --train tgv", 2, "`en57`, `goods`");
}

#[test]
fn colour_comes_only_when_it_is_asked_for() {
    let scratch = Scratch::with_route(FAULTY);
    let is_coloured = |flags| scratch.run(&format!("validate . {flags}")).stdout.contains('\x1b');
    assert_eq!(["", "--color never", "--color always"].map(is_coloured), [false, false, true]);
}

#[test]
fn watching_runs_again_after_each_change_and_outlasts_a_missing_file() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40");
    let mut command = scratch.command("validate trasa.dat --watch --format short");
    let (reader, writer) = std::io::pipe().unwrap();
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|l| sender.send(l)));
    // The deadline only keeps a failure from hanging.
    let next_run = || {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok()?.ok())
            .take_while(|line| !line.starts_with("Watching"))
            .collect::<String>()
    };
    let first = next_run();
    std::fs::remove_file(scratch.path("trasa.dat")).unwrap();
    let second = next_run();
    scratch.write("saving", "'z_p 0 0 0 0");
    std::fs::rename(scratch.path("saving"), scratch.path("trasa.dat")).unwrap();
    let third = next_run();
    child.kill().and_then(|()| child.wait()).unwrap();

    assert_eq!(first, "");
    assert_eq!(second, "error: cannot read trasa.dat: no such file or folder");
    assert!(third.starts_with("trasa.dat:1:12: warning[zero-speed-limit]"), "{third}");
    scratch.fails("validate - --watch", 2, "standard input cannot be watched");
    scratch.fails("validate nowhere --watch", 2, "cannot watch nowhere");
}

#[test]
fn explain_shows_one_rule_or_lists_them_all() {
    let scratch = Scratch::new();
    assert_snapshot!("explain_one", scratch.run("explain missing-file"));
    assert_snapshot!("explain_all", scratch.run("explain"));
    scratch.fails("explain backface", 2, "the nearest is `back-face`");
}
