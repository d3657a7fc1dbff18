//! Tools for routes of Mechanik, the 1997 Polish train simulator.

mod base;
mod syntax;
#[cfg(test)]
mod testing;
mod world;

pub use base::{Error, ErrorKind, Position, Result};
