//! What a `require` says.

use std::sync::Arc;

use super::expression::{FieldId, Probe, Term};
use puzzlewise_text::Span;

/// A whole condition, or one of the parts that `and` joins.
#[derive(Debug, Clone)]
pub struct Clause {
    pub span: Span,
    /// Of its whole line.
    pub text: Arc<str>,
    pub condition: Condition,
    /// The list at each of whose places it must hold.
    pub over: Option<FieldId>,
    /// The names that it uses for the row and the column of such a place.
    pub counters: [Option<FieldId>; 2],
    /// The latest field that it depends on.
    pub last_field: Option<FieldId>,
    /// The lists whose values it looks at.
    pub lists: Vec<FieldId>,
    /// If it must hold for every earlier turn: an index into the shape's pairings.
    pub pairing: Option<usize>,
}

impl Clause {
    /// Whether it needs the values or the places of this list.
    pub fn reads(&self, list: FieldId) -> bool {
        self.over == Some(list) || self.lists.contains(&list)
    }
}

/// `not` has been moved inwards, and has turned each comparison round.
#[derive(Debug, Clone)]
pub enum Condition {
    Compare(Comparison, [Term; 2]),
    Prime { term: Term, is_prime: bool },
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Condition {
    pub fn negated(self) -> Self {
        let negated = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Compare(comparison, sides) => Self::Compare(comparison.negated(), sides),
            Self::Prime { term, is_prime } => Self::Prime { term, is_prime: !is_prime },
            Self::All(parts) => Self::Any(negated(parts)),
            Self::Any(parts) => Self::All(negated(parts)),
        }
    }

    /// The parts that must all hold.
    pub fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.into_iter().flat_map(Self::conjuncts).collect(),
            other => vec![other],
        }
    }

    /// Whether it holds, if `holds` tells that of each comparison and each `prime`.
    pub fn combine(&self, holds: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.combine(holds)),
            Self::Any(parts) => parts.iter().any(|part| part.combine(holds)),
            simple => holds(simple),
        }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        self.terms().into_iter().flat_map(Term::fields).collect()
    }

    pub fn probes(&self) -> Vec<&Probe> {
        let mut probes = Vec::new();
        for term in self.terms() {
            term.visit(&mut |term| {
                if let Term::Probe(probe) = term {
                    probes.push(probe);
                }
            });
        }
        probes
    }

    /// Its comparisons and its uses of `prime`.
    pub fn simple_parts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::simple_parts).collect()
            }
            simple => vec![simple],
        }
    }

    /// The sides of its comparisons, and what must be prime.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Compare(_, sides) => sides.iter().collect(),
            Self::Prime { term, .. } => vec![term],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::terms).collect(),
        }
    }
}

impl Comparison {
    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }

    /// The same comparison, with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}
