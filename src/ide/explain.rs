//! A word of a route or an entry of a list, explained.

use super::{Analysis, FieldNames, ListKind, Listed, Word};
use crate::{
    base::{Length, UNITS_PER_METRE, count, round_to},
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
    pub meaning: String,
    /// What this value and this record come to.
    pub details: Vec<String>,
}

impl Analysis<'_> {
    pub fn explain_word(&self, word: &Word) -> Explanation {
        let about_record = word.record.map_or(Vec::new(), |record| self.about(record));
        let Some(field) = word.field() else {
            let names: Vec<_> = word.tag.fields().iter().map(|field| field.polish).collect();
            let details = [about_record, vec![format!("Fields: {}", names.join(" "))]].concat();
            return Explanation {
                name: word.tag.text().into(),
                meaning: word.tag.noun().into(),
                details,
            };
        };
        let meaning = match FieldNames::English.of(field) {
            _ if field.english == POINTS_KEY => coordinate_meaning(word, field),
            english if english == field.polish => field.meaning.into(),
            english => format!("{english}, {}", field.meaning),
        };
        let value = self.value_of(word).and_then(|value| {
            Some(format!("{value}: {}", self.value_meaning(word, field, value)?))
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
                vec![self.name_of(entry), format!("Replaced by the entry on line {}", later.line)]
            }
            _ => {
                let uses = routes.iter().map(|route| route.uses_of(listed).len()).sum();
                vec![self.describe_entry(kind, entry), count(uses, "use")]
            }
        };
        Some(Explanation { name, meaning: kind.noun().into(), details })
    }

    fn value_meaning(&self, word: &Word, field: Field, value: f64) -> Option<String> {
        let one_of = |names: &[&str]| {
            let is_code = value >= 0.0 && value.fract() == 0.0;
            names
                .get(value as usize)
                .filter(|name| is_code && !name.is_empty())
                .map(|name| name.to_string())
        };
        match field {
            field::TEXTURE | field::SOUND => {
                self.listed_by(word).first().map(|&listed| self.describe_number(listed))
            }
            field::SPEED_HERE => Some(self.signal_of(word.record?)?.aspect.here.to_string()),
            field::SPEED_NEXT => Some(self.signal_of(word.record?)?.aspect.next.to_string()),
            field::SIGNAL_TYPE => one_of(&["", "held", "", "always shows its aspect"]),
            field::STATUS if matches!(word.record?.body, Body::Section { .. }) => {
                one_of(&["ends", "begins"])
            }
            field::LOOPED | field::PITCH_BY_SPEED => one_of(&["no", "yes"]),
            field::VOLUME => Some(format!("{}% of full volume", round_to(value / 1.28, 0))),
            field::ANGLE => Some(sided((value / 1e6).to_degrees(), 3, "°", ["left", "right"])),
            field::SCALE => Some(format!("a texel is {} m", round_to(value * SPRITE_TEXEL_M, 4))),
            _ if field.is_length => Some(in_metres(word, field, value)),
            _ => None,
        }
    }

    /// What is true of the whole record, ending with its place.
    fn about(&self, record: &Record) -> Vec<String> {
        let mut lines = Vec::from_iter(self.signal_of(record).map(aspect));
        if let Body::Sprite(sprite) = &record.body
            && let Some(entry) = self.files.textures.get(sprite.texture.0)
            && let Ok(pixels) = self.bitmap_size(entry)
        {
            let [width, height] =
                pixels.map(|side| round_to(f64::from(side) * sprite.scale * SPRITE_TEXEL_M, 2));
            lines.push(format!("It stands {width} m wide and {height} m high"));
        }
        let at = self.world.position_of(record);
        let mut zones = self.world.sections.of_kind(SectionKind::StopZone);
        let zone = zones.find(|zone| (zone.start.at..=zone.end_at()).contains(&at));
        let station = zone.and_then(|zone| self.world.station_name(zone));
        let station = station.map_or(String::new(), |name| format!(", at the station {name}"));
        lines.push(format!("The train passes this {} at {at}{station}", record.tag().noun()));
        lines
    }
}

fn aspect(signal: &Signal) -> String {
    let (name, meaning) = (signal.aspect.name(), signal.aspect.meaning());
    if signal.held {
        format!("Red until the train has stopped and waited, then {name}: {meaning}")
    } else {
        format!("Aspect {name}: {meaning}")
    }
}

fn coordinate_meaning(word: &Word, field: Field) -> String {
    let (axis, number) = field.polish.split_at(1);
    let axis = [field::X, field::Y, field::Z].into_iter().find(|plain| plain.polish == axis);
    let polygon = word.record.and_then(Record::polygon);
    let is_corner =
        polygon.is_some_and(|it| number.parse().is_ok_and(|n: usize| n <= it.corners().len()));
    let noun = if is_corner { "corner" } else { "point" };
    format!("{noun} {number}, {}", axis.map_or(field.meaning, |axis| axis.meaning))
}

fn in_metres(word: &Word, field: Field, units: f64) -> String {
    let metres = Length::from_units(units).metres();
    // A polygon's spare points are zeros, and not places at eye level.
    let is_spare = units == 0.0 && coordinate_is_spare(word, field);
    match field.polish.as_bytes()[0] {
        b'x' => sided(metres, 3, " m", ["left", "right"]),
        b'y' if !is_spare => {
            let height = (RAIL_Y_UNITS - units) / UNITS_PER_METRE;
            let from_rails = match round_to(height, 3) {
                0.0 => "level with the rails".into(),
                height => sided(height, 3, " m", ["below the rails", "above the rails"]),
            };
            format!("{}, {from_rails}", sided(metres, 3, " m", ["up", "down"]))
        }
        b'z' => sided(metres, 3, " m", ["behind", "ahead"]),
        _ => format!("{} m", round_to(metres, 3)),
    }
}

fn coordinate_is_spare(word: &Word, field: Field) -> bool {
    let corners = word.record.and_then(Record::polygon).map(|polygon| polygon.corners().len());
    corners.zip(field.polish[1..].parse::<usize>().ok()).is_some_and(|(corners, n)| n > corners)
}

/// A value without its sign, and then the word for a negative or a positive one.
pub(super) fn sided(value: f64, decimals: i32, unit: &str, sides: [&str; 2]) -> String {
    match round_to(value, decimals) {
        0.0 => format!("0{unit}"),
        value => format!("{}{unit} {}", value.abs(), sides[usize::from(value > 0.0)]),
    }
}
