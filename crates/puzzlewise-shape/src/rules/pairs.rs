//! The rule of `earlier`: a condition holds between each turn and every turn before it.

use std::rc::Rc;

use super::conditions::outcome;
use super::scope::Scope;
use super::shared_stack::SharedStack;
use super::violation::Violation;
use crate::data::fingerprint;
use crate::syntax::{Clause, Condition, FieldId, Known, Query, Undefined};

type Value = Result<i128, Undefined>;

/// The terms of one pairing, in each turn so far.
#[derive(Clone, Default)]
pub struct PairedTurns {
    turns: SharedStack<Rc<[Value]>>,
    count: usize,
    /// Of all turns together, in any order.
    pub fingerprint: u64,
}

/// The current turn, and an earlier one.
struct Pair<'a>(&'a Scope<'a>, &'a [Value]);

impl Known for Pair<'_> {
    fn field(&self, id: FieldId) -> Value {
        self.0.field(id)
    }

    fn previous(&self, memory: usize) -> Result<Option<i128>, Undefined> {
        self.0.previous(memory)
    }

    fn probe(&self, list: FieldId, query: Query, arguments: [i128; 2]) -> Value {
        self.0.probe(list, query, arguments)
    }

    fn earlier(&self, index: usize) -> Value {
        self.1[index]
    }
}

impl Scope<'_> {
    /// If the current turn meets `clause`, it becomes an earlier one.
    pub(super) fn require_of_pairs(
        &mut self,
        clause: &Clause,
        pairing: usize,
    ) -> Result<(), Violation> {
        let earlier = &self.history.earlier[pairing];
        self.go_on(1 + earlier.count, &clause.span)?;
        let may_hold = |turn: &Rc<[Value]>| {
            clause.condition.combine(&|simple: &Condition| {
                matches!(
                    outcome(clause, simple, &Pair(self, turn)),
                    Ok(true) | Err(Undefined::NotKnown)
                )
            })
        };
        if !earlier.turns.iter().all(may_hold) {
            return Err(clause.violation());
        }
        let terms = self.shape.pairings[pairing].terms.iter();
        let turn: Rc<[Value]> = terms.map(|term| term.value(self)).collect();
        let earlier = &mut self.history.earlier[pairing];
        earlier.fingerprint = earlier.fingerprint.wrapping_add(fingerprint(&turn));
        earlier.count += 1;
        earlier.turns.push(turn);
        Ok(())
    }
}
