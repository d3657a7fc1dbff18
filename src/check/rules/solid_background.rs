use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::{raster::Texture, syntax::TextureId};

pub(super) const RULE: Rule = Rule {
    bad: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Figure { name: "tree.bmp", background: 1 },
    ],
    good: &[
        Route("'s 0 900 -600 5000 2 7"),
        Text("tekstury.dat", "7 tree.bmp"),
        Figure { name: "tree.bmp", background: 0 },
    ],
    ..Rule::new("solid-background", Group::Files, Severity::Note, check)
};

fn check(route: &Context, findings: &mut Findings) {
    let mut by_slot = FxHashMap::default();
    for (place, entry, used) in route.needed_entries() {
        let Some(keyed) = used.first_keyed.filter(|_| used.fault.is_none()) else { continue };
        let (textures, id) = (route.textures(), TextureId(entry.number));
        let found =
            by_slot.entry(textures.slot(id)).or_insert_with(|| background(textures.picture(id)));
        if let Some([red, green, blue, _]) = *found {
            findings.push(place, || {
                msg!(
                    "solid-background",
                    file = quoted(&entry.file.shown),
                    line = route.line(keyed.line),
                    colour = format!("#{red:02x}{green:02x}{blue:02x}")
                )
            });
        }
    }
}

/// The colour round the picture's subject, if it is solid.
fn background(picture: &Texture) -> Option<[u8; 4]> {
    // With both upper corners clear, the bitmap's background is index 0 already.
    if [0, picture.width - 1].iter().all(|&x| picture.rgba(x, 0)[3] == 0) {
        return None;
    }
    let mut top: Vec<_> = (0..picture.width).map(|x| picture.rgba(x, 0)).collect();
    top.sort_unstable();
    let colour = top[top.len() / 2];
    if colour[3] == 0 || 2 * top.iter().filter(|&&it| it == colour).count() <= top.len() {
        return None;
    }
    let (mut same, mut clear) = (0, 0);
    let (mut min, mut max) = (glam::UVec2::MAX, glam::UVec2::ZERO);
    for (x, y) in (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y))) {
        let texel = picture.rgba(x, y);
        clear += u32::from(texel[3] == 0);
        if texel == colour {
            same += 1;
        } else {
            (min, max) = (min.min((x, y).into()), max.max((x, y).into()));
        }
    }
    // A subject that fills its bounds to their edges is a board, and the colour is its frame.
    let rows = (min.x..=max.x).flat_map(|x| [(x, min.y), (x, max.y)]);
    let columns = (min.y..=max.y).flat_map(|y| [(min.x, y), (max.x, y)]);
    let is_filled = rows.chain(columns).all(|(x, y)| picture.rgba(x, y) != colour);
    let total = picture.width * picture.height;
    let (is_plain, is_frame) = (total - same < 4, is_filled && 2 * same < total);
    (10 * same >= total && 4 * clear < same && !is_plain && !is_frame).then_some(colour)
}
