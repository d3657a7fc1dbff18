//! What polygons are covered with. `None` is a clear texel.

use super::{
    Kind, figures,
    paint::{DARK, Rgb, STEEL, Spot, WHITE, shade},
};

/// Between the middles of the two rails, at the standard gauge of 1,435 mm.
const RAIL_SPACING_M: f64 = 1.5;
const BALLAST: Rgb = [134, 128, 118];
const CONCRETE: Rgb = [160, 157, 150];
const GRASSES: [Rgb; 3] = [[102, 136, 62], [112, 148, 70], [94, 126, 60]];
/// None is so strong as to look wrong beside a station or under a wood.
const CROPS: [Rgb; 4] = [[184, 168, 92], [116, 148, 70], [152, 162, 78], [100, 136, 66]];

pub(super) fn paint(kind: Kind, spot: &Spot) -> Option<Rgb> {
    let grain = spot.grain();
    match kind {
        Kind::Track => rails(spot).or_else(|| bed(spot)),
        Kind::Rails => rails(spot),
        Kind::Ballast => shade(BALLAST, 0.1 * grain),
        Kind::Grass => shade(spot.pick(&GRASSES), 0.08 * spot.patches(2.0) + 0.04 * grain),
        Kind::Field => {
            let furrow = if spot.phase_x(1.0) < 0.4 { -0.04 } else { 0.0 };
            shade(spot.pick(&CROPS), furrow + 0.05 * spot.patches(2.5) + 0.04 * grain)
        }
        Kind::Water => shade([84, 126, 160], 0.07 * spot.patches(1.5)),
        Kind::Road => shade([94, 94, 98], 0.04 * grain),
        Kind::Platform => platform(spot),
        Kind::Concrete => shade(CONCRETE, -0.15 + 0.05 * grain),
        Kind::Wire => Some(DARK),
        Kind::Fence => fence(spot),
        Kind::Gantry => gantry(spot),
        Kind::Truss => truss(spot),
        Kind::Building => building(spot),
        Kind::Boards => {
            shade([108, 80, 58], if spot.phase_x(0.4) < 0.15 { -0.15 } else { 0.04 * grain })
        }
        Kind::Roof => {
            shade([150, 72, 54], if spot.phase_y(0.4) < 0.2 { -0.2 } else { 0.05 * grain })
        }
        Kind::NameBoard => name_board(spot),
        Kind::Barrier => Some(if spot.phase_x(1.2) < 0.5 { [196, 44, 40] } else { WHITE }),
        Kind::Forest => figures::forest(spot),
        Kind::Tree | Kind::Conifer | Kind::Bush => figures::plant(kind, spot),
        Kind::Mast => figures::mast(spot),
        Kind::Lamp => figures::lamp(spot),
        Kind::Sign => figures::sign(spot),
        Kind::Person => figures::person(spot),
    }
}

fn rails(spot: &Spot) -> Option<Rgb> {
    let is_on = |width_m| {
        [-0.5, 0.5]
            .iter()
            .any(|side| spot.is_at_x(spot.sheet.track_m + side * RAIL_SPACING_M, width_m))
    };
    if is_on(0.07) { Some([204, 206, 210]) } else { is_on(0.17).then_some([82, 62, 50]) }
}

/// Sleepers on ballast, and grass where the strip is wider than that.
fn bed(spot: &Spot) -> Option<Rgb> {
    match (spot.x - spot.sheet.track_m).abs() {
        ..1.28 if spot.phase_y(0.65) < 0.38 => shade([102, 84, 68], 0.06 * spot.grain()),
        ..2.6 => shade(BALLAST, -0.04 + 0.11 * spot.grain()),
        _ => shade(GRASSES[0], 0.05 * spot.grain()),
    }
}

fn platform(spot: &Spot) -> Option<Rgb> {
    // Only a bitmap that is laid once across keeps its edge at the platform's.
    let has_edge = (spot.size_m().x / spot.period_m.x - 1.0).abs() < 0.04;
    let is_joint = spot.phase_x(0.65) < 0.08 || spot.phase_y(0.65) < 0.08;
    match spot.x {
        _ if has_edge && spot.is_at_x(0.75, 0.12) => Some([224, 198, 72]),
        ..0.32 if has_edge => shade(CONCRETE, 0.2),
        _ => shade(CONCRETE, if is_joint { -0.07 } else { 0.03 * spot.grain() }),
    }
}

fn fence(spot: &Spot) -> Option<Rgb> {
    let height_m = spot.size_m().y;
    let step_m = (4.0 * spot.texel_m.x).max(0.4);
    let is_rail = spot.is_at_y(0.9 * height_m, 0.08) || spot.is_at_y(0.2 * height_m, 0.06);
    (is_rail || (spot.phase_x(step_m) < 0.15 && spot.y < height_m)).then_some([74, 104, 92])
}

/// A beam over the line, on a post at each end.
fn gantry(spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let is_post = (spot.is_at_x(0.15, 0.25) || spot.is_at_x(size.x - 0.15, 0.25))
        && !spot.is_at_x(spot.sheet.track_m, 4.0);
    let depth = (size.y - spot.y) / 0.6;
    let is_brace = depth < 1.0 && ((2.0 * spot.phase_x(1.2) - 1.0).abs() - depth).abs() < 0.1;
    let is_chord = spot.is_at_y(size.y - 0.05, 0.08) || spot.is_at_y(size.y - 0.6, 0.08);
    (is_post || (size.y > 4.0 && (is_chord || is_brace))).then_some(STEEL)
}

/// Two chords, with a post and two diagonals in each bay.
fn truss(spot: &Spot) -> Option<Rgb> {
    let height_m = spot.size_m().y;
    let from_post = 1.0 - (2.0 * spot.phase_x(height_m) - 1.0).abs();
    let is_chord = spot.y < 0.4 || spot.y > height_m - 0.4;
    let is_diagonal = spot.is_at_y(from_post * height_m, 0.6);
    (is_chord || is_diagonal || from_post < 0.03).then_some(STEEL)
}

fn building(spot: &Spot) -> Option<Rgb> {
    let height_m = spot.size_m().y;
    let storey = (spot.y / height_m * (height_m / 3.2).round().max(1.0)).fract();
    // How far inside a window, which has a frame and a bar down the middle.
    let from_bar = (spot.phase_x(3.2) - 0.5).abs();
    let inside = (0.19 - from_bar).min(0.22 - (storey - 0.56).abs());
    let light = if spot.sheet.faces_train { -0.13 } else { 0.0 };
    match inside {
        0.03.. if from_bar > 0.016 => shade([62, 86, 110], light),
        0.0.. => shade(WHITE, light),
        _ if spot.y < 0.5 => shade([124, 118, 110], light),
        _ => shade(
            spot.pick(&[[222, 204, 164], [216, 196, 166], [218, 204, 174]]),
            light + 0.02 * spot.grain(),
        ),
    }
}

/// Blue in a white frame, and blank, since a guess must not name a station.
fn name_board(spot: &Spot) -> Option<Rgb> {
    let size = spot.size_m();
    let margin_m = spot.x.min(size.x - spot.x).min(spot.y).min(size.y - spot.y);
    Some(if margin_m < 0.08 * size.min_element() { WHITE } else { [30, 58, 128] })
}
