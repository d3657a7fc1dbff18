//! File names as DOS compares them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::base::{Encoding, Text};

/// The same for names that differ only in case, or in how macOS decomposes their letters.
pub(crate) fn name_key(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().collect::<String>().to_lowercase()
    }
}

/// A name's bytes as text: UTF-8, or else what Polish DOS would show.
pub(super) fn dos_name(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| Encoding::POLISH_DOS.decode(bytes), Cow::Borrowed)
}

pub(super) fn is_polish(name: &str) -> bool {
    name_key(name).chars().all(|c| c.is_ascii() || "ąćęłńóśźż".contains(c))
}

/// What a listed name may be called in a folder, the likeliest first.
///
/// A list was typed in one of the Polish code pages, and its files have since been through zips and other
/// systems, which keep either a name's letters or its bytes.
pub(super) fn spellings(listed: &Text) -> Vec<Cow<'_, str>> {
    let mut spellings = vec![Cow::Borrowed(listed.shown.as_str())];
    if !listed.bytes.is_ascii() {
        spellings.push(dos_name(&listed.bytes));
        spellings.extend(
            [Encoding::POLISH_WINDOWS, Encoding::LATIN_2].map(|page| page.decode(&listed.bytes)),
        );
        // Some zips have their names in the Windows code page, which `dos_name` has misread.
        let lower = name_key(&listed.shown);
        let in_zip = [&listed.shown, &lower].map(|name| Encoding::POLISH_WINDOWS.encode(name));
        spellings.extend(in_zip.iter().flatten().map(|bytes| dos_name(bytes).into_owned().into()));
    }
    spellings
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
    // Decomposing splits the accents from all but these two.
    let stem =
        parts.map_or(name, |(stem, _)| stem).to_lowercase().replace('ł', "l").replace('ß', "ss");
    stem.nfd().filter(char::is_ascii).collect()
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
