//! Fixes, and applying them. All other bytes of the file are preserved.

use std::{cmp::Reverse, ops::Range, path::Path};

use super::{Fixable, Group, Rule};
use crate::{
    base::{SourceFile, Span},
    route::{RouteFiles, TextFile},
};

/// A change to one of a route's files that fixes a [`Finding`](super::Finding).
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    file: TextFile,
    /// With none, it drops the file's byte-order mark.
    edits: Box<[Edit]>,
    is_safe: bool,
    /// It is worked out from other records, so it waits until those are fixed.
    pub(crate) is_derived: bool,
}

/// A part of a file, and the text to write in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub(crate) span: Span,
    range: Range<LineColumn>,
    replacement: Box<str>,
}

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineColumn {
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

impl LineColumn {
    pub(super) fn of(source: &SourceFile, offset: usize) -> Self {
        let (line, column) = source.line_and_column(offset);
        Self { line, column }
    }
}

impl Fix {
    pub(super) fn new(
        rule: &Rule,
        file: TextFile,
        source: &SourceFile,
        changes: Vec<(Span, String)>,
    ) -> Self {
        let edits = changes.into_iter().map(|(span, replacement)| {
            let range = LineColumn::of(source, span.start())..LineColumn::of(source, span.end());
            Edit { span, range, replacement: replacement.into() }
        });
        Self {
            file,
            edits: edits.collect(),
            is_safe: rule.fixable == Fixable::Safe,
            is_derived: matches!(rule.group, Group::Signals | Group::Curves),
        }
    }

    pub(super) fn unsafe_if(self, is_doubtful: bool) -> Self {
        Self { is_safe: self.is_safe && !is_doubtful, ..self }
    }

    /// False if it guesses what the author meant. Findings have such fixes only with
    /// [`unsafe_fixes`](super::ValidateOptions::unsafe_fixes).
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// The file that it changes.
    pub fn text_file(&self) -> TextFile {
        self.file
    }

    /// Its changes to the text. There are none if it only changes how the file is saved.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

impl Edit {
    /// The text that is replaced.
    pub fn range(&self) -> Range<LineColumn> {
        self.range.clone()
    }

    /// What replaces it.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }
}

pub(crate) struct FixedFile<'a> {
    pub file: TextFile,
    pub before: &'a SourceFile,
    pub after: SourceFile,
    /// The bytes to write.
    pub saved: Vec<u8>,
    /// None where it cannot be written: in a zip, in JSON, or from a pipe.
    pub path: Option<&'a Path>,
    pub count: usize,
    /// For each line of `after`, the line of `before` that it was; none for a new one.
    pub old_lines: Vec<Option<u32>>,
}

impl FixedFile<'_> {
    /// Adds the fixes that were then made to `after`.
    pub fn extend(&mut self, next: FixedFile) {
        let earlier = |line: Option<u32>| self.old_lines[line? as usize - 1];
        self.old_lines = next.old_lines.into_iter().map(earlier).collect();
        (self.after, self.saved, self.count) = (next.after, next.saved, self.count + next.count);
    }
}

/// Applies the fixes, and returns each file that they change.
pub(crate) fn apply_fixes<'a>(files: &'a RouteFiles, fixes: &[&Fix]) -> Vec<FixedFile<'a>> {
    let fixed = TextFile::ALL.into_iter().filter_map(|file| {
        let own: Vec<&Fix> = fixes.iter().copied().filter(|fix| fix.file == file).collect();
        let before = files.text(file).filter(|_| !own.is_empty())?;
        let (text, pieces) =
            edited(before.bytes(), own.iter().flat_map(|fix| fix.edits()).collect());
        let drops_mark = own.iter().any(|fix| fix.edits.is_empty());
        let saved = if drops_mark { text } else { before.saved_alike(text) };
        let (after, path) = (before.resaved(saved.clone()), files.path(file));
        let old_lines = old_lines(before, &after, &pieces);
        Some(FixedFile { file, before, after, saved, path, count: own.len(), old_lines })
    });
    fixed.collect()
}

/// A part of an edited text, by where it begins there and in the old text.
struct Piece {
    new: usize,
    old: usize,
    is_copied: bool,
}

/// An edit that overlaps an earlier one, or lies outside the text, is left out.
fn edited(text: &[u8], mut edits: Vec<&Edit>) -> (Vec<u8>, Vec<Piece>) {
    // Wider edits first: rewriting a whole field supersedes a fix to its minus sign.
    edits.sort_by_key(|edit| (edit.span.start(), Reverse(edit.span.end())));
    let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
    let mut pieces = vec![Piece { new: 0, old: 0, is_copied: true }];
    for Edit { span, replacement, .. } in edits {
        if copied <= span.start() && span.end() <= text.len() {
            result.extend_from_slice(&text[copied..span.start()]);
            pieces.push(Piece { new: result.len(), old: span.start(), is_copied: false });
            result.extend_from_slice(replacement.as_bytes());
            copied = span.end();
            pieces.push(Piece { new: result.len(), old: copied, is_copied: true });
        }
    }
    result.extend_from_slice(&text[copied..]);
    (result, pieces)
}

fn old_lines(before: &SourceFile, after: &SourceFile, pieces: &[Piece]) -> Vec<Option<u32>> {
    let starts = (1..=after.line_of(after.bytes().len())).map(|line| after.line_span(line).start());
    let old_line = |start: usize| {
        let piece = &pieces[pieces.partition_point(|piece| piece.new <= start) - 1];
        (piece.is_copied || piece.new == start)
            .then(|| before.line_of(piece.old + start - piece.new))
    };
    starts.map(old_line).collect()
}
