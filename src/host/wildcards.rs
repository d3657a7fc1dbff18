//! Expands `*` and `?` in the command line, which Windows' shells leave to each program.
//!
//! As for `dir`, quotes do not stop that, since a name with a space needs them. Brackets are plain
//! letters: `trasa[1].zip` must not mean `trasa1.zip`.

use std::{env, ffi::OsString};

use glob::MatchOptions;

/// The command line's words. A pattern that matches no file stays as it is.
pub(crate) fn arguments() -> Vec<OsString> {
    if !cfg!(windows) {
        return env::args_os().collect();
    }
    env::args_os().flat_map(|word| word.to_str().and_then(matches).unwrap_or(vec![word])).collect()
}

fn matches(word: &str) -> Option<Vec<OsString>> {
    if !word.contains(['*', '?']) {
        return None;
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let paths = glob::glob_with(&pattern(word), options).ok()?;
    Some(paths.flatten().map(Into::into).collect::<Vec<_>>()).filter(|paths| !paths.is_empty())
}

/// `glob` ignores the case of ASCII letters only, so any other letter is given in both.
fn pattern(word: &str) -> String {
    let piece = |letter: char| match letter {
        '[' => "[[]".into(),
        _ if letter.is_ascii() => letter.into(),
        _ => format!("[{letter}{}{}]", letter.to_lowercase(), letter.to_uppercase()),
    };
    word.chars().map(piece).collect()
}
