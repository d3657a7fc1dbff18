//! OpenStreetMap's nodes, ways and relations, and the features that they make.

use rustc_hash::FxHashMap;

use super::{Feature, Tags};
use crate::import::place::Place;

pub(super) type Id = i64;

#[derive(Default)]
pub(super) struct Way {
    pub id: Id,
    pub nodes: Vec<Id>,
    /// Where the file gives them with the way.
    pub places: Vec<Option<Place>>,
    pub tags: Tags,
}

/// A multipolygon, whose members have no tags.
#[derive(Default)]
pub(super) struct Relation {
    pub members: Vec<Way>,
    pub tags: Tags,
}

#[derive(Default)]
pub(super) struct Elements {
    pub places: FxHashMap<Id, Place>,
    /// The nodes that mean something by themselves.
    pub points: Vec<Feature>,
    pub ways: Vec<Way>,
    pub relations: Vec<Relation>,
}

impl Tags {
    pub(super) fn is_wanted(&self) -> bool {
        self.is_railway() || self.is_scenery()
    }

    pub(super) fn is_area(&self) -> bool {
        self.land.is_some() || self.building.is_some() || self.is_platform()
    }
}

impl Elements {
    pub fn add_point(&mut self, place: Place, tags: Tags) {
        if tags.is_railway() {
            self.points.push(Feature { tags, parts: vec![vec![place]] });
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.places.extend(other.places);
        self.points.append(&mut other.points);
        self.ways.append(&mut other.ways);
        self.relations.append(&mut other.relations);
    }

    /// An extract lacks what lies past its border. A line is broken there, and land is closed over the gap.
    pub fn into_features(mut self) -> Vec<Feature> {
        let mut features = std::mem::take(&mut self.points);
        let by_id = FxHashMap::from_iter(self.ways.iter().map(|way| (way.id, way)));
        for Relation { members, tags } in &self.relations {
            let ways = members.iter().filter_map(|member| {
                if member.places.is_empty() { by_id.get(&member.id).copied() } else { Some(member) }
            });
            let parts = ways.map(|way| self.places_of(way).into_iter().flatten().collect());
            features.push(Feature { tags: tags.clone(), parts: parts.collect() });
        }
        for way in self.ways.iter().filter(|way| way.tags.is_wanted()) {
            let places = self.places_of(way);
            let parts = if way.tags.land.is_some() && !way.tags.is_track() {
                vec![places.into_iter().flatten().collect()]
            } else {
                places
                    .split(Option::is_none)
                    .map(|run| run.iter().flatten().copied().collect())
                    .collect()
            };
            features.push(Feature { tags: way.tags.clone(), parts });
        }
        features.iter_mut().for_each(|feature| feature.parts.retain(|part| !part.is_empty()));
        features.retain(|feature| !feature.parts.is_empty());
        features
    }

    fn places_of(&self, way: &Way) -> Vec<Option<Place>> {
        if way.places.iter().any(Option::is_some) {
            return way.places.clone();
        }
        way.nodes.iter().map(|id| self.places.get(id).copied()).collect()
    }
}
