use std::fs;

use proptest::prelude::*;

use super::{stored::Stored, *};
use crate::{base::json, testing::seeded};

fn open(route: &[u8], textures: &[u8]) -> RouteFiles {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(ROUTE_FILE), route).unwrap();
    fs::write(folder.path().join("tekstury.dat"), textures).unwrap();
    RouteFiles::open(folder.path(), &LoadOptions::default()).unwrap()
}

fn through_json(files: &RouteFiles) -> RouteFiles {
    let text = json::to_string(&Stored::new(files, ()));
    let located = Located::in_memory("route.json", text.into_bytes(), None);
    RouteFiles::load(located, &LoadOptions::default()).unwrap()
}

#[test]
fn a_list_of_polish_names_reads_the_same_from_each_code_page() {
    let words = "dąb łuk świerk Łódź słup żwir wieś krzyż Gdańsk Śląsk źródło zakręt kół pień";
    let names: Vec<_> = words.split(' ').map(|word| format!("{word}.bmp")).collect();
    let list: String = names.iter().map(|name| format!("7 {name}\r\n")).collect();
    for encoding in [encoding_rs::WINDOWS_1250, encoding_rs::ISO_8859_2, encoding_rs::UTF_8] {
        let files = open(b"", &encoding.encode(&list).0);
        let read: Vec<_> =
            files.textures.entries().iter().map(|entry| entry.file.clone()).collect();
        assert_eq!(read, names, "{encoding:?}");
    }
}

/// "początek łuku, słup, żwir, świerk" in code page 852 and in Mazovia.
#[test]
fn a_comment_from_dos_comes_back_byte_for_byte() {
    for comment in [
        b"pocz\xa5tek \x88uku, s\x88up, \xbewir, \x98wierk",
        b"pocz\x86tek \x92uku, s\x92up, \xa7wir, \x9ewierk",
    ] {
        let route = [b"'o 0 0 0 5 //", &comment[..], b"\r\n"].concat();
        let back = through_json(&open(&route, b"")).canonical();
        assert_eq!(back.bytes().escape_ascii().to_string(), route.escape_ascii().to_string());
    }
}

fn text_from(pieces: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        20 => prop::sample::select(pieces).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

const OF_ROUTES: &[&str] =
    &["\n'o 0 0 ", "\n‘z_p 0 ", "1 ", "2 3 ", "//", "Łuk", "\n", "\r", " ", "\u{a0}", "\x1a", "#"];
const OF_LISTS: &[&str] =
    &["\n1 ", "\n 20\t", "dąb", ".bmp", "a", " ", "\"", "//", "/", "\\", "\n", ",", "\u{a0}"];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_comment_read_in_an_8_bit_code_page_comes_back_byte_for_byte(
        comment in prop::collection::vec(prop_oneof![b'a'..=b'z', 0x80..=0xff_u8], 1..12),
    ) {
        let route = [b"'o 0 0 0 5 //", &comment[..], b"\r\n"].concat();
        let files = open(&route, b"");
        prop_assume!(files.source.encoding().is_single_byte());
        let back = through_json(&files).canonical();
        prop_assert_eq!(back.bytes().escape_ascii().to_string(), route.escape_ascii().to_string());
    }

    #[test]
    fn whatever_was_read_comes_back_from_json(
        route in text_from(OF_ROUTES),
        textures in text_from(OF_LISTS),
    ) {
        let content = |files: &RouteFiles| {
            let records: Vec<_> = files.records().iter().map(|r| (r.line, r.to_string())).collect();
            let entries = files.textures.entries().iter();
            (records, entries.map(|e| (e.line, e.number, e.file.clone())).collect::<Vec<_>>())
        };
        let files = open(&route, &textures);
        prop_assert_eq!(content(&through_json(&files)), content(&files));
    }
}
