//! The front that runs in the page, as WebAssembly. It answers the script's requests.

mod controls;
mod exports;
mod opening;
mod picture;
mod playhead;
mod reading;
mod replies;
mod session;
#[cfg(test)]
mod tests;
mod workshop;

use std::path::PathBuf;

use replies::{Clip, Refused};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Frame,
    api::{Packer, Painter, Problem, Share, audio},
    base::{Error, Language, Result, Voice, msg},
};
use opening::Opener;
use reading::Choice;
use session::Session;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
enum Request {
    /// Sets the language of the routes that are opened from now on.
    Speak {
        language: String,
    },
    /// Names the files that the next `Open` may ask for, with their sizes.
    Declare {
        files: Vec<(PathBuf, u64)>,
    },
    /// Comes with the file's bytes.
    Supply {
        path: PathBuf,
    },
    Open(Choice),
    /// Answered with 32-bit samples.
    Clip {
        sound: SoundName,
    },
    Run {
        request: session::Request,
    },
    Picture {
        request: picture::Request,
    },
    /// Comes with a parcel, and is answered with these bands' pixels. It is all that a painter is asked.
    Paint(Share),
    Workshop {
        request: workshop::Request,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum SoundName {
    Horn,
    Buzzer,
    Number(i64),
}

#[derive(Default)]
struct Front {
    language: Language,
    opener: Opener,
    session: Option<Session>,
    packer: Packer,
    painter: Painter,
    frame: Frame,
    samples: Vec<f32>,
    /// Those of the last reply of the workshop.
    bytes: Vec<u8>,
}

impl Front {
    /// Both a request and its reply are JSON, and either may come with bytes.
    fn answer(&mut self, request: &[u8], bytes: &[u8]) -> (Value, &[u8]) {
        let voice = self.voice();
        let request = serde_json::from_slice(request)
            .map_err(|cause| Error::usage(msg!("verbatim", text = cause.to_string())));
        let reply = request.and_then(|request| self.handle(request, bytes));
        reply.unwrap_or_else(|error| (json!(Refused { problem: Problem::of(&error, voice) }), &[]))
    }

    fn voice(&self) -> Voice {
        Voice { language: self.language, front: crate::base::Front::Page }
    }

    fn handle(&mut self, request: Request, bytes: &[u8]) -> Result<(Value, &[u8])> {
        let voice = self.voice();
        let session = self.session.as_mut().ok_or_else(|| Error::usage(msg!("no-route-open")));
        let reply = match request {
            Request::Speak { language } => json!(self.language = language.parse()?),
            Request::Declare { files } => json!(self.opener.declare(&files)),
            Request::Supply { path } => json!(self.opener.supply(&path, bytes)),
            Request::Open(choice) => json!(self.opener.open(&choice, &mut self.session, voice)?),
            Request::Run { request } => session?.handle(request, bytes)?,
            Request::Picture { request } => {
                return request.handle(session?, &mut self.packer, &mut self.frame);
            }
            Request::Paint(share) => {
                self.painter.paint(bytes, share, &mut self.frame);
                return Ok((Value::Null, self.frame.rgba()));
            }
            Request::Workshop { request } => {
                let reply;
                (reply, self.bytes) =
                    request.handle(bytes, &mut self.opener, session.ok().as_deref(), voice)?;
                return Ok((reply, &self.bytes));
            }
            Request::Clip { sound } => {
                let clip = match sound {
                    SoundName::Horn => Some(audio::second_of(audio::horn).into()),
                    SoundName::Buzzer => Some(audio::second_of(audio::buzzer).into()),
                    SoundName::Number(number) => session?.route.clip(number),
                };
                self.samples = clip.as_ref().map_or(Vec::new(), |clip| clip.samples.clone());
                let reply = json!(Clip { rate_hz: clip.map_or(0, |clip| clip.rate_hz) });
                return Ok((reply, bytemuck::cast_slice(&self.samples)));
            }
        };
        Ok((reply, &[]))
    }
}
