//! Station names in the log.

use super::{EventKind::*, *};
use crate::{Position, testing::english};

const ROUTE: &str = "0 z_z 1 // station: Łąki; 100 z_z 0; 300 z_z 1 // station: Borki; 320 z_s 1; \
                     340 z_s 0; 400 z_z 0; 500 z_z 1; 600 z_z 0; 700 z_z 1 // station: Olszyna; 800 z_z 0";

fn named(run: &Run) -> Vec<(EventKind, &str, &str)> {
    let events = run.events.iter();
    events.filter_map(|e| Some((e.kind, e.station.as_deref()?, e.text.as_str()))).collect()
}

#[test]
fn events_and_penalties_name_their_station() {
    let run = drive(ROUTE, "0s speed 72; 740m speed 0");
    assert_eq!(
        named(&run),
        [
            (StopZoneStart, "Łąki", "stop zone begins: Łąki"),
            (Depart, "Łąki", "departs from Łąki"),
            (StopZoneEnd, "Łąki", "stop zone ends: Łąki"),
            (StopZoneStart, "Borki", "stop zone begins: Borki"),
            (StopZoneEnd, "Borki", "stop zone ends: Borki"),
            (Penalty, "Borki", "penalty: did not stop at Borki"),
            (StopZoneStart, "Olszyna", "stop zone begins: Olszyna"),
            (Stop, "Olszyna", "stops at Olszyna"),
            (End, "Olszyna", "finished at the last stop, Olszyna"),
        ]
    );
    let labels: Vec<_> = run.penalties.iter().map(|penalty| penalty.label()).map(english).collect();
    assert_eq!(labels, ["missed-horn", "missed-stop at Borki", "missed-stop"]);
}

#[test]
fn a_start_within_a_station_names_it() {
    let options = ReplayOptions { from: Position::from_metres(350.0), ..script("0s stall") };
    let run = line(ROUTE).replay(&options).unwrap();
    assert_eq!(named(&run)[0], (Start, "Borki", "EN57 stands ready at Borki, limit 110 km/h"));
}
