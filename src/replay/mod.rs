//! A run through the marker logic. Its simulation is pure: no I/O and no wall clock.
//!
//! A [`Driver`] gives [`Action`]s to a [`Simulation`], and a [`Tape`] keeps them. Playing the
//! tape again repeats the run exactly, so video, sound and charts are each made in a pass of their
//! own and nothing has to hold every step in memory.

mod action;
mod alarm;
mod builtin;
mod course;
mod event;
mod judge;
mod motion;
mod rules;
mod run_file;
mod signals;
mod simulation;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use action::{Action, Driver, HORN_S};
pub(crate) use alarm::AlarmState;
pub(crate) use builtin::BuiltinDriver;
pub(crate) use event::shown_points;
pub use event::{Event, EventKind, Outcome, Penalty, PenaltyKind, Run};
pub use rules::Rules;
pub use run_file::RunFile;
pub use simulation::ReplayOptions;
pub(crate) use simulation::Simulation;
pub(crate) use tape::Tape;
