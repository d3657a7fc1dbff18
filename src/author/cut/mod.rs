//! A stretch of a route as a module of its own, which begins at 0.
//!
//! Most records only get a lower km. Those whose km lies outside the stretch are written again in
//! the frame of its start or its end.

pub(super) mod carry;
mod clip;
mod filter;
mod steering;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

pub(crate) use self::filter::keep_stretch;
use self::{
    carry::{CARRIED_IN, CLOSED},
    clip::{Reframe, clip, cover},
};
use super::{Survey, follow::move_points, placed::record};
use crate::{
    author::helm::RESET,
    author::padding::is_padding,
    author::padding::padded,
    author::placed::update_far_corner,
    base::{Error, Position, Result, msg},
    route::heading,
    syntax::{Body, Polygon, Record, Remark, RemarkKind, layout, with_moved_notes},
    world::{Bearings, Leg, Pose, Steering},
};

/// Where frames are not parallel, rounding leaves a crack at the seam unless the pieces overlap.
const OVERLAP_UNITS: f64 = 2.0;

/// One end of the stretch.
struct End {
    at: Position,
    /// How many of the route's steerings act before it.
    steered: usize,
    pose: Pose,
    /// At the route's own start or end, nothing is cut off.
    is_open: bool,
}

impl End {
    fn new(steerings: &[Steering], at: Position, is_open: bool) -> Self {
        let steered = steerings.partition_point(|it| it.km < at && it.at <= at);
        let pose = steerings[..steered].last().map_or(Leg::FIRST, Leg::after).pose(at.units());
        Self { at, steered, pose, is_open }
    }
}

struct Cutter<'a> {
    route: &'a Survey<'a>,
    start: End,
    end: End,
    /// Records with a lower km are in the frame of a km before the start.
    own_frames_from: Position,
}

/// The module's route file.
pub(crate) fn cut(route: &Survey, stretch: &Range<Position>) -> Result<Vec<u8>> {
    let [from, until] =
        [stretch.start, stretch.end].map(|at| Position::from_units(at.units().round()));
    let (is_whole_end, steerings) =
        (stretch.end >= route.world.length || until >= route.end, route.world.path.steerings());
    if from >= until {
        return Err(Error::usage(msg!("nothing-between", from, until)));
    }
    let mut start = End::new(steerings, from, from == Position::START);
    let mut end = End::new(steerings, until, is_whole_end);
    (start.steered, end.steered) = (
        if start.is_open { 0 } else { start.steered },
        if end.is_open { steerings.len() } else { end.steered },
    );
    let pending = steerings[start.steered..].iter().take_while(|it| it.km < from).last();
    let own_frames_from = pending.map_or(from, |last| last.at);
    Ok(Cutter { route, start, end, own_frames_from }.text())
}

impl Cutter<'_> {
    fn text(&self) -> Vec<u8> {
        let files = self.route.files;
        let (shift, mut steering) = (Position::START.since(self.start.at), self.steering());
        let mut remarks = with_moved_notes(files.parsed.remarks(&files.source), shift, false);
        remarks.retain(|remark| !is_padding(remark));
        self.move_origin(&mut remarks);
        let first_unread = remarks.iter().find(|remark| remark.kind == RemarkKind::Unread);
        let firsts = [files.records().first().map(|it| it.line), first_unread.map(|it| it.line)];
        let first_line = firsts.into_iter().flatten().min();
        let title = remarks.partition_point(|remark| Some(remark.line) < first_line);
        // A joined route has its later modules' credits further down, where they might be cut off.
        let is_credit = |it: &mut Remark| heading::is_credit(&it.text.shown);
        let credits = Vec::from_iter(remarks.extract_if(title.., is_credit));
        let mut out = Lines::default();
        remarks[..title].iter().for_each(|remark| out.remark(remark));
        credits.iter().for_each(|remark| out.remark(remark));
        if !self.start.is_open {
            for (body, station) in carry::carried_in(self.route, self.start.at) {
                station.iter().for_each(|remark| out.remark(remark));
                out.marked(record(Position::START, body), CARRIED_IN);
            }
        } else if self.route.world.limit_before(Position::START).is_none() {
            // A route begins at top speed, but its module may follow a slower one.
            let limit = carry::limit_at(self.route.world, Position::START);
            limit
                .into_iter()
                .for_each(|body| out.marked(record(Position::START, body), CARRIED_IN));
        }
        let records = files.records().iter().enumerate().map(|(index, old)| {
            if old.steers() {
                steering.remove(&index).unwrap_or_default()
            } else {
                self.placed(old)
            }
        });
        let records: Vec<Vec<Record>> = records.collect();
        let kept: Vec<bool> = records.iter().map(|new| !new.is_empty()).collect();
        let mut remarks = &remarks[title..];
        for (old, new) in files.records().iter().zip(records) {
            let last_line = files.source.line_of(old.span.end() - 1);
            let own;
            (own, remarks) =
                remarks.split_at(remarks.partition_point(|remark| remark.line <= last_line));
            let (mut beside, above): (Vec<_>, Vec<_>) = own.iter().cloned().partition(|remark| {
                remark.line == last_line || remark.kind == RemarkKind::Overlong
            });
            self.add_between(&above, !new.is_empty(), &kept, &mut out);
            new.into_iter().for_each(|record| out.record(record, &std::mem::take(&mut beside)));
        }
        self.add_between(remarks, self.end.is_open, &kept, &mut out);
        if !self.end.is_open {
            // The `'k` changes nothing, and gives the module its exact length.
            let bodies = carry::left_open(self.route.world, self.end.at).chain([RESET]);
            bodies.for_each(|body| out.marked(record(self.moved(self.end.at), body), CLOSED));
        }
        padded(layout(&out.records, &out.remarks))
    }

    fn move_origin(&self, remarks: &mut [Remark]) {
        let Some((line, words)) = self.route.files.origin_comment() else { return };
        let moved =
            Bearings::from_words(&words).map(|origin| origin.of_pose(self.start.pose).to_words());
        if let Some((remark, words)) = remarks.iter_mut().find(|it| it.line == line).zip(moved) {
            remark.text = format!(" {}", heading::comment(heading::ORIGIN, &words)).as_str().into();
        }
    }

    /// Adds the remarks between two records. An unread line goes by its own place, and the others
    /// only if they `are_wanted`.
    fn add_between(&self, remarks: &[Remark], are_wanted: bool, kept: &[bool], out: &mut Lines) {
        let is_inside = |record: &Record| !self.placed(record).is_empty();
        for line in remarks.chunk_by(|a, b| a.line == b.line) {
            let unread = line.iter().find(|remark| remark.kind == RemarkKind::Unread);
            if unread.map_or(are_wanted, |it| self.route.files.keeps_unread(it, kept, is_inside)) {
                out.line(line);
            }
        }
    }

    fn moved(&self, km: Position) -> Position {
        Position::START + km.since(self.start.at)
    }

    /// A km's new number, and how its points move if its frame is lost.
    fn new_frame(&self, km: Position) -> (Position, Reframe) {
        let from = self.route.world.path.frame(km);
        if !self.start.is_open && km < self.own_frames_from {
            (Position::START, Reframe { from, to: self.start.pose })
        } else if !self.end.is_open && km >= self.end.at {
            (self.moved(self.end.at), Reframe { from, to: self.end.pose })
        } else {
            (self.moved(km), Reframe { from, to: from })
        }
    }

    /// What becomes of a record that does not steer.
    fn placed(&self, old: &Record) -> Vec<Record> {
        let (km, reframe) = self.new_frame(old.km);
        let passing = |point: DVec2| self.route.world.path.passing(old.km, reframe.from, point);
        let (start, end) = (&self.start, &self.end);
        let is_kept = match &old.body {
            Body::Polygon(polygon) if !polygon.corners().is_empty() => {
                let places = polygon.corners().iter().map(|corner| passing(corner.xz()).units());
                let (first, last) = places
                    .fold((f64::MAX, f64::MIN), |(first, last), at| (first.min(at), last.max(at)));
                let cuts = [start, end]
                    .map(|it| !it.is_open && first < it.at.units() && it.at.units() < last);
                if cuts != [false; 2] {
                    let pieces = self.clipped(polygon, reframe, cuts).into_iter();
                    return pieces
                        .map(|piece| record(km, Body::Polygon(Box::new(piece))))
                        .collect();
                }
                (start.is_open || first >= start.at.units())
                    && (end.is_open || first < end.at.units())
            }
            // A section that ends just at the cut is whole before it.
            Body::Section { status: 0, .. } => {
                let at = passing(old.plan_point());
                (start.is_open || at > start.at) && (end.is_open || at <= end.at)
            }
            _ => {
                let at = passing(old.plan_point());
                (start.is_open || at >= start.at) && (end.is_open || at < end.at)
            }
        };
        let mut new = record(km, old.body.clone());
        match &mut new.body {
            _ if !is_kept => return Vec::new(),
            _ if reframe.from == reframe.to => {}
            Body::Polygon(polygon) => {
                let used = (0..polygon.corners().len())
                    .chain((polygon.anchor > 5).then(|| polygon.anchor as usize - 1));
                used.filter(|&index| index < 7)
                    .for_each(|index| polygon.points[index] = reframe.point(polygon.points[index]));
                update_far_corner(polygon);
            }
            _ => move_points(&mut new, |point| reframe.plan_point(point)),
        }
        vec![new]
    }

    /// `cuts` says whether the start, and the end, pass through the polygon.
    fn clipped(&self, polygon: &Polygon, reframe: Reframe, cuts: [bool; 2]) -> Vec<Polygon> {
        let ahead = |end: &End, point: DVec3| end.pose.ahead(reframe.from.plan_point(point.xz()));
        let mut outline = polygon.corners().to_vec();
        if cuts[0] {
            let overlap = if reframe.is_turned() { OVERLAP_UNITS } else { 0.0 };
            outline = clip(&outline, |point| ahead(&self.start, point) + overlap);
        }
        if cuts[1] {
            outline = clip(&outline, |point| -ahead(&self.end, point));
        }
        let is_old = |point| polygon.points.contains(&point);
        cover(polygon, outline, &|point| {
            if is_old(point) { reframe.point(point) } else { reframe.point(point).round() }
        })
    }
}

/// A file's lines, numbered as they are added.
#[derive(Default)]
struct Lines {
    records: Vec<Record>,
    remarks: Vec<Remark>,
    count: u32,
}

impl Lines {
    fn remark(&mut self, remark: &Remark) {
        self.line(std::slice::from_ref(remark));
    }

    fn line(&mut self, remarks: &[Remark]) {
        self.count += 1;
        self.remarks.extend(remarks.iter().map(|it| Remark { line: self.count, ..it.clone() }));
    }

    fn record(&mut self, record: Record, beside: &[Remark]) {
        self.line(beside);
        self.records.push(Record { line: self.count, ..record });
    }

    fn marked(&mut self, record: Record, comment: &str) {
        self.record(record, &[Remark::comment(0, comment.into())]);
    }
}
