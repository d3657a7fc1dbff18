//! The machine that the program runs on: the disk, child programs, sockets, the wall clock and
//! ffmpeg. The core touches none of these.

mod disk;
#[cfg(feature = "cli")]
pub(crate) mod drive;
#[cfg(feature = "link")]
pub(crate) mod link;
mod lock;
pub(crate) mod output;
#[cfg(any(feature = "cli", feature = "link"))]
pub(crate) mod peer;
#[cfg(feature = "cli")]
pub(crate) mod program;
pub(crate) mod rebuild;
mod rename;
pub(crate) mod save;
#[cfg(feature = "cli")]
pub(crate) mod server;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod temporary;
#[cfg(feature = "cli")]
pub(crate) mod video;
#[cfg(feature = "cli")]
pub(crate) mod watch;
#[cfg(feature = "cli")]
pub(crate) mod wildcards;

pub use disk::Disk;
pub(crate) use disk::{is_same_file, read_file};
pub use save::SaveOptions;
