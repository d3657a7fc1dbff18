//! Where on Earth a route lies.
//!
//! Its plan is the azimuthal equidistant projection of WGS 84 about its start: the distance and the
//! bearing from there are true. 100 km away, lengths across that bearing are 4 cm a kilometre too long.

use geographiclib_rs::{DirectGeodesic, Geodesic};
use glam::DVec2;

use super::Pose;
use crate::base::UNITS_PER_METRE;

/// A place, and a compass bearing there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bearings {
    pub lat_deg: f64,
    pub lon_deg: f64,
    pub heading_deg: f64,
}

impl Bearings {
    /// Those of a point and a heading on the plan that starts here, with y ahead and x to the right.
    pub fn of(self, plan_m: DVec2, heading_rad: f64) -> Self {
        let aside_deg = plan_m.x.atan2(plan_m.y).to_degrees();
        let (lat_deg, lon_deg, outward_deg) = Geodesic::wgs84().direct(
            self.lat_deg,
            self.lon_deg,
            self.heading_deg + aside_deg,
            plan_m.length(),
        );
        let heading_deg = (outward_deg - aside_deg + heading_rad.to_degrees()).rem_euclid(360.0);
        Self { lat_deg, lon_deg, heading_deg }
    }

    /// As the comment `// origin:` has them.
    pub fn to_words(self) -> String {
        format!("{:.7} {:.7} {:.5}", self.lat_deg, self.lon_deg, self.heading_deg)
    }

    pub fn from_words(words: &str) -> Option<Self> {
        let numbers =
            words.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?;
        let [lat_deg, lon_deg, heading_deg] = numbers.try_into().ok()?;
        let is_on_earth =
            lat_deg.abs() <= 90.0 && lon_deg.abs() <= 180.0 && heading_deg.abs() <= 360.0;
        is_on_earth.then_some(Self { lat_deg, lon_deg, heading_deg })
    }

    /// Those of a train on the route that starts here.
    pub fn of_pose(self, pose: Pose) -> Self {
        self.of(pose.place / UNITS_PER_METRE, pose.heading_rad())
    }
}

#[test]
fn a_degree_along_the_equator_is_111_319_m() {
    let start = Bearings { lat_deg: 0.0, lon_deg: 10.0, heading_deg: 0.0 };
    // WGS 84's equatorial radius is 6,378,137 m.
    let east = start.of(DVec2::X * 6_378_137.0 * 1f64.to_radians(), 0.5);
    assert!(east.lat_deg.abs() < 1e-9 && (east.lon_deg - 11.0).abs() < 1e-9, "{east:?}");
    assert!((east.heading_deg - 0.5f64.to_degrees()).abs() < 1e-6);
}
