//! The camera's flags, which `render` and `replay` share.

use clap::ValueEnum;

use crate::{
    DrawOrder, Filter, Size, View,
    base::{Length, Result},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Camera")]
pub(super) struct CameraArgs {
    /// The picture's size [default: 1280x720; 420x236 on a sheet; 384x216 in a GIF]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The horizontal field of view
    #[arg(long, value_name = "DEG", default_value_t = 60.0, allow_negative_numbers = true)]
    fov: f64,
    /// How far one can see
    #[arg(long, value_name = "M", default_value = "1000", allow_negative_numbers = true)]
    distance: Length,
    /// Which of two overlapping things is seen
    #[arg(long, default_value = "depth")]
    order: Order,
    /// How far textures are drawn [default: mipmap in MP4 and WebM, else nearest]
    #[arg(long)]
    filter: Option<FilterName>,
    /// Take nine samples for each pixel, which also smooths edges and wires
    #[arg(long)]
    smooth: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// The nearer one; in one plane, the later record
    Depth,
    /// The one that the game paints last
    Paint,
}

#[derive(Clone, Copy, ValueEnum)]
enum FilterName {
    /// As the game does; they shimmer in motion
    Nearest,
    /// From smaller copies, which are calm
    Mipmap,
}

impl CameraArgs {
    pub fn view(&self, default_size: Size, default_filter: Filter) -> Result<View> {
        let view = View {
            size: self.size.unwrap_or(default_size),
            fov_deg: self.fov,
            distance_m: self.distance.metres(),
            order: match self.order {
                Order::Depth => DrawOrder::Depth,
                Order::Paint => DrawOrder::Paint,
            },
            filter: match self.filter {
                None => default_filter,
                Some(FilterName::Nearest) => Filter::Nearest,
                Some(FilterName::Mipmap) => Filter::Mipmap,
            },
            smooth: self.smooth,
            ..View::default()
        };
        view.check().map(|()| view)
    }
}
