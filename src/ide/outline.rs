//! What an author finds the way by: a route's stations, semaphores and curves, or a list's entries.

use super::{Analysis, ListKind, explain::sided};
use crate::{
    base::{Arg, Span, ToArg, msg},
    route::TextFile,
    syntax::SectionKind,
    world::Curve,
    world::{RecordId, Section, Signal},
};

#[derive(Clone, Copy)]
pub(crate) enum LandmarkKind {
    Station,
    Semaphore,
    Curve,
    Entry,
}

pub(crate) struct Landmark {
    pub kind: LandmarkKind,
    pub name: Arg,
    pub detail: Arg,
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
        let curves = self.world.curves().map(|curve| self.curve(curve));
        let mut landmarks: Vec<Landmark> = stations.chain(semaphores).chain(curves).collect();
        landmarks.sort_by_key(|landmark| landmark.whole);
        landmarks
    }

    fn entry_landmarks(&self, kind: ListKind) -> Vec<Landmark> {
        let landmarks = self.list(kind).entries().iter().map(|entry| Landmark {
            kind: LandmarkKind::Entry,
            name: format!("{} {}", entry.number, self.name_of(entry)).to_arg(),
            detail: msg!("list-noun", list = kind.noun()).to_arg(),
            whole: entry.number_span.through(entry.file_span),
            head: entry.number_span,
        });
        landmarks.collect()
    }

    fn station(&self, zone: &Section) -> Landmark {
        let name = self.world.station_name(zone);
        let name =
            name.map_or_else(|| msg!("outline-station", at = zone.start.at).to_arg(), str::to_arg);
        let detail = match zone.end {
            Some(end) => msg!("outline-zone", from = zone.start.at, to = end.at),
            None => msg!("outline-open-zone", at = zone.start.at),
        };
        let ends = [zone.start, zone.end.unwrap_or(zone.start)].map(|marker| marker.origin);
        self.landmark(LandmarkKind::Station, name, detail, &ends)
    }

    fn semaphore(&self, signal: &Signal) -> Landmark {
        let name = msg!("outline-semaphore", name = signal.aspect.title(), at = signal.at);
        let meaning = signal.aspect.sense();
        let detail = if signal.held { msg!("outline-held", meaning).to_arg() } else { meaning };
        self.landmark(LandmarkKind::Semaphore, name, detail, &[signal.origin])
    }

    fn curve(&self, curve: Curve) -> Landmark {
        let angle = sided(curve.turn_deg(), 1, "°", ["left", "right"]);
        let name = msg!("outline-curve", angle, at = curve.stretch().start);
        let detail = msg!("outline-curve-end", at = curve.stretch().end);
        let detail = curve
            .radius_m()
            .map_or(detail.clone(), |it| msg!("outline-radius", detail, radius_m = it.round()));
        let origins: Vec<RecordId> = curve.0.iter().map(|steering| steering.origin).collect();
        self.landmark(LandmarkKind::Curve, name, detail, &origins)
    }

    fn landmark(
        &self,
        kind: LandmarkKind,
        name: impl ToArg,
        detail: impl ToArg,
        of: &[RecordId],
    ) -> Landmark {
        let record = |origin: &RecordId| &self.files.records()[origin.index()];
        let head = record(&of[0]).tag_span(&self.files.source);
        let whole = of.iter().map(|origin| record(origin).span).fold(head, |all, span| {
            Span::new(all.start().min(span.start()), all.end().max(span.end()))
        });
        Landmark { kind, name: name.to_arg(), detail: detail.to_arg(), whole, head }
    }
}
