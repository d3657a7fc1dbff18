//! A catalog as a site that works from a disk: an index, and a page for each route.
//!
//! The index holds its words in every language, and its script shows the reader's.

use std::collections::HashMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{
    base::{Front, Language, Message, Position, ToArg, Voice, msg, printable},
    present::facts::Facts,
    route::Checksum,
    scene::Size,
};

pub(crate) const INDEX_FILE: &str = "index.html";
/// The page's module, script and style, which all routes share.
pub(crate) const SHARED_FILE: &str = "mechanik.js";
/// The folder of each route's page, picture and map.
pub(crate) const ROUTES_FOLDER: &str = "routes/";
pub(crate) const PICTURE: Size = Size { width: 384, height: 216 };
const POLICY: &str = "default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(crate) struct Card<'a> {
    pub facts: &'a Facts,
    /// Its path within the collection, which tells nothing of its owner's folders.
    pub name: &'a str,
    /// Its files' path in the site, less their extensions. None if it cannot be shown.
    pub stem: Option<&'a str>,
}

/// The name of a route's files. It keeps their links working when other routes come and go.
pub(crate) fn stem(name: &str) -> String {
    let mut slug = crate::base::slug(name);
    slug.drain(..slug.len().saturating_sub(48));
    format!("{ROUTES_FOLDER}{slug}-{}", Checksum::of(name.as_bytes()))
}

fn say(language: Language, what: &impl ToArg) -> String {
    Voice { language, front: Front::Page }.say(what)
}

fn words(what: impl ToArg) -> Markup {
    html! { @for language in Language::ALL { span lang=(language.tag()) { (say(language, &what)) } } }
}

/// `unopened` are the names of what could not be read.
pub(crate) fn index(cards: &[Card], unopened: &[&str]) -> String {
    let names: HashMap<&str, &str> = cards.iter().map(|it| (&*it.facts.path, it.name)).collect();
    let orders = ["title", "length", "stations", "errors", "missing"];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Mechanik" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { (words(msg!("site-title"))) " " small #shown { (cards.len()) } }
                    label { (words(msg!("site-search"))) " " input #search type="search"; }
                    div #orders role="group" {
                        (words(msg!("site-order")))
                        @for order in orders {
                            button data-order=(order) aria-pressed="false" { (words(Message::member("site-by", order))) }
                        }
                    }
                    button #language { (words(msg!("site-language"))) }
                }
                main { @for it in cards { (card(it, &names)) } }
                @if !unopened.is_empty() {
                    h2 { (words(msg!("site-unopened"))) }
                    ul { @for name in unopened { li { (printable(name)) } } }
                }
                script type="module" { (PreEscaped(include_str!("../script/catalog.js"))) }
            }
        }
    };
    page.into_string()
}

fn card(&Card { facts, name, stem }: &Card, names: &HashMap<&str, &str>) -> Markup {
    let stations =
        Vec::from_iter(facts.stations.iter().filter(|it| !it.is_empty()).map(String::as_str));
    let count = |severity: &str, count: usize| {
        words(Message::member("count-of", severity).with("count", &count))
    };
    html! {
        article data-title=(facts.title) data-length=(facts.length_m) data-stations=(facts.stations.len())
            data-errors=(facts.errors) data-missing=(facts.missing_files) {
            @if let Some(stem) = stem {
                a href={ (stem) ".html" } {
                    img.view src={ (stem) ".png" } width=(PICTURE.width) height=(PICTURE.height) alt="" loading="lazy";
                    h2 { (facts.title) }
                }
                img.map src={ (stem) ".svg" } alt="" loading="lazy";
            } @else {
                h2 { (facts.title) }
            }
            p { b { (words(Position::from_metres(facts.length_m))) } " · " (words(msg!("count-of-stations", count = facts.stations.len()))) }
            @if !stations.is_empty() { p { (stations.join(" – ")) } }
            ul.tags {
                li.(if facts.drivable { "good" } else { "bad" }) { (words(facts.drive_message())) }
                @if facts.errors > 0 { li.bad { (count("error", facts.errors)) } }
                @if facts.warnings > 0 { li.doubt { (count("warning", facts.warnings)) } }
                @if facts.missing_files > 0 { li.doubt { (words(msg!("count-of-missing", count = facts.missing_files))) } }
            }
            @if let Some(kin) = facts.kin_message(|path| names[path].into()) { p { (words(kin)) } }
            p.path { (printable(name)) }
        }
    }
}
