//! A draft as the text of a plan.

use std::{collections::BTreeMap, fmt::Write};

use super::{
    draft::{Draft, Stretch},
    fit::{DEGREE_DECIMALS, TRACK_LEFT_M},
    names,
    read::Land,
    survey::{House, Kind, Thing},
    trace::Stop,
};
use crate::{
    base::{Message, Voice, msg, printable, round_to},
    world::Bearings,
};

/// What a building tries in turn when it has no room: a share of its size, and a step away from the track.
const RETREATS: [(f64, f64); 4] = [(1.0, 0.0), (0.88, 0.0), (0.75, 2.0), (0.65, 6.0)];

/// A shorter stretch of a town may really have no house.
const LEAST_BARE_M: f64 = 150.0;

/// What became of a thing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// After so many of its [`RETREATS`].
    Kept(usize),
    NoRoom,
    /// The plan would be too long with it.
    Dropped,
}

impl Fate {
    /// After a plan has refused it.
    pub fn next(self, thing: &Thing) -> Self {
        match (self, &thing.kind) {
            (Self::Kept(step), Kind::Building(_)) if step + 1 < RETREATS.len() => {
                Self::Kept(step + 1)
            }
            _ => Self::NoRoom,
        }
    }
}

pub(super) struct Heading {
    pub remarks: Vec<Message>,
    pub credit: Option<String>,
    pub origin: Bearings,
    pub has_own_houses: bool,
}

pub(super) struct Written {
    pub text: String,
    /// The index of the thing on each line that has one.
    pub things: BTreeMap<u32, usize>,
}

/// As its name board has it. `number` counts the stops from 1.
pub(super) fn station_name(stop: &Stop, number: usize, voice: Voice) -> String {
    names::for_board(&stop.names).unwrap_or_else(|| voice.say(&msg!("import-stop", number)))
}

fn string(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// The value that holds over most of the line.
fn usual<T: Ord + Copy>(stretches: &[Stretch], value: impl Fn(&Stretch) -> T) -> T {
    let mut lengths_m = BTreeMap::new();
    stretches.iter().for_each(|it| *lengths_m.entry(value(it)).or_insert(0.0) += it.piece.length_m);
    lengths_m.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(value(&stretches[0]), |it| it.0)
}

fn scenery([left, right]: [usize; 2]) -> String {
    let [left, right] = [left, right].map(|land| string(Land::NAMES[land]));
    if left == right { left } else { format!("{{ left = {left}, right = {right} }}") }
}

pub(super) fn write(draft: &Draft, heading: &Heading, fates: &[Fate], voice: Voice) -> Written {
    let Draft { stretches, things, lost_stops } = draft;
    let say = |message: Message| voice.say(&message);
    let stops = stretches.iter().filter_map(|it| it.stop.as_ref());
    let names =
        Vec::from_iter(stops.zip(1..).map(|(stop, number)| station_name(stop, number, voice)));
    let (tracks, land) = (usual(stretches, |it| it.tracks), usual(stretches, |it| it.land));
    let limit_kmh = f64::from(usual(stretches, |it| it.limit_kmh as u32));

    let mut lines =
        Vec::from_iter(heading.remarks.iter().map(|remark| format!("# {}", voice.say(remark))));
    lines.extend(["".into(), "version = 1".into()]);
    if let [first, .., last] = &names[..] {
        lines.push(format!("name = {}", string(&format!("{first} – {last}"))));
    }
    lines.extend(heading.credit.as_deref().map(|credit| format!("credit = {}", string(credit))));
    lines.extend([
        format!("tracks = {tracks}"),
        format!("limit_kmh = {limit_kmh}"),
        format!("scenery = {}", scenery(land)),
    ]);
    lines.extend(heading.has_own_houses.then(|| "houses = false".into()));
    let Bearings { lat_deg, lon_deg, heading_deg } = heading.origin;
    lines.extend([
        "".into(),
        "[origin]".into(),
        format!("lat = {lat_deg:.7}"),
        format!("lon = {lon_deg:.7}"),
    ]);
    lines.push(format!("heading_deg = {heading_deg:.5}"));

    let (mut names, mut on_lines) = (names.iter(), BTreeMap::new());
    let (mut things, mut lost_stops) =
        (things.iter().enumerate().peekable(), lost_stops.iter().peekable());
    for (index, stretch @ Stretch { along_m, piece, stop, .. }) in stretches.iter().enumerate() {
        let end_m = if index + 1 == stretches.len() { f64::INFINITY } else { along_m.end };
        lines.push(String::new());
        while let Some(lost) = lost_stops.next_if(|it| it.at_m < end_m) {
            let name = lost.names.first().map_or("", String::as_str);
            lines.push(format!("# {}", say(msg!("import-lost-stop", name))));
        }
        lines.push("[[line]]".into());
        if let Some((stop, name)) = stop.as_ref().and_then(|stop| Some((stop, names.next()?))) {
            let real = stop.names.first().filter(|real| names::key(real) != names::key(name));
            let remark = real.map(|name| format!("  # {}", say(msg!("import-renamed", name))));
            lines.push(format!("station = {}{}", string(name), remark.unwrap_or_default()));
        }
        if piece.curvature != 0.0 {
            lines.push(format!(
                "curve_deg = {}",
                round_to(-piece.turn_rad().to_degrees(), DEGREE_DECIMALS)
            ));
            lines.push(format!("radius_m = {}", piece.curvature.abs().recip().round()));
        } else {
            lines.push(format!(
                "{} = {}",
                if stop.is_some() { "length_m" } else { "straight_m" },
                piece.length_m
            ));
        }
        if let Some(stop) = stop {
            lines.push(format!("platform_m = {}", piece.length_m.floor()));
            lines.extend(stop.is_on_left.then(|| "platform = \"left\"".into()));
            lines.extend(stop.is_halt.then(|| "signals = false".into()));
        }
        lines.extend((stretch.tracks != tracks).then(|| format!("tracks = {}", stretch.tracks)));
        let own = Vec::from_iter(std::iter::from_fn(|| {
            things.next_if(|it| it.1.start_m(stretch) < end_m)
        }));
        let is_same =
            stretch.limit_kmh.min(stretch.curve_kmh()) == limit_kmh.min(stretch.curve_kmh());
        lines.extend((!is_same).then(|| format!("limit_kmh = {}", stretch.limit_kmh)));
        lines
            .extend((stretch.land != land).then(|| format!("scenery = {}", scenery(stretch.land))));
        // A village whose houses nobody has drawn yet is still no park.
        let is_built_up = stretch
            .land
            .iter()
            .any(|&it| it == Land::Town as usize || it == Land::Industry as usize);
        let is_bare = is_built_up
            && piece.length_m > LEAST_BARE_M
            && !own.iter().any(|it| matches!(it.1.kind, Kind::Building(_)));
        lines.extend(
            (heading.has_own_houses && is_bare)
                .then(|| format!("houses = true  # {}", say(msg!("import-made-up-houses")))),
        );
        let own = Vec::from_iter(own.into_iter().filter(|it| fates[it.0] != Fate::Dropped));
        lines.extend(own.first().map(|_| "things = [".into()));
        for &(index, thing) in &own {
            let text =
                thing.written(stretch, if let Fate::Kept(step) = fates[index] { step } else { 0 });
            lines.push(match (fates[index], &thing.kind) {
                (Fate::Kept(1..), _) => format!("  {text},  # {}", say(msg!("import-shrunk"))),
                (Fate::Kept(_), Kind::Building(House { is_moved: true, .. })) => {
                    format!("  {text},  # {}", say(msg!("import-moved")))
                }
                (Fate::Kept(_), _) => format!("  {text},"),
                _ => format!("  # {text},  {}", say(msg!("import-no-room"))),
            });
            on_lines.insert(lines.len() as u32, index);
        }
        lines.extend(own.first().map(|_| "]".into()));
    }
    Written { text: lines.join("\n") + "\n", things: on_lines }
}

impl House {
    /// As a plan has it after so many retreats: from its middle back to its `at_m`, its `beside_m`, and its size.
    fn written(&self, stretch: &Stretch, retreats: usize) -> (f64, f64, [f64; 2]) {
        let (share, out_m) = RETREATS[retreats];
        let [length_m, depth_m] = self.size_m.to_array().map(|it| round_to(it * share, 1).max(2.0));
        let beside_m =
            (self.beside_m.abs() + out_m - depth_m / 2.0).max(0.1).copysign(self.beside_m);
        let spread = (1.0 + (beside_m - TRACK_LEFT_M) * stretch.piece.curvature).max(0.05);
        (length_m / spread / 2.0, beside_m, [length_m, depth_m])
    }
}

impl Thing {
    fn start_m(&self, stretch: &Stretch) -> f64 {
        if let Kind::Building(house) = &self.kind {
            self.at_m - house.written(stretch, 0).0
        } else {
            self.at_m
        }
    }

    fn written(&self, stretch: &Stretch, retreats: usize) -> String {
        let (mut at_m, mut keys) = (self.at_m, String::new());
        let side = |is_on_left: &bool| if *is_on_left { ", side = \"left\"" } else { "" };
        let kind = match &self.kind {
            Kind::Crossing => "crossing",
            Kind::Overbridge => "overbridge",
            Kind::Tunnel => "tunnel",
            Kind::Cutting => "cutting",
            Kind::Embankment => "embankment",
            Kind::Bridge { is_over_road } => {
                keys += if *is_over_road { ", over = \"road\"" } else { "" };
                "bridge"
            }
            Kind::Limit { kmh } => {
                _ = write!(keys, ", kmh = {kmh}");
                "limit"
            }
            Kind::Siding { is_on_left } => {
                keys += side(is_on_left);
                "siding"
            }
            Kind::Junction { is_on_left } => {
                keys += side(is_on_left);
                "junction"
            }
            Kind::Building(house @ House { height_m, turn_rad, wall, is_pitched, .. }) => {
                let (back_m, beside_m, [length_m, depth_m]) = house.written(stretch, retreats);
                let (height_m, turn_deg) =
                    (round_to(*height_m, 1), round_to(turn_rad.to_degrees(), 0));
                at_m -= back_m;
                _ = write!(
                    keys,
                    ", beside_m = {}, size_m = [{length_m}, {depth_m}, {height_m}]",
                    round_to(beside_m, 1)
                );
                if turn_deg != 0.0 {
                    _ = write!(keys, ", turn_deg = {turn_deg}");
                }
                if *wall != "plaster" {
                    _ = write!(keys, ", texture = \"{wall}\"");
                }
                if *is_pitched != (height_m <= 12.0) {
                    _ = write!(
                        keys,
                        ", roof = \"{}\"",
                        if *is_pitched { "pitched" } else { "flat" }
                    );
                }
                "building"
            }
        };
        let is_building = matches!(self.kind, Kind::Building(_));
        let at_m = round_to(at_m - stretch.along_m.start, is_building.into())
            .clamp(0.0, stretch.piece.length_m.floor());
        // A limit that ends with its stretch says so by having no length.
        let is_to_end = matches!(self.kind, Kind::Limit { .. })
            && self.at_m + self.length_m > stretch.along_m.end - 2.0;
        let has_length = self.length_m > 0.0 && self.kind != Kind::Overbridge && !is_to_end;
        let length = has_length.then(|| format!(", length_m = {}", self.length_m.floor()));
        format!("{{ at_m = {at_m}, kind = \"{kind}\"{}{keys} }}", length.unwrap_or_default())
    }
}
