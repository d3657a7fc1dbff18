use std::sync::Arc;

use proptest::prelude::*;

use super::{stored::Stored, *};
use crate::{base::json, files::MemoryFiles, testing::seeded};

fn load(files: &[(&str, &[u8])], options: &LoadOptions) -> RouteFiles {
    let mut source = MemoryFiles::default();
    files.iter().for_each(|(name, bytes)| source.insert(name, bytes));
    let finder = Finder::new(Arc::new(source));
    finder.load(finder.locate(Path::new(files[0].0), options).unwrap().remove(0), options).unwrap()
}

fn open(route: &[u8], textures: &[u8]) -> RouteFiles {
    load(&[(ROUTE_FILE, route), ("tekstury.dat", textures)], &LoadOptions::default())
}

fn to_json(files: &RouteFiles) -> String {
    json::to_string(&Stored::new(files, ()).unwrap())
}

fn from_json(text: &str) -> RouteFiles {
    load(&[("route.json", text.as_bytes())], &LoadOptions::default())
}

fn through_json(files: &RouteFiles) -> RouteFiles {
    from_json(&to_json(files))
}

/// The route file and the texture list as they would be written, with their bytes escaped.
fn written(files: &RouteFiles) -> [String; 2] {
    let list = files.textures.file.as_ref().unwrap().canonical();
    [files.canonical(files.records()), list].map(|bytes| bytes.escape_ascii().to_string())
}

#[test]
fn one_polish_word_is_enough_in_each_code_page() {
    let words =
        "dąb łuk świerk Łódź słup żwir wieś krzyż Gdańsk Śląsk źródło zakręt kół pień pociąg";
    for name in words.split(' ').map(|word| format!("{word}.bmp")) {
        for label in ["windows-1250", "iso-8859-2", "utf-8", "cp852"] {
            let encoding: Encoding = label.parse().unwrap();
            let list = encoding.encode(&format!("7 {name}\r\n")).unwrap().into_owned();
            let all: [(&str, &[u8]); 3] =
                [(ROUTE_FILE, b""), ("tekstury.dat", &list), (&name, b"")];

            let guessed = load(&all, &LoadOptions::default());
            // No system that runs the game saves in it, so only a right guess finds its names.
            if label != "iso-8859-2" {
                assert_eq!(guessed.media()[0].0, name, "{label}");
            }
            assert_eq!(written(&through_json(&guessed))[1], list.escape_ascii().to_string());

            let declared =
                load(&all, &LoadOptions { encoding: Some(encoding), ..Default::default() });
            assert_eq!(declared.textures.entries()[0].file.shown, name, "{label}");
            assert_eq!(declared.media()[0].0, name, "{label}");
        }
    }
}

#[test]
fn an_edited_text_wins_over_the_bytes_beside_it() {
    let json = |text: &str| {
        format!(
            r#"{{"format": "mechanik-route", "version": 1, "encodings": {{"route": "UTF-8"}},
                "records": [], "comments": [{{"line": 1, "text": "{text}", "bytes": "88756b"}}]}}"#
        )
    };
    assert_eq!(from_json(&json("\u{fffd}uk")).source.bytes(), b"//\x88uk\r\n");
    assert_eq!(from_json(&json("łuk")).source.bytes(), "//łuk\r\n".as_bytes());
}

#[test]
fn a_dos_letter_in_a_name_is_not_taken_for_a_no_break_space() {
    let list = open(b"", b"1 st\xa0t.bmp\r\n2 a\xc2\xa0b.bmp").textures.file.unwrap().parsed;
    assert_eq!(list.items[0].file.bytes, b"st\xa0t.bmp");
    assert_eq!(list.problems.iter().map(|problem| problem.span.start()).collect::<Vec<_>>(), [15]);
}

#[test]
fn lists_named_after_the_route_come_first() {
    let (record, list): (&[u8], &[u8]) = (b"'s 0 0 0 0 1 7", b"7 a.bmp");
    for (route, others, used, rivals) in [
        ("s80.dat", "tekstury.dat s80_text.dat", "s80_text.dat", 0),
        ("S80.DAT", "tekstury.dat s80t.dat", "s80t.dat", 0),
        ("s80.dat", "tekstury.dat TEKS80.DAT", "TEKS80.DAT", 0),
        ("s80.dat", "tekstury.dat s80_a.dat tekstury_s80.dat", "s80_a.dat", 1),
        ("s8.dat", "tekstury.dat s80_text.dat", "tekstury.dat", 0),
        ("t.dat", "tekstury.dat", "tekstury.dat", 0),
        ("s80.dat", "tekstury.dat +s80a.dat s80a_t.dat", "tekstury.dat", 0),
        ("trasa.dat", "tekstury.dat trasa_t.dat", "tekstury.dat", 1),
        ("trasa.dat", "trasa_t.dat", "trasa_t.dat", 0),
    ] {
        // A plus marks another route.
        let others = others
            .split(' ')
            .map(|name| name.strip_prefix('+').map_or((name, list), |name| (name, record)));
        let files = load(
            &Vec::from_iter([(route, record)].into_iter().chain(others)),
            &LoadOptions::default(),
        );
        let chosen = (files.text(TextFile::Textures).unwrap().name(), files.textures.rivals.len());
        assert_eq!(chosen, (used, rivals), "{route}");
        assert!(files.sounds.file.is_none());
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
        assert_eq!(written(&through_json(&open(&route, b"")))[0], route.escape_ascii().to_string());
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
    fn a_comment_or_a_name_of_any_bytes_comes_back_byte_for_byte(
        text in prop::collection::vec(prop_oneof![b'a'..=b'z', 0x80..=0xff_u8], 1..12),
        comment in prop::collection::vec(any::<u8>().prop_filter("a line", |b| !b"\0\r\n".contains(b)), 0..30),
    ) {
        let route = [b"//", &comment[..], b"\r\n'o 0 0 0 5 //", &text, b"\r\n"].concat();
        let list = [b"7 a", &text[..], b".bmp //", &text, b"\r\n"].concat();
        let saved = [&route, &list].map(|bytes| bytes.escape_ascii().to_string());
        let files = open(&route, &list);
        prop_assert_eq!(&written(&files), &saved);
        prop_assert_eq!(written(&through_json(&files)), saved);
    }

    #[test]
    fn whatever_was_read_comes_back_from_json(
        route in text_from(OF_ROUTES),
        textures in text_from(OF_LISTS),
    ) {
        let content = |files: &RouteFiles| {
            let records: Vec<_> = files.records().iter().map(|r| (r.line, r.to_string())).collect();
            let entries = files.textures.entries().iter();
            (records, entries.map(|e| (e.line, e.number, e.file.bytes.clone())).collect::<Vec<_>>())
        };
        let files = open(&route, &textures);
        prop_assert_eq!(content(&through_json(&files)), content(&files));
    }
}
