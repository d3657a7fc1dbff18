//! What a catalog says of a route.

use serde::Serialize;

use super::title;
use crate::{
    base::{Message, Position, msg, round_to},
    check::{Implies, Report, Severity},
    replay::{Outcome, Run},
    route::RouteFiles,
    syntax::SectionKind,
    world::World,
};

/// A red with no more line than this behind it guards the end.
const MOST_BEYOND_RED_M: f64 = 500.0;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Facts {
    /// The route file or the plan, with the archives that it is in.
    pub path: String,
    /// A plan's `name`, or the words on the route file's first line, or its name with its folder's.
    pub title: String,
    pub length_m: f64,
    /// The name of each stop zone's station, in order. It is empty for one with no name.
    pub stations: Vec<String>,
    pub signals: usize,
    pub errors: usize,
    pub warnings: usize,
    /// How many of its lists, bitmaps and sounds are missing or broken.
    pub missing_files: usize,
    /// Whether the built-in driver gets to its end.
    pub drivable: bool,
    /// How far that driver gets.
    pub driven_m: f64,
    /// The `path` of the first route that it is a copy of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// The `path` of the earlier route that it is most like, if they have half or more in common.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version_of: Option<String>,
    /// An estimate of how much those two have in common, from 0.5 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
}

impl Facts {
    pub fn new(
        path: String,
        files: &RouteFiles,
        world: &World,
        report: &Report,
        run: Option<&Run>,
    ) -> Self {
        let zones = world.sections.of_kind(SectionKind::StopZone);
        Self {
            path,
            title: heading(files),
            length_m: round_to(world.length.metres(), 3),
            stations: zones
                .map(|zone| world.station_name(zone).unwrap_or_default().into())
                .collect(),
            signals: world.signals.len(),
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            missing_files: report.count_implying(Implies::MissingFile),
            drivable: run.is_some_and(|run| gets_to_end(world, run)),
            driven_m: run.map_or(0.0, |run| round_to(run.distance_m, 3)),
            same_as: None,
            version_of: None,
            similarity: None,
        }
    }

    pub fn drive_message(&self) -> Message {
        msg!("catalog-drive", drivable = self.drivable, at = Position::from_metres(self.driven_m))
    }

    /// Says what it is a copy or a version of, by the name that `shown` gives that one's path.
    pub fn kin_message(&self, shown: impl Fn(&str) -> String) -> Option<Message> {
        let percent = (self.similarity.unwrap_or_default() * 100.0).round().min(99.0);
        let version =
            self.version_of.as_deref().map(|it| msg!("catalog-version", name = shown(it), percent));
        self.same_as.as_deref().map(|it| msg!("catalog-copy", name = shown(it))).or(version)
    }
}

/// What its author calls a route, or else its file.
pub(crate) fn heading(files: &RouteFiles) -> String {
    files.title_line().filter(|_| files.line_name.is_none()).unwrap_or_else(|| title(files))
}

/// A run also finishes before a red that never clears, wherever that stands.
fn gets_to_end(world: &World, run: &Run) -> bool {
    let stop = Position::from_metres(run.distance_m);
    let mut ahead = world.signals.iter().filter(|signal| signal.at >= stop);
    let is_barred = ahead.find(|signal| signal.aspect.is_stop()).is_some_and(|red| {
        let mut zones = world.sections.of_kind(SectionKind::StopZone);
        ahead.next().is_some()
            || zones.any(|zone| zone.start.at > red.at)
            || world.length.since(red.at).metres() > MOST_BEYOND_RED_M
    });
    run.outcome == Outcome::Finished && !is_barred
}
