//! When a line of a run file acts.

use crate::base::Position;

pub(super) const UNITS: [&str; 4] = ["s", "m", "km", "u"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Trigger {
    Time { seconds: f64 },
    Delay { seconds: f64 },
    Place(Position),
    Stopped,
}

pub(super) fn parse_trigger(word: &str) -> Option<Trigger> {
    let seconds = |number: &str| {
        number.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
    };
    match (word.strip_suffix('s'), word.starts_with('+')) {
        _ if word == "stopped" => Some(Trigger::Stopped),
        (Some(number), true) => seconds(number).map(|seconds| Trigger::Delay { seconds }),
        (Some(number), false) => seconds(number).map(|seconds| Trigger::Time { seconds }),
        // A bare number could be seconds or metres, and `+50m` could be meant as a distance on.
        (None, false) if word.ends_with(['m', 'u']) => word.parse().ok().map(Trigger::Place),
        (None, _) => None,
    }
}
