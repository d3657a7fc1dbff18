//! A route's files: finding them in a folder or a zip, the two lists, and the stored JSON form.

mod collection;
pub(crate) mod heading;
mod list;
mod list_choice;
mod locate;
mod manifest;
mod readme;
mod record_json;
#[cfg(test)]
mod record_schema;
mod source_map;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use list::{List, ListFile, ListKind, ListOrigin};
pub(crate) use locate::{Finder, Located, SNIFFED_BYTES, has_records, is_plan};
pub(crate) use manifest::{Checksum, MANIFEST_FILE, Made, Manifest, Written};
pub(crate) use record_json::RecordJson;
pub(crate) use source_map::{FileSpan, PackedMap, SourceLine, SourceMap};

use crate::{base::Span, syntax::Remark};
use crate::{
    base::{Encoding, Error, Message, Result, SourceFile, Text, all_of, msg, quoted},
    files::{File, Folder, Lookup, name_key},
    syntax::{Entry, Parsed, Record, layout, parse_list, parse_route_in_parallel},
};

pub(crate) const ROUTE_FILE: &str = "trasa.dat";
/// The plan that stands for a folder with no hand-edited route file.
pub(crate) const PLAN_FILE: &str = "line.toml";
/// The comment at the top of a route file that a plan made, below the line's name.
pub(crate) const BUILT_NOTICE: &str = "Built from a plan. Change that, and build it again.";
pub(crate) const SKY_FILE: &str = "obloczki.bmp";

/// Where to look for a route's files, beyond the route's own folder, and how to read them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Which route to take where a folder or a zip holds several: its file name.
    pub route: Option<String>,
    /// More folders or zips with lists, bitmaps and sounds, in the order they are searched.
    pub assets: Vec<PathBuf>,
    /// The texture list, if it is not called tekstury.dat.
    pub textures: Option<PathBuf>,
    /// The sound list, if it is not called dzwieki.dat.
    pub sounds: Option<PathBuf>,
    /// The code page of the route file and its lists. Without it, each one's is guessed.
    pub encoding: Option<Encoding>,
}

/// One of a route's three text files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TextFile {
    /// trasa.dat, with the records.
    Route,
    /// tekstury.dat.
    Textures,
    /// dzwieki.dat.
    Sounds,
}

impl TextFile {
    pub(crate) const ALL: [Self; 3] = [Self::Route, Self::Textures, Self::Sounds];
}

/// Where the text of a route came from, which decides whether it can be edited in place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    File(PathBuf),
    Zip,
    Json,
    /// It was built in memory.
    Plan,
    /// A pipe, or a caller's bytes.
    Memory,
}

#[derive(Clone, Debug)]
pub(crate) struct RouteFiles {
    /// The name that tells it from others in its folder or zip.
    pub name: String,
    pub origin: Origin,
    pub source: SourceFile,
    pub parsed: Parsed<Record>,
    pub sources: Arc<SourceMap>,
    pub textures: List,
    pub sounds: List,
    own_folder: Option<Folder>,
    /// Its own folder, then the assets.
    folders: Vec<Folder>,
    /// Whether other routes were found in its folder.
    pub has_neighbours: bool,
    /// The plan that it was built from, and the files that the plan names.
    plan_paths: Vec<PathBuf>,
    /// The name of the plan in its folder, which the user may have meant.
    pub hidden_plan: Option<String>,
    /// Says so if the code page of the plan that it was built from was guessed.
    pub plan_guess: Option<Message>,
    /// What the plan that it was built from calls the line.
    pub line_name: Option<String>,
    /// Those that its JSON holds.
    stored_readmes: Vec<File>,
}

impl RouteFiles {
    pub fn load(
        located: Located,
        assets: Vec<Folder>,
        options: &LoadOptions,
        finder: &Finder,
    ) -> Result<Self> {
        let Located { name, folder: own_folder, mut origin, has_neighbours, hidden_plan, .. } =
            located.clone();
        let mut source = located.read()?;
        let (mut stored_lists, mut stored_readmes) = ([None, None], Vec::new());
        if stored::is_json(&source) {
            let texts = stored::read(&source, options.encoding)?;
            (source, stored_lists, stored_readmes, origin) =
                (texts.route, [texts.textures, texts.sounds], texts.readmes, Origin::Json);
        } else {
            source = source.declared(options.encoding);
        }
        let folders: Vec<Folder> = own_folder.iter().cloned().chain(assets).collect();
        let search = list_choice::Search {
            route_name: &name,
            own_folder: own_folder.as_ref(),
            folders: &folders,
        };
        let open = |kind, named: &Option<PathBuf>, stored| match (named, stored) {
            (Some(path), _) => List::read(kind, search.named(path, finder), options.encoding),
            (None, Some(source)) => Ok(List::stored(kind, source)),
            (None, None) => List::read(kind, search.choose(kind)?, options.encoding),
        };
        let [textures, sounds] = stored_lists;
        Ok(Self {
            parsed: parse_route_in_parallel(source.bytes()),
            textures: open(ListKind::Textures, &options.textures, textures)?,
            sounds: open(ListKind::Sounds, &options.sounds, sounds)?,
            name,
            origin,
            source,
            own_folder,
            folders,
            has_neighbours,
            sources: Arc::default(),
            plan_paths: Vec::new(),
            hidden_plan,
            plan_guess: None,
            line_name: None,
            stored_readmes,
        })
    }

    /// The same files, known to be the result of a plan.
    pub fn built_from(
        self,
        name: String,
        plan_paths: Vec<PathBuf>,
        plan_guess: Option<Message>,
        sources: SourceMap,
    ) -> Self {
        Self { name, origin: Origin::Plan, plan_paths, plan_guess, sources: sources.into(), ..self }
    }

    pub fn records(&self) -> &[Record] {
        &self.parsed.items
    }

    /// Drops the records that are not `kept`, each with the comments on its line and just above it.
    /// `is_inside` judges an unread line, as [`Self::keeps_unread`] has it.
    pub fn keep(&mut self, kept: &[bool], is_inside: impl Fn(&Record) -> bool) {
        let unread = self.parsed.unread(&self.source).into_iter();
        let judged = unread.map(|it| (it.line, self.keeps_unread(&it, kept, &is_inside)));
        let judged: HashMap<u32, bool> = judged.collect();
        let (Parsed { items, comments, problems, skipped }, source) =
            (&mut self.parsed, &self.source);
        let stays = |span: Span| {
            let line = source.line_of(span.start());
            let owner = items.partition_point(|it| source.line_of(it.span.end() - 1) < line);
            judged.get(&line).or(kept.get(owner)) != Some(&false)
        };
        let is_heading = |span| {
            [heading::CREDIT, heading::ORIGIN]
                .iter()
                .any(|it| heading::words(source, span, it).is_some())
        };
        comments.retain(|comment| stays(comment.span) || is_heading(comment.span));
        problems.retain(|problem| stays(problem.span));
        skipped.retain(|&span| stays(span));
        let mut kept = kept.iter();
        items.retain(|_| kept.next() == Some(&true));
    }

    /// Whether an unread line belongs to a stretch, of which these records are `kept`. Where its own
    /// place cannot be told, it goes with either of its neighbours.
    pub fn keeps_unread(
        &self,
        unread: &Remark,
        kept: &[bool],
        is_inside: impl Fn(&Record) -> bool,
    ) -> bool {
        let next = self.records().partition_point(|record| record.line < unread.line);
        match unread.likely_record().filter(|record| !record.steers()) {
            Some(record) => is_inside(&record),
            None => kept[next.saturating_sub(1)..kept.len().min(next + 1)].contains(&true),
        }
    }

    /// The file, the number and the text of a line of the route file, as its author wrote it.
    pub fn written(&self, line: u32) -> (&SourceFile, u32, String) {
        let (source, line) = (
            self.sources.locate(TextFile::Route, line).map_or(&self.source, |it| it.0),
            self.sources.line(line).line,
        );
        (source, line, source.text(source.line_span(line)).trim().into())
    }

    /// The indices of the records that a line makes: one in a route file, and any number in a plan
    /// or in the `part` of it. There is at least one.
    pub fn records_on(&self, part: Option<&str>, line: u32) -> Result<Vec<usize>> {
        let files = match &self.sources.files[..] {
            [] => std::slice::from_ref(&self.source),
            files => files,
        };
        let key = |name: &str| format!("/{}", name_key(&name.replace('\\', "/")));
        let is_meant =
            |file: &&SourceFile| part.is_none_or(|it| key(file.name()).ends_with(&key(it)));
        let file = files.iter().find(is_meant).ok_or_else(|| {
            let name = quoted(part.unwrap_or_default());
            Error::usage(msg!("no-such-part", name, files = all_of(files)))
        })?;
        let lines = self.records().iter().enumerate().filter_map(|(index, record)| {
            let (source, span) = self
                .sources
                .locate(TextFile::Route, record.line)
                .unwrap_or((&self.source, record.span));
            let lines = || source.line_of(span.start())..=source.line_of(span.end());
            std::ptr::eq(source, file).then(|| (index, lines()))
        });
        let on_it = lines.clone().filter(|(_, lines)| lines.contains(&line));
        let found = Vec::from_iter(on_it.map(|(index, _)| index));
        if found.is_empty() {
            let starts = lines.map(|(_, lines)| *lines.start());
            let near = starts.min_by_key(|&near| (near < line, near.abs_diff(line))).unwrap_or(0);
            return Err(Error::usage(msg!("no-record-on-line", file, line, near)));
        }
        Ok(found)
    }

    pub fn lists(&self) -> [&List; 2] {
        [&self.textures, &self.sounds]
    }

    /// None for a list that the route does not have.
    pub fn text(&self, file: TextFile) -> Option<&SourceFile> {
        match file {
            TextFile::Route => Some(&self.source),
            TextFile::Textures => self.textures.file.as_ref().map(|file| &file.source),
            TextFile::Sounds => self.sounds.file.as_ref().map(|file| &file.source),
        }
    }

    /// Where a text file can be written back; none in a zip, in JSON or from a pipe.
    pub fn path(&self, file: TextFile) -> Option<&Path> {
        match (file, &self.origin) {
            (TextFile::Route, Origin::File(path)) => Some(path),
            (TextFile::Route, _) | (_, Origin::Plan) => None,
            (TextFile::Textures, _) => self.textures.file.as_ref()?.path.as_deref(),
            (TextFile::Sounds, _) => self.sounds.file.as_ref()?.path.as_deref(),
        }
    }

    /// Replaces one text file, and parses it again.
    pub fn set_text(&mut self, file: TextFile, source: SourceFile) {
        self.sources = Arc::default();
        match file {
            TextFile::Route => {
                (self.parsed, self.source) = (parse_route_in_parallel(source.bytes()), source)
            }
            TextFile::Textures => self.textures.set_text(source),
            TextFile::Sounds => self.sounds.set_text(source),
        }
    }

    /// Whether other routes may use this list too.
    pub fn shares(&self, list: &List) -> bool {
        match list.origin {
            ListOrigin::Assets => true,
            ListOrigin::NamedAfterRoute => false,
            ListOrigin::Own => self.has_neighbours,
        }
    }

    /// Whether the file that was given as the route is really a list of textures or sounds.
    pub fn is_a_list(&self) -> bool {
        self.records().is_empty()
            && !self.parsed.problems.iter().any(|problem| problem.kind.is_malformed())
            && parse_list(&self.source).items.iter().any(Entry::names_media)
    }

    /// The name of a file beside the route that holds such a list, and belongs to no other route.
    pub fn renamed_list(&self, kind: ListKind) -> Option<String> {
        list_choice::unclaimed(self.own_folder.as_ref()?, kind).map(|file| file.file_name())
    }

    /// Seeks a bitmap or a sound by its listed name.
    pub fn find(&self, name: &Text) -> Lookup {
        Folder::find_in(&self.folders, name)
    }

    pub fn find_sky(&self) -> Lookup {
        self.find(&SKY_FILE.into())
    }

    /// These records as the game needs them: plain apostrophes, one record a line, CRLF. The
    /// route's comments and faulty lines stay as they are.
    pub fn canonical(&self, records: &[Record]) -> Vec<u8> {
        layout(records, &self.parsed.remarks(&self.source))
    }

    /// Its files outside any zip, which no output may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.origin == Origin::Plan {
            return self.plan_paths.clone();
        }
        let texts = TextFile::ALL.into_iter().filter_map(|file| self.path(file).map(PathBuf::from));
        let media = self.media().into_iter().filter_map(|(_, file)| file.path().map(PathBuf::from));
        texts.chain(media).collect()
    }

    /// The sky and every listed bitmap and sound that is there.
    pub fn media(&self) -> Vec<(String, File)> {
        self.media_named(self.lists().into_iter().flat_map(List::entries).map(|it| &it.file))
    }

    /// The sky and those of these files that are there, each once, with the name for a copy.
    pub fn media_named<'a>(&self, names: impl Iterator<Item = &'a Text>) -> Vec<(String, File)> {
        let lookups = names.map(|name| self.find(name)).chain([self.find_sky()]);
        let mut seen = HashSet::new();
        let found = lookups.filter_map(|lookup| match lookup {
            Lookup::Found(file, name) => seen.insert(name_key(&name)).then_some((name, file)),
            _ => None,
        });
        found.collect()
    }

    /// How many of its lists, its sky and these files come from the assets.
    pub fn borrowed_count<'a>(&self, names: impl Iterator<Item = &'a Text>) -> usize {
        let is_borrowed = |name: &str| {
            Folder::find_in(self.own_folder.as_slice(), &name.into()).found().is_none()
        };
        let lists = self.lists().into_iter().filter(|list| list.file.is_some());
        lists.filter(|list| list.origin == ListOrigin::Assets).count()
            + self.media_named(names).iter().filter(|(name, _)| is_borrowed(name)).count()
    }

    /// Each with the name for a copy.
    pub fn readmes(&self) -> Vec<(String, File)> {
        match (&self.origin, &self.own_folder) {
            (Origin::File(_) | Origin::Zip, Some(folder)) => {
                readme::find(folder, self.name.rsplit('/').next().unwrap_or_default())
            }
            _ => self.stored_readmes.iter().map(|file| (file.file_name(), file.clone())).collect(),
        }
    }
}
