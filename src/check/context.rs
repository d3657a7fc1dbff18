//! The data available to rules, and the places that a finding can point to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use super::ground;
use crate::{
    assets::{BitmapInfo, Fault, MediaCache, Sounds, Textures},
    base::{Message, Position, SourceFile, Span},
    route::{List, ListKind, RouteFiles, SKY_FILE, SourceLine, TextFile},
    syntax::{
        Body, Comment, Entry, Field, Polygon, Problem, ProblemKind, Record, Remark, RemarkKind,
        SoundId, Surface, TextureId,
    },
    train::Train,
    world::{
        Face, RecordId, Signal, World,
        shape::{self, Plane},
    },
};

pub(crate) struct Context<'a> {
    pub files: &'a RouteFiles,
    pub world: &'a World,
    pub train: &'a Train,
    textures: &'a OnceLock<Arc<Textures>>,
    cache: &'a MediaCache,
    planes: OnceLock<Vec<Option<Plane>>>,
    not_convex: OnceLock<Vec<(&'a Face, Plane)>>,
    ground: OnceLock<Vec<&'a Face>>,
    uses: OnceLock<[BTreeMap<i64, Use<'a>>; 2]>,
    extra_field_lines: OnceLock<BTreeSet<u32>>,
}

/// A texture or sound number that records use.
pub(super) struct Use<'a> {
    pub first: &'a Record,
    /// The first record for which index 0 of the bitmap is clear.
    pub first_keyed: Option<&'a Record>,
    pub count: usize,
    /// Why its file failed to load.
    pub fault: Option<Fault>,
    /// The sound's format, if the game may be unable to play it.
    pub sound_oddity: Option<Message>,
}

/// One of the route's text files: trasa.dat or a list.
#[derive(Clone, Copy)]
pub(super) struct ParsedText<'a> {
    pub source: &'a SourceFile,
    pub problems: &'a [Problem],
    pub comments: &'a [Comment],
}

/// What a finding points at. It is cheap to make; the spans are worked out only if it is listed.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    /// The record's tag.
    Record(&'a Record),
    Field(&'a Record, Field),
    Text(&'a SourceFile, Span),
    File(&'a SourceFile),
    /// The route file, which lacks this list.
    MissingList(ListKind),
}

impl<'a> Context<'a> {
    /// The bitmaps are loaded into `textures` only if a rule asks for them.
    pub fn new(
        files: &'a RouteFiles,
        world: &'a World,
        textures: &'a OnceLock<Arc<Textures>>,
        cache: &'a MediaCache,
        train: &'a Train,
    ) -> Self {
        let (planes, not_convex, ground, uses, extra_field_lines) = Default::default();
        Self {
            files,
            world,
            train,
            textures,
            cache,
            planes,
            not_convex,
            ground,
            uses,
            extra_field_lines,
        }
    }

    pub(super) fn textures(&self) -> &'a Textures {
        self.textures.get_or_init(|| Textures::load(self.files, self.cache).into()).as_loaded()
    }

    pub(super) fn records(&self) -> &'a [Record] {
        self.files.records()
    }

    pub(super) fn record(&self, origin: RecordId) -> &'a Record {
        &self.records()[origin.index()]
    }

    pub(super) fn at(&self, origin: RecordId) -> Place<'a> {
        Place::Record(self.record(origin))
    }

    /// A line of the route file, as a message names it.
    pub(super) fn line(&self, line: u32) -> SourceLine {
        self.files.sources.line(line)
    }

    /// The line on which a finding is best seen, and where the train passes it: of its own record,
    /// or else of the first record that uses its list entry or needs its missing list.
    pub(super) fn whereabouts(&self, place: Place) -> Option<(Option<u32>, Position)> {
        let of = |record: &Record| (Some(record.line), self.world.position_of(record));
        let (source, span) = match place {
            Place::Record(record) | Place::Field(record, _) => return Some(of(record)),
            Place::MissingList(kind) => {
                return self
                    .uses(kind)
                    .values()
                    .map(|it| it.first)
                    .min_by_key(|it| it.line)
                    .map(of);
            }
            Place::File(_) => return None,
            Place::Text(source, span) => (source, span),
        };
        let line = source.line_of(span.start());
        let list = match self.text_file(source) {
            TextFile::Textures => &self.files.textures,
            TextFile::Sounds => &self.files.sounds,
            TextFile::Route => {
                let records = self.records();
                let next = records.partition_point(|it| source.line_of(it.span.end() - 1) < line);
                return match records.get(next) {
                    Some(record) if record.line <= line => Some(of(record)),
                    _ => Some((None, self.place_of_unread(line, next)?)),
                };
            }
        };
        let entries = list.entries();
        let entry = &entries[entries.binary_search_by_key(&line, |entry| entry.line).ok()?];
        Some(of(self.uses(list.kind).get(&entry.number)?.first))
    }

    /// From what can be made of the line, or from its km, or else from the record next to it.
    fn place_of_unread(&self, line: u32, next: usize) -> Option<Position> {
        let source = &self.files.source;
        let span = source.line_span(line);
        let text = source.copy(Span::new(span.start(), span.end().min(span.start() + 4096)));
        let mut words = text.shown.split([' ', '\t', ';']).filter(|word| !word.is_empty());
        let is_tagged = words.next().is_some_and(|tag| !tag.starts_with(char::is_alphanumeric));
        let km = words.next().filter(|_| is_tagged).and_then(|km| km.parse::<i32>().ok());
        let likely = Remark { line, text, kind: RemarkKind::Unread }.likely_record();
        let of = |record: &Record| self.world.position_of(record);
        (likely.as_ref().map(of))
            .or(km.map(|km| Position::from_units(km.into())))
            .or_else(|| self.records().get(next.saturating_sub(1)).map(of))
    }

    pub(super) fn polygons(&self) -> impl Iterator<Item = (&'a Record, &'a Polygon)> {
        self.records().iter().filter_map(|record| Some((record, record.polygon()?)))
    }

    /// Each face with its plane; none if it has no area.
    pub(super) fn faces(&self) -> impl Iterator<Item = (&'a Face, Option<&Plane>)> {
        let planes = self
            .planes
            .get_or_init(|| self.world.faces.iter().map(|face| Plane::of(&face.corners)).collect());
        self.world.faces.iter().zip(planes.iter().map(Option::as_ref))
    }

    /// The faces that have an area.
    pub(super) fn solid_faces(&self) -> impl Iterator<Item = (&'a Face, &Plane)> {
        self.faces().filter_map(|(face, plane)| Some((face, plane?)))
    }

    /// The faces that have an area, and are concave or cross themselves, however slightly.
    pub(super) fn not_convex_faces(&self) -> &[(&'a Face, Plane)] {
        self.not_convex.get_or_init(|| {
            let faces = self.solid_faces().map(|(face, plane)| (face, *plane));
            faces.filter(|(face, plane)| !shape::is_convex(&face.corners, plane, 1e-6)).collect()
        })
    }

    /// The faces below the driver's eye, by km.
    pub(super) fn ground(&self) -> &[&'a Face] {
        self.ground.get_or_init(|| ground::faces(self.world))
    }

    /// The semaphores that are not dark on the approach, in the order in which the train meets them.
    pub(super) fn lit_signals(&self) -> Vec<&'a Signal> {
        self.world.signals.iter().filter(|signal| !signal.first_aspect().is_dark()).collect()
    }

    /// Which of the route's files this is.
    pub(super) fn text_file(&self, source: &SourceFile) -> TextFile {
        let is_it =
            |file: &TextFile| self.files.text(*file).is_some_and(|own| std::ptr::eq(own, source));
        TextFile::ALL.into_iter().find(is_it).unwrap_or(TextFile::Route)
    }

    pub(super) fn text_files(&self) -> impl Iterator<Item = ParsedText<'a>> + use<'a> {
        let RouteFiles { source, parsed, .. } = self.files;
        let lists = self.files.lists().into_iter().filter_map(|list| list.file.as_ref());
        let lists = lists.map(|list| ParsedText {
            source: &list.source,
            problems: &list.parsed.problems,
            comments: &list.parsed.comments,
        });
        [ParsedText { source, problems: &parsed.problems, comments: &parsed.comments }]
            .into_iter()
            .chain(lists)
    }

    /// What the parser found, in the route and in both lists.
    pub(super) fn problems(&self) -> impl Iterator<Item = (&'a SourceFile, &'a Problem)> + use<'a> {
        self.text_files()
            .flat_map(|file| file.problems.iter().map(move |problem| (file.source, problem)))
    }

    /// False if a fix could lose data. In a record with extra fields the values may be shifted, and
    /// re-encoding a UTF-16 file destroys any 8-bit text in it.
    pub(super) fn is_safe_to_fix(&self, place: Place) -> bool {
        match place {
            Place::Record(record) | Place::Field(record, _) => {
                !self.extra_field_lines().contains(&self.files.source.line_of(record.span.end()))
            }
            Place::File(source) => !self
                .problems()
                .any(|(of, problem)| std::ptr::eq(of, source) && is_8_bit_in_utf16(of, problem)),
            _ => true,
        }
    }

    fn extra_field_lines(&self) -> &BTreeSet<u32> {
        self.extra_field_lines.get_or_init(|| {
            let extra = self
                .files
                .parsed
                .problems
                .iter()
                .filter(|problem| problem.kind == ProblemKind::ExtraFields);
            extra.map(|problem| self.files.source.line_of(problem.span.start())).collect()
        })
    }

    /// Every entry of both lists.
    pub(super) fn entries(
        &self,
    ) -> impl Iterator<Item = (&'a List, &'a SourceFile, &'a Entry)> + use<'a> {
        let lists =
            self.files.lists().into_iter().filter_map(|list| Some((list, list.file.as_ref()?)));
        lists.flat_map(|(list, file)| {
            file.parsed.items.iter().map(move |entry| (list, &file.source, entry))
        })
    }

    /// Each bitmap that is in use and was read, with its name and the place to report it at.
    pub(super) fn bitmaps(&self) -> impl Iterator<Item = (Place<'a>, &'a str, &'a BitmapInfo)> {
        let listed = self.entries().filter_map(|(list, source, entry)| {
            let is_used = list.kind == ListKind::Textures && list.get(entry.number) == Some(entry);
            let status = self.textures().status(TextureId(entry.number)).filter(|_| is_used)?;
            Some((Place::Text(source, entry.file_span), &*entry.file.shown, status.as_ref().ok()?))
        });
        let sky = self.textures().sky_status.iter();
        listed.chain(sky.map(|info| (Place::File(&self.files.source), SKY_FILE, info)))
    }

    /// The entries whose files a record or a semaphore needs, each with its use and any load error.
    pub(super) fn needed_entries(&self) -> impl Iterator<Item = (Place<'a>, &'a Entry, &Use<'a>)> {
        let in_force =
            self.entries().filter(|(list, _, entry)| list.get(entry.number) == Some(entry));
        in_force.filter_map(|(list, source, entry)| {
            Some((
                Place::Text(source, entry.file_span),
                entry,
                self.uses(list.kind).get(&entry.number)?,
            ))
        })
    }

    /// By number. A semaphore uses the pictures of every aspect that it can show.
    pub(super) fn uses(&self, kind: ListKind) -> &BTreeMap<i64, Use<'a>> {
        &self.uses.get_or_init(|| self.count_uses())[kind as usize]
    }

    fn count_uses(&self) -> [BTreeMap<i64, Use<'a>>; 2] {
        let mut uses = [BTreeMap::new(), BTreeMap::new()];
        let mut sounds = Sounds::new(self.files, self.cache);
        let mut first_use = |kind: ListKind, number: i64, first: &'a Record| {
            let status = match kind {
                ListKind::Textures => match self.textures().status(TextureId(number)) {
                    Some(Err(fault)) => Err(fault.clone()),
                    _ => Ok(None),
                },
                ListKind::Sounds => sounds.load(SoundId(number)).map(|clip| clip.oddity.clone()),
            };
            Use {
                first,
                first_keyed: None,
                count: 0,
                sound_oddity: status.clone().unwrap_or(None),
                fault: status.err(),
            }
        };
        let mut count = |kind: ListKind, number: i64, record: &'a Record| {
            let entry = uses[kind as usize].entry(number);
            let used = entry.or_insert_with(|| first_use(kind, number, record));
            let is_keyed = kind == ListKind::Textures
                && record.polygon().is_none_or(|polygon| polygon.surface == Surface::Masked);
            used.first_keyed = used.first_keyed.or(is_keyed.then_some(record));
            used.count += 1;
        };
        for record in self.records() {
            match &record.body {
                Body::Polygon(polygon) => count(ListKind::Textures, polygon.texture.0, record),
                Body::Sprite(sprite) => count(ListKind::Textures, sprite.texture.0, record),
                Body::Sound { sound, .. } if sound.id != SoundId::STOP => {
                    count(ListKind::Sounds, sound.id.0, record)
                }
                _ => {}
            }
        }
        for signal in &self.world.signals {
            let mut pictures =
                [signal.first_aspect().textures(), signal.aspect.textures()].concat();
            pictures.sort();
            pictures.dedup();
            pictures
                .into_iter()
                .for_each(|id| count(ListKind::Textures, id.0, self.record(signal.origin)));
        }
        uses
    }
}

/// Detects 8-bit text in a UTF-16 file. Each pair of bytes decodes as one CJK character, so the
/// record parses as a stray line.
pub(super) fn is_8_bit_in_utf16(source: &SourceFile, problem: &Problem) -> bool {
    problem.kind == ProblemKind::StrayLine
        && source.marked_as.is_some_and(|encoding| encoding != encoding_rs::UTF_8)
        && source
            .text(problem.span)
            .encode_utf16()
            .filter(|unit| unit.to_le_bytes().iter().all(|byte| b"0123456789 \t".contains(byte)))
            .nth(1)
            .is_some()
}
