//! Decoded bitmaps and sounds, kept from one route to the next and from one reload to the next.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hasher},
    sync::{Arc, Mutex, PoisonError},
};

use super::Fault;
use crate::{
    base::{Message, ToArg, msg},
    files::File,
};

/// Past this many texels or samples, those that no route is using are dropped.
const MOST_KEPT: usize = 16 << 20;

pub(super) trait Media: Sized {
    /// What the limit on all of a route's files of this kind is called.
    fn limit() -> Message;

    /// It must fail quickly, with [`Media::past_limit`], if its size would be over `room`.
    fn decode(bytes: Vec<u8>, room: usize) -> Result<Self, Message>;

    /// In texels or samples.
    fn size(&self) -> usize;

    fn past_limit() -> Message {
        msg!("media-past-limit", limit = Self::limit())
    }
}

/// By name, each with a hash of the file. Times and sizes would miss two quick saves on a FAT disk.
#[derive(Debug)]
pub(super) struct Cache<T>(Mutex<HashMap<String, (u64, Arc<T>)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Media> Cache<T> {
    /// Reads a file, and decodes it unless it is unchanged. Its size is taken off `room`.
    pub fn load(&self, file: &File, room: &mut usize) -> Result<Arc<T>, Fault> {
        let bytes = file.read().map_err(|error| Fault::Unreadable(error.to_arg()))?;
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let (name, hash) = (file.name(), hasher.finish());
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let media = match files.get(&name) {
            Some((known, media)) if *known == hash => media.clone(),
            _ => Arc::new(T::decode(bytes, *room).map_err(|it| Fault::Unreadable(it.to_arg()))?),
        };
        *room = room
            .checked_sub(media.size())
            .ok_or_else(|| Fault::Unreadable(T::past_limit().to_arg()))?;
        files.insert(name, (hash, media.clone()));
        Ok(media)
    }

    pub fn trim(&self) {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A small file counts for more than its size, so that their number is bounded too.
        if files.values().map(|(_, media)| media.size().max(4096)).sum::<usize>() > MOST_KEPT {
            files.retain(|_, (_, media)| Arc::strong_count(media) > 1);
        }
    }
}
