use std::fs::File;

use tempfile::TempDir;

use super::*;
use crate::{LoadOptions, Loader, ValidateOptions};

/// Only so that a change which is never seen fails the test.
const PATIENCE: Duration = Duration::from_secs(60);
const ROUTE: &str = "'s 0 0 0 900 1 0\n's 0 0 0 1900 1 1\n";

/// A route with one bitmap far down and one missing, among files that it does not use.
fn loaded(is_notified: bool) -> (TempDir, Watcher) {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("a/b/c/d")).unwrap();
    fs::create_dir(folder.path().join("other")).unwrap();
    for (name, text) in [
        ("trasa.dat", ROUTE),
        ("tekstury.dat", "0 a\\b\\c\\d\\deep.bmp\n1 absent.bmp\n"),
        ("a/b/c/d/deep.bmp", "old"),
        ("unlisted.bmp", "old"),
        ("other/trasa.dat", ROUTE),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    // A folder's time is too coarse to tell the next change from these.
    #[cfg(unix)]
    File::open(folder.path()).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let watcher = Watcher::new();
    watcher.disk.lock().notifier.take_if(|_| !is_notified);
    let route = Loader::new(watcher.disk()).load(folder.path(), &LoadOptions::default());
    route.unwrap().validate(&ValidateOptions::default());
    (folder, watcher)
}

fn sees_change(watcher: &mut Watcher) -> bool {
    let start = Instant::now();
    std::iter::repeat_with(|| watcher.changes_within(QUIET))
        .take_while(|_| start.elapsed() < PATIENCE)
        .any(|has_changed| has_changed)
}

#[test]
fn what_a_route_uses_or_lacks_is_watched_even_with_no_notifications() {
    for is_notified in [true, false] {
        for name in ["trasa.dat", "a/b/c/d/deep.bmp", "ABSENT.BMP", "dzwieki.dat"] {
            let (folder, mut watcher) = loaded(is_notified);
            assert!(!watcher.changes_within(Duration::ZERO));
            fs::write(folder.path().join(name), "longer").unwrap();
            assert!(sees_change(&mut watcher), "{name}");
        }
        let (folder, mut watcher) = loaded(is_notified);
        fs::remove_dir_all(folder.path().join("a")).unwrap();
        assert!(sees_change(&mut watcher));
    }
}

#[test]
fn a_save_that_keeps_the_size_and_the_time_is_seen() {
    let (folder, mut watcher) = loaded(true);
    let path = folder.path().join("trasa.dat");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, ROUTE.replace("900", "800")).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert!(!watcher.disk.lock().used.look());
    assert!(sees_change(&mut watcher));
}

#[test]
fn other_files_are_neither_watched_nor_looked_at() {
    let (folder, mut watcher) = loaded(true);
    for name in ["unlisted.bmp", "out.png", ".trasa.dat.swp", "other/trasa.dat"] {
        let path = Disk.real_path(&folder.path().join(name));
        fs::write(&path, "longer").unwrap();
        let used = &watcher.disk.lock().used;
        assert!(!used.has_content_of(&path) && !used.has_name_of(&path), "{name}");
    }
    assert!(!watcher.changes_within(QUIET));
}
