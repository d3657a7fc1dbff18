//! The words for a change to a semaphore, a marker or some scenery.

use std::collections::BTreeSet;

use super::Fate;
use crate::{
    base::{Arg, Message, Position, ToArg, all_of, fixed, msg, round_to},
    compare::{
        Place, Subject, Verb,
        things::{Item, Thing, Things},
    },
    route::List,
    syntax::Tag,
    world::{MarkerKind, marker_limit_kmh},
};

/// More bitmaps than this are not named.
const MOST_NAMES: usize = 3;

/// What a speed marker with this number sets.
pub(crate) fn limit_message(speed_kmh: f64) -> Message {
    if marker_limit_kmh(speed_kmh).is_finite() {
        msg!("marker-limit", speed_kmh)
    } else {
        msg!("limit-lifted")
    }
}

fn listed(list: &List, number: i64) -> String {
    list.get(number).map_or(number.to_string(), |entry| entry.file.shown.clone())
}

/// `10 sprites`
pub(super) fn counted(subject: Subject, count: usize) -> Message {
    let noun = match subject {
        Subject::Station => return msg!("count-of-stations", count),
        Subject::Section => return msg!("count-of-sections", count),
        Subject::Signal => Tag::Semaphore,
        Subject::Limit => Tag::SpeedLimit,
        Subject::Magnet => Tag::Magnet,
        Subject::Sound => Tag::Sound,
        Subject::Sprite => Tag::Sprite,
        _ => Tag::Polygon,
    };
    msg!("counted", count, noun = noun.called(count))
}

/// Where it is on the route that it is told of: the second if it is only there.
pub(super) fn located(place: Place, verb: Verb) -> Arg {
    let ends =
        if verb == Verb::Added { [place.b_at_m, place.b_end_m] } else { [place.at_m, place.end_m] };
    if ends[1] - ends[0] < 10.0 {
        return Position::from_metres(ends[0]).to_arg();
    }
    let [from, to] = ends.map(|at_m| round_to(at_m / 1000.0, 2));
    msg!("km-range", from, to).to_arg()
}

pub(super) fn told(what: impl ToArg, verb: Verb, place: Place) -> Message {
    let (at, verb) =
        (located(place, verb), ["removed", "added", "moved", "changed"][verb as usize]);
    msg!("change-at", what, verb, at)
}

pub(super) fn scenery(sides: [&Things; 2], group: &[Fate], place: Place) -> Message {
    let bitmaps = |side: usize| {
        let (files, world) = (sides[side].side.files, sides[side].side.world);
        let numbers: BTreeSet<i64> =
            (group.iter().filter_map(|fate| match fate.things[side]?.item {
                Item::Face(index) => Some(world.faces[index as usize].texture.0),
                Item::Sprite(index) => Some(world.sprites[index as usize].texture.0),
                _ => None,
            }))
            .collect();
        BTreeSet::from_iter(numbers.into_iter().map(|number| listed(&files.textures, number)))
    };
    let Fate { subject, verb, .. } = group[0];
    let change = told(counted(subject, group.len()), verb, place);
    match [bitmaps(0), bitmaps(1)] {
        names if names.iter().any(|names| names.len() > MOST_NAMES) => change,
        [before, after] if verb == Verb::Changed && before != after => {
            msg!("change-from-to", change, before = all_of(before), after = all_of(after))
        }
        [before, after] => msg!("change-of", change, what = all_of(&before | &after)),
    }
}

/// What a semaphore or a marker is, and what it says, if anything.
fn described(things: &Things, thing: &Thing, verb: Verb) -> (Arg, Option<Arg>) {
    let (files, world) = (things.side.files, things.side.world);
    if let Item::Signal(index) = thing.item {
        let signal = &world.signals[index as usize];
        let aspect = signal.aspect.title();
        let value = if signal.held { msg!("map-held", aspect).to_arg() } else { aspect };
        return (Tag::Semaphore.called(1).to_arg(), Some(value));
    }
    let kind = things.marker(thing).expect("curves and scenery have words of their own");
    let (noun, value) = match kind {
        MarkerKind::SpeedLimit { speed_kmh } => {
            (kind.tag().called(1), Some(limit_message(speed_kmh)))
        }
        MarkerKind::Sound(cue) => {
            let (name, percent) =
                (listed(&files.sounds, cue.number()), fixed(f64::from(cue.gain) * 100.0, 0));
            let cue =
                msg!("sound-cue", name, percent, looped = cue.looped, follows = cue.pitch_by_speed);
            (kind.tag().called(1), Some(cue))
        }
        MarkerKind::Silence => (kind.tag().called(1), Some(msg!("loops-stop"))),
        MarkerKind::Magnet => (kind.tag().called(1), None),
        MarkerKind::Begin(section) => {
            let name = world.station_named_at(things.origin(thing)).map(ToArg::to_arg);
            return match verb {
                Verb::Moved => (msg!("section-begins", section).to_arg(), name),
                Verb::Changed => (section.to_arg(), name.or(Some(msg!("no-name").to_arg()))),
                _ => (section.to_arg(), name),
            };
        }
        MarkerKind::End(section) => (msg!("section-ends", section), None),
    };
    (noun.to_arg(), value.map(|it| it.to_arg()))
}

pub(super) fn single(sides: [&Things; 2], fate: &Fate, place: Place) -> Message {
    let [before, after] =
        [0, 1].map(|side| fate.things[side].map(|it| described(sides[side], it, fate.verb)));
    let with_value = |change: Message, value: Option<Arg>| match value {
        Some(what) => msg!("change-of", change, what),
        None => change,
    };
    match (before, after) {
        (Some((what, Some(before))), Some((_, Some(after))))
            if fate.verb == Verb::Changed && before != after =>
        {
            let change = msg!("thing-at", what, at = located(place, fate.verb));
            msg!("change-from-to", change, before, after)
        }
        (Some((what, value)), Some(_))
            if fate.verb == Verb::Moved && (place.b_at_m - place.at_m).abs() >= 0.5 =>
        {
            let [from, to] = [place.at_m, place.b_at_m].map(Position::from_metres);
            with_value(msg!("change-moved", what, from, to), value)
        }
        (before, after) => {
            let (what, value) = before.or(after).expect("a fate has a thing");
            with_value(told(what, fate.verb, place), value)
        }
    }
}
