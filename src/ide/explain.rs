//! A word of a route or an entry of a list, explained.

use super::{Analysis, FieldNames, ListKind, Listed, Word};
use crate::{
    base::{Length, Message, UNITS_PER_METRE, msg, round_to},
    syntax::{
        Body, Field, Record, SectionKind,
        field::{self, POINTS_KEY},
    },
    world::{RAIL_Y_UNITS, SPRITE_TEXEL_M, Signal},
};

pub(crate) struct Explanation {
    /// As it is written in the format's description: `nr_t`, or `'sem`.
    pub name: String,
    /// Its English name, and what it is.
    pub meaning: Message,
    /// What this value and this record come to.
    pub details: Vec<Message>,
}

impl Analysis<'_> {
    pub fn explain_word(&self, word: &Word) -> Explanation {
        let about_record = word.record.map_or(Vec::new(), |record| self.about(record));
        let Some(field) = word.field() else {
            let names: Vec<_> = word.tag.fields().iter().map(|field| field.polish).collect();
            let details =
                [about_record, vec![msg!("hover-fields", names = names.join(" "))]].concat();
            return Explanation {
                name: word.tag.text().into(),
                meaning: word.tag.called(1),
                details,
            };
        };
        let meaning = match FieldNames::English.of(field) {
            _ if field.english == POINTS_KEY => coordinate_meaning(word, field),
            english if english == field.polish => field.meaning(),
            english => msg!("pair", first = english, second = field.meaning()),
        };
        let value = self.value_of(word).and_then(|value| {
            Some(msg!(
                "named",
                what = value.to_string(),
                name = self.value_meaning(word, field, value)?
            ))
        });
        let details = value.into_iter().chain(about_record).collect();
        Explanation { name: field.polish.into(), meaning, details }
    }

    /// `routes` are all that use this route's list, itself included.
    pub fn explain_entry(&self, kind: ListKind, line: u32, routes: &[Self]) -> Option<Explanation> {
        let list = self.list(kind);
        let entry = list.entries().iter().find(|entry| entry.line == line)?;
        let (listed, name) = (Listed { kind, number: entry.number }, entry.number.to_string());
        let details = match list.get(entry.number) {
            Some(later) if later != entry => {
                vec![
                    msg!("verbatim", text = self.name_of(entry)),
                    msg!("hover-replaced", line = later.line),
                ]
            }
            _ => {
                let uses = routes.iter().map(|route| route.uses_of(listed).len()).sum::<usize>();
                vec![self.describe_entry(kind, entry), msg!("use-count", uses)]
            }
        };
        Some(Explanation { name, meaning: msg!("list-noun", list = kind.noun()), details })
    }

    fn value_meaning(&self, word: &Word, field: Field, value: f64) -> Option<Message> {
        let either = |[a, b]: [(f64, Message); 2]| {
            [a, b].into_iter().find(|it| it.0 == value).map(|it| it.1)
        };
        match field {
            field::TEXTURE | field::SOUND => {
                self.listed_by(word).first().map(|&listed| self.describe_number(listed))
            }
            field::SPEED_HERE => Some(self.signal_of(word.record?)?.aspect.here.message()),
            field::SPEED_NEXT => Some(self.signal_of(word.record?)?.aspect.next.message()),
            field::SIGNAL_TYPE => either([(1.0, msg!("hover-held")), (3.0, msg!("hover-unheld"))]),
            field::STATUS if matches!(word.record?.body, Body::Section { .. }) => {
                either([(0.0, msg!("hover-ends")), (1.0, msg!("hover-begins"))])
            }
            field::LOOPED | field::PITCH_BY_SPEED => {
                either([(0.0, msg!("hover-no")), (1.0, msg!("hover-yes"))])
            }
            field::VOLUME => Some(msg!("hover-volume", percent = round_to(value / 1.28, 0))),
            field::ANGLE => Some(sided((value / 1e6).to_degrees(), 3, "°", ["left", "right"])),
            field::SCALE => Some(msg!("hover-texel", size_m = round_to(value * SPRITE_TEXEL_M, 4))),
            _ if field.is_length => Some(in_metres(word, field, value)),
            _ => None,
        }
    }

    /// What is true of the whole record, ending with its place.
    fn about(&self, record: &Record) -> Vec<Message> {
        let mut lines = Vec::from_iter(self.signal_of(record).map(aspect));
        if let Body::Sprite(sprite) = &record.body
            && let Some(entry) = self.files.textures.get(sprite.texture.0)
            && let Ok(pixels) = self.bitmap_size(entry)
        {
            let [width, height] =
                pixels.map(|side| round_to(f64::from(side) * sprite.scale * SPRITE_TEXEL_M, 2));
            lines.push(msg!("hover-sprite", width, height));
        }
        let at = self.world.position_of(record);
        let mut zones = self.world.sections.of_kind(SectionKind::StopZone);
        let zone = zones.find(|zone| (zone.start.at..=zone.end_at()).contains(&at));
        let station = zone.and_then(|zone| self.world.station_name(zone));
        let what = msg!("hover-passes", noun = record.tag().called(1), at);
        lines.push(station.map_or(what.clone(), |station| msg!("hover-at-station", what, station)));
        lines
    }
}

fn aspect(signal: &Signal) -> Message {
    let (name, meaning) = (signal.aspect.title(), signal.aspect.sense());
    if signal.held {
        msg!("hover-held-aspect", name, meaning)
    } else {
        msg!("hover-aspect", name, meaning)
    }
}

fn coordinate_meaning(word: &Word, field: Field) -> Message {
    let (axis, number) = field.polish.split_at(1);
    let axis = [field::X, field::Y, field::Z].into_iter().find(|plain| plain.polish == axis);
    let polygon = word.record.and_then(Record::polygon);
    let is_corner =
        polygon.is_some_and(|it| number.parse().is_ok_and(|n: usize| n <= it.corners().len()));
    msg!("hover-point", is_corner, number, meaning = axis.unwrap_or(field).meaning())
}

fn in_metres(word: &Word, field: Field, units: f64) -> Message {
    let metres = Length::from_units(units).metres();
    // A polygon's spare points are zeros, and not places at eye level.
    let is_spare = units == 0.0 && coordinate_is_spare(word, field);
    match field.polish.as_bytes()[0] {
        b'x' => sided(metres, 3, " m", ["left", "right"]),
        b'y' if !is_spare => {
            let height = (RAIL_Y_UNITS - units) / UNITS_PER_METRE;
            let from_rails = match round_to(height, 3) {
                0.0 => msg!("hover-rail-level"),
                height => sided(height, 3, " m", ["below", "above"]),
            };
            msg!("pair", first = sided(metres, 3, " m", ["up", "down"]), second = from_rails)
        }
        b'z' => sided(metres, 3, " m", ["behind", "ahead"]),
        _ => msg!("sided", value = round_to(metres, 3), unit = " m", side = "none"),
    }
}

fn coordinate_is_spare(word: &Word, field: Field) -> bool {
    let corners = word.record.and_then(Record::polygon).map(|polygon| polygon.corners().len());
    corners.zip(field.polish[1..].parse::<usize>().ok()).is_some_and(|(corners, n)| n > corners)
}

/// A value without its sign, and then the word for a negative or a positive one.
pub(super) fn sided(value: f64, decimals: i32, unit: &str, sides: [&str; 2]) -> Message {
    let value = round_to(value, decimals);
    let side = if value == 0.0 { "none" } else { sides[usize::from(value > 0.0)] };
    msg!("sided", value = value.abs(), unit, side)
}
