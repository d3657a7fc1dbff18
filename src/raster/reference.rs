//! A brute-force ray caster for tests: one ray per pixel, tested against every face and sprite. It
//! shares no arithmetic with the rasterizer.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::{
    Camera, DrawOrder, Face, Frame, Rank, Sprite, Texture,
    sky::{BARE_GROUND, SKY_SLOPE},
};

pub(crate) struct Reference<'a> {
    pub faces: &'a [Face],
    pub sprites: &'a [Sprite],
    pub textures: &'a [Texture],
    pub sky: &'a Texture,
}

struct Hit {
    depth_m: f64,
    rank: Rank,
    colour: [u8; 4],
}

impl Reference<'_> {
    pub fn draw(&self, camera: &Camera, order: DrawOrder) -> Frame {
        let forward = DVec3::new(camera.forward.x, 0.0, camera.forward.y);
        let right = forward.cross(DVec3::Y);
        Frame::from_fn(camera.width, camera.height, |x, y| {
            let across = (f64::from(x) + 0.5 - f64::from(camera.width) / 2.0) / camera.focal_px;
            let horizon = f64::from(camera.height) / 2.0 - camera.horizon_up_px;
            let up = (horizon - f64::from(y) - 0.5) / camera.focal_px;
            let ray = forward + right * across + DVec3::Y * up;
            let faces = self.faces.iter().filter_map(|face| self.hit_face(face, camera.eye, ray));
            let sprites = self
                .sprites
                .iter()
                .filter_map(|sprite| self.hit_sprite(sprite, camera.eye, ray, forward));
            let hits = faces
                .chain(sprites)
                .filter(|hit| (camera.near_m..=camera.far_m).contains(&hit.depth_m));
            let top = hits.max_by(|a, b| match order {
                DrawOrder::Paint => a.rank.paint.cmp(&b.rank.paint),
                _ if (a.depth_m - b.depth_m).abs() < 1e-7 => a.rank.tie.cmp(&b.rank.tie),
                _ => b.depth_m.total_cmp(&a.depth_m),
            });
            let [r, g, b, _] = top.map_or_else(|| self.backdrop(ray, up), |hit| hit.colour);
            [r, g, b, 255]
        })
    }

    fn hit_face(&self, face: &Face, eye: DVec3, ray: DVec3) -> Option<Hit> {
        let depth_m = (face.on_plane - eye).dot(face.normal) / ray.dot(face.normal);
        let point = eye + ray * depth_m;
        let next = face.corners.iter().cycle().skip(1);
        let sides: arrayvec::ArrayVec<f64, 5> = face
            .corners
            .iter()
            .zip(next)
            .map(|(&a, &b)| (b - a).cross(point - a).dot(face.normal))
            .collect();
        let inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        let texture = &self.textures[face.texture.index()];
        let texel = DVec2::from_array(face.texel_axes.map(|axis| (point - face.anchor).dot(axis)));
        // On level ground many rays hit a texel edge exactly. The bias keeps rounding from picking
        // the side.
        let texel = (texel + 1e-7).floor().rem_euclid(texture.size());
        let colour = texture.rgba(texel.x as u32, texel.y as u32);
        (inside && (colour[3] != 0 || !face.masked)).then_some(Hit {
            depth_m,
            rank: face.rank,
            colour,
        })
    }

    fn hit_sprite(&self, sprite: &Sprite, eye: DVec3, ray: DVec3, forward: DVec3) -> Option<Hit> {
        let depth_m = (sprite.top_left - eye).dot(forward);
        let offset = eye + ray * depth_m - sprite.top_left;
        let texel = DVec2::new(offset.dot(forward.cross(DVec3::Y)), -offset.y) / sprite.texel_m;
        let texture = &self.textures[sprite.texture.index()];
        let inside = texel.cmpge(DVec2::ZERO).all() && texel.cmplt(texture.size()).all();
        let colour = inside.then(|| texture.rgba(texel.x as u32, texel.y as u32))?;
        (colour[3] != 0).then_some(Hit { depth_m, rank: sprite.rank, colour })
    }

    fn backdrop(&self, ray: DVec3, slope: f64) -> [u8; 4] {
        let place = DVec2::new((ray.x.atan2(-ray.z) / PI).rem_euclid(1.0), 1.0 - slope / SKY_SLOPE);
        let texel = (place * self.sky.size()).clamp(DVec2::ZERO, self.sky.size() - 1.0);
        if slope < 0.0 { BARE_GROUND } else { self.sky.rgba(texel.x as u32, texel.y as u32) }
    }
}
