//! What the train meets, in order, with no run and no times.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{lamp_rgb, lower_lamp_rgb};
use crate::{
    base::{KMH_PER_MPS, Message, Position, ToArg, fixed, msg, round_to},
    compare::limit_message,
    route::RouteFiles,
    syntax::SectionKind,
    train::Train,
    world::{Approach, Aspect, Curve, Marker, MarkerKind, RecordId, Section, Signal, World},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Signal,
    Limit,
    Station,
    Section,
    Magnet,
    Sound,
    Curve,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Signal,
        Self::Limit,
        Self::Station,
        Self::Section,
        Self::Magnet,
        Self::Sound,
        Self::Curve,
    ];

    pub fn name(self) -> &'static str {
        ["signal", "limit", "station", "section", "magnet", "sound", "curve"][self as usize]
    }
}

/// One thing on the line.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Item {
    /// `signal` is a semaphore.
    pub kind: Kind,
    /// Where it is, or where it begins.
    pub at_m: f64,
    /// Where a station, a section or a curve ends, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_m: Option<f64>,
    /// The limit in force past it, which is never above the train's top speed.
    pub limit_kmh: f64,
    /// From the last item of its kind, whether that is listed or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_last_m: Option<f64>,
    pub line: u32,
    /// For a plan: the plan or the part that the line is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(flatten)]
    pub facts: Facts,
    /// At a red, a held semaphore or a lower limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub braking: Option<Braking>,
    /// For people. It is empty until a front says `message`.
    pub text: String,
    #[serde(skip)]
    pub message: Message,
    /// The colours of a semaphore's lit lamps, the upper one first.
    #[serde(skip)]
    pub lamps: Vec<[u8; 3]>,
    #[serde(skip)]
    origin: RecordId,
}

/// What only some kinds have.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Facts {
    /// `S1` to `S13a`, or `dark`. A held semaphore shows it once it is released.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aspect: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<bool>,
    /// A station's name, or a sound's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// `horn` or `no-current`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<&'static str>,
    /// A sound's number, or -1 where the looped sounds stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<i64>,
    /// A curve of very few turns has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_m: Option<f64>,
    /// Positive to the right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_deg: Option<f64>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Braking {
    pub from_kmh: f64,
    pub to_kmh: f64,
    /// With full service braking.
    pub needed_m: f64,
    /// From the semaphore before a semaphore, or from the limit before a marker.
    pub available_m: f64,
}

impl Braking {
    pub fn is_short(self) -> bool {
        self.needed_m > self.available_m && self.available_m > 0.0
    }

    /// It is short where `braking-distance` fires, and by the same figures.
    fn on(approach: &Approach, train: &Train) -> Self {
        let is_stop = approach.target_mps == 0.0;
        let warning = approach
            .warning
            .or(approach.last_signal.filter(|_| is_stop && approach.limit.signal.is_some()));
        let room_m = approach.room_m(warning.map_or(approach.since, |it| it.at));
        // A train may gain speed after the warning, but only where it then still has the room.
        let may_gain = approach.needed_m(train, approach.reachable_mps) <= room_m;
        let gained_mps = if may_gain { approach.reachable_mps } else { 0.0 };
        let from_mps = warning.map_or(0.0, |it| it.speed_mps).max(gained_mps);
        Self {
            from_kmh: round_to(from_mps.max(approach.target_mps) * KMH_PER_MPS, 1),
            to_kmh: round_to(approach.target_mps * KMH_PER_MPS, 1),
            needed_m: round_to(approach.needed_m(train, from_mps), 1),
            available_m: round_to(room_m, 1),
        }
    }
}

fn metres(at: Position) -> f64 {
    round_to(at.metres(), 3)
}

impl Item {
    fn new(kind: Kind, origin: RecordId, at: Position, message: Message, facts: Facts) -> Self {
        Self {
            kind,
            at_m: metres(at),
            end_m: None,
            limit_kmh: 0.0,
            since_last_m: None,
            line: origin.line,
            file: None,
            facts,
            braking: None,
            text: String::new(),
            message,
            lamps: Vec::new(),
            origin,
        }
    }

    fn signal(signal: &Signal) -> Self {
        let Signal { aspect, held, .. } = *signal;
        let message = msg!("met-signal", aspect = aspect.title(), meaning = aspect.sense(), held);
        let facts = Facts { aspect: Some(aspect.name()), held: Some(held), ..Facts::default() };
        let red = held.then(|| lamp_rgb(Aspect::STOP));
        let lamps = red.into_iter().chain([lamp_rgb(aspect)]).chain(lower_lamp_rgb(aspect));
        Self {
            lamps: lamps.collect(),
            ..Self::new(Kind::Signal, signal.origin, signal.at, message, facts)
        }
    }

    fn marker(files: &RouteFiles, &Marker { origin, at, kind }: &Marker) -> Option<Self> {
        let item = |kind, message, facts| Some(Self::new(kind, origin, at, message, facts));
        match kind {
            MarkerKind::SpeedLimit { speed_kmh } => {
                item(Kind::Limit, limit_message(speed_kmh), Facts::default())
            }
            MarkerKind::Magnet => item(Kind::Magnet, msg!("marker-magnet"), Facts::default()),
            MarkerKind::Silence => {
                item(Kind::Sound, msg!("loops-stop"), Facts { sound: Some(-1), ..Facts::default() })
            }
            MarkerKind::Sound(cue) => {
                let name = files.sounds.get(cue.number()).map(|entry| entry.file.shown.clone());
                let what = msg!("event-sound", number = cue.number(), looped = cue.looped);
                let message = name.as_ref().map_or(what.clone(), |name| msg!("named", what, name));
                item(
                    Kind::Sound,
                    message,
                    Facts { name, sound: Some(cue.number()), ..Facts::default() },
                )
            }
            MarkerKind::Begin(_) | MarkerKind::End(_) => None,
        }
    }

    fn section(world: &World, section: &Section) -> Self {
        let name = world.station_name(section);
        let (kind, word) = match section.kind {
            SectionKind::StopZone => (Kind::Station, None),
            SectionKind::Horn => (Kind::Section, Some("horn")),
            SectionKind::NoCurrent => (Kind::Section, Some("no-current")),
        };
        let what = name.map_or(section.kind.to_arg(), ToArg::to_arg);
        let Marker { origin, at, .. } = section.start;
        let message = match section.end {
            Some(end) => {
                msg!("met-with-length", what, length_m = fixed(end.at.since(at).metres(), 0))
            }
            None => msg!("met-without-end", what),
        };
        let facts = Facts { name: name.map(String::from), section: word, ..Facts::default() };
        Self {
            end_m: section.end.map(|end| metres(end.at)),
            ..Self::new(kind, origin, at, message, facts)
        }
    }

    fn curve(curve: Curve) -> Self {
        let stretch = curve.stretch();
        let length_m = fixed(stretch.end.since(stretch.start).metres(), 0);
        let message = msg!("met-with-length", what = curve.message(), length_m);
        let facts = Facts {
            radius_m: curve.radius_m().map(|radius_m| round_to(radius_m, 1)),
            turn_deg: Some(round_to(curve.turn_deg(), 2)),
            ..Facts::default()
        };
        let item = Self::new(Kind::Curve, curve.0[0].origin, stretch.start, message, facts);
        Self { end_m: Some(metres(stretch.end)), ..item }
    }
}

pub(crate) fn items(files: &RouteFiles, world: &World, train: &Train) -> Vec<Item> {
    let mut items: Vec<Item> = (world.signals.iter().map(Item::signal))
        .chain(world.markers.iter().filter_map(|marker| Item::marker(files, marker)))
        .chain(world.sections.all.iter().map(|section| Item::section(world, section)))
        .chain(world.curves().map(Item::curve))
        .collect();
    items.sort_by(|a, b| a.at_m.total_cmp(&b.at_m).then(a.origin.cmp(&b.origin)));

    let approaches: FxHashMap<usize, Approach> =
        world.approaches(train).map(|it| (it.limit.origin.index(), it)).collect();
    let (mut limit_kmh, mut last_m) = (train.top_speed_kmh(), [None; Kind::ALL.len()]);
    for item in &mut items {
        if let Some(approach) = approaches.get(&item.origin.index()) {
            let is_lower = approach.target_mps < limit_kmh / KMH_PER_MPS;
            item.braking = (is_lower && item.at_m > 0.0).then(|| Braking::on(approach, train));
            if !approach.limit.is_red() {
                limit_kmh = approach.limit.in_force_kmh.min(train.top_speed_kmh());
            }
        }
        item.limit_kmh = limit_kmh;
        let last_m = last_m[item.kind as usize].replace(item.at_m);
        item.since_last_m = last_m.map(|last_m| round_to(item.at_m - last_m, 3));
        let source = world.sources.line(item.line);
        (item.line, item.file) = (source.line, source.file);
    }
    items
}
