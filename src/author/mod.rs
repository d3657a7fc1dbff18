//! Writing routes: the starter route, straights, curves, repeats, cutting and joining.
//!
//! A straight, a curve and a repeat each make a [`Draft`], which is printed or spliced into a route
//! file. Nothing here writes to disk, so an error leaves no partial output.

pub(crate) mod arc;
#[cfg(feature = "cli")]
mod bring;
#[cfg(feature = "cli")]
mod curve;
#[cfg(feature = "cli")]
mod cut;
mod dice;
#[cfg(feature = "cli")]
mod draft;
pub(crate) mod follow;
mod guide;
pub(crate) mod helm;
#[cfg(feature = "cli")]
mod join;
#[cfg(feature = "cli")]
mod lists;
pub(crate) mod padding;
pub(crate) mod placed;
#[cfg(feature = "cli")]
mod repeat;
#[cfg(feature = "cli")]
mod splice;
#[cfg(feature = "cli")]
pub(crate) mod starter;
#[cfg(feature = "cli")]
mod survey;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod texture;
#[cfg(feature = "cli")]
mod track;

#[cfg(feature = "cli")]
pub(crate) use curve::{Bend, Curve};
#[cfg(feature = "cli")]
pub(crate) use cut::{cut, keep_stretch};
pub(crate) use dice::Dice;
#[cfg(feature = "cli")]
pub(crate) use draft::Draft;
pub(crate) use guide::{Ground, Guide};
#[cfg(feature = "cli")]
pub(crate) use join::{Joined, Part, join, pick};
#[cfg(feature = "cli")]
pub(crate) use lists::Additions;
#[cfg(feature = "cli")]
pub(crate) use repeat::{Extent, Pattern};
#[cfg(feature = "cli")]
pub(crate) use splice::splice;
#[cfg(feature = "cli")]
pub(crate) use survey::Survey;
#[cfg(feature = "cli")]
pub(crate) use texture::TextureOptions;
#[cfg(feature = "cli")]
pub(crate) use track::{Start, TrackTextures, straight};
