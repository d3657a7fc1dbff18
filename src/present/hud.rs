//! The cab's instruments, as a strip along the bottom of a video frame.

use embedded_graphics::mono_font::{MonoFont, iso_8859_2};

use super::{
    cab::{Cab, Notice, SignalAhead},
    lamp_rgb, lower_lamp_rgb,
    pen::Pen,
};
use crate::{
    base::{Position, Voice, clock, fixed, msg, say},
    raster::Frame,
};

const LARGE: &MonoFont = &iso_8859_2::FONT_10X20;
const SMALL: &MonoFont = &iso_8859_2::FONT_6X10;
/// The layout's size in dots.
const WIDTH: u32 = 320;
const HEIGHT: u32 = 24;
const TAB_HEIGHT: i32 = 12;

const WHITE: [u8; 3] = [255; 3];
const GREY: [u8; 3] = [176, 182, 190];
const RED: [u8; 3] = [255, 84, 72];
const YELLOW: [u8; 3] = [255, 214, 64];

pub(super) fn draw(frame: &mut Frame, cab: &Cab, voice: Voice) {
    let Cab { time_s, at_m, speed_kmh, limit_kmh, independent, .. } = *cab;
    let scale = (frame.width() / (WIDTH + 100)).min(frame.height() / (10 * HEIGHT)).max(1);
    // Skip the instruments if the frame is too small.
    let Some(top) = (frame.height() / scale).checked_sub(HEIGHT).filter(|&top| top >= HEIGHT)
    else {
        return;
    };
    let (width, top) = ((frame.width() / scale) as i32, top as i32);
    let rows = [top + 2, top + 12];
    let mut pen = Pen { frame, scale: scale as i32 };
    // One dot more each way covers the pixels that do not make up a whole one.
    pen.shade(0..width as usize + 1, top as usize..(top + HEIGHT as i32) as usize + 1);
    if let Some((name, distance_m)) = &cab.station {
        draw_station(&mut pen, top - TAB_HEIGHT, width, name, *distance_m);
    }

    pen.text(
        (4, top + 2),
        LARGE,
        if speed_kmh > limit_kmh + 0.05 { RED } else { WHITE },
        &format!("{speed_kmh:3.0}"),
    );
    pen.text((38, rows[0]), SMALL, GREY, "km/h");
    pen.text(
        (38, rows[1]),
        SMALL,
        WHITE,
        &say!(voice, "hud-limit", limit_kmh = fixed(limit_kmh, 0)),
    );

    if let Some(SignalAhead { aspect, distance_m, ref name, .. }) = cab.signal {
        let lower = lower_lamp_rgb(aspect);
        pen.disc((92, top + if lower.is_some() { 2 } else { 7 }), 9, lamp_rgb(aspect));
        lower.into_iter().for_each(|rgb| pen.disc((92, top + 12), 9, rgb));
        pen.text((106, rows[0]), SMALL, WHITE, name);
        pen.text((106, rows[1]), SMALL, GREY, &format!("{distance_m:.0} m"));
    }

    let handle = match (cab.power, cab.brake) {
        (0, 0) if independent > 0 => {
            msg!("hud-independent", step = independent)
        }
        (0, 0) if speed_kmh == 0.0 => msg!("hud-standing"),
        (0, 0) => msg!("hud-coasting"),
        (power, 0) => msg!("hud-power", power),
        (_, brake) => msg!("hud-brake", brake),
    };
    pen.text((160, rows[0]), SMALL, GREY, &voice.say(&handle));
    if let Some(notice) = cab.notice
        && let Some(short) = voice.try_say(&notice.message().part("short"))
    {
        let is_urgent = matches!(notice, Notice::Emergency | Notice::Buzzer);
        pen.text((160, rows[1]), SMALL, if is_urgent { RED } else { YELLOW }, &short);
    }

    for (row, text) in
        rows.into_iter().zip([voice.say(&Position::from_metres(at_m)), clock(time_s)])
    {
        let left = width - 4 - (text.len() as u32 * SMALL.character_size.width) as i32;
        if left > 230 {
            pen.text((left, row), SMALL, GREY, &text);
        }
    }
}

/// A tab on top of the strip. The name is cut to fit the frame's `width`.
fn draw_station(pen: &mut Pen, top: i32, width: i32, name: &str, distance_m: Option<f64>) {
    let letter = SMALL.character_size.width as i32;
    let distance = distance_m.map_or(String::new(), |distance_m| format!(" {distance_m:.0} m"));
    let room = ((width - 8) / letter - distance.len() as i32).max(0);
    let name: String = name.chars().take(room as usize).collect();
    let name_end = 4 + letter * name.chars().count() as i32;
    let right = name_end + letter * distance.len() as i32 + 3;
    pen.shade(0..right as usize, top as usize..(top + TAB_HEIGHT) as usize);
    pen.name((4, top + 2), WHITE, &name);
    pen.text((name_end, top + 2), SMALL, GREY, &distance);
}
