//! A file that is open in the editor.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use gen_lsp_types::{TextDocumentItem, Uri};

use super::{text::Text, uri};
use crate::{
    Disk, Encoding, FileKind, FileSource,
    api::ide::{Role, SavedFile},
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
    saved: SavedFile,
}

/// A buffer with no file is given a folder that does not exist, and so has no lists beside it.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    uri::to_path(&uri.0).unwrap_or_else(|| {
        let flat = uri.0.replace(['/', ':'], "-");
        PathBuf::from("<unsaved>").join(flat)
    })
}

/// Empty for a file that is not there yet.
fn saved_bytes(path: &Path) -> Vec<u8> {
    // Reading a pipe would wait for ever.
    let is_file = matches!(Disk.kind(path), Ok(FileKind::File(_)));
    is_file.then(|| read_file(path).ok()).flatten().unwrap_or_default()
}

impl Document {
    pub fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        let path = path_of(&uri);
        let saved = SavedFile::new(saved_bytes(&path), &text);
        Self {
            path,
            uri,
            version,
            text: Text::new(text),
            is_edited: true,
            role: Role::Other,
            saved,
        }
    }

    /// After the disk may have changed.
    pub fn read_again(&mut self) {
        self.saved.update(saved_bytes(&self.path), self.text.as_str());
        self.is_edited = true;
    }

    /// The buffer as it would be saved. This also brings `role` up to date.
    pub fn bytes_to_check(&mut self, declared: Option<Encoding>) -> Cow<'_, [u8]> {
        let text = self.text.as_str();
        self.is_edited = false;
        self.role = Role::of(&self.path, text);
        let is_toml = self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        self.saved.encode(text, declared.filter(|_| !is_toml))
    }

    /// The offset of the first letter that saving would destroy. While there is one, no edit is
    /// offered, since an edit leads to saving.
    pub fn first_lost_letter(&self) -> Option<usize> {
        self.saved.first_lost_letter(self.text.as_str())
    }
}
