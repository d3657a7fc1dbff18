//! Every route below a folder or in a zip, however deep: route files, plans, JSON and more zips.
//!
//! It is walked lazily, so only the archives that lead to one route are open at a time.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::{
    Finder, LoadOptions, Located, PLAN_FILE, is_plan,
    locate::{has_own_route, is_archive, is_part, is_route, mark_neighbours, no_route},
    stored::FORMAT,
};
use crate::{
    base::{Error, ErrorKind, Result, SourceFile, file_name, msg},
    files::{File, FileKind, Folder, MAX_UNPACKED_BYTES, SIGNATURE_BYTES, is_zip},
};

/// A zip can hold itself.
const MOST_NESTED_ARCHIVES: usize = 8;
/// Any of these may hold a route, so one that cannot be opened is a failure. A zip is known by its
/// content too.
const ARCHIVE_EXTENSIONS: [&str; 12] =
    ["zip", "exe", "rar", "7z", "arj", "lzh", "lha", "ace", "cab", "gz", "tgz", "tar"];

/// A route, or why a part of the collection cannot be opened; with the name of that part.
pub(crate) type Member = (String, Result<Located>);

impl Finder {
    /// As [`Self::locate`], one by one. If it `is_deep`, also all that lie deeper, in zips too.
    pub fn locate_all(
        &self,
        path: &Path,
        options: &LoadOptions,
        is_deep: bool,
    ) -> Box<dyn Iterator<Item = Member>> {
        let file = self.volume.file(path);
        match self.kind(path).filter(|_| is_deep && options.route.is_none()) {
            Some(FileKind::Folder) => {
                Box::new(Collection::new(path, Pending::Folder(self.volume.folder(path))))
            }
            Some(FileKind::File(_)) if is_archive(&file).unwrap_or(false) => {
                Box::new(Collection::new(path, Pending::Archive(file, 0)))
            }
            _ => match self.locate(path, options) {
                Ok(found) => Box::new(found.into_iter().map(|it| (it.full_name(), Ok(it)))),
                Err(error) => Box::new([(path.display().to_string(), Err(error))].into_iter()),
            },
        }
    }
}

struct Collection {
    top: PathBuf,
    /// The last is next.
    pending: Vec<Pending>,
    /// Links may lead to one folder twice, or round in a circle.
    seen: HashSet<PathBuf>,
    /// How many more bytes the outermost open archive may unpack to.
    room: u64,
    is_empty: bool,
}

enum Pending {
    Route(Located),
    Folder(Folder),
    /// With the number of archives that it is in.
    Archive(File, usize),
}

impl Collection {
    fn new(top: &Path, first: Pending) -> Self {
        Self {
            top: top.into(),
            pending: vec![first],
            seen: HashSet::new(),
            room: 0,
            is_empty: true,
        }
    }

    fn open_folder(&mut self, folder: &Folder) -> Result<()> {
        if self.seen.insert(folder.real_path()) {
            folder.check_readable()?;
            self.pending.extend(folder.subfolders().into_iter().rev().map(Pending::Folder));
            self.add(folder.files("").collect(), &self.top.clone(), 0);
        }
        Ok(())
    }

    fn open_archive(&mut self, file: &File, depth: usize) -> Result<()> {
        let members = match file.unzip() {
            // A program that holds no archive, such as the game itself.
            Err(error) if error.kind() == ErrorKind::Route && file.path() != Some(&self.top) => {
                return Ok(());
            }
            members => members?,
        };
        let room = if depth == 0 { MAX_UNPACKED_BYTES } else { self.room };
        let room = room.checked_sub(members.iter().map(File::size).sum());
        let Some(room) = room.filter(|_| depth < MOST_NESTED_ARCHIVES) else {
            self.pending.retain(|it| !matches!(it, Pending::Archive(_, 1..)));
            return Err(Error::limit(msg!(
                "nested-zips",
                name = file_name(file.name()),
                depth = MOST_NESTED_ARCHIVES
            )));
        };
        self.room = room;
        self.add(members, Path::new(""), depth + 1);
        Ok(())
    }

    fn add(&mut self, files: Vec<File>, top: &Path, depth: usize) {
        let (mut routes, mut others) = (Vec::new(), Vec::new());
        for file in files {
            let key = file.key();
            // One that cannot be read may be a route, and loading it then tells the user why.
            let is = |test: &dyn Fn(&[u8]) -> bool| {
                file.read().map_or(true, |bytes| test(SourceFile::new("", bytes).bytes()))
            };
            let is_stored = |text: &[u8]| {
                memchr::memmem::find(text, format!("\"{FORMAT}\"").as_bytes()).is_some()
            };
            match key.rsplit_once('.').unwrap_or_default().1 {
                // There are many, and in a zip each would be unpacked to be looked at.
                "bmp" | "wav" => {}
                extension
                    if ARCHIVE_EXTENSIONS.contains(&extension)
                        || file.read_start(SIGNATURE_BYTES).is_ok_and(|start| is_zip(&start)) =>
                {
                    others.push(Pending::Archive(file, depth))
                }
                "dat" if is_route(&file) && !is_part(&file) && !is_only_a_build(&file.folder()) => {
                    routes.push(Located::found(file, top))
                }
                "toml" if is(&|text| is_plan(&key, &String::from_utf8_lossy(text))) => {
                    others.push(Pending::Route(Located::plan(file, top)))
                }
                "json" if is(&is_stored) => others.push(Pending::Route(Located::new(file, top))),
                _ => {}
            }
        }
        mark_neighbours(&mut routes);
        self.pending.extend(routes.into_iter().map(Pending::Route).chain(others).rev());
    }
}

/// The plan stands for an unchanged build beside it.
fn is_only_a_build(folder: &Folder) -> bool {
    folder.find(PLAN_FILE).is_some() && !has_own_route(folder)
}

impl Iterator for Collection {
    type Item = Member;

    fn next(&mut self) -> Option<Member> {
        while let Some(pending) = self.pending.pop() {
            let member = match pending {
                Pending::Route(route) => Some((route.full_name(), Ok(route))),
                Pending::Folder(folder) => {
                    self.open_folder(&folder).err().map(|error| (folder.name(), Err(error)))
                }
                Pending::Archive(file, depth) => {
                    self.open_archive(&file, depth).err().map(|error| (file.name(), Err(error)))
                }
            };
            if member.is_some() {
                self.is_empty = false;
                return member;
            }
        }
        let failure = || (self.top.display().to_string(), Err(no_route(&self.top)));
        std::mem::take(&mut self.is_empty).then(failure)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, (self.pending.is_empty() && !self.is_empty).then_some(0))
    }
}
