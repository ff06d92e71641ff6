//! Drawing a valid input. A [`Chooser`] makes every choice, and this walk keeps it to the shape.

use super::data::{Block, Data, Edge, Node};
use super::random::Urn;
use super::scope::{Range, Scope, Stuck};
use super::syntax::{Edges, Extent, FieldId, GraphRules, Item, Repeat, Shape};
use crate::text::Span;

pub(super) const TOO_LARGE: &str = "this makes an input of more than 2*10^6 values";
pub(super) const TOO_SLOW: &str = "drawing this takes too many tries";

pub(super) trait Chooser {
    /// A number from 0 to `high`, where 0 is the plainest choice.
    fn up_to(&mut self, high: i128) -> i128;

    /// A single value, or an unwritten length.
    fn single(&mut self, id: FieldId, range: Range, in_repeat: bool) -> i128;

    /// Values that are distinct if the field's must be. The walk sorts them if need be.
    fn many(&mut self, id: FieldId, count: usize, range: Range) -> Vec<i128>;

    /// Edges on vertices from 1.
    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]>;

    /// How often a block that is stuck may be drawn again.
    fn retries(&self) -> u32;

    /// Whether the turns of a repeat get equal shares of a sum.
    fn is_fair(&self) -> bool;

    /// Says how often the blocks around the next choices have been drawn again. Returns the last count.
    fn set_attempt(&mut self, attempt: u32) -> u32;
}

pub(super) struct Builder<'a, C> {
    scope: Scope<'a>,
    chooser: &'a mut C,
    /// A dry run counts the values of an input from one turn of each repeat, and makes no list.
    is_dry: bool,
    /// Of the input so far. A line or a turn that is empty counts as one.
    values: usize,
    most_values: usize,
    /// How many turns of the repeats around this place are still to come, or `None` outside them.
    later_turns: Option<i128>,
    /// Values and items that may still be drawn, those that are drawn again included.
    effort: usize,
}

impl<'a, C: Chooser> Builder<'a, C> {
    pub fn new(shape: &'a Shape, chooser: &'a mut C, most_values: usize, effort: usize) -> Self {
        Self {
            scope: Scope::new(shape),
            chooser,
            is_dry: false,
            values: 0,
            most_values,
            later_turns: None,
            effort,
        }
    }

    pub fn build(mut self) -> Result<Data, Stuck> {
        self.block(&self.scope.shape.body).map(Data)
    }

    /// About how many values [`Self::build`] would draw.
    pub fn measure(mut self) -> Result<usize, Stuck> {
        self.is_dry = true;
        self.block(&self.scope.shape.body).map(|_| self.values)
    }

    fn block(&mut self, items: &[Item]) -> Result<Block, Stuck> {
        let (spent, values) = (self.scope.spent.clone(), self.values);
        let outer_attempt = self.chooser.set_attempt(0);
        let mut attempt = 0;
        let outcome = loop {
            self.chooser.set_attempt(outer_attempt + attempt);
            let mut stuck = match items.iter().map(|item| self.item(item)).collect() {
                Ok(block) => break Ok(block),
                Err(stuck) => stuck,
            };
            let first = items.iter().find_map(first_field);
            let has_choice = items.iter().any(|item| matches!(item, Item::Either(_)));
            let may_help = has_choice || (first.is_some() && stuck.culprit >= first);
            if !may_help || attempt == self.chooser.retries() || self.effort == 0 {
                // What could not be mended here may come from any earlier value.
                stuck.culprit = if may_help {
                    first.and_then(|first| first.checked_sub(1))
                } else {
                    stuck.culprit
                };
                break Err(stuck);
            }
            (self.scope.spent, self.values, attempt) = (spent.clone(), values, attempt + 1);
        };
        self.chooser.set_attempt(outer_attempt);
        outcome
    }

    fn item(&mut self, item: &Item) -> Result<Node, Stuck> {
        match item {
            Item::Field(id) => self.field(*id),
            Item::Repeat(repeat) => self.repeat(repeat),
            Item::Edges(edges) => self.edges(edges),
            Item::Either(forms) => {
                self.effort = self.effort.saturating_sub(1);
                let choice = self.chooser.up_to(forms.len() as i128 - 1) as usize;
                Ok(Node::Choice(choice, self.block(&forms[choice])?))
            }
        }
    }

    /// Counts `values` more, if there is room and time for them.
    fn count(&mut self, values: usize, span: &Span) -> Result<(), Stuck> {
        self.values = self.values.saturating_add(values);
        let cause = match self.values > self.most_values {
            true => TOO_LARGE,
            false if self.effort == 0 => TOO_SLOW,
            false => {
                self.effort = self.effort.saturating_sub(if self.is_dry { 1 } else { values + 1 });
                return Ok(());
            }
        };
        // A dry run must report a scale that is too large, not draw smaller sizes.
        Err(Stuck { span: span.clone(), cause, culprit: (!self.is_dry).then_some(FieldId::MAX) })
    }

    fn single(&mut self, id: FieldId) -> Result<i128, Stuck> {
        let range =
            self.scope.single_range(id, self.later_turns.unwrap_or(0), self.chooser.is_fair())?;
        let value = self.chooser.single(
            id,
            self.scope.narrowed_for_graphs(id, range),
            self.later_turns.is_some(),
        );
        self.scope.set(id, value);
        Ok(value)
    }

    fn field(&mut self, id: FieldId) -> Result<Node, Stuck> {
        let field = &self.scope.shape.fields[id];
        let (rows, columns) = match &field.extent {
            Extent::One => {
                self.count(1, &field.span)?;
                return self.single(id).map(Node::One);
            }
            Extent::List(length) => (1, self.scope.size(length)?),
            Extent::Unwritten(_) => (1, self.single(id)?.try_into().unwrap_or(usize::MAX)),
            Extent::Grid { rows, columns } => (self.scope.size(rows)?, self.scope.size(columns)?),
        };
        self.count(rows.max(1).saturating_mul(columns.max(1)), &field.span)?;
        let count = rows.saturating_mul(columns);
        let range = if count == 0 { (0, 0) } else { self.scope.range(id)? };
        self.scope.check_room(id, count, range)?;
        if self.is_dry {
            return Ok(Node::One(0));
        }
        let mut cells = self.chooser.many(id, count, range);
        if field.sorted {
            field.sort(&mut cells);
        }
        let mut places = Urn::new(count as i128);
        for once in 1..=field.once_count() {
            cells[places.draw(|high| self.chooser.up_to(high)) as usize] = range.1 + once as i128;
        }
        Ok(if matches!(field.extent, Extent::Grid { .. }) {
            Node::Grid { rows, columns, cells }
        } else {
            Node::List(cells)
        })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Node, Stuck> {
        let (first, turns) = self.scope.turns(&repeat.turns)?;
        let turns = self.turns(turns, &repeat.span, |builder, turn| {
            if let Some(counter) = repeat.counter {
                builder.scope.set(counter, first + turn as i128);
            }
            builder.block(&repeat.body)
        });
        turns.map(Node::Repeat)
    }

    fn edges(&mut self, edges: &Edges) -> Result<Node, Stuck> {
        let (vertices, count) = self.scope.graph_size(edges)?;
        let blocks = self.turns(count, &edges.span, |builder, _| {
            builder.count(2, &edges.span)?;
            builder.block(&edges.body)
        })?;
        let ends =
            if self.is_dry { Vec::new() } else { self.chooser.edges(vertices, count, edges.rules) };
        Ok(Node::Edges(
            ends.into_iter().zip(blocks).map(|(ends, fields)| Edge { ends, fields }).collect(),
        ))
    }

    fn turns(
        &mut self,
        count: usize,
        span: &Span,
        mut draw: impl FnMut(&mut Self, usize) -> Result<Block, Stuck>,
    ) -> Result<Vec<Block>, Stuck> {
        // Every turn counts as at least one value, so too many are refused before any is drawn.
        self.count(if count > self.most_values { count } else { 0 }, span)?;
        let outer = self.later_turns;
        let drawn = if self.is_dry { count / 2..count.min(count / 2 + 1) } else { 0..count };
        let turns = drawn.map(|turn| {
            let (before, later) =
                (self.values, if self.is_dry { count - 1 } else { count - 1 - turn });
            self.later_turns = Some(
                outer.unwrap_or(0).saturating_mul(count as i128).saturating_add(later as i128),
            );
            let block = draw(self, turn)?;
            let values = self.values - before;
            let like_it = if self.is_dry { values.max(1).saturating_mul(later) } else { 0 };
            self.count(like_it.saturating_add(usize::from(values == 0)), span).map(|()| block)
        });
        let turns = turns.collect();
        self.later_turns = outer;
        turns
    }
}

fn first_field(item: &Item) -> Option<FieldId> {
    match item {
        Item::Field(id) => Some(*id),
        Item::Repeat(Repeat { body, .. }) | Item::Edges(Edges { body, .. }) => {
            body.iter().find_map(first_field)
        }
        Item::Either(forms) => forms.iter().flatten().find_map(first_field),
    }
}
