//! Neovim and Helix as clients, each set up with the lines that docs/editors.md gives.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use encoding_rs::WINDOWS_1250;
use yore::code_pages::CP852;

use super::editor::bitmap;
use crate::{
    project::read,
    support::{Output, PROJECT, Scratch},
};

/// The first block of code in a language.
fn documented(language: &str) -> String {
    let page = read("docs/editors.md");
    page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().into()
}

/// A route that was saved in Windows, with a curly apostrophe and a tree that only the game has.
fn windows_route() -> Scratch {
    let scratch = Scratch::new();
    let route = "‘s 0 900 -600 5000 2 7 // żółta łąka\r\n's 0 –900 -600 9000 2 8\r\n";
    scratch.write("Łódź [1]/TRASA.DAT", WINDOWS_1250.encode(route).0);
    scratch.write("Łódź [1]/tekstury.dat", WINDOWS_1250.encode("7 łąka.bmp\r\n8 dąb.bmp\r\n").0);
    scratch.write("Łódź [1]/łąka.bmp", bitmap());
    scratch.write("game/dąb.bmp", bitmap());
    scratch
}

/// The editor finds `mechanik` on its PATH, and keeps its own files in the scratch folder.
fn run(scratch: &Scratch, program: &str, arguments: &[&str]) -> Output {
    let ours = Path::new(env!("CARGO_BIN_EXE_mechanik")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut command = Command::new(program);
    command.args(arguments).current_dir(scratch.path("")).env("PATH", path).stdin(Stdio::null());
    for kind in ["CONFIG", "DATA", "STATE", "CACHE"] {
        command.env(format!("XDG_{kind}_HOME"), scratch.path(kind.to_lowercase()));
    }
    Output::of(command.output().unwrap())
}

fn with_game(setup: String, scratch: &Scratch) -> String {
    assert!(setup.contains("C:/MECHANIK"));
    setup.replace("C:/MECHANIK", &scratch.path("game").to_str().unwrap().replace('\\', "/"))
}

const FIXED: &str = "'s 0 900 -600 5000 2 7 // żółta łąka\r\n's 0 -900 -600 9000 2 8\r\n";

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_shows_findings_names_and_fixes() {
    let setup = documented("lua");
    let (_, without_code_pages) = setup.split_once("cp1250").unwrap();
    // Left to itself, Neovim reads these files as Latin-1.
    for setup in [&*setup, without_code_pages.split_once('\n').unwrap().1] {
        let scratch = windows_route();
        scratch.write("config/nvim/init.lua", with_game(setup.into(), &scratch));
        let script = format!("luafile {PROJECT}/src/tests/lsp/neovim.lua");
        let output = run(&scratch, "nvim", &["--headless", "Łódź [1]/TRASA.DAT", "-c", &script]);
        assert!(output.code == 0 && output.stdout == "done", "{output}");
        assert_eq!(scratch.read("Łódź [1]/TRASA.DAT"), *WINDOWS_1250.encode(FIXED).0);
    }
}

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_keeps_the_letters_of_a_dos_route() {
    // Windows-1250 has no letter for the byte of `ł`, and has one for each of the others.
    for name in ["zażółć gęślą jaźń", "ŻÓŁĆ"] {
        let route =
            |status| format!("'s 0 900 -600 5000 2 7 // {name}\r\n'z_shp 0 0 9000 {status}\r\n");
        let (scratch, file) = (Scratch::new(), format!("{}.bmp", name.replace(' ', "_")));
        scratch.write("trasa.dat", CP852.encode(&route(0)).unwrap());
        scratch.write("tekstury.dat", CP852.encode(&format!("7 {file}\r\n")).unwrap());
        scratch.write(format!("game/{file}"), bitmap());
        scratch.write("config/nvim/init.lua", with_game(documented("lua"), &scratch));
        let script = format!("luafile {PROJECT}/src/tests/lsp/neovim.lua");
        let arguments = ["--headless", "trasa.dat", "-c", "let g:test = 'dos'", "-c", &script];
        let output = run(&scratch, "nvim", &arguments);
        assert!(output.code == 0 && output.stdout == "done", "{output}");
        assert_eq!(scratch.read("trasa.dat"), *CP852.encode(&route(1)).unwrap());
        assert_eq!(
            scratch.read("tekstury.dat"),
            *CP852.encode(&format!("7 {file} x\r\n")).unwrap()
        );
    }
}

/// A tmux of its own, since Helix runs only in a terminal.
struct Terminal<'a>(&'a Scratch);

impl Terminal<'_> {
    fn tmux(&self, arguments: &[&str]) -> Output {
        run(self.0, "tmux", &[&["-u", "-S", "tmux.socket"], arguments].concat())
    }

    /// Presses keys, and waits until the screen shows some words.
    #[track_caller]
    fn press(&self, keys: &[&str], words: &str) {
        self.tmux(&[&["send-keys"], keys].concat());
        let mut screen = String::new();
        for _ in 0..600 {
            screen = self.tmux(&["capture-pane", "-p"]).stdout;
            if screen.contains(words) {
                return;
            }
            sleep(Duration::from_millis(100));
        }
        panic!("{words:?} is not in\n{screen}");
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs Helix and tmux"]
fn helix_shows_findings_names_and_fixes() {
    let scratch = windows_route();
    scratch.write("config/helix/languages.toml", with_game(documented("toml"), &scratch));
    scratch.write("config/helix/config.toml", "editor.lsp.display-inlay-hints = true");
    let terminal = Terminal(&scratch);
    let size = ["-x", "110", "-y", "16"];
    let started =
        terminal.tmux(&[&["new-session", "-d"], &size[..], &["hx", "Łódź [1]/TRASA.DAT"]].concat());
    assert_eq!(started.code, 0, "{started}");
    terminal.press(&[], "the game will not read `‘` as the apostrophe");
    terminal.press(&[], "z:9000 s:2 nr_t:8");
    terminal.press(&["jgl", "Space", "k"], "8: dąb.bmp, 64 × 128 pixels");
    terminal.press(&["gd"], "tekstury.dat");
    terminal.press(&["ga", "Space", "a"], "Fix all that is safe to fix (2 changes)");
    terminal.press(&["Up", "Enter"], "x:-900");
    terminal.press(&[":w", "Enter"], "written");
    assert_eq!(scratch.read("Łódź [1]/TRASA.DAT"), *WINDOWS_1250.encode(FIXED).0);
    terminal.press(&["o'z_s"], "'z_shp");
    terminal.press(&["Up", "Enter"], "'z_shp km:0 x:x z:z status:1\n");
}
