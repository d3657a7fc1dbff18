//! The schema of a record in JSON, for docs/schemas.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::record_json::{RecordJson, keyed};
use crate::{base::Voice, syntax::Tag};

impl JsonSchema for RecordJson<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Record".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let points = generator.subschema_for::<[[f64; 3]; 7]>();
        json_schema!({ "oneOf": Tag::ALL.map(|tag| schema_of(tag, &points)) })
    }
}

fn schema_of(tag: Tag, points: &Schema) -> Schema {
    let described = |kind: &str, text: &str| json_schema!({ "type": kind, "description": text });
    let mut line = described("integer", "Its line in the route file. A new record needs none.");
    line.insert("minimum".into(), 0.into());
    let mut properties = BTreeMap::from([
        ("tag", json_schema!({ "const": tag.text() })),
        ("line", line),
        ("file", described("string", "Only where `parse` covers several routes.")),
    ]);
    let mut required = vec!["tag"];
    for fields in keyed(tag) {
        let schema = match fields {
            [field] if field.whole => described("integer", &Voice::default().say(field)),
            [field] => described("number", &Voice::default().say(field)),
            _ => points.clone(),
        };
        properties.insert(fields[0].english, schema);
        required.push(fields[0].english);
    }
    json_schema!({
        "title": tag.noun(),
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}
