//! Moves a few pieces to where they cost least, and keeps them joined with no kink.
//!
//! This is Gauss-Newton with damping, solved piece by piece from the last (iterative LQR). Each piece
//! is linearized about its own start, so a first guess may have gaps, which the first step closes.
//! A small move of a piece is a vector: ahead, to the left, turned, and more curved.

use std::ops::Range;

use glam::{DMat4, DVec2, DVec4};

use super::{
    chain::{Frame, LEAST_RADIUS_M, Piece},
    samples::Sample,
};

/// Pieces are pushed to be as long as the first, and are never shorter than the second.
const SHORT_M: f64 = 22.0;
const LEAST_M: f64 = 13.0;
/// A plan's curve may turn by 180°, but near that its two ends cannot be told apart.
pub(super) const MOST_TURN_RAD: f64 = 2.6;
/// What a square metre costs at the end of a window, and the lever of its heading.
const ANCHOR: f64 = 200.0;
const LEVER_M: f64 = 100.0;
const MOST_STEPS: usize = 16;

/// A piece while it is being fitted.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub piece: Piece,
    /// Whether its curvature may change.
    pub is_free: bool,
    /// The first sample that it answers for.
    pub first: usize,
    /// Whether no change of it has helped, since anything near it last changed.
    pub is_settled: bool,
}

/// Some links of a chain. They start where they do, unless they begin the chain.
pub(super) struct Window<'a> {
    pub samples: &'a [Sample],
    pub own: Range<usize>,
    pub is_first: bool,
    /// Where the rest of the chain begins.
    pub next: Option<Frame>,
    /// Of the middle of the track, from the line that is fitted.
    pub left_m: f64,
    /// The cost of a curvature of 1, squared. Where the points leave a radius open, this makes it wide.
    pub stiffness: f64,
    /// A cost that is worth a step.
    pub scale: f64,
}

/// The cost `x·Mx + 2 v·x + c` of a small move x.
#[derive(Clone, Copy)]
struct Bowl {
    m: DMat4,
    v: DVec4,
    c: f64,
}

/// The best value of one unknown, for a move of the others.
#[derive(Clone, Copy, Default)]
struct Rule {
    gain: DVec4,
    offset: f64,
}

impl Rule {
    fn at(self, x: DVec4) -> f64 {
        self.gain.dot(x) + self.offset
    }
}

fn outer(a: DVec4, b: DVec4) -> DMat4 {
    DMat4::from_cols(a * b.x, a * b.y, a * b.z, a * b.w)
}

impl Bowl {
    const FLAT: Self = Self { m: DMat4::ZERO, v: DVec4::ZERO, c: 0.0 };

    /// Adds `weight (row·x + residual)²`.
    fn add(&mut self, row: DVec4, weight: f64, residual: f64) {
        self.m += outer(row, row * weight);
        self.v += row * (weight * residual);
        self.c += weight * residual * residual;
    }

    /// Lets the best amount u of a `direction` be added to any move, at a cost of `square u² + 2 slope u`.
    fn release(&mut self, direction: DVec4, square: f64, slope: f64) -> Rule {
        let pull = self.m * direction;
        let (depth, slope) = (direction.dot(pull) + square, direction.dot(self.v) + slope);
        let rule = Rule { gain: -pull / depth, offset: -slope / depth };
        self.m += outer(pull, rule.gain);
        self.v += pull * rule.offset;
        self.c += slope * rule.offset;
        rule
    }
}

impl Window<'_> {
    /// Returns the cost, or infinity once it is plain that it will not come under `wanted`.
    pub fn solve(&self, links: &mut Vec<Link>, wanted: f64) -> f64 {
        let (mut bowls, mut trial_bowls, mut trial) = (Vec::new(), Vec::new(), Vec::new());
        // Gaps cost more than at the window's end, so that a step closes them unless it goes wild.
        let gaps = links.array_windows().map(|[a, b]| b.piece.start.offset_of(a.piece.end()));
        let gaps_m2: f64 = gaps.map(|gap| gap.with_z(gap.z * LEVER_M).length_squared()).sum();
        let mut cost = self.measure(links, &mut bowls) + 10.0 * ANCHOR * gaps_m2;
        let mut damping = 0.2 * self.scale;
        for step in 0..MOST_STEPS {
            let (predicted, first_move, rules) = self.plan(links, &bowls, damping);
            if predicted > wanted + self.scale * if step == 0 { 4.0 } else { 0.5 } {
                return f64::INFINITY;
            } else if cost - predicted < 0.01 * self.scale {
                break;
            }
            self.roll(links, first_move, &rules, &mut trial);
            let trial_cost = self.measure(&mut trial, &mut trial_bowls);
            if trial_cost < cost {
                std::mem::swap(links, &mut trial);
                std::mem::swap(&mut bowls, &mut trial_bowls);
                (cost, damping) = (trial_cost, damping / 3.0);
            } else {
                damping *= 10.0;
            }
        }
        cost
    }

    /// Shares out the samples, and gives the cost with a bowl for each link and one for the end.
    fn measure(&self, links: &mut [Link], bowls: &mut Vec<Bowl>) -> f64 {
        bowls.clear();
        let (mut first, count) = (self.own.start, links.len());
        for (index, link) in links.iter_mut().enumerate() {
            let (piece, end, mut bowl) = (link.piece, link.piece.end(), Bowl::FLAT);
            link.first = first;
            for sample in &self.samples[first..self.own.end] {
                if index + 1 < count && end.local(sample.point).x >= 0.0 {
                    break;
                }
                self.add_sample(&mut bowl, &piece, sample);
                first += 1;
            }
            bowl.add(DVec4::W, self.stiffness, piece.curvature);
            let sharpest = (0.97 / LEAST_RADIUS_M).min(MOST_TURN_RAD / piece.length_m);
            if piece.curvature.abs() > sharpest {
                bowl.add(
                    DVec4::W * piece.curvature.signum(),
                    1e11,
                    piece.curvature.abs() - sharpest,
                );
            }
            bowl.c += (SHORT_M - piece.length_m).max(0.0).powi(2);
            let platform = self.samples[link.first.min(self.samples.len() - 1)].platform;
            if index == 0 && self.is_first {
                bowl.add(DVec4::NEG_X, ANCHOR, piece.start.local(self.samples[0].point).x);
            } else if let Some((middle, half_m)) = platform
                && let ahead_m = piece.start.local(middle).x
                && ahead_m.abs() < half_m
            {
                bowl.add(DVec4::X * ahead_m.signum(), self.scale / 4.0, half_m - ahead_m.abs());
            }
            bowls.push(bowl);
        }
        let (end, mut bowl) = (links[count - 1].piece.end(), Bowl::FLAT);
        let last = Frame { point: self.samples[self.samples.len() - 1].point, ..end };
        let offset = self.next.unwrap_or(last).offset_of(end);
        bowl.add(DVec4::X, ANCHOR, offset.x);
        if self.next.is_some() {
            bowl.add(DVec4::Y, ANCHOR, offset.y);
            bowl.add(DVec4::Z, ANCHOR * LEVER_M * LEVER_M, offset.z);
        }
        bowls.push(bowl);
        bowls.iter().map(|bowl| bowl.c).sum()
    }

    fn add_sample(&self, bowl: &mut Bowl, piece: &Piece, sample: &Sample) {
        // The distance from a circle, in a form that holds for a straight too.
        let (local, curvature) = (piece.start.local(sample.point), piece.curvature);
        let power = 2.0 * local.y - curvature * local.length_squared();
        let radial = (1.0 - curvature * power).max(1e-6).sqrt();
        let left_m = power / (1.0 + radial);
        let bend = (left_m * left_m - local.length_squared()) / 2.0;
        let row =
            DVec4::new(curvature * local.x, curvature * local.y - 1.0, -local.x, bend) / radial;
        let off_m = left_m - self.left_m;
        bowl.add(row, sample.weight, off_m);
        if off_m.abs() > sample.slack_m {
            bowl.add(row, sample.beyond, off_m - sample.slack_m.copysign(off_m));
        }
    }

    /// The cost that a step should lead to, its move of the start, and each link's rules for curvature and length.
    fn plan(&self, links: &[Link], bowls: &[Bowl], damping: f64) -> (f64, DVec4, Vec<[Rule; 2]>) {
        let (mut rest, mut rules) = (bowls[links.len()], vec![[Rule::default(); 2]; links.len()]);
        for (index, Link { piece, is_free, .. }) in links.iter().enumerate().rev() {
            let (end, Piece { curvature, length_m, .. }) = (piece.end(), *piece);
            let next = links.get(index + 1).map_or(end, |next| next.piece.start);
            let carried = |local: DVec2, turn: f64| {
                next.unturned(piece.start.ahead.rotate(local)).extend(turn).extend(0.0)
            };
            let (chord, exit) = (piece.local(length_m), DVec2::from_angle(piece.turn_rad()));
            let short_m = (SHORT_M - length_m).max(0.0);
            let square = damping / (0.4 * length_m + 10.0).powi(2) + f64::from(short_m > 0.0);
            rules[index][1] = rest.release(carried(exit, curvature), square, -short_m);

            let curling = if piece.turn_rad().abs() < 1e-3 {
                DVec2::new(-piece.turn_rad() / 3.0, 0.5) * length_m * length_m
            } else {
                (exit * length_m - chord) / curvature
            };
            let carry = DMat4::from_cols(
                carried(DVec2::X, 0.0),
                carried(DVec2::Y, 0.0),
                carried(chord.perp(), 1.0),
                carried(curling, length_m),
            );
            let (gap, own) = (next.offset_of(end), &bowls[index]);
            let pull = rest.m * gap;
            rest = Bowl {
                m: own.m + carry.transpose() * rest.m * carry,
                v: own.v + carry.transpose() * (pull + rest.v),
                c: own.c + rest.c + gap.dot(pull + 2.0 * rest.v),
            };
            if *is_free {
                rules[index][0] = rest.release(DVec4::W, damping * (3.0 * length_m).powi(2), 0.0);
            }
        }
        let mut first_move = DVec4::ZERO;
        if self.is_first {
            let axes = [(DVec4::X, 0.01), (DVec4::Y, 0.01), (DVec4::Z, 10.0)];
            let freed =
                axes.map(|(axis, square)| (axis, rest.release(axis, damping * square, 0.0)));
            freed.iter().rev().for_each(|(axis, rule)| first_move += *axis * rule.at(first_move));
        }
        (rest.c, first_move, rules)
    }

    /// Takes a step. Each link answers to where the one before it really ended.
    fn roll(&self, links: &[Link], first_move: DVec4, rules: &[[Rule; 2]], moved: &mut Vec<Link>) {
        moved.clear();
        let mut start = links[0].piece.start.moved(first_move);
        for (index, (link, [bend, stretch])) in links.iter().zip(rules).enumerate() {
            let curvature = link.piece.curvature + bend.at(link.piece.start.offset_of(start));
            let curvature = curvature.clamp(-1.0 / LEAST_RADIUS_M, 1.0 / LEAST_RADIUS_M);
            let mut piece = Piece { start, curvature, ..link.piece };
            let next =
                links.get(index + 1).map_or_else(|| link.piece.end(), |next| next.piece.start);
            let most_m = 0.7 * piece.length_m + SHORT_M;
            let length_m =
                piece.length_m + stretch.at(next.offset_of(piece.end())).clamp(-most_m, most_m);
            piece.length_m = length_m.min(3.0 / curvature.abs()).max(LEAST_M);
            moved.push(Link { piece, ..*link });
            start = piece.end();
        }
    }
}
