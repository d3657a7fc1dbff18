//! What must hold of any train, whatever its figures.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

#[test]
fn each_step_of_either_handle_does_more_than_the_last() {
    let train = Train::en57();
    let pulls: Vec<_> =
        (0..).map_while(Power::new).map(|p| train.acceleration_mps2(p, 20.0)).collect();
    let brakes: Vec<_> =
        (0..).map_while(Brake::new).map(|b| train.deceleration_mps2(b, 20.0)).collect();
    assert_eq!((pulls.len(), brakes.len()), (usize::from(Power::FULL.step()) + 1, 11));
    assert!(pulls.is_sorted_by(|a, b| a < b) && brakes[..10].is_sorted_by(|a, b| a < b));
}

#[test]
fn application_and_release_are_graduated_and_settle_as_foreseen() {
    for (train, model) in [Train::en57(), goods()].iter().flat_map(|t| MODELS.map(|m| (t, m))) {
        let mut dynamics = Dynamics::new(train, model, None);
        for number in [1, 4, 9, 6, 2, 0] {
            hold(&mut dynamics, step(number), 70.0);
            let foreseen = train.deceleration_mps2(step(number), 15.0);
            assert_near(dynamics.deceleration_mps2(15.0), foreseen, 0.02 * foreseen);
        }
    }
}

#[test]
fn braking_distances_err_long_by_less_than_a_tenth() {
    for train in [Train::en57(), goods()] {
        for brake in [1, 5, 9, 10].map(step) {
            for (from_mps, to_mps) in [(2.0, 0.0), (11.0, 0.0), (22.0, 20.0), (30.0, 0.0)] {
                let ratio = train.braking_distance_m(brake, from_mps, to_mps)
                    / simulated_distance_m(&train, brake, from_mps, to_mps);
                assert!((1.0..1.1).contains(&ratio), "{train:?} {brake:?} {from_mps}: {ratio}");
            }
        }
        assert_eq!(train.braking_distance_m(Brake::FULL_SERVICE, 10.0, 10.0), 0.0);
        for speed_mps in [f64::NAN, -1.0, 1e-300, 1e300] {
            assert!(train.braking_distance_m(Brake::RELEASE, speed_mps, 0.0).is_finite());
        }
    }
}

#[test]
fn a_coasting_distance_matches_the_closed_form() {
    let exact_m = 134_500.0 / (2.0 * 5.07) * (1.0_f64 + 5.07 * 400.0 / 2610.0).ln();
    let ratio = Train::en57().braking_distance_m(Brake::RELEASE, 20.0, 0.0) / exact_m;
    assert!((1.0..1.05).contains(&ratio), "{ratio}");
}

#[test]
fn the_dead_time_is_about_half_of_the_filling_time() {
    assert_near(Train::en57().brake_delay_s(), 4.0 / 2.0, 0.5);
    assert_near(goods().brake_delay_s(), 24.0 / 2.0, 2.0);
}

#[test]
fn only_solving_the_flow_delays_the_rear() {
    let [full, simple, auto] = MODELS.map(|model| {
        let mut dynamics = Dynamics::new(&goods(), model, None);
        let times = times_s(&goods(), &mut dynamics, step(5), |d, v| d.cylinder_bar(v) > 0.0);
        times[40] - times[0]
    });
    assert!(full > 562.5 / 343.0 && simple == 0.0, "{full} {simple}");
    assert_eq!(auto, full);
}

#[test]
fn the_handle_does_not_reach_past_a_closed_cock_or_a_missing_hose() {
    for (ahead, behind) in [
        ("closed_rear_cocks = ['tm']", ""),
        ("", "closed_front_cocks = ['tm']"),
        ("", "couplings = ['pm']"),
    ] {
        let text =
            format!("{LOCOMOTIVE}[[vehicles]]\n{ahead}\n[[vehicles]]\n{behind}\n[[vehicles]]");
        let train = parsed(&text).unwrap();
        for model in MODELS {
            let mut braked = Dynamics::new(&train, model, None);
            let mut untouched = braked.clone();
            hold(&mut braked, Brake::EMERGENCY, 30.0);
            hold(&mut untouched, Brake::RELEASE, 30.0);
            assert!(braked.cylinder_bar(1) > 3.79);
            for vehicle in [2, 3] {
                assert_eq!(braked.pipe_bar(vehicle), untouched.pipe_bar(vehicle));
                assert_eq!(braked.cylinder_bar(vehicle), 0.0);
            }
            // Two of the four vehicles give their 80 kN; all four roll.
            let expected = (160e3 + 160.0 * 15.0) / 166e3;
            assert_near(braked.deceleration_mps2(0.0), expected, 1e-3);
            assert_near(train.deceleration_mps2(Brake::EMERGENCY, 0.0), expected, 1e-9);
        }
    }
}

#[test]
fn traction_is_locked_out_until_the_pipe_is_charged_and_in_an_emergency() {
    for model in MODELS {
        let mut dynamics = started(&Train::en57(), model, "cold");
        assert!(dynamics.step(Power::FULL, Brake::RELEASE, 0.0) < 0.0);
        let wait_s = until(&mut dynamics, Brake::RELEASE, |d| !d.waits_for_air());
        // 1,400 l/min must bring 500 l of main reservoir and 52 l of pipe to 4.8 bar, and 450 l of
        // auxiliary reservoirs to 4.5.
        let least_s = (552.0 * 4.8 + 450.0 * 4.5) / 1400.0 * 60.0;
        assert!((least_s..1.15 * least_s).contains(&wait_s), "{wait_s}");
        assert!(dynamics.step(Power::FULL, Brake::RELEASE, 0.0) > 0.49);
        assert!(dynamics.step(Power::FULL, Brake::EMERGENCY, 0.0) < 0.0);
        hold(&mut dynamics, Brake::EMERGENCY, 5.0);
        assert!(!dynamics.waits_for_air());
    }
}

#[test]
fn a_parked_train_leaks_and_a_running_one_makes_it_up() {
    let after = |state| {
        let dynamics = started(&Train::en57(), BrakeModel::Full, state);
        (dynamics.pipe_bar(2), dynamics.cylinder_bar(2))
    };
    // 0.1 bar a minute at 5 bar is a time constant of 50 minutes.
    assert_near(after("warm:50").0, 3.5 * (-1.0_f64).exp(), 0.005);
    assert_near(after("warm:150").0, 3.5 * (-3.0_f64).exp(), 0.005);
    assert!(after("warm:150").1 > 3.0);
    assert_eq!(after("warm:43200"), (0.0, 0.0));
    assert_near(after("hot:43200").0, 3.5, 0.01);
    assert_near(after("hot:43200").1, 3.5, 0.05);
    assert_near(after("hot-running:525600").0, 5.0, 0.01);
    assert_eq!(after("hot-running:525600").1, 0.0);
}

#[test]
fn a_vehicles_own_state_wins_over_the_flag_which_wins_over_the_trains() {
    let text = format!("air_state = 'hot'\n{LOCOMOTIVE}[[vehicles]]\nair_state = 'cold'");
    let train = parsed(&text).unwrap();
    let pipes = |dynamics: &Dynamics| [dynamics.pipe_bar(0), dynamics.pipe_bar(1)];
    assert_eq!(pipes(&ready(&train)), [3.5, 0.0]);
    let dynamics = started(&train, BrakeModel::Full, "hot-running");
    assert_eq!((pipes(&dynamics), dynamics.waits_for_air()), ([5.0, 0.0], true));
}

/// Up to `most` vehicles in four groups, each with its own length, mode, distributor, leak and air state.
fn trains(most: usize) -> impl Strategy<Value = Train> {
    let state = prop::sample::select(&["cold", "warm:90", "hot", "hot-running", "hot-running"]);
    let brake = (prop::sample::select(&['P', 'G']), prop::sample::select(&["graduated", "direct"]));
    let group = (0..=most / 4, 5.0..30.0, brake, 0.0..0.3, state);
    (25..=40, [group.clone(), group.clone(), group.clone(), group]).prop_filter_map(
        "the train must load",
        |(diameter_mm, groups)| {
            let mut text = format!("pipe_diameter_mm = {diameter_mm}\n{LOCOMOTIVE}");
            for (count, length_m, (mode, release), leak, state) in
                groups.into_iter().filter(|g| g.0 > 0)
            {
                text += &format!(
                    "[[vehicles]]\ncount = {count}\nlength_m = {length_m}\nbrake_mode = '{mode}'\n\
                     pipe_leak_bar_per_min = {leak}\nair_state = '{state}'\n\
                     distributor = '{release}'\n"
                );
            }
            parsed(&text).ok()
        },
    )
}

fn stays_physical(train: &Train, model: BrakeModel, movements: &[(Brake, u32)]) -> Dynamics {
    let mut dynamics = Dynamics::new(train, model, None);
    for &(brake, steps) in movements {
        for _ in 0..steps {
            assert!(dynamics.step(Power::FULL, brake, 10.0).is_finite());
            for vehicle in 0..train.vehicle_count() {
                let (pipe_bar, cylinder_bar) =
                    (dynamics.pipe_bar(vehicle), dynamics.cylinder_bar(vehicle));
                assert!((0.0..8.5).contains(&pipe_bar), "{pipe_bar}");
                assert!((0.0..=3.8).contains(&cylinder_bar), "{cylinder_bar}");
            }
        }
    }
    dynamics
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_handling_keeps_pressures_physical_and_release_ends_it(
        train in prop_oneof![trains(4), trains(99)],
        model in prop::sample::select(&MODELS),
        movements in movements(10),
    ) {
        let mut dynamics = stays_physical(&train, model, &movements);
        let rolling = train.deceleration_mps2(Brake::RELEASE, 0.0);
        let free = |d: &Dynamics| !d.waits_for_air() && d.deceleration_mps2(0.0) == rolling;
        prop_assert!(until(&mut dynamics, Brake::RELEASE, free) < 3600.0);
    }

    #[test]
    fn the_shortest_and_a_very_long_train_stay_physical(movements in movements(10)) {
        for text in [LOCOMOTIVE.into(), format!("{LOCOMOTIVE}[[vehicles]]\ncount = 99")] {
            stays_physical(&parsed(&text).unwrap(), BrakeModel::Full, &movements);
        }
    }

    #[test]
    fn service_braking_never_sets_off_an_emergency(
        count in prop_oneof![1..10, 10..60],
        length_m in 5.0..40.0,
        diameter_mm in 25..=40,
        movements in movements(9),
    ) {
        let text = format!(
            "pipe_diameter_mm = {diameter_mm}\n{LOCOMOTIVE}[[vehicles]]\ncount = {count}\n\
             length_m = {length_m}"
        );
        let train = parsed(&text).unwrap();
        let mut dynamics = ready(&train);
        for (brake, steps) in movements {
            for _ in 0..steps {
                dynamics.step(Power::OFF, brake, 0.0);
                prop_assert!(dynamics.pipe_bar(train.vehicle_count() - 1) > 3.0);
            }
        }
    }
}
