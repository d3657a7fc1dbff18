//! The machine that the program runs on: the disk, child programs, sockets, the wall clock and
//! ffmpeg. The core touches none of these.

mod disk;
#[cfg(feature = "cli")]
pub(crate) mod drive;
#[cfg(feature = "cli")]
pub(crate) mod generated;
mod inputs;
#[cfg(feature = "link")]
pub(crate) mod link;
mod lock;
pub(crate) mod output;
mod output_folder;
#[cfg(feature = "cli")]
pub(crate) mod peer;
#[cfg(feature = "cli")]
pub(crate) mod program;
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
#[cfg(feature = "cli")]
pub(crate) use disk::is_same_file;
pub(crate) use disk::read_file;
pub(crate) use inputs::Inputs;
pub(crate) use output_folder::OutputFolder;
pub use save::SaveOptions;
