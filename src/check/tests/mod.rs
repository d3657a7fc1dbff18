mod fixes;
mod railway;

use std::{fs, path::Path};

use proptest::prelude::*;

use super::{rule::Sample, *};
use crate::{
    LoadOptions, Route,
    assets::{
        bitmap::tests::bmp,
        sound::tests::{adpcm, wav},
    },
    testing::seeded,
};

fn write(folder: &Path, sample: &Sample) {
    let (name, bytes) = match *sample {
        Sample::Route(text) => ("trasa.dat", text.into()),
        Sample::Long(text) => ("trasa.dat", (text.to_owned() + &"\n".repeat(801)).into()),
        Sample::Crowded(text) => ("trasa.dat", format!("{text}\n").repeat(2000).into()),
        Sample::Saved(_, bytes) => ("trasa.dat", bytes.into()),
        Sample::Text(name, text) => (name, text.into()),
        Sample::Wave(name) => (name, wav(8, 1, 11025, &[0, 1])),
        Sample::CompressedWave(name) => (name, adpcm()),
        Sample::Indexed { name, index } => {
            (name, bmp([4; 2], 8, 0, &[[0; 3], [9; 3]], &[index; 16]))
        }
        Sample::Figure { name, background } => {
            let rows = [[0, 0, 0, 0], [0, 2, 0, 0], [2, 2, 2, 0], [0, 2, 0, 0]].concat();
            let pixels: Vec<u8> = rows.iter().map(|&index| index.max(background)).collect();
            (name, bmp([4; 2], 8, 0, &[[0; 3], [255, 0, 255], [9; 3]], &pixels))
        }
        Sample::Bitmap { name, bits, side } => {
            let palette: &[_] = if bits == 8 { &[[0; 3], [9; 3]] } else { &[] };
            (name, bmp([side; 2], bits, 0, palette, &vec![1; (side * side * bits / 8) as usize]))
        }
    };
    fs::write(folder.join(name), bytes).unwrap();
}

fn load(samples: &[Sample]) -> (tempfile::TempDir, Route) {
    let folder = tempfile::tempdir().unwrap();
    samples.iter().for_each(|sample| write(folder.path(), sample));
    let route = Route::load(folder.path(), &LoadOptions::default()).unwrap();
    (folder, route)
}

fn found(samples: &[Sample], rule: &str) -> Vec<Finding> {
    let mut options = ValidateOptions { unsafe_fixes: true, ..ValidateOptions::default() };
    options.set_level("openbve", rule.starts_with("openbve").then_some(Severity::Warning)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    samples.iter().for_each(|sample| write(folder.path(), sample));
    let report = match Route::load(folder.path(), &LoadOptions::default()) {
        Ok(route) => route.validate(&options),
        Err(error) => crate::Report::of_plan(&error, &options).unwrap().voiced(Default::default()),
    };
    report.findings().iter().filter(|finding| finding.rule == rule).cloned().collect()
}

fn lines(samples: &[Sample], rule: &str) -> Vec<u32> {
    found(samples, rule).iter().map(|finding| finding.line).collect()
}

#[test]
fn each_rule_fires_on_its_bad_example_and_not_on_its_near_miss() {
    let mut messages = String::new();
    for rule in RULES {
        let fixable = match found(rule.bad, rule.name).iter().find_map(Finding::fix) {
            None => Fixable::No,
            Some(fix) if fix.is_safe() => Fixable::Safe,
            Some(_) => Fixable::Unsafe,
        };
        assert_eq!(fixable, rule.fixable, "{}", rule.name);
        assert!(!found(rule.bad, rule.name).is_empty(), "{} is silent", rule.name);
        assert_eq!(lines(rule.good, rule.name), [0; 0], "{} fires", rule.name);
        for Finding { line, column, message, file, .. } in found(rule.bad, rule.name) {
            let file_name = Path::new(&file).file_name().unwrap().to_str().unwrap();
            messages += &format!(
                "{}: {file_name}:{line}:{column}: {}\n",
                rule.name,
                message.replace(file.strip_suffix(file_name).unwrap(), "")
            );
        }
    }
    insta::assert_snapshot!(messages);
}

#[test]
fn a_comment_allows_a_rule_on_its_own_line_only() {
    let text = "'z_shp 0 0 1 0 // old; allow: km-goes-back, fixed-value\n\
        'z_shp 0 0 2 0 // allow: fixed\n'z_shp 0 0 3 0";
    assert_eq!(lines(&[Sample::Route(text)], "fixed-value"), [2, 3]);
}

#[test]
fn a_mast_may_reach_over_the_track_where_it_is_transparent() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &Sample::Text("tekstury.dat", "1 mast.bmp"));
    // Four texels of 200 units across, solid only in the right-hand column.
    fs::write(
        folder.path().join("mast.bmp"),
        bmp([4, 4], 8, 0, &[[0; 3], [9; 3]], &[0, 0, 0, 1].repeat(4)),
    )
    .unwrap();
    write(
        folder.path(),
        &Sample::Route("'s 0 -300 -400 1000 40 1\n's 0 -700 -400 2000 40 1\n'z_p 0 0 9000 40"),
    );
    let report = Route::load(folder.path(), &LoadOptions::default())
        .unwrap()
        .validate(&ValidateOptions::default());
    let obstacles: Vec<_> = report
        .findings()
        .iter()
        .filter(|f| f.rule == "obstacle")
        .map(|f| (f.line, f.at_m))
        .collect();
    assert_eq!(obstacles, [(2, Some(10.0))]);
}

#[test]
fn braking_counts_from_the_speed_that_the_train_can_have() {
    // From a stand it does 5 m/s after 25 m, and from 40 km/h it stops in far less than 200 m.
    let near_the_start = "'sem 5000 500 -240 0 5 1 3\n'sem 45000 500 -240 0 1 0 3";
    let after_a_limit = "'z_p 0 0 0 40\n'sem 400000 500 -240 0 5 1 3\n'sem 440000 500 -240 0 1 0 3";
    let short_step = "'z_p 400000 0 0 100\n'z_p 410000 0 0 20";
    let fired = [near_the_start, after_a_limit, short_step]
        .map(|text| lines(&[Sample::Route(text)], "braking-distance"));
    assert_eq!(fired, [vec![], vec![], vec![2]]);
}

#[test]
fn small_slips_add_up_and_one_wrong_km_is_one_finding() {
    let fired = |kms: &[i32]| {
        let text: String = kms.iter().map(|km| format!("'z_shp {km} 0 0 1\n")).collect();
        let report = Route::from_bytes(text).unwrap().validate(&ValidateOptions::default());
        let found = report.findings().iter().filter(|finding| finding.rule == "km-goes-back");
        found.map(|finding| finding.line).collect::<Vec<_>>()
    };
    // 50 m is 10,000 units.
    assert_eq!(fired(&[50_000, 40_000, 50_000]), [0; 0]);
    assert_eq!(fired(&[50_000, 42_000, 34_000]), [3]);
    assert_eq!(fired(&[1000, 9_000_000, 3000, 4000, 5000]), [3]);
}

#[test]
fn every_range_ends_where_the_format_ends_it() {
    let polygon =
        |corners, anchor| format!("#t_p 0 {corners} {}{anchor} 1 1 25 0 6", "0 400 0 ".repeat(7));
    let sound =
        |number, looped, pitch, volume| format!("'z_d 0 0 0 {number} 5 {looped} {pitch} {volume}");
    let signal = |here, next, kind| format!("'sem 0 500 -240 0 {here} {next} {kind}");
    let count = |text: &String| {
        let report = Route::from_bytes(text).unwrap().validate(&ValidateOptions::default());
        report.findings().iter().filter(|finding| finding.rule == "out-of-range").count()
    };
    let within = [polygon(3, 1), polygon(5, 7), sound(-1, 0, 0, 0), sound(0, 1, 1, 128)];
    for text in within.iter().chain(&[signal(0, 0, 1), signal(5, 5, 3)]) {
        assert_eq!(count(text), 0, "{text}");
    }
    for (text, faults) in [
        (polygon(2, -1), 2),
        (polygon(6, 8), 2),
        (sound(-2, -1, -1, -1), 4),
        (sound(0, 2, 2, 129), 3),
        (signal(-1, -1, 0), 3),
        (signal(6, 6, 2), 3),
        ("'s 0 0 0 0 -1 -1".into(), 2),
        ("'z_p 0 0 0 -5".into(), 1),
    ] {
        assert_eq!(count(&text), faults, "{text}");
    }
}

#[test]
fn the_published_curve_has_no_fault_and_without_its_last_turns_it_jerks() {
    let curve = |turns: i32| {
        let turn = |index| {
            let (sine, cosine) = (f64::from(index) * 0.5).to_radians().sin_cos();
            let (x, z) = (29449.0 - 29199.0 * cosine, 10000.0 + 29199.0 * sine);
            format!("'o 1050000 {} {} 8678\n", x.trunc(), z.trunc())
        };
        let text = (0..turns).map(turn).collect::<String>() + "'k 1050000 29449 39449 50000 39449";
        let report = Route::from_bytes(text).unwrap().validate(&ValidateOptions::default());
        report.findings().iter().map(Finding::to_string).collect::<Vec<_>>()
    };
    assert_eq!(curve(181), [""; 0]);
    // Two turns of 8678 µrad are 0.994°, and the whole curve is 0.004° short of a right angle.
    assert_eq!(curve(179), ["this `'k` jerks the train by 1 cm and 1.00°"]);
}

#[test]
fn an_unknown_tag_is_matched_by_its_letters_first() {
    let messages = found(&[Sample::Route("#s 0 1\n't_p 0\nz_shp 0\n'z_hsp 0")], "unknown-tag");
    let meant: Vec<_> = messages.iter().filter_map(|f| f.message.split('`').nth(3)).collect();
    assert_eq!(meant, ["'s", "#t_p", "'z_shp", "'z_shp"]);
}

#[test]
fn the_sky_is_judged_like_any_bitmap() {
    let sky = |bits| Sample::Bitmap { name: "OBLOCZKI.BMP", bits, side: 4 };
    let fired =
        [8, 24].map(|bits| lines(&[Sample::Route("'o 0 0 0 0"), sky(bits)], "unsupported-bitmap"));
    assert_eq!(fired, [vec![], vec![1]]);
}

#[test]
fn findings_past_the_cap_are_counted() {
    let route = Route::from_bytes("x\n".repeat(50) + "'z_p 0 0 0 40").unwrap();
    let report = route.validate(&ValidateOptions::default());
    assert_eq!((report.findings().len(), report.count(Severity::Note)), (20, 50));
}

fn fixed(bytes: Vec<u8>) -> Vec<u8> {
    fixed_with(bytes, false)
}

fn fixed_with(bytes: Vec<u8>, unsafe_fixes: bool) -> Vec<u8> {
    let route = Route::from_bytes(bytes.clone()).unwrap();
    let options = ValidateOptions { unsafe_fixes, ..ValidateOptions::default() };
    route.fixed_files(&route.validate(&options), &options).pop().map_or(bytes, |file| file.saved)
}

#[test]
fn a_fix_leaves_code_pages_line_ends_and_spacing_alone() {
    let before = b"// \xb3uk \x92\r\x91z_shp\xa00  0\t5 +3 // \x9c\r\n\n`z_p 0 \x965 0 40\x1a";
    let after = b"// \xb3uk \x92\r'z_shp 0  0\t5 1 // \x9c\r\n\n'z_p 0 -5 0 40\x1a";
    assert_eq!(fixed(before.into()).escape_ascii().to_string(), after.escape_ascii().to_string());
}

/// Bytes that are mostly a route, so that they get past the tag.
fn route_like_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "\n'z_shp 0 0 ",
        "\n‘z_d 0 0 0 1 ",
        "\n's 0 ",
        "\n'sem 9 9 9 9 1 ",
        "\n'o 0 0 ",
        "\n'k 5 ",
        "\n'z_z 0 0 ",
        "\n#t 0 4 9 0 1 -9 0 5 9 900 7 3 3 3 0 0 0 0 0 0 0 0 0 1 ",
        "\n#t_prz 0 5 ",
        "1 ",
        "0 ",
        "1 1 1 ",
        "−3 ",
        "2147483648 ",
        "-2e9 ",
        "1e-300 ",
        "5\u{a0}",
        "\u{feff}",
        "\x1a",
        "\r",
        "//",
        ",",
        "\0",
    ];
    let piece = prop_oneof![
        30 => prop::sample::select(pieces.to_vec()).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_bytes_cause_a_panic(bytes in prop_oneof![4 => route_like_bytes(), 1 => any::<Vec<u8>>()]) {
        if let Ok(route) = Route::from_bytes(bytes) {
            let report = route.validate(&ValidateOptions::default());
            for finding in report.findings() {
                let mut text = String::new();
                miette::GraphicalReportHandler::new_themed(miette::GraphicalTheme::none())
                    .render_report(&mut text, finding)
                    .unwrap();
                prop_assert!(!text.chars().any(|c| c.is_control() && c != '\n'), "{text:?}");
            }
            route.write_json(std::io::sink()).unwrap();
            let route = route.with_stand_ins();
            route.write_glb(std::io::sink()).unwrap();
            let view = crate::View { size: crate::Size::new(20, 20).unwrap(), ..Default::default() };
            route.renderer().render(crate::Position::START, &view).unwrap();
        }
    }

    #[test]
    fn fixes_converge_at_once_and_keep_every_record(bytes in route_like_bytes()) {
        let once = fixed(bytes.clone());
        let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
        prop_assert_eq!(shown(&fixed(once.clone())), shown(&once));
        let guessed = fixed_with(bytes.clone(), true);
        prop_assert_eq!(shown(&fixed_with(guessed.clone(), true)), shown(&guessed));
        // Only repeats go.
        let distinct = |bytes| {
            let route = Route::from_bytes(bytes).unwrap();
            let mut places = Vec::from_iter(route.records().iter().map(|it| (it.tag(), it.km, it.plan_point())));
            let mut seen = Vec::new();
            places.retain(|place| !seen.contains(place) && { seen.push(*place); true });
            places
        };
        prop_assert_eq!(distinct(once), distinct(bytes));
    }
}
