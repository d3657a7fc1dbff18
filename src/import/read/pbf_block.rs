//! The messages of a .osm.pbf file, with only the fields that are needed.
//!
//! Packed lists stay as bytes until they are asked for, since most ways are passed over.

use std::io::{self, Read};

use prost::{Message, bytes::Bytes};

use super::{
    Tags,
    elements::{Id, Relation, Way},
};
use crate::{base::msg, import::place::Place};

/// The format's own limit, packed or not.
pub(super) const MOST_BLOB_BYTES: u64 = 32 << 20;

#[derive(Message)]
pub(super) struct BlobHeader {
    #[prost(string, tag = 1)]
    pub kind: String,
    #[prost(uint32, tag = 3)]
    pub bytes: u32,
}

#[derive(Message)]
struct Blob {
    #[prost(bytes = "bytes", optional, tag = 1)]
    raw: Option<Bytes>,
    #[prost(uint32, tag = 2)]
    raw_bytes: u32,
    #[prost(bytes = "bytes", optional, tag = 3)]
    zlib: Option<Bytes>,
}

#[derive(Message)]
pub(super) struct FileHeader {
    #[prost(string, repeated, tag = 4)]
    pub required_features: Vec<String>,
}

#[derive(Message)]
pub(super) struct Block {
    #[prost(message, required, tag = 1)]
    strings: Strings,
    #[prost(message, repeated, tag = 2)]
    groups: Vec<Group>,
    #[prost(int32, optional, tag = 17)]
    step_nanodeg: Option<i32>,
    #[prost(int64, tag = 19)]
    lat_nanodeg: i64,
    #[prost(int64, tag = 20)]
    lon_nanodeg: i64,
}

#[derive(Message)]
struct Strings {
    #[prost(bytes = "bytes", repeated, tag = 1)]
    all: Vec<Bytes>,
}

#[derive(Message)]
struct Group {
    #[prost(message, repeated, tag = 1)]
    nodes: Vec<Node>,
    #[prost(message, optional, tag = 2)]
    dense: Option<DenseNodes>,
    #[prost(message, repeated, tag = 3)]
    ways: Vec<PackedWay>,
    #[prost(message, repeated, tag = 4)]
    relations: Vec<PackedRelation>,
}

#[derive(Message)]
struct Node {
    #[prost(sint64, tag = 1)]
    id: Id,
    #[prost(bytes = "bytes", tag = 2)]
    keys: Bytes,
    #[prost(bytes = "bytes", tag = 3)]
    values: Bytes,
    #[prost(sint64, tag = 8)]
    lat: i64,
    #[prost(sint64, tag = 9)]
    lon: i64,
}

#[derive(Message)]
struct DenseNodes {
    #[prost(bytes = "bytes", tag = 1)]
    ids: Bytes,
    #[prost(bytes = "bytes", tag = 8)]
    lats: Bytes,
    #[prost(bytes = "bytes", tag = 9)]
    lons: Bytes,
    /// Keys and values in turn, with a 0 after each node's.
    #[prost(bytes = "bytes", tag = 10)]
    tags: Bytes,
}

#[derive(Message)]
pub(super) struct PackedWay {
    #[prost(int64, tag = 1)]
    pub id: Id,
    #[prost(bytes = "bytes", tag = 2)]
    keys: Bytes,
    #[prost(bytes = "bytes", tag = 3)]
    values: Bytes,
    #[prost(bytes = "bytes", tag = 8)]
    nodes: Bytes,
}

#[derive(Message)]
struct PackedRelation {
    #[prost(bytes = "bytes", tag = 2)]
    keys: Bytes,
    #[prost(bytes = "bytes", tag = 3)]
    values: Bytes,
    #[prost(bytes = "bytes", tag = 9)]
    members: Bytes,
    /// 1 is a way.
    #[prost(bytes = "bytes", tag = 10)]
    kinds: Bytes,
}

pub(super) fn unpack<T: Message + Default>(blob: Vec<u8>) -> io::Result<T> {
    let damaged = |_| msg!("map-damaged");
    let content = match Blob::decode(Bytes::from(blob)).map_err(damaged)? {
        Blob { raw: Some(raw), .. } => raw,
        Blob { zlib: Some(zlib), raw_bytes, .. } => {
            let mut raw = Vec::with_capacity(u64::from(raw_bytes).min(MOST_BLOB_BYTES) as usize);
            let mut inflated = flate2::bufread::ZlibDecoder::new(&zlib[..]).take(MOST_BLOB_BYTES);
            inflated.read_to_end(&mut raw).map_err(|_| msg!("map-damaged"))?;
            raw.into()
        }
        _ => return Err(msg!("pbf-unsupported", feature = "lz4, zstd").into()),
    };
    Ok(T::decode(content).map_err(damaged)?)
}

fn varints(packed: &[u8]) -> impl Iterator<Item = u64> + Clone {
    let numbers = packed.split_inclusive(|byte| *byte < 0x80);
    numbers.map(|bytes| bytes.iter().rfold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f)))
}

/// Each number is the zigzag-coded step from the one before.
fn deltas(packed: &[u8]) -> impl Iterator<Item = i64> + Clone {
    varints(packed).scan(0i64, |sum, step| {
        *sum = sum.wrapping_add((step >> 1) as i64 ^ -((step & 1) as i64));
        Some(*sum)
    })
}

impl PackedWay {
    pub fn nodes(&self) -> impl Iterator<Item = Id> {
        deltas(&self.nodes)
    }

    pub fn has_key_among(&self, keys: &[u64]) -> bool {
        varints(&self.keys).any(|key| keys.contains(&key))
    }
}

impl Block {
    fn tags(&self, pairs: impl Iterator<Item = (u64, u64)>) -> Tags {
        let text = |index: u64| {
            String::from_utf8_lossy(self.strings.all.get(index as usize).map_or(&[], |it| it))
        };
        let mut tags = Tags::default();
        pairs.for_each(|(key, value)| tags.add(&text(key), &text(value)));
        tags
    }

    /// The numbers that it has for [`Tags::RAILWAY_KEYS`].
    pub fn railway_keys(&self) -> Vec<u64> {
        let is_key = |text: &Bytes| Tags::RAILWAY_KEYS.iter().any(|key| key.as_bytes() == text);
        (0..).zip(&self.strings.all).filter(|it| is_key(it.1)).map(|it| it.0).collect()
    }

    fn place(&self, lat: i64, lon: i64) -> Place {
        let step = i64::from(self.step_nanodeg.unwrap_or(100));
        let units = |first: i64, steps: i64| {
            (first.saturating_add(step.saturating_mul(steps)) / 100).try_into().unwrap_or(i32::MAX)
        };
        Place { lat: units(self.lat_nanodeg, lat), lon: units(self.lon_nanodeg, lon) }
    }

    /// It calls `visit` with each node, and its tags if one of its keys is among `keys`.
    pub fn nodes(&self, keys: &[u64], mut visit: impl FnMut(Id, Place, Option<Tags>)) {
        for node in self.groups.iter().flat_map(|group| &group.nodes) {
            let is_wanted = varints(&node.keys).any(|key| keys.contains(&key));
            let tags = is_wanted.then(|| self.tags(varints(&node.keys).zip(varints(&node.values))));
            visit(node.id, self.place(node.lat, node.lon), tags);
        }
        for dense in self.groups.iter().flat_map(|group| &group.dense) {
            let mut numbers = varints(if keys.is_empty() { &[] } else { &dense.tags });
            let mut pairs = Vec::new();
            for ((id, lat), lon) in
                deltas(&dense.ids).zip(deltas(&dense.lats)).zip(deltas(&dense.lons))
            {
                pairs.clear();
                while let Some(key @ 1..) = numbers.next() {
                    pairs.push((key, numbers.next().unwrap_or(0)));
                }
                let is_wanted = pairs.iter().any(|pair| keys.contains(&pair.0));
                visit(
                    id,
                    self.place(lat, lon),
                    is_wanted.then(|| self.tags(pairs.iter().copied())),
                );
            }
        }
    }

    pub fn ways(&self) -> impl Iterator<Item = &PackedWay> {
        self.groups.iter().flat_map(|group| &group.ways)
    }

    pub fn way(&self, packed: &PackedWay) -> Way {
        let tags = self.tags(varints(&packed.keys).zip(varints(&packed.values)));
        Way { id: packed.id, nodes: packed.nodes().collect(), places: Vec::new(), tags }
    }

    pub fn has_relations(&self) -> bool {
        self.groups.iter().any(|group| !group.relations.is_empty())
    }

    /// The areas that have a member of which `is_near` holds.
    pub fn relations(&self, is_near: impl Fn(Id) -> bool) -> impl Iterator<Item = Relation> {
        self.groups.iter().flat_map(|group| &group.relations).filter_map(move |packed| {
            let ways = deltas(&packed.members).zip(varints(&packed.kinds)).filter(|it| it.1 == 1);
            ways.clone().find(|it| is_near(it.0))?;
            let tags = self.tags(varints(&packed.keys).zip(varints(&packed.values)));
            let members = ways.map(|(id, _)| Way { id, ..Way::default() });
            tags.is_area().then(|| Relation { members: members.collect(), tags })
        })
    }
}
