//! `mechanik replay`, and the files that it writes.

use std::{io::Cursor, process::Command};

use crate::support::Scratch;

/// 100 m, which take 5 s at the 72 km/h of `RUN`.
const ROUTE: &str =
    "'z_p 4000 0 0 60\n'z_s 6000 0 0 1\n'z_s 8000 0 0 0\n'sem 20000 300 -240 0 5 4 3\n";
const RUN: &str = "0s speed 72\n";

fn short_run() -> Scratch {
    let scratch = Scratch::with_route(ROUTE);
    scratch.write("a.run", RUN);
    scratch
}

#[test]
fn the_demo_is_driven_with_no_penalty_by_each_brake_model_and_from_cold() {
    let scratch = Scratch::with_demo();
    for flags in
        ["", "--brake-model simple", "--brake-model auto", "--air-state cold", "--train goods"]
    {
        let run = scratch.ok(&format!("replay demo --strict --format json {flags}")).json();
        let stops =
            run["events"].as_array().unwrap().iter().filter(|event| event["kind"] == "stop");
        assert!(run["penalty_points"] == 0.0 && stops.count() >= 2, "{flags}");
    }
}

#[test]
fn the_log_has_events_then_penalties_then_the_result() {
    insta::assert_snapshot!(short_run().ok("replay . --run a.run"));
}

#[test]
fn strict_fails_after_the_outputs_are_written() {
    let scratch = short_run();
    let output = scratch.run("replay . --run a.run --strict --format json --record b.run");
    // 12 km/h too fast for 4 s, and no horn.
    assert_eq!((output.code, output.json()["penalty_points"].as_f64()), (1, Some(148.0)));
    assert_eq!(scratch.ok("replay . --run b.run --format json").stdout, output.stdout);
}

#[test]
fn mistakes_in_run_and_rules_files_are_pointed_at() {
    let scratch = short_run();
    scratch.write("bad.run", "0s power 3\n600m hron\n");
    scratch.write("bad.toml", "[penalties]\nmissed_horn = 5\n");
    let said =
        ["--run bad.run", "--rules bad.toml"].map(|flag| scratch.run(&format!("replay . {flag}")));
    insta::assert_snapshot!(format!("{}\n{}", said[0], said[1]));
}

#[test]
fn bad_requests_are_refused_before_anything_is_written() {
    let scratch = short_run();
    for (flags, words) in [
        ("--from 101", "off the route"),
        ("--from 50 --until 40", "cannot end at"),
        ("--video a.avi", "a.avi"),
        ("--report no/such/a.html", "a.html"),
        ("--report trasa.dat", "trasa.dat"),
        ("--run a.run --record a.run", "named twice"),
        ("--speedup 0", "--speedup"),
        ("--train tram", "`en57`, `goods`"),
    ] {
        scratch.fails(&format!("replay . --trace t.csv {flags}"), 2, words);
    }
    assert_eq!(scratch.list("."), ["a.run", "trasa.dat"]);
}

#[test]
fn the_trace_has_a_row_for_each_step() {
    let trace = short_run().ok("replay . --run a.run --trace -").stdout;
    let rows: Vec<&str> = trace.lines().collect();
    assert!(rows[0].starts_with("time_s,at_m,speed_kmh,limit_kmh,power,brake,pipe_bar_1,"));
    assert!(rows[0].ends_with(",pipe_bar_3,cylinder_bar_3"));
    assert_eq!(rows.len(), 1 + 101);
    assert!(rows[1 + 30].starts_with("1.5,30,72,60,0,0,"), "{}", rows[31]);
}

#[test]
fn raw_frames_and_png_frames_are_the_views_at_their_times() {
    let scratch = short_run();
    let film = "replay . --run a.run --size 64x40 --fps 4 --speedup 2 --no-hud --video";
    let raw = scratch.ok(&format!("{film} -"));
    assert!(raw.stderr.contains("finished"));
    let frames: Vec<&[u8]> = raw.bytes.chunks(64 * 40 * 4).collect();
    assert_eq!(frames.len(), 10);

    scratch.ok(&format!("{film} frames"));
    scratch.ok("render . --size 64x40 --at 90 --time 2.25 -o last.png");
    let last = scratch.path("frames").join(&scratch.list("frames")[9]);
    for picture in [last, scratch.path("last.png")] {
        assert!(image::open(picture).unwrap().to_rgba8().as_raw() == frames[9]);
    }
}

#[test]
fn a_held_semaphore_clears_in_the_video() {
    let scratch = Scratch::with_route("'sem 1000 -80 -240 0 5 5 1");
    scratch.write("a.run", "20s stall");
    let raw = scratch.ok("replay . --run a.run --size 64x64 --fps 1 --no-hud --video -").bytes;
    let frames: Vec<&[u8]> = raw.chunks(64 * 64 * 4).collect();
    let changes: Vec<usize> =
        (1..20).filter(|&second| frames[second] != frames[second - 1]).collect();
    assert_eq!(changes, [15]);
}

#[test]
fn a_gif_lasts_as_long_as_the_run() {
    let scratch = short_run();
    scratch.ok("replay . --run a.run --fps 3 --video a.gif");
    let mut gif = gif::Decoder::new(Cursor::new(scratch.read("a.gif"))).unwrap();
    let mut centiseconds = 0;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        centiseconds += frame.delay;
    }
    assert_eq!((gif.width(), gif.height(), centiseconds), (384, 216, 500));
}

#[test]
fn a_missing_ffmpeg_is_named() {
    let scratch = short_run();
    let output = scratch.command("replay . --video a.mp4").env("PATH", "").output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("ffmpeg")
    );
    assert_eq!(scratch.list("."), ["a.run", "trasa.dat"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn mp4_and_webm_have_every_frame_and_the_sound() {
    let scratch = short_run();
    for name in ["a.mp4", "a.webm"] {
        scratch.ok(&format!("replay . --run a.run --size 161x91 --fps 10 --video {name}"));
        let flags =
            "-v error -count_frames -of json -show_entries stream=codec_type,nb_read_frames";
        let probe = Command::new("ffprobe").args(flags.split(' ')).arg(scratch.path(name)).output();
        let probe: serde_json::Value = serde_json::from_slice(&probe.unwrap().stdout).unwrap();
        assert_eq!(probe["streams"][0]["nb_read_frames"], "50", "{name}");
        assert_eq!(probe["streams"][1]["codec_type"], "audio", "{name}");
    }
}

/// One second of a 100 Hz square wave at half of full scale.
fn hum(bits_per_sample: u16, sample_rate: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate, bits_per_sample, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut wav = hound::WavWriter::new(&mut file, spec).unwrap();
    for sample in 0..sample_rate {
        let sign = if (sample * 200 / sample_rate).is_multiple_of(2) { 1 } else { -1 };
        wav.write_sample(sign << (bits_per_sample - 2)).unwrap();
    }
    wav.finalize().unwrap();
    file.into_inner()
}

#[test]
fn sounds_have_their_volume_their_loop_and_their_pitch() {
    // At 120 km/h: once at full volume; from 2 s looped at half, following the speed; silence from 4 s.
    let scratch = Scratch::with_route(
        "'z_d 0 0 0 0 5 0 0 128\n'z_d 13333 0 0 0 5 1 1 64\n'z_d 26667 0 0 -1 5 0 0 0\n'z_p 33334 0 0 9",
    );
    scratch.write("dzwieki.dat", "0 hum.wav");
    scratch.write("a.run", "0s speed 120");
    for (bits, rate_hz) in [(8, 8000), (16, 44_100)] {
        scratch.write("hum.wav", hum(bits, rate_hz));
        scratch.ok("replay . --run a.run --audio a.wav");
        let mut wav = hound::WavReader::open(scratch.path("a.wav")).unwrap();
        let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
        // The loudness in hundredths of full scale, and the pitch to 10 Hz, in the middle half of each second.
        let heard = samples.chunks_exact(22_050).map(|second| {
            let middle = &second[5512..16_537];
            let rises = middle.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
            (
                (f64::from(*middle.iter().max().unwrap()) / 327.67 * 2.0).round() / 2.0,
                (rises + 2) / 5 * 10,
            )
        });
        // The mix leaves room by halving everything.
        let expected = [(25.0, 100), (0.0, 0), (12.5, 200), (12.5, 200), (0.0, 0)];
        assert_eq!(heard.collect::<Vec<_>>(), expected, "{bits} bits");
    }
}

#[test]
fn the_report_stands_alone_and_keeps_text_as_text() {
    let scratch = Scratch::with_route(ROUTE.replacen('\n', " // <script>x</script>\n", 1));
    scratch.write("a.run", "0s say <img src=x>\n0s speed 72");
    let page = scratch.ok("replay . --run a.run --report -").stdout;
    assert!(page.contains("&lt;script&gt;x") && page.contains("&lt;img src=x&gt;"));
    assert!(!page.contains("<script") && page.contains("missed-horn"));
    assert_eq!([page.matches(" src=\"").count(), page.matches(" src=\"data:").count()], [1, 1]);
}

#[test]
fn actions_that_never_came_due_are_counted() {
    let scratch = short_run();
    scratch.write("long.run", "0s speed 72\n5km horn\n+1s horn");
    assert!(scratch.ok("replay . --run long.run").stderr.contains("last 2 actions"));
}

#[test]
fn lines_that_cannot_act_are_warned_of() {
    let scratch = short_run();
    for (text, words) in [
        ("0s auto\n5km horn", "last 1 action"),
        ("0s independent 2\n0s speed 72", "EN57 has no \"mvt\""),
    ] {
        scratch.write("b.run", text);
        let said = scratch.ok("replay . --run b.run --acknowledge").stderr;
        assert!(said.contains(words) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_brake_pipe_that_ends_for_want_of_a_hose_is_warned_of() {
    let scratch = short_run();
    for (locomotive, last, expected) in [
        ("", "couplings = ['mt']", Some((4, 3))),
        ("couplings = ['mvt']", "", Some((1, 1))),
        ("couplings = ['TM', 'mvt']", "couplings = ['tm', 'other']", None),
        ("closed_rear_cocks = ['tm']", "couplings = []", None),
    ] {
        let text = format!(
            "name = 'Local'\n[[vehicles]]\npower_kw = 3000\ntractive_force_kn = 300\n\
             compressor_l_per_min = 6000\nmain_reservoir_l = 1000\n{locomotive}\n\
             [[vehicles]]\ncount = 2\n[[vehicles]]\n{last}"
        );
        scratch.write("t.toml", &text);
        let expected = expected.map(|(vehicle, reached)| {
            format!(
                "warning: vehicle {vehicle} of Local has no \"tm\" among its couplings, so the \
                 brake pipe reaches only {reached} of its 4 vehicles"
            )
        });
        for command in ["replay . --run a.run --train t.toml", "validate . --train t.toml"] {
            let said = scratch.ok(command).stderr;
            assert_eq!(said.lines().find(|line| line.contains("\"tm\"")), expected.as_deref());
        }
    }
}

#[test]
fn acknowledge_keeps_a_run_going_past_a_magnet() {
    let scratch = Scratch::with_route("'z_shp 2000 0 0 1\n'z_p 40000 0 0 110");
    scratch.write("a.run", RUN);
    assert_eq!(scratch.run("replay . --run a.run --strict").code, 1);
    scratch.ok("replay . --run a.run --strict --acknowledge");
}

#[test]
fn the_trace_gains_a_last_column_for_the_independent_brake() {
    let scratch = short_run();
    scratch.write("b.run", "0s independent 3\n0s stall");
    let trace = scratch.ok("replay . --run b.run --train goods --trace -").stdout;
    let ends: Vec<_> = trace.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(ends, ["independent", "3"]);
}

#[test]
fn a_stalled_runs_film_and_sound_end_five_seconds_after_the_stop() {
    let scratch = short_run();
    scratch.write("b.run", "0s speed 72\n2s speed 0");
    let film = scratch.ok("replay . --run b.run --size 16x16 --fps 2 --video - --audio a.wav");
    assert!(film.stderr.contains("stalled: 0.040 km in 10:02"), "{}", film.stderr);
    assert_eq!(film.bytes.len(), 7 * 2 * 16 * 16 * 4);
    assert_eq!(hound::WavReader::open(scratch.path("a.wav")).unwrap().duration(), 7 * 22_050);
}

#[test]
fn a_station_is_named_in_the_log_the_json_the_report_and_the_video() {
    // `Łąki <i>` in code page 852.
    let zone = b"'z_z 2000 0 0 1 // station: \x9d\xa5ki <i>\r\n'z_z 4000 0 0 0\r\n'z_p 6000 0 0 80";
    let scratch = Scratch::with_route(zone);
    scratch.write("a.run", RUN);
    let replay =
        |flags: &str| scratch.ok(&format!("replay . --run a.run --encoding cp852 {flags}"));
    assert!(replay("").stdout.contains("missed-stop at Łąki <i>"));
    let run = replay("--format json").json();
    assert_eq!([&run["penalties"][0]["station"], &run["events"][2]["station"]], ["Łąki <i>"; 2]);
    assert!(run["events"][0].get("station").is_none());
    let page = replay("--report -").stdout;
    assert!(page.contains("Łąki &lt;i&gt;, passed without stopping") && !page.contains("<i>"));

    // On the way in, in the zone, and past it.
    let film = || replay("--size 320x100 --fps 1 --speedup 0.7 --video -").bytes;
    let named = film();
    for other in ["", "// station: ??ki <i>"] {
        scratch.write(
            "trasa.dat",
            format!("'z_z 2000 0 0 1 {other}\n'z_z 4000 0 0 0\n'z_p 6000 0 0 80"),
        );
        let other = film();
        let frames = named.chunks(320 * 100 * 4).zip(other.chunks(320 * 100 * 4));
        assert_eq!(frames.map(|(a, b)| a != b).collect::<Vec<_>>(), [true, true, false]);
    }
}
