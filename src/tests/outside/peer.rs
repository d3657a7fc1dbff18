//! A dispatcher for the tests. It speaks ZMTP 3.0 itself (ZeroMQ's RFC 23), so that it shares
//! nothing with the code under test and can send what no library would.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    time::Duration,
};

use super::Background;
use crate::support::Scratch;

pub type Parts = Vec<Vec<u8>>;

pub const MORE: u8 = 1;
pub const LONG: u8 = 2;
pub const COMMAND: u8 = 4;

pub struct Peer {
    pub stream: TcpStream,
    /// The train's READY command, which holds its socket type and its identity.
    pub ready: Vec<u8>,
    /// The tracks and the sections, as they were first reported.
    pub opening: [Vec<Stretch>; 2],
}

impl Peer {
    /// Starts a replay, and pauses it before its first step.
    pub fn start(scratch: &Scratch, flags: &str) -> (Self, Background) {
        Self::start_with(|address| {
            Background::start(scratch, &format!("replay . --link {address} --format json {flags}"))
        })
    }

    /// `start` starts the replay that is to connect to its argument.
    pub fn start_with<T>(start: impl FnOnce(&str) -> T) -> (Self, T) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let replay = start(&format!("tcp://{}", listener.local_addr().unwrap()));
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut peer = Self { stream, ready: Vec::new(), opening: Default::default() };

        let mut greeting = b"\xff\0\0\0\0\0\0\0\0\x7f\x03\0NULL".to_vec();
        greeting.resize(64, 0);
        peer.stream.write_all(&greeting).unwrap();
        peer.send_part(COMMAND, b"\x05READY\x0bSocket-Type\0\0\0\x06ROUTER");
        peer.pause(true);
        peer.stream.read_exact(&mut greeting).unwrap();
        peer.ready = peer.receive().concat();
        assert_eq!(peer.receive(), [int(1), int(1)]);
        peer.opening = [5, 7].map(|code| stretches(&peer.next(code)[0]));
        (peer, replay)
    }

    pub fn send_part(&mut self, flags: u8, part: &[u8]) {
        let header = match u8::try_from(part.len()) {
            Ok(length) => vec![flags, length],
            Err(_) => [&[flags | LONG][..], &(part.len() as u64).to_be_bytes()].concat(),
        };
        self.stream.write_all(&[&header, part].concat()).unwrap();
    }

    pub fn send(&mut self, code: i32, values: &[&[u8]]) {
        self.send_part(MORE, &int(code));
        for (index, value) in values.iter().enumerate() {
            self.send_part(if index + 1 < values.len() { MORE } else { 0 }, value);
        }
    }

    pub fn send_frame(&mut self, code: i32, payload: &[u8]) {
        self.send_part(0, &frame(code, payload));
    }

    pub fn pause(&mut self, on: bool) {
        self.send(8, &[&int(2), &int(on.into())]);
    }

    pub fn command(&mut self, name: &str, value: f32) {
        self.send(3, &[&value.to_be_bytes(), &[0; 4], name.as_bytes(), b"player"]);
    }

    pub fn receive(&mut self) -> Parts {
        let mut parts = Vec::new();
        loop {
            let flags = self.read(1)[0];
            let length = self.read(if flags & LONG == 0 { 1 } else { 8 });
            parts.push(self.read(length.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte))));
            if flags & MORE == 0 {
                return parts;
            }
        }
    }

    fn read(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.stream.read_exact(&mut bytes).unwrap();
        bytes
    }

    /// The values of the next multi-part message with this code.
    pub fn next(&mut self, code: i32) -> Parts {
        loop {
            let mut parts = self.receive();
            if parts.remove(0) == int(code) {
                return parts;
            }
        }
    }

    pub fn await_event(&mut self, name: &str) {
        while self.next(2) != [name.as_bytes()] {}
    }

    /// The fields of the vehicle that are numbers, by their tags in docs/link.proto.
    pub fn vehicle(&mut self) -> [f64; 13] {
        self.send(9, &[b"player"]);
        let answer = self.next(11);
        let vehicle = fields(fields(&answer[0])[1][0]);
        assert_eq!(vehicle[1], [b"player"]);
        std::array::from_fn(|tag| if tag == 1 { 0.0 } else { double(&vehicle[tag]) })
    }

    /// Asks again and again, until the answer is as wanted.
    pub fn await_vehicle(&mut self, wanted: impl Fn(&[f64; 13]) -> bool) -> [f64; 13] {
        std::iter::repeat_with(|| self.vehicle()).find(wanted).unwrap()
    }
}

pub fn int(number: i32) -> Vec<u8> {
    number.to_be_bytes().into()
}

pub fn frame(code: i32, payload: &[u8]) -> Vec<u8> {
    [b"EU07", &code.to_le_bytes(), payload].concat()
}

/// Its name, whether it is occupied, and where it begins and ends.
pub type Stretch = (String, bool, f64, f64);

pub fn stretches(protobuf: &[u8]) -> Vec<Stretch> {
    let stretch = |bytes: &&[u8]| {
        let fields = fields(bytes);
        let name = String::from_utf8(fields[1].concat()).unwrap();
        (name, fields[2] == [[1]], double(&fields[3]), double(&fields[4]))
    };
    fields(protobuf)[1].iter().map(stretch).collect()
}

/// The values under each tag of a protobuf message whose lengths and varints are all one byte.
fn fields(mut bytes: &[u8]) -> [Vec<&[u8]>; 13] {
    let mut fields: [Vec<&[u8]>; 13] = Default::default();
    while let Some(key) = bytes.split_off_first() {
        let length = match key & 7 {
            0 => 1,
            1 => 8,
            _ => *bytes.split_off_first().unwrap(),
        };
        fields[usize::from(key >> 3)].push(bytes.split_off(..length.into()).unwrap());
    }
    fields
}

fn double(values: &[&[u8]]) -> f64 {
    values.first().map_or(0.0, |&bytes| f64::from_le_bytes(bytes.try_into().unwrap()))
}
