//! The order of the records in a cell and in a km. The game has no depth buffer, so what is behind must come first.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::{
    base::UNITS_PER_METRE,
    check::{
        openbve::SINKING_M,
        upright::{COMPARED, Upright},
    },
    raster::Texture,
    route::FileSpan,
    syntax::{Body, Record, TextureId},
};

/// With more objects in a km than this, comparing every pair would be slow.
const MOST_COMPARED: usize = 100;

/// In the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Water,
    Bank,
    /// The land at the foot of an embankment, and what stands on it. The embankment hides some of both.
    Low,
    Sunken,
    Field,
    Verge,
    /// The ground of a part.
    Part,
    Ballast,
    /// The turnouts of sidings, and those of other tracks.
    Spur,
    Turnout,
    Track,
    Road,
    /// Rails alone, over a road or another track.
    Rails,
    /// Land that rises ahead of the driver, and so hides the foot of what is beyond it.
    Ramp,
    /// The wall of trees behind everything, and all that is outside a tunnel.
    Backdrop,
    Lining,
    /// Also a slope. It is sorted among what stands, but comes before whatever stands on it.
    Platform,
    Standing,
    Overhead,
    Marker,
}

impl Layer {
    /// How far its height 0 is below the rails. No two layers of ground share a plane, since readers
    /// disagree on which would show. OpenBVE sinks each polygon by 0.07 units, so the gaps must also
    /// outlast all that is written between two layers. The land is 24 units down.
    pub(super) fn drop_units(self) -> f64 {
        match self {
            Self::Part => 20.0,
            Self::Ballast => 13.0,
            Self::Spur => 8.0,
            Self::Turnout => 4.0,
            Self::Road => -8.0,
            Self::Rails => -12.0,
            _ => 0.0,
        }
    }

    /// A km is written in passes over its cells: the number of this layer's pass, and whether that goes
    /// from far to near. The land goes from near to far, so that OpenBVE's steps in it face away.
    pub(super) fn pass(self) -> (u8, bool) {
        match self {
            Self::Water | Self::Bank => (0, true),
            Self::Low => (1, false),
            Self::Sunken => (2, true),
            Self::Field => (3, false),
            Self::Verge | Self::Part => (4, false),
            _ if self <= Self::Rails => (5, true),
            Self::Marker => (7, false),
            _ => (6, true),
        }
    }

    /// For what stands on the land, at this height.
    pub(super) fn on_land(is_over_tunnel: bool, height_m: f64) -> Self {
        match height_m {
            _ if is_over_tunnel => Self::Backdrop,
            ..-1.5 => Self::Sunken,
            _ => Self::Standing,
        }
    }
}

pub(crate) struct Item {
    pub record: Record,
    pub comment: Option<Box<str>>,
    /// A part's records stay as their author wrote them, and in that order.
    pub keeps_order: bool,
    pub layer: Layer,
    /// The same for the records of one object.
    pub group: u32,
    pub footprint: Footprint,
    pub origin: FileSpan,
}

/// A rectangle in metres: x to the driver's right, and y along the line.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    min: DVec2,
    max: DVec2,
}

impl Footprint {
    pub fn around(points: impl Iterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points.fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn start_m(&self) -> f64 {
        self.min.y
    }

    fn inner_m(&self) -> f64 {
        self.min.x.max(-self.max.x).max(0.0)
    }

    /// Along a line of sight, both the distance ahead and the distance aside grow.
    fn may_hide(&self, other: &Self) -> bool {
        let on_right = self.max.x > 0.0 && self.min.x.max(0.0) < other.max.x;
        let on_left = self.min.x < 0.0 && self.max.x.min(0.0) > other.min.x;
        self.min.y < other.max.y && (on_right || on_left)
    }
}

/// Raises the track of a km that has so many polygons that OpenBVE would sink its ballast into the land.
pub(super) fn lift_crowded_track(items: &mut [Item]) {
    const BALLAST_OVER_LAND_UNITS: f64 = 10.0;
    let between = items.iter().filter(|it| (Layer::Verge..=Layer::Rails).contains(&it.layer));
    let lift_units =
        (between.count() as f64 * SINKING_M * UNITS_PER_METRE - BALLAST_OVER_LAND_UNITS).ceil();
    let track = items.iter_mut().filter(|it| (Layer::Ballast..=Layer::Rails).contains(&it.layer));
    for item in track.filter(|_| lift_units > 0.0) {
        if let Body::Polygon(polygon) = &mut item.record.body {
            let count = polygon.corners().len();
            polygon.points[..count].iter_mut().for_each(|point| point.y -= lift_units);
        }
    }
}

pub(super) fn sorted(mut items: Vec<Item>) -> Vec<Item> {
    let place = |item: &Item| if item.layer == Layer::Marker { item.footprint.min.y } else { 0.0 };
    items.sort_by(|a, b| a.layer.cmp(&b.layer).then(place(a).total_cmp(&place(b))));
    let mut order = Vec::from_iter(0..items.len());
    for (first, last) in [(Layer::Sunken, Layer::Sunken), (Layer::Platform, Layer::Standing)] {
        let mut start = items.partition_point(|item| item.layer < first);
        let standing = start..items.partition_point(|item| item.layer <= last);
        let object = |group: &[Item]| {
            let corners = group.iter().flat_map(|item| [item.footprint.min, item.footprint.max]);
            start += group.len();
            let is_platform = group[0].layer == Layer::Platform;
            Object {
                footprint: Footprint::around(corners),
                is_platform,
                items: start - group.len()..start,
            }
        };
        let objects =
            items[standing.clone()].chunk_by(|a, b| a.group == b.group).map(object).collect();
        order.splice(standing, far_to_near(objects).into_iter().flatten());
    }
    reordered(items, order)
}

/// Moves a wall or a sprite before a neighbour that hides it. Footprints alone get that wrong within
/// an object in a curve, and where two objects overlap.
pub(super) fn hidden_first<'t>(
    items: Vec<Item>,
    picture: impl Fn(TextureId) -> Option<&'t Texture>,
) -> Vec<Item> {
    let uprights: Vec<_> = items.iter().map(|item| Upright::of(&item.record, &picture)).collect();
    let mut order: Vec<usize> = (0..items.len()).collect();
    // No pair is mended twice, so that things which hide each other cannot make this loop for ever.
    let (mut mended, mut place) = (FxHashSet::default(), 0);
    while let Some(&later) = order.get(place) {
        let hiding = uprights[later].as_ref().and_then(|hidden| {
            let earlier =
                (0..place).rev().filter_map(|at| Some((at, uprights[order[at]].as_ref()?)));
            let found = earlier.take(COMPARED).find(|&(at, upright)| {
                !(items[later].keeps_order && items[order[at]].keeps_order)
                    && upright.hides(hidden)
                    && mended.insert((order[at], later))
            });
            found.map(|(at, _)| at)
        });
        match hiding {
            Some(at) if items[later].keeps_order => order[at..=place].rotate_left(1),
            Some(at) => order[at..=place].rotate_right(1),
            None => {}
        }
        place = hiding.unwrap_or(place + 1);
    }
    reordered(items, order)
}

fn reordered(items: Vec<Item>, order: Vec<usize>) -> Vec<Item> {
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| items[index].take()).collect()
}

struct Object {
    footprint: Footprint,
    is_platform: bool,
    items: Range<usize>,
}

impl Object {
    fn hides(&self, other: &Self) -> bool {
        let overlaps = other.footprint.may_hide(&self.footprint);
        self.footprint.may_hide(&other.footprint)
            && (!overlaps || (other.is_platform && !self.is_platform))
    }
}

fn far_to_near(mut objects: Vec<Object>) -> Vec<Range<usize>> {
    let distance = |object: &Object| object.footprint.inner_m() + object.footprint.min.y;
    objects.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    if objects.len() > MOST_COMPARED {
        return objects.into_iter().map(|object| object.items).collect();
    }
    let (mut is_taken, mut order) = (vec![false; objects.len()], Vec::with_capacity(objects.len()));
    (0..objects.len()).for_each(|index| take(index, &objects, &mut is_taken, &mut order));
    order
}

/// Adds an object to `order`, after all that it hides.
fn take(index: usize, objects: &[Object], is_taken: &mut [bool], order: &mut Vec<Range<usize>>) {
    if std::mem::replace(&mut is_taken[index], true) {
        return;
    }
    for behind in (0..objects.len()).filter(|&other| objects[index].hides(&objects[other])) {
        take(behind, objects, is_taken, order);
    }
    order.push(objects[index].items.clone());
}
