//! The `mechanik` command, run as users run it.

mod author;
mod outside;
mod support;
