//! Fitting a single value, or an unwritten length.

use super::search::{MAX_STEPS, guess, nearest};
use crate::rules::Domains;
use crate::rules::Scope;
use crate::syntax::{Clause, FieldId, Grammar, Interval};
use crate::watch::Watch;

/// However long the lists of its conditions are, a search may take two binary searches.
const MIN_STEPS: usize = 256;

pub struct SingleFit<'a> {
    id: FieldId,
    clauses: Vec<&'a Clause>,
    grammar: Option<&'a Grammar>,
    domains: Domains,
    watch: &'a Watch,
    /// The comparisons in one step, at most.
    step_cost: usize,
    /// The comparisons so far, at most.
    pub comparisons: usize,
}

impl<'a> SingleFit<'a> {
    /// To the conditions in which no later value has a part. `None` if there are none.
    pub fn new(scope: &Scope<'a>, id: FieldId) -> Option<Self> {
        let (shape, field) = (scope.shape, &scope.shape.fields[id]);
        if field.clauses.is_empty() && field.grammar().is_none() {
            return None;
        }
        let clauses = field.clauses.iter().map(|&index| &shape.clauses[index]);
        let decided = clauses.filter(|clause| clause.last_field == Some(id) && !clause.reads(id));
        Some(Self::to(decided.collect(), scope, id))
    }

    pub fn to(clauses: Vec<&'a Clause>, scope: &Scope<'a>, id: FieldId) -> Self {
        let (grammar, domains) = (scope.shape.fields[id].grammar(), Domains::new(scope));
        let places = |clause: &&Clause| domains.layout(clause).map_or(1, |layout| layout.count());
        let step_cost = clauses.iter().map(places).sum::<usize>().max(1);
        Self { id, clauses, grammar, domains, watch: &scope.shape.watch, step_cost, comparisons: 0 }
    }

    pub fn allows(&mut self, values: Interval) -> bool {
        self.comparisons = self.comparisons.saturating_add(self.step_cost);
        self.domains.fields[self.id] = values;
        !self.watch.stops_after(self.clauses.len())
            && self.grammar.is_none_or(|grammar| grammar.allows_length(values))
            && self
                .clauses
                .iter()
                .all(|clause| self.domains.may_hold_everywhere(clause, self.watch))
    }

    pub fn nearest(&mut self, range: Interval, wanted: i128) -> Option<i128> {
        let current = wanted.clamp(range.0, range.1);
        if self.allows((current, current)) {
            return Some(current);
        }
        let gaps = self.clauses.iter().flat_map(|clause| self.domains.gaps(clause)).collect();
        let wanted = guess(range, current, gaps, |values| self.allows(values));
        let max_steps = (4 * MAX_STEPS / self.step_cost).clamp(MIN_STEPS, MAX_STEPS);
        nearest(range, wanted, max_steps, |values| self.allows(values))
    }
}
