use super::prelude::*;
use std::ops::RangeInclusive;

pub(super) const RULE: Rule = Rule {
    name: "out-of-range",
    group: Group::Fields,
    level: Severity::Error,
    fixable: Fixable::No,
    implies: Implies::IgnoresRecord,
    summary: "A code or a value that the format does not allow.",
    reason: "`ile` is 3 to 5, `nr_0` up to 7, `pr_z` and `pr_na` 0 to 5, `typ_sem` 1 or 3, \
        `petla` and `hz_v` 0 or 1, and `glosnosc` 0 to 128. A speed, a sprite's scale and a \
        texture number are not negative, and a sound number is -1 or more. A record whose \
        corners, anchor, scale, aspect or speed is wrong in this way is left out of the world.",
    bad: &[Route("'sem 0 500 -240 9000 6 5 2")],
    good: &[Route("'sem 0 500 -240 9000 5 0 1")],
    check,
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        let mut require = |field, value: f64, allowed: bool, expected: &str| {
            if !allowed {
                findings.push(Place::Field(record, field), || {
                    say(format!("{field} must be {expected}, not {value}"))
                });
            }
        };
        let mut code = |field, value: i64, allowed: RangeInclusive<i64>, expected| {
            require(field, value as f64, allowed.contains(&value), expected)
        };
        match &record.body {
            Body::Polygon(polygon) => {
                code(field::CORNERS, polygon.corner_count, 3..=5, "3, 4 or 5");
                code(field::ANCHOR, polygon.anchor, 0..=7, "from 1 to 7");
                code(field::TEXTURE, polygon.texture.0, 0..=i64::MAX, "0 or more");
            }
            Body::Sprite(sprite) => {
                code(field::TEXTURE, sprite.texture.0, 0..=i64::MAX, "0 or more");
                require(field::SCALE, sprite.scale, sprite.scale >= 0.0, "more than 0");
            }
            Body::Semaphore(signal) => {
                code(field::SPEED_HERE, signal.speed_here, 0..=5, "from 0 to 5");
                code(field::SPEED_NEXT, signal.speed_next, 0..=5, "from 0 to 5");
                require(
                    field::SIGNAL_TYPE,
                    signal.signal_type as f64,
                    [1, 3].contains(&signal.signal_type),
                    "1 or 3",
                );
            }
            Body::Sound { sound, .. } => {
                code(field::SOUND, sound.id.0, -1..=i64::MAX, "-1 or more");
                code(field::LOOPED, sound.looped, 0..=1, "0 or 1");
                code(field::PITCH_BY_SPEED, sound.pitch_by_speed, 0..=1, "0 or 1");
                code(field::VOLUME, sound.volume, 0..=128, "from 0 to 128");
            }
            &Body::SpeedLimit { speed_kmh, .. } => {
                require(field::SPEED, speed_kmh, speed_kmh >= 0.0, "more than 0")
            }
            _ => {}
        }
    }
}
