//! The game's own files.

use std::collections::HashSet;

use super::{Format, Input, OutputFile, Role};
use crate::{
    assets::stand_in::stand_in_file,
    base::{Result, SourceFile},
    files::{Lookup, name_key, name_parts},
    route::{ListFile, ROUTE_FILE},
    syntax::TextureId,
};

pub(crate) const FORMAT: Format = Format {
    name: "dat",
    about: "The route file and its lists; into a folder, the bitmaps and sounds too",
    is_binary: false,
    decodes_text: false,
    is_playable: true,
    is_drivable: true,
    is_scene: false,
    write: Some(|input, out| out.write_all(&input.files.canonical(input.files.records()))),
    files: Some(files),
};

pub(crate) fn files(input: &Input, main_name: Option<&str>) -> Result<Vec<OutputFile>> {
    let route = input.files;
    let file = |name: &str, bytes, role| OutputFile { name: name.replace('\\', "/"), bytes, role };
    let records = route.canonical(route.records());
    let mut files = vec![file(main_name.unwrap_or(ROUTE_FILE), records, Role::Main)];
    for list in route.lists() {
        let text = list.file.as_ref().map(ListFile::canonical);
        files.extend(text.map(|text| file(list.kind.usual_name(), text, Role::List)));
    }
    if main_name.is_none() {
        let mut taken: HashSet<_> = files.iter().map(|file| name_key(&file.name)).collect();
        let guessed: Vec<_> =
            stand_ins(input, |_| true).filter(|file| taken.insert(name_key(&file.name))).collect();
        let replaced: HashSet<_> = guessed.iter().map(|file| name_key(&file.name)).collect();
        for (name, media) in route.media() {
            if !replaced.contains(&name_key(&name)) {
                files.push(file(&name, media.read()?, Role::Media));
            }
        }
        files.extend(guessed);
    }
    Ok(files)
}

/// A bitmap for each wanted stand-in whose file is listed, and is missing or broken.
pub(super) fn stand_ins(
    input: &Input,
    is_wanted: impl Fn(TextureId) -> bool,
) -> impl Iterator<Item = OutputFile> {
    let (textures, route) = ((input.textures)(), input.files);
    let ids = textures.stand_ins.iter().map(|stand_in| stand_in.id);
    ids.filter(move |&id| is_wanted(id)).filter_map(move |id| {
        let listed = &route.textures.get(id.0)?.file;
        let name = match route.find(listed) {
            Lookup::Found(_, name) => name.replace('\\', "/"),
            Lookup::Missing => {
                name_parts(&listed.shown).filter(|parts| !parts.is_empty())?.join("/")
            }
            Lookup::Outside => return None,
        };
        Some(OutputFile { name, bytes: stand_in_file(textures.picture(id)), role: Role::Media })
    })
}

impl OutputFile {
    /// Whether a file that is there already would do as well: a list may be spaced and saved otherwise.
    pub(crate) fn is_equivalent_to(&self, old: &[u8]) -> bool {
        let as_list = || ListFile::new(SourceFile::new("", old.to_vec()), None).canonical();
        old == self.bytes || (self.role == Role::List && as_list() == self.bytes)
    }
}
