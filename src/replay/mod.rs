//! A run through the marker logic. It is pure: no I/O and no wall clock.
//!
//! A [`LiveRun`] is stepped by its caller, and records each [`Action`] that it is given. Playing
//! those back repeats the run exactly, so video, sound and charts are each made in a pass of their
//! own and nothing has to hold every step in memory.

mod action;
mod alarm;
mod course;
mod event;
mod judge;
mod live;
mod motion;
mod ranking;
mod ride;
mod rules;
mod run_file;
mod signals;
#[cfg(test)]
mod tests;
mod title;
mod trigger;

pub use action::Action;
pub(crate) use action::HORN_S;
pub use alarm::AlarmState;
pub(crate) use course::CutEnd;
pub(crate) use course::terminus;
pub(crate) use event::shown_points;
pub use event::{Event, EventKind, Outcome, Penalty, PenaltyKind, Run};
pub use live::{Driver, LiveRun, ReplayOptions, Sound};
pub(crate) use ranking::{Ranked, Ranking};
pub(crate) use ride::Ride;
pub use rules::Rules;
pub use run_file::RunFile;
