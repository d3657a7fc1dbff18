//! `convert --format openbve`

use std::{fs, io::Cursor};

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::Value;

use super::reader::CsvRoute;
use crate::support::Scratch;

fn exported(scratch: &Scratch, route: &str) -> (CsvRoute, String) {
    let said = scratch.ok(&format!("convert {route} --format openbve -o out")).stderr;
    (CsvRoute::read(&scratch.path("out"), 0.75), said)
}

fn point(value: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| value[axis].as_f64().unwrap()))
}

/// The farthest that rail 0 is from the line 0.75 m left of our path.
fn worst_error_m(scratch: &Scratch, name: &str, route: &CsvRoute) -> f64 {
    let ours = mechanik::Route::load(scratch.path(name), &Default::default()).unwrap();
    let (mut at_m, mut worst_m) = (0.0, 0.0f64);
    for position_m in 0..route.all("Buffer").next().unwrap().0 as u32 {
        let mut local = DVec2::ZERO;
        for _ in 0..3 {
            let it = ours.path_at(mechanik::Position::from_metres(at_m));
            let offset =
                route.rail(position_m.into()) - DVec2::new(it.position[0], -it.position[2]);
            local = DVec2::from_angle(it.heading_deg.to_radians()).rotate(offset);
            at_m += local.y;
        }
        worst_m = worst_m.max((local.x + 0.75).abs());
    }
    worst_m
}

#[test]
fn the_demo_keeps_its_path_its_scenery_and_its_semaphores() {
    let scratch = Scratch::with_demo();
    let (route, _) = exported(&scratch, "demo");
    assert!(worst_error_m(&scratch, "demo", &route) < 0.1);
    let (world, vertices) =
        (&scratch.ok("convert demo --format json -o -").json()["world"], route.vertices());
    let corners = world["polygons"].as_array().unwrap().iter().map(|it| point(&it["vertices"][0]));
    for corner in corners
        .chain(world["sprites"].as_array().unwrap().iter().map(|it| point(&it["top_left"])))
        .step_by(7)
    {
        assert!(vertices.iter().any(|vertex| vertex.distance(corner) < 0.03), "{corner}");
    }
    let signals = world["signals"].as_array().unwrap();
    assert_eq!(route.all("SigF").count(), signals.len());
    for ((at_m, arguments), signal) in route.all("SigF").zip(signals) {
        let [x, y] = [2, 3].map(|index| arguments[index].parse().unwrap());
        assert!(
            route.place(at_m, DVec3::new(x, y, 0.0)).xz().distance(point(&signal["top_left"]).xz())
                < 0.05
        );
        let object = fs::read_to_string(
            route.railway.join("Object").join(&route.head[&format!("Signal({})", arguments[0])]),
        )
        .unwrap();
        let (pictures, cleared) = (&signal["pictures"], &signal["pictures"]["cleared"]);
        assert!(object.contains(&format!(
            "signal81.csv, signal{cleared}.csv, signal{}.csv",
            pictures.get("flashing").unwrap_or(cleared)
        )));
    }
    let speed = |(_, aspects): (f64, &[String])| {
        aspects.get(1).map_or("red", |it| {
            route.head.get(&format!("Route.Signal({it})")).map_or("top", |it| it)
        })
    };
    assert_eq!(
        Vec::from_iter(route.all("Section").map(speed)),
        ["40", "top", "100", "60", "100", "top", "top", "40", "red"]
    );
}

#[test]
fn stations_have_names_doors_holds_and_times() {
    let scratch = Scratch::new();
    let plan = "name = 'Linia (A), $1'\n[[line]]\nstation = 'Łąki, (Dolne); $Rnd'\n[[line]]\nstraight_m = 2000\n\
        [[line]]\nstation = 'Borki'\nplatform = 'left'\n[[line]]\nstraight_m = 1500";
    scratch.write("line.toml", plan);
    let (route, said) = exported(&scratch, "line.toml");
    assert!(
        route.head["Route.Comment"].starts_with("Linia (A), $1\r\n") && said.contains("semicolon")
    );
    let stations =
        Vec::from_iter(route.all("Sta").map(|(_, it)| [0, 4, 5].map(|index| &*it[index])));
    assert_eq!(
        stations,
        [["Łąki, (Dolne)\u{37e} $Rnd", "R", "1"], ["Borki", "L", "1"], ["End", "N", "0"]]
    );

    let seconds = |clock: &String| {
        clock[3..5].parse::<f64>().unwrap() * 60.0 + clock[5..].parse::<f64>().unwrap()
    };
    let times = Vec::from_iter(route.all("Sta").map(|it| it.1));
    let run = scratch.ok("replay line.toml --format json").json();
    let first = |kind: &str| {
        run["events"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["kind"] == kind && it["time_s"] != 0)
            .unwrap()["time_s"]
            .as_f64()
            .unwrap()
    };
    let slack = (seconds(&times[1][1]) - seconds(&times[0][2])) / (first("stop") - first("depart"));
    assert!((1.03..1.2).contains(&slack), "{slack}");
}

#[test]
fn a_marker_may_raise_a_semaphores_limit_and_a_jump_is_told_of() {
    let scratch = Scratch::with_route(
        "'sem 20000 500 -240 0 2 5 1\n'z_p 40000 0 0 80\n'k 60000 400 0 400 9000\n'z_p 90000 0 0 999",
    );
    let (route, said) = exported(&scratch, ".");
    assert_eq!(Vec::from_iter(route.all("Limit").map(|it| &*it.1[0])), ["110", "40", "80", "110"]);
    assert!(
        !route
            .head
            .contains_key(&format!("Route.Signal({})", route.all("Section").next().unwrap().1[1]))
    );
    assert!(said.contains("the path jumps or kinks at 0.30"), "{said}");
}

#[test]
fn sharp_curves_and_kinks_get_shorter_blocks() {
    let scratch = Scratch::with_route("'o 0 0 10300 60000\n'z_p 20000 0 0 20\n");
    scratch.ok("curve --radius 25 --angle -170 --append .");
    let (route, _) = exported(&scratch, ".");
    assert!(worst_error_m(&scratch, "trasa.dat", &route) < 0.1);
}

#[test]
fn the_train_has_our_mass_and_traction() {
    let scratch = Scratch::with_route("'z_p 90000 0 0 60");
    scratch.ok("convert . --format openbve -o out");
    let folder = format!("out/Train/{}", scratch.list("out/Train")[0]);
    let data = String::from_utf8(scratch.read(format!("{folder}/train.dat"))).unwrap();
    let section = |name: &str| {
        Vec::from_iter(
            data.split_once(name).unwrap().1.lines().skip(1).take_while(|it| !it.starts_with('#')),
        )
    };
    assert_eq!(section("#CAR")[..4], ["57.5", "1", "34.5", "2"]);
    // 70 kN on 134.5 t with its rotating parts, up to 580 kW / 70 kN; in km/h.
    assert!(section("#ACCELERATION")[5].starts_with("1.8736,1.8736,29.8286,110"), "{data}");
    assert!(scratch.list(&folder).contains(&"panel.animated".into()));
    scratch.fails("convert . -o a.glb --train goods", 2, "--format openbve");
}

#[test]
fn a_zip_is_a_package_and_nothing_of_the_users_is_replaced() {
    let scratch = Scratch::with_route("<A & B>\n'z_p 90000 0 0 60");
    for _ in 0..2 {
        scratch.ok("convert . --format openbve -o p.zip");
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(scratch.read("p.zip"))).unwrap();
    let manifest = std::io::read_to_string(zip.by_name("package.xml").unwrap()).unwrap();
    assert!(
        manifest.contains("<Name>&lt;A &amp; B&gt;</Name>")
            && manifest.contains("<PackageType>Route<")
    );
    scratch.write("mine.zip", "mine");
    scratch.fails("convert trasa.dat --format openbve -o mine.zip", 2, "no record of writing it");

    scratch.ok("convert trasa.dat --format openbve -o out");
    let data = format!("out/Train/{}/train.dat", scratch.list("out/Train")[0]);
    scratch.write(&data, "tuned");
    scratch.fails(
        "convert trasa.dat --format openbve -o out",
        2,
        "was changed after it was written",
    );
    assert_eq!(scratch.read(data), b"tuned");
}
