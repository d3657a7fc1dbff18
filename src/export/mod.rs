//! A route in other formats. Each is one file here, and one line in [`FORMATS`].

pub(crate) mod dat;
mod format;
pub(crate) mod geojson;
pub(crate) mod gltf;
pub(crate) mod html;
pub(crate) mod json;
mod mesh;
pub(crate) mod openbve;
mod panels;
mod zip;

pub(crate) use format::Format;
pub use format::OutputFile;
pub(crate) use format::{Input, Role};
pub(crate) use zip::is_unchanged_zip;

/// In the order in which they are offered.
pub(crate) const FORMATS: &[&Format] = &[
    &gltf::BINARY,
    &gltf::SEPARATE,
    #[cfg(feature = "cli")]
    &html::FORMAT,
    &json::FORMAT,
    &geojson::FORMAT,
    &zip::FORMAT,
    &dat::FORMAT,
    &openbve::FORMAT,
];

impl Format {
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name))
    }
}
