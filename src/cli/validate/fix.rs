//! `validate --fix` and `--diff`

use std::{fmt::Write, path::Path};

use crate::{
    Report, Route,
    api::{FixedFile, Origin},
    base::{Error, Result, SourceFile, count, printable},
    cli::console::{self, BAD, DIM, GOOD},
    host::output::Batch,
};

/// Writes the report's fixes, and gives the route as it then is; none if there were none.
/// `path` is what the user named.
pub(super) fn write(route: &Route, report: &Report, path: &Path) -> Result<Option<Route>> {
    match route.origin() {
        Origin::File(_) => {}
        Origin::Zip => {
            let message = format!("--fix cannot change the files inside {}", path.display());
            return Err(Error::usage(message).help(
                "unpack it (`unzip FILE -d DIR`, or Extract All in Windows), and fix that folder",
            ));
        }
        Origin::Json | Origin::Memory | Origin::Plan => {
            return Err(Error::usage("--fix needs a route file that it can write back")
                .help("`mechanik convert ROUTE -o trasa.dat` writes one"));
        }
    }
    let (mut batch, mut written, mut told) = (Batch::default(), Vec::new(), String::new());
    for fixed in route.fixed_files(report) {
        let name = printable(fixed.before.name());
        let Some(path) = fixed.path else {
            console::warn(format!("{name} is inside a zip, so it is not fixed"));
            continue;
        };
        batch.rewrite(path, fixed.before, &fixed.saved)?;
        _ = writeln!(told, "{GOOD}fixed{GOOD:#} {name}: {}", count(fixed.count, "change"));
        written.push((fixed.file, fixed.after));
    }
    if written.is_empty() {
        return Ok(None);
    }
    batch.commit()?;
    console::tell(told);
    Ok(Some(route.with_texts(written)))
}

/// The changes to each file, for people to read.
pub(super) fn diffs(route: &Route, report: &Report) -> Vec<String> {
    route.fixed_files(report).iter().map(diff).collect()
}

fn diff(fixed: &FixedFile) -> String {
    let (name, sides) = (printable(fixed.before.name()), [fixed.before, &fixed.after]);
    let mut text = format!("--- {name}\n+++ {name}\n");
    if let (Some(encoding), None) = (fixed.before.marked_as, fixed.after.marked_as) {
        _ = writeln!(
            text,
            "{DIM}(from {} with a byte-order mark to UTF-8 without one){DIM:#}",
            encoding.name()
        );
    }
    // A fix never adds or removes a line, so lines pair up by number.
    let line = |source: &SourceFile, number| {
        fixed
            .before
            .encoding()
            .decode(&source.bytes()[source.line_span(number).range()])
            .into_owned()
    };
    let lines =
        sides.map(|source| source.line_of(source.bytes().len())).into_iter().min().unwrap_or(0);
    for (number, [old, new]) in
        (1..=lines).map(|number| (number, sides.map(|source| line(source, number))))
    {
        if old != new {
            _ = writeln!(
                text,
                "{DIM}@@ -{number} +{number} @@{DIM:#}\n{BAD}-{}{BAD:#}\n{GOOD}+{}{GOOD:#}",
                printable(&old),
                printable(&new)
            );
        }
    }
    text
}
