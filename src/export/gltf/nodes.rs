//! The nodes of semaphores and markers.
//!
//! Their JSON is some ten times the size of their records, and a `gltf_json::Node` is larger still.
//! So they are written straight to text, a chunk at a time, and never all held at once.
//!
//! Blender draws an empty node 0.4 times as large as its distance from its parent or its nearest
//! child. A marker may be 500 m from its parent, so each has a *pin*: an empty child just above it.

use super::STRETCH_M;
use crate::export::mesh::{single, stretch_number, stretch_origin};
use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt,
    io::{self, Write},
    ops::Range,
};

use glam::DVec3;
use gltf_json::{Index, Mesh};
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::camera;
use crate::{
    base::{Position, round_to},
    export::json::SignalPictures,
    route::RecordJson,
    syntax::{Record, TextureId},
    world::{RAIL_Y_UNITS, RecordId, Signal, World},
};

const NODES_IN_A_CHUNK: usize = 512;
/// How many chunks are made at once, in parallel.
const CHUNKS_IN_A_WAVE: usize = 8;
const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

const PIN_HEIGHT_M: u32 = 1;

/// The signals, then the markers, then the steerings, then the pins of those two.
pub(super) struct RecordNodes<'a> {
    records: &'a [Record],
    world: &'a World,
    /// The steerings inside the exported stretch. An extract also has the turns leading up to it,
    /// which get no node.
    steerings: Range<usize>,
    /// By the texture of each picture that a signal shows.
    pub signal_meshes: BTreeMap<TextureId, Index<Mesh>>,
    /// The document's index of the first of these nodes.
    pub first_index: u32,
}

#[derive(Serialize)]
struct Node<'a> {
    name: Name<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<Index<Mesh>>,
    translation: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    children: Option<[u32; 1]>,
    extras: Extras<'a>,
}

struct Name<'a>(&'a Record, Option<&'a Signal>);

impl Serialize for Name<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(record, signal) = self;
        f.write_str(record.tag().noun())?;
        signal.iter().try_for_each(|signal| write!(f, " {}", signal.aspect.name()))?;
        write!(f, ", line {}", record.line)
    }
}

/// The `extras` of a semaphore's or a marker's node.
#[derive(Serialize)]
struct Extras<'a> {
    #[serde(flatten)]
    record: RecordJson<'a>,
    at_m: f64,
    #[serde(flatten)]
    signal: Option<SignalExtras>,
}

#[derive(Serialize)]
struct SignalExtras {
    aspect: &'static str,
    held: bool,
    billboard: bool,
    pictures: SignalPictures,
}

/// The total length of the nodes' JSON, and the leading chunks that fitted in the cache.
#[derive(Default)]
pub(super) struct Measured {
    pub length: usize,
    first_chunks: Vec<Vec<u8>>,
}

impl<'a> RecordNodes<'a> {
    pub fn new(records: &'a [Record], world: &'a World, ride: &Range<Position>) -> Self {
        let all = world.path.steerings();
        let steerings =
            all.partition_point(|s| s.at < ride.start)..all.partition_point(|s| s.at <= ride.end);
        Self { records, world, steerings, signal_meshes: BTreeMap::new(), first_index: 0 }
    }

    fn pin_count(&self) -> usize {
        self.world.markers.len() + self.steerings.len()
    }

    fn count_with_pins(&self) -> usize {
        self.count() + self.pin_count()
    }

    fn count(&self) -> usize {
        self.world.signals.len() + self.pin_count()
    }

    fn get(&self, number: usize) -> (RecordId, Position, Option<&'a Signal>) {
        let World { signals, markers, path, .. } = self.world;
        if let Some(signal) = signals.get(number) {
            return (signal.origin, signal.at, Some(signal));
        }
        if let Some(marker) = markers.get(number - signals.len()) {
            return (marker.origin, marker.at, None);
        }
        let steering =
            &path.steerings()[self.steerings.start + number - signals.len() - markers.len()];
        (steering.origin, steering.at, None)
    }

    /// The nodes' numbers, by the number of their stretch.
    pub fn by_stretch(&self) -> BTreeMap<i64, Vec<u32>> {
        let mut stretches: BTreeMap<i64, Vec<u32>> = BTreeMap::new();
        for number in 0..self.count() {
            stretches
                .entry(stretch_number(self.get(number).1, STRETCH_M))
                .or_default()
                .push(number as u32);
        }
        stretches
    }

    fn node(&self, number: usize) -> Node<'a> {
        let (origin, at, signal) = self.get(number);
        let (record, path) = (&self.records[origin.index()], &self.world.path);
        let plan = record.plan_point();
        let on_ground =
            || path.frame(record.km).world_point(DVec3::new(plan.x, RAIL_Y_UNITS, plan.y));
        let place = signal.map_or_else(on_ground, |signal| signal.top_left);
        Node {
            name: Name(record, signal),
            mesh: signal
                .map(|signal| self.signal_meshes[&TextureId(SignalPictures::of(signal).first)]),
            translation: (place
                - stretch_origin(self.world, stretch_number(at, STRETCH_M), STRETCH_M))
            .to_array()
            .map(single),
            rotation: Some(camera::rotation(path.pose(at))).filter(|turn| *turn != NO_ROTATION),
            children: signal
                .is_none()
                .then(|| [self.first_index + (number + self.pin_count()) as u32]),
            extras: Extras {
                record: RecordJson { record: Cow::Borrowed(record), file: None },
                at_m: round_to(at.metres(), 6),
                signal: signal.map(|s| SignalExtras {
                    aspect: s.aspect.name(),
                    held: s.held,
                    billboard: true,
                    pictures: SignalPictures::of(s),
                }),
            },
        }
    }

    /// Each node comes after a comma, on a line of its own.
    fn chunk(&self, index: usize) -> Vec<u8> {
        let first = index * NODES_IN_A_CHUNK;
        let mut text = Vec::with_capacity(NODES_IN_A_CHUNK * 256);
        for number in first..self.count_with_pins().min(first + NODES_IN_A_CHUNK) {
            text.extend(b",\n");
            let written = if number < self.count() {
                serde_json::to_writer(&mut text, &self.node(number)).map_err(io::Error::from)
            } else {
                let line = self.get(number - self.pin_count()).0.line;
                write!(text, r#"{{"name":"pin {line}","translation":[0,{PIN_HEIGHT_M},0]}}"#)
            };
            written.expect("memory takes any write");
        }
        text
    }

    fn chunks_from(&self, first: usize) -> impl Iterator<Item = Vec<u8>> {
        let count = self.count_with_pins().div_ceil(NODES_IN_A_CHUNK);
        (first..count).step_by(CHUNKS_IN_A_WAVE).flat_map(move |start| {
            let wave = start..count.min(start + CHUNKS_IN_A_WAVE);
            wave.into_par_iter().map(|index| self.chunk(index)).collect::<Vec<_>>()
        })
    }

    /// A .glb file needs the JSON's length up front. Up to `room` bytes are cached, and the rest is
    /// generated again when it is written.
    pub fn measure(&self, room: usize) -> Measured {
        let mut measured = Measured { length: 0, first_chunks: Vec::new() };
        for mut chunk in self.chunks_from(0) {
            measured.length += chunk.len();
            if measured.length <= room {
                chunk.shrink_to_fit();
                measured.first_chunks.push(chunk);
            }
        }
        measured
    }

    pub fn write(&self, measured: Measured, out: &mut dyn Write) -> io::Result<()> {
        let rest = self.chunks_from(measured.first_chunks.len());
        measured.first_chunks.into_iter().chain(rest).try_for_each(|chunk| out.write_all(&chunk))
    }
}
