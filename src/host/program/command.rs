//! Splits a `--driver` flag into a program and its arguments.

use crate::base::{Error, msg};
use std::{fmt, process::Command, str::FromStr};

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub(super) fn program(&self) -> &str {
        &self.program
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

impl FromStr for CommandLine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Shell splitting would strip a Windows path's backslashes, so swap them for NUL, which no
        // argument can contain.
        let words = shlex::split(&text.replace('\\', "\0"))
            .ok_or_else(|| Error::usage(msg!("driver-open-quote")))?;
        let mut words = words.into_iter().map(|word| word.replace('\0', "\\"));
        let program = words
            .next()
            .filter(|word| !word.is_empty())
            .ok_or_else(|| Error::usage(msg!("driver-no-program")))?;
        Ok(Self { text: text.into(), program, arguments: words.collect() })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_backslashes_stay() {
        let line: CommandLine =
            r#""C:\Program Files\py.exe" \\host\a.py 'b\ c' "D:\" $HOME"#.parse().unwrap();
        assert_eq!(line.program, r"C:\Program Files\py.exe");
        assert_eq!(line.arguments, [r"\\host\a.py", r"b\ c", r"D:\", "$HOME"]);
    }
}
