//! Turns and corrections that have no twin, told as the curves that they belong to.

use std::collections::BTreeSet;

use super::{Comparison, words};
use crate::{
    base::{Position, msg},
    compare::{
        Change, Subject, Verb,
        things::{Item, has_effect},
    },
    world::{Curve, World},
};

/// Each curve, and each correction that is in none, in order.
fn bends(world: &World) -> Vec<Curve<'_>> {
    let (mut curves, mut rest) = (world.curves().peekable(), world.path.steerings());
    let next = || {
        let first = rest.first()?.origin;
        let count = curves.next_if(|it| it.0[0].origin == first).map_or(1, |it| it.0.len());
        rest.split_off(..count).map(Curve)
    };
    std::iter::from_fn(next).collect()
}

fn ends(curve: Curve) -> [Position; 2] {
    [curve.stretch().start, curve.stretch().end]
}

impl Comparison<'_> {
    pub(super) fn curves(&mut self) -> Vec<Change> {
        let all = self.sides.map(|it| bends(it.side.world));
        let [mut before, after] = [0, 1].map(|side| {
            let (things, bends) = (self.sides[side], &all[side]);
            let lone = self.left[side]
                .extract_if(.., |&mut it| things.all[it as usize].subject == Subject::Curve);
            let bend_of = |index: u32| {
                let Item::Steering(index) = things.all[index as usize].item else { return None };
                let steering = &things.side.world.path.steerings()[index as usize];
                let starts_by = |it: &Curve| it.0.as_ptr() <= std::ptr::from_ref(steering);
                // Its twin may have fallen just short of counting.
                has_effect(steering, 2.0).then(|| bends.partition_point(starts_by) - 1)
            };
            BTreeSet::from_iter(lone.filter_map(bend_of))
        });
        let overlapping = |side: usize, [from, to]: [Position; 2], is_correction: bool| {
            let first = all[side].partition_point(|it| ends(*it)[1] < from.plus_metres(-1.0));
            let near = (first..all[side].len())
                .take_while(|&it| ends(all[side][it])[0] <= to.plus_metres(1.0));
            near.take(8).find(|&it| all[side][it].0[0].is_correction == is_correction)
        };
        let mut pairs = Vec::new();
        for index in after {
            let curve = all[1][index];
            let other = overlapping(
                0,
                ends(curve).map(|at| self.alignment.backward(at)),
                curve.0[0].is_correction,
            );
            pairs.push([other, Some(index)]);
        }
        pairs.iter().filter_map(|pair| pair[0]).for_each(|index| _ = before.remove(&index));
        for index in before {
            let curve = all[0][index];
            let other = overlapping(
                1,
                ends(curve).map(|at| self.alignment.forward(at)),
                curve.0[0].is_correction,
            );
            pairs.push([Some(index), other]);
        }
        let curves =
            |pair: [Option<usize>; 2]| [0, 1].map(|side| pair[side].map(|it| all[side][it]));
        pairs.into_iter().map(|pair| self.of_curve(curves(pair))).collect()
    }

    fn of_curve(&self, curves: [Option<Curve>; 2]) -> Change {
        let place = self.place(curves.map(|curve| curve.map(ends)));
        let own = curves[0].or(curves[1]).expect("a pair has a curve");
        let what = if own.0[0].is_correction { msg!("a-correction") } else { msg!("a-curve") };
        let verb = match curves {
            [Some(_), Some(_)] => Verb::Changed,
            [None, _] => Verb::Added,
            [_, None] => Verb::Removed,
        };
        let message = match curves {
            [Some(before), Some(after)] if before.message() != after.message() => {
                let change = msg!("thing-at", what, at = words::located(place, verb));
                msg!("change-from-to", change, before = before.message(), after = after.message())
            }
            [Some(_), Some(_)] if !own.0[0].is_correction => {
                msg!("change-slight", change = words::told(what, verb, place), what = own.message())
            }
            _ => msg!("change-of", change = words::told(what, verb, place), what = own.message()),
        };
        let records = curves.map(|curve| Vec::from_iter(curve.map(|it| it.0[0].origin.index())));
        Change { records, ..Change::new(Subject::Curve, verb, Some(place), message) }
    }
}
