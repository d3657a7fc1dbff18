//! Code pages, and text that keeps the bytes it was saved as.

use std::{borrow::Cow, fmt, str::FromStr};

use chardet::{pipeline::statistical::score_candidates, registry};
use yore::code_pages::{CP437, CP850, CP852};

use super::{Arg, Error, ToArg, msg, quoted};

/// By the detector's names. Of equally likely ones, it takes the first.
const POLISH_PAGES: [&str; 3] = ["cp1250", "cp852", "iso8859-2"];
const MOST_SAMPLED_BYTES: usize = 64 << 10;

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

    /// UTF-8 if it is that, and else the likeliest of the code pages that Polish was saved in.
    pub(super) fn guess(bytes: &[u8]) -> Self {
        if str::from_utf8(bytes).is_ok() {
            return Self::UTF_8;
        }
        // The numbers that fill a route would only drown its words.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
        let sample: Vec<u8> = lines.flatten().copied().take(MOST_SAMPLED_BYTES).collect();
        let pages = Vec::from_iter(POLISH_PAGES.into_iter().filter_map(registry::lookup));
        // Only this stage of the detector: the others seek markup and file types, with regular
        // expressions that would weigh on every page.
        let best = score_candidates(&sample, &pages, false).into_iter().next();
        best.and_then(|best| best.encoding?.parse().ok()).unwrap_or(Self::POLISH_WINDOWS)
    }

    /// Those that a guess chooses between.
    pub(crate) fn guessable() -> impl Iterator<Item = Self> {
        POLISH_PAGES.into_iter().filter_map(|label| label.parse().ok())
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

impl ToArg for Encoding {
    fn to_arg(&self) -> Arg {
        Arg::Text(self.to_string())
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
        kind.map(Self).ok_or_else(|| Error::usage(msg!("unknown-encoding", label = quoted(label))))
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
    fn each_polish_code_page_is_told_from_the_others() {
        let text = "'o 0 0 0 5 // początek łuku\r\n'z_z 0 0 900 1 // station: Nowa Wieś\r\n";
        for label in POLISH_PAGES.into_iter().chain(["utf-8"]) {
            let encoding: Encoding = label.parse().unwrap();
            assert_eq!(Encoding::guess(&encoding.encode(text).unwrap()), encoding);
        }
    }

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
