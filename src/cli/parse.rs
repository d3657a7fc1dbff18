//! `mechanik parse`

use std::{borrow::Cow, fmt::Write, path::PathBuf};

use serde::Serialize;

use super::{
    Exit, Format,
    console::{self, BOLD, DIM},
    examples,
    input::{FindArgs, exit_for, without_lists},
    validate,
};
use crate::{
    Route,
    base::{
        Result, count,
        json::{self, Streamed, Versioned},
        printable, round_to,
    },
    check::{Group, Report, ValidateOptions},
    route::RecordJson,
    syntax::Tag,
};

/// Read a route, and print a summary or its records
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik parse my-route", "what is in it"),
    ("mechanik parse trasa.dat --format json", "every record, with English field names"),
]))]
pub(super) struct Args {
    /// Folders, route files, zips, JSON from `convert`, or -
    #[arg(value_name = "ROUTE", required = true)]
    paths: Vec<PathBuf>,
    /// A summary for people, or every record as JSON
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    find: FindArgs,
}

/// The records of every route that was named.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Records<'a> {
    routes: Vec<RouteSummary<'a>>,
    /// In file order, in route units: 200 to the metre, y down.
    records: Streamed<'a, RecordJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RouteSummary<'a> {
    /// Its name within the folder or the zip.
    file: &'a str,
    /// How many of `records` are its own.
    record_count: usize,
    length_m: f64,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let mut routes = Vec::new();
    for path in without_lists(&args.paths) {
        routes.extend(args.find.each(path)?.collect::<Result<Vec<_>>>()?);
    }
    let (mut report, options) = (Report::default(), ValidateOptions::default());
    for route in &routes {
        report.append(route.check(&options, |rule| rule.group == Group::Syntax));
    }
    console::tell(validate::in_full(&report));
    match args.format {
        Format::Human => console::print(
            &routes
                .iter()
                .filter(|route| route.record_count() > 0)
                .map(summary)
                .collect::<Vec<_>>()
                .join("\n"),
        )?,
        Format::Json => console::write_bytes(|out| {
            json::write(out, &Versioned::new("mechanik-records", records(&routes)))
        })?,
    }
    Ok(exit_for(&report))
}

fn records(routes: &[Route]) -> Records<'_> {
    let summaries = routes.iter().map(|route| RouteSummary {
        file: &route.files.name,
        record_count: route.record_count(),
        length_m: round_to(route.length().metres(), 6),
    });
    let records = Streamed::new(move || {
        routes.iter().flat_map(move |route| {
            let file = (routes.len() > 1).then_some(route.files.name.as_str());
            route
                .files
                .records()
                .iter()
                .map(move |record| RecordJson { record: Cow::Borrowed(record), file })
        })
    });
    Records { routes: summaries.collect(), records }
}

fn summary(route: &Route) -> String {
    let files = &route.files;
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: {}, {}\n",
        printable(files.source.name()),
        count(route.record_count(), "record"),
        route.length()
    );
    for tag in Tag::ALL {
        match files.records().iter().filter(|record| record.tag() == tag).count() {
            0 => {}
            1 => _ = writeln!(text, "{:>8}  {tag:7} {DIM}{}{DIM:#}", 1, tag.noun()),
            many => _ = writeln!(text, "{many:>8}  {tag:7} {DIM}{}s{DIM:#}", tag.noun()),
        }
    }
    for list in files.lists() {
        _ = match &list.file {
            Some(file) => writeln!(
                text,
                "{BOLD}{}{BOLD:#}: {}",
                printable(file.source.name()),
                count(list.entries().len(), list.kind.noun())
            ),
            None => writeln!(text, "{DIM}no {}{DIM:#}", list.kind.usual_name()),
        };
    }
    text
}
