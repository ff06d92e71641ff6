mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::difference_game::{self, Solution};
use serde::Serialize;

use super::answer::object;
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::{Typed, judge};
use crate::shape::Fields;
use crate::text::Fault;

pub struct DifferenceGame {
    numbers: Vec<u64>,
}

impl Puzzle for DifferenceGame {
    const ABOUT: &About = &About {
        id: "difference-game",
        summary: "Find who wins a game of adding differences to a set",
        statement: "A set holds distinct positive integers. P and Q take turns, P first. A move adds \
            the difference of two numbers of the set, if it is not yet there. Whoever cannot move \
            loses. Who wins?",
        typed: "One list of distinct positive integers.",
        judge: "Print P or Q.",
        witness: "gcd: of the numbers. moves: how many every game lasts.",
        limits: "10^8 numbers, each below 2^64.",
        examples: &[(&["8", "9", "10"], "P"), (&["[5, 6, 7]"], "Q")],
        judge_examples: &[("3\n8 9 10\n", "P"), ("3\n5 6 7\n", "Q")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "n: 1..10^5\na[n]: 1..10^18 distinct".into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { numbers: typed.list()? })
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { numbers: judge::list(fields, "a")? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        difference_game::solve(&self.numbers)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::word(solution.winner())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { gcd: solution.gcd(), moves: solution.moves() }
    }
}
