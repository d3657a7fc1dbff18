//! The thirteen kinds of record.

use std::fmt;

use super::field::{self, Field};
use crate::base::{Arg, Message, ToArg};

/// The kind of a record. It displays as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tag {
    /// `#t`: an opaque polygon.
    Polygon,
    /// `#t_prz`: a polygon in which palette index 0 is transparent.
    MaskedPolygon,
    /// `#t_p`: a horizontal polygon.
    LevelPolygon,
    /// `'s`: a picture that faces the driver.
    Sprite,
    /// `'sem`: a signal.
    Semaphore,
    /// `'z_d`: starts a sound, or stops the looped ones.
    Sound,
    /// `'z_p`: sets the speed limit.
    SpeedLimit,
    /// `'z_s`: begins or ends a section in which the horn must sound.
    Horn,
    /// `'z_z`: begins or ends a stop zone.
    StopZone,
    /// `'z_jb`: begins or ends a section with no current.
    NoCurrent,
    /// `'z_shp`: a magnet whose alarm the driver must acknowledge.
    Magnet,
    /// `'o`: turns the train.
    Turn,
    /// `'k`: puts the train at a point, with a heading.
    Correction,
}

impl Tag {
    pub(crate) const ALL: [Tag; 13] = [
        Tag::Polygon,
        Tag::MaskedPolygon,
        Tag::LevelPolygon,
        Tag::Sprite,
        Tag::Semaphore,
        Tag::Sound,
        Tag::SpeedLimit,
        Tag::Horn,
        Tag::StopZone,
        Tag::NoCurrent,
        Tag::Magnet,
        Tag::Turn,
        Tag::Correction,
    ];

    const fn definition(self) -> (&'static str, &'static str, &'static [Field]) {
        match self {
            Tag::Polygon => ("#t", "polygon", &field::OF_POLYGON),
            Tag::MaskedPolygon => ("#t_prz", "transparent polygon", &field::OF_POLYGON),
            Tag::LevelPolygon => ("#t_p", "level polygon", &field::OF_LEVEL_POLYGON),
            Tag::Sprite => ("'s", "sprite", &field::OF_SPRITE),
            Tag::Semaphore => ("'sem", "semaphore", &field::OF_SEMAPHORE),
            Tag::Sound => ("'z_d", "sound marker", &field::OF_SOUND),
            Tag::SpeedLimit => ("'z_p", "speed limit", &field::OF_SPEED_LIMIT),
            Tag::Horn => ("'z_s", "horn marker", &field::OF_STATUS_MARKER),
            Tag::StopZone => ("'z_z", "stop marker", &field::OF_STATUS_MARKER),
            Tag::NoCurrent => ("'z_jb", "no-current marker", &field::OF_STATUS_MARKER),
            Tag::Magnet => ("'z_shp", "SHP magnet", &field::OF_STATUS_MARKER),
            Tag::Turn => ("'o", "turn", &field::OF_TURN),
            Tag::Correction => ("'k", "correction", &field::OF_CORRECTION),
        }
    }

    /// The tag as the game reads it.
    pub const fn text(self) -> &'static str {
        self.definition().0
    }

    /// What it is called in English, such as `speed limit`.
    pub const fn noun(self) -> &'static str {
        self.definition().1
    }

    /// What so many of it are called.
    pub(crate) fn called(self, count: usize) -> Message {
        Message::member("tag", self.noun()).with("count", &count)
    }

    /// Every field after the tag, `km` first.
    pub(crate) const fn fields(self) -> &'static [Field] {
        self.definition().2
    }

    pub(crate) fn from_text(text: &[u8]) -> Option<Tag> {
        let (&lead, name) = text.split_first()?;
        Tag::from_name(name).filter(|tag| tag.text().as_bytes()[0] == lead)
    }

    /// The tag that is `name` after its `#` or apostrophe.
    pub(crate) fn from_name(name: &[u8]) -> Option<Tag> {
        Tag::ALL.into_iter().find(|tag| tag.text().as_bytes()[1..].eq_ignore_ascii_case(name))
    }
}

impl ToArg for Tag {
    fn to_arg(&self) -> Arg {
        self.text().to_arg()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}
