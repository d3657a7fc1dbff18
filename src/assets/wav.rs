//! The two chunks of a WAV file that a sound needs.
//!
//! The decoder refuses a file for a flaw in any chunk, and recorders wrote many. So it gets only
//! the format and the samples, under a plain header.

use memchr::memmem;

use crate::base::MAX_FILE_BYTES;

const RIFF_HEADER_BYTES: usize = 12;
/// The fields that every format has.
const COMMON_BYTES: usize = 16;
/// The further fields of the extensible format.
const EXTENSIBLE_BYTES: usize = 22;
/// For a length that is not known.
const UNKNOWN: u32 = u32::MAX;

pub(super) struct Wav<'a> {
    /// With the rest of the file, since the fields' own length is often wrong.
    format: &'a [u8],
    samples: &'a [u8],
}

struct Chunk<'a> {
    tag: [u8; 4],
    length: u32,
    /// Its content and all that follows.
    rest: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn at(bytes: &'a [u8]) -> Option<Self> {
        let (&[tag @ .., a, b, c, d], rest) = bytes.split_first_chunk::<8>()?;
        Some(Self { tag, length: u32::from_le_bytes([a, b, c, d]), rest })
    }

    fn find(chunks: &'a [u8], tag: &[u8; 4]) -> Option<Self> {
        let next = |chunk: &Self| {
            Self::at(chunk.rest.get(chunk.length as usize..)?.get(chunk.length as usize % 2..)?)
        };
        let in_order = std::iter::successors(Self::at(chunks), next).find(|it| it.tag == *tag);
        // A wrong length or a missing pad byte breaks the chain. In a comment, the same letters are
        // followed by more text, which is no file's length.
        in_order.or_else(|| {
            let mut all = memmem::find_iter(chunks, tag).filter_map(|at| Self::at(&chunks[at..]));
            all.find(|it| it.length == UNKNOWN || u64::from(it.length) <= MAX_FILE_BYTES)
        })
    }

    fn is_whole(&self) -> bool {
        self.tag.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' ')
            && self.length as usize <= self.rest.len()
    }
}

impl<'a> Wav<'a> {
    pub fn is_one(file: &[u8]) -> bool {
        file.starts_with(b"RIFF") && file.get(8..RIFF_HEADER_BYTES) == Some(b"WAVE")
    }

    /// None if either chunk is missing.
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let chunks = file.get(RIFF_HEADER_BYTES..)?;
        let (format, data) = (Chunk::find(chunks, b"fmt ")?.rest, Chunk::find(chunks, b"data")?);
        let samples = match data.length {
            // A recorder that was stopped early never filled the length in.
            0 if !Chunk::at(data.rest).is_some_and(|next| next.is_whole()) => data.rest,
            length => data.rest.get(..length as usize).unwrap_or(data.rest),
        };
        (format.len() >= COMMON_BYTES).then_some(Self { format, samples })
    }

    pub fn channels(&self) -> u16 {
        u16::from_le_bytes([self.format[2], self.format[3]])
    }

    pub fn plain_file(&self) -> Vec<u8> {
        let (common, extension) = self.format.split_at(COMMON_BYTES);
        // The decoder demands one length for each format, but reads only an extensible one's fields.
        let mut extra = vec![0; extra_bytes(u16::from_le_bytes([common[0], common[1]]))];
        if extra.len() == EXTENSIBLE_BYTES
            && let Some(fields) = extension.get(2..2 + EXTENSIBLE_BYTES)
        {
            extra.copy_from_slice(fields);
            // Its arithmetic overflows on a wild speaker mask, and all channels are mixed anyway.
            extra[2..6].fill(0);
        }
        let format = [common, &(extra.len() as u16).to_le_bytes(), &extra].concat();
        let [format_length, length] = [&format, self.samples].map(|it| it.len() as u32);
        let start =
            [*b"RIFF", UNKNOWN.to_le_bytes(), *b"WAVE", *b"fmt ", format_length.to_le_bytes()];
        [start.as_flattened(), &format, b"data", &length.to_le_bytes(), self.samples].concat()
    }
}

/// How many bytes a format has after the common fields and its count of them.
fn extra_bytes(format_tag: u16) -> usize {
    const MICROSOFT_ADPCM: u16 = 2;
    const IMA_ADPCM: u16 = 0x11;
    const EXTENSIBLE: u16 = 0xfffe;
    match format_tag {
        MICROSOFT_ADPCM => 32,
        IMA_ADPCM => 2,
        EXTENSIBLE => EXTENSIBLE_BYTES,
        _ => 0,
    }
}
