//! Dijkstra's algorithm with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Grid, Number};

/// The neighbour from which a cell was first touched.
#[derive(Clone, Copy)]
enum Parent {
    Start,
    Above,
    Below,
    Left,
    Right,
}

/// The least total from `start` to `end`, and the route. Cells are row-major indices, and no cost
/// may be negative.
pub(super) fn search(grid: Grid<'_>, start: usize, end: usize) -> Option<(Number, Vec<u32>)> {
    match grid.at(start) {
        Number::Integer(_) => {
            let add = |total: u128, cost| match cost {
                Number::Integer(cost) => Some(total + cost as u128),
                Number::Decimal(_) => None,
            };
            let (total, path) = dijkstra(grid, start, end, 0, add)?;
            Some((Number::Integer(total as i128), path))
        }
        Number::Decimal(_) => {
            // Floats have no `Ord`, but those that are not negative sort as their bits do.
            let add = |total: u64, cost: Number| {
                let cost = cost.to_f64();
                cost.is_finite().then(|| (f64::from_bits(total) + cost).to_bits())
            };
            let (total, path) = dijkstra(grid, start, end, 0.0_f64.to_bits(), add)?;
            Some((Number::Decimal(f64::from_bits(total)), path))
        }
    }
}

/// `add` extends a total by a cell's cost, or gives `None` for a wall.
fn dijkstra<Total: Copy + Ord>(
    grid: Grid<'_>,
    start: usize,
    end: usize,
    zero: Total,
    add: impl Fn(Total, Number) -> Option<Total>,
) -> Option<(Total, Vec<u32>)> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let mut parents = vec![None; grid.cell_count()];
    parents[start] = Some(Parent::Start);
    let mut frontier = BinaryHeap::from([Reverse((add(zero, grid.at(start))?, start))]);
    while let Some(Reverse((total, index))) = frontier.pop() {
        if index == end {
            return Some((total, walk_back(&parents, columns, end)));
        }
        let (row, column) = (index / columns, index % columns);
        let neighbours = [
            (row + 1 < rows).then(|| (index + columns, Parent::Above)),
            (row > 0).then(|| (index - columns, Parent::Below)),
            (column + 1 < columns).then(|| (index + 1, Parent::Left)),
            (column > 0).then(|| (index - 1, Parent::Right)),
        ];
        for (next, parent) in neighbours.into_iter().flatten() {
            if parents[next].is_none()
                && let Some(total) = add(total, grid.at(next))
            {
                parents[next] = Some(parent);
                frontier.push(Reverse((total, next)));
            }
        }
    }
    None
}

fn walk_back(parents: &[Option<Parent>], columns: usize, end: usize) -> Vec<u32> {
    let parent_of = |&index: &usize| match parents[index]? {
        Parent::Start => None,
        Parent::Above => Some(index - columns),
        Parent::Below => Some(index + columns),
        Parent::Left => Some(index - 1),
        Parent::Right => Some(index + 1),
    };
    let mut path: Vec<_> = std::iter::successors(Some(end), parent_of).map(|i| i as u32).collect();
    path.reverse();
    path
}
