//! What a sprite's place says of its bitmap. A record gives only the top-left corner and the size of
//! a texel, so the height is that from the corner down to the ground, and the width is a guess.

use glam::{DVec3, Vec3Swizzles};

use super::polygons::beside_track;
use crate::{
    assets::stand_in::{Axis, Kind, Sheet},
    check::ground,
    world::{Sprite, World},
};

/// The ground under a sprite is sought among this many faces before it in the file, and after.
const NEIGHBOURS: usize = 300;
/// Nothing is drawn nearer than this to the middle of the train's track, unless it reaches over it.
const CLEARANCE_M: f64 = 1.8;

pub(super) struct SpriteUse {
    /// Its left edge, right of the middle of the track.
    left_m: f64,
    height_m: f64,
    texel_m: f64,
    is_on_platform: bool,
}

impl SpriteUse {
    pub fn of(world: &World, sprite: &Sprite) -> Self {
        let pose = world.path.pose(world.position_at(sprite.km, sprite.top_left));
        let foot = (sprite.top_left + pose.world_direction(DVec3::X * 0.4)).xz();
        let place = world.faces.partition_point(|face| face.origin < sprite.origin);
        let near = world.faces[place.saturating_sub(NEIGHBOURS)..].iter().take(2 * NEIGHBOURS);
        let floors = near.filter(|face| ground::covers(face, foot)).filter_map(|face| {
            let level_m = face.corners[0].y;
            let is_level = face.corners.iter().all(|corner| corner.y == level_m);
            (is_level && level_m < 2.0 && level_m < sprite.top_left.y).then_some(level_m)
        });
        let floor_m = floors.reduce(f64::max).unwrap_or(0.0);
        Self {
            left_m: beside_track(pose, sprite.top_left).x,
            // One that begins under the ground gets the height of a small bitmap.
            height_m: Some(sprite.top_left.y - floor_m)
                .filter(|&height_m| height_m >= 4.0 * sprite.texel_m)
                .unwrap_or(32.0 * sprite.texel_m),
            texel_m: sprite.texel_m,
            is_on_platform: floor_m > 0.2,
        }
    }
}

pub(super) fn kind(uses: &[SpriteUse]) -> Kind {
    let median = |value: fn(&SpriteUse) -> f64| median_of(uses, value);
    let (distance_m, texel_m) = (median(|it| it.left_m.abs()), median(|it| it.texel_m));
    let is_on_platform = 2 * uses.iter().filter(|it| it.is_on_platform).count() > uses.len();
    // Plants come in many sizes and coarse texels; what people made, in one size and fine ones.
    let is_made = texel_m < 0.045 && uses.iter().all(|it| it.texel_m == uses[0].texel_m);
    match median(|it| it.height_m) {
        5.5..15.0 if distance_m < 4.0 || (is_made && distance_m < 12.0) => Kind::Mast,
        1.3..2.1 if is_on_platform => Kind::Person,
        3.8..5.5 if is_on_platform || (is_made && distance_m < 12.0) => Kind::Lamp,
        2.0..3.8 if is_made && distance_m < 12.0 => Kind::Sign,
        ..3.8 if distance_m < 3.5 => Kind::Sign,
        ..3.0 => Kind::Bush,
        _ => Kind::Tree,
    }
}

pub(super) fn sheet(kind: Kind, uses: &[SpriteUse]) -> Sheet {
    let median = |value: fn(&SpriteUse) -> f64| median_of(uses, value);
    let (left_m, texel_m) = (median(|it| it.left_m), median(|it| it.texel_m));
    // Counted in texels, since one bitmap is used at several scales.
    let rows = median(|it| it.height_m / it.texel_m).round().min(Axis::MOST_TEXELS);
    let height_m = rows * texel_m;
    let wanted_m = match kind {
        // Over the track, the pole must stand clear on the right. Further right, it needs no bracket.
        Kind::Mast if height_m < 5.5 || left_m > CLEARANCE_M => 0.4,
        Kind::Mast if left_m > -CLEARANCE_M => 3.4 - left_m,
        Kind::Mast => (0.4 - left_m).min(4.0),
        Kind::Lamp => 1.2,
        Kind::Sign | Kind::Person => 0.8,
        Kind::Bush => 1.8 * height_m,
        Kind::Conifer => 0.5 * height_m,
        _ => 0.8 * height_m,
    };
    let on_left = uses.iter().filter(|it| kind != Kind::Mast && it.left_m < -CLEARANCE_M - 0.5);
    let room =
        on_left.map(|it| (-CLEARANCE_M - it.left_m) / it.texel_m).fold(Axis::MOST_TEXELS, f64::min);
    Sheet {
        across: Axis { origin: 0.0, texel_m, extent_m: wanted_m.min(room * texel_m) },
        up: Axis { origin: rows, texel_m: -texel_m, extent_m: height_m },
        is_turned: false,
        track_m: -left_m,
        faces_train: true,
        variant: 0,
    }
}

/// `uses` must not be empty.
fn median_of(uses: &[SpriteUse], value: fn(&SpriteUse) -> f64) -> f64 {
    let mut values: Vec<f64> = uses.iter().map(value).collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
