use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::{
    lanes::{Isa, Narrow},
    reference::Reference,
    *,
};
use crate::testing::{Dice, seeded};

struct Scene {
    faces: Vec<Face>,
    sprites: Vec<Sprite>,
    textures: Vec<Texture>,
    camera: Camera,
    filter: Filter,
}

impl Scene {
    fn random(seed: u64, eye: DVec3) -> Self {
        let mut dice = Dice::new(seed);
        let textures = [(1, 1), (8, 32), (64, 64), (5, 3), (100, 37)].map(|(width, height)| {
            Texture::from_fn(width, height, |_, _| {
                ([(); 3].map(|()| dice.below(256) as u8), dice.below(4) != 0)
            })
        });
        let forward = DVec2::from_angle(dice.between(0.0, 7.0));
        // A width of whole tiles is drawn in place, and any other through a copy.
        let (width, height) =
            (232 + 4 * dice.below(10) as u32 - dice.below(2) as u32, 40 + dice.below(30) as u32);
        let camera = Camera {
            eye,
            forward,
            width,
            height,
            focal_px: dice.between(60.0, 250.0),
            near_m: 0.5,
            far_m: 60.0,
            horizon_up_px: f64::from(width % 3) * 7.3,
        };
        let point = |dice: &mut Dice, reach: f64| {
            DVec3::from_array([(); 3].map(|()| dice.between(-reach, reach)))
        };
        let ahead = |dice: &mut Dice| {
            eye + DVec3::new(forward.x, 0.0, forward.y) * dice.between(0.0, 65.0) + point(dice, 9.0)
        };
        let rank = |tie: u32| Rank { tie, paint: tie * 37 % 101 };

        let mut faces: Vec<Face> = Vec::new();
        for tie in 0..24 {
            let normal = match dice.below(3) {
                0 => DVec3::Y,
                1 => point(&mut dice, 1.0).with_y(0.0).normalize(),
                _ => point(&mut dice, 1.0).normalize(),
            };
            let (plane, normal, on_plane) = match faces.last() {
                Some(last) if dice.below(3) == 0 => (last.plane, last.normal, last.on_plane),
                _ => (tie, normal, ahead(&mut dice)),
            };
            let (a, b) = normal.any_orthonormal_pair();
            let (count, radius, turn) =
                (3 + dice.below(3), dice.between(-12.0, 12.0), dice.between(0.0, 7.0));
            let corners = (0..count).map(|corner| {
                let spoke =
                    DVec2::from_angle(turn + corner as f64 * std::f64::consts::TAU / count as f64);
                on_plane + a * spoke.x * radius.abs() + b * spoke.y * radius
            });
            faces.push(Face {
                corners: corners.collect(),
                plane,
                normal,
                on_plane,
                anchor: ahead(&mut dice),
                texel_axes: [a, b].map(|axis| axis * dice.between(-9.0, 9.0)),
                texture: TextureSlot(dice.below(5) as u32),
                masked: dice.below(2) == 0,
                rank: rank(tie),
            });
        }
        let sprites = (24..60).map(|tie| Sprite {
            top_left: ahead(&mut dice),
            texel_m: dice.between(0.01, 0.3),
            texture: TextureSlot(dice.below(5) as u32),
            rank: rank(tie),
        });
        Self {
            sprites: sprites.collect(),
            faces,
            textures: textures.into(),
            camera,
            filter: Filter::Nearest,
        }
    }

    fn load(&self, rasterizer: &mut Rasterizer, order: DrawOrder) {
        rasterizer.begin(self.camera, order, self.filter);
        self.things().for_each(|thing| rasterizer.add(thing, &self.textures));
    }

    fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.faces.iter().map(Thing::Face).chain(self.sprites.iter().copied().map(Thing::Sprite))
    }

    fn draw(&self, rasterizer: &mut Rasterizer, order: DrawOrder) -> Frame {
        let mut frame = Frame::default();
        self.load(rasterizer, order);
        rasterizer.finish(&self.textures, &self.textures[2], &mut frame);
        frame
    }
}

fn agreement(a: &Frame, b: &Frame) -> f64 {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| a == b).count() as f64 / a.pixels.len() as f64
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_fast_renderer_agrees_with_the_plain_one(seed: u64, paint: bool, far_away: bool) {
        let scene = Scene::random(seed, DVec3::new(0.0, 2.0, if far_away { -500_000.0 } else { 0.0 }));
        let order = if paint { DrawOrder::Paint } else { DrawOrder::Depth };
        let Scene { faces, sprites, textures, camera, .. } = &scene;
        let plain = Reference { faces, sprites, textures, sky: &textures[2] }.draw(camera, order);
        let share = agreement(&scene.draw(&mut Rasterizer::default(), order), &plain);
        prop_assert!(share >= 0.995, "only {share}");
    }

    #[test]
    fn threads_instruction_sets_and_earlier_frames_change_no_byte(seed: u64, mipmap: bool) {
        let filter = if mipmap { Filter::Mipmap } else { Filter::Nearest };
        let scene = Scene { filter, ..Scene::random(seed, DVec3::ZERO) };
        // With shuffles, the narrow registers take the paths that NEON and WebAssembly do.
        let sets: [fn(BandJob); 3] = [|job| Narrow::<false>.run(job), |job| Narrow::<true>.run(job), |job| lanes::with_best(job)];
        let expected = scene.draw(&mut Rasterizer::default(), DrawOrder::Depth);
        for (run, threads) in sets.into_iter().zip([3, 1, 7]) {
            let (mut rasterizer, mut frame) = (Rasterizer::default(), Frame::default());
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                Scene::random(!seed, DVec3::ZERO).draw(&mut rasterizer, DrawOrder::Paint);
                scene.load(&mut rasterizer, DrawOrder::Depth);
                rasterizer.finish_with(run, &scene.textures, &scene.textures[2], &mut frame);
            });
            prop_assert!(frame == expected);
        }
    }

    #[test]
    fn painters_draw_the_same_frame_between_them(seed: u64, of in 1..5usize) {
        let (mut packer, mut share) = (Packer::default(), Frame::default());
        let mut painters = Vec::from_iter((0..of).map(|_| Painter::default()));
        let [scene, other] = [seed, !seed].map(|seed| Scene { filter: Filter::Mipmap, ..Scene::random(seed, DVec3::ZERO) });
        // The second frame needs no bitmap, and the third has others in the same slots.
        let lengths = [&scene, &scene, &other].map(|scene| {
            let whole = scene.draw(&mut Rasterizer::default(), DrawOrder::Depth);
            packer.begin(&scene.camera, scene.filter, &scene.textures[2]);
            scene.things().for_each(|thing| packer.add(thing, &scene.textures));
            for (first, painter) in painters.iter_mut().enumerate() {
                painter.paint(packer.parcel(), Share { first, of }, &mut share);
                let band = TILE * whole.width() as usize;
                let own = Vec::from_iter(whole.pixels.chunks(band).skip(first).step_by(of).flatten().copied());
                assert!(share.pixels.starts_with(&own) && share.pixels.len() < own.len() + band);
            }
            packer.parcel().len()
        });
        prop_assert!(lengths[1] + 4 * 64 * 64 < lengths[0]);
    }

    /// Spokes at whole-number slopes, seen square on, run exactly through pixels' centres.
    #[test]
    fn a_fan_of_triangles_covers_each_pixel_once(lean in -1.0..1.0, square_on: bool, hub in (-3..3, -3..3)) {
        let lean = if square_on { 0.0 } else { lean };
        let at = |(x, y): (i32, i32)| DVec3::new(x.into(), y.into(), -32.0 + lean * f64::from(x) / 2.0);
        let rim = [(-90, -90), (0, -90), (90, -90), (90, 0), (90, 90), (0, 90), (-90, 90), (-90, 0)];
        let camera = Camera { forward: DVec2::NEG_Y, width: 33, height: 33, focal_px: 32.0, near_m: 0.5, far_m: 1000.0, ..Camera::default() };
        let textures = [[255; 3], [0; 3]].map(|colour| Texture::from_fn(1, 1, |_, _| (colour, true)));
        let mut covered = vec![0; 33 * 33];
        let (mut rasterizer, mut frame) = (Rasterizer::default(), Frame::default());
        for index in 0..rim.len() {
            rasterizer.begin(camera, DrawOrder::Depth, Filter::Nearest);
            let face = Face {
                corners: [hub, rim[index], rim[(index + 1) % rim.len()]].map(at).into_iter().collect(),
                plane: 0,
                normal: DVec3::new(-lean / 2.0, 0.0, 1.0).normalize(),
                on_plane: at((0, 0)),
                anchor: DVec3::ZERO,
                texel_axes: [DVec3::ZERO; 2],
                texture: TextureSlot(0),
                masked: false,
                rank: Rank::default(),
            };
            rasterizer.add(Thing::Face(&face), &textures);
            rasterizer.finish(&textures, &textures[1], &mut frame);
            covered.iter_mut().zip(&frame.pixels).for_each(|(count, &pixel)| *count += i32::from(pixel == u32::MAX));
        }
        prop_assert!(covered.iter().all(|&count| count == 1), "{covered:?}");
    }
}

#[test]
fn the_picked_thing_alone_gives_the_same_pixel() {
    let mut rasterizer = Rasterizer::default();
    let whole = Scene::random(5, DVec3::ZERO).draw(&mut rasterizer, DrawOrder::Depth);
    let mut picked = 0;
    for (x, y) in (0..40).map(|step| (20 + step, step)) {
        let mut scene = Scene::random(5, DVec3::ZERO);
        scene.load(&mut rasterizer, DrawOrder::Depth);
        let tie = rasterizer.pick(&scene.textures, x as usize, y as usize);
        picked += usize::from(tie.is_some());
        scene.faces.retain(|face| Some(face.rank.tie) == tie);
        scene.sprites.retain(|sprite| Some(sprite.rank.tie) == tie);
        assert_eq!(scene.draw(&mut rasterizer, DrawOrder::Depth).pixel(x, y), whole.pixel(x, y));
    }
    assert!(picked > 10);
}

/// A black wire under a white sky, 2 cm thick and square on, where a pixel is 10 cm.
fn wire_and_wall(ends: [DVec2; 2], wall_m: Option<f64>) -> Frame {
    let (width, height, forward) = (64, 128, DVec2::NEG_Y);
    let camera = Camera {
        forward,
        width,
        height,
        focal_px: 100.0,
        near_m: 0.5,
        far_m: 99.0,
        ..Camera::default()
    };
    let textures = [[0; 3], [255; 3]].map(|colour| Texture::from_fn(2, 2, |_, _| (colour, true)));
    let (mut rasterizer, mut frame, rank) =
        (Rasterizer::default(), Frame::default(), Rank::default());
    rasterizer.begin(camera, DrawOrder::Depth, Filter::Mipmap);
    let across = ((ends[1] - ends[0]).normalize().perp() * 0.02).extend(0.0);
    let ends = ends.map(|end| end.extend(-10.0));
    rasterizer.add(Thing::Wire(Wire { ends, across, texture: TextureSlot(0), rank }), &textures);
    if let Some(wall_m) = wall_m {
        let top_left = DVec3::new(-50.0, 50.0, -wall_m);
        let wall = Sprite { top_left, texel_m: 50.0, texture: TextureSlot(1), rank };
        rasterizer.add(Thing::Sprite(wall), &textures);
    }
    rasterizer.finish(&textures, &textures[1], &mut frame);
    frame
}

#[test]
fn a_wire_is_unbroken_and_as_dark_as_it_is_thick() {
    for rise_m in [0.0, 0.7, 2.9, -1.3] {
        let ends = [DVec2::new(-4.0, 3.0 - rise_m / 2.0), DVec2::new(4.0, 3.0 + rise_m / 2.0)];
        let expected = 255.0 * 0.2 * (rise_m / 8.0).hypot(1.0);
        for wall_m in [None, Some(11.0)] {
            let frame = wire_and_wall(ends, wall_m);
            for x in 0..64 {
                let ink: f64 = (0..64).map(|y| f64::from(255 - frame.pixel(x, y)[0])).sum();
                assert!(
                    (ink - expected).abs() < 2.5,
                    "{ink} in column {x}, with a rise of {rise_m}"
                );
            }
        }
        assert!(wire_and_wall(ends, Some(9.0)).pixels.iter().all(|&pixel| pixel == u32::MAX));
    }
    let steep = wire_and_wall([DVec2::new(0.0, 0.0), DVec2::new(0.8, 8.0)], None);
    for y in 0..64 {
        let ink: u32 = (0..64).map(|x| 255 - u32::from(steep.pixel(x, y)[0])).sum();
        assert!((49..=53).contains(&ink), "{ink} in row {y}");
    }
}
