//! Small pieces of messages and names.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Whether a character could control a terminal or reorder a line.
pub(crate) fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Users' text with such characters replaced by visible ones.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
            // XML forbids these two.
            '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
            _ if is_terminal_control(c) => '\u{fffd}',
            _ => c,
        })
        .collect()
}

/// The same, cut short after so many letters.
pub(crate) fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Users' text in backticks, cut short where it would swamp the message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 60))
}

/// Latin letters become plain ones.
pub(crate) fn unaccented(text: &str) -> String {
    // Decomposing splits the accents from all but these.
    let plain = |letter| match letter {
        'ł' => 'l',
        'Ł' => 'L',
        'ø' => 'o',
        'Ø' => 'O',
        'đ' => 'd',
        'Đ' => 'D',
        'ı' => 'i',
        other => other,
    };
    String::from_iter(text.nfkd().filter(|&it| !is_combining_mark(it)).map(plain))
        .replace('ß', "ss")
}

/// Its words in small ASCII letters and digits, joined by hyphens.
pub(crate) fn slug(text: &str) -> String {
    let plain = unaccented(text).to_ascii_lowercase();
    let words = plain.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words).join("-")
}

/// The candidate that `typed` is most likely a slip for; the first among equals.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&typed, candidate))
}

/// The nearest candidate, unless `typed` is more likely another word: `season` is no slip for `seed`.
pub(crate) fn slip_for<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let is_slip = |typed: &str, word: &str| match strsim::damerau_levenshtein(typed, word) {
        // In a short word another first letter, or one letter more, often makes a word of its own.
        1 if word.len() <= 4 => {
            word.ends_with(typed) || typed.len() <= word.len() && typed.get(..1) == word.get(..1)
        }
        slips => slips <= word.len().div_ceil(4).min(2),
    };
    // People leave a key's unit out, or write another.
    let stem = |key: &'_ str| key.rsplit_once('_').map_or(key, |(stem, _)| stem).to_owned();
    let likely = candidates.into_iter().filter(|word| {
        is_slip(&typed, word) || is_slip(&typed, &stem(word)) || stem(&typed) == stem(word)
    });
    nearest(&typed, likely)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_keeps_polish_letters_as_plain_ones() {
        assert_eq!(slug("Łódź – Żary/Straße_1.dat"), "lodz-zary-strasse-1-dat");
    }

    #[test]
    fn escapes_and_direction_overrides_are_disarmed() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\nżółć"), "a␛[2J��␊żółć");
    }

    #[test]
    fn only_a_likely_slip_is_corrected() {
        let keys =
            ["seed", "loop", "scenery", "straight_m", "limit_kmh", "radius_m", "at_m", "kind"];
        for (typed, meant) in [
            ("sead", "seed"),
            ("lop", "loop"),
            ("Scenary", "scenery"),
            ("stright", "straight_m"),
            ("limit", "limit_kmh"),
            ("radius_km", "radius_m"),
            ("at", "at_m"),
            ("knid", "kind"),
        ] {
            assert_eq!(slip_for(typed, keys), Some(meant));
        }
        for typed in ["season", "stop", "speed", "look_at", "wind", ""] {
            assert_eq!(slip_for(typed, keys), None, "{typed}");
        }
    }
}
