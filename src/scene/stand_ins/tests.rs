use glam::{DVec2, DVec3};

use super::*;
use crate::{
    Route, ValidateOptions,
    assets::stand_in::stand_in_file,
    testing::{Dice, level, seeded},
};

fn route(text: &str) -> Route {
    Route::from_bytes(text).unwrap().with_stand_ins()
}

/// The demo's route file alone, so no name gives anything away.
fn bare_demo() -> Route {
    Route::from_bytes(std::fs::read("testdata/demo/trasa.dat").unwrap()).unwrap().with_stand_ins()
}

#[test]
fn the_demos_bitmaps_are_known_by_their_use_alone() {
    let list = std::fs::read_to_string("testdata/demo/tekstury.dat").unwrap();
    let guessed: BTreeMap<i64, &str> = bare_demo().stand_ins().collect();
    let kind_of = |name: &str| {
        let number = list.lines().find_map(|line| line.strip_suffix(&format!(" {name}.bmp")));
        guessed[&number.unwrap().parse().unwrap()]
    };
    for (kinds, names) in [
        ("track", "tor"),
        ("rails", "szyny"),
        ("ballast", "tluczen"),
        ("grass", "trawa"),
        ("field", "zboze rzepak orka laka sciolka"),
        ("road", "droga"),
        ("platform", "peron"),
        ("concrete", "murek"),
        ("forest", "las horyzont"),
        ("tree, conifer", "dab brzoza swierk"),
        ("bush", "krzak"),
        ("building", "tynk tynk_s cegla cegla_s"),
        ("boards", "szczyt"),
        ("roof", "dach"),
        ("fence", "plot"),
        ("mast", "slup_p slup_l"),
        ("wire", "drut"),
        ("lamp", "lampa"),
        ("person", "pan pani"),
        ("name board", "lipowo borki olszyna"),
        ("sign", "w4 w6 w8 we8 we9 krzyz"),
        ("barrier", "rogatka"),
    ] {
        for name in names.split(' ') {
            assert!(
                kinds.split(", ").any(|kind| kind == kind_of(name)),
                "{name}: {}",
                kind_of(name)
            );
        }
    }
}

#[test]
fn a_plans_truss_stays_open_and_its_name_boards_are_boards() {
    let built = Route::load("testdata/suburban", &Default::default()).unwrap();
    let texts =
        built.game_files().unwrap().into_iter().filter(|file| file.name().ends_with(".dat"));
    let mut files = crate::MemoryFiles::default();
    texts.for_each(|file| files.insert(file.name(), file.bytes()));
    let bare =
        crate::Loader::new(files).load("trasa.dat", &Default::default()).unwrap().with_stand_ins();
    let by_kind = BTreeMap::from_iter(bare.stand_ins_by_kind(Default::default()));
    assert_eq!(by_kind["truss"], ["krata.bmp"]);
    assert_eq!(by_kind["fence"], ["plot.bmp", "sztachet.bmp"]);
    assert_eq!(by_kind["name board"].len(), built.stop_zones().count());

    let truss = bare.textures().picture(TextureId(55));
    let texels = (0..truss.width * truss.height).map(|at| (at % truss.width, at / truss.width));
    let solid = texels.filter(|&(x, y)| truss.is_solid_at(DVec2::new(x.into(), y.into()))).count();
    assert!((0.1..0.4).contains(&(solid as f64 / truss.size().element_product())), "{solid}");
}

#[test]
fn rails_lie_at_the_gauge_however_the_bitmap_is_laid() {
    let rest = "0 0 0 0 0 0";
    for (text, middle_m) in [
        (level(0, -400..400, 0..20_000, 0), 0.0),
        (level(0, -1150..950, 0..20_000, 0), -0.75),
        // The first edge runs across the track, and the anchor is off it.
        (
            format!(
                "#t_p 0 4 -500 400 9000 200 400 9000 200 400 0 -500 400 0 {rest} 77 400 5 7 -1 2 3 0 3"
            ),
            -0.75,
        ),
    ] {
        let route = route(&text);
        let (face, picture) =
            (&route.scene().world.faces[0].clone(), route.textures().picture(TextureId(0)));
        let is_bright = |cm: &i32| {
            let texel = face.texel(DVec3::new(middle_m + f64::from(*cm) / 100.0, 0.0, -5.0));
            let texel = texel.rem_euclid(picture.size()).as_uvec2();
            picture.rgba(texel.x, texel.y)[2] > 190
        };
        let (left, right): (Vec<i32>, Vec<i32>) =
            (-170..170).filter(is_bright).partition(|cm| *cm < 0);
        for (rail, expected_cm) in [(left, -75), (right, 75)] {
            assert!(
                rail.iter().all(|cm| (cm - expected_cm).abs() <= 13) && !rail.is_empty(),
                "{rail:?} in {text}"
            );
        }
    }
}

#[test]
fn a_sprite_stands_on_the_ground_or_on_its_platform() {
    let platform = level(0, 200..1200, 0..20_000, 1).replace(" 400 ", " 290 ");
    for (sprite, foot_m) in [
        ("'s 0 4000 -1500 5000 3 7", 0.0),
        ("'s 0 -4000 -333 5000 1.7 7", 0.0),
        ("'s 0 -246 -1200 5000 1.25 7", 0.0),
        ("'s 0 600 -62 5000 1.1 7", 0.55),
    ] {
        let route = route(&format!("{platform}{sprite}"));
        let (placed, picture) =
            (route.scene().world.sprites[0].clone(), route.textures().picture(TextureId(7)));
        let is_drawn = |row: &u32| {
            (0..picture.width).any(|x| picture.is_solid_at(DVec2::new(x.into(), (*row).into())))
        };
        let rows = (0..picture.height).rfind(is_drawn).unwrap() + 1;
        let lowest_m = placed.top_left.y - f64::from(rows) * placed.texel_m;
        assert!((lowest_m - foot_m).abs() <= placed.texel_m, "{lowest_m} m for {sprite}");
    }
}

#[test]
fn a_name_is_read_by_its_words_and_its_use() {
    for (name, class, expected) in [
        ("TOR_2.BMP", Class::Lying, Some(Kind::Track)),
        ("s80\\s80betongleis.bmp", Class::Lying, Some(Kind::Track)),
        ("bstg1.bmp", Class::Lying, Some(Kind::Platform)),
        ("bstg1.bmp", Class::Upright, Some(Kind::Concrete)),
        ("SŁUP.bmp", Class::Sprite, Some(Kind::Mast)),
        ("świerk.bmp", Class::Sprite, Some(Kind::Conifer)),
        ("las\\motor.bmp", Class::Lying, None),
        ("tor.bmp", Class::Upright, None),
    ] {
        assert_eq!(names::kind(name, class), expected, "{name}");
    }
}

#[test]
fn each_is_saved_as_a_bitmap_that_reads_back_the_same() {
    let route = bare_demo();
    for (number, kind) in route.stand_ins() {
        let picture = route.textures().picture(TextureId(number));
        let read = image::load_from_memory(&stand_in_file(picture)).unwrap().into_rgb8();
        assert!(
            [read.width(), read.height()].iter().all(|side| side.is_power_of_two() && *side <= 256),
            "{kind}"
        );
        assert!(
            read.enumerate_pixels().all(|(x, y, rgb)| rgb.0 == picture.rgba(x, y)[..3]),
            "{kind}"
        );
    }
}

#[test]
fn findings_are_about_the_route_and_not_its_stand_ins() {
    // A tree in the middle of the track would be an obstacle.
    let text = "'s 0 -400 -200 5000 4 7\n'z_p 0 0 9000 40";
    let rules = |route: Route| {
        Vec::from_iter(
            route.validate(&ValidateOptions::default()).findings().iter().map(|it| it.rule),
        )
    };
    assert_eq!(rules(route(text)), ["missing-list"]);
}

proptest::proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_shape_at_any_scale_gets_a_picture_that_can_be_saved(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut number = || [0.0, 1e-300, 0.3, 30.0, 400.0, 3000.0, 2e9][dice.below(7)] * dice.between(-1.0, 1.0);
        let mut numbers = |count| (0..count).map(|_| format!("{:e} ", number())).collect::<String>();
        let flat = level(0, -400..400, 0..20_000, 4).replace("1 1 25", &numbers(3));
        let text = format!(
            "{flat}#t 0 3 {}1 {}1 4 3\n#t_prz 0 4 {}7 {}2 4 3\n's 0 {}3",
            numbers(21), numbers(3), numbers(21), numbers(3), numbers(4)
        );
        let route = route(&text);
        proptest::prop_assert!(route.stand_ins().any(|(number, _)| number == 4));
        for (number, _) in route.stand_ins() {
            let file = stand_in_file(route.textures().picture(TextureId(number)));
            proptest::prop_assert!(image::load_from_memory(&file).is_ok());
        }
    }
}
