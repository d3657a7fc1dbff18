//! Every sentence that users read, in Fluent files, and the voice that says them.
//!
//! A message's advice is its `.help` attribute. Every message also gets `$front`, by which a setting
//! is called a flag in one place and a button in another.

#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
use std::collections::BTreeMap;
use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{Arg, Message, ToArg, printable};

macro_rules! files {
    ($($(#[$only:meta])? $name:literal),*) => {
        &[$($(#[$only])? [
            include_str!(concat!("en/", $name, ".ftl")),
            include_str!(concat!("pl/", $name, ".ftl")),
        ]),*]
    };
}

/// Each file in English and in Polish. The page's module holds only those that it can need.
const FILES: &[[&str; 2]] = files![
    "common",
    "findings",
    "routes",
    "runs",
    "authoring",
    #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
    "rules",
    "host",
    "import",
    "workshop",
    "openbve",
    #[cfg(feature = "cli")]
    "command",
    #[cfg(feature = "cli")]
    "editor",
    "overviews",
    #[cfg(feature = "cli")]
    "help",
    #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
    "page"
];

/// A language that messages are written in. It parses from a tag or a locale: `pl`, `pl_PL.UTF-8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// The default.
    #[default]
    English,
    /// A language model's translation, which no person has reviewed.
    Polish,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Polish];

    /// `en` or `pl`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Polish => "pl",
        }
    }

    /// The messages whose ids begin with `prefix`, by the rest of their ids.
    #[cfg(feature = "cli")]
    pub(crate) fn family(self, prefix: &str) -> BTreeMap<&'static str, String> {
        let lines = FILES.iter().flat_map(|[english, _]| english.lines());
        let template = |line: &'static str| {
            let id = line.split_once(" =").filter(|_| line.starts_with(prefix))?.0;
            let pattern = self.bundle().get_message(id)?.value()?;
            // Fluent writes an argument that it is not given as `{$name}`.
            let text = self.bundle().format_pattern(pattern, None, &mut Vec::new());
            Some((&id[prefix.len()..], text.into_owned()))
        };
        lines.filter_map(template).collect()
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.tag().parse()));
            // Terminals would show the marks that isolate right-to-left text.
            bundle.set_use_isolating(false);
            // Lines are broken only to keep the files readable.
            bundle.set_transform(Some(|text| text.replace('\n', " ").into()));
            for file in FILES {
                let parsed = FluentResource::try_new(file[self as usize].into());
                bundle.add_resource_overriding(parsed.unwrap_or_else(|(rest, _)| rest));
            }
            bundle
        })
    }
}

/// Who is speaking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum Front {
    #[default]
    Library,
    Command,
    Editor,
    /// It names no folder, which is no business of those whom a page is sent to.
    Page,
}

/// Makes sentences of messages. What it says is safe to print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Voice {
    pub language: Language,
    pub front: Front,
}

impl Voice {
    pub fn say(self, what: &(impl ToArg + ?Sized)) -> String {
        self.spell(&what.to_arg())
    }

    fn spell(self, arg: &Arg) -> String {
        let decimal = |number: String| match self.language {
            Language::English => number,
            Language::Polish => number.replace('.', ","),
        };
        match arg {
            Arg::Path(path) if self.front == Front::Page => {
                printable(path.rsplit(['/', '\\']).find(|it| !it.is_empty()).unwrap_or(path))
            }
            Arg::Text(text) | Arg::Path(text) => printable(text),
            Arg::Whole(number) => number.to_string(),
            Arg::Decimal(number, None) => decimal(number.to_string()),
            Arg::Decimal(number, Some(decimals)) => decimal(format!("{number:.decimals$}")),

            Arg::Message(message) => self.try_say(message).unwrap_or_else(|| {
                debug_assert!(false, "the catalogue lacks {}", message.id);
                message.id.to_string()
            }),
            Arg::List(items, joint) => {
                let mut items = Vec::from_iter(items.iter().map(|item| self.spell(item)));
                let last = items.pop().unwrap_or_default();
                if items.is_empty() {
                    return last;
                }
                self.say(&Message::new(joint).with("others", &items.join(", ")).with("last", &last))
            }
        }
    }

    /// None for a part that the message does not have.
    pub fn try_say(self, message: &Message) -> Option<String> {
        let bundle = self.language.bundle();
        let entry = bundle.get_message(&message.id)?;
        let pattern = match message.part {
            Some(name) => entry.get_attribute(name)?.value(),
            None => entry.value()?,
        };
        let mut args = FluentArgs::with_capacity(message.args.len() + 1);
        args.set("front", ["library", "command", "editor", "page"][self.front as usize]);
        for (name, arg) in &message.args {
            match *arg {
                // Fluent's numbers are floats.
                Arg::Whole(number) if number.unsigned_abs() < 1 << 53 => args.set(*name, number),
                _ => args.set(*name, FluentValue::from(self.spell(arg))),
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", message.id);
        Some(text)
    }
}
