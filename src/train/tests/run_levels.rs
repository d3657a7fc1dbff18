//! The `auto` model against the full one.

use proptest::{strategy::ValueTree, test_runner::TestRunner};

use super::*;
use crate::train::air::Air;

#[test]
fn the_flow_is_solved_only_while_the_pipe_is_disturbed() {
    for train in [Train::en57(), goods(), with_direct_release("goods")] {
        let mut air = Air::standing(&train.consist, AirState::default().readiness);
        for number in [0, 4, 9, 0, 10, 0] {
            let solved: Vec<bool> = (0..6000)
                .map(|_| {
                    air.step(BrakeModel::Auto, step(number));
                    air.is_disturbed()
                })
                .collect();
            let solved_s = solved.iter().filter(|&&solved| solved).count() as f64 * STEP_S;
            println!("{}, s of solving after a move to step {number}: {solved_s}", train.name());
            assert!(solved[0] || number == 0);
            assert!(!solved[4000..].contains(&true), "{train:?} {number}");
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
