//! Routes as they have come down to us: DOS code pages, old zips, and renamed lists.

use std::{fs, path::Path};

use crate::support::{PROJECT, Scratch};

/// `słup.bmp` and `łuk w lewo` in code page 852.
const DOS_LIST: &[u8] = b"0 s\x88up.bmp\r\n";
const DOS_ROUTE: &[u8] = b"// \x88uk w lewo\r\n's 0 -1500 -400 3000 2 0\r\n";
const PLAIN_ROUTE: &[u8] = b"'s 0 -1500 -400 3000 2 0\r\n";

fn bitmap() -> Vec<u8> {
    fs::read(Path::new(PROJECT).join("testdata/demo/dab.bmp")).unwrap()
}

fn dos_route() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("dos/trasa.dat", DOS_ROUTE);
    scratch.write("dos/tekstury.dat", DOS_LIST);
    scratch
}

#[track_caller]
fn has_no_finding(scratch: &Scratch, route: &str) {
    let output = scratch.ok(&format!("validate {route} --format short"));
    assert_eq!(output.stdout, "", "{route}");
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// One member of a zip: its name, its method and flags, its content, and that as it is stored.
type Member<'a> = (&'a [u8], [u16; 2], &'a [u8], Vec<u8>);

fn stored<'a>(name: &'a [u8], content: &'a [u8]) -> Member<'a> {
    (name, [0, 0], content, content.to_vec())
}

/// By hand, since no writer still makes these names and methods.
fn zip(members: &[Member]) -> Vec<u8> {
    let (mut file, mut directory) = (Vec::new(), Vec::new());
    for (name, [method, flags], content, packed) in members {
        let mut crc = flate2::Crc::new();
        crc.update(content);
        let sizes = [crc.sum(), packed.len() as u32, content.len() as u32].map(u32::to_le_bytes);
        let words =
            |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
        let header = [
            &words(&[10, *flags, *method, 0, 0x2221]),
            sizes.as_flattened(),
            &words(&[name.len() as u16, 0]),
        ]
        .concat();
        let offset = (file.len() as u32).to_le_bytes();
        directory.extend([b"PK\x01\x02\x0a\0", &header[..], &[0; 10], &offset, name].concat());
        file.extend([b"PK\x03\x04", &header[..], name, packed].concat());
    }
    let count = (members.len() as u16).to_le_bytes();
    let sizes = [directory.len() as u32, file.len() as u32].map(u32::to_le_bytes);
    [&file, &directory, &b"PK\x05\x06\0\0\0\0"[..], &count, &count, sizes.as_flattened(), &[0; 2]]
        .concat()
}

/// Values of `width` bits each, packed from the lowest bit up.
fn packed(width: usize, values: impl Iterator<Item = u16>) -> Vec<u8> {
    let bits: Vec<u8> =
        values.flat_map(|value| (0..width).map(move |bit| (value >> bit & 1) as u8)).collect();
    bits.chunks(8).map(|byte| byte.iter().rfold(0, |value, bit| value << 1 | bit)).collect()
}

#[test]
fn dos_text_is_written_back_as_it_was_by_every_way() {
    let scratch = dos_route();
    scratch.ok("convert dos -o copy/");
    scratch.ok("convert dos -o route.json");
    scratch.ok("convert route.json -o back/");
    for folder in ["copy", "back"] {
        assert_eq!(scratch.read(format!("{folder}/trasa.dat")), DOS_ROUTE);
        assert_eq!(scratch.read(format!("{folder}/tekstury.dat")), DOS_LIST);
    }
    scratch.write("windows.dat", b"'z_p 0 0 9000 40 //poci\xb9g\r\n");
    scratch.write("unicode.dat", "'z_p 0 0 9000 40 //żuraw\r\n");
    let joined = scratch.ok("join dos windows.dat unicode.dat -o joined");
    assert!(joined.stderr.contains("each line keeps its bytes"), "{joined}");
    for comment in [&b"// \x88uk w lewo\r\n"[..], b"//poci\xb9g\r\n", "//żuraw\r\n".as_bytes()] {
        assert!(contains(&scratch.read("joined/trasa.dat"), comment));
    }
    assert_eq!(scratch.read("joined/tekstury.dat"), DOS_LIST);

    assert!(scratch.ok("repeat windows.dat").bytes.ends_with(b" //poci\xb9g\r\n"));
    scratch.ok("repeat windows.dat --append dos");
    assert!(scratch.read("dos/trasa.dat").ends_with(b" //poci\xb9g\r\n"));
}

#[test]
fn a_named_code_page_replaces_the_guess() {
    let scratch = dos_route();
    let output = scratch.ok("convert dos --encoding cp852 --format json -o -");
    let json = output.json();
    assert_eq!(
        (&json["textures"][0]["file"], &json["comments"][0]["text"]),
        (&"słup.bmp".into(), &" łuk w lewo".into())
    );
    assert!(json["comments"][0].get("bytes").is_none() && !output.stderr.contains("guess"));
    scratch.write("named.json", output.bytes);
    assert_eq!(scratch.ok("convert named.json --format dat -o -").bytes, DOS_ROUTE);

    scratch.ok("convert dos -o guessed.json");
    for route in ["dos", "guessed.json"] {
        assert!(
            scratch
                .ok(&format!("validate {route} --encoding 852"))
                .stdout
                .contains("`słup.bmp` is missing")
        );
    }
    scratch.fails("validate dos --encoding polish", 2, "cp852 (DOS), windows-1250");
}

#[test]
fn a_listed_name_finds_its_file_however_that_was_kept() {
    let (scratch, bitmap) = (dos_route(), bitmap());
    let (windows_list, unicode_list): (&[u8], _) =
        (b"0 s\xb3up.bmp\r\n", "0 słup.bmp\r\n".as_bytes());
    for list in [DOS_LIST, windows_list, unicode_list] {
        for name in [&b"s\x88up.bmp"[..], b"S\x9dUP.BMP", "słup.bmp".as_bytes()] {
            let members = [
                stored(b"TRASA.DAT", PLAIN_ROUTE),
                stored(b"TEKSTURY.DAT", list),
                stored(name, &bitmap),
            ];
            scratch.write("route.zip", zip(&members));
            has_no_finding(&scratch, "route.zip");
            scratch.ok("convert route.zip -o unpacked/ --force");
            has_no_finding(&scratch, "unpacked");
            assert_eq!(scratch.written("unpacked"), ["słup.bmp", "tekstury.dat", "trasa.dat"]);
        }
    }

    scratch.write("mac/trasa.dat", PLAIN_ROUTE);
    scratch.write("mac/tekstury.dat", "0 dąb.bmp");
    scratch.write("mac/da\u{328}b.bmp", &bitmap);
    has_no_finding(&scratch, "mac");

    #[cfg(target_os = "linux")]
    {
        use std::os::unix::ffi::OsStrExt;
        scratch.write(std::ffi::OsStr::from_bytes(b"dos/s\x88up.bmp"), &bitmap);
        has_no_finding(&scratch, "dos");
    }
}

#[test]
fn members_packed_by_old_methods_are_read() {
    let text = b"'z_p 0 0 9000 40\r\n";
    let literals = || text.iter().map(|&byte| u16::from(byte));
    // Two trees of 64 codes with 6 bits each, and then each byte after a set bit.
    let trees = [3, 0xf5, 0xf5, 0xf5, 0xf5].repeat(2);
    let imploded = [trees, packed(9, literals().map(|byte| byte << 1 | 1))].concat();
    let length = text.len() as u16;
    let one_block = [&[1], &length.to_le_bytes()[..], &(!length).to_le_bytes(), text].concat();
    for (method, bytes) in [(1, packed(9, literals())), (6, imploded), (9, one_block)] {
        let scratch = Scratch::new();
        scratch.write("old.zip", zip(&[(b"S80.DAT", [method, 0], text, bytes)]));
        assert_eq!(scratch.ok("convert old.zip --format dat -o -").bytes, text, "method {method}");
    }
}

#[test]
fn a_member_that_cannot_be_read_is_not_passed_over() {
    let scratch = Scratch::new();
    let damaged = (&b"S80.DAT"[..], [0, 0], PLAIN_ROUTE, vec![b'x'; PLAIN_ROUTE.len()]);
    scratch.write("old.zip", zip(&[stored(b"TRASA.DAT", b"'z_p 0 0 0 40"), damaged]));
    scratch.fails("validate old.zip", 2, "cannot read old.zip/S80.DAT");
}

#[test]
fn a_route_is_found_after_any_length_of_comments() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40");
    scratch.write("late.dat", "// history\r\n".repeat(20_000) + "'z_s 0 0 0 1");
    let output = scratch.run("validate . --format short");
    assert!(
        output.code == 1 && output.stdout.contains("late.dat:20001:1: error[section-without-end]"),
        "{output}"
    );
}

#[test]
fn an_add_on_takes_its_own_lists_before_the_games() {
    let scratch = Scratch::new();
    scratch.write("game/tekstury.dat", "0 house.bmp");
    scratch.write("addon/s80.dat", PLAIN_ROUTE);
    scratch.write("addon/s80_text.dat", "0 forest.bmp");
    ["game/house.bmp", "addon/forest.bmp"].iter().for_each(|name| scratch.write(name, bitmap()));
    let used = |arguments: &str| {
        let output =
            scratch.ok(&format!("convert addon --assets game --format json -o - {arguments}"));
        (output.json()["textures"][0]["file"].as_str().unwrap().to_owned(), output.stderr)
    };
    let (file, said) = used("");
    assert!(
        file == "forest.bmp" && said.contains("s80_text.dat:1:1: note[renamed-list]"),
        "{said}"
    );

    fs::rename(scratch.path("addon/s80_text.dat"), scratch.path("addon/moje.dat")).unwrap();
    let (file, said) = used("");
    assert!(
        file == "house.bmp"
            && said.contains("`moje.dat` could be meant; name the right one with --textures"),
        "{said}"
    );
    assert_eq!(used("--textures moje.dat"), ("forest.bmp".into(), String::new()));
}
