//! An input as the values that a function would take.

use super::binary_tree;
use super::node::{Data, Node};
use crate::syntax::{Decimal, Field, Item, Kind, Origin, Shape, Usage};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Integer(i128),
    /// One of a field's words. It may look like a number.
    Word(String),
    /// A string of characters.
    Text(String),
    List(Vec<Value>),
    /// A number with a decimal point, as it is written.
    Decimal(String),
    /// A binary tree in level order. `None` is a missing child.
    Tree(Vec<Option<Value>>),
    /// No input has these two, but an answer may.
    Boolean(bool),
    Null,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArgumentRole {
    Data,
    /// An integer that later fields depend on. It may be there only for their sake.
    Bound,
    /// The size of something later.
    Count,
}

/// A field, a repeat or a graph that is inside no other.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Argument {
    /// It may be empty.
    pub name: String,
    pub value: Value,
    pub role: ArgumentRole,
    /// A list's length, a grid's rows and columns, or a graph's vertices and edges.
    pub sizes: Vec<i128>,
    /// Whether the shape says that it holds the answer after a call.
    pub holds_answer: bool,
    /// For a repeat whose turns each start with a word, all such words. They may name methods.
    pub operations: Vec<String>,
}

impl Shape {
    /// A repeat is a list of its turns. A turn with several fields is a list of them, without counts.
    pub fn arguments(&self, data: &Data) -> Vec<Argument> {
        let mut arguments = Vec::new();
        self.collect(&self.body, &data.0, &mut vec![0; self.fields.len()], &mut arguments);
        arguments
    }

    /// `known` holds the latest value of each integer.
    fn collect(
        &self,
        items: &[Item],
        block: &[Node],
        known: &mut [i128],
        arguments: &mut Vec<Argument>,
    ) {
        for (item, node) in items.iter().zip(block) {
            if let (Item::Either(forms), Node::Choice(form, block)) = (item, node) {
                self.collect(&forms[*form], block, known, arguments);
                continue;
            }
            if let (Item::Field(id), Node::One(value)) = (item, node) {
                known[*id] = *value;
            }
            let mut values = Vec::new();
            self.push_values(item, node, true, &mut values);
            let Some(value) = values.pop() else { continue };
            let (mut name, mut role, mut sizes) =
                ("", ArgumentRole::Data, Vec::from_iter(value.length()));
            match (item, node) {
                (Item::Field(id), _) => {
                    let field = &self.fields[*id];
                    name = &field.name;
                    if let Node::One(_) = node {
                        role = if field.is_count() {
                            ArgumentRole::Count
                        } else if field.usage > Usage::Unused {
                            ArgumentRole::Bound
                        } else {
                            role
                        };
                    }
                    if let Node::Grid { columns, .. } = node {
                        sizes.push(*columns as i128);
                    }
                }
                (Item::Edges(graph), _) => _ = sizes.splice(..0, graph.vertices.value(known).ok()),
                (Item::Repeat(repeat), _) => name = self.only_name(&repeat.body),
                _ => {}
            }
            let holds_answer = self.answer.argument.as_deref() == Some(name);
            arguments.push(Argument {
                name: name.into(),
                value,
                role,
                sizes,
                holds_answer,
                operations: self.operations(item).unwrap_or_default(),
            });
        }
    }

    pub(crate) fn operations(&self, item: &Item) -> Option<Vec<String>> {
        let Item::Repeat(repeat) = item else { return None };
        let mut words = self.first_words(&repeat.body)?;
        words.sort();
        words.dedup();
        Some(words)
    }

    /// `None` unless `items` always start with a word.
    fn first_words(&self, items: &[Item]) -> Option<Vec<String>> {
        match items.iter().find(|item| !item.is_rule() && !self.hides(item))? {
            Item::Field(id) => match &self.fields[*id] {
                field @ Field { kind: Kind::Word(words), .. } if field.is_single() => {
                    Some(words.clone())
                }
                _ => None,
            },
            Item::Either(forms) => Some(
                forms
                    .iter()
                    .map(|form| self.first_words(form))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            ),
            _ => None,
        }
    }

    /// `data` with only those turns of its last repeat that `keeps` says. It may then break a rule.
    pub fn keeping_turns(&self, data: &Data, keeps: &[bool]) -> Data {
        let mut block = data.0.clone();
        let place =
            self.body.iter().rposition(|item| matches!(item, Item::Repeat(_)) && !self.hides(item));
        if let Some((Item::Repeat(repeat), Node::Repeat(turns))) =
            place.map(|at| (&self.body[at], &mut block[at]))
        {
            let mut keeps = keeps.iter();
            turns.retain(|_| keeps.next() != Some(&false));
            let (count, left) = (repeat.turns.high.as_field(), turns.len() as i128);
            let counts = self
                .body
                .iter()
                .zip(&mut block)
                .filter(|(item, _)| count.is_some() && item.as_field() == count);
            counts.for_each(|(_, node)| *node = Node::One(left));
        }
        Data(block)
    }

    /// The name of the one field that `items` hold. Empty if they hold more.
    pub(crate) fn only_name(&self, items: &[Item]) -> &str {
        let is_added = |item: &Item| matches!(item, Item::Field(id) if matches!(self.fields[*id].origin, Origin::LineEnd | Origin::PatternCount));
        match Vec::from_iter(
            items.iter().filter(|item| !item.is_rule() && !is_added(item) && !self.hides(item)),
        )[..]
        {
            [Item::Field(id)] => &self.fields[*id].name,
            [Item::Repeat(row)] if row.is_list() => self.only_name(&row.body),
            _ => "",
        }
    }

    fn push_values(&self, item: &Item, node: &Node, with_counts: bool, values: &mut Vec<Value>) {
        let push_block = |items: &[Item], block: &[Node], values: &mut Vec<Value>| {
            items
                .iter()
                .zip(block)
                .for_each(|(item, node)| self.push_values(item, node, false, values));
        };
        match (item, node) {
            _ if self.hides(item) => {}
            (Item::Field(id), _) if self.fields[*id].origin == Origin::PatternCount => {}
            (Item::Field(id), Node::One(_)) if self.fields[*id].is_count() && !with_counts => {}
            (Item::Field(id), Node::One(value)) => values.push(self.fields[*id].value(*value)),
            (Item::Field(id), Node::Grid { rows, columns, cells }) => {
                let row = |row| self.fields[*id].list(&cells[row * columns..][..*columns]);
                values.push(Value::List((0..*rows).map(row).collect()));
            }
            (Item::Field(id), Node::Tree { values: nodes, depths }) => {
                let slots = binary_tree::level_order(depths).into_iter();
                let value = |node: usize| self.fields[*id].value(nodes[node]);
                values.push(Value::Tree(slots.map(|slot| slot.map(value)).collect()));
            }
            (Item::Field(id), _) if self.fields[*id].origin == Origin::LineEnd => {}
            (Item::Field(id), _) => values.push(self.fields[*id].list(node.values())),
            (Item::Either(forms), Node::Choice(form, block)) => {
                push_block(&forms[*form], block, values)
            }
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                let turn = |block: &Vec<Node>| {
                    let mut fields = Vec::new();
                    push_block(&repeat.body, block, &mut fields);
                    if fields.len() == 1 { fields.remove(0) } else { Value::List(fields) }
                };
                values.push(Value::List(turns.iter().map(turn).collect()));
            }
            (Item::Edges(graph), Node::Edges(edges)) => {
                let rows = edges.iter().map(|edge| {
                    let mut fields =
                        Vec::from(edge.ends.map(|end| Value::Integer(graph.written(end))));
                    push_block(&graph.body, &edge.fields, &mut fields);
                    Value::List(fields)
                });
                values.push(Value::List(rows.collect()));
            }
            _ => {}
        }
    }
}

impl Field {
    fn value(&self, value: i128) -> Value {
        match &self.kind {
            Kind::Word(words) => Value::Word(words[value as usize].clone()),
            _ if self.decimals == 0 => Value::Integer(value),
            _ => Value::Decimal(Decimal { units: value, places: self.decimals }.to_string()),
        }
    }

    fn list(&self, values: &[i128]) -> Value {
        if !matches!(self.kind, Kind::Text { .. }) {
            return Value::List(values.iter().map(|&value| self.value(value)).collect());
        }
        let mut text = String::new();
        values.iter().for_each(|&value| self.write_value(value, &mut text));
        Value::Text(text)
    }
}

impl Value {
    /// A word that is written as an integer, such as the square `44`, is one too.
    pub fn integer(&self) -> Option<i128> {
        match self {
            Self::Integer(value) => Some(*value),
            Self::Word(word) => word.parse().ok().filter(|value: &i128| value.to_string() == *word),
            _ => None,
        }
    }

    fn length(&self) -> Option<i128> {
        match self {
            Self::Word(text) | Self::Text(text) if self.integer().is_none() => {
                Some(text.chars().count() as i128)
            }
            Self::Tree(slots) => Some(slots.iter().flatten().count() as i128),
            Self::List(items) => Some(items.len() as i128),
            _ => None,
        }
    }
}
