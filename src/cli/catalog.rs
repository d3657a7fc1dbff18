//! `mechanik catalog`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    Exit,
    console::{self, BAD, DIM, DOUBT, GOOD, voice},
    examples, fail,
    input::FindArgs,
    table::{self, Align, Format, cell, text_cell},
    validate::Unopened,
};
use crate::{
    Disk, Loader, Report, Route,
    api::{Depth, Facts, Kin, Member, Register, shell, site},
    base::{
        Error, Result, fixed, interrupt,
        json::{self, Versioned},
        msg, printable, round_to, say, shortened,
    },
    host::generated::Generated,
};

/// List every route in folders and zips, with its state, its copies and its versions
///
/// It searches as `validate` does, in zips within zips too. What cannot be opened is named, and makes the
/// exit code 1 or 2, but the rest is still listed.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik catalog add-ons", ""),
    ("mechanik catalog add-ons --assets C:\\MECHANIK -o site", "a site in which each can be driven"),
    ("mechanik catalog *.zip --format csv > routes.csv", "for a spreadsheet"),
]))]
pub(super) struct Args {
    /// Folders, route files, plans, zips, JSON from `convert`, or -
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// For people, for a spreadsheet or for a program
    #[arg(long, default_value = "table")]
    format: Format,
    /// Also write a site into this folder: an index, and a page to drive for each route
    #[arg(short, long, value_name = "SITE")]
    output: Option<PathBuf>,
    /// Replace files of the site that were changed, or that mechanik did not write
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
}

/// What a collection holds.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Catalog {
    /// In the order in which they were found.
    routes: Vec<Facts>,
    /// The routes, archives and folders that could not be read.
    unopened: Vec<Unopened>,
}

struct Site<'a> {
    folder: Generated<'a>,
    /// For each route, its name within the collection and the stem of its files.
    routes: Vec<(String, Option<String>)>,
    unopened: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if args.output.as_deref().is_some_and(console::is_dash) {
        return Err(Error::usage(msg!("site-needs-folder")));
    }
    let open = |path| {
        Generated::open(path, args.force).map(|folder| Site {
            folder,
            routes: Vec::new(),
            unopened: Vec::new(),
        })
    };
    let mut site = args.output.as_deref().map(open).transpose()?;
    let (mut catalog, mut register, mut exit) =
        (Catalog::default(), Register::default(), Exit::Done);
    let (loader, options) = (Loader::new(Disk), args.find.options());
    let spinner = console::spinner(msg!("catalog-progress", count = 0));
    for Member { path, name, route } in loader.load_all(&args.paths, &options, Depth::Whole) {
        interrupt::check()?;
        spinner.set_message(say!(voice(), "catalog-progress", count = catalog.routes.len()));
        let entry =
            route.and_then(|route| Ok((route.catalog_entry(route.file_name().into())?, route)));
        let ((mut facts, report, sketch), route) = match entry {
            Ok(entry) => entry,
            Err(error) => {
                exit = exit.max(spinner.suspend(|| fail(&error)));
                site.iter_mut().for_each(|site| site.unopened.push(within(path, &name)));
                catalog.unopened.push(Unopened::new(name, &error));
                continue;
            }
        };
        let kin = register.add(catalog.routes.len(), sketch);
        match kin {
            Some(Kin::Copy(other)) => facts.same_as = Some(catalog.routes[other].path.clone()),
            Some(Kin::Version(other, share)) => {
                facts.version_of = Some(catalog.routes[other].path.clone());
                facts.similarity = Some(round_to(share, 2));
            }
            None => {}
        }
        if let Some(site) = &mut site {
            let name = within(path, &facts.path);
            let stem = match kin {
                Some(Kin::Copy(other)) => site.routes[other].1.clone(),
                _ => spinner.suspend(|| site.add(&name, route, &facts, &report))?,
            };
            site.routes.push((name, stem));
        }
        catalog.routes.push(facts);
    }
    spinner.finish_and_clear();
    interrupt::check()?;
    if let Some((site, output)) =
        site.zip(args.output.as_deref()).filter(|_| !catalog.routes.is_empty())
    {
        site.finish(&catalog)?;
        console::wrote(&output.join(site::INDEX_FILE));
    }
    match args.format {
        Format::Table if catalog.routes.is_empty() => {}
        Format::Table => console::print(&for_people(&catalog))?,
        Format::Csv => console::write_bytes(|out| {
            table::write_csv(out, COLUMNS, catalog.routes.iter().map(csv_row))
        })?,
        Format::Json => console::write_bytes(|out| {
            json::write(out, &Versioned::new("mechanik-catalog", catalog))
        })?,
    }
    Ok(exit)
}

/// A name from the last part of the path that the user gave. A site is shared, and the rest is private.
fn within(given: &Path, name: &str) -> String {
    let above = if given.file_name().is_some() { given.parent().unwrap_or(given) } else { given };
    let rest = name.strip_prefix(&*above.to_string_lossy()).unwrap_or(name);
    rest.replace('\\', "/").trim_start_matches('/').into()
}

impl Site<'_> {
    /// The stem of its files. A route that cannot be shown is still listed.
    fn add(
        &mut self,
        name: &str,
        route: Route,
        facts: &Facts,
        report: &Report,
    ) -> Result<Option<String>> {
        if route.records().is_empty() {
            return Ok(None);
        }
        let Ok(files) = route
            .site_files(facts, report)
            .inspect_err(|cause| console::warn(msg!("named", what = name, name = cause)))
        else {
            return Ok(None);
        };
        // Two of the paths that were given may end alike.
        let names = (1..).map(|number| {
            site::stem(&if number == 1 { name.into() } else { format!("{name} {number}") })
        });
        let stem = names
            .into_iter()
            .find(|stem| !self.folder.has(&format!("{stem}.html")))
            .unwrap_or_default();
        for (extension, bytes) in files {
            self.folder.add(&format!("{stem}.{extension}"), &bytes)?;
        }
        Ok(Some(stem))
    }

    fn finish(mut self, catalog: &Catalog) -> Result<()> {
        let cards = catalog.routes.iter().zip(&self.routes);
        let cards = Vec::from_iter(cards.map(|(facts, (name, stem))| site::Card {
            facts,
            name,
            stem: stem.as_deref(),
        }));
        let index = site::index(&cards, &Vec::from_iter(self.unopened.iter().map(String::as_str)));
        self.folder.add(site::SHARED_FILE, shell::shared_script().as_bytes())?;
        self.folder.add(site::INDEX_FILE, index.as_bytes())?;
        let extensions = [".html", ".png", ".svg"];
        self.folder.finish(|name| {
            name.starts_with(site::ROUTES_FOLDER) && extensions.iter().any(|it| name.ends_with(it))
        })
    }
}

/// A longer title is cut in the table.
const MOST_TITLE_CHARS: usize = 36;

fn for_people(Catalog { routes, unopened }: &Catalog) -> String {
    let voice = voice();
    let columns = [
        (say!(voice, "column-route"), Align::Left),
        (say!(voice, "column-title"), Align::Left),
        (say!(voice, "column-km"), Align::Right),
        (say!(voice, "column-stations"), Align::Right),
        (say!(voice, "column-errors"), Align::Right),
        (say!(voice, "column-warnings"), Align::Right),
        (say!(voice, "column-missing"), Align::Right),
        (say!(voice, "column-drive"), Align::Left),
        (String::new(), Align::Left),
    ];
    let count = |count: usize, style: anstyle::Style| {
        let style = if count == 0 { DIM } else { style };
        format!("{style}{count}{style:#}")
    };
    let row = |facts: &Facts| {
        let style = if facts.drivable { GOOD } else { BAD };
        [
            printable(&facts.path),
            shortened(&facts.title, MOST_TITLE_CHARS),
            voice.say(&fixed(facts.length_m / 1000.0, 1)),
            facts.stations.len().to_string(),
            count(facts.errors, BAD),
            count(facts.warnings, DOUBT),
            count(facts.missing_files, DOUBT),
            format!("{style}{}{style:#}", voice.say(&facts.drive_message())),
            cell(facts.kin_message(|path| path.into()).map(|it| voice.say(&it))),
        ]
    };
    let how_many = |test: fn(&&Facts) -> bool| routes.iter().filter(test).count();
    let total = say!(
        voice,
        "catalog-total",
        count = routes.len(),
        copies = how_many(|it| it.same_as.is_some()),
        versions = how_many(|it| it.version_of.is_some()),
        drivable = how_many(|it| it.drivable),
        unopened = unopened.len()
    );
    format!("{}\n{total}\n", table::aligned(columns, &Vec::from_iter(routes.iter().map(row))))
}

const COLUMNS: [&str; 14] = [
    "path",
    "title",
    "length_m",
    "stations",
    "station_names",
    "signals",
    "errors",
    "warnings",
    "missing_files",
    "drivable",
    "driven_m",
    "same_as",
    "version_of",
    "similarity",
];

fn csv_row(facts: &Facts) -> [String; COLUMNS.len()] {
    let names = facts.stations.iter().filter(|name| !name.is_empty()).map(String::as_str);
    [
        text_cell(&facts.path),
        text_cell(&facts.title),
        facts.length_m.to_string(),
        facts.stations.len().to_string(),
        text_cell(&Vec::from_iter(names).join(" | ")),
        facts.signals.to_string(),
        facts.errors.to_string(),
        facts.warnings.to_string(),
        facts.missing_files.to_string(),
        facts.drivable.to_string(),
        facts.driven_m.to_string(),
        cell(facts.same_as.as_deref().map(text_cell)),
        cell(facts.version_of.as_deref().map(text_cell)),
        cell(facts.similarity),
    ]
}
