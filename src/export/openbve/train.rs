//! One of our trains as OpenBVE's `train.dat`, with its sounds and its cab.

use std::io;

use super::{
    cab::{self, CYLINDER_KPA, SEAT_M},
    sounds::wav,
    text::{BYTE_ORDER_MARK, Number},
};
use crate::{
    base::{KMH_PER_MPS, Voice, printable},
    present::audio,
    train::{Brake, Power, Train},
    world::EYE_HEIGHT_M,
};

const AIR_KG_PER_M3: f64 = 1.2;
const GRAVITY_MPS2: f64 = 9.81;
/// So low that no curve throws it over. Nothing derails in Mechanik, and its routes bend hard.
const CENTRE_OF_MASS_M: f64 = 0.3;
/// Past the top speed, traction falls with this power of the speed.
const FADE: f64 = 30.0;

/// `eye_m` is how far the driver sits to the right of the track's middle.
pub(super) fn files(
    train: &Train,
    eye_m: f64,
    wheels: Option<Vec<u8>>,
    voice: Voice,
) -> io::Result<Vec<(String, Vec<u8>)>> {
    let run = if wheels.is_some() { "[Run]\r\n0 = run.wav\r\n" } else { "" };
    let mut files = vec![
        ("train.dat".to_owned(), data(train, eye_m).into_bytes()),
        ("train.txt".into(), format!("{BYTE_ORDER_MARK}{}\r\n", printable(train.name())).into()),
        (
            "sound.cfg".into(),
            format!("Version 1.0\r\n{run}[Horn]\r\nPrimary = horn.wav\r\n").into(),
        ),
        ("horn.wav".into(), wav(&audio::second_of(audio::horn), 1.0, 1.0)?),
    ];
    files.extend(wheels.map(|bytes| ("run.wav".into(), bytes)));
    files.extend(cab::files(train, eye_m, voice)?);
    Ok(files)
}

fn data(train: &Train, eye_m: f64) -> String {
    let (figures, top_kmh) = (train.figures(), train.top_speed_kmh());
    let notch = |step: u8| {
        let (start_mps2, base_mps) = train.traction_curve(Power::new(step).unwrap_or_default());
        let start = start_mps2 * KMH_PER_MPS;
        let row = [start, start, (base_mps * KMH_PER_MPS).min(top_kmh), top_kmh, FADE];
        row.map(|value| Number(value, 4).to_string()).join(",")
    };
    let notches = Vec::from_iter((1..=Power::FULL.step()).map(notch)).join("\r\n");
    let braking =
        train.deceleration_mps2(Brake::FULL_SERVICE, top_kmh / 2.0 / KMH_PER_MPS) * KMH_PER_MPS;
    let rolling = figures.rolling_n_per_t / 1000.0 / GRAVITY_MPS2;
    // A force that rises evenly loses half of its time.
    let filling = CYLINDER_KPA / (2.0 * train.brake_delay_s()).max(0.5);
    let [(motors, motor_t), (trailers, trailer_t)] = figures.motors_and_trailers;
    let [front_m2, others_m2] =
        figures.drag_kg_per_m.map(|drag| (2.0 * drag / AIR_KG_PER_M3).max(0.01));
    let length_m = train.length_m() / (motors + trailers) as f64;
    let sections: [(&str, &[f64]); 9] = [
        ("PERFORMANCE", &[braking, 0.35, 0.0, rolling, 1.0]),
        ("DELAY", &[0.0; 4]),
        ("MOVE", &[1000.0, 1000.0, 1000.0, 1000.0, filling, filling]),
        // An electrically commanded brake is OpenBVE's only kind with steps on its handle.
        ("BRAKE", &[1.0, 0.0, 0.0]),
        ("PRESSURE", &[CYLINDER_KPA, CYLINDER_KPA, 690.0, 780.0, 490.0]),
        ("HANDLE", &[0.0, Power::FULL.step().into(), Brake::FULL_SERVICE.step().into(), 0.0]),
        ("CAB", &[eye_m * 1000.0, EYE_HEIGHT_M * 1000.0, -SEAT_M * 1000.0, 0.0]),
        (
            "CAR",
            &[
                motor_t,
                motors as f64,
                trailer_t.max(1.0),
                trailers as f64,
                length_m,
                u8::from(figures.is_front_powered).into(),
                2.9,
                3.8,
                CENTRE_OF_MASS_M,
                front_m2,
                others_m2,
            ],
        ),
        ("DEVICE", &[-1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
    ];
    let section = |(name, values): (&str, &[f64])| {
        format!(
            "#{name}\r\n{}",
            values.iter().map(|&it| format!("{}\r\n", Number(it, 5))).collect::<String>()
        )
    };
    format!("OPENBVE\r\n#ACCELERATION\r\n{notches}\r\n{}", sections.map(section).concat())
}
