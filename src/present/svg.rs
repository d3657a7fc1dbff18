//! Small pieces that the map and the report's charts share.

use std::fmt::{self, Write};

use glam::DVec2;

use crate::base::{Voice, round_to};

pub(super) const INK: &str = "#23272e";
pub(super) const FAINT: &str = "#69707b";
pub(super) const GRID: &str = "#dfe2e7";
pub(super) const LIMIT: &str = "#c8372d";
pub(super) const FONT: &str = "system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif";
/// An overestimate of the mean character width of those fonts at 11 px, so that labels do not
/// overlap.
const LETTER_PX: f64 = 7.2;
pub(super) const WIDE_PX: f64 = 1100.0;

/// The width that a drawing is laid out for, in pixels, and the voice of its labels.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub width: f64,
    pub margin: f64,
    pub voice: Voice,
}

impl Page {
    pub fn wide(voice: Voice) -> Self {
        Self { width: WIDE_PX, margin: 40.0, voice }
    }

    /// A phone, or a side panel.
    pub fn narrow(voice: Voice) -> Self {
        Self { width: 360.0, margin: 22.0, voice }
    }

    pub fn inner_width(self) -> f64 {
        self.width - 2.0 * self.margin
    }
}

/// A coordinate, to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        round_to(self.0, 1).fmt(f)
    }
}

impl maud::Render for Px {
    fn render_to(&self, buffer: &mut String) {
        _ = write!(buffer, "{self}");
    }
}

pub(super) fn hex([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// The value of a `points` attribute, without consecutive duplicates.
pub(super) fn points(points: impl IntoIterator<Item = DVec2>) -> String {
    let mut printed: Vec<String> =
        points.into_iter().map(|point| format!("{},{}", Px(point.x), Px(point.y))).collect();
    printed.dedup();
    printed.join(" ")
}

/// The smallest of 1, 2, 5, 10, 20… that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let decade = 10f64.powf(least.max(1e-3).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade)
}

/// The multiples of `step` from `from` to `to`.
pub(super) fn ticks(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    ((from / step - 1e-9).ceil() as i64..=(to / step + 1e-9).floor() as i64)
        .map(move |count| count as f64 * step)
}

pub(super) fn km_label(voice: Voice, at_m: f64) -> String {
    voice.say(&round_to(at_m / 1000.0, 4)) + " km"
}

pub(super) fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER_PX
}

/// A row of labels placed from left to right. It rejects a label that would overlap the previous
/// one.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    taken_to: f64,
}

impl Lane {
    pub const EMPTY: Self = Self { taken_to: f64::NEG_INFINITY };

    pub fn claim(&mut self, left: f64, width: f64) -> bool {
        let is_free = left >= self.taken_to;
        self.taken_to = if is_free { left + width } else { self.taken_to };
        is_free
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_round_numbers() {
        assert_eq!([0.7, 1.0, 1.1, 30.0, 501.0].map(round_step), [1.0, 1.0, 2.0, 50.0, 1000.0]);
    }
}
