//! One step of time. Within it, everything acts at its own exact place and moment.

use super::{LiveRun, SHP, VIGILANCE};
use crate::{
    base::{KMH_PER_MPS, msg},
    replay::{
        AlarmState, EventKind, Outcome, PenaltyKind,
        alarm::{Alarm, SAME_TIME_S},
        course::PointKind,
        motion::{Motion, SAME_PLACE_M, State},
        rules::Timings,
        signals::Hold,
    },
    syntax::SectionKind,
    train::{Brake, Power, STEP_S},
    world::MarkerKind,
};

impl LiveRun {
    pub(super) fn simulate_step(&mut self, waiting: bool) {
        self.previous = self.now;
        let has_current =
            !(self.is_in(SectionKind::NoCurrent) || self.emergency || self.traction_cut);
        let power = if has_current { self.power } else { Power::OFF };
        let brake = if self.emergency { Brake::EMERGENCY } else { self.brake };
        self.dynamics.set_independent(self.independent);
        let acceleration_mps2 = self.dynamics.step(power, brake, self.now.speed_mps);
        let motion = Motion::new(self.now, if self.holds_speed { 0.0 } else { acceleration_mps2 });
        self.steps += 1;
        let last = motion.at_time(self.steps as f64 * STEP_S);
        if last.at_m > self.now.at_m {
            self.depart();
        }

        let reach_m = (last.at_m + SAME_PLACE_M).min(self.end_m);
        while let Some(&point) =
            self.points.get(self.next_point).filter(|point| point.at_m <= reach_m)
        {
            self.move_to(&motion, motion.at_place(point.at_m));
            self.next_point += 1;
            self.pass(&point);
            if self.outcome.is_some() {
                return;
            }
        }
        if reach_m == self.end_m {
            self.move_to(&motion, motion.at_place(self.end_m));
            let goes_on = self.end_m < self.world.length.metres() || self.options.cut_end.is_some();

            return self.end(Outcome::Finished, None, msg!("end-of-route", goes_on));
        }
        if last.speed_mps == 0.0 && self.standing_since_s.is_none() {
            self.move_to(&motion, motion.rest().unwrap_or(last));
            self.come_to_rest();
        }
        if self.outcome.is_none() {
            self.move_to(&motion, last);
            self.apply_timeouts(waiting);
        }
    }

    /// Moves on within the step, over no marker, with the alarms and penalties that time brings.
    fn move_to(&mut self, motion: &Motion, to: State) {
        while let Some((slot, state, time_s)) =
            self.next_alarm().filter(|next| next.2 <= to.time_s + SAME_TIME_S)
        {
            self.pay_until(
                motion.at_time(time_s.clamp(self.now.time_s, to.time_s.max(self.now.time_s))),
            );
            let alarm =
                self.alarms[slot].get_or_insert(Alarm::vigilance(time_s, &self.options.rules));
            alarm.state = state;
            let Alarm { line, penalty, .. } = *alarm;
            match state {
                AlarmState::Lamp => {
                    self.vigilant_since_s = time_s;
                    self.log(EventKind::Vigilance, None, msg!("event-vigilance"));
                }
                AlarmState::Buzzer => _ = self.log(EventKind::Buzzer, line, msg!("event-buzzer")),
                AlarmState::Braking => {
                    self.apply_emergency_brake(line);
                    self.judge.penalize(&self.options.rules, penalty, self.now, line);
                }
            }
        }
        self.pay_until(to);
        if to.speed_mps * KMH_PER_MPS <= self.options.rules.timings.vigilance_speed_kmh {
            self.vigilant_since_s = to.time_s;
        }
    }

    /// The alarm that changes next, what it changes to, and when.
    fn next_alarm(&self) -> Option<(usize, AlarmState, f64)> {
        let timings = &self.options.rules.timings;
        let is_watched = self.options.vigilance
            && !self.emergency
            && self.now.speed_mps * KMH_PER_MPS > timings.vigilance_speed_kmh;
        let lamp = is_watched
            .then_some((AlarmState::Lamp, self.vigilant_since_s + timings.vigilance_interval_s));
        let changes = [
            self.alarms[SHP].and_then(|alarm| alarm.next()),
            self.alarms[VIGILANCE].map_or(lamp, |alarm| alarm.next()),
        ];
        let changes = changes
            .into_iter()
            .enumerate()
            .filter_map(|(slot, change)| change.map(|(state, time_s)| (slot, state, time_s)));
        changes.min_by(|a, b| a.2.total_cmp(&b.2))
    }

    /// Moves to a state, and charges the penalties that grow with time on the way.
    fn pay_until(&mut self, to: State) {
        let (rules, from) = (&self.options.rules, self.now);
        let elapsed_s = to.time_s - from.time_s;
        if elapsed_s > SAME_TIME_S {
            self.judge.charge_speeding(
                rules,
                from,
                to,
                self.limit_kmh / KMH_PER_MPS,
                self.limit_line,
            );
            let dead =
                self.sections[SectionKind::NoCurrent as usize].map(|section| section.start.line);
            let while_powered =
                |breach: bool| if breach && self.power != Power::OFF { elapsed_s } else { 0.0 };
            let is_braking = self.brake != Brake::RELEASE || self.dynamics.is_independent_applied();
            let (in_neutral_s, against_brake_s) =
                (while_powered(dead.is_some()), while_powered(is_braking));
            self.judge.accrue(rules, PenaltyKind::PowerInNeutral, from, dead, in_neutral_s);
            self.judge.accrue(rules, PenaltyKind::PowerAgainstBrake, from, None, against_brake_s);
        }
        self.now = to;
    }

    pub(super) fn apply_emergency_brake(&mut self, line: Option<u32>) {
        if !self.emergency {
            (self.emergency, self.holds_speed) = (true, false);
            self.log(EventKind::EmergencyBrake, line, msg!("event-emergency"));
        }
    }

    pub(super) fn depart(&mut self) {
        if self.standing_since_s.take().is_some() {
            self.idle_steps = 0;
            self.log_at_station(EventKind::Depart, None, |station| {
                station.map_or(msg!("event-departs"), |name| msg!("event-departs-from", name))
            });
        }
    }

    pub(super) fn come_to_rest(&mut self) {
        if self.standing_since_s.is_some() {
            return;
        }
        self.standing_since_s = Some(self.now.time_s);
        self.serve(SectionKind::StopZone);
        let zone = self.sections[SectionKind::StopZone as usize].map(|zone| zone.start);
        self.log_at_station(
            EventKind::Stop,
            zone.map(|start| start.line),
            |station| match station {
                Some(name) => msg!("event-stops-at", name),
                None if zone.is_some() => msg!("event-stops-in-zone"),
                None => msg!("event-stops"),
            },
        );

        let reach_m = self.ahead_m(self.options.rules.timings.finish_reach_m);
        let mut in_reach = self.world.signals[self.next_signal..]
            .iter()
            .take_while(|signal| signal.at.metres() <= reach_m);
        let red = in_reach.find(|signal| signal.aspect.is_stop());
        if let Some(red) = red.filter(|red| !self.has_stop_before(red.at.metres())) {
            self.end(Outcome::Finished, Some(red.origin.line), msg!("end-before-red"));
        } else if let Some(zone) = zone.filter(|&zone| Some(zone) == self.terminus) {
            let text =
                self.station().map_or(msg!("end-last-stop"), |name| msg!("end-last-station", name));
            self.end(Outcome::Finished, Some(zone.line), text);
        }
    }

    fn ahead_m(&self, distance_m: f64) -> f64 {
        self.now.at_m + distance_m + SAME_PLACE_M
    }

    /// Whether standing here will clear the next semaphore.
    pub(crate) fn stand_would_clear_signal(&self) -> bool {
        let reach_m = self.ahead_m(self.options.rules.timings.held_reach_m);
        self.signals.holds.get(self.next_signal) == Some(&Hold::Station)
            && (self.is_in(SectionKind::StopZone)
                || self.world.signals[self.next_signal].at.metres() <= reach_m)
    }

    /// Clears a held signal, or ends the run, once enough time has passed.
    fn apply_timeouts(&mut self, waiting: bool) {
        let Timings { held_wait_s, stall_s, timeout_s, .. } = self.options.rules.timings;
        if let Some(since_s) = self.standing_since_s {
            if self.now.time_s - since_s + SAME_TIME_S >= held_wait_s
                && self.stand_would_clear_signal()
            {
                self.set_signal(self.next_signal, Hold::None);
            }
            let for_air = self.dynamics.waits_for_air() && self.brake == Brake::RELEASE;
            let for_dispatcher = self.signals.holds.get(self.next_signal)
                == Some(&Hold::Dispatcher)
                || self.ordered_kmh == Some(0.0);
            if !(waiting || for_air || for_dispatcher) {
                self.idle_steps += 1;
                if self.idle_steps as f64 * STEP_S + SAME_TIME_S >= stall_s {
                    self.stall();
                }
            }
        }
        if self.now.time_s + SAME_TIME_S >= timeout_s {
            self.end(Outcome::Timeout, None, msg!("end-timeout"));
        }
    }

    /// Ends the run, and names the record that keeps the train where it is, if one does.
    pub(super) fn stall(&mut self) {
        let reach_m = self.ahead_m(self.options.rules.timings.finish_reach_m);
        let mut near =
            self.points[self.next_point..].iter().take_while(|point| point.at_m <= reach_m);
        let barrier = near.find_map(|point| match point.kind {
            PointKind::Marker(MarkerKind::SpeedLimit { speed_kmh: 0.0 }) => {
                Some((point.origin.line, "before-zero"))
            }
            PointKind::Marker(MarkerKind::Begin(SectionKind::StopZone))
                if self.now.speed_mps == 0.0 && !self.is_in(SectionKind::StopZone) =>
            {
                Some((point.origin.line, "before-stop"))
            }
            PointKind::Signal(index) if self.signals.shown[index].is_stop() => {
                Some((point.origin.line, "before-red"))
            }
            _ => None,
        });
        let cause = (self.sections[SectionKind::NoCurrent as usize]
            .map(|section| (section.start.line, "no-current")))
        .or(self.limit_line.filter(|_| self.limit_kmh == 0.0).map(|line| (line, "under-zero")))
        .or(barrier);
        let text = msg!("end-stalled", cause = cause.map_or("none", |(_, cause)| cause));
        self.end(Outcome::Stalled, cause.map(|(line, _)| line), text);
    }
}
