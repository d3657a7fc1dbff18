//! The parts of `--help` that clap does not lay out: the commands by job, the examples, and Polish.

use std::{collections::BTreeMap, sync::LazyLock};

use clap::{
    Command,
    builder::{Resettable, StyledStr},
};

use super::console::voice;
use crate::Language;

pub(super) const MOST_COLUMNS: usize = 100;
/// As long as the longest subcommand's name.
const RULER: &str = "-----------";

const ABOUT_HELP: &str = "Print this, or a command's own help";
/// What clap writes by itself, the longer of two like ones first.
const CLAP_WORDS: [&str; 13] = [
    "Usage:",
    "Arguments:",
    "Options:",
    "Commands:",
    "Examples:",
    "[default:",
    "Possible values:",
    // A line may end between these two.
    "[possible",
    "values:",
    "Print help (see more with '--help')",
    "Print help (see a summary with '-h')",
    "Print help",
    "Print version",
];

/// Each heading, with its subcommands in order.
const GROUPS: &[(&str, &[&str])] = &[
    ("Look and drive", &["view", "sequence", "render", "replay"]),
    ("Check", &["validate", "explain", "diff", "catalog", "parse"]),
    ("Write a route", &["new", "import", "build"]),
    ("Edit a route's records", &["straight", "curve", "repeat", "texture", "cut", "join"]),
    ("Share", &["convert"]),
    ("Set up and learn", &["lsp", "completions", "help"]),
];

/// Lists the subcommands under [`GROUPS`]. clap has only one heading for them all, so each group is
/// laid out as the help of a command of its own. Parsing, man pages and completions are not affected.
pub(super) fn grouped(top: Command) -> Command {
    let top = if voice().language == Language::English { top } else { reworded(top, &translated) };
    let entry = |&name: &&'static str| {
        // clap adds its `help` command later.
        let about = top.find_subcommand(name).and_then(Command::get_about).cloned();
        Command::new(name).about(about.unwrap_or(translated(ABOUT_HELP).into()))
    };
    let style = top.get_styles().get_header();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for (heading, names) in GROUPS {
        let heading = translated(heading);
        // The ruler gives every group the same columns. Its own line, the first, is dropped.
        let list = Command::new("")
            .subcommand(Command::new(RULER).display_order(0))
            .subcommands(names.iter().map(entry))
            .disable_help_subcommand(true)
            .max_term_width(MOST_COLUMNS)
            .help_template("{subcommands}")
            .render_help()
            .ansi()
            .to_string();
        let list = list.split_once('\n').unwrap_or_default().1;
        template += &format!("{style}{heading}:{style:#}\n{list}\n");
    }
    template += &format!("{style}Options:{style:#}\n{{options}}{{after-help}}");
    top.help_template(template)
}

/// The text that ends every `--help`, from commands and what each is for.
pub(super) fn examples(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    let lines = examples.iter().map(|(command, purpose)| match *purpose {
        "" => format!("\n  {command}"),
        purpose => format!("\n  {command:width$}  # {purpose}"),
    });
    format!("Examples:{}", lines.collect::<String>())
}

/// The same command, with each paragraph of its help passed through `reword`.
fn reworded(mut command: Command, reword: &dyn Fn(&str) -> String) -> Command {
    let each = |text: Option<&StyledStr>| {
        let paragraphs = |text: String| Vec::from_iter(text.split("\n\n").map(reword)).join("\n\n");
        Resettable::from(text.map(|text| StyledStr::from(paragraphs(text.to_string()))))
    };
    let example = |line: &str| match line.split_once("  # ") {
        Some((example, purpose)) => format!("{example}  # {}\n", reword(purpose)),
        None => format!("{line}\n"),
    };
    let examples =
        command.get_after_help().map(|it| it.to_string().lines().map(example).collect::<String>());
    let (about, long_about) = (each(command.get_about()), each(command.get_long_about()));
    command = command
        .about(about)
        .long_about(long_about)
        .after_help(Resettable::from(examples.map(StyledStr::from)));
    let command = command.mut_args(|arg| {
        let (help, long_help) = (each(arg.get_help()), each(arg.get_long_help()));
        let heading = arg.get_help_heading().map(|heading| &*reword(heading).leak());
        arg.help(help).long_help(long_help).help_heading(heading)
    });
    command.mut_subcommands(|command| reworded(command, reword))
}

fn translated(english: &str) -> String {
    static ALL: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let [english, own] =
            [Language::English, voice().language].map(|it| it.family("help-").into_values());
        english.zip(own).collect()
    });
    let own = (voice().language != Language::English).then(|| ALL.get(english)).flatten();
    own.map_or(english, |own| own).into()
}

/// The help that clap has laid out, with its own words and the possible values' translated too.
pub(super) fn finished(help: String) -> String {
    let words = CLAP_WORDS.into_iter().map(String::from).chain(values_help());
    words.fold(help, |help, words| help.replace(&words, &translated(&words)))
}

/// What is said of each possible value of a flag, which clap does not let us replace.
fn values_help() -> Vec<String> {
    let top = <super::Cli as clap::CommandFactory>::command();
    let flags = top.get_subcommands().flat_map(Command::get_arguments);
    let values = flags.flat_map(|flag| flag.get_possible_values());
    values.filter_map(|value| value.get_help().map(ToString::to_string)).collect()
}

#[test]
fn the_catalogue_has_all_of_the_help_and_no_more() {
    let more = GROUPS.iter().map(|group| group.0).chain(CLAP_WORDS).chain([ABOUT_HELP]);
    let more = more.map(String::from).chain(values_help());
    let wanted = std::cell::RefCell::new(std::collections::BTreeSet::from_iter(more));
    reworded(<super::Cli as clap::CommandFactory>::command(), &|text| {
        wanted.borrow_mut().insert(text.into());
        text.into()
    });
    let held = Language::English.family("help-").into_values().collect();
    assert_eq!(Vec::from_iter(wanted.borrow().symmetric_difference(&held)), [""; 0]);
}

#[test]
fn every_subcommand_is_in_one_group() {
    let mut top = <super::Cli as clap::CommandFactory>::command();
    top.build();
    let mut all: Vec<_> = top.get_subcommands().map(Command::get_name).collect();
    let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
    all.sort();
    grouped.sort();
    assert_eq!(grouped, all);
    assert_eq!(all.iter().map(|name| name.len()).max(), Some(RULER.len()));
}
