use super::prelude::*;
use crate::{
    base::KMH_PER_MPS,
    world::{Bend, Steering},
};

pub(super) const RULE: Rule = Rule {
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
    ..Rule::new("sharp-curve", Group::Curves, Severity::Note, check)
};

const MOST_MPS2: f64 = 7.0;
const USUAL_MPS2: f64 = 1.5;

fn check(route: &Context, findings: &mut Findings) {
    let (limits, top_kmh) = (route.world.limits(), route.train.top_speed_kmh());
    let limit_kmh = |turn: &Steering| {
        let limit = limits[..limits.partition_point(|limit| limit.at <= turn.at)].last();
        limit.map_or(top_kmh, |it| it.in_force_kmh.min(top_kmh))
    };
    // A limit may begin or end within the bend at either end of the curve.
    let speed_kmh = |bend: &Bend| limit_kmh(bend.from).min(limit_kmh(bend.to));
    let pull_mps2 = |bend: &Bend| (speed_kmh(bend) / KMH_PER_MPS).powi(2) / bend.radius_m;
    let least_radius_m = (top_kmh / KMH_PER_MPS).powi(2) / MOST_MPS2;
    for curve in route.world.windings() {
        let bends = curve.bends().filter(|bend| bend.radius_m < least_radius_m);
        let worst = bends.max_by(|a, b| pull_mps2(a).total_cmp(&pull_mps2(b)));
        if let Some(bend) = worst.filter(|bend| pull_mps2(bend) > MOST_MPS2) {
            findings.push(route.at(bend.from.origin), || {
                let fitting_kmh = (USUAL_MPS2 * bend.radius_m).sqrt() * KMH_PER_MPS;
                msg!(
                    "sharp-curve",
                    radius_m = fixed(bend.radius_m, 0),
                    speed_kmh = fixed(speed_kmh(&bend), 0),
                    fitting_kmh = (fitting_kmh / 5.0).floor().max(1.0) * 5.0
                )
            });
        }
    }
}
