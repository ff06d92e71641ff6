//! Choosing the values of `one of` and `taken from`. A chooser picks their slots among the members.

use super::steps::Walk;
use crate::data::Node;
use crate::generate::choose::{Chooser, Context, Picker};
use crate::generate::fit::SingleFit;
use crate::rules::{Cause, Layout, Violation};
use crate::syntax::FieldId;

/// A member that breaks a condition is chosen anew this often, before its whole block is.
const TRIES: u32 = 24;

impl<C: Chooser> Walk<'_, C> {
    /// One value, or one string.
    pub fn one_member(&mut self, id: FieldId) -> Result<Node, Violation> {
        let field = &self.scope.shape.fields[id];
        let mut fit = SingleFit::new(&self.scope, id).filter(|_| self.may_redraw());
        let single =
            |member: &[i128]| if field.is_text() { member.len() as i128 } else { member[0] };
        let mut member = self.choose_member(id, self.context)?;
        for attempt in 1..=TRIES {
            if fit.as_mut().is_none_or(|fit| fit.allows((single(&member), single(&member)))) {
                break;
            }
            member = self.choose_member(
                id,
                Context { attempt: self.context.attempt + attempt, ..self.context },
            )?;
        }
        self.count(member.len(), 1 + member.len(), &field.span)?;
        self.scope.record(id, single(&member))?;
        if !field.is_text() {
            return Ok(Node::One(member[0]));
        }
        self.scope.set_list(id, self.scope.layout(id)?, &member);
        Ok(Node::List(member))
    }

    fn choose_member(&mut self, id: FieldId, context: Context) -> Result<Vec<i128>, Violation> {
        let last = self.scope.members(id, 1)?.slots() as i128 - 1;
        let slot = self.chooser().single(id, (0, last), context);
        self.member_at(id, slot as usize)
    }

    pub fn member_at(&self, id: FieldId, slot: usize) -> Result<Vec<i128>, Violation> {
        let mut picker = Picker::new(self.scope.members(id, 1)?, &self.scope.shape.fields[id]);
        picker.pick(slot).map(Vec::from).ok_or_else(|| self.scope.at(id, Cause::NoMembers))
    }

    /// The values of a list or a grid.
    pub fn list_of_members(&mut self, id: FieldId, layout: Layout) -> Result<Vec<i128>, Violation> {
        let (field, count) = (&self.scope.shape.fields[id], layout.count());
        let needed = if field.rules().distinct { count } else { count.min(1) };
        let members = self.scope.members(id, needed)?.clone();
        let context = Context { columns: layout.columns, ..self.context };
        let slots =
            self.chooser().list(id, count, (0, members.slots().max(1) as i128 - 1), context);
        let mut picker = Picker::new(&members, field);
        let values = slots.into_iter().map(|slot| Some(picker.pick(slot as usize)?[0]));
        let mut values: Vec<_> =
            values.collect::<Option<_>>().ok_or_else(|| self.scope.at(id, Cause::TooFewToTake))?;
        field.sort(&mut values);
        self.scope.set_list(id, layout, &values);
        Ok(values)
    }
}
