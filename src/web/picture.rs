//! Requests about the picture: its pixels, and what is in it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::replies::{Found, Post};
use super::session::Session;
use crate::{
    Filter, Frame, Size, Tag, View,
    api::{Head, Packer, label},
    base::{Result, msg},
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
    /// As a parcel for the painters.
    Scenery,
    /// A line round the object of the record with this index, on a clear ground.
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
    pub fn handle<'a>(
        self,
        session: &mut Session,
        packer: &'a mut Packer,
        frame: &'a mut Frame,
    ) -> Result<(Value, &'a [u8])> {
        let size = Size::new(self.width, self.height)?;
        let filter = if self.is_nearest { Filter::Nearest } else { Filter::Mipmap };
        let view = View { size, filter, head: self.head, ..View::default() };
        let voice = session.voice;
        let (renderer, moment, route) = session.scene();
        let reply = match self.wanted {
            Wanted::Scenery => {
                renderer.pack(moment, &view, packer);
                return Ok((Value::Null, packer.parcel()));
            }
            Wanted::Outline(index) => {
                *frame = Frame::from_fn(self.width, self.height, |_, _| [0; 4]);
                let is_seen = route.records().get(index).is_some_and(|record| {
                    renderer.outline(moment, &view, &route.object(index), record, frame)
                });
                return Ok((json!(is_seen), frame.rgba()));
            }
            Wanted::Posts => {
                let posts = renderer.posts(moment.position(), &view, route.records());
                let posts = posts.into_iter().map(|post| {
                    let record = &route.records()[post.record];
                    let station =
                        (record.tag() == Tag::StopZone).then(|| route.station_of(post.record));
                    let label = label(record);
                    let label = station
                        .flatten()
                        .map_or(label.clone(), |what| msg!("named", what, name = label));
                    let (tag, label) = (record.tag().text(), voice.say(&label));
                    Post {
                        record: post.record,
                        tag,
                        label,
                        x: post.top.x,
                        top: post.top.y,
                        foot: post.foot.y,
                    }
                });
                json!(Vec::from_iter(posts))
            }
            Wanted::Pixel([x, y]) => {
                let picked =
                    renderer.pick(moment, &view, x.min(self.width - 1), y.min(self.height - 1));
                json!(picked.and_then(|index| route.details(index, voice)))
            }
            Wanted::Record(index) => json!(route.details(index, voice)),
            Wanted::Line(line) => json!(route.record_at(line).map(|index| {
                let from = renderer.approach(&view, &route.records()[index]);
                Found { details: route.details(index, voice), from_m: from.metres() }
            })),
            Wanted::PlanPoint(point) => {
                json!(session.route.position_on_plan(&session.plan, point).metres())
            }
        };
        Ok((reply, &[]))
    }
}
