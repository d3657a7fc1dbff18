//! Parses bytes into records with spans, and writes records back.
//!
//! Parsing never fails: what is wrong or unusual becomes a [`Problem`], and the next record is
//! read normally.

mod collector;
mod edit;
pub(crate) mod field;
mod item;
mod list;
mod moved;
mod parse;
mod parts;
mod problem;
mod record;
mod remark;
mod tag;
#[cfg(test)]
mod tests;
mod token;
mod write;

pub(crate) use field::Field;
pub(crate) use item::{Item, entry_line};
pub(crate) use list::{Entry, is_media, parse_list};
pub(crate) use moved::is_moved;
pub(crate) use moved::with_moved_notes;
pub(crate) use parse::parse_route;
pub(crate) use parts::parse_route_in_parallel;
pub(crate) use problem::{Lookalike, NumberFault, Problem, ProblemKind};
pub use record::Record;
pub(crate) use record::{
    Body, Polygon, SectionKind, Semaphore, Sound, SoundId, Sprite, Surface, TextureId,
};
pub(crate) use remark::{Remark, RemarkKind};
pub use tag::Tag;
pub(crate) use token::{MAX_NUMBER, Token, content, end_of_text, line_ending, tokens, words};
pub(crate) use write::layout;

use crate::base::Span;

/// What was read from a route file or a list.
#[derive(Clone, Debug)]
pub(crate) struct Parsed<T> {
    pub items: Vec<T>,
    pub comments: Vec<Comment>,
    pub problems: Vec<Problem>,
    /// The text that gave no item: prose, faulty records and binary lines.
    pub skipped: Vec<Span>,
}

impl<T> Default for Parsed<T> {
    fn default() -> Self {
        Self { items: vec![], comments: vec![], problems: vec![], skipped: vec![] }
    }
}

impl<T: Item> Parsed<T> {
    /// Reports a file with NUL bytes and no plausible item as one problem, instead of one for each
    /// line.
    fn unless_binary(self, is_convincing: impl Fn(&T) -> bool) -> Self {
        let has_zeros = self.problems.iter().any(|problem| problem.kind == ProblemKind::NotText);
        if !has_zeros || self.items.iter().any(is_convincing) {
            return self;
        }
        let problems = vec![Problem { span: Span::default(), kind: ProblemKind::NotText }];
        // Its lines are still written again, though none is read.
        let items = self.items.iter().map(|item| Span::new(item.end() - 1, item.end()));
        let skipped = self.skipped.iter().copied().chain(items).collect();
        Self { items: Vec::new(), problems, skipped, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comment {
    pub line: u32,
    /// The text after `//`.
    pub span: Span,
}
