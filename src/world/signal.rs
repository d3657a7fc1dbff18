//! Semaphores and their aspects, by the Polish Ie-1 rules.

use glam::DVec3;

use super::{Pose, RecordId};
use crate::{
    base::{Arg, Message, Position, ToArg, Voice, msg},
    syntax::{Semaphore, TextureId},
};

/// A semaphore's speed code, for itself (`pr_z`) or for the next signal (`pr_na`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpeedCode {
    NotShown,
    Stop,
    Kmh40,
    Kmh60,
    Kmh100,
    Top,
}

impl SpeedCode {
    pub const ALL: [Self; 6] =
        [Self::NotShown, Self::Stop, Self::Kmh40, Self::Kmh60, Self::Kmh100, Self::Top];

    fn from_code(code: i64) -> Option<Self> {
        Self::ALL.get(usize::try_from(code).ok()?).copied()
    }

    pub fn message(self) -> Message {
        msg!("speed-code", code = self.code())
    }

    /// Its number in a record.
    pub fn code(self) -> i64 {
        self as i64
    }

    /// The limit that it sets, infinite for top speed; none when it leaves the limit as it is.
    pub fn limit_kmh(self) -> Option<f64> {
        match self {
            Self::NotShown => None,
            Self::Stop => Some(0.0),
            Self::Kmh40 => Some(40.0),
            Self::Kmh60 => Some(60.0),
            Self::Kmh100 => Some(100.0),
            Self::Top => Some(f64::INFINITY),
        }
    }

    /// The upper lamp that announces this code. 40 and 60 share one, and so do top speed and none.
    pub fn announced(self) -> Self {
        match self {
            Self::Kmh60 => Self::Kmh40,
            Self::NotShown => Self::Top,
            other => other,
        }
    }
}

impl ToArg for SpeedCode {
    fn to_arg(&self) -> Arg {
        self.message().to_arg()
    }
}

/// What a semaphore shows: the speed here, and the speed at the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aspect {
    pub(crate) here: SpeedCode,
    pub(crate) next: SpeedCode,
}

impl Aspect {
    pub(crate) const STOP: Self = Self { here: SpeedCode::Stop, next: SpeedCode::NotShown };

    /// The name, and the textures of the lit and the unlit half of a second.
    fn definition(self) -> (&'static str, i64, i64) {
        let row = match self.here {
            SpeedCode::NotShown => return ("dark", 80, 80),
            SpeedCode::Stop => return ("S1", 81, 81),
            SpeedCode::Kmh40 => {
                [("S13", 88, 88), ("S12", 88, 92), ("S11", 86, 92), ("S10", 86, 86)]
            }
            SpeedCode::Kmh60 => {
                [("S13a", 89, 89), ("S12a", 89, 91), ("S11a", 87, 91), ("S10a", 87, 87)]
            }
            SpeedCode::Kmh100 => [("S9", 85, 85), ("S8", 85, 90), ("S7", 84, 90), ("S6", 84, 84)],
            SpeedCode::Top => [("S5", 83, 83), ("S4", 83, 80), ("S3", 82, 80), ("S2", 82, 82)],
        };
        match self.next {
            SpeedCode::Stop => row[0],
            SpeedCode::Kmh40 | SpeedCode::Kmh60 => row[1],
            SpeedCode::Kmh100 => row[2],
            SpeedCode::Top | SpeedCode::NotShown => row[3],
        }
    }

    /// `S1` to `S13a`, or `dark`.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// The two pictures that it flashes between; the same one twice if it is steady.
    pub(crate) fn textures(self) -> [TextureId; 2] {
        let (_, lit, unlit) = self.definition();
        [TextureId(lit), TextureId(unlit)]
    }

    pub(crate) fn texture_at(self, time_s: f64) -> TextureId {
        self.textures()[usize::from(time_s.rem_euclid(1.0) >= 0.5)]
    }

    /// Whether it is red.
    pub fn is_stop(self) -> bool {
        self.here == SpeedCode::Stop
    }

    /// The limit that it sets: 0 for a red, infinite for top speed, and none if it is dark.
    pub fn limit_kmh(self) -> Option<f64> {
        self.here.limit_kmh()
    }

    pub(crate) fn is_dark(self) -> bool {
        self.here == SpeedCode::NotShown
    }

    /// What it tells a driver, in English.
    pub fn meaning(self) -> String {
        Voice::default().say(&self.sense())
    }

    /// Its name, for people.
    pub(crate) fn title(self) -> Arg {
        if self.is_dark() { msg!("aspect-dark").to_arg() } else { self.name().to_arg() }
    }

    pub(crate) fn sense(self) -> Arg {
        match (self.here, self.next.announced()) {
            (SpeedCode::NotShown, _) => msg!("aspect-none").to_arg(),
            (SpeedCode::Stop, _) | (SpeedCode::Top, SpeedCode::Top) => self.here.to_arg(),
            (here, SpeedCode::Kmh40) => msg!("aspect-then-slow", here).to_arg(),
            (here, next) => msg!("aspect-then", here, next).to_arg(),
        }
    }
}

/// A semaphore on the route.
#[derive(Clone, Debug)]
pub struct Signal {
    pub(crate) origin: RecordId,
    pub(crate) km: Position,
    pub(crate) at: Position,
    pub(crate) top_left: DVec3,
    pub(crate) aspect: Aspect,
    pub(crate) held: bool,
    /// The limit past it: its aspect's, unless a marker right behind it takes that back.
    pub(crate) in_force_kmh: Option<f64>,
}

impl Signal {
    /// Where the train passes it.
    pub fn position(&self) -> Position {
        self.at
    }

    /// As written. A held signal shows it only once it is released.
    pub fn aspect(&self) -> Aspect {
        self.aspect
    }

    /// Whether it is red until the train has stopped at the station and waited.
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// The index of its record in [`Route::records`](crate::Route::records).
    pub fn record_index(&self) -> usize {
        self.origin.index()
    }

    /// Whether it announces something other than what `next` shows.
    pub(crate) fn misleads_about(&self, next: &Self) -> bool {
        match self.aspect.next {
            _ if self.aspect.is_stop() || self.aspect.is_dark() => false,
            SpeedCode::NotShown => false,
            SpeedCode::Stop if next.held => false,
            told => told.announced() != next.aspect.here.announced(),
        }
    }

    pub(super) fn new(
        origin: RecordId,
        km: Position,
        at: Position,
        frame: Pose,
        record: &Semaphore,
    ) -> Option<Self> {
        let here = SpeedCode::from_code(record.speed_here)?;
        let next = SpeedCode::from_code(record.speed_next)?;
        let held = [1, 3].contains(&record.signal_type).then_some(record.signal_type == 1)?;
        let top_left = frame.world_point(record.top_left);
        Some(Self {
            origin,
            km,
            at,
            top_left,
            aspect: Aspect { here, next },
            held,
            in_force_kmh: here.limit_kmh(),
        })
    }

    /// What the driver sees on the approach.
    pub(crate) fn first_aspect(&self) -> Aspect {
        if self.held { Aspect::STOP } else { self.aspect }
    }
}
