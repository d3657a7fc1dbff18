//! The read-only view of a route: its records, and where they put things.

use std::ops::Range;

use super::Route;
use crate::{base::SourceFile, route::SourceLine};
use crate::{
    base::{Position, Result},
    syntax::Record,
    world::{Marker, Pose, Signal},
};

/// Where the train is at one place on the route.
///
/// World space is in metres: X right of the start, Y up from the rails, and the start heading along -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathPoint {
    /// The place on the route.
    pub at: Position,
    /// On the rails' level under the driver, in world space.
    pub position: [f64; 3],
    /// Positive to the right. It keeps counting past a full turn.
    pub heading_deg: f64,
}

impl PathPoint {
    fn new(at: Position, pose: Pose) -> Self {
        Self {
            at,
            position: pose.ground().to_array(),
            heading_deg: pose.heading_rad().to_degrees(),
        }
    }
}

impl Route {
    /// Where the last thing on the route is passed.
    pub fn length(&self) -> Position {
        self.world.length
    }

    /// How many records were read.
    pub fn record_count(&self) -> usize {
        self.records().len()
    }

    /// In file order.
    pub fn records(&self) -> &[Record] {
        self.files.records()
    }

    /// In the order in which the train meets them.
    pub fn signals(&self) -> &[Signal] {
        &self.world.signals
    }

    /// In the order in which the train meets them. Turns and corrections are in [`Route::path`].
    pub fn markers(&self) -> &[Marker] {
        &self.world.markers
    }

    /// The start, each place just after an `'o` or a `'k`, and the end. The path is straight between them.
    pub fn path(&self) -> impl Iterator<Item = PathPoint> {
        let turns =
            self.world.path.steerings().iter().map(|turn| PathPoint::new(turn.at, turn.after));
        let start = PathPoint::new(Position::START, Pose::START);
        [start].into_iter().chain(turns).chain([self.path_at(self.length())])
    }

    /// The path at one place. Before the start and past the end it goes straight on.
    pub fn path_at(&self, at: Position) -> PathPoint {
        PathPoint::new(at, self.world.path.pose(at))
    }

    /// Where the train passes one of its records: for a polygon, its nearest corner.
    pub fn position_of(&self, record: &Record) -> Position {
        self.world.position_of(record)
    }

    /// The index in [`Route::records`] of the record that is written on a line, or wrapped on to it.
    /// For a plan, it is the first record that this line of the plan makes.
    /// The error names a line near by that has one.
    pub fn record_on_line(&self, line: u32) -> Result<usize> {
        self.files.records_on(None, line).map(|records| records[0])
    }

    /// All the records of a line, which may be in one of a plan's parts.
    pub(crate) fn records_on(&self, line: &SourceLine) -> Result<Vec<usize>> {
        self.files.records_on(line.file.as_deref(), line.line)
    }

    /// The file, the number and the text of the line that a record was made from.
    pub(crate) fn written(&self, record: &Record) -> (&SourceFile, u32, String) {
        self.files.written(record.line)
    }

    /// Refuses a place that is off the route.
    pub(crate) fn on_route(&self, at: Position) -> Result<Position> {
        self.world.on_route(at)
    }

    /// The part of the route between two places. It may be asked to go on past the end.
    pub(crate) fn stretch(
        &self,
        from: Option<Position>,
        until: Option<Position>,
    ) -> Result<Range<Position>> {
        self.world.stretch(from, until)
    }
}
