//! The signals, limits and sections ahead of the train, as reported to a program.

use crate::{
    replay::LiveRun,
    syntax::SectionKind,
    world::{MarkerKind, Section, TOP_SPEED_KMH, World},
};

/// The protocol's words for where each kind of section begins and ends.
const SECTIONS: [(SectionKind, &str, &str); 3] = [
    (SectionKind::StopZone, "stop-start", "stop-end"),
    (SectionKind::Horn, "horn-start", "horn-end"),
    (SectionKind::NoCurrent, "neutral-start", "neutral-end"),
];

#[derive(Clone, Copy)]
pub(super) struct Landmark {
    pub kind: &'static str,
    pub at_m: f64,
    /// The speed that it allows, or 0 if it sets none.
    pub kmh: f64,
}

/// Each list is in order along the route.
pub(super) struct Radar {
    limits: Vec<Landmark>,
    zero_limits: Vec<Landmark>,
    /// The starts and the ends of each of [`SECTIONS`].
    sections: [[Vec<Landmark>; 2]; 3],
}

impl Radar {
    pub fn new(world: &World) -> Self {
        let limits = world.markers.iter().filter_map(|marker| match marker.kind {
            MarkerKind::SpeedLimit { speed_kmh } => {
                Some(Landmark { kind: "limit", at_m: marker.at.metres(), kmh: speed_kmh })
            }
            _ => None,
        });
        let sections = SECTIONS.map(|(kind, start, end)| {
            let landmarks = |section: &Section| {
                let landmark = |kind, at_m| Landmark { kind, at_m, kmh: 0.0 };
                (
                    landmark(start, section.start.at.metres()),
                    landmark(end, section.end_at().metres()),
                )
            };
            let (starts, ends) = world.sections.of_kind(kind).map(landmarks).unzip();
            [starts, ends]
        });
        let zero_limits = limits.clone().filter(|limit| limit.kmh == 0.0).collect();
        Self { limits: limits.collect(), zero_limits, sections }
    }

    /// The next landmark of each kind, up to the end of the run.
    pub fn ahead(&self, live: &LiveRun) -> impl Iterator<Item = Landmark> {
        let (here_m, end_m) = (live.at_m(), live.end_m());
        let next = move |landmarks: &Vec<Landmark>| beyond(landmarks, here_m).first().copied();
        let limit = next(&self.limits).map(|limit| match limit.kmh {
            TOP_SPEED_KMH => Landmark { kmh: live.options.train.top_speed_kmh(), ..limit },
            _ => limit,
        });
        let all = [limit, lit_signals(live).next()]
            .into_iter()
            .chain(self.sections.as_flattened().iter().map(next))
            .chain([Some(Landmark { kind: "end", at_m: end_m, kmh: 0.0 })]);
        all.flatten().filter(move |landmark| landmark.at_m <= end_m)
    }

    /// The next place where the train must stop, or else the end of the run.
    pub fn wall_m(&self, live: &LiveRun) -> f64 {
        let here_m = live.at_m();
        let is_served = live.is_in(SectionKind::StopZone)
            && !live.section_action_pending(SectionKind::StopZone);
        let [[_, zone_ends], ..] = &self.sections;
        let fixed = [
            beyond(zone_ends, here_m).get(usize::from(is_served)),
            beyond(&self.zero_limits, here_m).first(),
        ];
        let fixed_m =
            fixed.into_iter().flatten().map(|wall| wall.at_m).fold(live.end_m(), f64::min);
        let mut nearer = lit_signals(live).take_while(|signal| signal.at_m < fixed_m);
        nearer.find(|signal| signal.kmh == 0.0).map_or(fixed_m, |red| red.at_m)
    }
}

fn beyond(landmarks: &[Landmark], here_m: f64) -> &[Landmark] {
    &landmarks[landmarks.partition_point(|landmark| landmark.at_m <= here_m)..]
}

/// The lit signals ahead, with their current aspects.
fn lit_signals(live: &LiveRun) -> impl Iterator<Item = Landmark> {
    let (first, top_kmh) = (live.next_signal(), live.options.train.top_speed_kmh());
    let signals = live.world.signals[first..].iter().zip(&live.aspects()[first..]);
    signals.filter_map(move |(signal, aspect)| {
        let kmh = aspect.here.limit_kmh()?.min(top_kmh);
        Some(Landmark { kind: "signal", at_m: signal.at.metres(), kmh })
    })
}
