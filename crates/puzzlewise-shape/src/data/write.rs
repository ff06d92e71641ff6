//! An input as text.

use std::fmt::{Display, Write};
use std::slice;

use super::binary_tree;
use super::node::{Block, Case, Data, Leaf, Node, each_leaf, fingerprint};
use crate::syntax::{Decimal, EMPTY_TOKEN, Edges, Field, Item, Key, Kind, Origin, Repeat, Shape};

/// A missing child in a binary tree.
pub const NULL: &str = "null";

impl Shape {
    pub fn case(&self, data: Data) -> Case {
        Case { text: self.write(&data), data }
    }

    pub fn write(&self, data: &Data) -> String {
        let mut text = String::new();
        self.write_block(&self.body, &data.0, &mut text);
        text
    }

    /// Equal for two turns of `repeat` that are alike.
    pub(crate) fn turn_fingerprint(&self, repeat: &Repeat, turn: &Block) -> u64 {
        let mut text = String::new();
        let is_named = repeat.distinct.as_ref().is_some_and(|key| !key.0.is_empty());
        for (item, node) in repeat.body.iter().zip(turn) {
            if repeat.distinct.iter().all(|key| key.includes(item.as_field())) {
                match item {
                    Item::Field(id) if is_named => {
                        self.fields[*id].write_even_if_hidden(node, &mut text)
                    }
                    _ => self.write_block(slice::from_ref(item), slice::from_ref(node), &mut text),
                }
                text.extend(repeat.distinct.iter().map(Key::separator));
            }
        }
        fingerprint(text)
    }

    fn write_block(&self, items: &[Item], block: &[Node], text: &mut String) {
        each_leaf(items, block, &mut |leaf| match leaf {
            Leaf::Field(id, node) => self.fields[id].write(node, text),
            Leaf::Ends(graph, ends) => graph.write_ends(ends, text),
        });
    }
}

impl Edges {
    pub(crate) fn written(&self, vertex: i128) -> i128 {
        vertex - 1 + self.first
    }

    pub(crate) fn write_ends(&self, ends: [i128; 2], text: &mut String) {
        let [from, to] = ends.map(|end| self.written(end));
        let end = if self.body.is_empty() { "\n" } else { "" };
        let _ = write!(text, "{from} {to}{end}");
    }
}

impl Field {
    pub(crate) fn write(&self, node: &Node, text: &mut String) {
        if !self.is_hidden() {
            self.write_even_if_hidden(node, text);
        }
    }

    pub(crate) fn write_even_if_hidden(&self, node: &Node, text: &mut String) {
        match node {
            Node::List(token) if token.is_empty() && self.origin == Origin::PatternToken => {
                separate(text);
                text.push_str(EMPTY_TOKEN);
            }
            _ if self.origin == Origin::PatternCount => {}
            Node::Grid { rows, columns, cells } => {
                (0..*rows).for_each(|row| self.write_row(&cells[row * columns..][..*columns], text))
            }
            Node::Tree { values, depths } => {
                for slot in binary_tree::level_order(depths) {
                    separate(text);
                    match slot {
                        Some(node) => self.write_value(values[node], text),
                        None => text.push_str(NULL),
                    }
                }
                self.write_row(&[], text);
            }
            _ => self.write_row(node.values(), text),
        }
    }

    fn write_row(&self, values: &[i128], text: &mut String) {
        let is_text = matches!(self.kind, Kind::Text { .. });
        for (index, &value) in values.iter().enumerate() {
            if index == 0 || !is_text {
                separate(text);
            }
            self.write_value(value, text);
        }
        if self.ends_line {
            text.push('\n');
        }
    }

    pub(crate) fn write_value(&self, value: i128, text: &mut String) {
        match &self.kind {
            Kind::Integer(_) => {
                _ = write!(text, "{}", Decimal { units: value, places: self.decimals })
            }
            Kind::Word(words) => text.push_str(&words[value as usize]),
            Kind::Text { alphabet, once } => {
                text.extend(alphabet.iter().chain(once).nth(value as usize))
            }
        }
    }
}

/// Comes before each token.
fn separate(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push(' ');
    }
}

/// A line of an input, for a family that writes its own.
pub fn line_text(values: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(" ") + "\n"
}

/// A grid below its numbers of rows and columns.
pub fn grid_text(rows: &[Vec<i128>]) -> String {
    line_text([rows.len(), rows[0].len()]) + &String::from_iter(rows.iter().map(line_text))
}
