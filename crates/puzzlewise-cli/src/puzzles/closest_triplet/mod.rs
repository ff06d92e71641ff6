mod explain;
mod traps;

use puzzlewise::Error;
use puzzlewise::closest_triplet::{self, Solution};
use serde::Serialize;

use super::answer::object;
use super::options::NoOptions;
use super::{About, Answer, Puzzle};
use crate::input::{ListRules, Typed, judge};
use crate::shape::Fields;
use crate::text::Fault;

pub struct ClosestTriplet {
    lists: Vec<Vec<i64>>,
}

impl Puzzle for ClosestTriplet {
    const ABOUT: &About = &About {
        id: "closest-triplet",
        summary: "Pick one number from each list, as close together as can be",
        statement: "Pick one number from each of three lists. How small can the largest pick minus \
            the smallest be?",
        typed: "Two or more lists of integers, sorted or not. None may be empty.",
        judge: "Print the least difference.",
        witness: "values: the picks. indices: their places, from 0, in the lists as given.",
        limits: "10^8 numbers in a list, each from -2^63 to 2^63 - 1.",
        examples: &[
            (&["[2, 5, 6, 9, 11]", "[7, 10, 16]", "[3, 4, 7, 7]"], "1"),
            (&["9 -4", "0 20"], "4"),
        ],
        judge_examples: &[("5 3 4\n2 5 6 9 11\n7 10 16\n3 4 7 7\n", "1")],
    };
    type Options = NoOptions;
    type Solution = Solution;

    fn judge_form() -> String {
        "la: 1..10^5, lb: 1..10^5, lc: 1..10^5\n\
         a[la]: -2*10^9..2*10^9 sorted\n\
         b[lb]: -2*10^9..2*10^9 sorted\n\
         c[lc]: -2*10^9..2*10^9 sorted"
            .into()
    }

    fn read(typed: &mut Typed<'_>, _: NoOptions) -> Result<Self, Fault> {
        Ok(Self { lists: typed.lists(ListRules { usual: 3, any_number: true, are_lines: false })? })
    }

    fn read_judge(fields: &Fields<'_>, _: NoOptions) -> Result<Self, Fault> {
        let lists = ["a", "b", "c"].into_iter().map(|name| judge::list(fields, name));
        Ok(Self { lists: lists.collect::<Result<_, _>>()? })
    }

    fn solve(&self) -> Result<Solution, Error> {
        closest_triplet::solve(&self.lists)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::whole(solution.range())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { values: solution.values(), indices: solution.indices() }
    }
}
