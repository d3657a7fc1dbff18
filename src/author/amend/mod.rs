//! Small edits of a route's records, as the page makes them: by name, and in metres.

#[cfg(test)]
mod tests;
mod text;

use glam::{DVec2, DVec3};
use serde::Deserialize;

use self::text::Patch;
use super::{
    follow::move_points,
    placed::{record, update_far_corner},
};
use crate::{
    base::{Error, Position, Result, SourceFile, Span, UNITS_PER_METRE, msg},
    route::RouteFiles,
    syntax::{Body, Record, SectionKind, Semaphore},
    world::{Pose, SpeedCode, World, object, station_comment, station_name_span},
};

/// Where the format's authors stand a semaphore: to the right, with its foot at the rails' level.
const SEMAPHORE_UNITS: DVec2 = DVec2::new(290.0, -240.0);
/// A new semaphore stands so far ahead of the train, to be seen.
const SIGHT_M: f64 = 30.0;
const SECTION_M: f64 = 100.0;
const NEW_LIMIT_KMH: f64 = 60.0;
const MOST_MOVE_M: f64 = 100_000.0;

/// A record is known by its index.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(crate) enum Amendment {
    Set {
        record: usize,
        field: String,
        value: f64,
    },
    Rename {
        record: usize,
        name: String,
    },
    /// `by_m` is to the right, up and ahead along the line.
    Move {
        record: usize,
        by_m: [f64; 3],
    },
    Copy {
        record: usize,
        by_m: [f64; 3],
    },
    Delete {
        record: usize,
    },
    Add {
        thing: NewThing,
        at_m: f64,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum NewThing {
    Semaphore,
    Limit,
    Magnet,
    StopZone,
    Horn,
    NoCurrent,
}

struct Amender<'a> {
    files: &'a RouteFiles,
    world: &'a World,
    patch: Patch<'a>,
}

/// The route file as it is to be saved, and the record that is now to be chosen.
pub(crate) fn amend(
    files: &RouteFiles,
    world: &World,
    amendment: &Amendment,
) -> Result<(Vec<u8>, Option<Record>)> {
    let mut amender = Amender { files, world, patch: Patch::new(&files.source) };
    let chosen = match *amendment {
        Amendment::Set { record, ref field, value } => {
            let (old, mut new) = (amender.record(record)?, amender.record(record)?.clone());
            new.set(field, value)?;
            amender.patch.rewrite(old, &new);
            Some(new)
        }
        Amendment::Rename { record, ref name } => Some(amender.rename(record, name)?),
        Amendment::Move { record, by_m } => Some(amender.shift(record, by_m.into(), false)?),
        Amendment::Copy { record, by_m } => Some(amender.shift(record, by_m.into(), true)?),
        Amendment::Delete { record } => {
            amender
                .object(record)?
                .into_iter()
                .for_each(|it| amender.patch.remove(&files.records()[it]));
            None
        }
        Amendment::Add { thing, at_m } => Some(amender.add(thing, at_m)),
    };
    Ok((amender.patch.saved(), chosen))
}

/// A text file as it is to be saved, with other text on one line.
pub(crate) fn with_line(source: &SourceFile, line: u32, text: &str) -> Result<Vec<u8>> {
    if !(1..=source.line_of(source.bytes().len())).contains(&line) {
        return Err(Error::usage(msg!("edit-outdated")));
    }
    let (mut patch, span) = (Patch::new(source), source.line_span(line));
    let (old, new) = (source.text(span), text);
    // A guess at the code page may be wrong, so the letters at both ends keep their bytes.
    let is_bytewise = old.chars().count() == span.range().len();
    let head = old.chars().zip(new.chars()).take_while(|(a, b)| is_bytewise && a == b).count();
    let [old, new] = [&*old, new].map(|it| Vec::from_iter(it.chars().skip(head)));
    let tail =
        old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| is_bytewise && a == b).count();
    let bytes = patch.encoded(&String::from_iter(&new[..new.len() - tail]))?;
    patch.replace(Span::new(span.start() + head, span.end() - tail), bytes);
    Ok(patch.saved())
}

impl<'a> Amender<'a> {
    fn record(&self, index: usize) -> Result<&'a Record> {
        self.files.records().get(index).ok_or_else(|| Error::usage(msg!("edit-outdated")))
    }

    fn object(&self, index: usize) -> Result<Vec<usize>> {
        self.record(index).map(|_| object(self.files.records(), self.world, index))
    }

    /// A stop zone's name belongs to its first marker.
    fn rename(&mut self, index: usize, name: &str) -> Result<Record> {
        let mut zones = self.world.sections.of_kind(SectionKind::StopZone);
        let zone = zones.find(|it| {
            [Some(it.start), it.end].iter().flatten().any(|it| it.origin.index() == index)
        });
        let start = zone.ok_or_else(|| Error::usage(msg!("edit-outdated")))?.start.origin;
        let (comment, source) =
            (self.patch.encoded(&station_comment(name.trim()))?, &self.files.source);
        if let Some(span) = station_name_span(start, &self.files.parsed, source.bytes()) {
            let gap = source.bytes()[span.range()].len()
                - source.bytes()[span.range()].trim_ascii_end().len();
            let name = comment.splitn(2, |&it| it == b':').last().unwrap_or_default();
            self.patch.replace(Span::new(span.start(), span.end() - gap), name);
        } else {
            let end =
                source.line_span(source.line_of(self.record(start.index())?.span.end() - 1)).end();
            self.patch.replace(Span::new(end, end), [b" // ", &comment[..]].concat());
        }
        self.record(index).cloned()
    }

    /// The km of the records at a place.
    fn km_at(&self, at: Position) -> Position {
        let kms = self.files.records().iter().map(|it| it.km).filter(|&km| km <= at);
        kms.reduce(|a, b| if a < b { b } else { a }).unwrap_or(Position::START)
    }

    /// Where the line of a new record goes. Markers keep their order, and scenery comes after all that it may hide.
    fn offset_for(&self, new: &Record, at: Position) -> usize {
        let records = self.files.records();
        let is_marker = |it: &Record| it.polygon().is_none() && !matches!(it.body, Body::Sprite(_));
        let is_later = |it: &&Record| {
            it.km == new.km && is_marker(new) && is_marker(it) && self.world.position_of(it) > at
        };
        let last = records.iter().rfind(|it| it.km <= new.km);
        match (records.iter().find(is_later), last) {
            (None, Some(last)) => self.patch.next_line(last.span.end() - 1),
            (later, _) => {
                let next = later.or(records.first());
                let before = next.and_then(|next| records.iter().rfind(|it| it.span < next.span));
                // The comments above a record stay with it.
                before.map_or(next.map_or(0, |it| self.patch.line_start(it.span.start())), |it| {
                    self.patch.next_line(it.span.end() - 1)
                })
            }
        }
    }

    fn add(&mut self, thing: NewThing, at_m: f64) -> Record {
        let section = |kind| vec![(at_m, Some(kind), 1), (at_m + SECTION_M, Some(kind), 0)];
        let parts = match thing {
            NewThing::Semaphore => vec![(at_m + SIGHT_M, None, 1)],
            NewThing::Limit | NewThing::Magnet => vec![(at_m, None, 1)],
            NewThing::StopZone => section(SectionKind::StopZone),
            NewThing::Horn => section(SectionKind::Horn),
            NewThing::NoCurrent => section(SectionKind::NoCurrent),
        };
        let mut made = Vec::new();
        for (at_m, kind, status) in parts {
            let place = Position::from_metres(at_m.max(0.0));
            let (km, path) = (self.km_at(place), &self.world.path);
            let train = path.pose(place).seen_from(path.frame(km));
            let (at, top) = (train.place.round(), SpeedCode::Top.code());
            let body = match (thing, kind) {
                (_, Some(kind)) => Body::Section { at, kind, status },
                (NewThing::Limit, _) => Body::SpeedLimit { at, speed_kmh: NEW_LIMIT_KMH },
                (NewThing::Magnet, _) => Body::Magnet { at, status },
                _ => {
                    let DVec2 { x, y: z } = train.plan_point(SEMAPHORE_UNITS.with_y(0.0)).round();
                    let top_left = DVec3::new(x, SEMAPHORE_UNITS.y, z);
                    Body::Semaphore(Semaphore {
                        top_left,
                        speed_here: top,
                        speed_next: top,
                        signal_type: 3,
                    })
                }
            };
            let new = record(km, body);
            self.patch.insert_line(self.offset_for(&new, place), new.to_string().as_bytes());
            made.push(new);
        }
        made.swap_remove(0)
    }

    /// The object keeps its place beside the track, so it turns with a curve.
    fn shift(&mut self, index: usize, by_m: DVec3, is_copy: bool) -> Result<Record> {
        let (chosen, path) = (self.record(index)?, &self.world.path);
        if chosen.steers() {
            return Err(Error::usage(msg!("edit-steering")));
        } else if by_m.abs().max_element() > MOST_MOVE_M {
            return Err(Error::usage(msg!("edit-too-far", most_m = MOST_MOVE_M)));
        }
        // Moving one end of a section is the way to change its length.
        let parts =
            if is_copy || chosen.polygon().is_some() { self.object(index)? } else { vec![index] };
        let mut result = chosen.clone();
        for old in parts.iter().map(|&it| &self.files.records()[it]) {
            let from = self.world.position_of(if old.polygon().is_some() { chosen } else { old });
            let to = from.plus_metres(by_m.z);
            if to < Position::START && by_m.z < 0.0 {
                return Err(Error::usage(msg!("edit-before-start")));
            }
            let km = if self.km_at(to) == self.km_at(from) && old.km <= to {
                old.km
            } else {
                self.km_at(to)
            };
            let [before, after]: [Pose; 2] =
                [(from, old.km), (to, km)].map(|(at, km)| path.pose(at).seen_from(path.frame(km)));
            let mut new = Record { km, ..old.clone() };
            move_points(&mut new, |it| {
                after.plan_point(before.local(it) + DVec2::X * by_m.x * UNITS_PER_METRE).round()
            });
            raise(&mut new, (by_m.y * UNITS_PER_METRE).round());
            if !is_copy && km == old.km {
                self.patch.rewrite(old, &new);
            } else {
                self.patch.insert_line(self.offset_for(&new, to), &self.patch.line_like(old, &new));
                if !is_copy {
                    self.patch.remove(old);
                }
            }
            if old.span == chosen.span {
                result = new;
            }
        }
        Ok(result)
    }
}

fn raise(record: &mut Record, units: f64) {
    match &mut record.body {
        Body::Polygon(polygon) => {
            let (count, anchor) = (polygon.corners().len(), polygon.anchor);
            let used =
                (1..).zip(&mut polygon.points).filter(|it| it.0 <= count as i64 || it.0 == anchor);
            used.for_each(|(_, point)| point.y -= units);
            update_far_corner(polygon);
        }
        Body::Sprite(sprite) => sprite.top_left.y -= units,
        Body::Semaphore(semaphore) => semaphore.top_left.y -= units,
        _ => {}
    }
}
