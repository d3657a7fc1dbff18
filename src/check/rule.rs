//! How a rule is described. Its two examples are shown by `explain` and the manual, and run as tests.

use std::fmt;

use super::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Syntax,
    Fields,
    Geometry,
    Order,
    Files,
    Sections,
    Signals,
    Curves,
}

/// Whether a rule's findings can come with a fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixable {
    No,
    Safe,
    /// The fix guesses what the author meant, so it is made only on request.
    Unsafe,
}

/// What a finding means for a command that goes on to use the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Implies {
    Nothing,
    /// There is nothing to work with.
    NoRecords,
    /// A record or a list entry cannot be read, and is skipped.
    SkipsRecord,
    /// A line cannot be read, and may have been meant as a record.
    SkipsLine,
    /// A record is read, but may be left out of the world.
    IgnoresRecord,
    /// A list, a bitmap or a sound is not there, or may be the wrong one.
    MissingFile,
    /// The user may have meant another file as the route.
    OtherSource,
    /// The route is past one of our limits, and is refused.
    PastLimit,
}

/// One file of an example.
pub(crate) enum Sample {
    /// The text of trasa.dat.
    Route(&'static str),
    /// trasa.dat as raw bytes, with a note on how it was saved.
    Saved(&'static str, &'static [u8]),
    /// Another text file, with its name.
    Text(&'static str, &'static str),
    /// An opaque square bitmap.
    Bitmap {
        name: &'static str,
        bits: u32,
        side: u32,
    },
    /// A bitmap with a palette of two colours, all of whose pixels have one index.
    Indexed {
        name: &'static str,
        index: u8,
    },
    /// A cross on a background of palette index 0 or 1.
    Figure {
        name: &'static str,
        background: u8,
    },
    Wave(&'static str),
    CompressedWave(&'static str),
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Route(text) => f.write_str(text),
            Self::Saved(how, bytes) => write!(
                f,
                "[trasa.dat, {how}]\n{}",
                bytes.escape_ascii().to_string().replace("\\'", "'")
            ),
            Self::Text(name, text) => write!(f, "[{name}]\n{text}"),
            Self::Bitmap { name, bits, side } => write!(f, "[{name}: {bits}-bit, {side} × {side}]"),
            Self::Indexed { name, index } => {
                write!(f, "[{name}: 2 colours, and pixels of index {index}]")
            }
            Self::Figure { name, background } => {
                write!(f, "[{name}: a figure on a background of index {background}]")
            }
            Self::Wave(name) => write!(f, "[{name}: a sound]"),
            Self::CompressedWave(name) => write!(f, "[{name}: an ADPCM sound]"),
        }
    }
}

impl Rule {
    /// `warning`, `warning, fixable` or `warning, unsafe fix`.
    pub fn level_text(&self) -> String {
        let fix = match self.fixable {
            Fixable::No => "",
            Fixable::Safe => ", fixable",
            Fixable::Unsafe => ", unsafe fix",
        };
        format!("{}{fix}", self.level)
    }

    /// The reason and both examples, as Markdown that also reads well in a terminal.
    pub fn explanation(&self) -> String {
        let block = |samples: &[Sample]| {
            let text = samples.iter().map(Sample::to_string).collect::<Vec<_>>().join("\n");
            text.lines().map(|line| format!("    {line}\n")).collect::<String>()
        };
        let reason = textwrap::fill(&format!("{} {}", self.summary, self.reason), 96);
        format!("{reason}\n\nBad:\n\n{}\nGood:\n\n{}", block(self.bad), block(self.good))
    }
}
