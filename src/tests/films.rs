//! MP4 and WebM: their colours, and an ffmpeg that cannot make them.

use std::{path::Path, process::Command};

use image::{Rgb, RgbImage};

use crate::support::{Output, PROJECT, Scratch};

/// The colour bars at 75%, which no wrong matrix can hide by clipping, then two greys for the range.
const BARS: [[u8; 3]; 8] = [
    [191, 191, 0],
    [0, 191, 191],
    [0, 191, 0],
    [191, 0, 191],
    [191, 0, 0],
    [0, 0, 191],
    [235, 235, 235],
    [20, 20, 20],
];
/// Players guess an untagged film's matrix from its size, so both sides of that guess are tried.
const SIZES: [(usize, usize); 2] = [(320, 200), (1280, 720)];

/// Films a standing train, with a sprite of the bars that fills its view from side to side.
fn film_of_bars(name: &str, (width, height): (usize, usize)) -> Scratch {
    let scratch = Scratch::with_route("'s 0 -2000 -2000 2000 100 0");
    scratch.write("tekstury.dat", "0 bars.bmp");
    scratch.write("a.run", "1s stall");
    RgbImage::from_fn(8, 8, |x, _| Rgb(BARS[x as usize])).save(scratch.path("bars.bmp")).unwrap();
    let view = format!("--size {width}x{height} --fov 90 --fps 2 --no-hud");
    scratch.ok(&format!("replay . --run a.run {view} --video {name}"));
    scratch
}

fn run(program: &str, flags: &str, file: &Path, more: &str) -> Output {
    let mut command = Command::new(program);
    command.args(flags.split(' ')).arg(file).args(more.split_whitespace());
    let output = Output::of(command.output().unwrap());
    assert_eq!(output.code, 0, "{}", output.stderr);
    output
}

/// Y′, Cb and Cr in limited range, by the equations of Rec. ITU-R BT.709.
fn bt709(colour: [u8; 3]) -> [f64; 3] {
    let [r, g, b] = colour.map(|level| f64::from(level) / 255.0);
    let y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    [16.0 + 219.0 * y, 128.0 + 224.0 * (b - y) / 1.8556, 128.0 + 224.0 * (r - y) / 1.5748]
}

#[track_caller]
fn assert_near(actual: [u8; 3], expected: [f64; 3], levels: [f64; 3], film: &str) {
    let is_near = (0..3).all(|i| (f64::from(actual[i]) - expected[i]).abs() <= levels[i]);
    assert!(is_near, "{film}: {actual:?} is not {expected:.1?}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn films_are_converted_and_tagged_as_bt709() {
    for name in ["a.mp4", "a.webm"] {
        for (width, height) in SIZES {
            let scratch = film_of_bars(name, (width, height));
            let probe = run("ffprobe", "-v error -of json -show_streams", &scratch.path(name), "");
            let stream = &probe.json()["streams"][0];
            let tags =
                ["pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer"];
            assert_eq!(
                tags.map(|tag| stream[tag].as_str().unwrap_or("untagged")),
                ["yuv420p", "tv", "bt709", "bt709", "bt709"],
                "{name}"
            );

            // The planes as they are stored, so that no conversion can undo a wrong one.
            let first_frame = "-frames:v 1 -f rawvideo -";
            let planes = run("ffmpeg", "-v error -i", &scratch.path(name), first_frame).bytes;
            let (luma, chroma) = planes.split_at(width * height);
            let (cb, cr) = chroma.split_at(width * height / 4);
            for (bar, colour) in BARS.into_iter().enumerate() {
                let (x, y) = (width * (2 * bar + 1) / 16, height / 4);
                let halved = y / 2 * width / 2 + x / 2;
                assert_near(
                    [luma[y * width + x], cb[halved], cr[halved]],
                    bt709(colour),
                    [2.0; 3],
                    name,
                );
            }
        }
    }
}

#[test]
#[ignore = "needs ffmpeg, Node.js, Playwright and Chromium"]
fn chromium_shows_a_film_in_its_true_colours() {
    let script = Path::new(PROJECT).join("src/tests/browser/film-colours.js");
    // With no GPU, Chromium converts by libyuv, which caps blue's coefficient of 2.112 at 2. That
    // alone moves these bars by up to 9.4 levels.
    let levels = [2.0, 2.0, 11.0];
    for name in ["a.mp4", "a.webm"] {
        for size in SIZES {
            let scratch = film_of_bars(name, size);
            let shown = Command::new("node").arg(&script).arg(scratch.path(name)).output();
            let shown: [[u8; 3]; 8] =
                serde_json::from_value(Output::of(shown.unwrap()).json()).unwrap();
            for (shown, colour) in shown.into_iter().zip(BARS) {
                assert_near(shown, colour.map(f64::from), levels, &format!("{name} at {size:?}"));
            }
        }
    }
}

#[cfg(unix)]
mod stand_in {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;

    /// Asks for a video with a shell script for ffmpeg, and gives the refusal on one line.
    fn refusal(script: &str, video: &str) -> String {
        let scratch = Scratch::with_route("'z_p 0 0 4000 40");
        scratch.write("bin/ffmpeg", format!("#!/bin/sh\n{script}"));
        fs::set_permissions(scratch.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = scratch.command(&format!("replay . --record a.run --video {video}"));
        let output = Output::of(command.env("PATH", scratch.path("bin")).output().unwrap());
        assert_eq!(output.code, 2, "{output}");
        // Had the run taken place, its record would have been written before the video.
        assert_eq!(scratch.list("."), ["bin", "trasa.dat"]);
        output.stderr.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_missing_encoder_is_named_before_the_run_with_what_would_work() {
        let gif = "a .gif file, which needs no ffmpeg";
        let webm = format!("a .webm file, since it can write WebM, or {gif}");
        let mp4 = format!("a .mp4 file, since it can write MP4, or {gif}");
        for (encoders, video, missing, instead) in [
            ("libx264rgb aac libvpx-vp9 libopus", "a.mp4", "libx264 encoder, which MP4", &*webm),
            ("libx264 aac opus libvpx-vp9", "a.webm", "libopus encoder, which WebM", &mp4),
            ("libx264 aac libvpx", "a.webm", "libvpx-vp9 or libopus encoder, which WebM", &mp4),
            ("aac libvpx-vp9", "a.mp4", "libx264 encoder, which MP4", gif),
        ] {
            // A description may name another encoder, as that of libx264rgb does.
            let script = format!(r"printf ' V....D %-20s libx264 H.264\r\n' {encoders}");
            let said = refusal(&script, video);
            let expected = format!("ffmpeg has no {missing} needs help: name {instead}");
            assert!(said.ends_with(&expected), "{said}");
        }
    }

    #[test]
    fn an_ffmpeg_that_cannot_start_is_quoted_before_the_run() {
        let said = refusal("echo 'cannot load libavcodec' >&2; exit 127", "a.mp4");
        assert!(
            said.ends_with("ffmpeg failed (exit status: 127): cannot load libavcodec"),
            "{said}"
        );
    }
}
