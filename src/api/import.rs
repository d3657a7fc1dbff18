//! A plan from a map or a ride.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use crate::{
    base::{Error, Result, Voice},
    files::{FileKind, FileSource, ReadSeek},
    import::{self, Imported, MOST_MAP_BYTES, Request},
};

/// `report` is told what share of the file has been read. The plan's comments are in the `voice`.
pub(crate) fn import(
    source: &dyn FileSource,
    path: &Path,
    request: &Request,
    voice: Voice,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Imported> {
    import::import(&path.to_string_lossy(), open(source, path)?, request, voice, report)
}

pub(crate) fn station_names(source: &dyn FileSource, path: &Path) -> Result<Vec<String>> {
    import::station_names(&path.to_string_lossy(), open(source, path)?)
}

fn open(source: &dyn FileSource, path: &Path) -> Result<Box<dyn ReadSeek>> {
    let opened = source.kind(path).and_then(|kind| match kind {
        FileKind::Folder => Err(std::io::ErrorKind::IsADirectory.into()),
        FileKind::File(_) => source.open(path),
        FileKind::Stream => {
            let mut bytes = Vec::new();
            source.open(path)?.take(MOST_MAP_BYTES + 1).read_to_end(&mut bytes)?;
            Ok(Box::new(Cursor::new(bytes)))
        }
    });
    opened.map_err(|cause| Error::reading(path.display(), cause))
}
