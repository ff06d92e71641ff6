//! For each end, the route from its nearest start. A path is worked out only while it is written.

use std::cell::OnceCell;
use std::collections::HashMap;

use puzzlewise::min_cost_path::{Router, Solution, Surface};
use puzzlewise::{Cell, Error, Number};

use crate::map::{Ground, Map, Places};

/// With more ends than this, one surface is less work than a search for each.
const MAX_SEARCHES: usize = 2;

pub struct Routes<'a> {
    pub(crate) map: &'a Map,
    /// It is `None` if lengths cannot be measured.
    ground: Option<&'a Ground>,
    pub(crate) starts: &'a Places,
    pub(crate) ends: &'a Places,
    found: Found<'a>,
    /// The first start that each cell is in.
    owners: OnceCell<HashMap<Cell, usize>>,
}

enum Found<'a> {
    Each(Vec<Option<Solution>>),
    /// With the cheapest cell of each end.
    Surface(Box<Surface<'a>>, Vec<Cell>),
}

pub struct Route {
    /// Which start it leaves from, counted from 0.
    pub start: usize,
    pub solution: Solution,
    pub length: Option<f64>,
}

impl<'a> Routes<'a> {
    pub fn find(
        router: &Router<'a>,
        map: &'a Map,
        ground: Option<&'a Ground>,
        [starts, ends]: [&'a Places; 2],
    ) -> Result<Self, Error> {
        let found = match (starts.all_cells(), ends.all_cells()) {
            (&[start], cells) if cells.len() == ends.count() && cells.len() <= MAX_SEARCHES => {
                Found::Each(
                    cells.iter().map(|&end| router.route(start, end)).collect::<Result<_, _>>()?,
                )
            }
            (sources, _) => {
                let surface = router.cost_distance(sources, None)?;
                let total =
                    |cell: &Cell| surface.total(*cell).map_or(f64::INFINITY, Number::to_f64);
                let cheapest = |end| {
                    ends.cells(end).iter().copied().min_by(|a, b| total(a).total_cmp(&total(b)))
                };
                let cells = (0..ends.count()).filter_map(cheapest).collect();
                Found::Surface(Box::new(surface), cells)
            }
        };
        Ok(Self { map, ground, starts, ends, found, owners: OnceCell::new() })
    }

    /// Each is `None` if that end is not reached.
    pub fn totals(&self) -> impl Iterator<Item = Option<Number>> {
        (0..self.ends.count()).map(|end| match &self.found {
            Found::Each(solutions) => solutions[end].as_ref().map(Solution::total),
            Found::Surface(surface, cells) => surface.total(cells[end]),
        })
    }

    pub(crate) fn get(&self, end: usize) -> Result<Option<Route>, Error> {
        let solution = match &self.found {
            Found::Each(solutions) => solutions[end].clone(),
            Found::Surface(surface, cells) => surface.route(cells[end])?,
        };
        let owners = self.owners.get_or_init(|| {
            let pairs =
                Vec::from_iter(self.starts.all_cells().iter().copied().zip(self.starts.owners()));
            pairs.into_iter().rev().collect()
        });
        Ok(solution.and_then(|solution| {
            let length_on = |ground: &Ground| {
                self.steps(&solution)
                    .map(|(from, step)| ground.step_length(from, step))
                    .fold(0.0, |sum, it| sum + it)
            };
            let start = *owners.get(&solution.path().next()?)?;
            Some(Route { start, length: self.ground.map(length_on), solution })
        }))
    }

    /// The cell that each step leaves, and the rows and columns that it moves.
    pub(crate) fn steps(
        &self,
        solution: &Solution,
    ) -> impl Iterator<Item = (Cell, (isize, isize))> {
        let columns =
            if self.map.wraps() { self.map.grid().columns() as isize } else { isize::MAX };
        solution.path().zip(solution.path().skip(1)).map(move |(from, to)| {
            let right = to.column as isize - from.column as isize;
            let right =
                if right.abs() > columns / 2 { right - right.signum() * columns } else { right };
            (from, (to.row as isize - from.row as isize, right))
        })
    }
}
