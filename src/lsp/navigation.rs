//! Definitions, references and symbols.

use gen_lsp_types::{
    BaseSymbolInformation, Definition, DefinitionParams, DefinitionResponse, DocumentSymbol,
    DocumentSymbolParams, DocumentSymbolResponse, Location, Position, ReferenceParams,
    SymbolInformation, SymbolKind,
};

use super::{
    view::View,
    workspace::{Loaded, Workspace},
};
use crate::{
    TextFile,
    api::ide::{Landmark, LandmarkKind, ListKind, Listed},
};

pub(super) fn definition(
    workspace: &Workspace,
    params: DefinitionParams,
) -> Option<DefinitionResponse> {
    let place = params.text_document_position_params;
    let (loaded, view) = workspace.views(&place.text_document.uri).into_iter().next()?;
    let numbers = listed_at(&view, place.position).into_iter();
    let entries = numbers.filter_map(|listed| entry(workspace, loaded, listed));
    Some(Definition::LocationList(entries.collect()).into())
}

/// From a list, in every route that uses it. From a route, in that route.
pub(super) fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let place = params.text_document_position_params;
    let views = workspace.views(&place.text_document.uri);
    let (first, view) = views.first()?;
    let mut locations = Vec::new();
    for listed in listed_at(view, place.position) {
        locations
            .extend(entry(workspace, first, listed).filter(|_| params.context.include_declaration));
        for view in views.iter().filter_map(|(loaded, _)| workspace.view(loaded, TextFile::Route)) {
            locations.extend(
                view.analysis().uses_of(listed).into_iter().map(|span| view.location(span)),
            );
        }
    }
    // A flashing semaphore is a use of both its pictures.
    locations.sort_by(|a, b| (&a.uri.0, a.range.start).cmp(&(&b.uri.0, b.range.start)));
    locations.dedup();
    Some(locations)
}

fn listed_at(view: &View, cursor: Position) -> Vec<Listed> {
    match ListKind::of(view.file) {
        Some(kind) => {
            let entry = view.analysis().entry_on(kind, cursor.line.saturating_add(1));
            Vec::from_iter(entry.map(|(listed, _)| listed))
        }
        None => view.word_at(cursor).map_or(Vec::new(), |word| view.analysis().listed_by(&word)),
    }
}

fn entry(workspace: &Workspace, loaded: &Loaded, listed: Listed) -> Option<Location> {
    let list = workspace.view(loaded, listed.kind.text_file())?;
    Some(list.location(list.analysis().entry_span(listed)?))
}

#[expect(deprecated, reason = "the protocol's types cannot be built without that field")]
pub(super) fn symbols(
    workspace: &Workspace,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let view = workspace.first_view(&params.text_document.uri)?;
    let landmarks = view.analysis().landmarks(view.file).into_iter();
    let detailed = |Landmark { kind, name, detail, whole, head }| DocumentSymbol {
        name: view.voice.say(&name),
        detail: Some(view.voice.say(&detail)),
        kind: symbol_kind(kind),
        range: view.range(whole),
        selection_range: view.range(head),
        tags: None,
        deprecated: None,
        children: None,
    };
    let plain = |Landmark { kind, name, whole, .. }| SymbolInformation {
        base_symbol_information: BaseSymbolInformation::new(
            view.voice.say(&name),
            symbol_kind(kind),
            None,
            None,
        ),
        location: view.location(whole),
        deprecated: None,
    };
    Some(if workspace.abilities.has_symbol_details {
        DocumentSymbolResponse::DocumentSymbolList(landmarks.map(detailed).collect())
    } else {
        DocumentSymbolResponse::SymbolInformationList(landmarks.map(plain).collect())
    })
}

/// The protocol has only a program's kinds. These give each landmark an icon of its own.
fn symbol_kind(kind: LandmarkKind) -> SymbolKind {
    match kind {
        LandmarkKind::Station => SymbolKind::Module,
        LandmarkKind::Semaphore => SymbolKind::Event,
        LandmarkKind::Curve => SymbolKind::Function,
        LandmarkKind::Entry => SymbolKind::Constant,
    }
}
