//! A route in OpenBVE's own CSV format, with its objects, its sounds and a train.

mod cab;
mod events;
mod objects;
mod sounds;
mod stations;
mod text;
mod track;
mod train;

use std::{fmt::Write, io, ops::Range};

use maud::{PreEscaped, html};
use zip::write::SimpleFileOptions;

use super::{Format, Input, OutputFile, Role, zip::sealed};
use crate::{
    assets::{MediaCache, Sounds},
    base::{Error, Message, Position, Result, Voice, fixed, msg, say},
    present::facts::heading,
    raster::Frame,
    replay::Run,
    route::Checksum,
    train::Train,
    world::World,
};
use text::{BYTE_ORDER_MARK, Number, escaped};
use track::Track;

pub(crate) const FORMAT: Format = Format {
    name: "openbve",
    about: "A route and a train for OpenBVE: a folder, or a .zip for its package manager",
    is_binary: true,
    decodes_text: false,
    can_be_read_back: false,
    is_package: true,
    is_playable: false,
    is_drivable: true,
    is_scene: false,
    write: None,
    files: None,
};

/// A path that is farther off than this is told of.
const MOST_ERROR_M: f64 = 0.1;

/// What this format needs beside the route.
pub(crate) struct Setting<'a> {
    pub train: &'a Train,
    pub voice: Voice,
    pub cache: &'a MediaCache,
    /// The built-in driver's run, and the picture for the menu.
    pub run_and_picture: &'a (dyn Fn() -> (Result<Run>, Frame) + Sync),
}

pub(crate) struct Package {
    /// The name of its folders, which tells it from other routes.
    pub name: String,
    title: String,
    description: String,
    /// By their paths below `Railway`.
    route: Vec<(String, Vec<u8>)>,
    /// By their names in the train's folder.
    train: Vec<(String, Vec<u8>)>,
    /// What could not be carried over.
    pub losses: Vec<Message>,
}

/// The route file and its companions, as they are gathered.
struct Draft<'a> {
    world: &'a World,
    stretch: Range<Position>,
    track: Track,
    name: &'a str,
    /// The commands that come before the track.
    head: String,
    /// Each with its track position in metres.
    commands: Vec<(f64, String)>,
    files: Vec<(String, Vec<u8>)>,
    losses: Vec<Message>,
}

impl Draft<'_> {
    /// What lies before the start acts there.
    fn at(&mut self, at: Position, command: String) {
        if at <= self.stretch.end {
            self.commands.push((self.track.position_m(at), command));
        }
    }

    /// Adds a file to `Object`, `Sound` or `Route`, and gives the path by which commands name it.
    fn file(&mut self, folder: &str, name: &str, bytes: Vec<u8>) -> String {
        self.files.push((format!("{folder}/{}/{name}", self.name), bytes));
        format!("{}/{name}", self.name)
    }

    fn route_file(&mut self) -> Vec<u8> {
        self.commands.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut text = format!("{BYTE_ORDER_MARK}{}With Track\r\n", self.head);
        for (position_m, command) in &self.commands {
            _ = write!(text, "{}, {command}\r\n", Number(*position_m, 3));
        }
        text.into_bytes()
    }
}

pub(crate) fn package(input: &Input, setting: &Setting) -> Result<Package> {
    let (world, textures, voice) = (input.world, (input.textures)(), setting.voice);
    let title = heading(input.files);
    let name = text::folder_name(&title);
    let stretch = input.stretch.clone();
    let laid = || {
        let track = Track::along(world, &stretch);
        let scenery = objects::scenery(world, textures, &track);
        (track, scenery)
    };
    let ((track, scenery), (run, picture)) = rayon::join(laid, setting.run_and_picture);
    let length_km = fixed(stretch.end.since(stretch.start).metres() / 1000.0, 1);
    let stations = stations::all(world, &stretch, track.middle_m, &run?, voice);
    let names =
        Vec::from_iter(stations.iter().filter(|it| it.is_real).map(|it| &*it.name)).join(" – ");
    let description =
        say!(voice, "openbve-description", length_km, names, train = setting.train.name());
    let description =
        Vec::from_iter([description].into_iter().chain(input.files.credit())).join(" ");

    let (head, commands, files, losses) = Default::default();
    let mut draft = Draft { world, stretch, track, name: &name, head, commands, files, losses };
    _ = write!(
        draft.head,
        "Options.BlockLength {}\r\nOptions.ObjectVisibility 1\r\n\
         Route.Comment {title}$Chr(13)$Chr(10){}\r\nRoute.Timetable {title}\r\nRoute.Image picture.png\r\n\
         Route.Gauge 1435\r\nRoute.AmbientLight 255; 255; 255\r\nRoute.DirectionalLight 0; 0; 0\r\n\
         Train.Folder {name}\r\n",
        draft.track.block_m,
        escaped(&description),
        title = escaped(&title),
    );
    let failed = |cause| Error::io(msg!("cannot-encode"), cause);
    draft.file("Route", "picture.png", objects::png(&picture).map_err(failed)?);
    draft.commands = draft.track.curves().collect();
    if let Some((at, off_m)) = draft.track.worst.filter(|worst| worst.1 > MOST_ERROR_M) {
        draft.losses.push(msg!("lost-path", at, off_m = fixed(off_m, 1)));
    }
    objects::add(&mut draft, textures, scenery).map_err(failed)?;
    stations::add(&mut draft, &stations);
    events::add(&mut draft, &stations, setting.train);
    let wheels = sounds::add(&mut draft, &mut Sounds::new(input.files, setting.cache));
    if stations.iter().any(|it| it.name.contains(';')) {
        draft.losses.push(msg!("lost-semicolon"));
    }
    let route_file = draft.route_file();
    draft.file("Route", &format!("{name}.csv"), route_file);
    let train =
        train::files(setting.train, -draft.track.middle_m, wheels, voice).map_err(failed)?;
    let Draft { files: route, losses, .. } = draft;
    Ok(Package { name, title, description, route, train, losses })
}

impl Package {
    /// As they lie in OpenBVE's folder of content.
    pub fn into_files(self) -> Vec<OutputFile> {
        let train_folder = format!("Train/{}", self.name);
        self.placed("Railway/", &train_folder)
    }

    /// A package holds one kind of thing, and is unpacked into `Railway`. So the train lies beside the
    /// route file, where the game looks for it first.
    pub fn into_zip(self, file_name: &str) -> io::Result<OutputFile> {
        let digits =
            [&self.title, &self.name, &self.title.to_uppercase(), &self.name.to_uppercase()]
                .map(|it| Checksum::of(it.as_bytes()).to_string())
                .concat();
        let manifest = html! {
            (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
            openBVE {
                Package {
                    PackageVersion { "1.0.0.0" }
                    Name { (self.title) }
                    Author {}
                    Website {}
                    GUID { ([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")) }
                    PackageType { "Route" }
                    Description { (self.description) }
                    Dependancies {}
                    Reccomendations {}
                }
            }
        };
        let mut files =
            vec![OutputFile::new("package.xml", manifest.into_string().into(), Role::Companion)];
        let picture = self.route.iter().find(|(name, _)| name.ends_with("/picture.png"));
        files.extend(
            picture.map(|(_, png)| OutputFile::new("package.png", png.clone(), Role::Companion)),
        );
        let train_folder = format!("Route/{0}/Train/{0}", self.name);
        files.extend(self.placed("", &train_folder));
        let mut bytes = Vec::new();
        sealed(files, SimpleFileOptions::default().compression_level(Some(2)), &mut bytes)?;
        Ok(OutputFile::new(file_name, bytes, Role::Zip))
    }

    fn placed(self, railway: &str, train_folder: &str) -> Vec<OutputFile> {
        let route = self.route.into_iter().map(|(name, bytes)| (format!("{railway}{name}"), bytes));
        let train =
            self.train.into_iter().map(|(name, bytes)| (format!("{train_folder}/{name}"), bytes));
        route
            .chain(train)
            .map(|(name, bytes)| OutputFile::new(&name, bytes, Role::Companion))
            .collect()
    }
}
