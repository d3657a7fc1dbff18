//! Semaphores, limits and sections.

use std::{collections::HashSet, fmt::Write};

use super::{Draft, objects, stations::Station, text::Number};
use crate::{base::msg, syntax::SectionKind, train::Train, world::MarkerKind};

/// The speed of each aspect from 1 on. The one after these has none.
const SPEEDS_KMH: [f64; 3] = [40.0, 60.0, 100.0];
const TOP_ASPECT: usize = SPEEDS_KMH.len() + 1;
/// OpenBVE reports an error for any voltage that is given.
const CATENARY: &str = ".PowerSupply 0; OHLE; DC";

pub(super) fn add(draft: &mut Draft, stations: &[Station], train: &Train) {
    signals(draft, stations);
    let (world, top_kmh) = (draft.world, train.top_speed_kmh());
    draft.at(draft.stretch.start, format!(".Limit {}", Number(top_kmh, 1)));
    for limit in world.limits().into_iter().filter(|limit| !limit.is_red()) {
        // A limit of 0 would be none at all.
        draft.at(
            limit.at,
            format!(".Limit {}", Number(limit.in_force_kmh.min(top_kmh).max(1.0), 1)),
        );
    }

    draft.at(draft.stretch.start, CATENARY.into());
    let mut counts = [0; 3];
    for section in &world.sections.all {
        if section.end_at() <= draft.stretch.start || section.start.at > draft.stretch.end {
            continue;
        }
        counts[section.kind as usize] += 1;
        match section.kind {
            SectionKind::Horn => draft.at(section.start.at, ".HornBlow 0; -1; 0".into()),
            SectionKind::NoCurrent => {
                draft.at(section.start.at, ".PowerSupplyEnd 0; OHLE".into());
                draft.at(section.end_at(), CATENARY.into());
            }
            SectionKind::StopZone => {}
        }
    }
    let magnets = world.markers.iter().filter(|it| it.kind == MarkerKind::Magnet).count();
    let [horns, gaps] =
        [SectionKind::Horn, SectionKind::NoCurrent].map(|kind| counts[kind as usize]);
    draft.losses.extend((magnets > 0).then(|| msg!("lost-magnets", count = magnets)));
    draft.losses.extend((horns > 0).then(|| msg!("lost-horns")));
    draft.losses.extend((gaps > 0).then(|| msg!("lost-current")));
    draft.at(draft.stretch.end, ".Buffer".into());
}

fn signals(draft: &mut Draft, stations: &[Station]) {
    for (aspect, speed_kmh) in (1..).zip(SPEEDS_KMH) {
        _ = write!(draft.head, "Route.Signal({aspect}) {speed_kmh}\r\n");
    }
    // A section's speed holds up to the next one, so it must allow whatever a marker in it allows.
    let mut most_kmh = vec![0.0f64; draft.world.signals.len()];
    let mut last = None;
    for limit in draft.world.limits() {
        last = limit.signal.or(last);
        last.into_iter().for_each(|index| most_kmh[index] = most_kmh[index].max(limit.speed_kmh));
    }
    let held: HashSet<usize> = stations.iter().filter_map(|station| station.holds).collect();
    let mut lost_holds = Vec::new();
    for (signal, most_kmh) in draft.world.signals.iter().zip(most_kmh) {
        if !(draft.stretch.start..=draft.stretch.end).contains(&signal.at) {
            continue;
        }
        // A train that starts at a section would be in it already.
        let section_m = draft.track.position_m(signal.at).max(0.5);
        let aspect = SPEEDS_KMH
            .iter()
            .position(|&kmh| most_kmh <= kmh)
            .map_or(TOP_ASPECT, |index| index + 1);
        if signal.aspect.is_stop() {
            draft.commands.push((section_m, ".Section 0".into()));
        } else if !signal.aspect.is_dark() {
            draft.commands.push((section_m, format!(".Section 0; {aspect}")));
            lost_holds.extend(
                (signal.held && !held.contains(&signal.record_index())).then_some(signal.at),
            );
        }
        let command = objects::signal_command(draft, signal, section_m);
        draft.commands.push(command);
    }
    draft
        .losses
        .extend(lost_holds.first().map(|at| msg!("lost-holds", count = lost_holds.len(), at)));
}
