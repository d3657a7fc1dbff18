//! The front as the script uses it. `src/tests/browser` tries the page itself.

use super::*;
use crate::{ReplayOptions, Route, RunFile};

/// 2 km, with an SHP magnet at 500 m.
const ROUTE: &str = "'z_shp 100000 0 0 1\n's 400000 900 0 0 1 0\n";

impl Front {
    fn ask(&mut self, request: Value, bytes: &[u8]) -> Value {
        self.answer(request.to_string().as_bytes(), bytes).0
    }

    fn run(&mut self, request: Value) -> Value {
        self.ask(json!({ "do": "run", "request": request }), &[])
    }

    fn tick(&mut self, elapsed_s: f64) -> Value {
        self.run(json!({ "do": "tick", "elapsed_s": elapsed_s, "turn_deg": 0 }))
    }

    /// The reply, and the files that it asked for.
    fn open(&mut self, files: &[(&str, &str)], is_reload: bool) -> (Value, Vec<String>) {
        let sizes: Vec<_> = files.iter().map(|(path, text)| (path, text.len())).collect();
        self.ask(json!({ "do": "declare", "files": sizes }), &[]);
        let mut read = Vec::new();
        loop {
            let open =
                json!({ "do": "open", "path": "r", "is_bundle": false, "is_reload": is_reload });
            let reply = self.ask(open, &[]);
            let Some(wanted) = reply["wanted"].as_array() else { return (reply, read) };
            for (path, text) in files.iter().filter(|(path, _)| wanted.contains(&json!(path))) {
                self.ask(json!({ "do": "supply", "path": path }), text.as_bytes());
                read.push(path.to_string());
            }
        }
    }

    fn driving() -> Self {
        let mut front = Self::default();
        front.open(&[("r/trasa.dat", ROUTE)], false);
        front.run(json!({ "do": "look", "at_m": 300.7 }));
        front.run(json!({ "do": "drive" }));
        front
    }

    fn act(&mut self, action: Value) {
        assert_eq!(self.run(json!({ "do": "act", "action": action })), Value::Null);
    }
}

#[test]
fn only_the_files_that_a_route_uses_are_read() {
    let files = [
        ("r/trasa.dat", ROUTE),
        ("r/tekstury.dat", "0 a.bmp"),
        ("r/a.bmp", "?"),
        ("r/film.avi", "?"),
    ];
    let (reply, read) = Front::default().open(&files, false);
    assert_eq!(reply["route"]["length_m"], 2000.0);
    assert_eq!(read, ["r/trasa.dat", "r/tekstury.dat", "r/a.bmp"]);
}

#[test]
fn one_pair_of_keys_moves_both_handles_in_turn() {
    let mut front = Front::driving();
    let handles = [1, 1, -1, -1, -1, -1, 1, 1, 1].map(|by| {
        front.act(json!({ "faster": by }));
        let cab = &front.tick(0.0)["run"]["cab"];
        cab["power"].as_i64().unwrap() - cab["brake"].as_i64().unwrap()
    });
    assert_eq!(handles, [1, 2, 1, 0, -1, -2, -1, 0, 1]);
}

#[test]
fn the_train_follows_the_clock_between_steps_and_over_slow_frames() {
    let mut front = Front::driving();
    front.act(json!({ "speed": 72 }));
    for (elapsed_s, at_m) in [(0.01, 300.2), (0.01, 300.4), (1.5, 330.4)] {
        assert!((front.tick(elapsed_s)["at_m"].as_f64().unwrap() - at_m).abs() < 1e-6);
    }
}

#[test]
fn a_drive_that_began_in_mid_route_replays_to_its_verdict() {
    let mut front = Front::driving();
    front.act(json!({ "faster": 4 }));
    front.tick(61.23);
    front.act(json!("end"));
    let verdict = front.run(json!({ "do": "verdict" }));
    assert_eq!(verdict["outcome"], "Ended early");
    assert_eq!(verdict["penalties"][0]["title"], "SHP not acknowledged");

    let run_file = RunFile::parse(verdict["run_file"].as_str().unwrap()).ok();
    let options = ReplayOptions { run_file, ..ReplayOptions::default() };
    let replayed = Route::from_bytes(ROUTE).unwrap().drive(&options).unwrap();
    assert_eq!(json!(playhead::Playhead::new(replayed, 0.0).verdict(front.voice())), verdict);
}

#[test]
fn a_drive_outlives_the_other_modes_and_any_save() {
    let mut front = Front::driving();
    front.act(json!({ "speed": 72 }));
    let before = front.tick(3.33);
    front.run(json!({ "do": "look", "at_m": before["at_m"] }));
    front.run(json!({ "do": "drive" }));
    front.run(json!({ "do": "seek", "time_s": 50 }));
    front.run(json!({ "do": "drive" }));
    front.open(&[("r/trasa.dat", "'s 9000 900 0 0 1 0\n")], true);
    assert_eq!(front.tick(0.0)["run"]["is_over"], true);

    let longer = format!("{ROUTE}'s 600000 900 0 0 1 0\n");
    assert_eq!(front.open(&[("r/trasa.dat", &longer)], true).0["route"]["length_m"], 3000.0);
    let (broken, _) = front.open(&[("r/trasa.dat", &format!("{ROUTE}'s oops\n"))], true);
    assert!(broken["is_broken"] == true && broken["findings"]["counts"][0].as_u64() > Some(0));
    assert_eq!(front.tick(0.0)["run"], before["run"]);
    assert_eq!(front.session.unwrap().route.length().metres(), 3000.0);
}

/// Every penalty can be seen coming, and seen running.
mod fair_cab {
    use super::*;

    /// A drive on 3 km of track, with markers as `TAG METRES FIELDS`.
    fn drive(markers: &[(&str, u32, &str)], from_m: f64) -> Front {
        let line = |&(tag, at_m, fields): &(&str, u32, &str)| {
            let place = if tag == "sem" { "500 -240 0" } else { "0 0" };
            format!("'{tag} {} {place} {fields}\n", at_m * 200)
        };
        let route = String::from_iter(markers.iter().map(line)) + "'s 600000 900 0 0 1 0\n";
        let mut front = Front::default();
        front.open(&[("r/trasa.dat", &route)], false);
        front.run(json!({ "do": "look", "at_m": from_m }));
        front.run(json!({ "do": "drive" }));
        front
    }

    /// The cab after some seconds at a speed.
    fn cab_after(front: &mut Front, kmh: u32, seconds: f64) -> Value {
        front.act(json!({ "speed": kmh }));
        // Just short, so that rounding adds no step.
        front.tick((seconds - 1e-6).max(0.0))["run"]["cab"].take()
    }

    fn metres(value: &Value) -> Option<f64> {
        value.as_f64().map(f64::round)
    }

    #[test]
    fn no_order_of_controls_gives_power_against_a_brake() {
        let controls = [("faster", 1), ("faster", -1), ("brake", 1), ("brake", -1), ("brake", 10)];
        let mut front = drive(&[], 0.0);
        for order in 0..5_usize.pow(4) {
            front.run(json!({ "do": "startAgainHere" }));
            for (name, by) in (0..4).map(|place| controls[order / 5_usize.pow(place) % 5]) {
                front.act(json!({ name: by }));
                let cab = &front.tick(0.0)["run"]["cab"];
                assert!(cab["power"] == 0 || cab["brake"] == 0, "{order}");
            }
        }
        let ride = json!({ "do": "run", "request": { "do": "rideRunFile", "name": "a.run" } });
        front.session.as_mut().unwrap().options.train = crate::Train::built_in("goods").unwrap();
        front.ask(ride, b"0s independent 4\n99s horn");
        assert_eq!(front.tick(1.0)["run"]["cab"]["independent"], 4);
        front.run(json!({ "do": "takeOver" }));
        (0..2).for_each(|_| front.act(json!({ "faster": 1 })));
        let cab = &front.tick(2.0)["run"]["cab"];
        assert!(cab["power"] == 1 && cab["penalty_points"] == 0.0, "{cab}");
    }

    #[test]
    fn a_semaphores_limit_is_announced_and_the_most_pressing_limit_comes_first() {
        let mut front = drive(&[("sem", 1000, "2 0 3")], 0.0);
        assert_eq!(cab_after(&mut front, 0, 0.0)["lower_limit"], json!([40.0, 1000.0]));
        assert_eq!(cab_after(&mut front, 72, 10.0)["notice"], Value::Null);
        assert_eq!(cab_after(&mut front, 72, 30.0)["notice"], "brake");

        let mut front = drive(&[("z_p", 500, "100"), ("z_p", 520, "20")], 0.0);
        assert_eq!(cab_after(&mut front, 0, 0.0)["lower_limit"], json!([100.0, 500.0]));
        assert_eq!(cab_after(&mut front, 90, 0.0)["lower_limit"], json!([20.0, 520.0]));
    }

    #[test]
    fn a_penalty_is_shown_for_as_long_as_it_grows() {
        let mut front = drive(&[("z_p", 0, "62")], 0.0);
        cab_after(&mut front, 72, 9.0);
        let running = front.tick(0.0)["run"]["running_penalties"].take();
        assert_eq!(
            running,
            json!([{ "title": "Over the speed limit", "points": 90.0, "at_m": 0.0 }])
        );
        cab_after(&mut front, 60, 1.0);
        assert_eq!(front.tick(0.0)["run"]["running_penalties"], json!([]));
    }

    #[test]
    fn sections_are_announced_and_a_stranded_train_begins_again_with_a_run_up() {
        let markers =
            [("z_s", 600, "1"), ("z_s", 610, "0"), ("z_jb", 700, "1"), ("z_jb", 800, "0")];
        let mut front = drive(&markers, 0.0);
        front.act(json!({ "faster": 1 }));
        let cab = cab_after(&mut front, 72, 10.0);
        assert_eq!([&cab["horn_m"], &cab["no_current_m"]].map(metres), [Some(400.0), Some(500.0)]);
        assert_eq!(cab["notice"], Value::Null);
        assert_eq!(cab_after(&mut front, 72, 16.0)["notice"], "power-off");
        front.act(json!({ "faster": -1 }));
        assert_eq!(cab_after(&mut front, 72, 11.0)["notice"], "no-current");
        assert_eq!(cab_after(&mut front, 0, 1.0)["notice"], "stranded");
        front.act(json!({ "faster": 1 }));
        assert_eq!(front.tick(1.0)["run"]["cab"]["power"], 0);
        front.run(json!({ "do": "startAgainHere" }));
        assert_eq!(front.tick(0.0)["at_m"], 400.0);

        let mut no_room = drive(&[("z_jb", 0, "1"), ("z_jb", 80, "0")], 30.0);
        assert_eq!(no_room.tick(0.0)["at_m"], 81.0);
    }

    #[test]
    fn a_train_that_stands_short_of_a_zone_is_told_to_pull_forward_and_not_to_wait() {
        let mut front = drive(&[("z_z", 513, "1"), ("z_z", 640, "0"), ("sem", 660, "2 0 1")], 0.0);
        assert!(front.session.as_ref().unwrap().route.signals()[0].is_held());
        cab_after(&mut front, 72, 25.0);
        for seconds in [1.0, 20.0] {
            let notice = cab_after(&mut front, 0, seconds)["notice_text"].take();
            assert!(
                notice.as_str().unwrap().starts_with("Pull forward: the stop zone begins in 1")
            );
        }
        let cab = cab_after(&mut front, 72, 2.0);
        assert!(cab["notice"] == "stop-zone" && metres(&cab["stop_within_m"]) == Some(100.0));
        assert_eq!(cab_after(&mut front, 0, 1.0)["stop_within_m"], Value::Null);
    }

    #[test]
    fn a_drive_is_unsaved_from_when_it_moves_until_it_is_saved_in_any_mode() {
        let mut front = drive(&[], 0.0);
        let is_unsaved = |front: &mut Front| front.tick(0.0)["has_unsaved_drive"] == true;
        cab_after(&mut front, 0, 5.0);
        assert!(!is_unsaved(&mut front));
        cab_after(&mut front, 72, 5.0);
        front.act(json!("end"));
        let verdict = front.run(json!({ "do": "verdict" }));
        front.run(json!({ "do": "look", "at_m": 900 }));
        assert!(is_unsaved(&mut front));
        front.run(json!({ "do": "resumeDrive" }));
        assert_eq!(front.run(json!({ "do": "verdict" })), verdict);
        front.run(json!({ "do": "driveSaved" }));
        assert!(!is_unsaved(&mut front));
    }
}

/// A stretch of 3 km of track, with a semaphore at 40, a looped sound, and stops at 1.2 and 2.5 km.
#[cfg(feature = "cli")]
mod stretch {
    use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

    use super::*;
    use crate::{Position, api::ExportFormat, testing::level};

    fn whole() -> Route {
        let markers = "'z_p 0 0 0 90\n'z_d 0 0 0 3 5 1 0 80\n'sem 100000 500 -240 0 2 0 3\n\
            'z_z 240000 0 0 1\n'z_z 260000 0 0 0\n'z_z 500000 0 0 1\n'z_z 520000 0 0 0\n";
        Route::from_bytes(level(0, -400..400, 0..600_000, 0) + markers).unwrap()
    }

    fn export(format: &str) -> Vec<u8> {
        let [from, until] = [1000.0, 1500.0].map(|at_m| Some(Position::from_metres(at_m)));
        let mut bytes = Vec::new();
        let export = whole().export(ExportFormat::named(format).unwrap(), from, until).unwrap();
        export.write(&mut bytes).unwrap();
        bytes
    }

    fn page() -> (Front, Value) {
        let html = String::from_utf8(export("html")).unwrap();
        // A zip's first bytes, in Base64.
        let text = html[html.rfind(">UEsDB").unwrap() + 1..].split('<').next().unwrap();
        let (zip, mut front) = (BASE64.decode(text).unwrap(), Front::default());
        front.ask(json!({ "do": "declare", "files": [["r.zip", zip.len()]] }), &[]);
        front.ask(json!({ "do": "supply", "path": "r.zip" }), &zip);
        let open = json!({ "do": "open", "path": "r.zip", "is_bundle": true, "is_reload": false });
        let overview = front.ask(open, &[])["route"].take();
        (front, overview)
    }

    #[test]
    fn the_games_files_begin_in_the_state_of_the_whole_route() {
        let options = ReplayOptions { from: Position::from_metres(1000.0), ..Default::default() };
        let live = Route::from_bytes(export("dat")).unwrap().start(&options).unwrap();
        let loops: Vec<_> = live.looping_sounds().iter().map(|cue| cue.number()).collect();
        assert_eq!((live.limit_kmh(), loops), (40.0, vec![3]));
    }

    #[test]
    fn a_page_begins_in_that_state_and_its_runs_end_at_its_end() {
        let (mut front, overview) = page();
        assert_eq!([&overview["from_m"], &overview["length_m"]], [1000.0, 1500.0]);
        assert_eq!(overview["replay_flags"], " --until 1500m");
        front.run(json!({ "do": "drive" }));
        let run = &front.tick(0.0)["run"];
        assert!(run["cab"]["limit_kmh"] == 40.0 && run["loops"][0]["number"] == 3, "{run}");
        front.act(json!({ "speed": 36 }));
        assert_eq!(front.tick(55.0)["at_m"], 1500.0);

        // The stop at 1.2 km is the stretch's last, but not the route's.
        front.run(json!({ "do": "seek", "time_s": 0 }));
        let ridden = front.tick(300.0);
        assert!(ridden["at_m"] == 1500.0 && ridden["run"]["is_over"] == true, "{ridden}");
    }

    #[test]
    fn a_run_file_keeps_its_own_start_within_a_page() {
        let (mut front, _) = page();
        let ride = json!({ "do": "run", "request": { "do": "rideRunFile", "name": "a.run" } });
        front.ask(ride.clone(), b"0s start 1400m\n0s horn");
        assert_eq!(front.tick(0.0)["at_m"], 1400.0);
        assert!(front.ask(ride, b"0s start 900m").to_string().contains("begins at 1.000 km"));
    }
}

#[test]
fn the_script_has_the_types_of_the_replies() {
    let config = ts_rs::Config::new();
    let all =
        [replies::declarations(&config), crate::api::shared_declarations(&config).into()].concat();
    let head = "// The replies of src/web. `UPDATE_EXPECTED=1 cargo test` writes this file.\n";
    let text = all.iter().fold(head.to_owned(), |text, it| format!("{text}\nexport {it}\n"));
    crate::testing::is_current("src/page/script/replies.d.ts", &text);
}
