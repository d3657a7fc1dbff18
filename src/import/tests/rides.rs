//! Recorded rides and drawn lines.

use std::{fmt::Write as _, io::Write as _};

use super::*;
use crate::{author::Dice, import::synthetic::noise};

/// A point each second, from just before midnight, with 40 s at each stop. `spoil` may move one, or lose it.
fn ride(
    line: &Line,
    stops_m: &[f64],
    spoil: impl Fn(usize, f64) -> Option<f64>,
    waypoints: &str,
) -> String {
    let mut places_m = vec![stops_m[0]; 40];
    for &[from_m, to_m] in stops_m.array_windows() {
        let (mut done_m, length_m) = (0.0f64, (to_m - from_m).abs());
        while done_m < length_m {
            done_m += done_m.min(length_m - done_m).sqrt().clamp(0.5, 20.0);
            places_m.push(from_m + done_m.copysign(to_m - from_m));
        }
        places_m.extend([to_m; 40]);
    }
    let mut text = format!(
        "<gpx><metadata><author><name>The rider</name></author></metadata>{waypoints}<trk><name>Going home</name><trkseg>"
    );
    let mut dice = Dice::new(3);
    for (second, at_m) in places_m.into_iter().enumerate() {
        let ([right_m, ahead_m], time_s) = (noise(&mut dice, 3.0), (86_300 + second) % 86_400);
        let Some(wild_m) = spoil(second, at_m) else { continue };
        let [lat, lon] = line.degrees(at_m, [right_m + wild_m, ahead_m]);
        let time =
            format!("2019-05-01T{:02}:{:02}:{:02}Z", time_s / 3600, time_s / 60 % 60, time_s % 60);
        _ = writeln!(text, r#"<trkpt lat="{lat}" lon="{lon}"><time>{time}</time></trkpt>"#);
    }
    text + "</trkseg></trk></gpx>"
}

fn waypoint([lat, lon]: [f64; 2], name: &str) -> String {
    format!(r#"<wpt lat="{lat}" lon="{lon}"><name>{name}</name></wpt>"#)
}

fn line() -> Line {
    Line::new(&[
        (900.0, STRAIGHT),
        (500.0, 600.0),
        (1400.0, STRAIGHT),
        (700.0, -900.0),
        (1500.0, STRAIGHT),
    ])
}

#[test]
fn a_ride_bears_jitter_wild_points_and_a_gap_and_tells_nothing_of_its_rider() {
    let line = line();
    let spoil = |second: usize, at_m: f64| match second {
        _ if (3900.0..4400.0).contains(&at_m) => None,
        0 => Some(5000.0),
        20 | 110 | 111 | 130 => Some(90.0),
        300 => Some(-2000.0),
        _ => Some(0.0),
    };
    let waypoints = waypoint(line.degrees(2010.0, [20.0, 0.0]), "Bór &amp; Las")
        + &waypoint(line.degrees(3000.0, [0.0; 2]), "12:41:07");
    let imported = import(ride(&line, &[100.0, 2000.0, 4900.0], spoil, &waypoints));
    assert_sound(&imported);
    assert_eq!(station_names(&imported), ["Stop 1", "Bór & Las", "Stop 3"]);
    // The first platform's middle is 70 m from the start.
    let off_m =
        imported.stations.iter().zip([70.0, 1980.0, 4870.0]).map(|(it, at_m)| it.0.metres() - at_m);
    assert!(off_m.clone().all(|it| it.abs() < 15.0), "{:?}", Vec::from_iter(off_m));
    let radii_m = values(&imported, "radius_m");
    assert!(
        radii_m.len() == 2
            && (radii_m[0] - 600.0).abs() < 60.0
            && (radii_m[1] - 900.0).abs() < 90.0,
        "{radii_m:?}"
    );
    assert!(
        ["rider", "home", "2019", "12:41", "credit"].iter().all(|it| !imported.plan.contains(it)),
        "{}",
        imported.plan
    );
}

#[test]
fn our_own_geojson_keeps_its_credit() {
    let line = r#"{"type":"LineString","coordinates":[[20,50],[20.01,50],[20.02,50]]}"#;
    let file = format!(r#"{{"credit":"© A \"B\"","features":[{{"geometry":{line}}}]}}"#);
    assert_eq!(build(&import(file)).credit().as_deref(), Some("© A \"B\""));
}

#[test]
fn a_kml_track_keeps_its_times_past_a_place_that_was_not_known() {
    let stations = |gap: &str| {
        // 20 m a second, with half a minute at rest.
        let point = |second: u32| {
            let lon = 20.0 + 0.00028 * f64::from(second + 100 - second.clamp(100, 130));
            let when = format!("2020-01-01T10:{:02}:{:02}Z", second / 60, second % 60);
            let place = if second == 50 { gap.into() } else { format!("{lon} 50 0") };
            format!("<when>{when}</when><gx:coord>{place}</gx:coord>")
        };
        let points = String::from_iter((0..230).map(point));
        import(format!("<kml><Placemark><gx:Track>{points}</gx:Track></Placemark></kml>"))
            .stations
            .len()
    };
    assert!(stations("") > 0 && stations("") == stations("20.014 50 0"));
}

#[test]
fn a_ride_that_doubles_back_or_has_its_points_swapped_is_refused() {
    let (line, any) = (line(), &Request::default());
    refused(
        ride(&line, &[100.0, 3000.0, 1000.0], |_, _| Some(0.0), ""),
        any,
        &["turns back after 2.", "cut the file"],
    );
    let [lat, lon] = line.degrees(2000.0, [0.0; 2]);
    refused(
        ride(&line, &[100.0, 3000.0], |_, _| Some(0.0), &waypoint([lon, lat], "Bór")),
        any,
        &["swapped"],
    );
}

#[test]
fn lines_drawn_in_any_order_are_joined_and_named_points_choose_a_part() {
    let line = line();
    let tuple = |at_m: u32| {
        let [lat, lon] = line.degrees(at_m.into(), [0.0; 2]);
        format!("{lon}, {lat},0\n")
    };
    let drawn = |places_m: Vec<u32>| {
        format!(
            "<Placemark><name>Path</name><LineString><coordinates>{}</coordinates></LineString></Placemark>",
            String::from_iter(places_m.into_iter().map(tuple))
        )
    };
    let pin = |at_m: u32, name: &str| {
        format!(
            "<Placemark><name><![CDATA[{name}]]></name><Point><coordinates>{}</coordinates></Point></Placemark>",
            tuple(at_m)
        )
    };
    let (first, second) = (
        drawn((0..=25).map(|it| it * 100).collect()),
        drawn((25..=50).rev().map(|it| it * 100).collect()),
    );
    let kml = format!(
        "<kml><Document>{first}{second}{}{}{}</Document></kml>",
        pin(0, "A"),
        pin(2000, "B"),
        pin(4500, "C")
    );
    let mut kmz = zip::ZipWriter::new(Cursor::new(Vec::new()));
    kmz.start_file("doc.kml", zip::write::SimpleFileOptions::default()).unwrap();
    kmz.write_all(kml.as_bytes()).unwrap();
    let whole = import(kmz.finish().unwrap().into_inner());
    assert_eq!(station_names(&whole), ["A", "B", "C"]);
    assert!((whole.length.metres() - 5100.0).abs() < 5.0, "{}", whole.length);
    let back = import_with(kml, &between("c", "b")).unwrap();
    assert_eq!(
        (station_names(&back), values(&back, "curve_deg")[0].round()),
        (vec!["C", "B"], 45.0)
    );
    assert_sound(&back);
}
