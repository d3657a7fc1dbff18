//! A spatial index of bounding boxes on the plan.

use glam::DVec2;
use static_aabb2d_index::{Control, StaticAABB2DIndex};

pub(super) struct PlanIndex(StaticAABB2DIndex<f64>);

impl PlanIndex {
    /// Indexes `count` boxes, each given as its minimum and maximum (X, Z).
    pub fn new(count: usize, boxes: impl Iterator<Item = (DVec2, DVec2)>) -> Self {
        Self(crate::world::shape::index_of(count, 8, boxes))
    }

    /// Calls `visit` with the number of each box that touches `area`, while it returns true.
    pub fn visit(
        &self,
        (min, max): (DVec2, DVec2),
        stack: &mut Vec<usize>,
        mut visit: impl FnMut(usize) -> bool,
    ) {
        let mut visitor = |found| if visit(found) { Control::Continue } else { Control::Break(()) };
        self.0.visit_query_with_stack(min.x, min.y, max.x, max.y, &mut visitor, stack);
    }
}

/// Bounds the search for neighbours. Real faces have a few dozen at most, but thousands stacked on
/// one spot would take quadratic time.
pub(super) struct SearchBudget(usize);

impl SearchBudget {
    const FOR_EACH_SEARCH: usize = 200;

    pub fn new() -> Self {
        Self(1 << 17)
    }

    pub fn begin_search(&mut self) {
        self.0 += Self::FOR_EACH_SEARCH;
    }

    /// False when this search must stop.
    pub fn spend(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}
