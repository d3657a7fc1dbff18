//! Replaying, the air brake and driver programs.

use std::{fs, hint::black_box};

use mechanik::{BrakeModel, Outcome, ReplayOptions, Route, RunFile, Train, bench::parse};

use crate::{
    files::RECORDS,
    measure::{Target::*, compare, mechanik, race, report},
    routes,
};

const HOUR_S: f64 = 3600.0;

pub fn replay() {
    let text = routes::of_records(RECORDS);
    let [short, long] = [100, 1000].map(|km| routes::folder(&routes::of_length(km)));
    let [parse_s, short_s, long_s] = race(
        5,
        [
            &mut || _ = black_box(parse(text.as_bytes())),
            &mut || mechanik(short.path(), "replay . --strict"),
            &mut || mechanik(long.path(), "replay . --strict"),
        ],
    );
    compare("`replay` of 100 km / parsing 100,000 records", short_s, parse_s, AtMost(20.0));
    compare("1,000 km / 100 km", long_s, short_s, AtMost(12.0));
}

/// An hour in which the handle never rests for long, so that the air is always on the move.
fn busy_hour(train: Train, brake_model: BrakeModel) -> impl FnMut() {
    let moves = "+10s brake 3\n+10s brake 9\n+20s brake 0\n+10s brake 10\n+10s brake 0\n";
    hour(moves.repeat(60), train, brake_model)
}

/// An hour with a stop every ten minutes.
fn calm_hour(train: Train, brake_model: BrakeModel) -> impl FnMut() {
    hour("+540s brake 7\n+60s brake 0\n".repeat(6), train, brake_model)
}

fn hour(moves: String, train: Train, brake_model: BrakeModel) -> impl FnMut() {
    let mut options = ReplayOptions::default();
    options.run_file = RunFile::parse(&(moves + "+0s stall")).ok();
    (options.train, options.brake_model) = (train, brake_model);
    let route = Route::from_bytes("'z_p 1000 0 0 40").unwrap();
    move || assert_eq!(route.replay(&options).unwrap().time_s, HOUR_S)
}

pub fn brakes() {
    let goods = fs::read_to_string(routes::demo_path().join("../trains/goods.toml")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let of_wagons = |count: u32| {
        let path = folder.path().join("train.toml");
        fs::write(&path, goods.replace("count = 40", &format!("count = {count}"))).unwrap();
        Train::load(path).unwrap()
    };
    let mut idle = ReplayOptions::default();
    (idle.train, idle.air_state) = (of_wagons(40), "hot:43200".parse().ok());
    let nowhere = Route::from_bytes("'z_p 0 0 0 40").unwrap();
    let [en57_s, goods_s, simple_s, auto_s, calm_full_s, calm_auto_s, short_s, long_s, idle_s] =
        race(
            5,
            [
                &mut busy_hour(Train::default(), BrakeModel::Full),
                &mut busy_hour(of_wagons(40), BrakeModel::Full),
                &mut busy_hour(of_wagons(40), BrakeModel::Simple),
                &mut busy_hour(of_wagons(40), BrakeModel::Auto),
                &mut calm_hour(of_wagons(40), BrakeModel::Full),
                &mut calm_hour(of_wagons(40), BrakeModel::Auto),
                &mut busy_hour(of_wagons(19), BrakeModel::Full),
                &mut busy_hour(of_wagons(199), BrakeModel::Full),
                &mut || assert_eq!(nowhere.replay(&idle).unwrap().outcome, Outcome::Finished),
            ],
        );
    compare("real time / EN57", HOUR_S, en57_s, AtLeast(2000.0));
    compare("real time / goods train", HOUR_S, goods_s, AtLeast(100.0));
    compare("real time / goods train, simple model", HOUR_S, simple_s, None);
    compare("real time / goods train, auto model", HOUR_S, auto_s, None);
    compare("full / auto model, with a stop every ten minutes", calm_full_s, calm_auto_s, None);
    compare("200 / 20 vehicles", long_s, short_s, AtMost(12.0));
    report("seconds for a month idle, goods train", idle_s, AtMost(1.0), "");
}

/// Full power, and `Done` for each step.
const TRIVIAL_DRIVER: &str = r#"
import os
os.write(1, b"RobotOption 100 1\nName Trivial\nColour 0 0\nPower 6\n")
while text := os.read(0, 65536):
    os.write(1, b"Done\n" * text.count(b"Energy"))
"#;

pub fn lock_step() {
    let folder = routes::folder("'z_p 20000000 0 0 110");
    fs::write(folder.path().join("trivial.py"), TRIVIAL_DRIVER).unwrap();
    let command = "replay . --strict --no-vigilance --driver 'python3 trivial.py'";
    let [seconds] = race(5, [&mut || mechanik(folder.path(), command)]);
    // The run cannot be shorter than 100 km at the train's top speed.
    compare(
        "real time / a trivial driver in Python",
        100.0 / 110.0 * HOUR_S,
        seconds,
        AtLeast(500.0),
    );
}
