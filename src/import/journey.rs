//! The way between the stations that were asked for on a map, and the stations along it.

use glam::DVec2;

use super::{
    Request, names,
    network::{Call, Network, Step},
    place::{Place, Plane},
    polyline::Polyline,
    read::{Corridor, Feature, Rank},
    trace::{Accuracy, DEVIATIONS, Stop, Trace, noise_m},
};
use crate::base::{Error, Result, file_name, msg, quoted};

/// A station's point lies no farther than this from its nearest track, and its other tracks within the width.
const STATION_REACH_M: f64 = 150.0;
const STATION_WIDTH_M: f64 = 50.0;
/// Points with one name are one station within the first, and with different names within the second.
const SAME_NAME_M: f64 = 1500.0;
const SAME_PLACE_M: f64 = 110.0;
/// The way goes on so far past its ends, for their platforms.
const BEYOND_M: f64 = 350.0;
const REVERSING_M: f64 = 3000.0;
const TOLERANCE_M: f64 = 2.5;

/// A point that stands for a station, or else the end of a track.
#[derive(Clone)]
struct Mark {
    names: Vec<String>,
    key: String,
    rank: Rank,
    place: Place,
    /// To the nearest track.
    track_m: f64,
}

struct Planner<'a> {
    network: Network<'a>,
    stations: Vec<Mark>,
}

/// The line, and the land that is seen from it.
pub(super) fn trace(
    name: &str,
    features: &[Feature],
    request: &Request,
) -> Result<(Trace, Corridor)> {
    let network = Network::new(features)?
        .ok_or_else(|| Error::usage(msg!("map-no-railway", name = file_name(name))))?;
    let stations = features.iter().filter_map(|feature| Mark::of(feature, &network)).collect();
    let planner = Planner { network, stations };
    let [from, to] = [&request.from, &request.to]
        .map(|it| it.as_deref().map(|it| planner.named(it)).transpose());
    let vias = request.via.iter().map(|it| planner.named(it)).collect::<Result<Vec<_>>>()?;
    match (from?, to?) {
        (Some(from), Some(to)) => planner.between(&[vec![from], vias, vec![to]].concat()),
        (from, to) => planner.only_line([from, to], &vias),
    }
}

/// The names of the stations that lie on a track.
pub(super) fn station_names(features: &[Feature]) -> Result<Vec<String>> {
    let Some(network) = Network::new(features)? else { return Ok(Vec::new()) };
    Ok(features
        .iter()
        .filter_map(|it| Some(Mark::of(it, &network)?.names.swap_remove(0)))
        .collect())
}

impl Mark {
    fn of(Feature { tags, parts }: &Feature, network: &Network) -> Option<Self> {
        let rank = tags.stop()?;
        let names = Vec::from_iter(
            [&tags.name, &tags.english_name].into_iter().flatten().map(|it| it.to_string()),
        );
        let degrees = parts.iter().flatten().map(|place| place.degrees());
        let [min, max] =
            degrees.fold([DVec2::MAX, DVec2::MIN], |[min, max], it| [min.min(it), max.max(it)]);
        let place = Place::new(min.y.midpoint(max.y), min.x.midpoint(max.x));
        let track_m =
            network.segments.nearest(network.plane.point(place), STATION_REACH_M)?.beside_m.abs();
        Some(Self { key: names::key(names.first()?), names, rank, place, track_m })
    }

    fn reach_m(&self) -> f64 {
        self.track_m + STATION_WIDTH_M
    }

    fn name(&self) -> String {
        quoted(self.names.first().map_or("", String::as_str))
    }
}

impl Planner<'_> {
    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.stations.iter().map(|it| it.names[0].as_str())
    }

    /// Every point of that name, which may be in more than one town.
    fn named(&self, typed: &str) -> Result<Vec<&Mark>> {
        let key = names::key(typed);
        let marks = Vec::from_iter(
            self.stations.iter().filter(|it| it.names.iter().any(|it| names::key(it) == key)),
        );
        if marks.is_empty() { Err(names::unknown(typed, self.names())) } else { Ok(marks) }
    }

    fn call(&self, marks: &[&Mark]) -> Call {
        let (network, mut call) = (&self.network, Call::default());
        for mark in marks {
            for foot in network.segments.near(network.plane.point(mark.place), mark.reach_m()) {
                let cost_m = call.entry(foot.segment as u32).or_insert(f64::MAX);
                *cost_m = cost_m.min(3.0 * foot.beside_m.abs());
            }
        }
        call
    }

    fn between(&self, asked: &[Vec<&Mark>]) -> Result<(Trace, Corridor)> {
        let (from, to) = (asked[0][0], asked[asked.len() - 1][0]);
        if from.key == to.key && !from.key.is_empty() {
            return Err(Error::usage(msg!("import-same-station", name = from.name())));
        }
        let calls = Vec::from_iter(asked.iter().map(|marks| self.call(marks)));
        let way = self.network.way(&calls, true)?;
        let (from, to) = (from.name(), to.name());
        let way = way.ok_or_else(|| Error::usage(msg!("import-not-connected", from, to)))?;
        let Some([step, _]) = way.array_windows().find(|[a, b]| self.network.is_reversal(*a, *b))
        else {
            return Ok(self.along(&way, asked));
        };
        let point = |place| self.network.plane.point(place);
        // A train would go on to the next station, and reverse there.
        let onward = [*step].into_iter().chain(self.network.onward(*step, REVERSING_M));
        let points = Vec::from_iter(onward.map(|step| point(self.network.end(step).0)));
        let away_m = |mark: &&Mark| {
            let each = (0..)
                .zip(&points)
                .map(|(steps, &it)| point(mark.place).distance(it) as u64 + steps);
            each.min()
        };
        let near = self.stations.iter().min_by_key(away_m).map_or(from.clone(), Mark::name);
        Err(Error::usage(msg!("import-reversal", from, to, near)))
    }

    /// From end to end, if all the stations lie on one way. With fewer than two, all the tracks' ends must.
    fn only_line(
        &self,
        given: [Option<Vec<&Mark>>; 2],
        vias: &[Vec<&Mark>],
    ) -> Result<(Trace, Corridor)> {
        let end = |place| Mark {
            names: Vec::new(),
            key: String::new(),
            rank: Rank::Position,
            place,
            track_m: 0.0,
        };
        let has_stations = self.stations.iter().any(|it| it.key != self.stations[0].key);
        let marks = if has_stations {
            self.stations.clone()
        } else {
            self.network.dead_ends().map(end).collect()
        };
        let several = || {
            let has_end = given.iter().any(Option::is_some);
            let message =
                if has_end { msg!("import-other-end") } else { msg!("import-several-lines") };
            names::listing(Error::usage(message), self.names())
        };
        let point = |mark: &Mark| self.network.plane.point(mark.place);
        let farthest = |from: &Mark, among: &[usize]| {
            among.iter().copied().max_by_key(|&it| point(&marks[it]).distance(point(from)) as u64)
        };
        let all = Vec::from_iter(0..marks.len());
        let first =
            given.iter().flatten().next().map(|it| it[0]).or(marks.first()).ok_or_else(several)?;
        let far = farthest(first, &all).ok_or_else(several)?;
        let other = farthest(&marks[far], &all).unwrap_or(far);
        let ends = if given.iter().any(Option::is_some) {
            [far; 2]
        } else {
            [far.min(other), far.max(other)]
        };

        // The way between two ends, and the marks that it misses.
        let tried = |ends: [usize; 2]| {
            let [from, to] =
                [0, 1].map(|end| given[end].clone().unwrap_or(vec![&marks[ends[end]]]));
            let found = self.between(&[&[from], vias, &[to]].concat()).ok()?;
            let (Trace { line, plane, .. }, _) = &found;
            let reach_m =
                |mark: &Mark| if has_stations { mark.reach_m() } else { 4.0 * STATION_WIDTH_M };
            let missed = all.iter().copied().filter(|&it| {
                line.locate(plane.point(marks[it].place), reach_m(&marks[it])).is_none()
            });
            Some((Vec::from_iter(missed), ends, found))
        };
        // The ends of a line that bends back are not the farthest apart.
        let mut best = tried(ends).ok_or_else(several)?;
        for _ in 0..4 {
            let (missed, [from, to], _) = &best;
            let [Some(new_from), Some(new_to)] =
                [from, to].map(|&end| farthest(&marks[end], missed))
            else {
                break;
            };
            let better = [[new_from, *to], [*from, new_to]]
                .into_iter()
                .filter_map(tried)
                .min_by_key(|it| it.0.len());
            best = better.filter(|it| it.0.len() < missed.len()).ok_or_else(several)?;
        }
        if best.0.is_empty() { Ok(best.2) } else { Err(several()) }
    }

    fn along(&self, way: &[Step], asked: &[Vec<&Mark>]) -> (Trace, Corridor) {
        let network = &self.network;
        let mut steps =
            Vec::from_iter(network.onward(way[0].reversed(), BEYOND_M).map(Step::reversed));
        steps.reverse();
        steps.extend(way.iter().copied().chain(network.onward(way[way.len() - 1], BEYOND_M)));
        let start = network.end(steps[0].reversed()).0;
        let plane = Plane::about(start);
        let (mut points, mut ways) = (vec![DVec2::ZERO], Vec::new());
        for (index, &step) in steps.iter().enumerate() {
            let (place, is_mapped) = network.end(step);
            if is_mapped || index + 1 == steps.len() {
                points.push(plane.point(place));
                ways.push((network.tags(step).clone(), step.is_forward));
            }
        }
        let line = Polyline::through(&points);
        let tolerance_m = TOLERANCE_M
            .max(if line.is_dense() { DEVIATIONS * noise_m(&points) } else { 0.0 })
            .min(15.0);
        let ends = [&asked[0], &asked[asked.len() - 1]].map(|marks| marks[0].key.as_str());
        let stops = self.stops(&line, plane, ends);
        let ends_at_stop = ends.map(|key| !key.is_empty() && !stops.is_empty());
        let corridor =
            Corridor::along(&Vec::from_iter(steps.iter().map(|&step| network.end(step).0)));
        let accuracy =
            Accuracy { tolerance_m, is_recorded: false, is_noisy: tolerance_m > TOLERANCE_M };
        (Trace { plane, line, ways, stops, ends_at_stop, accuracy }, corridor)
    }

    /// The stations on a line, from the one with the first key to that with the second.
    fn stops(&self, line: &Polyline, plane: Plane, ends: [&str; 2]) -> Vec<Stop> {
        let located = self
            .stations
            .iter()
            .filter_map(|it| Some((line.locate(plane.point(it.place), it.reach_m() + 1.0)?.0, it)));
        let mut located = Vec::from_iter(located);
        located.sort_by_key(|(_, mark)| (!ends.contains(&mark.key.as_str()), mark.rank));
        let mut kept: Vec<(f64, &Mark)> = Vec::new();
        for (at_m, mark) in located {
            let is_known = kept.iter().any(|(other_m, other)| {
                let within_m = match () {
                    _ if other.key == mark.key => SAME_NAME_M,
                    _ if ends.contains(&mark.key.as_str()) => 0.0,
                    _ if mark.rank.max(other.rank) == Rank::Position => 3.0 * SAME_PLACE_M,
                    _ => SAME_PLACE_M,
                };
                (other_m - at_m).abs() < within_m
            });
            kept.extend((!is_known).then_some((at_m, mark)));
        }
        kept.sort_by(|a, b| a.0.total_cmp(&b.0));
        let first = kept.iter().position(|it| it.1.key == ends[0]).unwrap_or(0);
        let last =
            kept.iter().rposition(|it| it.1.key == ends[1]).map_or(kept.len(), |last| last + 1);
        let stop = |&(at_m, mark): &(f64, &Mark)| Stop {
            names: mark.names.clone(),
            at_m,
            is_halt: mark.rank != Rank::Station,
            ..Stop::default()
        };
        kept[first.min(last)..first.max(last)].iter().map(stop).collect()
    }
}
