//! Where each line of a built route came from: a place in its plan, or in one of the plan's parts.
//!
//! Nobody has the built files at hand, so every line that is shown to users passes through here.
//! The map of a route that was read from its own files is empty, and changes nothing.

use serde::{Deserialize, Serialize};

use super::TextFile;
use crate::{
    base::{Arg, Encoding, SourceFile, Span, ToArg, msg},
    syntax::Record,
};

/// A span in one of a map's files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FileSpan {
    pub file: u32,
    pub span: Span,
}

impl FileSpan {
    pub fn in_plan(span: Span) -> Self {
        Self { file: 0, span }
    }
}

#[derive(Debug, Default)]
pub(crate) struct SourceMap {
    /// The plan, and then its parts.
    pub files: Vec<SourceFile>,
    /// For each [`TextFile`], the origin of each of its lines.
    pub origins: [Vec<FileSpan>; 3],
}

/// A line as its author knows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SourceLine {
    pub line: u32,
    /// None for the route file itself.
    pub file: Option<String>,
}

/// `12`, or `12 of line.toml`.
impl ToArg for SourceLine {
    fn to_arg(&self) -> Arg {
        let line = self.line;
        let of = |file: &str| msg!("line-of-file", line, file = last_name(file)).to_arg();
        self.file.as_deref().map_or(line.to_arg(), of)
    }
}

fn last_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl SourceMap {
    /// Each line of a route file is its own origin.
    pub fn of_itself(source: &SourceFile) -> Self {
        let lines = 1..=source.line_of(source.bytes().len());
        let origins = lines.map(|line| FileSpan { file: 0, span: source.line_span(line) });
        Self { files: vec![source.clone()], origins: [origins.collect(), Vec::new(), Vec::new()] }
    }

    pub fn locate(&self, file: TextFile, line: u32) -> Option<(&SourceFile, Span)> {
        let origin = self.origins[file as usize].get((line as usize).checked_sub(1)?)?;
        Some((self.files.get(origin.file as usize)?, origin.span))
    }

    /// Of a line of the route file.
    pub fn line(&self, line: u32) -> SourceLine {
        match self.locate(TextFile::Route, line) {
            Some((source, span)) => {
                SourceLine { line: source.line_of(span.start()), file: Some(source.name().into()) }
            }
            None => SourceLine { line, file: None },
        }
    }

    /// What a page needs: the lines that these records came from, and no other text and no folder.
    pub fn pack(&self, records: &[Record]) -> PackedMap {
        let named = self.files.iter().map(|file| (last_name(file.name()).into(), Vec::new()));
        let mut packed = PackedMap { files: named.collect(), records: Vec::new() };
        let origins = &self.origins[TextFile::Route as usize];
        for origin in
            records.iter().map_while(|record| origins.get((record.line as usize).saturating_sub(1)))
        {
            let (source, (_, lines)) =
                (&self.files[origin.file as usize], &mut packed.files[origin.file as usize]);
            let line = source.line_of(origin.span.start());
            lines.resize(lines.len().max(line as usize), String::new());
            if lines[line as usize - 1].is_empty() {
                lines[line as usize - 1] = source.text(source.line_span(line)).into();
            }
            packed.records.push((origin.file, line));
        }
        packed
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PackedMap {
    /// Each file's name and lines.
    files: Vec<(String, Vec<String>)>,
    /// Each record's file and line.
    records: Vec<(u32, u32)>,
}

impl PackedMap {
    /// `records` are those that it was packed for, read again.
    pub fn unpack(&self, records: &[Record]) -> SourceMap {
        let read = |(name, lines): &(String, Vec<String>)| {
            SourceFile::in_encoding(name, lines.join("\n").into(), Encoding::UTF_8)
        };
        let mut map = SourceMap { files: self.files.iter().map(read).collect(), ..<_>::default() };
        for (record, &(file, line)) in records.iter().zip(&self.records) {
            let origin = FileSpan { file, span: map.files[file as usize].line_span(line) };
            map.origins[TextFile::Route as usize].resize(record.line as usize, origin);
        }
        map
    }
}
