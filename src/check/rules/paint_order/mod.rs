mod level;

use super::prelude::*;
use crate::{
    base::UNITS_PER_METRE,
    raster::Texture,
    syntax::{Record, Surface},
    world::{
        SPRITE_TEXEL_M,
        shape::{self, Plane},
    },
};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

pub(super) const RULE: Rule = Rule {
    name: "paint-order",
    group: Group::Order,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A record that the game will paint over something that is in front of it.",
    reason: "The game paints a km's records in file order, so what is behind must come first. We \
        compare each with the few just before it, as seen from 30 m before both. It paints \
        far kms first, so a km's ground also covers the track or platform of a later km that \
        it reaches under by over half a metre. `render \
        --order paint` shows the effect.",
    bad: &[Route(
        "#t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    good: &[Route(
        "#t 0 4 400 400 9000 400 -200 9000 2000 -200 9000 2000 400 9000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         #t 0 4 400 400 4000 400 -200 4000 2000 -200 4000 2000 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3",
    )],
    check,
};

const COMPARED: usize = 3;
const LOOK_FROM_UNITS: f64 = 6000.0;

fn check(route: &Context, findings: &mut Findings) {
    level::check(route, findings);
    let mut earlier: ArrayVec<(&Record, Upright), COMPARED> = ArrayVec::new();
    for record in route.records() {
        let Some(later) = Upright::of(route, record) else { continue };
        earlier.retain(|(other, _)| other.km == record.km);
        if let Some((hiding, _)) = earlier.iter().find(|(_, upright)| upright.hides(&later)) {
            findings.push(Place::Record(record), || {
                say(format!(
                    "this is behind line {}, but the game will paint it on top",
                    hiding.line
                ))
                .help("within a km, write far and outer things first")
            });
        }
        if earlier.is_full() {
            earlier.remove(0);
        }
        earlier.push((record, later));
    }
}

/// A wall or a sprite, in its km's frame.
struct Upright<'a> {
    corners: ArrayVec<DVec3, 5>,
    centre: DVec3,
    nearest_z: f64,
    /// A sprite's picture, and the side of its texels.
    sprite: Option<(&'a Texture, f64)>,
}

impl<'a> Upright<'a> {
    fn of(route: &Context<'a>, record: &Record) -> Option<Self> {
        let (corners, sprite): (ArrayVec<_, 5>, _) = match &record.body {
            // Skip ground, which may be painted first, and masked faces, which are costly to test.
            Body::Polygon(polygon) if polygon.surface == Surface::Opaque => {
                (polygon.corners().iter().copied().collect(), None)
            }
            Body::Sprite(sprite) if !route.textures().is_placeholder(sprite.texture) => {
                let (picture, texel) = (
                    route.textures().picture(sprite.texture),
                    SPRITE_TEXEL_M * UNITS_PER_METRE * sprite.scale,
                );
                let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                    .map(|uv| sprite.top_left + (uv * picture.size() * texel).extend(0.0));
                (corners.into_iter().collect(), Some((picture, texel)))
            }
            _ => return None,
        };
        let nearest_z = corners.iter().map(|corner| corner.z).reduce(f64::min)?;
        Some(Self { centre: shape::centre(&corners), corners, nearest_z, sprite })
    }

    fn is_solid_at(&self, point: DVec3) -> bool {
        self.sprite.is_none_or(|(picture, texel)| {
            picture.is_solid_at((point - self.corners[0]).truncate() / texel)
        })
    }

    /// Whether it stands between the driver and the middle of `other`.
    fn hides(&self, other: &Self) -> bool {
        if self.nearest_z >= other.centre.z || self.centre.x * other.centre.x < 0.0 {
            return false;
        }
        let eye = DVec3::Z * (self.nearest_z.min(other.nearest_z) - LOOK_FROM_UNITS);
        // The ray stops just short, so that a sign on this wall does not count as hidden.
        let hit = Plane::of(&self.corners).and_then(|plane| {
            shape::segment_hit(&self.corners, &plane, eye, eye.lerp(other.centre, 0.99))
        });
        hit.is_some_and(|point| self.is_solid_at(point) && other.is_solid_at(other.centre))
    }
}
