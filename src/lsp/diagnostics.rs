//! Findings as the editor's diagnostics.

use std::collections::{BTreeMap, HashSet};

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticSeverity, DiagnosticTag, MarkupContent, Message,
    PublishDiagnosticsParams, Range,
};

use super::{
    document::Document,
    settings::setting_name,
    text::Unit,
    uri,
    view::View,
    workspace::{FileKey, Loaded, Workspace},
};
use crate::{Error, Finding, Report, Severity, TextFile, api::ide::Role, base::printable};

/// The diagnostics of each file, as the editor is told them.
pub(super) type Published = BTreeMap<FileKey, PublishDiagnosticsParams>;

/// Editors fade the text that these rules find.
const NEEDLESS: [&str; 3] = ["unused-entry", "duplicate-record", "extra-fields"];

/// For every open file, and for the other files of their routes.
pub(super) fn collect(workspace: &Workspace) -> Published {
    let mut all = Published::new();
    for (key, document) in &workspace.documents {
        let lost = Vec::from_iter(lost_letters(document, workspace.abilities.unit));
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
    let (document, unit) = (workspace.documents.get(key), workspace.abilities.unit);
    let Some(report) = workspace.report(loaded) else {
        let error = loaded.route.as_ref().err();
        return Vec::from_iter(error.zip(document).map(|(error, it)| of_error(error, it, unit)));
    };
    let view = workspace.view(loaded, file);
    let top = || match (document, &view) {
        (Some(document), _) => first_line(document, unit),
        (None, Some(view)) => view.range(view.source.line_span(1)),
        (None, None) => Range::default(),
    };
    let is_shown =
        |file| loaded.role != Role::Plan && loaded.files.iter().any(|(own, _)| *own == file);
    let mut diagnostics = Vec::new();
    for finding in report.findings() {
        if let Some(view) = view.as_ref().filter(|_| finding.text_file() == file) {
            diagnostics.push(of_finding(finding, range_of(finding, view)));
        } else if file == TextFile::Route && !is_shown(finding.text_file()) {
            let mut diagnostic = of_finding(finding, top());
            let place = whereabouts(finding, loaded.role);
            diagnostic.message = format!("{place}{}", text(&diagnostic)).into();
            diagnostics.push(diagnostic);
        }
    }
    mention_omitted(report, &mut diagnostics);
    diagnostics
}

/// Of a finding that cannot be shown in its own file.
fn whereabouts(finding: &Finding, role: Role) -> String {
    match (role, finding.at_m) {
        (Role::Plan, Some(at_m)) => {
            format!("in the built route, at {}: ", crate::Position::from_metres(at_m))
        }
        (Role::Plan, None) => "in the built route: ".into(),
        _ => format!("{}:{}: ", printable(&finding.file), finding.line),
    }
}

/// A finding about a whole file has its first line, since an empty range is hard to see.
pub(super) fn range_of(finding: &Finding, view: &View) -> Range {
    view.range(finding.span.unwrap_or_else(|| view.source.line_span(1)))
}

pub(super) fn of_finding(finding: &Finding, range: Range) -> Diagnostic {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::Error,
        Severity::Warning => DiagnosticSeverity::Warning,
        Severity::Note => DiagnosticSeverity::Information,
    };
    // Its fix changes no text, so no code action can make it.
    let resaves = finding.fix().is_some_and(|fix| fix.edits().is_empty());
    let advice =
        resaves.then_some("choose Windows-1250 or plain UTF-8 in the editor, and save the file");
    let help = finding.help.as_deref().or(advice);
    Diagnostic {
        tags: NEEDLESS.contains(&finding.rule).then(|| vec![DiagnosticTag::Unnecessary]),
        ..diagnostic(range, severity, finding.rule, &finding.message, help)
    }
}

/// The last diagnostic of a rule says how many more there are.
fn mention_omitted(report: &Report, diagnostics: &mut [Diagnostic]) {
    for tally in report.tallies.iter().filter(|tally| tally.omitted > 0) {
        let code = Some(Code::String(tally.rule.into()));
        if let Some(last) = diagnostics.iter_mut().rfind(|it| it.code == code) {
            let more = tally.omitted;
            let note =
                format!("\n{more} more of this rule are not shown; see the `maxPerRule` setting");
            last.message = (text(last).to_owned() + &note).into();
        }
    }
}

/// Why a plan cannot be built, or a route cannot be loaded.
fn of_error(error: &Error, document: &Document, unit: Unit) -> Diagnostic {
    let error = error.spelled(setting_name);
    let (mut message, mut range) = (error.to_string(), first_line(document, unit));
    let name = printable(&document.path.display().to_string());
    if let Some((line, letters)) = marked_in(&error, &name) {
        let text = document.text.line(line);
        let mark = u32::from(line == 0 && text.starts_with('\u{feff}'));
        let [start, end] = letters.map(|letter| Unit::Utf32.offset(text, mark + letter));
        range = unit.range(line, text, start..end);
        message = message.trim_start_matches(&format!("{name}:{}: ", line + 1)).into();
    }
    let code = if document.role == Role::Plan { "plan" } else { "load" };
    let help = miette::Diagnostic::help(&error).map(|help| help.to_string());
    diagnostic(range, DiagnosticSeverity::Error, code, &message, help.as_deref())
}

/// The line that an error shows, if it is in this file, and where its mark begins and ends, in
/// characters. All count from 0.
fn marked_in(error: &dyn miette::Diagnostic, file: &str) -> Option<(u32, [u32; 2])> {
    let label = error.labels()?.next()?;
    let shown = error.source_code()?.read_span(label.inner(), 0, 0).ok()?;
    let marked = str::from_utf8(shown.data().get(label.offset()..)?.get(..label.len())?).ok()?;
    let (line, start) = (shown.line() as u32, shown.column() as u32);
    (shown.name() == Some(file)).then(|| (line, [start, start + Unit::Utf32.count(marked)]))
}

/// Warns of an editor that has read an 8-bit file as UTF-8.
fn lost_letters(document: &Document, unit: Unit) -> Option<Diagnostic> {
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
        "the editor has read this file as UTF-8, which it is not, so saving will destroy each letter that is shown as �",
        Some(
            "open it again as Windows-1250, or as code page 852 if it was written in DOS; no fix or completion is offered until then",
        ),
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
    help: Option<&str>,
) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(Code::String(code.into())),
        source: Some("mechanik".into()),
        message: help.map_or(message.into(), |help| format!("{message}\nhelp: {help}").into()),
        ..Diagnostic::default()
    }
}
