//! Station names, from the comment `// station: NAME` at a stop zone's first marker.

use std::{iter, sync::OnceLock};

use super::{RecordId, Section, World};
use crate::{
    base::{SourceFile, Span, shortened},
    syntax::{Parsed, Record, SectionKind},
};

/// A longer name is cut, so that it cannot swamp a log or a picture.
const MOST_CHARS: usize = 60;

/// Names are decoded on first use, since guessing a code page reads every comment of the route.
#[derive(Debug, Default)]
pub(super) struct StationNames {
    /// Each zone's first marker with the text after its `station:`, in file order.
    saved: Vec<(RecordId, Vec<u8>)>,
    /// The route file, if a name depends on its code page.
    source: Option<SourceFile>,
    decoded: OnceLock<Vec<String>>,
}

impl World {
    /// Reads the names from the file that the world was made from.
    pub fn with_station_names(self, parsed: &Parsed<Record>, source: &SourceFile) -> Self {
        let starts = self.sections.of_kind(SectionKind::StopZone).map(|zone| zone.start.origin);
        let mut saved: Vec<_> = starts
            .filter_map(|start| Some((start, name_at(start, parsed, source.bytes())?.to_vec())))
            .collect();
        saved.sort_by_key(|(start, _)| *start);
        let source = saved.iter().any(|(_, name)| !name.is_ascii()).then(|| source.clone());
        Self { station_names: StationNames { saved, source, decoded: OnceLock::new() }, ..self }
    }

    /// The name of a stop zone's station. It has no control characters, and is never empty.
    pub fn station_name(&self, zone: &Section) -> Option<&str> {
        self.station_named_at(zone.start.origin)
    }

    /// Every way to read a station's name: one, unless its code page was guessed.
    pub fn station_readings(&self, marker: RecordId) -> Vec<String> {
        let StationNames { saved, source, .. } = &self.station_names;
        let index = saved.binary_search_by_key(&marker, |(start, _)| *start).ok();
        match index.filter(|_| source.as_ref().is_some_and(SourceFile::is_guessed)) {
            Some(index) => {
                let read = |page: crate::base::Encoding| tidied(&page.decode(&saved[index].1));
                crate::base::Encoding::guessable().map(read).collect()
            }
            None => vec![self.station_named_at(marker).unwrap_or_default().into()],
        }
    }

    /// The name, by the zone's first marker.
    pub fn station_named_at(&self, marker: RecordId) -> Option<&str> {
        let StationNames { saved, source, decoded } = &self.station_names;
        let index = saved.binary_search_by_key(&marker, |(start, _)| *start).ok()?;
        let decode = |(_, name): &(RecordId, Vec<u8>)| match source {
            Some(source) => tidied(&source.encoding().decode(name)),
            None => tidied(&String::from_utf8_lossy(name)),
        };
        let name = &decoded.get_or_init(|| saved.iter().map(decode).collect())[index];
        (!name.is_empty()).then_some(name)
    }
}

/// All that follows the colon in the comment that names a stop zone.
pub(crate) fn station_name_span(
    marker: RecordId,
    parsed: &Parsed<Record>,
    text: &[u8],
) -> Option<Span> {
    let name = name_at(marker, parsed, text)?;
    let start = name.as_ptr().addr() - text.as_ptr().addr();
    Some(Span::new(start, start + name.len()))
}

/// Looks on the marker's line, then upwards through the comment lines that follow the record before.
fn name_at<'a>(marker: RecordId, parsed: &Parsed<Record>, text: &'a [u8]) -> Option<&'a [u8]> {
    let Parsed { items: records, comments, .. } = parsed;
    let start_of = |index: usize| records.get(index).map_or(text.len(), |next| next.span.start());
    let between = |from: usize, until: usize| {
        let index = |offset| comments.partition_point(|comment| comment.span.start() < offset);
        comments[index(from)..index(until)].iter().map(|comment| comment.span)
    };
    let index = marker.index();
    let previous = index.checked_sub(1).map_or(0, start_of);
    let parts = |comment: Span| parts(&text[comment.range()]);

    // A wrapped record has several lines.
    let end = records[index].span.end();
    let line_end = memchr::memchr2(b'\r', b'\n', &text[end..]).map_or(text.len(), |at| end + at);
    let beside = between(start_of(index), line_end).flat_map(parts);
    // Only the first part counts here: the line may be an old marker that was commented out.
    let above = between(previous, start_of(index))
        .rev()
        .filter(|&comment| has_own_line(comment, text))
        .filter_map(|comment| parts(comment).next());
    beside.chain(above).find_map(after_keyword)
}

/// A comment split at each further `//` that is not within a quoted name.
fn parts(comment: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(comment);
    let parts = iter::from_fn(move || {
        let text = rest.take()?;
        let end_from = |from| memchr::memmem::find(&text[from..], b"//").map(|at| from + at);
        let first = &text[..end_from(0).unwrap_or(text.len())];
        let quoted_end = after_keyword(first).and_then(|name| {
            let start = first.len() - name.len();
            Some(start + quoted_len(&text[start..])?)
        });
        let end = end_from(quoted_end.unwrap_or(0));
        rest = end.map(|end| &text[end + 2..]);
        Some(&text[..end.unwrap_or(text.len())])
    });
    parts.filter(|part| !part.is_empty())
}

/// How far a name in quotes reaches, if the text is one up to its end or a `//`. Within the quotes,
/// `""` stands for one.
fn quoted_len(text: &[u8]) -> Option<usize> {
    let mut rest = text.trim_ascii_start().strip_prefix(b"\"")?;
    loop {
        rest = &rest[memchr::memchr(b'"', rest)? + 1..];
        let Some(more) = rest.strip_prefix(b"\"") else { break };
        rest = more;
    }
    let after = rest.trim_ascii_start();
    (after.is_empty() || after.starts_with(b"//")).then_some(text.len() - rest.len())
}

fn has_own_line(comment: Span, text: &[u8]) -> bool {
    let before = text[..comment.start() - "//".len()].iter().rev();
    !before.take_while(|byte| !b"\r\n".contains(byte)).any(u8::is_ascii_graphic)
}

fn after_keyword(part: &[u8]) -> Option<&[u8]> {
    let colon = part.iter().position(|&byte| byte == b':')?;
    // This skips no-break spaces in any code page, and the third slash of `///`.
    let letters = part[..colon].iter().filter(|&&byte| byte.is_ascii_graphic() && byte != b'/');
    let letters = letters.map(u8::to_ascii_lowercase);
    let is_keyword = |keyword: &&str| letters.clone().eq(keyword.bytes());
    crate::route::heading::STATION.iter().any(is_keyword).then(|| &part[colon + 1..])
}

/// The text of the comment that gives a station this name, without its `//`.
pub(crate) fn station_comment(name: &str) -> String {
    if name.contains("//") || name.starts_with('"') || single_spaced(name) != name {
        format!("station: \"{}\"", name.replace('"', "\"\""))
    } else {
        format!("station: {name}")
    }
}

fn single_spaced(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name in quotes is taken as it stands, and any other gets single spaces.
fn tidied(name: &str) -> String {
    let name = name.trim();
    let name = &if quoted_len(name.as_bytes()) == Some(name.len()) {
        name[1..name.len() - 1].trim().replace("\"\"", "\"")
    } else {
        single_spaced(name)
    };
    shortened(name, MOST_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::Encoding, syntax::parse_route};

    fn names_in(source: &SourceFile) -> Vec<Option<String>> {
        let parsed = parse_route(source.bytes());
        let world = World::new(&parsed.items).with_station_names(&parsed, source);
        world.sections.all.iter().map(|zone| world.station_name(zone).map(String::from)).collect()
    }

    fn name(text: &str) -> Option<String> {
        names_in(&SourceFile::new("t", text.into())).remove(0)
    }

    #[test]
    fn a_name_is_read_however_it_is_typed() {
        for text in [
            "'z_z 0 0 0 1 // station: Borki Małe",
            "'z_z 0 0 0 1//STATION:Borki Małe\r\n",
            "'z_z 0 0 0 1 ///\u{a0}Station :\tBorki \u{a0}Małe  \n",
            "'z_z 0 0 0 1 // peron 2 // station: \"Borki Małe\" // new",
            "'z_z 0 0\n0 1 // station: Borki Małe",
            "  // station: Borki Małe\r'z_z 0 0 0 1 // peron 2",
            "// station: Old\n//// station: Borki Małe\n// ----\n\n'z_z 0 0 0 1",
            "// station: Old\n'z_z 0 0 0 1 // station: Borki Małe",
        ] {
            assert_eq!(name(text).as_deref(), Some("Borki Małe"), "{text}");
        }
    }

    #[test]
    fn quotes_keep_a_name_whole() {
        for (comment, expected) in [
            (r#"station: "A // B" // new"#, "A // B"),
            (r#"peron 2 // station:"A  ""B"" //""#, r#"A  "B" //"#),
            (r#"station: "A" i "B" // "new""#, r#""A" i "B""#),
            (r#"station: "A // new"#, r#""A"#),
        ] {
            assert_eq!(name(&format!("'z_z 0 0 0 1 // {comment}")).unwrap(), expected);
        }
    }

    #[test]
    fn other_comments_name_nothing() {
        for text in [
            "'z_z 0 0 0 1 // station:  ",
            "'z_z 0 0 0 1 //",
            "'z_z 0 0 0 1 // next station: Borki",
            "'z_z 0 0 0 1 // station Borki",
            "'z_z 0 0 0 1\n// station: Borki\n'z_z 0 0 900 0 // station: Borki",
            "'z_shp 0 0 0 1 // station: Borki\n'z_z 0 0 0 1",
            "// station: Borki\n'z_shp 0 0 0 1\n'z_z 0 0 0 1",
            "// 'z_z 0 0 0 1 // station: Borki\n'z_z 0 0 0 1",
            "'z_s 0 0 0 1 // station: Borki",
        ] {
            assert_eq!(name(text), None, "{text}");
        }
    }

    #[test]
    fn each_zone_has_its_own_name_in_the_routes_code_page() {
        let text = "'z_z 0 0 900 1 // station: Łąki\n'z_z 0 0 500 1\n'z_z 0 0 600 0\n\
                    'z_z 0 0 0 1 // station: Śrem\n'z_z 0 0 100 0";
        for encoding in [Encoding::POLISH_DOS, Encoding::POLISH_WINDOWS, Encoding::UTF_8] {
            let bytes = encoding.encode(text).unwrap().into_owned();
            let names = names_in(&SourceFile::in_encoding("t", bytes, encoding));
            assert_eq!(names, [Some("Śrem".into()), None, Some("Łąki".into())]);
        }
    }

    #[test]
    fn a_name_cannot_control_or_swamp_a_terminal() {
        assert_eq!(name("'z_z 0 0 0 1 // station: a\x1b[2J").unwrap(), "a␛[2J");
        let long = name(&format!("'z_z 0 0 0 1 // station: {}", "ż".repeat(999)));
        assert_eq!(long.unwrap(), "ż".repeat(60) + "…");
    }
}
