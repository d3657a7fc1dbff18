//! A record in JSON. Writing, reading and the schema all follow the table of fields.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

use crate::{
    base::{json, quoted, slip_for},
    syntax::{Field, Record, Tag, field::POINTS_KEY},
};

#[derive(Debug)]
pub(crate) struct RecordJson<'a> {
    pub record: Cow<'a, Record>,
    /// Named only where one document holds the records of several routes.
    pub file: Option<&'a str>,
}

/// A tag's fields by JSON key: one each, but for the coordinates that share `points`.
pub(super) fn keyed(tag: Tag) -> impl Iterator<Item = &'static [Field]> {
    tag.fields().chunk_by(|a, b| a.english == b.english)
}

impl Serialize for RecordJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(file) = self.file {
            map.serialize_entry("file", file)?;
        }
        map.serialize_entry("line", &self.record.line)?;
        map.serialize_entry("tag", self.record.tag().text())?;
        let values = self.record.values();
        let mut rest = values.as_slice();
        for fields in keyed(self.record.tag()) {
            match rest.split_off(..fields.len()).unwrap_or_default() {
                [value] => map.serialize_entry(fields[0].english, value)?,
                points => map.serialize_entry(POINTS_KEY, points.as_chunks::<3>().0)?,
            }
        }
        map.end()
    }
}

/// The limit on a number's size is checked afterwards: serde could not pass on the kind of that error.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Number")]
struct Number<const WHOLE: bool>(f64);

impl<const WHOLE: bool> TryFrom<serde_json::Number> for Number<WHOLE> {
    type Error = String;

    fn try_from(number: serde_json::Number) -> Result<Self, String> {
        let value = number.as_f64().unwrap_or(f64::MAX);
        if WHOLE && value.fract() != 0.0 {
            return Err(format!("{value} is not a whole number"));
        }
        Ok(Self(value))
    }
}

/// A list of exactly `N` items. An array's own message for a longer one is "trailing characters".
#[derive(Deserialize)]
#[serde(try_from = "Vec<T>")]
struct Exactly<T, const N: usize>([T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for Exactly<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        let found = items.len();
        items.try_into().map(Self).map_err(|_| format!("expected {N} items, but found {found}"))
    }
}

#[derive(Deserialize)]
struct Line(#[serde(deserialize_with = "json::whole")] u32);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct TagJson(Tag);

impl TryFrom<String> for TagJson {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Tag::from_text(text.as_bytes()).map(Self).ok_or_else(|| {
            let meant = slip_for(&text, Tag::ALL.map(Tag::text));
            let hint = meant.map(|meant| format!("; the nearest is `{meant}`")).unwrap_or_default();
            format!("{} is no tag{hint}", quoted(&text))
        })
    }
}

impl<'de> Deserialize<'de> for RecordJson<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = deserializer.deserialize_map(RecordVisitor)?;
        Ok(Self { record: Cow::Owned(record), file: None })
    }
}

struct RecordVisitor;

impl<'de> Visitor<'de> for RecordVisitor {
    type Value = Record;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a record: an object with `tag`, `km` and the tag's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Record, A::Error> {
        let all_fields = || Tag::ALL.into_iter().flat_map(keyed).map(|fields| fields[0]);
        let (mut tag, mut line) = (None, 0);
        let mut given = BTreeMap::new();
        while let Some(key) = map.next_key::<String>()? {
            let values = match (key.as_str(), all_fields().find(|field| field.english == key)) {
                ("tag", _) => {
                    tag = Some(map.next_value::<TagJson>()?.0);
                    continue;
                }
                ("file", _) => {
                    map.next_value::<String>()?;
                    continue;
                }
                ("line", _) => {
                    line = map.next_value::<Option<Line>>()?.map_or(0, |line| line.0);
                    continue;
                }
                (POINTS_KEY, _) => {
                    let points = map.next_value::<Exactly<Exactly<Number<false>, 3>, 7>>()?;
                    points.0.iter().flat_map(|point| &point.0).map(|number| number.0).collect()
                }
                (_, Some(Field { whole: true, .. })) => vec![map.next_value::<Number<true>>()?.0],
                (_, Some(_)) => vec![map.next_value::<Number<false>>()?.0],
                (_, None) => {
                    let meant = slip_for(&key, all_fields().map(|field| field.english));
                    let hint = meant.map(|meant| format!("; the nearest key is `{meant}`"));
                    return Err(Error::custom(format!(
                        "no record has {}{}",
                        quoted(&key),
                        hint.unwrap_or_default()
                    )));
                }
            };
            given.insert(key, values);
        }

        let tag = tag.ok_or_else(|| Error::missing_field("tag"))?;
        let mut values = Vec::new();
        for key in keyed(tag).map(|fields| fields[0].english) {
            values.extend(given.remove(key).ok_or_else(|| Error::missing_field(key))?);
        }
        match given.into_keys().next() {
            Some(key) => Err(Error::custom(format!("a `{tag}` record has no `{key}`"))),
            None => Ok(Record { line, ..Record::from_values(tag, &values) }),
        }
    }
}
