//! Integer expressions over earlier fields.

use super::syntax::FieldId;
use crate::text::{Fault, Span};

/// No value is this large, which leaves room to subtract any two.
const TOO_LARGE: u128 = 1 << 126;

#[derive(Debug, Clone)]
pub struct Expression {
    pub span: Span,
    pub term: Term,
}

#[derive(Debug, Clone)]
pub enum Term {
    Constant(i128),
    /// The value of an integer, or the length of a list.
    Field(FieldId),
    Apply(Operator, Box<[Term; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// Both ends are included.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

impl Expression {
    /// `known` holds the latest value of each field.
    pub fn value(&self, known: &[i128]) -> Result<i128, Fault> {
        self.term.value(known).map_err(|cause| Fault::at(self.span.clone(), cause))
    }

    pub fn fields(&self) -> Vec<FieldId> {
        self.term.fields()
    }

    /// The field that it is, if it is nothing more.
    pub fn as_field(&self) -> Option<FieldId> {
        if let Term::Field(id) = self.term { Some(id) } else { None }
    }
}

impl Bounds {
    pub fn values(&self, known: &[i128]) -> Result<(i128, i128), Fault> {
        Ok((self.low.value(known)?, self.high.value(known)?))
    }

    pub fn span(&self) -> Span {
        self.low.span.start..self.high.span.end
    }

    pub fn fields(&self) -> Vec<FieldId> {
        [self.low.fields(), self.high.fields()].concat()
    }
}

impl Term {
    pub fn value(&self, known: &[i128]) -> Result<i128, &'static str> {
        let value = match self {
            Self::Constant(value) => Some(*value),
            Self::Field(field) => Some(known[*field]),
            Self::Apply(operator, operands) => {
                operator.apply(operands[0].value(known)?, operands[1].value(known)?)?
            }
        };
        value.filter(|value| value.unsigned_abs() < TOO_LARGE).ok_or("this value is past 2^126")
    }

    fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::fields).collect(),
        }
    }
}

impl Operator {
    /// `None` on overflow.
    fn apply(self, a: i128, b: i128) -> Result<Option<i128>, &'static str> {
        Ok(match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide if b == 0 => return Err("this divides by zero"),
            Self::Divide => Some((a * b.signum()).div_euclid(b.abs())),
            Self::Power if b < 0 => return Err("this has a negative exponent"),
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        })
    }
}
