//! Drawing turns that must each keep a rule with every earlier one, as intervals that do not overlap.
//!
//! A turn that breaks it is drawn again. Few styles leave room for many turns, so once most tries
//! fail, the repeat is crowded: its values leave their style, and some stay near their lower bound.
//! That gives short intervals and small circles, without knowing which field is a length.

use super::steps::Walk;
use crate::generate::choose::{CLOSE_ATTEMPTS, Chooser};
use crate::rules::Violation;
use crate::syntax::Interval;

/// The time grows as the square of the turns, so no more are drawn in one repeat.
pub const MAX_PAIRED_TURNS: usize = 5000;

/// Nor more pairs than those have in a whole input, unless its smallest sizes need them.
pub const MAX_PAIRS: usize = MAX_PAIRED_TURNS * (MAX_PAIRED_TURNS - 1) / 2;

pub const CAPPED_NOTE: &str = "`earlier` is slow, so an input has at most 5,000 turns with it, and fewer in each of several repeats";

/// A repeat is crowded if so many more tries have failed than have succeeded.
const SPARE_FAILURES: isize = 8;

/// Each turn that succeeds pays for about 50 more tries.
const COMPARISONS_PER_TURN: usize = 3000;

impl<C: Chooser> Walk<'_, C> {
    pub fn require(&mut self, clause: usize) -> Result<(), Violation> {
        let outcome = self.scope.require(clause);
        if self.scope.shape.clauses[clause].pairing.is_some() {
            self.excess_failures += if outcome.is_ok() { -1 } else { 1 };
            self.comparisons += if outcome.is_ok() { COMPARISONS_PER_TURN } else { 0 };
        }
        outcome
    }

    /// Runs `draw` as one turn of a repeat with `earlier`.
    pub fn paired_turn<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        self.context.is_paired = true;
        if self.is_crowded() {
            self.context.attempt = outer.attempt.max(CLOSE_ATTEMPTS + 1);
        }
        let drawn = draw(self);
        self.context = outer;
        drawn
    }

    /// A crowded repeat draws half of its values from the first 2^k of their range, for a random k.
    pub fn crowded_range(&mut self, range @ (low, high): Interval) -> Interval {
        if !self.is_crowded() || self.chooser().up_to(1) == 0 {
            return range;
        }
        let bits = self.chooser().up_to((high - low + 1).ilog2().into());
        (low, low + ((1 << bits) - 1))
    }

    fn is_crowded(&self) -> bool {
        self.context.is_paired && self.excess_failures > SPARE_FAILURES && self.may_redraw()
    }
}
