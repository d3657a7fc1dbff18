//! A .osm.pbf file, read block by block and more than once, so that only what is wanted is in memory.

use std::{
    collections::BTreeSet,
    io::{self, Read, Seek, SeekFrom},
    sync::Mutex,
};

use prost::Message;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    Corridor, Feature, Progress,
    elements::{Elements, Id},
    pbf_block::{BlobHeader, Block, FileHeader, MOST_BLOB_BYTES, unpack},
};
use crate::{
    base::{interrupt, msg},
    files::ReadSeek,
};

const MOST_HEADER_BYTES: u32 = 64 << 10;
const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];
/// So many blocks are read side by side, between two looks at what is wanted.
const BATCH: usize = 32;

pub(super) struct Pbf {
    file: Mutex<Box<dyn ReadSeek>>,
    blobs: Vec<Blob>,
}

/// Where a block is, and what [`Pbf::railway`] found in it.
#[derive(Clone, Copy, Default)]
struct Blob {
    start: u64,
    bytes: u32,
    nodes: Ids,
    ways: Ids,
    has_relations: bool,
}

/// The least and the greatest.
#[derive(Clone, Copy, Default)]
struct Ids(Option<(Id, Id)>);

impl Ids {
    fn add(&mut self, id: Id) {
        self.0 = Some(self.0.map_or((id, id), |(least, most)| (least.min(id), most.max(id))));
    }

    fn may_have_any(self, ids: &BTreeSet<Id>) -> bool {
        self.0.is_some_and(|(least, most)| ids.range(least..=most).next().is_some())
    }
}

impl Pbf {
    pub fn open(mut file: Box<dyn ReadSeek>) -> io::Result<Self> {
        let (end, mut next) = (file.seek(SeekFrom::End(0))?, 0);
        let mut blobs = Vec::new();
        while next < end {
            let size = read_at(&mut file, next, 4)?;
            let size = u32::from_be_bytes([size[0], size[1], size[2], size[3]]);
            if size > MOST_HEADER_BYTES {
                return Err(msg!("map-damaged").into());
            }
            let header = BlobHeader::decode(&read_at(&mut file, next + 4, size)?[..]).ok();
            let header = header.filter(|it| (1..=MOST_BLOB_BYTES).contains(&it.bytes.into()));
            let BlobHeader { kind, bytes } = header.ok_or(msg!("map-damaged"))?;
            let start = next + 4 + u64::from(size);
            next = start + u64::from(bytes);
            if next > end {
                return Err(io::ErrorKind::UnexpectedEof.into());
            } else if kind == "OSMData" {
                blobs.push(Blob { start, bytes, ..Blob::default() });
            } else if kind == "OSMHeader" {
                let FileHeader { required_features } = unpack(read_at(&mut file, start, bytes)?)?;
                if let Some(feature) =
                    required_features.iter().find(|it| !KNOWN_FEATURES.contains(&it.as_str()))
                {
                    return Err(msg!("pbf-unsupported", feature).into());
                }
            }
        }
        Ok(Self { file: Mutex::new(file), blobs })
    }

    fn block(&self, blob: &Blob) -> io::Result<Block> {
        interrupt::check().map_err(io::Error::other)?;
        let bytes =
            read_at(&mut self.file.lock().expect("no reader panics"), blob.start, blob.bytes)?;
        unpack(bytes)
    }

    /// Adds what `pick` takes from each of the blocks of which `is_wanted` holds.
    fn gather(
        &self,
        all: &mut Elements,
        is_wanted: impl Fn(&Blob) -> bool,
        pick: impl Fn(&Block, &Elements, &mut Elements) + Sync,
        done: &(dyn Fn() + Sync),
    ) -> io::Result<()> {
        let wanted = Vec::from_iter(self.blobs.iter().filter(|blob| is_wanted(blob)));
        let picked = wanted.par_iter().map(|blob| {
            let mut picked = Elements::default();
            pick(&self.block(blob)?, all, &mut picked);
            done();
            Ok(picked)
        });
        picked.collect::<io::Result<Vec<_>>>()?.into_iter().for_each(|picked| all.append(picked));
        Ok(())
    }

    /// Tracks, stations, platforms and crossings. Ways follow their nodes in nearly every file, so
    /// reading it from its end takes only one pass.
    pub fn railway(&mut self, progress: &Progress) -> io::Result<Vec<Feature>> {
        progress.expect(2 * self.blobs.len() as u64);
        let (mut all, mut wanted) = (Elements::default(), FxHashSet::default());
        // The blocks from here on were read before all the nodes that they have were known to be wanted.
        let mut early_from = u64::MAX;
        for first in (0..self.blobs.len()).step_by(BATCH).rev() {
            let batch = first..self.blobs.len().min(first + BATCH);
            let read = self.blobs[batch.clone()].par_iter().map(|&blob| {
                progress.advance(1);
                Ok(railway_in(&self.block(&blob)?, blob, &wanted))
            });
            let (read, count) = (read.collect::<io::Result<Vec<_>>>()?, wanted.len());
            for (index, (blob, found)) in batch.zip(read) {
                wanted.extend(found.ways.iter().flat_map(|way| &way.nodes));
                self.blobs[index] = blob;
                all.append(found);
            }
            if wanted.len() > count {
                early_from = self.blobs[first].start;
            }
        }
        let pick = |block: &Block, _: &Elements, picked: &mut Elements| {
            block.nodes(&[], |id, place, _| {
                picked.places.extend(wanted.contains(&id).then_some((id, place)))
            });
        };
        self.gather(
            &mut all,
            |blob| blob.start >= early_from && blob.nodes.0.is_some(),
            pick,
            &|| (),
        )?;
        all.ways.sort_by_key(|way| way.id);
        Ok(all.into_features())
    }

    /// All else that has a node in a corridor.
    pub fn around(&self, corridor: &Corridor, progress: &Progress) -> io::Result<Vec<Feature>> {
        let (mut all, done) = (Elements::default(), &|| progress.advance(1));
        let near_nodes = |block: &Block, _: &Elements, picked: &mut Elements| {
            block.nodes(&[], |id, place, _| {
                picked.places.extend(corridor.holds(place).then_some((id, place)))
            });
        };
        self.gather(&mut all, |blob| blob.nodes.0.is_some(), near_nodes, done)?;
        let near_ways = |block: &Block, all: &Elements, picked: &mut Elements| {
            let near =
                block.ways().filter(|way| way.nodes().any(|id| all.places.contains_key(&id)));
            picked.ways.extend(near.map(|way| block.way(way)));
        };
        self.gather(&mut all, |blob| blob.ways.0.is_some(), near_ways, done)?;
        let near = FxHashSet::from_iter(all.ways.iter().map(|way| way.id));
        let near_relations = |block: &Block, _: &Elements, picked: &mut Elements| {
            picked.relations.extend(block.relations(|id| near.contains(&id)));
        };
        self.gather(&mut all, |blob| blob.has_relations, near_relations, done)?;

        // Only a whole outline tells which side of it is inside.
        let members = all.relations.iter().flat_map(|it| &it.members).map(|way| way.id);
        let members = FxHashSet::from_iter(members);
        let far = BTreeSet::from_iter(members.difference(&near).copied());
        let far_ways = |block: &Block, _: &Elements, picked: &mut Elements| {
            picked
                .ways
                .extend(block.ways().filter(|way| far.contains(&way.id)).map(|way| block.way(way)));
        };
        self.gather(&mut all, |blob| blob.ways.may_have_any(&far), far_ways, &|| ())?;
        let outlines =
            all.ways.iter().filter(|way| way.tags.land.is_some() || members.contains(&way.id));
        let far = outlines.flat_map(|way| &way.nodes).filter(|id| !all.places.contains_key(id));
        let far = FxHashSet::from_iter(far.copied());
        let sorted = BTreeSet::from_iter(far.iter().copied());
        let far_nodes = |block: &Block, _: &Elements, picked: &mut Elements| {
            block.nodes(&[], |id, place, _| {
                picked.places.extend(far.contains(&id).then_some((id, place)))
            });
        };
        self.gather(&mut all, |blob| blob.nodes.may_have_any(&sorted), far_nodes, &|| ())?;
        all.ways
            .iter_mut()
            .filter(|way| way.tags.is_railway())
            .for_each(|way| way.tags = Default::default());
        Ok(all.into_features())
    }
}

fn railway_in(block: &Block, mut blob: Blob, wanted: &FxHashSet<Id>) -> (Blob, Elements) {
    let (mut found, keys) = (Elements::default(), block.railway_keys());
    block.nodes(&keys, |id, place, tags| {
        blob.nodes.add(id);
        found.places.extend(wanted.contains(&id).then_some((id, place)));
        tags.into_iter().for_each(|tags| found.add_point(place, tags));
    });
    block.ways().for_each(|way| blob.ways.add(way.id));
    let ways = block.ways().filter(|way| way.has_key_among(&keys)).map(|way| block.way(way));
    found.ways.extend(ways.filter(|way| way.tags.is_railway()));
    (Blob { has_relations: block.has_relations(), ..blob }, found)
}

fn read_at(file: &mut Box<dyn ReadSeek>, start: u64, count: u32) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}
