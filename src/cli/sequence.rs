//! `mechanik sequence`

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::{
    Exit,
    console::{self, BAD, DIM, data_voice, voice},
    examples,
    input::{FindArgs, load_train, note_guesses},
    table::{self, Align, Format, cell, text_cell},
};
use crate::{
    Disk, Loader, Position,
    api::{
        Purpose, Shown,
        sequence::{Item, Kind},
    },
    base::{
        Error, Message, Result, fixed,
        json::{self, Versioned},
        msg, one_of, printable, quoted, round_to, say,
    },
};

/// List what the train meets, in order: semaphores, limits, stations and curves
///
/// Each row has the limit in force and the distance from the last of its kind. A red or a lower limit
/// has the distance that the train needs to brake, and the distance that it has.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik sequence my-route", ""),
    ("mechanik sequence my-route --only signals,stations --from 2km", ""),
    ("mechanik sequence my-route --format csv > line.csv", "for a spreadsheet"),
    ("mechanik render my-route --map -o line.png", "the same as a picture"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// Any of signal, limit, station, section, magnet, sound and curve, with commas between
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind)]
    only: Vec<Kind>,
    /// Begin the list at this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    from: Option<Position>,
    /// End it at this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    until: Option<Position>,
    /// For people, for a spreadsheet or for a program
    #[arg(long, default_value = "table")]
    format: Format,
    /// The train that must be able to brake in time: en57, goods or a file
    #[arg(long, value_name = "NAME|FILE.toml", default_value = "en57")]
    train: PathBuf,
    #[command(flatten)]
    find: FindArgs,
}

fn kind(text: &str) -> Result<Kind> {
    let lower = text.trim().to_lowercase().replace("semaphore", "signal");
    let named = Kind::ALL.into_iter().find(|kind| kind.name() == lower.trim_end_matches('s'));
    named.ok_or_else(|| {
        Error::usage(msg!(
            "unknown-kind",
            text = quoted(text),
            kinds = one_of(Kind::ALL.map(Kind::name))
        ))
    })
}

/// What the train meets.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Sequence<'a> {
    /// The route file or the plan.
    route: &'a str,
    length_m: f64,
    /// The train that the limits and the braking are for.
    train: &'a str,
    /// In the order in which they are met.
    items: &'a [Item],
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let train = load_train(&args.train)?;
    let purpose = Purpose::Use { strict: false, needs_media: false };
    let route = args.find.open(&Loader::new(Disk), &args.path, purpose)?;
    route.stretch(args.from, args.until)?;
    let mut items = route.sequence(&train);
    items.retain(|item| {
        (args.only.is_empty() || args.only.contains(&item.kind))
            && args
                .from
                .is_none_or(|from| item.at_m >= from.metres() || item.end_m > Some(from.metres()))
            && args.until.is_none_or(|until| item.at_m <= until.metres())
    });
    let voice = if args.format == Format::Table { voice() } else { data_voice() };
    items.iter_mut().for_each(|item| item.text = voice.say(&item.message));
    if items.iter().any(|item| item.kind == Kind::Station) {
        note_guesses(&route, Shown::StationNames);
    }
    match args.format {
        Format::Table if items.is_empty() => console::note(msg!("met-nothing")),
        Format::Table => console::print(&for_people(&items, route.file_name()))?,
        Format::Csv => {
            console::write_bytes(|out| table::write_csv(out, COLUMNS, items.iter().map(csv_row)))?
        }
        Format::Json => {
            let length_m = round_to(route.length().metres(), 3);
            let sequence =
                Sequence { route: route.file_name(), length_m, train: train.name(), items: &items };
            console::write_bytes(|out| {
                json::write(out, &Versioned::new("mechanik-sequence", sequence))
            })?;
        }
    }
    // The exit frees a long route much sooner than dropping its records one by one.
    std::mem::forget(route);
    Ok(Exit::Done)
}

fn for_people(items: &[Item], own_file: &str) -> String {
    let voice = voice();
    let columns = [
        (say!(voice, "column-km"), Align::Right),
        (say!(voice, "column-kind"), Align::Left),
        (String::new(), Align::Left),
        (say!(voice, "column-what"), Align::Left),
        (say!(voice, "column-limit"), Align::Right),
        (say!(voice, "column-since"), Align::Right),
        (say!(voice, "column-needs"), Align::Right),
        (say!(voice, "column-has"), Align::Right),
        (say!(voice, "column-line"), Align::Right),
    ];
    let kinds = Kind::ALL.map(|kind| voice.say(&Message::member("met-kind", kind.name())));
    let has_lamps = console::has_colour();
    let metres = |metres: Option<f64>| metres.map_or(String::new(), |it| format!("{it:.0} m"));
    let row = |item: &Item| {
        let is_short = item.braking.is_some_and(|braking| braking.is_short());
        let (style, mark) = if is_short { (BAD, "! ") } else { (Style::new(), "") };
        let part = item.file.as_deref().filter(|&file| file != own_file);
        let part = part.and_then(|file| file.rsplit(['/', '\\']).next());
        [
            voice.say(&fixed(round_to(item.at_m / 1000.0, 3), 3)),
            kinds[item.kind as usize].clone(),
            item.lamps.iter().filter(|_| has_lamps).map(|&rgb| lamp(rgb)).collect(),
            item.text.clone(),
            voice.say(&item.limit_kmh),
            metres(item.since_last_m),
            item.braking.map_or(String::new(), |it| {
                format!("{style}{mark}{}{style:#}", metres(Some(it.needed_m)))
            }),
            metres(item.braking.map(|it| it.available_m)),
            format!(
                "{DIM}{}{}{DIM:#}",
                part.map_or(String::new(), |it| printable(it) + ":"),
                item.line
            ),
        ]
    };
    table::aligned(columns, &Vec::from_iter(items.iter().map(row)))
}

/// In the nearest of the colours that every terminal has.
fn lamp([red, green, _]: [u8; 3]) -> String {
    let colour = match (red > 127, green > 127) {
        (true, true) => AnsiColor::Yellow,
        (true, false) => AnsiColor::Red,
        (false, true) => AnsiColor::Green,
        (false, false) => AnsiColor::BrightBlack,
    };
    format!("{0}●{0:#}", colour.on_default())
}

const COLUMNS: [&str; 17] = [
    "kind",
    "at_m",
    "end_m",
    "text",
    "limit_kmh",
    "since_last_m",
    "needed_m",
    "available_m",
    "aspect",
    "held",
    "name",
    "section",
    "sound",
    "radius_m",
    "turn_deg",
    "file",
    "line",
];

fn csv_row(item: &Item) -> [String; COLUMNS.len()] {
    let facts = &item.facts;
    [
        item.kind.name().into(),
        item.at_m.to_string(),
        cell(item.end_m),
        text_cell(&item.text),
        item.limit_kmh.to_string(),
        cell(item.since_last_m),
        cell(item.braking.map(|it| it.needed_m)),
        cell(item.braking.map(|it| it.available_m)),
        cell(facts.aspect),
        cell(facts.held),
        cell(facts.name.as_deref().map(text_cell)),
        cell(facts.section),
        cell(facts.sound),
        cell(facts.radius_m),
        cell(facts.turn_deg),
        cell(item.file.as_deref().map(text_cell)),
        item.line.to_string(),
    ]
}
