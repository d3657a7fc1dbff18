//! What every other module needs: units, text with spans, errors and the layout of JSON.

mod catalogue;
mod diagnostic;
mod encoding;
mod error;
mod excerpt;
pub(crate) mod interrupt;
pub(crate) mod json;
mod message;
pub(crate) mod settings;
mod source_file;
mod span;
mod units;
mod words;

pub use catalogue::Language;
pub(crate) use catalogue::{Front, Voice};
pub(crate) use diagnostic::Diagnostic;
pub use encoding::Encoding;
pub(crate) use encoding::Text;
pub use error::{Error, ErrorKind, Result};
pub(crate) use excerpt::Excerpt;
pub(crate) use message::{Arg, Message, ToArg, all_of, file_name, fixed, msg, one_of, say};
pub(crate) use source_file::{MAX_FILE_BYTES, SourceFile, read_limited};
pub(crate) use span::Span;
pub use units::Position;
pub(crate) use units::clock;
pub(crate) use units::{KMH_PER_MPS, Length, UNITS_PER_METRE, round_to};
pub(crate) use words::{
    is_terminal_control, nearest, printable, quoted, shortened, slip_for, slug, unaccented,
};
