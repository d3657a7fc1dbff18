//! Putting a finished file in another's place, and undoing that.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use tempfile::TempPath;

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

/// The backup is named after the `temporary` that replaces the file, and so has the same owner.
pub(super) fn back_up(file: &Path, temporary: &Path) -> io::Result<TempPath> {
    let backup = temporary.with_added_extension("old");
    // Windows cannot remove a link while another program has the file open by any name.
    if !(cfg!(unix) && fs::hard_link(file, &backup).is_ok()) {
        File::create_new(&backup)?;
        fs::copy(file, &backup).inspect_err(|_| _ = fs::remove_file(&backup))?;
    }
    TempPath::try_from_path(backup)
}

/// With no backup, the target was new.
pub(super) fn restore(target: &Path, backup: Option<TempPath>) {
    match backup.map(|backup| rename(backup, target)) {
        None => _ = fs::remove_file(target),
        // It is the only copy of the old file now, so it gets a name that is never cleared away.
        Some(Err((_, mut backup))) => {
            backup.disable_cleanup(true);
            let mut kept = target.as_os_str().to_owned();
            kept.extend(backup.file_name());
            _ = fs::rename(&backup, kept);
        }
        Some(Ok(())) => {}
    }
}
