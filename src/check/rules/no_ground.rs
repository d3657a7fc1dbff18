use std::cell::OnceCell;

use glam::{DVec2, DVec3, Vec3Swizzles};
use static_aabb2d_index::{Control, StaticAABB2DIndex};

use super::prelude::*;
use crate::{
    base::Position,
    check::ground,
    world::{Face, Path, TRACK_X_UNITS},
};

pub(super) const RULE: Rule = Rule {
    bad: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n\
         #t_p 40000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    good: &[Route(
        "#t_p 0 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6\n\
         #t_p 20000 4 -400 400 0 -400 400 20000 400 400 20000 400 400 0 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6",
    )],
    ..Rule::new("no-ground", Group::Geometry, Severity::Warning, check)
};

const LONGEST_GAP_M: f64 = 25.0;
const LONGEST_TAIL_M: f64 = 200.0;

fn check(route: &Context, findings: &mut Findings) {
    let (world, faces) = (route.world, route.ground());
    let Some(first) = faces.first() else { return };
    let red = world.signals.iter().find(|it| it.aspect.is_stop() && it.at > Position::START);
    let end_m = red.map_or(world.length, |red| red.at).metres();
    // A few faces can span thousands of kilometres, so the number of probes follows theirs.
    let step_m = LONGEST_GAP_M.max(end_m / (4000 + 8 * faces.len()) as f64);
    let mut report = |face: &Face, from_m: f64, to_m: f64| {
        findings.push(route.at(face.origin), || {
            let [from, to] = [from_m, to_m].map(Position::from_metres);
            msg!("no-ground", from, to)
        });
    };

    let mut probe = Probe { path: &world.path, faces, last: 0, index: OnceCell::new() };
    // The last face under the train, and where the gap after it begins.
    let (mut before, mut gap_m) = (None, None);
    let end_m = (end_m - 0.01).max(0.0);
    let (steps, mut previous_m) = ((end_m / step_m).ceil() as usize, 0.0);
    for at_m in (0..=steps).map(|step| end_m.min(step as f64 * step_m)) {
        match (probe.face_at(at_m), gap_m) {
            (None, None) => gap_m = Some(probe.edge_m(previous_m, at_m)),
            (None, Some(_)) => {}
            (Some(face), None) => before = Some(face),
            (Some(face), Some(from_m)) => {
                let to_m = probe.edge_m(at_m, previous_m);
                if to_m - from_m > LONGEST_GAP_M {
                    report(before.unwrap_or(face), from_m, to_m);
                }
                (before, gap_m) = (Some(face), None);
            }
        }
        previous_m = at_m;
    }
    let allowed_m = if red.is_some() && before.is_some() { LONGEST_GAP_M } else { LONGEST_TAIL_M };
    if let Some(from_m) = gap_m.filter(|from_m| end_m - from_m > allowed_m) {
        report(before.unwrap_or(first), from_m, end_m);
    }
}

/// Finds a face under the train.
struct Probe<'a> {
    path: &'a Path,
    faces: &'a [&'a Face],
    /// The face that was found last. The next is nearly always soon after it.
    last: usize,
    /// Built on the first miss, which a sound route does not have.
    index: OnceCell<StaticAABB2DIndex<f64>>,
}

impl<'a> Probe<'a> {
    const TRIED_FIRST: usize = 256;

    fn face_at(&mut self, at_m: f64) -> Option<&'a Face> {
        // A little on, since pieces begin and meet at whole units.
        let pose = self.path.pose(Position::from_metres(at_m + 0.001));
        let point = pose.world_point(DVec3::X * TRACK_X_UNITS / 2.0).xz();
        let tried = if self.index.get().is_some() { 1 } else { Self::TRIED_FIRST };
        let mut soon = (self.last..self.faces.len()).take(tried);
        let found = soon.find(|&face| ground::covers(self.faces[face], point));
        self.last = found.or_else(|| self.search(point))?;
        Some(self.faces[self.last])
    }

    fn search(&self, point: DVec2) -> Option<usize> {
        let index = self.index.get_or_init(|| {
            let boxes = self.faces.iter().map(|face| ground::footprint(face));
            crate::world::shape::index_of(self.faces.len(), 16, boxes)
        });
        let (mut found, mut tried) = (None, 0);
        index.visit_query(point.x, point.y, point.x, point.y, &mut |face| {
            tried += 1;
            // Thousands of boxes on one spot would take quadratic time; they count as ground.
            if tried < 4 * Self::TRIED_FIRST && !ground::covers(self.faces[face], point) {
                return Control::Continue;
            }
            found = Some(face);
            Control::Break(())
        });
        found
    }

    /// Where the ground ends, between a place on it and one off it.
    fn edge_m(&mut self, mut on_m: f64, mut off_m: f64) -> f64 {
        while (on_m - off_m).abs() > 0.1 {
            let middle_m = on_m.midpoint(off_m);
            *(if self.face_at(middle_m).is_some() { &mut on_m } else { &mut off_m }) = middle_m;
        }
        on_m.midpoint(off_m)
    }
}
