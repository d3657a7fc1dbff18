//! Putting a finished file in another's place, and undoing that.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use tempfile::TempPath;

pub(super) const TEMPORARY_PREFIX: &str = ".mechanik-";

/// The error holds the file, which is removed when that is dropped.
///
/// On Windows `TempPath::persist` would fail for a long path, and for a target that any program is
/// reading, such as a virus scanner.
pub(super) fn rename(mut file: TempPath, target: &Path) -> Result<(), (io::Error, TempPath)> {
    if let Err(cause) = fs::rename(&file, target) {
        return Err((cause, file));
    }
    file.disable_cleanup(true);
    Ok(())
}

pub(super) fn back_up(file: &Path) -> io::Result<TempPath> {
    let link_or_copy = |backup: &Path| {
        // Windows cannot remove a link while another program has the file open by any name.
        if cfg!(unix) && fs::hard_link(file, backup).is_ok() {
            return Ok(());
        }
        File::create_new(backup)?;
        fs::copy(file, backup).map(drop).inspect_err(|_| _ = fs::remove_file(backup))
    };
    let folder = file.parent().ok_or(io::ErrorKind::IsADirectory)?;
    Ok(tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder, link_or_copy)?
        .into_temp_path())
}

/// With no backup, the target was new.
pub(super) fn restore(target: &Path, backup: Option<TempPath>) {
    match backup.map(|backup| rename(backup, target)) {
        None => _ = fs::remove_file(target),
        // It is the only copy of the old file now.
        Some(Err((_, mut backup))) => backup.disable_cleanup(true),
        Some(Ok(())) => {}
    }
}
