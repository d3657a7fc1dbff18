//! What an export format is, and all that a front needs to know of one.

use std::io::{self, Write};
use std::ops::Range;

use crate::base::Result;
use crate::{
    assets::Textures, base::Position, check::Report, replay::CutEnd, route::RouteFiles,
    world::World,
};

pub(crate) struct Format {
    /// Also the extension of its file.
    pub name: &'static str,
    pub about: &'static str,
    pub is_binary: bool,
    /// Whether it shows comments and names as text, which a wrong code page would garble.
    pub decodes_text: bool,
    /// Whether it opens as a route again, and so keeps the lines that cannot be read.
    pub can_be_read_back: bool,
    /// Whether it packs the route's own files, to be handed to others.
    pub is_package: bool,
    /// Whether it is a route that the game can run. Such an output may be a whole folder, which
    /// then gets the bitmaps and sounds.
    pub is_playable: bool,
    /// Whether a train can be driven on it, so that a stretch must keep the limit and sections in force.
    pub is_drivable: bool,
    /// Whether it is a 3D scene, which can be given the sky.
    pub is_scene: bool,
    /// Writes its one file, or the main one of several. None if that is useless alone.
    pub write: Option<WriteFn>,
    /// Makes all its files, if there are several. It is given the main one's name, or none for a folder.
    pub files: Option<FilesFn>,
}

type WriteFn = fn(&Input, &mut dyn Write) -> io::Result<()>;
type FilesFn = fn(&Input, Option<&str>) -> Result<Vec<OutputFile>>;

/// The route to export.
pub(crate) struct Input<'a> {
    pub files: &'a RouteFiles,
    pub world: &'a World,
    /// Decodes the bitmaps, for the formats that need them.
    pub textures: &'a dyn Fn() -> &'a Textures,
    /// Validates the route, for the formats that show findings.
    pub report: &'a dyn Fn() -> Report,
    /// The part of the route that was asked for.
    pub stretch: Range<Position>,
    /// Whether records outside the stretch were dropped, though the route's text still has them.
    pub is_cut: bool,
    /// Where the stretch ends, if the route goes on.
    pub cut_end: Option<CutEnd>,
    /// Whether a scene gets the sky.
    pub with_sky: bool,
}

/// A file that is ready to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputFile {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) role: Role,
}

/// What a file is to its output, which decides whether it may replace one that is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// The file that the user named, or a folder's trasa.dat.
    Main,
    /// A zip of the game's files. Its own comment tells whether we wrote it.
    Zip,
    /// It belongs to the main file, and is replaced with it.
    Companion,
    /// A list, which other routes in the folder may use.
    List,
    /// A bitmap, a sound or a readme, which other routes in the folder may use.
    Media,
}

impl OutputFile {
    /// `name` may be as a list has it, with `\` after a folder.
    pub(crate) fn new(name: &str, bytes: Vec<u8>, role: Role) -> Self {
        Self { name: name.replace('\\', "/"), bytes, role }
    }

    /// Its name, with `/` after any folder. It never leads out of the folder that it is written to.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
