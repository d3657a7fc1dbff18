//! A route in other formats: glTF, and JSON with its derived world.

mod camera;
mod document;
mod gltf;
pub(crate) mod json;
mod mesh;
mod panels;

pub(crate) use gltf::{Gltf, GltfInput};
