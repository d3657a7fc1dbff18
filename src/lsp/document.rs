//! A file that is open in the editor.

use std::{borrow::Cow, path::PathBuf};

use lsp_types::{TextDocumentItem, Uri};

use super::{text::Text, uri};
use crate::{
    Disk, Encoding, FileKind, FileSource,
    api::editor::{CodePage, Role, SavedFile},
    host::read_file,
};

pub(super) struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    pub text: Text,
    /// Whether the text has changed since [`Document::bytes_to_check`].
    pub is_edited: bool,
    pub role: Role,
    pub page: CodePage,
    /// None until it is needed, and again after the disk has changed.
    pub saved: Option<SavedFile>,
}

/// A buffer with no file is given a folder that does not exist, and so has no lists beside it.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    uri::to_path(uri.as_str()).unwrap_or_else(|| {
        let flat = uri.as_str().replace(['/', ':'], "-");
        PathBuf::from("<unsaved>").join(flat)
    })
}

impl Document {
    pub fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        Self {
            path: path_of(&uri),
            uri,
            version,
            text: Text::new(text),
            is_edited: true,
            role: Role::Other,
            page: CodePage::UTF_8,
            saved: None,
        }
    }

    /// The buffer as it would be saved. This also brings `role` and `page` up to date.
    pub fn bytes_to_check(&mut self, declared: Option<Encoding>) -> Cow<'_, [u8]> {
        let text = self.text.as_str();
        self.is_edited = false;
        self.role = Role::of(&self.path, text);
        let saved = self.saved.get_or_insert_with(|| {
            // Reading a pipe would wait for ever.
            let is_file = matches!(Disk.kind(&self.path), Ok(FileKind::File(_)));
            let bytes = is_file.then(|| read_file(&self.path).ok()).flatten();
            let is_toml = self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            SavedFile::new(bytes.unwrap_or_default(), declared.filter(|_| !is_toml))
        });
        self.page = saved.page_of(text);
        saved.encode(text, self.page)
    }
}
