//! Polish letters come out right, and a guess at their code page is named wherever they are shown.

use yore::code_pages::CP852;

use crate::{
    samples::{bitmap, column, windows_1250},
    support::Scratch,
};

fn with_stations(names: &[&str]) -> String {
    let zone = |(index, name): (usize, &&str)| {
        let km = index * 200_000;
        format!("'z_z {km} 0 40000 1 // station: {name}\r\n'z_z {km} 0 60000 0\r\n")
    };
    names.iter().enumerate().map(zone).collect::<String>() + "'z_p 0 0 600000 40\r\n"
}

fn plan(station: &str) -> String {
    format!(
        "[[line]]\nstation = 'A'\n[[line]]\nstraight_m = 600\n[[line]]\nstation = '{station}'\n"
    )
}

fn stations(scratch: &Scratch, route: &str) -> Vec<String> {
    let document = scratch.ok(&format!("convert {route} --format json -o -")).json();
    let comments = column(&document["comments"], "text");
    let texts = comments.as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    texts.filter_map(|text| text.strip_prefix(" station: ").map(String::from)).collect()
}

#[test]
fn names_from_dos_and_from_windows_are_read_unasked() {
    let names = ["Łódź Kaliska", "Grudziądz", "Nowa Wieś"];
    let text = with_stations(&names);
    for saved in [CP852.encode(&text).unwrap().into(), windows_1250(&text)] {
        assert_eq!(stations(&Scratch::with_route(saved), "."), names);
    }
}

#[test]
fn a_guess_is_named_once_by_each_command_that_shows_its_letters() {
    let text = with_stations(&["Łódź Kaliska"])
        + "'z_shp 0 0 0 7 // zły\r\n's 0 -20 -20 900 9 0 // dąb\r\n";
    let scratch = Scratch::with_route(CP852.encode(&text).unwrap());
    scratch.write("tekstury.dat", "0 a.bmp");
    scratch.write("a.bmp", bitmap(8, 8));
    let notes = |command: &str| {
        let said = scratch.run(command).stderr;
        said.lines().filter(|it| it.contains("read as cp852") && it.contains("--encoding")).count()
    };
    for command in [
        "validate trasa.dat",
        "validate trasa.dat --format short",
        "validate trasa.dat --diff",
        "replay .",
        "render . --map -o -",
        "render . --size 64x36 --pick 34,20",
        "convert . --format html -o -",
        "convert . --format json -o -",
    ] {
        assert_eq!(
            [notes(command), notes(&format!("{command} --encoding cp852"))],
            [1, 0],
            "{command}"
        );
    }
    for command in ["render . --size 64x36 -o a.png", "convert . -o a.zip", "cut . -o module"] {
        assert_eq!(notes(command), 0, "{command}");
    }
}

#[test]
fn a_train_file_and_a_run_file_name_their_guess_too() {
    let scratch = Scratch::with_route("'z_p 0 0 9000 40");
    let train =
        crate::project::read("testdata/trains/en57.toml").replacen("\"EN57\"", "\"Żółty\"", 1);
    scratch.write("a.toml", windows_1250(&train));
    scratch.write("a.run", windows_1250("0s say odjazd pociągu"));
    let said = scratch.ok("replay . --train a.toml --run a.run").stderr;
    assert!(said.contains("a.toml was read as") && said.contains("a.run was read as"), "{said}");
}

#[test]
fn a_plan_that_is_not_utf_8_says_so_and_takes_a_code_page() {
    let scratch = Scratch::new();
    scratch.write("a.toml", windows_1250(&plan("Grudziądz")));
    for command in ["build a.toml -o out", "validate a.toml", "render a.toml --size 8x8 -o a.png"] {
        let said = scratch.ok(command).stderr;
        assert!(
            said.contains("read as windows-1250") && said.contains("save it as UTF-8"),
            "{said}"
        );
    }
    assert_eq!(stations(&scratch, "out"), ["A", "Grudziądz"]);

    scratch.write("a.toml", encoding_rs::WINDOWS_1252.encode(&plan("Forêt")).0);
    assert_eq!(scratch.ok("build a.toml -o out --encoding windows-1252").stderr, "");
    assert_eq!(stations(&scratch, "out"), ["A", "Forêt"]);
}

#[test]
fn joining_a_built_route_to_an_old_one_keeps_the_names_of_both() {
    let scratch = Scratch::with_demo();
    let old = with_stations(&["Łódź Kaliska", "Gdańsk Główny"]);
    scratch.write("dos.dat", CP852.encode(&old).unwrap());
    scratch.write("new.toml", plan("Nowa Wieś"));
    scratch.ok("build new.toml -o new");
    for routes in ["demo new", "new demo", "dos.dat new.toml", "new dos.dat"] {
        let expected: Vec<_> = routes.split(' ').flat_map(|it| stations(&scratch, it)).collect();
        scratch.ok(&format!("join {routes} -o out --force"));
        assert_eq!(stations(&scratch, "out"), expected, "{routes}");
    }

    // No old code page has both alphabets, and a guess is no ground for converting a comment.
    scratch.write("new.toml", plan("Львів"));
    scratch.fails("join dos.dat new.toml -o both", 2, "--encoding");
    scratch.ok("join dos.dat new.toml -o both --encoding cp852");
    assert_eq!(stations(&scratch, "both"), ["Łódź Kaliska", "Gdańsk Główny", "A", "Львів"]);
}
