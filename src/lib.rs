//! Validate, convert, render and replay routes of Mechanik, the 1997 Polish train simulator.
//!
//! Everything starts from a [`Route`]:
//!
//! ```
//! use mechanik::{LoadOptions, ReplayOptions, Route, Severity, ValidateOptions, View};
//!
//! let route = Route::load("testdata/demo", &LoadOptions::default())?;
//!
//! let report = route.validate(&ValidateOptions::default());
//! assert_eq!(report.count(Severity::Error), 0);
//!
//! let mut glb = Vec::new();
//! route.write_glb(&mut glb)?;
//!
//! let frame = route.renderer().render("1.2km".parse()?, &View::default())?;
//! assert_eq!(frame.rgba().len(), 1280 * 720 * 4);
//!
//! let run = route.replay(&ReplayOptions::default())?;
//! assert!(run.is_clean());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read or edit records, use the JSON of [`Route::write_json`]; it loads as a route again.

mod api;
mod assets;
mod author;
mod base;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod check;
mod cli;
mod export;
mod journey;
mod outside;
mod present;
mod raster;
mod replay;
mod route;
mod scene;
mod syntax;
#[cfg(test)]
mod testing;
mod train;
mod world;

pub use api::{Renderer, Route};
pub use base::{Error, ErrorKind, Position, Result};
pub use check::{Finding, Report, Severity, ValidateOptions};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use raster::{DrawOrder, Frame};
pub use replay::{
    Event, EventKind, Outcome, Penalty, PenaltyKind, ReplayOptions, Rules, Run, RunFile,
};
pub use route::LoadOptions;
pub use scene::{Size, View};
pub use train::{AirState, BrakeModel, Train};
