//! Decides how many pieces there are, and which are straight.
//!
//! It begins with many short arcs and sweeps along them. At each it tries a few changes, such as two
//! arcs into one, fits the neighbours again, and keeps the best if the distances that it costs are worth
//! less than the pieces that it saves. Only neighbours move, so a sweep's time grows as the line does.

use std::collections::VecDeque;

use glam::DVec2;

use super::{
    chain::{Frame, MOST_RADIUS_M, Piece},
    samples::Sample,
    solve::{Link, MOST_TURN_RAD, Window},
};
use crate::{
    base::{Result, interrupt},
    import::trace::Accuracy,
};

/// So many pieces become these straights and arcs.
type Change = (usize, &'static str);
const MERGES: &[Change] = &[(2, "S"), (2, "A")];
const CHANGES: &[Change] = &[
    (2, "S"),
    (2, "A"),
    (1, "S"),
    (3, "S"),
    (3, "A"),
    (3, "SA"),
    (3, "AS"),
    (3, "AA"),
    (1, "A"),
    (1, "SA"),
    (1, "AS"),
    (1, "AA"),
    (2, "SAS"),
    (1, "SAS"),
    (2, "ASA"),
    (1, "AAA"),
];
/// The pieces on each side of a change that may move with it.
const MARGIN: usize = 3;
/// A straight's price, as a share of the tolerance squared. An arc has two unknowns, and costs twice that.
const PRICE: f64 = 0.8;
/// It rounds a corner between two far points. Many noisy ones need none of that, and their radii would grow.
const STIFFNESS_PER_M: f64 = 8e5;
const NOISY_STIFFNESS: f64 = 5e5;
/// A sweep can halve the pieces, and no line has 2²⁴.
const MOST_SWEEPS: usize = 24;

struct Search<'a> {
    samples: &'a [Sample],
    tolerance_m: f64,
    stiffness: f64,
    left_m: f64,
    /// The chain, as the links that a sweep has passed and those that it has not.
    passed: Vec<Link>,
    ahead: VecDeque<Link>,
}

/// The `samples` are to lie `left_m` from the pieces.
pub(super) fn search(samples: &[Sample], accuracy: Accuracy, left_m: f64) -> Result<Vec<Piece>> {
    let Accuracy { tolerance_m, is_noisy, .. } = accuracy;
    let stiffness = if is_noisy { NOISY_STIFFNESS } else { STIFFNESS_PER_M * tolerance_m };
    let passed = first_guess(samples, (20.0 * tolerance_m).clamp(50.0, 140.0));
    let mut search =
        Search { samples, tolerance_m, stiffness, left_m, passed, ahead: VecDeque::new() };
    // What is nearly free goes first, or a change that is barely worth it could get in its way.
    for (changes, share, sweeps) in
        [(MERGES, 0.1, MOST_SWEEPS), (MERGES, 0.4, MOST_SWEEPS), (CHANGES, 1.0, 8)]
    {
        search.passed.iter_mut().for_each(|link| link.is_settled = false);
        for _ in 0..sweeps {
            interrupt::check()?;
            if !search.sweep(changes, share) {
                break;
            }
        }
    }
    loop {
        search.passed.iter_mut().for_each(|link| link.is_settled = false);
        search.sweep(&[], 1.0);
        // A plan has no wider curve, so such a one becomes the widest, or a straight.
        let is_too_wide =
            |link: &&mut Link| link.is_free && link.piece.curvature.abs() * MOST_RADIUS_M < 1.0;
        let wide = Vec::from_iter(search.passed.iter_mut().filter(is_too_wide));
        if wide.is_empty() {
            return Ok(search.passed.iter().map(|link| link.piece).collect());
        }
        for Link { piece, is_free, .. } in wide {
            (piece.curvature, *is_free) =
                ((piece.curvature * MOST_RADIUS_M).round() / MOST_RADIUS_M, false);
        }
    }
}

/// Arcs of about `step_m`, each of which begins on the samples and need not end where the next begins.
fn first_guess(samples: &[Sample], step_m: f64) -> Vec<Link> {
    let (last, point) = (samples.len() - 1, |index: usize| samples[index].point);
    let mut knots = vec![0];
    for (index, sample) in samples.iter().enumerate() {
        let is_clear =
            sample.platform.is_none_or(|(middle, half_m)| middle.distance(sample.point) > half_m);
        if is_clear && point(knots[knots.len() - 1]).distance(sample.point) >= step_m {
            knots.push(index);
        }
    }
    knots.pop_if(|&mut knot| knot > 0 && point(knot).distance(point(last)) < step_m / 2.0);
    knots.push(last);
    let frame = |knot: usize| {
        let is_near = |other: &usize| {
            other.abs_diff(knot) < 2 || point(*other).distance(point(knot)) < 0.6 * step_m
        };
        let mean = |indices: Vec<usize>| {
            indices.iter().map(|&it| point(it)).sum::<DVec2>() / indices.len() as f64
        };
        let before = mean((0..=knot).rev().take_while(is_near).collect());
        let after = mean((knot..=last).take_while(is_near).collect());
        Frame { point: point(knot), ahead: (after - before).normalize_or(DVec2::Y) }
    };
    let frames = Vec::from_iter(knots.iter().map(|&knot| frame(knot)));
    let link = |(&[start, end], &first): (&[Frame; 2], &usize)| {
        let length_m = start.point.distance(end.point).max(20.0);
        let piece =
            Piece { start, curvature: start.ahead.angle_to(end.ahead) / length_m, length_m };
        Link { piece, is_free: true, first, is_settled: false }
    };
    frames.array_windows().zip(&knots).map(link).collect()
}

impl Search<'_> {
    /// Tells whether anything changed.
    fn sweep(&mut self, changes: &[Change], share: f64) -> bool {
        self.ahead = std::mem::take(&mut self.passed).into();
        let mut has_changed = false;
        while let Some(link) = self.ahead.front() {
            has_changed |= !link.is_settled && self.improve(changes, share);
            self.passed.extend(self.ahead.pop_front());
        }
        has_changed
    }

    /// Makes the best change that begins at the next link, if any is worth it.
    fn improve(&mut self, changes: &[Change], share: f64) -> bool {
        let (before, taken) =
            (self.passed.len().min(MARGIN), changes.iter().map(|it| it.0).max().unwrap_or(1));
        let mut links = self.passed.split_off(self.passed.len() - before);
        links.extend(self.ahead.drain(..self.ahead.len().min(taken + MARGIN)));
        let scale = PRICE * self.tolerance_m.powi(2);
        let window = Window {
            samples: self.samples,
            own: links[0].first..self.ahead.front().map_or(self.samples.len(), |next| next.first),
            is_first: self.passed.is_empty(),
            next: self.ahead.front().map(|next| next.piece.start),
            left_m: self.left_m,
            stiffness: self.stiffness,
            scale,
        };
        let price = |links: &[Link]| {
            share * scale * links.iter().map(|it| 1.0 + f64::from(it.is_free)).sum::<f64>()
        };
        // The margin keeps two equal chains from taking turns.
        let mut least =
            window.solve(&mut links, f64::INFINITY) + price(&links) - 0.1 * share * scale;
        let mut best = None;
        for mut trial in changes.iter().filter_map(|&change| changed(&links, before, change)) {
            let price = price(&trial);
            if price < least
                && let cost = window.solve(&mut trial, least - price) + price
                && cost < least
            {
                (least, best) = (cost, Some(trial));
            }
        }
        let has_changed = best.is_some();
        let mut links = best.unwrap_or(links);
        links[before].is_settled = true;
        links.iter_mut().for_each(|link| link.is_settled &= !has_changed);
        links.drain(before..).rev().for_each(|link| self.ahead.push_front(link));
        self.passed.extend(links);
        has_changed
    }
}

/// A first guess at some links after a change at one of them, unless that makes no sense.
fn changed(links: &[Link], at: usize, (count, kinds): Change) -> Option<Vec<Link>> {
    let old = links.get(at..at + count)?;
    let length_m = old.iter().map(|link| link.piece.length_m).sum::<f64>() / kinds.len() as f64;
    if old.iter().map(|link| link.is_free).eq(kinds.chars().map(|kind| kind == 'A'))
        || length_m < 20.0
    {
        return None;
    }
    // The old frame at a place, and the turn up to there.
    let old_at = |mut along_m: f64| {
        let (mut frame, mut turn_rad) = (old[0].piece.start, 0.0);
        for Link { piece, .. } in old {
            if along_m > 0.0 {
                let own_m = along_m.min(piece.length_m);
                (frame, turn_rad) = (piece.frame(own_m), turn_rad + piece.curvature * own_m);
            }
            along_m -= piece.length_m;
        }
        (frame, turn_rad)
    };
    let mut all = links[..at].to_vec();
    for (index, kind) in (0..).map(f64::from).zip(kinds.chars()) {
        let [(start, from_rad), (end, to_rad)] =
            [index, index + 1.0].map(|it| old_at(it * length_m));
        let (is_free, turn_rad) = (kind == 'A', to_rad - from_rad);
        if turn_rad.abs() > if is_free { MOST_TURN_RAD } else { 0.4 } {
            return None;
        }
        // It is laid on the old chord, so that it meets the same samples.
        let half_rad = if is_free { turn_rad / 2.0 } else { 0.0 };
        let chord = (end.point - start.point).normalize_or(start.ahead);
        let ahead = if at + index as usize == 0 {
            start.ahead
        } else {
            chord.rotate(DVec2::from_angle(-half_rad))
        };
        let piece = Piece {
            start: Frame { ahead, ..start },
            curvature: 2.0 * half_rad / length_m,
            length_m,
        };
        all.push(Link { piece, is_free, ..old[0] });
    }
    all.extend(&links[at + count..]);
    Some(all)
}
