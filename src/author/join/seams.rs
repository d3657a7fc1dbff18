//! Signalling that is right in each route alone, and wrong once they are joined.

use super::Part;
use crate::{base::Position, world::Signal};

/// `starts` has the place where each part begins.
pub(super) fn warnings(parts: &[Part], starts: &[Position]) -> Vec<String> {
    let mut warnings = Vec::new();
    // The last lit semaphore so far, which may be several parts back.
    let mut last: Option<(&Signal, String)> = None;
    for (index, (part, start)) in parts.iter().zip(starts).enumerate() {
        let on_joined = |signal: &Signal| Position::from_units(start.units() + signal.at.units());
        let name = |signal: &Signal| {
            let file = part.route.files.source.name();
            format!("the semaphore at {} ({file}:{})", on_joined(signal), signal.origin.line)
        };
        let signals = &part.route.world.signals;
        let lit = || signals.iter().filter(|signal| !signal.first_aspect().is_dark());

        if let (Some((before, its_name)), Some(first)) = (&last, lit().next())
            && before.misleads_about(first)
        {
            warnings.push(format!(
                "aspects disagree across a seam: {its_name} announces {}, but {} shows {}",
                before.aspect.next,
                name(first),
                first.aspect.here
            ));
        }
        last = lit().next_back().map(|signal| (signal, name(signal))).or(last);

        // A red behind the last part's start was harmless alone, but now blocks the joined route.
        let is_early = |signal: &Signal| index + 1 < parts.len() || signal.at < Position::START;
        let mut reds = signals.iter().filter(|signal| signal.aspect.is_stop());
        if let Some(red) = reds.find(|red| is_early(red) && on_joined(red) >= Position::START) {
            warnings.push(format!(
                "{} is a permanent red, so a run ends early there; give it a `pr_z` from 2 to 5",
                name(red)
            ));
        }
    }
    warnings
}
