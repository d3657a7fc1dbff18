//! Writing routes: the starter route, straights, curves, repeats, cutting and joining.
//!
//! A straight, a curve and a repeat each make a [`Draft`], which is printed or spliced into a route
//! file. Nothing here writes to disk, so an error leaves no partial output.

pub(crate) mod amend;
pub(crate) mod arc;
mod bring;
mod curve;
mod cut;
mod dice;
mod draft;
pub(crate) mod follow;
mod guide;
pub(crate) mod helm;
mod join;
mod lists;
pub(crate) mod padding;
pub(crate) mod placed;
mod repeat;
mod splice;
pub(crate) mod starter;
mod survey;
#[cfg(test)]
mod tests;
mod texture;
mod track;

pub(crate) use curve::{Bend, Curve};
pub(crate) use cut::{cut, keep_stretch};
pub(crate) use dice::Dice;
pub(crate) use draft::Draft;
pub(crate) use guide::{Ground, Guide};
pub(crate) use join::{Joined, Part, join, pick};
pub(crate) use lists::Additions;
pub(crate) use repeat::{Extent, Pattern};
pub(crate) use splice::splice;
pub(crate) use survey::Survey;
pub(crate) use texture::TextureOptions;
pub(crate) use track::{Start, TrackTextures, straight};
