//! `validate --fix` and `--diff`

use std::{fmt::Write, path::Path};

use crate::{
    Route,
    api::{FixedFile, Origin},
    base::{Error, Result, SourceFile, msg, printable, say},
    cli::{
        console::{self, BAD, DIM, GOOD, voice},
        input::note_once,
    },
    host::output::Batch,
};

/// Writes the fixed files, and gives the route as it then is; none if there were none.
/// `path` is what the user named.
pub(super) fn write(route: &Route, files: Vec<FixedFile>, path: &Path) -> Result<Option<Route>> {
    match route.origin() {
        Origin::File(_) => {}
        // It only lies in the folder that is being fixed.
        _ if path.is_dir() => {
            if !files.is_empty() {
                console::warn(msg!("fix-not-plain", file = route.file_name()));
            }
            return Ok(None);
        }
        Origin::Zip => {
            let message = msg!("fix-in-zip", path);
            return Err(Error::usage(message));
        }
        Origin::Plan => {
            let message = msg!("fix-plan", path);
            return Err(Error::usage(message));
        }
        Origin::Json | Origin::Memory => {
            return Err(Error::usage(msg!("fix-needs-file")));
        }
    }
    let (mut batch, mut written, mut told) = (Batch::default(), Vec::new(), String::new());
    for fixed in files {
        let name = printable(fixed.before.name());
        let Some(path) = fixed.path else {
            console::warn(msg!("fix-list-in-zip", name));
            continue;
        };
        batch.rewrite(path, fixed.before, &fixed.saved)?;
        _ = writeln!(
            told,
            "{GOOD}{}{GOOD:#} {name}: {}",
            say!(voice(), "done-fixed"),
            say!(voice(), "change-count", count = fixed.count)
        );
        written.push((fixed.file, fixed.after));
    }
    if written.is_empty() {
        return Ok(None);
    }
    batch.commit()?;
    console::tell(told);
    Ok(Some(route.with_texts(written)))
}

/// The changes to one file, for people to read.
pub(super) fn diff(fixed: &FixedFile) -> String {
    let (name, before, after) = (printable(fixed.before.name()), fixed.before, &fixed.after);
    let mut text = format!("--- {name}\n+++ {name}\n");
    if let (Some(encoding), None) = (fixed.before.marked_as, fixed.after.marked_as) {
        _ = writeln!(
            text,
            "{DIM}{}{DIM:#}",
            say!(voice(), "drops-mark", encoding = encoding.name())
        );
    }
    let line = |source: &SourceFile, number| {
        printable(&before.encoding().decode(&source.bytes()[source.line_span(number).range()]))
    };
    // The last line of `before` that has been dealt with.
    let mut passed = 0;
    for (new, &old) in (1..).zip(&fixed.old_lines) {
        for gone in passed + 1..old.unwrap_or(0) {
            let was = line(before, gone);
            _ = writeln!(text, "{DIM}@@ -{gone} +{},0 @@{DIM:#}\n{BAD}-{was}{BAD:#}", new - 1);
        }
        let now = line(after, new);
        match old.map(|old| (old, line(before, old))) {
            None => {
                _ = writeln!(text, "{DIM}@@ -{passed},0 +{new} @@{DIM:#}\n{GOOD}+{now}{GOOD:#}")
            }
            Some((old, was)) if !is_same_line(fixed, old, new) => {
                let head = format!("{DIM}@@ -{old} +{new} @@{DIM:#}");
                _ = writeln!(text, "{head}\n{BAD}-{was}{BAD:#}\n{GOOD}+{now}{GOOD:#}");
            }
            Some(_) => {}
        }
        passed = old.unwrap_or(passed);
    }
    note_once(&before.guess_notice_for(text.as_bytes()));
    text
}

fn is_same_line(FixedFile { before, after, .. }: &FixedFile, old: u32, new: u32) -> bool {
    before.bytes()[before.line_span(old).range()] == after.bytes()[after.line_span(new).range()]
}
