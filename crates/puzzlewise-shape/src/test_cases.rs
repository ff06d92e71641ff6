//! An input that holds several test cases.

use crate::data::{Case, Data, Node};
use crate::syntax::{Item, Shape};

/// Whether a count with this name, alone above its repeat, is taken for the number of test cases.
pub fn names_test_cases(name: &str) -> bool {
    ["t", "tt", "tc", "tests", "cases", "testcases"]
        .contains(&&*name.to_lowercase().replace('_', ""))
}

impl Shape {
    /// Each test case of `data` as an input of its own, if it has from two to `most`.
    pub fn test_cases(&self, data: &Data, most: usize) -> Option<Vec<Case>> {
        let places = Vec::from_iter((0..self.body.len()).filter(|&at| !self.body[at].is_rule()));
        let [first, second] = places[..] else { return None };
        let (Item::Field(count), Item::Repeat(repeat), Node::Repeat(turns)) =
            (&self.body[first], &self.body[second], &data.0[second])
        else {
            return None;
        };
        let has_tests = repeat.turns.high.as_field() == Some(*count)
            && names_test_cases(&self.fields[*count].name)
            && (2..=most).contains(&turns.len());
        let alone = |turn: &Vec<Node>| {
            let mut block = vec![Node::Nothing; self.body.len()];
            (block[first], block[second]) = (Node::One(1), Node::Repeat(vec![turn.clone()]));
            Some(self.case(self.checked(Data(block)).ok()?))
        };
        has_tests.then(|| turns.iter().map(alone).collect())?
    }
}
