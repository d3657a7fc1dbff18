//! The link's messages, independent of the two encodings.

use crate::base::Arg;

/// The wildcard name.
pub(super) const ALL: &str = "*";

/// The parts of one ZeroMQ message. A frame is a message of one part.
pub(super) type Parts = Vec<Vec<u8>>;

pub(super) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// An event from the connection.
pub(super) enum Incoming {
    Connected,
    Message(Parts),
    Oversized,
    /// With the cause.
    Lost(Arg),
}

#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Version,
    /// The dispatcher's own version, which is ignored.
    Greeting,
    RouteName,
    Event(String),
    Command {
        name: String,
        value: f32,
        vehicle: String,
    },
    Tracks(String),
    IsTrackFree(String),
    OccupiedTracks,
    Sections(String),
    /// The name is kept as bytes, since even an unknown one is sent back.
    IsSectionFree(Vec<u8>),
    Vehicle(String),
    VehicleNames,
    /// The time is a fraction of a day. Any nonzero pause flag pauses the run.
    Settings {
        time_of_day: Option<f32>,
        pause_flags: Option<i32>,
    },
    Damage {
        flags: u8,
        vehicle: String,
    },
}

#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Version,
    Greeting,
    RouteName(String),
    /// With the vehicle that triggered it, if any.
    Event {
        name: String,
        vehicle: Option<&'static str>,
    },
    Tracks(Vec<Stretch>),
    TrackIsFree(String),
    Sections(Vec<Stretch>),
    EndOfSections,
    UnknownSection(Vec<u8>),
    Vehicle(Vehicle),
    VehicleNames(&'static str),
    Damage {
        flags: u8,
        vehicle: &'static str,
    },
    Pause {
        time_of_day: f32,
        flags: i32,
    },
}

// The types below mirror docs/link.proto, which describes their fields.

#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Stretch {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(bool, tag = "2")]
    pub occupied: bool,
    #[prost(double, tag = "3")]
    pub from_m: f64,
    #[prost(double, tag = "4")]
    pub to_m: f64,
}

#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Stretches {
    #[prost(message, repeated, tag = "1")]
    pub stretches: Vec<Stretch>,
}

#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Vehicle {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(double, tag = "2")]
    pub time_of_day: f64,
    #[prost(double, tag = "3")]
    pub time_s: f64,
    #[prost(double, tag = "4")]
    pub at_m: f64,
    #[prost(double, tag = "5")]
    pub x_m: f64,
    #[prost(double, tag = "6")]
    pub y_m: f64,
    #[prost(double, tag = "7")]
    pub z_m: f64,
    #[prost(double, tag = "8")]
    pub heading_deg: f64,
    #[prost(double, tag = "9")]
    pub speed_mps: f64,
    #[prost(double, tag = "10")]
    pub acceleration_mps2: f64,
    #[prost(double, tag = "11")]
    pub limit_kmh: f64,
    #[prost(double, tag = "12")]
    pub length_m: f64,
}

#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Vehicles {
    #[prost(message, repeated, tag = "1")]
    pub vehicles: Vec<Vehicle>,
}
