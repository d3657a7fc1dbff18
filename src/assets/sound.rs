//! WAV files, as mono samples.

use std::io::Cursor;

use symphonia::{
    core::{
        codecs::audio::{AudioDecoder, AudioDecoderOptions, well_known as codec},
        formats::{FormatOptions, FormatReader},
        io::MediaSourceStream,
    },
    default::{formats::WavReader, get_codecs},
};

use super::{cache::Media, wav::Wav};
use crate::base::{Message, msg};

/// As many as the decoder has speakers for.
const MOST_CHANNELS: u16 = 26;

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub rate_hz: u32,
    /// From -1 to 1, and never empty.
    pub samples: Vec<f32>,
    /// How it is stored, unless that is the 8-bit or 16-bit PCM of a 1997 sound card.
    pub oddity: Option<Message>,
}

impl Media for Clip {
    fn limit() -> Message {
        msg!("limit-of-sounds")
    }

    fn decode(bytes: Vec<u8>, room: usize) -> Result<Self, Message> {
        if !Wav::is_one(&bytes) {
            return Err(msg!("wav-other-format"));
        }
        let wav = Wav::read(&bytes).ok_or(msg!("media-cut-short"))?;
        // The decoder's arithmetic overflows on a wild count.
        if wav.channels() > MOST_CHANNELS {
            return Err(unknown_kind());
        }
        let plain = Box::new(Cursor::new(wav.plain_file()));
        let stream = MediaSourceStream::new(plain, Default::default());
        let mut reader =
            WavReader::try_new(stream, FormatOptions::default()).map_err(|_| unknown_kind())?;
        let track = reader.tracks().first().ok_or_else(unknown_kind)?;
        let format =
            track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(unknown_kind)?;
        let decoder = get_codecs().make_audio_decoder(format, &AudioDecoderOptions::default());
        let oddity = match format.codec {
            codec::CODEC_ID_PCM_U8 | codec::CODEC_ID_PCM_S16LE => None,
            codec::CODEC_ID_ADPCM_IMA_WAV | codec::CODEC_ID_ADPCM_MS => Some(msg!("odd-adpcm")),
            codec::CODEC_ID_PCM_ALAW | codec::CODEC_ID_PCM_MULAW => Some(msg!("odd-law")),
            _ => Some(msg!("odd-deep")),
        };
        if track.num_frames.is_some_and(|count| count > room as u64) {
            return Err(Self::past_limit());
        }
        let rate_hz = format.sample_rate.unwrap_or(0);
        let samples = mono_samples(&mut reader, &mut *decoder.map_err(|_| unknown_kind())?);
        if samples.is_empty() || rate_hz == 0 {
            return Err(msg!("wav-silent"));
        }
        Ok(Self { rate_hz, samples, oddity })
    }

    fn size(&self) -> usize {
        self.samples.len()
    }
}

/// A damaged sound plays as far as it can be read.
fn mono_samples(reader: &mut WavReader, decoder: &mut dyn AudioDecoder) -> Vec<f32> {
    let mean = |frame: &[f32]| {
        let sum: f32 = frame.iter().filter(|sample| sample.is_finite()).sum();
        (sum / frame.len() as f32).clamp(-1.0, 1.0)
    };
    let (mut samples, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    while let Ok(Some(packet)) = reader.next_packet()
        && let Ok(decoded) = decoder.decode(&packet)
    {
        decoded.copy_to_vec_interleaved(&mut interleaved);
        samples.extend(interleaved.chunks_exact(decoded.num_planes().max(1)).map(mean));
    }
    samples
}

fn unknown_kind() -> Message {
    msg!("wav-damaged")
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::testing::english;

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
        Clip::decode(bytes, usize::MAX).map_err(english)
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
        let (format, data) = (&plain[12..36], &plain[36..]);
        let of = |chunks: &[&[u8]]| [&plain[..12], &chunks.concat()].concat();
        let long_format = |length: usize| {
            with_field(of(&[format, &vec![0; length - 16], data]), 16, length as u32)
        };
        for (what, file) in [
            ("a format of 20 bytes", long_format(20)),
            ("a format of 50 bytes", long_format(50)),
            ("a wrong length of the format", with_field(plain.clone(), 16, 18)),
            ("the format last", of(&[data, format])),
            ("an odd name", of(&[format, b"LIST\x11\0\0\0INFOINAM\x05\0\0\0gong\0\0", data])),
            ("an overlong name", of(&[format, b"LIST\x0c\0\0\0INFOINAM\x63\0\0\0", data])),
            ("an empty list", of(&[b"LIST\0\0\0\0", format, data])),
            ("a long fact", of(&[format, b"fact\x08\0\0\0\x01\0\0\0\0\0\0\0", data])),
            ("no pad byte", of(&[format, b"note\x0d\0\0\0my data files", data])),
            ("a chunk past the end", of(&[format, b"junk\xff\xff\xff\x7f", data])),
            ("a chunk in a chunk", of(&[format, b"junk\x0a\0\0\0data\x02\0\0\0..", data])),
            ("a broken chunk last", of(&[format, data, b"LIST\x63\0\0\0IN"])),
            ("a length of 0", with_field(plain.clone(), 40, 0)),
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
    fn a_chunk_after_no_samples_is_not_played() {
        let file = [&wav(8, 1, 11025, &[])[..], b"LIST\x04\0\0\0INFO"].concat();
        assert_eq!(decode(file).unwrap_err(), "it holds no sound");
    }

    #[test]
    fn a_file_that_ends_in_its_header_is_cut_short() {
        let whole = wav(8, 1, 11025, &[0]);
        for length in 12..44 {
            assert_eq!(decode(whole[..length].to_vec()).unwrap_err(), "it is cut short");
        }
    }

    #[test]
    fn a_law_needs_no_count_of_further_fields() {
        // G.711 gives 8 of 32,768 for the first code, and -32,256 for the second.
        let file = with_field(wav(8, 1, 8000, &[0xd5 - 128, 0x2a - 128]), 20, 6 | 1 << 16);
        assert_eq!(decode(file).unwrap().samples, [8.0 / 32768.0, -32256.0 / 32768.0]);
    }

    #[test]
    fn a_wild_channel_count_is_refused_and_a_wild_speaker_mask_ignored() {
        // With 24 bits, the header is the one with a mask.
        let (plain, masked) = (wav(16, 2, 11025, &[0; 2]), wav(24, 2, 11025, &[1 << 22; 2]));
        for mut file in [plain, masked.clone()] {
            file[22..24].fill(0xff);
            assert_eq!(decode(file).unwrap_err(), english(unknown_kind()));
        }
        assert_eq!(decode(with_field(masked, 40, 1 << 31)).unwrap().samples, [0.5]);
    }

    #[test]
    fn adpcm_is_played_and_noted() {
        let clip = decode(adpcm()).unwrap();
        assert_eq!((clip.samples, clip.oddity), (vec![0.25; 1010], Some(msg!("odd-adpcm"))));
    }

    #[test]
    fn one_sound_cannot_pass_the_limit_for_all() {
        let plain = wav(8, 1, 11025, &[0; 5000]);
        for file in [plain.clone(), with_field(plain, 40, u32::MAX)] {
            assert!(Clip::decode(file.clone(), 5000).is_ok());
            assert!(english(Clip::decode(file, 4999).unwrap_err()).contains("128 million samples"));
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
