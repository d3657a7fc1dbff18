//! `cut`, `join --length`, and the warnings that point to them.

use crate::support::Scratch;

/// A module of level track, with a semaphore in its middle.
fn module(scratch: &Scratch, name: &str, length_m: u32, shows: u8, announces: u8) {
    let (z, rest) = (length_m * 200, "0 0 0 0 0 0 0 0 0 1 1 1 25 0 6");
    let track = format!("#t_p 0 4 -400 400 0 -400 400 {z} 400 400 {z} 400 400 0 {rest}");
    scratch.write(name, format!("{track}\n'sem 0 500 -240 {} {shows} {announces} 3\n", z / 2));
}

#[test]
fn cut_and_join_insert_a_stretch() {
    let scratch = Scratch::with_demo();
    scratch.ok("cut demo --until 1km -o a");
    scratch.ok("cut demo --from 1km -o b");
    scratch.ok("cut demo --from 700 --until 1km -o again");
    assert_eq!(scratch.ok("join a again b -o longer").stderr, "");
    scratch.ok("validate longer -D warnings");
    let distance_m = |route| {
        scratch.ok(&format!("replay {route} --strict --format json")).json()["distance_m"]
            .as_f64()
            .unwrap()
    };
    assert!((distance_m("longer") - distance_m("demo") - 300.0).abs() < 3.0);

    scratch.fails("cut demo --from 9km -o c", 2, "off the route");
    scratch.fails("cut demo --from 2km --until 1km -o c", 2, "cannot end at");
    scratch.fails("cut demo --from 1km -o demo --force", 2, "never changed");
    scratch.write("b/trasa.dat", "// mine");
    scratch.fails("cut demo --from 2km -o b", 2, "--force");
}

#[test]
fn join_warns_of_a_route_that_does_not_begin_at_0() {
    let scratch = Scratch::with_demo();
    scratch.ok("convert demo --from 3km --format dat -o late");
    scratch.ok("cut demo --until 1km -o a");
    let said = scratch.ok("join a late -o both").stderr;
    assert!(
        said.contains("nothing from 1.000 km to 3.976 km") && said.contains("mechanik cut"),
        "{said}"
    );
}

#[test]
fn track_laid_on_track_is_called_that() {
    let scratch = Scratch::with_demo();
    let said = scratch.ok("straight --length 100 --at 600 --append demo").stderr;
    assert!(said.contains("nothing was inserted") && said.contains("mechanik cut"), "{said}");
}

#[test]
fn random_modules_agree_at_every_seam_and_fill_the_length() {
    let scratch = Scratch::new();
    for (name, length_m, shows, announces) in [
        ("start.dat", 1400, 5, 5),
        ("m/clear.dat", 1500, 5, 5),
        ("m/warn.dat", 1600, 5, 2),
        ("m/slow.dat", 1700, 2, 5),
        ("m/last.dat", 1800, 5, 1),
        ("end.dat", 1300, 1, 0),
    ] {
        module(&scratch, name, length_m, shows, announces);
    }
    let all = "start.dat m/clear.dat m/warn.dat m/slow.dat m/last.dat end.dat";
    let routes: Vec<Vec<u8>> = [1, 2, 3, 1]
        .iter()
        .map(|seed| {
            assert_eq!(
                scratch
                    .ok(&format!("join --length 30km --seed {seed} {all} -o out --force"))
                    .stderr,
                ""
            );
            let findings = scratch.run("validate out --format short").stdout;
            assert!(!findings.contains("aspect-mismatch"), "{findings}");
            let length_m = scratch.ok("convert out --format json -o -").json()["world"]["length_m"]
                .as_f64()
                .unwrap();
            assert!((28_500.0..=30_000.0).contains(&length_m), "{length_m}");
            scratch.read("out/trasa.dat")
        })
        .collect();
    assert!(routes[0] == routes[3] && routes[0] != routes[1] && routes[1] != routes[2]);

    scratch.fails(&format!("join --length 4km {all} -o short"), 2, "4.500 km long");
    scratch.fails(
        "join --length 9km start.dat m/clear.dat end.dat -o none",
        2,
        "signals that agree",
    );
    scratch.fails("join --length 9km start.dat end.dat -o none", 2, "at least one module");
}

#[test]
fn many_short_modules_are_judged_by_the_size_that_they_come_to() {
    let scratch = Scratch::new();
    module(&scratch, "end.dat", 100, 5, 5);
    // Blank space is not written again, so 300 copies of this megabyte come to little.
    let spaced = format!("'s 0 900 0 0 1 0\n{}'s 200000 900 0 0 1 0\n", " ".repeat(1 << 20));
    scratch.write("spaced.dat", spaced);
    scratch.ok("join --length 300km end.dat spaced.dat end.dat -o long");
    assert!(scratch.read("long/trasa.dat").len() < 100_000);
    scratch.write("tiny.dat", "'s 0 900 0 0 1 0\n's 1 900 0 0 1 0\n");
    scratch.fails("join --length 300km end.dat tiny.dat end.dat -o huge", 2, "256 MiB");
}
