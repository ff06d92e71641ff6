use super::cases::noise;
use super::oracle::assert_same;
use crate::min_cost_path::{Moves, Options, Pricing, Router};
use crate::{Cell, Error, Grid};

const SIDE: usize = 40;

#[test]
fn an_updated_router_agrees_with_a_new_one() {
    let octile = Options::new().moves(Moves::Eight).pricing(Pricing::Distance);
    for (seed, first, options) in [(1, 5, Options::new()), (2, 5, octile.clone()), (3, 0, octile)] {
        // Walls come and go, and only later does a cell get another cost.
        let (mut grids, mut changes) = (vec![vec![first; SIDE * SIDE]], Vec::new());
        for round in 0..60 {
            let (mut cells, noise) =
                (grids[round].clone(), |index| noise(seed << 20, 99 * round + index));
            let changed =
                Vec::from_iter((0..30).map(|index| 1 + noise(index) as usize % (cells.len() - 2)));
            let palette = if round < 40 { [9, first, first] } else { [9, 1, 200] };
            changed
                .iter()
                .zip(palette.iter().cycle())
                .for_each(|(&index, &cost)| cells[index] = cost);
            changes.push(Vec::from_iter(
                changed.into_iter().map(|index| Cell::from_index(index, SIDE)),
            ));
            grids.push(cells);
        }
        let grid = |round: usize| Grid::new(&grids[round], SIDE, SIDE).unwrap().with_wall(9);
        let total = |router: &Router<'_>| {
            router
                .route(Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 1))
                .unwrap()
                .map(|it| it.total())
        };
        let mut router = Router::new(grid(0), &options).unwrap();
        for (round, changed) in changes.iter().enumerate() {
            router = router.updated(grid(round + 1), changed).unwrap();
            assert_same(
                total(&router),
                total(&Router::new(grid(round + 1), &options).unwrap()),
                "updated",
            );
        }
    }
}

#[test]
fn a_bad_update_is_refused() {
    let update = |cells, rows, row| {
        let router = Router::new(Grid::new(&[1, 1], 1, 2).unwrap(), &Options::new()).unwrap();
        router.updated(Grid::new(cells, rows, 2 / rows).unwrap(), &[Cell::new(row, 1)]).err()
    };
    assert!(matches!(update(&[1, -1], 1, 0), Some(Error::Negative { .. })));
    assert!(matches!(update(&[1, 1], 1, 1), Some(Error::EndOutside { .. })));
    assert!(matches!(update(&[1, 1], 2, 0), Some(Error::OtherShape { .. })));
}
