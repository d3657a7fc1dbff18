//! `mechanik new`

use std::path::PathBuf;

use crate::{
    api::{PLAN_FILE, starter},
    base::{Error, Result, msg},
    cli::{console, examples},
    host::{OutputFolder, output::Batch},
};

/// Start a route: a plan to edit, or a kilometre of line with its bitmaps and parts to repeat
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik new my-line --plan", "then edit my-line/line.toml"),
    ("mechanik new my-route", "or write records: then read my-route/trasa.dat"),
    ("mechanik straight --length 2km --append my-route", "and make it longer"),
]))]
pub(in crate::cli) struct Args {
    /// The folder to write. No file in it is ever replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write only line.toml, a commented plan for `view` and `build`
    #[arg(long)]
    plan: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut folder = OutputFolder::new(&args.folder);
    let mut files = Vec::new();
    let whole = std::path::absolute(&args.folder).unwrap_or_default();
    let title = whole.file_name().map(|name| name.to_string_lossy());
    let (title, voice) = (title.as_deref(), console::voice());
    let wanted = if args.plan {
        vec![(PLAN_FILE, starter::plan(title, voice))]
    } else {
        starter::files(title, voice)
    };
    for (name, content) in wanted {
        let path = folder.place(name)?;
        if path.symlink_metadata().is_ok() {
            let message = msg!("new-exists", path);
            return Err(Error::usage(message));
        }
        files.push((path, content));
    }
    let mut batch = Batch::default();
    files.iter().try_for_each(|(path, content)| batch.create(path, content))?;
    batch.commit()?;
    console::wrote(&args.folder);
    Ok(())
}
