//! The packed mechanik.exe, under Wine. docs/windows.md says how to run these tests.

mod commands;
mod files;
#[cfg(feature = "link")]
mod link;
mod programs;

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use crate::support::{Output, PROJECT, Scratch};

/// Wine's drive C:, which has the unpacked zip and the tests' peers in `mechanik`.
fn drive_c(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine/drive_c").join(name)
}

fn wine(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("WINEPREFIX", drive_c("").parent().unwrap()).stdin(Stdio::null());
    // Wine takes file names as UTF-8 only in such a locale, and would offer to fetch Mono and Gecko.
    command.env("LC_ALL", "C.UTF-8").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    command.env("WINEDEBUG", "-all").env_remove("DISPLAY").env_remove("CLICOLOR_FORCE");
    command
}

#[track_caller]
fn succeed(command: &mut Command) {
    // Not pipes, which Wine's own processes would inherit and keep open.
    let status = command.stdout(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?}");
}

fn set_up() {
    let pack = env::var_os("MECHANIK_WINDOWS_ZIP");
    let pack = pack.expect("MECHANIK_WINDOWS_ZIP names the zip that .ci/pack-windows.py made");
    _ = fs::remove_dir_all(drive_c("mechanik"));
    zip::ZipArchive::new(File::open(pack).unwrap()).unwrap().extract(drive_c("mechanik")).unwrap();

    // With this graphics driver, windows need no display. It takes effect when Wine starts again.
    let key = r"add HKCU\Software\Wine\Drivers /v Graphics /d null /f";
    succeed(wine("wine").arg("reg").args(key.split(' ')).stderr(Stdio::null()));
    // This fails if the server has ended by itself.
    _ = wine("wineserver").arg("-k").status();
    succeed(wine("wineserver").arg("-w"));
    let compile = |source: &str, flags: &[&str], output: &str| {
        let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
        gcc.current_dir(PROJECT).args(["-Wall", "-Werror", source]).args(flags);
        succeed(gcc.arg("-o").arg(drive_c(output)));
    };
    let peer = |name| format!("src/tests/outside/windows/peers/{name}.c");
    compile(&peer("bcryptprimitives"), &["-shared"], "windows/system32/bcryptprimitives.dll");
    for name in ["driver", "editor", "probe"] {
        compile(&peer(name), &[], &format!("mechanik/{name}.exe"));
    }
    compile("testdata/programs/dispatcher.c", &[], "mechanik/dispatcher.exe");

    // Wine's own processes start now, and stay for 30 s after the last program, to serve each test.
    succeed(wine("wineserver").arg("-p30").stderr(Stdio::null()));
    succeed(wine("wine").args(["cmd", "/c", "exit"]).stderr(Stdio::null()));
}

/// A scratch folder in which commands are run under Wine.
struct Windows {
    folder: Scratch,
    /// Window classes and the lock file are shared, so the tests take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Windows {
    fn at(folder: Scratch) -> Self {
        static SET_UP: Once = Once::new();
        static TURN: Mutex<()> = Mutex::new(());
        SET_UP.call_once(set_up);
        Self { folder, _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// `line` is a program in C:\mechanik and its arguments, split as a Unix shell would.
    fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = wine("wine");
        command.arg(format!(r"C:\mechanik\{}.exe", words[0])).args(&words[1..]);
        command.current_dir(self.folder.path(""));
        command
    }

    fn run(&self, arguments: &str) -> Output {
        Output::of(self.command(&format!("mechanik {arguments}")).output().unwrap())
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> Output {
        let output = self.run(arguments);
        assert_eq!(output.code, 0, "mechanik.exe {arguments}\n{output}");
        output
    }

    #[track_caller]
    fn fails(&self, arguments: &str, words: &str) {
        let output = self.run(arguments);
        assert!(output.code == 2 && output.stderr.contains(words), "{arguments}\n{output}");
    }

    fn start(&self, line: &str) -> Running {
        let mut command = self.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        Running { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

/// A program that a test talks to. Dropping it kills it.
struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Running {
    /// Empty at the end of its output.
    fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line.trim_end().into()
    }

    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs Wine and MinGW"]
fn the_pack_has_the_readme_the_licences_and_the_demo() {
    let windows = Windows::at(Scratch::new());
    let packed = |name| fs::read_to_string(drive_c("mechanik").join(name)).unwrap();
    for name in ["README.md", "LICENSE", "docs/windows.md"] {
        assert_eq!(packed(name), crate::project::read(name));
    }
    let notices = packed("THIRD-PARTY.txt");
    assert!(notices.starts_with("mechanik.exe holds") && notices.contains("\nwindows-sys "));
    windows.ok(r"validate 'C:\mechanik\testdata\demo'");
}
