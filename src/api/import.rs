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
    let open = || -> std::io::Result<Box<dyn ReadSeek>> {
        match source.kind(path)? {
            FileKind::Folder => Err(std::io::ErrorKind::IsADirectory.into()),
            FileKind::Stream => {
                let mut bytes = Vec::new();
                source.open(path)?.take(MOST_MAP_BYTES + 1).read_to_end(&mut bytes)?;
                Ok(Box::new(Cursor::new(bytes)))
            }
            FileKind::File(_) => source.open(path),
        }
    };
    let name = path.to_string_lossy();
    import::import(
        &name,
        open().map_err(|cause| Error::reading(&name, cause))?,
        request,
        voice,
        report,
    )
}
