//! Telling an answer of a new kind from one more of the same.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Only so many tokens of an answer are looked at.
const MAX_TOKENS: usize = 100;

/// What the search keeps of a right answer.
#[derive(Debug, Clone, Copy)]
pub struct AnswerDigest {
    pub kind: u64,
    /// Of its first tokens.
    pub hash: u64,
}

impl AnswerDigest {
    pub fn of(answer: &str) -> Self {
        let tokens = Vec::from_iter(answer.split_ascii_whitespace().take(MAX_TOKENS));
        Self {
            kind: answer_kind(answer),
            hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(tokens),
        }
    }
}

/// Equal for answers that are much alike: about as long, and with the same sorts of token.
fn answer_kind(answer: &str) -> u64 {
    let bit = |token: &str| match token.parse::<f64>() {
        Ok(..0.0) => 0,
        Ok(small @ ..5.0) => 1 + small as u8,
        Ok(..10.0) => 6,
        Ok(..1000.0) => 7,
        Ok(..2e9) => 8,
        Ok(_) => 9,
        // Fixed words such as `YES` and `NO` differ in their first letters.
        Err(_) => 10 + token.as_bytes()[0] % 32,
    };
    let tokens = answer.split_ascii_whitespace().take(MAX_TOKENS);
    let (count, bits) =
        tokens.fold((1_u64, 0_u64), |(count, bits), token| (count + 1, bits | 1 << bit(token)));
    // Of many sorts, only the number counts. Otherwise long answers would make most of the kinds.
    let sorts = if bits.count_ones() > 2 { 1 << 48 | u64::from(bits.count_ones()) } else { bits };
    sorts << 8 | u64::from(count.ilog2())
}
