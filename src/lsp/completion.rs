//! Completing tags, and the numbers of textures and sounds.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, InsertTextFormat, Range, TextEdit, Uri,
};

use super::workspace::Workspace;
use crate::{
    Tag,
    api::ide::{FieldNames, ListKind, Listed, Role, TAGS, Typing},
    base::say,
};

/// How far up a new record looks for the km to begin with.
const LINES_ABOVE: usize = 100;

pub(super) fn complete(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Option<Vec<CompletionItem>> {
    let place = params.text_document_position_params;
    let (uri, cursor) = (&place.text_document.uri, place.position);
    let document = workspace.documents.get(&workspace.key_of(uri))?;
    if document.first_lost_letter().is_some() {
        return None;
    }
    let (line, unit) = (document.text.line(cursor.line), workspace.abilities.unit);
    let (typing, span) = Typing::at(line, unit.offset(line, cursor.character))?;
    if !matches!(Role::of(&document.path, document.text.as_str()), Role::Route | Role::Blank) {
        return None;
    }
    let range = unit.range(cursor.line, line, span.range());
    match typing {
        Typing::Number(kind) => numbers(workspace, uri, kind, range),
        // Indenting is no reason to show the tags.
        _ if params.context.and_then(|it| it.trigger_character).is_some_and(|it| it == " ") => None,
        Typing::Tag { has_fields } => {
            let mut above = (0..cursor.line).rev().take(LINES_ABOVE);
            let km = above.find_map(|line| Typing::km_in(document.text.line(line)));
            let (names, is_snippet) =
                (workspace.settings.field_names, workspace.abilities.has_snippets && !has_fields);
            let item = |tag: Tag| CompletionItem {
                detail: Some(workspace.abilities.voice.say(&tag.called(1))),
                kind: Some(if is_snippet {
                    CompletionItemKind::Snippet
                } else {
                    CompletionItemKind::Keyword
                }),
                insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
                ..item(
                    tag.to_string(),
                    range,
                    if is_snippet { snippet(tag, km, names) } else { tag.to_string() },
                )
            };
            Some(in_order(TAGS.map(item).into()))
        }
    }
}

fn snippet(tag: Tag, km: Option<&str>, names: FieldNames) -> String {
    let mut snippet = tag.to_string();
    let mut stops = 1..;
    for (index, (text, is_stop)) in names.template(tag).enumerate() {
        let text = km.filter(|_| index == 0).unwrap_or(text);
        snippet += &match is_stop.then(|| stops.next()).flatten() {
            Some(stop) => format!(" ${{{stop}:{text}}}"),
            None => format!(" {text}"),
        };
    }
    snippet
}

fn numbers(
    workspace: &mut Workspace,
    uri: &Uri,
    kind: ListKind,
    range: Range,
) -> Option<Vec<CompletionItem>> {
    workspace.refresh();
    let mut choices = workspace.first_view(uri)?.analysis().choices(kind);
    if kind == Listed::SILENCE.kind {
        choices.push((Listed::SILENCE.number, say!(workspace.abilities.voice, "complete-silence")));
    }
    // The name is in the label, so that typing a part of it finds the number.
    let items = choices.into_iter().map(|(number, name)| CompletionItem {
        kind: Some(CompletionItemKind::Value),
        ..item(format!("{number} {name}"), range, number.to_string())
    });
    Some(in_order(items.collect()))
}

fn item(label: String, range: Range, text: String) -> CompletionItem {
    CompletionItem {
        label,
        text_edit: Some(TextEdit::new(range, text).into()),
        ..Default::default()
    }
}

/// Editors would put 10 before 2.
fn in_order(mut items: Vec<CompletionItem>) -> Vec<CompletionItem> {
    for (index, item) in items.iter_mut().enumerate() {
        item.sort_text = Some(format!("{index:08}"));
    }
    items
}
