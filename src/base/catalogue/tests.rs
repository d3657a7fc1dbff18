//! Holds the catalogue against itself, and against the code and the script that use it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};

use super::*;
use crate::base::{Position, all_of, file_name, fixed, msg, one_of, say};

const POLISH: Voice = Voice { language: Language::Polish, front: Front::Command };

type Names = BTreeSet<String>;

/// What a message or an attribute takes and refers to.
#[derive(Default)]
struct Needs {
    arguments: Names,
    messages: Names,
    /// The keys of each of its selections.
    variants: Vec<Names>,
}

impl Needs {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            let PatternElement::Placeable { expression } = element else { continue };
            let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) =
                expression;
            match inline {
                InlineExpression::VariableReference { id } => {
                    _ = self.arguments.insert(id.name.into())
                }
                InlineExpression::MessageReference { id, attribute } => {
                    let part =
                        attribute.as_ref().map_or(String::new(), |it| format!(".{}", it.name));
                    self.messages.insert(id.name.to_owned() + &part);
                }
                _ => {}
            }
            if let Expression::Select { variants, .. } = expression {
                let keys = variants.iter().map(|variant| {
                    self.add(&variant.value);
                    let (VariantKey::Identifier { name }
                    | VariantKey::NumberLiteral { value: name }) = variant.key;
                    name.to_owned()
                });
                let keys = keys.collect();
                self.variants.push(keys);
            }
        }
    }
}

/// By `id` or `id.attribute`.
struct Catalogue(BTreeMap<String, Needs>);

impl Catalogue {
    fn of(language: Language) -> Self {
        let mut all = BTreeMap::new();
        for (_, text) in sources(&format!("base/catalogue/{}", language.tag()), "ftl") {
            for entry in
                fluent_syntax::parser::parse(&*text).unwrap_or_else(|it| panic!("{:?}", it.1)).body
            {
                let Entry::Message(message) = entry else { continue };
                let id = message.id.name;
                let parts =
                    message.attributes.iter().map(|it| (format!("{id}.{}", it.id.name), &it.value));
                for (name, pattern) in parts.chain(message.value.as_ref().map(|it| (id.into(), it)))
                {
                    let mut needs = Needs::default();
                    needs.add(pattern);
                    assert!(all.insert(name, needs).is_none(), "{id} is there twice");
                }
            }
        }
        Self(all)
    }

    /// With those of the messages that it refers to.
    fn arguments(&self, name: &str) -> Names {
        let needs = self.0.get(name).unwrap_or_else(|| panic!("the catalogue lacks {name}"));
        let more = needs.messages.iter().flat_map(|other| self.arguments(other));
        needs.arguments.iter().cloned().chain(more).filter(|it| it != "front").collect()
    }

    /// Those of a message and of its advice.
    fn all_arguments(&self, id: &str) -> Names {
        let help = Some(format!("{id}.help")).filter(|help| self.0.contains_key(help));
        &self.arguments(id) | &help.map(|help| self.arguments(&help)).unwrap_or_default()
    }
}

/// The path and the text of each file with an extension, in and below a folder of `src`.
fn sources(folder: &str, extension: &str) -> Vec<(String, String)> {
    let entries =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)).unwrap();
    let of = |entry: fs::DirEntry| match format!("{folder}/{}", entry.file_name().display()) {
        name if entry.path().is_dir() => sources(&name, extension),
        name if name.ends_with(extension) => {
            vec![(name, fs::read_to_string(entry.path()).unwrap())]
        }
        _ => Vec::new(),
    };
    entries.flatten().flat_map(of).collect()
}

/// For each `call(…, "id", name, name = …)` in the code, the id and the names.
fn calls<'a>(code: &'a str, call: &'a str) -> impl Iterator<Item = (String, Names)> + 'a {
    code.split(call).skip(1).filter_map(|rest| {
        let (mut items, mut depth, mut is_quoted) = (vec![String::new()], 0, false);
        for letter in rest.replace("\\\"", "").chars() {
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                ')' if depth == 0 => break,
                '(' | '[' => depth += 1,
                ')' | ']' => depth -= 1,
                ',' if depth == 0 => items.push(String::new()),
                _ => {}
            }
            items.last_mut()?.push(letter);
        }
        let mut items = items.iter().map(|it| it.trim_start_matches([',', '{', ' ', '\r', '\n']));
        let id = items.find(|item| item.starts_with('"'))?.trim().trim_matches('"').to_owned();
        let names = items
            .filter_map(|it| it.split([' ', ':', '\r', '\n']).next().filter(|it| !it.is_empty()));
        Some((id, names.map(String::from).collect()))
    })
}

#[test]
fn every_message_is_in_both_languages_and_takes_the_same_arguments() {
    let [english, polish] = Language::ALL.map(Catalogue::of);
    assert_eq!(
        Names::from_iter(english.0.keys().cloned())
            .symmetric_difference(&polish.0.keys().cloned().collect())
            .next(),
        None
    );
    assert!(english.0.len() > 1000);
    for name in english.0.keys() {
        assert_eq!(english.arguments(name), polish.arguments(name), "{name}");
    }
}

#[test]
fn polish_has_each_of_its_plural_forms() {
    for (name, needs) in Catalogue::of(Language::Polish).0 {
        for keys in needs.variants.iter().filter(|keys| keys.contains("one")) {
            assert!(keys.contains("few") && keys.contains("many"), "{name}");
        }
    }
    let counts = [0, 1, 2, 5, 12, 22, 25, 101, 112].map(|uses| say!(POLISH, "use-count", uses));
    let expected =
        "0 użyć, 1 użycie, 2 użycia, 5 użyć, 12 użyć, 22 użycia, 25 użyć, 101 użyć, 112 użyć";
    assert_eq!(counts.join(", "), expected);
}

#[test]
fn the_code_and_the_catalogue_agree_on_every_message() {
    let catalogue = Catalogue::of(Language::English);
    let mut unused =
        Names::from_iter(catalogue.0.keys().filter(|name| !name.contains('.')).cloned());
    let mut faults = Vec::new();
    let mut check = |path: &str, id: String, names: Names| {
        if !catalogue.0.contains_key(&id) || names != catalogue.all_arguments(&id) {
            faults.push(format!("{path}: {id} with {names:?}"));
        }
        id
    };
    for (path, text) in sources(".", ".rs").iter().filter(|(path, _)| !path.contains("tests")) {
        for (id, names) in calls(text, "msg!(").chain(calls(text, "say!(")) {
            unused.remove(&check(path, id, names));
        }
        for (family, _) in calls(text, "Message::member(") {
            unused.retain(|id| !id.starts_with(&format!("{family}-")));
        }
    }
    for (path, text) in [sources("page", ".js"), sources("page", ".html")].concat() {
        let labels = text
            .split(" data-")
            .filter_map(|it| it.strip_prefix("text=").or(it.strip_prefix("label=")));
        let labels = labels.filter_map(|it| Some((it.split('"').nth(1)?.to_owned(), Names::new())));
        let code = text.replace(" text(", " (text(").replace("{text(", "(text(");
        for (id, names) in
            labels.chain(calls(&code, "(text(").filter(|_| !path.ends_with("texts.js")))
        {
            check(&path, format!("page-{id}"), names);
        }
        unused.retain(|id| {
            let name = id.strip_prefix("page-").map(|it| it.trim_end_matches("-touch"));
            name.is_none_or(|name| !text.contains(&format!("\"{name}\"")))
        });
    }
    let polish = Catalogue::of(Language::Polish);
    for needs in catalogue.0.values().chain(polish.0.values()) {
        unused.retain(|id| !needs.messages.contains(id));
    }
    // Lists name these two, and the help is looked up by its English.
    unused.retain(|id| !["list-and", "list-or"].contains(&&**id) && !id.starts_with("help-"));
    assert_eq!((faults, unused), Default::default());
}

#[test]
fn numbers_lists_and_paths_are_spelled_for_the_reader() {
    let english = Voice::default();
    let at = Position::from_metres(1234.5678);
    assert_eq!([english.say(&at), POLISH.say(&at)], ["1.235 km", "1,235 km"]);
    assert_eq!(
        [POLISH.say(&fixed(2.0, 1)), POLISH.say(&0.25), POLISH.say("0.25")],
        ["2,0", "0,25", "0.25"]
    );
    assert_eq!(say!(POLISH, "line", line = i64::MAX), "wiersz 9223372036854775807");
    assert_eq!(
        [english.say(&all_of([1, 2, 3])), POLISH.say(&one_of([1, 2]))],
        ["1, 2 and 3", "1 lub 2"]
    );
    let page = Voice { front: Front::Page, ..english };
    let unread = msg!("cannot-read", name = file_name("C:\\home/a\x1b.dat"));
    assert_eq!(
        [english.say(&unread), page.say(&unread)],
        ["cannot read C:\\home/a␛.dat", "cannot read a␛.dat"]
    );
}

#[test]
fn users_text_is_never_read_as_a_message() {
    let text = "{ $front } { -term }\n*[one]";
    assert_eq!(say!(POLISH, "verbatim", text), text.replace('\n', "␊"));
}

#[test]
fn a_language_is_known_by_its_locale() {
    for locale in ["pl", "PL", "pl-PL", "pl_PL.UTF-8"] {
        assert_eq!(locale.parse().ok(), Some(Language::Polish));
    }
    assert!(["C", "", "de_PL", "plt"].iter().all(|locale| locale.parse::<Language>().is_err()));
}
