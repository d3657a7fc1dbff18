//! The page in which a route is looked at, ridden and driven, and what travels in it.
//!
//! `script`, `body.html` and `style.css` are the page itself. `module` holds the `web` front as
//! compiled WebAssembly, so that building the command needs nothing but Rust.

mod bundle;
mod messages;
#[cfg(feature = "cli")]
pub(crate) mod shell;
#[cfg(feature = "cli")]
pub(crate) mod site;

pub(crate) use bundle::Unpacked;
pub(crate) use bundle::{Attachment, Bundle};
#[cfg(test)]
pub(crate) use messages::ListedFinding;
pub(crate) use messages::{Document, Findings, Problem, Translated};
