//! Narrowing the range of a value, so that the rest of the input can still be valid.

use crate::generate::choose::Context;
use crate::lookahead::Lookahead;
use crate::rules::{Cause, Violation};
use crate::syntax::interval::{nonempty, trimmed};
use crate::syntax::{Bounds, FieldId, Interval, Shape, Usage, cell_fingerprint};

/// In a repeat, drawing again is cheaper than a binary search, until it has failed this often.
const ATTEMPTS_BEFORE_SEARCH: u32 = 16;

/// Where early turns may use up the room, a drifting value goes freely if so few share that.
const FEW_SHARERS: i128 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Every valid input stays possible, and dead ends are found as early as can be.
    Enumerate,
    /// Every valid input stays possible, at little cost.
    Repair,
    /// The turns of a repeat get equal shares of a sum.
    DrawEvenly,
    /// Early turns may use up a sum. Sizes still get equal shares, or the input would be too small.
    DrawGreedily,
}

impl Goal {
    /// Half of all seeds get each way to draw.
    pub fn draw(seed: u64) -> Self {
        if seed.is_multiple_of(2) { Self::DrawEvenly } else { Self::DrawGreedily }
    }

    /// Leaves out values of a factor that would use more than its share of a sum's slack.
    fn within_sums(
        self,
        ahead: Lookahead<'_>,
        id: FieldId,
        range: Interval,
    ) -> Result<Interval, Violation> {
        let (scope, (mut low, mut high)) = (ahead.scope, range);
        let is_even = self == Self::DrawEvenly
            || (self == Self::DrawGreedily && scope.shape.fields[id].is_size());
        for (index, sum) in scope.shape.sums.iter().enumerate() {
            let Some(term) = sum.terms.iter().find(|term| term.contains(&id)) else { continue };
            let Some(slack) = ahead.supposing(id, (low, high)).slack(index) else {
                continue;
            };
            if slack.amount < 0 {
                return Err(Violation::before(id, &sum.span, Cause::SumOverLimit));
            }
            // Only the last factor's weight is known. For another, the result is just a good guess.
            let earlier = &term[..term.partition_point(|&factor| factor < id)];
            let is_exact = earlier.len() + 1 == term.len() && sum.term_ending_at(id) == Some(term);
            if !is_exact && !is_even {
                continue;
            }
            let share = if is_even { slack.amount / slack.turns } else { slack.amount };
            match scope.product(earlier) {
                0 => {}
                weight @ 1.. => high = high.min(low.saturating_add(share / weight)),
                weight => low = low.max(high.saturating_add(share / weight)),
            }
        }
        Ok((low, high))
    }

    /// Leaves out values that an earlier turn rules out, or that leave too little for later turns.
    fn within_trend(
        self,
        ahead: Lookahead<'_>,
        id: FieldId,
        (trend, range): (&Bounds, Interval),
        attempt: u32,
    ) -> Result<Interval, Violation> {
        let dead_end = || Violation::before(id, &ahead.scope.shape.fields[id].span, Cause::DeadEnd);
        // If they are empty, going on finds the condition that an error should name.
        let Some((low, high)) = (ahead.scope.bounds(trend).ok())
            .and_then(|(low, high)| nonempty((low.max(range.0), high.min(range.1))))
        else {
            return Ok(range);
        };
        let Some(drift) = ahead.drift(id).filter(|_| self != Self::Enumerate) else {
            return Ok((low, high));
        };
        let room = match drift.is_rising {
            true => drift.limit.saturating_sub(low),
            false => high.saturating_sub(drift.limit),
        };
        let is_shared =
            self == Self::DrawEvenly || (self == Self::DrawGreedily && drift.sharers > FEW_SHARERS);
        let reach = match room {
            ..0 => return Err(dead_end()),
            // A uniform choice then takes half of this. Rounding at random lets it move where room is scarce.
            _ if is_shared => {
                let rounding =
                    i128::from(cell_fingerprint(id, drift.sharers ^ room)) % (drift.sharers + 1);
                let share = room.saturating_mul(2).saturating_add(rounding) / (drift.sharers + 1);
                share.saturating_mul(1 + i128::from(attempt)).saturating_add(attempt.into())
            }
            _ => room,
        };
        let reach = reach.min(room).min(high - low);
        Ok(if drift.is_rising { (low, low + reach) } else { (high - reach, high) })
    }

    fn is_worth_a_search(self, shape: &Shape, id: FieldId, context: Context) -> bool {
        let field = &shape.fields[id];
        match self {
            Self::Enumerate => field.usage > Usage::Unused || field.is_size(),
            Self::Repair => !field.clauses.is_empty(),
            Self::DrawEvenly | Self::DrawGreedily => {
                let attempts_before =
                    if shape.clauses.is_empty() { ATTEMPTS_BEFORE_SEARCH } else { 1 };
                // A list that cannot be fitted is slow to draw again.
                let bounds_list = |&index: &usize| !shape.clauses[index].lists.is_empty();
                field.usage > Usage::Unused
                    && (!context.is_in_repeat
                        || context.attempt >= attempts_before
                        || field.clauses.iter().any(bounds_list)
                        || shape.graph_sizes.contains(&id))
            }
        }
    }

    /// What a single value, or an unwritten length, should be.
    pub fn range(
        self,
        ahead: Lookahead<'_>,
        id: FieldId,
        context: Context,
    ) -> Result<Interval, Violation> {
        let scope = ahead.scope;
        let mut range = scope.single_range(id)?;
        if self.is_worth_a_search(scope.shape, id, context) {
            match trimmed(range, |values| ahead.supposing(id, values).is_possible()) {
                Some(trimmed) => range = trimmed,
                None if self == Self::Enumerate => return Err(scope.at(id, Cause::DeadEnd)),
                // Drawing goes on, to find the rule that an error should name.
                None => {}
            }
        }
        if let Some(trend) = &scope.shape.fields[id].trend {
            range = self.within_trend(ahead, id, (trend, range), context.attempt)?;
        }
        self.within_sums(ahead, id, range)
    }
}
