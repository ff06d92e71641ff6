//! For each end, the route from its nearest start. A path is worked out only while it is written.

use std::cell::OnceCell;
use std::collections::HashMap;

use anyhow::Context;
use puzzlewise::min_cost_path::{Router, Solution, Surface};
use puzzlewise::{Cell, Error, Number};

use super::geographic::Coordinates;
use crate::map::{Ground, Map, Places};
use crate::place::Point;

/// With more ends than this, one surface is less work than a search for each.
const MAX_SEARCHES: usize = 2;

pub struct Routes<'a> {
    pub(crate) map: &'a Map,
    /// It is `None` if lengths cannot be measured.
    pub(crate) ground: Option<&'a Ground>,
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
    pub end: usize,
    pub solution: Solution,
    /// Horizontal.
    pub length: Option<f64>,
    /// In metres, on a map with heights.
    pub ascent: Option<f64>,
    pub descent: Option<f64>,
}

/// Whether `ends` are a few single cells. For others, one surface is quicker.
pub(super) fn are_worth_a_search_each(ends: &Places) -> bool {
    ends.all_cells().len() == ends.count() && ends.count() <= MAX_SEARCHES
}

impl<'a> Routes<'a> {
    pub fn find(
        router: &Router<'a>,
        map: &'a Map,
        ground: Option<&'a Ground>,
        [starts, ends]: [&'a Places; 2],
    ) -> Result<Self, Error> {
        let found = match (starts.all_cells(), ends.all_cells()) {
            (&[start], cells) if are_worth_a_search_each(ends) => Found::Each(
                cells.iter().map(|&end| router.route(start, end)).collect::<Result<_, _>>()?,
            ),
            (sources, _) => {
                let surface = router.cost_distance(sources, None)?;
                let cells =
                    (0..ends.count()).map(|end| ends.cheapest_cell(end, &surface)).collect();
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

    pub fn get(&self, end: usize) -> Result<Option<Route>, Error> {
        let solution = match &self.found {
            Found::Each(solutions) => solutions[end].clone(),
            Found::Surface(surface, cells) => surface.route(cells[end])?,
        };
        let owners = self.owners.get_or_init(|| {
            let pairs =
                Vec::from_iter(self.starts.all_cells().iter().copied().zip(self.starts.owners()));
            pairs.into_iter().rev().collect()
        });
        let Some(solution) = solution else { return Ok(None) };
        let Some(&start) = solution.path().next().and_then(|first| owners.get(&first)) else {
            return Ok(None);
        };
        let length =
            self.ground.map(|ground| self.lengths(ground, &solution).fold(0.0, |sum, it| sum + it));
        let heights: Option<Vec<_>> = solution.path().map(|cell| self.map.height(cell)).collect();
        let climb = |sign: f64| {
            Some(
                heights
                    .as_ref()?
                    .windows(2)
                    .fold(0.0, |sum, it| sum + (sign * (it[1] - it[0])).max(0.0)),
            )
        };
        Ok(Some(Route { start, end, solution, length, ascent: climb(1.0), descent: climb(-1.0) }))
    }

    /// That of each step.
    pub(crate) fn lengths(
        &self,
        ground: &Ground,
        solution: &Solution,
    ) -> impl Iterator<Item = f64> {
        let columns =
            if self.map.wraps() { self.map.grid().columns() as isize } else { isize::MAX };
        solution.path().zip(solution.path().skip(1)).map(move |(from, to)| {
            let right = to.column as isize - from.column as isize;
            let right =
                if right.abs() > columns / 2 { right - right.signum() * columns } else { right };
            ground.step_length(from, (to.row as isize - from.row as isize, right))
        })
    }

    /// The centres of a route's cells.
    pub(super) fn points(
        &self,
        route: &Route,
        coordinates: &Coordinates<'_>,
    ) -> anyhow::Result<Vec<Point>> {
        let centres = route
            .solution
            .path()
            .map(|cell| self.map.georeference.placement.unwrap_or_default().centre(cell));
        let convert = |centre| {
            coordinates
                .of_point(centre, 0.0)
                .with_context(|| format!("the point {centre} has no longitude and latitude"))
        };
        centres.map(convert).collect()
    }
}
