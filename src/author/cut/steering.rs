//! The `'o` and `'k` markers of a module, written so that the train takes its old path.

use std::collections::BTreeMap;

use super::Cutter;
use crate::{
    author::{arc::correction_to, follow::move_points, helm::RESET, placed::record},
    base::Position,
    syntax::{Body, Record},
    world::{Leg, Pose, RecordId},
};

impl Cutter<'_> {
    /// The `'o` and `'k` markers that are kept, by the index of the record that each replaces.
    pub(super) fn steering(&self) -> BTreeMap<usize, Vec<Record>> {
        let (all, records) = (self.route.world.path.steerings(), self.route.files.records());
        let kept = &all[self.start.steered..self.end.steered.max(self.start.steered)];
        let (mut new, mut leg, mut frame) =
            (BTreeMap::new(), Leg::FIRST, (Position::START, Pose::START));
        for (index, steering) in kept.iter().enumerate() {
            let old = &records[steering.origin.index()];
            let (km, reframe) = self.new_frame(old.km);
            // The module before this one ends in the same record.
            if !self.start.is_open && old.km == self.start.at && old.body == RESET {
                continue;
            }
            if km != frame.0 {
                // A km that a curve still runs past takes that curve's frame.
                let is_pending = leg.from_units > km.units();
                frame = (
                    km,
                    if is_pending {
                        frame.1.advanced(km.since(frame.0).units())
                    } else {
                        leg.pose(km.units())
                    },
                );
            }
            let local = |pose: Pose| pose.seen_from(reframe.to);
            let mut marker = record(km, old.body.clone());
            if reframe.is_turned() {
                let body = |pose: Pose| match old.body {
                    Body::Turn { angle_microrad, .. } => {
                        Body::Turn { at: pose.place.round(), angle_microrad }
                    }
                    _ => correction_to(pose),
                };
                let pose =
                    local(if steering.is_correction { steering.after } else { steering.before });
                marker = acting_by(self.moved(steering.at).units().ceil(), leg, frame, pose, body);
            } else {
                move_points(&mut marker, |point| reframe.plan_point(point));
            }
            leg = Leg::after(&leg.steer(RecordId::default(), &marker, frame.1));
            let mut markers = vec![marker];
            let next = all.get(self.end.steered).filter(|_| index + 1 == kept.len());
            if next.is_some_and(|next| next.km == steering.km || !steering.is_correction) {
                markers.push(acting_by(
                    self.moved(self.end.at).units(),
                    leg,
                    frame,
                    local(self.end.pose),
                    correction_to,
                ));
            }
            new.insert(steering.origin.index(), markers);
        }
        new
    }
}

/// Builds a marker at `pose` with `body`, moved back in half units until, after rounding, it acts no
/// later than `latest_units`. Otherwise a km there would fall inside the curve, and get another frame.
fn acting_by(
    latest_units: f64,
    leg: Leg,
    (km, frame): (Position, Pose),
    pose: Pose,
    body: impl Fn(Pose) -> Body,
) -> Record {
    let moved = |half_units: u8| record(km, body(pose.advanced(-f64::from(half_units) / 2.0)));
    let is_in_time =
        |marker: &Record| leg.steer(RecordId::default(), marker, frame).at.units() <= latest_units;
    (0..10).map(moved).find(is_in_time).unwrap_or_else(|| moved(0))
}
