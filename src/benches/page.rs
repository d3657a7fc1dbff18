//! The page in Chromium. `page.js` drives the browser, and prints its figures as JSON.

use std::{path::Path, process::Command};

use crate::{
    measure::{Target, mechanik, report},
    routes,
};

pub fn page() {
    let folder = routes::folder(&routes::of_length(100));
    mechanik(folder.path(), "convert . -o long.html");
    std::fs::copy(routes::demo_path().join("trasa.dat"), folder.path().join("trasa.dat")).unwrap();
    mechanik(folder.path(), "convert . -o demo.html");
    let megabytes = folder.path().join("demo.html").metadata().unwrap().len() as f64 / 1e6;
    report("the demo's page, MB", megabytes, Target::AtMost(2.5), "");

    let mut node = Command::new("node");
    node.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/benches/page.js"));
    let output =
        node.arg(env!("CARGO_BIN_EXE_mechanik")).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for (what, key, target) in [
        ("seconds to the first frame", "first_frame_s", Target::AtMost(1.0)),
        ("frames a second of a ride at 720p", "ride_fps", Target::None),
        ("the same / a page that draws nothing", "ride_to_idle", Target::AtLeast(0.98)),
        ("ms for the slowest of 20 seeks in 100 km", "seek_ms", Target::AtMost(100.0)),
        ("ms from a save to its picture", "save_ms", Target::AtMost(500.0)),
    ] {
        report(what, figures[key].as_f64().unwrap(), target, "");
    }
}
