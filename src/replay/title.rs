//! Tells a run file's title from a start or an action that is written wrongly.

use super::{
    action::ACTIONS,
    trigger::{UNITS, parse_trigger},
};
use crate::base::Position;

/// Words that people put before a time or a place.
const LEAD_INS: [&str; 12] =
    ["at", "after", "from", "in", "on", "when", "then", "now", "start", "stopped", "time", "t"];
const START_WORDS: [&str; 3] = ["start", "from", "begin"];
/// The actions that take a number.
const WITH_VALUE: [&str; 4] = ["power", "brake", "independent", "speed"];

/// What a line of words at the top of the file is meant as.
#[derive(Debug, PartialEq)]
pub(super) enum Intent {
    Title,
    Start(Position),
    /// A start whose place cannot be read for certain.
    UnclearStart,
    /// An action with no trigger, or with words before its trigger.
    Action,
}

pub(super) fn intent(line: &str) -> Intent {
    let line = line.to_lowercase();
    let words = line.split(|c: char| c.is_whitespace() || c == '=');
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if ends_in_action(&words) {
        return Intent::Action;
    }
    let Some((first, rest)) = words.split_first() else { return Intent::Title };
    if !START_WORDS.iter().any(|word| resembles(first, word)) {
        return Intent::Title;
    }
    let place = &rest[rest.iter().take_while(|word| LEAD_INS.contains(word)).count()..];
    let is_position = |words: &[&str]| match *words {
        [word] => is_number(word) && word.ends_with(['m', 'u']),
        [number, unit] => is_number(number) && unit != "s" && UNITS.contains(&unit),
        _ => false,
    };
    // Read from the line itself, since trimming would turn `.5km` into `5km`.
    let written = line.split_once(*first).map_or("", |(_, rest)| rest);
    let written =
        written.trim_start_matches(|c: char| c.is_alphabetic() || " \t\u{a0}:=".contains(c));
    match written.parse() {
        Ok(at) if *first == "start" && is_position(place) => Intent::Start(at),
        _ if place.iter().any(|word| is_number(word)) && place.iter().all(is_figure) => {
            Intent::UnclearStart
        }
        _ if *first == "start" && (1..=2).any(|len| place.get(..len).is_some_and(is_position)) => {
            Intent::UnclearStart
        }
        _ => Intent::Title,
    }
}

/// Whether a whole action ends the line, after a trigger or after nothing but lead-ins and figures.
fn ends_in_action(words: &[&str]) -> bool {
    let lead = words.iter().take_while(|word| LEAD_INS.contains(word) || is_figure(word)).count();
    (0..words.len()).any(|index| {
        let (before, name, after) = (&words[..index], words[index], &words[index + 1..]);
        let has_trigger =
            (1..=index.min(2)).any(|len| parse_trigger(&before[index - len..].concat()).is_some());
        if index > lead && !has_trigger {
            return false;
        }
        match name {
            // Stored run files have titles such as `End` and `From 2km end`.
            "end" => false,
            "say" | "fail" => before.iter().any(|word| is_number(word) || *word == "stopped"),
            _ if WITH_VALUE.iter().any(|action| resembles(name, action)) => {
                after.first().is_some_and(|word| is_number(word))
                    && after.len() <= 2
                    && after[1..].iter().all(|unit| *unit == "km/h")
            }
            _ => after.is_empty() && (ACTIONS.contains(&name) || resembles(name, "acknowledge")),
        }
    })
}

/// Allows one slip of the finger, but not another first letter or a longer word such as a plural.
fn resembles(word: &str, keyword: &str) -> bool {
    word == keyword
        || (keyword.len() > 4
            && word.starts_with(&keyword[..1])
            && !word.starts_with(keyword)
            && strsim::damerau_levenshtein(word, keyword) == 1)
}

/// With or without a unit, and with a decimal point or comma.
fn is_number(word: &str) -> bool {
    let number = word.trim_end_matches(['s', 'k', 'm', 'u']);
    number.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}

fn is_figure(word: &&str) -> bool {
    is_number(word) || UNITS.contains(word)
}
