//! Requests that edit, make or export a route. An edit only answers with new texts: the script keeps
//! their history, and opens the route again with them.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    opening::Opener,
    replies::{Edited, Imported, Line, Row},
    session::Session,
};
use crate::{
    ValidateOptions,
    api::{self, Amendment, Document, ImportRequest, Problem, starter, with_line},
    base::{Error, Result, Voice, msg},
};

/// A finding, by where it is.
#[derive(Deserialize)]
pub(super) struct Place {
    document: Document,
    line: u32,
    #[serde(default)]
    column: u32,
    #[serde(default)]
    rule: String,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(super) enum Request {
    /// Sets the edits for the next opening. Their bytes come with it, in this order.
    Use {
        lengths: Vec<(Document, usize)>,
    },
    /// Answered with the bytes that the files have.
    Original {
        document: Document,
    },
    /// Comes with an earlier text, the user's edit of that, and the files' later one. Answered with
    /// both changes in one text, if they do not clash.
    Merge {
        lengths: [usize; 2],
    },
    Amend {
        amendment: Amendment,
    },
    Line(Place),
    SetLine {
        document: Document,
        line: u32,
        text: String,
    },
    Fix(Place),
    FixAll,
    Starter,
    Import {
        path: PathBuf,
        request: ImportRequest,
    },
    Download {
        format: String,
        title: String,
    },
    Sequence,
    Changes,
}

fn split<'a>(bytes: &mut &'a [u8], length: usize) -> &'a [u8] {
    bytes.split_off(..length).unwrap_or_default()
}

fn edited(texts: impl IntoIterator<Item = (Document, Vec<u8>)>) -> (Value, Vec<u8>) {
    let (lengths, all): (_, Vec<_>) =
        texts.into_iter().map(|(document, saved)| ((document, saved.len()), saved)).unzip();
    (json!(Edited { lengths }), all.concat())
}

impl Request {
    pub fn handle(
        self,
        mut bytes: &[u8],
        opener: &mut Opener,
        session: Option<&Session>,
        voice: Voice,
    ) -> Result<(Value, Vec<u8>)> {
        let outdated = || Error::usage(msg!("edit-outdated"));
        let open = || session.ok_or_else(|| Error::usage(msg!("no-route-open")));
        let fix_at = |Place { document, line, column, rule }: &Place| {
            session?.route.fix_of(
                &session?.options.train,
                rule,
                document.text_file()?,
                (*line, *column),
            )
        };
        let plain = |reply: Value| (reply, Vec::new());
        Ok(match self {
            Self::Use { lengths } => {
                let texts = lengths
                    .into_iter()
                    .map(|(document, length)| (document, split(&mut bytes, length).to_vec()));
                opener.reader.edits = texts.collect();
                plain(Value::Null)
            }
            Self::Original { document } => {
                let source = opener.originals.get(&document);
                (
                    json!(source.is_some()),
                    source.map_or(Vec::new(), |it| it.saved_alike(it.bytes().to_vec())),
                )
            }
            Self::Merge { lengths } => {
                let [earlier, own] = lengths.map(|length| split(&mut bytes, length));
                diffy::merge_bytes(earlier, own, bytes)
                    .map_or(plain(json!(false)), |merged| (json!(true), merged))
            }
            Self::Amend { amendment } => {
                let (saved, made) = open()?.route.amended(&amendment)?;
                opener.made = made;
                edited([(Document::Route, saved)])
            }
            Self::Line(place) => {
                let source = opener
                    .text(place.document)
                    .filter(|it| (1..=it.line_of(it.bytes().len())).contains(&place.line));
                let text = source.map(|it| it.text(it.line_span(place.line)).into_owned());
                let near = session.filter(|_| place.document == Document::Route);
                let at_m = near
                    .and_then(|it| it.route.position_near_line(place.line))
                    .map(|at| at.metres());
                let is_fix_safe = fix_at(&place).map(|fix| fix.is_safe());
                plain(json!(text.map(|text| Line { text, is_fix_safe, at_m })))
            }
            Self::SetLine { document, line, text } => edited([(
                document,
                with_line(&opener.text(document).ok_or_else(outdated)?, line, &text)?,
            )]),
            Self::Fix(place) => {
                let fix = fix_at(&place).ok_or_else(outdated)?;
                let saved = open()?.route.with_fixes([&fix]).file_bytes(fix.text_file());
                edited(saved.map(|saved| (place.document, saved)))
            }
            Self::FixAll => {
                let (Session { route, options: run, .. }, mut options) =
                    (open()?, ValidateOptions::default());
                options.train = run.train.clone();
                let fixed = route.fixed_files(&route.check(&options, |_| true), &options);
                edited(fixed.into_iter().map(|it| (it.file.into(), it.saved)))
            }
            Self::Starter => (Value::Null, starter::plan(None, voice)),
            Self::Import { path, request } => import(opener, path, &request, voice),
            Self::Download { format, title } => {
                let Session { route, options, .. } = open()?;
                (Value::Null, route.download(&format, &title, &options.train, voice)?)
            }
            Self::Sequence => {
                let Session { route, options, stretch, .. } = open()?;
                let items = route
                    .sequence(&options.train)
                    .into_iter()
                    .filter(|it| it.at_m >= stretch.start.metres());
                let row = |it: api::sequence::Item| Row {
                    at_m: Some(it.at_m),
                    text: voice.say(&it.message),
                    kind: it.kind.name().into(),
                };
                plain(json!(Vec::from_iter(items.map(row))))
            }
            Self::Changes => {
                let changes = opener
                    .first
                    .as_ref()
                    .zip(session)
                    .map(|(first, it)| first.changes_to(&it.route));
                let row = |it: api::Change| Row {
                    at_m: it.place.map(|it| it.b_at_m),
                    text: voice.say(&it.message),
                    kind: json!(it.change).as_str().unwrap_or_default().into(),
                };
                plain(json!(Vec::from_iter(changes.into_iter().flatten().map(row))))
            }
        })
    }
}

fn import(
    opener: &Opener,
    path: PathBuf,
    request: &ImportRequest,
    voice: Voice,
) -> (Value, Vec<u8>) {
    let files = &opener.reader.files;
    let imported = api::import(files, &path, request, voice, &|_| ());
    let wanted = Vec::from_iter(files.take_wanted());
    let (reply, plan) = match imported {
        _ if !wanted.is_empty() => {
            (Imported { wanted: Some(wanted), ..Imported::default() }, String::new())
        }
        Ok(imported) => (Imported::default(), imported.plan),
        Err(error) => {
            let stations = api::station_names(files, &path).unwrap_or_default();
            (
                Imported {
                    problem: Some(Problem::of(&error, voice)),
                    stations,
                    ..Imported::default()
                },
                String::new(),
            )
        }
    };
    (json!(reply), plan.into())
}
