//! A run written down: a trigger and an action on each line.

use std::{sync::Arc, vec};

use super::{
    action::{ACTIONS, Action},
    title::{Intent, intent},
    trigger::{Trigger, UNITS, parse_trigger},
};
use crate::{
    base::{Error, Message, Position, Result, SourceFile, Span, all_of, msg, quoted, slip_for},
    syntax::{Token, content, tokens},
    train::{Brake, Power},
};

/// Stored run files have titles that begin with these actions.
const IN_TITLES: [&str; 3] = ["auto", "independent", "end"];

/// What a driver does and when. docs/replay.md describes the text form.
#[derive(Clone, Debug, PartialEq)]
pub struct RunFile {
    start: Option<Position>,
    pub(super) lines: Arc<[(Trigger, Action)]>,
}

enum Line {
    Title(Span),
    Start(Position),
    Act(Trigger, Action),
}

impl RunFile {
    /// Reads the text of a run file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_source(&SourceFile::new("<run>", text.into()))
    }

    pub(crate) fn from_source(source: &SourceFile) -> Result<Self> {
        let text = content(source.bytes());
        let (mut start, mut lines, mut words) = (None, Vec::new(), Vec::new());
        let mut titles = Vec::new();
        let last_line_end = (Token::LineEnd, Span::default());
        for (token, span) in tokens(text, Span::new(0, text.len())).chain([last_line_end]) {
            match token {
                Token::Word => words.push(span),
                Token::LineEnd => {
                    let mut reader =
                        Reader { source, words: std::mem::take(&mut words).into_iter() };
                    match reader.line(lines.is_empty() && start.is_none())? {
                        Some(Line::Start(at)) => start = Some(at),
                        Some(Line::Act(trigger, action)) => lines.push((trigger, action)),
                        Some(Line::Title(title)) => titles.push(title),
                        None => {}
                    }
                }
                Token::Binary => {
                    return Err(source.error(span, msg!("run-not-text")));
                }
                Token::Blanks | Token::OddBlank(_) | Token::Comment => {}
            }
        }
        Ok(Self { start: start_of(source, &titles, start)?, lines: lines.into() })
    }

    /// Where its `start` line puts the train.
    pub(crate) fn start(&self) -> Option<Position> {
        self.start
    }

    /// A `stall` is not counted, since a run may come to one by itself.
    pub(crate) fn action_count(&self) -> usize {
        self.lines.iter().filter(|(_, action)| *action != Action::Stall).count()
    }
}

/// Reads the words of one line.
struct Reader<'a> {
    source: &'a SourceFile,
    words: vec::IntoIter<Span>,
}

impl Reader<'_> {
    fn word(&mut self) -> Option<(Span, String)> {
        self.words.next().map(|span| (span, self.source.text(span).to_lowercase()))
    }

    fn remaining_words(&mut self) -> Option<Span> {
        self.words.by_ref().reduce(Span::through)
    }

    /// A line at the top that begins with neither a trigger nor an action may be a title.
    fn line(&mut self, is_at_top: bool) -> Result<Option<Line>> {
        let Some((mut span, mut trigger)) = self.word() else { return Ok(None) };
        let mut next = self.word();
        if let Some((unit_span, unit)) = next.take_if(|(_, word)| UNITS.contains(&word.as_str())) {
            (span, trigger, next) = (span.through(unit_span), trigger + &unit, self.word());
        }
        let names_action = [Some(&trigger), next.as_ref().map(|(_, word)| word)]
            .into_iter()
            .flatten()
            .any(|word| ACTIONS.contains(&word.as_str()) && !IN_TITLES.contains(&word.as_str()));
        if is_at_top
            && trigger.starts_with(char::is_alphabetic)
            && !trigger.starts_with("stop")
            && !names_action
            && !trigger.contains(|c: char| c.is_ascii_digit())
        {
            let last = self.remaining_words().or(next.map(|(span, _)| span));
            return Ok(Some(Line::Title(span.through(last.unwrap_or(span)))));
        }
        if trigger == "start" {
            return self.start(span, false).map(|at| Some(Line::Start(at)));
        }
        let trigger = parse_trigger(&trigger)
            .ok_or_else(|| self.wrong(span, msg!("expected-trigger")).help(msg!("run-triggers")))?;
        let (span, name) = next.ok_or_else(|| self.source.error(span, msg!("run-no-action")))?;
        let line = if name == "start" {
            Line::Start(self.start(span, is_at_top && trigger == Trigger::Time { seconds: 0.0 })?)
        } else {
            Line::Act(trigger, self.action(span, &name)?)
        };
        match self.remaining_words() {
            Some(extra) => Err(self.source.error(extra, msg!("run-extra-words"))),
            None => Ok(Some(line)),
        }
    }

    fn start(&mut self, keyword: Span, is_first: bool) -> Result<Position> {
        match self.remaining_words().filter(|_| is_first) {
            Some(place) => self.source.text(place).parse().map_err(|_| {
                self.wrong(place, msg!("expected-position")).help(msg!("run-start-help"))
            }),
            None => Err(self
                .source
                .error(keyword, msg!("run-misplaced-start"))
                .help(msg!("run-start-help"))),
        }
    }

    fn action(&mut self, span: Span, name: &str) -> Result<Action> {
        let step = |value: f64| (value.fract() == 0.0 && value >= 0.0).then_some(value as u8);
        let mut rest = || {
            self.remaining_words().map_or(String::new(), |rest| self.source.text(rest).into_owned())
        };
        Ok(match name {
            "auto" => Action::Auto,
            "horn" => Action::Horn,
            "acknowledge" => Action::Acknowledge,
            "end" => Action::End,
            "stall" => Action::Stall,
            "say" => Action::Message(rest()),
            "fail" => Action::Fail(rest()),
            "power" => Action::Power(
                self.value(span, msg!("expected-power"), |value| Power::new(step(value)?))?,
            ),
            "brake" => Action::Brake(
                self.value(span, msg!("expected-brake"), |value| Brake::new(step(value)?))?,
            ),
            "independent" => self.value(span, msg!("expected-independent"), |value| {
                Some(Action::Independent { step: step(value)? }).filter(Action::is_possible)
            })?,
            "speed" => self.value(span, msg!("expected-speed"), |kmh| {
                Some(Action::Speed { kmh }).filter(Action::is_possible)
            })?,
            _ => {
                return Err(self.wrong(span, msg!("expected-action")).help(
                    match slip_for(name, ACTIONS) {
                        Some(tag) => msg!("did-you-mean", tag),
                        None => msg!("run-actions", actions = all_of(ACTIONS.map(quoted))),
                    },
                ));
            }
        })
    }

    fn value<T>(
        &mut self,
        action: Span,
        expected: Message,
        accept: impl Fn(f64) -> Option<T>,
    ) -> Result<T> {
        let (span, word) = self
            .word()
            .ok_or_else(|| self.source.error(action, msg!("run-needs-value", expected)))?;
        word.parse().ok().and_then(accept).ok_or_else(|| self.wrong(span, expected))
    }

    fn wrong(&self, span: Span, expected: Message) -> Error {
        let word = self.source.text(span);
        let has_comma = word.contains([',', ';']);
        self.source.error(span, msg!("run-unexpected", word = quoted(&word), expected, has_comma))
    }
}

/// The run's start, from its `0s start` line or from one that lacks the `0s`. It fails if any other
/// of the `titles` is meant as a start or an action.
fn start_of(
    source: &SourceFile,
    titles: &[Span],
    triggered: Option<Position>,
) -> Result<Option<Position>> {
    let mut start = triggered;
    for &title in titles {
        let line = source.text(title);
        let text = quoted(&line);
        let refuse = |problem: Message| Err(source.error(title, problem));
        match intent(&line) {
            Intent::Start(at) if start.is_some_and(|start| start != at) => {
                return refuse(msg!("run-two-starts", text));
            }
            Intent::Start(at) => start = Some(at),
            Intent::UnclearStart if triggered.is_none() => {
                return refuse(msg!("run-unclear-start", text));
            }
            Intent::Action => {
                return refuse(msg!("run-no-trigger", text));
            }
            Intent::UnclearStart | Intent::Title => {}
        }
    }
    Ok(start)
}
