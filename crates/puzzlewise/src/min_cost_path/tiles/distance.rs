//! Steps that are priced by distance, or by any other rule that needs more than the next cell.
//!
//! A visit sweeps a tile several times, so it works out the price of each step only once.

use fearless_simd::{Simd, prelude::*};

use super::SIDE;
use super::lengths::Lengths;
use super::step::{Crossing, StepRule};
use crate::Cell;
use crate::min_cost_path::costs::WALL;
use crate::min_cost_path::graph::Graph;
use crate::min_cost_path::prices::TilePrices;
use crate::min_cost_path::steps::opposite;
use crate::min_cost_path::vectors::{Matrix, Row, transpose};

/// The steps that a sweep takes, by their places in `STEPS`: straight on, diagonally to the left and
/// to the right, and the knight's. They are for the sweeps down, and those to the right.
const SWEPT: [[usize; 5]; 2] = [[1, 5, 4, 9, 8], [0, 7, 4, 15, 12]];

/// The same steps, in the order of the opposite sweep. The way back from the left leads right.
const BACK: [usize; 5] = [0, 2, 1, 4, 3];

/// Memory to work in.
#[derive(Default)]
pub(super) struct Prices {
    /// For flat ground: the first three of [`SWEPT`], for the tile and for its transpose.
    flat: [[Matrix<f64>; 3]; 2],
    any: Option<Box<AnyPrices>>,
}

#[derive(Default)]
struct AnyPrices {
    normal: TilePrices,
    /// For the sweeps to the right, and for their opposites.
    transposed: [[Matrix<f64>; 5]; 2],
}

/// Each pair is for the tile as it is now swept, and for its transpose. A sweep takes `N` steps.
#[derive(Clone, Copy)]
pub(super) struct Priced<'a, const N: usize> {
    /// The steps down, and then the opposite of each.
    prices: [[[&'a Matrix<f64>; N]; 2]; 2],
    has_detours: [bool; 2],
}

impl<'a, const N: usize> Priced<'a, N> {
    /// For flat ground and up to 8 moves. It rounds as `Graph::price` does, which the walks back rely on.
    #[inline(always)]
    pub fn flat<S: Simd>(
        simd: S,
        lengths: &impl Lengths,
        costs: &[Matrix<f64>; 2],
        gates: Option<&[Matrix<f64>; 2]>,
        Prices { flat, .. }: &'a mut Prices,
    ) -> Self {
        let [normal, transposed] = flat;
        fill::<S, N, 0>(simd, lengths, &costs[0], gates.map(|gates| &gates[0]), normal);
        fill::<S, N, 1>(simd, lengths, &costs[1], gates.map(|gates| &gates[1]), transposed);
        let prices = flat.each_ref().map(|prices| [std::array::from_fn(|step| &prices[step]); 2]);
        Self {
            prices,
            has_detours: if N > 1 { has_detours(simd, lengths, &costs[0]) } else { [false; 2] },
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn any<S: Simd>(
        simd: S,
        graph: &Graph<'_>,
        top_left: Cell,
        costs: &Matrix<f64>,
        Prices { any, .. }: &'a mut Prices,
    ) -> Self {
        let AnyPrices { normal, transposed } = &mut **any.get_or_insert_default();
        normal.fill(graph, top_left, costs);
        let ways = if normal.is_directed { 2 } else { 1 };
        let step = |side: usize, way: usize, place: usize| {
            if way == 0 { SWEPT[side][place] } else { opposite(SWEPT[side][place]) }
        };
        for (way, matrices) in transposed[..ways].iter_mut().enumerate() {
            for (place, matrix) in matrices[..N].iter_mut().enumerate() {
                let Matrix(prices) = normal.of(step(1, way, place));
                transpose(simd, |row| &prices[row], matrix);
            }
        }
        let (normal, transposed) = (&*normal, &*transposed);
        let prices = [
            [0, 1].map(|way| std::array::from_fn(|place| normal.of(step(0, way, place)))),
            [0, ways - 1].map(|way| std::array::from_fn(|place| &transposed[way][place])),
        ];
        Self { prices, has_detours: [N > 1; 2] }
    }
}

#[inline(always)]
fn fill<S: Simd, const N: usize, const TURNS: usize>(
    simd: S,
    lengths: &impl Lengths,
    Matrix(costs): &Matrix<f64>,
    gates: Option<&Matrix<f64>>,
    [straight, to_left, to_right]: &mut [Matrix<f64>; 3],
) {
    for row in 0..SIDE - 1 {
        let (upper, lower) = (Row::load(simd, &costs[row]), Row::load(simd, &costs[row + 1]));
        upper
            .plus(lower)
            .times(lengths.halves(simd, 1 - TURNS, TURNS, row))
            .store(&mut straight.0[row]);
        if N == 1 {
            continue;
        }
        let mut sums = [upper.shifted_left().plus(lower), upper.plus(lower.shifted_left())];
        if let Some(gates) = gates {
            let gates = Row::load(simd, &gates.0[row]);
            sums = [sums[0].max(gates), sums[1].max(gates)];
        }
        sums[0].times(lengths.halves(simd, 3, TURNS, row)).store(&mut to_left.0[row]);
        sums[1].times(lengths.halves(simd, 2, TURNS, row)).store(&mut to_right.0[row]);
    }
}

/// That of [`StepRule::has_detours`], for the tile and for its transpose.
#[inline(always)]
fn has_detours<S: Simd>(simd: S, lengths: &impl Lengths, Matrix(costs): &Matrix<f64>) -> [bool; 2] {
    let (right, down) = (lengths.range(simd, 0), lengths.range(simd, 1));
    let diagonal = lengths.range(simd, 2)[0].min(lengths.range(simd, 3)[0]);
    // What the detour pays more than the step along the row, for each of its three cells.
    let extras = |along: f64, back: f64| [diagonal - along, diagonal + back, back - along];
    let extras = [extras(right[1], down[0]), extras(down[1], right[0])];
    if extras.as_flattened().iter().all(|&extra| extra >= 0.0) {
        return [false; 2];
    }
    let (mut lowest, mut highest) = (Row::splat(simd, WALL), Row::splat(simd, 0.0));
    for line in costs {
        let line = Row::load(simd, line);
        for (highest, costs) in highest.0.iter_mut().zip(line.0) {
            *highest = costs.simd_lt(WALL).select(costs.max(*highest), *highest);
        }
        lowest = lowest.min(line);
    }
    // The margin is for rounding.
    let (lowest, highest) = (0.999 * lowest.least(), highest.greatest());
    extras.map(|extras| {
        extras.iter().map(|&extra| extra * if extra < 0.0 { highest } else { lowest }).sum::<f64>()
            < 0.0
    })
}

impl<const N: usize> StepRule<f64> for Priced<'_, N> {
    const IS_COSTLY: bool = true;
    const REACH: usize = if N > 3 { 2 } else { 1 };

    #[inline(always)]
    fn lowered<S: Simd>(self, old: Row<S, f64>, crossing: Crossing<S, f64>) -> Row<S, f64> {
        let Crossing { simd, totals, earlier_totals, upper, goes_up, .. } = crossing;
        let prices = |place: usize, row: usize| {
            let matrix =
                if goes_up { self.prices[0][1][BACK[place]] } else { self.prices[0][0][place] };
            Row::load(simd, &matrix.0[row % SIDE])
        };
        let mut best = old;
        if N > 3 {
            // At the first row there are no earlier totals, so any prices do.
            let upper = if goes_up { upper } else { upper.wrapping_sub(1) };
            best = best.min(earlier_totals.stepped(-1, prices(3, upper)));
            best = best.min(earlier_totals.stepped(1, prices(4, upper)));
        }
        best = totals.plus(prices(0, upper)).min(best);
        if N > 1 {
            best = best
                .min(totals.stepped(-1, prices(1, upper)))
                .min(totals.stepped(1, prices(2, upper)));
        }
        best
    }

    #[inline(always)]
    fn has_detours(self) -> bool {
        self.has_detours[0]
    }

    #[inline(always)]
    fn transposed(mut self) -> Self {
        self.prices.reverse();
        self.has_detours.reverse();
        self
    }
}
