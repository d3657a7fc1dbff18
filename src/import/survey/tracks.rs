//! The other tracks: those of the line, its sidings, and lines that branch off.

use super::{Kind, POST_M, Surveyor, Thing, post_runs, steadied};
use crate::import::{polyline::Segments, read::Tags};

/// Tracks are side by side if no more than an island platform lies between them.
const WIDEST_GAP_M: f64 = 13.0;
const REACH_M: f64 = 40.0;
const LEAST_SIDING_M: f64 = 120.0;
/// A branch is known by passing so far out, which a plan's does so far past its turnout.
const BRANCH_BESIDE_M: f64 = 35.0;
const BRANCH_LEAD_M: f64 = 130.0;

impl Surveyor<'_> {
    /// The number of main tracks at each post. It adds the sidings and junctions to `things`.
    pub(super) fn tracks(&self, things: &mut Vec<Thing>) -> Vec<usize> {
        let live = self.shapes.iter().filter(|it| it.tags.is_live_track() && !it.tags.is_crossover);
        let spans = live.flat_map(|it| {
            it.parts.iter().flat_map(|part| part.array_windows().map(|&ends| (ends, &it.tags)))
        });
        let (ends, tags): (Vec<_>, Vec<&Tags>) = spans.unzip();
        let (rails, told) =
            (Segments::new(ends), self.runs(|tags, _| Some(usize::from(tags.tracks))));
        let (mut counts, mut sidings) = (Vec::new(), [Vec::new(), Vec::new()]);
        for at_m in self.posts_m() {
            let [left, right] =
                [-REACH_M, REACH_M].map(|beside_m| self.track.point(at_m, beside_m));
            let ahead = self.track.direction(at_m);
            let parallel = rails
                .meetings(left, right)
                .filter(|it| rails.direction(it.segment).dot(ahead).abs() > 0.97);
            let mut row = Vec::from_iter(
                parallel.map(|it| ((2.0 * it.own_share - 1.0) * REACH_M, tags[it.segment])),
            );
            row.sort_by(|a, b| a.0.total_cmp(&b.0));
            row.dedup_by(|next, last| next.0 - last.0 < 2.5);
            let mut groups =
                row.chunk_by(|a, b| b.0 - a.0 < WIDEST_GAP_M && a.1.is_tunnel == b.1.is_tunnel);
            let own =
                groups.find(|group| group.iter().any(|it| it.0.abs() < 3.0)).unwrap_or_default();
            let others = || own.iter().filter(|it| it.0.abs() >= 3.0);
            let told = told.get(told.partition_point(|it| it.0.end < at_m)).map_or(0, |it| it.1);
            let count = (1 + others().filter(|it| !it.1.is_service).count()).max(told).min(4);
            counts.push([1, 2, 3, 4].map(|it| f64::from(it == count)));
            for (votes, sign) in sidings.iter_mut().zip([-1.0, 1.0]) {
                let has_one =
                    others().any(|it| it.1.is_service && !it.1.is_tunnel && it.0 * sign > 0.0);
                votes.push([f64::from(!has_one), f64::from(has_one)]);
            }
        }
        let end_m = self.track.length_m() - POST_M;
        for (votes, is_on_left) in sidings.iter().zip([true, false]) {
            let chosen = steadied(votes, 2.0);
            let runs_m = post_runs(&chosen)
                .filter(|it| it.1 == 1)
                .map(|(it, _)| it.start.max(POST_M)..it.end.min(end_m).min(it.start + 2900.0));
            let long = runs_m.filter(|it| it.end - it.start >= LEAST_SIDING_M);
            things.extend(long.map(|along_m| Thing::new(along_m, Kind::Siding { is_on_left })));
            things.extend(self.junctions(&rails, &tags, is_on_left));
        }
        steadied(&counts, 6.0).into_iter().map(|choice| choice + 1).collect()
    }

    /// A plan's branches lead away ahead, so those that join from behind are not among them.
    fn junctions(&self, rails: &Segments, tags: &[&Tags], is_on_left: bool) -> Vec<Thing> {
        let sign = if is_on_left { -1.0 } else { 1.0 };
        let mut places_m = Vec::from_iter(self.posts_m().filter(|&at_m| {
            let [from, to] =
                [at_m, at_m + POST_M].map(|it| self.track.point(it, sign * BRANCH_BESIDE_M));
            rails.meetings(from, to).any(|met| {
                let (along, own, ahead) =
                    (rails.direction(met.segment), tags[met.segment], self.track.direction(at_m));
                let outward = -sign * ahead.perp_dot(along) / ahead.dot(along);
                (0.1..1.2).contains(&outward) && !own.is_service && !own.is_bridge && !own.is_tunnel
            })
        }));
        places_m.dedup_by(|next_m, last_m| *next_m - *last_m < 600.0);
        let roots_m =
            places_m.into_iter().map(|at_m| at_m - BRANCH_LEAD_M).filter(|&at_m| at_m > 0.0);
        roots_m.map(|at_m| Thing::new(at_m..at_m, Kind::Junction { is_on_left })).collect()
    }
}
