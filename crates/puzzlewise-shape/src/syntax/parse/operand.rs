//! What an expression stands for, which decides how it may be used.

use super::lexer::MAX_DECIMALS;
use crate::syntax::{Expression, FieldId, Operator, Term};
use puzzlewise_text::{Diagnostic, Span};

/// Enough for the product of any two fields.
pub const MAX_PLACES: u32 = 2 * MAX_DECIMALS;

#[derive(Clone)]
pub struct Operand<'a> {
    pub span: Span,
    pub term: Term,
    pub meaning: Meaning<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning<'a> {
    /// The term counts units of 10^-`places`.
    Number { places: u32 },
    /// The term is the code of a word or a character of this field.
    Symbol(FieldId),
    /// The term is the fingerprint of this list or string.
    Whole(FieldId),
    /// Text in quotes, which gets its term from what it is compared with.
    Quoted(&'a str),
}

pub const INTEGER: Meaning<'_> = Meaning::Number { places: 0 };

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    Down,
    Up,
}

impl Operand<'_> {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.span.clone(), message)
    }

    /// Fails unless it is a number.
    pub fn places(&self) -> Result<u32, Diagnostic> {
        match self.meaning {
            Meaning::Number { places } => Ok(places),
            Meaning::Whole(_) => Err(self
                .error("this is a whole list or string, not a number")
                .help("use `sum(a)`, `min(a)`, `max(a)`, `count(a, x)` or `a[1]`")),
            _ => Err(self.error("this is text, not a number")),
        }
    }

    pub fn integer(self) -> Result<Term, Diagnostic> {
        match self.places()? {
            0 => Ok(self.term),
            _ => Err(self.error("expected an integer, but this has decimal places")),
        }
    }

    /// Its term in units of 10^-`places`.
    pub fn scaled(self, places: u32, rounding: Rounding) -> Result<Term, Diagnostic> {
        let own = self.places()?;
        let factor = 10_i128.pow(own.abs_diff(places));
        let by = |operator, term, constant| Term::apply(operator, term, Term::Constant(constant));
        Ok(match (factor, own < places, rounding) {
            (1, ..) => self.term,
            (_, true, _) => by(Operator::Multiply, self.term, factor),
            (_, false, Rounding::Down) => by(Operator::Divide, self.term, factor),
            (_, false, Rounding::Up) => {
                by(Operator::Divide, by(Operator::Add, self.term, factor - 1), factor)
            }
        })
    }

    /// It is computed now if it uses no field.
    pub fn expression(self, places: u32, rounding: Rounding) -> Result<Expression, Diagnostic> {
        let span = self.span.clone();
        let mut expression = Expression { span, term: self.scaled(places, rounding)? };
        if expression.term.is_constant() {
            expression.term = Term::Constant(expression.value(&[])?);
        }
        Ok(expression)
    }

    /// Both terms in the same unit, and the places of that unit.
    pub fn aligned(self, other: Self) -> Result<([Term; 2], u32), Diagnostic> {
        let places = self.places()?.max(other.places()?);
        Ok(([self.scaled(places, Rounding::Down)?, other.scaled(places, Rounding::Down)?], places))
    }

    pub fn apply(self, operator: Operator, right: Self) -> Result<Self, Diagnostic> {
        let span = self.span.start..right.span.end;
        let own_places = [self.places()?, right.places()?];
        let ([left, right], places) = match operator {
            Operator::Multiply => ([self.term, right.term], own_places[0] + own_places[1]),
            Operator::Power if own_places[0] > 0 => {
                let error = right.error("a number with decimal places needs a constant exponent");
                let exponent = right.integer()?;
                let Term::Constant(times @ 0..) = exponent else { return Err(error) };
                let times = u32::try_from(times).unwrap_or(u32::MAX);
                ([self.term, exponent], own_places[0].saturating_mul(times))
            }
            Operator::Divide if own_places != [0; 2] => {
                return Err(Diagnostic::at(span, "only integers can be divided")
                    .help("multiply instead, as in `0.5 * x`"));
            }
            Operator::Power | Operator::Gcd => ([self.integer()?, right.integer()?], 0),
            _ => self.aligned(right)?,
        };
        if places > MAX_PLACES {
            return Err(Diagnostic::at(span, format!("this has over {MAX_PLACES} decimal places")));
        }
        Ok(Self {
            span,
            term: Term::apply(operator, left, right),
            meaning: Meaning::Number { places },
        })
    }
}
