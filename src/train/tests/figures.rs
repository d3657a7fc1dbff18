//! The quoted figures. With `--nocapture` these print the table in docs/brakes.md.

use std::ops::RangeInclusive;

use super::*;
use crate::base::KMH_PER_MPS;

#[track_caller]
fn report(what: &str, values: &[f64], quoted: RangeInclusive<f64>) {
    let least = values.iter().copied().fold(f64::MAX, f64::min);
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    println!("{what}: {least:.2} to {most:.2}");
    assert!(quoted.contains(&least) && quoted.contains(&most), "{what} is outside {quoted:.2?}");
}

#[test]
fn figures_for_pressures() {
    for (train, model) in [Train::en57(), goods()].iter().flat_map(|t| MODELS.map(|m| (t, m))) {
        let mut dynamics = Dynamics::new(train, model, None);
        for (number, pipe_bar) in [(0, 5.0), (1, 4.5), (9, 3.5), (10, 0.0)] {
            hold(&mut dynamics, step(number), 60.0);
            let what = format!("{}, {model}, step {number}", train.name());
            let all = |read: fn(&Dynamics, usize) -> f64| -> Vec<_> {
                (0..train.vehicle_count()).map(|vehicle| read(&dynamics, vehicle)).collect()
            };
            let band = pipe_bar - 0.01..=pipe_bar + 0.01;
            report(&format!("{what}, pipe bar"), &all(Dynamics::pipe_bar), band);
            if number >= 9 {
                report(&format!("{what}, cylinder bar"), &all(Dynamics::cylinder_bar), 3.79..=3.8);
            }
        }
    }
}

/// Each vehicle's time to fill to 95%, and then its time to release to 0.4 bar.
fn fill_and_release_s(train: &Train, model: BrakeModel, brake: Brake) -> [Vec<f64>; 2] {
    let mut dynamics = Dynamics::new(train, model, None);
    let filled = times_s(train, &mut dynamics, brake, |d, v| d.cylinder_bar(v) >= 3.61);
    hold(&mut dynamics, brake, 20.0);
    [filled, times_s(train, &mut dynamics, Brake::RELEASE, |d, v| d.cylinder_bar(v) <= 0.4)]
}

/// The chokes are sized for these times, so this shows only that the pipe does not spoil them.
#[test]
fn calibration_of_filling_and_release() {
    for (name, fill_s, release_s) in
        [("en57", 3.0..=5.0, 15.0..=20.0), ("goods", 18.0..=30.0, 45.0..=60.0)]
    {
        for model in MODELS {
            for brake in [Brake::FULL_SERVICE, Brake::EMERGENCY] {
                let what = format!("{name}, {model}, step {}", brake.step());
                let [filled, released] =
                    fill_and_release_s(&Train::built_in(name).unwrap(), model, brake);
                report(&format!("{what}, s to fill"), &filled, fill_s.clone());
                // The next test has that case.
                if (name, brake) != ("goods", Brake::EMERGENCY) {
                    report(&format!("{what}, s to release"), &released, release_s.clone());
                }
            }
        }
    }
}

/// The emptied pipe must first refill. Quicker chokes or a larger feed would change stored runs.
#[test]
fn calibration_of_goods_release_after_an_emergency_misses_the_quoted_60_s_by_3_s_at_the_rear() {
    for model in MODELS {
        let [_, released] = fill_and_release_s(&goods(), model, Brake::EMERGENCY);
        let late = released.iter().filter(|&&time_s| time_s > 60.0).count();
        println!("goods, {model}, step 10, s to release: {released:.2?}; {late} are late");
        assert!(released.is_sorted() && (45.0..=60.0).contains(&released[0]));
        if model == BrakeModel::Simple {
            assert_eq!(late, 0);
        } else {
            assert_near(released[40], 63.4, 0.1);
        }
    }
}

#[test]
fn calibration_of_direct_release() {
    for (name, fill_s, release_s) in
        [("en57", 3.0..=5.0, 15.0..=20.0), ("goods", 18.0..=30.0, 45.0..=60.0)]
    {
        let [filled, released] =
            fill_and_release_s(&with_direct_release(name), BrakeModel::Full, Brake::FULL_SERVICE);
        report(&format!("{name}, direct release, s to fill"), &filled, fill_s);
        report(&format!("{name}, direct release, s to release"), &released, release_s);
    }
}

#[test]
fn figure_for_the_emergency_front() {
    let front_mps = |train: &Train, length_m: f64, below_bar: f64| {
        let times =
            times_s(train, &mut ready(train), Brake::EMERGENCY, |d, v| d.pipe_bar(v) < below_bar);
        length_m / (times[times.len() - 1] - times[0])
    };
    // From the middle of the locomotive to the middle of the last wagon.
    let speeds = [4.9, 4.5, 3.5].map(|below_bar| front_mps(&goods(), 562.5, below_bar));
    println!("Goods, front m/s at 4.9, 4.5 and 3.5 bar: {speeds:.0?}");
    assert!(speeds.iter().all(|speed| (250.0..=343.0).contains(speed)));

    let speeds = [10.0, 14.0, 21.6, 26.4].map(|length_m| {
        let text = format!(
            "{LOCOMOTIVE}length_m = {length_m}\n[[vehicles]]\ncount = 60\nlength_m = {length_m}"
        );
        front_mps(&parsed(&text).unwrap(), 60.0 * length_m, 4.5)
    });
    report("Vehicles of 10 to 26.4 m, front m/s at 4.5 bar", &speeds, 250.0..=343.0);
}

#[test]
fn figures_for_stopping_distances() {
    for (from_kmh, quoted_m) in [(40.0, 64.0), (60.0, 149.0), (100.0, 462.0), (110.0, 568.0)] {
        let distances = [Brake::EMERGENCY, Brake::FULL_SERVICE]
            .map(|brake| simulated_distance_m(&Train::en57(), brake, from_kmh / KMH_PER_MPS, 0.0));
        let what = format!("EN57, m to stop from {from_kmh} km/h, emergency to full service");
        report(&what, &distances, 0.85 * quoted_m..=1.15 * quoted_m);
    }
}

#[test]
fn figures_for_the_en57() {
    let train = Train::default();
    assert_eq!((train.name(), train.vehicle_count(), train.top_speed_kmh()), ("EN57", 3, 110.0));
    assert_near(train.length_m(), 64.97, 1e-9);
    let inertia_kg = 126_500.0 + 8000.0;
    for speed_mps in [0.0, 15.0, 30.0] {
        let resistance_n = -train.acceleration_mps2(Power::OFF, speed_mps) * inertia_kg;
        assert_near(resistance_n, 2610.0 + 5.07 * speed_mps * speed_mps, 1.0);
    }
    let gain_mps2 =
        train.acceleration_mps2(Power::FULL, 20.0) - train.acceleration_mps2(Power::OFF, 20.0);
    assert_near(gain_mps2 * inertia_kg * 20.0, 580e3, 1.0);
    report("EN57, m/s² from rest", &[train.acceleration_mps2(Power::FULL, 0.0)], 0.49..=0.51);

    let (mut dynamics, mut speed_mps) = (ready(&train), 0.0);
    for _ in 0..12_000 {
        speed_mps += dynamics.step(Power::FULL, Brake::RELEASE, speed_mps) * STEP_S;
    }
    report("EN57, km/h after ten minutes at full power", &[speed_mps * KMH_PER_MPS], 109.5..=110.0);
}

#[test]
fn figures_for_waiting() {
    for train in [Train::en57(), goods()] {
        let waits_s = ["hot-running", "hot", "warm:60", "warm:1440", "cold"].map(|state| {
            let mut dynamics = started(&train, BrakeModel::Full, state);
            let wait_s = until(&mut dynamics, Brake::RELEASE, |d| !d.waits_for_air());
            println!("{}, s of waiting from {state}: {wait_s:.1}", train.name());
            wait_s
        });
        assert!(waits_s[0] == 0.0 && waits_s.is_sorted_by(|a, b| a < b), "{waits_s:?}");
    }
}
