//! The terminal: results to stdout, all else to stderr, in colour where that is wanted.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
    sync::OnceLock,
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use miette::{GraphicalReportHandler, GraphicalTheme, MietteDiagnostic, ThemeStyles};

use crate::{
    Finding, Severity,
    base::{
        Diagnostic, Error, ErrorKind, Front, Language, Message, Result, SourceFile, ToArg, Voice,
        msg, printable, say,
    },
    host::output::PendingFile,
};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
/// Of the mistakes in a plan. `validate --max-per-rule 0` lists them all.
const MOST_ERRORS: usize = 20;
const ADVICE: Style = AnsiColor::Cyan.on_default().bold();

pub(super) fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Whether colours reach standard output.
pub(super) fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// The language that `--lang` names, and the system's.
static LANGUAGES: OnceLock<(Option<Language>, Language)> = OnceLock::new();

pub(super) fn set_language(chosen: Option<Language>) {
    let locale = std::env::var("MECHANIK_LANG").ok().filter(|it| !it.is_empty());
    let system = locale.or_else(sys_locale::get_locale).and_then(|locale| locale.parse().ok());
    _ = LANGUAGES.set((chosen, system.unwrap_or_default()));
}

pub(super) fn chosen_language() -> Option<Language> {
    LANGUAGES.get()?.0
}

/// For what people read.
pub(super) fn voice() -> Voice {
    let language = LANGUAGES.get().map(|(chosen, system)| chosen.unwrap_or(*system));
    Voice { language: language.unwrap_or_default(), front: Front::Command }
}

/// For what programs read, which must not change with the machine that it is made on.
pub(super) fn data_voice() -> Voice {
    Voice { language: chosen_language().unwrap_or_default(), front: Front::Command }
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
    Error::io(msg!("to-stdout"), cause)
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
pub(super) fn keep_off_terminal(path: &Path, what: Message) -> Result<()> {
    if is_dash(path) && io::stdout().is_terminal() {
        Err(Error::usage(msg!("binary-to-terminal", what)))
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
    done(msg!("done-wrote"), path.to_arg());
}

pub(super) fn done(verb: Message, what: impl ToArg) {
    if io::stderr().is_terminal() {
        tell(format_args!("{GOOD}{}{GOOD:#} {}\n", voice().say(&verb), voice().say(&what)));
    }
}

/// A line that says what the command is waiting for.
pub(super) fn waiting(message: Message) {
    tell(format_args!("{DIM}{}{DIM:#}\n", voice().say(&message)));
}

pub(super) fn warn(message: impl ToArg) {
    tell(headed(Severity::Warning, &message));
}

pub(super) fn note(message: impl ToArg) {
    tell(headed(Severity::Note, &message));
}

fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBT,
        Severity::Note => ADVICE,
    }
}

fn headed(severity: Severity, message: &impl ToArg) -> String {
    let style = style_of(severity);
    format!("{style}{}{style:#}: {}\n", voice().say(&severity), voice().say(message))
}

pub(super) fn report(error: &Error) {
    let all = Vec::from_iter(error.each());
    for error in all.iter().take(MOST_ERRORS) {
        let (diagnostic, severity) = (error.diagnostic(), voice().say(&Severity::Error));
        if diagnostic.excerpt.is_some() {
            let shown = graphic(None, Severity::Error, voice().say(*error), diagnostic);
            tell(format_args!("{BAD}{severity}{BAD:#}\n{shown}"));
        } else {
            tell(headed(Severity::Error, error) + &advice(diagnostic));
        }
    }
    if let more @ 1.. = all.len().saturating_sub(MOST_ERRORS) {
        note(msg!("and-more", more));
    }
}

fn advice(diagnostic: &Diagnostic) -> String {
    let line = |help| format!("  {ADVICE}{}{ADVICE:#}: {help}\n", say!(voice(), "help"));
    diagnostic.advice(voice()).map(line).unwrap_or_default()
}

/// A finding with its source line.
pub(super) fn in_full(finding: &Finding) -> String {
    let Finding { severity, rule, diagnostic, .. } = finding;
    // Without a source line, this is the only place where the file is named.
    let file = diagnostic.excerpt.is_none().then(|| format!(" {}", printable(&finding.file)));
    let code = format!("{}[{rule}]{}", voice().say(severity), file.unwrap_or_default());
    graphic(Some(code), *severity, voice().say(&diagnostic.message), diagnostic)
}

/// The advice is added here, since miette's word for it is English. Messages are not wrapped, so
/// that they can be searched for.
fn graphic(
    code: Option<String>,
    severity: Severity,
    message: String,
    diagnostic: &Diagnostic,
) -> String {
    let excerpt = diagnostic.excerpt.clone();
    let labels = excerpt.as_ref().map(|it| it.labels().collect());
    let (severity, help, url) = (Some(severity.for_miette()), None, None);
    let shown =
        miette::Report::new(MietteDiagnostic { message, code, severity, help, url, labels });
    let shown = match excerpt {
        Some(excerpt) => shown.with_source_code(excerpt),
        None => shown,
    };
    let theme = GraphicalTheme { styles: ThemeStyles::ansi(), ..GraphicalTheme::unicode() };
    let mut text = String::new();
    _ = GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .render_report(&mut text, &*shown);
    text + &advice(diagnostic)
}

/// A finding on one line, as compilers and editors have them.
pub(super) fn short(finding: &Finding, voice: Voice) -> String {
    let Finding { file, line, column, rule, .. } = finding;
    let (style, severity) = (style_of(finding.severity), voice.say(&finding.severity));
    let message = voice.say(&finding.diagnostic.message);
    format!(
        "{BOLD}{}:{line}:{column}{BOLD:#}: {style}{severity}[{rule}]{style:#}: {message}",
        printable(file)
    )
}

/// It draws itself only on a terminal, and clears itself when it is dropped.
pub(super) fn progress(what: Message, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {eta}")
        .expect("the template is valid");
    ProgressBar::new(total).with_style(style.progress_chars("=> ")).with_message(voice().say(&what))
}

/// For work whose length is not known.
pub(super) fn spinner(what: Message) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(voice().say(&what));
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    spinner
}
