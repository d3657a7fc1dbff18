//! A small reader of OpenBVE's CSV routes and objects, from the facts in docs/openbve.md.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use glam::{DVec2, DVec3};

pub struct CsvRoute {
    pub railway: PathBuf,
    pub head: HashMap<String, String>,
    /// Each one's track position, name and arguments.
    pub commands: Vec<(f64, String, Vec<String>)>,
    block_m: f64,
    /// Each block's start, heading and curvature. x is to the right, and y ahead.
    blocks: Vec<(DVec2, f64, f64)>,
}

fn along((start, heading, curvature): (DVec2, f64, f64), metres: f64) -> DVec2 {
    let chord =
        if curvature == 0.0 { metres } else { 2.0 * (metres * curvature / 2.0).sin() / curvature };
    start + DVec2::from_angle(-heading - metres * curvature / 2.0).rotate(DVec2::Y * chord)
}

fn unescaped(text: &str) -> String {
    assert!(!text.contains(','), "a comma would end the command: {text}");
    let mut parts = text.split("$Chr(");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |all, part| {
        let (code, rest) = part.split_once(')').unwrap();
        assert!(!rest.contains(['$', '(', ')']), "{text}");
        format!("{all}{}{rest}", char::from(code.parse::<u8>().unwrap()))
    })
}

impl CsvRoute {
    /// The only one below a folder of content. Rail 0 begins `left_m` to the left of the origin.
    pub fn read(content: &Path, left_m: f64) -> Self {
        let railway = content.join("Railway");
        let folder = fs::read_dir(railway.join("Route")).unwrap().next().unwrap().unwrap();
        let text = fs::read_to_string(folder.path().join(folder.file_name()).with_extension("csv"))
            .unwrap();
        let (head, track) =
            text.strip_prefix('\u{feff}').unwrap().split_once("With Track\r\n").unwrap();
        let head: HashMap<String, String> = head
            .lines()
            .map(|line| line.split_once(' ').unwrap())
            .map(|(key, value)| (key.into(), unescaped(value)))
            .collect();
        let command = |line: &str| {
            let (position, command) = line.split_once(", .").unwrap();
            let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
            (
                position.parse().unwrap(),
                name.into(),
                arguments.split(';').map(|it| unescaped(it.trim())).collect(),
            )
        };
        let (commands, block_m) =
            (track.lines().map(command).collect(), head["Options.BlockLength"].parse().unwrap());
        let mut route = Self { railway, head, commands, block_m, blocks: Vec::new() };
        let curves: HashMap<u64, f64> = route
            .all("Curve")
            .map(|(at_m, it)| ((at_m / block_m) as u64, it[0].parse().unwrap()))
            .collect();
        let mut block = (DVec2::X * -left_m, 0.0, 0.0);
        for index in 0..=(route.commands.last().unwrap().0 / block_m) as u64 {
            block.2 = curves
                .get(&index)
                .map_or(block.2, |&radius| if radius == 0.0 { 0.0 } else { 1.0 / radius });
            route.blocks.push(block);
            block = (along(block, block_m), block.1 + block_m * block.2, block.2);
        }
        route
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = (f64, &[String])> {
        self.commands.iter().filter(move |it| it.1 == name).map(|it| (it.0, &it.2[..]))
    }

    pub fn rail(&self, at_m: f64) -> DVec2 {
        along(self.blocks[(at_m / self.block_m) as usize], at_m % self.block_m)
    }

    /// A point of an object at a track position, in our world space.
    pub fn place(&self, at_m: f64, point: DVec3) -> DVec3 {
        let (start, heading, curvature) = self.blocks[(at_m / self.block_m) as usize];
        let chord = DVec2::from_angle(-heading - self.block_m * curvature / 2.0);
        let plan = start + chord.rotate(DVec2::new(point.x, point.z + at_m % self.block_m));
        DVec3::new(plan.x, point.y, -plan.y)
    }

    /// Every vertex of the scenery. Each picture that it names must be there.
    pub fn vertices(&self) -> Vec<DVec3> {
        let mut vertices = Vec::new();
        for (at_m, arguments) in self.all("FreeObj") {
            let path = self
                .railway
                .join("Object")
                .join(&self.head[&format!("Structure.FreeObj({})", arguments[1])]);
            for line in fs::read_to_string(&path).unwrap().lines() {
                if let Some(numbers) = line.strip_prefix("AddVertex,") {
                    let point =
                        Vec::from_iter(numbers.split(',').map(|it| it.parse::<f64>().unwrap()));
                    vertices.push(self.place(at_m, DVec3::from_slice(&point)));
                } else if let Some(picture) = line.strip_prefix("LoadTexture,") {
                    assert!(path.with_file_name(picture).is_file(), "{picture}");
                }
            }
        }
        vertices
    }
}
