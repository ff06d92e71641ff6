//! Integer expressions over earlier fields.

use std::sync::Arc;

use puzzlewise_text::{Diagnostic, Span};

/// An index into a shape's fields, which are numbered in the order in which they are written.
pub type FieldId = usize;

/// No value is farther from 0, which leaves room to subtract any two.
pub const MAX_MAGNITUDE: i128 = (1 << 126) - 1;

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
    /// The code of the word that a field has. See `Field::codes`.
    Code(FieldId, Arc<[i128]>),
    Probe(Probe),
    /// What this memory has from an earlier turn, or else the term.
    Previous(usize, Box<Term>),
    /// What this term of a clause's pairing was in an earlier turn.
    Earlier(usize),
    /// The codes of a quoted text. Its value is their [`Query::Fingerprint`].
    Text(Arc<[i128]>),
    Apply(Operator, Box<[Term; 2]>),
}

/// A question about the values of a list, a string or a grid.
#[derive(Debug, Clone)]
pub struct Probe {
    pub list: FieldId,
    pub query: Query,
    pub arguments: Vec<Term>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    Sum,
    Min,
    Max,
    /// Its argument is the value to count.
    Count,
    /// Its arguments are a row and a column. A list has only row 1.
    At,
    /// Equal for equal lists.
    Fingerprint,
}

/// Why a term has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Undefined {
    #[error("this value is too large: values must stay below 2^126")]
    Overflow,
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("this has a negative exponent")]
    NegativeExponent,
    #[error("this place is outside its list")]
    NoSuchPlace,
    #[error("an empty list has no `min` or `max`")]
    NoValues,
    #[error("`prime` works only below 2^64")]
    TooLargeForPrime,
    /// It uses a value that has not been chosen yet.
    #[error("this value is not known yet")]
    NotKnown,
}

/// The values that a term can use.
pub trait Known {
    fn field(&self, id: FieldId) -> Result<i128, Undefined>;

    /// `None` if no earlier turn has given this memory a value.
    fn previous(&self, memory: usize) -> Result<Option<i128>, Undefined>;

    fn probe(&self, list: FieldId, query: Query, arguments: [i128; 2]) -> Result<i128, Undefined>;

    /// It is known only while two turns are compared.
    fn earlier(&self, _: usize) -> Result<i128, Undefined> {
        Err(Undefined::NotKnown)
    }
}

/// The latest value of each field, and no lists.
impl Known for [i128] {
    fn field(&self, id: FieldId) -> Result<i128, Undefined> {
        Ok(self[id])
    }

    fn previous(&self, _: usize) -> Result<Option<i128>, Undefined> {
        Err(Undefined::NotKnown)
    }

    fn probe(&self, _: FieldId, _: Query, _: [i128; 2]) -> Result<i128, Undefined> {
        Err(Undefined::NotKnown)
    }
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
    /// It has the sign of the divisor, since division rounds down.
    Remainder,
    Gcd,
    /// `abs(a - b)`
    Distance,
}

/// Both ends are included.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub low: Expression,
    pub high: Expression,
}

impl Expression {
    pub fn constant(value: i128, span: &Span) -> Self {
        Self { span: span.clone(), term: Term::Constant(value) }
    }

    /// `known` holds the latest value of each field.
    pub fn value(&self, known: &[i128]) -> Result<i128, Diagnostic> {
        self.term.value(known).map_err(|cause| Diagnostic::at(self.span.clone(), cause.to_string()))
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
    pub fn values(&self, known: &[i128]) -> Result<(i128, i128), Diagnostic> {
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
    pub fn apply(operator: Operator, left: Self, right: Self) -> Self {
        Self::Apply(operator, Box::new([left, right]))
    }

    pub fn value(&self, known: &(impl Known + ?Sized)) -> Result<i128, Undefined> {
        #[cfg(test)]
        crate::tests::count_term();
        let value = match self {
            Self::Constant(value) => *value,
            Self::Field(id) => known.field(*id)?,
            Self::Code(id, codes) => codes[known.field(*id)? as usize],
            Self::Text(codes) => list_fingerprint(codes.iter().copied()),
            Self::Probe(probe) => known.probe(probe.list, probe.query, probe.values(known)?)?,
            Self::Previous(memory, first) => {
                known.previous(*memory)?.map_or_else(|| first.value(known), Ok)?
            }
            Self::Earlier(index) => known.earlier(*index)?,
            Self::Apply(operator, operands) => {
                operator.apply(operands[0].value(known)?, operands[1].value(known)?)?
            }
        };
        if (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
            Ok(value)
        } else {
            Err(Undefined::Overflow)
        }
    }

    /// Lists that it probes included.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.visit(&mut |term| match term {
            Self::Field(id) | Self::Code(id, _) => fields.push(*id),
            Self::Probe(probe) => fields.push(probe.list),
            _ => {}
        });
        fields
    }

    /// Those at which it looks back.
    pub fn memories(&self) -> Vec<usize> {
        let mut memories = Vec::new();
        self.visit(&mut |term| {
            if let Self::Previous(memory, _) = term {
                memories.push(*memory);
            }
        });
        memories
    }

    pub fn uses_earlier(&self) -> bool {
        let mut is_found = false;
        self.visit(&mut |term| is_found |= matches!(term, Self::Earlier(_)));
        is_found
    }

    pub fn is_constant(&self) -> bool {
        self.fields().is_empty() && self.memories().is_empty() && !self.uses_earlier()
    }

    /// Visits this term and all that are inside it.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let inner: &[Self] = match self {
            Self::Probe(probe) => &probe.arguments,
            Self::Previous(_, first) => std::slice::from_ref(first),
            Self::Apply(_, operands) => &operands[..],
            _ => &[],
        };
        inner.iter().for_each(|term| term.visit(visit));
    }
}

impl Probe {
    /// Of its arguments. One that it lacks is 0.
    pub fn values(&self, known: &(impl Known + ?Sized)) -> Result<[i128; 2], Undefined> {
        let mut values = [0; 2];
        for (value, argument) in values.iter_mut().zip(&self.arguments) {
            *value = argument.value(known)?;
        }
        Ok(values)
    }
}

impl Operator {
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Undefined> {
        let value = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return Err(Undefined::DivisionByZero),
            Self::Divide => Some((a * b.signum()).div_euclid(b.abs())),
            Self::Power if b < 0 => return Err(Undefined::NegativeExponent),
            Self::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Remainder => Some(num_integer::mod_floor(a, b)),
            Self::Gcd => Some(num_integer::gcd(a, b)),
            Self::Distance => a.checked_sub(b).map(i128::abs),
        };
        value.ok_or(Undefined::Overflow)
    }
}

/// What [`Query::Fingerprint`] is for a list of these codes.
fn list_fingerprint(codes: impl Iterator<Item = i128>) -> i128 {
    codes.enumerate().map(|(at, code)| cell_fingerprint(at, code)).fold(0, u64::wrapping_add).into()
}

/// The finalizer of SplitMix64, over each word. Fitting computes with fingerprints, so the standard
/// hasher will not do: it differs between machines and compilers.
pub fn cell_fingerprint(at: usize, code: i128) -> u64 {
    [at as u64, code as u64, (code >> 64) as u64].into_iter().fold(0, |hash: u64, word| {
        let hash = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        hash ^ hash >> 31
    })
}
