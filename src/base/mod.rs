//! What every other module needs: units, text with spans, errors and safe writing.

mod error;
mod excerpt;
pub(crate) mod interrupt;
pub(crate) mod json;
pub(crate) mod output;
pub(crate) mod settings;
mod source;
mod units;
mod words;

pub use error::{Error, ErrorKind, Result};
pub(crate) use excerpt::Excerpt;
pub(crate) use source::{MAX_FILE_BYTES, Source, Span, read_file, read_limited};
pub use units::Position;
pub(crate) use units::{KMH_PER_MPS, UNITS_PER_METRE, clock, round_to};
pub(crate) use words::{count, nearest, printable, quoted};
