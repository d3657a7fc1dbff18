//! The list that `build` leaves beside a route: each file that it wrote, with its checksum.

use std::{collections::HashMap, fmt::Write};

pub(crate) const MANIFEST_FILE: &str = "built.txt";
const HEADING: &str =
    "// What `mechanik build` wrote. It replaces a file only while that still has this CRC-32.";

#[derive(Default)]
pub(crate) struct Manifest(HashMap<String, String>);

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

impl Manifest {
    /// The content of the file, for these names and contents.
    pub fn text(files: &[(String, Vec<u8>)]) -> Vec<u8> {
        let mut text = format!("{HEADING}\r\n");
        files.iter().for_each(|(name, bytes)| _ = write!(text, "{} {name}\r\n", checksum(bytes)));
        text.into_bytes()
    }

    /// It lists itself too. Someone else's file of that name gives an empty one.
    pub fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let Some(lines) = text.strip_prefix(HEADING) else { return Self::default() };
        let entries = lines
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(sum, name)| (name.into(), sum.into()));
        Self(entries.chain([(MANIFEST_FILE.into(), checksum(bytes))]).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether a file is still as it was built. None if it is not listed.
    pub fn is_unchanged(&self, name: &str, bytes: &[u8]) -> Option<bool> {
        self.0.get(name).map(|sum| *sum == checksum(bytes))
    }
}
