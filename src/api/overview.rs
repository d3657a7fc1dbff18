//! A route at a glance, beside another, or among many.

use std::ops::Range;

use super::{Bundle, Change, Ending, Facts, Findings, Purpose, Route, Sketch, sequence};
#[cfg(feature = "cli")]
use super::{shell, site};
use crate::{
    base::{Error, Position, Result, Voice, msg},
    check::{Report, ValidateOptions},
    compare::{self, Side},
    present::{changes, map},
    raster::Frame,
    replay::ReplayOptions,
    scene::{Size, View},
    train::Train,
    world::Moment,
};

impl Route {
    pub(crate) fn sequence(&self, train: &Train) -> Vec<sequence::Item> {
        sequence::items(&self.files, &self.world, train)
    }

    fn side(&self) -> Side<'_> {
        Side {
            files: &self.files,
            world: &self.world,
            textures: self.textures().as_loaded(),
            cache: &self.cache,
        }
    }

    pub(crate) fn changes_to(&self, later: &Self) -> Vec<Change> {
        compare::changes(rayon::join(|| self.side(), || later.side()).into())
    }

    /// How the built-in driver fares on each. None if these changes cannot matter to that.
    pub(crate) fn endings_with(
        &self,
        later: &Self,
        changes: &[Change],
        options: &ReplayOptions,
    ) -> Result<Option<[Ending; 2]>> {
        if self.length() == later.length() && !changes.iter().any(Change::bears_on_run)
            || changes.is_empty()
        {
            return Ok(None);
        }
        let (a, b) = rayon::join(|| self.replay(options), || later.replay(options));
        Ok(Some([Ending::of(&a?), Ending::of(&b?)]))
    }

    pub(crate) fn changes_page(
        &self,
        later: &Self,
        changes: &[Change],
        endings: Option<[Ending; 2]>,
        train: &Train,
        voice: Voice,
    ) -> Result<String> {
        let scenes = rayon::join(|| self.scene(), || later.scene());
        changes::page(
            [(&self.files, &scenes.0), (&later.files, &scenes.1)],
            changes,
            endings,
            train,
            voice,
        )
    }

    /// Its row in a catalog, its findings, and what tells its copies and versions.
    pub(crate) fn catalog_entry(&self, path: String) -> Result<(Facts, Report, Sketch)> {
        let report = self.check(&ValidateOptions::default(), |_| true);
        let is_usable =
            self.check_usable(Purpose::Use { strict: false, needs_media: false }).verdict.is_ok();
        let drive = || is_usable.then(|| self.replay(&ReplayOptions::default())).transpose();
        let (run, sketch) = rayon::join(drive, || Sketch::of(self.side()));
        Ok((Facts::new(path, &self.files, &self.world, &report, run?.as_ref()), report, sketch))
    }

    /// Its page, its picture and its map for a catalog's site, each with its extension.
    #[cfg(feature = "cli")]
    pub(crate) fn site_files(
        self,
        facts: &Facts,
        report: &Report,
    ) -> Result<[(&'static str, Vec<u8>); 3]> {
        let mut bundle = Bundle::default();
        self.add_to(&mut bundle)?;
        (bundle.setup.title, bundle.setup.findings) =
            (Some(facts.title.clone()), Some(Findings::of(report)));
        let failed = |cause| Error::io(msg!("cannot-encode"), cause);
        let page = shell::in_site(&bundle).map_err(failed)?;

        // A picture of placeholders would tell no route from another.
        let route = self.with_stand_ins();

        let mut png = Vec::new();
        route
            .typical_view(site::PICTURE, Position::START..route.length())
            .write_png(&mut png)
            .map_err(failed)?;
        let map = map::small_plan(&route.world, route.textures(), Voice::default());
        Ok([("html", page.into()), ("png", png), ("svg", map.into())])
    }

    /// A view of the way into a station in the middle, or else of a place with the line still ahead.
    pub(super) fn typical_view(&self, size: Size, stretch: Range<Position>) -> Frame {
        let zones =
            Vec::from_iter(self.stop_zones().filter(|(zone, _)| stretch.contains(&zone.start)));
        let entrance = zones.get(zones.len() / 2).map(|(zone, _)| zone.start.metres() - 30.0);
        let early_m = stretch.start.metres() + stretch.end.since(stretch.start).metres() / 10.0;
        let at = Position::from_metres(entrance.unwrap_or(early_m).max(stretch.start.metres()));
        self.scene().picture(&View { size, smooth: true, ..View::default() }, Moment::at(at))
    }
}
