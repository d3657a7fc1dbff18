//! Comments that say something of the whole route: its title, whose work it is, and where on Earth it lies.

use super::{BUILT_NOTICE, RouteFiles};
use crate::{
    base::{Position, SourceFile, Span, printable},
    syntax::RemarkKind,
};

pub(crate) const CREDIT: &str = "credit";
/// The latitude, longitude and compass bearing at 0 m, in degrees.
pub(crate) const ORIGIN: &str = "origin";
/// In English and Polish. The name of a stop zone's station follows.
pub(crate) const STATION: [&str; 2] = ["station", "stacja"];
/// A longer first line is a description.
const MOST_TITLE_CHARS: usize = 100;
/// So that a file of nothing but credits cannot swamp a page.
const MOST_CREDITS: usize = 20;

/// The text of such a comment, without its `//`.
pub(crate) fn comment(keyword: &str, text: &str) -> String {
    format!("{keyword}: {}", printable(text))
}

pub(crate) fn is_credit(comment: &str) -> bool {
    has_keyword(comment, CREDIT)
}

fn has_keyword(comment: &str, keyword: &str) -> bool {
    comment.split_once(':').is_some_and(|(own, _)| own.trim().eq_ignore_ascii_case(keyword))
}

/// The comment with which `join` heads each module.
pub(crate) fn of_module(name: &str, start: Position) -> String {
    format!(" ===== {}, from {start} =====", printable(name))
}

fn is_of_module(comment: &str) -> bool {
    comment.starts_with(" ===== ") && comment.contains(", from ") && comment.ends_with(" km =====")
}

/// What follows the keyword and its colon, if a comment begins with them.
pub(super) fn words(source: &SourceFile, comment: Span, keyword: &str) -> Option<String> {
    let bytes = source.bytes()[comment.range()].trim_ascii_start();
    bytes.get(..keyword.len()).filter(|it| it.eq_ignore_ascii_case(keyword.as_bytes()))?;
    let text = source.text(comment);
    let (_, words) = text.split_once(':').filter(|it| it.0.trim().len() == keyword.len())?;
    Some(printable(words.trim())).filter(|words| !words.is_empty())
}

impl RouteFiles {
    /// Authors put a title on the first line, with or without `//`.
    pub fn title_line(&self) -> Option<String> {
        let has_record = self.records().first().is_some_and(|record| record.line == 1);
        let remark = self.parsed.remarks(&self.source).into_iter().next()?;
        let words =
            remark.text.shown.trim_matches(|c: char| c.is_whitespace() || "/*=-#".contains(c));
        let is_title = matches!(remark.kind, RemarkKind::Comment | RemarkKind::Prose)
            && remark.line == 1
            && !has_record
            && words.contains(char::is_alphabetic)
            && words.chars().count() <= MOST_TITLE_CHARS
            && words != BUILT_NOTICE
            && ![CREDIT, ORIGIN].iter().chain(&STATION).any(|keyword| has_keyword(words, keyword))
            && !is_of_module(&remark.text.shown);
        is_title.then(|| printable(words))
    }

    /// Each different credit. A joined route has those of its modules.
    pub fn credit(&self) -> Option<String> {
        let mut all = Vec::new();
        for credit in
            self.parsed.comments.iter().filter_map(|it| words(&self.source, it.span, CREDIT))
        {
            if all.len() < MOST_CREDITS && !all.contains(&credit) {
                all.push(credit);
            }
        }
        Some(all.join("; ")).filter(|it| !it.is_empty())
    }

    /// The line and the words of its origin. One after the first record is that of a module that was joined on.
    pub fn origin_comment(&self) -> Option<(u32, String)> {
        let first = self.records().first().map(|record| record.span);
        let mut heading =
            self.parsed.comments.iter().take_while(|it| first.is_none_or(|first| it.span < first));
        heading.find_map(|it| {
            Some((self.source.line_of(it.span.start()), words(&self.source, it.span, ORIGIN)?))
        })
    }
}
