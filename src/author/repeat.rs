//! Repeats a group of records at intervals along the line.

use std::{cmp::Ordering, ops::Range, rc::Rc};

use rustc_hash::FxHashMap;

use super::{
    Draft, Survey,
    draft::{Layer, Line, check_number},
    follow::follow,
};
use crate::{
    author::placed::{check_size, reach_units},
    base::{Error, Length, Position, Result, msg},
    route::RouteFiles,
    syntax::{Body, Record},
};

/// The records to repeat, with their lowest km as 0.
pub(crate) struct Pattern {
    lines: Vec<Line>,
    /// The lowest km as it was written.
    pub origin: Position,
    /// How far the records reach past their lowest km.
    reach_units: f64,
    is_guessed: bool,
}

/// How many copies there are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Extent {
    Once,
    Count {
        every: Length,
        count: u64,
    },
    /// As many copies as fit before `until`.
    Until {
        every: Length,
        until: Position,
    },
}

pub(crate) struct Repeated {
    pub draft: Draft,
    /// Pieces of scenery that were left out, since they lay past the centre of a curve.
    pub squeezed_out: usize,
}

impl Pattern {
    /// A comment on a record's own line stays with that record's first copy.
    pub fn new(files: &RouteFiles) -> Result<Self> {
        let origin = files.records().iter().map(|record| record.km).min_by(Position::order);
        let origin =
            origin.ok_or_else(|| Error::route(msg!("part-is-empty", file = files.source)))?;
        let comments: FxHashMap<_, _> =
            files.parsed.comments.iter().map(|comment| (comment.line, comment.span)).collect();
        let line = |record: &Record| Line {
            record: shifted(record, -origin.units()),
            comment: (comments.get(&record.line)).map(|&span| Rc::new(files.source.copy(span))),
            layer: Layer::Invisible,
        };
        let lines: Vec<Line> = files.records().iter().map(line).collect();
        let reach_units = lines.iter().map(|l| reach_units(&l.record).end).fold(0.0, f64::max);
        Ok(Self { lines, origin, reach_units, is_guessed: files.source.is_guessed() })
    }

    pub(super) fn records_mut(&mut self) -> impl Iterator<Item = &mut Record> {
        self.lines.iter_mut().map(|line| &mut line.record)
    }

    /// Before the end of `route`, the copies follow its curves.
    pub fn repeat(&self, at: Position, extent: Extent, route: Option<&Survey>) -> Result<Repeated> {
        let (every, copies) = self.spacing(at, extent)?;
        let offset = |copy: u64| (at.units() + copy as f64 * every.units()).round();
        let last = offset(copies - 1);
        check_number(offset(0)).and(check_number(last))?;
        let size = |offset: f64| -> usize {
            self.lines.iter().map(|line| shifted(&line.record, offset).to_string().len() + 2).sum()
        };
        let copy_bytes = size(offset(copies / 2)) as f64;
        check_size(copies as f64 * copy_bytes)?;
        let line_bytes = copy_bytes / self.lines.len() as f64;

        let stretch =
            Position::from_units(offset(0))..Position::from_units(last + self.reach_units);
        let route = self.to_follow(route, &stretch)?;
        let (mut lines, mut squeezed_out) = (Vec::new(), 0);
        for copy in 0..copies {
            let first = lines.len();
            for line in &self.lines {
                let record = shifted(&line.record, offset(copy));
                let pieces = match route {
                    Some(route) => follow(&route.guide, record),
                    None => vec![Some(record)],
                };
                squeezed_out += pieces.iter().filter(|piece| piece.is_none()).count();
                let mut comment = line.comment.clone().filter(|_| copy == 0);
                lines.extend(pieces.into_iter().flatten().map(|record| Line {
                    layer: route.map_or(line.layer, |route| route.layer_of(&record)),
                    comment: comment.take(),
                    record,
                }));
                // Polygons that are cut up in curves can outgrow the estimate.
                check_size(lines.len() as f64 * line_bytes)?;
            }
            keep_order(&mut lines[first..]);
        }
        lines.sort_by(|a, b| {
            a.record
                .km
                .order(&b.record.km)
                .then(a.layer.partial_cmp(&b.layer).unwrap_or(Ordering::Equal))
        });
        let what =
            format!("{} record{}", self.lines.len(), if self.lines.len() == 1 { "" } else { "s" });
        let title = match copies {
            1 => format!("{what} placed at {}", stretch.start),
            _ => {
                format!("{what}, {copies} times, every {} m from {}", every.metres(), stretch.start)
            }
        };
        Ok(Repeated {
            draft: Draft { title, lines, stretch, is_guessed: self.is_guessed },
            squeezed_out,
        })
    }

    fn spacing(&self, at: Position, extent: Extent) -> Result<(Length, u64)> {
        match extent {
            Extent::Once => Ok((Length::ZERO, 1)),
            Extent::Count { every, .. } | Extent::Until { every, .. } if every.units() < 1.0 => {
                Err(Error::usage(msg!("every-too-small", name = "every")))
            }
            Extent::Count { count: 0, .. } => {
                Err(Error::usage(msg!("count-too-small", name = "count")))
            }
            Extent::Count { every, count } => Ok((every, count)),
            Extent::Until { every, until } => match until.units() - at.units() - self.reach_units {
                room if room >= 0.0 => {
                    Ok((every, ((room / every.units() + 1e-9) as u64).saturating_add(1)))
                }
                _ => Err(Error::usage(msg!("no-copy-fits", at, until))),
            },
        }
    }

    /// The route whose curves the copies should follow. `None` if they start past its end, or if
    /// the pattern has turns of its own.
    fn to_follow<'a>(
        &self,
        route: Option<&'a Survey<'a>>,
        stretch: &Range<Position>,
    ) -> Result<Option<&'a Survey<'a>>> {
        let steers =
            |l: &Line| matches!(l.record.body, Body::Turn { .. } | Body::Correction { .. });
        match route.filter(|route| stretch.start < route.end) {
            Some(route) if self.lines.iter().any(steers) => {
                route.check_straight(stretch).map(|()| None)
            }
            route => Ok(route),
        }
    }
}

fn shifted(record: &Record, units: f64) -> Record {
    Record { km: Position::from_units(record.km.units() + units), ..record.clone() }
}

/// Keeps the author's order within one copy regardless of depth, so a sign is still drawn over its
/// wall.
fn keep_order(copy: &mut [Line]) {
    for same_km in copy.chunk_by_mut(|a, b| a.record.km == b.record.km) {
        let mut nearest = f64::NEG_INFINITY;
        for line in same_km {
            if let Layer::Standing { nearness } = &mut line.layer {
                nearest = nearest.max(*nearness);
                *nearness = nearest;
            }
        }
    }
}
