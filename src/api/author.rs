//! Adding to a route, and cutting and joining routes.

use std::path::Path;

use super::{Draft, Route, Survey};
use crate::{
    author::{self, Additions, Joined, Part, Pattern},
    base::{Length, Position, Result, SourceFile},
    check::openbve::drifts,
    route::{ListKind, ListOrigin, TextFile},
    syntax::parse_list,
};

impl Route {
    /// What new records need to know of it.
    pub(crate) fn survey(&self) -> Survey<'_> {
        Survey::new(&self.files, &self.world)
    }

    /// Its records, as a pattern to repeat.
    pub(crate) fn pattern(&self) -> Result<Pattern> {
        Pattern::new(&self.files)
    }

    /// Whether it has no record, and reads as a list instead.
    pub(crate) fn looks_like_a_list(&self) -> bool {
        self.records().is_empty() && !parse_list(&self.files.source).items.is_empty()
    }

    /// A list's file, if that is the route's own to change.
    pub(crate) fn own_list(&self, kind: ListKind) -> Option<(&Path, &SourceFile)> {
        let list = self.files.lists()[kind as usize];
        let file = list.file.as_ref().filter(|_| list.origin != ListOrigin::Assets)?;
        Some((file.path.as_deref()?, &file.source))
    }

    /// A stretch of it, as a route that begins at 0.
    pub(crate) fn module(&self, from: Option<Position>, until: Option<Position>) -> Result<Self> {
        let text = author::cut(&self.survey(), &self.stretch(from, until)?)?;
        Ok(self.with_texts([(TextFile::Route, self.files.source.resaved(text))]))
    }

    /// Where OpenBVE's train first leaves the track, if it does.
    pub(crate) fn first_drift(&self) -> Option<Position> {
        Some(drifts(self.records(), &self.world).first()?.stretch.start)
    }

    /// Chains routes, each with the name that its user knows it by. With a length and a seed for
    /// `random`, those between the first and the last are picked at random.
    pub(crate) fn join(
        routes: &[(String, &Self)],
        random: Option<(Length, u64)>,
    ) -> Result<Joined> {
        let part =
            |index: usize| Part { name: routes[index].0.clone(), route: routes[index].1.survey() };
        let parts: Vec<Part> = (0..routes.len()).map(part).collect();
        let Some((length, seed)) = random else { return author::join(&parts) };
        let (order, mut warnings) = author::pick(&parts, length, seed)?;
        let joined = author::join(&order.into_iter().map(part).collect::<Vec<_>>())?;
        warnings.extend(joined.warnings);
        Ok(Joined { warnings, ..joined })
    }
}

impl Survey<'_> {
    /// Gives the pattern of `home` this route's numbers, with the files that this route lacks.
    pub fn bring_from(&self, home: &Route, pattern: &mut Pattern) -> Result<Additions> {
        self.bring(pattern, &home.files)
    }

    /// The new content of the route's file, with every old byte kept.
    pub fn file_with(&self, draft: &Draft) -> Result<Vec<u8>> {
        author::splice(self, draft)
    }
}
