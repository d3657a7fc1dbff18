//! WAV files, as mono samples.

use std::io::{self, Cursor};

use symphonia::{
    core::{
        codecs::audio::{AudioDecoder, AudioDecoderOptions, well_known as codec},
        errors::Error,
        formats::{FormatOptions, FormatReader},
        io::MediaSourceStream,
    },
    default::{formats::WavReader, get_codecs},
};

use super::cache::Media;

const SAVE_AGAIN: &str =
    "open it in a sound editor, and save it as an 8-bit or 16-bit PCM WAV file";
/// As many as the decoder has speakers for.
const MOST_CHANNELS: u16 = 26;
/// The format tag of a header that has a speaker mask.
const EXTENSIBLE: [u8; 2] = [0xfe, 0xff];

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub rate_hz: u32,
    /// From -1 to 1, and never empty.
    pub samples: Vec<f32>,
    /// How it is stored, unless that is the 8-bit or 16-bit PCM of a 1997 sound card.
    pub oddity: Option<&'static str>,
}

impl Media for Clip {
    const LIMIT: &str = "128 million samples for all its sounds";

    fn decode(mut bytes: Vec<u8>, room: usize) -> Result<Self, String> {
        if !(bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")) {
            return Err(format!("it is not a WAV file; {SAVE_AGAIN}"));
        }
        // Old recorders often got the total length wrong. Marked as unknown, it is not checked.
        bytes[4..8].fill(0xff);
        tame_channels(&mut bytes[12..])?;
        let file_bytes = bytes.len() as u64;
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let mut reader = WavReader::try_new(stream, FormatOptions::default()).map_err(cause)?;
        let track = reader.tracks().first().ok_or_else(unknown_kind)?;
        let format =
            track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(unknown_kind)?;
        let decoder = get_codecs().make_audio_decoder(format, &AudioDecoderOptions::default());
        let oddity = match format.codec {
            codec::CODEC_ID_PCM_U8 | codec::CODEC_ID_PCM_S16LE => None,
            codec::CODEC_ID_ADPCM_IMA_WAV | codec::CODEC_ID_ADPCM_MS => Some("ADPCM-compressed"),
            codec::CODEC_ID_PCM_ALAW | codec::CODEC_ID_PCM_MULAW => {
                Some("compressed by A-law or µ-law")
            }
            _ => Some("saved with more than 16 bits a sample"),
        };
        // A byte holds two samples at most, so a greater count is a placeholder for "unknown".
        if track.num_frames.is_some_and(|count| count > room as u64 && count <= 2 * file_bytes) {
            return Err(Self::past_limit());
        }
        let rate_hz = format.sample_rate.unwrap_or(0);
        let samples = mono_samples(&mut reader, &mut *decoder.map_err(cause)?, room)?;
        if samples.is_empty() || rate_hz == 0 {
            return Err("it holds no sound".into());
        }
        Ok(Self { rate_hz, samples, oddity })
    }

    fn size(&self) -> usize {
        self.samples.len()
    }
}

/// The decoder's arithmetic overflows on a wild channel count or speaker mask. The count is checked,
/// and the mask is cleared, since all channels are mixed into one.
fn tame_channels(mut chunks: &mut [u8]) -> Result<(), String> {
    while let Some((&mut [ref tag @ .., a, b, c, d], body)) = chunks.split_first_chunk_mut::<8>()
        && tag != b"data"
    {
        if tag == b"fmt " && body.len() >= 4 {
            if u16::from_le_bytes([body[2], body[3]]) > MOST_CHANNELS {
                return Err(unknown_kind());
            }
            if body.starts_with(&EXTENSIBLE) && body.len() >= 24 {
                body[20..24].fill(0);
            }
        }
        let length = (u32::from_le_bytes([a, b, c, d]) as usize).min(body.len());
        chunks = body.get_mut(length.next_multiple_of(2)..).unwrap_or_default();
    }
    Ok(())
}

/// Old recorders often declare more samples than they wrote, so it plays as far as it can be read.
fn mono_samples(
    reader: &mut WavReader,
    decoder: &mut dyn AudioDecoder,
    room: usize,
) -> Result<Vec<f32>, String> {
    let mean = |frame: &[f32]| {
        let sum: f32 = frame.iter().filter(|sample| sample.is_finite()).sum();
        (sum / frame.len() as f32).clamp(-1.0, 1.0)
    };
    let (mut samples, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    while let Ok(Some(packet)) = reader.next_packet()
        && let Ok(decoded) = decoder.decode(&packet)
    {
        if samples.len() + decoded.frames() > room {
            return Err(Clip::past_limit());
        }
        decoded.copy_to_vec_interleaved(&mut interleaved);
        samples.extend(interleaved.chunks_exact(decoded.num_planes().max(1)).map(mean));
    }
    Ok(samples)
}

fn cause(error: Error) -> String {
    match error {
        Error::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            "it is cut short".into()
        }
        _ => unknown_kind(),
    }
}

fn unknown_kind() -> String {
    format!("it is damaged, or a rare kind of WAV file; {SAVE_AGAIN}")
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn wav(bits: u16, channels: u16, rate_hz: u32, samples: &[i32]) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels,
            sample_rate: rate_hz,
            bits_per_sample: bits,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    fn decode(bytes: Vec<u8>) -> Result<Clip, String> {
        Clip::decode(bytes, usize::MAX)
    }

    fn with_field(mut file: Vec<u8>, at: usize, value: u32) -> Vec<u8> {
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        file
    }

    /// Two blocks of IMA ADPCM with 505 samples each, which all repeat the block's first: 8192.
    pub(crate) fn adpcm() -> Vec<u8> {
        let format =
            [0x11 | 1 << 16, 11025, 5588, 256 | 4 << 16, 2 | 505 << 16].map(u32::to_le_bytes);
        let block = [&8192u32.to_le_bytes()[..], &[0; 252]].concat();
        let head = [*b"RIFF", 552u32.to_le_bytes(), *b"WAVE", *b"fmt ", 20u32.to_le_bytes()];
        [head.as_flattened(), format.as_flattened(), b"data", &512u32.to_le_bytes(), &block, &block]
            .concat()
    }

    #[test]
    fn careless_headers_give_the_same_samples() {
        let levels: Vec<i32> = (0..5000).map(|n| n * 12 - 30_000).collect();
        let plain = wav(16, 1, 11025, &levels);
        let padded = [&plain[..36], b"inst\x07\0\0\0seven..\0", &plain[36..]].concat();
        for (what, file) in [
            ("a padded chunk", with_field(padded, 4, plain.len() as u32 + 8)),
            ("a wrong byte rate", with_field(plain.clone(), 28, 11025)),
            ("an unknown length", with_field(plain.clone(), 40, u32::MAX)),
            ("too great a length", with_field(plain.clone(), 40, 20_000)),
            ("a wrong total", with_field(plain.clone(), 4, 0)),
            ("half a sample more", with_field([&plain[..], &[7]].concat(), 40, 10_001)),
        ] {
            let clip = decode(file).expect(what);
            let read: Vec<i32> =
                clip.samples.iter().map(|level| (level * 32768.0) as i32).collect();
            assert!(read == levels && clip.rate_hz == 11025 && clip.oddity.is_none(), "{what}");
        }
    }

    #[test]
    fn a_wild_channel_count_is_refused_and_a_wild_speaker_mask_ignored() {
        // With 24 bits, the header is the one with a mask.
        let (plain, masked) = (wav(16, 2, 11025, &[0; 2]), wav(24, 2, 11025, &[1 << 22; 2]));
        for mut file in [plain, masked.clone()] {
            file[22..24].fill(0xff);
            assert_eq!(decode(file).unwrap_err(), unknown_kind());
        }
        assert_eq!(decode(with_field(masked, 40, 1 << 31)).unwrap().samples, [0.5]);
    }

    #[test]
    fn adpcm_is_played_and_noted() {
        let clip = decode(adpcm()).unwrap();
        assert_eq!((clip.samples, clip.oddity), (vec![0.25; 1010], Some("ADPCM-compressed")));
    }

    #[test]
    fn one_sound_cannot_pass_the_limit_for_all() {
        let plain = wav(8, 1, 11025, &[0; 5000]);
        for file in [plain.clone(), with_field(plain, 40, u32::MAX)] {
            assert!(Clip::decode(file.clone(), 5000).is_ok());
            assert!(Clip::decode(file, 4999).unwrap_err().contains("128 million samples"));
        }
    }

    #[test]
    fn eight_and_sixteen_bits_give_the_same_levels() {
        assert_eq!(decode(wav(8, 1, 11025, &[64, -128])).unwrap().samples, [0.5, -1.0]);
        assert_eq!(
            decode(wav(16, 2, 44100, &[16384, 16384, -32768, -32768])).unwrap().samples,
            [0.5, -1.0]
        );
        assert_eq!(decode(wav(8, 1, 11025, &[])).unwrap_err(), "it holds no sound");
    }
}
