//! How the air brake is simulated, and how much air the train starts with.

use std::{fmt, str::FromStr};

use crate::base::{Error, msg, quoted};

/// How the air in the brake pipe is simulated. It parses from `full`, `simple` or `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrakeModel {
    /// Gas flows along the pipe, so the rear of a train brakes later than the front.
    #[default]
    Full,
    /// The pipe has one mean pressure.
    Simple,
    /// `Full` while the pipe is disturbed, and `Simple` while it is at rest.
    Auto,
}

impl fmt::Display for BrakeModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Full => "full",
            Self::Simple => "simple",
            Self::Auto => "auto",
        })
    }
}

impl FromStr for BrakeModel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |model: &Self| text.trim().eq_ignore_ascii_case(&model.to_string());
        [Self::Full, Self::Simple, Self::Auto]
            .into_iter()
            .find(named)
            .ok_or_else(|| Error::usage(msg!("not-a-brake-model", text = quoted(text))))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Readiness {
    Cold,
    Warm,
    Hot,
    #[default]
    HotRunning,
}

impl Readiness {
    pub const ALL: [Self; 4] = [Self::Cold, Self::Warm, Self::Hot, Self::HotRunning];

    fn name(self) -> &'static str {
        match self {
            Self::Cold => "cold",
            Self::Warm => "warm",
            Self::Hot => "hot",
            Self::HotRunning => "hot-running",
        }
    }
}

/// The air that a train or a vehicle has when a run begins.
///
/// It parses from `cold` (no air), `warm` (parked with the compressor off), `hot` (charged, with
/// the brake applied) or `hot-running` (ready to leave; the default). A suffix such as `:90` gives
/// the whole minutes, up to a year, for which it has stood so and leaked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AirState {
    pub(super) readiness: Readiness,
    pub(super) idle_minutes: u32,
}

const MOST_IDLE_MINUTES: u32 = 365 * 24 * 60;

impl fmt::Display for AirState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.idle_minutes {
            0 => f.pad(self.readiness.name()),
            minutes => f.pad(&format!("{}:{minutes}", self.readiness.name())),
        }
    }
}

impl FromStr for AirState {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, minutes) = text.split_once(':').unwrap_or((text, "0"));
        let (name, minutes) = (name.trim(), minutes.trim());
        let named = |readiness: &Readiness| name.eq_ignore_ascii_case(readiness.name());
        let Some(readiness) = Readiness::ALL.into_iter().find(named) else {
            return Err(Error::usage(msg!("not-an-air-state", text = quoted(text))));
        };
        if minutes.is_empty() || !minutes.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::usage(msg!("bad-idle-minutes", text = quoted(text))));
        }
        match minutes.parse() {
            Ok(idle_minutes @ 0..=MOST_IDLE_MINUTES) => Ok(Self { readiness, idle_minutes }),
            _ => {
                Err(Error::limit(msg!("long-idle", text = quoted(text), most = MOST_IDLE_MINUTES)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_and_models_read_back_as_they_are_shown() {
        for text in ["cold", "warm:90", "hot:525600", "hot-running"] {
            assert_eq!(text.parse::<AirState>().unwrap().to_string(), text);
        }
        assert_eq!(" Hot-Running : 0".parse::<AirState>().unwrap(), AirState::default());
        assert_eq!("SIMPLE".parse::<BrakeModel>().unwrap(), BrakeModel::Simple);
        assert_eq!(" auto".parse::<BrakeModel>().unwrap(), BrakeModel::Auto);
        assert!("fast".parse::<BrakeModel>().is_err());
    }

    #[test]
    fn a_wrong_state_is_refused_with_its_cause() {
        for (text, cause) in [
            ("tepid", "not an air state"),
            ("warm:", "whole number"),
            ("warm:-1", "whole number"),
            ("warm:nan", "whole number"),
            ("warm:525601", "limit of 525600"),
            ("warm:99999999999999999999999", "limit of 525600"),
        ] {
            let message = text.parse::<AirState>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
