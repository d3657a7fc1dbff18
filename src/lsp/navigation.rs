//! Definitions, references and symbols.

use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, GotoDefinitionParams,
    GotoDefinitionResponse, Location, Position, ReferenceParams, SymbolInformation, SymbolKind,
};

use super::{
    view::View,
    workspace::{Loaded, Workspace},
};
use crate::{
    TextFile,
    api::editor::{Landmark, LandmarkKind, ListKind, Listed},
};

pub(super) fn definition(
    workspace: &Workspace,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let place = params.text_document_position_params;
    let (loaded, view) = workspace.views(&place.text_document.uri).into_iter().next()?;
    let numbers = listed_at(&view, place.position).into_iter();
    Some(numbers.filter_map(|listed| entry(workspace, loaded, listed)).collect::<Vec<_>>().into())
}

/// From a list, in every route that uses it. From a route, in that route.
pub(super) fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let place = params.text_document_position;
    let views = workspace.views(&place.text_document.uri);
    let (first, view) = views.first()?;
    let mut locations = Vec::new();
    for listed in listed_at(view, place.position) {
        locations
            .extend(entry(workspace, first, listed).filter(|_| params.context.include_declaration));
        for view in views.iter().filter_map(|(loaded, _)| workspace.view(loaded, TextFile::Route)) {
            locations
                .extend(view.route.uses_of(listed).into_iter().map(|span| view.location(span)));
        }
    }
    // A flashing semaphore is a use of both its pictures.
    locations.sort_by(|a, b| (&a.uri, a.range.start).cmp(&(&b.uri, b.range.start)));
    locations.dedup();
    Some(locations)
}

fn listed_at(view: &View, cursor: Position) -> Vec<Listed> {
    match ListKind::of(view.file) {
        Some(kind) => {
            let entry = view.route.entry_on(kind, cursor.line.saturating_add(1));
            Vec::from_iter(entry.map(|(listed, _)| listed))
        }
        None => view.word_at(cursor).map_or(Vec::new(), |word| view.route.listed_by(&word)),
    }
}

fn entry(workspace: &Workspace, loaded: &Loaded, listed: Listed) -> Option<Location> {
    let list = workspace.view(loaded, listed.kind.text_file())?;
    Some(list.location(list.route.entry_span(listed)?))
}

#[expect(deprecated, reason = "the protocol's types cannot be built without that field")]
pub(super) fn symbols(
    workspace: &Workspace,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let view = workspace.first_view(&params.text_document.uri)?;
    let landmarks = view.route.landmarks(view.file).into_iter();
    let detailed = |Landmark { kind, name, detail, whole, head }| DocumentSymbol {
        name,
        detail: Some(detail),
        kind: symbol_kind(kind),
        range: view.range(whole),
        selection_range: view.range(head),
        tags: None,
        deprecated: None,
        children: None,
    };
    let plain = |Landmark { kind, name, whole, .. }| SymbolInformation {
        name,
        kind: symbol_kind(kind),
        location: view.location(whole),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    Some(if workspace.abilities.has_symbol_details {
        DocumentSymbolResponse::Nested(landmarks.map(detailed).collect())
    } else {
        DocumentSymbolResponse::Flat(landmarks.map(plain).collect())
    })
}

/// The protocol has only a program's kinds. These give each landmark an icon of its own.
fn symbol_kind(kind: LandmarkKind) -> SymbolKind {
    match kind {
        LandmarkKind::Station => SymbolKind::MODULE,
        LandmarkKind::Semaphore => SymbolKind::EVENT,
        LandmarkKind::Curve => SymbolKind::FUNCTION,
        LandmarkKind::Entry => SymbolKind::CONSTANT,
    }
}
