//! Messages that mention a setting, which each front names in its own way.

use std::{fmt, ops::Add};

use super::printable;

/// Something that the user can set: a flag on the command line, a button on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Route,
    Assets,
    Textures,
    Sounds,
    Encoding,
    StandIns,
    Strict,
    Force,
    At,
    Every,
    Count,
}

/// What a front calls each setting.
pub(crate) type SettingNames = fn(Setting) -> &'static str;

fn library_name(setting: Setting) -> &'static str {
    match setting {
        Setting::Route => "the `route` option",
        Setting::Assets => "the `assets` option",
        Setting::Textures => "the `textures` option",
        Setting::Sounds => "the `sounds` option",
        Setting::Encoding => "the `encoding` option",
        Setting::StandIns => "`with_stand_ins`",
        Setting::Strict => "the `strict` option",
        Setting::Force => "the `force` option",
        Setting::At => "the `at` option",
        Setting::Every => "the `every` option",
        Setting::Count => "the `count` option",
    }
}

/// Text that is safe to print. It is built with `+`: `"name it with " + Setting::Assets`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    Setting(Setting),
}

impl Message {
    pub fn spelled(&self, names: SettingNames) -> String {
        let parts = self.0.iter().map(|part| match part {
            Part::Words(words) => words,
            Part::Setting(setting) => names(*setting),
        });
        parts.collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(library_name))
    }
}

impl<T: AsRef<str>> From<T> for Message {
    fn from(words: T) -> Self {
        Self(vec![Part::Words(printable(words.as_ref()))])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl<T: Into<Message>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl Add<Setting> for &str {
    type Output = Message;

    fn add(self, setting: Setting) -> Message {
        Message::from(self) + setting
    }
}
