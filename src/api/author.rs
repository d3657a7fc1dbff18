//! Adding to a route, and joining routes.

use super::{Draft, Route, Survey};
use crate::{
    author::{self, Joined, Part, Pattern},
    base::Result,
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

    /// Chains routes, each with the name that its user knows it by.
    pub(crate) fn join<'a>(parts: impl Iterator<Item = (String, &'a Self)>) -> Result<Joined> {
        let parts = parts.map(|(name, route)| Part { name, route: route.survey() });
        author::join(&parts.collect::<Vec<_>>())
    }
}

impl Survey<'_> {
    /// The new content of the route's file, with every old byte kept.
    pub fn file_with(&self, draft: &Draft) -> Result<Vec<u8>> {
        author::splice(self, draft)
    }
}
