//! The JSON Schema of plans, for editors that complete and check TOML.

use serde_json::{Map, Value, json};

use super::keys::{self, Key, Takes};

pub(crate) fn json_schema() -> Value {
    let mut schema = table(keys::OF_PLAN, &["line"]);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "mechanik-plan".into();
    schema["properties"]["version"] = json!({"const": keys::VERSION});
    schema
}

fn table(keys: &[&Key], required: &[&str]) -> Value {
    let properties: Map<_, _> = keys.iter().map(|key| (key.name.to_owned(), value(key))).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// Those of `keys` that have no default.
fn required(keys: &[&Key]) -> Vec<&'static str> {
    let needed = [
        &keys::STRAIGHT,
        &keys::CURVE,
        &keys::RADIUS,
        &keys::KIND,
        &keys::AT,
        &keys::KMH,
        &keys::FILE,
    ];
    if keys[0].name == keys::STATION.name {
        return vec![keys::STATION.name];
    }
    // A semaphore's `kmh` has a limit's name.
    let is_needed = |key: &&&Key| needed.iter().any(|it| it.about == key.about);
    keys.iter().filter(is_needed).map(|key| key.name).collect()
}

fn value(key: &Key) -> Value {
    let bounded = |kind, range: &std::ops::RangeInclusive<f64>| json!({"type": kind, "minimum": range.start(), "maximum": range.end()});
    let list = |choices: Vec<Value>| json!({"type": "array", "items": {"oneOf": choices}});
    let mut value = match &key.takes {
        Takes::Number(range) => bounded("number", range),
        Takes::Whole(range) => bounded("integer", range),
        Takes::Text => json!({"type": "string"}),
        Takes::Flag => json!({"type": "boolean"}),
        Takes::OneOf(names) => json!({"enum": names}),
        Takes::Among(numbers) => {
            json!({"enum": Vec::from_iter(numbers.iter().map(|&it| it as u32))})
        }
        Takes::Sceneries => {
            json!({"oneOf": [{"enum": keys::SCENERY_NAMES}, table(keys::OF_SCENERIES, &[])]})
        }
        Takes::Origin => table(keys::OF_ORIGIN, &["lat", "lon", "heading_deg"]),
        Takes::Size => {
            let sides = keys::SIZES_M.map(|range| bounded("number", &range));
            json!({"type": "array", "prefixItems": sides, "minItems": 3, "maxItems": 3})
        }
        Takes::Files => json!({"type": "object", "additionalProperties": {"type": "string"}}),
        Takes::Stretches => {
            list(keys::OF_STRETCHES.map(|keys| table(keys, &required(keys))).into())
        }
        Takes::Things => {
            let thing = |(keys, kind)| {
                let mut thing = table(keys, &required(keys));
                thing["properties"]["kind"] = json!({"const": kind});
                thing
            };
            list(keys::OF_THINGS.into_iter().zip(keys::KIND_NAMES).map(thing).collect())
        }
    };
    value["description"] = key.about.into();
    value
}
