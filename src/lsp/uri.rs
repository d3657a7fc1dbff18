//! Paths as `file:` URIs, and back.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What some editors leave unescaped, though no URI may hold it.
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub(super) fn made_legal(uri: &str) -> String {
    percent_encode(uri.as_bytes(), ILLEGAL).to_string()
}

/// None for another scheme, as of a buffer that was never saved.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//").map_or(rest.into(), |rest| match rest.split_once('/') {
        Some(("" | "localhost", path)) => format!("/{path}"),
        // A Windows share.
        _ => format!("//{rest}"),
    });
    Some(native(percent_decode_str(&rest).collect()))
}

/// A folder that was unpacked from an old zip may have a name that is not UTF-8.
#[cfg(unix)]
fn native(path: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(path).into()
}

#[cfg(not(unix))]
fn native(path: Vec<u8>) -> PathBuf {
    let has_drive = path.get(2) == Some(&b':');
    String::from_utf8_lossy(&path[usize::from(has_drive)..]).replace('/', MAIN_SEPARATOR_STR).into()
}

pub(super) fn from_path(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?;
    let parts =
        path.as_os_str().as_encoded_bytes().split(|&byte| [byte] == MAIN_SEPARATOR_STR.as_bytes());
    let parts: Vec<String> =
        parts.map(|part| percent_encode(part, ESCAPED_IN_PATHS).to_string()).collect();
    let slashes = match &parts[..] {
        [first, second, ..] if first.is_empty() && second.is_empty() => "",
        [first, ..] if first.is_empty() => "//",
        _ => "///",
    };
    Some(format!("file:{slashes}{}", parts.join("/")).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_its_uri() {
        let cases: &[_] = if cfg!(windows) {
            &[(r"C:\a ż\t.dat", "file:///C:/a%20%C5%BC/t.dat"), (r"\\pc\gry\t", "file://pc/gry/t")]
        } else {
            &[("/a ż/[1]#%.dat", "file:///a%20%C5%BC/%5B1%5D%23%25.dat")]
        };
        for (path, uri) in cases {
            assert_eq!(from_path(Path::new(path)).unwrap().0, *uri);
            assert_eq!(to_path(uri).unwrap(), Path::new(path));
        }
        assert_eq!(to_path("file://localhost/a/b"), to_path("file:/a/b"));
        assert_eq!(to_path("untitled:1"), None);
    }
}
