//! The run's timetable: when the train reached and left each named station.

use crate::replay::{Event, EventKind};

/// One pass through a named stop zone.
pub(super) struct Call<'a> {
    pub station: &'a str,
    /// Where the train first stood, or else where it entered the zone.
    pub at_m: f64,
    /// When it first came to rest; none if it started there or ran through.
    pub arrival_s: Option<f64>,
    /// When it last set off.
    pub departure_s: Option<f64>,
    pub is_missed: bool,
}

pub(super) fn calls(events: &[Event]) -> Vec<Call<'_>> {
    let mut calls: Vec<Call> = Vec::new();
    for event in events {
        let Some(station) = &event.station else { continue };
        match (event.kind, calls.last_mut()) {
            (EventKind::Start | EventKind::StopZoneStart, _) => calls.push(Call {
                station,
                at_m: event.at_m,
                arrival_s: None,
                departure_s: None,
                is_missed: false,
            }),
            (EventKind::Stop, Some(call)) => {
                if call.arrival_s.is_none() && call.departure_s.is_none() {
                    (call.arrival_s, call.at_m) = (Some(event.time_s), event.at_m);
                }
                call.departure_s = None;
            }
            (EventKind::Depart, Some(call)) => call.departure_s = Some(event.time_s),
            (EventKind::StopZoneEnd, Some(call)) => call.is_missed = call.departure_s.is_none(),
            _ => {}
        }
    }
    calls
}
