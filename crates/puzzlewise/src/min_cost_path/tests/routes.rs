use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;

use super::cases::{cases, maps, noise, terrains};
use super::oracle::{self, assert_same, checked_total};
use super::{at_each_level, config};
use crate::min_cost_path::engine::{self, Engine};
use crate::min_cost_path::graph::{EXACT_BELOW, FLAT, Graph, Path};
use crate::min_cost_path::stop::Stop;
use crate::min_cost_path::tiles::{self, Budget};
use crate::min_cost_path::{
    Corners, Moves, Options, Pricing, Router, Solution, plain, pocket, solve,
};
use crate::{Cell, Element, Error, Grid, Number};

/// Routes from each point to the next. One router does them all, so its memory is used again.
fn check_engines(graph: Graph<'_>, points: &[usize]) {
    let routers =
        Vec::from_iter(at_each_level(graph).map(|graph| Router::for_graph(graph).unwrap()));
    let (progress, mut scratch) = (&mut graph.grid.start_progress(), tiles::Scratch::default());
    for (number, ends) in points.windows(2).map(|pair| [pair[0], pair[1]]).enumerate() {
        let total = |path: Option<Path>| path.map(|path| checked_total(&graph, ends, &path));
        let least = total(plain::route(&graph, ends, progress).unwrap());
        if number == 0 {
            assert_same(least, oracle::totals(&graph, &ends[..1])[ends[1]], "plain");
        }
        assert!(
            least.is_none()
                || graph.wraps
                || !pocket::shuts_out(&graph, &routers[0].survey.walls, ends)
        );
        for router in &routers {
            let Router { simplified, survey, .. } = router;
            let tiled =
                tiles::route(simplified, survey, ends, &mut scratch, Budget::unlimited(), progress);
            let is_huge = least.is_some_and(|total| total.to_f64() >= EXACT_BELOW / 8.0);
            match tiled {
                Ok(path) => assert_same(total(path), least, "tiles"),
                Err(_) => assert!(is_huge && simplified.is_exact(), "the tiles declined"),
            }
            // Each engine starts from what the one before it left, as after a hand-over.
            let engines =
                [Engine::FewTiles, Engine::Buckets].into_iter().chain(engine::choose(router, ends));
            for engine in engines.filter(|&engine| engine != Engine::Plain) {
                if let Ok(path) = run(engine, router, ends) {
                    assert_same(total(path.clone()), least, &format!("{engine:?}"));
                    let straight =
                        |path| Solution::straightened(&graph, &graph.grid, path).unwrap().path;
                    assert_same(total(path.map(straight)), least, "straightened");
                }
            }
            assert_same(total(chosen(router, ends)), least, "chosen");
        }
    }
}

fn chosen(router: &Router<'_>, ends: [usize; 2]) -> Option<Path> {
    let [start, end] = ends.map(|index| router.graph.cell(index));
    let route = router.route(start, end).unwrap()?;
    assert_eq!(Ok(route.total), router.graph.total_cost(&router.graph.grid, &route.path));
    Some(route.path)
}

fn run(engine: Engine, router: &Router<'_>, ends: [usize; 2]) -> Result<Option<Path>, Stop> {
    let progress = &mut router.graph.grid.start_progress();
    router.with_scratch(|scratch| engine.route(router, ends, scratch, progress))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_engine_finds_a_cheapest_route(case in cases()) {
        case.check(|graph| check_engines(graph, &case.points()));
    }

    #[test]
    fn every_engine_finds_a_cheapest_route_over_terrain(case in terrains()) {
        case.check(|graph| check_engines(graph, &case.points()));
    }

    #[test]
    fn every_engine_finds_a_shortest_route_among_walls(case in maps()) {
        case.check(|graph| check_engines(graph, &case.points()));
    }
}

fn square<T: Element>(cells: &[T], side: usize) -> Router<'_> {
    Router::new(Grid::new(cells, side, side).unwrap(), &Options::new()).unwrap()
}

/// Floats, with a wall wherever `is_wall` says so.
fn walled(rows: usize, columns: usize, is_wall: impl Fn(usize, usize) -> bool) -> Vec<f32> {
    let cell = |index| if is_wall(index / columns, index % columns) { f32::NAN } else { 0.1 };
    (0..rows * columns).map(cell).collect()
}

fn octile(corners: Corners) -> Options {
    Options::new().moves(Moves::Eight).pricing(Pricing::Distance).corners(corners)
}

#[test]
fn long_jumps_go_on_after_a_pause() {
    let cells = walled(130, 1100, |row, column| column == 1000 && row > 2);
    for corners in [Corners::Squeeze, Corners::Cut, Corners::Avoid] {
        let graph =
            Graph::new(Grid::new(&cells, 130, 1100).unwrap(), FLAT, &octile(corners)).unwrap();
        check_engines(graph, &[129 * 1100, 130 * 1100 - 1, 3]);
    }
}

#[test]
fn jumps_hand_over_among_scattered_walls() {
    let cells = walled(900, 900, |row, column| {
        (row * 7919 + column * column * 31 + row * column) % 11 == 5
    });
    let router = Router::new(Grid::new(&cells, 900, 900).unwrap(), &octile(Corners::Cut)).unwrap();
    let ends = [0, (0..500 * 900).rfind(|&index| cells[index] > 0.0).unwrap()];
    assert_eq!(run(Engine::Jumps, &router, ends), Err(Stop::Declined));
    let total = |path: Option<Path>| path.map(|path| checked_total(&router.graph, ends, &path));
    let least = total(run(Engine::Plain, &router, ends).unwrap());
    assert_same(total(chosen(&router, ends)), least, "chosen");
}

#[test]
fn a_pocket_is_seen_without_a_search() {
    for (middle, radius) in [(100, 1), (100, 30), (0, 5), (199, 30)] {
        let cells = walled(200, 200, |row, column| {
            row.abs_diff(middle).max(column.abs_diff(middle)) == radius
        });
        let Router { graph, survey, .. } = &square(&cells, 200);
        assert!(pocket::shuts_out(graph, &survey.walls, [199, middle * 201]), "{middle}");
    }
}

#[test]
fn an_easy_query_does_not_read_the_whole_grid() {
    // The callback stops any work that is long enough to call it.
    let is_ready = AtomicBool::new(false);
    let stop = |_| if is_ready.load(Relaxed) { Break(()) } else { Continue(()) };
    let route = |cells: &[f32], options: &Options, (row, column)| {
        is_ready.store(false, Relaxed);
        let grid = Grid::new(cells, 900, 900).unwrap().with_progress(&stop);
        let router = Router::new(grid, options).unwrap();
        is_ready.store(true, Relaxed);
        router.route(Cell::new(440, 440), Cell::new(row, column)).map(|route| route.is_some())
    };
    // Inside a tile, on a border, and at a corner.
    for end in [(455, 452), (450, 452), (450, 450)] {
        for (ground, at_end) in [(1.0, 1e6), (0.0, 1.0)] {
            let mut cells = vec![ground; 900 * 900];
            cells[end.0 * 900 + end.1] = at_end;
            for options in [Options::new(), octile(Corners::Cut)] {
                assert_eq!(route(&cells, &options, end), Ok(true), "{end:?} {ground} {options:?}");
            }
        }
    }
    let uneven =
        Options::new().moves(Moves::RightDown).pricing(Pricing::Distance).spacing(1.0, 2.0);
    assert_eq!(route(&vec![1.0; 900 * 900], &uneven, (439, 450)), Ok(false));
    let maze = walled(900, 900, |row, column| {
        (row % 2 == 1 && column % 2 == 1) || row.abs_diff(440).max(column.abs_diff(440)) == 2
    });
    assert_eq!(route(&maze, &Options::new(), (0, 0)), Ok(false));
}

/// The greatest distance of a cell of `path` from the line between its ends.
fn straying(path: &[Cell]) -> f64 {
    let from_start = |cell: Cell| {
        (cell.row as f64 - path[0].row as f64, cell.column as f64 - path[0].column as f64)
    };
    let (down, right) = from_start(path[path.len() - 1]);
    let distances = path
        .iter()
        .map(|&cell| from_start(cell))
        .map(|(row, column)| (row * right - column * down).abs());
    distances.fold(0.0, f64::max) / down.hypot(right)
}

#[test]
fn routes_over_even_ground_are_straight() {
    let (start, end) = (Cell::new(3, 5), Cell::new(203, 405));
    // A cheaper cell or a wall in a far corner brings in other engines.
    for case @ (ground, far_corner, ends, most) in [
        (0.7, 0.7, 0.7, 1.0),
        (0.7, 0.69, 0.7, 1.0),
        (0.7, f32::NAN, 0.7, 1.0),
        (0.7, 0.7, 5.0, 2.5),
        (0.0, 1.0, 0.0, 1.0),
        // A route may turn for free, and the line then begins some steps later.
        (0.0, 0.0, 5.0, 8.0),
    ] {
        let mut cells = vec![ground; 210 * 410];
        (cells[409], cells[3 * 410 + 5], cells[203 * 410 + 405]) = (far_corner, ends, ends);
        for moves in [Moves::Four, Moves::Eight, Moves::RightDown] {
            for pricing in [Pricing::Cells, Pricing::Distance] {
                let options = Options::new().moves(moves).pricing(pricing);
                let router = Router::new(Grid::new(&cells, 210, 410).unwrap(), &options).unwrap();
                let surface = router.cost_distance(&[start], None).unwrap();
                for route in [router.route(start, end), surface.route(end)] {
                    let path = Vec::from_iter(route.unwrap().unwrap().path());
                    assert!(straying(&path) < most, "{case:?} {moves} {pricing}");
                }
            }
        }
    }
}

#[test]
fn a_route_through_a_door_is_straight_on_each_side() {
    let (cells, door) =
        (walled(300, 300, |row, column| column == 150 && row != 60), Cell::new(60, 150));
    for options in [Options::new(), Options::new().moves(Moves::Eight), octile(Corners::Avoid)] {
        let options = options.start(Cell::new(10, 0)).end(Cell::new(299, 280));
        let route = solve(Grid::new(&cells, 300, 300).unwrap(), &options).unwrap().unwrap();
        let path = Vec::from_iter(route.path());
        let at_door = path.iter().position(|&cell| cell == door).unwrap();
        assert!(straying(&path[..=at_door]).max(straying(&path[at_door..])) < 4.0, "{options:?}");
    }
}

#[test]
fn a_line_leaves_no_loop_where_steps_cost_next_to_nothing() {
    // Down and along two sides of a square, and then back to the diagonal that replaces them.
    let corner = (0..8).map(|row| (row, 0)).chain((0..=8).map(|column| (8, column)));
    let cells = corner.chain([(7, 8), (7, 7), (6, 7), (6, 8), (6, 9)]);
    let path = Vec::from_iter(cells.map(|(row, column)| row * 10 + column));
    for (ground, last) in [(0.0, 0.0), (1.0, 1e30)] {
        let mut cells = [ground; 100];
        cells[69] = last;
        let graph = square(&cells, 10).graph;
        let route = Solution::straightened(&graph, &graph.grid, path.clone()).unwrap();
        assert_eq!(route.total, Number::Float(last));
        assert!(route.path.len() < path.len());
        let is_step = |step: &[u32]| [1, 10].contains(&step[0].abs_diff(step[1]));
        assert!(route.path.windows(2).all(is_step));
        assert_eq!(HashSet::<_>::from_iter(&route.path).len(), route.path.len());
    }
}

#[test]
fn tiles_leave_no_loop_where_steps_are_lost_in_rounding() {
    const SIDE: usize = 48;
    let options = octile(Corners::Cut).spacing(100.0, 0.3);
    for seed in 0..300_u64 {
        let noise = |index| noise(seed << 32, index);
        let cost = |index| 10_f64.powf((noise(index) % 40_000) as f64 / 100.0 - 200.0);
        let cells = Vec::from_iter((0..SIDE * SIDE).map(cost));
        let router = Router::new(Grid::new(&cells, SIDE, SIDE).unwrap(), &options).unwrap();
        for pair in 0..10 {
            let ends = [0, 1].map(|end| noise(2 * pair + end) as usize % cells.len());
            let path = chosen(&router, ends).unwrap();
            assert_eq!(HashSet::<_>::from_iter(&path).len(), path.len(), "seed {seed}, {ends:?}");
        }
    }
}

#[test]
fn buckets_accept_only_small_integer_costs() {
    for (cost, is_accepted) in
        [(127.0, true), (128.0, false), (0.5, false), (1.0 + f64::EPSILON, false)]
    {
        assert_eq!(
            run(Engine::Buckets, &square(&[1.0, cost, 1.0, 1.0], 2), [0, 3]).is_ok(),
            is_accepted
        );
    }
}

#[test]
fn tiles_give_up_on_a_serpentine() {
    const SIDE: usize = 601;
    let is_open = |index: usize| !matches!((index / SIDE % 4, index % SIDE), (1, ..600) | (3, 1..));
    let cells: Vec<_> =
        (0..SIDE * SIDE).map(|index| if is_open(index) { 0.5 } else { f64::NAN }).collect();
    let (router, ends) = (square(&cells, SIDE), [0, cells.len() - 1]);
    assert_eq!(run(Engine::Tiles, &router, ends), Err(Stop::Declined));
    assert_eq!(chosen(&router, ends).unwrap().len(), SIDE * 301 + 300);
    let surface = router.cost_distance(&[Cell::new(0, 0)], None).unwrap();
    assert_eq!(surface.totals()[ends[1]], 0.5 * (SIDE * 301 + 300) as f64);
}

#[test]
fn among_free_cells_a_route_is_as_short_as_if_each_cost_one() {
    let is_wall = |index| index % 3599 != 0 && noise(5, index).is_multiple_of(5);
    let [free, paid] =
        [0, 1].map(|cost| Vec::from_iter((0..3600).map(|it| if is_wall(it) { 9 } else { cost })));
    let (start, end) = (Cell::new(0, 0), Cell::new(59, 59));
    let sixteen = octile(Corners::Cut).moves(Moves::Sixteen);
    for options in [
        Options::new(),
        Options::new().moves(Moves::Eight),
        octile(Corners::Avoid).spacing(1.0, 3e3),
        sixteen,
    ] {
        let [free, paid] = [&free, &paid].map(|cells| {
            Router::new(Grid::new(cells, 60, 60).unwrap().with_wall(9), &options).unwrap()
        });
        let least = paid.route(start, end).unwrap().unwrap().total();
        let surface = free.cost_distance(&[start], Some(0.0)).unwrap();
        for route in [free.route(start, end), surface.route(end)].map(|it| it.unwrap().unwrap()) {
            assert_eq!(route.total().to_f64(), 0.0);
            assert_same(
                Some(checked_total(&paid.graph, [0, 3599], &route.path)),
                Some(least),
                "free",
            );
        }
    }
}

#[test]
fn a_diagonal_wall_holds_by_default() {
    let grid = Grid::new(&[1, 0, 0, 1], 2, 2).unwrap().with_wall(0);
    assert_eq!(solve(grid, &Options::new().moves(Moves::Eight)), Ok(None));
}

#[test]
fn a_total_past_the_largest_float_is_not_a_wall() {
    let grid = Grid::new(&[1e307; 64 * 64], 64, 64).unwrap();
    assert_eq!(solve(grid, &Options::new()), Err(Error::TotalTooLarge));
}

#[test]
fn huge_and_tiny_costs_are_priced_by_distance() {
    let options = Options::new().moves(Moves::Eight).pricing(Pricing::Distance).spacing(1e-9, 1e-9);
    for (costs, options) in
        [([1e308, 1.5e308], options), ([5e-324, 3.5e-323], octile(Corners::Cut))]
    {
        let cells = Vec::from_iter((0..400).map(|index| costs[index % 3 % 2]));
        let router = Router::new(Grid::new(&cells, 20, 20).unwrap(), &options).unwrap();
        let least = router.graph.total_cost(
            &router.graph.grid,
            &run(Engine::Plain, &router, [0, 399]).unwrap().unwrap(),
        );
        let surface = router.cost_distance(&[Cell::new(0, 0)], None).unwrap();
        for route in
            [router.route(Cell::new(0, 0), Cell::new(19, 19)), surface.route(Cell::new(19, 19))]
        {
            assert_same(Some(route.unwrap().unwrap().total()), least.clone().ok(), "chosen");
        }
    }
}

#[test]
fn the_first_negative_cost_is_found() {
    let mut cells = vec![1_i32; 900];
    (cells[300], cells[777], cells[899]) = (-9, -2, -3);
    let grid = Grid::new(&cells, 30, 30).unwrap().with_wall(-9);
    for graph in at_each_level(Graph::new(grid, FLAT, &Options::new()).unwrap()) {
        let error = Error::Negative { cell: Cell::new(25, 27), value: Number::Integer(-2) };
        assert_eq!(Router::for_graph(graph).unwrap_err(), error);
    }
}

#[test]
fn a_spacing_must_be_positive_and_needs_distance_pricing() {
    let (grid, options) = (Grid::new(&[1; 4], 2, 2).unwrap(), Options::new());
    assert_eq!(solve(grid, &options.clone().spacing(2.0, 2.0)), Err(Error::SpacingWithoutDistance));
    for wrong in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let result = solve(grid, &options.clone().pricing(Pricing::Distance).spacing(1.0, wrong));
        assert!(matches!(result, Err(Error::SpacingOutOfRange { .. })), "{wrong}");
    }
}
