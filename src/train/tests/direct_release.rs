//! The direct-release distributor.

use super::*;
use crate::testing::seeded;

fn cylinders(train: &Train, dynamics: &Dynamics) -> Vec<f64> {
    (0..train.vehicle_count()).map(|vehicle| dynamics.cylinder_bar(vehicle)).collect()
}

#[test]
fn application_is_graduated_by_boyles_law() {
    let train = with_direct_release("en57");
    for model in MODELS {
        let mut dynamics = Dynamics::new(&train, model, None);
        // The reservoir is matched so that a fall of 1.1 bar gives the cylinder its 3.8.
        for (number, fall_bar) in [(1, 0.5), (3, 0.75), (5, 1.0), (9, 1.1)] {
            hold(&mut dynamics, step(number), 15.0);
            // Where the flow is solved, the pipe's echo dips up to 0.05 bar lower, and the
            // cylinder keeps the air that this lets in.
            let echo_bar = if model == BrakeModel::Simple { 0.0 } else { 0.05 };
            let felt_bar = dynamics.cylinder_bar(2) * 1.1 / 3.8;
            assert!(
                (fall_bar - 0.01..fall_bar + echo_bar + 0.01).contains(&felt_bar),
                "{felt_bar}"
            );
        }
    }
}

#[test]
fn one_step_back_releases_it_wholly() {
    for (name, held_s, number) in
        [("en57", 20.0, 9), ("en57", 4.0, 3), ("goods", 40.0, 9), ("goods", 12.0, 2)]
    {
        for model in MODELS {
            let eased = |train: &Train| {
                let mut dynamics = Dynamics::new(train, model, None);
                hold(&mut dynamics, step(number), held_s);
                hold(&mut dynamics, step(number - 1), 90.0);
                cylinders(train, &dynamics)
            };
            let direct = eased(&with_direct_release(name));
            assert!(direct.iter().all(|&bar| bar < 0.1), "{name} {model} {number}: {direct:?}");
            assert!(eased(&Train::built_in(name).unwrap()).iter().all(|&bar| bar > 1.0));
        }
    }
}

#[test]
fn figure_for_exhaustion_by_quick_applications() {
    let peaks = |train: &Train| {
        let mut dynamics = ready(train);
        [6.0, 6.0, 6.0, 6.0, 6.0, 180.0, 0.0].map(|release_s| {
            hold(&mut dynamics, step(5), 8.0);
            let peak_bar = dynamics.cylinder_bar(0);
            hold(&mut dynamics, Brake::RELEASE, release_s);
            peak_bar
        })
    };
    let (direct, graduated) = (peaks(&with_direct_release("en57")), peaks(&Train::en57()));
    println!("EN57, bar at step 5, 6 s apart: direct {direct:.2?}, graduated {graduated:.2?}");
    assert!(direct[..6].is_sorted_by(|a, b| a > b) && direct[5] < direct[0] / 2.0);
    assert!(graduated[5] > 0.95 * graduated[0]);
    // Three minutes in release charge it again.
    assert_near(direct[6], direct[0], 0.02);
}

#[test]
fn what_is_left_in_a_used_brake_is_foreseen() {
    let mut dynamics = ready(&with_direct_release("en57"));
    hold(&mut dynamics, Brake::FULL_SERVICE, 10.0);
    let foreseen = dynamics.attainable_mps2(step(4), 15.0, 10.0);
    hold(&mut dynamics, Brake::RELEASE, 15.0);
    hold(&mut dynamics, step(4), 10.0);
    assert_near(dynamics.deceleration_mps2(10.0), foreseen, 0.1 * foreseen);
}

#[test]
fn it_holds_through_an_emergency_and_until_the_pipe_is_back_above_full_service() {
    let train = with_direct_release("goods");
    let mut dynamics = ready(&train);
    for brake in [Brake::EMERGENCY, Brake::FULL_SERVICE] {
        hold(&mut dynamics, brake, 60.0);
        assert!(cylinders(&train, &dynamics).iter().all(|&bar| bar > 3.7), "{brake:?}");
    }
}

#[test]
fn it_starts_from_any_air_state() {
    let train = with_direct_release("en57");
    assert_near(started(&train, BrakeModel::Full, "hot").cylinder_bar(0), 3.8, 1e-9);
    // Nothing makes up its leaks while it is applied: 0.5 bar an hour at 5 bar.
    let leaked_bar = 3.9 * (-1.0_f64).exp();
    assert_near(started(&train, BrakeModel::Full, "hot:600").cylinder_bar(0), leaked_bar, 0.02);
    for state in ["cold", "warm:90", "hot:600", "hot-running:600"] {
        let mut dynamics = started(&train, BrakeModel::Full, state);
        until(&mut dynamics, Brake::RELEASE, |d| !d.waits_for_air() && d.cylinder_bar(2) < 0.1);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_wave_in_the_pipe_releases_a_brake_that_is_only_applied_further(
        count in prop_oneof![1..10, 10..50],
        length_m in 8.0..30.0,
        mode in prop::sample::select(&['P', 'G']),
        mut movements in movements(10),
    ) {
        let text = format!(
            "{LOCOMOTIVE}[[vehicles]]\ncount = {count}\nlength_m = {length_m}\n\
             brake_mode = '{mode}'\ndistributor = 'direct'\nreservoir_leak_bar_per_h = 0"
        );
        let train = parsed(&text).unwrap();
        let mut dynamics = ready(&train);
        movements.truncate(4);
        movements.sort();
        for (brake, steps) in movements {
            for _ in 0..2 * steps {
                let before = cylinders(&train, &dynamics);
                dynamics.step(Power::OFF, brake, 0.0);
                let after = cylinders(&train, &dynamics);
                prop_assert!(after.iter().zip(before).skip(1).all(|(&now, then)| now >= then));
            }
        }
    }
}
