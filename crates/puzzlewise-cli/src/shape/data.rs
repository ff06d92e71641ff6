//! An input, in the structure of its shape.

/// A node for each item of a block.
pub(super) type Block = Vec<Node>;

#[derive(Debug, Clone, PartialEq)]
pub struct Data(pub(super) Block);

/// A word or a character is held as its place among the field's, those placed once coming last.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Node {
    One(i128),
    List(Vec<i128>),
    Grid { columns: usize, cells: Vec<i128>, rows: usize },
    Repeat(Vec<Block>),
    Choice(usize, Block),
    Edges(Vec<Edge>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Edge {
    /// Counted from 1.
    pub ends: [i128; 2],
    pub fields: Block,
}

impl Node {
    /// The values of a field.
    pub fn values(&self) -> &[i128] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::List(values) | Self::Grid { cells: values, .. } => values,
            _ => &[],
        }
    }

    pub fn values_mut(&mut self) -> &mut [i128] {
        match self {
            Self::One(value) => std::slice::from_mut(value),
            Self::List(values) | Self::Grid { cells: values, .. } => values,
            _ => &mut [],
        }
    }
}

/// How large an input is: by its tokens, then by their length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub tokens: usize,
    pub length: usize,
}

impl Size {
    pub fn of(text: &str) -> Self {
        let (tokens, length) = text
            .split_ascii_whitespace()
            .fold((0, 0), |(tokens, length), token| (tokens + 1, length + token.len()));
        Self { tokens, length }
    }
}
