//! What a polygon's place and shape say of its bitmap.

use glam::DVec3;

use super::names::Class;
use crate::{
    assets::stand_in::{Axis, Kind, Sheet},
    base::UNITS_PER_METRE,
    world::{
        Face, Pose, TRACK_X_UNITS, World,
        shape::{self, Plane},
    },
};

/// A strip of one track is no wider than this, and one with its verges no wider than twice this.
const TRACK_WIDTH_M: f64 = 6.0;

pub(super) struct PolygonUse<'a> {
    pub face: &'a Face,
    /// Where the train passes its middle.
    pose: Pose,
    normal: DVec3,
    /// Its bounds in metres: right of the track's middle, up from the rails, and ahead.
    min: DVec3,
    max: DVec3,
}

/// Metres right of the track's middle, up from the rails, and ahead.
pub(super) fn beside_track(pose: Pose, point: DVec3) -> DVec3 {
    let plan = pose.local(Pose::plan_of(point));
    DVec3::new((plan.x - TRACK_X_UNITS) / UNITS_PER_METRE, point.y, plan.y / UNITS_PER_METRE)
}

impl<'a> PolygonUse<'a> {
    pub fn of(world: &World, face: &'a Face) -> Option<Self> {
        let normal = Plane::of(&face.corners)?.normal;
        let pose = world.path.pose(world.position_at(face.km, shape::centre(&face.corners)));
        let corners: Vec<_> =
            face.corners.iter().map(|&corner| beside_track(pose, corner)).collect();
        let (min, max) = shape::bounds(&corners);
        Some(Self { face, pose, normal, min, max })
    }

    pub fn class(&self) -> Class {
        if self.normal.y.abs() > 0.3 { Class::Lying } else { Class::Upright }
    }

    fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// From the middle of the track; 0 if it reaches over or under that.
    fn distance_m(&self) -> f64 {
        self.min.x.max(-self.max.x).max(0.0)
    }

    fn faces_train(&self) -> bool {
        self.normal.dot(self.pose.world_direction(DVec3::Z)).abs() > 0.7
    }

    pub fn is_narrow_track(&self) -> bool {
        self.class() == Class::Lying && self.distance_m() == 0.0 && self.kind(true) == Kind::Track
    }

    /// `has_narrow_track` tells a bed under the route's track from a wide picture of track.
    pub fn kind(&self, has_narrow_track: bool) -> Kind {
        match self.class() {
            Class::Lying => self.lying_kind(has_narrow_track),
            _ if self.face.masked => self.keyed_wall_kind(),
            _ => self.solid_wall_kind(),
        }
    }

    fn lying_kind(&self, has_narrow_track: bool) -> Kind {
        let (size, distance_m) = (self.size(), self.distance_m());
        let track = if self.face.masked { Kind::Rails } else { Kind::Track };
        let is_level = self.normal.y.abs() > 0.97;
        let is_strip = size.x <= 2.0 * TRACK_WIDTH_M;
        match self.min.y {
            2.0.. if size.x.min(size.z) < 0.4 => Kind::Wire,
            2.0.. if size.x.min(size.z) < 25.0 => {
                if is_level {
                    Kind::Concrete
                } else {
                    Kind::Roof
                }
            }
            _ if !is_level => Kind::Grass,
            0.2..2.0 if size.x < 20.0 && distance_m > 0.0 => Kind::Platform,
            _ if size.x < 1.5 => Kind::Ballast,
            -0.5.. if size.x <= TRACK_WIDTH_M && distance_m < 25.0 => track,
            _ if size.x > 1.3 * size.z && (4.5..12.0).contains(&size.z) => Kind::Road,
            _ if is_strip && distance_m == 0.0 => {
                if has_narrow_track {
                    Kind::Ballast
                } else {
                    track
                }
            }
            _ if size.x <= TRACK_WIDTH_M + 2.0 && distance_m > 6.0 => Kind::Road,
            _ if distance_m < 6.0 => Kind::Grass,
            _ => Kind::Field,
        }
    }

    pub fn is_keyed_wall(&self) -> bool {
        self.face.masked && self.class() == Class::Upright
    }

    /// Small, and at the height at which it is read. A railing on a bridge is higher.
    pub fn is_keyed_board(&self) -> bool {
        self.is_keyed_wall() && self.min.y < 5.0 && self.solid_wall_kind() == Kind::NameBoard
    }

    fn keyed_wall_kind(&self) -> Kind {
        let size = self.size();
        match size.y {
            _ if self.distance_m() == 0.0 && self.faces_train() && size.x < 40.0 => Kind::Gantry,
            ..4.0 if self.distance_m() < 60.0 => Kind::Fence,
            _ if size.x.hypot(size.z) < 1.5 => Kind::Mast,
            _ if size.x.hypot(size.z) < size.y && self.faces_train() => Kind::Tree,
            // No wood stands so near the rails.
            ..12.0 if self.distance_m() < 5.0 && !self.faces_train() => Kind::Truss,
            _ => Kind::Forest,
        }
    }

    fn solid_wall_kind(&self) -> Kind {
        let size = self.size();
        let length_m = size.x.hypot(size.z);
        match (self.min.y, size.y) {
            (0.5..1.5, ..0.3) => Kind::Barrier,
            (1.5.., 0.4..1.5) if length_m < 8.0 => Kind::NameBoard,
            (2.0.., _)
                if self.distance_m() > 0.0 && (size.y < 2.4 || self.face.corners.len() != 4) =>
            {
                Kind::Boards
            }
            (_, 2.4..) if length_m > 2.0 && self.distance_m() > 0.0 => Kind::Building,
            _ => Kind::Concrete,
        }
    }

    /// The bitmap's axis number `index`, counted the way that agrees with `towards`.
    fn axis(&self, index: usize, towards: DVec3) -> Axis {
        let texels = self.face.texel_axes[index];
        let sign = texels.dot(towards).signum();
        let direction = texels.try_normalize().map_or(towards, |unit| unit * sign);
        let along = |corner: &DVec3| corner.dot(direction);
        let corners = self.face.corners.iter();
        let first =
            corners.clone().min_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(&DVec3::ZERO);
        Axis {
            origin: self.face.texel(*first)[index],
            texel_m: sign * texels.length().recip().clamp(1e-3, 1e3),
            extent_m: corners.map(|corner| along(corner) - along(first)).fold(1e-3, f64::max),
        }
    }
}

/// How the stand-in lies on a typical one of these uses, of which there must be some.
pub(super) fn sheet(kind: Kind, mut uses: Vec<&PolygonUse>) -> Sheet {
    let is_track = matches!(kind, Kind::Track | Kind::Rails);
    if is_track && uses.iter().any(|it| it.distance_m() == 0.0) {
        uses.retain(|it| it.distance_m() == 0.0);
    }
    let measure =
        |it: &PolygonUse| if it.class() == Class::Lying { it.size().x } else { it.size().y };
    uses.sort_by(|a, b| measure(a).total_cmp(&measure(b)));
    // Lower walls then show the lower storeys.
    let typical = uses[if kind == Kind::Building { uses.len() - 1 } else { uses.len() / 2 }];

    let [right, ahead] = [DVec3::X, DVec3::Z].map(|way| typical.pose.world_direction(way));
    let (across, up) = match typical.class() {
        Class::Lying if kind == Kind::Roof => {
            (typical.normal.cross(DVec3::Y).normalize_or(ahead), DVec3::Y)
        }
        Class::Lying if kind == Kind::Platform && typical.max.x < 0.0 => (-right, ahead),
        Class::Lying => (right, ahead),
        _ if typical.faces_train() => (right, DVec3::Y),
        _ => (ahead, DVec3::Y),
    };
    let [u, v] = typical.face.texel_axes.map(|axis| axis.normalize_or_zero().dot(across).abs());
    let is_turned = v > u;
    let (across, up) =
        (typical.axis(usize::from(is_turned), across), typical.axis(usize::from(!is_turned), up));
    let is_centred = is_track && (across.extent_m <= TRACK_WIDTH_M || typical.distance_m() > 0.0);
    Sheet {
        across,
        up,
        is_turned,
        track_m: if is_centred { across.extent_m / 2.0 } else { -typical.min.x },
        faces_train: typical.faces_train(),
        variant: 0,
    }
}
