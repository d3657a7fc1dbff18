//! Plans, built in memory and judged by `validate`, `replay` and the rasterizer.

mod mistakes;
mod railway;
mod random;
mod results;

use std::path::Path;

use crate::{Disk, LoadOptions, Loader, MemoryFiles, Result, Route};

fn build_with(plan: &str, files: &[(&str, &[u8])]) -> Result<Route> {
    let mut memory = MemoryFiles::default();
    memory.insert("line.toml", plan);
    files.iter().for_each(|(name, bytes)| memory.insert(name, bytes));
    Loader::new(memory).load("line.toml", &LoadOptions::default())
}

fn build(plan: &str) -> Result<Route> {
    build_with(plan, &[])
}

/// A plan from its top-level keys and its stretches, with `;` for a line end.
fn plan(top: &str, stretches: &[&str]) -> String {
    let stretches = stretches.iter().map(|stretch| format!(";[[line]];{stretch}"));
    (top.to_owned() + &stretches.collect::<String>()).replace(';', "\n")
}

fn example() -> Route {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/suburban");
    Loader::new(Disk).load(path, &LoadOptions::default()).unwrap()
}
