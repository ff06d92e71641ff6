//! Dropping elements, rows, columns, turns, edges and vertices, together with their count.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use super::{Shrinker, each_node};
use crate::shape::data::{Data, Edge, Node};
use crate::shape::expression::Expression;
use crate::shape::graph::{self, Groups};
use crate::shape::syntax::{Edges, Extent, FieldId, Item, Kind, Shape};

/// Pairs of cuts are tried only on an input that has this few places to cut.
const FEW_PLACES: usize = 40;

/// What becomes of the rest of the input when something is dropped.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// Nothing.
    Drop,
    /// Indices past the gap move down, and a dropped vertex merges into a neighbour.
    Close,
    /// A dropped number is added to its neighbour.
    Merge,
}

impl Shrinker<'_, '_> {
    /// The value of each count in the input, in order.
    fn sizes(&mut self) -> Vec<usize> {
        let mut sizes = Vec::new();
        each_size(self.shape, &mut self.best, &mut |_, nodes| sizes.push(size_of(&nodes[0])));
        sizes
    }

    fn attempt_cuts(
        &mut self,
        cuts: &[(usize, Range<usize>)],
        manner: Manner,
    ) -> ControlFlow<(), bool> {
        let shape = self.shape;
        self.attempt(|data| {
            cuts.iter().for_each(|(index, run)| cut(shape, data, *index, run.clone(), manner))
        })
    }

    /// Drops runs that halve in length. All counts take each length in turn, so that none is worked
    /// through one by one while another could still be halved.
    pub(super) fn cut_runs(&mut self) -> ControlFlow<()> {
        let mut sizes = self.sizes();
        let mut length =
            sizes.iter().max().map_or(0, |most| most.checked_next_power_of_two().unwrap_or(*most));
        while length > 0 {
            let mut index = 0;
            while let Some(&size) = sizes.get(index) {
                let mut end = if 2 * size > length { size } else { 0 };
                while end > 0 {
                    let run = end.saturating_sub(length)..end;
                    let cuts = [(index, run.clone())];
                    if self.attempt_cuts(&cuts, Manner::Close)?
                        || self.attempt_cuts(&cuts, Manner::Drop)?
                    {
                        sizes = self.sizes();
                    } else if size / length > 1 << 12 {
                        // A count of vertices can be far larger than the input.
                        break;
                    }
                    end = run.start.min(sizes.get(index).copied().unwrap_or(0));
                }
                index += 1;
            }
            length /= 2;
        }
        ControlFlow::Continue(())
    }

    /// Cuts that keep a sum, a parity or a balance, which a single drop would upset.
    pub(super) fn cut_cleverly(&mut self) -> ControlFlow<()> {
        let sizes = self.sizes().into_iter().enumerate();
        let places: Vec<_> = sizes
            .flat_map(|(index, size)| (0..size).map(move |at| (index, at)))
            .take(1000)
            .collect();
        for &(index, at) in &places {
            if self.attempt_cuts(&[(index, at..at + 1)], Manner::Merge)?
                || self.attempt_cuts(&[(index, at..at + 2)], Manner::Close)?
            {
                return ControlFlow::Continue(());
            }
        }
        for (later, &(index, at)) in
            places.iter().enumerate().filter(|_| places.len() <= FEW_PLACES)
        {
            for &(earlier_index, earlier) in &places[..later] {
                if self.attempt_cuts(
                    &[(index, at..at + 1), (earlier_index, earlier..earlier + 1)],
                    Manner::Close,
                )? {
                    return ControlFlow::Continue(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn each_size(shape: &Shape, data: &mut Data, visit: &mut dyn FnMut(&[Item], &mut [Node])) {
    each_node(&shape.body, &mut data.0, &mut |items, nodes| {
        if matches!(items[0], Item::Field(id) if shape.fields[id].is_size()) {
            visit(items, nodes);
        }
    });
}

fn size_of(node: &Node) -> usize {
    match node {
        Node::One(count) => (*count).max(0).try_into().unwrap_or(usize::MAX),
        list => list.values().len(),
    }
}

/// Drops `run` from whatever the count at `index` counts.
fn cut(shape: &Shape, data: &mut Data, index: usize, run: Range<usize>, manner: Manner) {
    let mut seen = 0;
    each_size(shape, data, &mut |items, nodes| {
        seen += 1;
        let (Item::Field(count), size) = (&items[0], size_of(&nodes[0])) else { return };
        if seen != index + 1 || run.end > size {
            return;
        }
        let mut cut = Cut {
            shape,
            count: *count,
            size,
            run: run.clone(),
            manner,
            counters: Vec::new(),
            recounts: Vec::new(),
        };
        match &mut nodes[0] {
            Node::One(count) => *count -= run.len() as i128,
            Node::List(values) => cut.numbers(values),
            _ => {}
        }
        each_node(&items[1..], &mut nodes[1..], &mut |items, nodes| {
            cut.node(&items[0], &mut nodes[0])
        });
        for (item, node) in items.iter().zip(nodes) {
            if let Some((_, edges)) = cut
                .recounts
                .iter()
                .find(|(id, _)| matches!(item, Item::Field(field) if field == id))
            {
                *node = Node::One(*edges as i128);
            }
        }
    });
}

struct Cut<'a> {
    shape: &'a Shape,
    count: FieldId,
    size: usize,
    run: Range<usize>,
    manner: Manner,
    /// Of repeats whose turns the count counts.
    counters: Vec<FieldId>,
    /// Fields that count edges, with how many a dropped vertex has left.
    recounts: Vec<(FieldId, usize)>,
}

impl Cut<'_> {
    fn concerns(&self, expression: &Expression) -> bool {
        expression.fields().iter().any(|id| *id == self.count || self.counters.contains(id))
    }

    /// The run within `length` items. A list of `n - 1` lacks its first, as parents do.
    fn within(&self, length: usize) -> Range<usize> {
        let start = self.run.start.saturating_sub(self.size.saturating_sub(length));
        let end = start.saturating_add(self.run.len()).min(length);
        end.saturating_sub(self.run.len())..end
    }

    fn numbers(&self, values: &mut Vec<i128>) {
        let run = self.within(values.len());
        let dropped = values.drain(run.clone()).fold(0, i128::saturating_add);
        if let Some(neighbour) =
            values.get_mut(run.start.saturating_sub(1)).filter(|_| self.manner == Manner::Merge)
        {
            *neighbour = neighbour.saturating_add(dropped);
        }
    }

    /// Where the item that was at `place`, counted from `first`, is now.
    fn moved(&self, place: i128, first: i128) -> i128 {
        place - (place - first - self.run.start as i128).clamp(0, self.run.len() as i128)
    }

    fn node(&mut self, item: &Item, node: &mut Node) {
        match (item, node) {
            (Item::Field(id), node) => self.field(*id, node),
            (Item::Repeat(repeat), Node::Repeat(turns)) if self.concerns(&repeat.turns.high) => {
                turns.drain(self.within(turns.len()));
                self.counters
                    .extend(repeat.counter.filter(|counter| !self.counters.contains(counter)));
            }
            (Item::Edges(graph), Node::Edges(edges)) if self.concerns(&graph.vertices) => {
                self.vertices(graph, edges)
            }
            (Item::Edges(graph), Node::Edges(edges))
                if graph.count.iter().any(|count| self.concerns(count)) =>
            {
                edges.drain(self.within(edges.len()));
            }
            _ => {}
        }
    }

    fn field(&self, id: FieldId, node: &mut Node) {
        let field = &self.shape.fields[id];
        let is_counted = |length: &Expression| length.fields().contains(&self.count);
        match (&field.extent, &mut *node) {
            (Extent::List(length), Node::List(values)) if is_counted(length) => {
                self.numbers(values)
            }
            (
                Extent::Grid { rows: height, columns: width },
                Node::Grid { rows, columns, cells },
            ) => {
                let [lost_rows, lost_columns] =
                    [(height, *rows), (width, *columns)].map(|(side, length)| {
                        if is_counted(side) { self.within(length) } else { 0..0 }
                    });
                let mut places = (0..).map(|at| (at / *columns, at % *columns));
                cells.retain(|_| {
                    places.next().is_some_and(|(row, column)| {
                        !lost_rows.contains(&row) && !lost_columns.contains(&column)
                    })
                });
                (*rows, *columns) = (*rows - lost_rows.len(), *columns - lost_columns.len());
            }
            _ => {}
        }
        if let Kind::Integer(bounds) = &field.kind
            && self.manner == Manner::Close
            && !field.is_count
            && self.concerns(&bounds.high)
        {
            let first =
                i128::from(!bounds.low.fields().is_empty() || bounds.low.value(&[]) != Ok(0));
            node.values_mut().iter_mut().for_each(|value| *value = self.moved(*value, first));
        }
    }

    fn vertices(&mut self, graph: &Edges, edges: &mut Vec<Edge>) {
        let is_lost =
            |vertex: i128| (self.run.start as i128..self.run.end as i128).contains(&(vertex - 1));
        let mut groups = Groups::default();
        for edge in edges.iter().filter(|_| self.manner != Manner::Drop) {
            let [from, to] = edge.ends.map(|end| groups.leader(end));
            if is_lost(to) {
                groups.join(from, to);
            } else if is_lost(from) {
                groups.join(to, from);
            }
        }
        let mut seen = HashSet::new();
        edges.retain_mut(|edge| {
            let ends = edge.ends.map(|end| groups.leader(end));
            let is_new_loop = ends[0] == ends[1] && edge.ends[0] != edge.ends[1];
            edge.ends = ends.map(|end| self.moved(end, 1));
            let is_kept = !ends.into_iter().any(is_lost) && !is_new_loop;
            is_kept && (graph.rules.multi || seen.insert(graph::identity(edge.ends, graph.rules)))
        });
        let count =
            graph.count.as_ref().and_then(Expression::as_field).filter(|&id| id != self.count);
        self.recounts.extend(count.map(|id| (id, edges.len())));
    }
}
