//! Fixes, and applying them. All other bytes of the file are preserved.

use std::{cmp::Reverse, ops::Range, path::Path};

use super::LineColumn;
use crate::{
    base::{SourceFile, Span},
    route::{RouteFiles, TextFile},
};

/// A change to one of a route's files that fixes a [`Finding`](super::Finding).
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    file: TextFile,
    /// None drops the file's byte-order mark.
    edit: Option<Edit>,
}

/// A part of a file, and the text to write in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    span: Span,
    range: Range<LineColumn>,
    replacement: Box<str>,
}

impl Fix {
    pub(super) fn replacing(
        file: TextFile,
        source: &SourceFile,
        span: Span,
        replacement: String,
    ) -> Self {
        let range = LineColumn::of(source, span.start())..LineColumn::of(source, span.end());
        Self { file, edit: Some(Edit { span, range, replacement: replacement.into() }) }
    }

    pub(super) fn dropping_byte_order_mark(file: TextFile) -> Self {
        Self { file, edit: None }
    }

    /// The file that it changes.
    pub fn text_file(&self) -> TextFile {
        self.file
    }

    /// Its changes to the text. There are none if it only changes how the file is saved.
    pub fn edits(&self) -> &[Edit] {
        self.edit.as_slice()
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
}

/// Applies the fixes, and returns each file that they change.
pub(crate) fn apply_fixes<'a>(files: &'a RouteFiles, fixes: &[&Fix]) -> Vec<FixedFile<'a>> {
    let fixed = TextFile::ALL.into_iter().filter_map(|file| {
        let own: Vec<&Fix> = fixes.iter().copied().filter(|fix| fix.file == file).collect();
        let before = files.text(file).filter(|_| !own.is_empty())?;
        let text = edited(before.bytes(), own.iter().flat_map(|fix| fix.edits()).collect());
        let drops_mark = own.iter().any(|fix| fix.edit.is_none());
        let saved = if drops_mark { text } else { before.saved_alike(text) };
        let (after, path) = (before.resaved(saved.clone()), files.path(file));
        Some(FixedFile { file, before, after, saved, path, count: own.len() })
    });
    fixed.collect()
}

/// An edit that overlaps an earlier one, or lies outside the text, is left out.
fn edited(text: &[u8], mut edits: Vec<&Edit>) -> Vec<u8> {
    // Wider edits first: rewriting a whole field supersedes a fix to its minus sign.
    edits.sort_by_key(|edit| (edit.span.start(), Reverse(edit.span.end())));
    let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
    for Edit { span, replacement, .. } in edits {
        if copied <= span.start() && span.end() <= text.len() {
            result.extend_from_slice(&text[copied..span.start()]);
            result.extend_from_slice(replacement.as_bytes());
            copied = span.end();
        }
    }
    result.extend_from_slice(&text[copied..]);
    result
}
