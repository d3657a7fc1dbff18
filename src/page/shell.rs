//! The page as one HTML file.

use std::{collections::BTreeMap, io};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Bundle, site::SHARED_FILE};
use crate::base::{Language, json};

/// It ends with the sources of scripts, so that more can be added.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; \
    form-action 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:";

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("script/", $name)))),*] };
}

/// An import map gives each its name, so that they are modules in one file with no bundler.
const SCRIPTS: &[(&str, &str)] = &scripts![
    "app.js",
    "cab.js",
    "choosing.js",
    "core.js",
    "help.js",
    "discard.js",
    "dom.js",
    "drive.js",
    "files.js",
    "input.js",
    "keys.js",
    "link.js",
    "live.js",
    "look.js",
    "main.js",
    "opening.js",
    "overlay.js",
    "panel.js",
    "picture.js",
    "ride.js",
    "sound.js",
    "texts.js"
];

/// The page of `view`. With `has_route` it asks its server for the route, and for each change.
pub(crate) fn served(has_route: bool) -> String {
    page("Mechanik", if has_route { Route::Served } else { Route::None })
}

/// A page that needs no server.
pub(crate) fn with_route(bundle: &Bundle) -> io::Result<String> {
    let zip = bundle.to_zip(true)?;

    Ok(page(bundle.setup.title.as_deref().unwrap_or_default(), Route::Inside(&zip)))
}

/// A route's page in a catalog's site.
pub(crate) fn in_site(bundle: &Bundle) -> io::Result<String> {
    let zip = bundle.to_zip(true)?;
    Ok(page(bundle.setup.title.as_deref().unwrap_or_default(), Route::InSite(&zip)))
}

/// The script's part of the catalogue, by language. Each argument is left in it as `{$name}`.
fn texts() -> String {
    let each = Language::ALL.map(|language| (language.tag(), language.family("page-")));
    json::to_string(&BTreeMap::from(each)).replace('<', "\\u003c")
}

#[derive(PartialEq)]
enum Route<'a> {
    None,
    Served,
    Inside(&'a [u8]),
    /// Inside, but the rest of the page is in [`shared_script`].
    InSite(&'a [u8]),
}

fn data(id: &str, bytes: &[u8]) -> Markup {
    html! { script id=(id) type="application/octet-stream" { (PreEscaped(BASE64.encode(bytes))) } }
}

/// All that is the same in every page: what goes in its head, and in its body.
fn common() -> [Markup; 2] {
    let as_module = |&(name, code): &(&str, &str)| {
        (
            format!("page/{name}"),
            format!("data:text/javascript;base64,{}", BASE64.encode(code)).into(),
        )
    };
    let imports: serde_json::Map<_, _> = SCRIPTS.iter().map(as_module).collect();
    let head = html! {
        style { (PreEscaped(include_str!("style.css"))) }
        script #texts type="application/json" { (PreEscaped(texts())) }
        script type="importmap" { (PreEscaped(serde_json::json!({ "imports": imports }).to_string())) }
    };
    let body = html! {
        (PreEscaped(include_str!("body.html")))
        (data("module-data", include_bytes!("module/mechanik.wasm.gz")))
        (data("licence-data", include_bytes!("module/licences.txt.gz")))
        script type="module" { (PreEscaped("import 'page/main.js';")) }
    };
    [head, body]
}

/// A script that writes the common part into a page. From a disk, a browser fetches no other kind of file.
pub(crate) fn shared_script() -> String {
    let markup = common().map(Markup::into_string).concat();
    format!("document.write({});\n", serde_json::Value::from(markup))
}

/// The user's text is in it only as the escaped title and as base64, so none can end a script.
fn page(title: &str, route: Route) -> String {
    let (is_served, is_in_site) = (route == Route::Served, matches!(route, Route::InSite(_)));
    let [head, body] = if is_in_site {
        [html! {}, html! { script src={ "../" (SHARED_FILE) } charset="utf-8" {} }]
    } else {
        common()
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={
                    (POLICY) @if is_in_site { " 'self' file:" } @if is_served { "; connect-src 'self'" }
                };
                title { (title) }
                link rel="icon" href="data:,";
                (head)
            }
            body data-served[is_served] {
                @if let Route::Inside(zip) | Route::InSite(zip) = route { (data("route-data", zip)) }
                (body)
            }
        }
    };
    page.into_string()
}
