//! New routes from old: other records, or fixes applied.

use super::FixedFile;
use super::Route;
use crate::check::{self, Report, ValidateOptions};
use crate::{
    base::{Result, SourceFile, read_limited},
    check::{Fix, apply_fixes},
    route::TextFile,
    syntax::Record,
};

impl Route {
    /// The same route with these records, in this order.
    ///
    /// A record that came from this route keeps its line, with the comments on it and above it.
    /// The comments of a record that is gone pass to the next one, and so do lines that cannot be read.
    ///
    /// # Errors
    ///
    /// If the file would pass 256 MiB.
    pub fn with_records(&self, records: &[Record]) -> Result<Self> {
        let (source, text) = (&self.files.source, self.files.canonical(records));
        let text = read_limited(source.name(), text.as_slice(), text.len() as u64)?;
        Ok(self.with_texts([(TextFile::Route, source.resaved(text))]))
    }

    /// The same route with fixes from its own [`Report`] applied. No other byte changes, and no
    /// file is written. A fix can bring another fault to light, so validate the result again.
    pub fn with_fixes<'a>(&self, fixes: impl IntoIterator<Item = &'a Fix>) -> Self {
        let fixed = apply_fixes(&self.files, &Vec::from_iter(fixes));
        self.with_texts(fixed.into_iter().map(|fixed| (fixed.file, fixed.after)))
    }

    /// One of its text files, byte for byte as it was loaded or fixed; none for a list that it lacks.
    pub fn file_bytes(&self, file: TextFile) -> Option<Vec<u8>> {
        self.files.text(file).map(|source| source.saved_alike(source.bytes().to_vec()))
    }

    /// Each file that has fixes, before and after. `report` is this route's, under `options`.
    pub(crate) fn fixed_files(
        &self,
        report: &Report,
        options: &ValidateOptions,
    ) -> Vec<FixedFile<'_>> {
        check::fix_repeatedly(&self.files, report, |all| {
            let route = self.with_texts(all.iter().map(|fixed| (fixed.file, fixed.after.clone())));
            (route.validate(options), route.files)
        })
    }

    pub(crate) fn with_texts(
        &self,
        texts: impl IntoIterator<Item = (TextFile, SourceFile)>,
    ) -> Self {
        let mut files = self.files.clone();
        texts.into_iter().for_each(|(file, source)| files.set_text(file, source));
        let edited = Self::new(files, self.cache.clone());
        if self.takes_stand_ins() { edited.with_stand_ins() } else { edited }
    }
}
