//! Adding to a route, and cutting and joining routes.

use std::path::Path;

use super::{Draft, Route, Survey};
use crate::{
    author::{self, Joined, Part, Pattern},
    base::{Length, Position, Result},
    route::{ListOrigin, TextFile},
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

    /// Its texture list's file, if that is the route's own to change.
    pub(crate) fn own_texture_list(&self) -> Option<(&Path, &crate::base::SourceFile)> {
        let is_own = self.files.textures.origin != ListOrigin::Assets;
        self.files
            .path(TextFile::Textures)
            .zip(self.files.text(TextFile::Textures))
            .filter(|_| is_own)
    }

    /// A stretch of it, as a route that begins at 0.
    pub(crate) fn module(&self, from: Option<Position>, until: Option<Position>) -> Result<Self> {
        let text = author::cut(&self.survey(), &self.stretch(from, until)?)?;
        Ok(self.with_texts([(TextFile::Route, self.files.source.resaved(text))]))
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
    /// The new content of the route's file, with every old byte kept.
    pub fn file_with(&self, draft: &Draft) -> Result<Vec<u8>> {
        author::splice(self, draft)
    }
}
