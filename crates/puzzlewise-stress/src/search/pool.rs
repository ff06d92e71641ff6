//! Small inputs that are worth changing a little, grouped by the kind of their answer.
//!
//! Every kind is chosen equally often. So an answer that random inputs seldom have, such as `YES`
//! where nearly all give `NO`, gets as many new inputs around it as a common one.

use std::collections::HashMap;

use puzzlewise_shape::{Data, Random};

/// Longer inputs are slow to run, and a small change to them seldom matters.
pub const MAX_POOLED_BYTES: usize = 1000;

/// A group keeps only its latest inputs, so that changes add up.
const INPUTS_A_GROUP: usize = 8;

/// A kind of answer, and a rough length of the input.
#[derive(PartialEq, Eq, Hash)]
pub struct Group(u64, u32);

impl Group {
    pub fn new(answer_kind: u64, input: &str) -> Self {
        Self(answer_kind, input.len().max(1).ilog2())
    }
}

#[derive(Clone)]
pub struct Pooled {
    pub data: Data,
    /// A hash of its answer.
    pub answer: u64,
}

#[derive(Default)]
pub struct Pool {
    /// Into `groups`.
    indices: HashMap<Group, usize>,
    groups: Vec<Vec<Pooled>>,
}

impl Pool {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn add(&mut self, input: Pooled, group: Group) {
        let index = *self.indices.entry(group).or_insert(self.groups.len());
        if index == self.groups.len() {
            self.groups.push(Vec::new());
        }
        let group = &mut self.groups[index];
        if group.len() == INPUTS_A_GROUP {
            group.remove(0);
        }
        group.push(input);
    }

    /// It must not be empty.
    pub fn pick(&self, random: &mut Random) -> &Pooled {
        let group = &self.groups[random.below(self.groups.len())];
        &group[random.below(group.len())]
    }
}
