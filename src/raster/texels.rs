//! A bitmap laid out for the inner loops, and the two ways to fetch sixteen texels from it.

use super::lanes::{Ints, Isa, LANES, LONGEST_RUN, each};

pub(super) const ALPHA: i32 = i32::from_ne_bytes([0, 0, 0, 255]);

#[derive(Debug)]
pub(super) struct Texels {
    pub width: u32,
    pub height: u32,
    /// RGBA, solid where alpha's top bit is set. Transparent texels keep their colour, for use on
    /// opaque faces. Each row goes on for one more run, as it repeats.
    rgba: Box<[i32]>,
    /// For each row, the first solid column and one past the last.
    pub solid_columns: Box<[[i32; 2]]>,
}

impl Texels {
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity((width as usize + LONGEST_RUN) * height as usize);
        let mut solid_columns = Vec::with_capacity(height as usize);
        for y in 0..height {
            let start = rgba.len();
            rgba.extend((0..width).map(|x| i32::from_ne_bytes(texel(x, y))));
            let (row, is_solid) = (&rgba[start..], |it: &i32| it.to_ne_bytes()[3] >= 0x80);
            let first = row.iter().position(is_solid).unwrap_or(row.len());
            let end = row.iter().rposition(is_solid).map_or(0, |last| last + 1);
            solid_columns.push([first as i32, end as i32]);
            (0..LONGEST_RUN).for_each(|_| rgba.push(rgba[rgba.len() - width as usize]));
        }
        Self { width, height, rgba: rgba.into(), solid_columns: solid_columns.into() }
    }

    pub fn rgba(&self, x: u32, y: u32) -> [u8; 4] {
        self.row(y)[x as usize].to_ne_bytes()
    }

    /// From an index to that of the texel below.
    #[inline(always)]
    pub fn stride(&self) -> i32 {
        self.width as i32 + LONGEST_RUN as i32
    }

    #[inline(always)]
    pub fn row(&self, y: u32) -> &[i32] {
        &self.rgba[y as usize * self.stride() as usize..][..self.stride() as usize]
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        Reader(&self.rgba)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a [i32]);

impl Reader<'_> {
    #[inline(always)]
    pub fn at(self, index: i32) -> i32 {
        self.0[index as u32 as usize]
    }

    #[inline(always)]
    pub fn gather<I: Isa>(self, isa: I, indices: &[i32; LANES]) -> Ints<I> {
        isa.load(each(|lane| self.at(indices[lane])))
    }

    /// A faster [`Self::gather`], with one load for each register.
    #[inline(always)]
    pub fn shuffle<I: Isa>(self, runs: &Runs<I>) -> Ints<I> {
        let mut texels = [0; LANES];
        for (run, first) in texels.chunks_exact_mut(I::RUN).zip(runs.firsts) {
            let first = first as u32 as usize;
            run.copy_from_slice(&self.0[first..first + I::RUN]);
        }
        runs.offsets.pick_from(runs.offsets.isa.load(texels))
    }
}

/// Sixteen texel indices, as a first index for each register and each lane's offset from that.
///
/// Under magnification a register's pixels read adjacent texels, so one load and a shuffle serve.
#[derive(Clone, Copy)]
pub(super) struct Runs<I> {
    pub firsts: [i32; 4],
    pub offsets: Ints<I>,
}

impl<I: Isa> Runs<I> {
    /// None if a register's indices are too far apart.
    #[inline(always)]
    pub fn of(isa: I, indices: &[i32; LANES]) -> Option<Self> {
        if !I::SHUFFLES {
            return None;
        }
        let runs = Self::unchecked(isa, indices);
        (!(runs.offsets | (isa.splat(I::RUN as i32 - 1) - runs.offsets)).any()).then_some(runs)
    }

    /// Each register's run begins at the smaller of its first and last index.
    #[inline(always)]
    pub fn unchecked(isa: I, indices: &[i32; LANES]) -> Self {
        let (mut firsts, all) = ([0; 4], isa.load(*indices));
        for (first, run) in firsts.iter_mut().zip(indices.chunks_exact(I::RUN)) {
            *first = run[0].min(run[I::RUN - 1]);
        }
        let lowest = isa.splat(0).pick_from(all).min(isa.splat(I::RUN as i32 - 1).pick_from(all));
        Self { firsts, offsets: all - lowest }
    }
}
