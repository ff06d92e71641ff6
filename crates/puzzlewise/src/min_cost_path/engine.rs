//! Choosing the engine: the search that suits the grid. One that declines hands over to the next.

use super::graph::{Graph, Path, SourceCell};
use super::memory::Numbers;
use super::stop::Stop;
use super::survey::Survey;
use super::tiles::{self, Budget};
use super::vectors::SIDE;
use super::{Moves, Router, buckets, jumps, plain, pocket, right_down};
use crate::progress::Progress;
use crate::{Error, Grid};

/// On a smaller grid, the plain search finishes before a fast engine is ready to start.
const MIN_CELLS: usize = 256;

/// Ends this many rows or columns apart are near each other.
const NEAR: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Engine {
    RightDown,
    Jumps,
    /// The tiles, for less time than the buckets need to copy the grid.
    FewTiles,
    Tiles,
    Buckets,
    Plain,
}

/// Memory that one query leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    tiles: tiles::Scratch,
    jumps: jumps::Scratch,
}

/// Whether jump point search applies. It must be able to tell a diagonal from the other steps.
fn can_jump(graph: &Graph<'_>, survey: &Survey) -> bool {
    let is_about_square = (1e-3..1e3).contains(&(graph.lengths[0] / graph.lengths[1]));
    graph.is_simple()
        && graph.moves == Moves::Eight
        && !graph.prices_cells()
        && is_about_square
        && survey.is_uniform()
        && !survey.walls.is_empty()
        && !is_thin(graph.grid)
        && jumps::Map::fits(graph.grid.rows(), graph.grid.columns())
}

pub(super) fn route(
    router: &Router<'_>,
    ends: [usize; 2],
    progress: &mut Progress<'_>,
) -> Result<Option<Path>, Error> {
    let walls = &router.survey.walls;
    if !walls.is_empty()
        && !router.graph.wraps
        && pocket::shuts_out(&router.simplified, walls, ends)
    {
        return Ok(None);
    }
    router.with_scratch(|scratch| {
        for engine in choose(router, ends) {
            match engine.route(router, ends, scratch, progress) {
                Err(Stop::Declined) => progress.restart(),
                result => return result.map_err(|_| Error::Interrupted),
            }
        }
        unreachable!("the plain search never declines")
    })
}

/// The engines to try, in order.
pub(super) fn choose(router: &Router<'_>, ends: [usize; 2]) -> impl Iterator<Item = Engine> {
    let (graph, survey) = (&router.simplified, &router.survey);
    let [start, end] = ends.map(|index| graph.cell(index));
    let is_near = start.row.abs_diff(end.row).max(start.column.abs_diff(end.column)) <= NEAR;
    let (is_large, has_buckets) = (is_large(graph.grid), buckets::may_accept(graph, survey));
    let is_maze = is_large && has_buckets && survey.walls.look_like_a_maze();
    let engines = [
        (Engine::RightDown, is_large && graph.moves == Moves::RightDown && graph.prices_cells()),
        (Engine::Jumps, can_jump(graph, survey)),
        (Engine::FewTiles, is_maze && is_near),
        (Engine::Buckets, is_maze),
        (Engine::Tiles, is_large),
        (Engine::Buckets, is_large && has_buckets && !is_maze),
        (Engine::Plain, true),
    ];
    engines.into_iter().filter_map(|(engine, suits)| suits.then_some(engine))
}

impl Engine {
    pub fn route(
        self,
        router: &Router<'_>,
        ends: [usize; 2],
        scratch: &mut Scratch,
        progress: &mut Progress<'_>,
    ) -> Result<Option<Path>, Stop> {
        let (graph, survey) = (&router.simplified, &router.survey);
        let cells = graph.grid.cell_count();
        let mut tiles =
            |budget| tiles::route(graph, survey, ends, &mut scratch.tiles, budget, progress);
        match self {
            Self::RightDown => right_down::route(graph, survey, ends, progress),
            Self::Jumps => {
                let map = router.jump_map.get_or_init(|| jumps::Map::new(graph, &survey.walls));
                jumps::route(graph, map, ends, &mut scratch.jumps, progress)
            }
            Self::FewTiles => tiles(Budget::before_buckets(cells)),
            Self::Tiles => tiles(Budget::new(cells)),
            // Other engines soon run out of cells in a pocket, but this one first copies the grid.
            Self::Buckets
                if !graph.wraps && pocket::shuts_out(graph, &survey.walls, [ends[1], ends[0]]) =>
            {
                Ok(None)
            }
            Self::Buckets => buckets::route(graph, survey, ends, progress),
            Self::Plain => Ok(plain::route(graph, ends, progress)?),
        }
    }
}

pub(super) fn surface(
    graph: &Graph<'_>,
    survey: &Survey,
    sources: &[SourceCell],
    limit: f64,
) -> Result<Numbers<f64>, Error> {
    let grid = graph.grid;
    let (mut totals, progress) =
        (Numbers::try_zeros(grid.cell_count())?, &mut grid.start_progress());
    if is_large(grid) && survey.rules_out_overflow(limit) {
        let budget = Budget::new(grid.cell_count());
        match tiles::surface(graph, sources, limit, &mut totals, budget, progress) {
            Err(Stop::Declined) => progress.restart(),
            result => return result.map(|()| totals).map_err(|_| Error::Interrupted),
        }
    }
    plain::surface(graph, sources, limit, &mut totals, progress).map(|()| totals)
}

fn is_large(grid: Grid<'_>) -> bool {
    grid.cell_count() >= MIN_CELLS && !is_thin(grid)
}

/// Most of each tile, or of each word of bits, would be empty.
fn is_thin(grid: Grid<'_>) -> bool {
    grid.rows().min(grid.columns()) < SIDE / 2
}
