//! Contact sheets: many small views, each with a caption.

use embedded_graphics::mono_font::iso_8859_2;

use super::pen::Pen;
use crate::{
    base::{Error, Position, Result, ToArg, Voice, fixed, msg, say},
    raster::Frame,
    scene::{Canvas, Scene, Size, View},
    world::{Moment, Signal},
};

const CAPTION_PX: u32 = 36;
const GAP_PX: u32 = 6;
const PAPER: [u8; 4] = [24, 26, 30, 255];
/// How far before a semaphore it is pictured: near enough to read, far enough to fit.
pub(super) const APPROACH_M: f64 = 18.0;

pub(crate) const TILE: Size = Size { width: 420, height: 236 };

struct Tile {
    at: Position,
    caption: [String; 2],
}

/// The view from each of these places.
pub(crate) fn of_places(
    scene: &Scene,
    view: &View,
    time_s: f64,
    places: impl ExactSizeIterator<Item = Position>,
    voice: Voice,
) -> Result<Frame> {
    let tiles = places.map(|at| Tile {
        at,
        caption: [voice.say(&at), say!(voice, "sheet-km", km = fixed(at.units(), 0))],
    });
    draw(scene, view, Moment { time_s, ..Moment::at(Position::START) }, tiles)
}

/// Each semaphore from the approach, showing its written aspect.
pub(crate) fn of_signals(scene: &Scene, view: &View, time_s: f64, voice: Voice) -> Result<Frame> {
    let signals = &scene.world.signals;
    if signals.is_empty() {
        return Err(Error::usage(msg!("no-semaphore")));
    }
    let tile = |signal: &Signal| {
        let line = msg!("line", line = scene.world.sources.line(signal.origin.line));
        let title =
            [signal.at.to_arg(), signal.aspect.title(), line.to_arg()].map(|it| voice.say(&it));
        let meaning = signal.aspect.sense();
        let meaning =
            if signal.held { say!(voice, "sheet-held", meaning) } else { voice.say(&meaning) };
        Tile { at: signal.at.plus_metres(-APPROACH_M), caption: [title.join("  "), meaning] }
    };
    let aspects: Vec<_> = signals.iter().map(|signal| signal.aspect).collect();
    draw(
        scene,
        view,
        Moment { at: Position::START, time_s, aspects: &aspects },
        signals.iter().map(tile),
    )
}

fn draw(
    scene: &Scene,
    view: &View,
    moment: Moment,
    tiles: impl ExactSizeIterator<Item = Tile>,
) -> Result<Frame> {
    let (cell_width, cell_height) =
        (view.size.width + GAP_PX, view.size.height + CAPTION_PX + GAP_PX);
    let count = tiles.len() as u64;
    // Use three columns, or more for a long sheet.
    let columns = count.clamp(1, 3).max((count as f64 * 0.6).sqrt().round() as u64);
    let side = |cells: u64, cell: u32| {
        u32::try_from(cells.saturating_mul(cell.into())).unwrap_or(u32::MAX).saturating_add(GAP_PX)
    };
    let size = Size::new(side(columns, cell_width), side(count.div_ceil(columns), cell_height))
        .map_err(|error| error.help(msg!("sheet-too-large", count)))?;

    let mut sheet = Frame::from_fn(size.width, size.height, |_, _| PAPER);
    let (mut canvas, mut picture) = (Canvas::default(), Frame::default());
    for (index, tile) in (0..).zip(tiles) {
        let (left, top) = (
            GAP_PX + index % columns as u32 * cell_width,
            GAP_PX + index / columns as u32 * cell_height,
        );
        scene.draw(&mut canvas, view, Moment { at: tile.at, ..moment }, &mut picture);
        sheet.paste(&picture, left, top);
        // Draw the caption on its own strip, which clips it to the tile's width.
        let mut caption = Frame::from_fn(view.size.width, CAPTION_PX, |_, _| PAPER);
        let mut pen = Pen { frame: &mut caption, scale: 1 };
        pen.text((2, 3), &iso_8859_2::FONT_9X15_BOLD, [255; 3], &tile.caption[0]);
        pen.text((2, 20), &iso_8859_2::FONT_7X13, [176, 182, 190], &tile.caption[1]);
        sheet.paste(&caption, left, top + view.size.height);
    }
    Ok(sheet)
}
