//! Run files, recordings and rules files.

use proptest::prelude::*;

use super::{PenaltyKind::*, *};
use crate::testing::seeded;

const RUN: &str = "0s power 3\n600m horn\n1.2km power 0\n+1s brake 6\nstopped acknowledge\n";

#[test]
fn a_run_file_reads_the_same_however_it_was_saved() {
    let forms = [
        RUN.replace('\n', "\r\n"),
        RUN.replace('\n', "\r"),
        RUN.replace('\n', "// zażółć\n\n").replace(' ', "\t"),
        RUN.replace(' ', "\u{a0}").to_uppercase() + "\x1a",
        format!("\u{feff}My first run\n{}", RUN.trim_end()),
        RUN.replace("600m", "120000u").replace("1.2km", "1.2 km").replace("r 3", "r +3.0"),
    ];
    for form in forms {
        assert_eq!(RunFile::parse(&form).unwrap(), RunFile::parse(RUN).unwrap(), "{form:?}");
    }
}

#[test]
fn a_wrong_line_of_a_run_file_is_named() {
    for (text, words) in [
        ("0s power 7", "`7` is not a power step from 0 to 6"),
        ("0s brake 2.5", "`2.5` is not a brake step"),
        ("0s independent 5", "`5` is not an independent brake step from 0 to 4"),
        ("0s auto 1", "nothing after it"),
        ("0s speed nan", "`nan` is not a speed"),
        ("600 horn", "`600` is not a trigger"),
        ("1,5s horn", "write a fraction with a point"),
        ("horn", "`horn` is not a trigger"),
        ("0s hron", "`hron` is not an action"),
        ("0s", "a trigger but no action"),
        ("0s power", "needs a power step"),
        ("0s horn\nthen brak", "`then` is not a trigger"),
        ("0s horn twice", "nothing after it"),
    ] {
        let message = RunFile::parse(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn lines_act_in_order_even_when_a_later_one_is_due_first() {
    let run = drive("900 end", "0s speed 72; 200m horn; 1s horn; +2.5s horn");
    assert_eq!(when(&run, EventKind::Horn), [(10.0, 200.0), (10.0, 200.0), (12.5, 250.0)]);
}

#[test]
fn a_recording_replays_to_the_same_result() {
    let route = line("0 z_p 60; 300 z_shp 1; 700 z_z 1; 900 z_z 0; 950 sem 2 1 1; 1500 sem 1 0 3");
    let drivers = ["0s power 6; 330m power 0; stopped acknowledge", "0s say a // b; 3s fail no"];
    for options in drivers.map(script).into_iter().chain([ReplayOptions::default()]) {
        let first = route.drive(&options).unwrap();
        let run_file = RunFile::parse(&first.to_run_file()).ok();
        let again = route.replay(&ReplayOptions { run_file, ..options.clone() }).unwrap();
        assert_eq!(again, first.verdict());
    }
}

#[test]
fn rules_change_the_prices() {
    let route = line("0 z_p 36; 100 z_s 1; 150 z_s 0; 200 z_z 1; 250 z_z 0; 400 sem 1 0 3");
    let rules = rules("[penalties]\noverspeed = 0.5\nmissed-horn = 0\nsignal-passed = 7").unwrap();
    let run = route.replay(&ReplayOptions { rules, ..script("0s speed 72") }).unwrap();
    let prices: Vec<_> = run.penalties.iter().map(|p| (p.kind, p.points)).collect();
    assert_eq!(prices, [(Overspeed, 360.0), (MissedStop, 200.0), (SignalPassed, 7.0)]);
    assert_eq!(run.penalty_points, 567.0);
}

#[test]
fn rules_change_the_timings() {
    let route = line("100 z_shp 1; 1000 sem 5 5 1; 1100 end");
    let timings = "[timings]\nshp_buzzer_s = 1\nheld_wait_s = 2\nheld_reach_m = 800\nstall_s = 9";
    let options = script("0s speed 72; 7s acknowledge; 200m speed 0");
    let run = route.replay(&ReplayOptions { rules: rules(timings).unwrap(), ..options }).unwrap();
    assert_eq!(when(&run, EventKind::Buzzer), [(6.0, 120.0)]);
    assert_eq!(when(&run, EventKind::SignalChanged), [(12.0, 200.0)]);
    assert_eq!((run.outcome, run.time_s), (Outcome::Stalled, 19.0));
}

#[test]
fn the_manual_shows_every_default() {
    let manual = include_str!("../../../docs/replay.md");
    let shown = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(rules(shown).unwrap(), Rules::default());
    // The version, eight prices and eleven timings.
    assert_eq!(shown.matches(" = ").count(), 20);
}

#[test]
fn a_wrong_rules_file_is_refused() {
    for (toml, words) in [
        ("[penalties]\noverspeeed = 1", "overspeeed"),
        ("overspeed = 1", "overspeed"),
        ("[timings]\nstall_s = -1", "stall_s"),
        ("[timings]\nstall_s = nan", "stall_s"),
        ("version = 2", "version"),
    ] {
        let message = rules(toml).unwrap_err().to_string();
        assert!(message.contains(words), "{toml}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_run_file_that_parses_gives_finite_figures(
        lines in prop::collection::vec(
            "([0-9]{1,2}s|[+][0-9]s|[0-9]{1,3}m|stopped) (power [0-6]|brake [0-9]|brake 10|speed [0-9]{1,3}|horn|acknowledge)",
            0..12,
        ),
    ) {
        let run = drive("50 z_shp 1; 90 z_jb 1; 120 z_jb 0; 200 z_p 20; 400 end", &lines.join(";"));
        prop_assert!(run.penalty_points.is_finite() && (0.0..=400.0).contains(&run.distance_m));
        prop_assert!(run.events.is_sorted_by(|a, b| a.time_s <= b.time_s && a.at_m <= b.at_m));
    }
}

#[test]
fn a_start_line_places_the_train_unless_the_options_do() {
    let route = line("1000 end");
    let mut options = script("Start of my run; 0s start 0.6 km; 0s speed 72");
    assert_eq!(route.replay(&options).unwrap().time_s, 20.0);
    let recording = route.drive(&options).unwrap().to_run_file();
    assert_eq!(RunFile::parse(&recording).ok(), options.run_file);
    options.from = crate::Position::from_metres(800.0);
    assert_eq!(route.replay(&options).unwrap().time_s, 10.0);

    for (text, words) in [
        ("0s horn\n0s start 5m", "before any action"),
        ("3s start 5m", "needs the time 0s"),
        ("0s start", "and a position"),
        ("0s start 1,2km", "write a fraction with a point"),
    ] {
        assert!(RunFile::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn a_start_needs_no_trigger() {
    let expected = RunFile::parse("0s start 2380m\n0s horn").unwrap();
    for top in [
        "start 2380m",
        "START\t2.38 km // Borki",
        "Start: 476000u",
        "start at 2380 m",
        "start = 2380m",
        "My run\nstart from 2380m\nSecond try",
        "Start 2380m\n0s start 2380m",
        "Start 2380m, at Borki\n0s start 2380m",
    ] {
        assert_eq!(RunFile::parse(&format!("{top}\n0s horn")).unwrap(), expected, "{top}");
    }
    let start = RunFile::parse("start .5km").unwrap().start();
    assert_eq!(start.map(crate::Position::metres), Some(500.0));
}

#[test]
fn a_faulty_start_or_action_is_never_a_title() {
    let starts = "start 2380|start 2,38km|start km 2.38|strat 2380m|from 2380m|start 2380m Borki|\
        Start - 2380m|start \"2380m\"";
    let actions = "auto|Auto|independent 3|powr 3|power: 3|horn;|at 15s power 3|after 3 s horn|\
        when stopped brake 0|at 0 auto|po 15s power 3|at 1km say hello|at start speed 40 km/h|\
        start 2380m power 3|at 15s brkae 3";
    for (lines, words) in [
        (starts, "looks like a start"),
        (actions, "does not begin with a trigger"),
        ("start 1km\n0s start 2km|start 1km\nstart 2km", "disagrees"),
        ("0s horn\nstart 2380m", "before any action"),
    ] {
        for line in lines.split('|') {
            let said = RunFile::parse(&format!("{line}\n0s horn")).expect_err(line).to_string();
            assert!(said.contains(words), "{line}: {said}");
        }
    }
}

#[test]
fn a_title_may_have_the_words_of_actions_and_figures() {
    let titles = "Auto run|My auto test|independent trial 2|Independent|Auto 2|Start|Start of run 2|\
        Start 12:30|Test of the horn|Goods train at speed 60|Run 2|Test 5km|Brakes 2|Tower 3|\
        The 5km speed test|From Borki to Lipowo|From 2km to 3km|trigger action|Próba hamulca nr 3";
    for title in titles.split('|') {
        let run_file = RunFile::parse(&format!("{title}\n{RUN}")).expect(title);
        assert_eq!(run_file, RunFile::parse(RUN).unwrap(), "{title}");
    }
}
