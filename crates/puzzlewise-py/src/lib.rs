//! The Python package's functions. Each converts its arguments, and calls the library.

mod arguments;
mod grids;
mod interrupt;
mod kept;
mod result_class;
mod results;
mod router;
mod surface;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use puzzlewise::volleyball::DEFAULT_TARGET;
    use puzzlewise::{Board, polynomial::MODULUS};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    use crate::arguments::{
        Integer, List, Lists, MAX_PAWNS, Parsed, Points, Position, Set, Spacing, Walls,
        route_error, to_int, value_error,
    };
    use crate::grids::{BorrowedGrid, Purpose};
    use crate::interrupt::{interruptible, run_owned};
    #[pymodule_export]
    use crate::results::{
        Bishop, BoardCutting, ClosestTriplet, DifferenceGame, EqualSums, MaxCuts, MinCostPath,
        PalindromicTime, PawnDuel, PawnHunt, Polynomial, SurfaceArea, Volleyball,
    };
    use crate::router::{Rules, result};
    #[pymodule_export]
    use crate::{router::Router, surface::Surface};

    type Square = Parsed<puzzlewise::Square>;

    /// With fewer numbers or pawns than these, a solver ends within about 50 ms. It then needs no
    /// thread for Ctrl-C.
    const LONG_LIST: usize = 500_000;
    const MANY_PAWNS: usize = 12;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    fn solved<S, R: From<S>>(solution: Result<S, puzzlewise::Error>) -> PyResult<R> {
        solution.map(R::from).map_err(value_error)
    }

    fn board(size: Integer<u64>) -> PyResult<Board> {
        Board::new(size.0).map_err(value_error)
    }

    /// Count the squares that one bishop neither occupies nor attacks.
    ///
    /// >>> bishop("d4").answer
    /// 50
    #[pyfunction]
    #[pyo3(signature = (square, *, size = Integer(8)), text_signature = "(square, *, size=8)")]
    fn bishop(square: Square, size: Integer<u64>) -> PyResult<Bishop> {
        solved(puzzlewise::bishop::solve(square.0, board(size)?))
    }

    /// Find who wins, one pawn against another. White moves first; whoever cannot move loses.
    ///
    /// >>> pawn_duel("b2", "c3")
    /// PawnDuel(answer='White', reason='capture', moves=1)
    #[pyfunction]
    #[pyo3(signature = (white, black, *, size = Integer(8)), text_signature = "(white, black, *, size=8)")]
    fn pawn_duel(white: Square, black: Square, size: Integer<u64>) -> PyResult<PawnDuel> {
        solved(puzzlewise::pawn_duel::solve(white.0, black.0, board(size)?))
    }

    /// Find the fewest moves in which a king, queen, rook, bishop or knight captures every pawn.
    ///
    /// >>> pawn_hunt("knight", "b1", ["c3", "e4"])
    /// PawnHunt(answer=2, route=['b1', 'c3', 'e4'])
    #[pyfunction]
    #[pyo3(signature = (piece, start, pawns, *, size = Integer(8)), text_signature = "(piece, start, pawns, *, size=8)")]
    fn pawn_hunt(
        py: Python<'_>,
        piece: Parsed<puzzlewise::pawn_hunt::Piece>,
        start: Square,
        pawns: Set<Square, MAX_PAWNS>,
        size: Integer<u64>,
    ) -> PyResult<PawnHunt> {
        let (pawns, board) = (Vec::from_iter(pawns.0.iter().map(|pawn| pawn.0)), board(size)?);
        let is_long = pawns.len() >= MANY_PAWNS;
        solved(run_owned(py, is_long, move || {
            puzzlewise::pawn_hunt::solve(piece.0, start.0, &pawns, board)
        })?)
    }

    /// Tell whether we won, from points that are 1 for us and 0 for them: a string or a list.
    ///
    /// >>> volleyball("1011", target=3)
    /// Volleyball(answer='won', score=[3, 1], ignored=0)
    #[pyfunction]
    #[pyo3(signature = (points, *, target = Integer(DEFAULT_TARGET)), text_signature = "(points, *, target=15)")]
    fn volleyball(points: Points, target: Integer<u64>) -> PyResult<Volleyball> {
        solved(puzzlewise::volleyball::solve(&points.0, target.0))
    }

    /// Find who wins when P and Q take turns to add a missing difference to a set of numbers.
    ///
    /// >>> difference_game([8, 9, 10])
    /// DifferenceGame(answer='P', gcd=1, moves=7)
    #[pyfunction]
    fn difference_game(py: Python<'_>, numbers: Set<Integer<u64>>) -> PyResult<DifferenceGame> {
        let is_long = numbers.0.len() >= LONG_LIST;
        solved(run_owned(py, is_long, || puzzlewise::difference_game::solve(&numbers.values()))?)
    }

    /// Count the edges between cells that can be cut with the board still in one piece.
    ///
    /// >>> max_cuts(2, 4)
    /// MaxCuts(answer=3, edges=10, kept=7)
    #[pyfunction]
    fn max_cuts(rows: Integer<u64>, columns: Integer<u64>) -> PyResult<MaxCuts> {
        solved(puzzlewise::max_cuts::solve(rows.0, columns.0))
    }

    /// Evaluate (x^6 + x^2 + 9894845) mod 971, for an integer of any size.
    ///
    /// >>> polynomial(5)
    /// Polynomial(answer=469, terms=[89, 25, 355])
    #[pyfunction]
    fn polynomial(x: &Bound<'_, PyAny>) -> PyResult<Polynomial> {
        let remainder: u32 = to_int(x)?.rem(MODULUS)?.extract()?;
        Ok(Polynomial::from(puzzlewise::polynomial::solve(remainder)))
    }

    /// Find the least cost of cutting a board into squares, given the costs of its x and y lines.
    /// A line is paid for once for each piece that it crosses.
    ///
    /// >>> board_cutting([3, 2, 4, 2, 5], [5, 2, 3]).answer
    /// 65
    #[pyfunction]
    fn board_cutting(
        py: Python<'_>,
        xs: List<Integer<u64>>,
        ys: List<Integer<u64>>,
    ) -> PyResult<BoardCutting> {
        let is_long = xs.0.len() + ys.0.len() >= LONG_LIST;
        solved(run_owned(py, is_long, || {
            puzzlewise::board_cutting::solve(&xs.values(), &ys.values())
        })?)
    }

    /// Find the next time that reads the same backwards. With `wrap`, continue into the next day.
    ///
    /// >>> palindromic_time("22:22")
    /// PalindromicTime(answer='23:32', minutes=70)
    #[pyfunction]
    #[pyo3(signature = (time, *, wrap = false))]
    fn palindromic_time(time: Parsed<puzzlewise::Time>, wrap: bool) -> PalindromicTime {
        use puzzlewise::palindromic_time::{solve, solve_wrapping};
        PalindromicTime::from(if wrap { Some(solve_wrapping(time.0)) } else { solve(time.0) })
    }

    /// Measure the surface, bottom included, of towers of unit cubes with these heights.
    ///
    /// >>> surface_area([[1, 4, 5], [3, 3, 4], [1, 3, 5]])
    /// SurfaceArea(answer=72, top=9, bottom=9, sides=54)
    #[pyfunction]
    fn surface_area(grid: &Bound<'_, PyAny>) -> PyResult<SurfaceArea> {
        let (py, grid) = (grid.py(), BorrowedGrid::new(grid, Walls::NONE, Purpose::Towers)?);
        solved(interruptible(py, || puzzlewise::surface_area::solve(grid.grid()))?)
    }

    /// Find every sum at which a list splits into two or more consecutive parts of that sum.
    ///
    /// >>> equal_sums([2, 4, 2, 2, 2, 4, 2, 6]).answer
    /// [6, 8, 12]
    #[pyfunction]
    fn equal_sums(py: Python<'_>, numbers: List<Integer<i64>>) -> PyResult<EqualSums> {
        let is_long = numbers.0.len() >= LONG_LIST;
        solved(run_owned(py, is_long, || puzzlewise::equal_sums::solve(&numbers.values()))?)
    }

    /// Pick a number from each of two or more lists, so that the largest minus the smallest is least.
    ///
    /// >>> closest_triplet([2, 5, 6, 9, 11], [7, 10, 16], [3, 4, 7, 7]).answer
    /// 1
    #[pyfunction]
    #[pyo3(signature = (*lists))]
    fn closest_triplet(py: Python<'_>, lists: Lists) -> PyResult<ClosestTriplet> {
        let is_long = lists.0.iter().map(Vec::len).sum::<usize>() >= LONG_LIST;
        solved(run_owned(py, is_long, move || puzzlewise::closest_triplet::solve(&lists.0))?)
    }

    /// Find a cheapest route across a grid of costs from 0 up.
    ///
    /// grid: nested lists, or an array of shape (H, W) or (1, H, W). A contiguous array of
    ///     integers, float32 or float64 is not copied. Cells that are inf, nan or masked are
    ///     walls.
    /// start, end: (row, column), from 0. The end defaults to the bottom right.
    /// moves: 4, 8, 16 or "right-down". 16 adds the knight's steps, and needs pricing="distance".
    /// pricing: "cells" pays for every cell, both ends included; "entered" leaves out the start;
    ///     "distance" pays each step's length times the mean of its two cells.
    /// wall: cells with this value, or with one of these values, are walls too.
    /// corners: a diagonal step may pass beside one wall ("cut"), between two ("squeeze"),
    ///     or beside none ("avoid").
    /// spacing: the distance between rows, then between columns. It needs pricing="distance".
    ///
    /// The answer is an exact int, or a float if the grid holds floats or is priced by distance.
    /// It is None if there is no route. Other threads run during the search, and must leave the
    /// grid unchanged.
    ///
    /// >>> route = min_cost_path([[1, 9], [2, 3]])
    /// >>> route.answer, route.path.tolist()
    /// (6, [[0, 0], [1, 0], [1, 1]])
    #[pyfunction]
    #[pyo3(
        signature = (grid, start = Position::TOP_LEFT, end = None, moves = None, pricing = "cells", wall = Walls::NONE, corners = "cut", spacing = Spacing::ONE),
        text_signature = "(grid, start=(0, 0), end=None, moves=4, pricing='cells', wall=None, corners='cut', spacing=(1, 1))"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn min_cost_path<'py>(
        grid: &Bound<'py, PyAny>,
        start: Position,
        end: Option<Position>,
        moves: Option<&Bound<'py, PyAny>>,
        pricing: &str,
        wall: Walls,
        corners: &str,
        spacing: Spacing,
    ) -> PyResult<MinCostPath> {
        let py = grid.py();
        let (grid, options) =
            Rules { moves, pricing, wall, corners, spacing }.apply(grid, false)?;
        let (layout, mut options) = (grid.layout, options.start(grid.layout.cell(start.0)));
        if let Some(end) = end {
            options = options.end(layout.cell(end.0));
        }
        let solve = || puzzlewise::min_cost_path::solve(grid.grid(), &options);
        match interruptible(py, solve)?.map_err(|error| layout.error(error)) {
            // The caller may not know that the ends have defaults.
            Err(error @ puzzlewise::Error::EndOnWall { .. }) => Err(PyValueError::new_err(
                format!("{error}; choose open cells with start= and end="),
            )),
            route => Ok(result(route.map_err(route_error)?, layout)),
        }
    }
}
