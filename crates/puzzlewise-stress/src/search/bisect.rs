//! Finding two inputs that differ by 1 in one number, and whose answers differ.
//!
//! Mistakes of rounding, and `<` for `<=`, show only at such a step. Among large numbers, chance
//! never hits one. So a number moves away in growing strides until the answer changes, and the last
//! stride is then halved.

use std::collections::VecDeque;

use super::pool::Pooled;
use puzzlewise_shape::{Data, Random, Shape};

/// Each stride is this many times the last.
const GROWTH: i128 = 16;

/// A search along one number of an input.
pub struct Bracket {
    start: Pooled,
    /// Among the input's numbers.
    place: usize,
    /// The farthest value that is known to have the answer of the start.
    same: i128,
    /// The nearest that is known to have another.
    other: Option<i128>,
    stride: i128,
    /// The value whose answer is awaited.
    tried: i128,
}

#[derive(Default)]
pub struct Bisector {
    /// Those whose last answer has come.
    ready: VecDeque<Bracket>,
}

impl Bisector {
    /// The next input of a search that is under way, or else of a new one from `start`.
    pub fn next(
        &mut self,
        shape: &Shape,
        start: &Pooled,
        random: &mut Random,
    ) -> Option<(Data, Bracket)> {
        let mut bracket = self.ready.pop_front().or_else(|| {
            let numbers = shape.numbers(&start.data);
            let place = random.below(numbers.len().max(1));
            let (same, stride) = (numbers.get(place)?.1, random.pick(&[1, -1]));
            Some(Bracket { start: start.clone(), place, same, other: None, stride, tried: same })
        })?;
        let wanted = match bracket.other {
            Some(other) => bracket.same.midpoint(other),
            None => bracket.same.saturating_add(bracket.stride),
        };
        let data;
        (data, bracket.tried) = shape.with_number(&bracket.start.data, bracket.place, wanted)?;
        // A rule may have moved it back.
        (bracket.tried != bracket.same && Some(bracket.tried) != bracket.other)
            .then_some((data, bracket))
    }

    pub fn learn(&mut self, mut bracket: Bracket, answer: u64) {
        match answer == bracket.start.answer {
            true => {
                (bracket.same, bracket.stride) =
                    (bracket.tried, bracket.stride.saturating_mul(GROWTH))
            }
            false => bracket.other = Some(bracket.tried),
        }
        if bracket.other.is_none_or(|other| other.abs_diff(bracket.same) > 1) {
            self.ready.push_back(bracket);
        }
    }
}
