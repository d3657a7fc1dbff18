//! Telling the user when letters that they see depend on a guess at a code page.

use super::Route;
use crate::{base::Message, syntax::SectionKind};
use crate::{
    base::{Encoding, SourceFile},
    route::TextFile,
};

/// The part of a route's text that an output shows.
#[derive(Clone, Copy)]
pub(crate) enum Shown {
    Everything,
    StationNames,
    FileNames,
    /// A line of the route file.
    Line(u32),
}

impl Route {
    /// One for each file whose guessed letters are among these.
    pub(crate) fn guess_notices(&self, shown: Shown) -> Vec<Message> {
        let (files, world) = (&self.files, &self.world);
        let source = &files.source;
        match shown {
            Shown::Everything => {
                let texts = TextFile::ALL.into_iter().filter_map(|file| files.text(file));
                texts.filter_map(|text| text.guess_notice()).collect()
            }
            Shown::StationNames => {
                let zones = world.sections.of_kind(SectionKind::StopZone);
                let mut names = zones.filter_map(|zone| world.station_name(zone));
                Vec::from_iter(names.find_map(|name| source.guess_notice_for(name.as_bytes())))
            }
            Shown::FileNames => {
                let lists = files.textures.file.iter();
                let notices = lists.filter_map(|list| {
                    let mut names = list.parsed.items.iter().map(|entry| &entry.file.bytes);
                    names.find_map(|name| list.source.guess_notice_for(name))
                });
                notices.collect()
            }
            Shown::Line(line) => {
                let (source, _, text) = files.written(line);
                Vec::from_iter(source.guess_notice_for(text.as_bytes()))
            }
        }
    }

    /// The code page that was guessed for its route file, or else for a list.
    pub(crate) fn guessed_encoding(&self) -> Option<Encoding> {
        let mut texts = TextFile::ALL.into_iter().filter_map(|file| self.files.text(file));
        texts.find(|text| text.is_guessed()).map(SourceFile::encoding)
    }

    /// A plan's names are drawn into its bitmaps, so this one holds for every output.
    pub(crate) fn plan_guess_notice(&self) -> Option<&Message> {
        self.files.plan_guess.as_ref()
    }
}
