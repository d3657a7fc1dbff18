//! Colours, noise and repeats. It is plain arithmetic, so every platform gives the same bytes.

use glam::DVec2;

use super::Sheet;

pub(super) type Rgb = [u8; 3];

pub(super) const BEHIND: Rgb = [96, 104, 92];
pub(super) const WHITE: Rgb = [234, 234, 228];
pub(super) const STEEL: Rgb = [112, 120, 123];
pub(super) const DARK: Rgb = [54, 56, 60];

/// The middle of one texel, in metres across the thing and up it.
pub(super) struct Spot<'a> {
    pub x: f64,
    pub y: f64,
    pub texel_m: DVec2,
    /// The size of the whole bitmap.
    pub period_m: DVec2,
    pub texel: [u32; 2],
    pub sheet: &'a Sheet,
}

impl Spot<'_> {
    /// The size of the thing.
    pub fn size_m(&self) -> DVec2 {
        DVec2::new(self.sheet.across.extent_m, self.sheet.up.extent_m)
    }

    /// From -1 to 1, and different for each texel.
    pub fn grain(&self) -> f64 {
        dice(self.texel[0], self.texel[1])
    }

    /// Smooth noise from -1 to 1, in patches of about this size. It repeats with the bitmap.
    pub fn patches(&self, size_m: f64) -> f64 {
        let cells = (self.period_m / size_m).round().max(DVec2::ONE);
        let at = DVec2::new(self.x, self.y) / self.period_m * cells;
        let (cell, t) = (at.floor(), at - at.floor());
        let t = t * t * (3.0 - 2.0 * t);
        let corner = |x: f64, y: f64| {
            let wrapped = ((cell + DVec2::new(x, y)) % cells).as_uvec2();
            dice(wrapped.x.wrapping_add(self.sheet.variant.wrapping_mul(97)), wrapped.y)
        };
        let row = |y| corner(0.0, y) * (1.0 - t.x) + corner(1.0, y) * t.x;
        row(0.0) * (1.0 - t.y) + row(1.0) * t.y
    }

    /// From 0 to 1 across each repeat of about this length. A whole number of them fit the bitmap.
    pub fn phase_x(&self, step_m: f64) -> f64 {
        (self.x / self.period_m.x * (self.period_m.x / step_m).round().max(1.0)).fract()
    }

    pub fn phase_y(&self, step_m: f64) -> f64 {
        (self.y / self.period_m.y * (self.period_m.y / step_m).round().max(1.0)).fract()
    }

    /// Whether it is on an upright line, which is at least one texel wide.
    pub fn is_at_x(&self, x: f64, width_m: f64) -> bool {
        (self.x - x).abs() <= width_m.max(self.texel_m.x) / 2.0
    }

    pub fn is_at_y(&self, y: f64, width_m: f64) -> bool {
        (self.y - y).abs() <= width_m.max(self.texel_m.y) / 2.0
    }

    /// One of several colours, by the sheet's variant.
    pub fn pick(&self, colours: &[Rgb]) -> Rgb {
        colours[self.sheet.variant as usize % colours.len()]
    }
}

/// From -1 to 1.
pub(super) fn dice(a: u32, b: u32) -> f64 {
    let mut bits =
        a.wrapping_mul(0x9e37_79b1) ^ b.wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
    for shift in [15, 13] {
        bits = (bits ^ bits >> shift).wrapping_mul(0xc2b2_ae35);
    }
    f64::from(bits ^ bits >> 16) / f64::from(u32::MAX) * 2.0 - 1.0
}

/// Lighter or darker by a share, in 31 steps, so that eight colours fit a palette of 256.
pub(super) fn shade(colour: Rgb, light: f64) -> Option<Rgb> {
    let factor = 1.0 + (light / 0.025).round().clamp(-18.0, 12.0) * 0.025;
    Some(colour.map(|channel| (f64::from(channel) * factor) as u8))
}
