//! Requests about the picture: its pixels, and what is in it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::session::Session;
use crate::{
    Filter, Frame, Size, Tag, View,
    api::{Head, label},
    base::Result,
};

#[derive(Deserialize)]
pub(super) struct Request {
    width: u32,
    height: u32,
    head: Head,
    /// Without mipmaps, as the game draws.
    #[serde(default)]
    is_nearest: bool,
    wanted: Wanted,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Wanted {
    Scenery,
    /// A line round the record with this index, on a clear ground.
    Outline(usize),
    Posts,
    /// The details of the record that a pixel shows.
    Pixel([u32; 2]),
    Record(usize),
    /// The details of the record on this line, and a place from which it is well seen.
    Line(u32),
    /// The place on the route that is nearest to a point of the plan.
    PlanPoint([f64; 2]),
}

impl Request {
    pub fn handle(self, session: &mut Session, frame: &mut Frame) -> Result<Value> {
        let size = Size::new(self.width, self.height)?;
        let filter = if self.is_nearest { Filter::Nearest } else { Filter::Mipmap };
        let view = View { size, filter, head: self.head, ..View::default() };
        let (renderer, moment, route) = session.scene();
        Ok(match self.wanted {
            Wanted::Scenery => json!(renderer.render_moment(moment, &view, frame)?),
            Wanted::Outline(index) => {
                *frame = Frame::from_fn(self.width, self.height, |_, _| [0; 4]);
                let record = route.records().get(index);
                json!(record.is_some_and(|record| renderer.outline(moment, &view, index, record, frame)))
            }
            Wanted::Posts => {
                let posts = renderer.posts(moment.position(), &view, route.records());
                let posts = posts.into_iter().map(|post| {
                    let record = &route.records()[post.record];
                    let station =
                        (record.tag() == Tag::StopZone).then(|| route.station_of(post.record));
                    let station =
                        station.flatten().map_or(String::new(), |name| format!("{name}: "));
                    json!({
                        "record": post.record,
                        "tag": record.tag().text(),
                        "label": station + &label(record),
                        "x": post.top.x,
                        "top": post.top.y,
                        "foot": post.foot.y,
                    })
                });
                posts.collect()
            }
            Wanted::Pixel([x, y]) => {
                let picked =
                    renderer.pick(moment, &view, x.min(self.width - 1), y.min(self.height - 1));
                json!(picked.and_then(|index| route.details(index)))
            }
            Wanted::Record(index) => json!(route.details(index)),
            Wanted::Line(line) => json!(route.record_on_line(line).ok().map(|index| {
                let from = renderer.approach(&view, &route.records()[index]);
                json!({ "details": route.details(index), "from_m": from.metres() })
            })),
            Wanted::PlanPoint(point) => {
                json!(session.route.position_on_plan(&session.plan, point).metres())
            }
        })
    }
}
