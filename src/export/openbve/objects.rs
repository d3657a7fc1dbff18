//! Scenery, semaphores and the sky as OpenBVE's objects and pictures.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    io,
};

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;

use super::{Draft, text::Number, track::Track};
use crate::{
    assets::Textures,
    base::{Position, UNITS_PER_METRE},
    export::mesh::{self, Batch, Material},
    raster::{Frame, SKY_SLOPE, Texture},
    syntax::TextureId,
    world::{Aspect, Pose, SPRITE_TEXEL_M, Signal, World},
};

/// OpenBVE shows an object by how far it reaches straight ahead, which a longer one in a curve would upset.
const STRETCH_M: f64 = 200.0;
/// The slopes from the driver's eye to the top and the bottom of OpenBVE's sky.
const SKY_SLOPES: [f64; 2] = [0.375, -0.125];
/// How far left of straight ahead its sky's picture begins, as a share of the picture's width.
const SKY_TURN: f64 = 1.0 / 3.0;

/// The text of an object, and the pictures that it needs.
pub(super) struct Object {
    position_m: f64,
    text: Vec<u8>,
    materials: Vec<Material>,
}

pub(super) fn png(frame: &Frame) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    frame.write_png(&mut bytes).map(|()| bytes)
}

/// One bitmap may be drawn both solid and keyed, and OpenBVE knows only a picture's own alpha.
fn picture_name(Material { texture, masked }: Material) -> String {
    format!("{}{}.png", if masked { "keyed" } else { "solid" }, texture.0)
}

/// `place` takes a vertex into the object's frame: x right, y up and z ahead.
pub(super) fn write_mesh(
    text: &mut Vec<u8>,
    batch: &Batch,
    picture: &str,
    place: impl Fn(DVec3) -> DVec3,
) {
    let mut line = |command: &str, numbers: &mut dyn Iterator<Item = Number>| {
        text.extend(command.as_bytes());
        for number in numbers {
            text.push(b',');
            number.write(text);
        }
        text.push(b'\n');
    };
    line("CreateMeshBuilder", &mut [].into_iter());
    for vertex in &batch.vertices {
        line(
            "AddVertex",
            &mut place(Vec3::from_slice(vertex).as_dvec3())
                .to_array()
                .into_iter()
                .map(|it| Number(it, 4)),
        );
    }
    for fan in batch.indices.as_chunks::<3>().0.chunk_by(|a, b| a[0] == b[0]) {
        line(
            "AddFace2",
            &mut (fan[0][0]..=fan[fan.len() - 1][1]).map(|index| Number(index.into(), 0)),
        );
    }
    line(&format!("LoadTexture,{picture}"), &mut [].into_iter());
    for (index, &[.., u, v]) in (0..).zip(&batch.vertices) {
        line(
            "SetTextureCoordinates",
            &mut [Number(index.into(), 0), Number(u.into(), 4), Number(v.into(), 4)].into_iter(),
        );
    }
}

pub(super) fn scenery(world: &World, textures: &Textures, track: &Track) -> Vec<Object> {
    let object = |(number, stretch): (i64, mesh::Stretch)| {
        let origin = mesh::stretch_origin(world, number, STRETCH_M);
        let (position_m, frame) =
            track.anchor(Position::from_metres((number as f64 + 0.5) * STRETCH_M));
        let place = |vertex: DVec3| {
            let plan = frame.local(Pose::plan_of(vertex + origin)) / UNITS_PER_METRE;
            DVec3::new(plan.x, vertex.y + origin.y, plan.y)
        };
        let (mut text, mut materials) = (Vec::new(), Vec::new());
        for (material, batch) in stretch.scenery.into_iter().chain(stretch.sprites) {
            write_mesh(&mut text, &batch, &picture_name(material), place);
            materials.push(material);
        }
        Object { position_m, text, materials }
    };
    mesh::stretches(world, textures, STRETCH_M).into_par_iter().map(object).collect()
}

pub(super) fn add(draft: &mut Draft, textures: &Textures, scenery: Vec<Object>) -> io::Result<()> {
    let mut materials = BTreeSet::new();
    for (index, object) in scenery.into_iter().enumerate() {
        let path = draft.file("Object", &format!("scenery{index}.csv"), object.text);
        _ = write!(draft.head, "Structure.FreeObj({index}) {path}\r\n");
        draft.commands.push((object.position_m, format!(".FreeObj 0; {index}; 0; 0; 0")));
        materials.extend(object.materials);
    }

    let aspects =
        BTreeMap::from_iter(draft.world.signals.iter().map(|it| (signal_number(it), it.aspect)));
    let faces = aspects.values().chain([&Aspect::STOP]).flat_map(|aspect| aspect.textures());
    for id in BTreeSet::from_iter(faces.filter(|_| !aspects.is_empty())) {
        let material = Material { texture: textures.slot(id), masked: true };
        let (mut batch, mut text) = (Batch::default(), Vec::new());
        batch.add_sprite(DVec3::ZERO, textures.picture(id).size() * SPRITE_TEXEL_M, Pose::START);
        write_mesh(&mut text, &batch, &picture_name(material), |vertex| vertex);
        draft.file("Object", &face_name(id), text);
        materials.insert(material);
    }
    for (number, aspect) in aspects {
        let ([red, _], [lit, unlit]) =
            (Aspect::STOP.textures().map(face_name), aspect.textures().map(face_name));
        let state =
            if aspect.is_dark() { "1" } else { "if[section == 0, 0, 1 + mod[floor[2 * time], 2]]" };
        let text =
            format!("[Object]\r\nStates = {red}, {lit}, {unlit}\r\nStateFunction = {state}\r\n");
        let path = draft.file("Object", &format!("{}.animated", aspect.name()), text.into());
        _ = write!(draft.head, "Signal({number}) {path}\r\n");
    }

    let encode = |&material: &Material| {
        let picture = &textures.pictures[material.texture.index()];
        let texel = |x, y| {
            let [red, green, blue, alpha] = picture.rgba(x, y);
            [red, green, blue, if material.masked { alpha } else { 255 }]
        };
        Ok((picture_name(material), png(&Frame::from_fn(picture.width, picture.height, texel))?))
    };
    for (name, bytes) in materials.par_iter().map(encode).collect::<io::Result<Vec<_>>>()? {
        draft.file("Object", &name, bytes);
    }
    let heading_rad = draft.world.path.pose(draft.stretch.start).heading_rad();
    let path = draft.file("Object", "sky.png", png(&sky(&textures.sky, heading_rad))?);
    _ = write!(draft.head, "Texture.Background(0) {path}\r\nTexture.Background(0).X 2\r\n");
    draft.commands.push((0.0, ".Back 0".into()));
    Ok(())
}

fn face_name(id: TextureId) -> String {
    format!("signal{}.csv", id.0)
}

/// Semaphores that look alike share an object.
fn signal_number(signal: &Signal) -> i64 {
    let [lit, unlit] = signal.aspect.textures().map(|id| id.0 - 80);
    100 + 13 * lit + unlit
}

/// The command that stands a semaphore by the track, and its position. It is never before `section_m`,
/// or it would show the aspect of the section before.
pub(super) fn signal_command(draft: &Draft, signal: &Signal, section_m: f64) -> (f64, String) {
    let (start_m, chord) = draft.track.anchor(signal.at);
    let DVec2 { x, y: ahead_m } = chord.local(Pose::plan_of(signal.top_left)) / UNITS_PER_METRE;
    let position_m = (start_m + ahead_m.min(draft.track.block_m - 0.001)).max(section_m);
    // A height below 0 would ask for OpenBVE's own post.
    let (x, y) = (Number(x, 3), Number(signal.top_left.y.max(0.0), 3));
    (position_m, format!(".SigF {}; 0; {x}; {y}", signal_number(signal)))
}

/// Ours stands on the horizon, and OpenBVE's reaches below it.
fn sky(ours: &Texture, heading_rad: f64) -> Frame {
    let height = (2 * ours.height).next_power_of_two().min(1024);
    let turn = (heading_rad / std::f64::consts::PI - SKY_TURN) * f64::from(ours.width);
    Frame::from_fn(ours.width, height, |x, y| {
        let [top, bottom] = SKY_SLOPES;
        let slope = top + (bottom - top) * (f64::from(y) + 0.5) / f64::from(height);
        let row =
            (((1.0 - slope / SKY_SLOPE) * f64::from(ours.height)) as u32).min(ours.height - 1);
        let column =
            ((f64::from(x) + turn).rem_euclid(f64::from(ours.width)) as u32).min(ours.width - 1);
        let [red, green, blue, _] = ours.rgba(column, row);
        [red, green, blue, 255]
    })
}
