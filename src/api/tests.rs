use std::{
    ffi::OsString,
    io::{self, Cursor, Write},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{assets::bitmap::tests::bmp, base::Voice, check::RULES, *};

fn bitmap(colour: u8) -> Vec<u8> {
    bmp([4, 1], 8, 0, &[[0; 3], [colour; 3]], &[1; 4])
}

fn two_sprites() -> MemoryFiles {
    let mut files = MemoryFiles::default();
    files.insert("r/trasa.dat", "'s 0 900 0 0 1 1\n's 0 900 0 900 1 2");
    files.insert("r/tekstury.dat", "1 a.bmp\n2 sub\\b.bmp");
    files.insert("r/A.BMP", bitmap(10));
    files.insert("r/Sub/b.bmp", bitmap(20));
    files
}

#[test]
fn a_reload_decodes_only_the_bitmaps_that_changed() {
    let mut files = two_sprites();
    let mut loader = Loader::new(files.clone());
    let pictures = |loader: &Loader| {
        let route = loader.load("r", &LoadOptions::default()).unwrap();
        [1, 2].map(|id| route.textures().picture(syntax::TextureId(id)).clone())
    };
    let before = pictures(&loader);
    files.insert("r/Sub/b.bmp", bitmap(30));
    loader.set_source(files);
    let after = pictures(&loader);
    assert!(after[0].shares_texels_with(&before[0]));
    assert_eq!([before[1].rgba(0, 0), after[1].rgba(0, 0)], [[20, 20, 20, 255], [30, 30, 30, 255]]);
}

struct Counted(MemoryFiles, Arc<AtomicUsize>);

impl FileSource for Counted {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.0.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.1.fetch_add(1, Relaxed);
        self.0.list(folder)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        self.0.open(path)
    }
}

#[test]
fn a_folder_is_listed_once_for_all_its_routes() {
    let (mut files, listings) = (two_sprites(), Arc::new(AtomicUsize::new(0)));
    (0..50).for_each(|n| files.insert(format!("r/m{n}.dat"), "'s 0 900 0 0 1 2"));
    let (loader, options) = (Loader::new(Counted(files, listings.clone())), LoadOptions::default());
    let routes = loader.load_each(Path::new("r"), &options).unwrap();
    assert_eq!(routes.len(), 51);
    for route in routes {
        assert!(route.unwrap().validate(&ValidateOptions::default()).findings().is_empty());
    }
    // The folder and its subfolder.
    assert_eq!(listings.load(Relaxed), 2);
}

#[test]
fn a_zip_from_bytes_is_a_source_whose_folders_may_differ_in_case() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let list = b"1 a.bmp".to_vec();
    for (name, bytes) in [
        ("R/trasa.dat", b"'s 0 900 0 0 1 1".to_vec()),
        ("r/tekstury.dat", list),
        ("./r/a.bmp", bitmap(1)),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let source = ZipFiles::from_bytes(zip.finish().unwrap().into_inner()).unwrap();
    let route = Loader::new(source).load("", &LoadOptions::default()).unwrap();
    assert_eq!(route.name(), "R/trasa.dat");
    assert!(route.validate(&ValidateOptions::default()).findings().is_empty());
}

#[test]
fn an_overlay_adds_replaces_and_gives_back_files() {
    let mut overlay = Overlay::new(two_sprites());
    overlay.insert("./r/trasa.dat", "'z_p 0 0 0 40");
    overlay.insert("r/new.dat", "'z_p 0 0 0 40");
    assert_eq!(Loader::new(overlay.clone()).route_names("r").unwrap(), ["new.dat", "trasa.dat"]);
    let records = |overlay| {
        Loader::new(overlay).load("r/trasa.dat", &LoadOptions::default()).unwrap().record_count()
    };
    assert_eq!(records(overlay.clone()), 1);
    overlay.remove("r/trasa.dat");
    assert_eq!(records(overlay), 2);
}

#[test]
fn the_library_names_its_options_and_no_flag() {
    let route = Route::from_bytes("'s 0 900 0 0 1 1").unwrap();
    let help = route.validate(&ValidateOptions::default()).findings()[0].help.clone().unwrap();
    assert!(help.contains("the `assets` option") && !help.contains("--"), "{help}");
}

#[test]
fn a_finding_has_its_range_in_characters_and_fixes_past_the_cap_are_kept() {
    let magnets = |mark| (0..30).map(|z| format!("{mark}z_shp 0 0 {z} 1\n")).collect::<String>();
    let route = Route::from_bytes(magnets('‘') + "‘z_p 0 0 0 żółć").unwrap();
    let report = route.validate(&ValidateOptions::default());
    let range = report.findings().iter().find(|f| f.rule == "malformed-record").unwrap().range();
    assert_eq!(
        [range.start.line, range.start.column, range.end.line, range.end.column],
        [31, 12, 31, 16]
    );
    let fixed = route.with_fixes(report.fixes()).file_bytes(TextFile::Route).unwrap();
    assert_eq!(fixed, (magnets('\'') + "'z_p 0 0 0 żółć").as_bytes());
}

#[test]
fn editing_refuses_what_a_file_cannot_hold_and_keeps_what_cannot_be_read() {
    let mut record: Record = "'z_p 0 0 0 40".parse().unwrap();
    for (name, value) in [("speed", 1.0), ("x", f64::NAN), ("z", 3e9)] {
        assert!(record.set(name, value).is_err(), "{name}");
    }
    record.set("pr", 62.5).unwrap();
    assert_eq!(record.to_string(), "'z_p 0 0 0 62.5");
    let damaged = Route::from_bytes("'z_p 0 0 0 40\n'z_p 0 0 oops").unwrap();
    let edited = damaged.with_records(&[record]).unwrap().file_bytes(TextFile::Route).unwrap();
    assert_eq!(edited, b"'z_p 0 0 0 62.5\r\n\r\n'z_p 0 0 oops\r\n");
}

#[test]
fn a_checkpoint_goes_on_as_the_run_did_and_outlives_its_route() {
    let route = Route::load("testdata/demo", &LoadOptions::default()).unwrap();
    let whole = route.drive(&ReplayOptions::default()).unwrap();
    drop(route);
    let mut live = whole.restarted();
    let play_to = |live: &mut LiveRun, steps| {
        while live.steps() < steps {
            live.take_actions_of(&whole);
            live.step();
        }
    };
    play_to(&mut live, 2000);
    let mut checkpoint = live.clone();
    live.act(Action::Brake(Brake::EMERGENCY));
    live.act(Action::Speed { kmh: f64::NAN });
    (0..1000).for_each(|_| live.step());
    play_to(&mut checkpoint, whole.steps());
    assert_eq!((live.speed_kmh(), checkpoint.verdict()), (0.0, whole.verdict()));
}

#[test]
fn a_moment_between_steps_lies_between_their_places() {
    let route = Route::from_bytes("'z_d 0 0 100 3 5 1 0 64\n'z_p 0 0 90000 80").unwrap();
    let mut live = route.start(&ReplayOptions::default()).unwrap();
    live.act(Action::Speed { kmh: 72.0 });
    live.step();
    let places = [-1.0, 0.0125, 0.05, 9.0].map(|time_s| live.moment_at(time_s).position().metres());
    assert_eq!(places, [0.0, 0.25, 1.0, 1.0]);
    let [(time_s, Sound::Start(cue))] = live.take_sounds()[..] else { panic!() };
    assert_eq!((time_s, cue.number(), cue.gain), (0.025, 3, 0.5));
    assert_eq!((live.take_sounds(), live.looping_sounds()), (vec![], vec![cue]));
}

#[test]
fn the_catalogue_names_each_tag_field_and_rule() {
    let polish = Voice { language: crate::Language::Polish, ..Voice::default() };
    for tag in crate::Tag::ALL {
        assert_eq!(Voice::default().say(&tag.called(1)), tag.noun());
        assert!(tag.fields().iter().all(|field| polish.try_say(&field.meaning()).is_some()));
    }
    assert!(RULES.iter().all(|rule| polish.try_say(&rule.summary().part("reason")).is_some()));
}

#[test]
fn findings_runs_and_errors_can_be_had_in_polish() {
    let (route, polish) = (
        Route::from_bytes("'z_p 0 0 20000 0\n'z_p 0 0 9000 12.5").unwrap(),
        crate::Language::Polish,
    );
    let report = route.validate(&ValidateOptions::default()).in_language(polish);
    assert_eq!(report.findings()[0].message, "ograniczenia do 0 km/h nie da się minąć");
    let run = route.replay(&Default::default()).unwrap().in_language(polish);
    assert!(run.events.iter().any(|event| event.text == "ograniczenie 12,5 km/h"));
    let error = "x".parse::<crate::Position>().unwrap_err().in_language(polish);
    assert!(error.to_string().starts_with("`x` nie jest odległością"));
}
