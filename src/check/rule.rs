//! How a rule is described. Its two examples are shown by `explain` and the manual, and run as tests.

use super::Rule;
use crate::base::{Arg, Message, ToArg};
use crate::base::{Voice, msg, say};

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
    /// What OpenBVE's plugin gets wrong. These run only on request.
    OpenBve,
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
    /// A plan could not be built.
    NoRoute,
}

/// One file of an example.
pub(crate) enum Sample {
    /// The text of trasa.dat.
    Route(&'static str),
    /// The same, with 800 blank lines after it.
    Long(&'static str),
    /// One record, 2,000 times over.
    Crowded(&'static str),
    /// trasa.dat as raw bytes, with the `sample-` message that says how it was saved.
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

impl Sample {
    fn shown(&self, voice: Voice) -> String {
        let (name, what) = match *self {
            Self::Route(text) => return text.into(),
            Self::Long(text) => return format!("{text}\n[{}]", voice.say(&msg!("sample-long"))),
            Self::Crowded(text) => {
                return format!("{text}\n[{}]", voice.say(&msg!("sample-crowded")));
            }
            Self::Saved(how, bytes) => {
                let text = bytes.escape_ascii().to_string().replace("\\'", "'");
                return format!(
                    "[trasa.dat, {}]\n{text}",
                    voice.say(&Message::member("sample", how))
                );
            }
            Self::Text(name, text) => return format!("[{name}]\n{text}"),
            Self::Bitmap { name, bits, side } => (name, msg!("sample-bitmap", bits, side)),
            Self::Indexed { name, index } => (name, msg!("sample-indexed", index)),
            Self::Figure { name, background } => (name, msg!("sample-figure", background)),
            Self::Wave(name) => (name, msg!("sample-wave")),
            Self::CompressedWave(name) => (name, msg!("sample-compressed")),
        };
        format!("[{name}: {}]", voice.say(&what))
    }
}

impl ToArg for Group {
    fn to_arg(&self) -> Arg {
        Message::member("group", format_args!("{self:?}")).to_arg()
    }
}

impl Rule {
    /// What it finds, in one line.
    pub fn summary(&self) -> Message {
        Message::member("rule", self.name)
    }

    /// `warning`, `warning, fixable` or `warning, unsafe fix`.
    pub fn level_text(&self, voice: Voice) -> String {
        match self.fixable {
            Fixable::No => voice.say(&self.level),
            Fixable::Safe => say!(voice, "level-fixable", level = self.level),
            Fixable::Unsafe => say!(voice, "level-unsafe", level = self.level),
        }
    }

    /// The reason and both examples, as Markdown that also reads well in a terminal.
    pub fn explanation(&self, voice: Voice) -> String {
        let block = |samples: &[Sample]| {
            let text = samples.iter().map(|it| it.shown(voice)).collect::<Vec<_>>().join("\n");
            text.lines().map(|line| format!("    {line}\n")).collect::<String>()
        };
        let words = [
            self.summary(),
            self.summary().part("reason"),
            msg!("example-bad"),
            msg!("example-good"),
        ];
        let [summary, reason, bad, good] = words.map(|it| voice.say(&it));
        let reason = textwrap::fill(&format!("{summary} {reason}"), 96);
        format!("{reason}\n\n{bad}:\n\n{}\n{good}:\n\n{}", block(self.bad), block(self.good))
    }
}
