//! What we write for OpenBVE, in both of its formats.

mod export;
mod plugin;
mod reader;
