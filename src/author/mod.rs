//! Writing routes: the starter route, straights, curves, repeats, cutting and joining.
//!
//! A straight, a curve and a repeat each make a [`Draft`], which is printed or spliced into a route
//! file. Nothing here writes to disk, so an error leaves no partial output.

mod bring;
pub(crate) mod curve;
mod cut;
mod dice;
pub(crate) mod draft;
pub(crate) mod follow;
mod guide;
mod join;
mod lists;
mod repeat;
mod splice;
pub(crate) mod starter;
mod survey;
#[cfg(test)]
mod tests;
mod texture;
pub(crate) mod track;

pub(crate) use curve::{Bend, Curve};
pub(crate) use cut::{cut, keep_stretch};
pub(crate) use dice::Dice;
pub(crate) use draft::Draft;
pub(crate) use guide::Guide;
pub(crate) use join::{Joined, Part, join, listed_number, pick};
pub(crate) use lists::Additions;
pub(crate) use repeat::{Extent, Pattern};
pub(crate) use splice::splice;
pub(crate) use survey::{Survey, is_ground, plan_points, reach_units};
pub(crate) use texture::TextureOptions;
pub(crate) use track::{TrackTextures, straight};
