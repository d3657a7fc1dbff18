//! What the parser can find wrong or unusual. The wording belongs to the checks.

use super::{Field, Tag};
use crate::base::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Problem {
    pub span: Span,
    pub kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProblemKind {
    /// The record is skipped. `field` is none for a list's number.
    BadNumber {
        field: Option<&'static Field>,
        fault: NumberFault,
    },
    /// The record is skipped.
    TooFewFields {
        tag: Tag,
        found: u8,
    },
    /// A list's number with no file after it.
    NoFileName,
    /// A line with zero bytes in it.
    NotText,
    /// Where UTF-16 begins in a file that has no byte-order mark.
    Utf16,
    ExtraFields,
    /// The line is skipped.
    UnknownTag,
    /// A title or other prose, which the game skips.
    StrayLine,
    Wrapped,
    Lookalike(Lookalike),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberFault {
    Comma,
    Semicolon,
    NotANumber,
    NotFinite,
    Fraction,
    TooLarge,
}

/// A character that looks like plain ASCII or is invisible, but that the game does not accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookalike {
    Apostrophe,
    Minus,
    Space,
    /// A byte-order mark or DOS's end-of-file mark, left inside by joining two files.
    Invisible,
}

impl ProblemKind {
    /// Whether a record has its tag, and then goes wrong.
    pub fn is_begun_record(self) -> bool {
        matches!(self, Self::BadNumber { .. } | Self::TooFewFields { .. })
    }

    /// Whether something that was meant as a record could not be read.
    pub fn is_malformed(self) -> bool {
        matches!(
            self,
            Self::BadNumber { .. }
                | Self::TooFewFields { .. }
                | Self::NoFileName
                | Self::NotText
                | Self::Utf16
        )
    }
}
