//! Telling an archive by its first bytes, whatever it is called.

/// How many bytes [`may_be_archive`] needs. A tar file's mark is the last.
pub(crate) const SIGNATURE_BYTES: u64 = 512;
/// A self-extracting archive begins within this many bytes of its program's start.
pub(super) const MOST_PROGRAM_BYTES: u64 = 1 << 20;

/// The formats that are not read: each one's name, and its mark with the offset of that.
const OTHERS: &[(&str, usize, &[u8])] = &[
    ("RAR", 0, b"Rar!\x1a\x07"),
    ("7z", 0, b"7z\xbc\xaf\x27\x1c"),
    ("ARJ", 0, b"\x60\xea"),
    ("LHA", 2, b"-lh"),
    ("ACE", 7, b"**ACE**"),
    ("CAB", 0, b"MSCF\0\0\0\0"),
    ("gzip", 0, b"\x1f\x8b\x08"),
    ("tar", 257, b"ustar"),
];
/// A shorter mark would be found in any program.
const SHORTEST_SOUGHT_MARK: usize = 6;
/// ARJ's own program has this near its start.
const ARJ_PROGRAM_MARK: &[u8] = b"aRJsfX";

/// The later two marks begin a zip that was meant to span disks, and did not need to.
pub(crate) fn is_zip(start: &[u8]) -> bool {
    [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"].iter().any(|mark| start.starts_with(*mark))
        || start.starts_with(b"PK00PK\x03\x04")
}

/// A title may begin with any letters, but text has no zero bytes.
pub(super) fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"MZ") && start.contains(&0)
}

/// Whether it is an archive of any format, or a program, which may hold one.
pub(crate) fn may_be_archive(start: &[u8]) -> bool {
    is_zip(start) || is_program(start) || other_format(start).is_some()
}

/// Whether a program has the header of a zip's member in it, and not just that mark among its constants.
pub(super) fn holds_zip_member(program: &[u8]) -> bool {
    // The version that is needed, two bytes of flags, and the method.
    memchr::memmem::find_iter(program, b"PK\x03\x04")
        .any(|at| matches!(program[at + 4..], [10..=63, 0, _, _, _, 0, ..]))
}

/// The name of an archive's format, if it is not zip.
pub(super) fn other_format(start: &[u8]) -> Option<&'static str> {
    let holds = |mark| memchr::memmem::find(start, mark).is_some();
    let is_program = is_program(start);
    let found = OTHERS.iter().find(|&&(_, offset, mark)| {
        start.get(offset..).is_some_and(|rest| rest.starts_with(mark)) && start.contains(&0)
            || is_program && mark.len() >= SHORTEST_SOUGHT_MARK && holds(mark)
    });
    found.map(|(name, ..)| *name).or((is_program && holds(ARJ_PROGRAM_MARK)).then_some("ARJ"))
}
