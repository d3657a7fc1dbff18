//! Walks through the elements of an XML file, in any encoding that it declares.

use std::io::{self, BufRead};

use quick_xml::{
    Reader, XmlVersion,
    encoding::DecodingReader,
    escape::resolve_xml_entity,
    events::{BytesStart, Event},
};

use super::Source;
use crate::{
    base::{msg, quoted},
    import::place::Place,
};

/// Names have no namespace.
pub(super) trait Visitor {
    fn open(&mut self, name: &str, element: &Element) -> io::Result<()>;
    /// `text` is that since the last tag.
    fn close(&mut self, name: &str, text: &str) -> io::Result<()>;
    fn finish(self: Box<Self>) -> Source;
}

pub(super) struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let found = self.0.try_get_attribute(name).ok()??;
        Some(
            found
                .normalized_value(XmlVersion::Implicit1_0)
                .map_or(found.value.to_string(), Into::into),
        )
    }

    /// From `lat` and `lon`, if it has them.
    pub fn place(&self) -> io::Result<Option<Place>> {
        let (Some(lat), Some(lon)) = (self.get("lat"), self.get("lon")) else { return Ok(None) };
        Ok(Some(Place::new(degrees(&lat)?, degrees(&lon)?)))
    }
}

pub(super) fn degrees(text: &str) -> io::Result<f64> {
    // Programs that follow a Polish locale write a comma.
    let number = text.trim().replace(',', ".").parse();
    Ok(number.map_err(|_| msg!("map-not-degrees", text = quoted(text)))?)
}

/// `visitor_for` is given the name of the first element.
pub(super) fn read(
    file: impl BufRead,
    visitor_for: fn(&str) -> Option<Box<dyn Visitor>>,
) -> io::Result<Source> {
    let mut reader = Reader::from_reader(DecodingReader::new(file));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut text, mut depth) = (Vec::new(), String::new(), 0usize);
    let mut visitor: Option<Box<dyn Visitor>> = None;
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| match error {
            quick_xml::Error::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
            quick_xml::Error::Syntax(_)
                if reader.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty) =>
            {
                io::ErrorKind::UnexpectedEof.into()
            }
            cause => msg!("map-bad-syntax", format = "XML", cause = cause.to_string()).into(),
        })?;
        match event {
            Event::Decl(declared) => {
                // A mark of byte order has the last word, and an editor leaves the declaration as it was.
                let is_plain = reader.get_ref().encoding() == encoding_rs::UTF_8;
                if let Some(encoding) =
                    declared.encoder().filter(|it| is_plain && it.is_single_byte())
                {
                    reader.get_mut().set_encoding(encoding);
                }
            }
            Event::Start(start) => {
                let name = start.local_name().into_inner();
                let visitor = match &mut visitor {
                    Some(visitor) => visitor,
                    none => none.insert(visitor_for(name).ok_or(msg!("map-unknown-format"))?),
                };
                visitor.open(name, &Element(&start))?;
                text.clear();
                depth += 1;
            }
            Event::End(end) => {
                let Some(open) = &mut visitor else { continue };
                open.close(end.local_name().into_inner(), text.trim())?;
                text.clear();
                depth -= 1;
                if let Some(visitor) = visitor.take_if(|_| depth == 0) {
                    return Ok(visitor.finish());
                }
            }
            Event::Text(more) => text += &more,
            Event::CData(more) => text += &more,
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(letter)) => text.push(letter),
                _ => text += resolve_xml_entity(&name).unwrap_or(" "),
            },
            Event::Eof => return Err(io::ErrorKind::UnexpectedEof.into()),
            _ => {}
        }
    }
}
