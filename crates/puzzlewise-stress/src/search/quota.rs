//! An exploration's budget: which period it is in, and when it ends.

use std::time::Duration;

use super::job::{Budget, Settings};
use super::schedule::Period;
use super::tally::Tally;

/// [`Period::Opening`] ends with this part of the budget, or after so many inputs. With a
/// budget of time, it lasts at least until there is enough evidence.
const OPENING: (f64, usize) = (0.15, 400);

/// The part of the budget that is over when [`Period::Early`] ends.
const EARLY: f64 = 0.3;

/// A search that has shown too little goes on, up to so many budgets.
const MAX_BUDGETS: u32 = 3;

/// Examining a limit can take all of those. The budget then grows, up to so many times its size.
const MAX_GROWTH: u32 = 5;

/// A budget of cases also ends after this many skipped inputs for each input.
const MAX_SKIPS_A_CASE: usize = 20;

/// It ends at the deadline or after the cases, whichever comes first.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    pub deadline: Option<Duration>,
    pub cases: Option<usize>,
    /// The budget of time before it grew. This and the rest are zero where it cannot grow.
    time: Duration,
    small_inputs: usize,
    enough_evidence: usize,
}

impl Quota {
    pub fn fixed(budget: Budget) -> Self {
        let cases = if let Budget::Cases(cases) = budget { Some(cases) } else { None };
        Self { deadline: budget.time(), cases, ..Self::default() }
    }

    pub fn growing(&Settings { budget, small_inputs, .. }: &Settings) -> Self {
        let (time, enough_evidence) = (budget.time().unwrap_or_default(), budget.enough_evidence());
        Self { time, small_inputs, enough_evidence, ..Self::fixed(budget) }
    }

    /// The part that is used, with so many cases `planned`. It may pass 1.
    pub fn progress(&self, now: Duration, planned: usize) -> f64 {
        match (self.deadline, self.cases) {
            (Some(deadline), _) if !deadline.is_zero() => now.div_duration_f64(deadline),
            (None, Some(cases)) => planned as f64 / cases as f64,
            _ => f64::INFINITY,
        }
    }

    /// The budget stays used up, so only a search that has shown too little goes on.
    pub fn allow_for_examining(&mut self, now: Duration) {
        let least = (now / 2).min(self.time.saturating_mul(MAX_GROWTH));
        self.deadline = self.deadline.map(|deadline| deadline.max(least));
    }

    /// The period of the next input and the deadline for drawing it, unless the cases are used up.
    /// Of the jobs that have `started`, so many are `pending`: they are not yet in the `tally`.
    pub fn period(
        &mut self,
        now: Duration,
        tally: &Tally,
        [started, pending]: [usize; 2],
        owed_turns: usize,
    ) -> Option<(Period, Option<Duration>)> {
        // Small inputs get one more budget at most, and take none of the rest.
        let owes_small = started < self.small_inputs && now < self.time;
        if owes_small {
            self.deadline = Some(self.time.max(now + self.time.mul_f64(1.0 - OPENING.0)));
        }
        let part = self.progress(now, tally.cases + pending);
        let left = self.cases.map(|cases| cases.saturating_sub(tally.cases + pending));
        let goes_on = tally.compared + pending < self.enough_evidence && part < MAX_BUDGETS.into();
        let max_skips = self.cases.unwrap_or(usize::MAX).saturating_mul(MAX_SKIPS_A_CASE);
        let period = match part {
            _ if (left == Some(0) && !goes_on) || tally.left_out() > max_skips => return None,
            _ if owes_small || (part < OPENING.0 && started < OPENING.1) => Period::Opening,
            _ if goes_on && (part >= 1.0 || self.deadline.is_some()) => Period::Opening,
            ..EARLY => Period::Early,
            _ if part >= 1.0 || left.is_some_and(|left| left <= owed_turns) => Period::Closing,
            _ => Period::Late,
        };
        let budgets = if goes_on { MAX_BUDGETS } else { 1 };
        Some((period, self.deadline.map(|deadline| deadline.saturating_mul(budgets))))
    }
}
