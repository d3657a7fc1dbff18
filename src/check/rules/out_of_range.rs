use super::prelude::*;
use crate::base::{Arg, ToArg};
use std::ops::RangeInclusive;

pub(super) const RULE: Rule = Rule {
    implies: Implies::IgnoresRecord,
    bad: &[Route("'sem 0 500 -240 9000 6 5 2")],
    good: &[Route("'sem 0 500 -240 9000 5 0 1")],
    ..Rule::new("out-of-range", Group::Fields, Severity::Error, check)
};

fn check(route: &Context, findings: &mut Findings) {
    for record in route.records() {
        let mut require = |field, value: f64, allowed: bool, expected: &dyn Fn() -> Arg| {
            if !allowed {
                findings.push(Place::Field(record, field), || {
                    msg!("out-of-range", field, expected = expected(), value = value.to_string())
                });
            }
        };
        let mut code = |field, value: i64, allowed: RangeInclusive<i64>| {
            let expected = || match (*allowed.start(), *allowed.end()) {
                (least, i64::MAX) => msg!("value-at-least", least).to_arg(),
                (least, most) if most - least <= 2 => one_of(least..=most),
                // An anchor of 0 is read as 1, but is not to be asked for.
                (least, most) => {
                    msg!("value-range", least = least + i64::from(field == field::ANCHOR), most)
                        .to_arg()
                }
            };
            require(field, value as f64, allowed.contains(&value), &expected)
        };
        match &record.body {
            Body::Polygon(polygon) => {
                code(field::CORNERS, polygon.corner_count, 3..=5);
                code(field::ANCHOR, polygon.anchor, 0..=7);
                code(field::TEXTURE, polygon.texture.0, 0..=i64::MAX);
            }
            Body::Sprite(sprite) => {
                code(field::TEXTURE, sprite.texture.0, 0..=i64::MAX);
                require(field::SCALE, sprite.scale, sprite.scale >= 0.0, &|| {
                    msg!("value-positive").to_arg()
                });
            }
            Body::Semaphore(signal) => {
                code(field::SPEED_HERE, signal.speed_here, 0..=5);
                code(field::SPEED_NEXT, signal.speed_next, 0..=5);
                require(
                    field::SIGNAL_TYPE,
                    signal.signal_type as f64,
                    [1, 3].contains(&signal.signal_type),
                    &|| one_of([1, 3]),
                );
            }
            Body::Sound { sound, .. } => {
                code(field::SOUND, sound.id.0, -1..=i64::MAX);
                code(field::LOOPED, sound.looped, 0..=1);
                code(field::PITCH_BY_SPEED, sound.pitch_by_speed, 0..=1);
                code(field::VOLUME, sound.volume, 0..=128);
            }
            &Body::SpeedLimit { speed_kmh, .. } => {
                require(field::SPEED, speed_kmh, speed_kmh >= 0.0, &|| {
                    msg!("value-positive").to_arg()
                })
            }
            _ => {}
        }
    }
}
