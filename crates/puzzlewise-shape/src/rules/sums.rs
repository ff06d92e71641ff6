//! The rule of `sum`: a whole total is at most its limit. A part of it may be larger.

use super::scope::Scope;
use super::violation::{Cause, Violation};
use crate::syntax::{FieldId, interval};

/// The running total of a sum.
#[derive(Clone, Copy, Default)]
pub struct Total {
    /// `None` until the input reaches a term or the `sum` itself. Until then it bounds nothing.
    pub limit: Option<i128>,
    /// The total is `wrapped + carries * 2^128`, so that later terms can bring it back.
    wrapped: i128,
    carries: i32,
}

impl Total {
    /// Saturated if it does not fit.
    pub fn value(self) -> i128 {
        match self.carries {
            ..0 => i128::MIN,
            0 => self.wrapped,
            1.. => i128::MAX,
        }
    }

    pub fn is_at_most(self, other: Self) -> bool {
        (self.carries, self.wrapped) <= (other.carries, other.wrapped)
    }

    fn add(&mut self, term: i128) {
        let (wrapped, has_wrapped) = self.wrapped.overflowing_add(term);
        self.wrapped = wrapped;
        self.carries += if has_wrapped { term.signum() as i32 } else { 0 };
    }
}

impl Scope<'_> {
    /// Adds the latest value of a field. A field of a limit ends one total, and a new one starts.
    pub(super) fn add_to_sums(&mut self, id: FieldId) -> Result<(), Violation> {
        for (index, sum) in self.shape.sums.iter().enumerate() {
            if sum.limit_fields.contains(&id) {
                self.check_sum(index)?;
                self.history.totals[index] = Total::default();
            }
            if let Some(factors) = sum.term_ending_at(id) {
                self.start_sum(index)?;
                let term = self.product(factors);
                self.history.totals[index].add(term);
            }
        }
        Ok(())
    }

    /// Makes the limit of a sum apply.
    pub fn start_sum(&mut self, index: usize) -> Result<(), Violation> {
        if self.history.totals[index].limit.is_none() {
            self.history.totals[index].limit =
                Some(self.value_bounds(&self.shape.sums[index].limit)?.1);
        }
        Ok(())
    }

    /// For the end of the input.
    pub fn check_sums(&self) -> Result<(), Violation> {
        (0..self.history.totals.len()).try_for_each(|index| self.check_sum(index))
    }

    fn check_sum(&self, index: usize) -> Result<(), Violation> {
        let total = self.history.totals[index];
        if total.limit.is_some_and(|limit| total.value() > limit) {
            return Err(Violation::new(&self.shape.sums[index].span, Cause::SumOverLimit));
        }
        Ok(())
    }

    /// The least that the latest values of `factors` may give. It saturates, far beyond any limit.
    pub fn product<'f>(&self, factors: impl IntoIterator<Item = &'f FieldId>) -> i128 {
        factors
            .into_iter()
            .map(|&id| self.interval(id))
            .reduce(interval::product)
            .map_or(1, |it| it.0)
    }
}
