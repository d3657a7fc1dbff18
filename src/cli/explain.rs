//! `mechanik explain`

use super::{
    Exit,
    console::{self, BOLD, DIM},
    examples,
};
use crate::{
    api::{RULES, Rule, manual},
    base::Result,
};

/// Explain a rule of `validate`, or list them all
#[derive(clap::Args)]
#[command(after_help = examples(&[
    ("mechanik explain", "list the rules"),
    ("mechanik explain back-face", "why it matters, with a bad and a good example"),
]))]
pub(super) struct Args {
    /// The rule's name, as a finding shows it in brackets
    rule: Option<String>,
    /// Print every rule in full, as Markdown
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let voice = console::voice();
    let text = match &args.rule {
        Some(name) => {
            let rule = Rule::named(name)?;
            format!(
                "{BOLD}{}{BOLD:#} ({})\n\n{}",
                rule.name,
                rule.level_text(voice),
                rule.explanation(voice)
            )
        }
        None if args.markdown => manual(voice),
        None => {
            let levels = RULES.iter().map(|rule| rule.level_text(voice).chars().count());
            let width = levels.max().unwrap_or(0) + 2;
            let line = |rule: &&Rule| {
                format!(
                    "  {:24}{DIM}{:width$}{DIM:#}{}\n",
                    rule.name,
                    rule.level_text(voice),
                    voice.say(&rule.summary())
                )
            };
            let groups = RULES.chunk_by(|a, b| a.group == b.group);
            groups
                .map(|group| {
                    format!(
                        "{BOLD}{}{BOLD:#}\n{}",
                        voice.say(&group[0].group),
                        group.iter().map(line).collect::<String>()
                    )
                })
                .collect()
        }
    };
    console::print(&text).map(|()| Exit::Done)
}
