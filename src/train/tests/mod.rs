//! The whole train against figures from outside the model, and the rigs for that.

mod behaviour;
mod direct_release;
mod figures;
mod independent;
mod run_levels;

use proptest::prelude::*;

use super::*;

const MODELS: [BrakeModel; 3] = [BrakeModel::Full, BrakeModel::Simple, BrakeModel::Auto];

/// What a first vehicle needs to haul and charge any train in these tests.
pub(super) const LOCOMOTIVE: &str = "[[vehicles]]\npower_kw = 3000\ntractive_force_kn = 300\n\
                                     compressor_l_per_min = 6000\nmain_reservoir_l = 1000\n";

pub(super) fn parsed(text: &str) -> Result<Train> {
    Train::from_source(&SourceFile::new("t.toml", text.into()))
}

fn goods() -> Train {
    Train::load("goods").unwrap()
}

/// A built-in train's text, with a direct-release distributor on every vehicle.
pub(crate) fn with_direct_release(name: &str) -> Train {
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name).unwrap();
    parsed(&text.replace("brake_mode", "distributor = 'direct'\nbrake_mode")).unwrap()
}

/// Steps of the handle up to `most`, each with the number of time steps that it is held for.
fn movements(most: u8) -> impl Strategy<Value = Vec<(Brake, u32)>> {
    prop::collection::vec(((0..=most).prop_map(step), prop_oneof![1..5_u32, 5..200_u32]), 25)
}

fn step(number: u8) -> Brake {
    Brake::new(number).unwrap()
}

fn ready(train: &Train) -> Dynamics {
    Dynamics::new(train, BrakeModel::Full, None)
}

fn started(train: &Train, model: BrakeModel, state: &str) -> Dynamics {
    Dynamics::new(train, model, Some(state.parse().unwrap()))
}

fn hold(dynamics: &mut Dynamics, brake: Brake, time_s: f64) {
    for _ in 0..(time_s / STEP_S).round() as usize {
        dynamics.step(Power::OFF, brake, 0.0);
    }
}

/// Holds the handle until `done`, and gives the time that took.
#[track_caller]
fn until(dynamics: &mut Dynamics, brake: Brake, mut done: impl FnMut(&Dynamics) -> bool) -> f64 {
    let steps = (0..400_000).find(|_| {
        done(dynamics) || {
            dynamics.step(Power::OFF, brake, 0.0);
            false
        }
    });
    f64::from(steps.expect("it never happened")) * STEP_S
}

/// Holds the handle, and gives the time at which each vehicle is first `done`.
fn times_s(
    train: &Train,
    dynamics: &mut Dynamics,
    brake: Brake,
    done: impl Fn(&Dynamics, usize) -> bool,
) -> Vec<f64> {
    let (mut times_s, mut now_s) = (vec![None; train.vehicle_count()], 0.0);
    until(dynamics, brake, |dynamics| {
        for (vehicle, time_s) in times_s.iter_mut().enumerate() {
            *time_s = time_s.or(done(dynamics, vehicle).then_some(now_s));
        }
        now_s += STEP_S;
        times_s.iter().all(Option::is_some)
    });
    times_s.into_iter().flatten().collect()
}

fn simulated_distance_m(train: &Train, brake: Brake, from_mps: f64, to_mps: f64) -> f64 {
    distance_m(&mut ready(train), brake, from_mps, to_mps)
}

fn distance_m(dynamics: &mut Dynamics, brake: Brake, from_mps: f64, to_mps: f64) -> f64 {
    let (mut speed_mps, mut distance_m) = (from_mps, 0.0);
    while speed_mps > to_mps {
        let next_mps = speed_mps + dynamics.step(Power::OFF, brake, speed_mps) * STEP_S;
        distance_m += (speed_mps + next_mps) / 2.0 * STEP_S;
        speed_mps = next_mps;
    }
    distance_m
}

#[track_caller]
fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
