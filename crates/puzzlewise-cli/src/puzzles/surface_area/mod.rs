mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::surface_area::{self, Solution};
use serde::Serialize;

use super::answer::object;
use super::options::DigitOptions;
use super::{About, Answer, Puzzle};
use crate::input::{CellRules, GridRules, Raster, Typed, judge};
use crate::shape::Fields;
use crate::text::Fault;

pub struct SurfaceArea {
    heights: Raster,
}

impl Puzzle for SurfaceArea {
    const ABOUT: &About = &About {
        id: "surface-area",
        summary: "Measure the surface of towers of unit cubes",
        statement: "On each cell of a grid stands a tower of unit cubes, perhaps of none. What is \
            the surface area of the whole figure, its bottom included?",
        typed: "A grid of heights from 0. A file may be text, CSV, NumPy .npy or ESRI ASCII .asc.",
        judge: "Print the area.",
        witness: "top, bottom and sides: the faces that look each way.",
        limits: "10^9 cells, each below 2^64. The area has 128 bits.",
        examples: &[
            (&["[[1, 4, 5], [3, 3, 4], [1, 3, 5]]"], "72"),
            (&["111", "101", "111", "--digits"], "32"),
        ],
        judge_examples: &[("3 3\n1 4 5\n3 3 4\n1 3 5\n", "72"), ("1 1\n0\n", "0")],
    };
    type Options = DigitOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "rows: 1..500, cols: 1..500\nheight[rows][cols]: 0..10^6".into()
    }

    fn grid_rules(options: &DigitOptions) -> Option<GridRules> {
        Some(rules(options))
    }

    fn read(typed: &mut Typed<'_>, options: DigitOptions) -> Result<Self, Fault> {
        Ok(Self { heights: typed.grid(rules(&options))? })
    }

    fn read_judge(fields: &Fields<'_>, options: DigitOptions) -> Result<Self, Fault> {
        Ok(Self { heights: judge::grid(fields, rules(&options))? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        surface_area::solve(self.heights.grid())
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.area())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { top: solution.top(), bottom: solution.bottom(), sides: solution.sides() }
    }
}

fn rules(options: &DigitOptions) -> GridRules {
    GridRules { cells: CellRules::Heights, digits: options.digits }
}
