//! Every key of a plan, with what it takes. The reader and the JSON Schema both go by this table.

use std::ops::RangeInclusive;

pub(super) const VERSION: usize = 1;
pub(super) const MOST_LINE_M: f64 = 1_000_000.0;

pub(crate) struct Key {
    pub name: &'static str,
    pub takes: Takes,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the schema shows it"))]
    pub about: &'static str,
}

pub(crate) enum Takes {
    Number(RangeInclusive<f64>),
    Whole(RangeInclusive<f64>),
    Text,
    Flag,
    OneOf(&'static [&'static str]),
    Among(&'static [f64]),
    /// One of [`SCENERY_NAMES`], or a table with one for each side.
    Sceneries,
    Origin,
    /// Three numbers.
    Size,
    /// A table of names and files.
    Files,
    Stretches,
    Things,
}

macro_rules! keys {
    ($($id:ident $name:literal $takes:expr, $about:literal;)*) => {
        $(pub(super) const $id: Key = Key { name: $name, takes: $takes, about: $about };)*
    };
}

use Takes::*;

pub(super) const KIND_NAMES: [&str; 15] = [
    "crossing",
    "no-current",
    "bridge",
    "overbridge",
    "building",
    "limit",
    "semaphore",
    "sound",
    "part",
    "cutting",
    "embankment",
    "tunnel",
    "siding",
    "junction",
    "train",
];
pub(super) const SCENERY_NAMES: [&str; 7] =
    ["fields", "forest", "town", "water", "meadow", "industry", "none"];
const SIDES: Takes = OneOf(&["left", "right"]);
/// The least and the most for a building's length, depth and height.
pub(super) const SIZES_M: [RangeInclusive<f64>; 3] = [2.0..=1000.0, 2.0..=100.0, 2.5..=100.0];

keys! {
    NAME "name" Text, "The line's name, for the top of the route file.";
    TRACKS "tracks" Whole(1.0..=4.0), "1 to 4; each lies 4 m to the left of the one before. A stretch has the line's by default, and the line 1.";
    LIMIT "limit_kmh" Whole(10.0..=200.0), "The speed limit. A stretch has the line's by default, and the line 100.";
    SCENERY "scenery" Sceneries, "What lies beside the line, or on each side of it. The default is fields.";
    LEFT "left" OneOf(&SCENERY_NAMES), "What lies on the left.";
    RIGHT "right" OneOf(&SCENERY_NAMES), "What lies on the right.";
    HOUSES "houses" Flag, "Whether the scenery builds houses of its own. A stretch has the line's by default, and the line true.";
    REVERSE "reverse" Flag, "Whether the line is driven from its other end.";
    START_KM "start_km" Number(0.0..=8999.0), "Gives kilometre and hectometre posts, counted from this at the plan's start.";
    CREDIT "credit" Text, "Whose work or data this is, for the route file, the page and exports.";
    ORIGIN "origin" Origin, "Where on Earth the plan's start is.";
    LAT "lat" Number(-90.0..=90.0), "The latitude in degrees; negative is south.";
    LON "lon" Number(-180.0..=180.0), "The longitude in degrees; negative is west.";
    HEADING "heading_deg" Number(-360.0..=360.0), "The line's compass bearing there.";
    SEED "seed" Whole(0.0..=4_294_967_295.0), "Another number gives other scenery.";
    BLOCK "block_m" Number(100.0..=MOST_LINE_M), "The most between semaphores on the open line. The default is 1500.";
    TEXTURES "textures" Files, "Pictures (PNG, JPEG, BMP, WebP, GIF or PCX) by name, or by number for parts. A built-in name replaces that picture.";
    SOUNDS "sounds" Files, "WAV files by number, for parts.";
    LINE "line" Stretches, "The stretches, in order.";

    STATION "station" Text, "The station's name.";
    STATION_LENGTH "length_m" Number(10.0..=3000.0), "The station's length. The default is 300.";
    PLATFORM_LENGTH "platform_m" Number(40.0..=3000.0), "The platform's length, up to the station's.";
    SIGNALS "signals" Flag, "With false it is a halt, which has no semaphores of its own.";
    STOP "stop" Flag, "With false the train runs through.";
    PLATFORM "platform" SIDES, "The side of the train that the platform is on. The default is right.";
    LOOP "loop" Flag, "Whether the train turns off to the platform at 40 km/h.";
    STRAIGHT "straight_m" Number(10.0..=MOST_LINE_M), "The straight's length.";
    CURVE "curve_deg" Number(-180.0..=180.0), "How far the curve turns; positive is right.";
    RADIUS "radius_m" Number(100.0..=100_000.0), "The radius of the driver's path.";
    THINGS "things" Things, "What stands along the stretch.";

    KIND "kind" OneOf(&KIND_NAMES), "What the thing is.";
    AT "at_m" Number(0.0..=MOST_LINE_M), "Where it begins, from the start of its stretch. For a crossing, the middle of the road.";
    GAP_LENGTH "length_m" Number(10.0..=300.0), "The section's length. The default is 80.";
    BRIDGE_LENGTH "length_m" Number(4.0..=1000.0), "The bridge's length. The default is 48.";
    OVER "over" OneOf(&["river", "road"]), "What the bridge crosses. The default is a river.";
    HEIGHT "height_m" Number(1.0..=30.0), "How far the land lies above or below the line. The default is 5.";
    SIDE "side" SIDES, "The side of the line. The default is right.";
    SIDING_LENGTH "length_m" Number(60.0..=3000.0), "From its turnout to its buffer stop. The default is 200.";
    WAGONS "wagons" Whole(0.0..=200.0), "How many wagons stand in it. By default it is two thirds full.";
    TRACK "track" Whole(1.0..=4.0), "The track that it stands on, counted from the right. The default is 2, or 1 beside a loop.";
    CARS "cars" Whole(1.0..=12.0), "How many cars it has. The default is 3.";
    SHOWN "kmh" Among(&[40.0, 60.0, 100.0]), "The speed that it shows, which holds up to the next semaphore.";
    TURN "turn_deg" Number(-180.0..=180.0), "How far it is turned about its middle; positive is to the right.";
    LENGTH "length_m" Number(10.0..=MOST_LINE_M), "How far it goes. The default is to the end of the stretch.";
    KMH "kmh" Whole(10.0..=200.0), "The limit.";
    TEXTURE "texture" Text, "A name from [textures], or a built-in wall. The default is plaster.";
    BESIDE "beside_m" Number(-200.0..=200.0), "From the middle of the track to the near wall; negative is left. The default is 15.";
    SIZE "size_m" Size, "Length, depth and height. The default is [12, 9, 9].";
    ROOF "roof" OneOf(&["flat", "pitched"]), "The default is flat for your own picture and above 12 m, and otherwise pitched.";
    EVERY "every_m" Number(1.0..=MOST_LINE_M), "Repeats it at this interval, as often as fits in the stretch.";
    COUNT "count" Whole(1.0..=100_000.0), "With every_m, how many there are.";
    FILE "file" Text, "A file in the plan's folder or below it.";
    LOOPED "loop" Flag, "Whether it repeats for length_m.";
    VOLUME "volume" Whole(0.0..=128.0), "Up to 128, which is the default.";
}

pub(crate) const OF_PLAN: &[&Key] = &[
    &NAME, &TRACKS, &LIMIT, &SCENERY, &SEED, &HOUSES, &BLOCK, &REVERSE, &START_KM, &CREDIT,
    &ORIGIN, &TEXTURES, &SOUNDS, &LINE,
];
pub(crate) const OF_SCENERIES: &[&Key] = &[&LEFT, &RIGHT];
pub(crate) const OF_ORIGIN: &[&Key] = &[&LAT, &LON, &HEADING];

/// For each kind of stretch, beginning with the key that makes it one.
pub(crate) const OF_STRETCHES: [&[&Key]; 3] = [
    &[
        &STATION,
        &STATION_LENGTH,
        &CURVE,
        &RADIUS,
        &PLATFORM,
        &PLATFORM_LENGTH,
        &LOOP,
        &SIGNALS,
        &STOP,
        &TRACKS,
        &LIMIT,
        &SCENERY,
        &HOUSES,
        &SEED,
        &THINGS,
    ],
    &[&STRAIGHT, &TRACKS, &LIMIT, &SCENERY, &HOUSES, &SEED, &THINGS],
    &[&CURVE, &RADIUS, &TRACKS, &LIMIT, &SCENERY, &HOUSES, &SEED, &THINGS],
];

/// In the order of [`KIND_NAMES`].
pub(crate) const OF_THINGS: [&[&Key]; 15] = [
    &[&KIND, &AT],
    &[&KIND, &AT, &GAP_LENGTH],
    &[&KIND, &AT, &BRIDGE_LENGTH, &OVER],
    &[&KIND, &AT],
    &[&KIND, &AT, &TEXTURE, &BESIDE, &SIZE, &TURN, &ROOF, &EVERY, &COUNT],
    &[&KIND, &AT, &KMH, &LENGTH],
    &[&KIND, &AT, &SHOWN],
    &[&KIND, &AT, &FILE, &LOOPED, &LENGTH, &VOLUME],
    &[&KIND, &AT, &FILE, &EVERY, &COUNT],
    &[&KIND, &AT, &LENGTH, &HEIGHT],
    &[&KIND, &AT, &LENGTH, &HEIGHT],
    &[&KIND, &AT, &LENGTH],
    &[&KIND, &AT, &SIDE, &SIDING_LENGTH, &WAGONS],
    &[&KIND, &AT, &SIDE],
    &[&KIND, &AT, &TRACK, &CARS],
];
