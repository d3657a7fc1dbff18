//! Finds the items that overlap an area, latest first.
//!
//! It is a bounding-box tree over the items in file order. Routes are written along the line, so
//! neighbours in the file are close together on the plan, and the boxes are tight.

use std::ops::ControlFlow;

use glam::DVec2;

/// A bounding box: the minimum and maximum (X, Z).
type Area = (DVec2, DVec2);

const CHILDREN: usize = 4;

pub(super) struct History {
    /// Level 0 has the items' boxes. Each box on a higher level encloses [`CHILDREN`] boxes of the
    /// level below.
    levels: Vec<Vec<Area>>,
}

/// The search exceeded its budget, which happens when the file is not in spatial order.
pub(super) struct OverBudget;

struct Query<F> {
    area: Area,
    boxes_left: usize,
    visit: F,
}

impl History {
    pub fn new(boxes: Vec<Area>) -> Self {
        let union = |a: Area, b: &Area| (a.0.min(b.0), a.1.max(b.1));
        let mut levels = vec![boxes];
        while let Some(last) = levels.last().filter(|last| last.len() > CHILDREN) {
            levels.push(
                last.chunks(CHILDREN).map(|group| group.iter().fold(group[0], union)).collect(),
            );
        }
        Self { levels }
    }

    /// Calls `visit` for each item with an index below `before` that touches `area`, latest first,
    /// until it returns false.
    pub fn visit(
        &self,
        before: usize,
        area: Area,
        most_boxes: usize,
        visit: impl FnMut(usize) -> bool,
    ) -> Result<(), OverBudget> {
        let mut query = Query { area, boxes_left: most_boxes, visit };
        let mut own = before;
        for level in 0..self.levels.len() {
            for sibling in (own - own % CHILDREN..own).rev() {
                if let ControlFlow::Break(result) = self.descend(level, sibling, &mut query) {
                    return result;
                }
            }
            own /= CHILDREN;
        }
        Ok(())
    }

    fn descend(
        &self,
        level: usize,
        index: usize,
        query: &mut Query<impl FnMut(usize) -> bool>,
    ) -> ControlFlow<Result<(), OverBudget>> {
        let Some(left) = query.boxes_left.checked_sub(1) else {
            return ControlFlow::Break(Err(OverBudget));
        };
        query.boxes_left = left;
        let (min, max) = self.levels[level][index];
        if !(min.cmple(query.area.1) & max.cmpge(query.area.0)).all() {
            return ControlFlow::Continue(());
        }
        if level == 0 {
            return if (query.visit)(index) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(Ok(()))
            };
        }
        // Only the last node of a level can be partial, and the search only enters earlier ones.
        let mut children = (index * CHILDREN..(index + 1) * CHILDREN).rev();
        children.try_for_each(|child| self.descend(level - 1, child, query))
    }
}
