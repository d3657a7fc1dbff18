//! What OpenBVE's Mechanik plugin gets wrong in a route.

pub(super) mod drop;
pub(super) mod heading;
pub(super) mod hidden;
pub(super) mod ignored;
pub(super) mod list;
pub(super) mod path;
pub(super) mod semaphore;
pub(super) mod short;
