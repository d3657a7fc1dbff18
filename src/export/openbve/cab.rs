//! A plain desk with a speedometer, a brake gauge and both handles' steps. OpenBVE ships no cab.

use std::io;

use glam::{DVec2, DVec3};
use maud::{Markup, html};

use super::{
    objects::{png, write_mesh},
    text::Number,
};
use crate::{
    base::{KMH_PER_MPS, Voice, say},
    export::mesh::Batch,
    present::map::png::rasterized,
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
    files.push(("desk.png".into(), png(&rasterized(&picture(most_kmh, voice).into_string()))?));
    files.push(("panel.animated".into(), panel.concat().into()));
    Ok(files)
}

fn picture(most_kmh: f64, voice: Voice) -> Markup {
    let dial = |centre: DVec2, most: f64, step: f64, unit: &str| {
        let toward = |value: f64| {
            DVec2::from_angle(SWING_RAD * (2.0 * value / most - 1.0)).rotate(DVec2::NEG_Y)
        };
        html! {
            circle cx=(centre.x) cy=(centre.y) r=(DIAL_RADIUS + 4.0) fill="#15171a" stroke="#8b9199" stroke-width="3" {}
            @for value in (0..=(most / step) as u32).map(|count| f64::from(count) * step) {
                @let [outer, inner, label] = [0.0, 8.0, 22.0].map(|less| centre + toward(value) * (DIAL_RADIUS - less));
                line x1=(outer.x) y1=(outer.y) x2=(inner.x) y2=(inner.y) stroke="#fff" stroke-width="2" {}
                text x=(label.x) y=(label.y + 5.0) { (value) }
            }
            text x=(centre.x) y=(centre.y + 62.0) { (unit) }
        }
    };
    let scale = |start: DVec2, steps: u8, name: String| {
        html! {
            text x=(start.x - 6.0) y=(start.y - 28.0) text-anchor="start" { (name) }
            @for step in 0..=steps {
                text x=(start.x + f64::from(step) * STEP) y=(start.y) { @if step == Brake::EMERGENCY.step() { "!" } @else { (step) } }
            }
        }
    };
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(SIZE.x) height=(SIZE.y) font-size="15" text-anchor="middle" fill="#fff" {
            rect width="100%" height="100%" fill="#3b4a52" {}
            rect width="100%" height="5" fill="#22292e" {}
            rect x=(PAINT.x - 8.0) y=(PAINT.y - 8.0) width="16" height="16" fill="#ffa21f" {}
            (dial(DIALS[0], most_kmh, 20.0 * (most_kmh / 180.0).ceil(), "km/h"))
            (dial(DIALS[1], MOST_BAR, 1.0, "bar"))
            (scale(SCALES[0], Power::FULL.step(), say!(voice, "openbve-power")))
            (scale(SCALES[1], Brake::EMERGENCY.step(), say!(voice, "openbve-brake")))
        }
    }
}
