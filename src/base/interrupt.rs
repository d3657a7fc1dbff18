//! Ctrl-C as an error, so that half-written files and child programs are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Error, ErrorKind, Result};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// True if it had been asked for already.
pub(crate) fn request() -> bool {
    REQUESTED.swap(true, Ordering::Relaxed)
}

/// For every loop that can run long.
pub(crate) fn check() -> Result<()> {
    match REQUESTED.load(Ordering::Relaxed) {
        true => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
        false => Ok(()),
    }
}
