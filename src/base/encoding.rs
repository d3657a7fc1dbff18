//! Code pages, and text that keeps the bytes it was saved as.

use std::{borrow::Cow, fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use yore::code_pages::{CP437, CP850, CP852};

use super::{Error, quoted};

/// The code page of a route's comments and file names.
///
/// It parses from a label: `cp852`, `cp850`, `cp437`, or any of the web's, such as `windows-1250`,
/// `iso-8859-2` and `utf-8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Web(&'static encoding_rs::Encoding),
    Cp437,
    Cp850,
    Cp852,
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(Kind::Web(encoding_rs::UTF_8));
    pub(crate) const POLISH_DOS: Self = Self(Kind::Cp852);
    pub(crate) const POLISH_WINDOWS: Self = Self(Kind::Web(encoding_rs::WINDOWS_1250));

    pub(crate) const LATIN_2: Self = Self(Kind::Web(encoding_rs::ISO_8859_2));

    /// Never a DOS code page, which the detector does not know.
    pub(super) fn guess(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The detector is slow, and learns nothing from the numbers that fill a route.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.filter(|line| !line.is_ascii()).for_each(|line| _ = detector.feed(line, false));
        detector.feed(b"", true);
        // The hint that stands for Windows-1250. With `pl` it expects the old web's ISO 8859-2.
        Self(Kind::Web(detector.guess(Some(b"cz"), Utf8Detection::Allow)))
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.0 {
            Kind::Web(encoding) => encoding.decode_without_bom_handling(bytes).0,
            Kind::Cp437 => CP437.decode(bytes),
            Kind::Cp850 => CP850.decode(bytes),
            Kind::Cp852 => CP852.decode(bytes),
        }
    }

    /// None if the code page lacks one of the letters.
    pub(crate) fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self.0 {
            Kind::Web(encoding) => {
                let (bytes, _, lacks_letters) = encoding.encode(text);
                (!lacks_letters).then_some(bytes)
            }
            Kind::Cp437 => CP437.encode(text).ok(),
            Kind::Cp850 => CP850.encode(text).ok(),
            Kind::Cp852 => CP852.encode(text).ok(),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Kind::Web(encoding) => encoding.name(),
            Kind::Cp437 => "cp437",
            Kind::Cp850 => "cp850",
            Kind::Cp852 => "cp852",
        })
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let lower = label.trim().to_ascii_lowercase();
        let number = ["cp", "ibm", "dos"].iter().find_map(|prefix| lower.strip_prefix(prefix));
        let kind = match number.unwrap_or(&lower).trim_start_matches('-') {
            "437" => Some(Kind::Cp437),
            "850" => Some(Kind::Cp850),
            "852" => Some(Kind::Cp852),
            // Tags and numbers are read as ASCII. UTF-16 is known by its byte-order mark.
            _ => encoding_rs::Encoding::for_label(label.as_bytes())
                .filter(|encoding| encoding.is_ascii_compatible())
                .map(Kind::Web),
        };
        kind.map(Self).ok_or_else(|| {
            Error::usage(format!(
                "{} is no known code page; Polish text is usually cp852 (DOS), windows-1250, \
                 iso-8859-2 or utf-8",
                quoted(label)
            ))
        })
    }
}

/// A comment or a listed name. Its bytes are what is written again, so a wrong guess at the code
/// page can only make it look wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    pub bytes: Vec<u8>,
    pub shown: String,
}

impl Text {
    pub fn decoded(bytes: &[u8], encoding: Encoding) -> Self {
        Self { bytes: bytes.to_vec(), shown: encoding.decode(bytes).into_owned() }
    }
}

/// As UTF-8.
impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { bytes: text.into(), shown: text.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_name_their_code_pages() {
        for (label, bytes) in [
            ("cp852", &b"\x88\xa2d\xab"[..]),
            ("IBM852", b"\x88\xa2d\xab"),
            ("852", b"\x88\xa2d\xab"),
            ("cp1250", b"\xb3\xf3d\x9f"),
            ("latin2", b"\xb3\xf3d\xbc"),
        ] {
            let encoding: Encoding = label.parse().unwrap();
            assert_eq!(encoding.decode(bytes), "łódź", "{label}");
            assert_eq!(encoding.to_string().parse::<Encoding>().unwrap(), encoding);
        }
        assert_eq!("cp850".parse::<Encoding>().unwrap().decode(b"Stra\xe1e \x9b"), "Straße ø");
        assert!("utf-16".parse::<Encoding>().is_err() && "polish".parse::<Encoding>().is_err());
    }
}
