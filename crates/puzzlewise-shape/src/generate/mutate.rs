//! Changing an input a little, at random.
//!
//! An edit knows no rule. It is repaired afterwards, as those of the shrinker are.

use std::ops::Range;

use super::choose::Random;
use crate::data::{Data, Edge, Node, each_field, each_node};
use crate::syntax::{ANY, Expression, Extent, Field, FieldId, Item, Kind, Shape};

impl Shape {
    /// A valid input that is close to `data`, or `None` if the edits could not be repaired.
    pub fn mutate(&self, data: &Data, random: &mut Random) -> Option<Data> {
        let (mut draft, mut values, mut strings) = (data.clone(), vec![0], Vec::new());
        each_field(&self.body, &mut draft.0, &mut |id, node| {
            values.extend(node.values());
            if let (Node::List(string), true) = (node, self.fields[id].is_text()) {
                strings.push((id, string.clone()));
            }
        });
        let edits = random.pick(&[1, 1, 1, 2, 2, 3, 5]);
        let mut mutator = Mutator { shape: self, values, strings, random };
        (0..edits).for_each(|_| mutator.edit(&mut draft));
        self.repair(draft)
    }
}

struct Mutator<'a> {
    shape: &'a Shape,
    /// Those of the input, and 0. Mistakes often need two values that are equal, or add up to a third.
    values: Vec<i128>,
    strings: Vec<(FieldId, Vec<i128>)>,
    random: &'a mut Random,
}

/// How likely a node is to be edited.
fn weight(node: &Node) -> usize {
    match node {
        Node::Nothing => 0,
        Node::Repeat(turns) => turns.len().div_ceil(2),
        Node::Edges(edges) => 2 * edges.len(),
        _ => node.values().len().max(1),
    }
}

impl Mutator<'_> {
    fn edit(&mut self, data: &mut Data) {
        let (body, mut total) = (&self.shape.body, 0);
        each_node(body, &mut data.0, &mut |_, nodes| total += weight(&nodes[0]));
        let mut left = Some(self.random.below(total.max(1)));
        each_node(body, &mut data.0, &mut |items, nodes| {
            let Some(before) = left else { return };
            left = before.checked_sub(weight(&nodes[0]));
            if left.is_none() {
                self.edit_node(items, nodes);
            }
        });
    }

    /// Edits the first of `nodes`. The others follow it in its block.
    fn edit_node(&mut self, items: &[Item], nodes: &mut [Node]) {
        match (&items[0], &mut nodes[0]) {
            (&Item::Field(id), Node::One(count)) if self.shape.fields[id].is_count() => {
                if self.random.one_in(2) {
                    return *count -= 1;
                }
                let run = self.run((*count).clamp(0, self.values.len() as i128) as usize);
                *count += run.len().max(1) as i128;
                each_node(&items[1..], &mut nodes[1..], &mut |items, nodes| {
                    self.lengthen(id, &items[0], &mut nodes[0], run.clone())
                });
            }
            (&Item::Field(id), node) => self.edit_field(id, node),
            (Item::Either(forms), Node::Choice(form, block)) => {
                (*form, *block) = (self.random.below(forms.len()), Vec::new())
            }
            (_, Node::Repeat(turns)) => self.rearrange(turns),
            (_, Node::Edges(edges)) => self.edit_edges(edges),
            _ => {}
        }
    }

    fn edit_field(&mut self, id: FieldId, node: &mut Node) {
        let field = &self.shape.fields[id];
        match node {
            Node::List(string)
                if field.is_text() && self.strings.len() > 1 && self.random.one_in(4) =>
            {
                let (other, copy) = &self.strings[self.random.below(self.strings.len())];
                return *string =
                    field.translated(&self.shape.fields[*other], copy).unwrap_or(string.clone());
            }
            Node::List(values)
                if matches!(field.extent, Extent::Unwritten(_)) && self.random.one_in(4) =>
            {
                let run = self.run(values.len());
                match self.random.below(3) {
                    0 => return repeat_run(values, run),
                    1 => return drop(values.drain(run)),
                    _ => {
                        let old = values.get(run.start).copied().unwrap_or(0);
                        let new = self.value(field, old, values);
                        return values.insert(run.end, new);
                    }
                }
            }
            Node::Tree { depths, .. } if self.random.one_in(3) => return self.rearrange(depths),
            _ => {}
        }
        let values = node.values_mut();
        if values.len() > 1 && self.random.one_in(if field.rules().distinct { 2 } else { 4 }) {
            return self.rearrange(values);
        }
        let run = self.run(values.len());
        let Some(&old) = values.get(run.start) else { return };
        let new = self.value(field, old, values);
        if self.random.one_in(4) { values[run].fill(new) } else { values[run.start] = new }
    }

    /// One to take the place of `old` among `others`. Repair moves it into its range.
    fn value(&mut self, field: &Field, old: i128, others: &[i128]) -> i128 {
        match &field.kind {
            Kind::Word(words) => self.random.below(words.len()) as i128,
            Kind::Text { .. } if !others.is_empty() && self.random.one_in(2) => {
                self.random.pick(others)
            }
            Kind::Text { alphabet, .. } => self.random.below(alphabet.len()) as i128,
            // A large size would make a large input.
            Kind::Integer(_) if field.is_count() => old + self.random.pick(&[-1, 1]),
            Kind::Integer(_) => self.number(old),
        }
    }

    fn number(&mut self, old: i128) -> i128 {
        let [one, other] = [(); 2].map(|()| self.random.pick(&self.values));
        let sign = self.random.pick(&[-1, 1]);
        let number = match self.random.below(12) {
            0..3 => old + sign,
            3 | 4 => old + sign * self.random.up_to_by_magnitude(old.abs().max(8)),
            5 | 6 => one,
            7 => one + sign,
            8 => one + sign * other,
            9 => self.random.pick(&[2 * old, old / 2, -old]),
            10 => self.random.between(-2, 10),
            _ => self.random.pick(&[ANY.0, ANY.1]),
        };
        number.clamp(ANY.0, ANY.1)
    }

    fn rearrange<T: Clone>(&mut self, items: &mut [T]) {
        let run = self.run(items.len());
        if run.is_empty() {
            return;
        }
        let other = self.random.below(items.len());
        match self.random.below(5) {
            0 | 1 => items.swap(run.start, other),
            2 => items[other] = items[run.start].clone(),
            3 => items[run].reverse(),
            _ => items[run.start.min(other)..=run.start.max(other)].rotate_left(1),
        }
    }

    fn edit_edges(&mut self, edges: &mut [Edge]) {
        let (at, vertex) = (self.random.below(edges.len()), self.vertex(edges));
        match self.random.below(6) {
            0 => self.rearrange(edges),
            1 => edges[at].ends.reverse(),
            2 => {
                let other = self.vertex(edges);
                let ends = edges.iter_mut().flat_map(|edge| &mut edge.ends);
                ends.filter(|end| [vertex, other].contains(end))
                    .for_each(|end| *end = vertex + other - *end);
            }
            _ => edges[at].ends[self.random.below(2)] = vertex,
        }
    }

    /// Repeats `run` in `node`, if its length depends on `count`. A graph gets new edges instead.
    fn lengthen(&mut self, count: FieldId, item: &Item, node: &mut Node, run: Range<usize>) {
        let uses_count = |size: &Expression| size.fields().contains(&count);
        match (item, node) {
            (&Item::Field(id), Node::List(values)) => {
                if matches!(&self.shape.fields[id].extent, Extent::List(length) if uses_count(length))
                {
                    repeat_run(values, run);
                }
            }
            (Item::Repeat(repeat), Node::Repeat(turns)) if uses_count(&repeat.turns.high) => {
                repeat_run(turns, run)
            }
            (Item::Edges(graph), Node::Edges(edges))
                if uses_count(graph.count.as_ref().unwrap_or(&graph.vertices)) =>
            {
                for _ in 0..run.len().max(1) {
                    let leaf = edges.len() as i128 + 2;
                    let other = if graph.count.is_none() { leaf } else { self.vertex(edges) };
                    let fields = edges.get(run.start).map(|edge| edge.fields.clone());
                    let ends = [self.vertex(edges), other];
                    edges.push(Edge { ends, fields: fields.unwrap_or_default() });
                }
            }
            _ => {}
        }
    }

    fn vertex(&mut self, edges: &[Edge]) -> i128 {
        self.random.between(1, edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(1))
    }

    /// Some neighbouring places among `count`, most often few. It is empty only if they are none.
    fn run(&mut self, count: usize) -> Range<usize> {
        if count == 0 {
            return 0..0;
        }
        let length = 1 + self.random.up_to_by_magnitude(count as i128 - 1) as usize;
        let start = self.random.below(count - length + 1);
        start..start + length
    }
}

fn repeat_run<T: Clone>(items: &mut Vec<T>, run: Range<usize>) {
    let copy = items.get(run.clone()).unwrap_or_default().to_vec();
    let end = run.end.min(items.len());
    items.splice(end..end, copy);
}
