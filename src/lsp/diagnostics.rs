//! Findings as the editor's diagnostics.

use std::collections::{BTreeMap, HashSet};

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticSeverity, DiagnosticTag, MarkupContent, Message, Position,
    PublishDiagnosticsParams, Range, Uri,
};

use super::{
    capabilities::Abilities,
    document::Document,
    text::Unit,
    uri,
    view::View,
    workspace::{FileKey, Loaded, Workspace},
};
use crate::{
    Error, Finding, LineColumn, Report, Severity, TextFile,
    api::ide::Role,
    base::printable,
    base::{Voice, msg, say},
};

/// The diagnostics of each file, as the editor is told them.
pub(super) type Published = BTreeMap<FileKey, PublishDiagnosticsParams>;

/// Editors fade the text that these rules find.
const NEEDLESS: [&str; 3] = ["unused-entry", "duplicate-record", "extra-fields"];

/// For every open file, and for the other files of their routes.
pub(super) fn collect(workspace: &Workspace) -> Published {
    let mut all = Published::new();
    for (key, document) in &workspace.documents {
        let lost = Vec::from_iter(lost_letters(document, workspace.abilities));
        let params =
            PublishDiagnosticsParams::new(document.uri.clone(), Some(document.version), lost);
        all.insert(key.clone(), params);
    }
    for loaded in workspace.in_use() {
        for (file, key) in &loaded.files {
            let found = of_file(workspace, loaded, *file, key);
            let path =
                loaded.route.as_ref().ok().and_then(|route| route.analysis().files.path(*file));
            if let Some(params) = all.get_mut(key) {
                params.diagnostics.extend(found);
            } else if let Some(uri) = path.and_then(uri::from_path) {
                all.insert(key.clone(), PublishDiagnosticsParams::new(uri, None, found));
            }
        }
    }
    for (key, uri, found) in workspace.in_use().flat_map(|loaded| of_parts(workspace, loaded)) {
        let params =
            all.entry(key).or_insert_with(|| PublishDiagnosticsParams::new(uri, None, Vec::new()));
        params.diagnostics.push(found);
    }
    // Routes that share a list find the same in it.
    for params in all.values_mut() {
        let mut seen = HashSet::new();
        params.diagnostics.retain(|it| seen.insert((it.range, it.message.clone())));
    }
    all
}

fn of_file(
    workspace: &Workspace,
    loaded: &Loaded,
    file: TextFile,
    key: &FileKey,
) -> Vec<Diagnostic> {
    let (document, Abilities { unit, voice, .. }) =
        (workspace.documents.get(key), workspace.abilities);
    let view = workspace.view(loaded, file);
    let top = || match (document, &view) {
        (Some(document), _) => first_line(document, unit),
        (None, Some(view)) => view.range(view.source.line_span(1)),
        (None, None) => Range::default(),
    };
    let Some(report) = workspace.report(loaded) else {
        let shown = |error: &Error| {
            let (message, help) = (voice.say(error), error.diagnostic().advice(voice));
            diagnostic(top(), DiagnosticSeverity::Error, "load", &message, help, voice)
        };
        return Vec::from_iter(loaded.route.as_ref().err().map(shown));
    };
    let mut diagnostics = Vec::new();
    for finding in report.findings() {
        let is_in_plan = loaded.role == Role::Plan && FileKey::of(finding.file.as_ref()) == *key;
        let is_shown = loaded.role != Role::Plan
            && loaded.files.iter().any(|(own, _)| *own == finding.text_file());
        if let Some(view) = view.as_ref().filter(|_| finding.text_file() == file) {
            diagnostics.push(of_finding(finding, range_of(finding, view), voice));
        } else if is_in_plan {
            diagnostics.push(of_finding(finding, range_by_letters(finding, document, unit), voice));
        } else if file == TextFile::Route && !is_shown {
            let mut diagnostic = of_finding(finding, top(), voice);
            let place = format!("{}:{}: ", printable(&finding.file), finding.line);
            diagnostic.message = (place + text(&diagnostic)).into();
            diagnostics.push(diagnostic);
        }
    }
    mention_omitted(report, &mut diagnostics, voice);
    diagnostics
}

/// What a plan's findings say of its parts, in the parts' own files.
fn of_parts(workspace: &Workspace, loaded: &Loaded) -> Vec<(FileKey, Uri, Diagnostic)> {
    let Abilities { unit, voice, .. } = workspace.abilities;
    let report = workspace.report(loaded).filter(|_| loaded.role == Role::Plan);
    let in_parts = report.iter().flat_map(|report| report.findings()).filter_map(|finding| {
        let key =
            Some(FileKey::of(finding.file.as_ref())).filter(|key| loaded.file(key).is_none())?;
        let range = range_by_letters(finding, workspace.documents.get(&key), unit);
        Some((key, uri::from_path(finding.file.as_ref())?, of_finding(finding, range, voice)))
    });
    in_parts.collect()
}

/// For a file that is not one of the route's own, and so has no [`View`].
fn range_by_letters(finding: &Finding, document: Option<&Document>, unit: Unit) -> Range {
    let ends = finding.range();
    let [start, end] = [ends.start, ends.end].map(|LineColumn { line, column }| {
        let (line, letters) = (line - 1, column - 1);
        let Some(text) = document.map(|it| it.text.line(line)) else {
            return Position::new(line, letters);
        };
        let mark = u32::from(line == 0 && text.starts_with('\u{feff}'));
        Position::new(line, unit.count(&text[..Unit::Utf32.offset(text, mark + letters)]))
    });
    Range::new(start, end)
}

/// A finding about a whole file has its first line, since an empty range is hard to see.
pub(super) fn range_of(finding: &Finding, view: &View) -> Range {
    view.range(finding.span().unwrap_or_else(|| view.source.line_span(1)))
}

pub(super) fn of_finding(finding: &Finding, range: Range, voice: Voice) -> Diagnostic {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Note => DiagnosticSeverity::Information,
    };
    // Its fix changes no text, so no code action can make it.
    let resaves = finding.fix().is_some_and(|fix| fix.edits().is_empty());
    let help = finding.diagnostic.advice(voice).or(resaves.then(|| say!(voice, "editor-resave")));
    Diagnostic {
        tags: NEEDLESS.contains(&finding.rule).then(|| vec![DiagnosticTag::Unnecessary]),
        ..diagnostic(
            range,
            severity,
            finding.rule,
            &voice.say(&finding.diagnostic.message),
            help,
            voice,
        )
    }
}

/// The last diagnostic of a rule says how many more there are.
fn mention_omitted(report: &Report, diagnostics: &mut [Diagnostic], voice: Voice) {
    for tally in report.tallies.iter().filter(|tally| tally.omitted > 0) {
        let code = Some(Code::String(tally.rule.into()));
        if let Some(last) = diagnostics.iter_mut().rfind(|it| it.code == code) {
            let note = say!(voice, "editor-omitted", more = tally.omitted);
            last.message = format!("{}\n{note}", text(last)).into();
        }
    }
}

/// Warns of an editor that has read an 8-bit file as UTF-8.
fn lost_letters(
    document: &Document,
    Abilities { unit, voice, .. }: Abilities,
) -> Option<Diagnostic> {
    if matches!(document.role, Role::Blank | Role::Other) {
        return None;
    }
    let offset = document.first_lost_letter()?;
    let (line, start) = document.text.locate(offset);
    let letter = start..start + char::REPLACEMENT_CHARACTER.len_utf8();
    Some(diagnostic(
        unit.range(line, document.text.line(line), letter),
        DiagnosticSeverity::Warning,
        "lost-letters",
        &say!(voice, "lost-letters"),
        voice.try_say(&msg!("lost-letters").part("help")),
        voice,
    ))
}

fn text(diagnostic: &Diagnostic) -> &str {
    let (Message::String(value) | Message::MarkupContent(MarkupContent { value, .. })) =
        &diagnostic.message;
    value
}

fn first_line(document: &Document, unit: Unit) -> Range {
    let line = document.text.line(0);
    unit.range(0, line, 0..line.len())
}

fn diagnostic(
    range: Range,
    severity: DiagnosticSeverity,
    code: &str,
    message: &str,
    help: Option<String>,
    voice: Voice,
) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(Code::String(code.into())),
        source: Some("mechanik".into()),
        message: help.map_or(message.into(), |help| {
            format!("{message}\n{}: {help}", say!(voice, "help")).into()
        }),
        ..Diagnostic::default()
    }
}
