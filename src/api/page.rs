//! What the page shows of a route, beside the pictures.

use std::{ops::Range, sync::Arc};

use glam::DVec2;

use super::{Bundle, Route};
use crate::{
    assets::{Clip, Sounds},
    base::{Position, Result},
    present::{
        details::Details,
        map::{Page, Plan, strip},
        title,
    },
    syntax::{SectionKind, SoundId},
    train::Train,
    world::Marker,
};

impl Route {
    pub(crate) fn add_to(&self, bundle: &mut Bundle) -> Result<()> {
        bundle.add_route(&self.files, false)
    }

    /// Its file's name with that of its folder.
    pub(crate) fn title(&self) -> String {
        title(&self.files)
    }

    pub(crate) fn details(&self, record: usize) -> Option<Details> {
        Details::of(&self.files, &self.world, record)
    }

    /// Each stop zone, with its station's name if it has one.
    pub(crate) fn stop_zones(&self) -> impl Iterator<Item = (Range<Position>, Option<&str>)> {
        let zones = self.world.sections.of_kind(SectionKind::StopZone);
        zones.map(|zone| {
            (
                zone.start.at..zone.end.map_or(self.world.length, |end| end.at),
                self.world.station_name(zone),
            )
        })
    }

    /// The name of the station whose stop zone begins or ends with record number `index`.
    pub(crate) fn station_of(&self, index: usize) -> Option<&str> {
        let is_it = |marker: Marker| marker.record_index() == index;
        let mut zones = self.world.sections.of_kind(SectionKind::StopZone);
        self.world
            .station_name(zones.find(|zone| is_it(zone.start) || zone.end.is_some_and(is_it))?)
    }

    pub(crate) fn strip_svg(&self, stretch: &Range<Position>, train: &Train) -> String {
        strip::draw(&self.world, stretch, train.top_speed_kmh())
    }

    pub(crate) fn small_plan(&self, stretch: Range<Position>) -> Plan {
        Plan::of_stretch(&self.world, Page::NARROW, stretch)
    }

    pub(crate) fn plan_svg(&self, plan: &Plan) -> String {
        plan.svg(&self.world, self.textures())
    }

    pub(crate) fn train_on_plan(&self, plan: &Plan, at: Position, turn_deg: f64) -> String {
        plan.train_transform(&self.world, at, turn_deg)
    }

    pub(crate) fn position_on_plan(&self, plan: &Plan, point: [f64; 2]) -> Position {
        plan.position_near(&self.world, DVec2::from(point))
    }

    pub(crate) fn clip(&self, number: i64) -> Option<Arc<Clip>> {
        Sounds::new(&self.files, &self.cache).load(SoundId(number)).ok()
    }
}
