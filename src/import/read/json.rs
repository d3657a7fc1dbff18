//! Overpass's JSON, and GeoJSON.

use std::io::{self, BufReader, Read};

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, error::Category};

use super::{
    Drawing, Feature, Fix, Source, Tags, check_remark,
    elements::{Elements, Id, Relation, Way},
};
use crate::{
    base::{msg, shortened},
    import::place::Place,
};

const MOST_CREDIT_CHARS: usize = 1000;

/// Either kind of document, or one of GeoJSON's features or geometries.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    elements: Option<Vec<Element>>,
    remark: String,
    credit: Value,
    features: Vec<Object>,
    geometries: Vec<Object>,
    geometry: Option<Box<Object>>,
    #[serde(deserialize_with = "parts")]
    coordinates: Vec<Vec<Place>>,
    #[serde(deserialize_with = "tags")]
    properties: Tags,
}

/// Also a member of a relation.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "ref")]
    id: Id,
    lat: Option<f64>,
    lon: Option<f64>,
    nodes: Vec<Id>,
    geometry: Vec<Option<LatLon>>,
    members: Vec<Element>,
    #[serde(deserialize_with = "tags")]
    tags: Tags,
}

#[derive(Deserialize)]
struct LatLon {
    lat: f64,
    lon: f64,
}

fn tags<'de, D: Deserializer<'de>>(from: D) -> Result<Tags, D::Error> {
    fn add(tags: &mut Tags, all: &Map<String, Value>) {
        for (key, value) in all {
            match value {
                Value::String(text) => tags.add(key, text),
                Value::Number(_) | Value::Bool(_) => tags.add(key, &value.to_string()),
                Value::Object(inner) if key == "tags" => add(tags, inner),
                _ => {}
            }
        }
    }
    let mut tags = Tags::default();
    add(&mut tags, &Option::deserialize(from)?.unwrap_or_default());
    Ok(tags)
}

/// A point, a line, or lists of them to any depth.
fn parts<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<Place>>, D::Error> {
    fn place(value: &Value) -> Option<Place> {
        Some(Place::new(value.get(1)?.as_f64()?, value.get(0)?.as_f64()?))
    }
    fn flat(value: &Value) -> Option<Vec<Vec<Place>>> {
        let items = value.as_array()?;
        match items.first() {
            Some(Value::Number(_)) => Some(vec![vec![place(value)?]]),
            Some(first) if first[0].is_number() => {
                Some(vec![items.iter().map(place).collect::<Option<_>>()?])
            }
            _ => Some(items.iter().map(flat).collect::<Option<Vec<_>>>()?.concat()),
        }
    }
    flat(&Value::deserialize(from)?).ok_or_else(|| serde::de::Error::custom("`coordinates`"))
}

pub(super) fn read(file: impl Read) -> io::Result<Source> {
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let document: Object =
        serde_json::from_reader(BufReader::new(text)).map_err(|error| match error.classify() {
            Category::Io => io::Error::from(error),
            Category::Eof => io::ErrorKind::UnexpectedEof.into(),
            _ => msg!("map-bad-syntax", format = "JSON", cause = error.to_string()).into(),
        })?;
    check_remark(&document.remark)?;
    match document.elements {
        Some(elements) => Ok(overpass(elements)),
        None => geojson(document),
    }
}

fn overpass(elements: Vec<Element>) -> Source {
    let way = |Element { id, nodes, geometry, tags, .. }: Element| {
        let places = geometry.into_iter().map(|it| it.map(|it| Place::new(it.lat, it.lon)));
        Way { id, nodes, places: places.collect(), tags }
    };
    let mut all = Elements::default();
    for element in elements {
        match (element.kind.as_str(), element.lat.zip(element.lon)) {
            ("node", Some((lat, lon))) => {
                all.places.insert(element.id, Place::new(lat, lon));
                all.add_point(Place::new(lat, lon), element.tags);
            }
            ("way", _) => all.ways.push(way(element)),
            ("relation", _) if element.tags.is_area() => {
                let members = element.members.into_iter().filter(|it| it.kind == "way").map(way);
                all.relations.push(Relation { members: members.collect(), tags: element.tags });
            }
            _ => {}
        }
    }
    Source::map(all.into_features())
}

/// With none of OpenStreetMap's tags, it is a line that someone drew.
fn geojson(mut document: Object) -> io::Result<Source> {
    fn parts(object: Object) -> Vec<Vec<Place>> {
        let inner = object.geometries.into_iter().chain(object.geometry.map(|it| *it));
        object.coordinates.into_iter().chain(inner.flat_map(parts)).collect()
    }
    let credit = document.credit.as_str().map(|it| shortened(it, MOST_CREDIT_CHARS));
    let objects = std::mem::take(&mut document.features).into_iter().chain([document]);
    let features = objects
        .map(|mut it| Feature { tags: std::mem::take(&mut it.properties), parts: parts(it) });
    let features = Vec::from_iter(features.filter(|it| !it.parts.is_empty()));
    if features.is_empty() {
        return Err(msg!("map-unknown-format").into());
    } else if features.iter().any(|it| it.tags.is_track() || it.tags.is_scenery()) {
        return Ok(Source::map(features));
    }
    let mut drawing = Drawing { credit, ..Drawing::default() };
    for Feature { tags, parts } in features {
        for part in parts {
            if let [place] = part[..] {
                drawing.points.extend(tags.name.as_deref().map(|name| (name.into(), place)));
            } else {
                drawing
                    .lines
                    .push(part.into_iter().map(|place| Fix { place, time_s: None }).collect());
            }
        }
    }
    Ok(Source::Drawing(drawing))
}
