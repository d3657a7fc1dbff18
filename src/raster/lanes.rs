//! 16-lane SIMD vectors, using AVX2 where the processor has it.
//!
//! Each operation has an intrinsic and a scalar fallback that gives identical bits. Relying on
//! auto-vectorization made a frame three times as slow. Callers must be `inline(always)` and must
//! not be wrapped in a closure, or they are compiled without AVX2.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use bytemuck::{Pod, cast};
#[cfg(target_arch = "x86_64")]
use pulp::x86::V3;

pub(super) const LANES: usize = 16;

/// A token proving that the processor supports an instruction set.
pub(super) trait Isa: Copy {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<V3> {
        None
    }

    #[inline(always)]
    fn load<T>(self, values: [T; LANES]) -> Lanes<T, Self> {
        Lanes { values, isa: self }
    }

    #[inline(always)]
    fn splat<T: Copy>(self, value: T) -> Lanes<T, Self> {
        self.load([value; LANES])
    }

    /// `first`, `first + 1`, `first + 2` and so on.
    #[inline(always)]
    fn count_from(self, first: f32) -> Floats<Self> {
        self.load([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]) + first
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Isa for Portable {}

#[cfg(target_arch = "x86_64")]
impl Isa for V3 {
    #[inline(always)]
    fn avx2(self) -> Option<V3> {
        Some(self)
    }
}

/// Work that is compiled once for each instruction set.
pub(super) trait Job {
    fn run(self, isa: impl Isa);
}

pub(super) fn with_best(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if let Some(v3) = V3::try_new() {
        struct With<J>(V3, J);
        impl<J: Job> pulp::NullaryFnOnce for With<J> {
            type Output = ();

            #[inline(always)]
            fn call(self) {
                self.1.run(self.0);
            }
        }
        return v3.vectorize(With(v3, job));
    }
    job.run(Portable);
}

#[derive(Clone, Copy)]
pub(super) struct Lanes<T, I> {
    pub values: [T; LANES],
    pub isa: I,
}

pub(super) type Floats<I> = Lanes<f32, I>;
pub(super) type Ints<I> = Lanes<i32, I>;
/// All ones in the lanes for which something is true, and zero in the others.
pub(super) type Mask<I> = Ints<I>;

#[inline(always)]
pub(super) fn each<T: Pod>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    let mut values = [T::zeroed(); LANES];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn half<T: Pod, Register: Pod>(values: [T; LANES], index: usize) -> Register {
    cast::<_, [Register; 2]>(values)[index]
}

/// Applies an operation to each lane, given the operands, the scalar fallback and the intrinsic.
macro_rules! lanewise {
    ($isa:expr; $($name:ident = $operand:expr),+; $plain:expr; $($instruction:tt)+) => {{
        let (isa, $($name),+) = ($isa, $($operand.values),+);
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = isa.avx2() {
            let low = lanewise!(@call v3; ($(half($name, 0)),+); $($instruction)+);
            let high = lanewise!(@call v3; ($(half($name, 1)),+); $($instruction)+);
            return isa.load(cast([low, high]));
        }
        isa.load(each(|lane| {
            $(let $name = $name[lane];)+
            $plain
        }))
    }};
    (@call $v3:ident; $arguments:tt; $($instruction:tt)+) => { $v3.$($instruction)+ $arguments };
}

/// An operator between lanes, or between lanes and one number.
macro_rules! operators {
    ($($trait:ident $method:ident $type:ty: $plain:path, $set:ident.$instruction:ident;)*) => {$(
        impl<I: Isa> $trait for Lanes<$type, I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanewise!(self.isa; a = self, b = other; $plain(a, b); $set.$instruction)
            }
        }

        impl<I: Isa> $trait<$type> for Lanes<$type, I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $type) -> Self {
                self.$method(self.isa.splat(other))
            }
        }
    )*};
}

operators! {
    Add add f32: f32::add, avx._mm256_add_ps;
    Sub sub f32: f32::sub, avx._mm256_sub_ps;
    Mul mul f32: f32::mul, avx._mm256_mul_ps;
    Div div f32: f32::div, avx._mm256_div_ps;
    Sub sub i32: i32::wrapping_sub, avx2._mm256_sub_epi32;
    BitAnd bitand i32: i32::bitand, avx2._mm256_and_si256;
    BitOr bitor i32: i32::bitor, avx2._mm256_or_si256;
}

impl<I: Isa> Floats<I> {
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; if a < b { a } else { b }; avx._mm256_min_ps)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; if a > b { a } else { b }; avx._mm256_max_ps)
    }

    /// For non-negative floats, the bit patterns sort in the same order as the values.
    #[inline(always)]
    pub fn to_bits(self) -> Ints<I> {
        self.isa.load(cast(self.values))
    }

    /// Rounds down, for values within ±2²². Adding 1.5 × 2²³ forces rounding on any instruction
    /// set. A value less than 1/8192 below an integer rounds up to it.
    #[inline(always)]
    pub fn floor(self) -> Ints<I> {
        const ROUNDER: f32 = 12_582_912.0;
        (self - (0.5 - 1.0 / 8192.0) + ROUNDER).to_bits() - ROUNDER.to_bits() as i32
    }
}

impl<I: Isa> Ints<I> {
    #[inline(always)]
    pub fn to_floats(self) -> Floats<I> {
        lanewise!(self.isa; a = self; a as f32; avx._mm256_cvtepi32_ps)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; a.min(b); avx2._mm256_min_epi32)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; a.max(b); avx2._mm256_max_epi32)
    }

    /// From 0 to `count - 1`.
    #[inline(always)]
    pub fn clamp_below(self, count: u32) -> Self {
        self.max(self.isa.splat(0)).min(self.isa.splat(count as i32 - 1))
    }

    #[inline(always)]
    pub fn shifted_left(self, bits: u32) -> Self {
        let bits = self.isa.splat(bits);
        lanewise!(self.isa; a = self, b = bits; a << b; avx2._mm256_sllv_epi32)
    }

    #[inline(always)]
    pub fn above(self, other: Self) -> Mask<I> {
        lanewise!(self.isa; a = self, b = other; -i32::from(a > b); avx2._mm256_cmpgt_epi32)
    }

    /// And-not: `!self & other`.
    #[inline(always)]
    pub fn clears(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; !a & b; avx2._mm256_andnot_si256)
    }

    /// `yes` in the lanes whose top bit is set, and `no` in the others.
    #[inline(always)]
    pub fn select(self, yes: Self, no: Self) -> Self {
        lanewise!(self.isa; a = no, b = yes, c = self; if c < 0 { b } else { a }; avx._mm256_blendv_ps)
    }

    /// A permute: the low three bits of each lane index the eight `choices` for its half.
    #[inline(always)]
    pub fn pick_from(self, choices: [[i32; 8]; 2]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.isa.avx2() {
            let low = v3.avx2._mm256_permutevar8x32_epi32(cast(choices[0]), half(self.values, 0));
            let high = v3.avx2._mm256_permutevar8x32_epi32(cast(choices[1]), half(self.values, 1));
            return self.isa.load(cast([low, high]));
        }
        self.isa.load(each(|lane| choices[lane / 8][self.values[lane] as usize & 7]))
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn bits(self) -> LaneSet {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.isa.avx2() {
            let low = v3.avx._mm256_movemask_ps(half(self.values, 0));
            return LaneSet((v3.avx._mm256_movemask_ps(half(self.values, 1)) << 8 | low) as u32);
        }
        LaneSet(each(|lane| (self.values[lane] as u32 >> 31) << lane).iter().sum())
    }

    /// Whether any lane's top bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.isa.avx2() {
            let either = v3.avx._mm256_or_ps(half(self.values, 0), half(self.values, 1));
            return v3.avx._mm256_movemask_ps(either) != 0;
        }
        self.values.iter().fold(0, i32::bitor) < 0
    }

    #[inline(always)]
    pub fn least(self) -> i32 {
        self.values.into_iter().fold(i32::MAX, i32::min)
    }
}

/// A bit set of lanes. It iterates over the indices of the set bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LaneSet(pub u32);

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % LANES);
        self.0 &= self.0.wrapping_sub(1);
        lane
    }
}
