//! Nothing is lost to another program, a link or a signal, and nothing controls the terminal.

use std::process::Stdio;

use crate::support::Scratch;

#[test]
fn of_appends_at_once_each_is_kept_or_refused() {
    for _ in 0..5 {
        let scratch = Scratch::with_route("'z_p 0 0 0 40\n".repeat(2000));
        let start = |_| {
            scratch
                .command("straight --length 100 --append .")
                .stderr(Stdio::piped())
                .spawn()
                .unwrap()
        };
        let outputs = [(); 4].map(start).map(|child| child.wait_with_output().unwrap());
        let (done, refused): (Vec<_>, Vec<_>) =
            outputs.iter().partition(|output| output.status.success());
        let text = String::from_utf8(scratch.read("trasa.dat")).unwrap();
        assert!(!done.is_empty() && text.matches("// Straight").count() == done.len());
        assert!(
            refused
                .iter()
                .all(|output| String::from_utf8_lossy(&output.stderr).contains("has changed"))
        );
        assert_eq!(scratch.list("."), ["trasa.dat"]);
    }
}

#[test]
fn no_output_or_error_has_a_terminal_control_in_it() {
    let scratch = Scratch::with_route("'s 0 0 0 0 1 1");
    let sly = "\u{9b}2J\u{202e}";
    scratch.write(format!("{sly}.dat"), "'z_s 0 0 0 1");
    for command in [
        "validate . --format json".to_owned(),
        "parse . --format json".to_owned(),
        format!("validate . --format {sly}"),
        format!("validate . --max-per-rule {sly}"),
        format!("validate . --{sly}"),
        format!("render . -o a.png --size {sly}"),
        format!("replay . --driver \"'{sly}\""),
        sly.to_owned(),
    ] {
        let said = scratch.run(&format!("--color always {command}")).to_string();
        assert!(said.contains("2J") && !said.contains(['\u{9b}', '\u{202e}']), "{said:?}");
    }
}

#[cfg(unix)]
pub mod unix {
    use std::{
        fs::{self, File},
        os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
        process::{Child, Command},
        time::{Duration, Instant},
    };

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn signal(child: &Child, signal: Signal) {
        kill_process(Pid::from_child(child), signal).unwrap();
    }

    #[track_caller]
    pub fn wait_until(condition: impl Fn() -> bool) {
        let start = Instant::now();
        while !condition() {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn temporaries(scratch: &Scratch, folder: &str) -> usize {
        scratch.list(folder).iter().filter(|name| name.starts_with(".mechanik-")).count()
    }

    #[test]
    fn a_save_during_a_fix_is_kept() {
        let scratch = Scratch::with_route("'z_shp 0 0 0 7");
        // Holding the lock stops the command between reading the file and replacing it.
        let lock = File::open(scratch.path(".")).unwrap();
        lock.lock().unwrap();
        let fix = scratch.command("validate . --fix").stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| temporaries(&scratch, ".") == 1);
        scratch.write("trasa.dat", "'z_shp 0 0 5 7");
        lock.unlock().unwrap();
        let output = fix.wait_with_output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("has changed")
        );
        assert_eq!(
            (scratch.read("trasa.dat"), scratch.list(".").len()),
            (b"'z_shp 0 0 5 7".into(), 1)
        );
    }

    #[test]
    fn a_replaced_file_keeps_its_owner_and_a_link_to_it_stays_a_link() {
        let scratch = Scratch::new();
        scratch.write("kept/real.txt", "'z_shp 0 0 0 7");
        let real = scratch.path("kept/real.txt");
        symlink(&real, scratch.path("trasa.dat")).unwrap();
        // Only root may do this; for anyone else the file stays their own.
        _ = chown(&real, Some(1234), Some(5678));
        let owner = || fs::metadata(&real).map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        scratch.ok("validate . --fix");
        assert_eq!((scratch.read("kept/real.txt"), owner()), (b"'z_shp 0 0 0 1".into(), before));
        assert!(scratch.path("trasa.dat").is_symlink());
    }

    #[test]
    fn a_side_file_is_not_written_through_a_link() {
        let scratch = Scratch::with_route("'s 0 900 0 4000 1 1");
        scratch.write("precious", "mine");
        scratch.write("frames/readme", "");
        symlink("precious", scratch.path("o.bin")).unwrap();
        symlink("../precious", scratch.path("frames/frame-000001.png")).unwrap();
        scratch.fails("convert . -o o.gltf", 2, "o.bin is a link");
        scratch.fails("replay . --video frames --size 32x18", 2, "frame-000001.png is a link");
        assert_eq!(scratch.read("precious"), b"mine");
        assert_eq!(scratch.list("."), ["frames", "o.bin", "precious", "trasa.dat"]);
    }

    #[test]
    fn an_interrupted_film_leaves_the_earlier_one_whole() {
        let scratch = Scratch::with_demo();
        scratch.write("frames/frame-000000.png", "old");
        let mut film = scratch.command("replay demo --video frames --size 64x36").spawn().unwrap();
        wait_until(|| temporaries(&scratch, "frames") > 3);
        signal(&film, Signal::INT);
        assert_eq!(film.wait().unwrap().code(), Some(130));
        assert_eq!(
            (scratch.list("frames").len(), scratch.read("frames/frame-000000.png")),
            (1, b"old".into())
        );
    }

    #[test]
    fn a_signal_while_ffmpeg_is_being_checked_leaves_no_file() {
        let scratch = Scratch::with_route("'z_p 0 0 4000 40");
        scratch.write("bin/ffmpeg", "#!/bin/sh\n: > bin/started\nexec /bin/sleep 2\n");
        fs::set_permissions(scratch.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut film = scratch
            .command("replay . --video run.mp4")
            .env("PATH", scratch.path("bin"))
            .spawn()
            .unwrap();
        wait_until(|| scratch.path("bin/started").exists());
        signal(&film, Signal::INT);
        assert_eq!(film.wait().unwrap().code(), Some(130));
        assert_eq!(scratch.list("."), ["bin", "trasa.dat"]);
    }

    #[test]
    fn nohup_protects_a_run() {
        let scratch = Scratch::with_demo();
        scratch.write("frames/readme", "");
        let mut film = Command::new("nohup")
            .arg(env!("CARGO_BIN_EXE_mechanik"))
            .args("replay demo --video frames --size 64x36 --until 200".split(' '))
            .current_dir(scratch.path("."))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| scratch.list("frames").len() > 1);
        signal(&film, Signal::HUP);
        assert_eq!(film.wait().unwrap().code(), Some(0));
    }
}
