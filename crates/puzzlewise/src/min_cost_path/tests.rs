//! Every engine, at every vector level, against the plain search, and that against `pathfinding`.

use fearless_simd::{Level, Simd};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::costs::Costs;
use super::engine::{self, Declined};
use super::problem::{Path, Problem};
use super::tiles::{self, Budget};
use super::{Moves, Options, Pricing, buckets, plain};
use crate::{Cell, Element, Grid, Number};

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [];
    lower.into_iter().flatten().chain([best, Level::baseline()]).collect()
}

#[derive(Debug, Clone)]
struct Case {
    rows: usize,
    columns: usize,
    /// Each cell is one of these.
    palette: Vec<u64>,
    seed: u64,
    ends: [Index; 2],
    moves: Moves,
    pricing: Pricing,
}

const WALL: u64 = 99;

fn cases() -> impl Strategy<Value = Case> {
    let side = || prop_oneof![1..4_usize, 14..19_usize, 29..34_usize, 40..70_usize];
    let palettes: [&[u64]; 11] = [
        &[1, 2, 3, 4, 5, 6, 7, 8, 9],
        &[0],
        &[(1 << 21) - 1, (1 << 21) - 2, WALL],
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1 << 30, WALL],
        &[0, 0, 0, 1],
        &[0, 0, WALL],
        &[1, 1, WALL],
        &[0, 1, 127, WALL],
        &[1, 10, 1000, 100_000, 10_000_000],
        &[4_000_000_000, 3_999_999_999, 0, WALL],
        &[1 << 53, (1 << 53) + 1, 1, 1],
    ];
    let moves = select(vec![Moves::Four, Moves::Eight, Moves::RightDown]);
    let pricing = select(vec![Pricing::Cells, Pricing::Entered, Pricing::Distance]);
    (side(), side(), select(palettes.to_vec()), any::<(u64, [Index; 2])>(), moves, pricing)
        .prop_map(|(rows, columns, palette, (seed, ends), moves, pricing)| Case {
            rows,
            columns,
            palette: palette.into(),
            seed,
            ends,
            moves,
            pricing,
        })
}

impl Case {
    fn ends(&self) -> [usize; 2] {
        let count = self.rows * self.columns;
        match self.seed % 8 {
            0 => [self.ends[0].index(count); 2],
            1..4 => [0, count - 1],
            _ => self.ends.map(|end| end.index(count)),
        }
    }

    fn cells(&self) -> Vec<u64> {
        let noise = |index: usize| {
            (self.seed ^ index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3) >> 40
        };
        let cell = |index| match self.palette[noise(index) as usize % self.palette.len()] {
            WALL if self.ends().contains(&index) => 1,
            cost => cost,
        };
        (0..self.rows * self.columns).map(cell).collect()
    }

    fn check<T: Element>(&self, cells: &[T], walled: impl for<'a> Fn(Grid<'a>) -> Grid<'a>) {
        self.check_grid(walled(Grid::new(cells, self.rows, self.columns).unwrap()));
    }

    fn check_grid(&self, grid: Grid<'_>) {
        let [start, end] = self.ends().map(|index| Cell::from_index(index, self.columns));
        let options = Options::new().start(start).end(end).moves(self.moves).pricing(self.pricing);
        let problem = Problem::new(grid, &options).unwrap();
        let least = plain::search(&problem).map(|path| walked(&problem, &path));
        assert_same(least, by_pathfinding(&problem), "plain");
        for costs in levels().into_iter().map(|level| Costs::new(grid, level)) {
            let tiled = tiles::search(&problem, costs, Budget::unlimited());
            let is_huge =
                problem.is_exact() && least.is_some_and(|total| total.to_f64() >= 2_f64.powi(53));
            assert!(tiled.is_ok() || is_huge, "the tiles declined");
            let chosen = Ok(engine::search(&problem, costs.level).unwrap());
            for (name, found) in [
                ("tiles", tiled),
                ("buckets", buckets::search(&problem, costs.level)),
                ("chosen", chosen),
            ] {
                if let Ok(path) = found {
                    assert_same(path.map(|path| walked(&problem, &path)), least, name);
                }
            }
        }
    }
}

#[track_caller]
fn assert_same(got: Option<Number>, wanted: Option<Number>, engine: &str) {
    let is_near = matches!((got, wanted), (Some(Number::Float(a)), Some(Number::Float(b))) if (a - b).abs() <= 1e-12 * b);
    assert!(got == wanted || is_near, "{engine}: {got:?}, not {wanted:?}");
}

/// The cells next to `from`, each with the price of the step.
fn steps_from(problem: &Problem<'_>, from: Cell) -> Vec<(Cell, Number)> {
    let around = |at: usize| at.saturating_sub(1)..=at + 1;
    let cells = around(from.row)
        .flat_map(|row| around(from.column).map(move |column| Cell::new(row, column)));
    let step = |to: Cell| {
        let squared_length = to.row.abs_diff(from.row) + to.column.abs_diff(from.column);
        let is_allowed = match problem.moves {
            Moves::Eight => squared_length > 0,
            Moves::Four => squared_length == 1,
            Moves::RightDown => squared_length == 1 && to > from,
        };
        let cost = problem.grid.get(to).filter(|_| is_allowed)?;
        let mean = (cost.to_f64() + problem.grid.get(from)?.to_f64()) / 2.0;
        Some((
            to,
            if problem.pricing == Pricing::Distance {
                (mean * (squared_length as f64).sqrt()).into()
            } else {
                cost
            },
        ))
    };
    cells.filter_map(step).collect()
}

/// Checks every step of `path`, and that the library prices it as the rules do.
fn walked(problem: &Problem<'_>, path: &Path) -> Number {
    let cells: Vec<_> = path.iter().map(|&index| problem.cell(index as usize)).collect();
    assert_eq!((path[0] as usize, path[path.len() - 1] as usize), (problem.start, problem.end));
    let price = |step: &[Cell]| {
        steps_from(problem, step[0]).into_iter().find(|(to, _)| *to == step[1]).unwrap().1
    };
    let total = from_units(problem, cells.windows(2).map(|step| to_units(price(step))).sum());
    assert_same(Some(problem.price(path)), Some(total), "price");
    total
}

/// `pathfinding` needs ordered costs, so all are held in fixed point.
const UNIT: i128 = 1 << 60;

fn to_units(cost: Number) -> i128 {
    match cost {
        Number::Integer(cost) => cost * UNIT,
        Number::Float(cost) => (cost * UNIT as f64) as i128,
    }
}

fn from_units(problem: &Problem<'_>, steps: i128) -> Number {
    let start = problem.grid.at(problem.start).filter(|_| problem.pricing == Pricing::Cells);
    let units = steps + start.map_or(0, to_units);
    if problem.is_exact() {
        Number::Integer(units / UNIT)
    } else {
        Number::Float(units as f64 / UNIT as f64)
    }
}

fn by_pathfinding(problem: &Problem<'_>) -> Option<Number> {
    let steps = |&from: &Cell| {
        steps_from(problem, from).into_iter().map(|(to, price)| (to, to_units(price)))
    };
    let (_, units) =
        dijkstra(&problem.cell(problem.start), steps, |&cell| cell == problem.cell(problem.end))?;
    Some(from_units(problem, units))
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(971),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn integers_with_a_wall_value(case in cases()) {
        case.check(&case.cells(), |grid| grid.with_wall(WALL));
    }

    #[test]
    fn narrow_integers_with_a_mask(case in cases()) {
        let mask: Vec<_> = case.cells().iter().map(|&cell| cell == WALL).collect();
        let cells: Vec<_> = case.cells().iter().map(|&cell| if cell == WALL { -1 } else { (cell % 30_011) as i16 }).collect();
        case.check_grid(Grid::new(&cells, case.rows, case.columns).unwrap().with_mask(&mask).unwrap());
    }

    #[test]
    fn floats_with_walls_that_are_not_finite(case in cases(), scale in select(vec![1.0, 0.1_f32])) {
        let float = |(index, cell): (usize, u64)| match cell {
            WALL => [f32::INFINITY, f32::NAN][index % 2],
            _ => cell as f32 * scale,
        };
        case.check(&Vec::from_iter(case.cells().into_iter().enumerate().map(float)), |grid| grid);
    }
}

fn corner_to_corner<T: Element>(cells: &[T], side: usize) -> (Problem<'_>, Costs<'_>) {
    let grid = Grid::new(cells, side, side).unwrap();
    (Problem::new(grid, &Options::new()).unwrap(), Costs::new(grid, Level::new()))
}

#[test]
fn buckets_take_small_whole_costs_only() {
    for (cost, is_taken) in
        [(127.0, true), (128.0, false), (0.5, false), (-1.0, false), (1.0 + f64::EPSILON, false)]
    {
        let cells = [1.0, cost, 1.0, 1.0];
        let (problem, costs) = corner_to_corner(&cells, 2);
        assert_eq!(buckets::search(&problem, costs.level).is_ok(), is_taken);
    }
}

#[test]
fn tiles_give_up_on_a_serpentine() {
    const SIDE: usize = 601;
    let is_open = |index: usize| !matches!((index / SIDE % 4, index % SIDE), (1, ..600) | (3, 1..));
    let cells: Vec<_> =
        (0..SIDE * SIDE).map(|index| if is_open(index) { 0.5 } else { f64::NAN }).collect();
    let (problem, costs) = corner_to_corner(&cells, SIDE);
    assert_eq!(tiles::search(&problem, costs, Budget::new(cells.len())), Err(Declined));
    assert_eq!(engine::search(&problem, costs.level).unwrap().unwrap().len(), SIDE * 301 + 300);
}

#[test]
fn a_total_past_the_largest_float_is_not_a_wall() {
    let grid = Grid::new(&[1e307; 64 * 64], 64, 64).unwrap();
    assert_eq!(super::solve(grid, &Options::new()), Err(crate::Error::TotalTooLarge));
}

#[test]
fn the_first_negative_cost_is_found() {
    let mut cells = vec![1_i32; 900];
    (cells[300], cells[777], cells[899]) = (-9, -2, -3);
    let grid = Grid::new(&cells, 30, 30).unwrap().with_wall(-9);
    for level in levels() {
        assert_eq!(Costs::new(grid, level).first_negative(), Some((777, Number::Integer(-2))));
    }
}
