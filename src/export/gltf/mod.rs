//! A route as a glTF scene, and its two containers.

mod camera;
mod document;
mod mesh;
mod panels;

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{self, Write},
    ops::Range,
    path::Path,
};

use glam::DVec3;
use gltf_json::{Buffer, Index, Mesh, Node, Scene, scene::UnitQuaternion};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use serde::Serialize;

use self::{
    document::{Document, ImageContent, extras},
    mesh::{Batch, Material, STRETCH_M, stretch_number, stretch_origin},
};
use super::{Format, Input, OutputFile, Role};
use crate::{
    assets::Textures,
    base::{Error, Position, Result, round_to},
    raster::{Frame, TextureSlot},
    route::RecordJson,
    syntax::Record,
    world::{Pose, RAIL_Y_UNITS, RecordId, SPRITE_TEXEL_M, Signal, World},
};

const NOT_IN_A_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub(super) const BINARY: Format = Format {
    name: "glb",
    about: "Binary glTF, in one file",
    is_binary: true,
    decodes_text: false,
    is_playable: false,
    write: Some(write_glb),
    files: None,
};

pub(super) const SEPARATE: Format = Format {
    name: "gltf",
    about: "glTF, with its buffer and pictures beside it",
    is_binary: false,
    write: None,
    files: Some(files),
    ..BINARY
};

pub(crate) fn write_glb(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    Gltf::new(input).write_glb(out)
}

fn files(input: &Input, main_name: Option<&str>) -> Result<Vec<OutputFile>> {
    let name = main_name.unwrap_or_default();
    Gltf::new(input).into_files(name).map_err(|cause| Error::io("write", name, cause))
}

struct GltfInput<'a> {
    name: &'a str,
    records: &'a [Record],
    world: &'a World,
    textures: &'a Textures,
    /// Where the camera's animation runs.
    ride: Range<Position>,
}

struct Gltf<'a> {
    input: GltfInput<'a>,
    document: Document,
    signal_meshes: BTreeMap<TextureSlot, Index<Mesh>>,
}

/// What a semaphore's or a marker's node tells of it.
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
}

impl<'a> Gltf<'a> {
    fn new(input: &Input<'a>) -> Self {
        let (files, world, textures) = (input.files, input.world, (input.textures)());
        let (name, records, ride) = (&*files.name, files.records(), input.stretch.clone());
        let input = GltfInput { name, records, world, textures, ride };
        let mut gltf =
            Self { input, document: Document::default(), signal_meshes: BTreeMap::new() };
        let ride = gltf.input.ride.clone();
        let (mut stretches, mut children) =
            rayon::join(|| mesh::stretches(world, textures), || gltf.record_nodes());
        children.keys().for_each(|&number| _ = stretches.entry(number).or_default());

        let document = &mut gltf.document;
        let mut nodes = Vec::new();
        for (number, stretch) in stretches {
            let place = format!("{:.1} km", number as f64 * STRETCH_M / 1000.0);
            let mut children = children.remove(&number).unwrap_or_default();
            for (kind, batches, billboard) in
                [("scenery", stretch.scenery, false), ("sprites", stretch.sprites, true)]
            {
                if !batches.is_empty() {
                    let name = format!("{kind} {place}");
                    let mesh = document.mesh(&name, batches);
                    let extras = billboard
                        .then(|| extras(&serde_json::json!({ "billboard": true })))
                        .flatten();
                    document.root.meshes[mesh.value()].extras = extras.clone();
                    children.push(document.root.push(Node {
                        name: Some(name),
                        mesh: Some(mesh),
                        extras,
                        ..Node::default()
                    }));
                }
            }
            let translation = Some(stretch_origin(world, number).as_vec3().to_array());
            let children = Some(children).filter(|children| !children.is_empty());
            nodes.push(document.root.push(Node {
                name: Some(place),
                translation,
                children,
                ..Node::default()
            }));
        }
        nodes.push(camera::add(document, &world.path, ride));
        let scene =
            Scene { name: Some(gltf.input.name.into()), nodes, extensions: None, extras: None };
        document.root.scene = Some(document.root.push(scene));
        document.root.asset.generator =
            Some(concat!("mechanik ", env!("CARGO_PKG_VERSION")).into());
        gltf
    }

    /// The nodes of the semaphores and markers, by the number of their stretch.
    fn record_nodes(&mut self) -> BTreeMap<i64, Vec<Index<Node>>> {
        let (world, ride) = (self.input.world, self.input.ride.clone());
        let signals = world.signals.iter().map(|signal| (signal.origin, signal.at, Some(signal)));
        let markers = world.markers.iter().map(|marker| (marker.origin, marker.at, None));
        let steerings =
            world.path.steerings().iter().map(|steering| (steering.origin, steering.at, None));
        // A cut-out stretch keeps the turns that lead to it, which are no part of it.
        let steerings = steerings.filter(|(_, at, _)| (ride.start..=ride.end).contains(at));
        let mut nodes: BTreeMap<i64, Vec<_>> = BTreeMap::new();
        for (origin, at, signal) in signals.chain(markers).chain(steerings) {
            let node = self.record_node(origin, at, signal);
            nodes.entry(stretch_number(at)).or_default().push(self.document.root.push(node));
        }
        nodes
    }

    fn record_node(&mut self, origin: RecordId, at: Position, signal: Option<&Signal>) -> Node {
        let stretch_origin = stretch_origin(self.input.world, stretch_number(at));
        let record = &self.input.records[origin.index()];
        let path = &self.input.world.path;
        let plan = record.plan_point();
        let on_ground =
            || path.frame(record.km).world_point(DVec3::new(plan.x, RAIL_Y_UNITS, plan.y));
        let place = signal.map_or_else(on_ground, |signal| signal.top_left);
        let aspect = signal.map_or(String::new(), |signal| format!(" {}", signal.aspect.name()));
        Node {
            name: Some(format!("{}{aspect}, line {}", record.tag().noun(), record.line)),
            mesh: signal.map(|signal| self.signal_mesh(signal)),
            translation: Some((place - stretch_origin).as_vec3().to_array()),
            rotation: Some(UnitQuaternion(camera::rotation(path.pose(at)))),
            extras: extras(&Extras {
                record: RecordJson { record: Cow::Borrowed(record), file: None },
                at_m: round_to(at.metres(), 6),
                signal: signal.map(|s| SignalExtras {
                    aspect: s.aspect.name(),
                    held: s.held,
                    billboard: true,
                }),
            }),
            ..Node::default()
        }
    }

    fn signal_mesh(&mut self, signal: &Signal) -> Index<Mesh> {
        let id = signal.first_aspect().textures()[0];
        let texture = self.input.textures.slot(id);
        *self.signal_meshes.entry(texture).or_insert_with(|| {
            let mut batch = Batch::default();
            batch.add_sprite(
                DVec3::ZERO,
                self.input.textures.picture(id).size() * SPRITE_TEXEL_M,
                Pose::START,
            );
            self.document.mesh(
                &format!("signal picture {}", id.0),
                [(Material { texture, masked: true }, batch)].into(),
            )
        })
    }

    /// Each bitmap in use, as a name and a PNG file.
    fn images(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let textures = self.input.textures;
        let names = textures.names();
        let png = |&slot: &TextureSlot| {
            let picture = &textures.pictures[slot.index()];
            let mut png = Vec::new();
            Frame::from_fn(picture.width, picture.height, |x, y| picture.rgba(x, y))
                .write_png(&mut png)?;
            Ok((names[slot.index()].clone(), png))
        };
        self.document.bitmaps.par_iter().map(png).collect()
    }

    fn close_buffer(&mut self, uri: Option<String>) {
        let byte_length = self.document.length.into();
        self.document.root.push(Buffer {
            byte_length,
            uri,
            name: None,
            extensions: None,
            extras: None,
        });
    }

    fn write_glb(mut self, mut out: impl Write) -> io::Result<()> {
        for (name, png) in self.images()? {
            self.document.image(&name, ImageContent::Png(png));
        }
        self.close_buffer(None);
        let Document { root, chunks, length, .. } = self.document;
        let mut json = serde_json::to_vec(&root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| {
            let too_large =
                |_| io::Error::other("it would pass the 4 GiB that a .glb file can hold");
            u32::try_from(value).map(u32::to_le_bytes).map_err(too_large)
        };
        let total = 12 + 8 + json.len() + 8 + length;
        out.write_all(
            [*b"glTF", word(2)?, word(total)?, word(json.len())?, *b"JSON"].as_flattened(),
        )?;
        out.write_all(&json)?;
        out.write_all([word(length)?, *b"BIN\0"].as_flattened())?;
        chunks.iter().try_for_each(|chunk| out.write_all(chunk.bytes()))
    }

    /// The .gltf file, last, and the files beside it that it names.
    fn into_files(mut self, main_name: &str) -> io::Result<Vec<OutputFile>> {
        let companion = |name, bytes| OutputFile { name, bytes, role: Role::Companion };
        let stem = Path::new(main_name).file_stem().unwrap_or_default().to_string_lossy();
        let uri = |name: &str| utf8_percent_encode(name, NOT_IN_A_URI).to_string();
        let mut files = Vec::new();
        for (name, png) in self.images()? {
            let file = format!("{stem}-{name}.png");
            self.document.image(&name, ImageContent::Uri(uri(&file)));
            files.push(companion(file, png));
        }
        let buffer = format!("{stem}.bin");
        self.close_buffer(Some(uri(&buffer)));
        let chunks: Vec<&[u8]> = self.document.chunks.iter().map(|chunk| chunk.bytes()).collect();
        files.push(companion(buffer, chunks.concat()));
        let bytes = serde_json::to_vec_pretty(&self.document.root)?;
        files.push(OutputFile { name: main_name.into(), bytes, role: Role::Main });
        Ok(files)
    }
}
