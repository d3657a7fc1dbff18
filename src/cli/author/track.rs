//! `mechanik straight` and `mechanik curve`

use clap::value_parser;

use super::target::{Target, TargetArgs};
use crate::{
    api::{self, Additions, Bend, Curve, Draft, Start, Survey, TextureId, TrackTextures},
    base::{Error, Length, Position, Result, msg},
    cli::{console, examples},
};

/// Print straight track with its ground, or add it to a route
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("extent").required(true)), after_help = examples(&[
    ("mechanik straight --length 2km --append my-route", "make a route longer"),
    ("mechanik straight --until 10km --append my-route", "to a round length"),
    ("mechanik straight --length 500 --at 1.2km --texture 7", "only print the records"),
]))]
pub(in crate::cli) struct StraightArgs {
    /// How long it is; 1.2km and 240000u work too
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, group = "extent")]
    length: Option<Length>,
    /// Where it ends, in place of --length
    #[arg(long, value_name = "POS", allow_hyphen_values = true, group = "extent")]
    until: Option<Position>,
    #[command(flatten)]
    textures: TextureArgs,
    #[command(flatten)]
    target: TargetArgs,
}

/// Print a curve or a crossover with its track, ground and markers, or add it to a route
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("bend").required(true)), after_help = examples(&[
    ("mechanik curve --radius 900 --angle 30 --append my-route", "to the right"),
    ("mechanik curve --radius 600 --angle -45 --lead 50", "to the left, printed"),
    ("mechanik curve --radius 300 --shift -4 --append my-route", "over to the next track"),
]))]
pub(in crate::cli) struct CurveArgs {
    /// The radius of the driver's path, from 10 m to 100 km
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    radius: Length,
    /// How far it turns, up to 170; positive is right
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, group = "bend")]
    angle: Option<f64>,
    /// Make a crossover, which ends parallel and this far to the side; positive is right
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, group = "bend")]
    shift: Option<Length>,
    /// Straight track before the turn begins
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, default_value = "0")]
    lead: Length,
    #[command(flatten)]
    textures: TextureArgs,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(clap::Args)]
struct TextureArgs {
    /// The track's texture [default: the one that the route ends with, else 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(0..))]
    texture: Option<i32>,
    /// The width of the track's bitmap [default: measured with --append, else 128]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=4096))]
    texture_width: Option<u32>,
    /// The ground's texture [default: the one that the route ends with, else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(0..))]
    ground: Option<i32>,
    /// Lay only the track
    #[arg(long, conflicts_with = "ground")]
    no_ground: bool,
}

impl TextureArgs {
    fn textures(&self, route: Option<&Survey>, at: Position) -> TrackTextures {
        let usual = route.and_then(|route| route.textures_before(at)).unwrap_or_default();
        let id = |number: i32| TextureId(number.into());
        let track = self.texture.map_or(usual.track, id);
        let pixels = self.texture_width.or_else(|| Some(route?.bitmap_size(track)?.x));
        TrackTextures {
            track,
            track_pixels: pixels.unwrap_or(usual.track_pixels),
            ground: self.ground.map(id).or(usual.ground).filter(|_| !self.no_ground),
        }
    }
}

pub(super) fn straight(args: &StraightArgs) -> Result<()> {
    lay(&args.target, &args.textures, |start, textures| {
        let at = start.at;
        let length = match args.until {
            Some(until) if until <= at => {
                return Err(Error::usage(msg!("backward-straight", at, until)));
            }
            Some(until) => until.since(at),
            None => args.length.unwrap_or_default(),
        };
        api::straight(start, length, textures)
    })
}

pub(super) fn curve(args: &CurveArgs) -> Result<()> {
    let bend = match args.shift {
        Some(shift) => Bend::Crossover { shift },
        None => Bend::Turn { angle_deg: args.angle.unwrap_or_default() },
    };
    let curve = Curve { radius: args.radius, bend, lead: args.lead };
    lay(&args.target, &args.textures, |start, textures| curve.draft(start, textures))
}

fn lay(
    args: &TargetArgs,
    textures: &TextureArgs,
    make: impl FnOnce(Start, &TrackTextures) -> Result<Draft>,
) -> Result<()> {
    let target = args.open(None)?;
    let route = target.as_ref().map(Target::survey);
    let end = route.as_ref().map(|route| route.end);
    let at = args.at.or(end).unwrap_or(Position::START);
    let start = route.as_ref().map_or(Start::alone(at), |route| route.start(at));
    let draft = make(start, &textures.textures(route.as_ref(), at))?;
    route.iter().try_for_each(|route| route.check_straight(&draft.stretch))?;
    args.deliver(&draft, &Additions::default(), target.as_ref().zip(route.as_ref()))?;
    if let Some(end) = end.filter(|&end| end < draft.stretch.start) {
        let gap_m = draft.stretch.start.since(end).metres();
        console::warn(msg!("track-gap", end, gap_m));
    }
    if let Some(end) = end.filter(|&end| draft.stretch.start.plus_metres(1.0) < end) {
        console::warn(msg!("track-on-top", start = draft.stretch.start, end));
    }
    Ok(())
}
