//! Random lines that look back at earlier values, or that are hidden.

use super::Maker;
use crate::tests::model::{Expression, Field, Name, Size, Statement, Values};

impl Maker {
    /// One time in so many, in a shape with memory.
    pub(super) fn at_times(&mut self, times: usize) -> bool {
        self.has_memory && self.random.one_in(times)
    }

    /// The name that the innermost repeat remembers.
    fn own_memory(&self) -> Option<String> {
        self.memories.last().cloned()
    }

    /// Of any repeat around.
    pub(super) fn previous(&mut self) -> Option<Expression> {
        let name = self.memories.get(self.random.below(self.memories.len().max(1)))?.clone();
        Some(Expression::Previous(
            name,
            Box::new(Expression::Constant(self.random.pick(&[0, 0, 1, 2]))),
        ))
    }

    /// A line that gives the innermost repeat's remembered name a value: rising, falling or running.
    pub(super) fn remembered_line(&mut self) -> Option<Statement> {
        let memory = self.own_memory()?;
        let first = Expression::Constant(self.random.pick(&[0, 1, 2]));
        let previous = Expression::Previous(memory.clone(), Box::new(first));
        let step = Expression::Constant(self.random.pick(&[-1, 0, 1]));
        let moved = Expression::Apply("+", Box::new([previous, step]));
        let is_running = self.random.one_in(3);
        let range = match self.random.below(3) {
            _ if is_running => [moved.clone(), moved],
            0 => [moved, self.upper(2, 3)],
            1 => [self.expression(-1, 0), moved],
            _ => self.range(0),
        };
        let name = Name { id: self.ids, text: memory, is_length: false, repeat: self.repeat };
        self.ids += 1;
        self.in_scope.retain(|other| other.text != name.text);
        self.in_scope.push(name.clone());
        let fields = vec![Field {
            name,
            size: Size::One,
            values: Values::Range(range),
            qualifiers: Vec::from_iter(self.random.one_in(5).then_some("new")),
        }];
        let is_hidden = self.random.one_in(if is_running { 2 } else { 5 });
        self.has_secret |= is_hidden && !is_running;
        Some(if is_hidden { Statement::Hidden(fields) } else { Statement::Line(fields) })
    }

    pub(super) fn hidden_line(&mut self) -> Statement {
        self.has_secret = true;
        Statement::Hidden(self.fields(false))
    }

    /// Of the name that a repeat remembers, or else of a list. `None` if there is neither.
    pub(super) fn member_line(&mut self, memory: Option<String>) -> Option<Statement> {
        let values = match (memory.or(self.own_memory()), self.lists.last()) {
            (Some(name), _) => Values::OneOfTurns(name),
            (None, list) => Values::OneOfList(list?.0.clone()),
        };
        let mut qualifiers = vec!["sorted", "distinct"];
        let is_list = self.random.one_in(3);
        qualifiers.retain(|_| is_list && self.random.one_in(3));
        qualifiers.extend(self.random.one_in(2).then_some("taken"));
        let size = if is_list { Size::List(self.upper(0, 2)) } else { Size::One };
        let name = self.name(!is_list, false);
        Some(Statement::Line(vec![Field { name, size, values, qualifiers }]))
    }
}
