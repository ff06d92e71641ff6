//! Building an input from the choices of a [`Chooser`].

use std::collections::HashSet;

use super::budget::DrawBudget;
use super::pairs::MAX_PAIRED_TURNS;
use super::planner::Goal;
use super::steps::Walk;
use crate::data::{Block, Data, Edge, Node};
use crate::generate::choose::{Chooser, Context, Random, Replay};
use crate::generate::fit::{ListFit, conform, join_graph, open_maze};
use crate::lookahead::Turns;
use crate::rules::{Cause, Layout, Ranges, Violation, lists};
use crate::syntax::{Edges, Extent, FieldId, Item, Repeat, Rule, Shape, Structure};
use puzzlewise_text::Span;

/// After this many repeated turns in a row, values come from twice as many.
const TRIES_PER_WIDENING: u32 = 3;

/// After this many, turns are taken in order.
const RANDOM_TRIES: u32 = 36;

/// Tries for a value that must be `new`. Each draws from four times as many values as the last.
const TRIES_FOR_NEW: u32 = 12;

/// Drawing a turn in vain takes about as long as this many comparisons.
const COMPARISONS_PER_TRY: usize = 10;

#[derive(Default)]
struct EarlierTurns<'a> {
    fingerprints: HashSet<u64>,
    widenings: u32,
    /// The choices of the next turn, once turns are taken in order.
    in_order: Option<Replay<'a>>,
}

pub fn build(
    shape: &Shape,
    chooser: &mut impl Chooser,
    goal: Goal,
    budget: DrawBudget,
) -> Result<Data, Violation> {
    Walk::new(shape, chooser, goal, budget).build_block(&shape.body).map(Data)
}

impl<'a, C: Chooser> Walk<'a, C> {
    fn build_block(&mut self, items: &'a [Item]) -> Result<Block, Violation> {
        self.with_retries(items, |walk| {
            let mut block = Block::with_capacity(items.len());
            walk.each_item(items, |walk, item| walk.build_item(item).map(|node| block.push(node)))?;
            walk.end_block().map(|()| block)
        })
    }

    /// A block may have left out negative terms that a sum needs.
    fn end_block(&self) -> Result<(), Violation> {
        if self.pending.is_empty() {
            return self.scope.check_sums();
        }
        match self.ahead().exceeded_sum() {
            Some(sum) => Err(Violation::new(&self.scope.shape.sums[sum].span, Cause::SumOverLimit)),
            None => Ok(()),
        }
    }

    fn build_item(&mut self, item: &'a Item) -> Result<Node, Violation> {
        match item {
            Item::Field(id) => {
                let node = match self.scope.shape.fields[*id].new_to {
                    Some(_) => self.build_new(*id)?,
                    None => self.build_field(*id)?,
                };
                self.scope.move_members(*id, &node);
                Ok(node)
            }
            Item::Edges(graph) => self.build_graph(graph),
            Item::Rule(Rule::Sum(index)) => self.scope.start_sum(*index).map(|()| Node::Nothing),
            Item::Rule(Rule::Require(index)) => self.require(*index).map(|()| Node::Nothing),
            Item::Either(forms) => {
                let form = self.form(forms.len());
                Ok(Node::Choice(form, self.build_block(&forms[form])?))
            }
            Item::Repeat(repeat) => {
                let turns = Turns::of_repeat(repeat, self.scope.turns(repeat)?);
                let mut earlier = EarlierTurns::default();
                let mut build_turn = |walk: &mut Self| match repeat.distinct {
                    Some(_) => walk.build_distinct_turn(repeat, &mut earlier),
                    None => walk.build_block(&repeat.body),
                };
                let blocks = match self.scope.shape.pairs_turns(repeat) {
                    true if turns.count > MAX_PAIRED_TURNS => {
                        Err(Violation::new(&repeat.span, Cause::TooManyPairs))
                    }
                    true => self
                        .build_turns(turns, &repeat.span, |walk| walk.paired_turn(&mut build_turn)),
                    false => self.build_turns(turns, &repeat.span, build_turn),
                };
                blocks.map(Node::Repeat)
            }
        }
    }

    /// A turn that is like an earlier one is drawn again, from ever more values. When few new turns
    /// are left, the rest are taken in order. So even the last possible turn is found in linear time.
    fn build_distinct_turn(
        &mut self,
        repeat: &'a Repeat,
        earlier: &mut EarlierTurns<'a>,
    ) -> Result<Block, Violation> {
        let (shape, history, values) = (self.scope.shape, self.scope.history.clone(), self.values);
        let too_few = Violation::new(&repeat.span, Cause::TooFewDistinctTurns);
        let mut tries = 0;
        loop {
            let built = match &mut earlier.in_order {
                None => {
                    self.context.widenings += earlier.widenings;
                    let built = self.build_block(&repeat.body);
                    self.context.widenings -= earlier.widenings;
                    Ok(built?)
                }
                Some(replay) => {
                    if !replay.advance() {
                        return Err(too_few);
                    }
                    self.in_order = earlier.in_order.take();
                    let built = self.build_block(&repeat.body);
                    earlier.in_order = self.in_order.take();
                    built
                }
            };
            match built {
                Ok(block)
                    if earlier.fingerprints.insert(shape.turn_fingerprint(repeat, &block)) =>
                {
                    return Ok(block);
                }
                _ if !self.may_redraw() || self.is_spent() => return Err(too_few),
                _ => self.spend_comparisons(COMPARISONS_PER_TRY),
            }
            (self.scope.history, self.values) = (history.clone(), values);
            tries += 1;
            if earlier.in_order.is_none() {
                earlier.widenings += u32::from(tries % TRIES_PER_WIDENING == 0);
                earlier.in_order = (tries == RANDOM_TRIES).then(|| Replay::before_first(shape));
            }
        }
    }

    fn build_new(&mut self, id: FieldId) -> Result<Node, Violation> {
        let (history, values) = (self.scope.history.clone(), self.values);
        for tries in 0..if self.may_redraw() { TRIES_FOR_NEW } else { 1 } {
            (self.scope.history, self.values) = (history.clone(), values);
            self.context.widenings += 2 * tries;
            let built = self.build_field(id);
            self.context.widenings -= 2 * tries;
            let node = built?;
            if self.scope.keeps_new(id, &node) {
                return Ok(node);
            }
        }
        Err(self.scope.at(id, Cause::NotNew))
    }

    fn build_field(&mut self, id: FieldId) -> Result<Node, Violation> {
        let field = &self.scope.shape.fields[id];
        if field.is_one_member() {
            return self.one_member(id);
        }
        if matches!(field.extent, Extent::One) {
            self.add(1, &field.span)?;
            return self.single(id).map(Node::One);
        }
        let (rows, columns) = self.dimensions(id)?;
        self.add(rows.max(1).saturating_mul(columns.max(1)), &field.span)?;
        let cells = match field.pool() {
            Some(_) => self.list_of_members(id, self.scope.layout(id)?)?,
            None => self.build_values(id, self.scope.layout(id)?)?,
        };
        Ok(match field.extent {
            Extent::Grid { .. } => Node::Grid { rows, columns, cells },
            _ if field.is_binary_tree() => {
                Node::Tree { values: cells, depths: self.chooser().binary_tree(columns) }
            }
            _ => Node::List(cells),
        })
    }

    fn build_values(&mut self, id: FieldId, layout: Layout) -> Result<Vec<i128>, Violation> {
        let field = &self.scope.shape.fields[id];
        let context = Context { columns: layout.columns, ..self.context };
        let ranges = self.scope.ranges(id, layout)?;
        let mut values = match &ranges {
            Ranges::Same(range) => self.chooser().list(id, layout.count(), *range, context),
            Ranges::Each(ranges) => self.chooser().placed(id, ranges, context),
        };
        // A chooser keeps the rules of such a list.
        if matches!(field.structure, Structure::Plain(_)) && !field.is_probed() {
            return Ok(values);
        }
        self.scope.go_on(values.len(), &field.span)?;
        if field.varies_by_place() && self.may_redraw() {
            conform(field, &mut values, &ranges);
            self.scope.go_on(values.len(), &field.span)?;
        }
        self.scope.set_list(id, layout, &values);
        if self.may_redraw()
            && let Some(fit) = ListFit::new(&self.scope, &self.pending, id, &ranges)
        {
            let random = Random::new(self.chooser().up_to(u32::MAX.into()) as u64);
            let comparisons = fit.run(&mut values, Some(random), self.comparisons);
            self.spend_comparisons(comparisons);
            self.scope.go_on(values.len(), &field.span)?;
            self.scope.set_list(id, layout, &values);
        }
        if field.maze().is_some() && self.may_redraw() {
            open_maze(&self.scope, id, layout, &mut values)?;
            self.scope.set_list(id, layout, &values);
        }
        self.scope.check_maze(id, layout, &values)?;
        lists::check(field, &values, &ranges).map_err(|cause| self.scope.at(id, cause))?;
        Ok(values)
    }

    fn build_graph(&mut self, graph: &'a Edges) -> Result<Node, Violation> {
        let (vertices, count) = self.scope.graph_size(graph)?;
        let blocks = self.build_turns(Turns::of_graph(graph, count), &graph.span, |walk| {
            walk.add(2, &graph.span)?;
            walk.build_block(&graph.body)
        })?;
        let mut edges = self.chooser().edges(vertices, count, graph.rules);
        if graph.path.is_some() {
            if self.may_redraw() {
                join_graph(&self.scope, graph, &mut edges)?;
            }
            self.scope.check_graph(graph, &edges)?;
        }
        let edges = edges.into_iter().zip(blocks);
        Ok(Node::Edges(edges.map(|(ends, fields)| Edge { ends, fields }).collect()))
    }

    fn build_turns(
        &mut self,
        turns: Turns<'a>,
        span: &Span,
        mut draw: impl FnMut(&mut Self) -> Result<Block, Violation>,
    ) -> Result<Vec<Block>, Violation> {
        self.add(self.excess(turns), span)?;
        let blocks = (0..turns.count).map(|turn| {
            let (turns, before) = (turns.at(turn), self.values);
            let block = self.turn(turns, turns.counted(), &mut draw)?;
            self.add(usize::from(self.values == before), span).map(|()| block)
        });
        blocks.collect()
    }

    /// Counts values that are about to be drawn.
    fn add(&mut self, values: usize, span: &Span) -> Result<(), Violation> {
        self.count(values, values.saturating_add(1), span)
    }
}
