//! A text file as bytes, in whatever code page it was saved.

use std::{borrow::Cow, io::Read, sync::OnceLock};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    Arg, Diagnostic, Encoding, Error, Excerpt, Message, Result, Span, Text, ToArg, file_name, msg,
    printable,
};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

const COUNTED_BYTES: usize = 4096;
/// How much of a very long line an excerpt keeps before, inside and after the marked part.
const CONTEXT_BYTES: usize = 160;

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    name: String,
    bytes: Vec<u8>,
    /// What the file's byte-order mark declared, if it had one. `bytes` are then UTF-8 without it.
    pub marked_as: Option<&'static encoding_rs::Encoding>,
    encoding: OnceLock<Encoding>,
    /// Whether `encoding` is known, and not guessed.
    is_declared: bool,
    /// UTF-16 with a stray byte or half a letter, which would not survive being saved again.
    pub is_damaged: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, saved: Vec<u8>) -> Self {
        let marked_as = encoding_rs::Encoding::for_bom(&saved).map(|(encoding, _)| encoding);
        let (mut bytes, mut is_damaged) = (Vec::new(), false);
        match marked_as {
            None => bytes = saved,
            Some(encoding) => {
                DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(saved.as_slice())
                    .read_to_end(&mut bytes)
                    .expect("reading from memory cannot fail");
                is_damaged = encoding != encoding_rs::UTF_8 && encoding.decode(&saved).2;
            }
        }
        let encoding = marked_as.map_or_else(OnceLock::new, |_| Encoding::UTF_8.into());
        let is_declared = marked_as.is_some();
        Self {
            name: name.into(),
            bytes,
            marked_as,
            encoding,
            is_declared,
            is_damaged,
            line_starts: OnceLock::new(),
        }
    }

    /// Text in a known code page, with no byte-order mark.
    pub fn in_encoding(name: impl Into<String>, bytes: Vec<u8>, encoding: Encoding) -> Self {
        Self { bytes, ..Self::new(name, Vec::new()).declared(Some(encoding)) }
    }

    /// Uses this code page, if there is one, instead of a guess. A byte-order mark overrides it.
    pub fn declared(self, encoding: Option<Encoding>) -> Self {
        match encoding.filter(|_| self.marked_as.is_none()) {
            Some(encoding) => Self { encoding: encoding.into(), is_declared: true, ..self },
            None => self,
        }
    }

    /// The same file after it was saved with other content.
    pub fn resaved(&self, saved: Vec<u8>) -> Self {
        Self::new(&self.name, saved).declared(self.is_declared.then(|| self.encoding()))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The inverse of [`SourceFile::new`]: an edited copy of the bytes, as this file was saved.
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

    /// Whether these are the bytes that it was read from.
    pub fn is_saved_as(&self, saved: Vec<u8>) -> bool {
        let other = Self::new("", saved);
        other.bytes == self.bytes && other.marked_as == self.marked_as
    }

    /// The code page in which comments and file names are shown.
    pub fn encoding(&self) -> Encoding {
        *self.encoding.get_or_init(|| Encoding::guess(&self.bytes))
    }

    /// UTF-8 is never taken for a guess, since other text is almost never valid UTF-8.
    pub fn is_guessed(&self) -> bool {
        !self.is_declared && self.encoding() != Encoding::UTF_8
    }

    /// Tells the user that the code page was guessed, as a word or two can mislead the detector.
    pub fn guess_notice(&self) -> Option<Message> {
        self.is_guessed()
            .then(|| msg!("guessed-code-page", name = self, encoding = self.encoding()))
    }

    /// The same for a file that is not the game's, and so may as well be UTF-8.
    pub fn resave_notice(&self) -> Option<Message> {
        self.is_guessed().then(|| msg!("guessed-resave", name = self, encoding = self.encoding()))
    }

    /// [`Self::guess_notice`], if this text from the file has letters that depend on the guess.
    pub fn guess_notice_for(&self, shown: &[u8]) -> Option<Message> {
        (!shown.is_ascii()).then(|| self.guess_notice()).flatten()
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        match &self.bytes[span.range()] {
            ascii if ascii.is_ascii() => String::from_utf8_lossy(ascii),
            other => self.encoding().decode(other),
        }
    }

    /// A part of the file that is to be written again.
    pub fn copy(&self, span: Span) -> Text {
        Text { bytes: self.bytes[span.range()].to_vec(), shown: self.text(span).into_owned() }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.bytes.len())
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    /// The line and the column of a byte, from 1. Columns count characters, except more than
    /// [`COUNTED_BYTES`] before it, so that many findings on one huge line stay cheap.
    pub fn line_and_column(&self, offset: usize) -> (u32, u32) {
        let line = self.line_of(offset);
        let start = self.line_starts()[line as usize - 1] as usize;
        let counted = start.max(offset.saturating_sub(COUNTED_BYTES));
        let column = counted - start + self.text(Span::new(counted, offset)).chars().count() + 1;
        (line, column as u32)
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
    pub fn error(&self, span: Span, message: impl Into<Diagnostic>) -> Error {
        let mut diagnostic: Diagnostic = message.into();
        diagnostic.excerpt = Some(Excerpt::new(self, span, None));
        Error::usage(diagnostic)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\r', b'\n', &self.bytes)
                .filter(|&at| !self.bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

impl ToArg for SourceFile {
    fn to_arg(&self) -> Arg {
        file_name(&self.name)
    }
}

impl Excerpt {
    pub fn new(source: &SourceFile, span: Span, label: Option<&'static str>) -> Self {
        let line = source.line_of(span.start());
        let whole = source.line_span(line);
        let start = span.start().min(whole.end());
        let end = span.end().clamp(start, whole.end()).min(start + CONTEXT_BYTES);
        let show = |from, to| printable(&source.text(Span::new(from, to)));
        let from = whole.start().max(start.saturating_sub(CONTEXT_BYTES));
        let (before, inside) = (show(from, start), show(start, end));
        let after = show(end, whole.end().min(end + CONTEXT_BYTES));
        let text = format!("{before}{inside}{after}\n");
        Self {
            guess: source.guess_notice_for(text.as_bytes()),
            file: source.name().into(),
            span,
            end: source.line_and_column(span.end()),
            line,
            column: source.line_and_column(start).1,
            marked: (before.len(), inside.len()).into(),
            text,
            label,
        }
    }
}

/// Reads at most [`MAX_FILE_BYTES`]. A `declared` size past that is refused before any reading.
pub(crate) fn read_limited(name: &str, reader: impl Read, declared: u64) -> Result<Vec<u8>> {
    let too_large = || Error::limit(msg!("file-too-large", name = file_name(name)));
    if declared > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(declared as usize);
    let read = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| Error::reading(name, cause))? as u64 {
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
        let source = SourceFile::new("t", b"a\r\nb\rc\n\nd".to_vec());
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
            let source = SourceFile::new("t", saved);
            assert_eq!(source.text(source.whole()), text);
        }
    }
}
