//! Random numbers that are the same on every machine.
//!
//! Only the generator's raw stream is used: a library's samplers may change.

use std::collections::HashMap;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

#[derive(Debug, Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        // The generator ignores its state's lowest bit, and starts slowly from a small state.
        Self(Pcg64Mcg::new(
            (2 * u128::from(seed) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835),
        ))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        let count = high.abs_diff(low) + 1;
        let offset = match u32::try_from(count) {
            Ok(_) => (u128::from(self.bits()) * count) >> 64,
            Err(_) => (u128::from(self.bits()) << 64 | u128::from(self.bits())) % count,
        };
        low + offset as i128
    }

    /// From 0 to `high`, with every number of binary digits equally likely.
    pub fn up_to_by_magnitude(&mut self, high: i128) -> i128 {
        let digits = self.between(0, (128 - high.leading_zeros()).into());
        self.between(0, high.min(i128::MAX >> (127 - digits)))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i128 - 1) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A Fisher-Yates shuffle of the numbers from 0 to `count - 1`, one number at a time. It takes
/// memory only for those drawn.
pub struct LazyShuffle {
    count: i128,
    drawn: i128,
    moved: HashMap<i128, i128>,
}

impl LazyShuffle {
    pub fn new(count: i128) -> Self {
        Self { count, drawn: 0, moved: HashMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.drawn == self.count
    }

    /// `up_to` picks a number from 0 to its argument. If it always picks 0, they come in order.
    pub fn draw(&mut self, up_to: impl FnOnce(i128) -> i128) -> i128 {
        let (front, place) = (self.drawn, self.drawn + up_to(self.count - 1 - self.drawn));
        let at_front = self.moved.remove(&front).unwrap_or(front);
        self.drawn += 1;
        if place == front { at_front } else { self.moved.insert(place, at_front).unwrap_or(place) }
    }
}
