//! Applying the safe fixes. Every byte that no fix concerns stays as it was.

use std::path::PathBuf;

use super::Report;
use crate::{
    base::{Source, Span},
    route::{Home, RouteFiles},
};

#[derive(Clone, Debug)]
pub(super) struct Edit {
    /// 0 for the route, then each list that it has.
    pub file: usize,
    /// None drops the file's byte-order mark.
    pub span: Option<Span>,
    pub replacement: String,
}

pub(crate) struct FixedFile<'a> {
    pub before: &'a Source,
    pub after: Source,
    /// The bytes to write.
    pub saved: Vec<u8>,
    /// None where it cannot be written: in a zip, in JSON, or on standard input.
    pub path: Option<PathBuf>,
    pub count: usize,
}

/// Each file that the report has a fix for.
pub(crate) fn apply<'a>(files: &'a RouteFiles, report: &Report) -> Vec<FixedFile<'a>> {
    let route_path = match &files.home {
        Home::File(path) => Some(path.clone()),
        _ => None,
    };
    let lists = files
        .lists()
        .into_iter()
        .flat_map(|list| &list.file)
        .map(|list| (&list.source, list.path.clone()));
    let fixed = [(&files.source, route_path)].into_iter().chain(lists).enumerate().map(
        |(file, (before, path))| {
            let edits: Vec<&Edit> = report.edits.iter().filter(|edit| edit.file == file).collect();
            let text = edited(before.bytes(), &edits);
            let saved = if edits.iter().any(|edit| edit.span.is_none()) {
                text
            } else {
                before.saved_alike(text)
            };
            FixedFile {
                before,
                after: Source::new(before.name(), saved.clone()),
                saved,
                path,
                count: edits.len(),
            }
        },
    );
    fixed.filter(|file| file.count > 0).collect()
}

fn edited(text: &[u8], edits: &[&Edit]) -> Vec<u8> {
    let mut edits: Vec<(Span, &str)> =
        edits.iter().filter_map(|edit| Some((edit.span?, edit.replacement.as_str()))).collect();
    // The wider first: a field that is rewritten whole has no use for a fix to its minus sign.
    edits.sort_by_key(|(span, _)| (span.start(), std::cmp::Reverse(span.end())));
    let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
    for (span, replacement) in edits {
        if let Some(unchanged) = text.get(copied..span.start()) {
            result.extend_from_slice(unchanged);
            result.extend_from_slice(replacement.as_bytes());
            copied = span.end();
        }
    }
    result.extend_from_slice(&text[copied..]);
    result
}
