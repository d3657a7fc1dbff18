//! The JSON form of a route, which holds all that is needed to write its files again.
//!
//! It is read by writing those files in memory, so that every command sees one kind of route.

mod read;

use std::borrow::Cow;

use base64::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use read::{is_json, read};

use super::{List, RecordJson, RouteFiles};
use crate::{
    base::{Result, SourceFile, Text, json},
    files::File,
    syntax::{Item, Parsed, RemarkKind},
};

pub(crate) const FORMAT: &str = "mechanik-route";
pub(crate) const VERSION: u64 = 1;

/// A Mechanik route: its records, comments and lists, and the world that they describe.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, schemars(rename = "Route"))]
pub(crate) struct Stored<'a, World> {
    #[cfg_attr(test, schemars(extend("const" = FORMAT)))]
    format: String,
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    #[serde(deserialize_with = "json::whole")]
    version: u64,
    #[serde(default)]
    encodings: Encodings,
    /// In file order, in route units: 200 to the metre, y down.
    records: Vec<RecordJson<'a>>,
    /// The comments of the route file.
    #[serde(default)]
    comments: Vec<Remark>,
    /// tekstury.dat; empty if the route has none.
    #[serde(default)]
    textures: Vec<ListEntry>,
    #[serde(default)]
    texture_comments: Vec<Remark>,
    /// dzwieki.dat; empty if the route has none.
    #[serde(default)]
    sounds: Vec<ListEntry>,
    #[serde(default)]
    sound_comments: Vec<Remark>,
    /// The route file's lines that cannot be read or have extra fields, as they were written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faulty_lines: Vec<FaultyLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faulty_texture_lines: Vec<FaultyLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faulty_sound_lines: Vec<FaultyLine>,
    /// The texts that came with the route.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    readmes: Vec<Readme>,
    /// Derived from the records, and ignored on reading.
    world: Option<World>,
}

/// The code page that each file is written in, by its WHATWG label or as `cp852`, `cp850` or `cp437`.
/// A file whose text does not fit
/// its code page is written as UTF-8.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
struct Encodings {
    route: Option<String>,
    textures: Option<String>,
    sounds: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ListEntry {
    /// Its line in the list. A new entry needs none.
    #[serde(default, deserialize_with = "json::whole")]
    line: u32,
    #[serde(deserialize_with = "json::whole")]
    number: i64,
    file: String,
    /// The name as it was saved, in hexadecimal, where `file` would not encode back to that.
    /// It is ignored once `file` has been edited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
}

/// A comment, or a line of prose such as a title.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Remark {
    /// It follows the record with this line number, or else stands before the one with the next higher.
    #[serde(deserialize_with = "json::whole")]
    line: u32,
    /// What follows `//`, or the whole of a bare line.
    text: String,
    /// The text as it was saved, in hexadecimal, where `text` would not encode back to that.
    /// It is ignored once `text` has been edited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
    /// A line that is no record and has no `//`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bare: bool,
}

/// A line with extra fields belongs to the record or the entry of its `line`. It is dropped with
/// that, and takes its changes.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct FaultyLine {
    #[serde(deserialize_with = "json::whole")]
    line: u32,
    /// Up to any comment.
    text: String,
    /// As for a comment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Readme {
    file: String,
    /// Its content in Base64, since it may be in any code page or no text at all.
    base64: String,
}

impl Readme {
    fn of((name, file): &(String, File)) -> Result<Self> {
        Ok(Self { file: name.clone(), base64: BASE64_STANDARD.encode(file.read()?) })
    }
}

fn bytes_if_needed(text: &Text, source: &SourceFile) -> Option<String> {
    let encoded = source.encoding().encode(&text.shown);
    (encoded.as_deref() != Some(&text.bytes)).then(|| hex::encode(&text.bytes))
}

fn remarks(parsed: &Parsed<impl Item>, source: &SourceFile) -> (Vec<Remark>, Vec<FaultyLine>) {
    let (mut comments, mut faulty) = (Vec::new(), Vec::new());
    for remark in parsed.remarks(source) {
        let (line, bytes) = (remark.line, bytes_if_needed(&remark.text, source));
        let text = remark.text.shown;
        match remark.kind {
            RemarkKind::Comment => comments.push(Remark { line, text, bytes, bare: false }),
            RemarkKind::Prose => comments.push(Remark { line, text, bytes, bare: true }),
            RemarkKind::Unread | RemarkKind::Overlong => {
                faulty.push(FaultyLine { line, text, bytes })
            }
        }
    }
    (comments, faulty)
}

fn entries(list: &List) -> Vec<ListEntry> {
    let Some(file) = &list.file else { return Vec::new() };
    let entries = list.entries().iter().map(|entry| ListEntry {
        line: entry.line,
        number: entry.number,
        file: entry.file.shown.clone(),
        bytes: bytes_if_needed(&entry.file, &file.source),
    });
    entries.collect()
}

impl<'a, World> Stored<'a, World> {
    pub fn new(files: &'a RouteFiles, world: World) -> Result<Self> {
        let (comments, faulty_lines) = remarks(&files.parsed, &files.source);
        let [(texture_comments, faulty_texture_lines), (sound_comments, faulty_sound_lines)] =
            files.lists().map(|list| {
                list.file
                    .as_ref()
                    .map(|file| remarks(&file.parsed, &file.source))
                    .unwrap_or_default()
            });
        let label = |source: &SourceFile| source.encoding().to_string();
        let [textures, sounds] =
            files.lists().map(|list| list.file.as_ref().map(|file| label(&file.source)));
        Ok(Self {
            format: FORMAT.into(),
            version: VERSION,
            encodings: Encodings { route: Some(label(&files.source)), textures, sounds },
            records: files
                .records()
                .iter()
                .map(|record| RecordJson { record: Cow::Borrowed(record), file: None })
                .collect(),
            comments,
            textures: entries(&files.textures),
            texture_comments,
            sounds: entries(&files.sounds),
            sound_comments,
            faulty_lines,
            faulty_texture_lines,
            faulty_sound_lines,
            readmes: files.readmes().iter().map(Readme::of).collect::<Result<_>>()?,
            world: Some(world),
        })
    }
}
