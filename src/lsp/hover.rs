//! The names of the numbers: on hover, and as inlay hints.

use gen_lsp_types::{
    Hover, HoverParams, InlayHint, InlayHintKind, InlayHintParams, MarkupContent, MarkupKind,
};

use super::workspace::Workspace;
use crate::{
    TextFile,
    api::{
        Shown,
        ide::{Explanation, ListKind},
    },
    base::{Message, Voice},
};

/// Some editors ask for the hints of a whole file after each edit.
const MOST_HINTED_LINES: u32 = 10_000;

pub(super) fn hover(workspace: &Workspace, params: HoverParams) -> Option<Hover> {
    let place = params.text_document_position_params;
    let views = workspace.views(&place.text_document.uri);
    let (_, view) = views.first()?;
    let (Explanation { name, meaning, details }, span) = match ListKind::of(view.file) {
        Some(kind) => {
            let line = place.position.line.checked_add(1)?;
            let routes: Vec<_> = views.iter().map(|(_, view)| view.analysis()).collect();
            (
                view.analysis().explain_entry(kind, line, &routes)?,
                view.analysis().entry_on(kind, line)?.1,
            )
        }
        None => {
            let word = view.word_at(place.position)?;
            (view.analysis().explain_word(&word), word.span)
        }
    };
    // Our own English has no such letters, so they are the user's.
    let has_letters = |it: &Message| {
        Voice::default().say(it).contains(|c: char| c.is_alphabetic() && !c.is_ascii())
    };
    let shows_letters = details.iter().any(has_letters);
    let mut details = Vec::from_iter(details.iter().map(|it| view.voice.say(it)));
    if shows_letters {
        let notices =
            [Shown::FileNames, Shown::StationNames].map(|it| view.route.guess_notices(it));
        details.extend(notices.iter().flatten().map(|it| view.voice.say(it)));
    }
    let contents =
        markup(&name, &view.voice.say(&meaning), details, workspace.abilities.has_markdown).into();
    Some(Hover { contents, range: Some(view.range(span)) })
}

fn markup(name: &str, meaning: &str, details: Vec<String>, as_markdown: bool) -> MarkupContent {
    if !as_markdown {
        let value = [vec![format!("{name}: {meaning}")], details].concat().join("\n");
        return MarkupContent { kind: MarkupKind::PlainText, value };
    }
    let head = format!("`{name}`: {}", escaped(meaning));
    let paragraphs: Vec<String> =
        [head].into_iter().chain(details.iter().map(|it| escaped(it))).collect();
    MarkupContent { kind: MarkupKind::Markdown, value: paragraphs.join("\n\n") }
}

/// Names of files and stations stay text. Terminal editors show the backslashes, so only what
/// Markdown would act on gets one.
fn escaped(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let is_letter = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_markup = match letter {
            '_' => !(at > 0 && is_letter(at - 1) && is_letter(at + 1)),
            '#' | '-' | '+' => at == 0 && !is_letter(1),
            _ => r"\`*[]<>&~|$".contains(letter),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}

pub(super) fn inlay_hints(
    workspace: &Workspace,
    params: InlayHintParams,
) -> Option<Vec<InlayHint>> {
    let view =
        workspace.first_view(&params.text_document.uri).filter(|it| it.file == TextFile::Route)?;
    let (start, end) = (params.range.start, params.range.end);
    let last = end.line.saturating_add(1).min(start.line.saturating_add(MOST_HINTED_LINES));
    let words = view.analysis().words_on(start.line.checked_add(1)?..=last);
    let hints = words.into_iter().filter_map(|word| {
        let name = word.hint(workspace.settings.field_names)?;
        let position = view.position(word.span.start());
        (start..=end).contains(&position).then(|| InlayHint {
            position,
            label: (name + ":").into(),
            kind: Some(InlayHintKind::Parameter),
            text_edits: None,
            tooltip: None,
            padding_left: None,
            padding_right: None,
            data: None,
        })
    });
    Some(hints.collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_users_name_makes_no_link_picture_or_emphasis() {
        let escaped = super::escaped(r"# ![a](b) <i> _c_ slup_l\d.bmp");
        assert_eq!(escaped, r"\# !\[a\](b) \<i\> \_c\_ slup_l\\d.bmp");
    }
}
