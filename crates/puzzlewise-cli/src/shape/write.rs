//! An input as text, or as the arguments of a function.

use std::fmt::{Display, Write};

use super::data::{Block, Data, Node};
use super::syntax::{Field, Item, Kind, Shape};

impl Shape {
    pub fn write(&self, data: &Data) -> String {
        let mut text = String::new();
        self.write_block(&self.body, &data.0, &mut text);
        text
    }

    fn write_block(&self, items: &[Item], block: &Block, text: &mut String) {
        for (item, node) in items.iter().zip(block) {
            match (item, node) {
                (Item::Field(id), Node::Grid { rows, columns, cells }) => {
                    (0..*rows).for_each(|row| {
                        self.fields[*id].write(&cells[row * columns..][..*columns], text)
                    });
                }
                (Item::Field(id), _) => self.fields[*id].write(node.values(), text),
                (Item::Repeat(repeat), Node::Repeat(turns)) => {
                    turns.iter().for_each(|turn| self.write_block(&repeat.body, turn, text));
                }
                (Item::Either(forms), Node::Choice(form, block)) => {
                    self.write_block(&forms[*form], block, text)
                }
                (Item::Edges(graph), Node::Edges(edges)) => {
                    for edge in edges {
                        let end = if graph.body.is_empty() { "\n" } else { "" };
                        let _ = write!(text, "{} {}{end}", edge.ends[0], edge.ends[1]);
                        self.write_block(&graph.body, &edge.fields, text);
                    }
                }
                _ => unreachable!("data has the structure of its shape"),
            }
        }
    }

    /// The fields in order as a JSON array, without the counts. A repeat is a list of its turns.
    pub fn arguments(&self, data: &Data) -> String {
        array(self.block_arguments(&self.body, &data.0))
    }

    fn block_arguments(&self, items: &[Item], block: &Block) -> Vec<String> {
        let turn = |mut values: Vec<String>| {
            if values.len() == 1 { values.remove(0) } else { array(values) }
        };
        let arguments = |(item, node): (&Item, &Node)| match (item, node) {
            (Item::Field(id), _) if self.fields[*id].is_count && matches!(node, Node::One(_)) => {
                vec![]
            }
            (Item::Field(id), Node::One(value)) => vec![self.fields[*id].json(*value)],
            (Item::Field(id), Node::Grid { rows, columns, cells }) => {
                vec![array(
                    (0..*rows)
                        .map(|row| self.fields[*id].json_list(&cells[row * columns..][..*columns])),
                )]
            }
            (Item::Field(id), _) => vec![self.fields[*id].json_list(node.values())],
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                vec![array(
                    turns.iter().map(|block| turn(self.block_arguments(&repeat.body, block))),
                )]
            }
            (Item::Either(forms), Node::Choice(form, block)) => {
                self.block_arguments(&forms[*form], block)
            }
            (Item::Edges(graph), Node::Edges(edges)) => vec![array(edges.iter().map(|edge| {
                array(
                    edge.ends
                        .iter()
                        .map(i128::to_string)
                        .chain(self.block_arguments(&graph.body, &edge.fields)),
                )
            }))],
            _ => unreachable!("data has the structure of its shape"),
        };
        items.iter().zip(block).flat_map(arguments).collect()
    }
}

impl Field {
    fn write(&self, values: &[i128], text: &mut String) {
        let is_text = matches!(self.kind, Kind::Text { .. });
        for (index, &value) in values.iter().enumerate() {
            if (index == 0 || !is_text) && !text.is_empty() && !text.ends_with('\n') {
                text.push(' ');
            }
            self.write_value(value, text);
        }
        if self.ends_line {
            text.push('\n');
        }
    }

    fn write_value(&self, value: i128, text: &mut String) {
        match &self.kind {
            Kind::Integer(_) => drop(write!(text, "{value}")),
            Kind::Word(words) => text.push_str(&words[value as usize]),
            Kind::Text { alphabet, once } => {
                text.extend(alphabet.iter().chain(once).nth(value as usize))
            }
        }
    }

    /// A word that is a number, such as the square `44`, is passed as one.
    fn json(&self, value: i128) -> String {
        let mut text = String::new();
        self.write_value(value, &mut text);
        if text.parse::<i128>().is_ok_and(|number| number.to_string() == text) {
            text
        } else {
            quoted(text)
        }
    }

    fn json_list(&self, values: &[i128]) -> String {
        if !matches!(self.kind, Kind::Text { .. }) {
            return array(values.iter().map(|&value| self.json(value)));
        }
        let mut text = String::new();
        values.iter().for_each(|&value| self.write_value(value, &mut text));
        quoted(text)
    }
}

fn quoted(text: String) -> String {
    serde_json::Value::String(text).to_string()
}

fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

/// A line of an input, for a family that writes its own.
pub fn line_text(values: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(" ") + "\n"
}

/// A grid below its numbers of rows and columns.
pub fn grid_text(rows: &[Vec<i128>]) -> String {
    line_text([rows.len(), rows[0].len()]) + &String::from_iter(rows.iter().map(line_text))
}
