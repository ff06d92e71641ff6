//! Dijkstra's algorithm with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::{Path, Problem, whole};
use crate::{Cell, Number};

const UNTOUCHED: u8 = u8::MAX;

/// A cheapest route. No cost may be negative.
pub(super) fn search(problem: &Problem<'_>) -> Option<Path> {
    if problem.is_exact() {
        return dijkstra(problem, |total: u128, _, to, _| total + whole(to));
    }
    // Floats have no `Ord`, but those without a sign sort as their bits do.
    dijkstra(problem, |total: u64, from, to, is_diagonal| {
        let step = problem.search_cost(from.to_f64(), to.to_f64(), is_diagonal);
        (f64::from_bits(total) + step).to_bits()
    })
}

fn dijkstra<Total: Copy + Ord + Default>(
    problem: &Problem<'_>,
    add_step: impl Fn(Total, Number, Number, bool) -> Total,
) -> Option<Path> {
    let grid = problem.grid;
    let mut step_into = vec![UNTOUCHED; grid.cell_count()];
    step_into[problem.start] = 0;
    // When the price is on the cell, the first route to touch it is a best one: no totals are kept.
    let keeps_totals = !problem.prices_cells();
    let mut best = vec![Total::default(); if keeps_totals { grid.cell_count() } else { 0 }];

    let mut frontier = BinaryHeap::from([Reverse((Total::default(), problem.start))]);
    while let Some(Reverse((total, index))) = frontier.pop() {
        if index == problem.end {
            return Some(problem.walk_back(grid.columns(), |index| step_into[index].into()));
        }
        if keeps_totals && total > best[index] {
            continue;
        }
        let (cell, from) = (problem.cell(index), grid.at(index)?);
        for (step, &(down, right)) in (0..).zip(problem.steps()) {
            let row = cell.row.wrapping_add_signed(down);
            let column = cell.column.wrapping_add_signed(right);
            let Some(next) = grid.index_of(Cell::new(row, column)) else { continue };
            let is_new = step_into[next] == UNTOUCHED;
            if (is_new || keeps_totals)
                && let Some(to) = grid.at(next)
                && let total = add_step(total, from, to, down != 0 && right != 0)
                && (is_new || total < best[next])
            {
                step_into[next] = step;
                if keeps_totals {
                    best[next] = total;
                }
                frontier.push(Reverse((total, next)));
            }
        }
    }
    None
}
