//! The page in Chromium. `page.js` drives the browser, and prints its figures as JSON.

use std::{path::Path, process::Command};

use mechanik::Filter;

use crate::{
    frames::scenes,
    measure::{Target, compare, mechanik, race, report},
    pictures, routes,
};

pub fn page() {
    let folder = routes::folder(&routes::of_length(100));
    mechanik(folder.path(), "convert . -o long.html");
    std::fs::copy(routes::demo_path().join("trasa.dat"), folder.path().join("trasa.dat")).unwrap();
    mechanik(folder.path(), "convert . -o demo.html");
    let megabytes = folder.path().join("demo.html").metadata().unwrap().len() as f64 / 1e6;
    report("the demo's page, MB", megabytes, Target::AtMost(3.5), "");

    let (_, _, places) = scenes().into_iter().next().unwrap();
    let native_s = || {
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let mut draw = pictures::drawing(
            &routes::load(folder.path()),
            &places,
            pictures::view(Filter::Mipmap, false),
        );
        one_thread.install(|| race(9, [&mut draw]))[0] / places.len() as f64
    };
    let before_s = native_s();

    let mut node = Command::new("node");
    node.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/benches/page.js"));
    node.arg(env!("CARGO_BIN_EXE_mechanik")).args(places.iter().map(|at| at.metres().to_string()));
    let output = node.current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let native_s = (before_s + native_s()) / 2.0;
    let [work_s, whole_s] =
        ["frame_work_ms", "frame_whole_ms"].map(|key| figures[key].as_f64().unwrap() / 1e3);
    compare("its frame, while shown / a native thread's", work_s, native_s, Target::AtMost(1.5));
    compare("the same, with the waits between threads", whole_s, native_s, Target::None);
    for (what, key, target) in [
        ("seconds to the first frame", "first_frame_s", Target::AtMost(1.0)),
        ("frames a second of a ride at 720p", "ride_fps", Target::None),
        ("the same / a page that draws nothing", "ride_to_idle", Target::AtLeast(0.98)),
        ("ms for the slowest of 20 seeks in 100 km", "seek_ms", Target::AtMost(100.0)),
        ("ms from a save to its picture", "save_ms", Target::AtMost(500.0)),
        ("ms from an edit of a 12 km plan to its picture", "edit_ms", Target::AtMost(500.0)),
    ] {
        report(what, figures[key].as_f64().unwrap(), target, "");
    }
}
