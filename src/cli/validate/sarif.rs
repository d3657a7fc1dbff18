//! Findings as SARIF 2.1.0, which code hosts show beside the lines.

use std::{ops::Range, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Unopened;
use crate::{
    Finding, Report,
    api::RULES,
    base::{Voice, say},
};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

pub(super) fn log(report: &Report, unopened: &[Unopened], voice: Voice) -> Value {
    let rules =
        RULES.iter().filter(|rule| report.tallies.iter().any(|tally| tally.rule == rule.name));
    let rules = rules.map(|rule| {
        json!({
            "id": rule.name,
            "shortDescription": {"text": voice.say(&rule.summary())},
            "fullDescription": {"text": voice.say(&rule.summary().part("reason"))},
            "help": {"text": rule.explanation(voice), "markdown": rule.explanation(voice)},
            "defaultConfiguration": {"level": rule.level},
        })
    });
    let failures = unopened.iter().map(|it| {
        let location = json!({"physicalLocation": {"artifactLocation": {"uri": uri(&it.file)}}});
        json!({"level": "error", "message": message(&it.message, &it.help), "locations": [location]})
    });
    let omissions = report.tallies.iter().filter(|tally| tally.omitted > 0).map(|tally| {
        let text = say!(voice, "not-shown", omitted = tally.omitted, rule = tally.rule);
        json!({"level": "note", "message": message(&text, &None)})
    });
    let driver = json!({"name": "mechanik", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules)});
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": unopened.is_empty(),
                "toolExecutionNotifications": Vec::from_iter(failures.chain(omissions)),
            }],
            "results": Vec::from_iter(report.findings().iter().map(result)),
        }],
    })
}

fn result(finding: &Finding) -> Value {
    let Range { start, end } = finding.range();
    let region = json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column});
    json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": message(&finding.message, &finding.help),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri(&finding.file)}, "region": region}}],
    })
}

/// Square brackets in SARIF's plain text make a link, and users' text may have some.
fn message(text: &str, help: &Option<String>) -> Value {
    let text = help.as_ref().map_or(text.into(), |help| format!("{text}; {help}"));
    json!({"text": text.replace("](", "] (")})
}

/// A path stays relative if it was given so, as a code host needs it.
fn uri(file: &str) -> String {
    let path = if cfg!(windows) { file.replace('\\', "/") } else { file.into() };
    let encoded = utf8_percent_encode(path.trim_start_matches("./"), NOT_IN_A_PATH).to_string();
    match Path::new(file).is_absolute() {
        // A drive's colon stays as it is.
        true if cfg!(windows) => format!("file:///{}", encoded.replacen("%3A", ":", 1)),
        true => format!("file://{encoded}"),
        false => encoded,
    }
}
