//! What every other module needs: units, text with spans, errors and the layout of JSON.

mod encoding;
mod error;
mod excerpt;
pub(crate) mod interrupt;
pub(crate) mod json;
mod message;
pub(crate) mod settings;
mod source_file;
mod units;
mod words;

pub use encoding::Encoding;
pub(crate) use encoding::Text;
pub use error::{Error, ErrorKind, Result};
pub(crate) use excerpt::Excerpt;
pub(crate) use message::{Message, Setting, SettingNames};
pub(crate) use source_file::{MAX_FILE_BYTES, SourceFile, Span, read_limited};
pub use units::Position;
pub(crate) use units::{KMH_PER_MPS, Length, UNITS_PER_METRE, clock, round_to};
pub(crate) use words::{count, is_terminal_control, nearest, printable, quoted};
