//! What stands along a stretch, and how it is read.

use std::ops::Range;

use super::{SAME_PLACE_M, Side, Word, keys, table::Table, whole_units};
use crate::base::{Span, msg, settings::Entry};

/// The width of the road's bitmap.
const ROAD_WIDTH_M: f64 = 6.4;
pub(crate) const OVERBRIDGE_M: f64 = 10.0;
/// Over the buffers.
pub(crate) const WAGON_M: f64 = 14.0;
pub(crate) const CAR_M: f64 = 21.6;
/// The part of a siding that its turnout and its buffer stop take.
const NO_PARKING_M: f64 = 52.0;

pub(crate) struct Thing {
    pub span: Span,
    /// What the first copy covers.
    pub along_m: Range<f64>,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Crossing,
    NoCurrent,
    Bridge {
        is_over_road: bool,
    },
    Overbridge,
    Building(Building),
    Limit {
        kmh: f64,
    },
    Semaphore {
        kmh: Option<f64>,
    },
    Sound {
        file: Word,
        is_looped: bool,
        volume: i64,
    },
    Part {
        file: Word,
        repeat: Repeat,
    },
    /// A cutting, or with a negative `land_m` an embankment.
    Earthwork {
        land_m: f64,
    },
    Tunnel,
    Siding {
        side: Side,
        wagons: usize,
    },
    Junction {
        side: Side,
    },
    /// `track` is as it is written, from 1.
    Train {
        track: Option<usize>,
    },
}

pub(crate) struct Building {
    pub texture: Option<Word>,
    pub beside_m: f64,
    pub length_m: f64,
    pub depth_m: f64,
    pub height_m: f64,
    pub turn_rad: f64,
    pub is_pitched: Option<bool>,
    pub repeat: Repeat,
}

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub every_m: Option<f64>,
    pub count: Option<f64>,
}

impl Repeat {
    /// With no count, a row is as full as there is room for, and leaves a gap at a road or a river.
    pub fn may_skip(self) -> bool {
        self.every_m.is_some() && self.count.is_none()
    }

    /// Where each copy begins. Without a count, as many as end by `until_m`, and at least one.
    pub fn starts(
        self,
        first_m: &Range<f64>,
        until_m: f64,
    ) -> impl ExactSizeIterator<Item = f64> + use<> {
        let fitting =
            |every_m: f64| ((until_m - first_m.end) / every_m + 1e-9).floor().max(0.0) + 1.0;
        let count = self.count.or(self.every_m.map(fitting)).unwrap_or(1.0);
        let start_m = first_m.start;
        (0..count as usize).map(move |copy| start_m + copy as f64 * self.every_m.unwrap_or(0.0))
    }
}

pub(super) fn read(table: &Table, stretch_m: &Range<f64>) -> Option<Thing> {
    let Some(index) = table.needed(&keys::KIND, Table::choice) else {
        table.allow(&keys::OF_THINGS.concat(), msg!("of-thing"));
        return None;
    };
    let name = keys::KIND_NAMES[index];
    table.allow(keys::OF_THINGS[index], msg!("of-kind", name));
    let at_m = stretch_m.start + table.needed(&keys::AT, Table::number).unwrap_or(0.0);
    if let Some(at) = table.get(&keys::AT).filter(|_| at_m > stretch_m.end + 1e-6) {
        let length_m = (stretch_m.end - stretch_m.start + SAME_PLACE_M).floor();
        table.mistakes.add(at.error(msg!("plan-past-stretch", length_m)));
    }
    let to_end_m = || table.number(&keys::LENGTH).unwrap_or(stretch_m.end - at_m);
    let earthwork = |sign: f64| {
        let land_m = sign * table.number(&keys::HEIGHT).unwrap_or(5.0);
        (Kind::Earthwork { land_m }, to_end_m().max(10.0))
    };
    let (kind, length_m) = match name {
        "crossing" => (Kind::Crossing, ROAD_WIDTH_M),
        "no-current" => (Kind::NoCurrent, table.number(&keys::GAP_LENGTH).unwrap_or(80.0)),
        "bridge" => {
            let is_over_road = table.choice(&keys::OVER) == Some(1);
            (Kind::Bridge { is_over_road }, table.number(&keys::BRIDGE_LENGTH).unwrap_or(48.0))
        }
        "overbridge" => (Kind::Overbridge, OVERBRIDGE_M),
        "building" => building(table),
        "limit" => {
            let length_m = to_end_m();
            (Kind::Limit { kmh: table.needed(&keys::KMH, Table::number)? }, length_m)
        }
        "semaphore" => (Kind::Semaphore { kmh: table.among(&keys::SHOWN) }, 0.0),
        "sound" => {
            let is_looped = table.flag(&keys::LOOPED) == Some(true);
            if let Some(length) = table.get(&keys::LENGTH).filter(|_| !is_looped) {
                table.mistakes.add(length.error(msg!("plan-unlooped-length")));
            }
            let volume = table.number(&keys::VOLUME).unwrap_or(128.0) as i64;
            let length_m = if is_looped { to_end_m() } else { 0.0 };
            let file = table.needed(&keys::FILE, Table::word)?;
            (Kind::Sound { file, is_looped, volume }, length_m)
        }
        "part" => {
            let repeat = repeat(table);
            (Kind::Part { file: table.needed(&keys::FILE, Table::word)?, repeat }, 0.0)
        }
        "cutting" => earthwork(1.0),
        "embankment" => earthwork(-1.0),
        "tunnel" => (Kind::Tunnel, to_end_m().max(10.0)),
        "siding" => siding(table),
        "junction" => (Kind::Junction { side: table.side(&keys::SIDE) }, 0.0),
        _ => {
            let track = table.number(&keys::TRACK).map(|it| it as usize);
            (Kind::Train { track }, table.number(&keys::CARS).unwrap_or(3.0) * CAR_M)
        }
    };
    let start_m = if matches!(kind, Kind::Crossing) { at_m - ROAD_WIDTH_M / 2.0 } else { at_m };
    let end_m = whole_units(start_m + length_m).max(start_m);
    Some(Thing { span: table.span, along_m: start_m..end_m, kind })
}

fn building(table: &Table) -> (Kind, f64) {
    let sides = |entry: Entry| {
        let sides: Vec<Entry> = entry.items(msg!("expected-size"))?.collect();
        let Ok::<[Entry; 3], _>([length, depth, height]) = sides.try_into() else {
            return Err(entry.must_be(msg!("expected-size")).help(msg!("plan-decimal-point")));
        };
        let [lengths, depths, heights] = &keys::SIZES_M;
        Ok([length.number(lengths)?, depth.number(depths)?, height.number(heights)?])
    };
    let size_m = table.get(&keys::SIZE).and_then(|entry| table.mistakes.note(sides(entry)));
    let [length_m, depth_m, height_m] = size_m.unwrap_or([12.0, 9.0, 9.0]);
    // Half a turn leaves a box as it was.
    let turn_deg = (table.number(&keys::TURN).unwrap_or(0.0) + 90.0).rem_euclid(180.0) - 90.0;
    let building = Building {
        texture: table.word(&keys::TEXTURE),
        beside_m: table.number(&keys::BESIDE).unwrap_or(15.0),
        turn_rad: turn_deg.to_radians(),
        is_pitched: table.choice(&keys::ROOF).map(|roof| roof == 1),
        repeat: repeat(table),
        length_m,
        depth_m,
        height_m,
    };
    (Kind::Building(building), length_m)
}

fn siding(table: &Table) -> (Kind, f64) {
    let length_m = table.number(&keys::SIDING_LENGTH).unwrap_or(200.0);
    let most = ((length_m - NO_PARKING_M) / WAGON_M).floor();
    let wagons = table.number(&keys::WAGONS).unwrap_or((most * 2.0 / 3.0).ceil());
    if let Some(entry) = table.get(&keys::WAGONS).filter(|_| wagons > most) {
        let least_m = NO_PARKING_M + wagons * WAGON_M;
        table.mistakes.add(entry.error(msg!("plan-many-wagons", most, least_m)));
    }
    (Kind::Siding { side: table.side(&keys::SIDE), wagons: wagons as usize }, length_m)
}

fn repeat(table: &Table) -> Repeat {
    if let Some(count) = table.get(&keys::COUNT).filter(|_| !table.means(&keys::EVERY)) {
        table.mistakes.add(count.error(msg!("plan-count-needs-every")));
    }
    Repeat { every_m: table.number(&keys::EVERY), count: table.number(&keys::COUNT) }
}
