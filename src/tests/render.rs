//! `mechanik render`

use crate::{
    pictures::{BLUE, RED, UNUSED_POINTS, WALL, render, studio},
    support::Scratch,
};

fn wall(corners: &str, texture: u32) -> String {
    format!("#t {corners} {UNUSED_POINTS} 1 1 1 100 {texture} 16 3\n")
}

#[test]
fn a_wall_covers_the_pixels_that_the_camera_says() {
    // At 90° and 100 pixels across, a metre at 10 m is 5 pixels.
    let picture = render(&studio(&wall(WALL, 0)), "--size 100x60 --fov 90");
    for (x, y, pixel) in picture.enumerate_pixels() {
        assert_eq!(pixel.0 == RED, (40..60).contains(&x) && (20..40).contains(&y), "{x},{y}");
    }
}

#[test]
fn the_nearer_face_wins_then_the_later_and_in_paint_order_always_the_later() {
    let centre = |second: &str, flags: &str| {
        let scratch = studio(&(wall(WALL, 0) + &wall(second, 1)));
        render(&scratch, &format!("--size 9x9 {flags}"))[(4, 4)].0
    };
    let behind = WALL.replace("2000", "2001");
    assert_eq!(centre(&behind, ""), RED);
    assert_eq!(centre(WALL, ""), BLUE);
    assert_eq!(centre(&behind, "--order paint"), BLUE);
    assert_ne!(centre(WALL, "--distance 9.9"), BLUE);
}

#[test]
fn km_500_looks_the_same_as_the_start() {
    let view = |km: u64| {
        let corners = "-400 400 -2000 -400 400 8000 400 400 8000 400 400 -2000";
        let route =
            format!("#t_p {km} 4 {corners} {UNUSED_POINTS} 1 1 1 7 2 6\n's {km} 9 0 2000 9 2");
        render(&studio(&route), &format!("--size 320x200 --at {}u", km + 131))
    };
    assert!(view(0) == view(100_000_000));
}

#[test]
fn a_flashing_lamp_follows_the_clock() {
    let [flashing, steady, dark] =
        ["5 4", "5 5", "0 0"].map(|codes| studio(&format!("'sem 0 -80 -140 600 {codes} 3")));
    let at = |scratch, time_s: f64| render(scratch, &format!("--size 96x64 --time {time_s}"));
    assert!(at(&steady, 0.0) != at(&dark, 0.0));
    assert!(at(&flashing, 3.2) == at(&steady, 0.0) && at(&flashing, 3.7) == at(&dark, 0.0));
}

#[test]
fn a_pixel_leads_to_its_line_and_a_line_to_its_outline() {
    let scratch = studio(&format!("// a wall\n{}'s 0 -900 0 2000 5 1\n", wall(WALL, 0)));
    let pick = |pixel: &str| scratch.ok(&format!("render . --size 100x60 --fov 90 --pick {pixel}"));
    assert!(pick("50,30").stdout.contains("trasa.dat:2: #t 0 4"));
    assert!(pick("29,31").stdout.contains("trasa.dat:3: 's 0 -900"));
    assert!(pick("0,0").stdout.starts_with("nothing"));

    let plain = render(&scratch, "--size 100x60 --fov 90");
    let outlined = render(&scratch, "--size 100x60 --fov 90 --at 0 --line 2");
    assert!(outlined[(40, 30)] != plain[(40, 30)] && outlined[(50, 30)].0 == RED);
    scratch.fails("render . --line 1 -o x.png", 2, "no record on line 1");
}

#[test]
fn a_sheet_holds_each_view() {
    let scratch = studio(&wall(WALL, 2));
    let sheet = render(&scratch, "--size 80x50 --at 0,5");
    assert!(sheet == render(&scratch, "--size 80x50 --every 5"));
    // Tiles stand 6 pixels apart.
    let second = image::imageops::crop_imm(&sheet, 6 + 80 + 6, 6, 80, 50).to_image();
    assert!(second == render(&scratch, "--size 80x50 --at 5"));
}

#[test]
fn a_list_that_looks_like_a_decimal_comma_gets_a_warning() {
    let scratch = Scratch::with_route("'z_p 600000 0 0 40\n");
    let said = |at: &str| scratch.ok(&format!("render . --size 8x8 --at {at} -o x.png")).stderr;
    assert!(said("1,2km").contains("for one, write 1.2km"));
    assert!(said("850,5").contains("for one, write 850.5"));
    for list in ["5,850", "1m,2km", "100,1.2km", "0,1,2km", "1.2km"] {
        assert_eq!(said(list), "", "{list}");
    }
}

#[test]
fn a_map_says_when_it_leaves_something_out() {
    let is_crowded = |gap_units: u32| {
        let signals: String =
            (1..=3).map(|n| format!("'sem {} 300 -240 0 5 5 3\n", n * gap_units)).collect();
        let scratch = Scratch::with_route(&(signals + "'z_shp 1000000 0 0 1\n"));
        scratch.ok("render . --map -o -").stdout.contains("no room")
    };
    // A pixel is about 5 m here, and the three labels share two lines.
    assert!(is_crowded(4000) && !is_crowded(100_000));
}

#[test]
fn the_map_and_the_signal_sheet_have_every_semaphore() {
    let scratch = Scratch::with_demo();
    let map = scratch.ok("render demo --map -o -").stdout;
    for label in ["S10 held", "S3", "S8", "S13a", "S6 held", "S2", "S4", "S13", "S1"] {
        assert!(map.contains(&format!(">{label}<")), "{label}");
    }
    assert!(!map.contains("no room"));
    // Nine tiles, three each way, each with a caption 36 pixels high.
    let sheet = scratch.ok("render demo --signals --size 100x50 -o -").bytes;
    let sheet = image::load_from_memory(&sheet).unwrap();
    assert_eq!((sheet.width(), sheet.height()), (6 + 3 * 106, 6 + 3 * 92));
}

#[test]
fn any_thread_count_gives_the_same_file() {
    let scratch = Scratch::with_demo();
    let [one, five] = ["1", "5"].map(|threads| {
        let mut command = scratch.command("render demo --at 2.5km --size 333x201 -o -");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    });
    assert!(one.starts_with(b"\x89PNG") && one == five);
}

#[test]
fn a_broken_bitmap_is_named_and_drawn_as_the_placeholder() {
    let scratch = studio(&wall(WALL, 0));
    scratch.write("0.bmp", &scratch.read("0.bmp")[..40]);
    assert!(scratch.ok("render . --size 8x8 -o x.png").stderr.contains("0.bmp"));
    assert!(render(&scratch, "--size 64x64") == render(&studio(&wall(WALL, 7)), "--size 64x64"));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let scratch = Scratch::with_route("'s 2000 0 0 0 1 0\n's 0 oops\n");
    for (flags, code, words) in [
        ("--at 11", 2, "off the route"),
        ("--at -1", 2, "off the route"),
        ("--size 0x10", 2, "at least one pixel"),
        ("--size 16385x10", 2, "past the limit"),
        ("--fov 180", 2, "field of view"),
        ("--every 0", 2, "more than 0"),
        ("--every 0.00001", 2, "take fewer"),
        ("--signals", 2, "no semaphore"),
        ("--pick 1280,0", 2, "outside a picture"),
        ("--strict", 1, "oops"),
    ] {
        scratch.fails(&format!("render . -o out.png {flags}"), code, words);
    }
    scratch.fails("render . -o no/such/out.png", 2, "out.png");
    assert_eq!(scratch.list("."), ["trasa.dat"]);
}

#[test]
fn a_map_of_a_stretch_has_only_that_and_names_its_station() {
    let scratch = Scratch::with_demo();
    let map = scratch.ok("render demo --map --from 2km --until 3km -o -").stdout;
    assert!(map.contains("2.000 km to 3.000 km of 5.616 km, 2 semaphores, 1 stop zone"));
    let has = |label: &str| map.matches(&format!(">{label}<")).count();
    assert_eq!(
        ["S13a", "S6 held", "S8", "S2", "Borki", "Lipowo", "1 km"].map(has),
        [1, 1, 0, 0, 2, 0, 0]
    );
    scratch.fails("render demo --map --from 3km --until 2km -o -", 2, "cannot end at");
    scratch.fails("render demo --from 3km -o a.png", 2, "--map");
    scratch.fails("render demo --map -o a.jpg", 2, "should end in .svg");
    // Four tiles, at 1,000 to 1,300 m.
    let sheet = |flags| scratch.ok(&format!("render demo --size 40x20 {flags} -o -")).bytes;
    assert!(sheet("--every 100 --from 1km --until 1.4km") == sheet("--at 1000,1100,1200,1300"));
}

#[test]
fn a_stations_name_stays_text_in_the_map() {
    let scratch = Scratch::with_route("'z_z 0 0 0 1 // station: <b>&\n'z_z 0 0 9000 0");
    let map = scratch.ok("render . --map -o -").stdout;
    assert!(map.contains(">&lt;b&gt;&amp;<") && !map.contains("<b>"));
}

#[test]
fn with_stand_ins_the_demo_without_its_bitmaps_looks_much_the_same() {
    let scratch = Scratch::with_demo();
    scratch.write("bare/trasa.dat", scratch.read("demo/trasa.dat"));
    scratch.write("bare/obloczki.bmp", scratch.read("demo/obloczki.bmp"));
    scratch
        .write("bare/tekstury.dat", (0..42).map(|n| format!("{n} x{n}.bmp\n")).collect::<String>());
    let run =
        |words: &str| scratch.ok(&format!("render {words} --size 96x54 --at 0,800,2370,3165 -o -"));
    let (real, plain, guessed) = (run("demo"), run("bare"), run("bare --stand-ins"));
    assert!(plain.stderr.contains("--stand-ins") && guessed.stderr.contains("track       x0.bmp"));
    assert!(run("demo --stand-ins").bytes == real.bytes);
    let pixels = |png: &[u8]| image::load_from_memory(png).unwrap().into_rgb8().into_raw();
    let error = |png: &[u8]| {
        let pairs = pixels(png).into_iter().zip(pixels(&real.bytes));
        pairs.map(|(a, b)| u64::from(a.abs_diff(b))).sum::<u64>()
    };
    assert!(4 * error(&guessed.bytes) < error(&plain.bytes));
}
