//! One map gives one plan, in whichever form it is saved, and a broken file gives its cause.

use std::io::Write;

use proptest::prelude::*;

use super::{
    maps::{straight, village},
    *,
};
use crate::testing::seeded;

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn forms() -> [Vec<u8>; 4] {
    let line = straight();
    let map = village(&line);
    [map.xml().into(), map.overpass().into(), map.geojson().into(), map.pbf(false)]
}

#[test]
fn every_form_of_a_map_gives_the_same_plan() {
    let line = straight();
    let (map, mut gzip) =
        (village(&line), flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    gzip.write_all(map.xml().as_bytes()).unwrap();
    let saved = [
        map.pbf(true),
        gzip.finish().unwrap(),
        utf16(&map.xml()),
        utf16(&map.geojson()),
        format!("\u{feff}\r\n{}", map.overpass()).into(),
        encoding_rs::WINDOWS_1250.encode(&map.xml().replace("UTF-8", "windows-1250")).0.into(),
    ];
    let plan = import(map.xml()).plan;
    for (index, form) in forms().into_iter().chain(saved).enumerate() {
        assert_eq!(import(form).plan, plan, "form {index}");
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let any = &Request::default();
    for form in forms() {
        refused(&form[..form.len() * 2 / 3], any, &["cannot read", "ends too soon", "again"]);
    }
    refused("", any, &["not a map or a ride", "GPX"]);
    refused("<html></html>", any, &["not a map or a ride"]);
    refused("<osm><way></node></osm>", any, &["XML is faulty"]);
    refused("BZh91AY", any, &["bzip2"]);
    refused(
        r#"{"elements": [], "remark": "runtime error: Query timed out"}"#,
        any,
        &["Overpass gave up", "timed out"],
    );
    refused(
        r#"{"type": "LineString", "coordinates": [[35.6, 139.7], [35.7, 139.7]]}"#,
        any,
        &["139.7°", "swapped"],
    );
    refused(
        r#"{"type": "LineString", "coordinates": [[560000, 240000], [561000, 240000]]}"#,
        any,
        &["not in degrees", "WGS 84"],
    );
    refused(
        r#"<gpx><trk><trkseg><trkpt lat="N50" lon="20"/></trkseg></trk></gpx>"#,
        any,
        &["`N50`"],
    );
    refused("<gpx></gpx>", any, &["has no line"]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_plan_that_builds(form in 0..4usize, changes: [(prop::sample::Index, u8); 2]) {
        let mut bytes = forms()[form].clone();
        for (index, value) in changes {
            *index.get_mut(&mut bytes) = if form == 3 { value } else { b'0' + value % 10 };
        }
        if let Ok(imported) = import_with(bytes, &Request::default()) {
            prop_assert!(crate::plan::check(&crate::base::SourceFile::new("", imported.plan.into())).is_ok());
        }
    }
}
