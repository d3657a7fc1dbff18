//! How air moves between volumes.
//!
//! Pressures are gauge. The model is isothermal, so an amount of air is volume times pressure, in
//! litres of free air.

use std::f64::consts::FRAC_PI_4;

pub(super) const ATMOSPHERE_BAR: f64 = 1.0;
/// Leak rates are stated at this pressure, and are proportional to the pressure.
pub(super) const LEAK_TEST_BAR: f64 = 5.0;
/// The volume flow through a choked orifice, per unit of area.
const CHOKED_MPS: f64 = 200.0;

pub(super) fn litres_per_metre(diameter_mm: f64) -> f64 {
    FRAC_PI_4 * diameter_mm * diameter_mm / 1e3
}

/// The flow through an orifice: choked at a large pressure difference, and proportional to its
/// square root at a small one.
pub(super) fn orifice_l_per_s(diameter_mm: f64, from_bar: f64, to_bar: f64) -> f64 {
    let squares = (from_bar + ATMOSPHERE_BAR).powi(2) - (to_bar + ATMOSPHERE_BAR).powi(2);
    litres_per_metre(diameter_mm) * CHOKED_MPS * squares.max(0.0).sqrt()
}

/// The air that must move to equalize two volumes, per bar of difference.
pub(super) fn equalizing_l_per_bar(one_l: f64, other_l: f64) -> f64 {
    one_l * other_l / (one_l + other_l)
}

/// The pressure left after leaking for a time.
pub(super) fn leaked(bar: f64, leak_bar_per_s: f64, time_s: f64) -> f64 {
    flushed(bar * (1.0 - leak_bar_per_s / LEAK_TEST_BAR * time_s).max(0.0))
}

/// Flushes tiny values to zero, since arithmetic on subnormal numbers is slow.
pub(super) fn flushed(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}
