//! Which input to try next. Each stage of the search has its share of the time.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::Problem;
use crate::shape::{Enumeration, Family, MAX_VALUES, Random, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Enumeration,
    Families,
    Boundaries,
    Largest,
}

/// Each stage, its share of the time, and the turns that it gets however slow the program.
const STAGES: [(Stage, u32, usize); 4] = [
    (Stage::Enumeration, 25, 1),
    (Stage::Families, 50, 1),
    (Stage::Boundaries, 10, 1),
    (Stage::Largest, 20, 3),
];

const BOUNDARY_FAMILIES: [&str; 6] =
    ["maximum", "boundary", "high", "boundary", "magnitudes", "minimum"];
const LARGEST_FAMILIES: [&str; 3] = ["largest", "maximum", "longest"];

/// The largest inputs wait for this part of the budget. A wrong answer says more than a time-out.
const LARGEST_WAIT: f64 = 0.35;

/// An input, or how to make one. A large one takes a while, so that is left to the worker.
pub enum Order {
    Ready(String),
    Draw { family: Family, values: usize, random: Random },
}

pub struct Schedule<'a> {
    problem: &'a Problem,
    enumeration: Enumeration<'a>,
    is_enumerated: bool,
    families: Vec<Family>,
    random: Random,
    started: Instant,
    budget: Duration,
    /// Only inputs smaller than this are wanted.
    below: Option<Size>,
    /// How many tokens the smallest inputs have.
    least: usize,
    turns: [usize; 4],
    spent: [Duration; 4],
    /// What the latest run took. An input that is not run is charged as much, so no stage spins.
    usual_time: Duration,
    seen: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem, seed: u64, budget: Duration) -> Self {
        Self {
            problem,
            enumeration: Enumeration::new(&problem.shape),
            is_enumerated: false,
            families: problem.families(),
            random: Random::new(seed),
            started: Instant::now(),
            budget,
            below: None,
            least: problem.plainest_input().map_or(1, |input| Size::of(&input).tokens),
            turns: [0; 4],
            spent: Default::default(),
            usual_time: Duration::from_micros(100),
            seen: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// Goes on for `budget` more, with inputs smaller than `size`.
    pub fn look_below(&mut self, size: Size, budget: Duration) {
        let is_as_small_as_can_be = size.tokens <= self.least && size.length <= size.tokens;
        (self.below, self.started) = (Some(size), Instant::now());
        self.budget = if is_as_small_as_can_be { Duration::ZERO } else { budget };
    }

    /// Whether every valid input has been handed out.
    pub fn is_complete(&self) -> bool {
        self.enumeration.is_complete()
    }

    /// Whether `input` is wanted, and has not been tried before.
    pub fn accept(&mut self, input: &str) -> bool {
        self.below.is_none_or(|below| Size::of(input) < below)
            && self.seen.insert(self.hasher.hash_one(input))
    }

    pub fn charge(&mut self, stage: Stage, time: Duration, was_run: bool) {
        if was_run && stage != Stage::Largest {
            self.usual_time = time;
        }
        self.spent[stage as usize] += if was_run { time } else { time.max(self.usual_time / 8) };
    }

    pub fn next(&mut self) -> Option<(Stage, Order)> {
        let stage = self.next_stage()?;
        let turn = self.turns[stage as usize];
        self.turns[stage as usize] += 1;
        let named = |name| {
            self.families
                .iter()
                .copied()
                .find(|family| family.name == name)
                .unwrap_or(self.families[0])
        };
        let (family, values) = match stage {
            Stage::Enumeration => {
                let Some(data) = self.enumeration.next() else {
                    self.is_enumerated = true;
                    return self.next();
                };
                return Some((stage, Order::Ready(self.problem.shape.write(&data))));
            }
            Stage::Boundaries => {
                (named(BOUNDARY_FAMILIES[turn % BOUNDARY_FAMILIES.len()]), self.growing_size(turn))
            }
            Stage::Families => (self.any_family(turn), self.growing_size(turn)),
            Stage::Largest => match LARGEST_FAMILIES.get(turn) {
                Some(name) => (named(name), MAX_VALUES),
                // From the end, where a puzzle's own families and those for graphs are.
                None => (
                    self.families[self.families.len()
                        - 1
                        - (turn - LARGEST_FAMILIES.len()) % self.families.len()],
                    MAX_VALUES,
                ),
            },
        };
        Some((stage, Order::Draw { family, values, random: Random::new(self.random.bits()) }))
    }

    fn next_stage(&self) -> Option<Stage> {
        let elapsed = self.started.elapsed();
        let is_open = |&(stage, _, owed): &(Stage, u32, usize)| match stage {
            _ if self.is_complete() => false,
            Stage::Enumeration if self.is_enumerated => false,
            Stage::Largest
                if self.below.is_some() || elapsed < self.budget.mul_f64(LARGEST_WAIT) =>
            {
                false
            }
            _ => {
                elapsed < self.budget || (self.below.is_none() && self.turns[stage as usize] < owed)
            }
        };
        let open = STAGES.into_iter().filter(is_open);
        open.min_by_key(|&(stage, share, _)| self.spent[stage as usize] / share)
            .map(|(stage, ..)| stage)
    }

    /// A puzzle's own families get half of the turns, and the mixed family a third of the rest.
    fn any_family(&mut self, turn: usize) -> Family {
        match self.problem.own_families() {
            own @ [_, ..] if turn.is_multiple_of(2) => own[turn / 2 % own.len()],
            _ if self.random.one_in(3) => self.families[0],
            _ => self.random.pick(&self.families),
        }
    }

    /// Mostly small enough to check by hand, and now and then far larger.
    fn growing_size(&mut self, turn: usize) -> usize {
        let most = match (self.below, self.random.below(20)) {
            (Some(below), _) => below.length.min(4 * below.tokens.max(20)),
            (None, 0) => (turn * turn).min(20_000),
            (None, 1..4) => (60 + 4 * turn).min(500),
            (None, 4..13) => (40 + turn).min(80),
            (None, _) => (12 + turn / 2).min(24),
        };
        self.least + self.random.below(most + 1).max(self.random.below(most + 1))
    }
}
