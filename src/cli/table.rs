//! Rows as aligned columns for people, or as CSV.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::console::BOLD;
use crate::base::printable;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
}

/// Cells may hold colours. A column with no cell that is filled is left out.
pub(super) fn aligned<const N: usize>(
    columns: [(String, Align); N],
    rows: &[[String; N]],
) -> String {
    let headings = columns.each_ref().map(|(heading, _)| {
        if heading.is_empty() { String::new() } else { format!("{BOLD}{heading}{BOLD:#}") }
    });
    let widths: [usize; N] = std::array::from_fn(|column| {
        match rows.iter().map(|row| display_width(&row[column])).max() {
            None | Some(0) => 0,
            Some(width) => width.max(display_width(&headings[column])),
        }
    });
    let mut text = String::new();
    for row in [&headings].into_iter().chain(rows) {
        for ((cell, (_, align)), width) in
            row.iter().zip(&columns).zip(widths).filter(|it| it.1 > 0)
        {
            let padding = " ".repeat(width - display_width(cell));
            text.extend(
                if *align == Align::Left { [cell, &padding] } else { [&padding, cell] }
                    .map(String::as_str),
            );
            text.push_str("  ");
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

pub(super) fn write_csv<const N: usize>(
    out: impl Write,
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(headings)?;
    rows.into_iter().try_for_each(|row| csv.write_record(row))?;
    csv.flush()
}

/// A cell of CSV that is empty if there is no value.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// Users' text in CSV. A spreadsheet would run one that begins like a formula.
pub(super) fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
