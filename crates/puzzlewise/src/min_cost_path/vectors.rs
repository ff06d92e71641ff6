//! Sixteen cells in vector registers, as `f64` or as `u32`, and squares of such rows.

use fearless_simd::{Simd, f64x8, prelude::*, u32x8, u64x8};

use super::graph::UNREACHED;
use crate::Cell;

pub(super) const SIDE: usize = 16;
pub(super) const AREA: usize = SIDE * SIDE;

/// For each cell of a square, row by row, its column.
pub(super) static COLUMNS: [f64; AREA] = {
    let (mut columns, mut cell) = ([0.0; AREA], 0);
    while cell < AREA {
        (columns[cell], cell) = ((cell % SIDE) as f64, cell + 1);
    }
    columns
};

/// The number type in which totals are added up.
pub(super) trait Lane: fearless_simd::SimdElement + Default + PartialEq {
    /// Both a wall's cost and the total of a cell not reached. Two of them can be added.
    const INFINITY: Self;
    /// Half a row.
    type Half<S: Simd>: SimdBase<S, Element = Self>;
    /// The same, as integers.
    type Bits<S: Simd>: SimdInt<S, Element: From<u8>, ByteVector = <Self::Half<S> as SimdBase<S>>::ByteVector>;
    /// A row of the square blocks in which a tile is transposed.
    type Block<S: Simd>: SimdBase<S, Element = Self>;
}

impl Lane for f64 {
    const INFINITY: Self = UNREACHED;
    type Half<S: Simd> = f64x8<S>;
    type Bits<S: Simd> = u64x8<S>;
    type Block<S: Simd> = S::f64s;
}

impl Lane for u32 {
    const INFINITY: Self = u32::MAX / 2;
    type Half<S: Simd> = u32x8<S>;
    type Bits<S: Simd> = u32x8<S>;
    type Block<S: Simd> = u32x8<S>;
}

#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd, L: Lane>(pub [L::Half<S>; 2]);

impl<S: Simd, L: Lane> Row<S, L> {
    #[inline(always)]
    pub fn load(simd: S, line: &[L; SIDE]) -> Self {
        Self([L::Half::from_slice(simd, &line[..8]), L::Half::from_slice(simd, &line[8..])])
    }

    #[inline(always)]
    pub fn splat(simd: S, value: L) -> Self {
        Self([L::Half::splat(simd, value); 2])
    }

    #[inline(always)]
    pub fn store(self, line: &mut [L; SIDE]) {
        self.0[0].store_slice(&mut line[..8]);
        self.0[1].store_slice(&mut line[8..]);
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1]])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }

    /// A bit for each column in which this row is the lower.
    #[inline(always)]
    pub fn lower_than(self, other: Self) -> u32 {
        let left = self.0[0].simd_lt(other.0[0]).to_bitmask();
        (left | self.0[1].simd_lt(other.0[1]).to_bitmask() << 8) as u32
    }

    #[inline(always)]
    pub fn shifted_left(self) -> Self {
        Self([self.0[0].slide::<1>(self.0[1]), self.0[1].shift_elements_left::<1>(L::INFINITY)])
    }

    #[inline(always)]
    pub fn shifted_right(self) -> Self {
        self.shifted_right_after(L::INFINITY)
    }

    /// By up to two columns, to the right if `right` is positive.
    #[inline(always)]
    pub fn shifted(self, right: isize) -> Self {
        match right {
            ..=-2 => self.shifted_left().shifted_left(),
            -1 => self.shifted_left(),
            0 => self,
            1 => self.shifted_right(),
            2.. => self.shifted_right().shifted_right(),
        }
    }

    /// These totals after a step so many columns to the right. Each price is at its step's left end.
    #[inline(always)]
    pub fn stepped(self, right: isize, prices: Self) -> Self {
        if right < 0 { self.shifted(right).plus(prices) } else { self.plus(prices).shifted(right) }
    }

    #[inline(always)]
    pub fn shifted_right_after(self, first: L) -> Self {
        Self([
            L::Half::splat(self.0[0].token(), first).slide::<7>(self.0[0]),
            self.0[0].slide::<7>(self.0[1]),
        ])
    }
}

impl<S: Simd> Row<S, f64> {
    #[inline(always)]
    pub fn least(self) -> f64 {
        self.0[0].min(self.0[1]).reduce_min()
    }

    #[inline(always)]
    pub fn greatest(self) -> f64 {
        self.0[0].max(self.0[1]).reduce_max()
    }
}

/// The columns in which rows have differed.
pub(super) struct Changes<S: Simd, L: Lane>([L::Bits<S>; 2]);

impl<S: Simd, L: Lane> Changes<S, L> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self([L::Bits::splat(simd, 0.into()); 2])
    }

    /// It gathers the bits that differ, which is quicker than a comparison.
    #[inline(always)]
    pub fn add(&mut self, old: Row<S, L>, new: Row<S, L>) {
        for (half, bits) in self.0.iter_mut().enumerate() {
            *bits |= old.0[half].bitcast::<L::Bits<S>>() ^ new.0[half].bitcast::<L::Bits<S>>();
        }
    }

    /// A bit for each column.
    #[inline(always)]
    pub fn columns(self) -> u32 {
        let Self([none, _]) = Self::none(self.0[0].token());
        u32::from(
            !(self.0[0].simd_eq(none).to_bitmask() | self.0[1].simd_eq(none).to_bitmask() << 8)
                as u16,
        )
    }
}

/// A number for each cell of a square. It is aligned so that no vector crosses a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Matrix<L>(pub [[L; SIDE]; SIDE]);

impl<L> Matrix<L> {
    #[inline(always)]
    pub fn as_one_row(&mut self) -> &mut [L; AREA] {
        self.0.as_flattened_mut().first_chunk_mut().expect("a square has this many cells")
    }
}

/// The same as one row, with room to begin reading at any cell that a step can reach from the first.
#[repr(align(64))]
pub(super) struct Padded(pub [f64; AREA + 3 * SIDE]);

impl Default for Padded {
    fn default() -> Self {
        Self([UNREACHED; AREA + 3 * SIDE])
    }
}

impl Padded {
    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [[f64; SIDE]; SIDE] {
        self.0.as_chunks_mut().0.first_chunk_mut().expect("it is longer than a square")
    }

    #[inline(always)]
    pub fn from(&self, cell: Cell) -> &[f64; AREA] {
        self.0[cell.row * SIDE + cell.column..].first_chunk().expect("a step reaches two rows")
    }
}

/// Fills `to` with the columns of the rows that `from` gives.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn transpose<'a, S: Simd, L: Lane + 'a>(
    simd: S,
    from: impl Fn(usize) -> &'a [L],
    to: &mut Matrix<L>,
) {
    let lanes = L::Block::<S>::LEN;
    for top in (0..SIDE / lanes).map(|block| block * lanes) {
        for left in (0..SIDE / lanes).map(|block| block * lanes) {
            let mut block = [L::Block::splat(simd, L::INFINITY); 8];
            for (offset, row) in block[..lanes].iter_mut().enumerate() {
                *row = L::Block::from_slice(simd, &from(top + offset)[left..left + lanes]);
            }
            // Each round moves one bit of the row's index into the column's, and one back.
            for _ in 0..lanes.ilog2() {
                let rows = block;
                for pair in 0..lanes / 2 {
                    (block[2 * pair], block[2 * pair + 1]) =
                        rows[pair].interleave(rows[pair + lanes / 2]);
                }
            }
            for (row, line) in block.iter().zip(&mut to.0[left..left + lanes]) {
                row.store_slice(&mut line[top..top + lanes]);
            }
        }
    }
}
