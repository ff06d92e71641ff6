mod explain;
mod families;
mod options;
mod route;
mod teach;

use puzzlewise::min_cost_path::{self, Corners, Moves, Pricing};
use puzzlewise::{Cell, Number};

use super::prelude::*;
use crate::input::{GridRules, Raster};
use options::Options;
use route::Route;

pub struct MinCostPath {
    costs: Raster,
    start: Cell,
    end: Cell,
    moves: Moves,
    pricing: Pricing,
    corners: Corners,
}

impl Puzzle for MinCostPath {
    const ABOUT: &About = &About {
        id: "min-cost-path",
        summary: "Find the cheapest route across a grid of costs",
        statement: "Each cell of a grid has a cost. A route goes from the top-left cell to the \
            bottom-right cell. Each step goes up, down, left or right. You pay for every cell on \
            the route, including the first and the last. What is the lowest total cost? The \
            answer is -1 if walls block every route.",
        typed: "A grid of costs, each 0 or more, with # for a wall. Costs may be integers or \
            decimals.",
        judge_form: || "rows: 1..500, cols: 1..500\ncost[rows][cols]: 0..10^6".into(),
        judge: "Print the lowest total cost.",
        witness: "path: the cells of the route from its start, each as [row, column], counted \
            from 0.",
        limits: "At most 10^9 cells. Integer costs must be below 2^64, and their total is exact.",
        examples: &[
            Example::new("[[1, 9, 1], [1, 9, 1], [1, 1, 1]]", "5"),
            Example::new("1 # 1\n1 # 1\n1 3 1", "7").with(&[("end", "0,2"), ("moves", "8")]),
        ],
        judge_examples: &[("2 3\n1 2 3\n4 5 6\n", "12"), ("3 3\n1 9 1\n1 9 1\n1 1 1\n", "5")],
    };
    const FAMILIES: &[Family] = families::FAMILIES;
    const OTHER_RULES: &[(&str, &str)] =
        &[("moves", "right-down"), ("moves", "8"), ("pricing", "entered")];
    type Options = Options;
    type Solution = Option<Route>;

    fn grid_rules(options: &Options) -> Option<GridRules> {
        Some(options.rules())
    }

    fn read(typed: &mut Typed<'_>, options: Options) -> Result<Self, Diagnostic> {
        let costs = typed.grid(options.rules())?;
        if typed.has_empty_edge && options.start.or(options.end).is_some() {
            let cause = "the empty first row or column may or may not count";
            let help = "to use {} or {}, remove it, or fill it with `#` for walls";
            let help = Advice::new(help, ["start", "end"].map(Mention::Option));
            return Err(Diagnostic::new(cause).help(help));
        }
        Ok(Self::new(costs, &options))
    }

    fn read_judge(fields: &Fields<'_>, options: Options) -> Result<Self, Diagnostic> {
        Ok(Self::new(judge::grid(fields, options.rules())?, &options))
    }

    fn solve(&self) -> Result<Option<Route>, Error> {
        let ends = min_cost_path::Options::new().start(self.start).end(self.end);
        let options = ends.moves(self.moves).pricing(self.pricing).corners(self.corners);
        Ok(min_cost_path::solve(self.costs.grid(), &options)?.map(|found| Route::new(found, self)))
    }

    fn answer(solution: &Option<Route>) -> Answer {
        match solution.as_ref().map(Route::total) {
            Some(Number::Integer(total)) => Answer::whole(total.unsigned_abs()),
            Some(Number::Float(total)) => Answer::Decimal(total),
            None => Answer::None,
        }
    }

    fn witness(solution: &Option<Route>) -> impl Serialize {
        let cells = || solution.iter().flat_map(Route::path).map(|cell| [cell.row, cell.column]);
        object! { path: Streamed(cells) }
    }
}

impl MinCostPath {
    fn new(costs: Raster, options: &Options) -> Self {
        let corner = Cell::new(costs.grid().rows() - 1, costs.grid().columns() - 1);
        let (start, end) =
            (options.start.unwrap_or(Cell::new(0, 0)), options.end.unwrap_or(corner));
        let Options { moves, pricing, corners, .. } = *options;
        Self { costs, start, end, moves, pricing, corners }
    }

    fn has_diagonals(&self) -> bool {
        matches!(self.moves, Moves::Eight | Moves::Sixteen)
    }

    fn cost(&self, cell: Cell) -> Option<f64> {
        self.costs.grid().get(cell).map(Number::to_f64)
    }
}

/// The cells that the line of a step touches: its two ends, and for a knight's step two more.
fn touched(from: Cell, to: Cell) -> Vec<Cell> {
    let (row, column) = (from.row.midpoint(to.row), from.column.midpoint(to.column));
    match (from.row.abs_diff(to.row), from.column.abs_diff(to.column)) {
        (2, _) => vec![from, Cell::new(row, from.column), Cell::new(row, to.column), to],
        (_, 2) => vec![from, Cell::new(from.row, column), Cell::new(to.row, column), to],
        _ => vec![from, to],
    }
}
