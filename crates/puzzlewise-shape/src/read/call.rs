//! From the arguments of a call to an input: the reverse of [`Shape::arguments`].
//!
//! Counts that a call leaves out follow from the sizes of its lists.

use std::collections::VecDeque;

use super::call_text::{Given, arguments_in, as_turns};
use super::fields::parsed;
use crate::data::{Block, Data, Edge, Node, binary_tree};
use crate::syntax::{ANY, Expression, Extent, Field, FieldId, Item, Origin, Shape};
use puzzlewise_text::{Diagnostic, clipped};
use serde_json::Value as Json;

impl Shape {
    /// Reads an input as LeetCode writes it. `None` if `text` has no such form.
    pub fn read_call(&self, text: &str) -> Option<Result<Data, Diagnostic>> {
        Some(arguments_in(text)?.and_then(|given| self.assemble_call(given)))
    }

    fn assemble_call(&self, mut given: Vec<Given>) -> Result<Data, Diagnostic> {
        if self.body.iter().any(|item| self.operations(item).is_some()) {
            given = as_turns(&given).unwrap_or(given);
        }
        let mut builder =
            Builder { shape: self, known: vec![0; self.fields.len()], sizes: Vec::new() };
        let data = Data(builder.block(&self.body, self.matched(given)?)?);
        // The reader of texts has the better messages, and knows what a hidden value may be.
        let read =
            self.read(&self.write(&data)).map_err(|error| Diagnostic { span: None, ..error })?;
        Ok(self.checked(data).unwrap_or(read))
    }

    /// A value for each item of the shape that takes one: by name, and else in order. A count may lack one.
    fn matched(&self, mut given: Vec<Given>) -> Result<Vec<Option<Json>>, Diagnostic> {
        let items = Vec::from_iter(self.body.iter().filter(|item| self.takes_value(item)));
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let mut values = Vec::from_iter(items.iter().map(|&item| {
            let name = plain(self.only_name(match item {
                Item::Repeat(repeat) => &repeat.body,
                other => std::slice::from_ref(other),
            }));
            let place = given
                .iter()
                .position(|(other, _)| other.as_deref().map(plain).as_ref() == Some(&name))?;
            Some(given.remove(place).1)
        }));
        let needed = items
            .iter()
            .zip(&values)
            .filter(|(item, value)| value.is_none() && !self.is_count(item))
            .count();
        let mut spare = given
            .len()
            .checked_sub(needed)
            .ok_or_else(|| Diagnostic::new("the shape has more fields than this call"))?;
        for (item, value) in items.iter().zip(&mut values).filter(|(_, value)| value.is_none()) {
            let is_single = item.as_field().is_some_and(|id| self.fields[id].is_single());
            let place = given.iter().position(|(_, value)| match value {
                Json::Array(_) => !is_single,
                Json::String(_) => !self.is_count(item),
                _ => is_single,
            });
            if !self.is_count(item) || (spare > 0 && place.is_some()) {
                spare -= usize::from(self.is_count(item));
                *value = Some(given.remove(place.unwrap_or(0)).1);
            }
        }
        if given.is_empty() {
            Ok(values)
        } else {
            Err(Diagnostic::new("this call has more values than the shape"))
        }
    }

    fn takes_value(&self, item: &Item) -> bool {
        let is_added =
            |id: FieldId| matches!(self.fields[id].origin, Origin::PatternCount | Origin::LineEnd);
        !item.is_rule() && !self.hides(item) && !item.as_field().is_some_and(is_added)
    }

    fn is_count(&self, item: &Item) -> bool {
        item.as_field().is_some_and(|id| self.fields[id].is_count() && self.fields[id].is_single())
    }
}

struct Builder<'a> {
    shape: &'a Shape,
    /// The latest value of each integer.
    known: Vec<i128>,
    /// Each size so far, with what it must be.
    sizes: Vec<(&'a Expression, i128)>,
}

impl<'a> Builder<'a> {
    /// `values` has one for each item that takes one, or none for a count.
    fn block(&mut self, items: &'a [Item], values: Vec<Option<Json>>) -> Result<Block, Diagnostic> {
        let (shape, first_size, mut values) = (self.shape, self.sizes.len(), values.into_iter());
        let (mut block, mut counts) = (Block::new(), Vec::new());
        for item in items {
            block.push(match shape.takes_value(item).then(|| values.next()).flatten().flatten() {
                Some(value) => self.node(item, value)?,
                None => {
                    counts.extend(
                        item.as_field().filter(|_| shape.is_count(item)).zip(Some(block.len())),
                    );
                    Node::blank(shape, item)
                }
            });
        }
        for (id, place) in counts {
            self.solve(id, first_size);
            block[place] = Node::One(self.known[id]);
        }
        Ok(block)
    }

    /// Gives the count `id` the value that the first of the later sizes asks for, or else its least.
    fn solve(&mut self, id: FieldId, first_size: usize) {
        let least = self.shape.fields[id]
            .size_bounds()
            .and_then(|bounds| bounds.low.value(&self.known).ok());
        for &(size, wanted) in
            self.sizes[first_size..].iter().filter(|(size, _)| size.fields().contains(&id))
        {
            for value in
                [wanted, wanted + 1, wanted - 1, wanted / 2, wanted / 3, wanted + 2, wanted.isqrt()]
            {
                self.known[id] = value;
                if size.value(&self.known).is_ok_and(|size| size == wanted) {
                    return;
                }
            }
        }
        self.known[id] = least.unwrap_or(0);
    }

    fn node(&mut self, item: &'a Item, value: Json) -> Result<Node, Diagnostic> {
        match item {
            Item::Field(id) => self.field(*id, &value),
            Item::Repeat(repeat) => {
                let turns = items_of(&value, "a list")?;
                let first = repeat.turns.low.value(&self.known).unwrap_or(1);
                self.sizes.push((&repeat.turns.high, first - 1 + turns.len() as i128));
                turns
                    .iter()
                    .map(|turn| self.turn(&repeat.body, turn))
                    .collect::<Result<_, _>>()
                    .map(Node::Repeat)
            }
            Item::Edges(graph) => {
                let rows = items_of(&value, "a list of edges")?;
                let count = rows.len() as i128;
                self.sizes.push(
                    graph.count.as_ref().map_or((&graph.vertices, count + 1), |size| (size, count)),
                );
                let mut edge = |row: &Json| {
                    let mut values = VecDeque::from(items_of(row, "an edge")?.clone());
                    let mut end =
                        || Some(i128::from(values.pop_front()?.as_i64()?) + 1 - graph.first);
                    let ends = end().zip(end()).ok_or_else(|| unexpected(row, "an edge"))?.into();
                    Ok(Edge { ends, fields: self.whole(&graph.body, values, row)? })
                };
                rows.iter().map(&mut edge).collect::<Result<_, _>>().map(Node::Edges)
            }
            _ => {
                Err(Diagnostic::new("a shape that starts with `either` takes no call as its input"))
            }
        }
    }

    /// A turn is a list of its values, or else its only value.
    fn turn(&mut self, body: &'a [Item], turn: &Json) -> Result<Block, Diagnostic> {
        let as_one = self.whole(body, [turn.clone()].into(), turn);
        match turn {
            Json::Array(values) => {
                as_one.or_else(|_| self.whole(body, values.clone().into(), turn))
            }
            _ => as_one,
        }
    }

    /// A block that takes all of `values`, which are those of `row`.
    fn whole(
        &mut self,
        items: &'a [Item],
        mut values: VecDeque<Json>,
        row: &Json,
    ) -> Result<Block, Diagnostic> {
        let sizes = self.sizes.len();
        let block = self.part(items, &mut values).filter(|_| values.is_empty());
        block.ok_or_else(|| {
            self.sizes.truncate(sizes);
            unexpected(row, "a row of this shape")
        })
    }

    /// Takes what `items` need from the front of `values`. The form of an `either` is the first that can.
    fn part(&mut self, items: &'a [Item], values: &mut VecDeque<Json>) -> Option<Block> {
        let Some(at) = items.iter().position(|item| matches!(item, Item::Either(_))) else {
            let takers = items.iter().filter(|item| self.shape.takes_value(item));
            let own = takers.map(|item| {
                if self.shape.is_count(item) { Some(None) } else { values.pop_front().map(Some) }
            });
            let own = own.collect::<Option<_>>()?;
            return self.block(items, own).ok();
        };
        let (Item::Either(forms), mut block) = (&items[at], self.part(&items[..at], values)?)
        else {
            return None;
        };
        let (form, inner, rest) = forms.iter().enumerate().find_map(|(form, items)| {
            let mut rest = values.clone();
            Some((form, self.part(items, &mut rest)?, rest))
        })?;
        *values = rest;
        block.push(Node::Choice(form, inner));
        Some([block, self.part(&items[at + 1..], values)?].concat())
    }

    fn field(&mut self, id: FieldId, value: &Json) -> Result<Node, Diagnostic> {
        let field = &self.shape.fields[id];
        let wrong = || unexpected(value, &format!("a value for `{}`", field.name));
        let node = match &field.extent {
            Extent::One => {
                self.known[id] = single(field, value).ok_or_else(wrong)?;
                return Ok(Node::One(self.known[id]));
            }
            Extent::Grid { rows: height, columns: width } => {
                let rows = value.as_array().and_then(|rows| {
                    rows.iter().map(|it| row(field, it)).collect::<Option<Vec<_>>>()
                });
                let rows = rows
                    .filter(|rows| rows.iter().all(|row| row.len() == rows[0].len()))
                    .ok_or_else(wrong)?;
                self.sizes.push((height, rows.len() as i128));
                self.sizes.extend(rows.first().map(|first| (width, first.len() as i128)));
                Node::Grid {
                    rows: rows.len(),
                    columns: rows.first().map_or(0, Vec::len),
                    cells: rows.concat(),
                }
            }
            _ if field.is_binary_tree() => {
                let slot =
                    |it: &Json| if it.is_null() { Some(None) } else { single(field, it).map(Some) };
                let slots = value
                    .as_array()
                    .and_then(|slots| slots.iter().map(slot).collect::<Option<Vec<_>>>());
                let (values, depths) = slots
                    .and_then(|slots| binary_tree::from_level_order(&slots))
                    .ok_or_else(wrong)?;
                Node::Tree { values, depths }
            }
            _ => Node::List(row(field, value).ok_or_else(wrong)?),
        };
        match &field.extent {
            Extent::List(length) => self.sizes.push((length, node.values().len() as i128)),
            _ => self.known[id] = node.values().len() as i128,
        }
        Ok(node)
    }
}

/// A list of values, or a string.
fn row(field: &Field, value: &Json) -> Option<Vec<i128>> {
    match value {
        Json::String(text) if field.is_text() => {
            text.chars().map(|c| parsed(field, c.encode_utf8(&mut [0; 4]), ANY)).collect()
        }
        _ => value.as_array()?.iter().map(|item| single(field, item)).collect(),
    }
}

fn single(field: &Field, value: &Json) -> Option<i128> {
    let token = match value {
        Json::String(text) => text.clone(),
        // With no exponent, which JSON's own writer may use.
        Json::Number(number) if number.is_f64() => number.as_f64()?.to_string(),
        Json::Bool(truth) if parsed(field, &truth.to_string(), ANY).is_none() => {
            u8::from(*truth).to_string()
        }
        other => other.to_string(),
    };
    parsed(field, &token, ANY).filter(|_| !field.is_text() || token.chars().count() == 1)
}

fn items_of<'v>(value: &'v Json, what: &str) -> Result<&'v Vec<Json>, Diagnostic> {
    value.as_array().ok_or_else(|| unexpected(value, what))
}

fn unexpected(value: &Json, what: &str) -> Diagnostic {
    Diagnostic::new(format!("expected {what}, found `{}`", clipped(&value.to_string(), 60)))
}
