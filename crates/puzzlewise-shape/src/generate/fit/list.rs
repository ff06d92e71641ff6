//! Fitting a list, a string or a grid. It works on the codes of words and characters.

use std::sync::Arc;

use super::conform::conform;
use super::search::MAX_STEPS;
use super::summaries::TACTICS;
use crate::generate::choose::Random;
use crate::lookahead::{Pending, block_domains};
use crate::rules::{Domains, List};
use crate::rules::{Layout, Listing, MAX_VALUES, Ranges, Scope, Statistic};
use crate::syntax::{Clause, Field, FieldId, Interval, Probe, Query, Term};
use crate::watch::Watch;

/// A change for one condition may break another, which the next round then mends.
const ROUNDS: usize = 12;

/// How many comparisons a fit may make for each value, and for each place of a condition.
const COMPARISONS_PER_CHECK: usize = 150;

/// Bounds the memory.
const MAX_CHECKS: usize = 4 * MAX_VALUES;

/// A clause at one of its places.
#[derive(Clone, Copy)]
pub(super) struct Check {
    /// An index into [`ListFit::clauses`].
    pub clause: u32,
    pub at: u32,
}

pub struct ListFit<'a> {
    pub(super) id: FieldId,
    pub(super) field: &'a Field,
    pub(super) ranges: &'a Ranges,
    pub(super) domains: Domains,
    /// Each with its probes of this list.
    clauses: Vec<(&'a Clause, Vec<&'a Probe>)>,
    /// Each code with its value, in order. Empty for numbers.
    decoding: Vec<(i128, i128)>,
    pub(super) layout: Layout,
    /// Chooses which places change. Without it, the last ones do.
    pub(super) random: Option<Random>,
    pub(super) comparisons: usize,
    max_comparisons: usize,
    pub(super) watch: &'a Watch,
}

impl<'a> ListFit<'a> {
    /// To the conditions that read the list `id`, which is in `scope`. `None` if there are none.
    pub fn new(
        scope: &Scope<'a>,
        pending: &[Pending<'_>],
        id: FieldId,
        ranges: &'a Ranges,
    ) -> Option<Self> {
        let field = &scope.shape.fields[id];
        let with_probes = |&index: &usize| {
            let clause = &scope.shape.clauses[index];
            let probes = clause.condition.probes().into_iter().filter(|probe| probe.list == id);
            clause.lists.contains(&id).then(|| (clause, probes.collect()))
        };
        let clauses = Vec::from_iter(field.clauses.iter().filter_map(with_probes));
        if clauses.is_empty() {
            return None;
        }
        let mut decoding = Vec::from_iter(field.codes.iter().copied().zip(0..));
        decoding.sort_unstable();
        Some(Self {
            id,
            field,
            ranges,
            domains: block_domains(scope, pending),
            clauses,
            decoding,
            layout: scope.listing(id).layout,
            random: None,
            comparisons: 0,
            max_comparisons: 0,
            watch: &scope.shape.watch,
        })
    }

    /// Changes `values`, which keep the rules of their field. Returns how many comparisons it made.
    pub fn run(
        mut self,
        values: &mut [i128],
        random: Option<Random>,
        max_comparisons: usize,
    ) -> usize {
        let Some(checks) = self.checks() else { return max_comparisons };
        self.random = random;
        self.max_comparisons = max_comparisons
            .min(4 * MAX_STEPS + COMPARISONS_PER_CHECK * checks.len().max(values.len()));
        if let Some(copy) = self.fitting_copy(&checks, values) {
            values.copy_from_slice(&copy);
            return self.comparisons;
        }
        let mut idle_rounds = 0;
        for (round, tactic) in TACTICS.into_iter().cycle().take(ROUNDS).enumerate() {
            if self.all_hold(&checks) || idle_rounds == TACTICS.len() || self.is_spent() {
                break;
            }
            let summaries = self.fit_cells(&checks, round % 2 == 0);
            let narrowed = self.fit_summaries(&summaries, tactic);
            if self.watch.stops_after(values.len()) {
                break;
            }
            let mut fitted =
                Vec::from_iter(self.listing().values().iter().map(|&code| self.decode(code)));
            conform(self.field, &mut fitted, narrowed.as_ref().unwrap_or(self.ranges));
            idle_rounds = if fitted == values { idle_rounds + 1 } else { 0 };
            values.copy_from_slice(&fitted);
            self.set_all(values);
        }
        self.comparisons
    }

    /// A text or another list that the conditions compare it with, if being equal to that meets them.
    fn fitting_copy(&mut self, checks: &[Check], values: &[i128]) -> Option<Vec<i128>> {
        let mut wholes = Vec::new();
        for term in self.clauses.iter().flat_map(|(clause, _)| clause.condition.terms()) {
            match term {
                Term::Text(codes) => wholes.push(codes.to_vec()),
                Term::Probe(Probe { list, query: Query::Fingerprint, .. }) if *list != self.id => {
                    if let List::Known(other) = &self.domains.lists[*list] {
                        wholes.push(other.values().to_vec());
                    }
                }
                _ => {}
            }
        }
        wholes.retain(|whole| whole.len() == values.len());
        if wholes.is_empty() || self.all_hold(checks) {
            return None;
        }
        self.random.iter_mut().for_each(|random| random.shuffle(&mut wholes));
        let found = wholes.into_iter().find_map(|whole| {
            let mut copy = Vec::from_iter(whole.into_iter().map(|code| self.decode(code)));
            conform(self.field, &mut copy, self.ranges);
            self.set_all(&copy);
            self.all_hold(checks).then_some(copy)
        });
        self.set_all(values);
        found
    }

    fn set_all(&mut self, values: &[i128]) {
        let listing = Listing::new(self.field, self.layout, values);
        self.domains.lists[self.id] = List::Known(Arc::new(listing));
        self.comparisons += values.len();
        self.watch.stops_after(values.len());
    }

    /// `None` if they are too many.
    fn checks(&self) -> Option<Vec<Check>> {
        let mut checks = Vec::new();
        for (clause, (own, _)) in (0..).zip(&self.clauses) {
            // The places of a later list may not be known yet.
            let unplaced = usize::from(own.over.is_none());
            let count = self.domains.layout(own).map_or(unplaced, Layout::count);
            if count > MAX_CHECKS - checks.len() {
                return None;
            }
            checks.extend((0..count as u32).map(|at| Check { clause, at }));
        }
        Some(checks)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.comparisons > self.max_comparisons || self.watch.stops_after(1)
    }

    /// Gives up early if the `done` cells since the comparisons were at `started` have cost too much.
    pub(super) fn is_too_slow(&mut self, started: usize, done: usize) -> bool {
        let allowed = (COMPARISONS_PER_CHECK * self.clauses.len()).saturating_mul(done);
        if self.comparisons - started > allowed.saturating_add(4 * MAX_STEPS) {
            self.max_comparisons = 0;
        }
        self.is_spent()
    }

    /// Counts one step. Returns whether it may be taken.
    pub(super) fn spend(&mut self) -> bool {
        self.comparisons += 1;
        !self.is_spent()
    }

    pub(super) fn all_hold<'c>(&mut self, checks: impl IntoIterator<Item = &'c Check>) -> bool {
        checks.into_iter().all(|&check| {
            let clause = self.move_to(check);
            !self.is_spent() && self.domains.may_hold(clause)
        })
    }

    /// Whether `checks` may hold if `statistic` has one of `values`.
    pub(super) fn may_hold_if<'c>(
        &mut self,
        statistic: Statistic,
        values: Interval,
        checks: impl IntoIterator<Item = &'c Check>,
    ) -> bool {
        self.domains.supposed.push((self.id, statistic, values));
        let may_hold = self.all_hold(checks);
        self.domains.supposed.pop();
        may_hold
    }

    /// What `check` reads of this list.
    pub(super) fn statistics(&mut self, check: Check) -> impl Iterator<Item = Statistic> {
        self.move_to(check);
        self.clauses[check.clause as usize].1.iter().filter_map(|probe| {
            self.listing().statistic(probe.query, probe.values(&self.domains).ok()?).ok()
        })
    }

    pub(super) fn gaps(&mut self, check: Check) -> Vec<i128> {
        let clause = self.move_to(check);
        self.domains.gaps(clause)
    }

    fn move_to(&mut self, check: Check) -> &'a Clause {
        let (clause, _) = self.clauses[check.clause as usize];
        if let Some(layout) = self.domains.layout(clause) {
            self.domains.move_to(clause, layout.place(check.at as usize));
        }
        self.comparisons += 1;
        clause
    }

    pub(super) fn listing(&self) -> &Listing {
        match &self.domains.lists[self.id] {
            List::Known(listing) => listing,
            List::Unknown(_) => unreachable!("the list has been drawn"),
        }
    }

    pub(super) fn get(&self, at: usize) -> i128 {
        self.listing().values()[at]
    }

    pub(super) fn set(&mut self, at: usize, code: i128) {
        if let List::Known(listing) = &mut self.domains.lists[self.id] {
            Arc::make_mut(listing).set(at, code);
        }
    }

    /// It holds each code that the place may have.
    pub(super) fn range_at(&self, at: usize) -> Interval {
        match (self.decoding.first(), self.decoding.last()) {
            (Some(first), Some(last)) => (first.0, last.0),
            _ => self.ranges.at(at),
        }
    }

    /// The least and the greatest code from `low` to `high`, if there is one.
    pub(super) fn codes_within(&self, (low, high): Interval) -> Option<Interval> {
        if self.decoding.is_empty() {
            return (low <= high).then_some((low, high));
        }
        let from_low = &self.decoding[self.decoding.partition_point(|entry| entry.0 < low)..];
        let within = &from_low[..from_low.partition_point(|entry| entry.0 <= high)];
        Some((within.first()?.0, within.last()?.0))
    }

    /// Whether the list may have this code only once.
    pub(super) fn is_unique(&self, code: i128) -> bool {
        self.field.rules().distinct || self.is_once(code)
    }

    pub(super) fn is_once(&self, code: i128) -> bool {
        self.field.once_count() > 0 && self.decode(code) > self.ranges.hull().1
    }

    fn decode(&self, code: i128) -> i128 {
        let at = self.decoding.partition_point(|entry| entry.0 < code);
        self.decoding.get(at).or(self.decoding.last()).map_or(code, |entry| entry.1)
    }
}
