//! Collects a plan's mistakes, so that its author learns of them all at once.

use std::cell::RefCell;

use crate::base::{Error, Result};

/// The search ends after so many, since finding some of them is slow.
const MOST: usize = 1000;

#[derive(Default)]
pub(crate) struct Mistakes(RefCell<Vec<Error>>);

impl Mistakes {
    pub fn add(&self, error: Error) {
        self.0.borrow_mut().push(error);
    }

    /// The value, if there is no mistake to note.
    pub fn note<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    /// The values of those items that are not mistaken.
    pub fn each<I, T>(
        &self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(I) -> Result<T>,
    ) -> Vec<T> {
        let items = items.into_iter().take_while(|_| self.count() < MOST);
        items.filter_map(|item| self.note(check(item))).collect()
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// Fails with all that were noted: those in the file `first`, and then the others, by place.
    pub fn raise(&self, first: &str) -> Result<()> {
        let place = |error: &Error| {
            let excerpt = error.diagnostic().excerpt.as_ref();
            excerpt.map(|it| (it.file != first, it.file.clone(), it.span))
        };
        let mut errors = self.0.take();
        errors.sort_by_cached_key(place);
        // A key of the whole plan is read for each stretch, and a part for each of its copies.
        errors.dedup_by(|a, b| {
            place(a) == place(b) && a.diagnostic().message == b.diagnostic().message
        });
        Error::gather(errors)
    }
}
