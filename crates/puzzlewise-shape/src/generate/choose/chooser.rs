//! What a walk through a shape asks for.

use crate::data::binary_tree;
use crate::syntax::{FieldId, GraphRules, Interval};

/// Makes every choice: at random, or in order.
pub trait Chooser {
    /// A number from 0 to `high`, where 0 is the simplest choice.
    fn up_to(&mut self, high: i128) -> i128;

    /// One of the `count` forms of an `either`.
    fn form(&mut self, count: usize, _: Context) -> usize {
        self.up_to(count as i128 - 1) as usize
    }

    /// A single value, or an unwritten length.
    fn single(&mut self, id: FieldId, range: Interval, context: Context) -> i128;

    /// The values of a list or a grid, which keep the field's rules.
    fn list(&mut self, id: FieldId, count: usize, range: Interval, context: Context) -> Vec<i128>;

    /// A value for each of `ranges`.
    fn placed(&mut self, id: FieldId, ranges: &[Interval], context: Context) -> Vec<i128> {
        ranges.iter().map(|&range| self.single(id, range, context)).collect()
    }

    /// The depths of a binary tree.
    fn binary_tree(&mut self, count: usize) -> Vec<usize> {
        binary_tree::grow(count, |nodes| self.up_to(nodes as i128 - 1) as usize)
    }

    /// Edges on vertices from 1.
    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]>;
}

/// A chooser whose sizes all grow with one scale.
pub trait Scalable: Chooser {
    /// A copy in which one turn can stand for all.
    fn for_estimate(&self, scale: i128) -> Self;

    /// Whether a larger scale would have given some size a larger value.
    fn can_grow(&self) -> bool;
}

/// The circumstances of a choice.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// How often the blocks around it have been drawn again.
    pub attempt: u32,
    pub is_in_repeat: bool,
    /// Whether a repeat around it compares its turns with `earlier`.
    pub is_paired: bool,
    /// How often the values to draw from have been doubled, for the sake of distinct turns.
    pub widenings: u32,
    /// The turn of the innermost repeat or graph, counted from 0, and how many turns that has.
    pub turn: (usize, usize),
    /// The turn of the repeat around that one.
    pub outer_turn: usize,
    /// Of the list or the grid that is being chosen.
    pub columns: usize,
}
