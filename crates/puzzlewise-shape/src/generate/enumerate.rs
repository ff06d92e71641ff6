//! Every small input of a shape, simplest first.

use std::collections::{BTreeSet, VecDeque};

use super::choose::{Graphs, Ranks, Replay};
use super::walk::{DrawBudget, Goal, build};
use crate::data::{Data, fingerprint};
use crate::rules::Cause;
use crate::syntax::Shape;

/// The enumeration ends when it has made this many choices without finding a new input. That takes
/// a fraction of a second.
const MAX_IDLE_CHOICES: usize = 200_000;

/// Bounds the memory. No search runs this many inputs of one rank.
const MAX_WAITING: usize = 100_000;

impl Shape {
    /// The first input that [`Enumeration`] gives. `None` if it finds no small input.
    pub fn simplest(&self) -> Option<Data> {
        Enumeration::new(self).next()
    }
}

/// No input comes twice. Two may have the same text if a function gets other arguments for each.
pub struct Enumeration<'a> {
    shape: &'a Shape,
    waiting: VecDeque<Ranks>,
    graphs: Graphs,
    /// A fingerprint of each input so far.
    given: BTreeSet<u64>,
    /// Whether a graph was given in one numbering only.
    owes_graphs: bool,
    /// Whether an input that may be valid was left out for good.
    has_gaps: bool,
}

impl<'a> Enumeration<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self {
            shape,
            waiting: [Ranks::new()].into(),
            graphs: Graphs::Standard,
            given: BTreeSet::new(),
            owes_graphs: false,
            has_gaps: false,
        }
    }

    /// Whether every valid input has now been given.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty() && !self.owes_graphs && !self.has_gaps
    }

    fn next_choices(&mut self) -> Option<Replay<'a>> {
        if self.waiting.is_empty() && self.owes_graphs && !self.has_gaps {
            self.waiting.push_back(Ranks::new());
            (self.graphs, self.owes_graphs) = (Graphs::EveryEdgeList, false);
        }
        self.waiting.pop_front().map(|ranks| Replay::new(self.shape, ranks, self.graphs))
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Data;

    fn next(&mut self) -> Option<Data> {
        let (shape, mut idle_choices) = (self.shape, 0);
        // Looking ahead is slower with conditions.
        let choice_cost = if shape.clauses.is_empty() { 1 } else { 4 };
        while idle_choices < MAX_IDLE_CHOICES {
            let mut choices = self.next_choices()?;
            let built = build(shape, &mut choices, Goal::Enumerate, DrawBudget::ENUMERATION);
            idle_choices += choice_cost * (1 + choices.choices_made());
            self.owes_graphs |= choices.owes_graphs;
            let mut children = choices.children();
            self.waiting.extend(children.by_ref().take(MAX_WAITING - self.waiting.len()));
            self.has_gaps |= children.next().is_some();
            match built.and_then(|data| shape.checked(data)) {
                _ if shape.watch.stops_after(1) => {
                    self.has_gaps = true;
                    break;
                }
                Ok(data) => {
                    if self.given.insert(fingerprint((shape.write(&data), shape.arguments(&data))))
                    {
                        return Some(data);
                    }
                }
                Err(error) => {
                    self.has_gaps |= matches!(
                        error.cause,
                        Cause::TooManyValues | Cause::TooManyPairs | Cause::TooManyTries
                    )
                }
            }
        }
        self.has_gaps |= !self.waiting.is_empty();
        self.waiting.clear();
        None
    }
}
