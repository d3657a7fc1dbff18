//! What the README and docs/architecture.md say of the project is so.

use std::{fs, path::Path, process::Command};

use crate::support::{Output, PROJECT, Scratch};

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(PROJECT).join(name)).unwrap()
}

#[test]
fn the_readme_commands_work() {
    let scratch = Scratch::with_demo();
    let readme = read("README.md").replace("cargo run --release -- ", "mechanik ");
    let commands: Vec<&str> =
        readme.lines().filter_map(|line| line.strip_prefix("mechanik ")).collect();
    assert!(commands.len() >= 6);
    for command in commands {
        scratch.ok(&command.replace("testdata/demo", "demo"));
    }
}

/// The first name after each `crate::`, and in each item of a `crate::{…}`.
fn imports(code: &str) -> Vec<String> {
    let name = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric()).collect();
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        names.push(name(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// Unit tests may import anything.
fn product_code(path: &Path) -> String {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| product_code(&entry.unwrap().path())).collect(),
        Err(_) => {
            let code = fs::read_to_string(path).unwrap_or_default();
            let code = code.split("mod tests {").next().unwrap();
            code.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let page = read("docs/architecture.md");
    let table = page.split("\n## ").find(|part| part.starts_with("Modules")).unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let modules: Vec<&str> = rows.collect();
    assert!(modules.len() > 12);
    for (index, module) in modules.iter().enumerate() {
        let path = Path::new(PROJECT).join("src").join(module);
        let code = product_code(&path) + &product_code(&path.with_extension("rs"));
        assert!(!code.is_empty(), "there is no module {module}");
        for import in imports(&code).iter().filter(|name| !name.is_empty()) {
            // The types that the crate itself exports come from `api` or above.
            let import = if import.starts_with(char::is_uppercase) { "api" } else { import };
            assert!(modules[..=index].contains(&import), "{module} imports {import}");
        }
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
#[ignore = "needs Python's jsonschema"]
fn every_json_document_fits_its_schema() {
    let scratch = Scratch::with_demo();
    scratch.write("faulty.dat", "'z_s 0 0 0 1\n's oops\n'z_p 9000 0 0 20\n'z_p 19000 0 0 20\n");
    scratch.write("fast.run", "0s speed 72");
    for (schema, command) in [
        ("route", "convert demo --format json -o -"),
        ("records", "parse demo --format json"),
        ("records", "parse faulty.dat --format json"),
        ("findings", "validate faulty.dat --format json"),
        ("run", "replay demo --format json"),
        ("run", "replay faulty.dat --run fast.run --format json"),
        ("ranking", "replay faulty.dat --driver absent --driver missing --format json"),
    ] {
        scratch.write("document.json", scratch.run(command).bytes);
        let schema = Path::new(PROJECT).join(format!("docs/schemas/{schema}.schema.json"));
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
