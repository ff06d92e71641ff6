//! Hidden values in a text that is being read.
//!
//! Only an interval is known of each. A rule is then broken only if no value in it would do.

use super::domains::Domains;
use super::scope::Scope;
use super::violation::{Cause, Violation};
use crate::syntax::{ANY, Expression, FieldId, Interval, Undefined};

#[derive(Clone, Copy, Hash)]
pub struct Unknown {
    /// It holds the single value, or the unwritten length.
    pub single: Interval,
    /// It holds each value.
    pub values: Interval,
}

impl Scope<'_> {
    pub fn unknown(&self, id: FieldId) -> Option<Unknown> {
        self.unknowns.get(id).copied().flatten()
    }

    /// It holds the latest value of an integer, or the latest unwritten length of a list.
    pub fn interval(&self, id: FieldId) -> Interval {
        self.unknown(id).map_or((self.known[id], self.known[id]), |unknown| unknown.single)
    }

    /// It holds the value of `expression`, and nothing else if that is known.
    pub fn value_bounds(&self, expression: &Expression) -> Result<Interval, Violation> {
        match expression.term.value(self) {
            Ok(value) => Ok((value, value)),
            Err(Undefined::NotKnown) => Ok(Domains::new(self).bounds(&expression.term)),
            Err(why) => Err(Violation::of(&[expression], Cause::Undefined(why))),
        }
    }

    /// Passes a field whose values are not known.
    pub fn record_unknown(&mut self, id: FieldId) -> Result<(), Violation> {
        let (shape, mut domains) = (self.shape, Domains::new(self));
        let field = &shape.fields[id];
        domains.free_counters(shape, field);
        let values = domains.values(field);
        let has_single = field.is_single() || field.size_bounds().is_some();
        let single = if has_single { self.single_range(id)? } else { ANY };
        self.unknowns.resize(shape.fields.len(), None);
        self.unknowns[id] = Some(Unknown { single, values });
        self.lists.iter_mut().skip(id).take(1).for_each(|list| *list = None);
        for &pool in &field.takes_from {
            self.history.pools[pool].has_unknown_loss = true;
        }
        for &pool in &field.pools {
            self.history.pools[pool].add_unknown(if field.is_text() { ANY } else { values });
        }
        self.pass_on(id)
    }
}
