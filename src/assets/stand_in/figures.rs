//! What has an outline: plants, and what stands beside the track. `None` is a clear texel.

use glam::DVec2;

use super::{
    Kind,
    paint::{DARK, Rgb, STEEL, Spot, WHITE, dice, shade},
};

const LEAVES: [Rgb; 3] = [[76, 120, 50], [104, 142, 60], [86, 128, 58]];
const NEEDLES: Rgb = [48, 94, 60];
const BARK: Rgb = [80, 64, 50];
/// A forest that is farther from the track than this is paled by the air.
const HAZY_M: f64 = 90.0;

/// How light a crown is at a point, if that is in it. `at` runs from -1 to 1 across the plant, and
/// from 0 to 1 up it; `clumps` is noise.
fn crown(kind: Kind, at: DVec2, clumps: f64) -> Option<f64> {
    let (is_inside, light) = match kind {
        Kind::Conifer => {
            let tier = 1.0 - (at.y * 11.0).fract();
            let reach = (1.0 - at.y) * (0.72 + 0.3 * tier + 0.08 * clumps);
            (at.y > 0.1 && at.x.abs() < reach, 0.1 - 0.25 * tier - 0.2 * at.x)
        }
        _ => {
            let (middle, half) = if kind == Kind::Bush { (0.3, 0.7) } else { (0.61, 0.39) };
            let from_middle = DVec2::new(at.x, (at.y - middle) / half);
            (from_middle.length() < 0.86 + 0.14 * clumps, 0.14 * (from_middle.y - at.x) - 0.04)
        }
    };
    is_inside.then_some(light + 0.14 * clumps)
}

pub(super) fn plant(kind: Kind, spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let at = DVec2::new(2.0 * spot.x / size.x - 1.0, spot.y / size.y);
    let clumps = 0.7 * spot.patches(size.x / 8.0) + 0.45 * spot.patches(size.x / 22.0);
    let colour = if kind == Kind::Conifer { NEEDLES } else { spot.pick(&LEAVES) };
    match crown(kind, at, clumps) {
        Some(light) => shade(colour, light + 0.1 * spot.grain()),
        None if at.y < 0.5 && spot.is_at_x(size.x / 2.0, size.y / 22.0) => {
            shade(BARK, 0.1 * spot.grain())
        }
        None => None,
    }
}

/// Two rows of trees, before the dark between the trunks.
pub(super) fn forest(spot: &Spot) -> Option<Rgb> {
    let height_m = spot.size_m().y;
    let count = (spot.period_m.x / (0.3 * height_m)).round().max(1.0);
    let here = spot.x / spot.period_m.x * count;
    let clumps = spot.patches(height_m / 14.0);
    let tree = |row: u32, cell: f64| {
        let roll = |what: u32| dice(cell.rem_euclid(count) as u32, 4 * row + what);
        let kind = if roll(0) < 0.2 { Kind::Conifer } else { Kind::Tree };
        let height = [0.74, 0.88][row as usize] + 0.12 * roll(1);
        let middle = cell + 0.5 * f64::from(row) + 0.25 * roll(2);
        let light =
            crown(kind, DVec2::new((here - middle) / 0.75, spot.y / height_m / height), clumps)?;
        let colour = if kind == Kind::Conifer { NEEDLES } else { LEAVES[0] };
        Some((colour, light - 0.16 * f64::from(row) + 0.06 * roll(3)))
    };
    let mut trees = (0..2).flat_map(|row| [-1.0, 0.0, 1.0].map(|step| (row, here.floor() + step)));
    let undergrowth = (spot.y < 0.55 * height_m).then_some(([30, 50, 32], 0.0));
    let (colour, light) = trees.find_map(|(row, cell)| tree(row, cell)).or(undergrowth)?;
    let colour = shade(colour, light + 0.08 * spot.grain())?;
    let haze = if spot.sheet.track_m.abs() > HAZY_M && !spot.sheet.faces_train { 0.4 } else { 0.0 };
    let air = [150.0, 176.0, 188.0];
    Some(std::array::from_fn(|at| (f64::from(colour[at]) * (1.0 - haze) + air[at] * haze) as u8))
}

/// A catenary mast on the side away from the track, with a bracket that reaches towards it.
pub(super) fn mast(spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let is_on_right = spot.sheet.track_m < size.x / 2.0;
    let (pole, tip) = if is_on_right { (size.x - 0.2, 0.3) } else { (0.2, size.x - 0.4) };
    if spot.y < size.y && spot.is_at_x(pole, 0.22) {
        return shade(STEEL, if spot.x > pole + 0.04 { -0.3 } else { 0.0 });
    }
    // From 0 at the pole to 1 at the tip. Each arm is given by its depth under the top, at both.
    let out = (spot.x - pole) / (tip - pole);
    let is_on = |(root, end): (f64, f64)| spot.is_at_y(size.y - root - (end - root) * out, 0.07);
    let is_arm =
        [(0.5, 0.75), (2.4, 0.8)].into_iter().any(is_on) || (out > 0.25 && is_on((1.9, 2.15)));
    (size.x > 1.5 && (0.0..=1.0).contains(&out) && is_arm).then_some([72, 76, 80])
}

pub(super) fn lamp(spot: &Spot) -> Option<Rgb> {
    let (middle, depth_m) = (spot.size_m().x / 2.0, spot.size_m().y - spot.y);
    match depth_m {
        ..0.0 => None,
        ..0.14 => spot.is_at_x(middle, 0.8).then_some([74, 84, 84]),
        ..0.22 if spot.is_at_x(middle, 0.66) => Some([255, 244, 200]),
        _ => spot.is_at_x(middle, 0.08).then_some([74, 84, 84]),
    }
}

/// A blank board on a post, since a guess must not give the driver an order.
pub(super) fn sign(spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let half_m = (size.x / 2.0).min(0.3).min(size.y / 4.0);
    let from_middle =
        DVec2::new(spot.x - size.x / 2.0, spot.y - size.y + half_m).abs().max_element();
    match from_middle / half_m {
        ..0.86 => Some(WHITE),
        ..1.0 => Some(DARK),
        _ => (spot.y < size.y && spot.is_at_x(size.x / 2.0, 0.06)).then_some(STEEL),
    }
}

pub(super) fn person(spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let at = DVec2::new((spot.x - size.x / 2.0).abs(), spot.y) / size.y;
    match at.y {
        _ if at.distance(DVec2::new(0.0, 0.92)) < 0.07 => {
            Some(if at.y > 0.95 { [72, 50, 36] } else { [224, 180, 150] })
        }
        ..0.36 => (0.015..0.07).contains(&at.x).then_some([44, 46, 60]),
        ..0.84 if at.x < 0.11 => {
            let coat = spot.pick(&[[62, 92, 148], [172, 60, 70], [84, 116, 84], [150, 118, 70]]);
            shade(coat, if at.x > 0.08 { -0.2 } else { 0.0 })
        }
        _ => None,
    }
}
