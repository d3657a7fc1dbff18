//! Pictures that take the place of missing bitmaps.
//!
//! A record fixes the size of a texel and where the bitmap begins, so a ready-made picture would not
//! fit: its rails would be off the gauge, and its trees off the ground. Each is therefore painted in
//! metres, on a [`Sheet`] that was measured from the records. `scene::stand_ins` does the measuring.

mod figures;
mod paint;
mod surfaces;

use super::import::Picture;

use crate::{raster::Texture, syntax::TextureId};
use paint::Spot;

/// What a missing bitmap is taken to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Track,
    /// Track with nothing between the rails, to lie over other track or a road.
    Rails,
    Ballast,
    Grass,
    Field,
    Water,
    Road,
    Platform,
    Concrete,
    Wire,
    /// The open steel side of a bridge.
    Truss,
    Forest,
    Fence,
    Gantry,
    Building,
    Boards,
    Roof,
    NameBoard,
    Barrier,
    Tree,
    Conifer,
    Bush,
    Mast,
    Lamp,
    Sign,
    Person,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Track => "track",
            Self::Rails => "rails",
            Self::Ballast => "ballast",
            Self::Grass => "grass",
            Self::Field => "field",
            Self::Water => "water",
            Self::Road => "road",
            Self::Platform => "platform",
            Self::Concrete => "concrete",
            Self::Wire => "wire",
            Self::Truss => "truss",
            Self::Forest => "forest",
            Self::Fence => "fence",
            Self::Gantry => "gantry",
            Self::Building => "building",
            Self::Boards => "boards",
            Self::Roof => "roof",
            Self::NameBoard => "name board",
            Self::Barrier => "barrier",
            Self::Tree => "tree",
            Self::Conifer => "conifer",
            Self::Bush => "bush",
            Self::Mast => "mast",
            Self::Lamp => "lamp",
            Self::Sign => "sign",
            Self::Person => "person",
        }
    }
}

/// One direction of a bitmap, as a record lays it on a thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// The texel coordinate at which the thing begins.
    pub origin: f64,
    /// Negative where texels count down along the thing.
    pub texel_m: f64,
    pub extent_m: f64,
}

impl Axis {
    /// The game's own bitmaps have sides of up to 256.
    pub const MOST_TEXELS: f64 = 512.0;

    /// A power of two, as the game needs. It may fall a little short, for rounded coordinates.
    fn texels_for(&self, metres: f64) -> u32 {
        ((metres / self.texel_m.abs() / 1.03).clamp(4.0, Self::MOST_TEXELS).ceil() as u32)
            .next_power_of_two()
    }

    /// How far along the thing the middle of a texel is.
    fn metres(&self, texel: u32, side: u32) -> f64 {
        let from_origin = (f64::from(texel) + 0.5 - self.origin) * self.texel_m.signum();
        from_origin.rem_euclid(f64::from(side)) * self.texel_m.abs()
    }
}

/// How a stand-in is to lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    /// From the left, or on a platform from its edge.
    pub across: Axis,
    /// From the foot, or on the ground along the line.
    pub up: Axis,
    /// Whether `across` runs down the bitmap's columns instead of along its rows.
    pub is_turned: bool,
    /// Where along `across` the middle of the track is. It may be outside the thing.
    pub track_m: f64,
    /// Whether it faces the oncoming train. Such walls are darker, which gives a house its shape.
    pub faces_train: bool,
    /// Tells neighbours of one kind apart.
    pub variant: u32,
}

/// A guess at a missing bitmap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandIn {
    pub id: TextureId,
    pub kind: Kind,
    pub sheet: Sheet,
}

impl StandIn {
    /// In texels, across and up. A pattern repeats, and anything else is drawn once.
    fn sides(&self) -> [u32; 2] {
        let Sheet { across, up, .. } = self.sheet;
        let once = |axis: Axis| axis.texels_for(axis.extent_m);
        let repeat = |axis: Axis, metres: f64| axis.texels_for(metres).clamp(16, 256);
        match self.kind {
            Kind::Track | Kind::Rails | Kind::Platform => [once(across), repeat(up, 1.9)],
            Kind::Grass | Kind::Field | Kind::Water => [repeat(across, 8.0), repeat(up, 8.0)],
            Kind::Forest => [repeat(across, 2.0 * up.extent_m), once(up)],
            Kind::Fence | Kind::Building => [repeat(across, 3.0), once(up)],
            Kind::Ballast | Kind::Road | Kind::Concrete | Kind::Wire => [64, 64],
            Kind::Boards | Kind::Roof | Kind::Barrier => [repeat(across, 1.2), repeat(up, 1.2)],
            _ => [once(across), once(up)],
        }
    }

    pub fn texel_count(&self) -> usize {
        self.sides().into_iter().product::<u32>() as usize
    }

    pub(super) fn draw(&self) -> Texture {
        let (sheet, sides) = (&self.sheet, self.sides());
        let [width, height] = if sheet.is_turned { [sides[1], sides[0]] } else { sides };
        let texel_m = glam::DVec2::new(sheet.across.texel_m, sheet.up.texel_m).abs();
        Texture::from_fn(width, height, |column, row| {
            let (across, up) = if sheet.is_turned { (row, column) } else { (column, row) };
            let spot = Spot {
                x: sheet.across.metres(across, sides[0]),
                y: sheet.up.metres(up, sides[1]),
                texel_m,
                period_m: texel_m * glam::UVec2::from(sides).as_dvec2(),
                texel: [across, up],
                sheet,
            };
            let colour = surfaces::paint(self.kind, &spot);
            // A solid polygon shows clear texels too, where it shares its bitmap with a keyed one.
            (colour.unwrap_or(paint::BEHIND), colour.is_some())
        })
    }
}

/// A stand-in as the game needs it: an 8-bit BMP whose index 0 is clear.
pub(crate) fn stand_in_file(picture: &Texture) -> Vec<u8> {
    let picture = Picture::of(picture);
    let mut palette = picture.own_palette();
    palette[0] = paint::BEHIND;
    picture.to_bmp(Some(&palette))
}
