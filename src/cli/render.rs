//! `mechanik render`

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::{
    Exit,
    camera::CameraArgs,
    console, examples,
    input::{FindArgs, protect_input},
    watch, within,
};
use crate::{
    Route,
    base::{Error, Position, Result, printable},
    present::{map, sheet},
    raster::Frame,
    scene::{Moment, Scene, View},
    train::Train,
};

/// Draw the driver's view, a contact sheet or a map
#[derive(clap::Args)]
#[command(group = ArgGroup::new("overview").args(["map", "signals", "every"]).conflicts_with_all(["at", "line", "pick"]))]
#[command(after_help = examples(&[
    ("mechanik render my-route --at 1.2km -o view.png", ""),
    ("mechanik render my-route --every 250 -o sheet.png", "the whole route at a glance"),
    ("mechanik render my-route --map -o map.svg", "plan and line diagram"),
    ("mechanik render my-route --line 812 -o view.png", "what does this line draw?"),
    ("mechanik render my-route --at 1.2km --pick 640,400", "which line drew this pixel?"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// The PNG file to write, an SVG file for --map, or - for standard output
    #[arg(short, long, value_name = "OUT", required_unless_present = "pick")]
    output: Option<PathBuf>,
    /// Where the driver is [default: 0]. Several, with commas between, make a contact sheet
    #[arg(long, value_name = "POS", value_delimiter = ',', value_parser = place, allow_hyphen_values = true)]
    at: Vec<Place>,
    /// A contact sheet with a view every so many metres
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    every: Option<Position>,
    /// A contact sheet of every semaphore
    #[arg(long)]
    signals: bool,
    /// The plan and the line diagram, as SVG
    #[arg(long)]
    map: bool,
    /// Approach the record on this line of the route file, and outline it
    #[arg(long, value_name = "N")]
    line: Option<u32>,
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
        console::warn(format!(
            "`{whole},{fraction}` is read as two places; for one, write {whole}.{fraction}"
        ));
    }
}

fn pixel(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers.ok_or("write a pixel as two whole numbers from 0 up, such as 640,400")
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    warn_of_decimal_comma(&args.at);
    let is_sheet = args.signals || args.every.is_some() || args.at.len() > 1;
    let view = args.camera.view(if is_sheet { sheet::TILE } else { View::default().size })?;
    if is_sheet && (args.pick.is_some() || args.line.is_some()) {
        return Err(Error::usage("--pick and --line work on one view, so they take one position"));
    }
    if args.every.is_some_and(|every| every <= Position::START) {
        return Err(Error::usage("--every must be more than 0"));
    }
    match &args.output {
        Some(output) if args.map => check_extension(output, "svg")?,
        Some(output) => {
            check_extension(output, "png").and(console::keep_off_terminal(output, "a PNG file"))?
        }
        None => {}
    }
    let watched: Vec<&PathBuf> = [&args.path].into_iter().chain(args.find.paths()).collect();
    watch::run(args.watch, &watched, || render(args, &view).map(|()| Exit::Done))
}

fn check_extension(output: &Path, expected: &str) -> Result<()> {
    match output.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(expected)) {
        true => Err(Error::usage(format!("{} should end in .{expected}", output.display()))
            .help("--map writes SVG, and every other picture is PNG")),
        false => Ok(()),
    }
}

fn render(args: &Args, view: &View) -> Result<()> {
    let route = args.find.open(&args.path, args.strict, true)?;
    args.output.iter().try_for_each(|output| protect_input(&route, &args.path, output))?;
    let world = &route.world;
    if let Some(output) = args.output.as_ref().filter(|_| args.map) {
        let map = map::draw(
            &route.files.source,
            world,
            route.textures(),
            Train::default().top_speed_kmh(),
        );
        return console::write_to(output, |out| writeln!(out, "{}", map.into_string()));
    }

    let places: Vec<Position> =
        args.at.iter().map(|place| world.on_route(place.at)).collect::<Result<_>>()?;
    let scene = route.scene();
    let sheet = |draw: &dyn Fn() -> Result<Frame>| {
        let _spinner = console::spinner("drawing");
        draw().map(Some)
    };
    let frame = match args.every {
        Some(every) => {
            let count = ((world.length.units() / every.units()).ceil() as usize).max(1);
            let places = (0..count).map(|index| Position::from_units(index as f64 * every.units()));
            sheet(&|| sheet::of_places(&scene, view, args.time, places.clone()))?
        }
        None if args.signals => sheet(&|| sheet::of_signals(&scene, view, args.time))?,
        None if places.len() > 1 => {
            sheet(&|| sheet::of_places(&scene, view, args.time, places.iter().copied()))?
        }
        None => one_view(args, &route, &scene, view, places.first().copied())?,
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
    scene: &Scene,
    view: &View,
    at: Option<Position>,
) -> Result<Option<Frame>> {
    let (source, records) = (&route.files.source, route.files.records());
    let subject = args.line.map(|line| record_on(route, line)).transpose()?;
    let at = at
        .or_else(|| subject.map(|index| scene.approach(view, &records[index])))
        .unwrap_or(Position::START);
    let moment = Moment { time_s: args.time, ..Moment::at(at) };

    let mut picked = None;
    if let Some((x, y)) = args.pick {
        if x >= view.size.width || y >= view.size.height {
            return Err(Error::usage(format!(
                "the pixel {x},{y} is outside a picture of {}",
                view.size
            )));
        }
        picked = scene.pick(view, moment, x, y);
        let answer = picked.map_or("nothing: that pixel is the background".into(), |index| {
            let line = records[index].line;
            format!("{}:{line}: {}", source.name(), source.text(source.line_span(line)).trim())
        });
        match args.output.as_deref().is_some_and(console::is_dash) {
            true => console::tell(printable(&answer) + "\n"),
            false => console::print(&(printable(&answer) + "\n"))?,
        }
    }
    Ok(args.output.as_ref().map(|_| {
        let mut frame = scene.picture(view, moment);
        for index in subject.into_iter().chain(picked) {
            if !scene.outline(view, moment, index, &records[index], &mut frame) {
                console::warn(format!(
                    "the record on line {} cannot be seen from {at}",
                    records[index].line
                ));
            }
        }
        frame
    }))
}

/// The number of the record that is written on a line, or wrapped on to it.
fn record_on(route: &Route, line: u32) -> Result<usize> {
    let (source, records) = (&route.files.source, route.files.records());
    let index = records.partition_point(|record| source.line_of(record.span.end()) < line);
    match records.get(index).or(records.last()) {
        Some(record) if index < records.len() && record.line <= line => Ok(index),
        near => Err(Error::usage(format!("{} has no record on line {line}", source.name()))
            .help(format!("there is one on line {}", near.map_or(0, |record| record.line)))),
    }
}
