//! The rule of `require`.

use super::domains::Domains;
use super::scope::Scope;
use super::violation::{Cause, Violation};
use crate::syntax::{Clause, Condition, Known, Undefined};

/// Of one comparison or `prime` of `clause`. One that cannot be computed is not met, except that
/// a counter may lead past the end of a list.
pub fn outcome(clause: &Clause, simple: &Condition, known: &impl Known) -> Result<bool, Undefined> {
    let computed = || match simple {
        Condition::Compare(comparison, [a, b]) => {
            Ok(comparison.holds(a.value(known)?, b.value(known)?))
        }
        Condition::Prime { term, is_prime } => {
            let value =
                term.value(known)?.max(0).try_into().or(Err(Undefined::TooLargeForPrime))?;
            Ok(primal_check::miller_rabin(value) == *is_prime)
        }
        Condition::All(_) | Condition::Any(_) => unreachable!("`combine` gives only their parts"),
    };
    match computed() {
        Err(Undefined::NoSuchPlace) if clause.over.is_some() => Ok(true),
        outcome => outcome,
    }
}

impl Scope<'_> {
    /// Checks the clause with this index. If it fails, its counters are left at that place.
    pub fn require(&mut self, index: usize) -> Result<(), Violation> {
        let clause = &self.shape.clauses[index];
        if let Some(pairing) = clause.pairing {
            return self.require_of_pairs(clause, pairing);
        }
        if clause.over.is_some_and(|list| self.unknown(list).is_some()) {
            return Ok(());
        }
        let Some(layout) = clause.over.map(|list| self.listing(list).layout) else {
            return self.require_here(clause);
        };
        (0..layout.count()).try_for_each(|at| {
            self.set_counters(clause.counters, layout.place(at));
            self.require_here(clause)
        })
    }

    fn require_here(&self, clause: &Clause) -> Result<(), Violation> {
        self.go_on(1, &clause.span)?;
        let holds = |simple: &Condition| match outcome(clause, simple, self) {
            Err(Undefined::NotKnown) => Domains::new(self).may_hold_within_bounds(clause, simple),
            outcome => outcome == Ok(true),
        };
        if clause.condition.combine(&holds) { Ok(()) } else { Err(clause.violation()) }
    }
}

impl Clause {
    pub fn violation(&self) -> Violation {
        let cause = Cause::ConditionNotMet;
        Violation { span: self.span.clone(), cause, depends_on: self.last_field }
    }
}
