//! A text file as bytes, in whatever code page it was saved.

use std::{borrow::Cow, fs::File, io::Read, ops::Range, path::Path, sync::OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, Excerpt, Result};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// A range of bytes in a [`Source`]. The limit on a file's size keeps it within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(u32, u32);

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end as u32)
    }

    pub fn start(self) -> usize {
        self.0 as usize
    }

    pub fn end(self) -> usize {
        self.1 as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From this span's start to the end of `last`.
    pub fn through(self, last: Span) -> Self {
        Self(self.0, last.1)
    }
}

#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    bytes: Vec<u8>,
    /// What the file's byte-order mark declared, if it had one. `bytes` are then UTF-8 without it.
    pub marked_as: Option<&'static Encoding>,
    encoding: OnceLock<&'static Encoding>,
    /// Whether `encoding` is known, and not guessed.
    is_declared: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: impl Into<String>, saved: Vec<u8>) -> Self {
        let marked_as = Encoding::for_bom(&saved).map(|(encoding, _)| encoding);
        let mut bytes = Vec::new();
        match marked_as {
            None => bytes = saved,
            Some(_) => {
                DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(saved.as_slice())
                    .read_to_end(&mut bytes)
                    .expect("reading from memory cannot fail");
            }
        }
        let encoding = marked_as.map_or_else(OnceLock::new, |_| UTF_8.into());
        let is_declared = marked_as.is_some();
        Self {
            name: name.into(),
            bytes,
            marked_as,
            encoding,
            is_declared,
            line_starts: OnceLock::new(),
        }
    }

    /// A file that we made ourselves, so that its code page need not be guessed.
    pub fn encoded(name: impl Into<String>, text: &str, preferred: &'static Encoding) -> Self {
        let (bytes, encoding) = match preferred.encode(text) {
            (bytes, encoding, false) => (bytes.into_owned(), encoding),
            (_, _, true) => (text.as_bytes().to_vec(), UTF_8),
        };
        Self { encoding: encoding.into(), is_declared: true, ..Self::new(name, bytes) }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path.display().to_string(), read_file(path)?))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The inverse of [`Source::new`]: an edited copy of the bytes, as this file was saved.
    pub fn saved_alike(&self, edited: Vec<u8>) -> Vec<u8> {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", String::from_utf8_lossy(&edited))
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        match self.marked_as {
            None => edited,
            Some(encoding) if encoding == encoding_rs::UTF_16LE => utf16(u16::to_le_bytes),
            Some(encoding) if encoding == encoding_rs::UTF_16BE => utf16(u16::to_be_bytes),
            Some(_) => ["\u{feff}".as_bytes(), &edited].concat(),
        }
    }

    /// The code page in which comments and file names read best.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding.get_or_init(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // The detector is slow, and learns nothing from the numbers that fill a route.
            let lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
            lines.filter(|line| !line.is_ascii()).for_each(|line| _ = detector.feed(line, false));
            detector.feed(b"", true);
            // The hint that stands for Windows-1250. With `pl` it expects the old web's ISO 8859-2.
            detector.guess(Some(b"cz"), Utf8Detection::Allow)
        })
    }

    /// What to tell the user of a code page that was guessed, as a word or two can mislead.
    pub fn guess_notice(&self) -> Option<String> {
        let (name, encoding) = (&self.name, self.encoding());
        (encoding != UTF_8 && !self.is_declared).then(|| {
            format!(
                "{name} was read as {}, which is a guess; if its letters come out wrong, save it \
                 as UTF-8",
                encoding.name()
            )
        })
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        match &self.bytes[span.range()] {
            ascii if ascii.is_ascii() => String::from_utf8_lossy(ascii),
            other => self.encoding().decode_without_bom_handling(other).0,
        }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.bytes.len())
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    /// A line without its line end.
    pub fn line_span(&self, line: u32) -> Span {
        let starts = self.line_starts();
        let start = starts[line as usize - 1] as usize;
        let next = starts.get(line as usize).map_or(self.bytes.len(), |&next| next as usize);
        let ending = self.bytes[start..next].iter().rev().take_while(|b| b"\r\n".contains(b));
        Span::new(start, next - ending.count())
    }

    /// A usage error that shows `span`, for run, rules and train files.
    pub fn error(&self, span: Span, message: impl AsRef<str>) -> Error {
        let excerpt = Excerpt::new(self, span, None);
        Error::usage(format!("{}:{}: {}", self.name, excerpt.line, message.as_ref()))
            .showing(excerpt)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\r', b'\n', &self.bytes)
                .filter(|&at| !self.bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Error::io("read", &name, cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(&name, file, size)
}

/// Reads at most [`MAX_FILE_BYTES`]. A `declared` size past that is refused before any reading.
pub(crate) fn read_limited(name: &str, reader: impl Read, declared: u64) -> Result<Vec<u8>> {
    let too_large =
        || Error::limit(format!("{name} is larger than the limit of 256 MiB for a file"));
    if declared > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(declared as usize);
    let read = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| Error::io("read", name, cause))? as u64 {
        0..=MAX_FILE_BYTES => Ok(bytes),
        _ => Err(too_large()),
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{ISO_8859_2, WINDOWS_1250};

    use super::*;

    #[test]
    fn each_kind_of_line_end_ends_one_line() {
        let source = Source::new("t", b"a\r\nb\rc\n\nd".to_vec());
        let lines: Vec<_> = (1..=5).map(|line| source.text(source.line_span(line))).collect();
        assert_eq!(lines, ["a", "b", "c", "", "d"]);
        assert_eq!([0, 2, 3, 5, 8].map(|offset| source.line_of(offset)), [1, 1, 2, 3, 5]);
    }

    #[test]
    fn polish_reads_the_same_from_each_encoding() {
        let text = "// stacja Łódź Żabieniec, początek łuku\n";
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        for saved in [
            text.as_bytes().to_vec(),
            WINDOWS_1250.encode(text).0.into_owned(),
            ISO_8859_2.encode(text).0.into_owned(),
            utf16.flat_map(u16::to_le_bytes).collect(),
        ] {
            let source = Source::new("t", saved);
            assert_eq!(source.text(source.whole()), text);
        }
    }
}
