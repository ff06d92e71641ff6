//! Making edited data valid again, with as little change as can be.

use std::collections::HashSet;

use super::data::{Block, Data, Node};
use super::graph;
use super::scope::{MAX_VALUES, Range, Scope, simplest};
use super::syntax::{Edges, Extent, Field, FieldId, Item, Shape};

impl Shape {
    /// Moves values into their ranges, and cuts or pads lists and repeats to their counts.
    pub(super) fn mend(&self, mut data: Data) -> Option<Data> {
        Mender { scope: Scope::new(self), values: 0 }.block(&self.body, &mut data.0)?;
        Some(data)
    }
}

struct Mender<'a> {
    scope: Scope<'a>,
    values: usize,
}

impl Mender<'_> {
    fn block(&mut self, items: &[Item], block: &mut Block) -> Option<()> {
        block.extend(items[block.len()..].iter().map(|item| self.blank(item)));
        for (item, node) in items.iter().zip(block) {
            match (item, node) {
                (Item::Field(id), node) => self.field(*id, node)?,
                (Item::Either(forms), Node::Choice(form, block)) => {
                    self.block(&forms[*form], block)?
                }
                (Item::Edges(graph), node) => self.edges(graph, node)?,
                (Item::Repeat(repeat), Node::Repeat(turns)) => {
                    let (first, count) = self.scope.turns(&repeat.turns).ok()?;
                    turns.resize(Some(count).filter(|&count| count <= MAX_VALUES)?, Block::new());
                    for (counted, turn) in (first..).zip(turns) {
                        repeat.counter.inspect(|&counter| self.scope.set(counter, counted));
                        let before = self.values;
                        self.block(&repeat.body, turn)?;
                        self.count(usize::from(self.values == before))?;
                    }
                }
                _ => unreachable!("data has the structure of its shape"),
            }
        }
        Some(())
    }

    fn blank(&self, item: &Item) -> Node {
        match item {
            Item::Field(id) => match self.scope.shape.fields[*id].extent {
                Extent::One => Node::One(0),
                Extent::List(_) | Extent::Unwritten(_) => Node::List(Vec::new()),
                Extent::Grid { .. } => Node::Grid { rows: 0, columns: 0, cells: Vec::new() },
            },
            Item::Repeat(_) => Node::Repeat(Vec::new()),
            Item::Either(_) => Node::Choice(0, Block::new()),
            Item::Edges(_) => Node::Edges(Vec::new()),
        }
    }

    fn count(&mut self, values: usize) -> Option<()> {
        self.values = self.values.checked_add(values).filter(|&values| values <= MAX_VALUES)?;
        Some(())
    }

    fn single(&mut self, id: FieldId, wanted: i128) -> Option<i128> {
        let (low, high) = self.scope.single_range(id, 0, false).ok()?;
        self.scope.set(id, wanted.clamp(low, high));
        Some(wanted.clamp(low, high))
    }

    fn field(&mut self, id: FieldId, node: &mut Node) -> Option<()> {
        let field = &self.scope.shape.fields[id];
        let (rows, columns) = match (&field.extent, &mut *node) {
            (Extent::One, Node::One(value)) => {
                *value = self.single(id, *value)?;
                return self.count(1);
            }
            (Extent::List(length), _) => (1, self.scope.size(length).ok()?),
            (Extent::Grid { rows, columns }, _) => {
                (self.scope.size(rows).ok()?, self.scope.size(columns).ok()?)
            }
            (_, node) => (1, self.single(id, node.values().len() as i128)?.try_into().ok()?),
        };
        self.count(rows.max(1).checked_mul(columns.max(1))?)?;
        let range = if rows * columns == 0 { (0, 0) } else { self.scope.range(id).ok()? };
        self.scope.check_room(id, rows * columns, range).ok()?;
        match node {
            Node::Grid { columns: old_columns, cells, .. } => {
                let old = |at: usize| {
                    cells
                        .get(at / columns * *old_columns + at % columns)
                        .filter(|_| at % columns < *old_columns)
                };
                let cells = (0..rows * columns).map(|at| old(at).copied().unwrap_or(0)).collect();
                *node = Node::Grid { rows, columns, cells };
            }
            Node::List(values) => values.resize(columns, 0),
            _ => unreachable!("data has the structure of its shape"),
        }
        mend_values(field, node.values_mut(), range);
        Some(())
    }

    fn edges(&mut self, graph: &Edges, node: &mut Node) -> Option<()> {
        let (vertices, count) = self.scope.graph_size(graph).ok()?;
        let Node::Edges(edges) = node else { return None };
        edges.retain(|edge| edge.ends.iter().all(|&end| end <= vertices));
        edges.truncate(count);
        let ends: Vec<_> = edges.iter().map(|edge| edge.ends).collect();
        if ends.len() < count || graph::flaw(vertices, &ends, graph.rules).is_some() {
            return None;
        }
        self.count(2 * count)?;
        edges.iter_mut().try_for_each(|edge| self.block(&graph.body, &mut edge.fields))
    }
}

fn mend_values(field: &Field, values: &mut [i128], range @ (low, high): Range) {
    let once = high + 1..=high + field.once_count() as i128;
    let mut placed = HashSet::new();
    for value in values.iter_mut() {
        if !(once.contains(value) && placed.insert(*value)) {
            *value = (*value).clamp(low, high);
        }
    }
    // A character that was dropped comes back on the last free place.
    let free = values.iter_mut().rev().filter(|value| **value <= high);
    free.zip(once.filter(|character| !placed.contains(character)))
        .for_each(|(place, character)| *place = character);

    if field.distinct {
        let (present, mut seen) = (HashSet::<_>::from_iter(values.iter().copied()), HashSet::new());
        let centre = simplest(range);
        let mut unused =
            (centre..=high).chain((low..centre).rev()).filter(|value| !present.contains(value));
        for value in values.iter_mut().filter(|value| !seen.insert(**value)) {
            *value = unused.next().unwrap_or(*value);
        }
    }
    if field.sorted {
        field.sort(values);
    }
}
