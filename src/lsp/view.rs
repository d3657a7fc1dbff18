//! One of a route's files as the editor shows it: from spans of its bytes to the editor's ranges.

use gen_lsp_types::{Location, Position, Range, Uri};

use super::{
    document::Document,
    text::Unit,
    uri,
    workspace::{Loaded, Workspace},
};
use crate::{
    Route, TextFile,
    api::ide::{Analysis, Role, SavedFile, Word},
    base::{SourceFile, Span, Voice},
};

pub(super) struct View<'a> {
    pub route: &'a Route,
    pub file: TextFile,
    pub uri: Uri,
    pub source: &'a SourceFile,
    /// None if the file is not open.
    pub document: Option<&'a Document>,
    pub unit: Unit,
    pub voice: Voice,
}

impl Workspace {
    /// None for a file that no editor can open: one in a zip, or one that is built from a plan.
    pub fn view<'a>(&'a self, loaded: &'a Loaded, file: TextFile) -> Option<View<'a>> {
        let route = loaded.route.as_ref().ok().filter(|_| loaded.role != Role::Plan)?;
        let (_, key) = loaded.files.iter().find(|(own, _)| *own == file)?;
        let document = self.documents.get(key);
        let uri = match document {
            Some(document) => document.uri.clone(),
            None => uri::from_path(route.analysis().files.path(file)?)?,
        };
        let (source, unit) = (route.analysis().files.text(file)?, self.abilities.unit);
        Some(View { route, file, uri, source, document, unit, voice: self.abilities.voice })
    }

    /// An open file in each route that it is a part of.
    pub fn views(&self, uri: &Uri) -> Vec<(&Loaded, View<'_>)> {
        let key = self.key_of(uri);
        let owners = self.loaded.values().filter_map(|loaded| Some((loaded, loaded.file(&key)?)));
        owners.filter_map(|(loaded, file)| Some((loaded, self.view(loaded, file)?))).collect()
    }

    /// For what is the same in each of those routes.
    pub fn first_view(&self, uri: &Uri) -> Option<View<'_>> {
        self.views(uri).into_iter().next().map(|(_, view)| view)
    }
}

impl<'a> View<'a> {
    pub fn analysis(&self) -> Analysis<'a> {
        self.route.analysis()
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.source.line_of(offset);
        let whole = self.source.line_span(line);
        let before = Span::new(whole.start(), offset.min(whole.end()));
        let Some(document) = self.document else {
            return Position::new(line - 1, self.unit.count(&self.source.text(before)));
        };
        let shown = document.text.line(line - 1);
        // The source has lost its byte-order mark, which a few editors keep in the buffer.
        let mark = if line == 1 && shown.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let bytes = &self.source.bytes()[whole.range()];
        let start = SavedFile::shown_before(&shown[mark.len()..], bytes, before.range().len());
        let column = self.unit.count(mark) + self.unit.count(&start);
        Position::new(line - 1, column)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    /// The tag or field of a route file that the cursor is in, or at the end of.
    pub fn word_at(&self, cursor: Position) -> Option<Word<'a>> {
        let line = cursor.line.checked_add(1)?;
        self.analysis().words_on(line..=line).into_iter().find(|word| {
            let range = self.range(word.span);
            (range.start..=range.end).contains(&cursor)
        })
    }
}
