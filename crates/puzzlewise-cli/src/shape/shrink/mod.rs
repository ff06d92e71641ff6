//! Making a failing input smaller, by its structure, for as long as it still fails.

mod cut;
mod values;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use super::data::{Block, Data, Node, Size};
use super::syntax::{FieldId, Item, Shape};

/// Says whether an input still fails.
type Test<'a> = dyn FnMut(&str) -> bool + 'a;

struct Shrinker<'a, 't> {
    shape: &'a Shape,
    best: Data,
    rank: Rank,
    test: &'a mut Test<'t>,
    is_over: &'a dyn Fn() -> bool,
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// Smaller is better: by size, and then by the values' distance from 0.
type Rank = (Size, u128);

impl Shape {
    /// `test` is given valid inputs only, each smaller than the last that failed.
    pub fn shrink(&self, failing: Data, test: &mut Test<'_>, is_over: &dyn Fn() -> bool) {
        let (mut best, hasher) = (failing, RandomState::new());
        let rank = rank(self, &self.write(&best), &mut best);
        let _ = Shrinker { shape: self, best, rank, test, is_over, tried: HashSet::new(), hasher }
            .run();
    }
}

impl Shrinker<'_, '_> {
    /// Cheap passes come first, and a dear one is tried only when those are stuck.
    fn run(&mut self) -> ControlFlow<()> {
        let passes = [
            Self::cut_runs,
            Self::lower_together,
            Self::lower_each,
            Self::cut_cleverly,
            Self::bisect_each,
        ];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            let before = self.rank;
            pass(self)?;
            next = if self.rank < before && next > 0 { 0 } else { next + 1 };
        }
        ControlFlow::Continue(())
    }

    /// Keeps the best input with `edit` made, if that mends to a smaller one that fails.
    fn attempt(&mut self, edit: impl FnOnce(&mut Data)) -> ControlFlow<(), bool> {
        if (self.is_over)() {
            return ControlFlow::Break(());
        }
        let mut draft = self.best.clone();
        edit(&mut draft);
        let Some(mut data) = self.shape.mend(draft) else { return ControlFlow::Continue(false) };
        let text = self.shape.write(&data);
        let rank = rank(self.shape, &text, &mut data);
        let fails = rank < self.rank
            && self.tried.insert(self.hasher.hash_one(&text))
            && (self.test)(&text);
        if fails {
            (self.best, self.rank) = (data, rank);
        }
        ControlFlow::Continue(fails)
    }
}

fn rank(shape: &Shape, text: &str, data: &mut Data) -> Rank {
    let mut distance = 0_u128;
    each_field(&shape.body, &mut data.0, &mut |_, node| {
        let of_value = |value: &i128| 2 * value.unsigned_abs() + u128::from(*value < 0);
        distance = node.values().iter().map(of_value).fold(distance, u128::saturating_add);
    });
    (Size::of(text), distance)
}

/// Visits every node in the order of the text, with its block and what follows it there.
fn each_node(items: &[Item], block: &mut [Node], visit: &mut dyn FnMut(&[Item], &mut [Node])) {
    for index in 0..block.len() {
        visit(&items[index..], &mut block[index..]);
        let mut inner = |items: &[Item], block: &mut Block| each_node(items, block, visit);
        match (&items[index], &mut block[index]) {
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                turns.iter_mut().for_each(|turn| inner(&repeat.body, turn))
            }
            (Item::Either(forms), Node::Choice(form, block)) => inner(&forms[*form], block),
            (Item::Edges(graph), Node::Edges(edges)) => {
                edges.iter_mut().for_each(|edge| inner(&graph.body, &mut edge.fields))
            }
            _ => {}
        }
    }
}

fn each_field(items: &[Item], block: &mut [Node], visit: &mut dyn FnMut(FieldId, &mut Node)) {
    each_node(items, block, &mut |items, nodes| {
        if let Item::Field(id) = items[0] {
            visit(id, &mut nodes[0]);
        }
    });
}
