//! Finding the latest things that were put at a place, however many lie there.
//!
//! It is a tree of boxes over things in their file order. Routes are written along the line, so
//! neighbours in the file are neighbours on the plan, and the boxes are tight.

use std::ops::ControlFlow;

use glam::DVec2;

/// The least and the greatest (X, Z).
type Area = (DVec2, DVec2);

const CHILDREN: usize = 4;

pub(super) struct History {
    /// The things' own boxes first, and then boxes round each [`CHILDREN`] of the level before.
    levels: Vec<Vec<Area>>,
}

/// The search looked at too many boxes, as it must in a file that is in no order.
pub(super) struct GaveUp;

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

    /// Calls `visit` for each thing before number `before` that touches `area`, the latest first,
    /// while it returns true.
    pub fn visit(
        &self,
        before: usize,
        area: Area,
        most_boxes: usize,
        visit: impl FnMut(usize) -> bool,
    ) -> Result<(), GaveUp> {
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
    ) -> ControlFlow<Result<(), GaveUp>> {
        let Some(left) = query.boxes_left.checked_sub(1) else {
            return ControlFlow::Break(Err(GaveUp));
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
        // A box before one's own at its level always has all its children.
        let mut children = (index * CHILDREN..(index + 1) * CHILDREN).rev();
        children.try_for_each(|child| self.descend(level - 1, child, query))
    }
}
