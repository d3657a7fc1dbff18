//! A scratch folder to run the command in.

use std::{
    fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Commands run inside it, so the paths in their messages are short and the same everywhere.
pub struct Scratch(tempfile::TempDir);

pub struct Output {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With one file, trasa.dat.
    pub fn with_route(text: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write("trasa.dat", text);
        scratch
    }

    /// With a copy of the demo in `demo`.
    pub fn with_demo() -> Self {
        let scratch = Self::new();
        for entry in fs::read_dir(Path::new(PROJECT).join("testdata/demo")).unwrap().flatten() {
            scratch
                .write(Path::new("demo").join(entry.file_name()), fs::read(entry.path()).unwrap());
        }
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The same for a folder that a command has written, without its manifest.
    #[track_caller]
    pub fn written(&self, folder: &str) -> Vec<String> {
        let mut names = self.list(folder);
        names.remove(names.iter().position(|name| name == "built.txt").unwrap());
        names
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mechanik"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env("COLUMNS", "100");
        command.env("MECHANIK_LANG", "en");
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        Output::of(self.command(arguments).stdin(Stdio::null()).output().unwrap())
    }

    pub fn pipe(&self, input: &[u8], arguments: &str) -> Output {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        Output::of(child.wait_with_output().unwrap())
    }

    /// Runs a command that must exit 0.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Output {
        let output = self.run(arguments);
        assert_eq!(output.code, 0, "mechanik {arguments}\n{output}");
        output
    }

    /// Runs a command that must exit with `code` and say `words` on stderr.
    #[track_caller]
    pub fn fails(&self, arguments: &str, code: i32, words: &str) {
        let output = self.run(arguments);
        assert!(
            output.code == code && output.stderr.contains(words),
            "mechanik {arguments}\n{output}"
        );
    }
}

impl Output {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { code: output.status.code().unwrap_or(-1), bytes: output.stdout, stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }
}

/// For snapshots, with Windows' path separators as everyone else's.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!(
            "exit code {}\n--- stdout\n{}--- stderr\n{}",
            self.code, self.stdout, self.stderr
        );
        f.write_str(&if cfg!(windows) { text.replace('\\', "/") } else { text })
    }
}
