//! A record as it was written: in route units, with codes that may be out of range.

use std::fmt;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Field, Tag, token::words};
use crate::base::{Arg, Message, Position, SourceFile, Span, ToArg};

/// A record's numbers, one for each of [`Tag::fields`].
pub(crate) type Values = ArrayVec<f64, 30>;

/// A number in tekstury.dat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextureId(pub i64);

/// A number in dzwieki.dat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SoundId(pub i64);

impl SoundId {
    /// A special number that stops the looped sounds.
    pub const STOP: Self = Self(-1);
}

/// One line of a route file, as it was written: in route units, 200 to the metre, with y down.
///
/// It parses from such a line, and displays as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub(crate) line: u32,
    /// From the tag to the last field.
    pub(crate) span: Span,
    pub(crate) km: Position,
    pub(crate) body: Body,
}

/// Points are in the km's frame: x right, y down, z ahead. A plan point holds (x, z).
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Body {
    Polygon(Box<Polygon>),
    Sprite(Sprite),
    Semaphore(Semaphore),
    Sound { at: DVec2, sound: Box<Sound> },
    SpeedLimit { at: DVec2, speed_kmh: f64 },
    Section { at: DVec2, kind: SectionKind, status: i64 },
    Magnet { at: DVec2, status: i64 },
    Turn { at: DVec2, angle_microrad: f64 },
    Correction { at: DVec2, toward: DVec2 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Opaque,
    /// Palette index 0 is transparent.
    Masked,
    /// Opaque, and promised to be horizontal.
    Level,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon {
    pub surface: Surface,
    pub corner_count: i64,
    pub points: [DVec3; 7],
    pub anchor: i64,
    pub scale_v: f64,
    pub scale_u: f64,
    pub texel_size: f64,
    pub texture: TextureId,
    /// A level polygon has none.
    pub quality: Option<i64>,
    pub far_corner: i64,
}

impl Polygon {
    /// The points that are corners; none when their count is impossible.
    pub fn corners(&self) -> &[DVec3] {
        match self.corner_count {
            count @ 3..=5 => &self.points[..count as usize],
            _ => &[],
        }
    }

    /// Whether it is horizontal and below eye level. It then cannot hide anything standing on it.
    pub fn is_ground(&self) -> bool {
        let y = self.points[0].y;
        y > 0.0 && self.corners().iter().all(|corner| corner.y == y)
    }

    /// The point where texel coordinates are zero; none if `anchor` names no point.
    pub fn anchor_point(&self) -> Option<DVec3> {
        self.points.get(usize::try_from(self.anchor).ok()?.saturating_sub(1)).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub top_left: DVec3,
    pub scale: f64,
    pub texture: TextureId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Semaphore {
    pub top_left: DVec3,
    pub speed_here: i64,
    pub speed_next: i64,
    pub signal_type: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sound {
    pub id: SoundId,
    pub reserved: i64,
    pub looped: i64,
    pub pitch_by_speed: i64,
    pub volume: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SectionKind {
    Horn,
    StopZone,
    NoCurrent,
}

impl SectionKind {
    pub fn tag(self) -> Tag {
        match self {
            Self::Horn => Tag::Horn,
            Self::StopZone => Tag::StopZone,
            Self::NoCurrent => Tag::NoCurrent,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Horn => "horn section",
            Self::StopZone => "stop zone",
            Self::NoCurrent => "no-current section",
        }
    }
}

impl Record {
    /// A record that is in no file yet, from one number for each of the tag's fields.
    #[inline]
    pub(crate) fn from_values(tag: Tag, values: &[f64]) -> Self {
        let code = |index: usize| values[index] as i64;
        let point = |index: usize| DVec3::from_slice(&values[index..]);
        let at = DVec2::new(values[1], values[2]);
        let section = |kind| Body::Section { at, kind, status: code(3) };
        let polygon = |surface| {
            Body::Polygon(Box::new(Polygon {
                surface,
                corner_count: code(1),
                points: std::array::from_fn(|n| point(2 + 3 * n)),
                anchor: code(23),
                scale_v: values[24],
                scale_u: values[25],
                texel_size: values[26],
                texture: TextureId(code(27)),
                quality: (surface != Surface::Level).then(|| code(28)),
                far_corner: code(values.len() - 1),
            }))
        };
        let body = match tag {
            Tag::Polygon => polygon(Surface::Opaque),
            Tag::MaskedPolygon => polygon(Surface::Masked),
            Tag::LevelPolygon => polygon(Surface::Level),
            Tag::Sprite => Body::Sprite(Sprite {
                top_left: point(1),
                scale: values[4],
                texture: TextureId(code(5)),
            }),
            Tag::Semaphore => Body::Semaphore(Semaphore {
                top_left: point(1),
                speed_here: code(4),
                speed_next: code(5),
                signal_type: code(6),
            }),
            Tag::Sound => {
                let [id, reserved, looped, pitch_by_speed, volume] = [3, 4, 5, 6, 7].map(code);
                let sound = Sound { id: SoundId(id), reserved, looped, pitch_by_speed, volume };
                Body::Sound { at, sound: Box::new(sound) }
            }
            Tag::SpeedLimit => Body::SpeedLimit { at, speed_kmh: values[3] },
            Tag::Horn => section(SectionKind::Horn),
            Tag::StopZone => section(SectionKind::StopZone),
            Tag::NoCurrent => section(SectionKind::NoCurrent),
            Tag::Magnet => Body::Magnet { at, status: code(3) },
            Tag::Turn => Body::Turn { at, angle_microrad: values[3] },
            Tag::Correction => Body::Correction { at, toward: DVec2::new(values[3], values[4]) },
        };
        Self { line: 0, span: Span::default(), km: Position::from_units(values[0]), body }
    }

    /// The inverse of [`Record::from_values`].
    pub(crate) fn values(&self) -> Values {
        let mut values = Values::new();
        values.push(self.km.units());
        let mut put = |more: &[f64]| more.iter().for_each(|&value| values.push(value));
        match &self.body {
            Body::Polygon(p) => {
                put(&[p.corner_count as f64]);
                p.points.iter().for_each(|point| put(&point.to_array()));
                put(&[p.anchor as f64, p.scale_v, p.scale_u, p.texel_size, p.texture.0 as f64]);
                put(p.quality.map(|quality| quality as f64).as_slice());
                put(&[p.far_corner as f64]);
            }
            Body::Sprite(s) => {
                put(&s.top_left.to_array());
                put(&[s.scale, s.texture.0 as f64]);
            }
            Body::Semaphore(s) => {
                put(&s.top_left.to_array());
                put(&[s.speed_here, s.speed_next, s.signal_type].map(|code| code as f64));
            }
            Body::Sound { at, sound: s } => {
                put(&at.to_array());
                put(&[s.id.0, s.reserved, s.looped, s.pitch_by_speed, s.volume].map(|c| c as f64));
            }
            Body::SpeedLimit { at, speed_kmh: value }
            | Body::Turn { at, angle_microrad: value } => {
                put(&[at.x, at.y, *value]);
            }
            Body::Section { at, status, .. } | Body::Magnet { at, status } => {
                put(&[at.x, at.y, *status as f64]);
            }
            Body::Correction { at, toward } => put(&[at.x, at.y, toward.x, toward.y]),
        }
        values
    }

    /// What kind of record it is.
    pub fn tag(&self) -> Tag {
        match &self.body {
            Body::Polygon(polygon) => match polygon.surface {
                Surface::Opaque => Tag::Polygon,
                Surface::Masked => Tag::MaskedPolygon,
                Surface::Level => Tag::LevelPolygon,
            },
            Body::Sprite(_) => Tag::Sprite,
            Body::Semaphore(_) => Tag::Semaphore,
            Body::Sound { .. } => Tag::Sound,
            Body::SpeedLimit { .. } => Tag::SpeedLimit,
            Body::Section { kind, .. } => kind.tag(),
            Body::Magnet { .. } => Tag::Magnet,
            Body::Turn { .. } => Tag::Turn,
            Body::Correction { .. } => Tag::Correction,
        }
    }

    /// Whether it is an `'o` or a `'k`.
    pub(crate) fn steers(&self) -> bool {
        matches!(self.body, Body::Turn { .. } | Body::Correction { .. })
    }

    pub(crate) fn polygon(&self) -> Option<&Polygon> {
        match &self.body {
            Body::Polygon(polygon) => Some(polygon),
            _ => None,
        }
    }

    /// Where the record stands in its km's plan; for a polygon, its nearest corner.
    pub(crate) fn plan_point(&self) -> DVec2 {
        match &self.body {
            Body::Polygon(polygon) => {
                let nearest = polygon.corners().iter().min_by(|a, b| a.z.total_cmp(&b.z));
                nearest.unwrap_or(&polygon.points[0]).xz()
            }
            Body::Sprite(Sprite { top_left, .. }) | Body::Semaphore(Semaphore { top_left, .. }) => {
                top_left.xz()
            }
            Body::Sound { at, .. }
            | Body::SpeedLimit { at, .. }
            | Body::Section { at, .. }
            | Body::Magnet { at, .. }
            | Body::Turn { at, .. }
            | Body::Correction { at, .. } => *at,
        }
    }

    pub(crate) fn tag_span(&self, source: &SourceFile) -> Span {
        words(source.bytes(), self.span).next().unwrap_or(self.span)
    }

    /// A field's span in the file. It is rarely needed, so re-parsing the record is cheaper than
    /// storing thirty spans for each.
    pub(crate) fn field_span(&self, source: &SourceFile, field: Field) -> Span {
        let index = self.tag().fields().iter().position(|other| *other == field);
        let word = index.and_then(|index| words(source.bytes(), self.span).nth(index + 1));
        word.unwrap_or(self.span)
    }
}

/// The record as the game reads it, without a line end.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.tag().text())?;
        let mut digits = itoa::Buffer::new();
        self.values().iter().try_for_each(|&value| {
            f.write_str(" ")?;
            // Nearly every number is whole, and those are written several times faster.
            match value as i32 {
                whole if f64::from(whole) == value => f.write_str(digits.format(whole)),
                _ => write!(f, "{value}"),
            }
        })
    }
}

impl ToArg for SectionKind {
    fn to_arg(&self) -> Arg {
        Message::member("section", self.noun()).to_arg()
    }
}
