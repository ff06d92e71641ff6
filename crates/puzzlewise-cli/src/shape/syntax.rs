//! What a shape's text means, with every name resolved.

use super::expression::{Bounds, Expression};
use crate::text::Span;

/// An index into [`Shape::fields`]. Fields are numbered in the order in which they are written.
pub type FieldId = usize;

/// The description of an input.
#[derive(Debug, Clone)]
pub struct Shape {
    pub(super) body: Vec<Item>,
    pub(super) fields: Vec<Field>,
    pub(super) sums: Vec<Sum>,
    /// Graphs that every input has, each with the field that is the later of its two sizes.
    pub(super) graph_sizes: Vec<(FieldId, Edges)>,
}

#[derive(Debug, Clone)]
pub enum Item {
    Field(FieldId),
    Repeat(Repeat),
    Either(Vec<Vec<Item>>),
    Edges(Edges),
}

#[derive(Debug, Clone)]
pub struct Field {
    /// Empty for a quoted word that stands alone.
    pub name: String,
    pub span: Span,
    pub extent: Extent,
    pub kind: Kind,
    pub sorted: bool,
    pub distinct: bool,
    pub ends_line: bool,
    /// Whether a length, a repeat or a graph takes its size from this field.
    pub is_count: bool,
    /// Whether it counts anything but the vertices of a graph that need not be connected.
    pub counts_values: bool,
    /// Whether it caps a count, or caps a field that does.
    pub caps_count: bool,
}

/// How many values a field has.
#[derive(Debug, Clone)]
pub enum Extent {
    One,
    List(Expression),
    /// A list whose length is not written in the input.
    Unwritten(Bounds),
    Grid {
        rows: Expression,
        columns: Expression,
    },
}

#[derive(Debug, Clone)]
pub enum Kind {
    Integer(Bounds),
    Word(Vec<String>),
    /// Characters with nothing between them. The two sets share none.
    Text {
        alphabet: Vec<char>,
        once: Vec<char>,
    },
}

#[derive(Debug, Clone)]
pub struct Repeat {
    pub span: Span,
    /// From 1 to k for `repeat k`.
    pub turns: Bounds,
    pub counter: Option<FieldId>,
    pub body: Vec<Item>,
}

/// A tree or a graph, one edge to a line.
#[derive(Debug, Clone)]
pub struct Edges {
    pub span: Span,
    pub vertices: Expression,
    /// `None` for a tree.
    pub count: Option<Expression>,
    pub rules: GraphRules,
    /// The fields that follow `u v`.
    pub body: Vec<Item>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct GraphRules {
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub multi: bool,
    pub loops: bool,
}

/// A bound on a total over repeats. It starts afresh whenever a field in `limit` is drawn.
#[derive(Debug, Clone)]
pub struct Sum {
    pub span: Span,
    /// Products of fields, each in order. One is added whenever its last field is drawn.
    pub terms: Vec<Vec<FieldId>>,
    pub limit: Expression,
    pub limit_fields: Vec<FieldId>,
}

impl Field {
    /// The bounds of a size that this field stands for: its value, or its unwritten length.
    pub fn size_bounds(&self) -> Option<&Bounds> {
        match (&self.extent, &self.kind) {
            (Extent::Unwritten(bounds), _) | (Extent::One, Kind::Integer(bounds)) => Some(bounds),
            _ => None,
        }
    }

    /// Whether it decides how much there is of the input.
    pub fn is_size(&self) -> bool {
        self.is_count || matches!(self.extent, Extent::Unwritten(_))
    }

    /// Sorts numbers by value, and words and characters as text.
    pub fn sort(&self, values: &mut [i128]) {
        match &self.kind {
            Kind::Integer(_) => values.sort_unstable(),
            Kind::Word(words) => values.sort_unstable_by_key(|&word| {
                let word = &words[word as usize];
                (word.parse::<i128>().ok(), word)
            }),
            Kind::Text { alphabet, .. } => {
                values.sort_unstable_by_key(|&letter| alphabet[letter as usize])
            }
        }
    }

    /// How many characters it places exactly once.
    pub fn once_count(&self) -> usize {
        if let Kind::Text { once, .. } = &self.kind { once.len() } else { 0 }
    }
}

impl Item {
    /// This item and all that are inside it.
    pub fn descendants(&self) -> Vec<&Self> {
        let inner: Vec<_> = match self {
            Self::Field(_) => Vec::new(),
            Self::Repeat(Repeat { body, .. }) | Self::Edges(Edges { body, .. }) => {
                body.iter().collect()
            }
            Self::Either(forms) => forms.iter().flatten().collect(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::descendants)).collect()
    }
}
