//! What an author finds the way by: a route's stations, semaphores and curves, or a list's entries.

use super::{Analysis, ListKind, explain::sided};
use crate::{
    base::{Span, round_to},
    route::TextFile,
    syntax::SectionKind,
    world::{RecordId, Section, Signal, Steering},
};

/// Turns farther apart than this belong to different curves.
const STRAIGHT_M: f64 = 200.0;

#[derive(Clone, Copy)]
pub(crate) enum LandmarkKind {
    Station,
    Semaphore,
    Curve,
    Entry,
}

pub(crate) struct Landmark {
    pub kind: LandmarkKind,
    pub name: String,
    pub detail: String,
    /// From its first record to its last.
    pub whole: Span,
    /// The word within that to put the cursor on.
    pub head: Span,
}

impl Analysis<'_> {
    /// In file order.
    pub fn landmarks(&self, file: TextFile) -> Vec<Landmark> {
        if let Some(kind) = ListKind::of(file) {
            return self.entry_landmarks(kind);
        }
        let stations =
            self.world.sections.of_kind(SectionKind::StopZone).map(|it| self.station(it));
        let semaphores = self.world.signals.iter().map(|signal| self.semaphore(signal));
        let curves = curves(self.world.path.steerings()).filter_map(|run| self.curve(run));
        let mut landmarks: Vec<Landmark> = stations.chain(semaphores).chain(curves).collect();
        landmarks.sort_by_key(|landmark| landmark.whole);
        landmarks
    }

    fn entry_landmarks(&self, kind: ListKind) -> Vec<Landmark> {
        let landmarks = self.list(kind).entries().iter().map(|entry| Landmark {
            kind: LandmarkKind::Entry,
            name: format!("{} {}", entry.number, self.name_of(entry)),
            detail: kind.noun().into(),
            whole: entry.number_span.through(entry.file_span),
            head: entry.number_span,
        });
        landmarks.collect()
    }

    fn station(&self, zone: &Section) -> Landmark {
        let name = self.world.station_name(zone);
        let name = name.map_or_else(|| format!("Station at {}", zone.start.at), String::from);
        let detail = match zone.end {
            Some(end) => format!("stop zone from {} to {}", zone.start.at, end.at),
            None => format!("stop zone from {}", zone.start.at),
        };
        let ends = [zone.start, zone.end.unwrap_or(zone.start)].map(|marker| marker.origin);
        self.landmark(LandmarkKind::Station, name, detail, &ends)
    }

    fn semaphore(&self, signal: &Signal) -> Landmark {
        let name = format!("Semaphore {} at {}", signal.aspect.name(), signal.at);
        let detail =
            format!("{}{}", if signal.held { "held; " } else { "" }, signal.aspect.meaning());
        self.landmark(LandmarkKind::Semaphore, name, detail, &[signal.origin])
    }

    /// None for corrections with no turn.
    fn curve(&self, run: &[Steering]) -> Option<Landmark> {
        let turns: Vec<&Steering> = run.iter().filter(|it| !it.is_correction).collect();
        let angle = sided(run.iter().map(Steering::turn_deg).sum(), 1, "°", ["left", "right"]);
        let name = format!("Curve {angle} at {}", turns.first()?.at);
        let mut detail = format!("to {}", run.last()?.at);
        // Without the first and the last turn, which may be half steps.
        if let [_, first, .., last, _] = turns[..] {
            let turned =
                |turn: &Steering| (turn.before.heading_rad() + turn.after.heading_rad()) / 2.0;
            let radius_m = last.at.since(first.at).metres() / (turned(last) - turned(first)).abs();
            if radius_m.is_normal() {
                detail += &format!(", radius {} m", round_to(radius_m, 0));
            }
        }
        let origins: Vec<RecordId> = run.iter().map(|steering| steering.origin).collect();
        Some(self.landmark(LandmarkKind::Curve, name, detail, &origins))
    }

    fn landmark(
        &self,
        kind: LandmarkKind,
        name: String,
        detail: String,
        of: &[RecordId],
    ) -> Landmark {
        let record = |origin: &RecordId| &self.files.records()[origin.index()];
        let head = record(&of[0]).tag_span(&self.files.source);
        let whole = of.iter().map(|origin| record(origin).span).fold(head, |all, span| {
            Span::new(all.start().min(span.start()), all.end().max(span.end()))
        });
        Landmark { kind, name, detail, whole, head }
    }
}

/// A curve ends at a straight, where it starts to turn the other way, or at its km's last `'k`.
fn curves(steerings: &[Steering]) -> impl Iterator<Item = &[Steering]> {
    let mut rest = steerings;
    std::iter::from_fn(move || {
        let first = rest.first()?;
        let goes_on = |last: &Steering, next: &Steering| {
            let is_near = next.at.since(last.at).metres() <= STRAIGHT_M;
            let is_closed = last.is_correction && last.km != next.km;
            let turns_back = !next.is_correction && next.turn_deg() * first.turn_deg() < 0.0;
            !first.is_correction && is_near && !is_closed && !turns_back
        };
        let length = 1 + rest.windows(2).take_while(|pair| goes_on(&pair[0], &pair[1])).count();
        rest.split_off(..length)
    })
}
