//! The page as one HTML file.

use std::{collections::BTreeMap, io};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Bundle, site::SHARED_FILE};
use crate::base::{Language, json};

/// It ends with the sources of scripts, so that more can be added.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; \
    form-action 'none'; worker-src blob: data:; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:";

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("script/", $name)))),*] };
}

/// An import map gives each its name, so that they are modules in one file with no bundler.
const SCRIPTS: &[(&str, &str)] = &scripts![
    "app.js",
    "cab.js",
    "choosing.js",
    "core.js",
    "discard.js",
    "dom.js",
    "downloads.js",
    "drive.js",
    "editing.js",
    "files.js",
    "findings.js",
    "help.js",
    "importing.js",
    "input.js",
    "keys.js",
    "link.js",
    "live.js",
    "look.js",
    "lzma.js",
    "main.js",
    "opening.js",
    "overlay.js",
    "painters.js",
    "panel.js",
    "picture.js",
    "plan.js",
    "ride.js",
    "sound.js",
    "store.js",
    "texts.js",
    "thread.js",
    "turns.js",
    "work.js",
    "worker.js",
    "workshop.js"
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
    /// Its place is marked, as is that of each large part.
    Skeleton,
    Inside(&'a [u8]),
    /// Inside, but the rest of the page is in [`shared_script`].
    InSite(&'a [u8]),
}

/// What an element holds. In the skeleton, from which a page makes another, that is `@@id@@`.
fn content(id: &str, is_skeleton: bool, text: impl FnOnce() -> String) -> PreEscaped<String> {
    PreEscaped(if is_skeleton { format!("@@{id}@@") } else { text() })
}

fn data(id: &str, is_skeleton: bool, bytes: &[u8]) -> Markup {
    html! { script id=(id) type="application/octet-stream" { (content(id, is_skeleton, || BASE64.encode(bytes))) } }
}

/// A script without its indentation and its lines of comment, which are nearly half of it.
fn bare(code: &str) -> String {
    let is_comment = |line: &&str| {
        let is_block =
            line.starts_with("/**") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        is_block || line.starts_with("//") || line.starts_with("* ") || ["*", "*/"].contains(line)
    };
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    Vec::from_iter(lines).join("\n")
}

fn import_map() -> String {
    /// What would end the URL, be dropped from it, or end the element.
    const UNSAFE: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');
    let as_module = |&(name, code): &(&str, &str)| {
        let url = format!("data:text/javascript,{}", utf8_percent_encode(&bare(code), UNSAFE));
        (format!("page/{name}"), url.into())
    };
    let imports: serde_json::Map<_, _> = SCRIPTS.iter().map(as_module).collect();
    serde_json::json!({ "imports": imports }).to_string()
}

/// All that is the same in every page: what goes in its head, and in its body.
fn common(is_skeleton: bool) -> [Markup; 2] {
    let head = html! {
        style #style { (content("style", is_skeleton, || include_str!("style.css").into())) }
        script #texts type="application/json" { (content("texts", is_skeleton, texts)) }
        script #imports type="importmap" { (content("imports", is_skeleton, import_map)) }
    };
    let skeleton = if is_skeleton { String::new() } else { page("@@title@@", Route::Skeleton) };
    let body = html! {
        (PreEscaped(include_str!("body.html")))
        (data("module-data", is_skeleton, include_bytes!("module/mechanik.wasm.lzma")))
        (data("licence-data", is_skeleton, include_bytes!("module/licences.txt.lzma")))
        (data("skeleton-data", is_skeleton, skeleton.as_bytes()))
        script type="module" { (PreEscaped("import 'page/main.js';")) }
    };
    [head, body]
}

/// A script that writes the common part into a page. From a disk, a browser fetches no other kind of file.
pub(crate) fn shared_script() -> String {
    let markup = common(false).map(Markup::into_string).concat();
    format!("document.write({});\n", serde_json::Value::from(markup))
}

/// The user's text is in it only as the escaped title and as base64, so none can end a script.
fn page(title: &str, route: Route) -> String {
    let (is_served, is_in_site) = (route == Route::Served, matches!(route, Route::InSite(_)));
    let [head, body] = if is_in_site {
        [html! {}, html! { script src={ "../" (SHARED_FILE) } charset="utf-8" {} }]
    } else {
        common(route == Route::Skeleton)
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
                @if let Route::Inside(zip) | Route::InSite(zip) = route { (data("route-data", false, zip)) }
                @if route == Route::Skeleton { (data("route-data", true, &[])) }
                (body)
            }
        }
    };
    page.into_string()
}
