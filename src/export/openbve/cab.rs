//! A plain desk with a speedometer, a brake gauge and both handles' steps. OpenBVE ships no cab.

use std::io;

use embedded_graphics::{
    mono_font::{MonoTextStyle, iso_8859_2::FONT_9X15_BOLD},
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Circle, Line, PrimitiveStyle, Rectangle},
    text::{Alignment, Text},
};
use glam::{DVec2, DVec3};

use super::{
    objects::{png, write_mesh},
    text::Number,
};
use crate::{
    base::{KMH_PER_MPS, Voice, say},
    export::mesh::Batch,
    raster::Frame,
    train::{Brake, Power, Train},
    world::{EYE_HEIGHT_M, Pose},
};

pub(super) const CYLINDER_KPA: f64 = 440.0;
/// How far behind the train's front the driver sits.
pub(super) const SEAT_M: f64 = 0.1;
/// The desk's picture, whose pixels are millimetres at a metre from the eye.
const SIZE: DVec2 = DVec2::new(1024.0, 256.0);
/// How far its top edge is below the eye.
const DROP_MM: f64 = 235.0;
const DIAL_RADIUS: f64 = 78.0;
const DIALS: [DVec2; 2] = [DVec2::new(420.0, 92.0), DVec2::new(604.0, 92.0)];
/// How far a needle swings to either side of upright.
const SWING_RAD: f64 = 2.2;
/// Where each handle's scale begins, and the distance between its steps.
const SCALES: [DVec2; 2] = [DVec2::new(130.0, 100.0), DVec2::new(730.0, 100.0)];
const STEP: f64 = 24.0;
/// A corner of the picture that has the needles' colour.
const PAINT: DVec2 = DVec2::new(8.0, 248.0);
const MOST_BAR: f64 = 5.0;

pub(super) fn files(train: &Train, eye_m: f64, voice: Voice) -> io::Result<Vec<(String, Vec<u8>)>> {
    let most_kmh = ((train.top_speed_kmh() + 1.0) / 20.0).ceil() * 20.0;
    let front_m = train.length_m() / train.vehicle_count() as f64 / 2.0;
    let part = |file: &str, at: DVec2, lift_m: f64, function: String| {
        let [x, y] =
            [eye_m + (at.x - SIZE.x / 2.0) / 1000.0, EYE_HEIGHT_M - (DROP_MM + at.y) / 1000.0]
                .map(|it| Number(it, 4));
        format!(
            "[Object]\r\nStates = {file}\r\nPosition = {x}, {y}, {}\r\n{function}\r\n",
            Number(front_m - SEAT_M + 1.0 - lift_m, 4)
        )
    };
    let needle = |dial: usize, variable: &str, most: f64| {
        let function = format!(
            "RotateZFunction = {SWING_RAD} - {} * min[abs[{variable}] / {}, 1]",
            2.0 * SWING_RAD,
            Number(most, 3)
        );
        part("needle.csv", DIALS[dial], 0.01, function)
    };
    let handle = |scale: usize, variable: &str| {
        part(
            "pointer.csv",
            SCALES[scale],
            0.01,
            format!("TranslateXFunction = {variable} * {}", STEP / 1000.0),
        )
    };
    let panel = [
        part("desk.csv", DVec2::ZERO, 0.0, String::new()),
        needle(0, "speedometer", most_kmh / KMH_PER_MPS),
        needle(1, "brakeCylinder", MOST_BAR.max(CYLINDER_KPA / 100.0) * 1e5),
        handle(0, "powerNotch"),
        handle(1, "brakeNotchLinear"),
    ];
    let painted = |top_left: DVec2, size: DVec2| {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        let mut batch = Batch::default();
        batch.add(corners.into_iter().map(|it| {
            (((top_left + it * size) * DVec2::new(1e-3, -1e-3)).extend(0.0), PAINT / SIZE)
        }));
        batch
    };
    let mut desk = Batch::default();
    desk.add_sprite(DVec3::ZERO, SIZE / 1000.0, Pose::START);
    let parts = [
        ("desk.csv", desk),
        ("needle.csv", painted(DVec2::new(-2.0, 12.0 - DIAL_RADIUS), DVec2::new(4.0, DIAL_RADIUS))),
        ("pointer.csv", painted(DVec2::new(-9.0, 8.0), DVec2::new(18.0, 14.0))),
    ];
    let mut files = Vec::from_iter(parts.map(|(name, batch)| {
        let mut text = Vec::new();
        write_mesh(&mut text, &batch, "desk.png", |vertex| vertex);
        (name.to_owned(), text)
    }));
    files.push(("desk.png".into(), png(&picture(most_kmh, voice))?));
    files.push(("panel.animated".into(), panel.concat().into()));
    Ok(files)
}

struct Desk(Vec<[u8; 4]>);

impl OriginDimensions for Desk {
    fn size(&self) -> Size {
        Size::new(SIZE.x as u32, SIZE.y as u32)
    }
}

impl DrawTarget for Desk {
    type Color = Rgb888;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        let bounds = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|it| bounds.contains(it.0)) {
            self.0[(at.y * SIZE.x as i32 + at.x) as usize] =
                [colour.r(), colour.g(), colour.b(), 255];
        }
        Ok(())
    }
}

fn pixel(at: DVec2) -> Point {
    Point::new(at.x.round() as i32, at.y.round() as i32)
}

impl Desk {
    fn add(&mut self, shape: impl Drawable<Color = Rgb888>) {
        let Ok(_) = shape.draw(self);
    }

    fn write(&mut self, text: &str, at: DVec2, alignment: Alignment) {
        let style = MonoTextStyle::new(&FONT_9X15_BOLD, Rgb888::WHITE);
        self.add(Text::with_alignment(text, pixel(at), style, alignment));
    }

    fn dial(&mut self, centre: DVec2, most: f64, step: f64, unit: &str) {
        for (rim, colour) in [(6.0, Rgb888::new(139, 145, 153)), (3.0, Rgb888::new(21, 23, 26))] {
            let disc = Circle::with_center(pixel(centre), (2.0 * (DIAL_RADIUS + rim)) as u32);
            self.add(disc.into_styled(PrimitiveStyle::with_fill(colour)));
        }
        for value in (0..=(most / step) as u32).map(|count| f64::from(count) * step) {
            let toward =
                DVec2::from_angle(SWING_RAD * (2.0 * value / most - 1.0)).rotate(DVec2::NEG_Y);
            let [outer, inner, label] =
                [0.0, 8.0, 24.0].map(|less| centre + toward * (DIAL_RADIUS - less));
            let tick = Line::new(pixel(outer), pixel(inner));
            self.add(tick.into_styled(PrimitiveStyle::with_stroke(Rgb888::WHITE, 2)));
            self.write(&value.to_string(), label + 5.0 * DVec2::Y, Alignment::Center);
        }
        self.write(unit, centre + 62.0 * DVec2::Y, Alignment::Center);
    }

    fn scale(&mut self, start: DVec2, steps: u8, name: &str) {
        self.write(name, start - DVec2::new(6.0, 28.0), Alignment::Left);
        for step in 0..=steps {
            let label = if step == Brake::EMERGENCY.step() { "!".into() } else { step.to_string() };
            self.write(&label, start + f64::from(step) * STEP * DVec2::X, Alignment::Center);
        }
    }
}

fn picture(most_kmh: f64, voice: Voice) -> Frame {
    let mut desk = Desk(vec![[59, 74, 82, 255]; SIZE.element_product() as usize]);
    let edge = Rectangle::new(Point::zero(), Size::new(SIZE.x as u32, 5));
    desk.add(edge.into_styled(PrimitiveStyle::with_fill(Rgb888::new(34, 41, 46))));
    let paint = Rectangle::new(pixel(PAINT - 8.0), Size::new_equal(16));
    desk.add(paint.into_styled(PrimitiveStyle::with_fill(Rgb888::new(255, 162, 31))));
    desk.dial(DIALS[0], most_kmh, 20.0 * (most_kmh / 180.0).ceil(), "km/h");
    desk.dial(DIALS[1], MOST_BAR, 1.0, "bar");
    desk.scale(SCALES[0], Power::FULL.step(), &say!(voice, "openbve-power"));
    desk.scale(SCALES[1], Brake::EMERGENCY.step(), &say!(voice, "openbve-brake"));
    Frame::from_fn(SIZE.x as u32, SIZE.y as u32, |x, y| desk.0[(y * SIZE.x as u32 + x) as usize])
}
