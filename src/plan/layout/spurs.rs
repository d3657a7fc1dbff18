//! Where sidings and branches lie. A siding goes outside all that is there, platforms too.

use super::{
    line::{Line, Siding, Spur},
    swing::{between, ramp_m},
    terrain::SHOULDER_M,
};
use crate::{
    base::{Result, msg},
    plan::model::{Kind, Side, Thing},
};

/// From the middle of a siding to a main track, which leaves room for masts; to another siding; and to a platform's back.
const FROM_MAIN_M: f64 = 5.5;
const FROM_SIDING_M: f64 = 4.5;
const FROM_PLATFORM_M: f64 = 2.2;
/// A siding's turnout is sharper than a loop's.
const SHARPER: f64 = 0.75;
const BRANCH_TURNOUT_M: f64 = 46.0;

pub(super) fn lay_out(line: &mut Line) {
    let plan = line.plan;
    let things = plan.things().map(|(_, thing)| thing);
    let mut things = Vec::from_iter(
        things.filter(|it| matches!(it.kind, Kind::Siding { .. } | Kind::Junction { .. })),
    );
    let start_m = |thing: &Thing| plan.written_range(&thing.along_m).start;
    things.sort_by(|a, b| start_m(a).total_cmp(&start_m(b)));
    // By side: where the last siding's turnout ends.
    let mut ladder_m = [None; 2];
    plan.mistakes.each(things, |thing| {
        let root_m = plan.written(start_m(thing));
        let spur = match thing.kind {
            Kind::Siding { side, wagons } => {
                let spur = siding(line, thing, side, wagons, ladder_m[side as usize])?;
                ladder_m[side as usize] = Some(spur.clear_m());
                spur
            }
            Kind::Junction { side } => branch(line, thing, side, root_m)?,
            _ => return Ok(()),
        };
        for cell in
            line.cell_at(spur.root_m.min(spur.tip_m))..=line.cell_at(spur.root_m.max(spur.tip_m))
        {
            line.cells[cell].spurs.push(line.spurs.len());
        }
        line.spurs.push(spur);
        Ok(())
    });
}

fn siding(
    line: &Line,
    thing: &Thing,
    side: Side,
    wagons: usize,
    ladder_m: Option<f64>,
) -> Result<Spur> {
    let (plan, forward) = (line.plan, line.plan.forward());
    let written_m = plan.written_range(&thing.along_m);
    let [mut root_m, tip_m] = [written_m.start, written_m.end].map(|at_m| plan.written(at_m));
    // It leaves the siding before it once that one is clear.
    if let Some(clear_m) =
        ladder_m.filter(|it| (it - root_m) * forward > 0.0 && (tip_m - it) * forward > 50.0)
    {
        root_m = clear_m + forward;
    }
    let outside_m = |root_m: f64| {
        let cells = line.cells_in(&between(root_m, tip_m)).map(|cell| {
            let mains = line.cells[cell].ends_m().map(|at_m| line.tracks.outer_m(at_m, side).abs());
            let platform_m =
                line.platform_back_m(cell, side).map_or(0.0, |it| it + FROM_PLATFORM_M);
            let track_m = (mains[0].max(mains[1]) + FROM_MAIN_M)
                .max(line.outer_m(cell, side) + FROM_SIDING_M);
            track_m.max(platform_m)
        });
        cells.fold(0.0, f64::max)
    };
    let leaves_m = |root_m: f64| {
        let tracks =
            line.tracks_at(root_m.clamp(0.0, plan.length_m())).filter(|it| !line.is_branch(it.0));
        tracks.map(|it| side.sign() * it.1).fold(0.0, f64::max)
    };
    let ramp_m =
        (SHARPER * ramp_m(outside_m(root_m) - leaves_m(root_m))).min(0.8 * (tip_m - root_m).abs());
    // Its turnout cannot go through a platform, so it moves back to before that.
    loop {
        let mut cells = line.cells_in(&between(root_m, root_m + forward * ramp_m));
        let platform = cells.find_map(|cell| {
            line.platform_back_m(cell, side).filter(|&back_m| back_m > leaves_m(root_m))?;
            let near_m = plan.written(plan.written_range(&line.station_in(cell)?.platform_m).start);
            ((root_m - near_m) * forward + ramp_m > 0.0).then_some(near_m)
        });
        let Some(near_m) = platform else { break };
        root_m = near_m - forward * (ramp_m + 1.0);
    }
    let out_m = outside_m(root_m);
    let cells = &line.cells[line.cells_in(&between(root_m, tip_m))];
    if cells.iter().flat_map(|it| it.reach_m).any(|it| it[side as usize] < out_m + 2.0 * SHOULDER_M)
    {
        return Err(plan.error(thing.span, msg!("plan-no-room-beside", owner = "siding")));
    }
    let (span, siding) = (thing.span, Some(Siding { out_m, wagons }));
    Ok(Spur { span, side, root_m, tip_m, from_m: leaves_m(root_m), ramp_m, siding })
}

/// It goes on to the edge of the ground, or the end of the line.
fn branch(line: &Line, thing: &Thing, side: Side, root_m: f64) -> Result<Spur> {
    let plan = line.plan;
    let near = line.cell(root_m).spurs.iter().map(|&index| &line.spurs[index]);
    if let Some(other) = near.into_iter().find(|it| it.side == side && it.siding.is_none()) {
        let (owner, by_m) = ("junction", (other.tip_m - root_m).abs().ceil());
        let message =
            msg!("plan-overlap", owner, other = owner, line = plan.line_of(other.span), by_m);
        return Err(plan.error(thing.span, message));
    }
    let from_m = line.tracks.outer_m(root_m, side).abs();
    let mut spur =
        Spur { span: thing.span, side, root_m, tip_m: root_m, from_m, ramp_m: 0.0, siding: None };
    loop {
        let next_m = spur.tip_m + 2.0 * plan.forward();
        let [near_m, far_m] = line.cell(next_m).reach_m.map(|it| it[side as usize]);
        if !(0.0..=plan.length_m()).contains(&next_m)
            || spur.out_m(next_m) + 3.0 > near_m.min(far_m)
        {
            break;
        }
        spur.tip_m = next_m;
    }
    Ok(Spur { ramp_m: BRANCH_TURNOUT_M.min((spur.tip_m - root_m).abs()), ..spur })
}
