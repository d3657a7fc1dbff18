//! An earlier release to race against. It is built once, from this repository's history.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use mechanik::Position;

const COMMIT: &str = "af0a840";

/// The folder of its programs.
pub fn release() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
    let run = |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?}");
    let example = folder.join("examples/draw_timer.rs");
    if !example.exists() {
        fs::create_dir_all(folder.join("examples")).unwrap();
        let archive = folder.join("source.tar");
        run(Command::new("git")
            .args(["-C", env!("CARGO_MANIFEST_DIR"), "archive", COMMIT, "-o"])
            .arg(&archive));
        run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&folder));
        fs::write(example, include_str!("draw_timer.rs")).unwrap();
    }
    let arguments = "build --quiet --release --locked --target-dir target --bins --examples";
    run(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(&folder));
    folder.join("target/release")
}

/// A job that has the baseline draw these views.
pub fn drawing(route: &Path, places: &[Position]) -> impl FnMut() + use<> {
    let mut timer = Command::new(release().join("examples/draw_timer"));
    timer.arg(route).args(places.iter().map(|at| at.metres().to_string()));
    // It ends with its input.
    let mut child = timer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    std::thread::spawn(move || child.wait());
    move || {
        input.write_all(b"\n").unwrap();
        assert_eq!(output.read_line(&mut String::new()).unwrap(), 1);
    }
}
