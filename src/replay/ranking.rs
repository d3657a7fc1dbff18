//! Several drivers' runs, the best first.

use serde::Serialize;

use super::Run;

/// The runs of several driver programs, the best first.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ranking<'a> {
    pub ranking: Vec<Ranked<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Ranked<'a> {
    /// From 1.
    pub rank: usize,
    pub driver: &'a str,
    #[serde(flatten)]
    pub run: &'a Run,
}

impl<'a> Ranking<'a> {
    /// By outcome, then by penalty points, then by time. Equal runs keep their order.
    pub fn new(entries: &'a [(String, Run)]) -> Self {
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by(|(_, a), (_, b)| {
            (a.outcome as u8)
                .cmp(&(b.outcome as u8))
                .then(a.penalty_points.total_cmp(&b.penalty_points))
                .then(a.time_s.total_cmp(&b.time_s))
        });
        let ranked = (1..).zip(entries).map(|(rank, (driver, run))| Ranked { rank, driver, run });
        Self { ranking: ranked.collect() }
    }
}
