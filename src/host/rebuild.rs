//! Writing a built route over an earlier build, but not over anyone's own work.

use std::{collections::HashSet, path::Path};

use super::{
    output::Batch,
    save::{Inputs, OutputFolder, SaveOptions, elsewhere_or_force, old_content},
};
use crate::{
    base::{Error, Result},
    route::{MANIFEST_FILE, Manifest},
};

/// Files of the earlier build that are no longer needed are removed, unless they were changed.
pub(crate) fn save_build(
    files: &[(String, Vec<u8>)],
    folder: &Path,
    inputs: &Inputs,
    options: &SaveOptions,
) -> Result<()> {
    let mut output = OutputFolder::new(folder);
    let earlier = Manifest::parse(&old_content(&output.place(MANIFEST_FILE)?).unwrap_or_default());
    let manifest = (MANIFEST_FILE.to_owned(), Manifest::text(files));
    let (mut changed, mut needed) = (Vec::new(), HashSet::new());
    for (name, bytes) in files.iter().chain([&manifest]) {
        let path = output.place(name)?;
        needed.insert(path.clone());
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
        let is_unchanged = old.and_then(|old| earlier.is_unchanged(name, &old));
        if path.exists() && is_unchanged != Some(true) && !options.force {
            let what = if is_unchanged.is_some() {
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
    for name in earlier.names() {
        let Ok(path) = output.place(name) else { continue };
        let is_ours =
            || old_content(&path).and_then(|old| earlier.is_unchanged(name, &old)) == Some(true);
        if needed.insert(path.clone()) && !inputs.contains(&path) && is_ours() {
            batch.remove(path);
        }
    }
    batch.commit()
}
