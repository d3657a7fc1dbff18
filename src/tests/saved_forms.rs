//! The table "Files as people save them" in docs/format.md, for the route and both lists.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    samples::{column, findings, scratch_with, utf16, whole_route, windows_1250},
    support::Scratch,
};

/// Each has two lines, and in its first the number 10.
const CLEAN: [(&str, &str); 3] = [
    ("trasa.dat", "'z_d 10 -150 0 10 5 0 0 128\n's 200 900 -600 5000 2 10\n"),
    ("tekstury.dat", "10 tree.bmp\n80 tree.bmp\n"),
    ("dzwieki.dat", "10 bell.wav\n11 bell.wav\n"),
];

type Form = fn(&str) -> Vec<u8>;

fn saved(name: &str, content: Vec<u8>) -> Scratch {
    let scratch = scratch_with(&whole_route(""));
    CLEAN.iter().for_each(|(name, text)| scratch.write(name, text));
    scratch.write(name, content);
    scratch
}

/// The records and both lists, without their line numbers.
fn content(scratch: &Scratch) -> Value {
    let mut document = scratch.ok("convert . --format json -o -").json();
    let mut lists = ["records", "textures", "sounds"].map(|key| document[key].take());
    for item in lists.iter_mut().flat_map(|list| list.as_array_mut().unwrap()) {
        item["line"].take();
    }
    json!(lists)
}

/// Each form, in each file that it changes, reads as the clean file with only this `rule` to say.
#[track_caller]
fn assert_reads_as_clean(forms: &[Form], rule: Option<&str>) {
    let clean = content(&saved("trasa.dat", CLEAN[0].1.into()));
    for (name, text) in CLEAN {
        for bytes in forms.iter().map(|form| form(text)).filter(|bytes| bytes != text.as_bytes()) {
            let case = format!("{name}: {}", bytes.escape_ascii());
            let scratch = saved(name, bytes);
            assert_eq!(content(&scratch), clean, "{case}");
            let report = scratch.ok("validate . --format json -A unused-entry").json();
            let rules = column(&report["findings"], "rule");
            let rules: BTreeSet<_> = rules.as_array().unwrap().iter().map(Value::as_str).collect();
            assert_eq!(rules, rule.map(Some).into_iter().collect(), "{case}");
        }
    }
}

#[test]
fn line_ends_spacing_case_and_spellings_of_numbers() {
    let forms: [Form; 10] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace(' ', "\t").into(),
        |text| format!("\n  {}", text.replace('\n', " \n\n\t")).into(),
        |text| text.trim_end().into(),
        |text| format!("{text}\x1a").into(),
        |text| text.replace("'z_d", "'Z_D").replace("'s", "'S").into(),
        |text| text.replace("10", "+10").into(),
        |text| text.replace("10", "10.0").into(),
        |text| text.replace("10", "1e1").into(),
    ];
    assert_reads_as_clean(&forms, None);
}

#[test]
fn comments_in_any_code_page() {
    let forms: [Form; 4] = [
        |text| format!("// zażółć – ‘gęślą’\n{text}").into(),
        |text| windows_1250(&text.replace('\n', " // zażółć\u{a0}‘gęślą’\n")),
        // The same in DOS's code page 852.
        |text| [b"// za\xbe\xa2\x88\x86 g\xa9\x98l\xa5\n", text.as_bytes()].concat(),
        |text| text.replace('\n', "//1 2 a.bmp\n").into(),
    ];
    assert_reads_as_clean(&forms, None);
}

#[test]
fn titles_and_wrapped_records() {
    let title: Form = |text| format!("Trasa nr 1, wersja 2\n{text}-----\n").into();
    assert_reads_as_clean(&[title], Some("stray-line"));
    assert_reads_as_clean(&[|text| text.replace(" -", "\n  -").into()], Some("wrapped-record"));
}

#[test]
fn byte_order_marks_and_utf16() {
    let forms: [Form; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&format!("\u{feff}{text}")),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    assert_reads_as_clean(&forms, Some("byte-order-mark"));
}

#[test]
fn lookalike_characters() {
    let forms: [Form; 8] = [
        |text| text.replace('\'', "‘").into(),
        |text| windows_1250(&text.replace('\'', "’")),
        |text| text.replace('\'', "`").into(),
        |text| text.replace('\'', "´").into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| windows_1250(&text.replace(' ', "\u{a0}")),
        |text| text.replace('-', "−").into(),
        |text| text.replacen('\n', "\n\x1a\u{feff}", 1).into(),
    ];
    assert_reads_as_clean(&forms, Some("lookalike-character"));
}

#[test]
fn extra_fields_and_unknown_tags() {
    assert_reads_as_clean(&[|text| text.replace('\n', " 0 x\n").into()], Some("extra-fields"));
    let unknown: Form = |text| text.replace("\n's", "\n'sme 0 1 2\n#tp 0\n's").into();
    assert_reads_as_clean(&[unknown], Some("unknown-tag"));
}

#[test]
fn appended_utf16_is_an_error_that_names_its_cause() {
    for ((name, text), mark) in CLEAN.into_iter().flat_map(|file| [(file, ""), (file, "\u{feff}")])
    {
        let appended = utf16(&format!("{mark}{}", text.replace('\n', "\r\n")));
        let scratch = saved(name, [text.as_bytes(), &appended].concat());
        let output = scratch.run("validate . --format json -A unused-entry");
        assert_eq!(findings(&output), [format!("{name}:3 mixed-encoding")]);
        assert!(output.code == 1 && output.stdout.contains("PowerShell"), "{output}");
    }
}

#[test]
fn a_malformed_line_is_an_error_that_names_its_cause_and_the_next_is_read() {
    type Slip = fn(&str) -> String;
    let forms: [(Slip, &str); 8] = [
        (|line| line.replace(' ', ","), "comma"),
        (|line| line.replace(' ', ", "), "comma"),
        (|line| line.replace(' ', ";"), "semicolon"),
        (|line| line.replacen("10", "10,5", 1), "comma"),
        (|line| line.replacen("10", "ten", 1), "must be a number, not `ten`"),
        (|line| line.replacen("10", "NaN", 1), "not a finite number"),
        (|line| line.replacen("10", "-inf", 1), "not a finite number"),
        (|line| line.rsplit_once(' ').unwrap().0.into(), " has "),
    ];
    for (index, (name, text)) in CLEAN.into_iter().enumerate() {
        let (first, second) = text.split_once('\n').unwrap();
        let without_it = content(&saved(name, second.into()));
        for (form, cause) in forms {
            let scratch = saved(name, format!("{}\n{second}", form(first)).into());
            let output = scratch.run("parse .");
            let is_named =
                output.stderr.contains(cause) && output.stderr.contains(&format!("{name}:1:"));
            assert!(output.code == 1 && is_named, "{output}");
            assert_eq!(content(&scratch)[index], without_it[index], "{}", form(first));
        }
    }
}

#[test]
fn a_lenient_form_gives_the_same_result_in_every_command() {
    let results = |bytes| {
        let scratch = saved("trasa.dat", bytes);
        scratch.ok("render . --size 64x36 -o view.png");
        let printed =
            ["parse . --format json", "convert . --format glb -o -", "replay . --format json"];
        (printed.map(|command| scratch.ok(command).bytes), scratch.read("view.png"))
    };
    let text = CLEAN[0].1;
    let odd = text.replace('\'', "‘").replace('-', "−").replace(' ', "\u{a0}").replace('\n', "\r");
    assert!(results(utf16(&format!("\u{feff}{odd}"))) == results(text.into()));
}
