//! Stations' names: finding the one that was typed, and making one fit a name board.

use unicode_normalization::UnicodeNormalization;

use crate::{
    base::{Error, all_of, is_terminal_control, msg, one_of, quoted, unaccented},
    plan,
};

const MOST_SUGGESTED: usize = 3;
const MOST_LISTED: usize = 1000;

/// The same for names that differ only in case, accents and punctuation.
pub(super) fn key(name: &str) -> String {
    let plain = unaccented(name).to_lowercase();
    Vec::from_iter(plain.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()))
        .join(" ")
}

/// Each name once, in the order of the alphabet.
pub(super) fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, &'a str)> {
    let mut all = Vec::from_iter(names.map(|name| (key(name), name)));
    all.sort();
    all.dedup_by(|a, b| a.0 == b.0);
    all
}

/// Gives an error the list of the stations as its advice.
pub(super) fn listing<'a>(error: Error, names: impl Iterator<Item = &'a str>) -> Error {
    let all = sorted(names);
    let listed = all.iter().take(MOST_LISTED).map(|it| it.1.chars().take(60).collect::<String>());
    let listed = listed.chain((all.len() > MOST_LISTED).then(|| "…".into()));
    error.help(if all.is_empty() {
        msg!("import-no-stations")
    } else {
        msg!("import-stations", names = all_of(listed))
    })
}

pub(super) fn unknown<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> Error {
    let error = Error::usage(msg!("import-unknown-station", name = quoted(typed)));
    let typed: String = key(typed).chars().take(64).collect();
    let likeness = |key: &str| {
        let is_part =
            !typed.is_empty() && !key.is_empty() && (key.contains(&typed) || typed.contains(key));
        strsim::normalized_damerau_levenshtein(&typed, &key.chars().take(64).collect::<String>())
            + f64::from(is_part)
    };
    let mut near =
        Vec::from_iter(sorted(names.clone()).into_iter().map(|(key, name)| (likeness(&key), name)));
    near.retain(|it| it.0 >= 0.6);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    if near.is_empty() {
        return listing(error, names);
    }
    let names = one_of(near.iter().take(MOST_SUGGESTED).map(|it| quoted(it.1)));
    error.help(msg!("import-nearest-station", names))
}

/// The first of a station's names that a board can show, if need be shortened or without its accents.
pub(super) fn for_board(names: &[String]) -> Option<String> {
    let forms = names.iter().flat_map(|name| [name.nfc().collect(), unaccented(name)]);
    let tidy = forms.map(|name: String| {
        let words = name.split(|it: char| it.is_whitespace() || is_terminal_control(it));
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        name.chars().take(plan::BOARD_LETTERS).collect::<String>().trim_end().to_owned()
    });
    tidy.into_iter().find(|name| !name.is_empty() && plan::fits_board(name))
}
