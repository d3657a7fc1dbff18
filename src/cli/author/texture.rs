//! `mechanik texture`

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::target::Target;
use crate::{
    Size,
    api::{Shown, TextureOptions},
    base::{Error, Result, say},
    cli::{
        console, examples,
        input::{FindArgs, note_guesses},
    },
    host::{output::Batch, read_file},
};

/// Turn a picture into a bitmap that the game loads, and list it in a route
///
/// The bitmap has 8 bits and sides that are powers of two, with clear pixels at index 0. Its new
/// line of the list is printed. No file is replaced but the list.
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik texture barn.png --add my-route", "under the lowest free number"),
    ("mechanik texture rails.jpg --add my-route --number 0", "in place of texture 0, at its size"),
    ("mechanik texture barn.png --add my-route --palette tor.bmp", "in another bitmap's colours"),
]))]
pub(in crate::cli) struct Args {
    /// A PNG, JPEG, BMP, WebP, GIF or PCX picture, whatever its extension
    #[arg(value_name = "IMAGE")]
    image: PathBuf,
    /// The route to add it to: a folder or a route file
    #[arg(long, value_name = "ROUTE")]
    add: PathBuf,
    /// Its number. A texture that has this number is replaced, and keeps its size in the world
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(0..))]
    number: Option<i32>,
    /// Use only this bitmap's colours, in case the game needs one palette for all
    #[arg(long, value_name = "FILE.bmp")]
    palette: Option<PathBuf>,
    /// Powers of two up to 256 [default: the replaced texture's, or else the nearest to the image's shape and size]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    find: FindArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let named = |path: &Path| Ok::<_, Error>((path.display().to_string(), read_file(path)?));
    let target = Target::open(&args.add, &args.find, None)?;
    let new = target.survey().new_texture(TextureOptions {
        picture: named(&args.image)?,
        number: args.number.map(i64::from),
        palette: args.palette.as_deref().map(named).transpose()?,
        size: args.size.map(|size| (size.width, size.height).into()),
    })?;
    let mut batch = Batch::default();
    target.add(&new.additions, &mut batch)?;
    batch.commit()?;
    new.warning.iter().for_each(console::warn);
    if new.replaced.as_ref().is_some_and(|old| !old.is_ascii()) {
        note_guesses(&target.route, Shown::FileNames);
    }
    let texture = format!("{} {} // {} x {}", new.number, new.file_name, new.size.x, new.size.y);
    let line = new.replaced.map(|old| say!(console::voice(), "in-place-of", texture, old));
    console::print(&(line.unwrap_or(texture) + "\n"))
}
