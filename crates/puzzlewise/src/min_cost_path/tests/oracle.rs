//! The rules written a second time, and searched by the crate `pathfinding`.

use std::collections::{HashMap, HashSet};

use pathfinding::prelude::dijkstra_all;

use crate::min_cost_path::graph::Graph;
use crate::min_cost_path::steps::STEPS;
use crate::min_cost_path::{Corners, Moves, Pricing, Slope};
use crate::{Cell, Number};

pub const TABLE: [(f64, f64); 5] = [(-0.9, 4.0), (-0.1, 0.0), (0.0, 1.0), (0.001, 1.5), (0.6, 9.0)];

/// `pathfinding` needs ordered costs, so all are held in fixed point.
const UNIT: i128 = 1 << 56;

#[track_caller]
pub fn assert_same(got: Option<Number>, wanted: Option<Number>, engine: &str) {
    let is_near = matches!((got, wanted), (Some(Number::Float(a)), Some(Number::Float(b))) if (a - b).abs() <= 1e-12 * b + 1e-13);
    assert!(got == wanted || is_near, "{engine}: {got:?}, not {wanted:?}");
}

/// The cells next to `from`, each with the price of the step.
fn steps_from(graph: &Graph<'_>, from: Cell) -> Vec<(Cell, i128)> {
    let changes = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    changes.filter_map(|change| step(graph, from, change)).collect()
}

fn step(graph: &Graph<'_>, from: Cell, (down, right): (isize, isize)) -> Option<(Cell, i128)> {
    let at = |down: isize, right: isize| {
        let (column, columns) = (from.column as isize + right, graph.grid.columns() as isize);
        let column = if graph.wraps { column.rem_euclid(columns) } else { column };
        Cell::new((from.row as isize + down) as usize, column as usize)
    };
    let height = |cell| graph.terrain.heights.map_or(Some(0.0), |it| Some(it.get(cell)?.to_f64()));
    let cost = |cell| graph.grid.get(cell).filter(|_| height(cell).is_some());
    let (to, mut cells) = (at(down, right), vec![from, at(down, right)]);
    let walls =
        [at(0, right), at(down, 0)].into_iter().filter(|&side| cost(side).is_none()).count();
    let is_allowed = match (graph.moves, down * down + right * right) {
        (Moves::RightDown, 1) => down + right == 1,
        (_, 1) => true,
        (Moves::Eight | Moves::Sixteen, 2) => match graph.corners {
            Corners::Squeeze => true,
            Corners::Cut => walls < 2,
            Corners::Avoid => walls == 0,
        },
        (Moves::Sixteen, 5) => {
            cells.extend([at(down / 2, right / 2), at(down - down / 2, right - right / 2)]);
            true
        }
        _ => false,
    };
    let sum: f64 = cells
        .iter()
        .map(|&cell| Some(cost(cell)?.to_f64()))
        .sum::<Option<_>>()
        .filter(|_| is_allowed)?;
    if graph.pricing != Pricing::Distance {
        return Some((to, to_units(cost(to)?)));
    }
    let index = STEPS.iter().position(|&step| step == (down, right))?;
    let length = match graph.terrain.lengths {
        Some(lengths) => lengths.at(at(down.min(0), right.min(0)), index),
        None => (right as f64 * graph.lengths[0]).hypot(down as f64 * graph.lengths[1]),
    };
    let slope = (height(to)? - height(from)?) / length;
    let factor =
        graph.terrain.heights.map_or(Some(1.0), |_| factor(&graph.terrain.slope, slope))?;
    let price = sum / cells.len() as f64 * length * factor * graph.terrain.pace;
    (slope.abs() <= graph.terrain.max_slope).then(|| (to, to_units(price.into())))
}

fn factor(function: &Slope, slope: f64) -> Option<f64> {
    if *function == Slope::tobler() {
        return Some((3.5 * (slope + 0.05).abs() - 0.175).exp());
    }
    if *function == Slope::langmuir() {
        let k = [(0.0, 6.0), (-0.2125, 1.9998)].into_iter().find(|it| slope >= it.0);
        return Some(1.0 + k.map_or(-1.9998, |it| it.1) * slope / 0.72);
    }
    let pair = TABLE.windows(2).find(|pair| (pair[0].0..=pair[1].0).contains(&slope))?;
    Some(pair[0].1 + (pair[1].1 - pair[0].1) * (slope - pair[0].0) / (pair[1].0 - pair[0].0))
}

/// Checks every step of `path`, and that the library prices it as the rules do.
pub fn checked_total(graph: &Graph<'_>, ends: [usize; 2], path: &[u32]) -> Number {
    let cells: Vec<_> = path.iter().map(|&index| graph.cell(index as usize)).collect();
    assert_eq!([path[0] as usize, path[path.len() - 1] as usize], ends);
    assert_eq!(HashSet::<_>::from_iter(path).len(), path.len(), "a cell is repeated");
    let price = |step: &[Cell]| {
        steps_from(graph, step[0]).into_iter().find(|(to, _)| *to == step[1]).unwrap().1
    };
    let total =
        from_units(graph, start_cost(graph, ends[0]) + cells.windows(2).map(price).sum::<i128>());
    assert_same(graph.total_cost(&graph.grid, path).ok(), Some(total), "price");
    total
}

/// The least total from each cell to any of `targets`.
pub fn totals_to(graph: &Graph<'_>, targets: &[usize]) -> Vec<Option<Number>> {
    let mut into = HashMap::from([(
        None,
        Vec::from_iter(targets.iter().map(|&it| (Some(graph.cell(it)), 0))),
    )]);
    for from in (0..graph.grid.cell_count()).map(|index| graph.cell(index)) {
        for (to, price) in steps_from(graph, from) {
            into.entry(Some(to)).or_default().push((Some(from), price));
        }
    }
    let reached = dijkstra_all(&None, |to| into.get(to).cloned().unwrap_or_default());
    let total = |index| {
        Some(from_units(graph, start_cost(graph, index) + reached.get(&Some(graph.cell(index)))?.1))
    };
    (0..graph.grid.cell_count()).map(total).collect()
}

/// The least total of each cell.
pub fn totals(graph: &Graph<'_>, sources: &[usize]) -> Vec<Option<Number>> {
    // `None` is a place outside the grid, with a step to each source.
    let steps = |from: &Option<Cell>| {
        let entries = sources.iter().map(|&index| (graph.cell(index), start_cost(graph, index)));
        let steps = from.map_or_else(|| entries.collect(), |from| steps_from(graph, from));
        steps.into_iter().map(|(to, price)| (Some(to), price))
    };
    let reached = dijkstra_all(&None, steps);
    let total = |index| Some(from_units(graph, reached.get(&Some(graph.cell(index)))?.1));
    (0..graph.grid.cell_count()).map(total).collect()
}

fn start_cost(graph: &Graph<'_>, start: usize) -> i128 {
    graph.grid.at(start).filter(|_| graph.pricing == Pricing::Cells).map_or(0, to_units)
}

fn to_units(cost: Number) -> i128 {
    match cost {
        Number::Integer(cost) => cost * UNIT,
        Number::Float(cost) => (cost * UNIT as f64) as i128,
    }
}

fn from_units(graph: &Graph<'_>, units: i128) -> Number {
    if graph.is_exact() {
        Number::Integer(units / UNIT)
    } else {
        Number::Float(units as f64 / UNIT as f64)
    }
}
