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
fn one_polish_word_is_enough_to_tell_its_code_page() {
    let words = "dąb łuk świerk Łódź słup żwir wieś krzyż Gdańsk Śląsk źródło zakręt kół pień";
    for word in words.split(' ') {
        for encoding in [encoding_rs::WINDOWS_1250, encoding_rs::ISO_8859_2, encoding_rs::UTF_8] {
            let list = format!("7 {word}.bmp\r\n");
            let files = open(b"", &encoding.encode(&list).0);
            assert_eq!(files.textures.entries()[0].file, format!("{word}.bmp"), "{encoding:?}");
        }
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

    /// DOS's Polish code pages are among those that nothing recognizes.
    #[test]
    fn a_comment_in_any_code_page_comes_back_byte_for_byte(
        comment in prop::collection::vec(prop_oneof![b'a'..=b'z', 0x80..=0xff_u8], 1..12),
    ) {
        let route = [b"'o 0 0 0 5 //", &comment[..], b"\r\n"].concat();
        let back = through_json(&open(&route, b"")).canonical();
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
