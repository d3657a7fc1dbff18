//! The terminal: results to stdout, all else to stderr, in colour where that is wanted.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, ThemeStyles};

use crate::{
    Finding, Severity,
    base::{Error, ErrorKind, Result, SourceFile, printable},
    host::output::PendingFile,
};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
const ADVICE: Style = AnsiColor::Cyan.on_default().bold();

pub(super) fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// `-` stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// A reader that has gone away wants no more, and changes neither the work nor the exit code.
pub(super) fn unless_closed(result: Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
        other => other,
    }
}

fn stdout_error(cause: io::Error) -> Error {
    Error::io("write", "to standard output", cause)
}

/// Text for people. Its colours are stripped where they are not wanted.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    unless_closed(out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(stdout_error))
}

/// Data, exactly as it is written.
pub(super) fn write_bytes(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout { is_closed: false });
    let result = content(&mut out).and_then(|()| out.flush());
    if out.get_ref().is_closed { Ok(()) } else { result.map_err(stdout_error) }
}

/// The lines of a route file: exactly as they are for a program, and made safe for a terminal.
pub(super) fn write_lines(text: &[u8]) -> Result<()> {
    if !io::stdout().is_terminal() {
        return write_bytes(|out| out.write_all(text));
    }
    let text = SourceFile::new("", text.to_vec());
    print(&text.text(text.whole()).lines().map(|line| printable(line) + "\n").collect::<String>())
}

/// It notes a closed pipe itself, since the PNG and CSV encoders lose the kind of an error.
struct Stdout {
    is_closed: bool,
}

impl Stdout {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|cause| self.is_closed |= cause.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(io::stdout().flush())
    }
}

/// Refuses `-` for binary data when standard output is a terminal.
pub(super) fn keep_off_terminal(path: &Path, what: &str) -> Result<()> {
    if is_dash(path) && io::stdout().is_terminal() {
        Err(Error::usage(format!("{what} is binary, so it is not written to a terminal"))
            .help("name a file, or pipe it into a program"))
    } else {
        Ok(())
    }
}

/// Standard output without its line buffering, which would search each video frame for a newline.
pub(super) fn raw_stdout() -> Result<std::fs::File> {
    #[cfg(not(windows))]
    let owned = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    owned.map(Into::into).map_err(stdout_error)
}

/// Data to a file, or for `-` to stdout.
pub(super) fn write_to(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if is_dash(path) {
        return write_bytes(content);
    }
    PendingFile::create(path)?.fill(|out| content(out))?.finish()?;
    wrote(path);
    Ok(())
}

/// To stderr. If that is closed there is nobody to tell.
pub(super) fn tell(text: impl Display) {
    _ = write!(anstream::stderr().lock(), "{text}");
}

/// For a person who is watching. Scripts get silence when all went well.
pub(super) fn wrote(path: &Path) {
    if io::stderr().is_terminal() {
        tell(format_args!("{GOOD}wrote{GOOD:#} {}\n", printable(&path.to_string_lossy())));
    }
}

pub(super) fn warn(message: impl AsRef<str>) {
    tell(format_args!("{DOUBT}warning{DOUBT:#}: {}\n", printable(message.as_ref())));
}

pub(super) fn note(message: impl AsRef<str>) {
    tell(format_args!("{ADVICE}note{ADVICE:#}: {}\n", printable(message.as_ref())));
}

pub(super) fn report(error: &Error) {
    match (error.source_code(), Diagnostic::help(error)) {
        (Some(_), _) => tell(format_args!("{BAD}error{BAD:#}\n{}", graphic(error))),
        (None, help) => {
            tell(format_args!("{BAD}error{BAD:#}: {error}\n"));
            help.into_iter()
                .for_each(|help| tell(format_args!("  {ADVICE}help{ADVICE:#}: {help}\n")));
        }
    }
}

/// A diagnostic with its source line. Messages are not wrapped, so that they can be searched for.
pub(super) fn graphic(diagnostic: &dyn Diagnostic) -> String {
    let theme = GraphicalTheme { styles: ThemeStyles::ansi(), ..GraphicalTheme::unicode() };
    let mut text = String::new();
    _ = GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .render_report(&mut text, diagnostic);
    text
}

/// A finding on one line, as compilers and editors have them.
pub(super) fn short(finding: &Finding) -> String {
    let Finding { file, line, column, severity, rule, message, .. } = finding;
    let style = match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBT,
        Severity::Note => ADVICE,
    };
    format!(
        "{BOLD}{}:{line}:{column}{BOLD:#}: {style}{severity}[{rule}]{style:#}: {message}",
        printable(file)
    )
}

/// It draws itself only on a terminal, and clears itself when it is dropped.
pub(super) fn progress(what: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {eta}")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style.progress_chars("=> ")).with_message(what)
}

/// For work whose length is not known.
pub(super) fn spinner(what: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(what);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}
