//! A zip, read in place.

use std::{
    collections::BTreeMap,
    fmt,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use encoding_rs::WINDOWS_1250;
use zip::ZipArchive;

use crate::base::{Error, Result, read_limited};

const MAX_UNPACKED_BYTES: u64 = 1 << 30;

pub(super) trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub(crate) struct Archive {
    pub name: String,
    zip: Mutex<ZipArchive<Box<dyn Bytes>>>,
    /// By lower-case path, with `/` between folders.
    pub(super) members: BTreeMap<String, Member>,
    /// Old zips do not say which code page a name is in. These are the names with Polish letters
    /// again, as a list that has the same bytes is read.
    pub(super) as_listed: BTreeMap<String, Member>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub path: String,
    index: usize,
    size: u64,
}

pub(super) fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Arc<Self>> {
        let file = File::open(path).map_err(|cause| Error::io("read", path.display(), cause))?;
        Self::new(path.display().to_string(), Box::new(BufReader::new(file)))
    }

    pub(super) fn new(name: String, bytes: Box<dyn Bytes>) -> Result<Arc<Self>> {
        let broken = |cause: zip::result::ZipError| {
            let cause = format!("it is not a zip, or is damaged ({cause})");
            Error::io("read", &name, io::Error::other(cause))
        };
        let mut zip = ZipArchive::new(bytes).map_err(broken)?;
        let (mut members, mut as_listed) = (BTreeMap::new(), BTreeMap::new());
        let mut unpacked = 0u64;
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(broken)?;
            let path = file.name().map_err(broken)?.replace('\\', "/");
            let path = path.trim_start_matches("./").to_owned();
            unpacked = unpacked.saturating_add(file.size());
            // macOS adds a shadow of each file, with the same extension.
            if !path.ends_with('/') && !path.starts_with("__MACOSX/") {
                let member = Member { path, index, size: file.size() };
                if !file.name_raw().is_ascii() {
                    let name = WINDOWS_1250.decode_without_bom_handling(file.name_raw()).0;
                    as_listed.insert(name.replace('\\', "/").to_lowercase(), member.clone());
                }
                members.insert(member.path.to_lowercase(), member);
            }
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(Error::limit(format!("{name} unpacks to more than the limit of 1 GiB")));
        }
        Ok(Arc::new(Self { name, zip: Mutex::new(zip), members, as_listed }))
    }

    /// The first `most` bytes of a member.
    pub(super) fn read(&self, member: &Member, most: u64) -> Result<Vec<u8>> {
        let name = format!("{}/{}", self.name, member.path);
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip
            .by_index(member.index)
            .map_err(|cause| Error::io("read", &name, io::Error::other(cause)))?;
        // One byte more than declared, to reach the checksum and to catch a size that lies.
        let bytes =
            read_limited(&name, file.take(most.min(member.size + 1)), most.min(member.size))?;
        if bytes.len() as u64 > member.size {
            return Err(Error::io(
                "read",
                &name,
                io::Error::other("it is longer than the zip says"),
            ));
        }
        Ok(bytes)
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
