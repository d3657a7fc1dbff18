//! A route's files: finding them in a folder or a zip, the two lists, and the stored JSON form.

mod archive;
mod list;
mod locate;
mod record_json;
#[cfg(test)]
mod record_schema;
mod shelf;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub(crate) use list::{List, ListFile, ListKind};
pub(crate) use locate::{Located, choose, locate};
pub(crate) use record_json::RecordJson;
pub(crate) use shelf::{Lookup, Shelf, ShelvedFile, name_parts};

use crate::{
    base::{Result, Source},
    syntax::{Entry, Parsed, Record, layout, parse_list, parse_route},
};

pub(crate) const ROUTE_FILE: &str = "trasa.dat";
pub(crate) const SKY_FILE: &str = "obloczki.bmp";

/// Where to look for a route's files, beyond the route's own folder.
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
}

/// Where the text of a route came from, which decides whether it can be edited in place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Home {
    File(PathBuf),
    Zip,
    Json,
    /// Standard input, or a caller's bytes.
    Memory,
}

#[derive(Debug)]
pub(crate) struct RouteFiles {
    /// The name that tells it from others in its folder or zip.
    pub name: String,
    pub home: Home,
    pub source: Source,
    pub parsed: Parsed<Record>,
    pub textures: List,
    pub sounds: List,
    /// The route's own folder, then each `--assets`.
    shelves: Vec<Shelf>,
    asset_count: usize,
    pub has_neighbours: bool,
}

impl RouteFiles {
    pub fn open(path: &Path, options: &LoadOptions) -> Result<Self> {
        Self::load(choose(locate(path, options)?, path)?, options)
    }

    pub fn load(located: Located, options: &LoadOptions) -> Result<Self> {
        let Located { name, shelf, mut home, has_neighbours, .. } = located.clone();
        let mut source = located.read()?;
        let mut shelves = Vec::from_iter(shelf);
        for path in &options.assets {
            shelves.push(Shelf::for_assets(path)?);
        }
        let mut own_lists = [None, None];
        if stored::is_json(&source) {
            let texts = stored::read(&source)?;
            (source, own_lists, home) = (texts.route, [texts.textures, texts.sounds], Home::Json);
        }
        let [textures, sounds] = own_lists;
        Ok(Self {
            parsed: parse_route(source.bytes()),
            textures: List::open(
                ListKind::Textures,
                options.textures.as_deref(),
                textures,
                &shelves,
            )?,
            sounds: List::open(ListKind::Sounds, options.sounds.as_deref(), sounds, &shelves)?,
            name,
            home,
            source,
            shelves,
            asset_count: options.assets.len(),
            has_neighbours,
        })
    }

    pub fn records(&self) -> &[Record] {
        &self.parsed.items
    }

    /// Drops the records that are not `kept`, each with the comments on its line and just above it.
    pub fn keep(&mut self, kept: &[bool]) {
        let Parsed { items, comments, problems } = &mut self.parsed;
        let stays = |line: u32| {
            kept.get(items.partition_point(|record| record.line < line)) != Some(&false)
        };
        comments.retain(|comment| stays(comment.line));
        problems.retain(|problem| stays(self.source.line_of(problem.span.start())));
        let mut kept = kept.iter();
        items.retain(|_| kept.next() == Some(&true));
    }

    pub fn lists(&self) -> [&List; 2] {
        [&self.textures, &self.sounds]
    }

    /// One for each of its text files whose code page was guessed.
    pub fn guess_notices(&self) -> impl Iterator<Item = String> {
        let lists = self.lists().into_iter().filter_map(|list| Some(&list.file.as_ref()?.source));
        std::iter::once(&self.source).chain(lists).filter_map(Source::guess_notice)
    }

    /// Whether other routes use this list too: it is borrowed from `--assets`, or this route was
    /// found with others in its folder.
    pub fn shares(&self, list: &List) -> bool {
        let is_borrowed = || {
            let own = &self.shelves[..self.shelves.len() - self.asset_count];
            let name = |shelves| Some(shelf::find(shelves, list.kind.usual_name()).found()?.name());
            let used = list.file.as_ref().map(|file| file.source.name());
            name(own).is_none() && name(&self.shelves).as_deref() == used
        };
        self.has_neighbours || is_borrowed()
    }

    /// Whether the file that was given as the route is really a list of textures or sounds.
    pub fn is_a_list(&self) -> bool {
        self.records().is_empty()
            && !self.parsed.problems.iter().any(|problem| problem.kind.is_malformed())
            && parse_list(&self.source).items.iter().any(Entry::names_media)
    }

    /// A file beside the route that holds such a list under another name.
    pub fn renamed_list(&self, kind: ListKind) -> Option<String> {
        let own = self.shelves[..self.shelves.len() - self.asset_count].first()?;
        let is_list = |name: &String| {
            let start = self.find(name).found().and_then(|file| file.read_start(4096).ok());
            let entries = parse_list(&Source::new("", start.unwrap_or_default())).items;
            entries.iter().any(|entry| entry.file.to_lowercase().ends_with(kind.extension()))
        };
        // Each of a thousand routes in one folder would otherwise read them all.
        own.names().into_iter().filter(|name| name.ends_with(".dat")).take(16).find(is_list)
    }

    /// Seeks a bitmap or a sound by its DOS name.
    pub fn find(&self, name: &str) -> Lookup {
        shelf::find(&self.shelves, name)
    }

    /// The route file as the game needs it: plain apostrophes, one record a line, CRLF.
    pub fn canonical(&self) -> Source {
        let records = self.records().iter().map(|record| (record.line, record));
        let text = layout(records, &self.parsed.remarks(&self.source));
        Source::encoded(self.source.name(), &text, self.source.encoding())
    }

    /// Its files on disk, which no output may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        let route = match &self.home {
            Home::File(path) => Some(path.clone()),
            _ => None,
        };
        let lists = self.lists().into_iter().filter_map(|list| list.file.as_ref()?.path.clone());
        let media = self.media().into_iter().filter_map(|(_, file)| file.path().map(PathBuf::from));
        route.into_iter().chain(lists).chain(media).collect()
    }

    /// The sky and every listed bitmap and sound that is there, each once, with the folders
    /// and the file that its name is made of.
    pub fn media(&self) -> Vec<(Vec<&str>, ShelvedFile)> {
        let listed =
            self.lists().into_iter().flat_map(List::entries).map(|entry| entry.file.as_str());
        let mut seen = std::collections::HashSet::new();
        (listed.chain([SKY_FILE]))
            .filter_map(|name| Some((name_parts(name)?, self.find(name).found()?)))
            .filter(|(parts, _)| seen.insert(parts.join("/").to_lowercase()))
            .collect()
    }
}
