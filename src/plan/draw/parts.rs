//! Parts: files of records, bent to follow the line as `repeat` bends them.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::{Media, Site, canvas::spot, mend::faces_driver, paint_order::Layer};
use crate::{
    author::{
        Ground, Guide,
        follow::{SPARE_POINT, follow, move_points},
        placed::{listed_number, plan_points, reach_units},
    },
    base::{Position, Result, SourceFile, Span, UNITS_PER_METRE, msg, quoted},
    check::{bad_number, cut_short},
    plan::{
        layout::{CLEARANCE_M, Claim, Owner},
        model::{Kind, LinePlan, Word},
    },
    route::FileSpan,
    syntax::{Body, Parsed, Problem, ProblemKind, Record, parse_route},
    world::{Pose, RAIL_Y_UNITS, SPRITE_TEXEL_M, TRACK_X_UNITS, World},
};

const MARGIN_M: f64 = 1.0;
const BACKDROP_M: f64 = 150.0;

/// The parts that could be read, each once.
#[derive(Default)]
pub(crate) struct Parts {
    /// By the name that the plan gives it, a part's number in the source map, and its records.
    by_name: HashMap<String, (u32, Vec<Record>)>,
    sources: Vec<SourceFile>,
}

impl Parts {
    /// Whether any has a record that acts on the train.
    pub fn have_markers(&self) -> bool {
        let mut records = self.by_name.values().flat_map(|(_, records)| records);
        records
            .any(|it| !matches!(it.body, Body::Polygon(_) | Body::Sprite(_) | Body::Sound { .. }))
    }

    pub fn into_sources(self) -> Vec<SourceFile> {
        self.sources
    }

    pub(super) fn read(&mut self, plan: &LinePlan, media: &mut Media, file: &Word) -> Result<()> {
        if self.by_name.contains_key(&file.text) {
            return Ok(());
        }
        let (name, bytes) = media.read_named(file)?;
        let (source, before) = (SourceFile::new(name, bytes), plan.mistakes.count());
        let Parsed { items: mut records, problems, .. } = parse_route(source.bytes());
        plan.mistakes.each(problems, |Problem { span, kind }| {
            let word = quoted(&source.text(span));
            Err(source.error(
                span,
                match kind {
                    ProblemKind::BadNumber { field, fault } => bad_number(field, &word, fault),
                    ProblemKind::TooFewFields { tag, found } => cut_short(tag, found.into()),
                    _ if kind.is_malformed() || kind == ProblemKind::UnknownTag => {
                        msg!("part-unreadable", word)
                    }
                    _ => return Ok(()),
                },
            ))
        });
        let mut lacked = HashSet::new();
        plan.mistakes.each(&mut records, |record| {
            let (steers, span) = (record.steers(), record.tag_span(&source));
            match listed_number(record) {
                Some((kind, &mut number))
                    if !media.has(kind, number) && lacked.insert((kind as u8, number)) =>
                {
                    Err(source.error(span, msg!("part-unlisted", list = kind.noun(), number)))
                }
                _ if steers => Err(source.error(span, msg!("part-steers"))),
                _ => Ok(()),
            }
        });
        if plan.mistakes.count() > before {
            records.clear();
        } else if records.is_empty() {
            return Err(plan.error(file.span, msg!("part-is-empty", file = quoted(&file.text))));
        }
        self.sources.push(source);
        self.by_name.insert(file.text.clone(), (self.sources.len() as u32, records));
        Ok(())
    }

    pub(super) fn place(&self, site: &mut Site) {
        let (plan, line) = (site.plan, site.line);
        let parts: Vec<_> = (plan.things())
            .filter_map(|(stretch, thing)| match &thing.kind {
                Kind::Part { file, repeat } => Some((
                    stretch,
                    thing,
                    self.by_name.get(&file.text).filter(|it| !it.1.is_empty())?,
                    repeat,
                )),
                _ => None,
            })
            .collect();
        if parts.is_empty() {
            return;
        }
        let path = World::new(&line.helm.markers).path;
        let grounds = line.cells.iter().map(|cell| {
            let [km, end] = [cell.along_m.start, cell.along_m.end]
                .map(|at_m| Position::from_units((at_m * UNITS_PER_METRE).round()));
            Ground { km, reach: km..end }
        });
        let guide = Guide::with_any_km(&path, grounds.collect());
        let mut taken = Vec::new();
        plan.mistakes.each(parts, |(stretch, thing, (file, records), repeat)| {
            let origin_units =
                records.iter().map(|record| record.km.units()).fold(f64::INFINITY, f64::min);
            let reach_m =
                records.iter().map(|it| reach_units(it).end - origin_units).fold(0.0, f64::max)
                    / UNITS_PER_METRE;
            let first_m = plan.written(thing.along_m.start);
            let starts_m = repeat
                .starts(&(first_m..first_m + reach_m), plan.written_range(&stretch.along_m).end);
            site.check_room(starts_m.len().saturating_mul(records.len()), thing.span)?;

            for start_m in starts_m {
                if start_m + reach_m > plan.length_m() {
                    return Err(plan.past_the_end(thing.span));
                }
                let shift_units = (start_m * UNITS_PER_METRE).round() - origin_units;
                let moved = |it: &Record| Record {
                    km: Position::from_units(it.km.units() + shift_units),
                    ..it.clone()
                };
                let aside_m =
                    line.written_shift_m(&plan.written_range(&(start_m..start_m + reach_m)));
                let turned =
                    |it| if plan.is_reversed { turned(site, it, aside_m) } else { Some(it) };
                let mut kept = Vec::new();
                for record in records.iter().map(moved).filter_map(turned) {
                    if let Some(claim) = ground_under(site, &record, thing.span) {
                        let near =
                            site.claims.within(claim.along_m.clone(), claim.across_m.clone());
                        let is_beside = claim.owner == Owner::Part
                            && [claim.across_m.start + MARGIN_M, claim.across_m.end - MARGIN_M]
                                .iter()
                                .any(|it| it.abs() >= CLEARANCE_M);
                        match near.into_iter().find(|other| is_beside && other.owner.crosses()) {
                            Some(_) if repeat.may_skip() => continue,
                            Some(other) => return Err(site.claims.collision(&claim, other)),
                            None => taken.push(widened(site, &record, claim)),
                        }
                    }
                    kept.push(record);
                }
                copy(site, &guide, kept, *file);
                site.check_room(0, thing.span)?;
            }
            Ok(())
        });
        taken.iter().for_each(|claim| site.claims.add(claim));
    }
}

/// A record as a train from the other end finds it. None for a signal or a marker, which holds for one direction.
fn turned(site: &Site, mut record: Record, aside_m: f64) -> Option<Record> {
    let across_units = 2.0 * TRACK_X_UNITS + (aside_m * UNITS_PER_METRE).round();
    let width_units = (sprite_width_m(site, &record) * UNITS_PER_METRE).round();
    record.km =
        Position::from_units((site.plan.length_m() * UNITS_PER_METRE).round() - record.km.units());
    move_points(&mut record, |point| DVec2::new(across_units - point.x - width_units, -point.y));
    match &mut record.body {
        Body::Polygon(polygon) => {
            let near_z = polygon.corners().iter().map(|it| it.z).fold(f64::MAX, f64::min);
            if faces_driver(polygon.corners(), Pose::START.advanced(near_z - 2000.0)) == Some(false)
            {
                let (anchor, count) = (polygon.anchor_point()?, polygon.corners().len());
                polygon.points[..count].reverse();
                (polygon.points[SPARE_POINT - 1], polygon.anchor) = (anchor, SPARE_POINT as i64);
            }
        }
        Body::Sprite(_) => {}
        Body::Sound { sound, .. }
            if sound.looped == 0 && sound.id != crate::syntax::SoundId::STOP => {}
        _ => return None,
    }
    Some(record)
}

fn sprite_width_m(site: &Site, record: &Record) -> f64 {
    let Body::Sprite(sprite) = &record.body else { return 0.0 };
    site.media.texture(sprite.texture).map_or(0.0, |it| it.size().x * sprite.scale * SPRITE_TEXEL_M)
}

/// A sprite's place is its left edge.
fn widened(site: &Site, record: &Record, claim: Claim) -> Claim {
    Claim {
        across_m: claim.across_m.start..claim.across_m.end + sprite_width_m(site, record),
        ..claim
    }
}

/// The ground that a record takes, which is scenery's if it lies flat or hangs. None if it is as far off as a backdrop.
fn ground_under(site: &Site, record: &Record, span: Span) -> Option<Claim> {
    let heights = match &record.body {
        Body::Sprite(_) => vec![0.0, 1.0],
        Body::Polygon(polygon) => {
            polygon.corners().iter().map(|it| (RAIL_Y_UNITS - it.y) / UNITS_PER_METRE).collect()
        }
        _ => return None,
    };
    let reach = reach_units(record);
    let along_m = reach.start / UNITS_PER_METRE - MARGIN_M..reach.end / UNITS_PER_METRE + MARGIN_M;
    let driver_m = site.line.driver_m(along_m.start);
    let sides_m = || plan_points(record).map(|point| driver_m + point.x / UNITS_PER_METRE);
    let across_m = sides_m().fold(f64::MAX, f64::min) - MARGIN_M
        ..sides_m().fold(f64::MIN, f64::max) + MARGIN_M;
    let stands = heights.iter().any(|&it| it > 0.1) && heights.iter().any(|&it| it < 1.0);
    let owner = if stands { Owner::Part } else { Owner::Scenery };
    sides_m().any(|it| it.abs() < BACKDROP_M).then(|| Claim::new(owner, span, along_m, across_m))
}

/// What stands in a copy is one object, and keeps its author's order, unless it is seen from behind.
fn copy(site: &mut Site, guide: &Guide, mut records: Vec<Record>, file: u32) {
    let layer_of = |record: &Record| match &record.body {
        Body::Polygon(polygon)
            if polygon.is_ground() && polygon.points[0].y >= RAIL_Y_UNITS - 10.0 =>
        {
            Layer::Part
        }
        Body::Polygon(_) | Body::Sprite(_) | Body::Semaphore(_) => Layer::Standing,
        _ => Layer::Marker,
    };
    records.sort_by_key(layer_of);
    for same_layer in records.chunk_by(|a, b| layer_of(a) == layer_of(b)) {
        site.canvas.begin(layer_of(&same_layer[0]));
        let pieces = same_layer.iter().flat_map(|whole| {
            follow(guide, whole.clone()).into_iter().flatten().map(|it| (it, whole.span))
        });
        for (mut record, span) in pieces {
            if site.plan.is_reversed {
                site.canvas.begin(layer_of(&same_layer[0]));
            }
            let index = site.line.cell_at(record.km.metres() + 0.001);
            let cell = &site.line.cells[index];
            let own = guide.frame(record.km).seen_from(cell.frame);
            move_points(&mut record, |point| own.plan_point(point));
            if let Body::Polygon(polygon) = &mut record.body {
                let drop_units = layer_of(&same_layer[0]).drop_units();
                polygon
                    .points
                    .iter_mut()
                    .filter(|point| point.y != 0.0)
                    .for_each(|point| point.y += drop_units);
            }
            let place = |point: DVec2| {
                let beside_m = (point.x - TRACK_X_UNITS) / UNITS_PER_METRE + cell.lane_m;
                spot(cell.along_m.start + point.y / UNITS_PER_METRE, beside_m, 0.0)
            };
            let extent: Vec<_> = plan_points(&record).map(place).collect();
            let item = site.canvas.add(index, record.body, &extent);
            (item.origin, item.keeps_order) = (FileSpan { file, span }, !site.plan.is_reversed);
        }
    }
}
