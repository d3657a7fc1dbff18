//! What the page shows of a route, beside the pictures.

use std::{ops::Range, sync::Arc};

use glam::DVec2;

use super::Bundle;
use super::Route;
use crate::base::Result;
use crate::{
    assets::{Clip, Sounds},
    base::{Position, Voice},
    present::{
        details::Details,
        map::{MapView, Page, strip},
        title,
    },
    route::PackedMap,
    syntax::{SectionKind, SoundId},
    train::Train,
    world::Marker,
};

/// How far before a no-current section a drive begins, to gather the speed to coast through it.
const RUN_UP_M: f64 = 300.0;
const LEAST_RUN_UP_M: f64 = 20.0;

impl Route {
    pub(crate) fn add_to(&self, bundle: &mut Bundle) -> Result<()> {
        bundle.add_route(&self.files, false)
    }

    /// The same route, known to be built from the plan that these lines are of.
    pub(crate) fn with_sources(mut self, sources: &PackedMap) -> Self {
        self.files.sources = sources.unpack(self.records()).into();
        let world =
            Arc::get_mut(&mut self.world).expect("a route that was just loaded shares nothing");
        world.sources = self.files.sources.clone();
        self
    }

    /// The record that begins on this line of the route file, be that built or not.
    pub(crate) fn record_at(&self, line: u32) -> Option<usize> {
        self.records().binary_search_by_key(&line, |record| record.line).ok()
    }

    /// The name in its plan, or its file's name with that of its folder.
    pub(crate) fn title(&self) -> String {
        title(&self.files)
    }

    pub(crate) fn credit(&self) -> Option<String> {
        self.files.credit()
    }

    pub(crate) fn bearings(&self) -> Option<crate::world::Bearings> {
        crate::world::Bearings::from_words(&self.files.origin_comment()?.1)
    }

    pub(crate) fn details(&self, record: usize, voice: Voice) -> Option<Details> {
        Details::of(&self.files, &self.world, record, voice)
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

    /// Where a train can set off from: this place, unless it has no current. Then it is a run-up
    /// before that section, or just past it if there is no room for one after `earliest`.
    pub(crate) fn start_with_current(&self, at: Position, earliest: Position) -> Position {
        let gap_at = |at: Position| {
            let mut gaps = self.world.sections.of_kind(SectionKind::NoCurrent);
            gaps.find(|gap| gap.start.at <= at && at < gap.end_at())
        };
        let Some(own) = gap_at(at) else { return at };
        let mut gap = own;
        while gap.start.at.since(earliest).metres() > LEAST_RUN_UP_M {
            let back_m = (gap.start.at.metres() - RUN_UP_M).floor();
            let back = Position::from_metres(back_m.max(earliest.metres()));
            let Some(earlier) = gap_at(back) else { return back };
            gap = earlier;
        }
        own.end.map_or(at, |end| Position::from_metres(end.at.metres().floor() + 1.0))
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

    pub(crate) fn small_plan(&self, stretch: Range<Position>, voice: Voice) -> MapView {
        MapView::of_stretch(&self.world, Page::narrow(voice), stretch)
    }

    pub(crate) fn plan_svg(&self, plan: &MapView) -> String {
        plan.svg(&self.world, self.textures())
    }

    pub(crate) fn train_on_plan(&self, plan: &MapView, at: Position, turn_deg: f64) -> String {
        plan.train_transform(&self.world, at, turn_deg)
    }

    pub(crate) fn position_on_plan(&self, plan: &MapView, point: [f64; 2]) -> Position {
        plan.position_near(&self.world, DVec2::from(point))
    }

    pub(crate) fn clip(&self, number: i64) -> Option<Arc<Clip>> {
        Sounds::new(&self.files, &self.cache).load(SoundId(number)).ok()
    }
}

/// The TypeScript of the core's types that are in the page's replies.
#[cfg(test)]
pub(crate) fn shared_declarations(config: &ts_rs::Config) -> [String; 9] {
    use ts_rs::TS;

    use crate::{
        page::{Document, Findings, ListedFinding, Problem},
        present::cab::{Cab, Notice, SignalAhead},
    };
    [
        Problem::decl,
        Findings::decl,
        ListedFinding::decl,
        Document::decl,
        Details::decl,
        crate::present::details::Setting::decl,
        Cab::decl,
        SignalAhead::decl,
        Notice::decl,
    ]
    .map(|decl| decl(config))
}
