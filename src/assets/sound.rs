//! WAV files, as mono samples.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub rate_hz: u32,
    /// From -1 to 1, and never empty.
    pub samples: Vec<f32>,
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<Clip, String> {
    let reader = WavReader::new(Cursor::new(bytes)).map_err(|error| match error {
        hound::Error::IoError(_) => "it is cut short".to_owned(),
        hound::Error::Unsupported => "it is a compressed WAV file, and not plain PCM".to_owned(),
        other => format!("it is not a WAV file ({other})"),
    })?;
    let spec = reader.spec();
    // Old recorders often declare more samples than they wrote; what is there is played.
    let interleaved: Vec<f32> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples::<f32>().map_while(Result::ok).collect(),
        SampleFormat::Int => {
            let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
            reader
                .into_samples::<i32>()
                .map_while(Result::ok)
                .map(|sample| sample as f32 / full_scale)
                .collect()
        }
    };
    let frames = interleaved.chunks_exact(usize::from(spec.channels));
    let mean = |frame: &[f32]| {
        frame.iter().filter(|sample| sample.is_finite()).sum::<f32>() / frame.len() as f32
    };
    let samples: Vec<f32> = frames.map(|frame| mean(frame).clamp(-1.0, 1.0)).collect();
    if samples.is_empty() || spec.sample_rate == 0 {
        return Err("it holds no sound".into());
    }
    Ok(Clip { rate_hz: spec.sample_rate, samples })
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn wav(bits: u16, channels: u16, rate_hz: u32, samples: &[i32]) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels,
            sample_rate: rate_hz,
            bits_per_sample: bits,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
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
