//! A route packed for players: the game's own files, and only those that it uses.

use std::io::{self, Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Format, Input, OutputFile, Role, dat};
use crate::route::Checksum;
use crate::{
    assets::Used,
    base::{Error, Result},
};

pub(super) const FORMAT: Format = Format {
    name: "zip",
    about: "The route for players, with only the bitmaps and sounds that it uses",
    is_binary: true,
    decodes_text: false,
    can_be_read_back: true,
    is_package: true,
    is_playable: false,
    is_drivable: true,
    is_scene: false,
    write: Some(write),
    files: Some(files),
};

/// The zip's comment, which ends the file. The checksum of all that comes before follows it.
const SEAL: &str = "mechanik ";
const CHECKSUM_DIGITS: usize = 8;

fn write(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let files = dat::whole_route(input, Some(&Used::by(input.files))).map_err(io::Error::other)?;
    sealed(files, SimpleFileOptions::default(), out)
}

/// A zip that [`is_unchanged_zip`] knows.
pub(super) fn sealed(
    files: Vec<OutputFile>,
    options: SimpleFileOptions,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.name, options)?;
        zip.write_all(&file.bytes)?;
    }
    zip.set_comment(format!("{SEAL}{}", Checksum::of(b"")))?;
    let mut bytes = zip.finish()?.into_inner();
    bytes.truncate(bytes.len() - CHECKSUM_DIGITS);
    out.write_all(&bytes)?;
    write!(out, "{}", Checksum::of(&bytes))
}

fn files(input: &Input, name: Option<&str>) -> Result<Vec<OutputFile>> {
    let (name, mut bytes) = (name.unwrap_or_default(), Vec::new());
    write(input, &mut bytes).map_err(|cause| Error::writing(name, cause))?;
    Ok(vec![OutputFile::new(name, bytes, Role::Zip)])
}

/// Whether a file is a zip of ours, just as we wrote it.
pub(crate) fn is_unchanged_zip(bytes: &[u8]) -> bool {
    bytes.split_last_chunk::<CHECKSUM_DIGITS>().is_some_and(|(sealed, digits)| {
        sealed.ends_with(SEAL.as_bytes()) && Checksum::of(sealed).to_string().as_bytes() == digits
    })
}
