use miette::Diagnostic;
use proptest::prelude::*;

use super::{keys::*, *};
use crate::{
    base::ErrorKind,
    testing::seeded,
    train::{
        EN57, GOODS, Train,
        tests::{LOCOMOTIVE, parsed},
    },
};

/// The message, the text that it points at, and the advice.
fn refusal(saved: impl Into<Vec<u8>>) -> (String, String, String) {
    let error = read(&SourceFile::new("t.toml", saved.into())).unwrap_err();
    let label = error.labels().unwrap().next().unwrap();
    let line = error.source_code().unwrap().read_span(label.inner(), 0, 0).unwrap();
    let marked = String::from_utf8_lossy(&line.data()[label.offset()..][..label.len()]).into();
    let help = Diagnostic::help(&error).map(|help| help.to_string()).unwrap_or_default();
    (error.to_string(), marked, help)
}

#[test]
fn a_vehicle_wins_over_its_type_which_wins_over_the_reference() {
    let text = "[[vehicles]]\nmass_t = 70\ntype = 'a'\ncount = 2\n[types.a]\nmass_t = 60\nlength_m = 2_0.5";
    let train = parsed(&format!("{LOCOMOTIVE}{text}")).unwrap();
    let figures = train.consist.vehicles.iter().map(|v| (v.mass_t, v.length_m, v.cylinder_bar));
    assert!(figures.eq([(40.0, 15.0, 3.8), (70.0, 20.5, 3.8), (70.0, 20.5, 3.8)]));
    assert_eq!(train.name(), "t");
}

#[test]
fn built_in_names_give_the_example_files() {
    for name in ["en57", "goods"] {
        let path = format!("{}/testdata/trains/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let built_in = Train::load(name.to_uppercase()).unwrap();
        assert_eq!(Train::load(path).unwrap().consist, built_in.consist);
    }
    let error = Train::load("en75").unwrap_err();
    assert!(Diagnostic::help(&error).unwrap().to_string().contains("`en57`"));
}

#[test]
fn a_wrong_or_impossible_value_is_pointed_at() {
    for (line, marked, cause) in [
        ("mass_t = -3", "-3", "t.toml:7: `mass_t` must be a number from 1 to 500"),
        ("mass_t = nan", "nan", "a number from"),
        ("mass_t = 1e999", "1e999", "t.toml:7"),
        ("mass_t = '40'", "'40'", "a number from"),
        ("mass_t = 40,5", "", "not valid TOML"),
        ("mass = 40", "mass", "the nearest key is `mass_t`"),
        ("cuont = 4", "cuont", "the nearest key is `count`"),
        ("count = 0", "0", "a whole number"),
        ("count = 2.5", "2.5", "a whole number"),
        ("count = 200", "200", "limit of 200 vehicles"),
        ("count = 9000000000000000000", "9000000000000000000", "limit of 200 vehicles"),
        ("type = 'wagn'\n[types.wagon]", "'wagn'", "the nearest type is `wagon`"),
        ("brake_mode = 'R'", "'R'", "\"P\" or \"G\""),
        ("distributor = 292", "292", "\"graduated\" or \"direct\""),
        ("couplings = ['tm', 7]", "7", "a list of names"),
        ("couplings = ['tm', ' ']", "' '", "a list of names"),
        ("couplings = ['tm, pm']", "'tm, pm'", "its own quotes"),
        (
            &format!("couplings = {:?}", Vec::from_iter((0..99).map(|n| n.to_string()))),
            "\"32\"",
            "limit of 32",
        ),
        ("couplings = ['im']\nclosed_rear_cocks = ['mi']", "['mi']", "not in the vehicle's"),
        ("couplings = 'tm'", "'tm'", "a list of names"),
        ("closed_rear_cocks = ['pm']", "['pm']", "not in the vehicle's `couplings`"),
        ("air_state = 'warm:soon'", "'warm:soon'", "idle minutes"),
        ("power_kw = 500", "500", "needs both"),
        ("cylinder_l = 30", "30", "at least 107"),
        ("type = 'a'\n[types.a]\nauxiliary_l = 12", "12", "t.toml:9: an auxiliary reservoir"),
        ("[types.unused]\nfill_s = 0", "0", "from 2 to 60"),
        ("count = 150\npipe_leak_bar_per_min = 1.5", "1.5", "cannot carry enough air"),
        ("count = 10\nmass_t = 500\nrolling_n_per_t = 100", "300", "cannot start"),
    ] {
        let (message, pointed, help) = refusal(format!("{LOCOMOTIVE}[[vehicles]]\n{line}"));
        assert!(format!("{message} {help}").contains(cause), "{line}: {message} {help}");
        assert!(marked.is_empty() || pointed == marked, "{line}: {pointed}");
    }
}

#[test]
fn a_train_that_cannot_work_as_a_whole_is_refused() {
    for (text, cause) in [
        (String::new(), "no vehicles"),
        ("[vehicles]\nmass_t = 40".into(), "`[[vehicles]]`"),
        ("nmae = 'x'".into(), "`nmae` is not a key of a train"),
        ("hover = true\nversion = 2".into(), "t.toml:2: this train file is of version 2"),
        ("[[vehicles]]".into(), "cannot start"),
        (format!("{LOCOMOTIVE}brake_force_kn = 0"), "t.toml:6: no vehicle"),
        (LOCOMOTIVE.replace("6000", "2"), "t.toml:4: charging this train"),
        // The motor car's reservoir reaches the cab only through the feed pipe.
        (EN57.replacen("\"tm\", \"pm\"", "\"tm\"", 1), "50 l of main reservoir"),
    ] {
        let (message, ..) = refusal(text);
        assert!(message.contains(cause), "{message}");
    }
    let error = parsed(&"#\n".repeat(1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_eq!(
        parsed(&format!("{LOCOMOTIVE}[[vehicles]]\ncount = 199")).unwrap().vehicle_count(),
        200
    );
}

#[test]
fn however_it_was_saved_a_file_reads_the_same_and_is_pointed_at_alike() {
    let ways = |text: &str| {
        let text =
            format!("# Zespół trakcyjny, stacja Łódź Żabieniec\n{text}").replace('\n', "\r\n");
        let marked = format!("\u{feff}{text}");
        [
            encoding_rs::WINDOWS_1250.encode(&text).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ]
    };
    for saved in ways(EN57) {
        assert_eq!(read(&SourceFile::new("t", saved)).unwrap(), *Train::en57().consist);
    }
    for saved in ways(&EN57.replace("57.5", "-57.5")) {
        assert_eq!(refusal(saved).1, "-57.5");
    }
}

#[test]
fn the_manual_gives_every_key_with_its_range_and_default() {
    let manual = include_str!("../../../docs/brakes.md");
    let row = |key: &str| {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{key}` |")));
        row.unwrap_or_else(|| panic!("no row for {key}")).replace(',', "")
    };
    TRAIN_KEYS.into_iter().chain(OTHERS).for_each(|key| _ = row(key));
    for (key, range, set) in NUMBERS {
        let row = row(key);
        assert!(row.contains(&format!("| {} to {} |", range.start(), range.end())), "{row}");
        if let Ok(default) = row.split('|').nth(2).unwrap().trim().parse() {
            let mut draft = Draft::default();
            set(&mut draft.vehicle, default);
            assert_eq!(draft.vehicle, Draft::default().vehicle, "{row}");
        }
    }
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(parsed(example).unwrap().vehicle_count(), 12);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_line(
        edits in prop::collection::vec((0..GOODS.len(), any::<u8>()), 1..4),
    ) {
        let mut saved = GOODS.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| saved[at] = byte);
        match read(&SourceFile::new("t.toml", saved)) {
            Ok(consist) => prop_assert!(consist.slowing_mps2(0.0, 10.0) > 0.0),
            Err(error) => prop_assert!(error.to_string().starts_with("t.toml:"), "{error}"),
        }
    }
}
