mod explain;
mod traps;

use clap::Args;
use puzzlewise::min_cost_path::{self, Moves, Pricing, Solution};
use puzzlewise::{Cell, Error, Number};
use serde::Serialize;

use super::answer::{Streamed, object};
use super::options::{self, DigitOptions};
use super::{About, Answer, Puzzle};
use crate::input::{self, CellRules, GridRules, Raster, Typed, judge};
use crate::shape::Fields;
use crate::text::{Fault, Numeral};

pub struct MinCostPath {
    costs: Raster,
    start: Cell,
    end: Cell,
    moves: Moves,
    pricing: Pricing,
}

#[derive(Args)]
pub struct Options {
    /// The first cell, counted from 0 [default: top left]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    start: Option<Cell>,

    /// The last cell, counted from 0 [default: bottom right]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    end: Option<Cell>,

    /// The steps allowed. With 8, a diagonal may pass between two walls
    #[arg(long, value_name = "4|8|right-down", default_value_t)]
    moves: Moves,

    /// Pay for every cell, for every cell but the start, or for each step's length (1 or √2) times
    /// the mean of its two cells
    #[arg(long, value_name = "cells|entered|distance", default_value_t)]
    pricing: Pricing,

    /// Cells with this value are walls, as are #, inf, nan and a file's no-data value
    #[arg(long, value_name = "VALUE", value_parser = wall)]
    wall: Option<Numeral>,

    #[command(flatten)]
    reading: DigitOptions,
}

impl Puzzle for MinCostPath {
    const ABOUT: &About = &About {
        id: "min-cost-path",
        summary: "Find the cheapest route across a grid of costs",
        statement: "What is the cheapest route from the top-left to the bottom-right cell of a grid \
            of costs? It moves up, down, left or right, and pays for every cell that it visits, \
            both ends included. The answer is -1 if walls bar every route.",
        typed: "A grid of costs from 0, whole or decimal, with # for a wall. A file may be text, \
            CSV, NumPy .npy or ESRI ASCII .asc.",
        judge: "Print the least total.",
        witness: "path: the cells as [row, column] from 0, the start first.",
        limits: "10^9 cells. Integer costs are below 2^64, and their total is exact.",
        examples: &[
            (&["[[1, 9, 1], [1, 9, 1], [1, 1, 1]]"], "5"),
            (&["1 # 1", "1 # 1", "1 3 1", "--end", "0,2", "--moves", "8"], "7"),
        ],
        judge_examples: &[("2 3\n1 2 3\n4 5 6\n", "12"), ("3 3\n1 9 1\n1 9 1\n1 1 1\n", "5")],
    };
    type Options = Options;
    type Solution = Option<Solution>;

    fn judge_form() -> String {
        "rows: 1..500, cols: 1..500\ncost[rows][cols]: 0..10^6".into()
    }

    fn grid_rules(options: &Options) -> Option<GridRules> {
        Some(options.rules())
    }

    fn read(typed: &mut Typed<'_>, options: Options) -> Result<Self, Fault> {
        Ok(Self::new(typed.grid(options.rules())?, &options))
    }

    fn read_judge(fields: &Fields<'_>, options: Options) -> Result<Self, Fault> {
        Ok(Self::new(judge::grid(fields, options.rules())?, &options))
    }

    fn solve(&self) -> Result<Option<Solution>, Error> {
        let ends = min_cost_path::Options::new().start(self.start).end(self.end);
        min_cost_path::solve(self.costs.grid(), &ends.moves(self.moves).pricing(self.pricing))
    }

    fn answer(solution: &Option<Solution>) -> Answer {
        match solution.as_ref().map(Solution::total) {
            Some(Number::Integer(total)) => Answer::whole(total.unsigned_abs()),
            Some(Number::Float(total)) => Answer::Decimal(total),
            None => Answer::None,
        }
    }

    fn witness(solution: &Option<Solution>) -> impl Serialize {
        let cells = || solution.iter().flat_map(Solution::path).map(|cell| [cell.row, cell.column]);
        object! { path: Streamed(cells) }
    }
}

impl Options {
    fn rules(&self) -> GridRules {
        GridRules { cells: CellRules::Costs { wall: self.wall }, digits: self.reading.digits }
    }
}

impl MinCostPath {
    fn new(costs: Raster, options: &Options) -> Self {
        let corner = Cell::new(costs.grid().rows() - 1, costs.grid().columns() - 1);
        let (start, end) =
            (options.start.unwrap_or(Cell::new(0, 0)), options.end.unwrap_or(corner));
        Self { costs, start, end, moves: options.moves, pricing: options.pricing }
    }
}

fn cell(text: &str) -> Result<Cell, String> {
    let index = |part| options::whole(part).ok().and_then(|index| usize::try_from(index).ok());
    let parts = text.trim_matches([' ', '[', ']', '(', ')']).split_once([',', ' ']);
    let cell = parts.and_then(|(row, column)| Some(Cell::new(index(row)?, index(column)?)));
    cell.ok_or_else(|| "expected a row and a column from 0, such as 2,3".into())
}

fn wall(text: &str) -> Result<Numeral, String> {
    let already_a_wall = input::is_wall(text.trim()).then_some(Numeral::Huge(f64::NAN));
    input::parse_cost(text.trim()).or(already_a_wall).ok_or_else(|| "expected a number".into())
}
