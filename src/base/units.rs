//! Distances along the route, and the constants that convert between units.

use std::{fmt, ops::Add, str::FromStr};

use super::{Arg, Error, ToArg, fixed, msg};

/// Route files measure in units of 5 mm.
pub(crate) const UNITS_PER_METRE: f64 = 200.0;
pub(crate) const KMH_PER_MPS: f64 = 3.6;

/// A place along the route: what the train's odometer reads there.
///
/// It parses from metres (`850`, `850m`), kilometres (`1.2km`) or route units (`240000u`).
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Position {
    units: f64,
}

impl Position {
    /// Where the train stands when a run begins.
    pub const START: Self = Self { units: 0.0 };

    /// The place this many metres from the start.
    pub fn from_metres(metres: f64) -> Self {
        Self::from_units(metres * UNITS_PER_METRE)
    }

    /// The place this many route units from the start. 200 units are a metre.
    pub fn from_units(units: f64) -> Self {
        // Adding zero turns -0 into 0, so that equal places sort as equal.
        Self { units: units + 0.0 }
    }

    /// Metres from the start.
    pub fn metres(self) -> f64 {
        self.units / UNITS_PER_METRE
    }

    /// Route units from the start.
    pub fn units(self) -> f64 {
        self.units
    }

    pub(crate) fn plus_metres(self, metres: f64) -> Self {
        self + Length::from_metres(metres)
    }

    pub(crate) fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.units.total_cmp(&other.units)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.3} km", round_to(self.metres() / 1000.0, 3)))
    }
}

impl ToArg for Position {
    fn to_arg(&self) -> Arg {
        msg!("position", km = fixed(round_to(self.metres() / 1000.0, 3), 3)).to_arg()
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(|length: Length| Self::START + length)
    }
}

/// A distance, which may be negative. It parses as a [`Position`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Length {
    units: f64,
}

impl Length {
    pub const ZERO: Self = Self { units: 0.0 };

    pub fn from_metres(metres: f64) -> Self {
        Self::from_units(metres * UNITS_PER_METRE)
    }

    pub fn from_units(units: f64) -> Self {
        Self { units }
    }

    pub fn metres(self) -> f64 {
        self.units / UNITS_PER_METRE
    }

    pub fn units(self) -> f64 {
        self.units
    }
}

impl Add<Length> for Position {
    type Output = Self;

    fn add(self, length: Length) -> Self {
        Self::from_units(self.units + length.units)
    }
}

impl Position {
    /// How far this place is past an `earlier` one.
    pub(crate) fn since(self, earlier: Self) -> Length {
        Length::from_units(self.units - earlier.units)
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, units_each) =
            [("km", 1000.0 * UNITS_PER_METRE), ("u", 1.0), ("m", UNITS_PER_METRE)]
                .into_iter()
                .find_map(|(suffix, factor)| Some((lower.strip_suffix(suffix)?, factor)))
                .unwrap_or((&lower, UNITS_PER_METRE));
        match number.trim().parse::<f64>().map(|number| number * units_each) {
            // 1.1km must be 220000 units exactly, which the product alone is not.
            Ok(units) if units.is_finite() => Ok(Self::from_units(round_to(units, 6))),
            _ => Err(Error::usage(msg!("not-a-distance", text))),
        }
    }
}

/// Rounds for output, so that the last bits of a sine never show in a file. Never gives -0.
pub(crate) fn round_to(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    let rounded = (value * scale).round() / scale + 0.0;
    if rounded.is_finite() { rounded } else { value }
}

/// A time as `m:ss`, or `h:mm:ss` from an hour on.
pub(crate) fn clock(time_s: f64) -> String {
    let whole = time_s as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_position_agrees() {
        for text in ["1100", "1100m", "1.1km", "1.1 KM", "220000u", "1.1e3"] {
            assert_eq!(text.parse::<Position>().unwrap().units(), 220_000.0, "{text}");
        }
    }

    #[test]
    fn what_is_no_distance_is_refused() {
        for text in ["", "km", "1,2km", "nan", "inf", "1e308km", "5mi"] {
            assert!(text.parse::<Position>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_clock_grows_an_hour_field() {
        assert_eq!([clock(59.9), clock(61.0), clock(3661.0)], ["0:59", "1:01", "1:01:01"]);
    }
}
