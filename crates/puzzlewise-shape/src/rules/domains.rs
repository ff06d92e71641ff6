//! Bounds on expressions and conditions while some of their values are still to be chosen.
//!
//! Every answer errs towards "possible".

use std::sync::Arc;

use super::conditions;
use super::listing::{Layout, Listing, Statistic};
use super::scope::Scope;
use crate::syntax::interval::only_value;
use crate::syntax::{
    ANY, Bounds, Clause, Comparison, Condition, Expression, Extent, Field, FieldId, Interval, Kind,
    Known, Probe, Query, Shape, Term, Undefined, interval,
};
use crate::watch::Watch;

/// The values that each field may still take.
pub struct Domains {
    /// For each integer its value, and for each list its unwritten length.
    pub fields: Vec<Interval>,
    /// Empty if nothing in the shape probes a list.
    pub lists: Vec<List>,
    pub memories: Vec<Recalled>,
    /// What to suppose of a list that is known, in place of the truth.
    pub supposed: Vec<(FieldId, Statistic, Interval)>,
}

/// What `prev` may find in a memory.
#[derive(Clone, Copy)]
pub struct Recalled {
    pub may_be_nothing: bool,
    pub values: Option<Interval>,
}

impl Recalled {
    pub const ANYTHING: Self = Self { may_be_nothing: true, values: Some(ANY) };
}

pub enum List {
    Known(Arc<Listing>),
    Unknown(UnknownList),
}

#[derive(Clone, Copy)]
pub struct UnknownList {
    pub layout: Option<Layout>,
    pub count: Interval,
    pub codes: Interval,
    pub is_distinct: bool,
}

impl UnknownList {
    pub fn bounds(self, query: Query) -> Interval {
        match query {
            Query::Min | Query::Max | Query::At => self.codes,
            Query::Count if self.is_distinct => (0, self.count.1.min(1)),
            Query::Count => (0, self.count.1),
            Query::Fingerprint => (0, u64::MAX.into()),
            Query::Sum => interval::clamped(self.sum()),
        }
    }

    fn sum(self) -> Interval {
        let (low, high) = self.codes;
        if !self.is_distinct || low < 0 || low > high {
            return interval::product(self.count, self.codes);
        }
        let consecutive = |count: i128, first: i128| {
            count.saturating_mul(first.saturating_mul(2).saturating_add(count - 1)) / 2
        };
        let most = self.count.1.min(high - low + 1);
        (consecutive(self.count.0, low), consecutive(most, high - most + 1))
    }
}

impl Domains {
    pub fn new(scope: &Scope<'_>) -> Self {
        let list = |(id, listing): (FieldId, &Option<Arc<Listing>>)| {
            let unknown = UnknownList { layout: None, count: ANY, codes: ANY, is_distinct: false };
            let Some(listing) = listing else {
                let codes =
                    scope.unknown(id).map(|it| scope.shape.fields[id].code_range(it.values));
                return List::Unknown(UnknownList { codes: codes.unwrap_or(ANY), ..unknown });
            };
            let Some(range) = listing.estimated else { return List::Known(listing.clone()) };
            let (field, count) = (&scope.shape.fields[id], listing.layout.count() as i128);
            List::Unknown(UnknownList {
                count: (count, count),
                codes: field.code_range(range),
                is_distinct: field.rules().distinct,
                ..unknown
            })
        };
        Self {
            fields: (0..scope.known.len()).map(|id| scope.interval(id)).collect(),
            memories: (scope.history.memories.iter())
                .map(|it| Recalled { may_be_nothing: it.previous.is_none(), values: it.previous })
                .collect(),
            lists: scope.lists.iter().enumerate().map(list).collect(),
            supposed: Vec::new(),
        }
    }

    /// It holds every value that `term` may still have.
    pub fn bounds(&self, term: &Term) -> Interval {
        #[cfg(test)]
        crate::tests::count_term();
        match term {
            Term::Constant(value) => interval::clamped((*value, *value)),
            Term::Field(id) => self.fields[*id],
            Term::Code(id, codes) => {
                let (low, high) = self.fields[*id];
                interval::hull(codes.get(low as usize..=high as usize).unwrap_or(codes).to_vec())
            }
            Term::Text(_) => term.value(self).map_or(ANY, |value| (value, value)),
            Term::Probe(probe) => self.probe_bounds(probe),
            Term::Earlier(_) => ANY,
            Term::Previous(memory, first) => {
                let Recalled { may_be_nothing, values } = self.memories[*memory];
                let all = may_be_nothing.then(|| self.bounds(first)).into_iter().chain(values);
                interval::hull(all.flat_map(|(low, high)| [low, high]))
            }
            Term::Apply(operator, operands) => {
                interval::apply(*operator, self.bounds(&operands[0]), self.bounds(&operands[1]))
            }
        }
    }

    /// It may be empty.
    pub fn range(&self, bounds: &Bounds) -> Interval {
        (self.bounds(&bounds.low.term).0, self.bounds(&bounds.high.term).1)
    }

    /// `None` if it must be negative.
    pub fn size(&self, expression: &Expression) -> Option<Interval> {
        let (low, high) = self.bounds(&expression.term);
        interval::nonempty((low.max(0), high))
    }

    /// What each value of `field` may be. It may be empty.
    pub fn values(&self, field: &Field) -> Interval {
        match &field.kind {
            Kind::Integer(bounds) => self.range(bounds),
            Kind::Word(words) => (0, words.len() as i128 - 1),
            Kind::Text { alphabet, .. } => (0, alphabet.len() as i128 - 1),
        }
    }

    /// The rows and columns of `field`, if it can have any. `length` is an unwritten one.
    pub fn dimensions(
        &self,
        field: &Field,
        length: Option<Interval>,
    ) -> Option<(Interval, Interval)> {
        Some(match &field.extent {
            Extent::One => ((1, 1), (1, 1)),
            Extent::List(length) => ((1, 1), self.size(length)?),
            Extent::Grid { rows, columns } => (self.size(rows)?, self.size(columns)?),
            Extent::Unwritten(lengths) => {
                let (low, high) = length.unwrap_or_else(|| self.range(lengths));
                ((1, 1), interval::nonempty((low.max(0), high))?)
            }
        })
    }

    /// Lets the counters of `field` be at any of its places.
    pub fn free_counters(&mut self, shape: &Shape, field: &Field) {
        for counter in field.counters.into_iter().flatten() {
            let (low, high) = self.values(&shape.fields[counter]);
            self.fields[counter] = (low, high.max(low));
        }
    }

    /// Lets the list `id` have any values, within these dimensions.
    pub fn free_list(&mut self, shape: &Shape, id: FieldId, (rows, columns): (Interval, Interval)) {
        let field = &shape.fields[id];
        if !field.is_probed() {
            return;
        }
        // Through `u32`, so that every machine knows the same layouts.
        let size =
            |size: Interval| u32::try_from(only_value(size).ok()?).ok().map(|size| size as usize);
        let first =
            |first: Option<&Expression>| first.map_or(Ok(1), |first| first.term.value(self)).ok();
        let [row, column] = shape.first_places(id).map(first);
        let layout =
            || Some(Layout { rows: size(rows)?, columns: size(columns)?, first: [row?, column?] });
        self.lists[id] = List::Unknown(UnknownList {
            layout: layout(),
            count: interval::clamped(interval::product(rows, columns)),
            codes: field.code_range(self.values(field)),
            is_distinct: field.rules().distinct,
        });
    }

    fn probe_bounds(&self, probe: &Probe) -> Interval {
        let listing = match &self.lists[probe.list] {
            List::Known(listing) => listing,
            List::Unknown(list) => return list.bounds(probe.query),
        };
        match probe.values(self).and_then(|arguments| listing.statistic(probe.query, arguments)) {
            Ok(statistic) => self.supposition(probe.list, statistic).unwrap_or_else(|| {
                listing.get(statistic).map_or(ANY, |value| interval::clamped((value, value)))
            }),
            Err(_) if probe.query != Query::Count => ANY,
            Err(_) if listing.may_have(self.bounds(&probe.arguments[0])) => {
                (0, listing.layout.count() as i128)
            }
            Err(_) => (0, 0),
        }
    }

    fn supposition(&self, list: FieldId, statistic: Statistic) -> Option<Interval> {
        let found = self.supposed.iter().find(|entry| (entry.0, entry.1) == (list, statistic));
        found.map(|entry| entry.2)
    }

    /// The places at which `clause` must hold, if it has a counter and they are known.
    pub fn layout(&self, clause: &Clause) -> Option<Layout> {
        match &self.lists[clause.over?] {
            List::Known(listing) => Some(listing.layout),
            List::Unknown(list) => list.layout,
        }
    }

    pub fn move_to(&mut self, clause: &Clause, place: [i128; 2]) {
        for (counter, number) in clause.counters.into_iter().zip(place) {
            counter.inspect(|&counter| self.fields[counter] = (number, number));
        }
    }

    /// `false` also once `watch` has stopped.
    pub fn may_hold_everywhere(&mut self, clause: &Clause, watch: &Watch) -> bool {
        let Some(layout) = self.layout(clause) else {
            return clause.over.is_some() || self.may_hold(clause);
        };
        (0..layout.count()).all(|at| {
            self.move_to(clause, layout.place(at));
            !watch.stops_after(1) && self.may_hold(clause)
        })
    }

    /// At the place where its counters are.
    pub fn may_hold(&self, clause: &Clause) -> bool {
        // There may be no earlier turn.
        clause.pairing.is_some()
            || clause.condition.combine(&|simple| match conditions::outcome(clause, simple, self) {
                Err(Undefined::NotKnown) => self.may_hold_within_bounds(clause, simple),
                outcome => outcome == Ok(true),
            })
    }

    /// By how much the sides differ, in each comparison of `clause` that is known to fail.
    pub fn gaps(&self, clause: &Clause) -> Vec<i128> {
        let gap = |simple: &Condition| {
            let Condition::Compare(comparison, [a, b]) = simple else { return None };
            let (a, b) = (a.value(self).ok()?, b.value(self).ok()?);
            (!comparison.holds(a, b)).then(|| a - b)
        };
        clause.condition.simple_parts().into_iter().filter_map(gap).collect()
    }

    /// Of one comparison or `prime` of `clause`.
    pub(super) fn may_hold_within_bounds(&self, clause: &Clause, simple: &Condition) -> bool {
        let is_blind = |list: &FieldId| {
            matches!(self.lists[*list], List::Unknown(UnknownList { layout: None, .. }))
        };
        // With a counter, it is met if a place is outside its list.
        if clause.over.is_some() && clause.lists.iter().any(is_blind) {
            return true;
        }
        let Condition::Compare(comparison, [a, b]) = simple else {
            let Condition::Prime { term, is_prime: true } = simple else { return true };
            let (low, high) = self.bounds(term);
            return high >= 2 && low <= u64::MAX.into();
        };
        let (a, b) = (self.bounds(a), self.bounds(b));
        match comparison {
            Comparison::Equal => a.0 <= b.1 && b.0 <= a.1,
            Comparison::NotEqual => a != b || a.0 != a.1,
            Comparison::Less | Comparison::AtMost => comparison.holds(a.0, b.1),
            Comparison::Greater | Comparison::AtLeast => comparison.holds(a.1, b.0),
        }
    }
}

/// Only what can have just one value is known.
impl Known for Domains {
    fn field(&self, id: FieldId) -> Result<i128, Undefined> {
        only_value(self.fields[id])
    }

    fn previous(&self, memory: usize) -> Result<Option<i128>, Undefined> {
        match self.memories[memory] {
            Recalled { may_be_nothing: true, values: Some(_) } => Err(Undefined::NotKnown),
            Recalled { values, .. } => values.map(only_value).transpose(),
        }
    }

    fn probe(&self, list: FieldId, query: Query, arguments: [i128; 2]) -> Result<i128, Undefined> {
        let List::Known(listing) = &self.lists[list] else { return Err(Undefined::NotKnown) };
        let statistic = listing.statistic(query, arguments)?;
        self.supposition(list, statistic).map_or_else(|| listing.get(statistic), only_value)
    }
}
