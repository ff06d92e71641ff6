//! An input, in the structure of its shape.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::syntax::{Edges, Extent, FieldId, Item, Shape};

/// A node for each item of a block.
pub type Block = Vec<Node>;

#[derive(Debug, Clone, PartialEq)]
pub struct Data(pub(crate) Block);

/// A valid input, and the text that a program gets for it.
#[derive(Debug, Clone)]
pub struct Case {
    pub data: Data,
    pub text: String,
}

/// A word or a character is held as its place among the field's, those placed once coming last.
#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    One(i128),
    List(Vec<i128>),
    Grid {
        columns: usize,
        cells: Vec<i128>,
        rows: usize,
    },
    /// In inorder. See `binary_tree` for the depths.
    Tree {
        values: Vec<i128>,
        depths: Vec<usize>,
    },
    Repeat(Vec<Block>),
    Choice(usize, Block),
    Edges(Vec<Edge>),
    /// For an item that only states a rule.
    Nothing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edge {
    /// Counted from 1.
    pub ends: [i128; 2],
    pub fields: Block,
}

impl Node {
    /// The least that has the structure of `item`. It need not be valid.
    pub fn blank(shape: &Shape, item: &Item) -> Self {
        match item {
            Item::Field(id) => match shape.fields[*id].extent {
                Extent::One => Self::One(0),
                _ if shape.fields[*id].is_binary_tree() => {
                    Self::Tree { values: Vec::new(), depths: Vec::new() }
                }
                Extent::List(_) | Extent::Unwritten(_) => Self::List(Vec::new()),
                Extent::Grid { .. } => Self::Grid { rows: 0, columns: 0, cells: Vec::new() },
            },
            Item::Repeat(_) => Self::Repeat(Vec::new()),
            Item::Either(_) => Self::Choice(0, Block::new()),
            Item::Edges(_) => Self::Edges(Vec::new()),
            Item::Rule(_) => Self::Nothing,
        }
    }

    /// The values of a field.
    pub fn values(&self) -> &[i128] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::List(values) | Self::Grid { cells: values, .. } | Self::Tree { values, .. } => {
                values
            }
            _ => &[],
        }
    }

    pub fn values_mut(&mut self) -> &mut [i128] {
        match self {
            Self::One(value) => std::slice::from_mut(value),
            Self::List(values) | Self::Grid { cells: values, .. } | Self::Tree { values, .. } => {
                values
            }
            _ => &mut [],
        }
    }
}

/// To tell what has been seen before. It differs between machines, so only compare it.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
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

/// A part of an input that has text of its own.
pub enum Leaf<'a> {
    Field(FieldId, &'a Node),
    Ends(&'a Edges, [i128; 2]),
}

/// Visits them in the order of the text.
pub fn each_leaf(items: &[Item], block: &[Node], visit: &mut impl FnMut(Leaf<'_>)) {
    for pair in items.iter().zip(block) {
        match pair {
            (Item::Field(id), node) => visit(Leaf::Field(*id, node)),
            (Item::Rule(_), _) => {}
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                turns.iter().for_each(|turn| each_leaf(&repeat.body, turn, visit));
            }
            (Item::Either(forms), Node::Choice(form, block)) => {
                each_leaf(&forms[*form], block, visit)
            }
            (Item::Edges(graph), Node::Edges(edges)) => {
                for edge in edges {
                    visit(Leaf::Ends(graph, edge.ends));
                    each_leaf(&graph.body, &edge.fields, visit);
                }
            }
            _ => unreachable!("data has the structure of its shape"),
        }
    }
}

/// Visits every node in the order of the text, with its block and what follows it there.
pub fn each_node(items: &[Item], block: &mut [Node], visit: &mut dyn FnMut(&[Item], &mut [Node])) {
    for index in 0..block.len() {
        visit(&items[index..], &mut block[index..]);
        let mut inner = |items: &[Item], block: &mut Block| each_node(items, block, visit);
        match (&items[index], &mut block[index]) {
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                turns.iter_mut().for_each(|turn| inner(&repeat.body, turn))
            }
            (Item::Either(forms), Node::Choice(form, block)) => inner(&forms[*form], block),
            (Item::Edges(graph), Node::Edges(edges)) => {
                edges.iter_mut().for_each(|edge| inner(&graph.body, &mut edge.fields))
            }
            _ => {}
        }
    }
}

pub fn each_field(items: &[Item], block: &mut [Node], visit: &mut dyn FnMut(FieldId, &mut Node)) {
    each_node(items, block, &mut |items, nodes| {
        if let Item::Field(id) = items[0] {
            visit(id, &mut nodes[0]);
        }
    });
}
