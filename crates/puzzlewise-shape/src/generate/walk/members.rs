//! Choosing the values of `one of` and `taken from`. A chooser picks their places among the members.

use super::steps::Walk;
use crate::data::Node;
use crate::generate::choose::{Chooser, Context};
use crate::generate::fit::SingleFit;
use crate::rules::{Cause, Layout, Member, Violation};
use crate::syntax::FieldId;

/// A member that breaks a condition is chosen anew this often, before its whole block is.
const TRIES: u32 = 24;

impl<C: Chooser> Walk<'_, C> {
    /// One value, or one string.
    pub fn one_member(&mut self, id: FieldId) -> Result<Node, Violation> {
        let field = &self.scope.shape.fields[id];
        let mut fit = SingleFit::new(&self.scope, id).filter(|_| self.may_redraw());
        let single =
            |member: &Member| if field.is_text() { member.len() as i128 } else { member[0] };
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
        Ok(Node::List(member.to_vec()))
    }

    fn choose_member(&mut self, id: FieldId, context: Context) -> Result<Member, Violation> {
        let last = self.scope.members(id, 1)?.count() as i128 - 1;
        let place = self.chooser().single(id, (0, last), context);
        Ok(self.scope.members(id, 1)?.nth(place as usize).clone())
    }

    /// The values of a list or a grid.
    pub fn list_of_members(&mut self, id: FieldId, layout: Layout) -> Result<Vec<i128>, Violation> {
        let (field, count) = (&self.scope.shape.fields[id], layout.count());
        let needed = if field.rules().distinct { count } else { count.min(1) };
        let mut members = self.scope.members(id, needed)?.clone();
        let context = Context { columns: layout.columns, ..self.context };
        let range = (0, members.count().max(1) as i128 - 1);
        let mut values = Vec::with_capacity(count);
        if field.takes() && !field.rules().distinct {
            for place in self.chooser().placed(id, &vec![range; count], context) {
                let place = (place as usize).checked_rem(members.count());
                let member = members
                    .nth(place.ok_or_else(|| self.scope.at(id, Cause::TooFewToTake))?)
                    .clone();
                members.remove(&member);
                values.push(member[0]);
            }
        } else {
            let places = self.chooser().list(id, count, range, context);
            values.extend(places.into_iter().map(|place| members.nth(place as usize)[0]));
        }
        field.sort(&mut values);
        self.scope.set_list(id, layout, &values);
        Ok(values)
    }
}
