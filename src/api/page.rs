//! What the page shows of a route, beside the pictures.

use std::sync::Arc;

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
};

impl Route {
    pub(crate) fn add_to(&self, bundle: &mut Bundle) -> Result<()> {
        bundle.add_route(&self.files, false)
    }

    /// Its file's name with that of its folder.
    pub(crate) fn title(&self) -> String {
        title(&self.files.source)
    }

    pub(crate) fn details(&self, record: usize) -> Option<Details> {
        Details::of(&self.files, &self.world, record)
    }

    /// Where each stop zone begins.
    pub(crate) fn stations(&self) -> impl Iterator<Item = Position> {
        self.world.sections.of_kind(SectionKind::StopZone).map(|zone| zone.start.at)
    }

    pub(crate) fn strip_svg(&self, from: Position, train: &Train) -> String {
        strip::draw(&self.world, from, train.top_speed_kmh())
    }

    pub(crate) fn small_plan(&self) -> Plan {
        Plan::new(&self.world, Page::NARROW)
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
