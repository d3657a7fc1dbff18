//! Puts up buildings: the plan's own, which must have room, and others where there is some.

use super::{
    Site, art,
    house::{Finish, House, Roof},
};
use crate::{
    base::{Result, Span, msg, one_of, quoted, slip_for},
    plan::{
        layout::{Claim, Owner, between},
        model::{Building, LinePlan, Side, Stretch, Thing, Word},
    },
};

/// About how many records a building has.
const BUILDING_RECORDS: usize = 12;
/// Between the walls of buildings that touch, which would flicker through each other.
const PARTY_GAP_M: f64 = 0.04;
/// How far before a building no scenery stands between it and the track.
const VIEW_M: f64 = 45.0;

/// Builds a house that no plan asked for, if there is dry and free ground for it and a margin round it.
pub(super) fn try_house(site: &mut Site, house: House, span: Span, margin_m: f64) -> bool {
    let house = house.placed(site.line);
    let claim = house.claim(Owner::Scenery, span, margin_m);
    let has_room = claim.along_m.start > 0.0
        && claim.along_m.end < site.plan.length_m()
        && site.claims.is_free(claim.along_m.clone(), claim.across_m.clone())
        && house.outline().iter().all(|corner| site.line.is_dry(corner.x, corner.y));
    if has_room {
        site.claims.add(&claim);
        house.draw(&mut site.canvas);
    }
    has_room
}

/// Returns the ground from which they are seen, for the scenery to keep off.
pub(super) fn draw(
    site: &mut Site,
    stretch: &Stretch,
    thing: &Thing,
    building: &Building,
) -> Result<Vec<Claim>> {
    let Building { beside_m, length_m, depth_m, height_m, turn_rad, repeat, .. } = *building;
    let (plan, line, span) = (site.plan, site.line, thing.span);
    let name = building.texture.as_ref().map_or(art::PLASTER.name, |word| &word.text);
    let own = site.media.own_picture(name);
    let roof = if building.is_pitched.unwrap_or(own.is_none() && height_m <= 12.0) {
        let rise_m = (0.4 * depth_m).min(0.4 * height_m).min(height_m - 2.3);
        Roof::Pitched { cover: &art::TILES, rise_m }
    } else {
        Roof::Flat
    };
    let eaves_m =
        if let Roof::Pitched { rise_m, .. } = roof { height_m - rise_m } else { height_m };
    // `check_wall` has reported one that is not there. Any other takes the same ground.
    let finish = own.map(|picture| Finish::own(picture, eaves_m)).or(Finish::named(name));
    let finish = finish.unwrap_or(Finish::of(&art::PLASTER));
    let start_m = plan.written_range(&thing.along_m).start;
    let first = House { start_m, length_m, beside_m, depth_m, eaves_m, turn_rad, finish, roof };
    let first_m = plan.written_range(&first.placed(line).claim(Owner::Building, span, 0.0).along_m);
    let starts_m = repeat.starts(&(start_m..first_m.end), plan.written_range(&stretch.along_m).end);
    site.check_room(starts_m.len() * BUILDING_RECORDS, span)?;
    site.canvas.origin = span;
    let mut views = Vec::new();
    for start_m in starts_m {
        let house = House { start_m, ..first }.placed(line);
        let (Claim { along_m, across_m, .. }, outline) =
            (house.claim(Owner::Building, span, 0.0), house.outline());
        if along_m.start < -1e-6 || along_m.end > plan.length_m() + 1e-6 {
            return Err(plan.past_the_end(span));
        }
        if !site.claims.has_ground(&along_m, &across_m) {
            let reach_m = site.claims.least_reach_m(&along_m, Side::of(beside_m));
            return Err(plan.error(span, msg!("plan-off-ground", reach_m)));
        }
        let house = house.shifted(line.written_shift_m(&along_m));
        let claim =
            Claim { outline: Some(Box::new(outline)), ..house.claim(Owner::Building, span, -1e-6) };
        if repeat.may_skip()
            && site.claims.within(along_m.clone(), across_m).any(|it| it.owner.crosses())
        {
            continue;
        }
        let near = house.claim(Owner::Building, span, PARTY_GAP_M);
        let mut near = site.claims.within(near.along_m, near.across_m);
        let is_touching = near.any(|it| it.owner == Owner::Building)
            || along_m.end > plan.length_m() - PARTY_GAP_M;
        drop(near);
        site.claims.take(&claim)?;
        house.inset(if is_touching { PARTY_GAP_M } else { 0.0 }).draw(&mut site.canvas);
        let along_m =
            (along_m.start - VIEW_M).max(stretch.along_m.start).min(along_m.start)..along_m.end;
        views.push(Claim::new(Owner::Scenery, span, along_m, between(0.0, claim.across_m.start)));
    }
    Ok(views)
}

pub(super) fn check_wall(plan: &LinePlan, building: &Building) -> Result<()> {
    let Some(Word { text: name, span }) = &building.texture else { return Ok(()) };
    let own = plan.textures.iter().map(|texture| texture.name.text.as_str());
    let own = own.filter(|&own| {
        art::NUMBERED.iter().all(|art| art.name != own && own.parse() != Ok(art.id.0))
    });
    let walls = || own.clone().chain(Finish::built_in_names().map(|name| name as &str));
    if walls().any(|wall| wall == name) {
        return Ok(());
    }
    let help = match slip_for(name, walls()) {
        _ if name.contains('.') => msg!("plan-name-the-file"),
        Some(nearest) => msg!("plan-nearest-wall", nearest = quoted(nearest)),
        None => msg!("plan-walls", walls = one_of(Finish::built_in_names().map(quoted))),
    };
    Err(plan.error(*span, msg!("plan-unknown-wall", name = quoted(name))).help(help))
}
