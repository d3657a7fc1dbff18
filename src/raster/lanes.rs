//! 16-lane SIMD vectors: two AVX2 registers where the processor has them, and otherwise four of 128
//! bits, which `wide` maps to NEON, WebAssembly's simd128 or SSE2.
//!
//! Every operation gives identical bits on each. Relying on auto-vectorization made a frame three
//! times as slow. Callers must be `inline(always)` and must not be wrapped in a closure, or they are
//! compiled without AVX2.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use bytemuck::{Pod, cast};
#[cfg(target_arch = "x86_64")]
use pulp::x86::V3;
use wide::{f32x4, i32x4, u8x16};

pub(super) const LANES: usize = 16;
/// The most that [`Isa::RUN`] can be.
pub(super) const LONGEST_RUN: usize = 8;

/// A token proving that the processor supports an instruction set.
pub(super) trait Isa: Copy {
    /// The lanes in one register.
    const RUN: usize;
    /// Whether [`Ints::pick_from`] is one instruction for each register.
    const SHUFFLES: bool;

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<V3> {
        None
    }

    /// Runs a loop as a function of its own, where it has all the registers to itself.
    #[inline(never)]
    fn run(self, job: impl Job) {
        job.run(self);
    }

    #[inline(always)]
    fn load<T>(self, values: [T; LANES]) -> Lanes<T, Self> {
        Lanes { values, isa: self }
    }

    #[inline(always)]
    fn splat<T: Copy>(self, value: T) -> Lanes<T, Self> {
        self.load([value; LANES])
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn numbers(self) -> Ints<Self> {
        self.load([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// `first`, `first + 1`, `first + 2` and so on.
    #[inline(always)]
    fn count_from(self, first: f32) -> Floats<Self> {
        self.load([0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.]) + first
    }
}

/// Registers of 128 bits. SSE2 has no byte shuffle.
#[derive(Clone, Copy)]
pub(super) struct Narrow<
    const SHUFFLES: bool = { !cfg!(any(target_arch = "x86", target_arch = "x86_64")) },
>;

impl<const SHUFFLES: bool> Isa for Narrow<SHUFFLES> {
    const RUN: usize = 4;
    const SHUFFLES: bool = SHUFFLES;
}

#[cfg(target_arch = "x86_64")]
impl Isa for V3 {
    const RUN: usize = 8;
    const SHUFFLES: bool = true;

    #[inline(always)]
    fn avx2(self) -> Option<V3> {
        Some(self)
    }

    #[inline(never)]
    fn run(self, job: impl Job) {
        struct With<J>(V3, J);
        impl<J: Job> pulp::NullaryFnOnce for With<J> {
            type Output = ();

            #[inline(always)]
            fn call(self) {
                self.1.run(self.0);
            }
        }
        self.vectorize(With(self, job));
    }
}

/// Work that is compiled once for each instruction set.
pub(super) trait Job {
    fn run<I: Isa>(self, isa: I);
}

pub(super) fn with_best(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if let Some(v3) = V3::try_new() {
        return v3.run(job);
    }
    let narrow: Narrow = Narrow;
    narrow.run(job);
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

#[inline(always)]
fn quarter<T: Pod, Register: Pod>(values: [T; LANES], index: usize) -> Register {
    cast::<_, [Register; 4]>(values)[index]
}

/// Applies an operation to each register, given the operands, their `wide` type with an expression
/// in it, and the AVX2 intrinsic.
macro_rules! lanewise {
    ($isa:expr; $($name:ident = $operand:expr),+; $type:ty: $narrow:expr; $($instruction:tt)+) => {{
        let (isa, $($name),+) = ($isa, $($operand.values),+);
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = isa.avx2() {
            let low = lanewise!(@call v3; ($(half($name, 0)),+); $($instruction)+);
            let high = lanewise!(@call v3; ($(half($name, 1)),+); $($instruction)+);
            return isa.load(cast([low, high]));
        }
        macro_rules! register {
            ($index:literal) => {{
                $(let $name: $type = quarter($name, $index);)+
                $narrow
            }};
        }
        isa.load(cast([register!(0), register!(1), register!(2), register!(3)]))
    }};
    (@call $v3:ident; $arguments:tt; $($instruction:tt)+) => { $v3.$($instruction)+ $arguments };
}

/// An operator between lanes, or between lanes and one number. Integers wrap.
macro_rules! operators {
    ($($trait:ident $method:ident $type:ty, $narrow:ty, $set:ident.$instruction:ident;)*) => {$(
        impl<I: Isa> $trait for Lanes<$type, I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanewise!(self.isa; a = self, b = other; $narrow: a.$method(b); $set.$instruction)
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
    Add add f32, f32x4, avx._mm256_add_ps;
    Sub sub f32, f32x4, avx._mm256_sub_ps;
    Mul mul f32, f32x4, avx._mm256_mul_ps;
    Div div f32, f32x4, avx._mm256_div_ps;
    Add add i32, i32x4, avx2._mm256_add_epi32;
    Sub sub i32, i32x4, avx2._mm256_sub_epi32;
    Mul mul i32, i32x4, avx2._mm256_mullo_epi32;
    BitAnd bitand i32, i32x4, avx2._mm256_and_si256;
    BitOr bitor i32, i32x4, avx2._mm256_or_si256;
}

impl<I: Isa> Floats<I> {
    /// With a NaN it gives `other`, which processors' own instructions do not agree on.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; f32x4: a.simd_lt(b).bitselect(a, b); avx._mm256_min_ps)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; f32x4: a.simd_gt(b).bitselect(a, b); avx._mm256_max_ps)
    }

    /// For non-negative floats, the bit patterns sort in the same order as the values.
    #[inline(always)]
    pub fn to_bits(self) -> Ints<I> {
        self.isa.load(cast(self.values))
    }

    /// Rounds down, for values within ±2²². A value less than 1/8192 below an integer rounds up to it.
    #[inline(always)]
    pub fn floor(self) -> Ints<I> {
        (self - (0.5 - 1.0 / 8192.0)).round()
    }

    /// Rounds up exactly, for values from 0 to 2²².
    #[inline(always)]
    pub fn ceil(self) -> Ints<I> {
        let nearest = self.round();
        nearest - self.to_bits().above(nearest.to_floats().to_bits())
    }

    /// Adding 1.5 × 2²³ forces rounding on any instruction set.
    #[inline(always)]
    fn round(self) -> Ints<I> {
        const ROUNDER: f32 = 12_582_912.0;
        (self + ROUNDER).to_bits() - ROUNDER.to_bits() as i32
    }
}

impl<I: Isa> Ints<I> {
    #[inline(always)]
    pub fn to_floats(self) -> Floats<I> {
        lanewise!(self.isa; a = self; i32x4: a.round_float(); avx._mm256_cvtepi32_ps)
    }

    /// The inverse of [`Floats::to_bits`].
    #[inline(always)]
    pub fn as_floats(self) -> Floats<I> {
        self.isa.load(cast(self.values))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; i32x4: a.min(b); avx2._mm256_min_epi32)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; i32x4: a.max(b); avx2._mm256_max_epi32)
    }

    /// From 0 to `count - 1`.
    #[inline(always)]
    pub fn clamp_below(self, count: u32) -> Self {
        self.max(self.isa.splat(0)).min(self.isa.splat(count as i32 - 1))
    }

    #[inline(always)]
    pub fn shifted_left(self, bits: u32) -> Self {
        let counts = self.isa.splat(bits);
        lanewise!(self.isa; a = self, _b = counts; i32x4: a << bits; avx2._mm256_sllv_epi32)
    }

    /// The sign is kept.
    #[inline(always)]
    pub fn shifted_right(self, bits: u32) -> Self {
        let counts = self.isa.splat(bits);
        lanewise!(self.isa; a = self, _b = counts; i32x4: a >> bits; avx2._mm256_srav_epi32)
    }

    #[inline(always)]
    pub fn above(self, other: Self) -> Mask<I> {
        lanewise!(self.isa; a = self, b = other; i32x4: a.simd_gt(b); avx2._mm256_cmpgt_epi32)
    }

    /// And-not: `!self & other`.
    #[inline(always)]
    pub fn clears(self, other: Self) -> Self {
        lanewise!(self.isa; a = self, b = other; i32x4: !a & b; avx2._mm256_andnot_si256)
    }

    /// `yes` in the lanes whose top bit is set, and `no` in the others.
    #[inline(always)]
    pub fn select(self, yes: Self, no: Self) -> Self {
        lanewise!(self.isa; a = no, b = yes, c = self; i32x4: (c >> 31u32).bitselect(b, a); avx._mm256_blendv_ps)
    }

    /// A permute. Each lane, from 0 to [`Isa::RUN`] - 1, indexes the `choices` for its register.
    #[inline(always)]
    pub fn pick_from(self, choices: Self) -> Self {
        lanewise!(self.isa; a = choices, b = self; i32x4: {
            let bytes = b * i32x4::splat(0x0404_0404) + i32x4::splat(i32::from_ne_bytes([0, 1, 2, 3]));
            cast::<_, u8x16>(a).shuffle(cast(bytes))
        }; avx2._mm256_permutevar8x32_epi32)
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn bits(self) -> LaneSet {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.isa.avx2() {
            let low = v3.avx._mm256_movemask_ps(half(self.values, 0));
            return LaneSet((v3.avx._mm256_movemask_ps(half(self.values, 1)) << 8 | low) as u32);
        }
        let [a, b, c, d] = cast::<_, [i32x4; 4]>(self.values).map(|it| (it >> 31u32).to_bitmask());
        LaneSet(a | b << 4 | c << 8 | d << 12)
    }

    /// Whether any lane's top bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.isa.avx2() {
            let either = v3.avx._mm256_or_ps(half(self.values, 0), half(self.values, 1));
            return v3.avx._mm256_movemask_ps(either) != 0;
        }
        let [a, b, c, d] = cast::<_, [i32x4; 4]>(self.values);
        ((a | b | c | d) >> 31u32).any()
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
