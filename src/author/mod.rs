//! Writing routes: the starter route, straights, curves, repeats and joining.
//!
//! A straight, a curve and a repeat each make a [`Draft`], which is printed or spliced into a route
//! file. Nothing here writes to disk, so an error leaves no partial output.

mod curve;
mod draft;
mod follow;
mod join;
mod repeat;
mod splice;
pub(crate) mod starter;
mod survey;
#[cfg(test)]
mod tests;
mod track;

pub(crate) use curve::{Bend, Curve};
pub(crate) use draft::Draft;
pub(crate) use join::{Joined, Part, join};
pub(crate) use repeat::{Extent, Pattern};
pub(crate) use splice::splice;
pub(crate) use survey::Survey;
pub(crate) use track::{TrackTextures, straight};
