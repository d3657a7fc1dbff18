//! From a route's JSON to the text of its files.

use std::{borrow::Cow, path::Path, sync::Arc};

use base64::prelude::*;
use serde::{Deserialize, de::IgnoredAny};

use super::{Encodings, FORMAT, FaultyLine, ListEntry, Readme, Stored, VERSION};
use crate::{
    base::{Encoding, Error, Result, SourceFile, Text, ToArg, file_name, json, msg, quoted},
    files::{File, MemoryFiles, Volume},
    route::{RecordJson, readme::is_document},
    syntax::{
        Entry, MAX_NUMBER, Parsed, ProblemKind, Remark, RemarkKind, entry_line, layout, parse_list,
        parse_route,
    },
};

pub(in crate::route) struct Texts {
    pub route: SourceFile,
    pub textures: Option<SourceFile>,
    pub sounds: Option<SourceFile>,
    pub readmes: Vec<File>,
}

/// A route's title may begin with a brace too, but not with a brace and a quote.
pub(in crate::route) fn is_json(source: &SourceFile) -> bool {
    source.name().to_ascii_lowercase().ends_with(".json") || json::starts_as_object(source.bytes())
}

/// A `declared` code page corrects one that was guessed when the JSON was written.
pub(in crate::route) fn read(json: &SourceFile, declared: Option<Encoding>) -> Result<Texts> {
    let reader = Reader { name: json.name(), text: json.text(json.whole()), declared };
    // First, since a newer document may differ in any way.
    reader.check_header()?;
    let stored: Stored<IgnoredAny> = reader.parse()?;
    let Encodings { route, textures, sounds } = stored.encodings;
    let others = |comments, faulty| Others { comments, faulty };
    let of_textures = others(&stored.texture_comments, &stored.faulty_texture_lines);
    let of_sounds = others(&stored.sound_comments, &stored.faulty_sound_lines);
    Ok(Texts {
        route: reader.route(
            &stored.records,
            others(&stored.comments, &stored.faulty_lines),
            route,
        )?,
        textures: reader.list("texture", &stored.textures, of_textures, textures)?,
        sounds: reader.list("sound", &stored.sounds, of_sounds, sounds)?,
        readmes: reader.readmes(&stored.readmes)?,
    })
}

/// What a file holds beside its records or entries.
#[derive(Clone, Copy)]
struct Others<'a> {
    comments: &'a [super::Remark],
    faulty: &'a [FaultyLine],
}

impl<'a> Others<'a> {
    fn texts(self) -> impl Iterator<Item = StoredText<'a>> {
        let faulty = self.faulty.iter().map(|it| (&*it.text, it.bytes.as_deref()));
        self.comments.iter().map(super::Remark::stored_text).chain(faulty)
    }
}

/// How the texts of one file become bytes.
#[derive(Clone, Copy)]
struct Encoder {
    labelled: Encoding,
    /// The labelled code page, or UTF-8 if a text does not fit that.
    written: Encoding,
}

type StoredText<'a> = (&'a str, Option<&'a str>);

impl Encoder {
    fn new<'a>(labelled: Encoding, mut texts: impl Iterator<Item = StoredText<'a>>) -> Self {
        let encoder = Self { labelled, written: labelled };
        let all_fit = texts.all(|text| encoder.try_encode(text).is_some());
        Self { labelled, written: if all_fit { labelled } else { Encoding::UTF_8 } }
    }

    /// The saved bytes count only while they still read as the text.
    fn try_encode(self, (text, saved): StoredText) -> Option<Vec<u8>> {
        let saved = saved.and_then(|saved| hex::decode(saved).ok());
        saved
            .filter(|saved| self.labelled.decode(saved) == text)
            .or_else(|| self.written.encode(text).map(Cow::into_owned))
    }

    fn encode(self, text: StoredText) -> Text {
        Text::decoded(&self.try_encode(text).unwrap_or_default(), self.written)
    }
}

impl super::Remark {
    fn stored_text(&self) -> StoredText<'_> {
        (&self.text, self.bytes.as_deref())
    }
}

impl ListEntry {
    fn stored_text(&self) -> StoredText<'_> {
        (&self.file, self.bytes.as_deref())
    }
}

fn is_only_prose<T>(parsed: &Parsed<T>) -> bool {
    parsed.items.is_empty() && !parsed.problems.iter().any(|problem| problem.kind.is_malformed())
}

struct Reader<'a> {
    name: &'a str,
    text: Cow<'a, str>,
    declared: Option<Encoding>,
}

impl Reader<'_> {
    fn wrong(&self, path: impl ToArg, fault: impl ToArg) -> Error {
        Error::route(msg!("json-wrong", file = file_name(self.name), path, fault))
    }

    fn check_limit(&self, value: f64, path: impl FnOnce() -> String) -> Result<()> {
        if value.abs() <= MAX_NUMBER {
            return Ok(());
        }
        let fault = msg!("json-too-large", value = format!("{value:e}"), most = MAX_NUMBER);
        Err(Error::limit(self.wrong(path(), fault).diagnostic().clone()))
    }

    fn check_header(&self) -> Result<()> {
        #[derive(Deserialize)]
        #[serde(expecting = "a route: an object with `format`, `version` and `records`")]
        struct Header {
            format: String,
            #[serde(deserialize_with = "json::whole")]
            version: u64,
        }

        let Header { format, version } = self.parse()?;
        if format != FORMAT {
            let fault = msg!("json-other-format", format = quoted(&format), expected = FORMAT);
            return Err(self.wrong("format", &fault).help(fault.part("help")));
        }
        let error = Error::usage(msg!(
            "json-version",
            file = file_name(self.name),
            format,
            version,
            known = VERSION
        ));
        match version {
            VERSION => Ok(()),
            ..VERSION => Err(error),
            _ => Err(error.help(msg!("json-newer"))),
        }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let mut deserializer = serde_json::Deserializer::from_str(&self.text);
        let value =
            serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
                match (error.inner().is_data(), error.path().iter().len()) {
                    (false, _) => self.not_json(error.inner()),
                    (true, 0) => self.wrong(msg!("json-top"), error.inner().to_string()),
                    (true, _) => self.wrong(error.path().to_string(), error.inner().to_string()),
                }
            })?;
        deserializer.end().map(|()| value).map_err(|error| self.not_json(&error))
    }

    fn not_json(&self, cause: &serde_json::Error) -> Error {
        Error::route(match self.text.trim() {
            "" => msg!("json-empty", file = file_name(self.name)),
            _ => msg!("json-invalid", file = file_name(self.name), cause = cause.to_string()),
        })
    }

    fn encoding(&self, key: &str, label: Option<&str>) -> Result<Encoding> {
        label.map_or(Ok(Encoding::UTF_8), |label| {
            let message = msg!("json-code-page", label = quoted(label));
            label.parse().map_err(|_| self.wrong(format!("encodings.{key}"), message))
        })
    }

    /// Lines in messages are those of this text, and not of the JSON.
    fn file(&self, key: &str, bytes: Vec<u8>, encoder: Encoder) -> SourceFile {
        let declared = self.declared.filter(|_| encoder.written != Encoding::UTF_8);
        let name = format!("{} ({key})", self.name);
        SourceFile::in_encoding(name, bytes, declared.unwrap_or(encoder.written))
    }

    /// A comment must stay a comment when it is written into a file.
    fn remarks<T>(
        &self,
        key: &str,
        Others { comments, faulty }: Others,
        encoder: Encoder,
        parse: impl Fn(&[u8]) -> Parsed<T>,
    ) -> Result<Vec<Remark>> {
        let faulty = faulty.iter().map(|FaultyLine { line, text, bytes }| {
            let text = encoder.encode((text, bytes.as_deref()));
            let problems = parse(&text.bytes).problems;
            let is_overlong = problems.iter().any(|it| it.kind == ProblemKind::ExtraFields);
            let kind = if is_overlong { RemarkKind::Overlong } else { RemarkKind::Unread };
            Ok(Remark { line: *line, text, kind })
        });
        let remarks = comments.iter().enumerate().map(|(index, remark)| {
            let text = encoder.encode(remark.stored_text());
            let fault = match &text.bytes {
                bytes if bytes.contains(&0) => msg!("json-zero"),
                bytes if bytes.contains(&b'\r') || bytes.contains(&b'\n') => {
                    msg!("json-two-lines")
                }
                bytes if remark.bare && !is_only_prose(&parse(bytes)) => {
                    msg!("json-bare")
                }
                _ => {
                    let kind = if remark.bare { RemarkKind::Prose } else { RemarkKind::Comment };
                    return Ok(Remark { line: remark.line, text, kind });
                }
            };
            Err(self.wrong(format!("{key}[{index}].text"), fault))
        });
        remarks.chain(faulty).collect()
    }

    /// The names come from a stranger, and are written beside the route.
    fn readmes(&self, stored: &[Readme]) -> Result<Vec<File>> {
        let mut files = MemoryFiles::default();
        for (index, Readme { file, base64 }) in stored.iter().enumerate() {
            let wrong = |key, fault| self.wrong(format!("readmes[{index}].{key}"), fault);
            if !is_document(file) {
                return Err(wrong("file", msg!("json-readme", file = quoted(file))));
            }
            let bytes = BASE64_STANDARD.decode(base64);
            files.insert(file, bytes.map_err(|_| wrong("base64", msg!("json-base64")))?);
        }
        Ok(Volume::new(Arc::new(files)).folder(Path::new("")).files("").collect())
    }

    fn route(
        &self,
        records: &[RecordJson],
        others: Others,
        label: Option<String>,
    ) -> Result<SourceFile> {
        let records = || records.iter().map(|json| &*json.record);
        for (index, record) in records().enumerate() {
            for (field, value) in record.tag().fields().iter().zip(record.values()) {
                self.check_limit(value, || format!("records[{index}].{}", field.english))?;
            }
        }
        let labelled = self.encoding("route", label.as_deref())?;
        let encoder = Encoder::new(labelled, others.texts());
        let remarks = self.remarks("comments", others, encoder, parse_route)?;
        Ok(self.file("records", layout(records(), &remarks), encoder))
    }

    fn list(
        &self,
        noun: &str,
        entries: &[ListEntry],
        others: Others,
        label: Option<String>,
    ) -> Result<Option<SourceFile>> {
        let key = format!("{noun}s");
        let texts = entries.iter().map(ListEntry::stored_text).chain(others.texts());
        let encoder = Encoder::new(self.encoding(&key, label.as_deref())?, texts);
        let parse =
            |line: &[u8]| parse_list(&SourceFile::in_encoding("", line.into(), encoder.written));
        let remarks = self.remarks(&format!("{noun}_comments"), others, encoder, parse)?;
        let mut read = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            self.check_limit(entry.number as f64, || format!("{key}[{index}].number"))?;
            let file = encoder.encode(entry.stored_text());
            let again = parse(&entry_line(entry.number, &file.bytes)).items.into_iter().next();
            let Some(again) = again.filter(|again| again.file == file) else {
                let message = msg!("json-file-name", file = quoted(&entry.file));
                return Err(self.wrong(format!("{key}[{index}].file"), message));
            };
            read.push(Entry { line: entry.line, ..again });
        }
        let text = layout(&read, &remarks);
        // An empty list has a code page, and a list that is not there has none.
        Ok((!text.is_empty() || label.is_some()).then(|| self.file(&key, text, encoder)))
    }
}
