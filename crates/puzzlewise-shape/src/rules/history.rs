//! The rules of `prev`, `one of`, `taken from` and `new`: what is kept of earlier turns, and for how long.

use super::members::Members;
use super::pairs::PairedTurns;
use super::scope::Scope;
use super::sums::Total;
use super::violation::{Cause, Violation};
use crate::data::Node;
use crate::syntax::{Field, FieldId, Interval, LoopId};

/// The values of a memory. Each is one number, unless it is hidden in a text that is being read.
#[derive(Clone, Copy, Default, Hash)]
pub struct Remembered {
    /// As it was when the current turn started.
    pub previous: Option<Interval>,
    pub latest: Option<Interval>,
}

/// All that one part of an input passes on to later parts, besides the latest value of each field.
/// It must be put back before a part is made again.
#[derive(Clone, Default)]
pub struct History {
    /// One for each sum.
    pub totals: Vec<Total>,
    pub memories: Vec<Remembered>,
    pub pools: Vec<Members>,
    /// One for each pairing.
    pub earlier: Vec<PairedTurns>,
}

impl Scope<'_> {
    /// `counter` comes with its value in this turn.
    pub fn start_turn(
        &mut self,
        id: Option<LoopId>,
        counter: Option<(FieldId, i128)>,
        is_first: bool,
    ) -> Result<(), Violation> {
        for (memory, kept) in self.shape.memories.iter().zip(&mut self.history.memories) {
            if Some(memory.owner) == id {
                let latest = kept.latest.filter(|_| !is_first);
                *kept = Remembered { previous: latest, latest };
            }
        }
        for (pool, members) in self.shape.pools.iter().zip(&mut self.history.pools) {
            if id.is_some() && pool.owner == id {
                *members = Members::default();
            }
        }
        for (pairing, earlier) in self.shape.pairings.iter().zip(&mut self.history.earlier) {
            if is_first && Some(pairing.owner) == id {
                *earlier = PairedTurns::default();
            }
        }
        let Some((counter, value)) = counter else { return Ok(()) };
        self.add_members(counter, &Node::One(value));
        self.record(counter, value)
    }

    /// Adds the values of a field to its pools.
    pub fn add_members(&mut self, id: FieldId, node: &Node) {
        let field = &self.shape.fields[id];
        for &pool in &field.pools {
            self.history.pools[pool].add(members_of(field, node));
        }
    }

    /// Also removes them from the pools from which the field takes.
    pub fn move_members(&mut self, id: FieldId, node: &Node) {
        let field = &self.shape.fields[id];
        for &pool in &field.takes_from {
            self.history.pools[pool].remove(members_of(field, node));
        }
        self.add_members(id, node);
    }

    /// What the field `id` may be one of, which must be at least `needed` values.
    pub fn members(&self, id: FieldId, needed: usize) -> Result<&Members, Violation> {
        let pool = self.shape.fields[id].pool().expect("the field is `one of` a pool");
        let members = &self.history.pools[pool];
        let cause = match members.count {
            count if count >= needed || members.unknown.is_some() => return Ok(members),
            0 => Cause::NoMembers,
            _ => return Err(self.at(id, Cause::TooFewForDistinct)),
        };
        let depends_on = self.shape.pools[pool].fields.iter().copied().filter(|&it| it < id).max();
        Err(Violation { depends_on, ..self.at(id, cause) })
    }

    pub fn check_members(&self, id: FieldId, node: &Node) -> Result<(), Violation> {
        let field = &self.shape.fields[id];
        if !self.keeps_new(id, node) {
            return Err(self.at(id, Cause::NotNew));
        }
        if field.pool().is_none() {
            return Ok(());
        }
        let members = self.members(id, node.values().len().min(1))?;
        match members.may_contain(members_of(field, node), field.takes()) {
            true => Ok(()),
            false => Err(self.at(id, Cause::NotMember)),
        }
    }

    /// `false` if the field must be `new`, and is not.
    pub fn keeps_new(&self, id: FieldId, node: &Node) -> bool {
        let members = self.shape.fields[id].new_to.map(|pool| &self.history.pools[pool]);
        members.is_none_or(|members| members.has_unknown_loss || members.copies(node.values()) == 0)
    }
}

/// A string is one value, unless it is empty.
fn members_of<'a>(field: &Field, node: &'a Node) -> impl Iterator<Item = &'a [i128]> + use<'a> {
    node.values().chunks(match node {
        _ if !field.is_text() => 1,
        Node::Grid { columns, .. } => (*columns).max(1),
        _ => node.values().len().max(1),
    })
}
