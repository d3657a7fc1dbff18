//! Nothing of the user's is lost or replaced unasked, whichever command writes.

use std::{io::Read, process::Stdio};

use crate::support::{Output, Scratch};

#[test]
fn no_output_replaces_a_bitmap_a_sound_or_another_output() {
    let scratch = Scratch::with_demo();
    let sound = scratch.read("demo/gong.wav");
    scratch.fails("replay demo --audio demo/gong.wav", 2, "route's own files");
    scratch.fails("convert demo --format glb -o demo/tor.bmp", 2, "route's own files");
    scratch.fails("replay demo --trace a.out --record ./a.out", 2, "named twice");
    assert_eq!((scratch.read("demo/gong.wav"), scratch.list(".")), (sound, vec!["demo".into()]));
}

#[test]
fn a_folder_with_another_route_is_replaced_only_by_force() {
    let scratch = Scratch::with_demo();
    scratch.write("mine/trasa.dat", "'z_p 0 0 0 40");
    scratch.write("mine/tekstury.dat", "0 mine.bmp");
    scratch.fails("convert demo -o mine/", 2, "no record of writing it");
    assert_eq!(scratch.list("mine"), ["tekstury.dat", "trasa.dat"]);
    scratch.ok("convert demo -o mine/ --force");
    scratch.ok("convert demo -o mine/ --until 1km");
}

#[test]
fn a_comment_cannot_hide_that_a_record_is_left_out() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40\n'z_p 0 0 9000 4x // allow: malformed-record");
    scratch.ok("validate .");
    scratch.fails("convert . --strict -o a.json", 1, "4x");
    scratch.fails("repeat trasa.dat", 1, "4x");
    assert!(scratch.ok("join trasa.dat -o both").stderr.contains("4x"));
}

#[test]
fn a_fix_leaves_alone_what_it_would_destroy() {
    let shifted = b"'z_shp 0 0 100 500 1\n".to_vec();
    let utf16 = "\u{feff}'z_p 0 0 0 40\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let mixed = utf16.chain(*b"'z_p 0 0 900 50\r\n").collect();
    for (route, rule) in [(shifted, "fixed-value"), (mixed, "mixed-encoding")] {
        let scratch = Scratch::with_route(&route);
        let output = scratch.run("validate . --fix --format short");
        assert!(output.stdout.contains(rule), "{output}");
        assert_eq!(scratch.read("trasa.dat"), route);
    }
}

#[test]
fn copied_files_share_a_folder_whatever_its_case() {
    let scratch = Scratch::with_demo();
    scratch.write("in/trasa.dat", "'s 0 900 0 900 1 0\n's 0 900 0 1900 1 1");
    scratch.write("in/tekstury.dat", "0 tex\\a.bmp\n1 Tex\\b.bmp");
    for name in ["in/tex/a.bmp", "in/tex/b.bmp", "out/TEX/old.bmp"] {
        scratch.write(name, scratch.read("demo/tor.bmp"));
    }
    scratch.ok("convert in -o out/");
    assert_eq!(scratch.list("out/TEX"), ["a.bmp", "b.bmp", "old.bmp"]);
    scratch.ok("convert in -o new/");
    assert_eq!(scratch.list("new/tex"), ["a.bmp", "b.bmp"]);

    #[cfg(unix)]
    {
        scratch.write("linked/readme", "");
        std::os::unix::fs::symlink(scratch.path("demo"), scratch.path("linked/tex")).unwrap();
        scratch.fails("convert in -o linked/", 2, "leads outside");
    }
}

#[test]
fn a_stretch_cut_out_for_the_game_keeps_its_sections_whole() {
    let scratch =
        Scratch::with_route("'z_p 0 0 0 40\n'z_z 0 0 20000 1\n'z_z 0 0 60000 0\n'z_p 0 0 90000 60");
    let part = scratch.ok("convert . --from 200 --until 400 --format dat -o -").stdout;
    assert_eq!(part, "'z_p 0 0 0 40\r\n'z_z 0 0 20000 1\r\n'z_z 0 0 60000 0\r\n");
}

#[test]
fn joining_keeps_the_comments_of_lists() {
    let scratch = Scratch::new();
    for (name, list) in [("a", "// drawn in 1999\n0 a.bmp // oak"), ("b", "0 b.bmp // birch")] {
        scratch.write(format!("{name}/trasa.dat"), "'s 0 900 0 900 1 0");
        scratch.write(format!("{name}/tekstury.dat"), list);
    }
    scratch.ok("join a b -o both");
    let expected = "// drawn in 1999\r\n0 a.bmp // oak\r\n1 b.bmp // birch\r\n";
    assert_eq!(String::from_utf8(scratch.read("both/tekstury.dat")).unwrap(), expected);
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_exit_code() {
    let scratch = Scratch::with_demo();
    scratch.write("fast.run", "0s speed 200");
    for (command, code) in [
        ("render demo -o -", 0),
        ("replay demo --trace -", 0),
        ("replay demo --run fast.run --strict --video -", 1),
    ] {
        let mut command = scratch.command(command);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = Output::of(child.wait_with_output().unwrap());
        assert!(output.code == code && !output.stderr.contains("error"), "{output}");
    }
}
