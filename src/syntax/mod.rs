//! Records with spans, from bytes and back.
//!
//! Parsing never fails: what is wrong or unusual becomes a [`Problem`], and the next record is
//! read normally.

pub(crate) mod field;
mod list;
mod parse;
mod problem;
mod record;
mod scanner;
mod tag;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use field::Field;
pub(crate) use list::{Entry, parse_list};
pub(crate) use parse::parse_route;
pub(crate) use problem::{Lookalike, NumberFault, Problem, ProblemKind};
pub(crate) use record::{
    Body, MAX_NUMBER, Polygon, Record, SectionKind, Semaphore, SoundId, Surface, TextureId,
};
pub(crate) use scanner::Scanner;
pub(crate) use tag::Tag;
pub(crate) use write::{Remark, layout};

use crate::base::Span;

/// What was read from a route file or a list.
#[derive(Debug)]
pub(crate) struct Parsed<T> {
    pub items: Vec<T>,
    pub comments: Vec<Comment>,
    pub problems: Vec<Problem>,
}

impl<T> Parsed<T> {
    /// A bitmap is not a thousand faulty lines: with no convincing item, it is one wrong file.
    fn unless_binary(self, is_convincing: impl Fn(&T) -> bool) -> Self {
        let has_zeros = self.problems.iter().any(|problem| problem.kind == ProblemKind::NotText);
        if !has_zeros || self.items.iter().any(is_convincing) {
            return self;
        }
        let problems = vec![Problem { span: Span::default(), kind: ProblemKind::NotText }];
        Self { items: Vec::new(), comments: Vec::new(), problems }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comment {
    pub line: u32,
    /// The text after `//`.
    pub span: Span,
}
