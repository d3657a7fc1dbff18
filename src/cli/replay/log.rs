//! The result of a run: a log of events, or JSON. Several runs are ranked.

use std::fmt::Write;

use crate::{
    EventKind, Run,
    api::{Ranked, Ranking, shown_points},
    base::{
        Position, Result, clock, count,
        json::{self, Versioned},
        printable,
    },
    cli::{
        Format,
        console::{self, BAD, BOLD, DIM, GOOD},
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

fn source(line: Option<u32>) -> String {
    line.map_or(String::new(), |line| format!("{DIM}line {line}{DIM:#}"))
}

/// A row of the log, with no spaces at its end.
fn row(
    text: &mut String,
    style: anstyle::Style,
    (time_s, at_m): (f64, f64),
    figure: String,
    what: &str,
    line: Option<u32>,
) {
    let cells = format!(
        "{:>8}  {:>10}  {figure:>6}  {what:<46}  ",
        clock(time_s),
        Position::from_metres(at_m)
    );
    _ = writeln!(
        text,
        "{style}{}{style:#}{}",
        if line.is_some() { &cells } else { cells.trim_end() },
        source(line)
    );
}

fn timeline(run: &Run) -> String {
    let mut text = format!("{DIM}{:>8}  {:>10}  {:>6}  event{DIM:#}\n", "time", "position", "km/h");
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
            event.line,
        );
    }
    text
}

fn penalties(run: &Run) -> String {
    if run.penalties.is_empty() {
        return String::new();
    }
    let mut text =
        format!("\n{DIM}{:>8}  {:>10}  {:>6}  penalty{DIM:#}\n", "time", "position", "points");
    for penalty in &run.penalties {
        let (when, points) =
            ((penalty.time_s, penalty.at_m), shown_points(penalty.points).to_string());
        row(&mut text, anstyle::Style::new(), when, points, &penalty.label(), penalty.line);
    }
    text
}

fn result(run: &Run) -> String {
    let style = if run.is_clean() { GOOD } else { BAD };
    let cost = match run.penalties.len() {
        0 => "no penalty".into(),
        number => {
            format!("{}, {} points", count(number, "penalty"), shown_points(run.penalty_points))
        }
    };
    format!(
        "\n{style}{}{style:#}: {} in {}, {cost}\n",
        run.outcome,
        Position::from_metres(run.distance_m),
        clock(run.time_s)
    )
}

fn table(ranking: &Ranking) -> String {
    let mut text = format!(
        "{DIM}rank  {:13}  {:>8}  {:>8}  {:>10}  driver{DIM:#}\n",
        "outcome", "points", "time", "distance"
    );
    for Ranked { rank, driver, run } in &ranking.ranking {
        let (outcome, points, distance) = (
            run.outcome.to_string(),
            shown_points(run.penalty_points),
            Position::from_metres(run.distance_m),
        );
        _ = writeln!(
            text,
            "{rank:>4}  {outcome:13}  {points:>8}  {:>8}  {distance:>10}  {}",
            clock(run.time_s),
            printable(driver)
        );
    }
    text
}
