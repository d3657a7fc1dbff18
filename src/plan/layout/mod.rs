//! Where everything lies, in metres along the line and beside it. Nothing here draws.

mod alignment;
mod cell;
mod claims;
mod limits;
mod line;
mod reach;
mod semaphore;
pub(super) mod signals;
mod spurs;
mod stations;
mod swing;
mod terrain;
mod things;
mod tracks;

pub(super) use cell::{CELL_M, Cover, Section};
pub(super) use claims::{CLEARANCE_M, Claim, Claims, Owner};
pub(super) use limits::Profile;
pub(crate) use limits::curve_kmh;
pub(super) use line::Line;
pub(super) use semaphore::{Role, Semaphore};
pub(super) use stations::{PLATFORM_WIDTH_M, Platform, Station};
pub(super) use swing::between;
pub(super) use terrain::{GROUND_M, SHOULDER_M};
pub(super) use things::{horn_sections, lay_out, no_current_sections};
pub(crate) use tracks::TRACK_SPACING_M;
pub(super) use tracks::{Run, Track};
