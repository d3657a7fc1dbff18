//! What a bitmap's file name says of it, in Polish, German or English.

use crate::{
    assets::stand_in::Kind::{self, *},
    files::plain_stem,
};

/// How a bitmap is used. One word can mean several things: `peron` is a platform's top or its edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Lying,
    Upright,
    Sprite,
}

const CONIFERS: &str = "swierk sosn choin jodl iglak tanne fichte kiefer nadel spruce pine conifer";
const MASTS: &str = "slup trakc mast pole";
const PLATFORMS: &str = "peron bstg bahnsteig platform";
const ROOFS: &str = "dach roof";
const TREES: &str = "drzew dab brzoz topol lipa baum eiche birke tree";
const WOODS: &str = "las wald forest wood";

/// The beginnings of words.
const LYING: &[(Kind, &str)] = &[
    (Track, "tor szyn rozjazd zwrotn gleis schien weiche track rail"),
    (Platform, PLATFORMS),
    (Ballast, "tlucz podsyp zwir schotter kies ballast gravel"),
    (Grass, "traw laka nasyp sciolka gras wiese rasen meadow"),
    (Grass, WOODS),
    (Field, "pole zboz rzepak orka feld acker field"),
    (Water, "wod rzek jezior staw wasser fluss water river lake"),
    (Road, "drog ulic szos asfalt strasse asphalt road street"),
    (Wire, "drut przewod draht wire"),
    (Roof, ROOFS),
    (Concrete, "beton concrete"),
];

const UPRIGHT: &[(Kind, &str)] = &[
    (Concrete, PLATFORMS),
    (Concrete, "mur beton tunel most wiadukt mauer tunnel bruecke brucke concrete bridge"),
    (Forest, WOODS),
    (Forest, "horyzont horizont"),
    (Grass, "traw nasyp gras"),
    (Fence, "plot ogrodz siatk barier zaun gelaender gelander fence"),
    (Gantry, "bramk gantry"),
    (Truss, "krata kratown fachwerk truss"),
    (Barrier, "rogatk szlaban schranke"),
    (Building, "ezt wagon cyster weglar kryty waggon"),
    (Roof, ROOFS),
    (Building, "dom budyn blok dworz nastaw haus gebaeude gebaude house building"),
];

const SPRITE: &[(Kind, &str)] = &[
    (Conifer, CONIFERS),
    (Tree, TREES),
    (Tree, WOODS),
    (Bush, "krzak krzew traw busch strauch bush"),
    (Lamp, "lamp latarn latern"),
    (Sign, "slupek znak wskaz tablic tarcz schild tafel sign"),
    (Mast, MASTS),
    (Person, "ludz czlow pasaz podroz mensch person people"),
];

/// By the first of its words that means something.
pub(super) fn kind(file: &str, class: Class) -> Option<Kind> {
    let plain = plain_stem(file);
    let table = match class {
        Class::Lying => LYING,
        Class::Upright => UPRIGHT,
        Class::Sprite => SPRITE,
    };
    plain.split(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| {
        // A long key is safe to find inside a compound, such as `betongleis`.
        let has = |key: &str| word.starts_with(key) || (key.len() >= 5 && word.contains(key));
        table.iter().find(|(_, keys)| keys.split(' ').any(has)).map(|&(kind, _)| kind)
    })
}
