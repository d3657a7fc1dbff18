//! Guessing what each missing bitmap showed, from how the records use it and from its name.
//!
//! Some of a bitmap's uses are measured against the path. Each suggests a kind, the commonest wins,
//! and a typical use of that kind decides how the stand-in lies.

mod names;
mod polygons;
mod sprites;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::{
    assets::{
        Textures,
        stand_in::{Kind, Sheet, StandIn},
    },
    route::List,
    syntax::TextureId,
    world::World,
};
use names::Class;
use polygons::PolygonUse;
use sprites::SpriteUse;

/// How many of a bitmap's polygons are measured, and how many of its sprites.
const MOST_SAMPLES: usize = 31;

/// One for each texture that would be drawn as the placeholder, by number.
pub(crate) fn guess(world: &World, list: &List, textures: &Textures) -> Vec<StandIn> {
    let mut users: BTreeMap<TextureId, (Vec<_>, Vec<_>)> = BTreeMap::new();
    for face in &world.faces {
        users.entry(face.texture).or_default().0.push(face);
    }
    for sprite in world.sprites.iter().filter(|sprite| sprite.texel_m > 0.0) {
        users.entry(sprite.texture).or_default().1.push(sprite);
    }
    let measure = |faces: &[_]| -> Vec<_> {
        sample(faces).filter_map(|face| PolygonUse::of(world, face)).collect()
    };
    let has_narrow_track =
        users.values().any(|(faces, _)| measure(faces).iter().any(PolygonUse::is_narrow_track));

    let mut variants: BTreeMap<Kind, u32> = BTreeMap::new();
    let missing = users.iter().filter(|(id, _)| textures.is_placeholder(**id));
    let guesses = missing.filter_map(|(&id, (faces, sprites))| {
        let name = list.get(id.0).map_or("", |entry| &entry.file.shown);
        let (kind, sheet) = if faces.len() >= sprites.len() {
            of_polygons(&measure(faces), name, has_narrow_track)?
        } else {
            let uses: Vec<_> = sample(sprites).map(|sprite| SpriteUse::of(world, sprite)).collect();
            let kind = names::kind(name, Class::Sprite).unwrap_or_else(|| sprites::kind(&uses));
            // Where nothing tells the trees apart, every third is a conifer.
            let is_third = variants.get(&Kind::Tree).is_some_and(|seen| seen % 3 == 2);
            if kind == Kind::Tree && is_third && names::kind(name, Class::Sprite).is_none() {
                *variants.entry(Kind::Tree).or_default() += 1;
                (Kind::Conifer, sprites::sheet(Kind::Conifer, &uses))
            } else {
                (kind, sprites::sheet(kind, &uses))
            }
        };
        let seen = variants.entry(kind).or_default();
        *seen += 1;
        Some(StandIn { id, kind, sheet: Sheet { variant: *seen - 1, ..sheet } })
    });
    guesses.collect()
}

fn of_polygons(uses: &[PolygonUse], name: &str, has_narrow_track: bool) -> Option<(Kind, Sheet)> {
    let kind_of = |it: &PolygonUse| match names::kind(name, it.class()) {
        // Its file is named after its station, which may be called anything.
        _ if it.is_keyed_board() => Kind::NameBoard,
        Some(Kind::Track) if it.face.masked => Kind::Rails,
        named => named.unwrap_or_else(|| it.kind(has_narrow_track)),
    };
    let mut by_kind: BTreeMap<Kind, Vec<&PolygonUse>> = BTreeMap::new();
    // A solid picture on keyed walls would block the view, so a quarter of those outvote the rest.
    let is_keyed = 4 * uses.iter().filter(|it| it.is_keyed_wall()).count() >= uses.len();
    for it in uses.iter().filter(|it| it.is_keyed_wall() || !is_keyed) {
        by_kind.entry(kind_of(it)).or_default().push(it);
    }
    // In reverse, so that a tie goes to the earlier kind, which is the more important.
    let (kind, uses) = by_kind.into_iter().rev().max_by_key(|(_, uses)| uses.len())?;
    Some((kind, polygons::sheet(kind, uses)))
}

/// Spread evenly over all of them.
fn sample<T: Copy>(all: &[T]) -> impl Iterator<Item = T> {
    let count = all.len().min(MOST_SAMPLES);
    (0..count).map(move |index| all[index * all.len() / count])
}
