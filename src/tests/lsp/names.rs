//! Hover, inlay hints, completion, definitions, references and symbols.

use serde_json::{Value, json};

use super::editor::{Editor, TREE, each, range, shown, text, with_tree};
use crate::support::Scratch;

const ROUTE: &str = "\
's 200000 900 -600 5000 2 7
'z_z 200000 0 10000 1 // station: *Borki*
'sem 200000 300 -240 20000 2 1 1
'z_z 200000 0 30000 0
'z_d 240000 0 0 3 5 1 0 64
'o 250000 0 0 -17453
#t_p 260000 3 0 400 0 0 400 900 700 400 0
  0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 25 7 3
's 270000 -100 0
";

fn opened(scratch: &Scratch, capabilities: Value, settings: Value) -> Editor<'_> {
    scratch.write("tekstury.dat", "10 gone.bmp\n7 tree.bmp\n81 red.bmp\n88 s13.bmp\n");
    scratch.write("dzwieki.dat", "3 bell.wav");
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bell = hound::WavWriter::create(scratch.path("bell.wav"), format).unwrap();
    (0..12_000).for_each(|_| bell.write_sample(0i8).unwrap());
    bell.finalize().unwrap();
    let mut editor = Editor::with(scratch, json!({"textDocument": capabilities}), settings);
    editor.open("trasa.dat", ROUTE);
    editor
}

#[test]
fn hover_names_a_field_and_says_what_it_comes_to() {
    let scratch = with_tree();
    let mut editor = opened(&scratch, json!({}), json!({}));
    assert_eq!(
        editor.hover("trasa.dat", 0, 26),
        "nr_t: texture, the texture number\n7: tree.bmp, 64 × 128 pixels\n\
         It stands 3.2 m wide and 6.4 m high\nThe train passes this sprite at 1.025 km"
    );
    assert_eq!(
        editor.hover("trasa.dat", 2, 27),
        "pr_z: speed_here, the speed code at this signal\n2: 40 km/h\n\
         Red until the train has stopped and waited, then S13: 40 km/h, then stop\n\
         The train passes this semaphore at 1.100 km, at the station *Borki*"
    );
    for (line, column, expected) in [
        (0, 3, "km: the distance along the route, in units\n200000: 1000 m\n"),
        (0, 13, "x: units to the right\n900: 4.5 m right\n"),
        (0, 14, "-600: 3 m up, 5 m above the rails\n"),
        (0, 20, "5000: 25 m ahead\n"),
        (
            4,
            0,
            "'z_d: sound marker\nThe train passes this sound marker at 1.200 km\nFields: km x z nr_d",
        ),
        (4, 16, "3: bell.wav, 1.5 s at 8000 Hz\n"),
        (4, 24, "64: 50% of full volume\n"),
        (5, 15, "-17453: 1° left\n"),
        (
            6,
            25,
            "y2: corner 2, units down from the driver's eye\n400: 2 m down, level with the rails\n",
        ),
        (7, 4, "y4: point 4, units down from the driver's eye\n0: 0 m\n"),
        (7, 32, "dlugosc: texel_size, the size of a texel in units\n25: 0.125 m\n"),
        (8, 10, "x: units to the right\n-100: 0.5 m left"),
    ] {
        let hover = editor.hover("trasa.dat", line, column);
        assert!(hover.contains(expected), "{hover}");
    }
    assert_eq!(shown(&editor.ask_at("hover", "trasa.dat", 0, 15)["range"]), "0:14-18");
    assert_eq!(editor.ask_at("hover", "trasa.dat", 1, 30), Value::Null);
    editor.open("tekstury.dat", "10 gone.bmp\n7 gone.bmp\n7 tree.bmp");
    assert_eq!(
        editor.hover("tekstury.dat", 0, 5),
        "10: texture\ngone.bmp, which is missing\n0 uses"
    );
    assert!(editor.hover("tekstury.dat", 1, 0).ends_with("Replaced by the entry on line 3"));
    assert!(editor.hover("tekstury.dat", 2, 0).ends_with("64 × 128 pixels\n2 uses"));
}

#[test]
fn a_stations_name_stays_text_in_markdown() {
    let scratch = with_tree();
    let mut editor = opened(&scratch, json!({"hover": {"contentFormat": ["markdown"]}}), json!({}));
    let hover = editor.hover("trasa.dat", 1, 20);
    assert!(
        hover.starts_with("`status`: whether") && hover.ends_with(r"station \*Borki\*"),
        "{hover}"
    );
}

#[test]
fn inlay_hints_name_the_fields_in_a_range() {
    let scratch = with_tree();
    let hints = |editor: &mut Editor, within| {
        let hints = editor.ask("inlayHint", "trasa.dat", json!({"range": range(within)}));
        each(&hints, |it| format!("{}{}", text(&it["label"]), it["position"]["character"]))
            .join(" ")
    };
    let mut editor = opened(&scratch, json!({}), json!({}));
    assert_eq!(hints(&mut editor, [0, 0, 1, 0]), "km:3 x:10 y:14 z:19 s:24 nr_t:26");
    assert_eq!(
        hints(&mut editor, [6, 0, 99, 0]),
        "km:5 ile:12 p1:14 p2:22 p3:32 p4:2 p5:8 p6:14 p7:20 \
         nr_0:26 m_v:28 m_u:30 dlugosc:32 nr_t:35 nr_konca:37 km:3 x:10 y:15"
    );
    let mut editor = opened(&scratch, json!({}), json!({"fieldNames": "english"}));
    assert_eq!(hints(&mut editor, [0, 20, 1, 0]), "scale:24 texture:26");
}

#[test]
fn completion_offers_tags_and_listed_numbers() {
    let scratch = with_tree();
    let offers = |editor: &mut Editor, line, column| {
        each(&editor.ask_at("completion", "trasa.dat", line, column), |it| {
            let edit = &it["textEdit"];
            format!(
                "{} = {} at {}",
                text(&it["label"]),
                text(&edit["newText"]),
                shown(&edit["range"])
            )
        })
    };
    let snippets = json!({"completion": {"completionItem": {"snippetSupport": true}}});
    let mut editor = opened(&scratch, snippets, json!({}));
    editor.edit("trasa.dat", [9, 0, 9, 0], "'z\n's 0 0 0 0 1 ");
    let tags = offers(&mut editor, 9, 2);
    assert_eq!(tags.len(), 13);
    assert_eq!(tags[10], "'z_shp = 'z_shp ${1:270000} ${2:x} ${3:z} 1 at 9:0-2");
    assert_eq!(offers(&mut editor, 0, 1)[4], "'sem = 'sem at 0:0-2");
    assert_eq!(
        offers(&mut editor, 10, 13)[..2],
        ["7 tree.bmp = 7 at 10:13-13", "10 gone.bmp = 10 at 10:13-13"]
    );
    assert_eq!(
        offers(&mut editor, 4, 17),
        ["3 bell.wav = 3 at 4:16-17", "-1 stop the looped sounds = -1 at 4:16-17"]
    );
    assert_eq!(editor.ask_at("completion", "trasa.dat", 0, 5), Value::Null);

    let mut editor = opened(&scratch, json!({}), json!({}));
    assert_eq!(offers(&mut editor, 9, 0)[0], "#t = #t at 9:0-0");
    editor.open("new.dat", "");
    assert_eq!(editor.ask_at("completion", "new.dat", 0, 0)[12]["label"], "'k");
}

#[test]
fn a_number_leads_to_its_entry_and_the_entry_back() {
    let scratch = with_tree();
    scratch.write("other.dat", TREE);
    let mut editor = opened(&scratch, json!({}), json!({}));
    let places = |editor: &mut Editor, method, name, line, column| {
        let found = editor.ask_at(method, name, line, column);
        let mut places =
            each(&found, |it| format!("{} {}", editor.name(&it["uri"]), shown(&it["range"])));
        places.sort();
        places.join(", ")
    };
    assert_eq!(places(&mut editor, "definition", "trasa.dat", 7, 35), "tekstury.dat 1:0-10");
    assert_eq!(places(&mut editor, "definition", "trasa.dat", 4, 16), "dzwieki.dat 0:0-10");
    assert_eq!(
        places(&mut editor, "definition", "trasa.dat", 2, 0),
        "tekstury.dat 2:0-10, tekstury.dat 3:0-10"
    );
    assert_eq!(places(&mut editor, "definition", "trasa.dat", 0, 3), "");
    assert_eq!(
        places(&mut editor, "references", "trasa.dat", 0, 26),
        "trasa.dat 0:26-27, trasa.dat 7:35-36"
    );

    editor.open("tekstury.dat", "7 tree.bmp\n81 red.bmp\n3 bell.bmp");
    assert_eq!(
        places(&mut editor, "references", "tekstury.dat", 0, 4),
        "other.dat 0:21-22, trasa.dat 0:26-27, trasa.dat 7:35-36"
    );
    assert_eq!(places(&mut editor, "references", "tekstury.dat", 1, 0), "trasa.dat 2:0-4");
    assert_eq!(places(&mut editor, "references", "tekstury.dat", 2, 0), "");
}

#[test]
fn symbols_are_stations_semaphores_and_curves() {
    let scratch = with_tree();
    let mut editor = opened(&scratch, json!({}), json!({}));
    let symbols = editor.ask("documentSymbol", "trasa.dat", json!({}));
    assert_eq!(
        each(&symbols, |it| format!("{} {}", shown(&it["location"]["range"]), text(&it["name"]))),
        [
            "1:0-3:21 *Borki*",
            "2:0-32 Semaphore S13 at 1.100 km",
            "5:0-20 Curve 1° left at 1.250 km"
        ]
    );
}

#[test]
fn curves_that_follow_each_other_have_their_own_angles_and_radii() {
    let scratch = Scratch::with_route("'z_p 0 0 0 40\n");
    for curve in ["--radius 300 --angle 40", "--radius 800 --angle 10", "--radius 500 --angle -25"]
    {
        scratch.ok(&format!("curve {curve} --append ."));
    }
    let details = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let mut editor = Editor::with(&scratch, json!({"textDocument": details}), json!({}));
    editor.open("trasa.dat", &String::from_utf8(scratch.read("trasa.dat")).unwrap());
    let symbols = each(&editor.ask("documentSymbol", "trasa.dat", json!({})), |it| {
        let (name, detail) = (text(&it["name"]), text(&it["detail"]));
        format!("{},{}", name.split(" at ").next().unwrap(), detail.rsplit(',').next().unwrap())
    });
    assert_eq!(
        symbols,
        [
            "Curve 40° right, radius 300 m",
            "Curve 10° right, radius 800 m",
            "Curve 25° left, radius 500 m"
        ]
    );
}
