//! The invisible records that act on the train, and the sections that pairs of them enclose.

use super::RecordId;
use crate::{
    base::Position,
    syntax::{Body, SectionKind, SoundId, Tag},
};

const FULL_VOLUME: f64 = 128.0;

/// An invisible record that acts on the train: a sound, a speed limit, a magnet or a section's end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub(crate) origin: RecordId,
    pub(crate) at: Position,
    pub(crate) kind: MarkerKind,
}

impl Marker {
    /// Where it acts.
    pub fn position(&self) -> Position {
        self.at
    }

    /// What kind of marker it is.
    pub fn tag(&self) -> Tag {
        self.kind.tag()
    }

    /// The index of its record, which has its fields, in [`Route::records`](crate::Route::records).
    pub fn record_index(&self) -> usize {
        self.origin.index()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MarkerKind {
    Sound(SoundCue),
    /// Stops the looped sounds.
    Silence,
    SpeedLimit {
        speed_kmh: f64,
    },
    Begin(SectionKind),
    End(SectionKind),
    Magnet,
}

/// How a sound marker plays its sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundCue {
    pub(crate) id: SoundId,
    /// Whether it repeats until the loops are stopped. Starting it again only changes its volume.
    pub looped: bool,
    /// Whether its pitch follows the speed. It plays as recorded at 60 km/h.
    pub pitch_by_speed: bool,
    /// From 0 to 1.
    pub gain: f32,
}

impl SoundCue {
    /// The sound's number in dzwieki.dat.
    pub fn number(&self) -> i64 {
        self.id.0
    }
}

impl MarkerKind {
    pub(super) fn of(body: &Body) -> Option<Self> {
        match *body {
            Body::Sound { ref sound, .. } if sound.id == SoundId::STOP => Some(Self::Silence),
            Body::Sound { ref sound, .. } => Some(Self::Sound(SoundCue {
                id: sound.id,
                looped: sound.looped != 0,
                pitch_by_speed: sound.pitch_by_speed != 0,
                gain: (sound.volume as f64 / FULL_VOLUME).clamp(0.0, 1.0) as f32,
            })),
            Body::SpeedLimit { speed_kmh, .. } if speed_kmh >= 0.0 => {
                Some(Self::SpeedLimit { speed_kmh })
            }
            Body::Section { kind, status: 1, .. } => Some(Self::Begin(kind)),
            Body::Section { kind, status: 0, .. } => Some(Self::End(kind)),
            Body::Magnet { .. } => Some(Self::Magnet),
            _ => None,
        }
    }

    pub fn tag(self) -> Tag {
        match self {
            Self::Sound(_) | Self::Silence => Tag::Sound,
            Self::SpeedLimit { .. } => Tag::SpeedLimit,
            Self::Begin(kind) | Self::End(kind) => kind.tag(),
            Self::Magnet => Tag::Magnet,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub kind: SectionKind,
    pub start: Marker,
    /// None when it stays open to the end of the route.
    pub end: Option<Marker>,
}

impl Section {
    pub fn end_at(&self) -> Position {
        self.end.map_or(Position::from_units(f64::INFINITY), |end| end.at)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sections {
    /// In order of their starts. Two of one kind never overlap.
    pub all: Vec<Section>,
    /// Ends with no section open. They do nothing.
    pub stray_ends: Vec<Marker>,
    /// Starts inside a section of their own kind, with that section's start. They do nothing.
    pub nested_starts: Vec<(Marker, Marker)>,
}

impl Sections {
    pub(super) fn pair(markers: &[Marker]) -> Self {
        let mut sections = Self::default();
        let mut open: [Option<usize>; 3] = [None; 3];
        for &marker in markers {
            match marker.kind {
                MarkerKind::Begin(kind) => match open[kind as usize] {
                    Some(index) => sections.nested_starts.push((marker, sections.all[index].start)),
                    None => {
                        open[kind as usize] = Some(sections.all.len());
                        sections.all.push(Section { kind, start: marker, end: None });
                    }
                },
                MarkerKind::End(kind) => match open[kind as usize].take() {
                    Some(index) => sections.all[index].end = Some(marker),
                    None => sections.stray_ends.push(marker),
                },
                _ => {}
            }
        }
        sections
    }

    pub fn of_kind(&self, kind: SectionKind) -> impl Iterator<Item = &Section> {
        self.all.iter().filter(move |section| section.kind == kind)
    }
}
