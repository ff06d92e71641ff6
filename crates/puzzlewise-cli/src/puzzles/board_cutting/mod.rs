mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::board_cutting::{self, Axis, Cut, Solution};
use serde::Serialize;

use super::answer::{Streamed, object};
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::{ListRules, Typed, judge};
use crate::shape::Fields;
use crate::text::Fault;

pub struct BoardCutting {
    x: Vec<u64>,
    y: Vec<u64>,
}

impl Puzzle for BoardCutting {
    const ABOUT: &About = &About {
        id: "board-cutting",
        summary: "Break a board into unit squares at the least cost",
        statement: "A board is to be broken into unit squares along its x lines and y lines. Each \
            line has a cost, paid once for every piece that it crosses when it is cut. What is the \
            least total?",
        typed: "Two lists of costs from 0: the x lines, then the y lines. Either may be empty: [].",
        judge: "An m x n board. Print the least total, with no modulus.",
        witness: "cuts, in order: {axis, index, pieces}. The index counts from 0 in the list as given.",
        limits: "10^8 costs in a list, each below 2^64. The total has 128 bits.",
        examples: &[(&["[3, 2, 4, 2, 5]", "[5, 2, 3]"], "65"), (&["[]", "[4, 1]"], "5")],
        judge_examples: &[("6 4\n3 2 4 2 5\n5 2 3\n", "65"), ("2 2\n2\n1\n", "4")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "m: 2..10^5, n: 2..10^5\nx[m-1]: 0..10^6\ny[n-1]: 0..10^6".into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        let rules = ListRules { usual: 2, any_number: false, are_lines: true };
        let mut lists = typed.lists(rules)?.into_iter();
        Ok(Self { x: lists.next().unwrap_or_default(), y: lists.next().unwrap_or_default() })
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { x: judge::list(fields, "x")?, y: judge::list(fields, "y")? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        board_cutting::solve(&self.x, &self.y)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.total())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        let describe = |cut: Cut| {
            let axis = if cut.axis == Axis::X { "x" } else { "y" };
            object! { axis: axis, index: cut.index, pieces: cut.pieces }
        };
        object! { cuts: Streamed(move || solution.cuts().map(describe)) }
    }
}
