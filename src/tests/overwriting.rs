//! One policy for every command that writes the game's files: what differs is replaced only if we
//! wrote it and it has not changed since, or by force.

use std::{collections::BTreeMap, fs, process::Stdio};

use crate::{
    samples::{ROUTE, bitmap, scratch_with, sound, whole_route, zipped},
    support::{Output, Scratch},
};

const LONG: &str = "[[line]]\nstation = 'Borki'\n[[line]]\nstraight_m = 900\n";
const SHORT: &str = "[[line]]\nstation = 'Lipowo'\n[[line]]\nstraight_m = 500\n";
const BARKING: &str =
    "[[line]]\nstraight_m = 500\nthings = [{ kind = 'sound', file = 'dog.wav', at_m = 100 }]\n";

fn contents(scratch: &Scratch, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), scratch.read(format!("{folder}/{name}")));
    scratch.list(folder).into_iter().map(read).collect()
}

/// Two routes and two plans that differ.
fn sources() -> Scratch {
    let scratch = scratch_with(&[whole_route("a/"), whole_route("b/")].concat());
    scratch.write("b/trasa.dat", ROUTE.replace("5000", "6000"));
    scratch.write("b/tree.bmp", bitmap(8, 8));
    scratch.write("a.toml", LONG);
    scratch.write("b.toml", SHORT);
    scratch
}

/// `{}` is `a` or `b`.
const WRITERS: [&str; 6] = [
    "convert {} -o out/",
    "convert {} -o out/trasa.dat",
    "convert {}.toml -o out/",
    "cut {} -o out",
    "join {} {} -o out",
    "build {}.toml -o out",
];

#[test]
fn each_command_replaces_its_own_work_and_neither_an_edit_nor_a_strangers_route() {
    for writer in WRITERS {
        let (scratch, [first, second]) = (sources(), ["a", "b"].map(|it| writer.replace("{}", it)));
        scratch.write("out/TRASA.DAT", "'z_p 0 0 0 40");
        scratch.fails(&first, 2, "is there already and differs");
        assert_eq!(
            contents(&scratch, "out"),
            [("TRASA.DAT".into(), "'z_p 0 0 0 40".into())].into()
        );

        scratch.ok(&format!("{first} --force"));
        let written = scratch.read("out/TRASA.DAT");
        scratch.ok(&second);
        assert_ne!(scratch.read("out/TRASA.DAT"), written, "{writer}");

        scratch.write("out/TRASA.DAT", [scratch.read("out/TRASA.DAT"), b"// mine".into()].concat());
        let edited = contents(&scratch, "out");
        for other in WRITERS {
            scratch.fails(&other.replace("{}", "a"), 2, "was changed after it was");
        }
        assert!(contents(&scratch, "out") == edited, "{writer}");
    }
}

#[test]
fn the_folder_of_assets_is_never_taken_for_an_earlier_output() {
    let scratch = sources();
    scratch.ok("convert a -o game/");
    scratch.write("addon/trasa.dat", "'s 0 900 -600 100 2 7");
    let game = contents(&scratch, "game");
    for output in ["game/", "game/trasa.dat"] {
        scratch.fails(&format!("convert addon --assets game -o {output}"), 2, "--force");
    }
    assert!(contents(&scratch, "game") == game);
    for route in ["addon", "b"] {
        scratch.ok(&format!("convert {route} --assets game -o game/s80.dat"));
    }
}

#[test]
fn convert_keeps_a_retouched_bitmap_and_the_list_of_another_route() {
    let scratch = sources();
    scratch.ok("convert a -o out/");
    scratch.write("out/tree.bmp", bitmap(4, 4));
    assert!(scratch.ok("convert b -o out/").stderr.contains("tree.bmp is there already"));
    assert_eq!(scratch.read("out/tree.bmp"), bitmap(4, 4));

    scratch.write("b/tekstury.dat", "7 tree.bmp\n8 oak.bmp");
    scratch.ok("convert b -o out/other.dat");
    assert_eq!(scratch.read("out/other_text.dat"), b"7 tree.bmp\r\n8 oak.bmp\r\n");
    scratch.write("b/tekstury.dat", "7 oak.bmp");
    scratch.ok("convert b -o out/other.dat");
    assert_eq!(
        scratch.ok("convert out/other.dat --format json -o -").json()["textures"][0]["file"],
        "oak.bmp"
    );
    assert_eq!(scratch.read("out/tekstury.dat"), b"7 tree.bmp\r\n");
    scratch.write("lists/tekstury.dat", "7 house.bmp");
    scratch.fails("convert a -o lists/", 2, "tekstury.dat is there already and differs");
}

#[test]
fn no_other_output_takes_the_place_of_a_file_of_any_route() {
    let scratch = sources();
    let before = contents(&scratch, "b");
    for command in [
        "convert a --format json -o b/trasa.dat",
        "convert a --format glb -o b/tree.bmp",
        "replay a --record b/tekstury.dat",
        "replay a --audio b/bell.wav",
    ] {
        scratch.fails(command, 2, "belongs to a route");
    }
    assert!(contents(&scratch, "b") == before);
    for _ in 0..2 {
        scratch.ok("replay a --audio b/run.wav --trace b/run.dat");
    }
}

#[test]
fn a_build_leaves_its_old_bitmaps_to_another_route_in_the_folder() {
    let scratch = sources();
    scratch.ok("build a.toml -o out");
    scratch.write("out/mine.dat", scratch.read("out/trasa.dat"));
    scratch.ok("build b.toml -o out");
    assert!(scratch.path("out/borki.bmp").exists());
}

#[test]
fn a_zip_is_replaced_only_while_it_is_as_we_wrote_it() {
    let scratch = sources();
    let original = zipped(&whole_route(""));
    scratch.write("out.zip", &original);
    scratch.fails("convert a -o out.zip", 2, "--force");
    assert_eq!(scratch.read("out.zip"), original);
    scratch.ok("convert a -o out.zip --force");
    scratch.ok("convert b -o out.zip");
    assert!(scratch.ok("convert out.zip --format dat -o -").stdout.contains("6000"));

    let file = fs::File::options().read(true).write(true).open(scratch.path("out.zip")).unwrap();
    let mut zip = zip::ZipWriter::new_append(file).unwrap();
    zip.start_file("photo.jpg", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    scratch.fails("convert a -o out.zip", 2, "--force");
    assert!(!scratch.path("built.txt").exists());
}

#[test]
fn a_build_never_removes_a_file_that_it_did_not_write() {
    let scratch = Scratch::new();
    scratch.write("d/line.toml", BARKING);
    scratch.write("d/dog.wav", sound());
    scratch.write("out/dog.wav", sound());
    for plan in [BARKING, SHORT] {
        scratch.write("d/line.toml", plan);
        for output in ["d", "out", "new"] {
            scratch.ok(&format!("build d -o {output}"));
        }
    }
    let has_dog = ["d", "out", "new"].map(|folder| scratch.path(folder).join("dog.wav").exists());
    assert_eq!(has_dog, [true, true, false]);
}

/// Version 1 of built.txt, for every file in the folder but the plan.
fn write_old_manifest(scratch: &Scratch, folder: &str) {
    let mut text = "// What `mechanik build` wrote. It replaces a file only while that still has \
                    this CRC-32.\r\n"
        .to_owned();
    for (name, bytes) in contents(scratch, folder) {
        let mut crc = flate2::Crc::new();
        crc.update(&bytes);
        if !["line.toml", "built.txt"].contains(&&*name) {
            text += &format!("{:08x} {name}\r\n", crc.sum());
        }
    }
    scratch.write(format!("{folder}/built.txt"), text);
}

#[test]
fn a_manifest_of_version_1_still_serves_and_costs_no_source() {
    let scratch = Scratch::new();
    scratch.write("d/line.toml", format!("{LONG}{BARKING}"));
    scratch.write("d/dog.wav", sound());
    for folder in ["d", "out"] {
        scratch.ok(&format!("build d -o {folder}"));
        write_old_manifest(&scratch, folder);
    }
    scratch.write("d/line.toml", SHORT);
    assert!(scratch.ok("convert d --format dat -o -").stdout.contains("Lipowo"));
    for folder in ["d", "out", "d"] {
        scratch.ok(&format!("build d -o {folder}"));
    }
    assert_eq!(scratch.read("d/dog.wav"), sound());
    assert_eq!(scratch.read("d/trasa.dat"), scratch.read("out/trasa.dat"));
    assert!(!scratch.path("out/borki.bmp").exists());
}

#[test]
fn builds_at_once_leave_one_whole_route() {
    let scratch = sources();
    let wholes = ["a", "b"].map(|plan| {
        scratch.ok(&format!("build {plan}.toml -o whole-{plan}"));
        contents(&scratch, &format!("whole-{plan}"))
    });
    for round in 0..8 {
        let start = |plan| {
            let mut command = scratch.command(&format!("build {plan}.toml -o out{}", round / 2));
            command.stderr(Stdio::piped()).spawn().unwrap()
        };
        for child in ["a", "b", "a"].map(start) {
            let output = Output::of(child.wait_with_output().unwrap());
            assert_eq!(output.code, 0, "{output}");
        }
        assert!(wholes.contains(&contents(&scratch, &format!("out{}", round / 2))));
    }
}

#[cfg(unix)]
mod unix {
    use std::{fs::File, process::Child};

    use super::*;
    use crate::other_writers::unix::{temporaries, wait_until};

    /// A command that has begun to write, and is kept from finishing until the lock is dropped.
    fn held(scratch: &Scratch, command: &str) -> (Child, File) {
        let lock = File::open(scratch.path("out")).unwrap();
        lock.lock().unwrap();
        let child = scratch.command(command).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| temporaries(scratch, "out") > 0);
        (child, lock)
    }

    #[test]
    fn a_save_made_meanwhile_is_kept() {
        for writer in WRITERS {
            let scratch = sources();
            scratch.write("out/notes", "");
            scratch.ok(&writer.replace("{}", "a"));
            let (child, lock) = held(&scratch, &writer.replace("{}", "b"));
            scratch.write("out/trasa.dat", "// mine");
            drop(lock);
            let output = Output::of(child.wait_with_output().unwrap());
            assert!(output.code == 2 && output.stderr.contains("was changed"), "{output}");
            assert_eq!(scratch.read("out/trasa.dat"), b"// mine");
            assert!(scratch.list("out").iter().all(|name| !name.starts_with('.')));
        }
    }

    #[test]
    fn what_a_killed_command_left_is_cleared_and_what_a_running_one_has_is_not() {
        let scratch = sources();
        scratch.write("out/.mechanik-backup", "mine");
        scratch.write("out/.mechanik-x7Qp2a", "");
        scratch.ok("build a.toml -o out");
        let before = contents(&scratch, "out");
        assert_eq!(temporaries(&scratch, "out"), 1);
        fs::remove_file(scratch.path("out/.mechanik-backup")).unwrap();

        let (mut child, lock) = held(&scratch, "build b.toml -o out");
        let running = scratch.list("out");
        let (mut other, _) = (scratch.command("convert a -o out/a.glb").spawn().unwrap(), &lock);
        let owners =
            || scratch.list("out").iter().filter(|it| it.starts_with(".mechanik.")).count();
        wait_until(|| owners() == 2);
        assert!(running.iter().all(|name| scratch.path("out").join(name).exists()));
        for child in [&mut child, &mut other] {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        drop(lock);
        scratch.ok("build a.toml -o out");
        assert_eq!(scratch.list("out"), before.into_keys().skip(1).collect::<Vec<_>>());
    }

    #[test]
    fn a_pipe_in_the_way_is_refused_and_never_opened() {
        let scratch = sources();
        let make_pipe = |name: &str| {
            let status = std::process::Command::new("mkfifo").arg(scratch.path(name)).status();
            assert!(status.unwrap().success());
        };
        scratch.write("out/notes", "");
        make_pipe("out/tekstury.dat");
        for writer in WRITERS {
            scratch.fails(&format!("{} --force", writer.replace("{}", "a")), 2, "a pipe");
        }
        make_pipe("a/oak.bmp");
        scratch.write("oak.bmp", bitmap(8, 8));
        scratch.fails("texture oak.bmp --add a", 2, "is there already");
    }
}
