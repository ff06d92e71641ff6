mod explain;

use puzzlewise::Error;
use puzzlewise::max_cuts::{self, Solution};
use serde::Serialize;

use super::answer::object;
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::{Fault, Token};

pub struct MaxCuts {
    rows: u64,
    columns: u64,
}

impl Puzzle for MaxCuts {
    const ABOUT: &About = &About {
        id: "max-cuts",
        summary: "Make the most cuts that leave a board in one piece",
        statement: "A cut severs the edge between two neighbouring cells of a board. How many cuts \
            can be made with the board still in one piece?",
        typed: "The rows and the columns: 2 4 or 2x4.",
        judge: "Print the number of cuts.",
        witness: "edges: all the inner edges. kept: those left uncut.",
        limits: "Sides below 2^64, and fewer than 2^128 edges.",
        examples: &[(&["2", "4"], "3"), (&["6x8"], "35")],
        judge_examples: &[("2 4\n", "3"), ("6 8\n", "35")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "rows: 1..10^9, cols: 1..10^9".into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        let words = typed.words()?;
        let parts = words.iter().flat_map(|word| {
            word.token.text.split(['x', 'X', '×', '*']).map(|part| word.token.part(part))
        });
        let sides =
            parts.filter(|part| !part.text.is_empty() && !part.text.eq_ignore_ascii_case("by"));
        match sides.collect::<Vec<_>>()[..] {
            [rows, columns] => Self::new(rows, columns),
            _ => Err(typed.expected("the rows and the columns, such as 2 4 or 2x4")),
        }
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        Self::new(fields.token("rows"), fields.token("cols"))
    }

    fn solve(&self) -> Result<Solution, Error> {
        max_cuts::solve(self.rows, self.columns)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.max_cuts())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { edges: solution.edges(), kept: solution.kept() }
    }
}

impl MaxCuts {
    fn new(rows: Token<'_>, columns: Token<'_>) -> Result<Self, Fault> {
        let side = |token: Token<'_>| match token.integer() {
            Ok(side @ 1..) => Ok(side),
            _ => Err(token.expected("an integer from 1 to 2^64 - 1")),
        };
        Ok(Self { rows: side(rows)?, columns: side(columns)? })
    }
}

impl super::Traps for MaxCuts {}
