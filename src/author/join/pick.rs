//! Picks modules at random, as the game's route generator did, so that signals agree at every seam.

use super::{Part, opening::Opened};
use crate::{
    author::Dice,
    author::padding::padding_start,
    author::placed::check_size,
    base::{Error, Length, Message, Position, Result, msg},
    world::{Signal, SpeedCode},
};

/// Of the comment that heads a module, without its name.
const HEADING_BYTES: usize = 32;

/// The last lit semaphore of the route so far, as the index of the part that it is in.
type State = Option<usize>;

struct Module {
    units: f64,
    /// About what it adds to the route file, with its heading.
    bytes: usize,
    first: Option<Signal>,
    last: Option<Signal>,
    /// Whether `last` will announce whatever follows.
    adapts: bool,
    /// Whether it can stand in the middle of a route: it has a length, and no permanent red.
    is_passable: bool,
}

/// The indices of the parts to join, and warnings. The first part begins the route and the last one
/// ends it; the others are taken any number of times, for as long as one fits within `length`.
pub(crate) fn pick(
    parts: &[Part],
    length: Length,
    seed: u64,
) -> Result<(Vec<usize>, Vec<Message>)> {
    let end = parts.len() - 1;
    let modules: Vec<Module> =
        (0..=end).map(|index| Module::of(&parts[index], index == end)).collect();
    let after = |state: State, index: usize| modules[index].last.as_ref().map(|_| index).or(state);
    let agrees = |state: State, index: usize| match (
        state.filter(|&it| !modules[it].adapts).and_then(|it| modules[it].last.as_ref()),
        &modules[index].first,
    ) {
        (Some(last), Some(first)) => {
            // Announcing nothing shows green, which will not do before a red.
            let hides_red =
                last.aspect.next == SpeedCode::NotShown && first.first_aspect().is_stop();
            !last.misleads_about(first) && !hides_red
        }
        _ => true,
    };
    let choices = |state: State| {
        (1..end)
            .filter(|&index| modules[index].is_passable)
            .filter(move |&index| agrees(state, index))
    };

    // From each state, the least length that must still follow (Dijkstra's algorithm, backwards).
    let slot = |state: State| state.unwrap_or(end);
    let states: Vec<State> = (0..end).map(Some).chain([None]).collect();
    let mut rest: Vec<f64> = states
        .iter()
        .map(|&it| if agrees(it, end) { modules[end].units } else { f64::INFINITY })
        .collect();
    let mut unsettled: Vec<usize> =
        (1..end).filter(|&it| modules[it].is_passable && modules[it].last.is_some()).collect();
    while let Some(nearest) =
        (0..unsettled.len()).min_by(|&a, &b| rest[unsettled[a]].total_cmp(&rest[unsettled[b]]))
    {
        let index = unsettled.swap_remove(nearest);
        for &state in states.iter().filter(|&&state| agrees(state, index)) {
            rest[slot(state)] = rest[slot(state)].min(modules[index].units + rest[index]);
        }
    }

    // The states from which semaphores can follow for ever. A module that announces the last red
    // leads to none, and is kept for the end.
    let mut goes_on: Vec<bool> = rest.iter().map(|units| units.is_finite()).collect();
    loop {
        let leads_on =
            |state| choices(state).any(|index| modules[index].last.is_some() && goes_on[index]);
        let fewer: Vec<bool> =
            states.iter().map(|&state| goes_on[slot(state)] && leads_on(state)).collect();
        if std::mem::replace(&mut goes_on, fewer) == goes_on {
            break;
        }
    }

    let (mut state, mut units, mut order) = (after(None, 0), modules[0].units, vec![0]);
    let least = units + rest[slot(state)];
    if least.is_infinite() {
        let message = msg!("join-no-way", first = parts[0].name, last = parts[end].name);
        return Err(Error::usage(message));
    }
    if least > length.units() {
        let message = msg!("join-too-short", least = Position::from_units(least));
        return Err(Error::usage(message));
    }
    let (mut dice, mut bytes) = (Dice::new(seed), 0.0);
    loop {
        let fits = |&index: &usize| {
            units + modules[index].units + rest[slot(after(state, index))] <= length.units()
        };
        let (open, closing): (Vec<usize>, _) =
            choices(state).filter(fits).partition(|&index| goes_on[slot(after(state, index))]);
        let fitting = if open.is_empty() { closing } else { open };
        if fitting.is_empty() {
            break;
        }
        let index = *order.push_mut(dice.pick(&fitting));
        (state, units) = (after(state, index), units + modules[index].units);
        bytes += modules[index].bytes as f64;
        check_size(bytes)?;
    }
    order.push(end);

    let unusable = (1..end).filter(|&index| !modules[index].is_passable);
    let mut warnings: Vec<Message> =
        unusable.map(|index| msg!("join-left-out", name = parts[index].name)).collect();
    let total = units + modules[end].units;
    if (1..end).all(|index| total + modules[index].units <= length.units()) {
        warnings.push(msg!("join-ends-early", total = Position::from_units(total)));
    }
    Ok((order, warnings))
}

impl Module {
    fn of(part: &Part, is_last: bool) -> Self {
        let Opened { signals, adapts, .. } = Opened::new(&part.route, [false, !is_last]);
        let units = part.route.end.units();
        let is_passable = units > 0.0 && !signals.iter().any(|signal| signal.aspect.is_stop());
        let text = part.route.files.canonical(part.route.files.records());
        Self {
            units,
            bytes: padding_start(&text) + HEADING_BYTES + part.name.len(),
            first: signals.first().cloned(),
            last: signals.last().cloned(),
            adapts,
            is_passable,
        }
    }
}
