use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;
use proptest::collection::vec;
use proptest::prelude::*;
use puzzlewise::min_cost_path::{self, Corners, Moves, Options, Pricing};
use puzzlewise::{Cell, Error, Grid, Number, max_cuts, surface_area};

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..rows * columns).map(move |index| Cell::new(index / columns, index % columns))
}

fn is_step(from: Cell, to: Cell, moves: Moves) -> bool {
    let (down, right) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
    match moves {
        Moves::Eight => down.max(right) == 1,
        Moves::RightDown => down + right == 1 && to > from,
        _ => down + right == 1,
    }
}

fn holds_together(cell_count: usize, edges: &[[Cell; 2]]) -> bool {
    let neighbours =
        |&cell: &Cell| edges.iter().filter(move |edge| edge.contains(&cell)).flatten().copied();
    bfs_reach(Cell::new(0, 0), neighbours).count() == cell_count
}

#[test]
fn max_cuts_matches_every_set_of_cuts() {
    for (rows, columns) in [(1, 1), (1, 5), (5, 1), (2, 2), (2, 4), (4, 2), (3, 3), (2, 5)] {
        let pairs = cells(rows, columns).flat_map(|a| cells(rows, columns).map(move |b| [a, b]));
        let edges: Vec<_> = pairs.filter(|&[a, b]| is_step(a, b, Moves::RightDown)).collect();
        let survives = |&cuts: &u32| {
            let kept = (0..edges.len()).filter(|i| cuts >> i & 1 == 0).map(|i| edges[i]);
            holds_together(rows * columns, &Vec::from_iter(kept))
        };
        let most = (0..1 << edges.len()).filter(survives).map(u32::count_ones).max().unwrap();
        let solution = max_cuts::solve(rows as u64, columns as u64).unwrap();
        assert_eq!((solution.max_cuts(), solution.edges()), (most.into(), edges.len() as u128));

        let cuts: Vec<_> = solution.cuts().collect();
        let kept: Vec<_> = edges.iter().copied().filter(|edge| !cuts.contains(edge)).collect();
        assert_eq!((cuts.len(), kept.len()), (most as usize, edges.len() - cuts.len()));
        assert!(holds_together(rows * columns, &kept) && solution.kept() == kept.len() as u128);
    }
}

fn grids(side: usize) -> impl Strategy<Value = (usize, usize, Vec<u8>)> {
    (1..=side, 1..=side)
        .prop_flat_map(|(rows, columns)| (Just(rows), Just(columns), vec(0..5_u8, rows * columns)))
}

/// Extends `path` to `end` in every way that visits no cell twice.
fn cheapest_by_trial(grid: Grid<'_>, path: &mut Vec<Cell>, end: Cell, rules: Rules) -> f64 {
    let here = path[path.len() - 1];
    if here == end {
        return price(grid, path, rules.1);
    }
    let mut best = f64::INFINITY;
    for next in cells(grid.rows(), grid.columns()) {
        if is_step(here, next, rules.0) && grid.get(next).is_some() && !path.contains(&next) {
            path.push(next);
            best = best.min(cheapest_by_trial(grid, path, end, rules));
            path.pop();
        }
    }
    best
}

type Rules = (Moves, Pricing);

fn price(grid: Grid<'_>, path: &[Cell], pricing: Pricing) -> f64 {
    let cost = |&cell: &Cell| grid.get(cell).unwrap().to_f64();
    let by_distance = |step: &[Cell]| {
        let length = if is_step(step[0], step[1], Moves::Four) { 1.0 } else { 2_f64.sqrt() };
        length * (cost(&step[0]) + cost(&step[1])) / 2.0
    };
    match pricing {
        Pricing::Distance => path.windows(2).map(by_distance).sum(),
        Pricing::Entered => path[1..].iter().map(cost).sum(),
        _ => path.iter().map(cost).sum(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn surface_area_matches_a_count_of_faces((rows, columns, heights) in grids(5)) {
        let towers = cells(rows, columns).zip(&heights);
        let cubes: BTreeSet<_> = towers
            .flat_map(|(at, &height)| (0..height).map(move |z| (at.row as i8, at.column as i8, z as i8)))
            .collect();
        let facing = |dx, dy, dz| {
            cubes.iter().filter(|(x, y, z)| !cubes.contains(&(x + dx, y + dy, z + dz))).count() as u128
        };
        let sides = facing(1, 0, 0) + facing(-1, 0, 0) + facing(0, 1, 0) + facing(0, -1, 0);
        let (top, bottom) = (facing(0, 0, 1), facing(0, 0, -1));
        let figure = surface_area::solve(Grid::new(&heights, rows, columns).unwrap()).unwrap();
        prop_assert_eq!(figure.area(), top + bottom + sides);
        prop_assert_eq!((figure.top(), figure.bottom(), figure.sides()), (top, bottom, sides));
    }

    #[test]
    fn min_cost_path_matches_every_route(
        (rows, columns, costs) in grids(4).prop_filter("too many routes", |grid| grid.2.len() < 12),
        ends in any::<[prop::sample::Index; 2]>(),
        moves in prop::sample::select(vec![Moves::Four, Moves::Eight, Moves::RightDown]),
        pricing in prop::sample::select(vec![Pricing::Cells, Pricing::Entered, Pricing::Distance]),
    ) {
        let grid = Grid::new(&costs, rows, columns).unwrap().with_wall(4);
        let [start, end] = ends.map(|end| cells(rows, columns).nth(end.index(costs.len())).unwrap());
        let options = Options::new().start(start).end(end).moves(moves).pricing(pricing);
        let options = options.corners(Corners::Squeeze);
        let result = min_cost_path::solve(grid, &options);
        if grid.get(start).is_none() || grid.get(end).is_none() {
            prop_assert!(matches!(result, Err(Error::EndOnWall { .. })), "{result:?}");
            return Ok(());
        }
        let least = cheapest_by_trial(grid, &mut vec![start], end, (moves, pricing));
        let route = result.unwrap();
        prop_assert_eq!(route.is_some(), least.is_finite());
        if let Some(route) = route {
            let path: Vec<_> = route.path().collect();
            prop_assert!((route.total().to_f64() - least).abs() < 1e-9);
            prop_assert!((price(grid, &path, pricing) - least).abs() < 1e-9);
            prop_assert_eq!((path[0], path[path.len() - 1]), (start, end));
            prop_assert!(path.windows(2).all(|step| is_step(step[0], step[1], moves)));
        }
    }
}

#[test]
fn a_total_of_integers_is_never_rounded() {
    let grid = Grid::new(&[u64::MAX, u64::MAX, u64::MAX - 1, 1], 2, 2).unwrap();
    let route = min_cost_path::solve(grid, &Options::new()).unwrap().unwrap();
    assert_eq!(route.total(), Number::Integer(2 * i128::from(u64::MAX)));
}

#[test]
fn a_negative_cost_is_an_error_unless_it_is_a_wall() {
    let grid = Grid::new(&[1.0, -0.1_f32, 2.0, 3.0], 2, 2).unwrap();
    let total = |grid| min_cost_path::solve(grid, &Options::new()).map(|r| r.unwrap().total());
    assert!(matches!(total(grid), Err(Error::Negative { cell: Cell { row: 0, column: 1 }, .. })));
    assert_eq!(total(grid.with_wall(-0.1_f64)), Ok(Number::Float(6.0)));
    assert_eq!(total(grid.with_mask(&[false, true, false, false]).unwrap()), Ok(6.0.into()));
}
