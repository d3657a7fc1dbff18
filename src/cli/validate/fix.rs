//! `validate --fix` and `--diff`

use std::{fmt::Write, path::Path};

use crate::{
    Route,
    base::{Error, Result, Source, count, output::write_files, printable},
    check::{
        Report,
        fix::{self, FixedFile},
    },
    cli::{
        console::{self, BAD, DIM, GOOD},
        input::FindArgs,
    },
    route::Home,
};

/// Writes the report's fixes, and gives the route as it then is; none if there were none.
/// `path` is what the user named.
pub(super) fn write(
    route: &Route,
    report: &Report,
    path: &Path,
    find: &FindArgs,
) -> Result<Option<Route>> {
    match route.files.home {
        Home::File(_) => {}
        Home::Zip => {
            let message = format!("--fix cannot change the files inside {}", path.display());
            return Err(Error::usage(message).help(
                "unpack it (`unzip FILE -d DIR`, or Extract All in Windows), and fix that folder",
            ));
        }
        Home::Json | Home::Memory => {
            return Err(Error::usage("--fix needs a route file that it can write back")
                .help("`mechanik convert ROUTE -o trasa.dat` writes one"));
        }
    }
    let (mut files, mut told) = (Vec::new(), String::new());
    for fixed in fix::apply(&route.files, report) {
        let name = printable(fixed.before.name());
        match fixed.path {
            Some(path) => {
                files.push((path, fixed.saved));
                _ = writeln!(told, "{GOOD}fixed{GOOD:#} {name}: {}", count(fixed.count, "change"));
            }
            None => console::warn(format!("{name} is inside a zip, so it is not fixed")),
        }
    }
    if files.is_empty() {
        return Ok(None);
    }
    write_files(&files)?;
    console::tell(told);
    let mut options = find.options();
    options.route = Some(route.files.name.clone());
    Route::load(path, &options).map(Some)
}

/// The changes to each file, for people to read.
pub(super) fn diffs(route: &Route, report: &Report) -> Vec<String> {
    fix::apply(&route.files, report).iter().map(diff).collect()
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
    let line = |source: &Source, number| {
        fixed
            .before
            .encoding()
            .decode_without_bom_handling(&source.bytes()[source.line_span(number).range()])
            .0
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
