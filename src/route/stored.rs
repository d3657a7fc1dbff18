//! The JSON form of a route, which holds all that is needed to write its files again.
//!
//! It is read by writing those files in memory, so that every command sees one kind of route.

use std::{borrow::Cow, fmt::Display};

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{List, RecordJson, RouteFiles, record_json::PAST_THE_LIMIT};
use crate::{
    base::{Error, Result, Source, json, quoted},
    syntax::{MAX_NUMBER, Parsed, Remark, layout, parse_list, parse_route},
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
    /// Derived from the records, and ignored on reading.
    world: Option<World>,
}

/// The code page that each file is written in, by its WHATWG label. A file whose text does not fit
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
}

impl<'a, World> Stored<'a, World> {
    pub fn new(files: &'a RouteFiles, world: World) -> Self {
        let entries = |list: &List| {
            let entries = list.entries().iter();
            entries
                .map(|entry| ListEntry {
                    line: entry.line,
                    number: entry.number,
                    file: entry.file.clone(),
                })
                .collect()
        };
        let remarks = |list: &List| {
            list.file.as_ref().map_or(Vec::new(), |file| file.parsed.remarks(&file.source))
        };
        let label = |source: &Source| source.encoding().name().to_owned();
        let [textures, sounds] =
            files.lists().map(|list| list.file.as_ref().map(|file| label(&file.source)));
        Self {
            format: FORMAT.into(),
            version: VERSION,
            encodings: Encodings { route: Some(label(&files.source)), textures, sounds },
            records: files
                .records()
                .iter()
                .map(|record| RecordJson { record: Cow::Borrowed(record), file: None })
                .collect(),
            comments: files.parsed.remarks(&files.source),
            textures: entries(&files.textures),
            texture_comments: remarks(&files.textures),
            sounds: entries(&files.sounds),
            sound_comments: remarks(&files.sounds),
            world: Some(world),
        }
    }
}

pub(super) struct Texts {
    pub route: Source,
    pub textures: Option<Source>,
    pub sounds: Option<Source>,
}

/// A route's title may begin with a brace too, but not with a brace and a quote.
pub(super) fn is_json(source: &Source) -> bool {
    let mut start = source.bytes().iter().filter(|byte| !byte.is_ascii_whitespace());
    source.name().to_ascii_lowercase().ends_with(".json")
        || (start.next(), start.next()) == (Some(&b'{'), Some(&b'"'))
}

pub(super) fn read(json: &Source) -> Result<Texts> {
    #[derive(Deserialize)]
    #[serde(expecting = "a route: an object with `format`, `version` and `records`")]
    struct Header {
        format: String,
        #[serde(deserialize_with = "json::whole")]
        version: u64,
    }

    let reader = Reader { name: json.name(), text: json.text(json.whole()) };
    // First, since a newer document may differ in any way.
    match reader.parse::<Header>()? {
        Header { format, .. } if format != FORMAT => {
            let message = format!("{} is not `{FORMAT}`", quoted(&format));
            return Err(reader
                .wrong("format", message)
                .help("a route's JSON is written by `mechanik convert`"));
        }
        Header { version: VERSION, .. } => {}
        Header { version, .. } => {
            let message = format!(
                "{} is {FORMAT} version {version}, and this release reads version {VERSION}",
                reader.name
            );
            let error = Error::usage(message);
            return Err(match version > VERSION {
                true => error.help("a newer release of mechanik may read it"),
                false => error,
            });
        }
    }

    let stored: Stored<IgnoredAny> = reader.parse()?;
    let Encodings { route, textures, sounds } = stored.encodings;
    let encoding = reader.encoding("route", route)?;
    let is_prose =
        |text: &str| is_only_prose(&parse_route(Source::encoded("", text, encoding).bytes()));
    reader.check_remarks("comments", &stored.comments, is_prose)?;
    let records = stored.records.iter().map(|json| (json.record.line, &*json.record));
    Ok(Texts {
        route: Source::encoded(
            // Lines in messages are the records' own, and not those of the JSON text.
            format!("{} (records)", reader.name),
            &layout(records, &stored.comments),
            encoding,
        ),
        textures: reader.list("texture", &stored.textures, &stored.texture_comments, textures)?,
        sounds: reader.list("sound", &stored.sounds, &stored.sound_comments, sounds)?,
    })
}

fn is_only_prose<T>(parsed: &Parsed<T>) -> bool {
    parsed.items.is_empty() && !parsed.problems.iter().any(|problem| problem.kind.is_malformed())
}

struct Reader<'a> {
    name: &'a str,
    text: Cow<'a, str>,
}

impl Reader<'_> {
    fn wrong(&self, path: impl Display, message: impl Display) -> Error {
        let message = format!("{}: {path}: {message}", self.name);
        // serde passes on only the words of a failure.
        if message.contains(PAST_THE_LIMIT) { Error::limit(message) } else { Error::route(message) }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let mut deserializer = serde_json::Deserializer::from_str(&self.text);
        let value =
            serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
                match (error.inner().is_data(), error.path().iter().len()) {
                    (false, _) => self.not_json(error.inner()),
                    (true, 0) => self.wrong("at the top", error.inner()),
                    (true, _) => self.wrong(error.path(), error.inner()),
                }
            })?;
        deserializer.end().map(|()| value).map_err(|error| self.not_json(&error))
    }

    fn not_json(&self, cause: &serde_json::Error) -> Error {
        Error::route(match self.text.trim() {
            "" => format!("{} is empty", self.name),
            _ => format!("{} is not valid JSON: {cause}", self.name),
        })
    }

    fn encoding(&self, key: &str, label: Option<String>) -> Result<&'static Encoding> {
        let Some(label) = label else { return Ok(UTF_8) };
        let unknown = || {
            self.wrong(
                format!("encodings.{key}"),
                format!("{} is no known code page", quoted(&label)),
            )
        };
        Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.is_ascii_compatible())
            .ok_or_else(unknown)
    }

    /// A comment must stay a comment when it is written into a file.
    fn check_remarks(
        &self,
        key: &str,
        remarks: &[Remark],
        is_prose: impl Fn(&str) -> bool,
    ) -> Result<()> {
        for (index, remark) in remarks.iter().enumerate() {
            let fault = match &remark.text {
                text if text.contains('\0') => "a comment cannot hold a zero character",
                text if text.contains(['\r', '\n']) => {
                    "a comment is one line of text; make each line a comment"
                }
                text if remark.bare && !is_prose(text) => {
                    "a bare line must not read as a record; leave `bare` out"
                }
                _ => continue,
            };
            return Err(self.wrong(format!("{key}[{index}].text"), fault));
        }
        Ok(())
    }

    fn list(
        &self,
        noun: &str,
        entries: &[ListEntry],
        remarks: &[Remark],
        label: Option<String>,
    ) -> Result<Option<Source>> {
        let key = format!("{noun}s");
        let has_label = label.is_some();
        let encoding = self.encoding(&key, label)?;
        let parse = |text: &str| parse_list(&Source::encoded("", text, encoding));
        self.check_remarks(&format!("{noun}_comments"), remarks, |text| {
            is_only_prose(&parse(text))
        })?;
        for (index, entry) in entries.iter().enumerate() {
            if (entry.number as f64).abs() > MAX_NUMBER {
                return Err(self.wrong(
                    format!("{key}[{index}].number"),
                    format!("{} is {PAST_THE_LIMIT}", entry.number),
                ));
            }
            if parse(&format!("0 {}", entry.file))
                .items
                .first()
                .is_none_or(|read| read.file != entry.file)
            {
                let message =
                    format!("{} cannot stand in a list as a file's name", quoted(&entry.file));
                return Err(self.wrong(format!("{key}[{index}].file"), message));
            }
        }
        let text = layout(
            entries.iter().map(|entry| (entry.line, format!("{} {}", entry.number, entry.file))),
            remarks,
        );
        // An empty list has a code page, and a list that is not there has none.
        let is_there = !text.is_empty() || has_label;
        Ok(is_there.then(|| Source::encoded(format!("{} ({key})", self.name), &text, encoding)))
    }
}
