//! What is left when the twins are paired, named as users would name it.

mod curves;
mod stretches;
mod words;

pub(crate) use words::limit_message;

use super::{
    Change, Place, Side, Subject, Verb,
    align::Alignment,
    hash,
    things::{Thing, Things, points, span},
    twins::{self, Judge, Pool},
};
use crate::{
    base::{Position, msg},
    world::MarkerKind,
};

/// A semaphore or a marker this near to where one was has changed, and not moved.
const SAME_PLACE_M: f64 = 0.5;
/// One that is farther than this from where its like was is another one.
const FARTHEST_MOVE_M: f64 = 500.0;
const FARTHEST_SCENERY_MOVE_M: f64 = 60.0;
/// Scenery with one fate is one change, unless it has a gap as long as this.
const GROUP_GAP_M: f64 = 250.0;

struct Comparison<'a> {
    sides: [&'a Things<'a>; 2],
    alignment: Alignment,
    /// In each route, the things that no twin and no change accounts for yet.
    left: [Vec<u32>; 2],
}

/// A thing in either route or in both, and what became of it.
struct Fate<'a> {
    verb: Verb,
    things: [Option<&'a Thing>; 2],
    subject: Subject,
    /// Along the first route.
    at: Position,
}

pub(super) fn along_line(sides: [&Things; 2], alignment: Alignment) -> Vec<Change> {
    let mut comparison = Comparison { sides, left: twins::unpaired(sides, &alignment), alignment };
    let mut changes = comparison.seams();
    let mut fates = comparison.changed_in_place();
    changes.extend(comparison.new_end());
    changes.extend(comparison.curves());
    fates.extend(comparison.moved());
    fates.extend(comparison.added_and_removed());

    fates.sort_by(|a, b| (a.subject, a.verb).cmp(&(b.subject, b.verb)).then(a.at.order(&b.at)));
    let groups = fates.chunk_by(|a, b| {
        (a.subject, a.verb) == (b.subject, b.verb)
            && a.things.iter().flatten().all(|thing| thing.is_scenery())
            && b.at.since(a.at).metres() <= GROUP_GAP_M
    });
    changes.extend(groups.map(|group| comparison.change(group)));
    let at_m = |change: &Change| change.place.map_or(0.0, |place| place.at_m);
    changes.sort_by(|a, b| at_m(a).total_cmp(&at_m(b)).then(a.kind.cmp(&b.kind)));
    changes
}

impl<'a> Comparison<'a> {
    fn thing(&self, side: usize, index: u32) -> &'a Thing {
        &self.sides[side].all[index as usize]
    }

    /// Takes out the pairs of one key that `fit`.
    fn pair(
        &mut self,
        verb: Verb,
        key: impl Fn(&Thing) -> u64,
        reach_m: impl Fn(&Thing) -> f64,
        mut fit: impl FnMut(&Alignment, &Thing, &Thing) -> bool,
    ) -> Vec<Fate<'a>> {
        let [a, b] = self.sides.map(|it| &it.all[..]);
        let (mut pool, mut fates) = (Pool::new(b, self.left[1].drain(..), &key), Vec::new());
        self.left[0].retain(|&index| {
            let thing = &a[index as usize];
            let fits = |other: &Thing| {
                thing.subject != Subject::Curve && fit(&self.alignment, thing, other)
            };
            let other =
                pool.take(key(thing), self.alignment.forward(thing.at), reach_m(thing), fits);
            let things = [Some(thing), other.map(|other| &b[other as usize])];
            fates.extend(other.map(|_| Fate {
                verb,
                things,
                subject: thing.subject,
                at: thing.at,
            }));
            other.is_none()
        });
        self.left[1] = pool.rest();
        fates
    }

    fn changed_in_place(&mut self) -> Vec<Fate<'a>> {
        let mut judge = Judge::new(self.sides);
        // A section's start cannot become an end, or another kind's.
        let key = |it: &Thing| {
            if matches!(it.subject, Subject::Station | Subject::Section) {
                it.key
            } else {
                hash(it.subject)
            }
        };
        self.pair(
            Verb::Changed,
            key,
            |_| SAME_PLACE_M,
            |alignment, a, b| {
                if a.is_scenery() {
                    judge.stand_alike(a, b, &alignment.0[alignment.index_at(a.at)])
                } else {
                    a.key != b.key || !judge.are_named_alike(a, b)
                }
            },
        )
    }

    fn moved(&mut self) -> Vec<Fate<'a>> {
        let judge = Judge::new(self.sides);
        let reach_m =
            |it: &Thing| if it.is_scenery() { FARTHEST_SCENERY_MOVE_M } else { FARTHEST_MOVE_M };
        // The nearest first, or a row of like things would be paired askew.
        let each = [0.01, 0.2, 1.0].map(|share| {
            self.pair(
                Verb::Moved,
                |it| it.key,
                |it| share * reach_m(it),
                |_, a, b| judge.are_named_alike(a, b),
            )
        });
        let outline_m = |side: usize, thing: Option<&Thing>| {
            let points =
                thing.map(|it| points(self.sides[side].side.world, it.item)).unwrap_or_default();
            points.windows(2).map(|edge| edge[0].distance(edge[1])).sum::<f64>()
        };
        let judged = |fate: Fate<'a>| {
            let is_reshaped =
                (outline_m(0, fate.things[0]) - outline_m(1, fate.things[1])).abs() > 0.05;
            Fate { verb: if is_reshaped { Verb::Changed } else { fate.verb }, ..fate }
        };
        each.into_iter().flatten().map(judged).collect()
    }

    fn added_and_removed(&self) -> impl Iterator<Item = Fate<'a>> {
        [Verb::Removed, Verb::Added].into_iter().enumerate().flat_map(move |(side, verb)| {
            // A whole section is named once, by its start.
            let mut is_open = [false; 3];
            let things = self.left[side].iter().map(move |&index| self.thing(side, index));
            let named = things.filter(move |thing| match self.sides[side].marker(thing) {
                Some(MarkerKind::Begin(kind)) => {
                    is_open[kind as usize] = true;
                    true
                }
                Some(MarkerKind::End(kind)) => !std::mem::take(&mut is_open[kind as usize]),
                _ => true,
            });
            named.map(move |thing| Fate {
                verb,
                things: [0, 1].map(|own| (own == side).then_some(thing)),
                subject: thing.subject,
                at: if side == 0 { thing.at } else { self.alignment.backward(thing.at) },
            })
        })
    }

    /// A stretch of either route, or one of each, as a place on both.
    fn place(&self, ends: [Option<[Position; 2]>; 2]) -> Place {
        let [a, b] = ends;
        let first =
            a.or(b.map(|ends| ends.map(|at| self.alignment.backward(at)))).unwrap_or_default();
        Place::new([first, b.unwrap_or(first.map(|at| self.alignment.forward(at)))])
    }

    fn change(&self, group: &[Fate]) -> Change {
        let Fate { verb, subject, .. } = group[0];
        let of_side = |side: usize| group.iter().filter_map(move |fate| fate.things[side]);
        let place = self.place([0, 1].map(|side| {
            of_side(side).next()?;
            Some(span(of_side(side).flat_map(|thing| self.sides[side].extent(thing))))
        }));
        let message = match group[0].things {
            [Some(thing), _] | [_, Some(thing)] if thing.is_scenery() => {
                words::scenery(self.sides, group, place)
            }
            _ => words::single(self.sides, &group[0], place),
        };
        let records = [0, 1]
            .map(|side| of_side(side).map(|it| self.sides[side].origin(it).index()).collect());
        Change { count: group.len(), records, ..Change::new(subject, verb, Some(place), message) }
    }
}

/// The game may hang on one, so they are no mere spelling.
pub(super) fn of_faulty_lines(sides: [Side; 2]) -> Option<Change> {
    let [before, after] = sides.map(faulty_line_count);
    let verb = if after > before { Verb::Added } else { Verb::Removed };
    let message = msg!("change-faulty-lines", before, after);
    (before != after).then(|| Change {
        count: before.abs_diff(after),
        ..Change::new(Subject::FaultyLine, verb, None, message)
    })
}

pub(super) fn faulty_line_count(Side { files, world, .. }: Side) -> usize {
    let placed =
        world.faces.len() + world.sprites.len() + world.signals.len() + world.markers.len();
    files.parsed.unread(&files.source).len() + files.records().len()
        - placed
        - world.path.steerings().len()
}
