//! A table of a plan. A value that is wrong is noted as a mistake and reads as absent, so that
//! reading can go on to the next.

use unicode_normalization::UnicodeNormalization;

use super::{
    Mistakes, Side, Word,
    keys::{self, Key, Takes},
};
use crate::base::{
    Error, Message, Result, SourceFile, Span, all_of, msg, one_of, quoted, settings::Entry,
    slip_for,
};

pub(super) struct Table<'a> {
    pub source: &'a SourceFile,
    pub span: Span,
    pub entries: Vec<Entry<'a>>,
    pub mistakes: &'a Mistakes,
}

impl<'a> Table<'a> {
    /// The tables in the list under a key.
    pub fn tables(&self, key: &Key, list: Message, item: Message) -> Vec<Self> {
        let Self { source, mistakes, .. } = *self;
        let items = self.get(key).and_then(|entry| mistakes.note(entry.items(list)));
        mistakes.each(items.into_iter().flatten(), |entry| {
            Ok(Self { source, span: entry.span(), entries: entry.table(item.clone())?, mistakes })
        })
    }

    /// The table under a key, which may have only the `known` keys.
    pub fn child(&self, key: &Key, known: &[&Key]) -> Option<Self> {
        let (entry, names) = (self.get(key)?, known.iter().map(|key| quoted(key.name)));
        let entries =
            self.mistakes.note(entry.table(msg!("expected-table-of", keys = all_of(names))))?;
        let child = Self { span: entry.span(), entries, ..*self };
        child.allow(known, msg!("of-key", name = key.name));
        Some(child)
    }

    /// Returns whether each of its keys is known, or is a slip for one that only changes the looks.
    pub fn allow(&self, known: &[&Key], place: Message) -> bool {
        let has = |keys: &[&Key], name: &str| keys.iter().any(|key| key.name == name);
        let names = || known.iter().map(|key| key.name);
        let mut is_harmless = true;
        let unknown = self.entries.iter().filter(|entry| !has(known, entry.key));
        self.mistakes.each(unknown, |entry| {
            let help = match names().find(|name| is_longer_form(entry.key, name)) {
                Some(name) => Some(msg!("plan-write-key", name)),
                None if !has(known, "kind") && has(keys::OF_PLAN, entry.key) => {
                    Some(msg!("plan-top-key"))
                }
                None if has(known, "things") && has(&keys::OF_STRETCHES.concat(), entry.key) => {
                    Some(msg!("plan-other-stretch-key"))
                }
                None => None,
            };
            let meant = slip_for(entry.key, names());
            is_harmless &= help.is_none()
                && meant
                    .is_none_or(|it| ["name", "scenery", "seed", "houses", "credit"].contains(&it));
            Err::<(), Error>(entry.unknown(place.clone(), names()).help(help))
        });
        is_harmless
    }

    pub fn get(&self, key: &Key) -> Option<Entry<'a>> {
        self.entries.iter().find(|entry| entry.key == key.name).copied()
    }

    /// Whether it has the key, or what [`Self::allow`] reports as a slip for it.
    pub fn means(&self, key: &Key) -> bool {
        let means =
            |typed| slip_for(typed, [key.name]).is_some() || is_longer_form(typed, key.name);
        self.entries.iter().any(|entry| means(entry.key))
    }

    pub fn needed<T>(&self, key: &Key, read: fn(&Self, &Key) -> Option<T>) -> Option<T> {
        if !self.means(key) {
            self.mistakes
                .add(self.source.error(self.span, msg!("plan-missing-key", name = key.name)));
        }
        read(self, key)
    }

    pub fn number(&self, key: &Key) -> Option<f64> {
        let (entry, Takes::Number(range) | Takes::Whole(range)) = (self.get(key)?, &key.takes)
        else {
            return None;
        };
        self.mistakes.note(match entry.number(range) {
            Ok(number) if number.fract() != 0.0 && matches!(key.takes, Takes::Whole(_)) => {
                Err(entry.must_be(msg!("expected-whole")))
            }
            Err(error)
                if key.name == keys::RADIUS.name && entry.number(&(f64::MIN..=0.0)).is_ok() =>
            {
                Err(error.help(msg!("plan-left-curve")))
            }
            other => other,
        })
    }

    pub fn among(&self, key: &Key) -> Option<f64> {
        let (entry, Takes::Among(numbers)) = (self.get(key)?, &key.takes) else { return None };
        let choices = one_of(numbers.iter().map(f64::to_string));
        let number = entry.number(&(0.0..=f64::MAX)).ok().filter(|it| numbers.contains(it));
        self.mistakes.note(
            number
                .ok_or_else(|| entry.error(msg!("takes-one-of", key = quoted(entry.key), choices))),
        )
    }

    pub fn choice(&self, key: &Key) -> Option<usize> {
        let names = match key.takes {
            Takes::OneOf(names) => names,
            Takes::Sceneries => &keys::SCENERY_NAMES,
            _ => return None,
        };
        self.mistakes.note(self.get(key)?.choice(names))
    }

    pub fn side(&self, key: &Key) -> Side {
        self.choice(key).map_or(Side::Right, |index| Side::BOTH[index])
    }

    pub fn flag(&self, key: &Key) -> Option<bool> {
        self.mistakes.note(self.get(key)?.flag())
    }

    pub fn word(&self, key: &Key) -> Option<Word> {
        self.mistakes.note(word(self.get(key)?))
    }
}

/// Such as `limit_kmh` for `kmh`.
fn is_longer_form(typed: &str, name: &str) -> bool {
    typed.strip_suffix(name).is_some_and(|it| it.ends_with('_'))
}

pub(super) fn word(entry: Entry) -> Result<Word> {
    let text: String = entry.text()?.trim().nfc().collect();
    if entry.text()?.contains(char::is_control) {
        return Err(entry.must_be(msg!("expected-plain-text")).help(msg!("toml-backslash")));
    }
    if text.is_empty() {
        return Err(entry.error(msg!("plan-empty-word", key = quoted(entry.key))));
    }
    Ok(Word { text, span: entry.span() })
}
