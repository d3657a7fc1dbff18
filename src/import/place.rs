//! Places on Earth, and the planes that they are worked on.

use geographiclib_rs::{Geodesic, InverseGeodesic};
use glam::DVec2;

use crate::world::Bearings;

const UNITS_PER_DEGREE: f64 = 1e7;
const DEGREE_M: f64 = 111_195.0;

/// In OpenStreetMap's units of 10⁻⁷ degree, about a centimetre. Ways that share a place meet there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub lat: i32,
    pub lon: i32,
}

impl Place {
    /// A number that is far too large stays so, and fails [`Self::is_on_earth`].
    pub fn new(lat_deg: f64, lon_deg: f64) -> Self {
        let units = |degrees: f64| {
            if degrees.is_nan() { i32::MAX } else { (degrees * UNITS_PER_DEGREE).round() as i32 }
        };
        Self { lat: units(lat_deg), lon: units(lon_deg) }
    }

    /// Longitude, then latitude.
    pub fn degrees(self) -> DVec2 {
        DVec2::new(self.lon.into(), self.lat.into()) / UNITS_PER_DEGREE
    }

    pub fn is_on_earth(self) -> bool {
        self.degrees().abs().cmple(DVec2::new(180.0, 90.0)).all()
    }

    pub fn swapped(self) -> Self {
        Self { lat: self.lon, lon: self.lat }
    }

    /// On a straight line in degrees.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let degrees = self.degrees().lerp(other.degrees(), share);
        Self::new(degrees.y, degrees.x)
    }
}

/// The plane of a route that starts at this place, in metres east and north. See [`Bearings`].
#[derive(Clone, Copy)]
pub(super) struct Plane {
    centre: DVec2,
    earth: Geodesic,
}

impl Plane {
    pub fn about(centre: Place) -> Self {
        Self { centre: centre.degrees(), earth: Geodesic::wgs84() }
    }

    pub fn point(&self, place: Place) -> DVec2 {
        let (from, to) = (self.centre, place.degrees());
        let (distance_m, bearing_deg, _, _): (f64, f64, f64, f64) =
            self.earth.inverse(from.y, from.x, to.y, to.x);
        DVec2::from(bearing_deg.to_radians().sin_cos()) * distance_m
    }

    pub fn bearings(&self, point: DVec2, ahead: DVec2) -> Bearings {
        let north = Bearings { lat_deg: self.centre.y, lon_deg: self.centre.x, heading_deg: 0.0 };
        north.of(point, ahead.x.atan2(ahead.y))
    }
}

/// A quick plane for a whole region, on which lengths are a few per cent out.
#[derive(Clone, Copy)]
pub(super) struct RoughPlane(DVec2);

impl RoughPlane {
    pub fn about(centre: Place) -> Self {
        Self(DVec2::new(centre.degrees().y.to_radians().cos().max(0.01), 1.0) * DEGREE_M)
    }

    pub fn point(self, place: Place) -> DVec2 {
        place.degrees() * self.0
    }
}
