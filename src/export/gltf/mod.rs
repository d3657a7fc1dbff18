//! A route as a glTF scene, and its two containers.

mod camera;
mod document;
mod images;
mod nodes;
mod sky;

use std::path::Path;
use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use glam::DVec3;
use gltf_json::{Buffer, Index, Node, Scene};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use self::{
    document::{Document, ImageContent, extras},
    images::Png,
    nodes::RecordNodes,
    sky::Dome,
};
use super::Input;
use super::{Format, OutputFile, Role};
use crate::base::{Error, Result};
use crate::{
    assets::Textures,
    base::msg,
    export::{
        json::{SignalPictures, Station},
        mesh::{self, Batch, Material, Stretch, single, stretch_origin},
    },
    route::List,
    syntax::TextureId,
    world::{Pose, SPRITE_TEXEL_M, World},
};

const NOT_IN_A_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
/// Short enough for 32-bit floats to be exact to a twentieth of a millimetre, and long enough for
/// few draw calls.
const STRETCH_M: f64 = 500.0;
/// How much node JSON is cached in memory, as a multiple of the route file's size.
const KEPT_JSON_SHARE: usize = 2;
/// Closes the list of nodes, and the document.
const JSON_END: &[u8] = b"]}";

pub(super) const BINARY: Format = Format {
    name: "glb",
    about: "Binary glTF, in one file",
    is_binary: true,
    decodes_text: false,
    can_be_read_back: false,
    is_package: false,
    is_playable: false,
    is_drivable: false,
    is_scene: true,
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
    Gltf::new(input).write_glb(KEPT_JSON_SHARE * input.files.source.bytes().len(), out)
}

fn files(input: &Input, main_name: Option<&str>) -> Result<Vec<OutputFile>> {
    let name = main_name.unwrap_or_default();
    Gltf::new(input).into_files(name).map_err(|cause| Error::writing(name, cause))
}

struct Gltf<'a> {
    world: &'a World,
    textures: &'a Textures,
    texture_list: &'a List,
    document: Document,
    /// They come after the document's own nodes.
    record_nodes: RecordNodes<'a>,
}

impl<'a> Gltf<'a> {
    fn new(input: &Input<'a>) -> Self {
        let (world, textures) = (input.world, (input.textures)());
        let record_nodes = RecordNodes::new(input.files.records(), world, &input.stretch);
        let (mut stretches, records) = rayon::join(
            || mesh::stretches(world, textures, STRETCH_M),
            || record_nodes.by_stretch(),
        );
        records.keys().for_each(|&number| _ = stretches.entry(number).or_default());

        let (texture_list, document) = (&input.files.textures, Document::default());
        let mut gltf = Self { world, textures, texture_list, document, record_nodes };
        gltf.add_signal_meshes();
        let stretches: BTreeMap<i64, Index<Node>> = stretches
            .into_iter()
            .map(|(number, stretch)| (number, gltf.add_stretch(number, stretch)))
            .collect();
        let camera = camera::add(&mut gltf.document, &world.path, input.stretch.clone());

        let sky = input.with_sky.then(|| gltf.add_sky(&Dome::round(world, &input.stretch)));

        let (stations, pictures) = (gltf.add_stations(), gltf.add_signal_pictures());
        let root = &mut gltf.document.root;
        let first_record_node = root.nodes.len() as u32;
        gltf.record_nodes.first_index = first_record_node;
        for (stretch, numbers) in records {
            let children = root.nodes[stretches[&stretch].value()].children.get_or_insert_default();
            children.splice(
                ..0,
                numbers.into_iter().map(|number| Index::new(first_record_node + number)),
            );
        }
        let nodes = stretches
            .into_values()
            .chain([camera])
            .chain(sky)
            .chain(stations)
            .chain(pictures)
            .collect();
        // In a zip, the name has its folders.
        let name = input.files.name.rsplit('/').next().map(String::from);
        root.scene = Some(root.push(Scene { name, nodes, extensions: None, extras: None }));
        root.asset.copyright = input.files.credit();
        root.asset.generator = Some(concat!("mechanik ", env!("CARGO_PKG_VERSION")).into());
        gltf
    }

    fn add_stretch(&mut self, number: i64, stretch: Stretch) -> Index<Node> {
        let document = &mut self.document;
        let place = format!("{:.1} km", number as f64 * STRETCH_M / 1000.0);
        let mut children = Vec::new();
        let meshes = [("scenery", stretch.scenery, false), ("sprites", stretch.sprites, true)];
        for (kind, batches, billboard) in
            meshes.into_iter().filter(|(_, batches, _)| !batches.is_empty())
        {
            let name = format!("{kind} {place}");
            let mesh = document.mesh(&name, batches);
            let extras =
                billboard.then(|| extras(&serde_json::json!({ "billboard": true }))).flatten();
            document.root.meshes[mesh.value()].extras = extras.clone();
            let node = Node { name: Some(name), mesh: Some(mesh), extras, ..Node::default() };
            children.push(document.root.push(node));
        }
        let translation =
            Some(stretch_origin(self.world, number, STRETCH_M).to_array().map(single));
        let children = Some(children).filter(|children| !children.is_empty());
        document.root.push(Node { name: Some(place), translation, children, ..Node::default() })
    }

    fn add_signal_meshes(&mut self) {
        let pictures = self.world.signals.iter().map(SignalPictures::of);
        for id in pictures
            .flat_map(|it| [Some(it.first), Some(it.cleared), it.flashing])
            .flatten()
            .map(TextureId)
        {
            self.record_nodes.signal_meshes.entry(id).or_insert_with(|| {
                let mut batch = Batch::default();
                batch.add_sprite(
                    DVec3::ZERO,
                    self.textures.picture(id).size() * SPRITE_TEXEL_M,
                    Pose::START,
                );
                let material = Material { texture: self.textures.slot(id), masked: true };
                self.document.mesh(&format!("signal picture {}", id.0), [(material, batch)].into())
            });
        }
    }

    /// A node for each picture that a signal changes to. Importers drop a mesh that no node has, and glTF
    /// cannot hide a node, so they are too small to see.
    fn add_signal_pictures(&mut self) -> Option<Index<Node>> {
        let pictures = Vec::from_iter(self.world.signals.iter().map(SignalPictures::of));
        pictures.iter().find(|it| it.first != it.cleared || it.flashing.is_some())?;
        let root = &mut self.document.root;
        let children = self.record_nodes.signal_meshes.iter().map(|(id, &mesh)| {
            root.push(Node {
                name: Some(format!("signal picture {}", id.0)),
                mesh: Some(mesh),
                ..Node::default()
            })
        });
        let children = Some(children.collect());
        let translation = Some(self.world.signals[0].top_left.to_array().map(single));
        let name = Some("signal pictures".into());
        Some(root.push(Node {
            name,
            children,
            translation,
            scale: Some([1e-4; 3]),
            ..Node::default()
        }))
    }

    fn add_stations(&mut self) -> Vec<Index<Node>> {
        let node = |station: Station| {
            let pose = self.world.path.pose(station.middle);
            let name = station.name.map_or("station".into(), |name| format!("station {name}"));
            // As a marker's, its pin keeps Blender from drawing it as large as its distance from the start.
            let pin = Node {
                name: Some(format!("pin of {name}")),
                translation: Some([0.0, 1.0, 0.0]),
                ..Node::default()
            };
            let children = Some(vec![self.document.root.push(pin)]);
            self.document.root.push(Node {
                name: Some(name),
                translation: Some(pose.ground().to_array().map(single)),
                rotation: Some(gltf_json::scene::UnitQuaternion(camera::rotation(pose))),
                extras: extras(&serde_json::json!({ "station": station })),
                children,
                ..Node::default()
            })
        };
        Station::all(self.world).map(node).collect()
    }

    /// Also lets the camera see that far.
    fn add_sky(&mut self, dome: &Dome) -> Index<Node> {
        let material = Material { texture: images::sky_slot(self.textures), masked: false };
        let mesh =
            self.document.mesh("sky", [(material, dome.batch(self.textures.sky.height))].into());
        let root = &mut self.document.root;
        // Seen from outside, it must not hide the route.
        if let Some(sky) = root.materials.last_mut() {
            sky.double_sided = false;
        }
        for lens in root.cameras.iter_mut().filter_map(|camera| camera.perspective.as_mut()) {
            lens.zfar = Some(1.5 * dome.radius_m as f32);
        }
        let translation = Some(dome.centre.to_array().map(single));
        root.push(Node {
            name: Some("sky".into()),
            mesh: Some(mesh),
            translation,
            ..Node::default()
        })
    }

    fn images(&self) -> io::Result<Vec<Png>> {
        images::encode(self.textures, self.texture_list, &self.document.bitmaps)
    }

    /// The JSON up to the records' nodes. The node list is never empty, since the camera precedes
    /// them.
    fn json_start(&mut self, buffer_uri: Option<String>) -> io::Result<Vec<u8>> {
        let byte_length = self.document.length.into();
        let mut root = std::mem::take(&mut self.document.root);
        root.push(Buffer {
            byte_length,
            uri: buffer_uri,
            name: None,
            extensions: None,
            extras: None,
        });
        let nodes = std::mem::take(&mut root.nodes);
        let mut json = serde_json::to_vec(&root)?;
        json.pop();
        json.extend(b",\n\"nodes\":");
        serde_json::to_writer(&mut json, &nodes)?;
        json.pop();
        Ok(json)
    }

    fn write_glb(mut self, json_room: usize, out: &mut dyn Write) -> io::Result<()> {
        for Png { name, material_name, bytes: png } in self.images()? {
            self.document.image(&name, &material_name, ImageContent::Png(png));
        }
        let (start, nodes) = (self.json_start(None)?, self.record_nodes.measure(json_room));
        let unpadded = start.len() + nodes.length + JSON_END.len();
        let (json_length, length) = (unpadded.next_multiple_of(4), self.document.length);
        let word = |value: usize| {
            let too_large = |_| io::Error::from(msg!("glb-too-large"));
            u32::try_from(value).map(u32::to_le_bytes).map_err(too_large)
        };
        let total = 12 + 8 + json_length + 8 + length;
        out.write_all(
            [*b"glTF", word(2)?, word(total)?, word(json_length)?, *b"JSON"].as_flattened(),
        )?;
        out.write_all(&start)?;
        self.record_nodes.write(nodes, out)?;
        out.write_all(&[JSON_END, &b"   "[..json_length - unpadded]].concat())?;
        out.write_all([word(length)?, *b"BIN\0"].as_flattened())?;
        self.document.chunks.iter().try_for_each(|chunk| out.write_all(chunk.bytes()))
    }

    /// The companion files, followed by the .gltf file that refers to them.
    fn into_files(mut self, main_name: &str) -> io::Result<Vec<OutputFile>> {
        let companion = |name, bytes| OutputFile { name, bytes, role: Role::Companion };
        let stem = Path::new(main_name).file_stem().unwrap_or_default().to_string_lossy();
        let uri = |name: &str| utf8_percent_encode(name, NOT_IN_A_URI).to_string();
        let mut files = Vec::new();
        for Png { name, material_name, bytes: png } in self.images()? {
            let file = format!("{stem}-{name}.png");
            self.document.image(&name, &material_name, ImageContent::Uri(uri(&file)));
            files.push(companion(file, png));
        }
        let buffer = format!("{stem}.bin");
        let mut json = self.json_start(Some(uri(&buffer)))?;
        self.record_nodes.write(Default::default(), &mut json)?;
        json.extend(JSON_END);
        let chunks: Vec<&[u8]> = self.document.chunks.iter().map(|chunk| chunk.bytes()).collect();
        files.push(companion(buffer, chunks.concat()));
        files.push(OutputFile { name: main_name.into(), bytes: json, role: Role::Main });
        Ok(files)
    }
}
