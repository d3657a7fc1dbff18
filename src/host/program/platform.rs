//! Unix-only process control. On other systems these functions do nothing or return false.

pub(super) use implementation::*;

#[cfg(unix)]
mod implementation {
    use std::{io::PipeReader, os::unix::process::CommandExt, process::Command};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    pub const SIGUSR1: Option<i32> = Some(Signal::USR1.as_raw());

    /// A separate process group lets orphaned descendants be killed too.
    pub fn give_own_group(command: &mut Command) {
        command.process_group(0);
    }

    pub fn kill_group(leader: u32) {
        _ = Pid::from_raw(leader as i32).map(|pid| kill_process_group(pid, Signal::KILL));
    }

    pub fn is_signal(number: i32) -> bool {
        Signal::from_named_raw(number).is_some()
    }

    pub fn send_signal(process: u32, number: i32) {
        let target = Pid::from_raw(process as i32).zip(Signal::from_named_raw(number));
        _ = target.map(|(pid, signal)| kill_process(pid, signal));
    }

    /// The flag is shared by duplicated descriptors, so this also changes the program's stdin.
    pub fn set_non_blocking(input: &PipeReader, on: bool) -> bool {
        rustix::io::ioctl_fionbio(input, on).is_ok()
    }
}

#[cfg(not(unix))]
mod implementation {
    use std::{io::PipeReader, process::Command};

    pub const SIGUSR1: Option<i32> = None;

    pub fn give_own_group(_: &mut Command) {}

    pub fn kill_group(_: u32) {}

    pub fn is_signal(_: i32) -> bool {
        false
    }

    pub fn send_signal(_: u32, _: i32) {}

    pub fn set_non_blocking(_: &PipeReader, on: bool) -> bool {
        !on
    }
}
