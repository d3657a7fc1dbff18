//! What is right in each route alone, and wrong once they are joined.

use super::{Part, opening::Opened};
use crate::{
    author::placed::reach_units,
    base::{Message, Position, msg},
    check::openbve::drifts,
    syntax::Record,
    world::Signal,
    world::World,
};

/// A route that shows nothing for longer than this was probably taken out of another.
const LONGEST_GAP_M: f64 = 20.0;

/// `starts` has the place where each part begins.
pub(super) fn warnings(parts: &[Part], opened: &[Opened], starts: &[Position]) -> Vec<Message> {
    let mut warnings = Vec::new();
    // The last lit semaphore so far, which may be several parts back.
    let mut last: Option<(&Signal, Message)> = None;
    for (index, (part, start)) in parts.iter().zip(starts).enumerate() {
        let on_joined = |signal: &Signal| Position::from_units(start.units() + signal.at.units());
        let name = |signal: &Signal| {
            let (file, line, _) = part.route.files.written(signal.origin.line);
            msg!("join-semaphore", at = on_joined(signal), file, line)
        };
        let polygons =
            part.route.files.records().iter().filter(|record| record.polygon().is_some());
        let first_units = polygons.map(|record| reach_units(record).start).reduce(f64::min);
        if let Some(first) =
            first_units.map(Position::from_units).filter(|at| at.metres() > LONGEST_GAP_M)
        {
            warnings.push(msg!(
                "join-gap",
                name = part.name,
                first,
                start,
                end = Position::from_units(start.units() + first.units())
            ));
        }

        let signals = &opened[index].signals;

        if let (Some((before, its_name)), Some(first)) = (&last, signals.first())
            && before.misleads_about(first)
        {
            warnings.push(msg!(
                "join-aspects",
                before = its_name,
                told = before.aspect.next,
                after = name(first),
                found = first.aspect.here
            ));
        }
        last = signals.last().map(|signal| (signal, name(signal))).or(last);

        // A red behind the last part's start was harmless alone, but now blocks the joined route.
        let is_early = |signal: &Signal| index + 1 < parts.len() || signal.at < Position::START;
        let mut reds = signals.iter().filter(|signal| signal.aspect.is_stop());
        if let Some(red) = reds.find(|red| is_early(red) && on_joined(red) >= Position::START) {
            warnings.push(msg!("join-red", red = name(red)));
        }
    }
    warnings
}

/// One for the first part that OpenBVE reads rightly alone, and not where it now lies.
pub(super) fn openbve_notes(
    parts: &[Part],
    starts: &[Position],
    records: &[Record],
) -> Vec<Message> {
    if parts.iter().all(|part| part.route.world.path.steerings().is_empty()) {
        return Vec::new();
    }
    let joined = World::new(records);
    let Some(at) = drifts(records, &joined).first().map(|drift| drift.stretch.start) else {
        return Vec::new();
    };
    let index = starts.partition_point(|&start| start <= at).max(1) - 1;
    let is_sound = |part: &Part| drifts(part.route.files.records(), part.route.world).is_empty();
    let note = || msg!("join-openbve", name = parts[index].name, start = starts[index], at);
    Vec::from_iter(parts[..=index].iter().all(is_sound).then(note))
}
