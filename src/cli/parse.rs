//! `mechanik parse`

use std::{borrow::Cow, fmt::Write, path::PathBuf};

use serde::Serialize;

use super::{
    Exit, Format,
    console::{self, BOLD, DIM, voice},
    examples,
    input::{FindArgs, exit_for, note_guesses_in},
    validate,
};
use crate::{
    Disk, Loader, Report, Route, Tag, ValidateOptions,
    api::{Depth, RecordJson},
    base::{
        Result,
        json::{self, Streamed, Versioned},
        printable, round_to, say,
    },
};

/// Read a route, and print a summary or its records
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik parse my-route", "what is in it"),
    ("mechanik parse trasa.dat --format json", "every record, with English field names"),
]))]
pub(super) struct Args {
    /// Folders, route files, plans, zips, JSON from `convert`, or -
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
    let (loader, options) = (Loader::new(Disk), args.find.options());
    let routes = loader.load_all(&args.paths, &options, Depth::Nearest).map(|member| member.route);
    let routes = routes.collect::<Result<Vec<_>>>()?;
    let (mut report, options) = (Report::default(), ValidateOptions::default());
    for route in &routes {
        report.append(route.validate_syntax(&options).voiced(voice()));
    }
    console::tell(validate::in_full(&report));
    note_guesses_in(&report);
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
        file: route.name(),
        record_count: route.record_count(),
        length_m: round_to(route.length().metres(), 6),
    });
    let records = Streamed::new(move || {
        routes.iter().flat_map(move |route| {
            let file = (routes.len() > 1).then_some(route.name());
            route
                .records()
                .iter()
                .map(move |record| RecordJson { record: Cow::Borrowed(record), file })
        })
    });
    Records { routes: summaries.collect(), records }
}

fn summary(route: &Route) -> String {
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: {}, {}\n",
        printable(route.file_name()),
        say!(voice(), "record-count", count = route.record_count()),
        voice().say(&route.length())
    );
    for tag in Tag::ALL {
        match route.records().iter().filter(|record| record.tag() == tag).count() {
            0 => {}
            count => {
                _ = writeln!(
                    text,
                    "{count:>8}  {tag:7} {DIM}{}{DIM:#}",
                    voice().say(&tag.called(count))
                )
            }
        }
    }
    for list in route.lists() {
        _ = match list.file_name {
            Some(name) => writeln!(
                text,
                "{BOLD}{}{BOLD:#}: {}",
                printable(name),
                say!(voice(), "entry-count", list = list.noun, count = list.entry_count)
            ),
            None => {
                writeln!(text, "{DIM}{}{DIM:#}", say!(voice(), "no-list", file = list.usual_name))
            }
        };
    }
    text
}
