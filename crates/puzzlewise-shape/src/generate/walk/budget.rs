//! How long a walk may try. It counts steps and not time, so it ends alike on every machine.

use crate::rules::MAX_VALUES;
use crate::syntax::Shape;

/// A block may be impossible because of the values around it, so it is given up fairly soon.
const RETRIES: u32 = 128;

/// If one try in 100 is valid, a million turns then all succeed.
const RETRIES_AFTER_SUCCESS: u32 = 4096;

/// A value takes 2 or 3, so a whole input may be drawn a few times without getting any farther.
const DRAWS_PER_VALUE: usize = 12;

/// A draw takes about as long as this many comparisons.
pub const COMPARISONS_PER_DRAW: usize = 8;

#[derive(Clone, Copy)]
pub struct DrawBudget {
    pub max_values: usize,
    /// How often a block that breaks a rule may be drawn again.
    pub retries: u32,
    /// The same for a later turn of a repeat, whose block is known to be possible.
    pub retries_after_success: u32,
    /// The walk starts as if its blocks had failed this often.
    pub first_attempt: u32,
    /// Of values and items, those that are drawn again included.
    pub draws: usize,
    /// The draws that come back, up to `draws`, for each value by which the input grows.
    pub refund: usize,
    /// Those that may be made to meet conditions.
    pub comparisons: usize,
}

impl DrawBudget {
    /// Larger inputs are left to the random families. Nothing is drawn twice, so this is ample.
    pub const ENUMERATION: Self = Self { max_values: 400, ..Self::new(0, 0, 40_000) };

    const fn new(retries: u32, first_attempt: u32, draws: usize) -> Self {
        Self {
            max_values: MAX_VALUES,
            retries,
            retries_after_success: retries,
            first_attempt,
            draws,
            refund: 0,
            comparisons: draws * COMPARISONS_PER_DRAW,
        }
    }

    pub fn for_estimate(shape: &Shape, first_attempt: u32) -> Self {
        Self::new(RETRIES, first_attempt, 2000 + DRAWS_PER_VALUE * shape.fields.len())
    }

    /// For `values` values, with the comparisons to fit `fitted` of them to their conditions.
    pub fn for_input(first_attempt: u32, values: usize, fitted: usize) -> Self {
        Self {
            comparisons: 200_000 + 100 * fitted,
            retries_after_success: RETRIES_AFTER_SUCCESS,
            // An input that keeps growing may take about 200 tries for each turn.
            refund: 400,
            ..Self::new(RETRIES, first_attempt, 50_000 + DRAWS_PER_VALUE * values)
        }
    }
}
