//! The route and the plan that `new` writes, with their comments in the user's language.

use super::padding::padded;
use crate::{
    base::{Language, Voice, msg, printable},
    route::ROUTE_FILE,
};

/// Each comment on a line, and its translation on the next.
const POLISH: &str = include_str!("../assets/starter/comments-pl.txt");

macro_rules! embedded {
    ($($folder:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($(($name, include_bytes!(concat!("../assets/", $folder, "/", $name))),)*)*]
    };
}

/// Each file's name, with `/` after a folder, and its content.
pub(crate) fn files(title: Option<&str>, voice: Voice) -> Vec<(&'static str, Vec<u8>)> {
    let file = |&(name, bytes): &(&'static str, &[u8])| {
        let is_commented = name == ROUTE_FILE || name.starts_with("parts/");
        let Some(text) = str::from_utf8(bytes).ok().filter(|_| is_commented) else {
            return (name, bytes.into());
        };
        let text =
            translated(text, "// ", voice.language).replacen("TITLE", &titled(title, voice), 1);
        (name, if name == ROUTE_FILE { padded(text.into()) } else { text.into() })
    };
    FILES.iter().map(file).collect()
}

pub(crate) fn plan(title: Option<&str>, voice: Voice) -> Vec<u8> {
    let text = translated(include_str!("../assets/starter/line.toml"), "# ", voice.language);
    // JSON's strings are TOML's too.
    text.replacen("\"TITLE\"", &serde_json::Value::from(titled(title, voice)).to_string(), 1).into()
}

/// Exports are named after the title, so routes that began alike must not share one.
fn titled(title: Option<&str>, voice: Voice) -> String {
    let own = title.map(|title| printable(title.trim())).filter(|title| !title.is_empty());
    own.unwrap_or_else(|| voice.say(&msg!("starter-title")))
}

fn translated(text: &str, mark: &str, language: Language) -> String {
    let in_polish = |line: &str| {
        let comment = line.rsplit_once(mark)?.1.trim_end();
        let polish = POLISH.lines().skip_while(|it| !it.eq_ignore_ascii_case(comment)).nth(1)?;
        Some(line.replacen(comment, polish, 1))
    };
    let line = |line: &str| {
        in_polish(line).filter(|_| language == Language::Polish).unwrap_or(line.into())
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The parts are named .txt because any .dat file with records is treated as a route.
#[rustfmt::skip]
const FILES: &[(&str, &[u8])] = embedded! {
    "starter": [
        "trasa.dat", "tekstury.dat", "dzwieki.dat",
        "parts/field.txt", "parts/masts.txt", "parts/station.txt", "parts/trees.txt",
        "parts/woods.txt",
    ],
    "art": [
        "obloczki.bmp", "tor.bmp", "trawa.bmp", "zboze.bmp", "rzepak.bmp", "horyzont.bmp",
        "dab.bmp", "brzoza.bmp", "swierk.bmp", "krzak.bmp", "slup_p.bmp", "drut.bmp",
        "peron.bmp", "murek.bmp", "plot.bmp", "lampa.bmp", "tynk.bmp", "tynk_s.bmp", "szczyt.bmp",
        "dach.bmp", "pan.bmp", "pani.bmp", "w4.bmp", "lipowo.bmp",
        "droga.bmp", "szyny.bmp", "krzyz.bmp", "w6.bmp",
        "sem80.bmp", "sem81.bmp", "sem82.bmp", "sem83.bmp", "sem84.bmp", "sem85.bmp", "sem86.bmp",
        "sem87.bmp", "sem88.bmp", "sem89.bmp", "sem90.bmp", "sem91.bmp", "sem92.bmp",
        "stukot.wav", "gong.wav",
    ],
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_comment_with_words_is_translated_and_nothing_else_changes() {
        let [english, polish] = Language::ALL.map(|language| {
            let voice = Voice { language, ..Voice::default() };
            let mut all = files(Some("x"), voice);
            all.push(("line.toml", plan(Some("x"), voice)));
            Vec::from_iter(all.into_iter().filter_map(|it| String::from_utf8(it.1).ok())).concat()
        });
        assert_eq!(english.lines().count(), polish.lines().count());
        for (english, polish) in english.lines().zip(polish.lines()) {
            let Some((before, comment)) = english.rsplit_once("// ").or(english.rsplit_once("# "))
            else {
                assert_eq!(english, polish);
                continue;
            };
            let is_kept = ["x", "station: Lipowo"].contains(&comment)
                || ["-----", "{", "OpenBVE"].iter().any(|it| comment.starts_with(it));
            assert!(polish.starts_with(before) && is_kept == (english == polish), "{english}");
        }
    }
}
