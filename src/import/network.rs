//! The tracks of a map as a graph, and the way that a train would take through it.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{
    place::{Place, RoughPlane},
    polyline::Segments,
    read::{Feature, Tags},
};
use crate::base::{Error, Result, interrupt, msg};

/// Longer segments are cut, so that a way can begin and end near any place.
const STEP_M: f64 = 40.0;
/// Twice that of all Poland.
const MOST_TRACK_KM: f64 = 80_000.0;
/// The sharpest turn at a turnout, and at a plain point of a track.
const TURNOUT_DEG: f64 = 60.0;
const CORNER_DEG: f64 = 135.0;
/// What a reversal costs, where one is allowed.
const REVERSAL_M: f64 = 20_000.0;

/// A segment, taken as it is drawn or against that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step {
    pub segment: u32,
    pub is_forward: bool,
}

/// Segments at which a way may call, each with what that costs in metres.
pub(super) type Call = FxHashMap<u32, f64>;

pub(super) struct Network<'a> {
    pub plane: RoughPlane,
    pub segments: Segments,
    links: Vec<Link<'a>>,
    /// Every step, in the order of the places that they leave.
    leaving: Vec<(u64, Step)>,
}

struct Link<'a> {
    ends: [Place; 2],
    /// Whether each is a point of the map, and not a cut of ours.
    is_mapped: [bool; 2],
    tags: &'a Tags,
}

fn number(place: Place) -> u64 {
    u64::from(place.lat.cast_unsigned()) << 32 | u64::from(place.lon.cast_unsigned())
}

impl Step {
    pub fn reversed(self) -> Self {
        Self { is_forward: !self.is_forward, ..self }
    }
}

impl<'a> Network<'a> {
    /// None if there is no track.
    pub fn new(features: &'a [Feature]) -> Result<Option<Self>> {
        let tracks = features.iter().filter(|it| it.tags.is_track());
        let spans = tracks.flat_map(|it| {
            it.parts.iter().flat_map(|part| part.array_windows().map(|&ends| (ends, &it.tags)))
        });
        let mut spans = spans.filter(|([start, end], _)| start != end).peekable();
        let Some(plane) = spans.peek().map(|([start, _], _)| RoughPlane::about(*start)) else {
            return Ok(None);
        };
        let (mut links, mut track_km) = (Vec::new(), 0.0);
        for ([start, end], tags) in spans {
            let length_m = plane.point(start).distance(plane.point(end));
            track_km += length_m / 1000.0;
            if track_km > MOST_TRACK_KM {
                return Err(Error::limit(msg!("map-much-track", most_km = MOST_TRACK_KM)));
            }
            let count = (length_m / STEP_M).ceil() as u32;
            links.extend((0..count).map(|cut| Link {
                ends: [cut, cut + 1].map(|it| start.toward(end, f64::from(it) / f64::from(count))),
                is_mapped: [cut == 0, cut + 1 == count],
                tags,
            }));
        }
        let segments =
            Segments::new(links.iter().map(|link| link.ends.map(|it| plane.point(it))).collect());
        let steps = (0..).zip(&links).flat_map(|(segment, link)| {
            [true, false].map(|is_forward| {
                (number(link.ends[usize::from(!is_forward)]), Step { segment, is_forward })
            })
        });
        let mut leaving = Vec::from_iter(steps);
        leaving.sort_unstable();
        Ok(Some(Self { plane, segments, links, leaving }))
    }

    pub fn tags(&self, step: Step) -> &'a Tags {
        self.links[step.segment as usize].tags
    }

    /// Where a step ends, and whether that is a point of the map.
    pub fn end(&self, step: Step) -> (Place, bool) {
        let (link, end) = (&self.links[step.segment as usize], usize::from(step.is_forward));
        (link.ends[end], link.is_mapped[end])
    }

    fn direction(&self, step: Step) -> DVec2 {
        self.segments.direction(step.segment as usize) * if step.is_forward { 1.0 } else { -1.0 }
    }

    /// Each step that could follow one, with the turn that it takes and whether a train can take that.
    fn next(&self, step: Step) -> impl Iterator<Item = (Step, f64, bool)> {
        let place = number(self.end(step).0);
        let first = self.leaving.partition_point(|it| it.0 < place);
        let all = self.leaving[first..].iter().take_while(move |it| it.0 == place);
        let most_deg = if all.clone().count() > 2 { TURNOUT_DEG } else { CORNER_DEG };
        all.map(move |&(_, next)| {
            let turn_rad = self.direction(step).angle_to(self.direction(next)).abs();
            (next, turn_rad, turn_rad.to_degrees() < most_deg)
        })
    }

    pub fn is_reversal(&self, from: Step, to: Step) -> bool {
        self.next(from).any(|(next, _, is_open)| next == to && !is_open)
    }

    /// Where tracks other than sidings end.
    pub fn dead_ends(&self) -> impl Iterator<Item = Place> {
        let lone = self.leaving.chunk_by(|a, b| a.0 == b.0).filter(|steps| steps.len() == 1);
        let mut steps =
            Vec::from_iter(lone.map(|it| it[0].1).filter(|&step| !self.tags(step).is_service));
        steps.sort_by_key(|&step| step.reversed());
        steps.into_iter().map(|step| self.end(step.reversed()).0)
    }

    /// Its length, and more for a track that a through train would not take.
    fn cost_m(&self, step: Step) -> f64 {
        let (tags, ahead) = (self.tags(step), self.direction(step));
        let [start, end] = self.segments.all[step.segment as usize];
        // A plan lays its other tracks on the left.
        let (middle, right) = (start.midpoint(end), -ahead.perp());
        let has_main_on_right =
            self.segments.meetings(middle + right * 3.0, middle + right * 12.0).any(|met| {
                let other = self.links[met.segment].tags;
                other.is_live_track() && !other.is_service
            });
        let faults = [
            (!tags.is_live_track(), 10.0),
            (tags.is_service, 5.0),
            (tags.direction == if step.is_forward { -1 } else { 1 }, 0.01),
            (has_main_on_right, 0.03),
        ];
        start.distance(end) * (1.0 + faults.iter().filter(|it| it.0).map(|it| it.1).sum::<f64>())
    }

    /// The best way from the first call through the others in turn, by Dijkstra's search.
    pub fn way(&self, calls: &[Call], may_reverse: bool) -> Result<Option<Vec<Step>>> {
        /// How many calls were made, and the step that the train is on.
        type State = (usize, Step);
        let mut came_from = FxHashMap::<State, Option<State>>::default();
        let mut queue = BinaryHeap::new();
        let entry = |cost_m: f64, state: State, from: Option<State>| {
            Reverse((cost_m.to_bits(), state, from))
        };
        for (&segment, &cost_m) in &calls[0] {
            queue.extend([true, false].map(|is_forward| {
                let step = Step { segment, is_forward };
                entry(cost_m + self.cost_m(step), (1, step), None)
            }));
        }
        while let Some(Reverse((cost, state @ (made, step), from))) = queue.pop() {
            interrupt::check()?;
            if came_from.contains_key(&state) {
                continue;
            }
            came_from.insert(state, from);
            let Some(call) = calls.get(made) else {
                let states = std::iter::successors(Some(state), |state| came_from[state]);
                let mut steps = Vec::from_iter(states.map(|it| it.1));
                steps.dedup();
                steps.reverse();
                return Ok(Some(steps));
            };
            let cost_m = f64::from_bits(cost);
            queue.extend(
                call.get(&step.segment)
                    .map(|more_m| entry(cost_m + more_m, (made + 1, step), Some(state))),
            );
            for (next, turn_rad, is_open) in self.next(step).filter(|it| it.2 || may_reverse) {
                if !came_from.contains_key(&(made, next)) {
                    let turn_m = if is_open { 100.0 * turn_rad * turn_rad } else { REVERSAL_M };
                    queue.push(entry(
                        cost_m + turn_m + self.cost_m(next),
                        (made, next),
                        Some(state),
                    ));
                }
            }
        }
        Ok(None)
    }

    /// Goes on from a step as straight as it can, for about so far.
    pub fn onward(&self, step: Step, mut length_m: f64) -> impl Iterator<Item = Step> {
        let straightest = move |step: &Step| {
            let open = self.next(*step).filter(|it| it.2).map(|(next, turn_rad, _)| {
                (
                    turn_rad
                        + f64::from(self.tags(next).is_service)
                        + f64::from(!self.tags(next).is_live_track()),
                    next,
                )
            });
            let (_, next) = open.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| length_m > 0.0)?;
            let [start, end] = self.segments.all[next.segment as usize];
            length_m -= start.distance(end).max(0.1);
            Some(next)
        };
        std::iter::successors(Some(step), straightest).skip(1)
    }
}
