//! Where everything lies, in metres along the line and beside it. Nothing here draws.

mod alignment;
mod cell;
mod claims;
mod limits;
mod platforms;
mod reach;
mod semaphore;
mod siding;
pub(super) mod signals;
mod stations;
mod things;

pub(super) use alignment::Line;
pub(super) use cell::{CELL_M, Course};
pub(super) use claims::{CLEARANCE_M, Claim, Claims, Owner, RIGHT_ACROSS, between};
pub(super) use limits::Profile;
pub(super) use platforms::Platform;
pub(super) use semaphore::{Role, Semaphore};
pub(super) use siding::Offset;
pub(super) use stations::{LOOP_KMH, PLATFORM_WIDTH_M, Station};
pub(super) use things::{horn_sections, no_current_sections};
