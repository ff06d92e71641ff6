mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::equal_sums::{self, Solution};
use serde::Serialize;

use super::answer::{Streamed, object};
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::{Typed, judge};
use crate::shape::Fields;
use crate::text::Fault;

pub struct EqualSums {
    numbers: Vec<i64>,
}

impl Puzzle for EqualSums {
    const ABOUT: &About = &About {
        id: "equal-sums",
        summary: "Find the sums at which a list splits into equal parts",
        statement: "For which sums s does a list split into two or more consecutive, non-empty parts \
            that each add up to s? The whole list does not count as a split. The answer is -1 if \
            there is no such sum.",
        typed: "One list of integers. Zeros and negative numbers are allowed.",
        judge: "Print the sums in ascending order with spaces between them, or -1.",
        witness: "splits: {sum, ends}, where ends holds the index just past each part.",
        limits: "10^8 numbers, each from -2^63 to 2^63 - 1.",
        examples: &[(&["[2, 4, 2, 2, 2, 4, 2, 6]"], "[6, 8, 12]"), (&["2", "-1", "2"], "-1")],
        judge_examples: &[("8\n2 4 2 2 2 4 2 6\n", "6 8 12"), ("4\n1 2 4 8\n", "-1")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "n: 1..10^5\na[n]: 0..10^9".into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { numbers: typed.list()? })
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { numbers: judge::list(fields, "a")? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        equal_sums::solve(&self.numbers)
    }

    fn answer(solution: &Solution) -> Answer {
        if solution.sums().len() == 0 {
            Answer::None
        } else {
            Answer::List(solution.sums().collect())
        }
    }

    fn witness(solution: &Solution) -> impl Serialize {
        let splits = || {
            solution
                .splits()
                .map(|split| object! { sum: split.sum(), ends: Streamed(move || split.ends()) })
        };
        object! { splits: Streamed(splits) }
    }
}
