//! `mechanik validate --fix` and `--diff`

use insta::assert_snapshot;

use crate::{
    samples::{
        ROUTE, SOUNDS, TEXTURES, assert_findings, findings, scratch_with, utf16, whole_route,
        zipped,
    },
    support::Scratch,
};

/// In Windows-1250, with three kinds of line end and an error that has no fix.
const BEFORE: &[u8] = b"// \xb3uk \x91a\x92\r\n\
    #t 0 4 -800 400 0 -800 0 0 -800 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 6 9\r\
    \x91z_shp\xa00  0\t5 0 // \x9cnieg\n\
    'z_z 0 0 9000 1\r\n\x1a";
const AFTER: &[u8] = b"// \xb3uk \x91a\x92\r\n\
    #t 0 4 -800 400 0 -800 0 0 -800 0 2000 -800 400 2000 0 0 0 0 0 0 0 0 0 1 1 1 25 0 8 9\r\
    'z_shp 0  0\t5 1 // \x9cnieg\n\
    'z_z 0 0 9000 1\r\n\x1a";

#[test]
fn a_fix_changes_only_its_own_bytes_and_a_second_run_nothing() {
    let scratch = Scratch::with_route(BEFORE);
    assert_snapshot!(scratch.run("validate trasa.dat --fix --format short"));
    assert_eq!(scratch.read("trasa.dat"), AFTER);
    assert_eq!(scratch.run("validate trasa.dat --fix").stderr, "");
    assert_eq!(scratch.read("trasa.dat"), AFTER);
    assert_eq!(scratch.list("."), ["trasa.dat"]);
}

#[test]
fn a_diff_changes_nothing() {
    let scratch = Scratch::with_route(BEFORE);
    scratch.write("dzwieki.dat", utf16("\u{feff}3 bell.wav"));
    assert_snapshot!(scratch.run("validate trasa.dat --diff"));
    scratch.run("validate trasa.dat --diff --fix");
    assert_eq!(scratch.read("trasa.dat"), BEFORE);
}

#[test]
fn marks_and_utf16_go_from_the_route_and_both_lists() {
    let scratch = scratch_with(&whole_route("a/"));
    scratch.write("a/trasa.dat", utf16(&format!("\u{feff}// łuk\r\n{}", ROUTE.replace('\'', "‘"))));
    scratch.write("a/tekstury.dat", format!("\u{feff}{TEXTURES}"));
    scratch.write("a/dzwieki.dat", SOUNDS.replace(' ', "\u{a0}"));
    assert_findings(&scratch, ". --fix", &[]);
    assert_eq!(scratch.read("a/trasa.dat"), format!("// łuk\r\n{ROUTE}").as_bytes());
    assert_eq!(scratch.read("a/tekstury.dat"), TEXTURES.as_bytes());
    assert_eq!(scratch.read("a/dzwieki.dat"), SOUNDS.as_bytes());
}

#[test]
fn what_is_allowed_is_not_fixed() {
    let text =
        |first| format!("\u{feff}'z_shp 0 0 1 {first}\n'z_shp 0 0 2 0 // allow: fixed-value");
    let scratch = Scratch::with_route(utf16(&text(0)));
    scratch.ok("validate . --fix -A byte-order-mark");
    assert_eq!(scratch.read("trasa.dat"), utf16(&text(1)));
}

#[test]
fn findings_past_the_cap_are_fixed_too() {
    let text = |status| (0..50).map(|km| format!("'z_shp {km} 0 0 {status}\n")).collect::<String>();
    let scratch = Scratch::with_route(text(0));
    assert!(scratch.ok("validate . --fix").stderr.contains("50 changes"));
    assert_eq!(scratch.read("trasa.dat"), text(1).as_bytes());
}

#[test]
fn what_cannot_be_written_back_is_refused() {
    let scratch = Scratch::with_route(BEFORE);
    let zip = zipped(&[("trasa.dat".into(), BEFORE.into())]);
    scratch.write("addon.zip", &zip);
    assert_snapshot!(scratch.run("validate addon.zip --fix"));
    assert!(scratch.run("validate addon.zip --diff").stdout.contains("+'z_shp 0"));
    assert_eq!(scratch.read("addon.zip"), zip);

    scratch.ok("convert trasa.dat -o route.json");
    scratch.fails("validate route.json --fix", 2, "needs a route file");
    assert_eq!(scratch.pipe(BEFORE, "validate - --fix").code, 2);
}

#[test]
fn a_read_only_list_keeps_the_route_unchanged_too() {
    let scratch = Scratch::with_route(BEFORE);
    scratch.write("tekstury.dat", "\u{feff}0 wall.bmp");
    let mut permissions = scratch.path("tekstury.dat").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(scratch.path("tekstury.dat"), permissions).unwrap();
    scratch.fails(
        "validate trasa.dat --fix",
        2,
        "cannot write tekstury.dat: the file is read-only",
    );
    assert_eq!(scratch.read("trasa.dat"), BEFORE);
    assert_eq!(scratch.list("."), ["tekstury.dat", "trasa.dat"]);
}

#[test]
fn a_diff_shows_lines_that_go_and_come() {
    let scratch = Scratch::with_route(
        "'z_p 0 0 0 40\n'z_p 0 0 0 40\n'z_p 0 0 9,5 30\n'o 0 0 1000 100000\n'z_p 0 0 0 40\n",
    );
    assert_snapshot!(scratch.run("validate trasa.dat --diff --unsafe-fixes"));
    let told = scratch.run("validate trasa.dat").stdout;
    assert!(told.contains("--fix mends 2, and 2 more with --unsafe-fixes."), "{told}");
}

#[test]
fn a_damaged_demo_is_mended() {
    let scratch = Scratch::with_demo();
    let whole = scratch.read("demo/trasa.dat");
    let mut damaged = Vec::new();
    for (number, line) in whole.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let text = String::from_utf8_lossy(line);
        let (start, last) = text.trim_end().rsplit_once(' ').unwrap();
        damaged.extend(match text.split(' ').next().unwrap() {
            _ if number % 50 == 7 && line.is_ascii() => text.repeat(2).into(),
            "#t_p" if number % 30 == 0 && last == "6" => format!("{start} 21\r\n").into(),
            "'s" => text.replace(" 1.25 ", " 1,25 ").into_bytes(),
            "'sem" => text.replace(" 5 4 3\r", " 5 5 3\r").replace(" 2 1 3\r", " 2 0 3\r").into(),
            _ => line.to_vec(),
        });
    }
    scratch.write("demo/trasa.dat", damaged);
    let left = findings(&scratch.run("validate demo --fix --format json"));
    let mut rules: Vec<_> = left.iter().filter_map(|it| it.split(' ').nth(1)).collect();
    rules.sort();
    rules.dedup();
    // A repeated turn that no `'k` takes back may be meant, and leads the train over other ground.
    let of_turns = ["duplicate-record", "paint-order"];
    let of_masts = ["malformed-record", "unused-entry"];
    let mut expected = [of_turns, of_masts, ["aspect-mismatch", "unannounced-stop"]].concat();
    expected.sort();
    assert_eq!(rules, expected);
    assert_findings(&scratch, "demo --fix --unsafe-fixes", &[]);
    assert!(scratch.read("demo/trasa.dat") == whole);
}
