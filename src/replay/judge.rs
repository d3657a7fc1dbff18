//! The log of a run, and its penalties.

use std::sync::Arc;

use super::{Event, EventKind, Outcome, Penalty, PenaltyKind, Rules, Run, motion::State};
use crate::{
    base::{KMH_PER_MPS, Message, Voice, msg, round_to},
    route::SourceMap,
};

/// Speeds closer than this to the limit are on it.
const ON_THE_LIMIT_MPS: f64 = 1e-9;

#[derive(Clone, Default)]
pub(super) struct Judge {
    sources: Arc<SourceMap>,
    pub events: Vec<Event>,
    pub penalties: Vec<Penalty>,
    /// The penalties that are still growing, by their index.
    ongoing: Vec<(PenaltyKind, usize)>,
}

impl Judge {
    pub fn new(sources: Arc<SourceMap>) -> Self {
        Self { sources, ..Self::default() }
    }

    pub fn log(
        &mut self,
        kind: EventKind,
        when: State,
        record_line: Option<u32>,
        message: Message,
    ) -> &mut Event {
        let source = record_line.map(|line| self.sources.line(line));
        self.events.push_mut(Event {
            kind,
            time_s: round_to(when.time_s, 6),
            at_m: round_to(when.at_m, 6),
            speed_kmh: round_to(when.speed_mps * KMH_PER_MPS, 6),
            line: source.as_ref().map(|it| it.line),
            file: source.and_then(|it| it.file),
            record_line,
            aspect: None,
            limit_kmh: None,
            station: None,
            text: Voice::default().say(&message),
            message: message.into(),
            sound: None,
        })
    }

    pub fn ongoing(&self) -> impl Iterator<Item = &Penalty> {
        self.ongoing.iter().map(|&(_, index)| &self.penalties[index])
    }

    /// An offence with a fixed price. One that costs nothing is no penalty.
    pub fn penalize(&mut self, rules: &Rules, kind: PenaltyKind, when: State, line: Option<u32>) {
        if rules.points(kind) > 0.0 {
            self.open(kind, when, line, rules.points(kind), None);
        }
    }

    /// `line` is that of the stop zone's first marker.
    pub fn penalize_missed_stop(
        &mut self,
        rules: &Rules,
        when: State,
        line: u32,
        station: Option<&str>,
    ) {
        let kind = PenaltyKind::MissedStop;
        if rules.points(kind) > 0.0 {
            self.open(kind, when, Some(line), rules.points(kind), station.map(String::from));
        }
    }

    /// An offence that is paid by `amount`, from `when` on. An amount of 0 ends it.
    pub fn accrue(
        &mut self,
        rules: &Rules,
        kind: PenaltyKind,
        when: State,
        line: Option<u32>,
        amount: f64,
    ) {
        let points = amount * rules.points(kind);
        match self.ongoing.iter().position(|(open, _)| *open == kind) {
            Some(index) if points > 0.0 => self.penalties[self.ongoing[index].1].points += points,
            Some(index) => _ = self.ongoing.swap_remove(index),
            None if points > 0.0 => {
                self.ongoing.push((kind, self.penalties.len()));
                self.open(kind, when, line, points, None);
            }
            None => {}
        }
    }

    /// The excess speed over a stretch in which the speed changes evenly and the limit does not.
    pub fn charge_speeding(
        &mut self,
        rules: &Rules,
        from: State,
        to: State,
        limit_mps: f64,
        line: Option<u32>,
    ) {
        let [first, last] = [from, to].map(|state| state.speed_mps - limit_mps);
        let (high, low) = (first.max(last), first.min(last));
        let mean_mps = match high > ON_THE_LIMIT_MPS {
            true if low < 0.0 => high * high / (high - low) / 2.0,
            true => (high + low) / 2.0,
            false => 0.0,
        };
        self.accrue(
            rules,
            PenaltyKind::Overspeed,
            from,
            line,
            mean_mps * KMH_PER_MPS * (to.time_s - from.time_s),
        );
    }

    fn open(
        &mut self,
        kind: PenaltyKind,
        when: State,
        line: Option<u32>,
        points: f64,
        station: Option<String>,
    ) {
        let offence = match &station {
            Some(station) => msg!("missed-station", station),
            None => kind.message().part("event"),
        };
        let event = self.log(EventKind::Penalty, when, line, msg!("event-penalty", offence));
        event.station.clone_from(&station);
        let Event { time_s, at_m, line, record_line, .. } = *event;
        let file = event.file.clone();
        self.penalties.push(Penalty {
            kind,
            points,
            time_s,
            at_m,
            line,
            file,
            record_line,
            station,
        });
    }

    pub fn verdict(&self, outcome: Outcome, time_s: f64, distance_m: f64) -> Run {
        let rounded =
            |penalty: &Penalty| Penalty { points: round_to(penalty.points, 6), ..penalty.clone() };
        let penalties: Vec<Penalty> = self.penalties.iter().map(rounded).collect();
        Run {
            outcome,
            time_s: round_to(time_s, 6),
            distance_m: round_to(distance_m, 6),
            penalty_points: round_to(penalties.iter().map(|penalty| penalty.points).sum(), 6),
            penalties,
            events: self.events.clone(),
        }
    }
}
