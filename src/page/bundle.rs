//! A route on its way to the page: a zip of just the files that it uses, with its settings.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{Findings, Problem, Translated};
use crate::{
    assets::Used,
    present::title,
    route::{RouteFiles, TextFile},
};
use crate::{
    base::{Error, Position, Result, SourceFile, msg, read_limited},
    files::{FileKind, FileSource, MemoryFiles, ZipFiles},
    replay::{CutEnd, ReplayOptions, Rules, RunFile},
    route::{LoadOptions, PLAN_FILE, PackedMap, ROUTE_FILE, SourceMap},
    train::Train,
};

const SETUP_FILE: &str = "setup.json";
/// The page reads the bundle as one file, so with its settings it must stay under that limit.
const MOST_ROUTE_BYTES: u64 = 200 << 20;
const MOST_PLAN_BYTES: u64 = 50 << 20;
const PLAN_FOLDER: &str = "plan";

#[derive(Default)]
pub(crate) struct Bundle {
    pub setup: Setup,
    files: Vec<(String, Vec<u8>)>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub title: Option<String>,
    /// The code page, unless the page would guess the same.
    encoding: Option<String>,
    /// Made where the route lies, since some are about its folder, which the page does not get.
    pub findings: Option<Translated<Findings>>,
    /// Why there is no route that can be used.
    pub problem: Option<Translated<Problem>>,
    /// Where the records of a plan came from.
    pub sources: PackedMap,
    /// The name of the plan's file, if the bundle has that too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan_name: Option<String>,
    /// Whether it is a stretch of a longer route, whose lists it still has.
    pub is_cut: bool,
    /// Where that stretch begins.
    pub from_m: f64,
    /// Where it ends, if the route goes on.
    pub cut_end: Option<CutEnd>,
    /// Where the camera is at first, if not there.
    pub at_m: Option<f64>,
    pub built_in_train: Option<String>,
    /// What `replay` must be given to play a drive to the same result.
    pub replay_flags: String,
}

/// A file that sets up the runs.
#[derive(Clone, Copy)]
pub(crate) enum Attachment {
    Train,
    Rules,
    Run,
}

impl Attachment {
    fn name(self) -> &'static str {
        match self {
            Self::Train => "train.toml",
            Self::Rules => "rules.toml",
            Self::Run => "ride.run",
        }
    }
}

impl Bundle {
    /// The text files keep their bytes and lines, unless the route `is_cut`.
    pub fn add_route(&mut self, route: &RouteFiles, is_cut: bool) -> Result<()> {
        let texts = TextFile::ALL.into_iter().filter_map(|file| route.text(file));
        let mut declared =
            texts.filter(|text| !text.is_guessed() && str::from_utf8(text.bytes()).is_err());
        self.setup.encoding = declared.next().map(|text| text.encoding().to_string());
        (self.setup.title, self.setup.is_cut) = (Some(title(route)), is_cut);

        // A stretch is written anew, and its reader is to be told the lines of the whole file.
        let whole =
            (is_cut && route.sources.files.is_empty()).then(|| SourceMap::of_itself(&route.source));
        self.setup.sources = whole.as_ref().unwrap_or(&route.sources).pack(route.records());
        let mut room = MOST_ROUTE_BYTES;
        let mut add = |name: &str, bytes: Vec<u8>| -> Result<()> {
            let too_large = || Error::limit(msg!("too-large-for-page"));
            room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
            let name = format!("route/{}", name.replace('\\', "/"));
            // A list may name a text file too.
            if !self.files.iter().take(3).any(|(taken, _)| taken.eq_ignore_ascii_case(&name)) {
                self.files.push((name, bytes));
            }
            Ok(())
        };
        let records =
            if is_cut { route.canonical(route.records()) } else { route.source.bytes().to_vec() };
        add(ROUTE_FILE, route.source.saved_alike(records))?;
        for list in route.lists() {
            if let Some(file) = &list.file {
                add(list.kind.usual_name(), file.source.saved_alike(file.source.bytes().to_vec()))?;
            }
        }
        // One that cannot be read is a finding, and gets a placeholder.
        let used = route.media_named(Used::by(route).entries(route).map(|entry| &entry.file));
        let mut media = used.into_iter().filter_map(|(name, file)| Some((name, file.read().ok()?)));
        media.try_for_each(|(name, bytes)| add(&name, bytes))
    }

    /// For `view`, whose page may edit the plan. A shared page does not get it.
    pub fn add_plan(&mut self, plan: &SourceFile, named: impl Iterator<Item = (String, Vec<u8>)>) {
        let own_name = plan.name().rsplit(['/', '\\']).next().unwrap_or_default();
        self.setup.plan_name = Some(own_name.into());
        let mut room = MOST_PLAN_BYTES;
        let all = [(PLAN_FILE.to_owned(), plan.saved_alike(plan.bytes().to_vec()))]
            .into_iter()
            .chain(named);
        for (name, bytes) in all {
            let name =
                format!("{PLAN_FOLDER}/{}", name.replace('\\', "/").trim_start_matches("./"));
            let is_new = !self.files.iter().any(|(taken, _)| taken.eq_ignore_ascii_case(&name));
            if let Some(left) = room.checked_sub(bytes.len() as u64).filter(|_| is_new) {
                room = left;
                self.files.push((name, bytes));
            }
        }
    }

    pub fn attach(&mut self, attachment: Attachment, bytes: Vec<u8>) {
        self.files.push((attachment.name().into(), bytes));
    }

    pub fn to_zip(&self, is_compressed: bool) -> io::Result<Vec<u8>> {
        let method =
            if is_compressed { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let setup = (SETUP_FILE.to_owned(), serde_json::to_vec(&self.setup)?);
        for (name, bytes) in [&setup].into_iter().chain(&self.files) {
            // A zip names the system that made it, and a page is to be the same on each.
            let options = SimpleFileOptions::default().system(zip::System::Unix);
            zip.start_file(name, options.compression_method(method))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// A bundle's settings. Its route is loaded as from any other zip.
#[derive(Default)]
pub(crate) struct Unpacked {
    pub setup: Setup,
    pub load: LoadOptions,
    pub replay: ReplayOptions,
}

impl Unpacked {
    /// The plan that [`Bundle::add_plan`] put in, with its files, under its own name.
    pub fn plan_files(&self, zip: &ZipFiles) -> Option<(PathBuf, MemoryFiles)> {
        let (own, mut files) =
            (PathBuf::from(self.setup.plan_name.as_ref()?), MemoryFiles::default());
        let mut unread = vec![PathBuf::new()];
        while let Some(path) = unread.pop() {
            let packed = Path::new(PLAN_FOLDER).join(&path);
            if zip.kind(&packed).ok()? == FileKind::Folder {
                unread.extend(zip.list(&packed).ok()?.into_iter().map(|name| path.join(name)));
            } else {
                let bytes = read_limited("", zip.open(&packed).ok()?, 0).ok()?;
                files.insert(if path == Path::new(PLAN_FILE) { &own } else { &path }, bytes);
            }
        }
        Some((own, files))
    }

    pub fn from_zip(zip: &ZipFiles) -> Result<Self> {
        let read = |name: &str| read_limited(name, zip.open(Path::new(name)).ok()?, 0).ok();
        let setup = read(SETUP_FILE).and_then(|json| serde_json::from_slice(&json).ok());
        let setup: Setup = setup.ok_or_else(|| Error::usage(msg!("damaged-page")))?;
        let text = |it: Attachment| read(it.name()).map(|bytes| SourceFile::new(it.name(), bytes));
        let train = text(Attachment::Train).as_ref().map(Train::from_source).transpose()?;
        let built_in = setup.built_in_train.as_deref().and_then(Train::built_in);
        Ok(Self {
            load: LoadOptions {
                route: Some(format!("route/{ROUTE_FILE}")),
                encoding: setup.encoding.as_deref().map(str::parse).transpose()?,
                ..LoadOptions::default()
            },
            replay: ReplayOptions {
                train: train.or(built_in).unwrap_or_default(),
                rules: text(Attachment::Rules)
                    .as_ref()
                    .map_or(Ok(Rules::default()), Rules::from_source)?,
                run_file: text(Attachment::Run).as_ref().map(RunFile::from_source).transpose()?,
                from: Position::from_metres(setup.from_m),
                cut_end: setup.cut_end,
                ..ReplayOptions::default()
            },
            setup,
        })
    }
}
