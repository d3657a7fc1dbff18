//! Rules files: the penalties and timings of the marker logic.

use super::PenaltyKind;
use crate::base::{
    Result, SourceFile, msg,
    settings::{self, Entry},
};

const VERSION: usize = 1;
/// A week, in seconds: even the longest run must end in reasonable time.
const LARGEST_TIMING: f64 = 604_800.0;
const MOST_POINTS: f64 = 1e9;

/// For one breach, or for each second of one that lasts. In the order of [`PenaltyKind`].
const POINTS: [(PenaltyKind, f64); 8] = [
    (PenaltyKind::Overspeed, 1.0),
    (PenaltyKind::SignalPassed, 1000.0),
    (PenaltyKind::MissedHorn, 100.0),
    (PenaltyKind::MissedStop, 200.0),
    (PenaltyKind::PowerInNeutral, 200.0),
    (PenaltyKind::ShpTimeout, 100.0),
    (PenaltyKind::VigilanceTimeout, 100.0),
    (PenaltyKind::PowerAgainstBrake, 50.0),
];

/// Penalties and timings. The defaults are in docs/replay.md.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    points: [f64; POINTS.len()],
    pub(crate) timings: Timings,
}

/// A field's name is its key in the file.
macro_rules! timings {
    ($($key:ident = $default:literal,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct Timings {
            $(pub $key: f64,)*
        }

        impl Timings {
            const DEFAULT: Self = Self { $($key: $default,)* };

            fn by_key(&mut self) -> Vec<(String, &mut f64)> {
                vec![$((stringify!($key).into(), &mut self.$key),)*]
            }
        }
    };
}

timings! {
    held_wait_s = 15.0,
    held_reach_m = 400.0,
    finish_reach_m = 400.0,
    shp_buzzer_s = 2.5,
    shp_brake_s = 4.5,
    vigilance_speed_kmh = 11.0,
    vigilance_interval_s = 60.0,
    vigilance_buzzer_s = 3.0,
    vigilance_brake_s = 5.0,
    stall_s = 600.0,
    timeout_s = 86_400.0,
}

impl Default for Rules {
    fn default() -> Self {
        Self { points: POINTS.map(|(_, points)| points), timings: Timings::DEFAULT }
    }
}

impl Rules {
    /// Reads the text of a rules file. What it leaves out keeps its default, and an unknown key is an error.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_source(&SourceFile::new("<rules>", text.into()))
    }

    pub(crate) fn from_source(source: &SourceFile) -> Result<Self> {
        settings::read(source, "rules", VERSION, |_, entries| {
            let mut rules = Self::default();
            for entry in entries {
                match entry.key {
                    "penalties" => {
                        let keys = POINTS.iter().map(|(kind, _)| kind.to_string());
                        set(entry, keys.zip(&mut rules.points).collect(), MOST_POINTS)?;
                    }
                    "timings" => set(entry, rules.timings.by_key(), LARGEST_TIMING)?,
                    _ => {
                        let error = entry
                            .unknown(msg!("of-rules-file"), ["version", "penalties", "timings"]);
                        return Err(error.help(msg!("rules-tables")));
                    }
                }
            }
            Ok(rules)
        })
    }

    pub(super) fn points(&self, kind: PenaltyKind) -> f64 {
        self.points[kind as usize]
    }
}

fn set(table: Entry, mut figures: Vec<(String, &mut f64)>, most: f64) -> Result<()> {
    for entry in table.table(msg!("expected-table", key = table.key))? {
        match figures.iter().position(|(key, _)| key == entry.key) {
            Some(index) => *figures[index].1 = entry.number(&(0.0..=most))?,
            None => {
                return Err(entry.unknown(
                    msg!("of-table", key = table.key),
                    figures.iter().map(|(key, _)| key.as_str()),
                ));
            }
        }
    }
    Ok(())
}
