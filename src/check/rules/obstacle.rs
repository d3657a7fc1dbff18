use super::prelude::*;
use crate::syntax::{Tag, TextureId};
use crate::{
    base::{Position, UNITS_PER_METRE},
    world::{
        EYE_HEIGHT_M, Face, Frames, Path, Pose, RAIL_Y_UNITS, RecordId, SPRITE_TEXEL_M,
        TRACK_X_UNITS,
        shape::{self, Plane},
    },
};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::ops::{Range, RangeInclusive};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t 0 4 -400 400 4000 -400 -200 4000 400 -200 4000 400 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         'z_p 0 0 9000 40",
    )],
    good: &[Route(
        "#t 0 4 400 400 4000 400 -200 4000 1200 -200 4000 1200 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 4 3\n\
         'z_p 0 0 9000 40",
    )],
    ..Rule::new("obstacle", Group::Geometry, Severity::Warning, check)
};

/// Lines along the train, as x and y in its frame.
const PROBE_XS: [f64; 4] = [0.0, TRACK_X_UNITS / 3.0, TRACK_X_UNITS * 2.0 / 3.0, TRACK_X_UNITS];
const PROBE_YS: [f64; 3] = [0.0, 100.0, 200.0];
/// How high the probes are over the rails.
const HEIGHTS_M: RangeInclusive<f64> = 1.0..=EYE_HEIGHT_M;

const LEAST_FOR_A_THREAD: usize = 2048;

fn check(route: &Context, findings: &mut Findings) {
    // This is the slowest rule, so it is shared out too.
    let (faces, sprites) = rayon::join(|| faces_hit(route), || sprites_hit(route));
    for (origin, at) in faces.into_iter().chain(sprites) {
        if at >= Position::START && at.plus_metres(1.0) < route.world.length {
            findings.push(route.at(origin), || {
                let record = route.record(origin);
                let noun =
                    if record.polygon().is_some() { Tag::Polygon } else { record.tag() }.called(1);
                msg!("obstacle", noun, at)
            });
        }
    }
}

fn faces_hit(route: &Context) -> Vec<(RecordId, Position)> {
    let (textures, mut frames) = (route.textures(), Frames::new(&route.world.path));
    route
        .solid_faces()
        .filter(|(face, _)| !(face.masked && textures.is_placeholder(face.texture)))
        .filter_map(|(face, plane)| Some((face.origin, face_hit(route, &mut frames, face, plane)?)))
        .collect()
}

/// Semaphores too.
fn sprites_hit(route: &Context) -> Vec<(RecordId, Position)> {
    let (world, textures) = (route.world, route.textures());
    let hit = |frames: &mut Frames, km, top_left: DVec3, texel_m: f64, texture: TextureId| {
        let picture = textures.picture(texture);
        if textures.is_placeholder(texture)
            || !reaches_train(top_left.y - picture.size().y * texel_m, top_left.y)
        {
            return None;
        }
        let at = world.path.passing_point(km, frames.of(km), top_left);
        let corner = world.path.pose(at).local(Pose::plan_of(top_left));
        let corner = DVec2::new(corner.x, RAIL_Y_UNITS - top_left.y * UNITS_PER_METRE);
        let mut texels = probes().map(|probe| (probe - corner) / (texel_m * UNITS_PER_METRE));
        let is_solid = |texel: DVec2| {
            texel.min_element() >= 0.0
                && texel.cmplt(picture.size()).all()
                && picture.is_solid_at(texel)
        };
        texels.any(is_solid).then_some(at)
    };
    let sprites = world.sprites.par_iter().with_min_len(LEAST_FOR_A_THREAD).map_init(
        || Frames::new(&world.path),
        |frames, it| Some((it.origin, hit(frames, it.km, it.top_left, it.texel_m, it.texture)?)),
    );
    let mut hits: Vec<_> = sprites.flatten_iter().collect();
    let frames = &mut Frames::new(&world.path);
    hits.extend(world.signals.iter().filter_map(|it| {
        let at = hit(frames, it.km, it.top_left, SPRITE_TEXEL_M, it.aspect.textures()[0]);
        Some((it.origin, at?))
    }));
    hits
}

fn probes() -> impl Iterator<Item = DVec2> {
    PROBE_XS.into_iter().flat_map(|x| PROBE_YS.map(|y| DVec2::new(x, y)))
}

fn reaches_train(bottom_m: f64, top_m: f64) -> bool {
    bottom_m <= *HEIGHTS_M.end() && top_m >= *HEIGHTS_M.start()
}

/// The odometer range within `reach` of `at`, limited to a fixed number of turns each way. Without
/// the limit, large walls beside a looping path would take quadratic time.
fn search_window(path: &Path, at: f64, reach: f64) -> Range<f64> {
    const MOST_TURNS: usize = 100;
    let (before, after) = path.steerings().split_at(path.steerings_before(at));
    let first = before.iter().nth_back(MOST_TURNS).map_or(f64::MIN, |s| s.at.units());
    let last = after.get(MOST_TURNS).map_or(f64::MAX, |s| s.at.units());
    first.max(at - reach)..last.min(at + reach)
}

fn face_hit(route: &Context, frames: &mut Frames, face: &Face, plane: &Plane) -> Option<Position> {
    let (min, max) = shape::bounds(&face.corners);
    if !reaches_train(min.y, max.y) {
        return None;
    }
    let centre = Pose::plan_of((min + max) / 2.0);
    let radius = centre.distance(Pose::plan_of(min)) + TRACK_X_UNITS.abs();
    let path = &route.world.path;
    let at = path.passing_point(face.km, frames.of(face.km), (min + max) / 2.0).units();
    let window = search_window(path, at, 2.0 * radius);
    let mut hit = None;
    path.legs_near(window.clone(), centre, radius, |leg| {
        let (from, to) = (leg.from_units.max(window.start), leg.to_units.min(window.end));
        let (start, end) = (leg.pose(from), leg.pose(to));
        // Fast path: most walls lie entirely on one side of the leg.
        let sides = face.corners.iter().map(|&corner| start.local(Pose::plan_of(corner)).x);
        if hit.is_some()
            || sides.clone().all(|x| x > 0.0)
            || sides.clone().all(|x| x < TRACK_X_UNITS)
        {
            return;
        }
        hit = probes().find_map(|probe| {
            let [a, b] = [start, end].map(|pose| pose.world_point(probe.extend(0.0)));
            let point = shape::segment_hit(&face.corners, plane, a, b)?;
            let solid = !face.masked
                || route.textures().picture(face.texture).is_solid_at(face.texel(point));
            solid.then(|| Position::from_units(leg.abreast(Pose::plan_of(point))))
        });
    });
    hit
}
