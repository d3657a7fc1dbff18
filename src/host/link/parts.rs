//! Multi-part messages: the code, and then one value a part. Numbers are big-endian.

use prost::Message as _;

use super::message::{Parts, Reply, Request, Stretches, Vehicles, text};
use crate::base::{Message, msg};

const PROTOCOL_VERSION: i32 = 1;
/// The second part of code 0.
const QUESTION: i32 = 0;
const ANSWER: i32 = 1;
/// The second part of code 8.
const SET_TIME: i32 = 1;
const SET_PAUSE: i32 = 2;

/// The error says what is wrong with the message.
pub(super) fn decode(parts: &[Vec<u8>]) -> Result<Request, Message> {
    let (code, values) = parts.split_first().ok_or(msg!("link-empty"))?;
    let code = int(code).ok_or(msg!("link-bad-code"))?;
    if !matches!(code, 0..=4 | 6 | 8..=10) {
        return Err(msg!("link-code-no-request", code));
    }
    request(code, values).ok_or_else(|| msg!("link-wrong-parts", code))
}

fn request(code: i32, values: &[Vec<u8>]) -> Option<Request> {
    Some(match (code, values) {
        (0, [kind] | [kind, _]) if int(kind)? == QUESTION => Request::Version,
        (0, [kind, version]) if int(kind)? == ANSWER => {
            int(version).and(Some(Request::Greeting))?
        }
        (1, [version]) => int(version).and(Some(Request::Greeting))?,
        (2, [name]) => Request::Event(text(name)),
        (3, [first, second, name, vehicle]) => Request::Command {
            name: text(name),
            value: float(second).and(float(first))?,
            vehicle: text(vehicle),
        },
        (4, [name]) => Request::Tracks(text(name)),
        (6, [name]) => Request::Sections(text(name)),
        (8, [flag, time]) if int(flag)? == SET_TIME => {
            Request::Settings { time_of_day: Some(float(time)?), pause_flags: None }
        }
        (8, [flag, pause]) if int(flag)? == SET_PAUSE => {
            Request::Settings { time_of_day: None, pause_flags: Some(int(pause)?) }
        }
        (9 | 10, [name]) => Request::Vehicle(text(name)),
        _ => return None,
    })
}

fn int(part: &[u8]) -> Option<i32> {
    part.try_into().ok().map(i32::from_be_bytes)
}

fn float(part: &[u8]) -> Option<f32> {
    part.try_into().ok().map(f32::from_be_bytes)
}

/// Returns `None` for replies that exist only as frames.
pub(super) fn encode(reply: &Reply) -> Option<Parts> {
    let int = |number: i32| number.to_be_bytes().to_vec();
    let list = |stretches: &[_]| Stretches { stretches: stretches.to_vec() }.encode_to_vec();
    Some(match reply {
        Reply::Version => vec![int(0), int(ANSWER), int(PROTOCOL_VERSION)],
        Reply::Greeting => vec![int(1), int(PROTOCOL_VERSION)],
        Reply::Event { name, .. } => vec![int(2), name.clone().into()],
        Reply::Tracks(tracks) => vec![int(5), list(tracks)],
        Reply::Sections(sections) => vec![int(7), list(sections)],
        Reply::Vehicle(vehicle) => {
            vec![int(11), Vehicles { vehicles: vec![vehicle.clone()] }.encode_to_vec()]
        }
        Reply::RouteName(_)
        | Reply::TrackIsFree(_)
        | Reply::EndOfSections
        | Reply::UnknownSection(_)
        | Reply::VehicleNames(_)
        | Reply::Damage { .. }
        | Reply::Pause { .. } => {
            return None;
        }
    })
}
