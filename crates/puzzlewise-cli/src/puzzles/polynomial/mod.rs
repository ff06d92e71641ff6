mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::polynomial::{self, Solution};
use serde::Serialize;

use super::answer::object;
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::Fault;

pub struct Polynomial {
    /// Digits, perhaps after a minus.
    x: String,
}

impl Puzzle for Polynomial {
    const ABOUT: &About = &About {
        id: "polynomial",
        summary: "Evaluate (x^6 + x^2 + 9894845) mod 971",
        statement: "Given an integer x, what is (x^6 + x^2 + 9894845) mod 971?",
        typed: "One integer of any length. It may be negative.",
        judge: "Print the value, from 0 to 970.",
        witness: "terms: [x^6, x^2, 9894845], each mod 971.",
        limits: "None on the length of x. Written as 1e9, it may have an exponent of up to 10^6.",
        examples: &[(&["5"], "469"), (&["-654654"], "450")],
        judge_examples: &[("5\n", "469")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "x: 0..10^18".into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { x: typed.word("one integer")?.digits()? })
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { x: fields.token("x").digits()? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        polynomial::solve_decimal(&self.x)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.value())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { terms: solution.terms() }
    }
}
