//! From an editor's buffer back to the bytes that it will save.
//!
//! The protocol sends Unicode and does not say how the file was decoded. Editors often decode old
//! routes wrongly: Neovim takes Windows-1250 for Latin-1, and shows `łąka.bmp` as `³¹ka.bmp`. Only
//! the bytes find that file. So the editor's code page is taken to be the one under which the saved
//! file has the buffer's letters, and the buffer is encoded in it before it is checked.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

use crate::base::{Encoding, SourceFile};

/// What editors take a route's files for, rightly or not. Among equals, the first wins.
#[rustfmt::skip]
const USUAL_LABELS: [&str; 20] = [
    "windows-1250", "cp852", "iso-8859-2", "windows-1252", "cp850", "cp437",
    "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257",
    "windows-1258", "windows-874", "iso-8859-4", "iso-8859-5", "iso-8859-7", "iso-8859-13",
    "ibm866", "koi8-u",
];

/// How an editor turns a file's bytes into text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CodePage {
    Named(Encoding),
    /// Each byte is the character of that number. The web's `latin1` is Windows-1252 instead.
    Latin1,
}

impl CodePage {
    pub const UTF_8: Self = Self::Named(Encoding::UTF_8);

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Named(encoding) => encoding.decode(bytes),
            Self::Latin1 => encoding_rs::mem::decode_latin1(bytes),
        }
    }

    fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Named(encoding) => encoding.encode(text),
            Self::Latin1 => text.chars().map(|c| u8::try_from(c).ok()).collect(),
        }
    }
}

/// What a file on the disk tells of how its buffer will be saved.
pub(crate) struct SavedFile {
    /// An empty file with the same byte-order mark, which editors hide and keep.
    mark: SourceFile,
    /// Each likely code page, with the letters past ASCII that the file has under it.
    readings: Vec<(CodePage, BTreeSet<char>)>,
    /// The code page for a buffer that shares no such letter with the file.
    otherwise: CodePage,
    /// The lines that are not UTF-8, by how they look when they are read as that.
    garbled: HashMap<String, Vec<u8>>,
}

impl SavedFile {
    /// `saved` is empty for a file that is not there yet.
    pub fn new(saved: Vec<u8>, declared: Option<Encoding>) -> Self {
        let source = SourceFile::new("", saved);
        let mark = SourceFile::new("", source.saved_alike(Vec::new()));
        if source.marked_as.is_some() {
            let (readings, garbled) = Default::default();
            return Self { mark, readings, otherwise: CodePage::UTF_8, garbled };
        }
        let lines = source.bytes().split(|byte| b"\r\n".contains(byte));
        let lines: Vec<&[u8]> = lines.filter(|line| !line.is_ascii()).collect();
        let all = lines.join(&b'\n');
        let likeliest = [Encoding::UTF_8].into_iter().chain(declared).map(CodePage::Named);
        // The others have a letter for each byte, so it is enough to decode each byte once.
        let usual = USUAL_LABELS.iter().filter_map(|label| label.parse().ok().map(CodePage::Named));
        let each_byte: Vec<u8> = (0x80..=0xff).filter(|byte| all.contains(byte)).collect();
        let samples = (likeliest.map(|page| (page, &all)))
            .chain(usual.chain([CodePage::Latin1]).map(|page| (page, &each_byte)));
        let garbled = lines.iter().filter(|line| str::from_utf8(line).is_err());
        Self {
            mark,
            readings: samples.map(|(page, bytes)| (page, letters(&page.decode(bytes)))).collect(),
            otherwise: declared.map_or(CodePage::UTF_8, CodePage::Named),
            garbled: garbled
                .map(|&line| (String::from_utf8_lossy(line).into(), line.into()))
                .collect(),
        }
    }

    /// The code page in which the editor has read the file.
    pub fn page_of(&self, buffer: &str) -> CodePage {
        let shown = letters(buffer);
        let mut best = (0.0, self.otherwise);
        for (page, saved) in self.readings.iter().filter(|(_, saved)| !saved.is_empty()) {
            let share = saved.intersection(&shown).count() as f64 / saved.len() as f64;
            if share > best.0 {
                best = (share, *page);
            }
        }
        best.1
    }

    /// The bytes to check. A line that the page cannot hold stays UTF-8, and one that the editor
    /// has garbled is taken from the file.
    pub fn encode<'a>(&self, buffer: &'a str, page: CodePage) -> Cow<'a, [u8]> {
        if self.mark.marked_as.is_some() {
            return self.mark.saved_alike(buffer.trim_start_matches('\u{feff}').into()).into();
        }
        if page == CodePage::UTF_8 && self.garbled.is_empty() {
            return buffer.as_bytes().into();
        }
        let (mut bytes, mut copied) = (Vec::with_capacity(buffer.len()), 0);
        for (start, line) in non_ascii_lines(buffer) {
            bytes.extend_from_slice(&buffer.as_bytes()[copied..start]);
            match self.garbled.get(line).filter(|_| page == CodePage::UTF_8) {
                Some(saved) => bytes.extend_from_slice(saved),
                None => {
                    bytes.extend_from_slice(&page.encode(line).unwrap_or(line.as_bytes().into()))
                }
            }
            copied = start + line.len();
        }
        bytes.extend_from_slice(&buffer.as_bytes()[copied..]);
        bytes.into()
    }

    /// The offset in the buffer of the first letter that saving would destroy.
    pub fn first_lost_letter(&self, buffer: &str) -> Option<usize> {
        if self.garbled.is_empty() { None } else { buffer.find(char::REPLACEMENT_CHARACTER) }
    }
}

fn letters(text: &str) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    letters
        .extend(non_ascii_lines(text).flat_map(|(_, line)| line.chars().filter(|c| !c.is_ascii())));
    letters
}

/// Each with its offset, and without its line end. The numbers between them are skipped quickly.
fn non_ascii_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let at = end + encoding_rs::Encoding::ascii_valid_up_to(&bytes[end..]);
        bytes.get(at)?;
        let start = memchr::memrchr2(b'\r', b'\n', &bytes[..at]).map_or(0, |before| before + 1);
        end = memchr::memchr2(b'\r', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        Some((start, &text[start..end]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = "// Żółw i gęś\r\n1 łąka.bmp\r\n2 tor.bmp\r\n3 źdźbło.bmp";

    fn saved_again(saved: &[u8], buffer: &str) -> Vec<u8> {
        let file = SavedFile::new(saved.to_vec(), None);
        file.encode(buffer, file.page_of(buffer)).into_owned()
    }

    #[test]
    fn a_buffer_gives_its_files_bytes_however_the_editor_read_them() {
        let labels = ["utf-8", "windows-1250", "cp852", "iso-8859-2", "windows-1252", "ibm866"];
        let pages = labels.map(|label| CodePage::Named(label.parse().unwrap()));
        for real in &pages[..4] {
            let saved = real.encode(LIST).unwrap();
            for assumed in pages.iter().chain([&CodePage::Latin1]) {
                let buffer = format!("0 new.bmp\r\n{}", assumed.decode(&saved));
                let expected = [&b"0 new.bmp\r\n"[..], &saved].concat();
                assert_eq!(saved_again(&saved, &buffer), expected, "{real:?} read as {assumed:?}");
            }
        }
    }

    #[test]
    fn new_letters_take_the_files_code_page_if_it_has_them() {
        assert_eq!(
            saved_again(b"1 \xb3\xb9ka.bmp", "1 łąka.bmp\n2 ż"),
            b"1 \xb3\xb9ka.bmp\n2 \xbf"
        );
        assert_eq!(saved_again(b"1 \xb3\xb9ka", "1 ³¹ka\n2 ż"), b"1 \xb3\xb9ka\n2 \xc5\xbc");
        assert_eq!(saved_again(b"1 a.bmp", "1 ż"), "1 ż".as_bytes());
    }

    #[test]
    fn a_byte_order_mark_is_kept_once() {
        assert_eq!(saved_again(b"\xff\xfea\0", "ż"), b"\xff\xfe\x7c\x01");
        for buffer in ["b", "\u{feff}b"] {
            assert_eq!(saved_again(b"\xef\xbb\xbfa", buffer), b"\xef\xbb\xbfb");
        }
    }
}
