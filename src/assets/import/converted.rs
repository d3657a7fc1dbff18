//! A plan's pictures as bitmaps, kept from one build to the next, since a photo takes long to convert.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use glam::UVec2;

use super::Original;
use crate::base::Message;

/// The light on a wall that faces away from the sun.
const SHADE: f64 = 0.84;
/// Past this many, those that the last build did not use are dropped.
const MOST_KEPT: usize = 64;

#[derive(Debug)]
pub(crate) struct Converted {
    pub lit: Vec<u8>,
    pub shaded: Vec<u8>,
    pub size: UVec2,
    /// Its width over its height, before it was resized.
    pub proportion: f64,
}

/// A hash of the file, and the size that was asked for.
type Key = (u64, Option<UVec2>);

#[derive(Debug, Default)]
pub(crate) struct Conversions {
    hasher: RandomState,
    /// Each with whether it has been used since the last trim.
    kept: Mutex<HashMap<Key, (Arc<Converted>, bool)>>,
}

impl Conversions {
    /// With no `size`, it gets the game's nearest. The error is as for [`Original::decode`].
    pub fn convert(&self, file: Vec<u8>, size: Option<UVec2>) -> Result<Arc<Converted>, Message> {
        let key = (self.hasher.hash_one(&file), size);
        if let Some((converted, is_used)) = self.kept().get_mut(&key) {
            *is_used = true;
            return Ok(converted.clone());
        }
        let original = Original::decode(file)?;
        let size = size.unwrap_or_else(|| original.game_size());
        let picture = original.resized(size);
        let converted = Arc::new(Converted {
            lit: picture.to_bmp(None),
            shaded: picture.dimmed(SHADE).to_bmp(None),
            size,
            proportion: f64::from(original.size().x) / f64::from(original.size().y),
        });
        self.kept().insert(key, (converted.clone(), true));
        Ok(converted)
    }

    pub fn trim(&self) {
        let mut kept = self.kept();
        // A plan that could not be read used none, and will want them all once it is mended.
        let has_room = kept.len() <= MOST_KEPT || kept.values().all(|(_, is_used)| !is_used);
        kept.retain(|_, (_, is_used)| std::mem::take(is_used) || has_room);
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<Key, (Arc<Converted>, bool)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::import::Picture;

    #[test]
    fn a_picture_is_converted_again_only_if_it_has_changed_or_fallen_out_of_use() {
        let conversions = Conversions::default();
        let convert = |red: usize, size| {
            let file =
                Picture::from_fn(UVec2::splat(4), |_, _| [red as u8, 9, 9, 255]).to_bmp(None);
            conversions.convert(file, size).unwrap()
        };
        let first = Vec::from_iter((0..=MOST_KEPT).map(|red| convert(red, None)));
        assert_ne!(first[0].lit, first[1].lit);
        assert_eq!(convert(0, Some(UVec2::splat(2))).size, UVec2::splat(2));
        for _ in 0..3 {
            conversions.trim();
        }
        assert!(Arc::ptr_eq(&convert(0, None), &first[0]));
        conversions.trim();
        assert!(Arc::ptr_eq(&convert(0, None), &first[0]));
        assert!(!Arc::ptr_eq(&convert(1, None), &first[1]));
    }
}
