//! `mechanik convert` to glTF, read back by other people's code.

use std::process::Command;

use ::gltf::{
    Gltf, Node, Primitive,
    animation::util::ReadOutputs,
    material::AlphaMode,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use glam::{DVec3, Quat, Vec3};
use serde_json::{Value, json};

use crate::{
    samples::{TEXTURES, bitmap},
    support::{Output, Scratch},
};

/// A rectangle at the rails' level, `width` wide and 20,000 long.
fn level(km: i64, width: i64, texture: i64) -> String {
    let (x, rest) = (width / 2, "0 0 0 0 0 0 0 0 0 1 1 1 25");
    format!("#t_p {km} 4 -{x} 400 0 -{x} 400 20000 {x} 400 20000 {x} 400 0 {rest} {texture} 6\n")
}

/// Textures 7 and 8 are one 32 × 32 bitmap.
fn convert(route: &str, flags: &str) -> Gltf {
    let scratch = Scratch::with_route(route);
    scratch.write("tekstury.dat", format!("{TEXTURES}8 TREE.BMP\n9 other.bmp"));
    scratch.write("tree.bmp", bitmap(32, 32));
    scratch.write("other.bmp", bitmap(4, 4));
    Gltf::from_slice(&scratch.ok(&format!("convert . --format glb -o - {flags}")).bytes).unwrap()
}

fn node<'a>(gltf: &'a Gltf, name: &str) -> Node<'a> {
    let names: Vec<_> = gltf.nodes().filter_map(|node| node.name()).collect();
    let found = gltf.nodes().find(|node| node.name() == Some(name));
    found.unwrap_or_else(|| panic!("no `{name}` among {names:?}"))
}

/// In world space, added up in 64 bits as a viewer does.
fn place(gltf: &Gltf, node: &Node) -> DVec3 {
    let parent = gltf.nodes().find(|other| other.children().any(|c| c.index() == node.index()));
    let own = Vec3::from(node.transform().decomposed().0).as_dvec3();
    own + parent.map_or(DVec3::ZERO, |parent| place(gltf, &parent))
}

fn extras(node: &Node) -> Value {
    serde_json::from_str(node.extras().as_ref().unwrap().get()).unwrap()
}

fn primitive<'a>(gltf: &'a Gltf, name: &str, index: usize) -> Primitive<'a> {
    node(gltf, name).mesh().unwrap().primitives().nth(index).unwrap()
}

/// Of a primitive of a node that is not rotated, in world space.
fn vertices(gltf: &Gltf, name: &str, index: usize) -> Vec<DVec3> {
    let (origin, primitive) = (place(gltf, &node(gltf, name)), primitive(gltf, name, index));
    let positions = primitive.reader(|_| gltf.blob.as_deref()).read_positions().unwrap();
    positions.map(|vertex| origin + Vec3::from(vertex).as_dvec3()).collect()
}

#[track_caller]
fn assert_near(found: &[DVec3], expected: &[[f64; 3]]) {
    let is_near = |(a, b): (&DVec3, &[f64; 3])| a.distance(DVec3::from(*b)) < 1e-4;
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?}");
}

#[test]
fn the_worked_example_of_the_format_faces_up_with_its_texture_coordinates() {
    let gltf = convert(&level(0, 800, 7), "");
    let corners = vertices(&gltf, "scenery 0.0 km", 0);
    assert_near(&corners, &[[-2., 0., 0.], [-2., 0., -100.], [2., 0., -100.], [2., 0., 0.]]);
    let track = primitive(&gltf, "scenery 0.0 km", 0);
    let reader = track.reader(|_| gltf.blob.as_deref());
    let uvs: Vec<_> = reader.read_tex_coords(0).unwrap().into_f32().collect();
    assert_eq!(uvs, [[0., 0.], [0., -25.], [1., -25.], [1., 0.]]);
    let indices = reader.read_indices().unwrap().into_u32();
    let triangles: Vec<_> = indices.map(|index| corners[index as usize]).collect();
    let areas = triangles.as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0);
    assert_near(&areas.collect::<Vec<_>>(), &[[0., 200., 0.]; 2]);
}

#[test]
fn one_picture_serves_an_opaque_and_a_masked_material() {
    let gltf = convert(&(level(0, 800, 7) + "'s 0 900 -600 5000 2 8"), "");
    let materials = ["scenery 0.0 km", "sprites 0.0 km"].map(|n| primitive(&gltf, n, 0).material());
    assert_eq!(materials.each_ref().map(|m| m.alpha_mode()), [AlphaMode::Opaque, AlphaMode::Mask]);
    for material in materials {
        assert!(material.unlit() && material.double_sided());
        let sampler = material.pbr_metallic_roughness().base_color_texture().unwrap();
        let sampler = sampler.texture().sampler();
        assert_eq!(sampler.mag_filter(), Some(MagFilter::Nearest));
        assert_eq!(sampler.min_filter(), Some(MinFilter::Nearest));
        assert_eq!([sampler.wrap_s(), sampler.wrap_t()], [WrappingMode::Repeat; 2]);
    }
    let sources: Vec<_> = gltf.images().map(|image| image.source()).collect();
    let [::gltf::image::Source::View { view, .. }] = &sources[..] else { panic!("{sources:?}") };
    let png = &gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()];
    let picture = image::load_from_memory(png).unwrap().into_rgba8();
    assert_eq!([picture[(0, 0)].0, picture[(0, 31)].0], [[255, 0, 255, 0], [0, 128, 0, 255]]);
}

/// A right angle at 100 m, after which z runs along +X and x along +Z.
const CORNER: &str = "'k 0 0 20000 9000 20000\n\
    's 30000 600 -600 2000 2 7\n\
    'sem 30000 500 -240 4000 3 4 1\n\
    'z_p 30000 200 -1000 40\n";

#[test]
fn after_a_curve_sprites_face_back_along_the_path() {
    let gltf = convert(CORNER, "");
    assert_near(
        &vertices(&gltf, "sprites 0.0 km", 0),
        &[[60., 5., -97.], [60., 5., -95.4], [60., 3.4, -95.4], [60., 3.4, -97.]],
    );
    assert_eq!(extras(&node(&gltf, "sprites 0.0 km")), json!({"billboard": true}));
}

#[test]
fn semaphores_and_markers_are_nodes_with_their_values() {
    let gltf = convert(CORNER, "");
    let nodes = ["semaphore S11a, line 3", "speed limit, line 4"].map(|name| node(&gltf, name));
    assert_near(&nodes.each_ref().map(|n| place(&gltf, n)), &[[70., 3.2, -97.5], [45., 0., -99.]]);
    let front = Quat::from_array(nodes[0].transform().decomposed().1) * Vec3::Z;
    assert_near(&[front.as_dvec3()], &[[-1., 0., 0.]]);
    let signal = extras(&nodes[0]);
    let values = ["line", "aspect", "held", "billboard"].map(|key| &signal[key]);
    assert_eq!(json!(values), json!([3, "S11a", true, true]));
    let limit = extras(&nodes[1]);
    assert_eq!([limit["speed_kmh"].as_f64(), limit["at_m"].as_f64()], [Some(40.), Some(145.)]);
    assert_eq!(extras(&node(&gltf, "correction, line 1"))["tag"], "'k");
}

#[test]
fn the_camera_rides_along_the_path_at_20_metres_a_second() {
    let gltf = convert(CORNER, "");
    let camera = node(&gltf, "driver").camera().unwrap();
    let ::gltf::camera::Projection::Perspective(lens) = camera.projection() else { panic!() };
    let half_width = (lens.yfov() / 2.0).tan() * lens.aspect_ratio().unwrap();
    assert!((half_width.atan().to_degrees() - 30.0).abs() < 1e-3);
    let (mut places, mut aims) = (Vec::new(), Vec::new());
    for channel in gltf.animations().next().unwrap().channels() {
        let reader = channel.reader(|_| gltf.blob.as_deref());
        assert_eq!(reader.read_inputs().unwrap().collect::<Vec<_>>(), [0., 4.75, 5., 8.5]);
        match reader.read_outputs().unwrap() {
            ReadOutputs::Translations(keys) => {
                places.extend(keys.map(|k| Vec3::from(k).as_dvec3()))
            }
            ReadOutputs::Rotations(keys) => {
                aims.extend(keys.into_f32().map(|k| (Quat::from_array(k) * -Vec3::Z).as_dvec3()));
            }
            _ => panic!("only the place and the heading change"),
        }
    }
    assert_near(&places, &[[0., 2., 0.], [0., 2., -95.], [0., 2., -100.], [70., 2., -100.]]);
    assert_near(&aims, &[[0., 0., -1.], [0., 0., -1.], [1., 0., 0.], [1., 0., 0.]]);
}

#[test]
fn at_500_km_track_is_still_two_millimetres_over_its_ground_and_exact() {
    let pieces = (0..=5000).map(|n| level(n * 20000 + 1, 4000, 9) + &level(n * 20000 + 1, 802, 7));
    let gltf = convert(&pieces.collect::<String>(), "");
    // Two materials in each of 1,001 stretches.
    assert_eq!(gltf.meshes().map(|mesh| mesh.primitives().len()).sum::<usize>(), 2002);
    let mut starts = [0, 1].map(|index| vertices(&gltf, "scenery 500.0 km", index)[0]);
    starts.sort_by(|a, b| a.x.total_cmp(&b.x));
    assert_near(&starts, &[[-10., 0., -500_000.005], [-2.005, 0.002, -500_000.005]]);
}

#[test]
fn a_sprite_comes_off_the_wall_or_the_sprite_that_it_overlaps() {
    // Each sprite is 320 units wide. The first is on the wall, and the second on the first.
    let wall =
        "#t 0 4 400 400 4000 400 0 4000 900 0 4000 900 400 4000 0 0 0 0 0 0 0 0 0 1 1 1 9 9 4 3";
    let sprites = [(800, 4000), (1000, 4000), (1320, 4000), (1000, 4001)];
    let route =
        sprites.iter().fold(wall.to_owned(), |a, (x, z)| format!("{a}\n's 0 {x} 0 {z} 2 7"));
    let corners = vertices(&convert(&route, ""), "sprites 0.0 km", 0);
    assert_near(
        &corners.into_iter().step_by(4).collect::<Vec<_>>(),
        &[[4., 2., -19.998], [5., 2., -19.996], [6.6, 2., -20.], [5., 2., -20.005]],
    );
}

#[test]
fn a_stretch_has_only_what_reaches_into_it() {
    let route: String = (0..20).map(|n| level(n * 20000, 800, 7)).collect();
    let gltf = convert(&route, "--from 1050 --until 1.2km");
    assert_eq!(gltf.meshes().len(), 1);
    let ends: Vec<_> = vertices(&gltf, "scenery 1.0 km", 0).iter().map(|v| -v.z).collect();
    assert_eq!(ends, [1000., 1100., 1100., 1000., 1100., 1200., 1200., 1100.]);
    assert_near(&[place(&gltf, &node(&gltf, "driver"))], &[[0., 2., -1050.]]);
}

#[test]
fn a_gltf_names_the_files_beside_it() {
    let scratch = Scratch::with_route(level(0, 800, 7));
    scratch.write("out/keep", "");
    scratch.ok("convert . -o 'out/łuk #1.gltf'");
    let names = ["keep", "łuk #1-placeholder-7.png", "łuk #1.bin", "łuk #1.gltf"];
    assert_eq!(scratch.list("out"), names);
    let document: Value = serde_json::from_slice(&scratch.read("out/łuk #1.gltf")).unwrap();
    assert_eq!(document["images"][0]["uri"], "%C5%82uk%20%231-placeholder-7.png");
    let length = scratch.read("out/łuk #1.bin").len();
    assert_eq!(document["buffers"], json!([{"uri": "%C5%82uk%20%231.bin", "byteLength": length}]));
}

const KHRONOS: &str = "
    const fs = require('fs');
    const read = async name => new Uint8Array(fs.readFileSync(decodeURIComponent(name)));
    read(process.argv[1])
        .then(bytes => require('gltf-validator').validateBytes(bytes, { externalResourceFunction: read }))
        .then(report => console.log(JSON.stringify(report.issues)));
";

#[test]
#[ignore = "needs node, and npm's gltf-validator on NODE_PATH"]
fn the_khronos_validator_has_no_error_and_no_warning() {
    let scratch = Scratch::with_demo();
    scratch.write("lone/trasa.dat", scratch.read("demo/trasa.dat"));
    scratch.write(
        "markers.dat",
        "'z_p 0 0 0 40\n'o 0 0 900 5000\n'k 0 0 900 5 1900\n'z_shp 0 0 5000 1",
    );
    scratch.write("point.dat", "'z_p 0 0 0 40");
    let polygon = |corners: &str, scales: &str| {
        let zeros = "0 ".repeat(22 - corners.split(' ').count());
        format!("#t 0 {corners} {zeros}1 {scales} 0 4 3\n")
    };
    let degenerate = [
        polygon("3 0 0 0 0 0 0 0 0 0", "1 1 25"),
        polygon("3 0 400 0 0 400 900 0 400 1800", "1 1 25"),
        polygon("4 0 400 0 0 400 0 0 400 900 900 400 900", "1 1 25"),
        polygon("4 0 400 0 0 400 900 900 400 0 900 400 900", "1 1 25"),
        polygon("3 0 400 0 0 400 900 900 400 0", "0 0 0"),
        polygon("3 0 400 0 0 400 2e9 -2e9 -2e9 0", "1e-4 1e-4 1"),
        polygon("9 0 400 0", "1 1 25"),
        "'s 0 0 0 0 0 1\n".into(),
    ];
    scratch.write("degenerate.dat", degenerate.concat());
    scratch.write("nothing.dat", degenerate[..2].concat());
    let files = ["markers.dat", "point.dat", "degenerate.dat", "nothing.dat"];
    for route in ["demo --sky", "demo --from 1km --until 2km", "lone", "lone --stand-ins"]
        .into_iter()
        .chain(files)
    {
        for name in ["a.glb", "a b.gltf"] {
            scratch.ok(&format!("convert {route} -o '{name}'"));
            let mut node = Command::new("node");
            node.args(["-e", KHRONOS, name]).current_dir(scratch.path("."));
            let issues = Output::of(node.output().unwrap()).json();
            let counts = json!([issues["numErrors"], issues["numWarnings"]]);
            assert_eq!(counts, json!([0, 0]), "{route} as {name}: {issues:#}");
        }
    }
}

#[test]
fn materials_are_named_after_their_bitmaps() {
    let gltf = convert(&(level(0, 800, 7) + &level(0, 9, 5) + "'s 0 900 -600 5000 2 9"), "");
    let mut names: Vec<_> = gltf.materials().filter_map(|material| material.name()).collect();
    names.sort();
    assert_eq!(names, ["other masked", "placeholder-5", "tree"]);
}

#[test]
fn every_marker_has_a_pin_of_its_own_a_metre_above_it() {
    // More than are written at once.
    let markers: String = (0..1500).map(|n| format!("'z_shp {} 0 0 1\n", n * 900)).collect();
    let gltf = convert(&format!("{CORNER}{markers}"), "");
    for (name, line) in [("correction", 1), ("speed limit", 4), ("SHP magnet", 1504)] {
        let marker = node(&gltf, &format!("{name}, line {line}"));
        let [pin] = &marker.children().collect::<Vec<_>>()[..] else { panic!("{name}") };
        assert_eq!(pin.name(), Some(&*format!("pin {line}")));
        assert_eq!(pin.transform().decomposed().0, [0., 1., 0.]);
    }
    assert_eq!(node(&gltf, "semaphore S11a, line 3").children().len(), 0);
}

#[test]
fn the_sky_faces_the_camera_and_goes_round_twice() {
    let route = level(0, 800, 7);
    assert!(convert(&route, "").nodes().all(|node| node.name() != Some("sky")));
    let gltf = convert(&route, "--sky");
    let (sky, corners) = (primitive(&gltf, "sky", 0), vertices(&gltf, "sky", 0));
    let reader = sky.reader(|_| gltf.blob.as_deref());
    let centre = place(&gltf, &node(&gltf, "sky"));
    let triangles: Vec<_> =
        reader.read_indices().unwrap().into_u32().map(|at| corners[at as usize]).collect();
    assert!(
        triangles.as_chunks().0.iter().all(|&[a, b, c]| (b - a).cross(c - a).dot(centre - a) > 0.)
    );
    assert!(!sky.material().double_sided());
    // To the right of the start is a quarter turn, and so half of the bitmap.
    let uvs = reader.read_tex_coords(0).unwrap().into_f32();
    let (_, [u, _]) = corners.iter().zip(uvs).max_by(|a, b| a.0.x.total_cmp(&b.0.x)).unwrap();
    assert_eq!(u, 0.5);
    let camera = node(&gltf, "driver").camera().unwrap();
    let ::gltf::camera::Projection::Perspective(lens) = camera.projection() else { panic!() };
    assert!(corners.iter().all(|corner| corner.length() < lens.zfar().unwrap().into()));
    Scratch::with_route(route).fails("convert . --sky -o a.json", 2, "is for glb and gltf");
}
