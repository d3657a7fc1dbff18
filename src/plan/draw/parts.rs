//! Parts: files of records, bent to follow the line as `repeat` bends them.

use glam::DVec2;

use super::{Site, canvas::spot, paint_order::Layer};
use crate::{
    author::{
        Guide,
        follow::{follow, move_points},
        is_ground, listed_number, plan_points, reach_units,
    },
    base::{Position, Result, SourceFile, UNITS_PER_METRE, quoted},
    plan::{
        layout::{CLEARANCE_M, Claim, Owner},
        model::{Kind, Word},
    },
    syntax::{Body, ProblemKind, Record, parse_route},
    world::{RAIL_Y_UNITS, TRACK_X_UNITS, World},
};

const MARGIN_M: f64 = 1.0;
const BACKDROP_M: f64 = 150.0;

/// Returns whether any of them has a record that acts on the train.
pub(super) fn place(site: &mut Site) -> Result<bool> {
    let (plan, line) = (site.plan, site.line);
    let parts: Vec<_> = (plan.things())
        .filter_map(|(stretch, thing)| match &thing.kind {
            Kind::Part { file, repeat } => Some((stretch, thing, file, repeat)),
            _ => None,
        })
        .collect();
    if parts.is_empty() {
        return Ok(false);
    }
    let path = World::new(&line.steering).path;
    let grounds = line.cells.iter().map(|cell| cell.km..Position::from_metres(cell.along_m.end));
    let guide = Guide::new(&path, grounds.collect());
    let (mut has_markers, mut taken) = (false, Vec::new());
    for (stretch, thing, file, repeat) in parts {
        let records = read(site, file)?;
        let origin_units =
            records.iter().map(|record| record.km.units()).fold(f64::INFINITY, f64::min);
        let reach_m =
            records.iter().map(|it| reach_units(it).end - origin_units).fold(0.0, f64::max)
                / UNITS_PER_METRE;
        let starts_m = repeat
            .starts(&(thing.along_m.start..thing.along_m.start + reach_m), stretch.along_m.end);
        site.check_room(starts_m.len().saturating_mul(records.len()), thing.span)?;
        has_markers |= records
            .iter()
            .any(|it| !matches!(it.body, Body::Polygon(_) | Body::Sprite(_) | Body::Sound { .. }));
        site.canvas.origin = thing.span;
        for start_m in starts_m {
            if start_m + reach_m > plan.length_m() {
                return Err(plan.past_the_end(thing.span));
            }
            let shift_units = (start_m * UNITS_PER_METRE).round() - origin_units;
            let moved = |it: &Record| Record {
                km: Position::from_units(it.km.units() + shift_units),
                ..it.clone()
            };
            let mut kept = Vec::new();
            for record in records.iter().map(moved) {
                if let Some(claim) = ground_under(site, &record) {
                    let near = site.claims.within(claim.along_m.clone(), claim.across_m.clone());
                    match near.into_iter().find(|other| other.owner.crosses()) {
                        Some(_) if repeat.may_skip() => continue,
                        Some(other) => return Err(site.claims.collision(&claim, other)),
                        None => taken.push(claim),
                    }
                }
                kept.push(record);
            }
            copy(site, &guide, kept);
            site.check_room(0, thing.span)?;
        }
    }
    taken.iter().for_each(|claim| site.claims.add(claim));
    Ok(has_markers)
}

/// The ground that a record stands on. None if it lies flat, hangs, belongs to the track, or is as
/// far off as a backdrop.
fn ground_under(site: &Site, record: &Record) -> Option<Claim> {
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
    let is_beside = sides_m().any(|it| (CLEARANCE_M..BACKDROP_M).contains(&it.abs()));
    (stands && is_beside).then_some(Claim {
        along_m,
        across_m,
        owner: Owner::Part,
        span: site.canvas.origin,
    })
}

/// What stands in a copy is one object, and keeps its author's order.
fn copy(site: &mut Site, guide: &Guide, mut records: Vec<Record>) {
    let layer_of = |record: &Record| match &record.body {
        Body::Polygon(polygon)
            if is_ground(polygon) && polygon.points[0].y >= RAIL_Y_UNITS - 10.0 =>
        {
            Layer::Part
        }
        Body::Polygon(_) | Body::Sprite(_) | Body::Semaphore(_) => Layer::Standing,
        _ => Layer::Marker,
    };
    records.sort_by_key(layer_of);
    for same_layer in records.chunk_by(|a, b| layer_of(a) == layer_of(b)) {
        site.canvas.begin(layer_of(&same_layer[0]));
        for mut record in
            same_layer.iter().flat_map(|record| follow(guide, record.clone())).flatten()
        {
            let index = site.line.cell_at(record.km.metres() + 0.001);
            let cell = &site.line.cells[index];
            // Only before the start does a record get a km that is no cell's.

            let behind = DVec2::Y * (record.km.units() - cell.km.units());
            move_points(&mut record, |point| point + behind);
            let place = |point: DVec2| {
                let beside_m = (point.x - TRACK_X_UNITS) / UNITS_PER_METRE + cell.lane_m;
                spot(cell.along_m.start + point.y / UNITS_PER_METRE, beside_m, 0.0)
            };
            let extent: Vec<_> = plan_points(&record).map(place).collect();
            site.canvas.add(index, record.body, &extent).is_from_part = true;
        }
    }
}

fn read(site: &mut Site, file: &Word) -> Result<Vec<Record>> {
    let source = SourceFile::new(&file.text, site.media.read(file)?);
    let mut parsed = parse_route(source.bytes());
    let error = |line: u32, problem: String| {
        site.plan.error(file.span, format!("line {line} of {} {problem}", quoted(&file.text)))
    };
    if let Some(problem) = parsed
        .problems
        .iter()
        .find(|problem| problem.kind.is_malformed() || problem.kind == ProblemKind::UnknownTag)
    {
        let line = source.line_of(problem.span.start());
        return Err(error(
            line,
            format!("cannot be read at {}", quoted(&source.text(problem.span))),
        )
        .help("`mechanik parse` on that file says why"));
    }
    for record in &mut parsed.items {
        let line = record.line;
        if record.steers() {
            return Err(error(line, "steers the train".into())
                .help("write a curve as a stretch of the plan"));
        }
        if let Some((kind, &mut number)) =
            listed_number(record).filter(|(kind, number)| !site.media.has(*kind, **number))
        {
            let help = format!("add `{number} = \"FILE\"` to [{}s]", kind.noun());
            return Err(error(
                line,
                format!("uses {} {number}, which the plan lacks", kind.noun()),
            )
            .help(help));
        }
    }
    if parsed.items.is_empty() {
        return Err(site.plan.error(file.span, format!("{} has no record", quoted(&file.text))));
    }
    Ok(parsed.items)
}
