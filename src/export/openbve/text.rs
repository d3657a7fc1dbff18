//! Users' words and our numbers, as OpenBVE's files need them.

use std::fmt;

use crate::{
    base::{printable, slug},
    route::Checksum,
};

/// Without it, OpenBVE guesses a code page.
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Text that stays text in a command. No escape keeps a semicolon, so it becomes the Greek question
/// mark, which looks the same.
pub(super) fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        '(' | ')' | ',' | '$' => format!("$Chr({})", u32::from(letter)),
        ';' => '\u{37e}'.into(),
        other => other.into(),
    };
    printable(text).chars().map(letter).collect()
}

/// In plain letters, and with a checksum, since many routes will lie in one folder.
pub(super) fn folder_name(title: &str) -> String {
    let mut name = format!("mechanik-{}", slug(title));
    name.truncate(40);
    format!("{}-{:.4}", name.trim_end_matches('-'), Checksum::of(title.as_bytes()).to_string())
}

/// A number with at most so many decimals.
pub(super) struct Number(pub f64, pub u32);

impl Number {
    /// Objects are nearly all numbers, and this is several times as fast as formatting a float.
    pub fn write(&self, text: &mut Vec<u8>) {
        let scale = 10u64.pow(self.1);
        let scaled = (self.0.abs() * scale as f64 + 0.5) as u64;
        text.extend((self.0 < 0.0 && scaled > 0).then_some(b'-'));
        let mut digits = itoa::Buffer::new();
        text.extend(digits.format(scaled / scale).as_bytes());
        if !scaled.is_multiple_of(scale) {
            text.push(b'.');
            // The leading 1 keeps the zeros after the point.
            text.extend(
                digits.format(scale + scaled % scale)[1..].trim_end_matches('0').as_bytes(),
            );
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
