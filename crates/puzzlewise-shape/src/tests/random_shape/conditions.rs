//! Random conditions on the names in scope.

use super::Maker;
use crate::tests::model::{Condition, Expression, Name, Statement};

const SIGNS: [&str; 9] = ["==", "==", "!=", "!=", "!=", "<", "<=", ">", ">="];

impl Maker {
    /// `None` if no name is in scope.
    pub(super) fn requirement(&mut self) -> Option<Statement> {
        let own = self.lists.last().filter(|(list, _)| list.id >= self.block_start).cloned();
        if let Some((list, Some(counter))) = own.filter(|_| !self.random.one_in(4)) {
            let over = [list, counter];
            let condition = self.condition(&|maker| maker.at_places(&over));
            return Some(Statement::Require(condition, Some(over)));
        }
        let has_names = !self.in_scope.is_empty() || !self.lists.is_empty();
        has_names.then(|| Statement::Require(self.condition(&Self::on_values), None))
    }

    /// `None` outside a repeat, or if no name is in scope.
    pub(super) fn requirement_of_pairs(&mut self) -> Option<Statement> {
        self.repeat.filter(|_| !self.in_scope.is_empty())?;
        let sides = [self.use_of_name(), Expression::Earlier(self.use_of_name().into())];
        let compared = Condition::Compare(self.random.pick(&SIGNS), sides);
        Some(Statement::RequireOfPairs(match self.random.one_in(3) {
            true => Condition::Joined("or", Box::new([compared, self.on_values()])),
            false => compared,
        }))
    }

    fn condition(&mut self, simple: &dyn Fn(&mut Self) -> Condition) -> Condition {
        match self.random.below(10) {
            0 => Condition::Not(Box::new(self.condition(simple))),
            1 | 2 => {
                let word = self.random.pick(&["and", "or"]);
                Condition::Joined(word, Box::new([self.condition(simple), simple(self)]))
            }
            _ => simple(self),
        }
    }

    fn on_values(&mut self) -> Condition {
        let left = match self.in_scope.is_empty() || self.random.one_in(2) {
            true => self.probe(),
            false => None,
        };
        let left = left.unwrap_or_else(|| self.use_of_name());
        if self.random.one_in(10) {
            return Condition::Prime(left);
        }
        Condition::Compare(self.random.pick(&SIGNS), [left, self.upper(0, 2)])
    }

    fn at_places(&mut self, [list, counter]: &[Name; 2]) -> Condition {
        let counter = Expression::Field(counter.clone());
        let at = |place| Expression::Probe("at", list.clone(), Box::new(place));
        let beside =
            |sign| Expression::Apply(sign, Box::new([counter.clone(), Expression::Constant(1)]));
        let other = match self.random.below(5) {
            0 => at(beside("+")),
            1 => at(beside("-")),
            2 => Expression::Constant(1),
            _ => counter.clone(),
        };
        Condition::Compare(self.random.pick(&SIGNS), [at(counter), other])
    }

    /// `None` if no list is in scope.
    pub(super) fn probe(&mut self) -> Option<Expression> {
        let (list, _) = self.lists.get(self.random.below(self.lists.len().max(1)))?.clone();
        let query = self.random.pick(&["sum", "sum", "min", "max", "count", "at"]);
        Some(Expression::Probe(
            query,
            list,
            Box::new(Expression::Constant(self.random.pick(&[0, 1, 1, 2]))),
        ))
    }
}
