//! OpenStreetMap's XML, as its editors and Overpass write it.

use std::{io, mem::take};

use super::{
    Source, Tags, check_remark,
    elements::{Elements, Id, Relation, Way},
    xml::{Element, Visitor},
};
use crate::import::place::Place;

#[derive(Default)]
pub(super) struct OsmReader {
    all: Elements,
    /// These are of the node, way or relation that is open.
    id: Id,
    is_deleted: bool,
    place: Option<Place>,
    tags: Tags,
    way: Way,
    members: Vec<Way>,
}

impl Visitor for OsmReader {
    fn open(&mut self, name: &str, element: &Element) -> io::Result<()> {
        let id = |key: &str| element.get(key).and_then(|id| id.parse().ok()).unwrap_or(0);
        match name {
            "node" | "way" | "relation" => {
                let says = |key: &str, value: &str| element.get(key).is_some_and(|it| it == value);
                self.is_deleted = says("action", "delete") || says("visible", "false");
                (self.id, self.place) = (id("id"), element.place()?);
                (self.tags, self.way, self.members) = Default::default();
            }
            "tag" => {
                let [key, value] = ["k", "v"].map(|it| element.get(it).unwrap_or_default());
                self.tags.add(&key, &value);
            }
            "member" if element.get("type").is_some_and(|it| it == "way") => {
                self.members.push(Way { id: id("ref"), ..Way::default() });
            }
            "nd" => {
                let way = self.members.last_mut().unwrap_or(&mut self.way);
                way.nodes.push(id("ref"));
                way.places.push(element.place()?);
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, text: &str) -> io::Result<()> {
        match (name, self.place) {
            ("remark", _) => check_remark(text)?,
            _ if self.is_deleted => {}
            ("node", Some(place)) => {
                self.all.places.insert(self.id, place);
                self.all.add_point(place, take(&mut self.tags));
            }
            ("way", _) => {
                let mut way =
                    Way { id: self.id, tags: take(&mut self.tags), ..take(&mut self.way) };
                if way.places.iter().all(Option::is_none) {
                    way.places = Vec::new();
                }
                self.all.ways.push(way);
            }
            ("relation", _) if self.tags.is_area() => {
                let (members, tags) = (take(&mut self.members), take(&mut self.tags));
                self.all.relations.push(Relation { members, tags });
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Source {
        Source::map(self.all.into_features())
    }
}
