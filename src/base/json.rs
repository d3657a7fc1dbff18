//! The layout of every JSON document: one item of a list on each line.
//!
//! Fully indented, a polygon would take 50 lines; on one line, the document could not be read
//! or compared. Whole numbers are written as they are in a route, without `.0`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use super::is_terminal_control;

pub(crate) fn write(mut out: impl Write, document: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, ItemPerLine::default());
    document.serialize(&mut serializer)?;
    out.write_all(b"\n")
}

pub(crate) fn to_string(document: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, document)
        .expect("our documents have string keys, and memory takes any write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// For `deserialize_with`: an integer, which JSON may also spell `7.0`.
pub(crate) fn whole<'de, D: serde::Deserializer<'de>, T: TryFrom<i64>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let number = <serde_json::Number as serde::Deserialize>::deserialize(deserializer)?;
    let whole = number.as_f64().filter(|number| number.fract() == 0.0);
    whole.and_then(|whole| T::try_from(whole as i64).ok()).ok_or_else(|| {
        serde::de::Error::custom(format!("{number} is not a whole number that can stand here"))
    })
}

/// A document that names its own format, as every one of ours does.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Versioned<T> {
    format: &'static str,
    /// Raised only when a key goes away or changes its meaning. New keys may come at any time.
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl<T> Versioned<T> {
    pub fn new(format: &'static str, body: T) -> Self {
        Self { format, version: 1, body }
    }
}

/// A list that is serialized as it is made, so that a long route is never in memory twice.
pub(crate) struct Streamed<'a, T>(Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>);

impl<'a, T> Streamed<'a, T> {
    pub fn new<I: Iterator<Item = T> + 'a>(items: impl Fn() -> I + 'a) -> Self {
        Self(Box::new(move || Box::new(items())))
    }
}

impl<T: Serialize> Serialize for Streamed<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Streamed<'_, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Vec::<T>::json_schema(generator)
    }
}

#[derive(Default)]
struct ItemPerLine {
    depth: usize,
    /// The depth of the outermost open array. Whatever is deeper stays on its line.
    list_depth: Option<usize>,
    has_items: bool,
}

impl ItemPerLine {
    fn breaks_lines(&self) -> bool {
        self.list_depth.is_none_or(|depth| depth == self.depth)
    }

    fn new_line<W: Write + ?Sized>(out: &mut W, depth: usize) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * depth)
    }

    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.has_items = false;
        out.write_all(bracket)
    }

    fn item<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.has_items = true;
        if !first {
            out.write_all(if self.breaks_lines() { b"," } else { b", " })?;
        }
        if self.breaks_lines() { Self::new_line(out, self.depth) } else { Ok(()) }
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.breaks_lines() && self.has_items {
            Self::new_line(out, self.depth - 1)?;
        }
        self.list_depth.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
        self.has_items = true;
        out.write_all(bracket)
    }
}

impl Formatter for ItemPerLine {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        match value as i64 {
            whole if whole as f64 == value => CompactFormatter.write_i64(out, whole),
            _ => CompactFormatter.write_f64(out, value),
        }
    }

    /// JSON itself escapes only the C0 controls, and a document may be printed to a terminal.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in text.char_indices().filter(|&(_, c)| is_terminal_control(c)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
            written = at + control.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.list_depth.get_or_insert(self.depth + 1);
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}

/// Whether a text begins with a brace and a quote.
pub(crate) fn starts_as_object(text: &[u8]) -> bool {
    let mut start = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    (start.next(), start.next()) == (Some(&b'{'), Some(&b'"'))
}

#[cfg(test)]
mod tests {
    #[test]
    fn terminal_controls_are_escaped_and_read_back() {
        let text = "ł\u{9b}2J\u{202e}\x7f\x1b";
        let json = super::to_string(&text);
        assert_eq!(json, "\"ł\\u009b2J\\u202e\\u007f\\u001b\"\n");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }

    #[test]
    fn list_items_take_a_line_each() {
        let mut out = Vec::new();
        let document = serde_json::json!({"a": [], "b": {"c": [{"d": [1.0, 2.5]}, {}]}});
        super::write(&mut out, &document).unwrap();
        let expected = "{\n  \"a\": [],\n  \"b\": {\n    \"c\": [\n      {\"d\": [1, 2.5]},\n      {}\n    ]\n  }\n}\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
