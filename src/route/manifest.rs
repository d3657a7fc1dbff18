//! built.txt: the files that commands have written into a folder, with their checksums.

use std::{collections::BTreeMap, fmt};

use crate::{
    base::printable,
    files::{Folder, name_key},
};

pub(crate) const MANIFEST_FILE: &str = "built.txt";
const HEADING: &str =
    "// What mechanik wrote here. It replaces a file only while that still has this CRC-32.";
const VERSION_1_HEADING: &str =
    "// What `mechanik build` wrote. It replaces a file only while that still has this CRC-32.";

/// A CRC-32. It displays as eight hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Checksum(u32);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(crc.sum())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// How a file came to be in the folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Made {
    /// From a plan. The next build removes it if the plan no longer needs it.
    Built,
    /// From another route. It is never removed.
    Copied,
}

impl Made {
    fn word(self) -> &'static str {
        match self {
            Self::Built => "built",
            Self::Copied => "copied",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    /// From the folder, with `/` between its parts.
    pub name: String,
    pub made: Made,
    pub checksum: Checksum,
}

/// By [`name_key`].
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Manifest(BTreeMap<String, Written>);

impl Manifest {
    /// None for someone else's file of that name. `is_beside_plan` tells if its folder holds a plan.
    pub fn parse(bytes: &[u8], is_beside_plan: bool) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        let heading = lines.next().filter(|line| [HEADING, VERSION_1_HEADING].contains(line))?;
        let entry = |line: &str| {
            let (checksum, rest) = line.split_once(' ')?;
            let (made, name) = if heading == HEADING {
                let (word, name) = rest.split_once(' ')?;
                ([Made::Built, Made::Copied].into_iter().find(|made| made.word() == word)?, name)
            } else {
                (made_in_version_1(rest, is_beside_plan)?, rest)
            };
            let checksum = Checksum(u32::from_str_radix(checksum, 16).ok()?);
            Some(Written { name: name.into(), made, checksum })
        };
        let mut manifest = Self::default();
        lines.filter_map(entry).for_each(|written| manifest.insert(written));
        Some(manifest)
    }

    /// An empty one if there is none. It is for reading a route, and not for replacing files.
    pub fn in_folder(folder: &Folder) -> Self {
        let text = folder.find(MANIFEST_FILE).and_then(|file| file.read().ok());
        text.and_then(|text| Self::parse(&text, true)).unwrap_or_default()
    }

    pub fn text(&self) -> Vec<u8> {
        let lines = self.files().map(|Written { name, made, checksum }| {
            format!("{checksum} {} {}\r\n", made.word(), printable(name))
        });
        format!("{HEADING}\r\n{}", lines.collect::<String>()).into_bytes()
    }

    pub fn files(&self) -> impl Iterator<Item = &Written> {
        self.0.values()
    }

    pub fn get(&self, name: &str) -> Option<&Written> {
        self.0.get(&name_key(name))
    }

    /// How a file was made, if it is listed and has not changed since.
    pub fn made(&self, name: &str, bytes: &[u8]) -> Option<Made> {
        self.get(name).filter(|it| it.checksum == Checksum::of(bytes)).map(|it| it.made)
    }

    pub fn insert(&mut self, written: Written) {
        self.0.insert(name_key(&written.name), written);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(&name_key(name));
    }
}

/// Version 1 also lists the plan's own source files: every sound beside the plan, and the bitmaps that
/// were in the game's format already. Those must never be deleted as the output of a build.
fn made_in_version_1(name: &str, is_beside_plan: bool) -> Option<Made> {
    match (name.rsplit('.').next(), is_beside_plan) {
        (Some("wav"), true) => None,
        (Some("wav"), false) | (Some("bmp"), true) => Some(Made::Copied),
        _ => Some(Made::Built),
    }
}
