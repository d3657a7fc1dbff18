//! Small files for the commands to read, and short forms of what they answer.

use std::io::{Cursor, Write};

use image::{ExtendedColorType, codecs::bmp::BmpEncoder};
use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Output, Scratch};

/// It uses texture 7 and sound 3.
pub const ROUTE: &str = "'s 0 900 -600 5000 2 7\n'z_d 200 0 10 3 5 0 0 128\n";
pub const TEXTURES: &str = "7 tree.bmp\n";
pub const SOUNDS: &str = "3 bell.wav\n";

/// 8-bit and green, but for a top-left texel of index 0, which is magenta.
pub fn bitmap(width: u32, height: u32) -> Vec<u8> {
    let indices: Vec<u8> = (0..width * height).map(|texel| u8::from(texel > 0)).collect();
    let (mut file, palette) = (Vec::new(), [[255, 0, 255], [0, 128, 0]]);
    BmpEncoder::new(&mut file)
        .encode_with_palette(&indices, width, height, ExtendedColorType::L8, Some(&palette))
        .unwrap();
    file
}

pub fn sound() -> Vec<u8> {
    std::fs::read(format!("{}/testdata/demo/gong.wav", crate::support::PROJECT)).unwrap()
}

/// The files of a route with no fault, each name after `prefix`.
pub fn whole_route(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let files = [
        ("trasa.dat", ROUTE.into()),
        ("tekstury.dat", TEXTURES.into()),
        ("dzwieki.dat", SOUNDS.into()),
        ("tree.bmp", bitmap(16, 32)),
        ("bell.wav", sound()),
    ];
    files.map(|(name, content)| (format!("{prefix}{name}"), content)).into()
}

pub fn scratch_with(files: &[(String, Vec<u8>)]) -> Scratch {
    let scratch = Scratch::new();
    files.iter().for_each(|(name, content)| scratch.write(name, content));
    scratch
}

pub fn zipped(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Without a byte-order mark, unless the text begins with one.
pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn windows_1250(text: &str) -> Vec<u8> {
    let (bytes, _, has_losses) = encoding_rs::WINDOWS_1250.encode(text);
    assert!(!has_losses, "{text}");
    bytes.into_owned()
}

/// One key of each item of a JSON list.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// Each finding of `validate --format json`, as `file:line rule`.
pub fn findings(output: &Output) -> Vec<String> {
    let brief = |finding: &Value| {
        let [file, rule] = ["file", "rule"].map(|key| finding[key].as_str().unwrap());
        let file = file.replace('\\', "/");
        format!("{}:{} {rule}", file.trim_start_matches("./"), finding["line"])
    };
    output.json()["findings"].as_array().unwrap().iter().map(brief).collect()
}

#[track_caller]
pub fn assert_findings(scratch: &Scratch, arguments: &str, expected: &[&str]) {
    let output = scratch.run(&format!("validate --format json {arguments}"));
    assert_eq!(findings(&output), expected, "validate {arguments}");
}
