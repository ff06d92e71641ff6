//! How a row's totals carry over to the next row, and the rules that price cells.

use fearless_simd::Simd;

use crate::min_cost_path::vectors::{Lane, Row};

/// The two rows of a step, and what lies between them.
pub(super) struct Crossing<S: Simd, L: Lane> {
    pub simd: S,
    /// The index of the upper row.
    pub upper: usize,
    pub goes_up: bool,
    pub totals: Row<S, L>,
    /// Those of the row before, from which a knight may come.
    pub earlier_totals: Row<S, L>,
    pub next_costs: Row<S, L>,
    /// Infinite where the diagonals between a column and the next are blocked, and elsewhere 0.
    pub gates: Row<S, L>,
}

pub(super) trait StepRule<L: Lane>: Copy {
    /// Whether skipping rows saves more than the mispredicted branch that it costs.
    const IS_COSTLY: bool = false;

    /// The most rows that a step crosses.
    const REACH: usize = 1;

    /// The totals of the next row, which were `old`.
    fn lowered<S: Simd>(self, old: Row<S, L>, crossing: Crossing<S, L>) -> Row<S, L>;

    /// Whether a diagonal step down and then a step up can beat one step along the row. If not, a
    /// sweep never has to turn back before the tile has been swept along its rows.
    #[inline(always)]
    fn has_detours(self) -> bool {
        false
    }

    /// The same rule, for a tile whose rows and columns have changed places.
    #[inline(always)]
    fn transposed(self) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Straight;

#[derive(Clone, Copy)]
pub(super) struct Diagonal<const HAS_GATES: bool>;

impl<L: Lane> StepRule<L> for Straight {
    #[inline(always)]
    fn lowered<S: Simd>(self, old: Row<S, L>, crossing: Crossing<S, L>) -> Row<S, L> {
        crossing.totals.plus(crossing.next_costs).min(old)
    }
}

impl<L: Lane, const HAS_GATES: bool> StepRule<L> for Diagonal<HAS_GATES> {
    #[inline(always)]
    fn lowered<S: Simd>(self, old: Row<S, L>, crossing: Crossing<S, L>) -> Row<S, L> {
        let Crossing { totals, next_costs, gates, .. } = crossing;
        let gated = |row: Row<S, L>| if HAS_GATES { row.max(gates) } else { row };
        totals
            .min(gated(totals.shifted_left()))
            .min(gated(totals).shifted_right())
            .plus(next_costs)
            .min(old)
    }
}
