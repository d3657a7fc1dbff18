//! Drive, build, validate, convert and film routes of Mechanik, the 1997 Polish train simulator.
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
//! The [`guide`] has an example for each job: reading, building, editing, fixing and drawing a
//! route, driving it step by step, and loading it from memory. With `default-features = false` the
//! crate has no command line, and builds for WebAssembly.

// The unit tests also try the parts of the core that only the command uses.
#![cfg(any(not(test), feature = "cli"))]
// The command uses all of the core, and its build finds what is dead. The linker drops the rest.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The page's module is built without the guide, so that editing that does not outdate it.
#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
#[doc = include_str!("../docs/library.md")]
pub mod guide {}

mod api;
mod assets;
mod author;
mod base;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod export;
mod files;
mod host;
mod ide;
mod import;
#[cfg(feature = "cli")]
mod lsp;
mod page;
mod plan;
mod present;
mod raster;
mod replay;
mod route;
mod scene;
mod syntax;
#[cfg(test)]
mod testing;
mod train;
mod web;
mod world;

pub use api::{Loader, PathPoint, Renderer, Route};
pub use base::{Encoding, Error, ErrorKind, Language, Position, Result};
pub use check::{Edit, Finding, Fix, LineColumn, Report, Severity, ValidateOptions};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use export::OutputFile;
pub use files::{FileKind, FileSource, MemoryFiles, Overlay, ReadSeek, ZipFiles};
pub use host::{Disk, SaveOptions};
pub use raster::{DrawOrder, Filter, Frame};
pub use replay::{
    Action, AlarmState, Driver, Event, EventKind, LiveRun, Outcome, Penalty, PenaltyKind,
    ReplayOptions, Rules, Run, RunFile, Sound,
};
pub use route::{LoadOptions, TextFile};
pub use scene::{Size, View};
pub use syntax::{Record, Tag};
pub use train::{AirState, Brake, BrakeModel, Power, Train};
pub use world::{Aspect, Marker, Moment, Signal, SoundCue};
