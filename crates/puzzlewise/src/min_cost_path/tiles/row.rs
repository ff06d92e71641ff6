//! A line of a tile in vector registers, as `f64` or as `u32`.

use fearless_simd::{Simd, f64x8, prelude::*, u8x32, u8x64, u32x8};

use super::{SIDE, UNREACHED};

/// A type in which totals are added up.
pub(super) trait Lane: fearless_simd::SimdElement + Default {
    /// Both a wall's cost and the total of a cell not reached. Two of them can be added.
    const NEVER: Self;
    /// Half a row.
    type Half<S: Simd>: SimdBase<S, Element = Self>;
    /// The same, as bits.
    type Bits<S: Simd>: SimdInt<S, Element = u8, ByteVector = <Self::Half<S> as SimdBase<S>>::ByteVector>;
    /// A row of the square blocks in which a tile is transposed.
    type Block<S: Simd>: SimdBase<S, Element = Self>;
}

impl Lane for f64 {
    const NEVER: Self = UNREACHED;
    type Half<S: Simd> = f64x8<S>;
    type Bits<S: Simd> = u8x64<S>;
    type Block<S: Simd> = S::f64s;
}

impl Lane for u32 {
    const NEVER: Self = u32::MAX / 2;
    type Half<S: Simd> = u32x8<S>;
    type Bits<S: Simd> = u8x32<S>;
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
    pub fn store(self, line: &mut [L; SIDE]) {
        self.0[0].store_slice(&mut line[..8]);
        self.0[1].store_slice(&mut line[8..]);
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    pub fn times(self, factor: L) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }

    /// The bits in which two rows differ. Any unit of a processor can work this out, whereas a
    /// comparison would queue with `min`.
    #[inline(always)]
    pub fn differences(self, other: Self) -> L::Bits<S> {
        let left = self.0[0].bitcast::<L::Bits<S>>() ^ other.0[0].bitcast::<L::Bits<S>>();
        left | (self.0[1].bitcast::<L::Bits<S>>() ^ other.0[1].bitcast::<L::Bits<S>>())
    }

    #[inline(always)]
    pub fn shifted_left(self) -> Self {
        Self([self.0[0].slide::<1>(self.0[1]), self.0[1].shift_elements_left::<1>(L::NEVER)])
    }

    #[inline(always)]
    pub fn shifted_right(self) -> Self {
        Self([self.0[0].shift_elements_right::<1>(L::NEVER), self.0[0].slide::<7>(self.0[1])])
    }
}
