//! Settling one tile with vector instructions.
//!
//! A sweep down the tile relaxes all sixteen columns at once, and so does one back up. Steps along
//! a row would depend on each other, so the tile is transposed and swept the same way. These passes
//! alternate until nothing changes. Where steps are costly, a sweep begins at the first row that has
//! changed, and ends when the changes do.
//!
//! Everything here is inlined into its caller, which is compiled for each set of instructions.
//! WebAssembly has one set, and a page must be small, so there the largest functions are shared.

use fearless_simd::{Simd, prelude::*};

use super::SIDE;
use super::step::{Crossing, StepRule};
use crate::min_cost_path::Corners;
use crate::min_cost_path::vectors::{Changes, Lane, Matrix, Row, transpose};

/// A route in a tile turns at most once in each cell. More passes mean that a cost is negative.
const MAX_PASSES: usize = 2 * SIDE * SIDE;

/// One bit for each row of a matrix.
pub(super) type Lines = u32;
const ALL_LINES: Lines = (1 << SIDE) - 1;

/// The top and bottom rows, then the left and right columns.
pub(super) type Borders<L> = [[L; SIDE]; 4];

/// What a tile is settled from.
#[derive(Clone, Copy)]
pub(super) struct Given<'a, L> {
    /// One set for each row that neighbouring tiles share.
    pub borders: &'a [Borders<L>],
    /// The row at which the bottom border begins, and the column at which the right one does.
    pub far_borders: [usize; 2],
    /// The other rows, and then columns, from which steps may lower a total.
    pub seeded: [Lines; 2],
}

/// Each matrix is stored twice: as in the grid, and transposed.
#[derive(Clone, Default)]
pub(super) struct Matrices<L> {
    pub costs: [Matrix<L>; 2],
    pub totals: [Matrix<L>; 2],
    /// Those of [`Crossing`], each at the top left of its four cells.
    pub gates: [Matrix<L>; 2],
}

impl<L: Lane> Matrices<L> {
    /// Sides are numbered as in [`Borders`].
    #[inline(always)]
    pub fn border(&self, side: usize, far_borders: [usize; 2], depth: usize) -> &[L; SIDE] {
        &self.totals[side / 2].0[(side % 2 * far_borders[side / 2] + depth) % SIDE]
    }

    /// Works out the transposed costs and the gates, and tells whether a gate may be blocked.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn prepare<S: Simd>(&mut self, simd: S, corners: Corners) -> bool {
        let [Matrix(costs), transposed] = &mut self.costs;
        transpose(simd, |row| &costs[row], transposed);
        let has_wall =
            || costs.as_flattened().iter().fold(false, |any, &cost| any | (cost == L::INFINITY));
        if corners == Corners::Squeeze || !has_wall() {
            return false;
        }
        let [gates, transposed] = &mut self.gates;
        for row in 0..SIDE - 1 {
            let (top, bottom) = (Row::load(simd, &costs[row]), Row::load(simd, &costs[row + 1]));
            let (top_right, bottom_right) = (top.shifted_left(), bottom.shifted_left());
            // If two walls block one diagonal, the other would join those walls. So both have one gate.
            let highest = match corners {
                Corners::Cut => top.min(bottom_right).max(top_right.min(bottom)),
                _ => top.max(bottom_right).max(top_right.max(bottom)),
            };
            highest.store(&mut gates.0[row]);
        }
        for gate in gates.0.as_flattened_mut() {
            *gate = if *gate == L::INFINITY { L::INFINITY } else { L::default() };
        }
        transpose(simd, |row| &gates.0[row], transposed);
        true
    }

    /// Lowers the totals to the least that follow from the costs and what is `given`, and counts the
    /// rows that it relaxes. With `goes_back`, steps may also go up and left. A rule that reads the
    /// costs or the gates needs [`Self::prepare`] first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn settle<S: Simd, Rule: StepRule<L>>(
        &mut self,
        simd: S,
        mut rule: Rule,
        goes_back: bool,
        Given { borders, far_borders, seeded }: Given<'_, L>,
    ) -> usize {
        let [normal, transposed] = &mut self.totals;
        let (mut totals, mut other, mut relaxed) = (normal, transposed, 0);
        // For each of the two matrices, the rows to step down from, and those to step up from.
        let border: Lines = (1 << Rule::REACH) - 1;
        let [mut waiting, mut other_waiting] =
            [0, 1].map(|axis| [seeded[axis] | border, seeded[axis] | border << far_borders[axis]]);
        for pass in 0..MAX_PASSES {
            // The first two passes add the borders. No step along a border is needed, since the
            // tile that stored it has taken them.
            let mut columns = 0;
            for depth in (0..Rule::REACH).filter(|_| pass < 2) {
                for (first, border) in
                    [0, far_borders[pass]].into_iter().zip(&borders[depth][2 * pass..])
                {
                    let (line, border) =
                        (&mut totals.0[(first + depth) % SIDE], Row::load(simd, border));
                    border.min(Row::load(simd, line)).store(line);
                    // A knight may leave a border sideways, which only the other matrix can do.
                    if Rule::REACH > 1 {
                        columns |= border.lower_than(Row::splat(simd, L::INFINITY));
                    }
                }
            }
            let ground = Ground { costs: &self.costs[pass % 2], gates: &self.gates[pass % 2] };
            let detours = |columns| if rule.has_detours() && columns != 0 { ALL_LINES } else { 0 };
            // With the widest vectors, a row of short steps takes less time than a wrong guess at a branch.
            let is_wide = S::f64s::LEN == 8;
            // The changes that no step down has followed yet.
            let late = if Rule::IS_COSTLY && (Rule::REACH > 1 || !is_wide) {
                let (down, rows_down) =
                    sweep::<S, L, _, false>(simd, rule, totals, ground, waiting[0]);
                let from_below = if goes_back { waiting[1] | detours(down) } else { 0 };
                let (up, rows_up) = sweep::<S, L, _, true>(simd, rule, totals, ground, from_below);
                (columns, relaxed) = (columns | down, relaxed + rows_down + rows_up);
                up
            } else {
                relaxed += (SIDE - 1) << usize::from(goes_back);
                match goes_back {
                    true => sweep_all::<S, L, _, true>(simd, rule, totals, ground),
                    false => sweep_all::<S, L, _, false>(simd, rule, totals, ground),
                }
            };
            columns |= late;
            if columns != 0 || pass < 2 {
                transpose(simd, |row| &totals.0[row], other);
            }
            (waiting, other_waiting) =
                (other_waiting.map(|lines| lines | columns), [detours(late), 0]);
            if waiting == [0; 2] && other_waiting == [0; 2] {
                break;
            }
            (totals, other, rule) = (other, totals, rule.transposed());
        }
        relaxed
    }
}

#[derive(Clone, Copy)]
struct Ground<'a, L> {
    costs: &'a Matrix<L>,
    gates: &'a Matrix<L>,
}

impl<L: Lane> Ground<'_, L> {
    /// The totals of the row `next`, which were `old`, after steps from the two rows before it.
    #[inline(always)]
    fn lowered<S: Simd>(
        self,
        rule: impl StepRule<L>,
        next: usize,
        goes_up: bool,
        [earlier_totals, totals, old]: [Row<S, L>; 3],
    ) -> Row<S, L> {
        let (simd, upper) = (old.0[0].token(), (next + SIDE - usize::from(!goes_up)) % SIDE);
        let (next_costs, gates) =
            (Row::load(simd, &self.costs.0[next]), Row::load(simd, &self.gates.0[upper]));
        rule.lowered(
            old,
            Crossing { simd, upper, goes_up, totals, earlier_totals, next_costs, gates },
        )
    }
}

/// Steps down from every row, and gives the columns in which this lowered a total. If it `GOES_BACK`,
/// it steps up at the same time, since each row must wait for the last.
#[inline(always)]
fn sweep_all<S: Simd, L: Lane, Rule: StepRule<L>, const GOES_BACK: bool>(
    simd: S,
    rule: Rule,
    Matrix(totals): &mut Matrix<L>,
    ground: Ground<'_, L>,
) -> Lines {
    let (mut fronts, mut changes) =
        ([Row::load(simd, &totals[0]), Row::load(simd, &totals[SIDE - 1])], Changes::none(simd));
    // Unrolled, this loop would keep every row for its comparisons, and run out of registers.
    for place in std::hint::black_box(1)..SIDE {
        for (way, front) in fronts.iter_mut().enumerate().take(1 + usize::from(GOES_BACK)) {
            let next = [place, SIDE - 1 - place][way];
            let old = Row::load(simd, &totals[next]);
            *front = ground.lowered(rule, next, way == 1, [*front, *front, old]);
            front.store(&mut totals[next]);
            changes.add(old, *front);
        }
    }
    changes.columns()
}

/// Steps down, or `UP`, from the `waiting` rows. Gives the columns in which this lowered a total,
/// and counts the rows that it relaxed.
#[inline(always)]
fn sweep<S: Simd, L: Lane, Rule: StepRule<L>, const UP: bool>(
    simd: S,
    rule: Rule,
    totals: &mut Matrix<L>,
    ground: Ground<'_, L>,
    waiting: Lines,
) -> (Lines, usize) {
    if waiting == 0 {
        return (0, 0);
    }
    // Rows are counted in the order of the sweep.
    let nth = |place: usize| if UP { SIDE - 1 - place % SIDE } else { place % SIDE };
    let waiting = if UP { Lines::from((waiting as u16).reverse_bits()) } else { waiting };
    let first = waiting.trailing_zeros() as usize;
    let (mut earlier, mut current) =
        (Row::splat(simd, L::INFINITY), Row::load(simd, &totals.0[nth(first)]));
    let (mut changes, mut was_quiet) = (Changes::none(simd), false);
    for place in first + 1..SIDE {
        let old = Row::load(simd, &totals.0[nth(place)]);
        (earlier, current) =
            (current, ground.lowered(rule, nth(place), UP, [earlier, current, old]));
        current.store(&mut totals.0[nth(place)]);
        changes.add(old, current);
        // Once a row is unchanged, only a waiting row from here on can lower a later one.
        let is_quiet = waiting >> place == 0 && current.lower_than(old) == 0;
        // A knight can pass over one such row.
        if is_quiet && (Rule::REACH == 1 || was_quiet) {
            return (changes.columns(), place - first);
        }
        was_quiet = is_quiet;
    }
    (changes.columns(), SIDE - 1 - first)
}
