//! `mechanik convert`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{
    Exit, console, examples,
    input::{FindArgs, StandInArgs, note_guesses},
};
use crate::{
    Disk, Loader,
    api::openbve,
    api::{Export, ExportFormat, FORMATS, Purpose, Shown},
    base::{Error, Position, Result, msg, one_of},
    host::{
        output::PendingFile,
        save::{Destination, Job, Save, save_export},
    },
};

/// Convert a route to a web page, glTF, JSON, GeoJSON, a zip or OpenBVE, or back to the game's own files
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik convert my-route -o route.html", "for anyone to drive, in a browser"),
    ("mechanik convert my-route -o route.glb", "for Blender, Godot or a web viewer"),
    ("mechanik convert my-route -o part.glb --from 1km --until 2km", "one stretch"),
    ("mechanik convert my-route -o route.zip", "for players, with only the files that it uses"),
    ("mechanik convert my-route --format openbve -o obve.zip", "for OpenBVE's package manager"),
 ("mechanik convert my-route -o route.json", "to edit with a script"),
    ("mechanik convert route.json --assets my-route --format dat -o new", "and back, with its bitmaps"),
]))]
pub(super) struct Args {
    /// A folder, a route file, a plan, a .zip, JSON from `convert`, or -
    #[arg(value_name = "ROUTE")]
    path: PathBuf,
    /// The file to write, a folder for `dat` or `openbve`, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write [default: by OUT's extension]
    #[arg(long, value_parser = format_parser())]
    format: Option<&'static ExportFormat>,
    /// Leave out what lies before this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    from: Option<Position>,
    /// Leave out what lies after this position
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    until: Option<Position>,
    /// For glTF: add the sky, as a dome round the route
    #[arg(long)]
    sky: bool,
    /// Write nothing if a record is malformed, instead of keeping or skipping it
    #[arg(long)]
    strict: bool,
    /// For `openbve`: the train to make for it: en57, goods or a file [default: en57]
    #[arg(long, value_name = "NAME|FILE.toml")]
    train: Option<PathBuf>,
    /// For `dat`, `zip` and `openbve`: also replace files that were changed since or that mechanik did not write, and even the input
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    find: FindArgs,
    #[command(flatten)]
    stand_ins: StandInArgs,
}

fn format_parser() -> impl TypedValueParser<Value = &'static ExportFormat> {
    let names = FORMATS.iter().map(|format| PossibleValue::new(format.name).help(format.about));
    PossibleValuesParser::new(names)
        .try_map(|name| ExportFormat::named(&name).ok_or("no such format"))
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (format, destination) = choose_output(args)?;
    if args.sky && !format.is_scene {
        return Err(Error::usage(msg!("sky-format", format = format.name)));
    }
    let is_openbve = format.name == openbve::FORMAT.name;
    if args.train.is_some() && !is_openbve {
        return Err(Error::usage(msg!("train-format", format = format.name)));
    }
    let needs_media = !format.is_playable || matches!(destination, Some(Destination::Folder(_)));
    let strict = args.strict;
    let purpose = if format.can_be_read_back {
        Purpose::Rewrite { strict, needs_media }
    } else {
        Purpose::Use { strict, needs_media }
    };
    let route = args.find.open_with(args.stand_ins, &Loader::new(Disk), &args.path, purpose)?;
    let mut export = route.export(format, args.from, args.until)?;
    export.with_sky = args.sky;
    let prints_text = destination.is_none() && format.is_playable && io::stdout().is_terminal();

    if is_openbve {
        note_guesses(&export.route, Shown::StationNames);
    } else if format.decodes_text || prints_text {
        note_guesses(&export.route, Shown::Everything);
    } else if format.is_scene {
        note_guesses(&export.route, Shown::FileNames);
    }
    match destination {
        _ if is_openbve => {
            let train = args.train.as_deref().unwrap_or(Path::new("en57"));
            let inputs = args.find.inputs(&export.route, &args.path);
            super::openbve::write(&export, train, &args.output, &inputs, args.force)?;
        }
        Some(destination) => write_to_disk(args, &export, destination)?,
        None if format.is_playable => {
            let mut text = Vec::new();
            export
                .write(&mut text)
                .map_err(|cause| Error::io(msg!("cannot-write-route"), cause))?;
            console::write_lines(&text)?;
        }
        None => console::write_bytes(|out| export.write(out))?,
    }
    if format.is_package
        && let borrowed @ 1.. = export.route.borrowed_count()
    {
        console::note(msg!("borrowed-files", files = borrowed));
    }
    if format.can_be_read_back
        && let count @ 1.. = export.route.unlisted_stand_in_count()
    {
        console::warn(msg!("stand-ins-unlisted", count));
    }
    let readmes = export.route.readme_names();
    if format.can_be_read_back && !format.is_playable && !readmes.is_empty() {
        console::note(msg!("readmes-included", readmes = readmes.join(", ")));
    }
    Ok(Exit::Done)
}

/// The format, and where it goes; nowhere on the disk for standard output.
fn choose_output(args: &Args) -> Result<(&'static ExportFormat, Option<Destination<'_>>)> {
    let output = args.output.as_path();
    let by_extension =
        output.extension().and_then(|extension| ExportFormat::named(extension.to_str()?));
    let names_folder =
        output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
    let for_folder = FORMATS.iter().copied().find(|format| format.is_playable && names_folder);
    let format =
        args.format.or(by_extension).or(for_folder).ok_or_else(|| unknown_format(output))?;
    if console::is_dash(output) {
        if format.write.is_none() {
            let in_one_file = FORMATS.iter().find(|format| format.write.is_some());
            let message = msg!(
                "several-files",
                format = format.name,
                other = in_one_file.map_or("", |format| format.name)
            );

            return Err(Error::usage(message));
        }
        if format.is_binary {
            console::keep_off_terminal(output, msg!("a-file-of-format", format = format.name))?;
        }
        return Ok((format, None));
    }
    let names_file = output.exists() || by_extension.is_some_and(|named| named.name == format.name);
    let is_folder = format.is_playable && (names_folder || !names_file);
    Ok((
        format,
        Some(if is_folder { Destination::Folder(output) } else { Destination::File(output) }),
    ))
}

fn unknown_format(output: &Path) -> Error {
    let extensions = FORMATS
        .iter()
        .filter(|it| it.write.is_some() || it.files.is_some())
        .map(|format| format!(".{}", format.name));
    Error::usage(msg!("unknown-format", output, extensions = one_of(extensions)))
}

fn write_to_disk(args: &Args, export: &Export, destination: Destination) -> Result<()> {
    let inputs = args.find.inputs(&export.route, &args.path);
    let main_name = match destination {
        Destination::File(path) => Some(path.file_name().unwrap_or_default().to_string_lossy()),
        Destination::Folder(_) => None,
    };
    if !export.format.is_playable {
        inputs.protect(&args.output)?;
    }
    let spinner = console::spinner(msg!("busy-converting"));
    // A pipe or a device has nothing to lose, and no folder for other files.
    let is_stream = args.output.exists() && !args.output.is_file() && !args.output.is_dir();
    let is_one_file = is_stream && export.format.write.is_some();
    let Some(files) = (!is_one_file).then(|| export.files(main_name.as_deref())).flatten() else {
        return console::write_to(&args.output, |out| export.write(out).map(|()| drop(spinner)));
    };
    if main_name.is_some() && !args.output.exists() {
        // Only a folder that was asked for is made; a mistyped one is an error.
        PendingFile::create(&args.output)?;
    }
    let kept = if export.format.is_scene {
        save_export(&files?, &args.output, &inputs).map(|()| Vec::new())?
    } else {
        let job =
            if export.is_whole_plan() && main_name.is_none() { Job::Build } else { Job::Convert };
        Save { job, destination, inputs: &inputs, force: args.force }.write(&files?)?
    };
    drop(spinner);
    for path in kept {
        let is_list =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat"));

        console::warn(msg!("file-kept", path, is_list));
    }
    console::wrote(&args.output);
    Ok(())
}
