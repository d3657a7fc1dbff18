//! The joined route's bitmaps, sounds and readmes. Identical files are stored once, and name clashes are
//! renamed.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

use super::Part;
use crate::{
    base::{Message, Result, Text, msg},
    export::{OutputFile, Role},
    files::numbered_stem,
    files::{File, Lookup, name_key, name_parts},
    route::{List, ListFile, ListKind, ROUTE_FILE, SKY_FILE},
};

/// A file's name in the joined route.
#[derive(Clone)]
pub(super) struct Name {
    /// What the file is called.
    file: String,
    /// The name in the list, in its original bytes.
    pub listed: Vec<u8>,
}

impl Name {
    fn ascii(name: &str) -> Self {
        Self { file: name.into(), listed: name.into() }
    }

    fn new(listed: &Text, file: String) -> Self {
        if listed.bytes.is_ascii() {
            Self::ascii(&file)
        } else {
            Self { file, listed: listed.bytes.clone() }
        }
    }

    pub fn key(&self) -> String {
        name_key(&self.file)
    }
}

/// Names are compared case-insensitively, as in DOS.
#[derive(Default)]
pub(super) struct Library {
    files: Vec<(Name, Rc<[u8]>)>,
    /// The route file and the lists map to `None`, which reserves their names.
    by_name: HashMap<String, Option<Rc<[u8]>>>,
    /// The files of the parts before this one.
    by_content: HashMap<Rc<[u8]>, Name>,
    /// How many of `files` are in `by_content`.
    indexed: usize,
    /// Every name that any part lists, which a renamed file must not take.
    listed: HashSet<String>,
    /// The next number to try after each stem, so that many clashes of one name stay linear.
    suffixes: HashMap<String, u64>,
    /// Maps the current part's file names to their names in the joined route.
    settled: HashMap<String, Name>,
}

impl Library {
    /// Adds the sky first, since a route can have only one.
    pub fn new(parts: &[Part], warnings: &mut Vec<Message>) -> Result<Self> {
        let texts = [ROUTE_FILE, ListKind::Textures.usual_name(), ListKind::Sounds.usual_name()];
        let entries =
            parts.iter().flat_map(|part| part.route.files.lists()).flat_map(List::entries);
        let mut library = Self {
            by_name: texts.map(|name| (name.to_owned(), None)).into(),
            listed: entries.map(|entry| name_key(&tidy(&entry.file.shown))).collect(),
            ..Self::default()
        };
        let mut sky_owner = None;
        for part in parts {
            let Some(file) = part.route.files.find_sky().found() else { continue };
            let sky: Rc<[u8]> = file.read()?.into();
            match sky_owner {
                None => library.keep(&Name::ascii(SKY_FILE), sky),
                Some(owner) if library.files[0].1 != sky => {
                    warnings.push(msg!("join-other-sky", name = part.name, owner))
                }
                Some(_) => {}
            }
            sky_owner.get_or_insert(&part.name);
        }
        Ok(library)
    }

    pub fn next_part(&mut self) {
        self.settled.clear();
        for (name, content) in &self.files[self.indexed..] {
            self.by_content.entry(content.clone()).or_insert_with(|| name.clone());
        }
        self.indexed = self.files.len();
    }

    /// Adds a file that `part` lists, and returns its name in the joined route. A missing file
    /// keeps its name, since the game or another part may supply it.
    pub fn add(&mut self, part: &Part, listed: &Text) -> Result<Name> {
        let Lookup::Found(file, name) = part.route.files.find(listed) else {
            return Ok(Name::new(listed, tidy(&listed.shown)));
        };
        self.add_file(&file, Name::new(listed, name))
    }

    /// Adds the part's readmes, and the files that unread lines of its lists name.
    pub fn add_others(&mut self, part: &Part) -> Result<()> {
        let files = part.route.files;
        for name in
            files.lists().into_iter().flat_map(|list| &list.file).flat_map(ListFile::unread_names)
        {
            self.add(part, &name)?;
        }
        let mut readmes = files.readmes().into_iter();
        readmes.try_for_each(|(name, file)| self.add_file(&file, Name::ascii(&name)).map(drop))
    }

    fn add_file(&mut self, file: &File, name: Name) -> Result<Name> {
        let key = name.key();
        if let Some(settled) = self.settled.get(&key) {
            return Ok(settled.clone());
        }
        let content: Rc<[u8]> = file.read()?.into();
        let name = match (self.by_name.get(&key), self.by_content.get(&content)) {
            (Some(Some(same)), _) if *same == content => name,
            (_, Some(equal)) => equal.clone(),
            (taken, None) => {
                let name = if taken.is_some() { self.free_name(&name.file) } else { name };
                self.keep(&name, content);
                name
            }
        };
        self.settled.insert(key, name.clone());
        Ok(name)
    }

    pub fn content(&self, name: &Name) -> Option<&[u8]> {
        self.by_name.get(&name.key())?.as_deref()
    }

    pub fn into_files(self) -> impl Iterator<Item = OutputFile> {
        self.files
            .into_iter()
            .map(|(name, content)| OutputFile::new(&name.file, content.to_vec(), Role::Media))
    }

    fn keep(&mut self, name: &Name, content: Rc<[u8]>) {
        self.by_name.insert(name.key(), Some(content.clone()));
        self.files.push((name.clone(), content));
    }

    /// Finds an unused name: `tor.bmp` becomes `tor_2.bmp`. The result is ASCII and fits DOS's
    /// length limit.
    fn free_name(&mut self, name: &str) -> Name {
        let name = name.replace(|c: char| !c.is_ascii(), "_");
        let (folder, file) = name.split_at(name.rfind('\\').map_or(0, |slash| slash + 1));
        let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
        let number = self.suffixes.entry(numbered_stem(stem, 2).to_lowercase()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{folder}{}{extension}", numbered_stem(stem, *number as i64));
            let key = name.to_lowercase();
            if !self.by_name.contains_key(&key) && !self.listed.contains(&key) {
                return Name::ascii(&name);
            }
        }
    }
}

/// Normalizes a path, so that `./a/b.bmp` and `a\b.bmp` are equal.
fn tidy(name: &str) -> String {
    name_parts(name).filter(|parts| !parts.is_empty()).map_or(name.into(), |parts| parts.join("\\"))
}
