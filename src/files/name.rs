//! File names as DOS compares them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::base::{Encoding, Text, unaccented};

/// DOS allows this many characters before the dot.
const STEM_CHARS: usize = 8;
/// DOS and Windows take these for devices, whatever their extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The same for names that differ only in case, or in how macOS decomposes their letters.
pub(crate) fn name_key(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().collect::<String>().to_lowercase()
    }
}

/// A name's bytes as text: UTF-8, or else what Polish DOS would show.
pub(crate) fn dos_name(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| Encoding::POLISH_DOS.decode(bytes), Cow::Borrowed)
}

/// What a listed name may be called in a folder: as it is shown, by the same bytes, or by the same
/// letters if the list was typed in Windows. A short list is often guessed to be in another code page.
pub(super) fn readings(listed: &Text) -> [Cow<'_, str>; 3] {
    [
        listed.shown.as_str().into(),
        dos_name(&listed.bytes),
        Encoding::POLISH_WINDOWS.decode(&listed.bytes),
    ]
}

/// The folders and the file that a DOS name is made of; none if it leads outside its folder.
pub(crate) fn name_parts(name: &str) -> Option<Vec<&str>> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts)
}

/// A file's name without its folder and extension, in lower case and with no accents.
pub(crate) fn plain_stem(file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let parts = name.rsplit_once('.').filter(|(_, extension)| matches!(extension.len(), 3 | 4));
    let stem = unaccented(parts.map_or(name, |(stem, _)| stem)).to_lowercase();
    stem.chars().filter(char::is_ascii).collect()
}

/// An ASCII stem with `_2` or the like at its end, which takes the place of letters if DOS needs that.
pub(crate) fn numbered_stem(stem: &str, number: i64) -> String {
    let suffix = format!("_{number}");
    format!("{}{suffix}", &stem[..stem.len().min(STEM_CHARS.saturating_sub(suffix.len()))])
}

/// A name that DOS can hold before the dot, made from a file's name or any other. Where that
/// `is_taken`, it ends in a number from `first_suffix` up.
pub(crate) fn dos_stem(name: &str, first_suffix: i64, is_taken: impl Fn(&str) -> bool) -> String {
    let letters = plain_stem(name);
    let stem: String = letters
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '_')
        .take(STEM_CHARS)
        .collect();
    let is_device = DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    let numbered = (first_suffix..).map(|number| numbered_stem(&stem, number));
    let plain = Some(stem.clone()).filter(|stem| !stem.is_empty() && !is_device);
    plain.into_iter().chain(numbered).find(|stem| !is_taken(stem)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::name_parts;

    #[test]
    fn a_name_never_leads_outside_its_folder() {
        assert_eq!(name_parts(r".\a\..\B/c.bmp"), Some(vec!["B", "c.bmp"]));
        for name in
            [r"..\..\x.bmp", r"a\..\..\x.bmp", "/x.bmp", r"\\host\x.bmp", r"C:\x.bmp", "C:x.bmp"]
        {
            assert_eq!(name_parts(name), None, "{name}");
        }
    }
}
