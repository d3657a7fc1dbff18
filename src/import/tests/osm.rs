//! A made-up map, and its bytes in each of OpenStreetMap's formats.

use std::{fmt::Write, io::Write as _, ops::Range};

use serde_json::{Map, Value, json};

use super::Line;

pub(super) struct Osm<'a> {
    line: &'a Line,
    /// Each place in units of 10⁻⁷°, with its tags as `key=value;key=value`. An id is an index plus 1.
    nodes: Vec<([i64; 2], String)>,
    ways: Vec<(Vec<usize>, String)>,
    relations: Vec<(Vec<usize>, String)>,
}

fn pairs(tags: &str) -> impl Iterator<Item = (&str, &str)> {
    tags.split(';').filter_map(|tag| tag.split_once('='))
}

fn degrees(units: i64) -> f64 {
    units as f64 / 1e7
}

impl<'a> Osm<'a> {
    pub fn new(line: &'a Line) -> Self {
        Self { line, nodes: Vec::new(), ways: Vec::new(), relations: Vec::new() }
    }

    /// So far along the line, and so far to its right. There is only one node at a place.
    pub fn node(&mut self, (at_m, beside_m): (f64, f64), tags: &str) -> usize {
        let place = self.line.degrees(at_m, [beside_m, 0.0]).map(|it| (it * 1e7).round() as i64);
        let index = self.nodes.iter().position(|it| it.0 == place).unwrap_or(self.nodes.len());
        self.nodes.resize(self.nodes.len().max(index + 1), (place, String::new()));
        self.nodes[index].1 += tags;
        index + 1
    }

    pub fn way(&mut self, places_m: impl IntoIterator<Item = (f64, f64)>, tags: &str) -> usize {
        let nodes = places_m.into_iter().map(|place_m| self.node(place_m, "")).collect();
        self.ways.push((nodes, tags.into()));
        self.ways.len()
    }

    pub fn track(&mut self, along_m: Range<f64>, beside_m: f64, tags: &str) {
        let count = ((along_m.end - along_m.start) / 25.0).ceil();
        let places_m = (0..=count as u32)
            .map(|it| along_m.start + (along_m.end - along_m.start) * f64::from(it) / count);
        self.way(places_m.map(|at_m| (at_m, beside_m)), &format!("railway=rail;{tags}"));
    }

    pub fn station(&mut self, at_m: f64, name: &str) {
        self.node((at_m, 15.0), &format!("railway=station;name={name}"));
    }

    pub fn area(&mut self, along_m: Range<f64>, across_m: Range<f64>, tags: &str) {
        let (Range { start, end }, [near_m, far_m]) = (along_m, [across_m.start, across_m.end]);
        self.way(
            [(start, near_m), (end, near_m), (end, far_m), (start, far_m), (start, near_m)],
            tags,
        );
    }

    pub fn multipolygon(&mut self, ways: Vec<usize>, tags: &str) {
        self.relations.push((ways, format!("type=multipolygon;{tags}")));
    }

    pub fn xml(&self) -> String {
        let escaped =
            |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
        let tags = |tags: &str| {
            String::from_iter(
                pairs(tags).map(|(k, v)| format!(r#"<tag k="{k}" v="{}"/>"#, escaped(v))),
            )
        };
        let mut text =
            String::from("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n");
        for (id, (place, own)) in (1..).zip(&self.nodes) {
            let [lat, lon] = place.map(degrees);
            _ = writeln!(text, "<node id='{id}' lat='{lat}' lon='{lon}'>{}</node>", tags(own));
        }
        for (id, (nodes, own)) in (1..).zip(&self.ways) {
            let nodes = String::from_iter(nodes.iter().map(|id| format!("<nd ref='{id}'/>")));
            _ = writeln!(text, "<way id='{id}'>{nodes}{}</way>", tags(own));
        }
        for (id, (ways, own)) in (1..).zip(&self.relations) {
            let members = String::from_iter(
                ways.iter().map(|id| format!("<member type='way' ref='{id}' role='outer'/>")),
            );
            _ = writeln!(text, "<relation id='{id}'>{members}{}</relation>", tags(own));
        }
        text + "</osm>\n"
    }

    fn json_tags(tags: &str) -> Value {
        Map::from_iter(pairs(tags).map(|(key, value)| (key.into(), value.into()))).into()
    }

    fn places(&self, way: usize) -> impl Iterator<Item = [f64; 2]> {
        self.ways[way - 1].0.iter().map(|id| self.nodes[id - 1].0.map(degrees))
    }

    /// As `out geom` gives it.
    pub fn overpass(&self) -> String {
        let geometry = |way: usize| {
            Vec::from_iter(self.places(way).map(|[lat, lon]| json!({ "lat": lat, "lon": lon })))
        };
        let nodes = (1..).zip(&self.nodes).filter(|it| !it.1.1.is_empty()).map(|(id, (place, tags))| {
            json!({ "type": "node", "id": id, "lat": degrees(place[0]), "lon": degrees(place[1]), "tags": Self::json_tags(tags) })
        });
        let ways = (1..).zip(&self.ways).map(|(id, (nodes, tags))| {
            json!({ "type": "way", "id": id, "nodes": nodes, "geometry": geometry(id), "tags": Self::json_tags(tags) })
        });
        let relations = self.relations.iter().map(|(ways, tags)| {
            let members = Vec::from_iter(ways.iter().map(|&id| json!({ "type": "way", "ref": id, "geometry": geometry(id) })));
            json!({ "type": "relation", "id": 1, "members": members, "tags": Self::json_tags(tags) })
        });
        json!({ "elements": Vec::from_iter(nodes.chain(ways).chain(relations)) }).to_string()
    }

    pub fn geojson(&self) -> String {
        let feature = |kind: &str, coordinates: Value, tags: &str| json!({ "type": "Feature", "properties": Self::json_tags(tags), "geometry": { "type": kind, "coordinates": coordinates } });
        let line = |way: usize| Vec::from_iter(self.places(way).map(|[lat, lon]| [lon, lat]));
        let nodes = self.nodes.iter().filter(|it| !it.1.is_empty());
        let nodes = nodes.map(|([lat, lon], tags)| {
            feature("Point", json!([degrees(*lon), degrees(*lat)]), tags)
        });
        let ways = (1..)
            .zip(&self.ways)
            .map(|(id, (_, tags))| feature("LineString", json!(line(id)), tags));
        let areas = self.relations.iter().map(|(ways, tags)| {
            feature(
                "MultiPolygon",
                json!([[Vec::from_iter(ways.iter().flat_map(|&id| line(id)))]]),
                tags,
            )
        });
        json!({ "type": "FeatureCollection", "features": Vec::from_iter(nodes.chain(areas).chain(ways)) }).to_string()
    }

    /// With only five elements in a block, so that there are many. Few programs put the ways first.
    pub fn pbf(&self, ways_first: bool) -> Vec<u8> {
        let block = |tags: Vec<&String>, group: &dyn Fn(Vec<Vec<[u64; 2]>>) -> Vec<u8>| {
            let mut strings = field(1, b"");
            let mut numbers = 1..;
            let mut number = |text: &str| {
                strings.extend(field(1, text.as_bytes()));
                numbers.next().unwrap()
            };
            let tags = tags
                .iter()
                .map(|it| pairs(it).map(|(k, v)| [number(k), number(v)]).collect())
                .collect();
            blob("OSMData", &[field(2, &group(tags)), field(1, &strings)].concat())
        };
        let nodes = (1..).step_by(5).zip(self.nodes.chunks(5)).flat_map(|(first, nodes)| {
            block(nodes.iter().map(|it| &it.1).collect(), &|tags| {
                let [lats, lons] = [0, 1].map(|axis| deltas(nodes.iter().map(|it| it.0[axis])));
                let tags = packed(tags.iter().flat_map(|it| it.concat().into_iter().chain([0])));
                let ids = deltas((first..).take(nodes.len()));
                field(
                    2,
                    &[field(1, &ids), field(8, &lats), field(9, &lons), field(10, &tags)].concat(),
                )
            })
        });
        let lists = |kind: u64, all: &[(Vec<usize>, String)]| {
            Vec::from_iter((1..).zip(all).flat_map(|(id, (members, tags))| {
                block(vec![tags], &|tags| {
                    let [keys, values] =
                        [0, 1].map(|it| packed(tags[0].iter().map(|pair| pair[it])));
                    let ids = field(kind + 5, &deltas(members.iter().map(|&id| id as i64)));
                    let kinds =
                        if kind == 4 { field(10, &vec![1; members.len()]) } else { Vec::new() };
                    field(
                        kind,
                        &[packed([8, id]), field(2, &keys), field(3, &values), ids, kinds].concat(),
                    )
                })
            }))
        };
        let mut parts = [nodes.collect(), lists(3, &self.ways), lists(4, &self.relations)];
        parts.rotate_left(ways_first.into());
        [blob("OSMHeader", &field(4, b"DenseNodes")), parts.concat()].concat()
    }
}

fn packed(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    numbers
        .into_iter()
        .for_each(|it| prost::encode_length_delimiter(it as usize, &mut bytes).unwrap());
    bytes
}

fn deltas(numbers: impl Iterator<Item = i64>) -> Vec<u8> {
    let steps = numbers.scan(0, |last, it| Some(it - std::mem::replace(last, it)));
    packed(steps.map(|step| (step << 1 ^ step >> 63) as u64))
}

fn field(number: u64, content: &[u8]) -> Vec<u8> {
    [&packed([number << 3 | 2, content.len() as u64]), content].concat()
}

fn blob(kind: &str, content: &[u8]) -> Vec<u8> {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(content).unwrap();
    let blob = [packed([16, content.len() as u64]), field(3, &zlib.finish().unwrap())].concat();
    let header = [field(1, kind.as_bytes()), packed([24, blob.len() as u64])].concat();
    [&(header.len() as u32).to_be_bytes()[..], &header, &blob].concat()
}
