//! The locomotive's independent brake, and couplings.

use super::*;

fn applied(mut dynamics: Dynamics, number: u8) -> Dynamics {
    dynamics.set_independent(Independent::new(number).unwrap());
    hold(&mut dynamics, Brake::RELEASE, 30.0);
    dynamics
}

#[test]
fn it_brakes_the_locomotive_alone_in_steps_and_leaves_the_pipe_be() {
    for model in MODELS {
        let mut dynamics = Dynamics::new(&goods(), model, None);
        for (number, bar) in [(1, 0.95), (2, 1.9), (4, 3.8), (3, 2.85), (0, 0.0)] {
            dynamics = applied(dynamics, number);
            assert_near(dynamics.cylinder_bar(0), bar, 0.001);
            assert_near(dynamics.pipe_bar(0), 5.0, 0.01);
            assert_eq!(dynamics.cylinder_bar(1), 0.0);
        }
    }
    // 220 kN, and 15 N for each of 1,720 t, on that mass and 72 t of rotating parts.
    let expected = (220e3 + 15.0 * 1720.0) / 1792e3;
    assert_near(applied(ready(&goods()), 4).deceleration_mps2(0.0), expected, 1e-6);
}

#[test]
fn figure_for_its_times() {
    let mut dynamics = ready(&goods());
    dynamics.set_independent(Independent::new(4).unwrap());
    let fill_s = until(&mut dynamics, Brake::RELEASE, |d| d.cylinder_bar(0) >= 3.61);
    hold(&mut dynamics, Brake::RELEASE, 20.0);
    dynamics.set_independent(Independent::RELEASE);
    let release_s = until(&mut dynamics, Brake::RELEASE, |d| d.cylinder_bar(0) <= 0.4);
    println!("Independent brake, s to fill and to release: {fill_s:.2}, {release_s:.2}");
    assert_near(fill_s, 1.3 * 20_f64.ln(), 0.1);
    assert_near(release_s, 3.0 * 9.5_f64.ln(), 0.1);
}

#[test]
fn the_cylinder_takes_the_higher_of_the_two_brakes() {
    let mut dynamics = applied(ready(&goods()), 2);
    hold(&mut dynamics, Brake::FULL_SERVICE, 40.0);
    assert_near(dynamics.cylinder_bar(0), 3.8, 0.01);
    hold(&mut dynamics, Brake::RELEASE, 90.0);
    assert_near(dynamics.cylinder_bar(0), 1.9, 0.001);
}

#[test]
fn it_has_no_more_air_than_the_main_reservoir() {
    let mut dynamics = started(&goods(), BrakeModel::Full, "cold");
    dynamics.set_independent(Independent::new(4).unwrap());
    hold(&mut dynamics, Brake::EMERGENCY, 10.0);
    // 3,400 l/min for 10 s, into 1,000 l of reservoir, 15.3 l of line and 16 l of cylinder.
    assert_near(dynamics.cylinder_bar(0), 3400.0 / 6.0 / 1031.3, 0.01);
}

#[test]
fn its_line_joins_only_its_equal() {
    for (first, second, braked) in [
        ("['tm', 'mvt']", "['tm', ' MVT']", [true, true, false]),
        ("['tm', 'mvt', 'im']", "['tm', 'im', 'ЭПТ']", [true, false, false]),
        ("['tm', 'mvt']", "['tm', 'mvt']\nclosed_front_cocks = ['mvt']", [true, false, false]),
        ("['tm', 'im']", "['tm', 'mvt', 'im']\nclosed_front_cocks = ['IM']", [false; 3]),
    ] {
        let text = format!(
            "{LOCOMOTIVE}couplings = {first}\n[[vehicles]]\ncouplings = {second}\n[[vehicles]]"
        );
        let mut dynamics = applied(ready(&parsed(&text).unwrap()), 4);
        assert_eq!([0, 1, 2].map(|v| dynamics.cylinder_bar(v) > 3.0), braked, "{first} {second}");
        hold(&mut dynamics, Brake::FULL_SERVICE, 10.0);
        assert!(dynamics.cylinder_bar(2) > 3.0, "the brake pipe is whole: {first} {second}");
    }
}
