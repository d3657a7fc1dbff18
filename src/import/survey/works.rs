//! Bridges, tunnels and earthworks, and the roads and streams that cross the line.

use std::ops::Range;

use super::{Kind, Surveyor, Thing};
use crate::{
    import::read::{Tags, Waterway},
    plan::OVERBRIDGE_M,
};

/// A shorter tunnel is the underside of a road.
const LEAST_TUNNEL_M: f64 = 30.0;
const LEAST_EARTHWORK_M: f64 = 30.0;
const MOST_BRIDGE_M: f64 = 990.0;
/// A plan's bridge has water or a road under all of it. A longer one over land becomes a bank with openings.
const MOST_LAND_BRIDGE_M: f64 = 50.0;
/// Ways that cross the line nearer together than this are one.
const SAME_WAY_M: f64 = 16.0;
/// Between two things that touch on the map, since rounding must not make them overlap.
const GAP_M: f64 = 1.5;

impl Surveyor<'_> {
    pub(super) fn works(&self) -> Vec<Thing> {
        let runs = |says: fn(&Tags) -> bool| {
            Vec::from_iter(self.runs(|tags, _| says(tags).then_some(())).into_iter().map(|it| it.0))
        };
        let (tunnels_m, bridges_m) =
            (runs(|it| it.is_tunnel), runs(|it| it.is_bridge && !it.is_tunnel));
        let mut all = Vec::new();
        let earthworks = [
            (runs(|it| it.is_cutting && !it.is_tunnel && !it.is_bridge), Kind::Cutting),
            (
                runs(|it| it.is_embankment && !it.is_cutting && !it.is_tunnel && !it.is_bridge),
                Kind::Embankment,
            ),
        ];
        for (runs_m, kind) in earthworks {
            let long = runs_m.into_iter().filter(|it| it.end - it.start >= LEAST_EARTHWORK_M);
            all.extend(long.map(|along_m| Thing::new(inset(&along_m), kind.clone())));
        }
        let mut across = Vec::new();
        for along_m in &tunnels_m {
            if along_m.end - along_m.start < LEAST_TUNNEL_M {
                across.push(about(
                    along_m.start.midpoint(along_m.end),
                    OVERBRIDGE_M,
                    Kind::Overbridge,
                ));
            } else {
                all.push(Thing::new(inset(along_m), Kind::Tunnel));
            }
        }
        let crossers = self.crossers();
        let within = |along_m: &Range<f64>| {
            let [first, last] = [along_m.start - 3.0, along_m.end + 3.0]
                .map(|end_m| crossers.partition_point(|it| it.0 < end_m));
            &crossers[first..last]
        };
        for along_m in &bridges_m {
            let under = Vec::from_iter(
                within(along_m).iter().filter(|it| !it.1.is_tunnel && !it.1.is_crossing()),
            );
            let has_river = under.iter().any(|it| it.1.waterway == Some(Waterway::River));
            let (length_m, has_water) =
                (along_m.end - along_m.start, under.iter().any(|it| it.1.waterway.is_some()));
            if length_m > MOST_LAND_BRIDGE_M && !has_river && !under.is_empty() {
                all.push(Thing::new(inset(along_m), Kind::Embankment));
                across.extend(under.iter().filter_map(|(at_m, tags)| underpass(*at_m, tags)));
                continue;
            }
            let kind = Kind::Bridge { is_over_road: !has_water && !under.is_empty() };
            let count = (length_m / MOST_BRIDGE_M).ceil();
            let spans_m = (0..count as u32)
                .map(|span| along_m.start + (f64::from(span) + 0.5) * length_m / count);
            across.extend(spans_m.map(|middle_m| {
                about(middle_m, (length_m / count - GAP_M).max(5.0), kind.clone())
            }));
        }
        let is_in = |runs_m: &[Range<f64>], at_m: f64| {
            runs_m
                .get(runs_m.partition_point(|it| it.end + 3.0 < at_m))
                .is_some_and(|it| it.start - 3.0 < at_m)
        };
        let levels_m = Vec::from_iter(
            crossers.iter().filter(|it| it.1.is_crossing()).map(|it| it.0 - 8.0..it.0 + 8.0),
        );
        let open =
            crossers.iter().filter(|it| !is_in(&tunnels_m, it.0) && !is_in(&bridges_m, it.0));
        across.extend(open.filter_map(|&(at_m, tags)| match tags {
            _ if tags.is_crossing() => Some(about(at_m, 0.0, Kind::Crossing)),
            _ if tags.is_path || tags.waterway == Some(Waterway::Ditch) => None,
            _ if tags.is_bridge => Some(about(at_m, OVERBRIDGE_M, Kind::Overbridge)),
            // A deep tunnel does not show.
            _ if tags.is_tunnel && tags.layer < -1 => None,
            _ if tags.is_tunnel || tags.waterway.is_some() => underpass(at_m, tags),
            _ if tags.is_road && !is_in(&levels_m, at_m) => Some(about(at_m, 0.0, Kind::Crossing)),
            _ => None,
        }));
        across.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
        across.dedup_by(|next, last| {
            next.kind == last.kind
                && next.at_m - last.at_m < SAME_WAY_M
                && next.length_m <= SAME_WAY_M
        });
        make_way(&mut across);
        all.extend(across);
        all
    }

    /// Each way that crosses the track, and each level crossing on it, in order.
    fn crossers(&self) -> Vec<(f64, &Tags)> {
        let (track, mut all) = (self.track, Vec::new());
        for (tags, part) in
            self.shapes.iter().flat_map(|it| it.parts.iter().map(|part| (&it.tags, part)))
        {
            if let [point] = part[..]
                && tags.is_crossing()
            {
                let found = track.locate(point, 3.0 + self.trace.accuracy.tolerance_m);
                all.extend(found.map(|it| (it.0, tags)));
            } else if tags.is_road
                || tags.is_path
                || tags.waterway.is_some()
                || tags.is_live_track()
            {
                for &[from, to] in part.array_windows() {
                    // A track that crosses at a small angle is one of the line's own.
                    let is_across = |segment| {
                        track.segments.direction(segment).perp_dot((to - from).normalize()).abs()
                            > if tags.is_track() { 0.3 } else { 0.1 }
                    };
                    let met = track.segments.meetings(from, to).filter(|it| is_across(it.segment));
                    all.extend(met.map(|it| (track.at_m(it.segment, it.share), tags)));
                }
            }
        }
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all
    }
}

/// A plan's roads and streams run square across, so two that cross at one place are set side by side.
fn make_way(across: &mut [Thing]) {
    let margin_m = |thing: &Thing| match thing.kind {
        Kind::Crossing => 6.2,
        Kind::Overbridge => 2.0,
        _ => 0.0,
    } + GAP_M;
    for next in 1..across.len() {
        let [last, next] = across.get_disjoint_mut([next - 1, next]).expect("they differ");
        let overlap_m = last.along_m().end + margin_m(last) + margin_m(next) - next.at_m;
        if (0.0..SAME_WAY_M).contains(&overlap_m) && last.kind != next.kind {
            // The smaller gives way.
            if next.length_m > 2.0 * SAME_WAY_M {
                (next.at_m, next.length_m) = (next.at_m + overlap_m, next.length_m - overlap_m);
            } else {
                next.at_m += overlap_m;
            }
        }
    }
}

fn underpass(at_m: f64, tags: &Tags) -> Option<Thing> {
    let length_m = match tags.waterway {
        Some(Waterway::River) => 15.0,
        Some(Waterway::Stream) => 5.0,
        None if !tags.is_path => 9.0,
        _ => return None,
    };
    Some(about(at_m, length_m, Kind::Bridge { is_over_road: tags.waterway.is_none() }))
}

fn about(middle_m: f64, length_m: f64, kind: Kind) -> Thing {
    Thing { at_m: middle_m - length_m / 2.0, length_m, kind }
}

fn inset(along_m: &Range<f64>) -> Range<f64> {
    along_m.start + GAP_M..along_m.end - GAP_M
}
