//! What each marker and semaphore does when the train passes it.

use super::{LiveRun, OpenSection, SHP};
use crate::{
    base::{Message, msg},
    replay::{
        EventKind, Outcome, PenaltyKind,
        alarm::Alarm,
        course::{Point, PointKind},
        signals::Hold,
    },
    syntax::SectionKind,
    world::{MarkerKind, SoundCue, marker_limit_kmh},
};

impl LiveRun {
    /// What lies behind the start sets the limit, the open sections and the looped sounds, with no
    /// event and no penalty. A semaphore abreast of the start counts as behind it.
    pub(super) fn take_starting_state(&mut self) {
        let mut looping = Vec::new();
        let points = self.points.clone();
        let behind = points.partition_point(|point| point.at_m < self.now.at_m);
        for point in &points[..behind] {
            match point.kind {
                PointKind::Signal(index) => self.leave_behind(index),
                PointKind::Marker(MarkerKind::Sound(cue)) if cue.looped => {
                    looping.push((point.origin.line, cue))
                }
                PointKind::Marker(MarkerKind::Silence) => looping.clear(),
                PointKind::Marker(MarkerKind::SpeedLimit { speed_kmh }) => {
                    self.set_limit(marker_limit_kmh(speed_kmh), point.origin.line)
                }
                PointKind::Marker(MarkerKind::Begin(kind)) => _ = self.open(kind, point),
                PointKind::Marker(MarkerKind::End(kind)) => self.sections[kind as usize] = None,
                PointKind::Marker(_) => {}
            }
        }
        let (waits, limit_kmh) = (self.dynamics.waits_for_air(), self.limit_kmh);
        let what = msg!("event-ready", train = self.options.train.name(), waits);
        let text = |station: Option<&str>| {
            let state = station.map_or(what.clone(), |station| msg!("at-station", what, station));
            msg!("event-start", state, limit_kmh)
        };
        self.log_at_station(EventKind::Start, None, text).limit_kmh = Some(limit_kmh);
        looping.into_iter().for_each(|(line, cue)| self.play(line, cue));

        self.next_point = behind;
        self.serve(SectionKind::StopZone);
        while let Some(point) =
            points.get(self.next_point).filter(|point| point.at_m == self.now.at_m)
        {
            self.next_point += 1;
            match point.kind {
                PointKind::Signal(index) => self.leave_behind(index),
                PointKind::Marker(_) => self.pass(point),
            }
            self.serve(SectionKind::StopZone);
        }
        if self.now.at_m >= self.end_m {
            self.end(Outcome::Finished, None, msg!("end-no-track"));
        }
    }

    fn leave_behind(&mut self, index: usize) {
        self.next_signal = index + 1;
        let signal = &self.world.signals[index];
        if let Some(limit_kmh) = signal.in_force_kmh.filter(|_| !signal.aspect.is_stop()) {
            self.set_limit(limit_kmh, signal.origin.line);
        }
    }

    pub(super) fn pass(&mut self, point: &Point) {
        let line = point.origin.line;
        match point.kind {
            PointKind::Signal(index) => self.pass_signal(index, line),
            PointKind::Marker(MarkerKind::SpeedLimit { speed_kmh }) => {
                self.set_limit(marker_limit_kmh(speed_kmh), line);
                let limit_kmh = self.limit_kmh;
                self.log(EventKind::SpeedLimit, Some(line), msg!("event-limit", limit_kmh))
                    .limit_kmh = Some(limit_kmh);
            }
            PointKind::Marker(MarkerKind::Sound(cue)) => self.play(line, cue),
            PointKind::Marker(MarkerKind::Silence) => {
                _ = self.log(EventKind::SoundStop, Some(line), msg!("loops-stop"))
            }
            PointKind::Marker(MarkerKind::Magnet) => {
                self.alarms[SHP].get_or_insert(Alarm::shp(
                    self.now.time_s,
                    line,
                    &self.options.rules,
                ));
                self.log(EventKind::Shp, Some(line), msg!("marker-magnet"));
            }
            PointKind::Marker(MarkerKind::Begin(kind)) => {
                if self.open(kind, point) {
                    self.log_section(
                        kind,
                        section_events(kind).0,
                        line,
                        msg!("section-begins", section = kind),
                    );
                }
            }
            PointKind::Marker(MarkerKind::End(kind)) => self.close(kind, line),
        }
    }

    fn pass_signal(&mut self, index: usize, line: u32) {
        let aspect = self.signals.shown[index];
        let passes = !aspect.is_stop();
        let limit_kmh =
            self.world.signals[index].in_force_kmh.filter(|_| passes).map(|limit_kmh| {
                self.set_limit(limit_kmh, line);
                self.limit_kmh
            });
        self.next_signal = index + 1;
        let event = self.log(
            EventKind::Signal,
            Some(line),
            msg!("event-signal", aspect = aspect.title(), meaning = aspect.sense()),
        );
        (event.aspect, event.limit_kmh) = (Some(aspect.name()), limit_kmh);
        if !passes {
            self.judge.penalize(
                &self.options.rules,
                PenaltyKind::SignalPassed,
                self.now,
                Some(line),
            );
            self.end(Outcome::SignalPassed, Some(line), msg!("end-signal-passed"));
        }
    }

    pub(super) fn set_signal(&mut self, index: usize, hold: Hold) {
        if self.signals.holds.get(index).is_some_and(|&old| old != hold) {
            self.signals.set(&self.world.signals, index, hold);
            let (aspect, line) = (self.signals.shown[index], self.world.signals[index].origin.line);
            let text =
                msg!("event-signal-changed", aspect = aspect.title(), meaning = aspect.sense());
            self.log(EventKind::SignalChanged, Some(line), text).aspect = Some(aspect.name());
        }
    }

    fn set_limit(&mut self, limit_kmh: f64, line: u32) {
        self.limit_kmh =
            if limit_kmh.is_finite() { limit_kmh } else { self.options.train.top_speed_kmh() };
        self.limit_line = Some(line);
    }

    fn play(&mut self, line: u32, cue: SoundCue) {
        let text = msg!("event-sound", number = cue.id.0, looped = cue.looped);
        self.log(EventKind::Sound, Some(line), text).sound = Some(cue);
    }

    /// False if the train is in such a section already.
    fn open(&mut self, kind: SectionKind, start: &Point) -> bool {
        let is_new = !self.is_in(kind);
        self.sections[kind as usize]
            .get_or_insert(OpenSection { start: start.origin, served: false });
        is_new
    }

    pub(super) fn serve(&mut self, kind: SectionKind) {
        self.sections[kind as usize].iter_mut().for_each(|section| section.served = true);
    }

    fn close(&mut self, kind: SectionKind, line: u32) {
        let Some(OpenSection { start, served }) = self.sections[kind as usize] else { return };
        self.log_section(kind, section_events(kind).1, line, msg!("section-ends", section = kind));
        self.sections[kind as usize] = None;
        let rules = &self.options.rules;
        match kind {
            SectionKind::Horn if !served => {
                self.judge.penalize(rules, PenaltyKind::MissedHorn, self.now, Some(start.line));
            }
            SectionKind::StopZone if !served => {
                let station = self.world.station_named_at(start);
                self.judge.penalize_missed_stop(rules, self.now, start.line, station);
            }
            _ => {}
        }
    }

    fn log_section(&mut self, section: SectionKind, event: EventKind, line: u32, text: Message) {
        if section == SectionKind::StopZone {
            self.log_at_station(event, Some(line), |station| match station {
                Some(name) => msg!("named", what = text, name),
                None => text,
            });
        } else {
            self.log(event, Some(line), text);
        }
    }
}

fn section_events(kind: SectionKind) -> (EventKind, EventKind) {
    match kind {
        SectionKind::Horn => (EventKind::HornStart, EventKind::HornEnd),
        SectionKind::StopZone => (EventKind::StopZoneStart, EventKind::StopZoneEnd),
        SectionKind::NoCurrent => (EventKind::NeutralStart, EventKind::NeutralEnd),
    }
}
