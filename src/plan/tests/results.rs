//! What a plan gives.

use glam::DVec3;

use super::{build, build_with, example, plan};
use crate::{
    DrawOrder, EventKind, Position, ReplayOptions, Route, Size, Tag, TextFile, ValidateOptions,
    View,
    plan::{draw::art, model::keys},
    raster::BARE_GROUND,
    syntax::{Body, SectionKind},
    world::Pose,
};

pub(super) fn limits(route: &Route) -> Vec<(i64, f64)> {
    route
        .world()
        .limits()
        .iter()
        .map(|limit| (limit.at.metres().round() as i64, limit.speed_kmh))
        .collect()
}

pub(super) fn places_m(route: &Route, tag: Tag) -> Vec<i64> {
    let records = route.records().iter().filter(|record| record.tag() == tag);
    records.map(|record| route.position_of(record).metres().round() as i64).collect()
}

#[test]
fn the_example_has_no_finding_and_stops_at_five_named_stations() {
    let route = example();
    assert_eq!(route.length().metres().round(), 12_004.0);
    let report = route.validate(&ValidateOptions::default());
    assert!(
        report.findings().is_empty(),
        "{:#?}",
        report.findings().iter().map(|it| (it.rule, it.line)).collect::<Vec<_>>()
    );
    let world = route.world();
    let names: Vec<_> = world
        .sections
        .of_kind(SectionKind::StopZone)
        .map(|zone| world.station_name(zone).unwrap())
        .collect();
    assert_eq!(names, ["Łąki Wielkie", "Borki", "Świerkowa Góra", "Nad Jeziorem", "Żabieniec"]);
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(run.is_clean());
    assert_eq!(run.events.iter().filter(|event| event.kind == EventKind::Stop).count(), 4);
    assert_eq!(
        example().game_files().unwrap().into_iter().map(|it| it.bytes).collect::<Vec<_>>(),
        route.game_files().unwrap().into_iter().map(|it| it.bytes).collect::<Vec<_>>()
    );
}

#[test]
fn the_example_has_no_hole_and_paints_as_it_is_drawn_by_depth() {
    let (route, size) = (example(), Size { width: 320, height: 180 });
    let mut renderer = route.renderer();
    for at_m in (0..11_900).step_by(97) {
        let [depth, paint] = [DrawOrder::Depth, DrawOrder::Paint].map(|order| {
            let view = View { size, order, ..View::default() };
            renderer.render(Position::from_metres(f64::from(at_m)), &view).unwrap()
        });
        let [depth, paint] = [depth.rgba(), paint.rgba()].map(|bytes| bytes.as_chunks::<4>().0);
        // The rows just under the horizon look past the distance that is drawn, most over low land.
        assert!(!depth[93 * 320..].contains(&BARE_GROUND), "a hole at {at_m} m");
        let differing = depth.iter().zip(paint).filter(|(a, b)| a != b).count();
        assert!(differing < depth.len() / 200, "{differing} pixels differ at {at_m} m");
    }
}

#[test]
fn a_curves_limit_follows_its_radius_and_is_restored_after_a_semaphore() {
    let curve = "curve_deg = 90; radius_m = 400; things = [{ at_m = 300, kind = 'semaphore' }]";
    let route =
        build(&plan("block_m = 5000", &["straight_m = 1000", curve, "straight_m = 1000"])).unwrap();
    // 4.3 × √400 is 86, and the curve is 628 m long.
    let top = f64::INFINITY;
    assert_eq!(
        limits(&route),
        [(0, 100.0), (1000, 80.0), (1300, top), (1300, 80.0), (1628, 100.0), (2598, 0.0)]
    );
    assert_eq!(places_m(&route, Tag::Magnet), [1100, 2398]);
}

#[test]
fn a_limit_does_not_rise_further_than_the_next_one_can_be_braked_for() {
    let things = "things = [{ at_m = 1000, kind = 'limit', kmh = 40, length_m = 100 }, { at_m = 1250, kind = 'limit', kmh = 20, length_m = 100 }]";
    let route = build(&plan("block_m = 5000", &[&format!("straight_m = 3000;{things}")])).unwrap();
    // An EN57 stops from 60 km/h in about 155 m.
    assert_eq!(
        limits(&route)[..5],
        [(0, 100.0), (1000, 40.0), (1100, 50.0), (1250, 20.0), (1350, 100.0)]
    );
}

#[test]
fn the_block_is_even_and_works_round_a_semaphore_of_the_plans_own() {
    let route = build(&plan(
        "block_m = 1000",
        &["straight_m = 4030; things = [{ at_m = 1600, kind = 'semaphore' }]"],
    ))
    .unwrap();
    assert_eq!(places_m(&route, Tag::Semaphore), [800, 1600, 2400, 3200, 4000]);
    let names: Vec<_> = route.signals().iter().map(|signal| signal.aspect().name()).collect();
    assert_eq!(names, ["S2", "S2", "S2", "S5", "S1"]);
}

#[test]
fn a_loop_takes_the_train_aside_at_40_and_back() {
    let route = build(&plan(
        "",
        &["straight_m = 1000", "station = 'A'; length_m = 500; loop = true", "straight_m = 900"],
    ))
    .unwrap();
    let aside_m = |at_m| route.world().path.pose(Position::from_metres(at_m)).place.x / 200.0;
    assert_eq!(
        [1000.0, 1250.0, 1500.0].map(|at_m| (aside_m(at_m) * 10.0).round()),
        [0.0, 45.0, 0.0]
    );
    let run = route.replay(&ReplayOptions::default()).unwrap();
    assert!(
        run.events
            .iter()
            .all(|event| !(1000.0..1499.0).contains(&event.at_m) || event.speed_kmh <= 40.0)
    );
    assert_eq!(
        route.signals().iter().map(|it| it.aspect().name()).collect::<Vec<_>>(),
        ["S13", "S13", "S1"]
    );
}

#[test]
fn an_edit_leaves_the_scenery_of_other_stretches_as_it_was() {
    let stretches = [
        "station = 'A'",
        "curve_deg = 20; radius_m = 900",
        "straight_m = 800; scenery = 'town'",
        "straight_m = 700; scenery = 'forest'",
        "straight_m = 1200",
    ];
    // Trees and buildings, each as seen from the line's end. Boards follow the limits, which may change.
    let scenery = |stretches: &[&str]| -> Vec<(i64, DVec3)> {
        let route = build(&plan("tracks = 2", stretches)).unwrap();
        let (world, end) = (route.world(), route.world().path.pose(route.length()));
        let faces = world.faces.iter().flat_map(|it| it.corners.iter().map(|&at| (it.texture, at)));
        let sprites = world.sprites.iter().map(|it| (it.texture, it.top_left));
        // Later pictures are numbered as they are needed, so a picture is known by its pixels.
        let pixels = |id: crate::syntax::TextureId| {
            let picture = route.textures().picture(id);
            let diagonal =
                (0..picture.width.min(picture.height)).flat_map(|it| picture.rgba(it, it));
            diagonal.map(i64::from).sum::<i64>()
        };
        let all = faces.chain(sprites.filter(|it| it.0.0 < 80)).map(|(id, at)| (pixels(id), at));
        let seen = all.map(|(id, at)| (id, (end.local(Pose::plan_of(at)) / 200.0).extend(at.y)));
        seen.filter(|(_, at)| at.y > -2640.0).collect()
    };
    let before = scenery(&stretches);
    assert!(before.len() > 500);
    for edited in [
        [&["station = 'A'", "straight_m = 700"], &stretches[1..]].concat(),
        [&["station = 'A'", "curve_deg = 20; radius_m = 600"], &stretches[2..]].concat(),
        [&stretches[1..2], &stretches[..1], &stretches[2..]].concat(),
        stretches[1..].to_vec(),
    ] {
        let after = scenery(&edited);
        // Corners are compared, since rounding decides whether a roof is written as two triangles.
        for (these, those) in [(&after, &before), (&before, &after)] {
            let is_alone = |it: &&(i64, DVec3)| {
                !those.iter().any(|other| other.0 == it.0 && other.1.distance(it.1) < 0.1)
            };
            assert_eq!(
                these.iter().filter(|it| it.1.y > -2639.0).find(is_alone),
                None,
                "{edited:?}"
            );
        }
    }
}

#[test]
fn a_part_follows_the_curve_and_its_numbers_come_from_the_plan() {
    let bitmap = art::BUSH.bytes;
    let wav = art::SOUNDS[1].1;
    let files: [(&str, &[u8]); 3] = [
        ("p.txt", b"'s 900 2000 0 0 1 120\n'z_d 900 0 0 12 5 0 0 99"),
        ("Art/B.bmp", bitmap),
        ("s.wav", wav),
    ];
    let curve = "curve_deg = 90; radius_m = 400; things = [{ at_m = 100, kind = 'part', file = 'p.txt', every_m = 200 }]";
    let route = build_with(
        &plan("scenery = 'none';[textures];120 = 'art/b.bmp';[sounds];12 = 's.wav'", &[curve]),
        &files,
    )
    .unwrap();
    let sprites = route.world().sprites.iter().filter(|sprite| sprite.texture.0 == 120);
    // The curve's centre is 400 m to the right of the start, and the sprite is 10 m inside.
    let radii_m: Vec<f64> =
        sprites.map(|sprite| (sprite.top_left.x - 400.0).hypot(sprite.top_left.z)).collect();
    assert!(
        radii_m.len() == 3 && radii_m.iter().all(|radius_m| (radius_m - 390.0).abs() < 0.05),
        "{radii_m:?}"
    );
    let list = |file| String::from_utf8(route.file_bytes(file).unwrap()).unwrap();
    assert!(
        list(TextFile::Textures).contains("120 b.bmp\r\n")
            && list(TextFile::Sounds).contains("12 s.wav\r\n")
    );
}

#[test]
fn a_row_leaves_a_gap_at_a_river() {
    let things = "things = [{ at_m = 290, kind = 'bridge' }, { at_m = 100, kind = 'part', file = 'p.txt', every_m = 100 }, \
        { at_m = 100, kind = 'building', beside_m = -20, every_m = 100, texture = 'works' }]";
    let text = plan("scenery = 'none'", &[&format!("straight_m = 490;{things}")]);
    let route = build_with(&text, &[("p.txt", b"'s 0 3000 0 0 1 59")]).unwrap();
    let trees =
        route.world().sprites.iter().filter(|it| it.texture.0 == 59).map(|it| -it.top_left.z);
    assert_eq!(trees.collect::<Vec<_>>(), [100.0, 200.0, 400.0]);
    let ends =
        route.world().faces.iter().filter(|it| it.texture.0 == 48).map(|it| -it.corners[0].z);
    assert_eq!(ends.collect::<Vec<_>>(), [112.0, 100.0, 212.0, 200.0, 412.0, 400.0]);
}

#[test]
fn roofs_and_decks_are_whole_in_a_curve() {
    let things = "things = [{ at_m = 150, kind = 'overbridge' }, { at_m = 300, kind = 'building', size_m = [20, 10, 30] }]";
    let route =
        build(&plan("scenery = 'none'", &[&format!("curve_deg = 30;radius_m = 2000;{things}")]))
            .unwrap();
    let is_at = |height_m: f64| {
        route
            .world()
            .faces
            .iter()
            .any(|face| face.corners.iter().all(|it| (it.y - height_m).abs() < 0.01))
    };
    assert!(is_at(6.6) && is_at(30.0));
}

#[test]
fn boards_that_crowd_at_the_start_all_stand() {
    let things = "things = [{ at_m = 6, kind = 'limit', kmh = 20, length_m = 14 }]";
    let route = build(&plan("", &[&format!("straight_m = 1000;{things}")])).unwrap();
    let list = String::from_utf8(route.file_bytes(TextFile::Textures).unwrap()).unwrap();
    let boards = route.world().sprites.iter().filter_map(|sprite| {
        let entry = format!("{} v", sprite.texture.0);
        let file = list.lines().find_map(|line| line.strip_prefix(&entry))?;
        Some((route.world().position_at(sprite.km, sprite.top_left).metres(), file))
    });
    let mut boards: Vec<_> = boards.collect();
    boards.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The first stands halfway to the second, where the driver can see it.
    assert_eq!(boards, [(3.0, "100.bmp"), (6.0, "20.bmp"), (20.0, "100.bmp")]);
}

#[test]
fn a_loop_that_ends_leaves_the_others_playing() {
    let things = "things = [{ at_m = 100, kind = 'sound', file = 's.wav', loop = true, length_m = 500 }, { at_m = 300, kind = 'crossing' }]";
    let route = build_with(
        &plan("", &[&format!("straight_m = 1000;{things}")]),
        &[("s.wav", art::SOUNDS[1].1)],
    )
    .unwrap();
    let sounds = route.markers().iter().filter_map(|marker| {
        match &route.records()[marker.record_index()].body {
            Body::Sound { sound, .. } => Some((marker.position().metres() as i64, sound.id.0)),
            _ => None,
        }
    });
    assert_eq!(
        sounds.collect::<Vec<_>>(),
        [(0, 0), (100, 10), (226, 2), (353, -1), (353, 0), (353, 10), (600, -1), (600, 0)]
    );
}

#[test]
fn a_replaced_picture_has_the_size_of_the_built_in_one() {
    let sky = art::SKY.bytes;
    let route = build_with(
        &plan("[textures];track = 'big.bmp'", &["straight_m = 200"]),
        &[("big.bmp", sky)],
    )
    .unwrap();
    let track = route.textures().picture(crate::syntax::TextureId(0));
    assert_eq!((track.width, track.height), (128, 64));
    assert!(track.mean_rgb()[2] > 200, "it is the sky's blue");
}

#[test]
fn the_docs_list_every_key_and_every_built_in_picture() {
    let page = include_str!("../../../docs/plan.md");
    let keys = [
        keys::OF_PLAN,
        keys::OF_ORIGIN,
        keys::OF_SCENERIES,
        &keys::OF_STRETCHES.concat(),
        &keys::OF_THINGS.concat(),
    ]
    .concat();
    for key in keys {
        assert!(
            [format!("`{}`", key.name), format!("[{}]", key.name)]
                .iter()
                .any(|name| page.contains(name)),
            "{}",
            key.name
        );
    }
    for art in art::NUMBERED.iter().filter(|art| (0..80).contains(&art.id.0)) {
        assert!(page.contains(&format!("{} {}", art.id.0, art.name)), "{}", art.name);
    }
}

#[test]
fn a_stations_name_comes_back_whole_from_the_built_files_and_from_a_module() {
    let names = [
        "A // B",
        "//",
        "/A/",
        "\"A\"",
        "\"A\" // \"B\"",
        "\"",
        "A  B",
        "A // station: B",
        "<b>&amp;",
        "v100.bmp",
        "Łódź – „Żabieniec”",
        "Київ",
    ];
    let stations = names.map(|name| format!("[[line]]\nstation = '{name}'\n"));
    let built = build(&format!("scenery = 'none'\n{}", stations.concat())).unwrap();
    let names_of = |route: &Route| -> Vec<String> {
        route.stop_zones().map(|(_, name)| name.unwrap().to_owned()).collect()
    };
    let route = Route::from_bytes(built.file_bytes(TextFile::Route).unwrap()).unwrap();
    assert_eq!(names_of(&route), names);
    // The first stop zone is cut in two.
    assert_eq!(names_of(&route.module(Some(Position::from_metres(50.0)), None).unwrap()), names);
    // Each name has a board of its own, and so has the limit.
    let list = String::from_utf8(built.file_bytes(TextFile::Textures).unwrap()).unwrap();
    assert_eq!(list.matches(" v100").count(), 2, "{list}");
}

#[test]
fn a_line_that_ends_just_past_a_station_has_that_stations_exit_as_its_last_red() {
    let stretches = ["straight_m = 2000", "station = 'B';length_m = 150", "straight_m = 10"];
    let route = build(&plan("block_m = 5000", &stretches)).unwrap();
    // The platform ends 25 m before the station does, and the exit stands 12 m past it.
    assert_eq!(places_m(&route, Tag::Semaphore).last(), Some(&2137));
    assert!(route.signals().last().unwrap().aspect().is_stop());
    assert!(route.replay(&ReplayOptions::default()).unwrap().is_clean());
}

#[test]
fn a_bridge_and_a_semaphore_in_a_sharp_curve_give_no_note() {
    let bridge = "straight_m = 900;things = [{ at_m = 40, kind = 'bridge', length_m = 30 }]";
    let curve = "curve_deg = 120;radius_m = 100;things = [{ at_m = 100, kind = 'semaphore' }]";
    for at_m in 100..110 {
        let curve = curve.replace("at_m = 100", &format!("at_m = {at_m}"));
        let route =
            build(&plan("scenery = 'town'", &[bridge, &curve, "straight_m = 700"])).unwrap();
        let report = route.validate(&ValidateOptions::default());
        assert!(report.findings().is_empty(), "{:?}", report.findings());
    }
}
