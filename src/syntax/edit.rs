//! Reading and changing a record by the names of its fields.

use std::str::FromStr;

use super::{MAX_NUMBER, Record, field::POINTS_KEY, parse_route};
use crate::base::{Error, Position, Result, Span, msg, quoted};

impl Record {
    /// The line on which it begins, from 1; 0 for a record that is in no file yet.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The place on the route whose frame its coordinates are in.
    pub fn km(&self) -> Position {
        self.km
    }

    /// Each field's name and value, in the order in which they are written.
    ///
    /// A name is the field's key in JSON, or `x1` to `z7` for a polygon's points.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        let names = self.tag().fields().iter();
        let names = names.map(|f| if f.english == POINTS_KEY { f.polish } else { f.english });
        names.zip(self.values())
    }

    /// The value of a field, by its name in [`Record::fields`] or the Polish one.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.index_of(name).map(|index| self.values()[index])
    }

    /// Changes a field. It fails if there is no such field, or if a route file could not hold the value.
    pub fn set(&mut self, name: &str, value: f64) -> Result<()> {
        let tag = self.tag();
        let index = self
            .index_of(name)
            .ok_or_else(|| Error::usage(msg!("no-such-field", tag, name = quoted(name))))?;
        let field = tag.fields()[index];
        if !(-MAX_NUMBER..=MAX_NUMBER).contains(&value) {
            return Err(Error::limit(msg!("value-too-large", field, most = MAX_NUMBER, value)));
        }
        if field.whole && value.fract() != 0.0 {
            return Err(Error::usage(msg!("not-whole", field, word = value)));
        }
        let mut values = self.values();
        values[index] = value;
        *self = Self { line: self.line, span: self.span, ..Self::from_values(tag, &values) };
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut fields = self.fields().zip(self.tag().fields());
        fields.position(|((english, _), field)| name == english || name == field.polish)
    }
}

/// One line of a route file, such as `'z_p 0 0 200 60`.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = parse_route(text.as_bytes());
        match &parsed.items[..] {
            [record] if parsed.problems.is_empty() => {
                Ok(Self { line: 0, span: Span::default(), ..record.clone() })
            }
            _ => Err(Error::usage(msg!("not-one-record", text = quoted(text)))),
        }
    }
}
