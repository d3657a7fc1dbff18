//! A folder of files that we make and the game does not read, written one at a time.
//!
//! The policy is that of `save`: a file that differs is replaced only if the folder's manifest says
//! that we wrote it, or by force. All the files are put in place together, or none.

use std::{collections::HashSet, path::Path};

use super::{
    OutputFolder,
    output::{Batch, Found},
};
use crate::{
    base::{Error, Result, msg},
    route::{Checksum, MANIFEST_FILE, Made, Manifest, Written},
};

pub(crate) struct Generated<'a> {
    folder: OutputFolder<'a>,
    batch: Batch<'a>,
    manifest: Manifest,
    names: HashSet<String>,
    force: bool,
}

impl<'a> Generated<'a> {
    pub fn open(root: &'a Path, force: bool) -> Result<Self> {
        let (mut folder, mut batch) = (OutputFolder::new(root), Batch::default());
        let path = folder.place(MANIFEST_FILE)?;
        let manifest = match batch.look_at(&path).bytes().map(|text| Manifest::parse(text, false)) {
            Some(None) if !force => return Err(protected(&path, false)),
            found => found.flatten().unwrap_or_default(),
        };
        Ok(Self { folder, batch, manifest, names: HashSet::new(), force })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.place(name)?;
        let old = self.batch.look_at(&path);
        match old.bytes() {
            Some(old) if old == bytes => {}
            _ if old == Found::NoFile => return Err(Error::usage(msg!("not-a-plain-file", path))),
            _ if old == Found::Nothing || self.force => self.batch.write(&path, bytes)?,
            Some(old) if self.manifest.made(name, old).is_some() => {
                self.batch.write(&path, bytes)?
            }
            _ => return Err(protected(&path, self.manifest.get(name).is_some())),
        }
        self.names.insert(name.into());
        self.manifest.insert(Written {
            name: name.into(),
            made: Made::Copied,
            checksum: Checksum::of(bytes),
        });
        Ok(())
    }

    /// Also removes the unchanged files that an earlier run wrote and this one did not, if they `are_ours`.
    pub fn finish(mut self, are_ours: impl Fn(&str) -> bool) -> Result<()> {
        let is_stale = |file: &&Written| are_ours(&file.name) && !self.names.contains(&file.name);
        for Written { name, checksum, .. } in
            Vec::from_iter(self.manifest.files().filter(is_stale).cloned())
        {
            self.manifest.remove(&name);
            if let Ok(path) = self.folder.place(&name)
                && self.batch.look_at(&path).bytes().map(Checksum::of) == Some(checksum)
            {
                self.batch.remove(path);
            }
        }
        self.batch.write(&self.folder.place(MANIFEST_FILE)?, &self.manifest.text())?;
        self.batch.commit()
    }
}

fn protected(path: &Path, is_listed: bool) -> Error {
    let cause = if is_listed { msg!("protected-written") } else { msg!("protected-foreign") };
    Error::usage(msg!("protected", path, cause))
}
