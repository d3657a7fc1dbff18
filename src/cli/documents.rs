//! The documents that are generated from the code. `UPDATE_EXPECTED=1 cargo test` writes them anew.

use crate::testing::is_current;
use clap::CommandFactory;
use schemars::{JsonSchema, generate::SchemaSettings};

use super::{Cli, parse::Records, validate::Findings};
use crate::{
    Run, api::Ranking, base::json::Versioned, check, export::json::WorldJson,
    route::stored::Stored, syntax::Tag,
};

/// mandoc wants a date, and today's would make the pages stale every day.
const RELEASE_DATE: &str = "2026-12-25";

#[test]
fn the_rules_page_is_current() {
    is_current("docs/rules.md", &check::manual(Default::default()));
}

#[test]
fn the_schemas_are_current() {
    fn schema<T: JsonSchema>(name: &str, settings: SchemaSettings) {
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        let format = format!("mechanik-{name}");
        *schema.pointer_mut("/properties/format").unwrap() = serde_json::json!({"const": format});
        schema.insert("title".into(), format.into());
        schema.remove("description");
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        is_current(&format!("docs/schemas/{name}.schema.json"), &text);
    }
    let written = || SchemaSettings::default().for_serialize();
    schema::<Stored<WorldJson>>("route", SchemaSettings::default());
    schema::<Versioned<Records>>("records", written());
    schema::<Versioned<Findings>>("findings", written());
    schema::<Versioned<Run>>("run", written());
    schema::<Versioned<super::sequence::Sequence>>("sequence", written());
    schema::<Versioned<super::diff::Difference>>("diff", written());
    schema::<Versioned<super::catalog::Catalog>>("catalog", written());
    schema::<Versioned<Ranking>>("ranking", written());
    let plan = serde_json::to_string_pretty(&crate::plan::model::schema::json_schema()).unwrap();
    is_current("docs/schemas/plan.schema.json", &(plan + "\n"));
}

fn commands() -> Vec<clap::Command> {
    let mut top = Cli::command().disable_help_subcommand(true);
    top.build();
    top.get_subcommands().chain([&top]).cloned().collect()
}

#[test]
fn every_help_ends_with_examples() {
    for mut command in commands() {
        let help = command.render_long_help().to_string();
        let last = help.trim_end().rsplit("\n\n").next().unwrap();
        assert!(last.starts_with("Examples:\n  mechanik "), "{help}");
    }
}

/// Some flags come with the `link` feature.
#[test]
#[cfg_attr(not(feature = "link"), ignore = "the pages are for the default features")]
fn the_man_pages_are_current() {
    for command in commands() {
        let examples = command.get_after_help().unwrap().to_string();
        let name = command.get_display_name().unwrap_or("mechanik").to_owned();
        let page = clap_mangen::Man::new(command.after_help(None).version(None))
            .title(name.to_uppercase())
            .date(RELEASE_DATE)
            .source(concat!("mechanik ", env!("CARGO_PKG_VERSION")));
        let mut roff = Vec::new();
        page.render(&mut roff).unwrap();
        // Unfilled, so that each example keeps its line.
        let examples = examples.trim_start_matches("Examples:").replace("\n  ", "\n");
        let examples = examples.replace('\\', r"\e").replace('-', r"\-");
        let ending = format!(
            ".SH EXAMPLES\n.nf{examples}\n.fi\n.SH SEE ALSO\n.BR mechanik (1),\n.BR mechanik\\-route (5)\n"
        );
        let text = String::from_utf8(roff).unwrap() + &ending;
        is_current(&format!("man/{name}.1"), &text);
    }
}

#[test]
fn the_format_page_has_each_record_with_its_fields() {
    let page = include_str!("../../man/mechanik-route.5").replace(r"\(aq", "'");
    for tag in Tag::ALL {
        let names = tag.fields().iter().map(|field| field.polish).collect::<Vec<_>>().join(" ");
        let names = match names.find("x2 y2").zip(names.find("x7")) {
            Some((from, to)) => format!("{}... {}", &names[..from], &names[to..]),
            None => names.replace('ą', r"\[u0105]"),
        };
        assert!(page.contains(&format!("\\fB{}\\fP {names}\n", tag.text())), "{tag:?} {names}");
    }
}
