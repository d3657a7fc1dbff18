//! From an editor's buffer back to the bytes that it will save.
//!
//! The protocol sends Unicode and does not say how the file was decoded. Editors often decode old
//! routes wrongly: Neovim takes Windows-1250 for Latin-1, and shows `łąka.bmp` as `³¹ka.bmp`. Only
//! the bytes find that file. The editor's code page need not be known for that: a line that was
//! just read or saved has one letter for each saved byte, so the two are paired.

use std::{
    borrow::Cow,
    collections::{HashMap, VecDeque},
};

use crate::base::{Encoding, SourceFile};

/// What a file on the disk tells of how its buffer will be saved.
pub(crate) struct SavedFile {
    /// Its byte-order mark, which editors hide and keep, and its lines that are not ASCII.
    source: SourceFile,
    /// The saved byte of each letter past ASCII, if the editor has read the file as 8-bit text.
    bytes: HashMap<char, u8>,
    /// The lines that are not UTF-8, by how they look when they are read as that.
    garbled: HashMap<String, Vec<u8>>,
}

impl SavedFile {
    /// `buffer` is the file as the editor has just opened it.
    pub fn new(saved: Vec<u8>, buffer: &str) -> Self {
        let (bytes, garbled) = Default::default();
        let mut file = Self { source: SourceFile::new("", Vec::new()), bytes, garbled };
        file.update(saved, buffer);
        file
    }

    /// Letters are paired only when the file has changed, since the buffer may have been edited.
    pub fn update(&mut self, saved: Vec<u8>, buffer: &str) {
        let whole = SourceFile::new("", saved);
        let lines = whole.bytes().split(|byte| b"\r\n".contains(byte));
        let lines: Vec<&[u8]> =
            lines.filter(|line| !line.is_ascii() && whole.marked_as.is_none()).collect();
        let kept = whole.saved_alike(lines.join(&b'\n'));
        if self.source.is_saved_as(kept.clone()) {
            return;
        }
        self.source = SourceFile::new("", kept);
        let garbled = lines.iter().filter(|line| str::from_utf8(line).is_err());
        self.garbled =
            garbled.map(|&line| (String::from_utf8_lossy(line).into(), line.into())).collect();
        // If another program changed the file, the editor will read it as it did before.
        if self.garbled.is_empty() {
            self.bytes.clear();
        }
        self.bytes.extend(paired_letters(&lines, buffer));
    }

    /// The bytes to check. A line with a letter that the file lacks is in the file's code page, or
    /// stays UTF-8 if that cannot hold it.
    pub fn encode<'a>(&self, buffer: &'a str, declared: Option<Encoding>) -> Cow<'a, [u8]> {
        if self.source.marked_as.is_some() {
            return self.source.saved_alike(buffer.trim_start_matches('\u{feff}').into()).into();
        }
        let page = declared.unwrap_or_else(|| self.source.encoding());
        let byte = |c: char| if c.is_ascii() { Some(c as u8) } else { self.bytes.get(&c).copied() };
        let (mut bytes, mut copied) = (Vec::with_capacity(buffer.len()), 0);
        for (start, line) in non_ascii_lines(buffer) {
            let saved =
                self.garbled.get(line).cloned().or_else(|| line.chars().map(byte).collect());
            let typed = || page.encode(line).filter(|bytes| bytes.len() == line.chars().count());
            bytes.extend_from_slice(&buffer.as_bytes()[copied..start]);
            bytes.extend_from_slice(
                &saved.map(Cow::from).or_else(typed).unwrap_or(line.as_bytes().into()),
            );
            copied = start + line.len();
        }
        bytes.extend_from_slice(&buffer.as_bytes()[copied..]);
        bytes.into()
    }

    /// The part of a buffer's `line` before an `offset` in the `bytes` that it was encoded as.
    pub fn shown_before<'a>(line: &'a str, bytes: &'a [u8], offset: usize) -> Cow<'a, str> {
        if bytes != line.as_bytes() && bytes.len() == line.chars().count() {
            line[..line.char_indices().nth(offset).map_or(line.len(), |(at, _)| at)].into()
        } else {
            String::from_utf8_lossy(&bytes[..offset])
        }
    }

    /// The offset in the buffer of the first letter that saving would destroy.
    pub fn first_lost_letter(&self, buffer: &str) -> Option<usize> {
        if self.garbled.is_empty() { None } else { buffer.find(char::REPLACEMENT_CHARACTER) }
    }
}

/// The buffer may have unsaved changes, so a line is paired with the next saved one that has the
/// same ASCII characters in the same places.
fn paired_letters(saved: &[&[u8]], buffer: &str) -> HashMap<char, u8> {
    const OTHER: u8 = 0x80;
    let mut by_ascii: HashMap<Vec<u8>, VecDeque<&[u8]>> = HashMap::new();
    for line in saved {
        by_ascii
            .entry(line.iter().map(|&byte| byte.min(OTHER)).collect())
            .or_default()
            .push_back(line);
    }
    let mut letters = HashMap::new();
    for (_, line) in non_ascii_lines(buffer) {
        let ascii: Vec<u8> = line.chars().map(|c| c.min(OTHER.into()) as u8).collect();
        let bytes = by_ascii.get_mut(&ascii).and_then(VecDeque::pop_front).unwrap_or_default();
        letters.extend(line.chars().zip(bytes.iter().copied()).filter(|(c, _)| !c.is_ascii()));
    }
    letters.remove(&char::REPLACEMENT_CHARACTER);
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
    use encoding_rs::mem::decode_latin1;

    use super::*;

    const LIST: &str = "// Żółw i gęś\r\n1 łąka.bmp\r\n2 tor.bmp\r\n3 źdźbło.bmp";

    fn saved_again(saved: &[u8], opened: &str, edited: &str) -> Vec<u8> {
        SavedFile::new(saved.to_vec(), opened).encode(edited, None).into_owned()
    }

    #[test]
    fn a_buffer_gives_its_files_bytes_however_the_editor_read_them() {
        let labels = ["utf-8", "windows-1250", "cp852", "iso-8859-2", "windows-1252", "ibm866"];
        let pages = labels.map(|label| label.parse::<Encoding>().unwrap());
        for real in &pages[..4] {
            let saved = real.encode(LIST).unwrap();
            for read in pages.iter().map(|it| it.decode(&saved)).chain([decode_latin1(&saved)]) {
                let buffer = format!("0 new.bmp\r\n{read}");
                let expected = [&b"0 new.bmp\r\n"[..], &saved].concat();
                assert_eq!(saved_again(&saved, &buffer, &buffer), expected, "{real} as {read}");
            }
        }
    }

    #[test]
    fn new_letters_take_the_files_code_page_if_it_has_them() {
        let saved = b"1 \xb3\xb9ka";
        assert_eq!(saved_again(saved, "1 łąka", "1 łąka\n2 ż"), b"1 \xb3\xb9ka\n2 \xbf");
        assert_eq!(saved_again(saved, "1 ³¹ka", "2 ¹³\n3 я"), b"2 \xb9\xb3\n3 \xd1\x8f");
        assert_eq!(saved_again(b"1 a.bmp", "1 a.bmp", "1 ż"), "1 ż".as_bytes());
        let declared = SavedFile::new(Vec::new(), "").encode("1 ż", Some(Encoding::POLISH_DOS));
        assert_eq!(*declared, *b"1 \xbe");
    }

    #[test]
    fn a_changed_letter_is_not_taken_for_the_saved_one() {
        let mut file = SavedFile::new(b"1 \xb3\xb9ka".into(), "1 łąka");
        file.update(b"1 \xb3\xb9ka".into(), "1 łęka");
        assert_eq!(*file.encode("1 łęka", None), *b"1 \xb3\xeaka");
    }

    #[test]
    fn saving_in_another_code_page_is_followed() {
        let mut file = SavedFile::new(b"1 \xb3\xb9ka".into(), "1 łąka");
        for saved in [b"1 \x88\xa5ka", "1 łąka".as_bytes(), b"1 \xb3\xb1ka"] {
            file.update(saved.into(), "1 łąka");
            assert_eq!(file.encode("1 łąka", None), saved);
        }
    }

    #[test]
    fn a_byte_order_mark_is_kept_once() {
        assert_eq!(saved_again(b"\xff\xfea\0", "a", "ż"), b"\xff\xfe\x7c\x01");
        for buffer in ["b", "\u{feff}b"] {
            assert_eq!(saved_again(b"\xef\xbb\xbfa", "a", buffer), b"\xef\xbb\xbfb");
        }
    }
}
