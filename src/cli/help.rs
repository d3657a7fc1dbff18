//! The parts of `--help` that clap does not lay out: the commands by job, and the examples.

use clap::Command;

pub(super) const MOST_COLUMNS: usize = 100;
/// As long as the longest subcommand's name.
const RULER: &str = "-----------";

/// Each heading, with its subcommands in order.
const GROUPS: &[(&str, &[&str])] = &[
    ("Look and drive", &["view", "render", "replay"]),
    ("Check", &["validate", "explain", "parse"]),
    ("Write a route", &["new", "build"]),
    ("Edit a route's records", &["straight", "curve", "repeat", "texture", "cut", "join"]),
    ("Share", &["convert"]),
    ("Set up and learn", &["lsp", "completions", "help"]),
];

/// Lists the subcommands under [`GROUPS`]. clap has only one heading for them all, so each group is
/// laid out as the help of a command of its own. Parsing, man pages and completions are not affected.
pub(super) fn grouped(top: Command) -> Command {
    let entry = |&name: &&'static str| {
        // clap adds its `help` command later.
        let about = top.find_subcommand(name).and_then(Command::get_about).cloned();
        Command::new(name).about(about.unwrap_or("Print this, or a command's own help".into()))
    };
    let style = top.get_styles().get_header();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for (heading, names) in GROUPS {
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
