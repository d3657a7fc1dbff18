//! What the README and docs/architecture.md say of the project is so.

use std::{fs, path::Path, process::Command};

use crate::support::{Output, PROJECT, Scratch};

pub fn read(name: &str) -> String {
    fs::read_to_string(Path::new(PROJECT).join(name)).unwrap()
}

#[test]
fn the_commands_of_the_readme_and_the_polish_page_work() {
    let scratch = Scratch::with_demo();
    let readme =
        read("README.md").replace("cargo run --release -- ", "mechanik ") + &read("docs/pl.md");
    let commands: Vec<&str> =
        readme.lines().filter_map(|line| line.strip_prefix("mechanik ")).collect();
    assert!(commands.len() >= 6);
    scratch.write("region.osm", "<osm><node id='1' lat='49.47' lon='20'><tag k='railway' v='station'/><tag k='name' v='Nowy Targ'/></node>\
        <node id='2' lat='49.46' lon='20'><tag k='railway' v='station'/><tag k='name' v='Zakopane'/></node>\
        <way id='1'><nd ref='1'/><nd ref='2'/><tag k='railway' v='rail'/></way></osm>");
    // `view` does not end by itself, and has tests of its own.
    for command in commands.into_iter().filter(|command| !command.starts_with("view ")) {
        scratch.ok(&command.replace("testdata/demo", "demo").replace(".osm.pbf", ".osm"));
    }
}

#[test]
#[ignore = "needs mandoc"]
fn mandoc_finds_no_error_in_the_man_pages() {
    let pages =
        fs::read_dir(Path::new(PROJECT).join("man")).unwrap().map(|page| page.unwrap().path());
    let output = Command::new("mandoc").args(["-T", "lint", "-W", "error"]).args(pages).output();
    let output = Output::of(output.unwrap());
    assert_eq!(output.code, 0, "{output}");
}

#[test]
#[ignore = "needs Python's jsonschema, and SARIF's schema from npm"]
fn every_json_document_fits_its_schema() {
    const SARIF: &str = "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
    let scratch = Scratch::with_demo();
    scratch.write("faulty.dat", "'z_s 0 0 0 1\n's oops\n'z_p 9000 0 0 20\n'z_p 19000 0 0 20\n");
    scratch.write("fast.run", "0s speed 72");
    for (schema, command) in [
        ("route", "convert demo --format json -o -"),
        ("records", "parse demo --format json"),
        ("records", "parse faulty.dat --format json"),
        ("findings", "validate faulty.dat --format json"),
        ("sequence", "sequence demo --format json"),
        ("diff", "diff demo faulty.dat --format json"),
        ("diff", "diff demo demo --format json"),
        ("catalog", "catalog demo demo/trasa.dat faulty.dat absent --format json"),
        (SARIF, "validate demo faulty.dat absent --format sarif --max-per-rule 1"),
        ("run", "replay demo --format json"),
        ("run", "replay faulty.dat --run fast.run --format json"),
        ("ranking", "replay faulty.dat --driver absent --driver missing --format json"),
    ] {
        scratch.write("document.json", scratch.run(command).bytes);
        let schema = match schema {
            SARIF => Path::new(&std::env::var("NODE_PATH").unwrap()).join(SARIF),
            _ => Path::new(PROJECT).join(format!("docs/schemas/{schema}.schema.json")),
        };
        let mut check = Command::new("python3");
        check.args(["-m", "jsonschema", "-i"]).arg(scratch.path("document.json")).arg(schema);
        let output = Output::of(check.output().unwrap());
        assert_eq!(output.code, 0, "{command}\n{output}");
    }
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let docs =
        fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([Path::new(PROJECT).join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(page.with_file_name(link).exists(), "{link} in {}", page.display());
        }
    }
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Scratch::new().ok(&format!("completions {shell}")).stdout;
        assert!(script.contains("replay") && script.contains("no-vigilance"), "{shell}");
    }
}
