//! Driver programs.

use std::fs;

use super::{Windows, drive_c};
use crate::outside::{events, straight};

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_driver_gives_the_run_of_its_run_file() {
    let windows = Windows::at(straight(30, &[]));
    windows.folder.write("a.run", "0s say Test takes the controls\n0s power 6\n");
    let expected = windows.folder.ok("replay . --run a.run --format json").json();
    windows.folder.write("mój/start.bat", "@C:\\mechanik\\driver.exe\r\n");
    fs::copy(drive_c("mechanik/driver.exe"), windows.folder.path("mój/ma szynista.exe")).unwrap();
    for driver in [r#""mój\ma szynista.exe""#, r"C:\mechanik\driver", r"mój\start.bat"] {
        let output = windows.ok(&format!("replay . --driver '{driver}' --format json"));
        assert_eq!((&output.json(), &*output.stderr), (&expected, ""), "{driver}");
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_driver_that_fails_is_explained() {
    let windows = Windows::at(straight(1000, &[]));
    for (flags, cause) in [
        ("--driver nobody", "cannot start `nobody`: no such file or folder"),
        ("--driver 'driver crash' --competition", "it exited with code 3"),
    ] {
        let run = windows.ok(&format!("replay . {flags} --format json")).json();
        assert_eq!(events(&run, "end", "text"), [&format!("the driver failed: {cause}")]);
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn a_driver_that_will_not_exit_is_killed_with_its_child() {
    let windows = Windows::at(straight(2, &[]));
    windows.ok("replay . --driver 'driver stay' --strict");
    assert!(windows.folder.path("held").exists());
    assert_eq!(windows.start("editor held 0").line(), "open");
}
