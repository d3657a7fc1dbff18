//! `mechanik lsp`, spoken to over its standard input and output.

mod actions;
mod diagnostics;
mod editor;
mod encodings;
mod names;
mod plans;
mod protocol;
mod real_editors;
