//! Ctrl-C as an error, so that half-written files and child programs are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, ErrorKind, Result, msg};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks the work in progress to stop. Returns true if that had been asked already.
pub(crate) fn request() -> bool {
    REQUESTED.swap(true, Ordering::Relaxed)
}

/// Fails once a stop has been requested. Every loop that can run long calls it.
pub(crate) fn check() -> Result<()> {
    if REQUESTED.load(Ordering::Relaxed) {
        Err(Error::new(ErrorKind::Interrupted, msg!("interrupted")))
    } else {
        Ok(())
    }
}
