//! The language server: findings while typing, and the names of a route's numbers.
//!
//! One thread reads messages, and one answers them. Edits only change a buffer; routes are checked
//! when no message is waiting or a request needs them, so a burst of edits is checked once.

mod actions;
mod capabilities;
mod completion;
mod diagnostics;
mod document;
mod hover;
mod navigation;
mod requests;
mod server;
mod settings;
mod text;
mod transport;
mod uri;
mod view;
mod workspace;

pub(crate) use server::serve;
