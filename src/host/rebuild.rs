//! Writing a built route over an earlier build, but not over anyone's own work.
//!
//! A manifest beside the route lists each file that was written, with its checksum.

use std::{collections::HashMap, fmt::Write, path::Path};

use super::{
    output::Batch,
    save::{Inputs, OutputFolder, SaveOptions, elsewhere_or_force, old_content},
};
use crate::base::{Error, Result};

const MANIFEST: &str = "built.txt";
const HEADING: &str =
    "// What `mechanik build` wrote. It replaces a file only while that still has this CRC-32.";

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

/// Files of the earlier build that are no longer needed are removed, unless they were changed.
pub(crate) fn save_build(
    files: &[(String, Vec<u8>)],
    folder: &Path,
    inputs: &Inputs,
    options: &SaveOptions,
) -> Result<()> {
    let mut output = OutputFolder::new(folder);
    let old_manifest =
        old_content(&output.place(MANIFEST)?).filter(|old| old.starts_with(HEADING.as_bytes()));
    let old_text = String::from_utf8_lossy(old_manifest.as_deref().unwrap_or_default());
    let entries = old_text.lines().skip(1).filter_map(|line| line.split_once(' '));
    let mut earlier: HashMap<&str, &str> = entries.map(|(sum, name)| (name, sum)).collect();

    let mut manifest = format!("{HEADING}\r\n");
    files.iter().for_each(|(name, bytes)| _ = write!(manifest, "{} {name}\r\n", checksum(bytes)));
    let manifest = (MANIFEST.to_owned(), manifest.into_bytes());
    let mut changed = Vec::new();
    for (name, bytes) in files.iter().chain([&manifest]) {
        let (path, sum) = (output.place(name)?, earlier.remove(name.as_str()));
        let old = old_content(&path);
        if old.as_ref() == Some(bytes) {
            continue;
        }
        if inputs.contains(&path) {
            let message = format!(
                "{} is one of the plan's own files, which are never changed",
                path.display()
            );
            return Err(Error::usage(message).help("write to another folder"));
        }
        let is_ours =
            old.is_some_and(|old| sum == Some(&checksum(&old)) || Some(old) == old_manifest);
        if path.exists() && !is_ours && !options.force {
            let what = if sum.is_some() {
                "was changed after it was built"
            } else {
                "is there already, and no build wrote it"
            };
            let error = Error::usage(format!("{} {what}, so nothing is written", path.display()));
            return Err(error.help(elsewhere_or_force()));
        }
        changed.push((path, bytes));
    }
    let mut batch = Batch::default();
    changed.iter().try_for_each(|(path, bytes)| batch.write(path, bytes))?;
    for (name, sum) in earlier {
        let Ok(path) = output.place(name) else { continue };
        if !inputs.contains(&path) && old_content(&path).is_some_and(|old| checksum(&old) == sum) {
            batch.remove(path);
        }
    }
    batch.commit()
}
