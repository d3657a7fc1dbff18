//! The `auto` model against the full one.

use proptest::{strategy::ValueTree, test_runner::TestRunner};

use super::*;
use crate::train::air::Air;

#[test]
fn the_flow_is_solved_only_while_the_pipe_is_disturbed() {
    for train in [Train::en57(), goods(), with_direct_release("goods")] {
        let mut air = Air::standing(&train.consist, AirState::default().readiness);
        for number in [0, 4, 9, 0, 10, 0] {
            let solved: Vec<bool> = (0..8000)
                .map(|_| {
                    air.step(BrakeModel::Auto, step(number));
                    air.is_disturbed()
                })
                .collect();
            let solved_s = solved.iter().filter(|&&solved| solved).count() as f64 * STEP_S;
            println!("{}, s of solving after a move to step {number}: {solved_s}", train.name());
            assert!(solved[0] || number == 0);
            // The goods train's reservoirs draw air for five time constants of 72 s.
            assert!(!solved[7200..].contains(&true), "{train:?} {number}");
        }
    }
}

#[test]
fn figure_for_the_error_of_auto_in_stopping_distance() {
    let leaky =
        format!("{LOCOMOTIVE}[[vehicles]]\ncount = 15\nlength_m = 26\npipe_leak_bar_per_min = 0.3");
    let mixed = format!(
        "{LOCOMOTIVE}[[vehicles]]\ncount = 6\n[[vehicles]]\ncount = 6\ndistributor = 'direct'"
    );
    let trains = [
        Train::en57(),
        goods(),
        with_direct_release("en57"),
        parsed(&leaky).unwrap(),
        parsed(&mixed).unwrap(),
    ];
    // What the handle did before, for how many seconds, and the speed that is then braked from.
    let number = prop_oneof![Just(0), 0..=10_u8];
    let cases = (prop::collection::vec((number, 1.0..100.0), 0..3), 0.0..200.0, 8.0..30.0);
    let mut runner = TestRunner::deterministic();
    for train in trains {
        let mut worst: f64 = 0.0;
        for number in [1, 1, 2, 4, 6, 9, 10] {
            let (history, released_s, from_mps) = cases.new_tree(&mut runner).unwrap().current();
            let [full_m, auto_m] = [BrakeModel::Full, BrakeModel::Auto].map(|model| {
                let mut dynamics = Dynamics::new(&train, model, None);
                history
                    .iter()
                    .for_each(|&(number, time_s)| hold(&mut dynamics, step(number), time_s));
                hold(&mut dynamics, Brake::RELEASE, released_s);
                distance_m(&mut dynamics, step(number), from_mps, 0.0)
            });
            worst = worst.max((auto_m / full_m - 1.0).abs());
        }
        println!("{train:?}, worst error of auto: {:.3}%", 100.0 * worst);
        assert!(worst < 0.01);
    }
}

/// The worst case: the pipe is made even while it still recharges, and the lightest step follows.
#[test]
fn figure_for_the_error_of_auto_just_after_it_comes_to_rest() {
    let short = format!("{LOCOMOTIVE}[[vehicles]]\ncount = 15\nlength_m = 10");
    for train in [Train::en57(), goods(), parsed(&short).unwrap()] {
        let mut air = Air::standing(&train.consist, AirState::default().readiness);
        (0..400).for_each(|_| air.step(BrakeModel::Auto, step(5)));
        let steps = (0..20_000).find(|_| {
            air.step(BrakeModel::Auto, Brake::RELEASE);
            !air.is_disturbed()
        });
        let rest_s = f64::from(steps.unwrap()) * STEP_S;
        let errors = [1.0, 5.0, 15.0, 40.0].map(|later_s| {
            let [full_m, auto_m] = [BrakeModel::Full, BrakeModel::Auto].map(|model| {
                let mut dynamics = Dynamics::new(&train, model, None);
                hold(&mut dynamics, step(5), 20.0);
                hold(&mut dynamics, Brake::RELEASE, rest_s + later_s);
                distance_m(&mut dynamics, step(1), 11.0, 0.0)
            });
            100.0 * (auto_m / full_m - 1.0).abs()
        });
        println!("{train:?}, errors of auto: {errors:.3?}%");
        assert!(errors.iter().all(|&percent| percent < 1.0));
    }
}
