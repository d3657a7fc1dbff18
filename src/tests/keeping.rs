//! What cannot be read is still kept, and an add-on's readme goes wherever its route does.

use serde_json::json;

use crate::{
    samples::{bitmap, scratch_with, utf16, whole_route, zipped},
    support::Scratch,
};

/// A decimal comma, an unknown tag, extra fields, and a wrapped record that is cut short.
const FAULTY: &[u8] = b"'z_p 0 0 2000 60\r\n\
    \t's 0  900 -600 9000,5 2 7\t// d\xa5b\r\n\
    'z_q 0 0 12000 1\r\n\
    'z_p\t0 0 14 000 40 //fast\r\n\
    'sem 0 500\r\n\
    \x20 -240 9000\r\n\
    'z_p 0 0 20000 60\r\n";
const FAULTY_LIST: &[u8] = b"7  tree.bmp  old\r\n8,oak.bmp\r\n9\r\n";

fn faulty() -> Scratch {
    let files = [
        ("TRASA.DAT", FAULTY.into()),
        ("TEKSTURY.DAT", FAULTY_LIST.into()),
        ("tree.bmp", bitmap(8, 8)),
        ("oak.bmp", bitmap(4, 4)),
        ("CZYTAJ.TXT", b"Mi\x88ej jazdy".into()),
    ];
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes));
    scratch_with(&[("a.zip".into(), zipped(&files))])
}

fn text(scratch: &Scratch, name: &str) -> String {
    String::from_utf8_lossy(&scratch.read(name)).into_owned()
}

#[test]
fn faulty_lines_and_the_readme_come_back_from_every_format() {
    for (way, back) in [("x/", "x"), ("x.zip", "x.zip"), ("x.json", "x.json --assets a.zip")] {
        let scratch = faulty();
        let said = scratch.ok(&format!("convert a.zip -o {way}")).stderr;
        assert!(said.contains("copied as it is") && !said.contains("skipped"), "{said}");
        scratch.ok(&format!("convert {back} -o out/"));
        assert_eq!(
            scratch.read("out/trasa.dat").escape_ascii().to_string(),
            FAULTY.escape_ascii().to_string()
        );
        assert_eq!(scratch.read("out/tekstury.dat"), FAULTY_LIST, "{way}");
        assert_eq!(scratch.read("out/CZYTAJ.TXT"), b"Mi\x88ej jazdy");
        assert_eq!(scratch.read("out/oak.bmp"), bitmap(4, 4));

        scratch.run("validate out --fix --unsafe-fixes");
        assert!(text(&scratch, "out/trasa.dat").contains("'s 0  900 -600 9000.5 2 7"));
    }
    faulty().fails("convert a.zip --strict -o x/", 1, "nothing is written");
}

#[test]
fn a_route_with_no_readable_record_and_appended_utf16_are_kept_too() {
    let appended = [b"'z_p 0 0 0 40\r\n".into(), utf16("'z_p 0 0 9 50\r\n'z_p 0 0 10 60\r\n")];
    for route in [b"'z_p;0;0;0;40\r\n".to_vec(), appended.concat()] {
        let scratch = Scratch::with_route(&route);
        scratch.ok("convert trasa.dat -o a.json");
        assert!(scratch.ok("convert a.json --format dat -o -").bytes.starts_with(&route));
    }
}

#[test]
fn extra_fields_follow_the_edits_of_their_record_in_json() {
    let scratch = Scratch::with_route("'z_p 0 0 14 000 40\n'z_shp 0 0 5 1 x\n'z_p 0 0 90 20\n");
    let mut document = scratch.ok("convert . --format json -o -").json();
    assert_eq!(document["faulty_lines"][0], json!({"line": 1, "text": "'z_p 0 0 14 000 40"}));
    document["records"][0]["km"] = json!(200);
    document["records"].as_array_mut().unwrap().remove(1);
    let written = scratch.pipe(document.to_string().as_bytes(), "convert - --format dat -o -");
    assert_eq!(written.stdout, "'z_p 200 0 14 000 40\r\n\r\n'z_p 0 0 90 20\r\n");

    for name in ["../czytaj.txt", "autoexec.bat", "built.txt"] {
        document["readmes"] = json!([{"file": name, "base64": ""}]);
        scratch.write("a.json", document.to_string());
        scratch.fails("convert a.json -o out/", 1, "readmes[0].file");
    }
}

#[test]
fn a_stretch_has_the_faulty_lines_that_lie_in_it() {
    let scratch = faulty();
    for (command, output) in [("convert a.zip", "part/"), ("cut a.zip", "module")] {
        for (stretch, has_comma) in [("--until 50", true), ("--from 50", false)] {
            scratch.ok(&format!("{command} {stretch} -o {output}"));
            let route = text(&scratch, &format!("{output}/trasa.dat"));
            assert_eq!(route.contains("9000,5"), has_comma, "{command} {stretch}\n{route}");
        }
    }
    scratch.ok("cut a.zip -o whole");
    assert!(scratch.read("whole/trasa.dat").windows(FAULTY.len()).any(|it| it == FAULTY));
    assert_eq!(scratch.read("whole/CZYTAJ.TXT"), b"Mi\x88ej jazdy");
}

#[test]
fn a_line_that_join_could_not_move_says_so_and_is_not_mended_into_the_wrong_place() {
    let scratch = faulty();
    scratch.write("b/trasa.dat", "'z_p 0 0 1000 40\n");
    scratch.write("b/czytaj.txt", "b");
    scratch.ok("join a.zip b a.zip -o out");
    let route = text(&scratch, "out/trasa.dat");
    assert!(memchr::memmem::find(&scratch.read("out/trasa.dat"), FAULTY).is_some(), "{route}");
    for line in [
        "// moved: add 21000 to the km of the next line\r\n\t's 0  900 -600 9000,5 2 7\t//",
        "// moved: add 21000 to the km of the next line\r\n'sem 0 500\r\n  -240 9000\r\n",
        "'z_p\t21000 0 14 000 40 //fast\r\n",
    ] {
        assert!(route.contains(line), "{line}\n{route}");
    }
    assert_eq!(text(&scratch, "out/tekstury.dat"), "8,oak.bmp\r\n9\r\n7  tree.bmp  old\r\n");
    let readmes = ["CZYTAJ.TXT", "czytaj_2.txt"].map(|name| scratch.read(format!("out/{name}")));
    assert_eq!(readmes, [&b"Mi\x88ej jazdy"[..], b"b"]);

    scratch.ok("cut out --from 105 -o last");
    scratch.ok("join b last -o again");
    assert!(!text(&scratch, "last/trasa.dat").contains("moved"));
    let again = text(&scratch, "again/trasa.dat");
    assert!(again.contains("// moved: add 1000 to the km of the next line\r\n'z_q"), "{again}");

    scratch.run("validate out --fix --unsafe-fixes");
    let mended = text(&scratch, "out/trasa.dat");
    assert_eq!(["9000.5", "9000,5"].map(|it| mended.matches(it).count()), [1, 1]);
}

#[test]
fn of_a_folders_texts_only_a_readme_goes_along_and_of_a_zips_all() {
    let mut files = whole_route("addon/route/");
    let texts = [
        "addon/route/Read.Me",
        "addon/route/trasa.txt",
        "addon/route/bank.txt",
        "addon/x.nfo",
        "bank.txt",
    ];
    files.extend(texts.map(|name| (name.to_owned(), b"text".to_vec())));
    let scratch = scratch_with(&files);
    scratch.write("a.zip", zipped(&files));
    for (route, expected) in
        [("addon", "Read.Me trasa.txt"), ("a.zip", "Read.Me bank.txt bank_2.txt trasa.txt x.nfo")]
    {
        scratch.ok(&format!("convert {route} -o from-{route}/ --format dat"));
        let mut names = scratch.list(&format!("from-{route}"));
        names.retain(|name| scratch.read(format!("from-{route}/{name}")) == b"text");
        assert_eq!(names.join(" "), expected);
        // What we copied there is known to belong to the route.
        let said = scratch.ok(&format!("convert from-{route} -o {route}-again.zip")).stderr;
        assert_eq!(said.matches(", ").count() + 1, names.len(), "{said}");
    }
}

#[test]
fn a_part_of_another_route_brings_its_bitmaps_and_sounds() {
    let scratch = Scratch::with_demo();
    scratch.ok("new line");
    let files_used = |route: &str| {
        let document = scratch.ok(&format!("convert {route} --format json -o -")).json();
        let file = |list: &str, number: &serde_json::Value| {
            let entry = document[list].as_array()?.iter().find(|it| it["number"] == *number)?;
            Some(scratch.read(format!("{route}/{}", entry["file"].as_str()?)))
        };
        let records = document["records"].as_array().unwrap().iter();
        let new = records.filter(|record| record["km"] == 4_000_000);
        new.map(|it| file("textures", &it["texture"]).or(file("sounds", &it["sound"])))
            .collect::<Vec<_>>()
    };
    scratch.write("small/trasa.dat", "'s 0 900 -600 5000 2 15");
    scratch.write("small/tekstury.dat", "15 tynk.bmp");
    scratch.write("small/tynk.bmp", bitmap(8, 8));
    let list = scratch.read("line/tekstury.dat");
    for route in ["line", "demo", "small"] {
        scratch.ok(&format!("repeat line/parts/station.txt --at 20km --append {route}"));
        assert!(files_used(route) == files_used("line"), "{route}");
    }
    assert_eq!(files_used("line").iter().flatten().count(), 22);
    assert_eq!(
        (scratch.read("line/tekstury.dat"), scratch.read("small/tynk.bmp")),
        (list, bitmap(8, 8))
    );

    // A second time, all is there already.
    let names = scratch.list("small");
    scratch.ok("repeat line/parts/station.txt --at 30km --append small");
    assert_eq!(scratch.list("small"), names);
    // Records that lie with no list have the route's own numbers.
    scratch.write("mine.txt", "'s 0 900 -600 5000 2 15");
    scratch.ok("repeat mine.txt --at 40km --append small");
    assert!(text(&scratch, "small/trasa.dat").ends_with(" 2 15\r\n"));
}
