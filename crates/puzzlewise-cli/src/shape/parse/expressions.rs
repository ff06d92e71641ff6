//! Bounds and lengths.

use super::Parser;
use super::lexer::Class;
use crate::shape::expression::{Bounds, Expression, Operator, Term};
use crate::shape::syntax::{Extent, FieldId, Kind};
use crate::text::{Fault, Token};

/// Keeps the recursion over a chain such as `1+1+1+...` shallow.
const MAX_OPERATORS: usize = 200;

impl Parser<'_> {
    /// `low..high`, or one expression that is both.
    pub(super) fn bounds(&mut self) -> Result<Bounds, Fault> {
        let low = self.expression()?;
        self.bounds_from(low)
    }

    pub(super) fn bounds_from(&mut self, low: Expression) -> Result<Bounds, Fault> {
        let high = if self.take("..") { self.expression()? } else { low.clone() };
        Ok(Bounds { low, high })
    }

    pub(super) fn expression(&mut self) -> Result<Expression, Fault> {
        let start = self.peek().token.start;
        self.operators = 0;
        let term = self.sum()?;
        let mut expression = Expression { span: self.span_from(start), term };
        if expression.fields().is_empty() {
            expression.term = Term::Constant(expression.value(&[])?);
        }
        Ok(expression)
    }

    /// Records that a number of values comes from `expression`.
    pub(super) fn count(&mut self, expression: Expression) -> Expression {
        for id in expression.fields() {
            (self.fields[id].is_count, self.fields[id].counts_values) = (true, true);
        }
        expression
    }

    fn sum(&mut self) -> Result<Term, Fault> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term, Fault> {
        self.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        operand: fn(&mut Self) -> Result<Term, Fault>,
    ) -> Result<Term, Fault> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(sign, _)| self.take(sign)) {
            let right = operand(self)?;
            left = self.apply(operator, left, right)?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Term, Fault> {
        if self.take("-") {
            let operand = self.nested(Self::signed)?;
            return self.apply(Operator::Subtract, Term::Constant(0), operand);
        }
        self.take("+");
        let base = self.atom()?;
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.apply(Operator::Power, base, exponent)
    }

    fn atom(&mut self) -> Result<Term, Fault> {
        let lexeme = self.advance();
        let term = match (lexeme.class, lexeme.token.text) {
            (Class::Number(value), _) => return Ok(Term::Constant(value)),
            (Class::Symbol, "(") => self.nested(Self::sum)?,
            (Class::Name, "min") if self.take("(") => self.arguments(Operator::Min)?,
            (Class::Name, "max") if self.take("(") => self.arguments(Operator::Max)?,
            (Class::Name, "len") if self.take("(") => {
                let name = self.name()?;
                self.length_of(name)?
            }
            (Class::Name, _) => return self.integer(lexeme.token).map(Term::Field),
            _ => return Err(lexeme.expected("a number or the name of an earlier integer")),
        };
        self.require(")")?;
        Ok(term)
    }

    fn arguments(&mut self, operator: Operator) -> Result<Term, Fault> {
        let mut result = self.nested(Self::sum)?;
        while self.take(",") {
            let next = self.nested(Self::sum)?;
            result = self.apply(operator, result, next)?;
        }
        Ok(result)
    }

    fn integer(&self, name: Token<'_>) -> Result<FieldId, Fault> {
        let id = self.look_up(name)?;
        let fault = || name.fault(format!("`{}` is not a single integer", name.text));
        match (&self.fields[id].extent, &self.fields[id].kind) {
            (Extent::One, Kind::Integer(_)) => Ok(id),
            (Extent::Unwritten(_), _) => {
                Err(fault().help(format!("its length is `len({})`", name.text)))
            }
            _ => Err(fault()),
        }
    }

    fn length_of(&self, name: Token<'_>) -> Result<Term, Fault> {
        let id = self.look_up(name)?;
        match self.fields[id].extent {
            Extent::Unwritten(_) => Ok(Term::Field(id)),
            _ => Err(name.expected("a list or string whose length is a range, as in `s[1..50]`")),
        }
    }

    fn apply(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term, Fault> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            let message = format!("an expression may have at most {MAX_OPERATORS} operators");
            return Err(self.peek().token.fault(message));
        }
        Ok(Term::Apply(operator, Box::new([left, right])))
    }
}
