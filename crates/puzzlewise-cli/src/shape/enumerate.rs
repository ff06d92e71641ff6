//! Every input of a shape, plainest first.
//!
//! An input is a sequence of choices, each ranked from 0, the plainest. Inputs come in order of
//! the sum of their ranks, so a longer list and a larger value take turns, and none is put off for
//! ever. That order is a breadth-first walk, in which a child raises one rank: the last that is not
//! 0, or a later one.

use std::collections::VecDeque;

use super::build::{Builder, Chooser, TOO_LARGE, TOO_SLOW};
use super::data::Data;
use super::graph::{self, Backbone};
use super::random::Urn;
use super::scope::{Range, simplest};
use super::syntax::{FieldId, GraphRules, Shape};

/// Larger inputs are left to the random families.
const MOST_VALUES: usize = 400;
const MOST_WAITING: usize = 100_000;

/// How many sequences in a row may be stuck before the walk ends.
const MOST_STUCK: usize = 20_000;

pub struct Enumeration<'a> {
    shape: &'a Shape,
    /// The ranks that are not 0, each after its place in the sequence.
    waiting: VecDeque<Vec<(usize, i128)>>,
    has_gaps: bool,
}

impl<'a> Enumeration<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, waiting: [Vec::new()].into(), has_gaps: false }
    }

    /// Whether every valid input has now been given.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty() && !self.has_gaps
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Data;

    fn next(&mut self) -> Option<Data> {
        for _ in 0..MOST_STUCK {
            let ranks = self.waiting.pop_front()?;
            let mut replay =
                Replay { shape: self.shape, ranks: &ranks, can_rise: Vec::new(), has_gaps: false };
            let built =
                Builder::new(self.shape, &mut replay, MOST_VALUES, 100 * MOST_VALUES).build();
            let last = ranks.last().map_or(0, |&(place, _)| place);
            for place in (last..replay.can_rise.len()).rev().filter(|&place| replay.can_rise[place])
            {
                let mut child = ranks.clone();
                match child.last_mut() {
                    Some((last, rank)) if *last == place => *rank += 1,
                    _ => child.push((place, 1)),
                }
                self.waiting.push_back(child);
            }
            let is_cut =
                built.as_ref().is_err_and(|stuck| [TOO_LARGE, TOO_SLOW].contains(&stuck.cause));
            self.has_gaps |= replay.has_gaps || is_cut || self.waiting.len() > MOST_WAITING;
            self.waiting.truncate(MOST_WAITING);
            if let Ok(data) = built {
                return Some(data);
            }
        }
        self.has_gaps = true;
        self.waiting.clear();
        None
    }
}

struct Replay<'a> {
    shape: &'a Shape,
    ranks: &'a [(usize, i128)],
    /// For each choice made, whether it has a higher rank.
    can_rise: Vec<bool>,
    has_gaps: bool,
}

/// The values of `range` in the order 0, 1, -1, 2, -2, as far as it has them.
fn ranked(rank: i128, range @ (low, high): Range) -> i128 {
    let centre = simplest(range);
    let paired = (high - centre).min(centre - low);
    match rank {
        _ if rank > 2 * paired && high - centre > paired => centre + rank - paired,
        _ if rank > 2 * paired => centre - rank + paired,
        _ if rank % 2 == 1 => centre + (rank + 1) / 2,
        _ => centre - rank / 2,
    }
}

impl Chooser for Replay<'_> {
    fn up_to(&mut self, high: i128) -> i128 {
        let given = self.ranks.iter().find(|(place, _)| *place == self.can_rise.len());
        let rank = given.map_or(0, |&(_, rank)| rank);
        self.can_rise.push(rank < high);
        rank
    }

    fn single(&mut self, _: FieldId, range: Range, _: bool) -> i128 {
        ranked(self.up_to(range.1 - range.0), range)
    }

    fn many(&mut self, id: FieldId, count: usize, range: Range) -> Vec<i128> {
        let (is_distinct, mut urn) =
            (self.shape.fields[id].distinct, Urn::new(range.1 - range.0 + 1));
        let mut rank = || {
            if is_distinct {
                urn.draw(|high| self.up_to(high))
            } else {
                self.up_to(range.1 - range.0)
            }
        };
        (0..count).map(|_| ranked(rank(), range)).collect()
    }

    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]> {
        // The same graph with its edges or vertices in another order is left out.
        self.has_gaps = true;
        let used = vertices.min(2 * count as i128 + 2);
        let edges = graph::make(used, count, rules, Backbone::Random, &mut |high| self.up_to(high));
        edges.into_iter().map(|ends| ends.map(|vertex| vertex + 1)).collect()
    }

    fn retries(&self) -> u32 {
        0
    }

    fn is_fair(&self) -> bool {
        false
    }

    fn set_attempt(&mut self, _: u32) -> u32 {
        0
    }
}
