//! The route that `new` writes.

use super::padding::padded;
use crate::route::ROUTE_FILE;

macro_rules! embedded {
    ($($folder:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($(($name, include_bytes!(concat!("../assets/", $folder, "/", $name))),)*)*]
    };
}

/// Each file's name, with `/` after a folder, and its content.
pub(crate) fn files() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    FILES.iter().map(|&(name, bytes)| {
        (name, if name == ROUTE_FILE { padded(bytes.into()) } else { bytes.into() })
    })
}

/// The parts are named .txt because any .dat file with records is treated as a route.
#[rustfmt::skip]
const FILES: &[(&str, &[u8])] = embedded! {
    "starter": [
        "trasa.dat", "tekstury.dat", "dzwieki.dat",
        "parts/field.txt", "parts/masts.txt", "parts/station.txt", "parts/trees.txt",
        "parts/woods.txt",
    ],
    "art": [
        "obloczki.bmp", "tor.bmp", "trawa.bmp", "zboze.bmp", "rzepak.bmp", "horyzont.bmp",
        "dab.bmp", "brzoza.bmp", "swierk.bmp", "krzak.bmp", "slup_p.bmp", "drut.bmp",
        "peron.bmp", "murek.bmp", "plot.bmp", "lampa.bmp", "tynk.bmp", "tynk_s.bmp", "szczyt.bmp",
        "dach.bmp", "pan.bmp", "pani.bmp", "w4.bmp", "lipowo.bmp",
        "droga.bmp", "szyny.bmp", "krzyz.bmp", "w6.bmp",
        "sem80.bmp", "sem81.bmp", "sem82.bmp", "sem83.bmp", "sem84.bmp", "sem85.bmp", "sem86.bmp",
        "sem87.bmp", "sem88.bmp", "sem89.bmp", "sem90.bmp", "sem91.bmp", "sem92.bmp",
        "stukot.wav", "gong.wav",
    ],
};
