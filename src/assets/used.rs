//! Which entries of its lists a route needs, for the outputs that pack nothing else.

use std::collections::HashSet;

use super::SIGNAL_TEXTURES;
use crate::{route::List, syntax::Entry};
use crate::{
    route::RouteFiles,
    syntax::{Body, Record},
};

/// The texture numbers and the sound numbers.
#[derive(Default)]
pub(crate) struct Used([HashSet<i64>; 2]);

impl Used {
    /// A line that cannot be read counts too, so that its bitmap is there once it is mended.
    pub fn by(route: &RouteFiles) -> Self {
        let mut used = Self::default();
        route.records().iter().for_each(|record| used.add(record));
        for unread in route.parsed.unread(&route.source) {
            if let Some(record) = unread.likely_record() {
                used.add(&record);
                continue;
            }
            let words = unread.text.shown.split(|c: char| c.is_whitespace() || ",;".contains(c));
            let numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).collect();
            used.0.iter_mut().for_each(|used| used.extend(&numbers));
        }
        used
    }

    fn add(&mut self, record: &Record) {
        let [textures, sounds] = &mut self.0;
        match &record.body {
            Body::Polygon(polygon) => _ = textures.insert(polygon.texture.0),
            Body::Sprite(sprite) => _ = textures.insert(sprite.texture.0),
            // Which of them the game takes for an aspect is only our reading, so all are kept.
            Body::Semaphore(_) => textures.extend(SIGNAL_TEXTURES),
            Body::Sound { sound, .. } => _ = sounds.insert(sound.id.0),
            _ => {}
        }
    }

    pub fn has(&self, list: &List, entry: &Entry) -> bool {
        self.0[list.kind as usize].contains(&entry.number) && list.get(entry.number) == Some(entry)
    }

    /// Of both lists.
    pub fn entries<'a>(&'a self, route: &'a RouteFiles) -> impl Iterator<Item = &'a Entry> {
        let lists = route.lists().into_iter();
        lists.flat_map(|list| list.entries().iter().filter(|entry| self.has(list, entry)))
    }
}
