//! Choosing a palette, and finding a colour in it.

use quantizr::QuantizeResult;

use super::pixels::Rgb;

/// At most `count` colours, from 2 to 256, for these solid pixels. `quantizr` splits the exact
/// colours. A quantizer that bins them first would merge a palette's close shades.
pub(crate) fn best_colours(pixels: &[[u8; 4]], count: usize) -> Vec<Rgb> {
    let image = quantizr::Image::new(pixels.as_flattened(), pixels.len(), 1);
    let mut options = quantizr::Options::default();
    options.set_max_colors(count as i32).expect("it takes up to 256");
    let result = QuantizeResult::quantize(&image.expect("the size is the pixels'"), &options);
    let palette = result.get_palette();
    palette.entries[..palette.count as usize].iter().map(|it| [it.r, it.g, it.b]).collect()
}

/// Indexed colours in order of brightness, so that a search need try only those about as bright.
pub(crate) struct Palette(Vec<(u32, u8, Rgb)>);

fn brightness(colour: Rgb) -> u32 {
    colour.map(u32::from).iter().sum()
}

impl Palette {
    pub fn new(entries: impl Iterator<Item = (u8, Rgb)>) -> Self {
        let mut entries = Vec::from_iter(entries.map(|(index, it)| (brightness(it), index, it)));
        entries.sort_unstable();
        Self(entries)
    }

    /// The lowest index among equals. None if there are no colours.
    pub fn nearest(&self, colour: Rgb) -> Option<u8> {
        let own = brightness(colour);
        let mut best: Option<(u32, u8)> = None;
        let mut is_near = |&(brightness, index, entry): &(u32, u8, Rgb)| {
            let distance = (0..3).map(|it| u32::from(entry[it].abs_diff(colour[it])).pow(2)).sum();
            let least = best.insert(best.map_or((distance, index), |it| it.min((distance, index))));
            // Three differences with a given sum have the least squares when they are equal.
            brightness.abs_diff(own).pow(2) <= 3 * least.0
        };
        let (darker, brighter) = self.0.split_at(self.0.partition_point(|it| it.0 < own));
        _ = brighter.iter().all(&mut is_near);
        _ = darker.iter().rev().all(&mut is_near);
        best.map(|(_, index)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    #[test]
    fn the_search_finds_what_trying_every_colour_does() {
        let mut dice = Dice::new(3);
        for (count, step) in [(1, 1), (7, 1), (255, 1), (255, 51)] {
            let mut colour = || [(); 3].map(|()| (dice.below(256) / step * step) as u8);
            let entries = Vec::from_iter((0..count).map(|index| (index, colour())));
            let palette = Palette::new(entries.iter().copied());
            for colour in (0..500).map(|_| colour()) {
                let distance = |entry: Rgb| -> i32 {
                    (0..3).map(|it| (i32::from(entry[it]) - i32::from(colour[it])).pow(2)).sum()
                };
                let expected = entries.iter().min_by_key(|it| distance(it.1)).map(|it| it.0);
                assert_eq!(palette.nearest(colour), expected);
            }
        }
    }
}
