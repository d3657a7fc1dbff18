//! The older frames, made for WM_COPYDATA: a signature, a code, numbers and then strings. Numbers
//! are little-endian.

use super::message::{ALL, Reply, Request, Stretch, Vehicle, text};
use crate::base::{Message, msg};

pub(super) const SIGNATURE: &[u8; 4] = b"EU07";
pub(super) const LONGEST_FRAME_BYTES: usize = 256;
/// All but the signature and the code.
const LONGEST_PAYLOAD_BYTES: usize = LONGEST_FRAME_BYTES - 8;
/// The name that ends a list.
const NONE: &str = "none";
/// The flags of frame 5.
const SETS_TIME: i32 = 1;
const SETS_PAUSE: i32 = 2;
/// The number of words in frame 7, including this count.
const VEHICLE_WORDS: i32 = 9;

/// The error says what is wrong with the frame. Bytes after its last value are padding.
pub(super) fn decode(frame: &[u8]) -> Result<Request, Message> {
    let mut reader = Reader(frame.strip_prefix(SIGNATURE).ok_or(msg!("link-not-a-frame"))?);
    let code = reader.int().ok_or(msg!("link-no-code"))?;
    if reader.0.len() > LONGEST_PAYLOAD_BYTES {
        return Err(msg!("link-long-frame", code, most = LONGEST_PAYLOAD_BYTES));
    }
    if !matches!(code, 0..=6 | 8..=10 | 13) {
        return Err(msg!("link-frame-no-request", code));
    }
    reader.request(code).ok_or_else(|| msg!("link-bad-frame", code))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn request(&mut self, code: i32) -> Option<Request> {
        Some(match code {
            0 => Request::Version,
            1 => Request::RouteName,
            2 => Request::Event(self.string()?),
            3 => {
                let (value, _) = (self.float()?, self.float()?);
                Request::Command { value, name: self.string()?, vehicle: self.string()? }
            }
            4 => Request::IsTrackFree(self.string()?),
            5 => {
                let (flags, time_of_day) = (self.int()?, self.float()?);
                // Older dispatchers have no pause feature, and omit the third word.
                let pause_flags = if flags & SETS_PAUSE == 0 { None } else { Some(self.int()?) };
                let time_of_day = (flags & SETS_TIME != 0).then_some(time_of_day);
                Request::Settings { time_of_day, pause_flags }
            }
            6 => match self.string()? {
                name if name.is_empty() => Request::VehicleNames,
                name => Request::Vehicle(name),
            },
            8 => Request::OccupiedTracks,
            9 => Request::Sections(ALL.into()),
            10 => match self.terminated()? {
                name if name == ALL.as_bytes() => Request::Sections(ALL.into()),
                name => Request::IsSectionFree(name.into()),
            },
            // The protocol specifies no terminating zero after this name.
            13 => Request::Damage {
                flags: *self.0.split_off_first()?,
                vehicle: text(self.counted()?),
            },
            _ => return None,
        })
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        self.0.split_off(..4)?.try_into().ok()
    }

    fn int(&mut self) -> Option<i32> {
        self.word().map(i32::from_le_bytes)
    }

    fn float(&mut self) -> Option<f32> {
        self.word().map(f32::from_le_bytes)
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(*self.0.split_off_first()?);
        self.0.split_off(..length)
    }

    /// The length alone says where a string ends, so the zero after it may be missing. MaSzyna skips
    /// that byte whatever it is, and so do we, unless it can be the next string's length.
    fn terminated(&mut self) -> Option<&'a [u8]> {
        let text = self.counted()?;
        if let [byte, rest @ ..] = self.0
            && !(1..=rest.len()).contains(&usize::from(*byte))
        {
            self.0 = rest;
        }
        Some(text)
    }

    fn string(&mut self) -> Option<String> {
        self.terminated().map(text)
    }
}

pub(super) fn encode(reply: &Reply) -> Vec<Vec<u8>> {
    let named = |code, name: &str| vec![frame(code, &[], [name])];
    let each = |stretches: &[Stretch], occupied, free| {
        let code = |stretch: &Stretch| if stretch.occupied { occupied } else { free };
        stretches.iter().map(|stretch| frame(code(stretch), &[], [&*stretch.name])).collect()
    };
    match reply {
        Reply::Version => named(0, concat!("mechanik ", env!("CARGO_PKG_VERSION"))),
        Reply::Greeting => Vec::new(),
        Reply::RouteName(name) => named(1, name),
        Reply::Event { name, vehicle } => {
            vec![frame(2, &[], [&**name].into_iter().chain(*vehicle))]
        }
        Reply::TrackIsFree(name) => named(4, name),
        Reply::Pause { time_of_day, flags } => {
            let both = SETS_TIME | SETS_PAUSE;
            vec![frame(
                5,
                &[both.to_le_bytes(), time_of_day.to_le_bytes(), flags.to_le_bytes()],
                [],
            )]
        }
        Reply::Vehicle(vehicle) => vec![vehicle_frame(vehicle)],
        Reply::Tracks(tracks) => each(tracks, 8, 9),
        Reply::Sections(sections) => each(sections, 11, 10),
        Reply::EndOfSections => named(10, NONE),
        // MaSzyna calls a section that it does not know free.
        Reply::UnknownSection(name) => vec![with_header(10, &string(name))],
        Reply::VehicleNames(name) => [named(6, name), named(6, NONE)].concat(),
        Reply::Damage { flags, vehicle } => {
            vec![with_header(13, &[vec![*flags], string(vehicle.as_bytes())].concat())]
        }
    }
}

/// The nine-word form carries the scalar speed and acceleration in their X components.
fn vehicle_frame(vehicle: &Vehicle) -> Vec<u8> {
    let Vehicle { time_of_day, x_m, y_m, z_m, speed_mps, acceleration_mps2, .. } = *vehicle;
    let values = [time_of_day, x_m, y_m, z_m, speed_mps, 0.0, 0.0, acceleration_mps2];
    let mut words = vec![VEHICLE_WORDS.to_le_bytes()];
    words.extend(values.map(|value| (value as f32).to_le_bytes()));
    frame(7, &words, [&*vehicle.name])
}

/// Strings are truncated to fit the payload.
fn frame<'a>(code: i32, words: &[[u8; 4]], strings: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    let mut payload = words.concat();
    for text in strings {
        let room = LONGEST_PAYLOAD_BYTES.saturating_sub(payload.len() + 2);
        payload.extend(string(&text.as_bytes()[..text.floor_char_boundary(room)]));
    }
    with_header(code, &payload)
}

fn string(text: &[u8]) -> Vec<u8> {
    [&[text.len() as u8], text, &[0]].concat()
}

fn with_header(code: i32, payload: &[u8]) -> Vec<u8> {
    [&SIGNATURE[..], &code.to_le_bytes(), payload].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_cut_short_before_its_last_letter_is_refused() {
        let whole = b"EU07\x03\0\0\0\0\0\x20\x42\0\0\0\0\x0bSetVelocity\0\x06player\0";
        let (name, vehicle) = ("SetVelocity".into(), "player".into());
        assert_eq!(decode(whole), Ok(Request::Command { name, value: 40.0, vehicle }));
        for length in 0..whole.len() - 1 {
            assert!(decode(&whole[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn a_string_needs_no_closing_zero() {
        for frame in [&b"EU07\x04\0\0\0\x02t1"[..], b"EU07\x04\0\0\0\x02t1\xcc\xcc"] {
            assert_eq!(decode(frame), Ok(Request::IsTrackFree("t1".into())));
        }
        for between in [&b""[..], b"\0", b"\xcc"] {
            let head = b"EU07\x03\0\0\0\0\0\x20\x42\0\0\0\0\x0bSetVelocity";
            let (name, vehicle) = ("SetVelocity".into(), "player".into());
            assert_eq!(
                decode(&[head, between, b"\x06player"].concat()),
                Ok(Request::Command { name, value: 40.0, vehicle })
            );
        }
    }

    #[test]
    fn padding_is_allowed_up_to_256_bytes() {
        let mut frame = b"EU07\x04\0\0\0\x02t1\0".to_vec();
        frame.resize(256, 0xcc);
        assert_eq!(decode(&frame), Ok(Request::IsTrackFree("t1".into())));
        frame.push(0);
        assert!(decode(&frame).is_err());
    }

    #[test]
    fn a_long_name_is_cut_between_letters_to_fit() {
        let [frame] = &encode(&Reply::RouteName(format!("a{}", "ż".repeat(200))))[..] else {
            panic!()
        };
        // 246 bytes of room hold the `a` and 122 letters of two bytes.
        assert_eq!((frame[8], frame.len(), frame.last()), (245, 255, Some(&0)));
    }
}
