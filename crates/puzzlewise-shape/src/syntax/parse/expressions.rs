//! Arithmetic: bounds, lengths, and the sides of a comparison.

use super::Parser;
use super::lexer::Class;
use super::operand::{INTEGER, Meaning, Operand, Rounding};
use crate::syntax::{Bounds, Expression, Operator, Query, Sizing, Term, Visibility};
use puzzlewise_text::{Diagnostic, Token};

/// Keeps the recursion over a chain such as `1+1+1+...` shallow.
const MAX_OPERATORS: usize = 200;

type Parsed<'a> = Result<Operand<'a>, Diagnostic>;

impl<'a> Parser<'a> {
    pub(super) fn bounds_from(&mut self, low: Expression) -> Result<Bounds, Diagnostic> {
        self.require("..")?;
        Ok(Bounds { low, high: self.expression()? })
    }

    /// An integer.
    pub(super) fn expression(&mut self) -> Result<Expression, Diagnostic> {
        let operand = self.operand()?;
        operand.clone().integer()?;
        operand.expression(0, Rounding::Down)
    }

    /// A whole expression of any meaning.
    pub(super) fn operand(&mut self) -> Parsed<'a> {
        self.operators = 0;
        self.sum()
    }

    /// Records that a number of values comes from `expression`.
    pub(super) fn count(&mut self, expression: Expression) -> Result<Expression, Diagnostic> {
        for id in expression.fields() {
            self.fields[id].add_sizing(Sizing::Values);
        }
        for memory in expression.term.memories() {
            self.memories[memory].is_size = true;
        }
        self.imply(&expression).map(|()| expression)
    }

    /// Records that a text shows the value of `size`, unless it is that of something hidden.
    pub(super) fn imply(&mut self, size: &Expression) -> Result<(), Diagnostic> {
        if self.is_in_hidden_line {
            return Ok(());
        }
        for memory in size.term.memories() {
            self.memories[memory].is_implied = true;
        }
        for id in size.fields() {
            let field = &mut self.fields[id];
            if field.is_hidden() && !field.is_single() {
                let message = "the size of something that is written cannot use a hidden list";
                return Err(Diagnostic::at(size.span.clone(), message)
                    .help("give the size a name first, as in `hidden m: sizes[i]`"));
            }
            if field.is_hidden() {
                field.visibility = Visibility::Implied;
            }
        }
        Ok(())
    }

    pub(super) fn sum(&mut self) -> Parsed<'a> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    pub(super) fn product(&mut self) -> Parsed<'a> {
        use Operator::{Divide, Multiply, Remainder};
        self.chain(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Self::signed)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<'a>,
    ) -> Parsed<'a> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let right = operand(self)?;
            left = self.apply(operator, left, right)?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed<'a> {
        let start = self.peek().token.start;
        if self.take("-") {
            let zero = self.zero(start);
            let operand = self.nested(Self::signed)?;
            return self.apply(Operator::Subtract, zero, operand);
        }
        self.take("+");
        let (term, meaning) = self.atom()?;
        let base = Operand { span: self.span_from(start), term, meaning };
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.apply(Operator::Power, base, exponent)
    }

    fn zero(&self, start: usize) -> Operand<'a> {
        Operand { span: self.span_from(start), term: Term::Constant(0), meaning: INTEGER }
    }

    fn atom(&mut self) -> Result<(Term, Meaning<'a>), Diagnostic> {
        let lexeme = self.advance();
        let inner = match (lexeme.class, lexeme.token.text) {
            (Class::Number(value), _) => {
                self.check_power(lexeme);
                return Ok((Term::Constant(value), INTEGER));
            }
            (Class::Symbol, "*") => {
                return Err(lexeme.expected("a number").help("write a power as in `10^5`"));
            }
            (Class::Fraction(fraction), _) => {
                let places = fraction.places;
                return Ok((Term::Constant(fraction.units), Meaning::Number { places }));
            }
            (Class::Quoted, _) => {
                return Ok((Term::Constant(0), Meaning::Quoted(lexeme.content())));
            }
            (Class::Symbol, "(") => {
                let inner = self.nested(Self::sum)?;
                (inner.term, inner.meaning)
            }
            (Class::Name, _) if self.is_call(lexeme.token) => {
                self.advance();
                self.call(lexeme.token)?
            }
            (Class::Name, _) => return self.named(lexeme.token),
            _ => return Err(lexeme.expected("a number or the name of an earlier integer")),
        };
        self.require(")")?;
        Ok(inner)
    }

    /// In `graph count (n - 1)`, a field may be called `count`.
    fn is_call(&self, name: Token<'_>) -> bool {
        let may_be_field = || self.is_in_vertex_count && self.look_up(name).is_ok();
        self.peek().token.text == "("
            && match name.text {
                "min" | "max" | "len" => true,
                "abs" | "gcd" | "sum" | "count" | "prev" | "earlier" => !may_be_field(),
                _ => false,
            }
    }

    /// All that is between the brackets after `function`.
    fn call(&mut self, function: Token<'_>) -> Result<(Term, Meaning<'a>), Diagnostic> {
        let operator = match function.text {
            "len" => return self.length().map(|length| (length, INTEGER)),
            "prev" => return self.previous(),
            "earlier" => return self.earlier(function),
            "sum" => return self.summary(Query::Sum),
            "count" => return self.summary(Query::Count),
            "min" if self.at_whole_list() => return self.summary(Query::Min),
            "max" if self.at_whole_list() => return self.summary(Query::Max),
            "min" => Operator::Min,
            "max" => Operator::Max,
            "gcd" => Operator::Gcd,
            _ => Operator::Distance,
        };
        let mut result = self.nested(Self::sum)?;
        if operator == Operator::Distance {
            result = self.apply(operator, result, self.zero(function.start))?;
        }
        while operator != Operator::Distance && self.take(",") {
            let next = self.nested(Self::sum)?;
            result = self.apply(operator, result, next)?;
        }
        result.places()?;
        Ok((result.term, result.meaning))
    }

    fn apply(&mut self, operator: Operator, left: Operand<'a>, right: Operand<'a>) -> Parsed<'a> {
        self.count_operator()?;
        left.apply(operator, right)
    }

    pub(super) fn count_operator(&mut self) -> Result<(), Diagnostic> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            let message = format!("an expression may have at most {MAX_OPERATORS} operators");
            return Err(self.peek().token.error(message));
        }
        Ok(())
    }
}
