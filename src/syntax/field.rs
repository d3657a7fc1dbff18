//! The fields of each record, in the order in which they are written.
//!
//! This one table drives the parser, the writer, JSON and its schema, and names fields in messages.

use crate::base::{Arg, Message, ToArg, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    /// The name used by the format's authors, which is the one that route authors know.
    pub polish: &'static str,
    /// Its key in JSON.
    pub english: &'static str,
    /// Codes and counts are whole numbers; measures may have a fraction.
    pub whole: bool,
    /// Whether it is in route units, and so has a value in metres.
    pub is_length: bool,
}

impl Field {
    pub fn meaning(self) -> Message {
        match (self.polish, self.english) {
            ("x1" | "z1", "x" | "z") => Message::member("field-corrected", self.english),
            _ => Message::member("field", self.english),
        }
    }
}

impl ToArg for Field {
    fn to_arg(&self) -> Arg {
        msg!("field", name = self.polish, meaning = self.meaning()).to_arg()
    }
}

const fn measure(polish: &'static str, english: &'static str) -> Field {
    Field { polish, english, whole: false, is_length: false }
}

const fn length(polish: &'static str, english: &'static str) -> Field {
    Field { is_length: true, ..measure(polish, english) }
}

const fn code(polish: &'static str, english: &'static str) -> Field {
    Field { whole: true, ..measure(polish, english) }
}

/// The JSON key that a polygon's 21 coordinates share.
pub(crate) const POINTS_KEY: &str = "points";

const fn point(polish: &'static str) -> Field {
    length(polish, POINTS_KEY)
}

pub(crate) const KM: Field = length("km", "km");
pub(crate) const X: Field = length("x", "x");
pub(crate) const Y: Field = length("y", "y");
pub(crate) const Z: Field = length("z", "z");
pub(crate) const CORNERS: Field = code("ile", "corners");
pub(crate) const ANCHOR: Field = code("nr_0", "anchor");
pub(crate) const SCALE_V: Field = measure("m_v", "scale_v");
pub(crate) const SCALE_U: Field = measure("m_u", "scale_u");
pub(crate) const TEXEL_SIZE: Field = length("dlugosc", "texel_size");
pub(crate) const TEXTURE: Field = code("nr_t", "texture");
pub(crate) const QUALITY: Field = code("JAKOSC", "quality");
pub(crate) const FAR_CORNER: Field = code("nr_konca", "far_corner");
pub(crate) const SCALE: Field = measure("s", "scale");
pub(crate) const SPEED_HERE: Field = code("pr_z", "speed_here");
pub(crate) const SPEED_NEXT: Field = code("pr_na", "speed_next");
pub(crate) const SIGNAL_TYPE: Field = code("typ_sem", "signal_type");
pub(crate) const SOUND: Field = code("nr_d", "sound");
pub(crate) const RESERVED: Field = code("k", "reserved");
pub(crate) const LOOPED: Field = code("petla", "looped");
pub(crate) const PITCH_BY_SPEED: Field = code("hz_v", "pitch_by_speed");
pub(crate) const VOLUME: Field = code("glosnosc", "volume");
pub(crate) const SPEED: Field = measure("pr", "speed_kmh");
pub(crate) const STATUS: Field = code("status", "status");
pub(crate) const ANGLE: Field = measure("kąt", "angle_microrad");

#[rustfmt::skip]
pub(super) const OF_POLYGON: [Field; 30] = [
    KM, CORNERS,
    point("x1"), point("y1"), point("z1"),
    point("x2"), point("y2"), point("z2"),
    point("x3"), point("y3"), point("z3"),
    point("x4"), point("y4"), point("z4"),
    point("x5"), point("y5"), point("z5"),
    point("x6"), point("y6"), point("z6"),
    point("x7"), point("y7"), point("z7"),
    ANCHOR, SCALE_V, SCALE_U, TEXEL_SIZE, TEXTURE, QUALITY, FAR_CORNER,
];

/// A polygon's fields without [`QUALITY`].
pub(super) const OF_LEVEL_POLYGON: [Field; 29] = {
    let mut fields = *OF_POLYGON.first_chunk().unwrap();
    fields[28] = FAR_CORNER;
    fields
};

pub(super) const OF_SPRITE: [Field; 6] = [KM, X, Y, Z, SCALE, TEXTURE];
pub(super) const OF_SEMAPHORE: [Field; 7] = [KM, X, Y, Z, SPEED_HERE, SPEED_NEXT, SIGNAL_TYPE];
pub(super) const OF_SOUND: [Field; 8] = [KM, X, Z, SOUND, RESERVED, LOOPED, PITCH_BY_SPEED, VOLUME];
pub(super) const OF_SPEED_LIMIT: [Field; 4] = [KM, X, Z, SPEED];
pub(super) const OF_STATUS_MARKER: [Field; 4] = [KM, X, Z, STATUS];
pub(super) const OF_TURN: [Field; 4] = [KM, X, Z, ANGLE];
pub(super) const OF_CORRECTION: [Field; 5] =
    [KM, length("x1", "x"), length("z1", "z"), length("x2", "toward_x"), length("z2", "toward_z")];
