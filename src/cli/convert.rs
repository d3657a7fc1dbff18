//! `mechanik convert`

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use clap::ValueEnum;

use super::{
    Exit, console, examples,
    input::{FindArgs, protect_input},
};
use crate::{
    Route,
    api::Cut,
    base::{
        Error, Position, Result, Source,
        output::{PendingFile, write_files},
        read_file,
    },
    route::{ListFile, ROUTE_FILE, Shelf},
};

/// Convert a route to glTF or JSON, or back to the game's own files
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik convert my-route -o route.glb", "for Blender, Godot or a web viewer"),
    ("mechanik convert my-route -o part.glb --from 1km --until 2km", "one stretch"),
    ("mechanik convert my-route -o route.json", "to edit with a script"),
    ("mechanik convert route.json --assets my-route --format dat -o new", "and back, with its bitmaps"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// The file to write, a folder for `dat`, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write [default: by OUT's extension]
    #[arg(long)]
    format: Option<Format>,
    /// Leave out what lies before this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    from: Option<Position>,
    /// Leave out what lies after this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    until: Option<Position>,
    /// Write nothing if a record is malformed, instead of skipping it
    #[arg(long)]
    strict: bool,
    /// For `dat`: replace lists, bitmaps and sounds that are there already, and even the input
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Binary glTF, in one file
    Glb,
    /// glTF, with its buffer and pictures beside it
    Gltf,
    /// Records, comments and lists, and the world that they make
    Json,
    /// The route file and its lists; into a folder, the bitmaps and sounds too
    Dat,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let output = args.output.as_path();
    let by_extension = output
        .extension()
        .and_then(|extension| Format::from_str(&extension.to_string_lossy(), true).ok());
    let names_folder =
        output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    let format =
        args.format.or(by_extension).or(names_folder.then_some(Format::Dat)).ok_or_else(|| {
            Error::usage(format!("cannot tell from its name what {} should be", output.display()))
                .help(
                    "end it in .glb, .gltf, .json or .dat, or in / for a folder, or give --format",
                )
        })?;
    let into_folder = format == Format::Dat
        && !console::is_dash(output)
        && (names_folder || !(output.exists() || by_extension == Some(Format::Dat)));
    match format {
        Format::Gltf if console::is_dash(output) => {
            let message = "a .gltf comes with other files, so it cannot go to standard output";
            return Err(Error::usage(message).help("use --format glb"));
        }
        Format::Glb => console::keep_off_terminal(output, "a .glb")?,
        _ => {}
    }

    let mut route =
        args.find.open(&args.path, args.strict, format != Format::Dat || into_folder)?;
    let stretch = route.world.stretch(args.from, args.until)?;
    if args.from.is_some() || args.until.is_some() {
        route = route.cut(&stretch, if format == Format::Dat { Cut::Drivable } else { Cut::Exact });
    }
    if format != Format::Dat {
        protect_input(&route, &args.path, output)?;
    }
    if matches!(format, Format::Json | Format::Dat) {
        route.files.guess_notices().for_each(console::note);
    }
    let spinner = console::spinner("converting");
    match format {
        Format::Json => {
            console::write_to(output, |out| route.write_json(out).map(|()| drop(spinner)))?
        }
        Format::Glb => console::write_to(output, |out| {
            route.gltf(stretch).write_glb(out).map(|()| drop(spinner))
        })?,
        Format::Dat if console::is_dash(output) => {
            console::write_bytes(|out| out.write_all(route.files.canonical().bytes()))?
        }
        Format::Gltf | Format::Dat => {
            if !into_folder {
                // Only a folder that was asked for is made; a mistyped one is an error.
                PendingFile::create(output)?;
            }
            let files = match format {
                Format::Dat => spinner.suspend(|| game_files(args, &route, into_folder))?,
                _ => route
                    .gltf(stretch)
                    .into_files(output)
                    .map_err(|cause| Error::io("write", output.display(), cause))?,
            };
            write_files(&files)?;
            drop(spinner);
            console::wrote(output);
        }
    }
    Ok(Exit::Done)
}

/// The route file, and those of its other files that are not there yet.
fn game_files(args: &Args, route: &Route, into_folder: bool) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let folder =
        if into_folder { &args.output } else { args.output.parent().unwrap_or(Path::new("")) };
    let shelf = Shelf::folder(folder);
    let route_file =
        if into_folder { shelf.place_for(&[ROUTE_FILE])? } else { args.output.clone() };
    if !args.force {
        protect_input(route, &args.path, &route_file)
            .map_err(|error| error.help("write somewhere else, or give --force"))?;
    }
    let text = route.files.canonical().bytes().to_vec();
    let mut lists = Vec::new();
    for list in route.files.lists() {
        if let Some(file) = &list.file {
            lists.push((
                shelf.place_for(&[list.kind.usual_name()])?,
                file.canonical().bytes().to_vec(),
            ));
        }
    }
    let old = |path: &Path| path.is_file().then(|| read_file(path).ok()).flatten();
    // An edited route may replace itself. Other records under other lists are another route.
    if into_folder
        && !args.force
        && old(&route_file).is_some_and(|old| old != text)
        && lists.iter().any(|(path, list)| old(path).is_some_and(|old| !is_same_list(old, list)))
    {
        return Err(Error::usage(format!(
            "{} holds another route, with other lists",
            folder.display()
        ))
        .help("write somewhere else, or give --force"));
    }
    let mut files = vec![(route_file, text)];
    let mut taken = HashSet::from([files[0].0.clone()]);
    let mut add = |path: PathBuf, bytes: Vec<u8>, is_same: fn(Vec<u8>, &[u8]) -> bool| {
        // A list may name the route file or another list, which come first.
        let is_taken = !taken.insert(path.clone());
        match old(&path) {
            _ if is_taken => {}
            Some(old) if old == bytes => {}
            _ if args.force || !path.exists() => files.push((path, bytes)),
            old => {
                if !old.is_some_and(|old| is_same(old, &bytes)) {
                    console::warn(format!(
                        "{} is there already and differs, so it is kept; --force replaces it",
                        path.display()
                    ));
                }
            }
        }
    };
    lists.into_iter().for_each(|(path, list)| add(path, list, is_same_list));
    for (parts, file) in if into_folder { route.files.media() } else { Vec::new() } {
        add(shelf.place_for(&parts)?, file.read()?, |_, _| false);
    }
    Ok(files)
}

/// Whether an old list differs only in how it is spaced and saved.
fn is_same_list(old: Vec<u8>, canonical: &[u8]) -> bool {
    ListFile::new(Source::new("", old), None).canonical().bytes() == canonical
}
