//! The driver's camera, and its animation along the path.

use std::ops::Range;

use glam::DQuat;
use gltf_json::{
    Animation, Camera, Index, Node,
    accessor::Type,
    animation::{Channel, Interpolation, Property, Sampler, Target},
    camera,
    scene::UnitQuaternion,
    validation::Checked::Valid,
};

use super::document::Document;
use crate::{
    base::Position,
    export::mesh::single,
    scene::View,
    world::{Path, Pose},
};

/// 72 km/h, so that a second of the animation is a round 20 m.
const SPEED_MPS: f64 = 20.0;
/// The camera rotates over at most this distance before a turn, instead of along the whole
/// straight.
const TURN_M: f64 = 5.0;

pub(super) fn rotation(pose: Pose) -> [f32; 4] {
    DQuat::from_rotation_y(-pose.heading_rad()).to_array().map(single)
}

pub(super) fn add(document: &mut Document, path: &Path, ride: Range<Position>) -> Index<Node> {
    let start = path.pose(ride.start);
    let lens = View::default().camera(start, 1);
    let perspective = camera::Perspective {
        aspect_ratio: Some(lens.width as f32 / lens.height as f32),
        yfov: 2.0 * (f64::from(lens.height) / 2.0).atan2(lens.focal_px) as f32,
        znear: lens.near_m as f32,
        zfar: Some(lens.far_m as f32),
        extensions: None,
        extras: None,
    };
    let name = Some("driver".to_owned());
    let type_ = Valid(camera::Type::Perspective);
    let camera = Camera {
        name: name.clone(),
        type_,
        perspective: Some(perspective),
        orthographic: None,
        extensions: None,
        extras: None,
    };
    let camera = Some(document.root.push(camera));
    let eye = |pose: Pose| pose.eye().to_array().map(single);
    let node = Node {
        name,
        camera,
        translation: Some(eye(start)),
        rotation: Some(UnitQuaternion(rotation(start))),
        ..Node::default()
    };
    let node = document.root.push(node);

    let keys = keys(path, ride);
    let input = document.keys(keys.iter().map(|&(time_s, _)| [time_s]).collect(), Type::Scalar);
    let outputs = [
        (
            Property::Translation,
            document.keys(keys.iter().map(|&(_, pose)| eye(pose)).collect(), Type::Vec3),
        ),
        (
            Property::Rotation,
            document.keys(keys.iter().map(|&(_, pose)| rotation(pose)).collect(), Type::Vec4),
        ),
    ];
    let (channels, samplers) = (0..)
        .zip(outputs)
        .map(|(index, (property, output))| {
            let target = Target { node, path: Valid(property), extensions: None, extras: None };
            (
                Channel { sampler: Index::new(index), target, extensions: None, extras: None },
                Sampler {
                    input,
                    output,
                    interpolation: Valid(Interpolation::Linear),
                    extensions: None,
                    extras: None,
                },
            )
        })
        .unzip();
    document.root.push(Animation {
        name: Some("ride".into()),
        channels,
        samplers,
        extensions: None,
        extras: None,
    });
    node
}

/// Keyframes with strictly increasing times. Linear interpolation between them follows the path.
fn keys(path: &Path, ride: Range<Position>) -> Vec<(f32, Pose)> {
    let turns = path
        .steerings()
        .iter()
        .map(|steering| steering.at)
        .filter(|at| ride.start < *at && *at <= ride.end);
    let mut places = vec![ride.start];
    for at in turns {
        let before = at.plus_metres(-TURN_M);
        places.extend((before > places[places.len() - 1]).then_some(before));
        places.push(at);
    }
    places.push(ride.end);
    let time_s = |at: Position| ((at.metres() - ride.start.metres()) / SPEED_MPS) as f32;
    let mut keys: Vec<_> = places.into_iter().map(|at| (time_s(at), path.pose(at))).collect();
    keys.dedup_by_key(|key| key.0);
    keys
}
