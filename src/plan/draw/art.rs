//! The built-in pictures, with their numbers and the names that plans know them by.
//!
//! Parts may use the numbers, so they never change. Those up to 26 are the starter route's. Plans
//! may give any other number to a picture of their own, so the rest get a free one when they are written.

use glam::UVec2;

use crate::syntax::TextureId;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Art {
    pub id: TextureId,
    pub name: &'static str,
    pub file: &'static str,
    pub bytes: &'static [u8],
}

impl Art {
    /// In texels, from the BMP header.
    pub fn size(&self) -> UVec2 {
        UVec2::from(
            [18, 22].map(|at| u32::from(u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]))),
        )
    }
}

macro_rules! art {
    ($all:ident from $first:expr; $($id:ident $number:literal $name:literal $file:literal,)*) => {
        $(pub(crate) static $id: Art = Art {
            id: TextureId($first + $number),
            name: $name,
            file: concat!($file, ".bmp"),
            bytes: include_bytes!(concat!("../../assets/art/", $file, ".bmp")),
        };)*
        pub(crate) static $all: &[&Art] = &[$(&$id,)*];
    };
}

art! {
    NUMBERED from 0;
    SKY -1 "sky" "obloczki",
    TRACK 0 "track" "tor",
    GRASS 1 "grass" "trawa",
    CORN 2 "corn" "zboze",
    RAPE 3 "rape" "rzepak",
    HORIZON 4 "horizon" "horyzont",
    OAK 5 "oak" "dab",
    BIRCH 6 "birch" "brzoza",
    SPRUCE 7 "spruce" "swierk",
    BUSH 8 "bush" "krzak",
    MAST_RIGHT 9 "mast-right" "slup_p",
    WIRE 10 "wire" "drut",
    PLATFORM 11 "platform" "peron",
    KERB 12 "kerb" "murek",
    RAILING 13 "railing" "plot",
    LAMP 14 "lamp" "lampa",
    PLASTER 15 "plaster" "tynk",
    PLASTER_END 16 "plaster-end" "tynk_s",
    GABLE 17 "gable" "szczyt",
    TILES 18 "tiles" "dach",
    MAN 19 "man" "pan",
    WOMAN 20 "woman" "pani",
    STOP_BOARD 21 "stop-board" "w4",
    SAMPLE_BOARD 22 "sample-board" "lipowo",
    ROAD 23 "road" "droga",
    RAILS 24 "rails" "szyny",
    CROSS 25 "cross" "krzyz",
    HORN_BOARD 26 "horn-board" "w6",
    BALLAST 27 "ballast" "tluczen",
    PLOUGHED 28 "ploughed" "orka",
    MEADOW 29 "meadow" "laka",
    FOREST_FLOOR 30 "forest-floor" "sciolka",
    FOREST 31 "forest" "las",
    BRICK 32 "brick" "cegla",
    BRICK_END 33 "brick-end" "cegla_s",
    MAST_LEFT 34 "mast-left" "slup_l",
    POWER_OFF_BOARD 35 "power-off-board" "we8",
    POWER_ON_BOARD 36 "power-on-board" "we9",
    BARRIER 37 "barrier" "rogatka",
    CAR 38 "car" "auto",
    SIGNAL_80 80 "signal-80" "sem80",
    SIGNAL_81 81 "signal-81" "sem81",
    SIGNAL_82 82 "signal-82" "sem82",
    SIGNAL_83 83 "signal-83" "sem83",
    SIGNAL_84 84 "signal-84" "sem84",
    SIGNAL_85 85 "signal-85" "sem85",
    SIGNAL_86 86 "signal-86" "sem86",
    SIGNAL_87 87 "signal-87" "sem87",
    SIGNAL_88 88 "signal-88" "sem88",
    SIGNAL_89 89 "signal-89" "sem89",
    SIGNAL_90 90 "signal-90" "sem90",
    SIGNAL_91 91 "signal-91" "sem91",
    SIGNAL_92 92 "signal-92" "sem92",
    WHITEWASH 39 "whitewash" "bialy",
    WHITEWASH_END 40 "whitewash-end" "bialy_s",
    PINK_PLASTER 41 "pink-plaster" "rozowy",
    PINK_PLASTER_END 42 "pink-plaster-end" "rozowy_s",
    TIMBER 43 "timber" "drewno",
    TIMBER_END 44 "timber-end" "drewno_s",
    PANELS 45 "panels" "blok",
    PANELS_END 46 "panels-end" "blok_s",
    WORKS 47 "works" "hala",
    WORKS_END 48 "works-end" "hala_s",
    SLATE 49 "slate" "lupek",
    CONCRETE 50 "concrete" "beton",
    CONCRETE_END 51 "concrete-end" "beton_s",
    EMBANKMENT 52 "embankment" "nasyp",
    BANK 53 "bank" "brzeg",
    WATER 54 "water" "woda",
    TRUSS 55 "truss" "krata",
    PALING 56 "paling" "sztachet",
    POPLAR 57 "poplar" "topola",
    APPLE_TREE 58 "apple-tree" "jablon",
    HAYSTACK 59 "haystack" "stog",
    WATER_TOWER 60 "water-tower" "wieza",
    CHURCH 61 "church" "kosciol",
    CHIMNEY 62 "chimney" "komin",
    VAN 63 "van" "furgon",
    BUFFER_STOP 64 "buffer-stop" "koziol",
}

/// Past every number that a plan can name.
pub(super) const FIRST_UNNUMBERED: i64 = 1 << 16;

art! {
    UNNUMBERED from FIRST_UNNUMBERED;
    CINDERS 0 "cinders" "zuzel",
    GARDENS 1 "gardens" "ogrody",
    YARD 2 "yard" "plac",
    SLOPE 3 "slope" "skarpa",
    RETAINING_WALL 4 "retaining-wall" "mur",
    SAND 5 "sand" "piasek",
    SEA 6 "sea" "morze",
    BOAT 7 "boat" "zaglowka",
    STONES 8 "stones" "kamienie",
    WEEDS 9 "weeds" "chwasty",
    COW 10 "cow" "krowa",
    CABINET 11 "cabinet" "szafa",
    GARAGE 12 "garage" "garaz",
    COAL_HEAP 13 "coal-heap" "halda",
    OIL_TANK 14 "oil-tank" "zbiornik",
    CRANE 15 "crane" "zuraw",
    PORTAL 16 "portal" "portal",
    TUNNEL_WALL 17 "tunnel-wall" "tunel",
    TUNNEL_ROOF 18 "tunnel-roof" "strop",
    TUNNEL_TRACK 19 "tunnel-track" "tor_t",
    BOX_WAGON 20 "box-wagon" "kryty",
    BOX_WAGON_END 21 "box-wagon-end" "kryty_c",
    COAL_WAGON 22 "coal-wagon" "weglar",
    COAL_WAGON_END 23 "coal-wagon-end" "weglar_c",
    TANK_WAGON 24 "tank-wagon" "cyster",
    TANK_WAGON_END 25 "tank-wagon-end" "cyster_c",
    EN57 26 "en57" "ezt",
    EN57_END 27 "en57-end" "en57_c",
    CANOPY 28 "canopy" "wiata",
    FASCIA 29 "fascia" "okap",
    SHELTER 30 "shelter" "szyba",
    CLOCK 31 "clock" "zegar",
    GANTRY 32 "gantry" "bramka",
    DIGITS 33 "digits" "cyfry",
}

/// Each sound's file name and content, by number.
pub(crate) static SOUNDS: [(&str, &[u8]); 3] = [
    ("stukot.wav", include_bytes!("../../assets/art/stukot.wav")),
    ("gong.wav", include_bytes!("../../assets/art/gong.wav")),
    ("dzwonek.wav", include_bytes!("../../assets/art/dzwonek.wav")),
];
