//! `mechanik lsp`

use std::io;

use super::{Exit, console, examples};
use crate::{
    base::{Language, Result},
    lsp,
};

/// Serve an editor: findings while you type, the names of fields, completion and fixes
///
/// It speaks the Language Server Protocol on standard input and output, so your editor runs it.
/// The editor also gives it its settings: assets, textures, sounds, encoding, train, rules,
/// maxPerRule and fieldNames.
#[derive(clap::Args)]
#[command(after_help = examples(&[("mechanik lsp", "the command to give your editor")]))]
pub(super) struct Args {
    /// Does nothing. Some editors add it to every server's command
    #[arg(long, hide = true)]
    stdio: bool,
    /// Does nothing. Some editors add it to every server's command
    // The server ends with its input, which closes when the editor does.
    #[arg(long = "clientProcessId", value_name = "N", hide = true)]
    client_process_id: Option<u32>,
}

pub(super) fn run() -> Result<Exit> {
    let language = |editors: Option<Language>| {
        console::chosen_language().or(editors).unwrap_or(console::voice().language)
    };
    let was_shut_down = lsp::serve(io::stdin(), io::stdout().lock(), language)?;
    // The protocol asks for 1 after any other end.
    Ok(if was_shut_down { Exit::Done } else { Exit::Faulty })
}
