use super::prelude::*;
use crate::{base::KMH_PER_MPS, world::Steering};

pub(super) const RULE: Rule = Rule {
    name: "sharp-curve",
    group: Group::Curves,
    level: Severity::Note,
    fixable: Fixable::No,
    implies: Implies::Nothing,
    summary: "A curve that is far too sharp for its speed limit.",
    reason: "At the limit, or the train's top speed, it pulls sideways by over 7 m/s², and a \
        real train would overturn. That is a radius under 133 m at 110 km/h. Railways allow \
        about 1.5 m/s², but routes bend harder than they do: the one published curve has a \
        radius of 146 m.",
    bad: &[Route(
        "'o 0 0 1000 100000\n\
         'o 0 200 2990 100000\n\
         'k 0 597 4950 20464 102957",
    )],
    good: &[Route(
        "'z_p 0 0 0 40\n\
         'o 0 0 1000 100000\n\
         'o 0 200 2990 100000\n\
         'k 0 597 4950 20464 102957",
    )],
    check,
};

const MOST_MPS2: f64 = 7.0;
const USUAL_MPS2: f64 = 1.5;
/// The radius is measured between turns at least this far apart, which evens out their rounding.
const CHORD_M: f64 = 8.0;
/// Turns farther apart than this are in different curves.
const STRAIGHT_M: f64 = 50.0;

struct Bend<'a> {
    from: &'a Steering,
    radius_m: f64,
    speed_kmh: f64,
}

impl Bend<'_> {
    fn pull_mps2(&self) -> f64 {
        (self.speed_kmh / KMH_PER_MPS).powi(2) / self.radius_m
    }
}

fn check(route: &Context, findings: &mut Findings) {
    let (limits, top_kmh) = (route.world.limits(), route.train.top_speed_kmh());
    let limit_kmh = |turn: &Steering| {
        let limit = limits[..limits.partition_point(|limit| limit.at <= turn.at)].last();
        limit.map_or(top_kmh, |it| it.in_force_kmh.min(top_kmh))
    };
    let least_radius_m = (top_kmh / KMH_PER_MPS).powi(2) / MOST_MPS2;
    let heading_rad =
        |turn: &Steering| turn.before.heading_rad().midpoint(turn.after.heading_rad());
    let apart_m = |a: &Steering, b: &Steering| b.at.since(a.at).metres();
    let turns: Vec<_> =
        route.world.path.steerings().iter().filter(|it| !it.is_correction).collect();
    for curve in turns.chunk_by(|a, b| apart_m(a, b) <= STRAIGHT_M) {
        let mut ahead = curve.iter().peekable();
        let bends = curve.iter().filter_map(|&from| {
            while ahead.next_if(|to| apart_m(from, to) < CHORD_M).is_some() {}
            let to = ahead.peek()?;
            let radius_m = apart_m(from, to) / (heading_rad(to) - heading_rad(from)).abs();
            // A limit may begin or end within the chord at either end of the curve.
            (radius_m < least_radius_m).then(|| Bend {
                from,
                radius_m,
                speed_kmh: limit_kmh(from).min(limit_kmh(to)),
            })
        });
        let worst = bends.max_by(|a, b| a.pull_mps2().total_cmp(&b.pull_mps2()));
        if let Some(bend) = worst.filter(|bend| bend.pull_mps2() > MOST_MPS2) {
            findings.push(route.at(bend.from.origin), || {
                let fitting_kmh = (USUAL_MPS2 * bend.radius_m).sqrt() * KMH_PER_MPS;
                say(format!(
                    "this curve has a radius of {:.0} m, and may be taken at {:.0} km/h",
                    bend.radius_m, bend.speed_kmh
                ))
                .help(format!(
                    "widen it, or put a `'z_p` of about {} km/h before it",
                    (fitting_kmh / 5.0).floor().max(1.0) * 5.0
                ))
            });
        }
    }
}
