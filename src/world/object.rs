//! The records that a person sees as one thing, such as the walls and the roof of a house.

use glam::DVec3;

use super::{World, shape};
use crate::{base::UNITS_PER_METRE, syntax::Record};

/// Parts that are nearer than this touch.
const TOUCH_UNITS: f64 = 0.1 * UNITS_PER_METRE;
/// A larger polygon is a backdrop or a slope, which touches all that stands before it.
const LARGEST_UNITS: f64 = 80.0 * UNITS_PER_METRE;
const MOST_PARTS: usize = 64;
/// How far away in the file a part is sought.
const NEAR_RECORDS: usize = 200;

fn part_corners(record: &Record) -> Option<&[DVec3]> {
    let corners = record.polygon().filter(|it| !it.is_ground())?.corners();
    let (min, max) = shape::bounds(corners);
    (!corners.is_empty() && (max - min).max_element() < LARGEST_UNITS).then_some(corners)
}

/// In file order. Polygons of one km belong together if they share an edge, or if they touch and are
/// written next to each other, as a roof with eaves is. A section is both its markers.
pub(crate) fn object(records: &[Record], world: &World, index: usize) -> Vec<usize> {
    let markers =
        world.sections.all.iter().map(|it| {
            Vec::from_iter([it.start].into_iter().chain(it.end).map(|it| it.origin.index()))
        });
    let mut all = markers.into_iter().find(|it| it.contains(&index)).unwrap_or(vec![index]);
    let mut next = 0;
    while let Some(&part) = all.get(next).filter(|_| all.len() < MOST_PARTS) {
        next += 1;
        let Some(own) = part_corners(&records[part]) else { continue };
        let near = part.saturating_sub(NEAR_RECORDS)..records.len().min(part + NEAR_RECORDS);
        for other in near.filter(|&it| records[it].km == records[part].km) {
            let Some(corners) = part_corners(&records[other]).filter(|_| !all.contains(&other))
            else {
                continue;
            };
            let is_shared =
                |corner: &&DVec3| own.iter().any(|it| it.distance(**corner) < TOUCH_UNITS);
            let ((min, max), (own_min, own_max)) = (shape::bounds(corners), shape::bounds(own));
            let touches = (min.max(own_min) - max.min(own_max)).max_element() < TOUCH_UNITS;
            if corners.iter().filter(is_shared).count() > 1 || touches && other.abs_diff(part) == 1
            {
                all.push(other);
            }
        }
    }
    all.sort_unstable();
    all
}

/// Which of the `new` records is the one that had an index among the `old`, if it is still there.
pub(crate) fn successor(old: &[Record], index: usize, new: &[Record]) -> Option<usize> {
    let (own, is_same) =
        (old.get(index)?, |a: &Record, b: &Record| a.km == b.km && a.body == b.body);
    let head = old.iter().zip(new).take_while(|(a, b)| is_same(a, b)).count();
    let tail = old[head..]
        .iter()
        .rev()
        .zip(new[head..].iter().rev())
        .take_while(|(a, b)| is_same(a, b))
        .count();
    if index < head {
        return Some(index);
    } else if index >= old.len() - tail {
        return Some(index + new.len() - old.len());
    }
    let changed = head..new.len() - tail;
    let unchanged =
        changed.clone().filter(|&it| is_same(&new[it], own)).min_by_key(|it| it.abs_diff(index));
    // It may itself have been edited. Then it is the only new record of its kind that is near.
    let is_new =
        |it: &usize| !old[head..old.len() - tail].iter().any(|other| is_same(other, &new[*it]));
    let alike = changed
        .filter(|&it| new[it].tag() == own.tag() && new[it].km == own.km)
        .take(NEAR_RECORDS)
        .filter(is_new);
    unchanged.or_else(|| alike.min_by_key(|it| it.abs_diff(index)))
}
