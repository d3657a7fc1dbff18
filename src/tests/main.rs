//! The `mechanik` command, run as users run it.

mod allocation;
mod author;
mod outside;
mod pictures;
mod project;
mod render;
mod replay;
mod support;
