//! Making edited data valid again, with as little change as can be.

use std::collections::HashSet;

use super::choose::{Context, Picker};
use super::fit::{ListFit, SingleFit, conform, join_graph, open_maze};
use super::walk::Goal;
use crate::data::{Block, Data, Node};
use crate::lookahead::{Lookahead, Pending, Turns};
use crate::rules::{MAX_VALUES, Scope};
use crate::syntax::{Clause, Extent, FieldId, Item, Repeat, Rule, Shape};

/// How far a value may move to be new, or to make its turn distinct.
const MAX_MOVE: i128 = 4;

impl Shape {
    /// Moves values into their ranges and conditions, and cuts or pads lists and repeats to their
    /// counts. `None` if the result still breaks a rule.
    pub(crate) fn repair(&self, mut data: Data) -> Option<Data> {
        if self.clauses.iter().any(|clause| !clause.lists.is_empty()) {
            Repairer::new(self, Yielding::Singles).block(&self.body, &mut data.0)?;
        }
        Repairer::new(self, Yielding::Lists).block(&self.body, &mut data.0)?;
        self.checked(data).ok()
    }
}

/// What changes to meet a condition such as `sum(a) == k`. A fault is more likely to lie in the
/// list, so `k` yields first.
#[derive(Clone, Copy, PartialEq)]
enum Yielding {
    Singles,
    Lists,
}

struct Repairer<'a> {
    scope: Scope<'a>,
    pending: Vec<Pending<'a>>,
    /// How many more values and turns may be made. It only stops padding that would fill the memory.
    room: usize,
    /// How many more comparisons may be made to fit lists.
    comparisons: usize,
    yielding: Yielding,
}

impl<'a> Repairer<'a> {
    fn new(shape: &'a Shape, yielding: Yielding) -> Self {
        Self {
            scope: Scope::new(shape),
            pending: Vec::new(),
            room: 2 * MAX_VALUES,
            comparisons: 4 * MAX_VALUES,
            yielding,
        }
    }

    fn block(&mut self, items: &'a [Item], block: &mut Block) -> Option<()> {
        block.extend(items[block.len()..].iter().map(|item| Node::blank(self.scope.shape, item)));
        for (index, item) in items.iter().enumerate() {
            self.pending.push(Pending::Items(&items[index + 1..]));
            self.item(item, &mut block[index])?;
            self.pending.pop();
            if let (Item::Rule(Rule::Require(clause)), Yielding::Singles) = (item, self.yielding)
                && self.scope.require(*clause).is_err()
            {
                self.yield_to(&self.scope.shape.clauses[*clause], &items[..index], block);
            }
        }
        Some(())
    }

    /// Changes the latest single value among `items` with which `clause` can be met.
    fn yield_to(&mut self, clause: &'a Clause, items: &[Item], block: &mut Block) {
        let used = clause.condition.fields();
        for (item, node) in items.iter().zip(block).rev() {
            if let (&Item::Field(id), Node::One(value)) = (item, node)
                && used.contains(&id)
                && !self.scope.shape.fields[id].is_count()
                && let Ok(range) = self.scope.single_range(id)
                && let Some(fitted) =
                    SingleFit::to(vec![clause], &self.scope, id).nearest(range, *value)
            {
                *value = fitted;
                return self.scope.set(id, fitted);
            }
        }
    }

    fn item(&mut self, item: &'a Item, node: &mut Node) -> Option<()> {
        match (item, node) {
            (Item::Field(id), node) => {
                self.field(*id, node).map(|()| self.scope.move_members(*id, node))
            }
            (Item::Rule(Rule::Sum(index)), _) => self.scope.start_sum(*index).ok(),
            (Item::Rule(Rule::Require(_)), _) => Some(()),
            (Item::Either(forms), Node::Choice(form, block)) => self.block(&forms[*form], block),
            (Item::Repeat(repeat), Node::Repeat(blocks)) => {
                let turns = Turns::of_repeat(repeat, self.scope.turns(repeat).ok()?);
                self.reserve(turns.count)?;
                blocks.resize(turns.count, Block::new());
                match repeat.distinct {
                    Some(_) => self.distinct_turns(repeat, turns, blocks),
                    None => self.turns(turns, blocks.iter_mut()),
                }
            }
            (Item::Edges(graph), Node::Edges(edges)) => {
                let (vertices, count) = self.scope.graph_size(graph).ok()?;
                edges.retain(|edge| edge.ends.iter().all(|&end| end <= vertices));
                edges.truncate(count);
                if graph.rules.ordered {
                    edges.iter_mut().for_each(|edge| edge.ends.sort_unstable());
                }
                if graph.path.is_some() {
                    let mut ends = Vec::from_iter(edges.iter().map(|edge| edge.ends));
                    join_graph(&self.scope, graph, &mut ends).ok()?;
                    edges.iter_mut().zip(ends).for_each(|(edge, ends)| edge.ends = ends);
                }
                self.turns(
                    Turns::of_graph(graph, count),
                    edges.iter_mut().map(|edge| &mut edge.fields),
                )
            }
            _ => unreachable!("data has the structure of its shape"),
        }
    }

    fn turns<'b>(
        &mut self,
        turns: Turns<'a>,
        blocks: impl Iterator<Item = &'b mut Block>,
    ) -> Option<()> {
        blocks.enumerate().try_for_each(|(turn, block)| self.turn(turns.at(turn), block))
    }

    fn turn(&mut self, turns: Turns<'a>, block: &mut Block) -> Option<()> {
        if self.scope.shape.watch.stops_after(1) {
            return None;
        }
        self.scope
            .start_turn(turns.id, turns.counter.zip(Some(turns.counted())), turns.is_first())
            .ok()?;
        let depth = self.pending.len();
        self.pending.push(Pending::Turns(turns));
        let outcome = self.block(turns.body, block);
        self.pending.truncate(depth);
        outcome
    }

    /// A turn that is like an earlier one has one of its values moved a little.
    fn distinct_turns(
        &mut self,
        repeat: &Repeat,
        turns: Turns<'a>,
        blocks: &mut [Block],
    ) -> Option<()> {
        let (shape, mut earlier) = (self.scope.shape, HashSet::new());
        for (turn, block) in blocks.iter_mut().enumerate() {
            let history = self.scope.history.clone();
            self.turn(turns.at(turn), block)?;
            if earlier.insert(shape.turn_fingerprint(repeat, block)) {
                continue;
            }
            let alike = block.clone();
            let mut moves = (1..=MAX_MOVE).flat_map(|distance| {
                (0..alike.len()).rev().flat_map(move |item| [(item, -distance), (item, distance)])
            });
            moves.find(|&(item, offset)| {
                (*block, self.scope.history) = (alike.clone(), history.clone());
                block[item].values_mut().last_mut().map(|value| *value += offset).is_some()
                    && self.turn(turns.at(turn), block).is_some()
                    && earlier.insert(shape.turn_fingerprint(repeat, block))
            })?;
        }
        Some(())
    }

    fn reserve(&mut self, count: usize) -> Option<()> {
        self.room = self.room.checked_sub(count)?;
        (!self.scope.shape.watch.stops_after(count)).then_some(())
    }

    fn set(&mut self, id: FieldId, value: i128) -> Option<()> {
        self.scope.record(id, value).ok()
    }

    /// The nearest to `wanted` that a single value, or an unwritten length, may be.
    fn single(&mut self, id: FieldId, wanted: i128) -> Option<i128> {
        let ahead = Lookahead::new(&self.scope, &self.pending);
        let (low, high) = Goal::Repair.range(ahead, id, Context::default()).ok()?;
        let fitted =
            SingleFit::new(&self.scope, id).and_then(|mut fit| fit.nearest((low, high), wanted));
        let mut value = fitted.unwrap_or(wanted.clamp(low, high));
        let field = &self.scope.shape.fields[id];
        if field.new_to.is_some() && field.is_single() {
            let mut near = (0..=MAX_MOVE).flat_map(|distance| [value - distance, value + distance]);
            value = near.find(|&near| {
                (low..=high).contains(&near) && self.scope.keeps_new(id, &Node::One(near))
            })?;
        }
        self.set(id, value).map(|()| value)
    }

    fn one_member(&mut self, id: FieldId, node: &mut Node) -> Option<()> {
        let mut picker = Picker::new(self.scope.members(id, 1).ok()?, &self.scope.shape.fields[id]);
        let member = picker.pick_nearest(node.values())?.to_vec();
        self.reserve(member.len())?;
        let Node::List(string) = node else {
            *node = Node::One(member[0]);
            return self.set(id, member[0]);
        };
        *string = member.to_vec();
        self.set(id, member.len() as i128)?;
        self.scope.set_list(id, self.scope.layout(id).ok()?, &member);
        Some(())
    }

    fn field(&mut self, id: FieldId, node: &mut Node) -> Option<()> {
        let field = &self.scope.shape.fields[id];
        if field.is_one_member() {
            return self.one_member(id, node);
        }
        if let Node::One(value) = node {
            *value = self.single(id, *value)?;
            return self.reserve(1);
        }
        if let Extent::Unwritten(_) = field.extent {
            self.single(id, node.values().len() as i128)?;
        }
        let (rows, columns) = self.scope.dimensions(id).ok()?;
        self.reserve(rows.checked_mul(columns)?)?;
        let layout = self.scope.layout(id).ok()?;
        let ranges = self.scope.ranges(id, layout).ok()?;
        match node {
            Node::Grid { columns: old_columns, cells, .. } => {
                let old = |at: usize| {
                    let (row, column) = (at / columns, at % columns);
                    let index = row.checked_mul(*old_columns)?.checked_add(column)?;
                    cells.get(index).filter(|_| column < *old_columns)
                };
                let cells = (0..rows * columns).map(|at| old(at).copied().unwrap_or(0)).collect();
                *node = Node::Grid { rows, columns, cells };
            }
            Node::List(values) => values.resize(columns, 0),
            Node::Tree { values, depths } => {
                values.resize(columns, 0);
                depths.resize(columns, depths.iter().max().map_or(0, |deepest| deepest + 1));
            }
            _ => unreachable!("data has the structure of its shape"),
        }
        let values = node.values_mut();
        if field.pool().is_some() {
            let mut picker = Picker::new(self.scope.members(id, 0).ok()?, field);
            for value in values.iter_mut() {
                *value = picker.pick_nearest(&[*value])?[0];
            }
            field.sort(values);
            self.scope.set_list(id, layout, values);
            return Some(());
        }
        conform(field, values, &ranges);
        self.scope.set_list(id, layout, values);
        if self.yielding == Yielding::Lists
            && let Some(fit) = ListFit::new(&self.scope, &self.pending, id, &ranges)
        {
            self.comparisons =
                self.comparisons.saturating_sub(fit.run(values, None, self.comparisons));
            self.scope.set_list(id, layout, values);
        }
        if field.maze().is_some() {
            open_maze(&self.scope, id, layout, values).ok()?;
            self.scope.set_list(id, layout, values);
        }
        Some(())
    }
}
