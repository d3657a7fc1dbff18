//! The cab's instruments, as a strip along the bottom of a video frame.

use embedded_graphics::mono_font::{MonoFont, ascii};

use super::{cab::Notice, lamp_rgb, lower_lamp_rgb, pen::Pen};
use crate::{
    base::{Position, clock},
    raster::Frame,
    replay::LiveRun,
    train::{Brake, Independent, Power},
    world::Aspect,
};

const LARGE: &MonoFont = &ascii::FONT_10X20;
const SMALL: &MonoFont = &ascii::FONT_6X10;
/// The layout's size in dots.
const WIDTH: u32 = 320;
const HEIGHT: u32 = 24;
const TAB_HEIGHT: i32 = 12;
/// A station is named from this far before its stop zone.
const STATION_NOTICE_M: f64 = 1000.0;

const WHITE: [u8; 3] = [255; 3];
const GREY: [u8; 3] = [176, 182, 190];
const RED: [u8; 3] = [255, 84, 72];
const YELLOW: [u8; 3] = [255, 214, 64];

/// What the instruments show at one moment.
pub(super) struct Readings {
    time_s: f64,
    at_m: f64,
    speed_kmh: f64,
    limit_kmh: f64,
    /// With the distance to it.
    next_signal: Option<(Aspect, f64)>,
    power: Power,
    brake: Brake,
    independent: Independent,
    notice: Option<([u8; 3], &'static str)>,
    /// With the distance to its stop zone, until the train is in that.
    station: Option<(String, Option<f64>)>,
}

impl Readings {
    pub fn of(live: &LiveRun) -> Self {
        let at_m = live.at_m();
        let station = live.station().map(|name| (name.into(), None)).or_else(|| {
            let (name, distance_m) = live.station_ahead(STATION_NOTICE_M)?;
            Some((name.into(), Some(distance_m)))
        });
        Self {
            time_s: live.time_s(),
            at_m,
            speed_kmh: live.speed_kmh(),
            limit_kmh: live.limit_kmh(),
            next_signal: live
                .signal_ahead()
                .map(|(signal, aspect)| (aspect, signal.at.metres() - at_m)),
            power: live.power(),
            brake: live.brake(),
            independent: live.independent(),
            notice: notice(live),
            station,
        }
    }
}

pub(super) fn draw(frame: &mut Frame, readings: &Readings) {
    let Readings { time_s, at_m, speed_kmh, limit_kmh, next_signal, power, brake, notice, .. } =
        *readings;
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
    if let Some((name, distance_m)) = &readings.station {
        draw_station(&mut pen, top - TAB_HEIGHT, width, name, *distance_m);
    }

    pen.text(
        (4, top + 2),
        LARGE,
        if speed_kmh > limit_kmh + 0.05 { RED } else { WHITE },
        &format!("{speed_kmh:3.0}"),
    );
    pen.text((38, rows[0]), SMALL, GREY, "km/h");
    pen.text((38, rows[1]), SMALL, WHITE, &format!("max {limit_kmh:.0}"));

    if let Some((aspect, distance_m)) = next_signal {
        let lower = lower_lamp_rgb(aspect);
        pen.disc((92, top + if lower.is_some() { 2 } else { 7 }), 9, lamp_rgb(aspect));
        lower.into_iter().for_each(|rgb| pen.disc((92, top + 12), 9, rgb));
        pen.text((106, rows[0]), SMALL, WHITE, aspect.name());
        pen.text((106, rows[1]), SMALL, GREY, &format!("{distance_m:.0} m"));
    }

    let handle = match (power.step(), brake.step()) {
        (0, 0) if readings.independent != Independent::RELEASE => {
            format!("loco brake {}", readings.independent.step())
        }
        (0, 0) if speed_kmh == 0.0 => "standing".to_owned(),
        (0, 0) => "coasting".to_owned(),
        (power, 0) => format!("power {power}"),
        (_, brake) => format!("brake {brake}"),
    };
    pen.text((160, rows[0]), SMALL, GREY, &handle);
    if let Some((rgb, notice)) = notice {
        pen.text((160, rows[1]), SMALL, rgb, notice);
    }

    for (row, text) in
        rows.into_iter().zip([Position::from_metres(at_m).to_string(), clock(time_s)])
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

/// What most needs the driver's attention.
fn notice(live: &LiveRun) -> Option<([u8; 3], &'static str)> {
    Some(match Notice::of(live)? {
        Notice::Emergency => (RED, "EMERGENCY"),
        Notice::Buzzer => (RED, "ACKNOWLEDGE"),
        Notice::Lamp => (YELLOW, "ACKNOWLEDGE"),
        Notice::NoCurrent => (YELLOW, "NO CURRENT"),
        Notice::Horn => (YELLOW, "HORN"),
        Notice::StopZone => (YELLOW, "STOP ZONE"),
        Notice::NoAir => (YELLOW, "NO AIR"),
        Notice::WaitForSignal => return None,
    })
}
