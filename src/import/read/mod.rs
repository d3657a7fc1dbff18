//! Reads a map or a ride. Its format is told from its content, whatever the file is called.

mod corridor;
mod drawing;
mod elements;
mod json;
mod osm_xml;
mod pbf;
mod pbf_block;
mod tags;
mod xml;

use std::{
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    sync::atomic::{AtomicU64, Ordering},
};

use self::pbf::Pbf;
pub(super) use self::{
    corridor::Corridor,
    drawing::{Drawing, Fix},
    tags::{Building, Land, Rank, Tags, Waterway},
};
use super::place::Place;
use crate::{
    base::{Error, Result, file_name, fixed, interrupt, msg, quoted},
    files::{ReadSeek, is_zip},
};

/// Packed or unpacked. The largest voivodeship's .osm.pbf is a third of this.
pub(crate) const MOST_MAP_BYTES: u64 = 1 << 30;

/// A point, some lines, or the outlines of an area, which may be in pieces.
pub(super) struct Feature<Point = Place> {
    pub tags: Tags,
    pub parts: Vec<Vec<Point>>,
}

pub(super) enum Source {
    Map(Map),
    Drawing(Drawing),
}

pub(super) struct Map {
    /// All the railway, and all else unless that is still in the file.
    pub features: Vec<Feature>,
    rest: Option<Pbf>,
}

impl Source {
    fn map(features: Vec<Feature>) -> Self {
        Self::Map(Map { features, rest: None })
    }
}

/// Tells what share of the reading is done.
pub(super) struct Progress<'a> {
    report: &'a (dyn Fn(f64) + Sync),
    done: AtomicU64,
    total: AtomicU64,
}

impl<'a> Progress<'a> {
    pub fn new(report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { report, done: 0.into(), total: 1.into() }
    }

    fn expect(&self, total: u64) {
        self.total.store(total.max(1), Ordering::Relaxed);
    }

    fn advance(&self, more: u64) {
        let done = self.done.fetch_add(more, Ordering::Relaxed) + more;
        (self.report)((done as f64 / self.total.load(Ordering::Relaxed) as f64).min(1.0));
    }
}

/// A reader that counts towards the progress, and stops at the limit or at Ctrl-C.
struct Watched<'a, R> {
    inner: R,
    progress: Option<&'a Progress<'a>>,
    bytes: u64,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        let count = self.inner.read(buffer)?;
        self.bytes += count as u64;
        self.progress.inspect(|progress| progress.advance(count as u64));
        if self.bytes > MOST_MAP_BYTES { Err(msg!("map-unpacks-large").into()) } else { Ok(count) }
    }
}

pub(super) fn read(name: &str, mut file: Box<dyn ReadSeek>, progress: &Progress) -> Result<Source> {
    let bytes = file.seek(SeekFrom::End(0)).map_err(|cause| Error::reading(name, cause))?;
    if bytes > MOST_MAP_BYTES {
        return Err(Error::limit(msg!("map-too-large", name = file_name(name))));
    }
    progress.expect(bytes);
    let source = unpacked(file, progress).map_err(|cause| failure(name, cause))?;
    match &source {
        Source::Map(map) => {
            check_places(name, map.features.iter().flat_map(|it| it.parts.concat()))
        }
        Source::Drawing(Drawing { lines, points, .. }) => {
            let fixes = lines.iter().flatten().map(|fix| fix.place);
            check_places(name, fixes.chain(points.iter().map(|point| point.1)))
        }
    }
    .map(|()| source)
}

/// With the advice of a cause of our own.
fn failure(name: &str, cause: io::Error) -> Error {
    let own = cause.get_ref().and_then(|inner| inner.downcast_ref::<Error>());
    let help = match own {
        Some(own) => Some(own.diagnostic().message.part("help")),
        None => (cause.kind() == io::ErrorKind::UnexpectedEof).then(|| msg!("map-fetch-again")),
    };
    Error::reading(name, cause).help(help)
}

fn unpacked(mut file: Box<dyn ReadSeek>, progress: &Progress) -> io::Result<Source> {
    let mut start = Vec::new();
    file.rewind()?;
    file.by_ref().take(16).read_to_end(&mut start)?;
    file.rewind()?;
    let watched = |inner| Watched { inner, progress: Some(progress), bytes: 0 };
    match start[..] {
        _ if start.get(6..15) == Some(b"OSMHeader") => {
            let mut pbf = Pbf::open(file)?;
            Ok(Source::Map(Map { features: pbf.railway(progress)?, rest: Some(pbf) }))
        }
        [0x1f, 0x8b, ..] => {
            let inner = flate2::read::MultiGzDecoder::new(watched(file));
            text(&mut Watched { inner, progress: None, bytes: 0 })
        }
        [b'B', b'Z', b'h', ..] => Err(msg!("map-bzip").into()),
        // Google Earth's .kmz.
        _ if is_zip(&start) => {
            let mut zip = zip::ZipArchive::new(file).map_err(|_| msg!("map-damaged"))?;
            let is_kml = |index: &usize| {
                let name = zip.name_for_index(*index).and_then(Result::ok);
                name.is_some_and(|name| name.to_lowercase().ends_with(".kml"))
            };
            let index = (0..zip.len()).find(is_kml).ok_or(msg!("map-unknown-format"))?;
            text(&mut Watched { inner: zip.by_index(index)?, progress: None, bytes: 0 })
        }
        _ => text(&mut watched(file)),
    }
}

fn text(file: &mut dyn Read) -> io::Result<Source> {
    let mut file = BufReader::with_capacity(1 << 16, file);
    // This passes over a mark of byte order, and the zeros of UTF-16.
    match file.fill_buf()?.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'<') => xml::read(file, |first| match first {
            "osm" => Some(Box::<osm_xml::OsmReader>::default()),
            "gpx" | "kml" => Some(Box::<drawing::DrawingReader>::default()),
            _ => None,
        }),
        Some(b'{') => json::read(file),
        _ => Err(msg!("map-unknown-format").into()),
    }
}

/// Overpass ends its answer properly even when it gave up half way.
fn check_remark(remark: &str) -> io::Result<()> {
    if remark.contains("error") {
        Err(msg!("map-overpass-failed", remark = quoted(remark)).into())
    } else {
        Ok(())
    }
}

fn check_places(name: &str, mut places: impl Iterator<Item = Place>) -> Result<()> {
    let Some(place) = places.find(|place| !place.is_on_earth()) else { return Ok(()) };
    let name = file_name(name);
    Err(Error::usage(if place.swapped().is_on_earth() {
        msg!("map-swapped", name, lat = fixed(place.degrees().y, 1))
    } else {
        msg!("map-off-earth", name)
    }))
}

impl Map {
    /// What may be seen from within a corridor.
    pub fn around(
        self,
        name: &str,
        corridor: &Corridor,
        progress: &Progress,
    ) -> Result<Vec<Feature>> {
        let mut features = self.features;
        if let Some(pbf) = self.rest {
            features.extend(pbf.around(corridor, progress).map_err(|cause| failure(name, cause))?);
            check_places(name, features.iter().flat_map(|it| it.parts.concat()))?;
        }
        features.retain(|it| {
            it.tags.is_wanted() && corridor.may_meet(it.parts.iter().flatten().copied())
        });
        Ok(features)
    }
}
