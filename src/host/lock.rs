//! Keeps two copies of this program from replacing the same files at once.
//!
//! The file itself cannot carry the lock: it is replaced by a rename, and on Windows a locked file
//! can be neither read nor replaced. Unix can lock its folder. Windows cannot, so there one file
//! in the user's temporary folder stands for every folder.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::{Duration, Instant},
};

use crate::base::{Error, Result, msg};

/// The lock is held only to compare and rename, so a longer wait is for some other program.
const PATIENCE: Duration = Duration::from_secs(10);

/// Returns a guard; the lock is held until it is dropped. None where the file system has no locks.
pub(super) fn lock_folder(folder: &Path) -> Result<Option<File>> {
    let opened = if cfg!(unix) {
        File::open(Path::new(".").join(folder))
    } else {
        let path = std::env::temp_dir().join("mechanik.lock");
        File::options().write(true).create(true).truncate(false).open(path)
    };
    let Ok(file) = opened else { return Ok(None) };
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if start.elapsed() > PATIENCE => {
                let cause = io::Error::from(msg!("folder-locked"));
                return Err(Error::io(msg!("cannot-write-to", folder), cause));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}
