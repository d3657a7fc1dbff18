use proptest::prelude::*;

use super::*;
use crate::{base::SourceFile, testing::seeded};

const CLEAN: &str = "'s 0 -500 -600 5000 2 7\n'z_p 200 0 10 40\n";

fn lines(text: &[u8]) -> Vec<String> {
    parse_route(text).items.iter().map(Record::to_string).collect()
}

/// Each problem with the text that it points at.
fn problems(text: &[u8]) -> Vec<(ProblemKind, String)> {
    let text_of = |problem: &Problem| String::from_utf8_lossy(&text[problem.span.range()]).into();
    parse_route(text).problems.iter().map(|problem| (problem.kind, text_of(problem))).collect()
}

#[test]
fn polygons_have_as_many_words_as_the_format_says() {
    let words =
        [Tag::Polygon, Tag::MaskedPolygon, Tag::LevelPolygon].map(|tag| tag.fields().len() + 1);
    assert_eq!(words, [31, 31, 30]);
}

#[test]
fn harmless_forms_read_as_the_clean_file_with_no_problem() {
    let forms: [&[u8]; 8] = [
        b"'s 0 -500 -600 5000 2 7\r\n'z_p 200 0 10 40\r\n\x1a",
        b"'s 0 -500 -600 5000 2 7\r'z_p 200 0 10 40",
        b"\n\n\t's\t0\t-500  -600 5000 2 7 \n\n  'z_p 200 0 10 40\x1a\r\n",
        b"'S 0 -500 -600 5000 2 7\n'Z_P 200 0 10 40\n",
        b"'s -0 -500.0 -600. 5e3 +2 7.0\n'z_p 2E2 .0 010 40\n",
        b"// \xb3\xf3d\x9f\n's 0 -500 -600 5000 2 7// 1 2\n'z_p 200 0 10 40 //\n",
        b"'s 0 -500 -600 5000 2 7 // \xa0 \x92s\n'z_p 200 0 10 40\n",
        b"'s 0 -500 -600 5000 2 7\n'z_p 200 0 10 40\n\0\0\0\0",
    ];
    for form in forms {
        assert_eq!(lines(form), lines(CLEAN.as_bytes()), "{}", form.escape_ascii());
        assert_eq!(problems(form), [], "{}", form.escape_ascii());
    }
}

#[test]
fn lookalikes_read_as_the_clean_file_and_are_reported() {
    let typed =
        [("'", "‘"), ("'", "’"), ("'", "`"), ("'", "´"), (" ", "\u{a0}"), ("-", "−"), ("-", "–")];
    for (plain, odd) in typed {
        let text = CLEAN.replace(plain, odd);
        let (in_1250, _, unmappable) = encoding_rs::WINDOWS_1250.encode(&text);
        for form in
            [Some(text.as_bytes()), (!unmappable).then_some(&*in_1250)].into_iter().flatten()
        {
            assert_eq!(lines(form), lines(CLEAN.as_bytes()), "{text}");
            let found = problems(form);
            assert_eq!(found.len(), CLEAN.matches(plain).count(), "{text}");
            assert!(found.iter().all(|(kind, _)| matches!(kind, ProblemKind::Lookalike(_))));
        }
    }
}

#[test]
fn titles_and_wrapped_records_are_noted() {
    let text = b"Trasa nr 1\n's 0 -500 // a\n\n  -600 5000\n2 7\n1997 rok\n'z_p 200 0 10 40";
    assert_eq!(lines(text), lines(CLEAN.as_bytes()));
    let expected = [
        (ProblemKind::StrayLine, "Trasa nr 1"),
        (ProblemKind::Wrapped, "'s"),
        (ProblemKind::StrayLine, "1997 rok"),
    ];
    assert_eq!(problems(text), expected.map(|(kind, text)| (kind, text.to_owned())));
    let records = parse_route(text).items;
    assert_eq!([records[0].line, records[1].line], [2, 7]);
    let source = SourceFile::new("t", text.to_vec());
    assert_eq!(source.text(records[0].field_span(&source, field::Z)), "5000");
}

#[test]
fn a_bad_field_is_pointed_at_and_the_next_record_is_read() {
    use NumberFault::*;
    let cases = [
        ("'z_p 0 0 1,5 40", "1,5", "z", Comma),
        ("'z_p 0, 0, 1, 40", "0,", "km", Comma),
        ("'z_p;0;0;1;40", "'z_p;0;0;1;40", "km", Semicolon),
        ("z_p,0,0,1,40", "z_p,0,0,1,40", "km", Comma),
        ("'z_p 0 0 0 fast", "fast", "pr", NotANumber),
        ("'z_p 0 0 0 1e", "1e", "pr", NotANumber),
        ("'z_p 0 NaN 0 40", "NaN", "x", NotFinite),
        ("'z_p 0 -inf 0 40", "-inf", "x", NotFinite),
        ("'z_p 2147483649 0 0 40", "2147483649", "km", TooLarge),
        ("'z_p 0 0 -1e999 40", "-1e999", "z", TooLarge),
        ("'z_s 0 0 0 0.5", "0.5", "status", Fraction),
    ];
    for (bad, word, name, expected) in cases {
        let text = format!("{bad}\n{CLEAN}");
        assert_eq!(lines(text.as_bytes()), lines(CLEAN.as_bytes()), "{bad}");
        let [(ProblemKind::BadNumber { field: Some(field), fault }, at)] =
            &problems(text.as_bytes())[..]
        else {
            panic!("{bad}: {:?}", problems(text.as_bytes()));
        };
        assert_eq!((at.as_str(), field.polish, *fault), (word, name, expected));
    }
}

#[test]
fn a_record_cut_short_does_not_swallow_the_next() {
    let text = format!("'sem 0 1 2\n{CLEAN}");
    assert_eq!(lines(text.as_bytes()), lines(CLEAN.as_bytes()));
    let kind = ProblemKind::TooFewFields { tag: Tag::Semaphore, found: 3 };
    assert_eq!(problems(text.as_bytes()), [(kind, "'sem 0 1 2".into())]);
}

#[test]
fn a_tag_that_lost_its_apostrophe_is_not_taken_for_a_title() {
    assert_eq!(problems(b"z_p 0 0 0 40"), [(ProblemKind::UnknownTag, "z_p".into())]);
    assert_eq!(problems("o\u{a0}nas".as_bytes()), [(ProblemKind::StrayLine, "o\u{a0}nas".into())]);
    assert_eq!(problems(b"o trasie"), [(ProblemKind::StrayLine, "o trasie".into())]);
}

#[test]
fn appended_utf16_is_reported_once_and_reading_resumes_after_it() {
    let appended = "'o 0 0 0 5\r\n// x\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let text: Vec<u8> = CLEAN.bytes().chain(appended).chain(CLEAN.bytes()).collect();
    assert_eq!(lines(&text).len(), 4);
    assert!(matches!(problems(&text)[..], [(ProblemKind::Utf16, _)]));
}

#[test]
fn lists_have_gaps_indents_spaces_and_titles() {
    let text = "Tekstury\r\n  0 tor.bmp\r\n\t7\tDRZEWA\\stary dąb.BMP opis // x\r\n9\r\nx las.bmp\r\n5;a.bmp";
    let list = parse_list(&SourceFile::new("t", text.into()));
    let entries: Vec<_> =
        list.items.iter().map(|e| (e.line, e.number, e.file.shown.as_str())).collect();
    assert_eq!(entries, [(2, 0, "tor.bmp"), (3, 7, "DRZEWA\\stary dąb.BMP")]);
    let bad = |fault| ProblemKind::BadNumber { field: None, fault };
    assert_eq!(
        list.problems.iter().map(|problem| problem.kind).collect::<Vec<_>>(),
        [
            ProblemKind::StrayLine,
            ProblemKind::ExtraFields,
            ProblemKind::NoFileName,
            bad(NumberFault::NotANumber),
            bad(NumberFault::Semicolon)
        ]
    );
}

#[test]
fn layout_keeps_lines_titles_and_comments() {
    let text = "Title // t\r\n\r\n// a\r\n's 0 1 2 3 4 5 //b\r\n\r\n'o 0 0 0 5\r\n//end\r\n";
    let source = SourceFile::new("t", text.into());
    let parsed = parse_route(source.bytes());
    assert_eq!(layout(&parsed.items, &parsed.remarks(&source)), text.as_bytes());
}

#[test]
fn a_title_that_begins_as_another_kind_of_file_is_written_as_a_comment() {
    let written = |title: &[u8]| {
        let source = SourceFile::new("t", [b"\x1a", title, b"\r\n'o 0 0 0 5"].concat());
        let parsed = parse_route(source.bytes());
        layout(&parsed.items, &parsed.remarks(&source))
    };
    for title in [&b"{\"a\"}"[..], b"{\r\n\"a", b"PK\x03\x04", b"\xff\xfea", b"\xfe\xffa"] {
        assert_eq!(written(title), [b"//", title, b"\r\n'o 0 0 0 5\r\n"].concat());
    }
    assert_eq!(written(b"{PKP}"), b"{PKP}\r\n'o 0 0 0 5\r\n");
}

#[test]
fn a_moved_or_copied_item_has_its_remarks_once() {
    let remark = |line, text: &str| Remark::comment(line, text.into());
    let remarks =
        [remark(1, "above a"), remark(2, "on a"), remark(3, "above b"), remark(4, "on b")];
    let turn = |(line, angle)| Record { line, ..format!("'o 0 0 0 {angle}").parse().unwrap() };
    assert_eq!(
        layout(&[(4, 2), (0, 3), (2, 1), (2, 1)].map(turn), &remarks).trim_ascii_start(),
        b"//above b\r\n'o 0 0 0 2 //on b\r\n'o 0 0 0 3\r\n//above a\r\n'o 0 0 0 1 //on a\r\n'o 0 0 0 1\r\n"
    );
}

fn any_record() -> impl Strategy<Value = Record> {
    let number =
        prop_oneof![(-3000..3000).prop_map(f64::from), -MAX_NUMBER..=MAX_NUMBER, -1.0..1.0];
    (prop::sample::select(&Tag::ALL[..]), prop::collection::vec(number, 30)).prop_map(
        |(tag, numbers)| {
            let fit =
                |(field, number): (&Field, f64)| if field.whole { number.trunc() } else { number };
            Record::from_values(tag, &tag.fields().iter().zip(numbers).map(fit).collect::<Vec<_>>())
        },
    )
}

/// Records, halves of records and everything else that a file may hold, with any blanks between.
fn any_text() -> impl Strategy<Value = Vec<u8>> {
    #[rustfmt::skip]
    const PIECES: &[&[u8]] = &[
        b"'o 0 0 0 5", b"'s 0 -500 -600 5000 2 7", b"'s 0 -500", b"'z_p", b"#t 0 4", b"-600 5000",
        b"2 7", b"1.5", b"1,5", b"'", b"#x", b"\x92o 0 0 0 5", b"Trasa", b"// a", b"//", b"\xa0",
        b"\x1a", b"\xef\xbb\xbf",
    ];
    const GAPS: &[&[u8]] =
        &[b"\n", b"\r", b"\r\n", b"\n\r", b"\r\n\r\n", b" \n", b"\n ", b" ", b""];
    let piece = prop_oneof![200 => prop::sample::select(PIECES), 1 => Just(&b"\0a\0"[..])];
    prop::collection::vec((piece, prop::sample::select(GAPS)), 0..60)
        .prop_map(|all| all.into_iter().flat_map(|(piece, gap)| [piece, gap].concat()).collect())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_route_reads_the_same_in_parts_as_whole(text in any_text(), count in 1..30usize) {
        let (in_parts, whole) = (parts::parse_in_parts(&text, count), parse_route(&text));
        prop_assert_eq!(in_parts.items, whole.items);
        prop_assert_eq!(in_parts.comments, whole.comments);
        prop_assert_eq!(in_parts.problems, whole.problems);
        prop_assert_eq!(in_parts.skipped, whole.skipped);
    }

    #[test]
    fn a_file_that_is_written_again_has_all_its_records_and_faulty_lines(text in any_text()) {
        let content = |text: &[u8]| {
            let (source, parsed) = (SourceFile::in_encoding("t", text.into(), crate::Encoding::UTF_8), parse_route(text));
            let records: Vec<_> = parsed.items.iter().map(Record::to_string).collect();
            let remarks = parsed.remarks(&source);
            let faulty = remarks.iter().filter(|it| matches!(it.kind, RemarkKind::Unread | RemarkKind::Overlong));
            let faulty: Vec<_> = faulty.map(|it| it.text.bytes.escape_ascii().to_string()).collect();
            ((records, faulty), layout(&parsed.items, &remarks))
        };
        // After a record, since a file's very start may be made a comment.
        let (before, written) = content(&[b"'o 0 0 0 5\n", &text[..]].concat());
        prop_assert_eq!(content(&written).0, before);
    }

    #[test]
    fn writing_and_parsing_again_is_the_identity(records in prop::collection::vec(any_record(), 0..8)) {
        let parsed = parse_route(&layout(&records, &[]));
        prop_assert_eq!(parsed.problems, []);
        let content = |records: &[Record]| records.iter().map(|r| (r.km, r.body.clone())).collect::<Vec<_>>();
        prop_assert_eq!(content(&parsed.items), content(&records));
    }
}
