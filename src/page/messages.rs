//! Errors and findings as the page shows them.

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Error, Setting, printable},
    check::{Finding, Implies, Report, Severity},
    route::TextFile,
};

const SEPARATORS: [char; 2] = ['/', '\\'];

/// What the page calls each setting that the core's messages mention.
fn setting_name(setting: Setting) -> &'static str {
    match setting {
        Setting::Route => "the buttons below",
        Setting::Assets => "the “Game’s files” button",
        Setting::Textures => "the usual name, tekstury.dat",
        Setting::Sounds => "the usual name, dzwieki.dat",
        Setting::StandIns => "the “Stand-ins” switch",
        Setting::Encoding => "the “Code page” list",
        Setting::Strict | Setting::Force | Setting::At | Setting::Every | Setting::Count => {
            "the command line"
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    pub fn of(error: &Error) -> Self {
        let error = error.spelled(setting_name);
        Self {
            message: error.to_string(),
            help: Diagnostic::help(&error).map(|help| help.to_string()),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// Errors, warnings and notes, listed or not.
    counts: [usize; 3],
    /// Whether the game's own files might mend some of them.
    lacks_files: bool,
    list: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Listed {
    rule: String,
    severity: String,
    /// Without its folder, which is no business of those whom a page is sent to.
    file: String,
    line: u32,
    /// Whether `line` is of the route file, and not of a list.
    is_in_route: bool,
    message: String,
    help: Option<String>,
    at_m: Option<f64>,
}

impl Findings {
    pub fn of(report: Report) -> Self {
        let report = report.spelled(setting_name);
        let findings = report.findings();
        Self {
            counts: [Severity::Error, Severity::Warning, Severity::Note].map(|it| report.count(it)),
            lacks_files: findings.iter().any(|finding| finding.implies == Implies::MissingFile),
            list: findings.iter().map(Listed::of).collect(),
        }
    }
}

impl Listed {
    fn of(finding: &Finding) -> Self {
        let (folder, file) =
            finding.file.split_at(finding.file.rfind(SEPARATORS).map_or(0, |at| at + 1));
        // A message may name the file too. A lone folder is in the title anyway, and could be a word.
        let is_nested = folder.matches(SEPARATORS).count() > 1;
        let unplaced = |text: &String| {
            if is_nested { text.replace(&printable(folder), "") } else { text.clone() }
        };
        Self {
            rule: finding.rule.into(),
            severity: finding.severity.to_string(),
            file: printable(file),
            line: finding.line,
            is_in_route: finding.text_file() == TextFile::Route,
            message: unplaced(&finding.message),
            help: finding.help.as_ref().map(unplaced),
            at_m: finding.at_m,
        }
    }
}
