//! Polish: who gets it, and that no English is left in it.

use crate::support::{Output, Scratch};

const FAULTY: &str = "'s 0 900 -600 5000 2,5 7\n'sem 0 900 -600 90000 2 1 3\n'z_p 0 0 200100 40\n";

/// Runs a command on a system that speaks `locale`.
fn run_in(scratch: &Scratch, locale: &str, arguments: &str) -> Output {
    Output::of(scratch.command(arguments).env("MECHANIK_LANG", locale).output().unwrap())
}

#[track_caller]
fn assert_polish(text: &str) {
    let words = text.split(|letter: char| !letter.is_alphabetic() && !"-_`.".contains(letter));
    let english = ["the", "is", "of", "and", "with", "at", "line", "help", "error", "warning"];
    assert_eq!(words.clone().find(|word| english.contains(word)), None, "{text}");
    assert!(words.count() > 3 && !text.contains("{$"), "{text}");
}

#[test]
fn people_get_the_systems_language_and_programs_get_english() {
    let scratch = Scratch::with_route(FAULTY);
    let is_polish =
        |locale, arguments| run_in(&scratch, locale, arguments).stdout.contains("przecinek");
    for format in ["json", "short"] {
        let command = format!("validate . --format {format}");
        assert_eq!(run_in(&scratch, "pl", &command).stdout, scratch.run(&command).stdout);
    }
    assert!(is_polish("pl_PL.UTF-8", "validate ."));
    assert!(
        is_polish("en", "--lang pl validate .")
            && is_polish("de", "validate . --format json --lang pl")
    );
    assert_polish(&scratch.ok("view --help --lang=pl").stdout);
    assert!(!is_polish("pl", "validate . --lang en") && !is_polish("de_DE", "validate ."));
    for command in
        ["replay . --format json", "replay . --format json --trace -", "parse . --format json"]
    {
        assert_eq!(run_in(&scratch, "pl", command).stdout, scratch.run(command).stdout);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_is_asked_for_its_language() {
    let scratch = Scratch::new();
    let mut command = scratch.command("explain zero-scale");
    ["MECHANIK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"]
        .iter()
        .for_each(|name| _ = command.env_remove(name));
    assert_polish(&Output::of(command.env("LANG", "pl_PL.UTF-8").output().unwrap()).stdout);
}

#[test]
fn findings_and_a_run_in_polish() {
    let scratch = Scratch::with_route(FAULTY);
    insta::assert_snapshot!(
        ["validate trasa.dat", "replay trasa.dat"]
            .map(|it| run_in(&scratch, "pl", it).to_string())
            .concat()
    );
}

#[test]
fn no_english_is_left_in_what_people_read() {
    let scratch = Scratch::with_demo();
    scratch.write("line.toml", "season = 1\n[[line]]\nstraight_m = 'x'");
    scratch.write("a.run", "5s power 9");
    for command in [
        "explain",
        "parse demo",
        "replay demo",
        "replay demo --run a.run",
        "validate absent",
        "validate demo --formt json",
        "render demo --at 1,5x -o a.png",
        "render demo --time x -o a.png",
        "convert demo",
        "convert demo -o a.xyz",
        "nothing",
        "view --help",
        "replay -h",
        "convert --help",
    ] {
        let output = run_in(&scratch, "pl", command);
        assert_polish(&(output.stdout + &output.stderr));
        assert_eq!(output.code, scratch.run(command).code, "{command}");
    }
}

#[test]
fn the_map_and_the_report_are_in_polish() {
    let scratch = Scratch::with_demo();
    scratch.ok("render demo --map -o map.svg --lang pl");
    scratch.ok("replay demo --until 1.3km --report report.html --lang pl");
    for (name, words) in [("map.svg", "semaforów"), ("report.html", "Przebieg jazdy")] {
        let markup = String::from_utf8(scratch.read(name)).unwrap();
        // The route's own lines are quoted as they are.
        let tags =
            markup.split('<').filter(|tag| !tag.starts_with("code") && !tag.starts_with("style"));
        let text = Vec::from_iter(tags.filter_map(|tag| Some(tag.split_once('>')?.1))).join(" ");
        assert_polish(&text);
        assert!(text.contains(words) && text.contains("0,5 km"), "{text}");
    }
}

#[test]
fn a_page_is_the_same_whatever_its_maker_speaks() {
    let scratch = Scratch::with_route(FAULTY);
    let [english, polish] = ["en", "pl"]
        .map(|it| scratch.ok(&format!("convert . --format html -o - --lang {it}")).bytes);
    assert!(english == polish);
}
