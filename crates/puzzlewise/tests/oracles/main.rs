//! Every solver against a brute force written from the puzzle's definition, and every witness
//! replayed apart from the answer.

mod chess;
mod games;
mod grids;
mod lists;
mod numbers;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(971), failure_persistence: None, ..Config::default() }
}
