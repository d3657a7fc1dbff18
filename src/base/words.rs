//! Small pieces of messages.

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

/// Users' text in backticks, cut short where it would swamp the message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1 record`, `2 records`, `3 penalties`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with('x') => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// The candidate that `typed` is most likely a slip for; the first among equals.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&typed, candidate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_overrides_are_disarmed() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\nżółć"), "a␛[2J��␊żółć");
    }

    #[test]
    fn plurals() {
        assert_eq!(
            [count(1, "penalty"), count(0, "penalty"), count(2, "fix"), count(2, "use")],
            ["1 penalty", "0 penalties", "2 fixes", "2 uses"]
        );
    }
}
