//! The train: traction, running resistance, the automatic air brake and train files.
//!
//! [`Train`] is the fixed description, with estimates derived from it. [`Dynamics`] is one run's
//! changing state. docs/brakes.md describes the model and the file format.

mod air;
mod consist;
mod controls;
mod dynamics;
mod figures;
mod file;
mod options;
mod stopping;
#[cfg(test)]
pub(crate) mod tests;
mod vehicle;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use consist::Consist;
pub(crate) use controls::Independent;
pub use controls::{Brake, Power};
pub(crate) use dynamics::Dynamics;
pub use options::{AirState, BrakeModel};
use stopping::BuildUp;

use crate::base::{Message, msg};
use crate::base::{Result, SourceFile};

/// The time by which [`Dynamics::step`] advances.
pub(crate) const STEP_S: f64 = 0.05;

const EN57: &str = include_str!("built_in/en57.toml");
const GOODS: &str = include_str!("built_in/goods.toml");
const BUILT_IN: [(&str, &str); 2] = [("en57", EN57), ("goods", GOODS)];

/// A train's vehicles, with their traction and brakes. The default is the EN57.
///
/// Clones share their data.
///
/// ```
/// let train = mechanik::Train::load("goods")?;
/// assert_eq!(train.name(), "Goods");
/// # Ok::<(), mechanik::Error>(())
/// ```
#[derive(Clone)]
pub struct Train {
    consist: Arc<Consist>,
    /// For each step of the brake handle, worked out when first asked for.
    build_ups: Arc<[OnceLock<BuildUp>; Brake::STEPS]>,
}

impl Train {
    /// The three-car EN57 electric multiple unit that the game's player drives.
    pub(crate) fn en57() -> Self {
        Self::built_in("en57").expect("the EN57 is built in")
    }

    /// The train called `en57` or `goods`, in any case.
    pub fn built_in(name: &str) -> Option<Self> {
        let &(name, text) = BUILT_IN.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
        Some(
            Self::from_source(&SourceFile::new(name, text.into()))
                .expect("a built-in train is valid"),
        )
    }

    /// Reads the text of a train file, which docs/brakes.md describes.
    ///
    /// # Errors
    ///
    /// If it is past a limit, or holds a wrong or impossible value. The error points at that value.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_source(&SourceFile::new("train", text.into()))
    }

    pub(crate) fn from_source(source: &SourceFile) -> Result<Self> {
        Ok(Self { consist: Arc::new(file::read(source)?), build_ups: Arc::default() })
    }

    /// The name given in its file, or else the file's name.
    pub fn name(&self) -> &str {
        &self.consist.name
    }

    /// The top speed of the slowest vehicle. Traction fades out just below it.
    pub fn top_speed_kmh(&self) -> f64 {
        self.consist.top_speed_kmh
    }

    pub(crate) fn length_m(&self) -> f64 {
        self.consist.vehicles.iter().map(|vehicle| vehicle.length_m).sum()
    }

    pub(crate) fn vehicle_count(&self) -> usize {
        self.consist.vehicles.len()
    }

    pub(crate) fn has_direct_release(&self) -> bool {
        self.consist.has_direct_release
    }

    pub(crate) fn has_independent_brake(&self) -> bool {
        !self.consist.independently_braked().is_empty()
    }

    /// A warning if the handle misses vehicles because a hose is not listed. Such a train is valid,
    /// but is more often a slip than meant: any name is a coupling, and a list replaces the default.
    pub(crate) fn doubt(&self) -> Option<Message> {
        Some(msg!(
            "train-missing-hose",
            vehicle = self.consist.missing_brake_hose()? + 1,
            name = self.name(),
            reached = self.consist.reached_by(vehicle::Coupling::BrakePipe).len(),
            total = self.vehicle_count()
        ))
    }

    /// Traction less resistance, with the brake released: negative when coasting.
    pub(crate) fn acceleration_mps2(&self, power: Power, speed_mps: f64) -> f64 {
        self.consist.traction_mps2(power, speed_mps) - self.consist.slowing_mps2(0.0, speed_mps)
    }

    /// The steady-state deceleration for this handle step, including resistance.
    pub(crate) fn deceleration_mps2(&self, brake: Brake, speed_mps: f64) -> f64 {
        self.consist.slowing_mps2(self.consist.settled_brake_n(brake), speed_mps)
    }

    /// The time lost to building up full service braking from released, as a dead time.
    pub(crate) fn brake_delay_s(&self) -> f64 {
        self.build_up(Brake::FULL_SERVICE).dead_time_s()
    }

    /// A conservative estimate of the distance to slow down when the handle goes from release to
    /// `brake`.
    pub(crate) fn braking_distance_m(&self, brake: Brake, from_mps: f64, to_mps: f64) -> f64 {
        self.build_up(brake).distance_m(&self.consist, from_mps, to_mps)
    }

    fn build_up(&self, brake: Brake) -> &BuildUp {
        self.build_ups[usize::from(brake.step())]
            .get_or_init(|| BuildUp::measure(&self.consist, brake))
    }
}

impl Default for Train {
    fn default() -> Self {
        Self::en57()
    }
}

impl fmt::Debug for Train {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Train")
            .field("name", &self.name())
            .field("vehicles", &self.vehicle_count())
            .finish_non_exhaustive()
    }
}
