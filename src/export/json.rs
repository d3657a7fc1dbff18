//! The `world` of a route's JSON: where everything ends up, for programs that only read.

use std::io::{self, Write};

use glam::DVec3;
use serde::Serialize;

use super::Format;
use super::Input;
use crate::{
    assets::Textures,
    base::{
        Position,
        json::{self, Streamed},
        round_to,
    },
    route::stored::Stored,
    syntax::SectionKind,
    syntax::Tag,
    world::{Pose, World},
};

pub(super) const FORMAT: Format = Format {
    name: "json",
    about: "Records, comments and lists, and the world that they make",
    is_binary: false,
    decodes_text: true,
    can_be_read_back: true,
    is_package: false,
    is_playable: false,
    is_drivable: false,
    is_scene: false,
    write: Some(write),
    files: None,
};

/// In metres: X right of the start, Y up from the rails, and the start heading along -Z.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "World"))]
pub(crate) struct WorldJson<'a> {
    length_m: f64,
    /// From the comments `// credit:`.
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    /// The start, then just after each `'o` and `'k`.
    path: Streamed<'a, PathPoint>,
    /// In file order.
    polygons: Streamed<'a, Polygon>,
    /// In file order.
    sprites: Streamed<'a, Sprite>,
    /// In the order in which the train meets them.
    signals: Streamed<'a, Signal>,
    /// The stop zones, in order.
    stations: Vec<Station<'a>>,
    /// In the order in which the train meets them, with `'o` and `'k`.
    markers: Vec<Marker>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PathPoint {
    at_m: f64,
    /// On the rails' level, under the driver.
    position: [f64; 3],
    /// Positive to the right. It keeps counting past a full turn.
    heading_deg: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Polygon {
    line: u32,
    texture: i64,
    vertices: Vec<[f64; 3]>,
    /// (0, 0) is the bitmap's top-left corner and (1, 1) its bottom-right. They repeat.
    uvs: Vec<[f64; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Sprite {
    line: u32,
    texture: i64,
    top_left: [f64; 3],
    /// Width and height.
    size: [f64; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Signal {
    line: u32,
    at_m: f64,
    /// `S1` to `S13a`, or `dark`. A held signal shows it once it is released.
    aspect: &'static str,
    held: bool,
    top_left: [f64; 3],
    pictures: SignalPictures,
}

/// The texture numbers of what a semaphore shows.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct SignalPictures {
    /// On the approach: red, if it is held.
    pub first: i64,
    /// Its aspect as written.
    pub cleared: i64,
    /// What takes the place of `cleared` in the second half of each second, if it flashes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flashing: Option<i64>,
}

impl SignalPictures {
    pub fn of(signal: &crate::world::Signal) -> Self {
        let [lit, unlit] = signal.aspect.textures();
        Self {
            first: signal.first_aspect().textures()[0].0,
            cleared: lit.0,
            flashing: (unlit != lit).then_some(unlit.0),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Station<'a> {
    /// Of its first marker.
    line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// Where the stop zone begins.
    at_m: f64,
    /// Where it ends, or the route does.
    end_m: f64,
    /// Its middle, on the rails' level under the driver.
    position: [f64; 3],
    #[serde(skip)]
    pub middle: Position,
}

impl<'a> Station<'a> {
    pub fn all(world: &'a World) -> impl Iterator<Item = Self> {
        world.sections.of_kind(SectionKind::StopZone).map(|zone| {
            let (start, end) = (zone.start.at, zone.end.map_or(world.length, |end| end.at));
            let middle = Position::from_units(start.units().midpoint(end.units()));
            Self {
                line: zone.start.origin.line,
                name: world.station_name(zone),
                at_m: tidy(start.metres()),
                end_m: tidy(end.metres()),
                position: point(world.path.pose(middle).ground()),
                middle,
            }
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Marker {
    line: u32,
    tag: &'static str,
    at_m: f64,
}

pub(crate) fn write(input: &Input, out: &mut dyn Write) -> io::Result<()> {
    let world = WorldJson {
        credit: input.files.credit(),
        ..WorldJson::new(input.world, (input.textures)())
    };
    // Small writes go straight to a buffer, and not each through a virtual call.
    let mut out = io::BufWriter::new(out);
    json::write(&mut out, &Stored::new(input.files, world).map_err(io::Error::other)?)?;
    out.flush()
}

/// To a micrometre.
fn tidy(value: f64) -> f64 {
    round_to(value, 6)
}

fn point(point: DVec3) -> [f64; 3] {
    point.to_array().map(tidy)
}

impl<'a> WorldJson<'a> {
    fn new(world: &'a World, textures: &'a Textures) -> Self {
        let steerings = world.path.steerings();
        let turns = steerings
            .iter()
            .map(|s| (s.origin, if s.is_correction { Tag::Correction } else { Tag::Turn }, s.at));
        let mut markers: Vec<Marker> =
            (world.markers.iter().map(|marker| (marker.origin, marker.kind.tag(), marker.at)))
                .chain(turns)
                .map(|(origin, tag, at)| Marker {
                    line: origin.line,
                    tag: tag.text(),
                    at_m: tidy(at.metres()),
                })
                .collect();
        markers.sort_by(|a, b| a.at_m.total_cmp(&b.at_m).then(a.line.cmp(&b.line)));
        Self {
            length_m: tidy(world.length.metres()),
            credit: None,
            path: Streamed::new(move || {
                let poses = [(Position::START, Pose::START)]
                    .into_iter()
                    .chain(steerings.iter().map(|s| (s.at, s.after)));
                poses.map(|(at, pose)| PathPoint {
                    at_m: tidy(at.metres()),
                    position: point(pose.ground()),
                    heading_deg: tidy(pose.heading_rad().to_degrees()),
                })
            }),
            polygons: Streamed::new(move || {
                world.faces.iter().map(|face| {
                    let uv = |&corner| {
                        (face.texel(corner) / textures.picture(face.texture).size())
                            .to_array()
                            .map(tidy)
                    };
                    Polygon {
                        line: face.origin.line,
                        texture: face.texture.0,
                        vertices: face.corners.iter().copied().map(point).collect(),
                        uvs: face.corners.iter().map(uv).collect(),
                    }
                })
            }),
            sprites: Streamed::new(move || {
                world.sprites.iter().map(|sprite| Sprite {
                    line: sprite.origin.line,
                    texture: sprite.texture.0,
                    top_left: point(sprite.top_left),
                    size: (textures.picture(sprite.texture).size() * sprite.texel_m)
                        .to_array()
                        .map(tidy),
                })
            }),
            signals: Streamed::new(move || {
                world.signals.iter().map(|signal| Signal {
                    line: signal.origin.line,
                    at_m: tidy(signal.at.metres()),
                    aspect: signal.aspect.name(),
                    held: signal.held,
                    top_left: point(signal.top_left),
                    pictures: SignalPictures::of(signal),
                })
            }),
            stations: Station::all(world).collect(),
            markers,
        }
    }
}
