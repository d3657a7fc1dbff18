//! The code is layered as docs/architecture.md says.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{project::read, support::PROJECT};

/// Each module with its layer, in the order of the table.
fn modules() -> Vec<(String, String)> {
    let page = read("docs/architecture.md");
    let table = page.split("\n## ").find(|part| part.starts_with("Modules")).unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | "));
    rows.map(|(name, rest)| (name.into(), rest.split(' ').next().unwrap().into())).collect()
}

/// Each Rust file of a module, without comments and unit tests, which may use anything.
fn files(path: &Path) -> Vec<(PathBuf, String)> {
    let is_test = path.file_stem().is_some_and(|stem| stem == "tests" || stem == "documents");
    match fs::read_dir(path) {
        _ if is_test => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            let code = fs::read_to_string(path).unwrap();
            let lines = code.split("mod tests {").next().unwrap().lines();
            let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
            vec![(path.to_owned(), lines.collect::<Vec<_>>().join("\n"))]
        }
        Err(_) => Vec::new(),
    }
}

fn files_of(module: &str) -> Vec<(PathBuf, String)> {
    files(&Path::new(PROJECT).join("src").join(module))
}

fn core_files() -> Vec<(PathBuf, String)> {
    let core = modules().into_iter().filter(|(_, layer)| layer == "core" || layer == "door");
    core.flat_map(|(module, _)| files_of(&module)).collect()
}

/// The first name after each `prefix`, and in each item of a `prefix{…}`.
fn imports(code: &str, prefix: &str) -> BTreeSet<String> {
    let name = |text: &str| {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        names.insert(name(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => _ = names.insert(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

#[test]
fn the_table_has_every_module() {
    let folders = fs::read_dir(Path::new(PROJECT).join("src")).unwrap().flatten();
    let folders = folders.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name());
    let mut folders: BTreeSet<String> = folders.map(|name| name.into_string().unwrap()).collect();
    folders.retain(|name| name != "tests" && name != "benches");
    assert_eq!(folders, modules().into_iter().map(|(name, _)| name).collect());
}

#[test]
fn a_module_imports_only_from_those_above_it_and_a_front_only_through_the_door() {
    let modules = modules();
    for (index, (module, layer)) in modules.iter().enumerate() {
        let mut allowed: Vec<&str> = modules[..=index].iter().map(|(name, _)| &**name).collect();
        if layer == "front" {
            allowed = vec!["base", "api", module];
            allowed.extend((module != "web").then_some("host"));
            allowed.extend((module == "cli").then_some("lsp"));
        }
        for (path, code) in files_of(module) {
            for import in imports(&code, "crate::") {
                // The types that the crate itself exports count as part of `api`.
                let import = if import.starts_with(char::is_uppercase) { "api" } else { &import };
                assert!(allowed.contains(&import), "{} imports {import}", path.display());
            }
        }
    }
}

#[test]
fn the_core_uses_no_disk_process_socket_clock_or_terminal() {
    let on_host = ["fs", "process", "net", "env", "time"];
    let calls = [
        ".exists()",
        ".is_file()",
        ".is_dir()",
        ".metadata()",
        "stdin()",
        "stdout()",
        "stderr()",
        "println!",
    ];
    for (path, code) in core_files() {
        let mut used = imports(&code, "std::");
        used.retain(|module| on_host.contains(&&**module));
        used.extend(calls.iter().filter(|call| code.contains(**call)).map(|call| call.to_string()));
        assert!(used.is_empty(), "{} uses {used:?}", path.display());
    }
}

#[test]
fn the_core_names_no_flag_in_its_messages() {
    for (path, code) in core_files() {
        // A rule's description is its page in the command's manual, and no message.
        let code = code.split_once("    check,\n};").map_or(&*code, |(_, check)| check);
        let mut after_dashes = code.split("--").skip(1);
        let flag = after_dashes.find(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
        assert!(flag.is_none(), "{} names --{:.12}", path.display(), flag.unwrap());
    }
}

#[test]
fn the_core_needs_no_crate_of_the_command() {
    let arguments =
        "tree --offline --no-default-features --edges normal --prefix none --format {p}";
    let tree = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .current_dir(PROJECT)
        .output()
        .unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let crates: BTreeSet<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains("nom"), "{tree}");
    for name in ["clap", "tokio", "anstream", "indicatif", "terminal_size", "owo-colors", "ctrlc"] {
        assert!(!crates.contains(name), "{name}");
    }
}

#[test]
fn the_files_of_the_world_and_of_the_link_import_each_other_in_no_circle() {
    for folder in ["world", "host/link"] {
        let mut files: BTreeMap<String, String> = (files_of(folder).into_iter())
            .map(|(path, code)| (path.file_stem().unwrap().to_str().unwrap().to_owned(), code))
            .collect();
        let parent = files.remove("mod").unwrap();
        // A name may be imported from its file, or through the parent's `use`.
        let uses = |code: &str, file: &str| {
            let imported = imports(code, "super::");
            imported.contains(file)
                || !imported.is_disjoint(&imports(&parent, &format!("use {file}::")))
        };
        while let Some(leaf) = files
            .iter()
            .find(|(_, code)| !files.keys().any(|file| uses(code, file)))
            .map(|(name, _)| name.clone())
        {
            files.remove(&leaf);
        }
        assert!(files.is_empty(), "{folder} has a circle among {:?}", files.keys());
    }
}
