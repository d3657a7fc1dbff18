//! The game's own files.

use super::{Format, Input, OutputFile, Role};
use crate::{
    base::{Result, SourceFile},
    route::{ListFile, ROUTE_FILE},
};

pub(crate) const FORMAT: Format = Format {
    name: "dat",
    about: "The route file and its lists; into a folder, the bitmaps and sounds too",
    is_binary: false,
    decodes_text: false,
    is_playable: true,
    is_drivable: true,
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
        for (name, media) in route.media() {
            files.push(file(&name, media.read()?, Role::Media));
        }
    }
    Ok(files)
}

impl OutputFile {
    /// Whether a file that is there already would do as well: a list may be spaced and saved otherwise.
    pub(crate) fn is_equivalent_to(&self, old: &[u8]) -> bool {
        let as_list = || ListFile::new(SourceFile::new("", old.to_vec()), None).canonical();
        old == self.bytes || (self.role == Role::List && as_list() == self.bytes)
    }
}
