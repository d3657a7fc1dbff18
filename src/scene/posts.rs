//! Where the invisible markers would stand in a picture.

use glam::DVec2;

use super::{Scene, View};
use crate::{base::Position, syntax::Record};

/// Markers farther along the line than this would only crowd the horizon.
const REACH_M: f64 = 400.0;
/// Of each of markers and turns, on either side of the camera.
const MOST_POSTS: usize = 60;

/// A marker as an upright post, in pixels.
pub(crate) struct Post {
    /// Its index among the records.
    pub record: usize,
    pub top: DVec2,
    pub foot: DVec2,
    depth_m: f64,
}

impl Scene {
    /// The markers, turns and corrections that are in view, nearest first.
    pub fn posts(&self, view: &View, at: Position, records: &[Record]) -> Vec<Post> {
        let camera = view.camera(self.world.path.pose(at), 1);
        let markers = around(&self.world.markers, at, |marker| marker.at).map(|it| it.origin);
        let turns = around(self.world.path.steerings(), at, |turn| turn.at).map(|it| it.origin);
        let posts = markers.chain(turns).filter_map(|origin| {
            let top = self.post_top(&records[origin.index()]);
            let [seen_top, seen_foot] = [top, top.with_y(0.0)].map(|point| camera.see(point));
            let [top, foot] = [seen_top, seen_foot].map(|seen| camera.project(seen));
            let is_in_view = seen_top.z > 1.0
                && (0.0..f64::from(camera.width)).contains(&top.x)
                && top.y < f64::from(camera.height);
            is_in_view.then_some(Post { record: origin.index(), top, foot, depth_m: seen_top.z })
        });
        let mut posts: Vec<Post> = posts.collect();
        posts.sort_by(|a, b| a.depth_m.total_cmp(&b.depth_m));
        posts
    }
}

fn around<T>(sorted: &[T], at: Position, place: fn(&T) -> Position) -> impl Iterator<Item = &T> {
    let (behind, ahead) = sorted.split_at(sorted.partition_point(|item| place(item) < at));
    let near = behind.iter().rev().take(MOST_POSTS).chain(ahead.iter().take(MOST_POSTS));
    near.filter(move |item| place(item).since(at).metres().abs() <= REACH_M)
}
