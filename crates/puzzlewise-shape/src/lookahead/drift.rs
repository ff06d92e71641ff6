//! Values that can only rise from turn to turn, or only fall.
//!
//! Drawn freely, such a value would reach the end of its range within a few turns. It would stay
//! there, or leave no room for the next. So its room is shared among the turns that are left.
//!
//! A value drifts if a chain of bounds leads from `prev` of a field back to that field, as in
//! `l: prev(r, 0)+1..n, r: l..n`.

use super::{Lookahead, Measure, Measurer, Pending};
use crate::rules::Domains;
use crate::syntax::{FieldId, Item, Operator, Shape, Term, interval};

pub struct Drift {
    pub is_rising: bool,
    /// The farthest that the value may go, if the later turns are to fit.
    pub limit: i128,
    /// How many values share the room up to there, this one included.
    pub sharers: i128,
}

/// A value lies at least `gain` beyond a memory, by the bounds of the fields in `chain`.
#[derive(Clone, Default)]
struct Lead {
    gain: i128,
    chain: Vec<FieldId>,
}

/// Follows one memory in one direction.
struct Tracer<'a> {
    shape: &'a Shape,
    /// They hold in every turn.
    domains: &'a Domains,
    memory: usize,
    is_rising: bool,
    leads: Vec<(FieldId, Lead)>,
}

impl Lookahead<'_> {
    /// Of the field `id`, which stands at this place.
    pub fn drift(self, id: FieldId) -> Option<Drift> {
        let shape = self.scope.shape;
        let turns = self.pending.iter().rev().find_map(|pending| match pending {
            Pending::Turns(turns) => Some(turns),
            Pending::Items(_) => None,
        })?;
        let mut measurer = Measurer { shape, measure: Measure::Nothing, domains: self.domains() };
        let counter =
            turns.counter.map(|id| (id, (turns.first, turns.first + turns.count as i128)));
        measurer.turns(turns.id, turns.body, counter, (1, 1))?;
        let memories =
            (0..shape.memories.len()).filter(|&it| Some(shape.memories[it].owner) == turns.id);
        memories.flat_map(|memory| [(memory, true), (memory, false)]).find_map(
            |(memory, is_rising)| {
                let domains = &measurer.domains;
                let mut tracer = Tracer { shape, domains, memory, is_rising, leads: Vec::new() };
                let is_always_set = tracer.trace(turns.body);
                tracer.drift(id, turns.later as i128, is_always_set)
            },
        )
    }
}

impl Tracer<'_> {
    /// Finds the leads of the fields in `items`, and tells whether the memory is always set there.
    fn trace(&mut self, items: &[Item]) -> bool {
        let mut is_set = false;
        for item in items {
            is_set |= match item {
                Item::Field(id) => {
                    let field = &self.shape.fields[*id];
                    let start = field
                        .trend
                        .as_ref()
                        .map(|it| if self.is_rising { &it.low } else { &it.high });
                    if let Some(mut lead) = start.and_then(|start| self.lead(&start.term)) {
                        lead.chain.push(*id);
                        self.leads.push((*id, lead));
                    }
                    field.memories.contains(&self.memory)
                }
                Item::Either(forms) => {
                    forms.iter().filter(|form| self.trace(form)).count() == forms.len()
                }
                _ => false,
            };
        }
        is_set
    }

    fn drift(&self, id: FieldId, later: i128, is_always_set: bool) -> Option<Drift> {
        let fields = &self.shape.memories[self.memory].fields;
        let leads = fields.iter().map(|&field| self.lead_of(field)).collect::<Option<Vec<_>>>()?;
        let least_gain = leads.iter().map(|lead| lead.gain).min().filter(|&gain| gain >= 0)?;
        let own = leads.iter().find(|lead| lead.chain.contains(&id))?;
        let trends = fields.iter().filter_map(|&field| self.shape.fields[field].trend.as_ref());
        let ends = trends.map(|trend| self.domains.range(trend));
        let (low, high) = interval::hull(ends.flat_map(|(low, high)| [low, high]));
        let in_later_turns = if is_always_set { least_gain.saturating_mul(later) } else { 0 };
        let needed = in_later_turns.saturating_add(own.gain.saturating_sub(self.lead_of(id)?.gain));
        let in_this_turn = own.chain.iter().filter(|&&field| field >= id).count();
        Some(Drift {
            is_rising: self.is_rising,
            limit: if self.is_rising {
                high.saturating_sub(needed)
            } else {
                low.saturating_add(needed)
            },
            sharers: later * own.chain.len() as i128 + in_this_turn as i128,
        })
    }

    fn lead_of(&self, id: FieldId) -> Option<&Lead> {
        self.leads.iter().find(|(field, _)| *field == id).map(|(_, lead)| lead)
    }

    fn lead(&self, term: &Term) -> Option<Lead> {
        let moved = |start: &Term, by: &Term, is_added: bool| {
            let lead = self.lead(start)?;
            let (low, high) = self.domains.bounds(by);
            let gain = if is_added == self.is_rising { low } else { -high };
            Some(Lead { gain: lead.gain.saturating_add(gain), ..lead })
        };
        let (operator, [a, b]) = match term {
            Term::Previous(memory, _) => return (*memory == self.memory).then(Lead::default),
            Term::Field(id) => return self.lead_of(*id).cloned(),
            Term::Apply(operator, operands) => (*operator, &**operands),
            _ => return None,
        };
        match operator {
            Operator::Add => moved(a, b, true).or_else(|| moved(b, a, true)),
            Operator::Subtract => moved(a, b, false),
            Operator::Max | Operator::Min if (operator == Operator::Max) == self.is_rising => {
                [a, b].into_iter().filter_map(|term| self.lead(term)).max_by_key(|lead| lead.gain)
            }
            _ => None,
        }
    }
}
