//! `mechanik render`

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::{
    Exit,
    camera::CameraArgs,
    console, examples,
    input::{FindArgs, StandInArgs, note_guesses},
    watch, within,
};
use crate::{
    Filter, Frame, Loader, Moment, Renderer, Route, View,
    api::rasterized,
    api::{Purpose, Shown, SourceLine, TILE},
    base::{Error, Length, Position, Result, msg, printable, say},
    cli::console::voice,
};

/// Draw the driver's view, a contact sheet or a map
#[derive(clap::Args)]
#[command(group = ArgGroup::new("overview").args(["map", "signals", "every"]).conflicts_with_all(["at", "line", "pick"]))]
#[command(group = ArgGroup::new("along").args(["map", "every"]))]
#[command(after_help = examples(&[
    ("mechanik render my-route --at 1.2km -o view.png", ""),
    ("mechanik render my-route --every 250 -o sheet.png", "the whole route at a glance"),
    ("mechanik render my-route --map -o map.svg", "plan and line diagram"),
    ("mechanik render my-route --line 812 -o view.png", "what does this line draw?"),
    ("mechanik render my-route --at 1.2km --pick 640,400", "which line drew this pixel?"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// The PNG file to write, an SVG or a PNG file for --map, or - for standard output
    #[arg(short, long, value_name = "OUT", required_unless_present = "pick")]
    output: Option<PathBuf>,
    /// Where the driver is [default: 0]. Several, with commas between, make a contact sheet
    #[arg(long, value_name = "POS", value_delimiter = ',', value_parser = place, allow_hyphen_values = true)]
    at: Vec<Place>,
    /// A contact sheet with a view every so many metres
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    every: Option<Length>,
    /// A contact sheet of every semaphore
    #[arg(long)]
    signals: bool,
    /// The plan and the line diagram, as SVG or PNG
    #[arg(long)]
    map: bool,
    /// Begin the map, or the sheet of --every, at this position
    #[arg(long, value_name = "POS", requires = "along", allow_hyphen_values = true)]
    from: Option<Position>,
    /// End it at this position
    #[arg(long, value_name = "POS", requires = "along", allow_hyphen_values = true)]
    until: Option<Position>,
    /// Approach and outline what this line of the route file or the plan makes; FILE:N for a part's
    #[arg(long, value_name = "N", value_parser = source_line)]
    line: Option<SourceLine>,
    /// Print the source line of what this pixel shows, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
    pick: Option<(u32, u32)>,
    /// The clock: a flashing lamp is lit for the first half of each second
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = within(0.0..=1e9), allow_negative_numbers = true)]
    time: f64,
    /// Write nothing if a record is malformed, instead of skipping it
    #[arg(long)]
    strict: bool,
    /// Draw again whenever the route's files change
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    camera: CameraArgs,
    #[command(flatten)]
    find: FindArgs,
    #[command(flatten)]
    stand_ins: StandInArgs,
}

/// An item of `--at`, and how it was typed.
#[derive(Clone)]
struct Place {
    at: Position,
    text: String,
}

fn place(text: &str) -> Result<Place> {
    Ok(Place { at: text.parse()?, text: text.to_lowercase() })
}

/// Polish writes 1.2 as 1,2, which is also a list.
fn warn_of_decimal_comma(places: &[Place]) {
    let [whole, fraction] = places else { return };
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let kilometres = fraction.text.strip_suffix("km");
    let digits = kilometres.unwrap_or(fraction.text.trim_end_matches('m'));
    if is_digits(&whole.text)
        && is_digits(digits)
        && (kilometres.is_some() || fraction.at < whole.at)
    {
        let (whole, fraction) = (&whole.text, &fraction.text);
        console::warn(msg!("two-places", whole, fraction));
    }
}

fn pixel(text: &str) -> Result<(u32, u32)> {
    let numbers =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers.ok_or_else(|| Error::usage(msg!("not-a-pixel")))
}

fn source_line(text: &str) -> Result<SourceLine> {
    let (file, line) =
        text.rsplit_once(':').map_or((None, text), |(file, line)| (Some(file), line));
    let line = line.trim().parse().map_err(|_| Error::usage(msg!("not-a-line")))?;
    Ok(SourceLine { line, file: file.map(String::from) })
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    warn_of_decimal_comma(&args.at);
    let is_sheet = args.signals || args.every.is_some() || args.at.len() > 1;
    let view =
        args.camera.view(if is_sheet { TILE } else { View::default().size }, Filter::Nearest)?;
    if is_sheet && (args.pick.is_some() || args.line.is_some()) {
        return Err(Error::usage(msg!("one-view-only")));
    }
    if args.every.is_some_and(|every| every <= Length::ZERO) {
        return Err(Error::usage(msg!("every-not-positive")));
    }
    match &args.output {
        Some(output) if args.map && !is_png(output) => check_extension(output, "svg")?,
        Some(output) => check_extension(output, "png")
            .and(console::keep_off_terminal(output, msg!("a-png-file")))?,
        None => {}
    }
    let watched = [&args.path].into_iter().chain(args.find.paths());
    watch::run(args.watch, watched, |loader| render(args, loader, &view).map(|()| Exit::Done))
}

fn is_png(output: &Path) -> bool {
    output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

fn check_extension(output: &Path, expected: &str) -> Result<()> {
    if output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(expected)) {
        Err(Error::usage(msg!("wrong-extension", output, expected)))
    } else {
        Ok(())
    }
}

fn render(args: &Args, loader: &Loader, view: &View) -> Result<()> {
    let purpose = Purpose::Use { strict: args.strict, needs_media: true };
    let route = args.find.open_with(args.stand_ins, loader, &args.path, purpose)?;
    let stretch = route.stretch(args.from, args.until)?;
    if let Some(output) = &args.output {
        args.find.inputs(&route, &args.path).protect(output)?;
        if args.map {
            note_guesses(&route, Shown::StationNames);
            let svg = route.map_svg(stretch, voice());
            return console::write_to(output, |out| {
                if is_png(output) {
                    rasterized(&svg).write_png(out)
                } else {
                    writeln!(out, "{svg}")
                }
            });
        }
    }

    let places: Vec<Position> =
        args.at.iter().map(|place| route.on_route(place.at)).collect::<Result<_>>()?;
    let mut renderer = route.renderer();
    let sheet = |draw: &dyn Fn() -> Result<Frame>| {
        let _spinner = console::spinner(msg!("busy-drawing"));
        draw().map(Some)
    };
    let frame = match args.every {
        Some(every) => {
            let length = stretch.end.since(stretch.start);
            let count = ((length.units() / every.units()).ceil() as usize).max(1);
            let places = (0..count)
                .map(|index| stretch.start + Length::from_units(index as f64 * every.units()));
            sheet(&|| renderer.sheet_of_places(view, args.time, places.clone(), voice()))?
        }
        None if args.signals => sheet(&|| renderer.sheet_of_signals(view, args.time, voice()))?,
        None if places.len() > 1 => {
            sheet(&|| renderer.sheet_of_places(view, args.time, places.iter().copied(), voice()))?
        }
        None => one_view(args, &route, &mut renderer, view, places.first().copied())?,
    };
    args.output
        .iter()
        .zip(frame)
        .try_for_each(|(output, frame)| console::write_to(output, |out| frame.write_png(out)))
}

/// The picture, if one is to be written.
fn one_view(
    args: &Args,
    route: &Route,
    renderer: &mut Renderer,
    view: &View,
    at: Option<Position>,
) -> Result<Option<Frame>> {
    let records = route.records();
    let subject = args.line.as_ref().map_or(Ok(Vec::new()), |line| route.records_on(line))?;
    let approaches = subject.iter().map(|&index| renderer.approach(view, &records[index]));
    let at = at.or_else(|| approaches.min_by(Position::order)).unwrap_or(Position::START);
    let moment = Moment { time_s: args.time, ..Moment::at(at) };

    let mut picked = None;
    if let Some((x, y)) = args.pick {
        if x >= view.size.width || y >= view.size.height {
            return Err(Error::usage(msg!("pixel-outside", x, y, size = view.size.to_string())));
        }
        picked = renderer.pick(moment, view, x, y);
        let answer = picked.map_or(say!(voice(), "picked-nothing"), |index| {
            let record = &records[index];
            note_guesses(route, Shown::Line(record.line()));
            let (file, line, text) = route.written(record);
            format!("{}:{line}: {text}", file.name())
        });
        if args.output.as_deref().is_some_and(console::is_dash) {
            console::tell(printable(&answer) + "\n")
        } else {
            console::print(&(printable(&answer) + "\n"))?
        }
    }
    if args.output.is_none() {
        return Ok(None);
    }
    let mut frame = Frame::default();
    renderer.render_moment(moment, view, &mut frame)?;
    for indices in [subject, Vec::from_iter(picked)] {
        let seen = indices.iter().filter(|&&index| {
            renderer.outline(moment, view, &[index], &records[index], &mut frame)
        });
        if let (0, Some(&first)) = (seen.count(), indices.first()) {
            console::warn(msg!("record-unseen", line = route.written(&records[first]).1, at));
        }
    }
    Ok(Some(frame))
}
