//! Code actions: each fix, all safe fixes, and allowing a rule on a line.

use std::{cmp::Reverse, collections::HashSet};

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Command, Diagnostic, Range,
    TextEdit, Uri, WorkspaceEdit,
};
use lsp_server::ErrorCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    capabilities::{APPLY_EDIT, FIX_ALL},
    diagnostics,
    transport::{Answer, refusal},
    view::View,
    workspace::Workspace,
};
use crate::{
    Edit, Finding, Fix,
    base::{Message, msg, quoted},
};

/// Each edit's position is counted from its line's start, so many on a huge line would take long.
const LONGEST_FIXED_LINE_BYTES: usize = 4096;

pub(super) fn actions(
    workspace: &Workspace,
    params: CodeActionParams,
) -> Option<Vec<CodeActionResponse>> {
    let views = workspace.views(&params.text_document.uri);
    let (_, view) = views.first()?;
    if view.document?.first_lost_letter().is_some() {
        return Some(Vec::new());
    }
    let reports: Vec<_> = views.iter().filter_map(|(loaded, _)| workspace.report(loaded)).collect();
    let is_wanted = |kind: CodeActionKind| {
        let mut only = params.context.only.iter().flatten();
        let is_within = |wanted| format!("{kind}.").starts_with(&format!("{wanted}."));
        params.context.only.is_none() || only.any(is_within)
    };

    let mut actions = Vec::new();
    if is_wanted(CodeActionKind::QuickFix) {
        // Any on the selected lines, so that the cursor need not be on the very field.
        let lines = params.range.start.line..=params.range.end.line;
        let findings = reports.iter().flat_map(|report| report.findings());
        let here: Vec<&Finding> = findings
            .filter(|it| {
                it.text_file() == view.file
                    && it.line <= lines.end().saturating_add(1)
                    && it.range().end.line > *lines.start()
            })
            .collect();
        // Routes that share a list find the same in it, and a rule may fire twice on a line.
        let (mut fixed, mut allowed) = (HashSet::new(), HashSet::new());
        let fixable = here.iter().filter(|it| fixed.insert((it.rule, it.line, it.column)));
        actions.extend(fixable.filter_map(|finding| fix(finding, view)));
        let allowable = here.iter().filter(|it| allowed.insert((it.rule, it.line)));
        actions.extend(allowable.filter_map(|finding| allow(finding, view)));
    }
    if is_wanted(FIX_ALL) {
        actions.extend(fix_all(reports.iter().flat_map(|report| report.fixes()), view));
    }
    let version = view.document?.version;
    let offered = actions.into_iter().filter_map(|action| {
        if workspace.abilities.has_action_literals {
            return Some(action.into());
        }
        let offer = json!(Offer { uri: view.uri.clone(), version, edit: action.edit? });
        let command = Command {
            title: action.title,
            command: APPLY_EDIT.into(),
            arguments: Some(vec![offer]),
            ..Command::default()
        };
        workspace.abilities.applies_edits.then(|| command.into())
    });
    Some(offered.collect())
}

/// The argument of a command: an edit, and the state of the file that it fits.
#[derive(Serialize, Deserialize)]
struct Offer {
    uri: Uri,
    version: i32,
    edit: WorkspaceEdit,
}

/// What to send the editor when it runs such a command.
pub(super) fn edit_of(workspace: &Workspace, mut params: Value) -> Answer<Value> {
    let is_ours = params["command"] == APPLY_EDIT;
    let offer = params.pointer_mut("/arguments/0").filter(|_| is_ours).map(Value::take);
    let Offer { uri, version, edit } = serde_json::from_value(offer.unwrap_or_default())
        .map_err(|_| refusal(ErrorCode::InvalidParams, "this command was not offered"))?;
    if workspace.documents.get(&workspace.key_of(&uri)).is_none_or(|it| it.version != version) {
        return Err(refusal(ErrorCode::ContentModified, "the file has changed since"));
    }
    Ok(json!({ "edit": edit }))
}

fn fix(finding: &Finding, view: &View) -> Option<CodeAction> {
    let fix = finding.fix().filter(|fix| can_apply(fix, view))?;

    let title = msg!(
        "action-fix",
        rule = finding.rule,
        changes = summary(fix, view),
        is_safe = fix.is_safe()
    );
    let edits = fix.edits().iter().map(|edit| text_edit(edit, view)).collect();
    Some(CodeAction { is_preferred: Some(fix.is_safe()), ..quick_fix(title, finding, edits, view) })
}

fn summary(fix: &Fix, view: &View) -> String {
    let change = |edit: &Edit| match edit.replacement() {
        "" => msg!("edit-delete"),
        " " => msg!("edit-space"),
        new if edit.span.range().is_empty() => msg!("edit-add", text = quoted(new.trim())),
        new => msg!("edit-replace", new = quoted(new), old = quoted(&view.source.text(edit.span))),
    };
    let mut changes: Vec<String> =
        fix.edits().iter().map(|edit| view.voice.say(&change(edit))).collect();
    changes.dedup();
    changes.join(", ")
}

fn fix_all<'a>(fixes: impl Iterator<Item = &'a Fix>, view: &View) -> Option<CodeAction> {
    let mut edits: Vec<&Edit> =
        fixes.filter(|fix| fix.is_safe() && can_apply(fix, view)).flat_map(Fix::edits).collect();
    // The protocol forbids overlaps. As in `validate`, a field's fix supersedes its minus sign's.
    edits.sort_by_key(|edit| (edit.span.start(), Reverse(edit.span.end())));
    edits.dedup_by(|later, kept| later == kept || later.span.start() < kept.span.end());
    let title = msg!("action-fix-all", changes = edits.len());
    let edits: Vec<TextEdit> = edits.into_iter().map(|edit| text_edit(edit, view)).collect();
    (!edits.is_empty()).then(|| action(title, FIX_ALL, edits, view))
}

/// A fix with no edits changes how the file is saved, which only the editor can do.
fn can_apply(fix: &Fix, view: &View) -> bool {
    let is_short = |edit: &Edit| {
        view.source.line_span(edit.range().start.line).range().len() <= LONGEST_FIXED_LINE_BYTES
    };
    fix.text_file() == view.file && !fix.edits().is_empty() && fix.edits().iter().all(is_short)
}

fn text_edit(edit: &Edit, view: &View) -> TextEdit {
    TextEdit::new(view.range(edit.span), edit.replacement().into())
}

fn allow(finding: &Finding, view: &View) -> Option<CodeAction> {
    let number = finding.line - 1;
    // A DOS end-of-file mark must stay last.
    let line = view.document?.text.line(number).trim_end_matches([' ', '\t', '\x1a']);
    // A comment on a line with zero bytes is not read.
    if line.contains('\0') {
        return None;
    }
    // After a `//` of its own, since text that is added to a station's name would become part of it.
    let text = match line.rsplit_once("//") {
        Some((_, comment)) if comment.trim_start().to_lowercase().starts_with("allow:") => ", ",
        _ if line.is_empty() => "// allow: ",
        _ => " // allow: ",
    };
    let end: Range = view.unit.range(number, line, line.len()..line.len());
    let edit = TextEdit::new(end, format!("{text}{}", finding.rule));
    Some(quick_fix(msg!("action-allow", rule = finding.rule), finding, vec![edit], view))
}

fn quick_fix(title: Message, finding: &Finding, edits: Vec<TextEdit>, view: &View) -> CodeAction {
    let diagnostic: Diagnostic =
        diagnostics::of_finding(finding, diagnostics::range_of(finding, view), view.voice);
    CodeAction {
        diagnostics: Some(vec![diagnostic]),
        ..action(title, CodeActionKind::QuickFix, edits, view)
    }
}

fn action(title: Message, kind: CodeActionKind, edits: Vec<TextEdit>, view: &View) -> CodeAction {
    let edit = WorkspaceEdit::new(Some([(view.uri.clone(), edits)].into()), None, None);
    CodeAction {
        title: view.voice.say(&title),
        kind: Some(kind),
        edit: Some(edit),
        ..CodeAction::default()
    }
}
