//! The result of a run: a log of events, or JSON. Several runs are ranked.

use std::fmt::Write;

use crate::{
    EventKind, Run,
    api::{Ranked, Ranking, SourceLine, shown_points},
    base::{
        Message, Position, Result, clock,
        json::{self, Versioned},
        msg, printable, say,
    },
    cli::{
        Format,
        console::{self, BAD, BOLD, DIM, GOOD, voice},
    },
};

/// Goes to stderr when an output has taken stdout.
pub(super) fn print(
    entries: &[(String, Run)],
    format: Format,
    stdout_is_taken: bool,
) -> Result<()> {
    let ranking = Ranking::new(entries);
    let text = match (format, &ranking.ranking[..]) {
        (Format::Human, [only]) => timeline(only.run) + &penalties(only.run) + &result(only.run),
        (Format::Human, _) => table(&ranking),
        (Format::Json, [only]) => json::to_string(&Versioned::new("mechanik-run", only.run)),
        (Format::Json, _) => json::to_string(&Versioned::new("mechanik-ranking", &ranking)),
    };
    if stdout_is_taken {
        console::tell(text);
        return Ok(());
    }
    console::print(&text)
}

fn source(line: Option<u32>, file: &Option<String>) -> Option<String> {
    let line = SourceLine { line: line?, file: file.clone() };
    Some(say!(voice(), "line", line))
}

fn heading(figure: Message, what: Message) -> String {
    let [time, position, figure, what] =
        [msg!("log-time"), msg!("log-position"), figure, what].map(|it| voice().say(&it));
    format!("{DIM}{time:>8}  {position:>10}  {figure:>6}  {what}{DIM:#}\n")
}

/// A row of the log, with no spaces at its end.
fn row(
    text: &mut String,
    style: anstyle::Style,
    (time_s, at_m): (f64, f64),
    figure: String,
    what: &str,
    line: Option<String>,
) {
    let cells = format!(
        "{:>8}  {:>10}  {figure:>6}  {what:<46}  ",
        clock(time_s),
        voice().say(&Position::from_metres(at_m))
    );
    _ = writeln!(
        text,
        "{style}{}{style:#}{}",
        if line.is_some() { &cells } else { cells.trim_end() },
        line.as_ref().map_or(String::new(), |line| format!("{DIM}{line}{DIM:#}"))
    );
}

fn timeline(run: &Run) -> String {
    let mut text = heading(msg!("report-kmh"), msg!("log-event"));
    for event in &run.events {
        let style = match event.kind {
            EventKind::Penalty | EventKind::EmergencyBrake => BAD,
            EventKind::Start | EventKind::Stop | EventKind::Depart | EventKind::End => BOLD,
            kind if kind.is_routine() => DIM,
            _ => anstyle::Style::new(),
        };
        row(
            &mut text,
            style,
            (event.time_s, event.at_m),
            format!("{:.0}", event.speed_kmh),
            &event.text,
            source(event.line, &event.file),
        );
    }
    text
}

fn penalties(run: &Run) -> String {
    if run.penalties.is_empty() {
        return String::new();
    }
    let mut text = "\n".to_owned() + &heading(msg!("log-points"), msg!("log-penalty"));
    for penalty in &run.penalties {
        let (when, points) =
            ((penalty.time_s, penalty.at_m), voice().say(&shown_points(penalty.points)));
        row(
            &mut text,
            anstyle::Style::new(),
            when,
            points,
            &voice().say(&penalty.label()),
            source(penalty.line, &penalty.file),
        );
    }
    text
}

fn result(run: &Run) -> String {
    let style = if run.is_clean() { GOOD } else { BAD };
    let (distance, time) = (Position::from_metres(run.distance_m), clock(run.time_s));
    let (penalties, points) = (run.penalties.len(), shown_points(run.penalty_points));
    let result = say!(voice(), "log-result", distance, time, penalties, points);
    format!("\n{style}{}{style:#}: {result}\n", voice().say(&run.outcome.message()))
}

fn table(ranking: &Ranking) -> String {
    let headings = [
        msg!("log-rank"),
        msg!("log-outcome"),
        msg!("log-points"),
        msg!("log-time"),
        msg!("log-distance"),
        msg!("log-driver"),
    ];
    let [rank, outcome, points, time, distance, driver] = headings.map(|it| voice().say(&it));
    let mut text = format!(
        "{DIM}{rank:4}  {outcome:14} {points:>8}  {time:>8}  {distance:>10}  {driver}{DIM:#}\n"
    );
    for Ranked { rank, driver, run } in &ranking.ranking {
        let (outcome, points, distance) = (
            voice().say(&run.outcome.message()),
            voice().say(&shown_points(run.penalty_points)),
            voice().say(&Position::from_metres(run.distance_m)),
        );
        _ = writeln!(
            text,
            "{rank:>4}  {outcome:14} {points:>8}  {:>8}  {distance:>10}  {}",
            clock(run.time_s),
            printable(driver)
        );
    }
    text
}
