//! The fixes that delete, add or guess.

use super::*;

fn safely(text: &str) -> String {
    String::from_utf8(fixed(text.into())).unwrap()
}

fn unsafely(text: &str) -> String {
    String::from_utf8(fixed_with(text.into(), true)).unwrap()
}

#[test]
fn a_repeat_goes_with_its_line_but_its_comment_stays() {
    let limit = "'z_p 0 0 0 40";
    for (before, after) in [
        ("L\r\n  L \r\nL\nx", "L\r\nx"),
        ("L\nL // why\nL", "L\n// why\n"),
        ("L\r'z_p 0 0\r 0 40\rx\x1a", "L\rx\x1a"),
        ("L\nL 5\n'z_p 0 0 // z\n0 40", "L\nL 5\n'z_p 0 0 // z\n0 40"),
        // The first fix makes these two the same.
        ("'z_shp 0 0 0 1\n'z_shp 0 0 0 2\n", "'z_shp 0 0 0 1\n"),
    ] {
        assert_eq!(safely(&before.replace('L', limit)), after.replace('L', limit));
    }
}

#[test]
fn a_repeated_turn_goes_only_if_the_correction_takes_it_back() {
    let turn = "'o 0 0 1000 100000\n";
    // Aimed at 0.1 rad, and at 0.2.
    let (once, twice) = ("'k 0 100 1995 1098 11945", "'k 0 199 1980 2186 11781");
    assert_eq!(safely(&format!("{turn}{turn}{once}")), format!("{turn}{once}"));
    assert_eq!(safely(&format!("{turn}{turn}{twice}")), format!("{turn}{turn}{twice}"));
}

#[test]
fn a_comma_becomes_a_point_only_where_nothing_else_can_be_meant() {
    let before = "'s 0 -500,25 -600 0,125 1,5 7 // a, b";
    assert_eq!(safely(before), before);
    assert_eq!(unsafely(before), "'s 0 -500.25 -600 0.125 1.5 7 // a, b");
    for doubtful in [
        "'s 0 -500,600 5000 2 7",
        "'s 0 -500,6 5000 1,5 7",
        "'s 0 -500 -600 5,000 2 7",
        "'s 0, -500, -600, 5000, 2, 7",
        "'s 0 -500 -600 5000 2 7,5",
        "'s 0 -500 -600 5000 1,5 7 8",
        "'s,0,-500,-600,5000,2,7",
    ] {
        assert_eq!(unsafely(doubtful), doubtful);
    }
}

#[test]
fn a_semaphore_is_made_to_announce_what_the_driver_finds() {
    let signals = |codes: [&str; 4]| {
        let lines =
            (1..).zip(codes).map(|(n, codes)| format!("'sem {} 500 -240 0 {codes}\n", n * 400_000));
        lines.collect::<String>()
    };
    let before = signals(["5 5 3", "3 4 3", "2 0 1", "1 0 3"]);
    assert_eq!(safely(&before), before);
    assert_eq!(unsafely(&before), signals(["5 3 3", "3 1 3", "2 1 1", "1 0 3"]));
}

#[test]
fn a_curve_is_closed_where_its_last_turn_leaves_the_train() {
    // 100,000 sin 0.1 is 9,983, and 100,000 cos 0.1 is 99,500.
    let closing = "'k 500 0 1001 9983 100500";
    assert_eq!(
        unsafely("'o 500 0 1000 100000 // a\nx"),
        format!("'o 500 0 1000 100000 // a\n{closing}\nx")
    );
    assert_eq!(
        unsafely("'o 500 0 1000 100000\x1a"),
        format!("'o 500 0 1000 100000\r\n{closing}\x1a")
    );
    // The `'k` is there, and only needs to be made readable.
    let text = "'o 0 0 1000 100000\n'k 0 99,8 1995 1098 11945";
    assert_eq!(unsafely(text), text.replace(',', "."));
}
