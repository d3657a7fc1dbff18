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
    let is_test =
        ["tests", "benches", "documents.rs", "tests.rs"].iter().any(|it| path.ends_with(it));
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

/// Each path that follows `prefix`, with any `{…}` in it spread out. An alias ends its path.
fn paths(code: &str, prefix: &str) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    for rest in code.replace(" as ", "::").split(prefix).skip(1) {
        let (mut path, mut open) = (String::new(), Vec::new());
        for letter in rest.chars() {
            let has_name = !path.is_empty() && !path.ends_with(':');
            match letter {
                '{' if !has_name => open.push(path.len()),
                _ if letter.is_alphanumeric() || "_:".contains(letter) => path.push(letter),
                _ => {
                    let names = path.split("::").filter(|it| *it != "self").map(Into::into);
                    all.extend(has_name.then(|| names.collect()));
                    _ = open.pop_if(|_| letter == '}');
                    let Some(&shared) = open.last() else { break };
                    path.truncate(shared);
                }
            }
        }
    }
    all
}

/// The first name of each such path.
fn imports(code: &str, prefix: &str) -> BTreeSet<String> {
    paths(code, prefix).into_iter().filter_map(|path| path.into_iter().next()).collect()
}

/// For each module at any depth, such as `plan/draw`, the siblings that it or its children use.
fn siblings_used() -> BTreeMap<String, BTreeSet<String>> {
    let mut named = BTreeMap::new();
    for (file, code) in files_of("") {
        let file = file.strip_prefix(Path::new(PROJECT).join("src")).unwrap().with_extension("");
        let own = file.iter().map(|name| name.to_str().unwrap().to_owned());
        let own: Vec<_> = own.filter(|name| name != "mod" && name != "lib").collect();
        let (mut all, code) = (Vec::new(), code.replace("super::super::", "above::"));
        for (prefix, up) in [("use ", 0), ("super::", 1), ("above::", 2), ("crate::", own.len())] {
            let base = &own[..own.len().saturating_sub(up)];
            all.extend(paths(&code, prefix).iter().map(|path| [base, path].concat()));
        }
        named.insert(own, all);
    }
    let mut used = BTreeMap::<_, BTreeSet<_>>::new();
    for (own, path) in named.iter().flat_map(|(own, all)| all.iter().map(move |it| (own, it))) {
        let depth = own.iter().zip(path).take_while(|(a, b)| a == b).count();
        let Some(name) = path.get(depth).filter(|_| depth < own.len()) else { continue };
        // A name may be a sibling's own, or come from one through the parent's `use`.
        let through = named[&own[..depth]].iter().filter(|it| it.last() == Some(name));
        let mut siblings = [path].into_iter().chain(through).filter_map(|it| it.get(..=depth));
        let sibling = siblings.find(|it| it.starts_with(&own[..depth]) && named.contains_key(*it));
        let sibling = sibling.filter(|it| !own.starts_with(it)).map(|it| it.join("/"));
        used.entry(own[..=depth].join("/")).or_default().extend(sibling);
    }
    used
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
fn no_modules_import_each_other_in_a_circle() {
    let mut used = siblings_used();
    // What uses nothing that is left, or is used by nothing, is in no circle.
    while let Some(end) = used.keys().find(|&it| {
        !used[it].iter().any(|other| used.contains_key(other))
            || !used.values().any(|others| others.contains(it))
    }) {
        used.remove(&end.clone());
    }
    assert!(used.is_empty(), "there are circles among {:?}", used.keys());
}

#[test]
fn the_stages_of_a_plan_only_look_down() {
    let used = siblings_used();
    let of = |stage| Vec::from_iter(used.get(stage).into_iter().flatten());
    assert!(of("plan/model").is_empty());
    assert_eq!(of("plan/layout"), ["plan/model"]);
    assert_eq!(of("plan/draw"), ["plan/layout", "plan/model"]);
}
