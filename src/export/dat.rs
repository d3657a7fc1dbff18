//! The game's own files.

use std::collections::HashSet;

use super::Format;
use super::{Input, OutputFile, Role};
use crate::{
    assets::{Used, stand_in::stand_in_file},
    base::{Result, SourceFile},
    files::{dos_stem, name_key, plain_stem},
    route::{ListFile, ListKind, Origin, ROUTE_FILE},
    syntax::{Entry, TextureId},
};

pub(crate) const FORMAT: Format = Format {
    name: "dat",
    about: "The route file and its lists; into a folder, the bitmaps and sounds too",
    is_binary: false,
    decodes_text: false,
    can_be_read_back: true,
    is_package: false,
    is_playable: true,
    is_drivable: true,
    is_scene: false,
    write: Some(|input, out| out.write_all(&route_text(input))),
    files: Some(files),
};

pub(crate) fn files(input: &Input, main_name: Option<&str>) -> Result<Vec<OutputFile>> {
    let Some(main_name) = main_name else { return whole_route(input, None) };
    let lists = input.files.lists().into_iter().filter_map(|list| {
        Some(OutputFile::new(list.kind.usual_name(), list.file.as_ref()?.canonical(), Role::List))
    });
    Ok([route_file(input, main_name)].into_iter().chain(lists).collect())
}

fn route_file(input: &Input, name: &str) -> OutputFile {
    OutputFile::new(name, route_text(input), Role::Main)
}

fn route_text(input: &Input) -> Vec<u8> {
    // A plan is built in that form, and writing it out twice would add a fifth to the build.
    if input.files.origin == Origin::Plan && !input.is_cut {
        return input.files.source.bytes().to_vec();
    }
    input.files.canonical(input.files.records())
}

/// The route file, its lists, their files and the readmes. The game may load all that is listed, so
/// an entry that is not `used` is left out of the list too.
pub(super) fn whole_route(input: &Input, used: Option<&Used>) -> Result<Vec<OutputFile>> {
    let (route, mut files) = (input.files, vec![route_file(input, ROUTE_FILE)]);
    let (mut names, mut guessed) = (Vec::new(), Vec::new());
    for list in route.lists() {
        let Some(file) = &list.file else { continue };
        let mut entries = list.entries().to_vec();
        entries.retain(|entry| used.is_none_or(|used| used.has(list, entry)));
        if list.kind == ListKind::Textures {
            guessed = list_stand_ins(input, &mut entries);
        }
        files.push(OutputFile::new(
            list.kind.usual_name(),
            file.with_entries(&entries),
            Role::List,
        ));
        names.extend(entries.into_iter().map(|entry| entry.file).chain(file.unread_names()));
    }
    let mut taken: HashSet<_> = files.iter().map(|file| name_key(&file.name)).collect();
    for (name, file) in route.media_named(names.iter()).into_iter().chain(route.readmes()) {
        if taken.insert(name_key(&name)) {
            files.push(OutputFile::new(&name, file.read()?, Role::Media));
        }
    }
    files.extend(guessed);
    Ok(files)
}

/// Lists each stand-in under a new name, `_tor.bmp` for `tor.bmp`, and gives their bitmaps. Under
/// the old name, a guess would replace the game's own file when a player unpacks it.
fn list_stand_ins(input: &Input, entries: &mut [Entry]) -> Vec<OutputFile> {
    let (textures, route) = ((input.textures)(), input.files);
    let guessed: HashSet<i64> = textures.stand_ins.iter().map(|stand_in| stand_in.id.0).collect();
    let mut taken: HashSet<_> =
        route.textures.entries().iter().map(|entry| name_key(&entry.file.shown)).collect();
    let mut files = Vec::new();
    for entry in entries {
        if !guessed.contains(&entry.number) || route.textures.get(entry.number) != Some(entry) {
            continue;
        }
        let is_taken = |stem: &str| {
            let name = format!("{stem}.bmp");
            taken.contains(&name) || route.find(&name.as_str().into()).found().is_some()
        };
        let marked = format!("_{}.bmp", plain_stem(&entry.file.shown));
        let name = dos_stem(&marked, entry.number.abs(), is_taken) + ".bmp";
        let bitmap = stand_in_file(textures.picture(TextureId(entry.number)));
        files.push(OutputFile::new(&name, bitmap, Role::Media));
        entry.file = name.as_str().into();
        taken.insert(name);
    }
    files
}

impl OutputFile {
    /// One of a route whose files have their usual names.
    pub(crate) fn of_route(name: &str, bytes: Vec<u8>) -> Self {
        let is_list =
            [ListKind::Textures, ListKind::Sounds].iter().any(|it| it.usual_name() == name);
        let role = match name {
            ROUTE_FILE => Role::Main,
            _ if is_list => Role::List,
            _ => Role::Media,
        };
        Self::new(name, bytes, role)
    }

    /// Whether a file that is there already would do as well: a list may be spaced and saved otherwise.
    pub(crate) fn is_equivalent_to(&self, old: &[u8]) -> bool {
        let as_list = || ListFile::new(SourceFile::new("", old.to_vec()), None).canonical();
        old == self.bytes || (self.role == Role::List && as_list() == self.bytes)
    }
}
