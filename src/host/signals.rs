//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{program, temporary, video};
use crate::base::interrupt;

static UNWINDS: AtomicBool = AtomicBool::new(false);

/// From now on a signal stops child programs, removes temporary files, and calls `exit`.
pub(crate) fn install(exit: fn() -> !) {
    keeping_nohup(|| {
        _ = ctrlc::set_handler(move || {
            if !UNWINDS.load(Relaxed) || interrupt::request() {
                program::kill_running_program();
                video::kill_running_encoder();
                let _no_new_files = temporary::discard_temporaries();
                exit();
            }
        });
    });
}

/// From now on the first signal only asks the work to stop, so that child programs get the chance
/// to end by themselves. A second one exits.
pub(crate) fn unwind_on_signal() {
    UNWINDS.store(true, Relaxed);
}

/// `nohup` protects a program by starting it with SIGHUP ignored, which a handler would undo.
#[cfg(unix)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: only the dispositions "ignore" and, through `install`, a proper handler are set.
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore_hangup();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}
