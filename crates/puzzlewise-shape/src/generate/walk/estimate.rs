//! Finding the scale at which an input has about the wanted number of values.
//!
//! An estimate takes the middle turn of each repeat for all of them, and makes no list.

use super::budget::DrawBudget;
use super::pairs::MAX_PAIRS;
use super::planner::Goal;
use super::steps::Walk;
use crate::data::Node;
use crate::generate::choose::{Chooser, Scalable};
use crate::lookahead::Turns;
use crate::rules::Domains;
use crate::rules::{Listing, Violation};
use crate::syntax::{ANY, Extent, FieldId, Item, Rule, Shape};
use puzzlewise_text::Span;

/// Enough for a size that grows as the fourth root to reach the most values that an input may have.
const MAX_SCALE: i128 = 1 << 88;

/// The search ends within one part in this many, which is less than one value.
const PRECISION: i128 = 1 << 24;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub scale: i128,
    pub values: usize,
    /// Whether more values were wanted, but would have had too many pairs.
    pub is_capped: bool,
}

/// The least scale that gives the most values without passing `wanted`. If every
/// scale passes it, the least that works. `None` if no scale works.
pub fn fit_scale(
    shape: &Shape,
    sampler: &impl Scalable,
    goal: Goal,
    first_attempt: u32,
    wanted: usize,
) -> Option<Estimate> {
    let (budget, mut is_capped) = (DrawBudget::for_estimate(shape, first_attempt), false);
    let estimate = |scale| {
        let mut sampler = sampler.for_estimate(scale);
        let mut walk = Walk::new(shape, &mut sampler, goal, budget);
        let values = walk.estimate_block(&shape.body).ok().map(|()| walk.values);
        let has_few_pairs = walk.pairs <= MAX_PAIRS || scale == 0;
        is_capped |=
            (walk.is_capped || !has_few_pairs) && values.is_some_and(|values| values <= wanted);
        (values.filter(|_| has_few_pairs), sampler.can_grow())
    };
    let (scale, values) = search_scale(estimate, wanted)?;
    Some(Estimate { scale, values, is_capped })
}

/// `estimate` gives the values at a scale, and whether a larger scale would give more.
fn search_scale(
    mut estimate: impl FnMut(i128) -> (Option<usize>, bool),
    wanted: usize,
) -> Option<(i128, usize)> {
    let (mut best, mut scale) = (None::<(i128, usize)>, 0);
    let mut too_large = loop {
        let (values, can_grow) = estimate(scale);
        match (values, best) {
            (Some(values), None) if values > wanted => return Some((scale, values)),
            (None, Some(_)) => break scale,
            (Some(values), _) if values > wanted => break scale,
            (Some(values), _) if best.is_none_or(|(_, most)| values > most) => {
                best = Some((scale, values))
            }
            _ => {}
        }
        if !can_grow || scale >= MAX_SCALE {
            return best;
        }
        scale = (2 * scale).max(1);
    };
    let (mut fitting, mut best) = (too_large / 2, best?);
    while too_large - fitting > 1 + fitting / PRECISION {
        let middle = fitting.midpoint(too_large);
        match estimate(middle).0.filter(|&values| values <= wanted) {
            Some(values) if values > best.1 => (fitting, best) = (middle, (middle, values)),
            Some(_) => fitting = middle,
            None => too_large = middle,
        }
    }
    Some(best)
}

impl<'a, C: Chooser> Walk<'a, C> {
    fn estimate_block(&mut self, items: &'a [Item]) -> Result<(), Violation> {
        let pairs = self.pairs;
        self.with_retries(items, |walk| {
            walk.pairs = pairs;
            walk.each_item(items, Self::estimate_item)
        })
    }

    fn estimate_item(&mut self, item: &'a Item) -> Result<(), Violation> {
        match item {
            Item::Field(id) => self.estimate_field(*id),
            Item::Rule(Rule::Sum(_)) => Ok(()),
            Item::Rule(Rule::Require(index)) => {
                let clause = &self.scope.shape.clauses[*index];
                // An estimate has just one member of each pool.
                let is_member = |id: &FieldId| self.scope.shape.fields[*id].pool().is_some();
                if !self.scope.shape.pools.is_empty()
                    && clause.condition.fields().iter().any(is_member)
                {
                    return Ok(());
                }
                let may_hold =
                    Domains::new(&self.scope).may_hold_everywhere(clause, &self.scope.shape.watch);
                if may_hold { Ok(()) } else { Err(clause.violation()) }
            }
            Item::Either(forms) => {
                let form = self.form(forms.len());
                self.estimate_block(&forms[form])
            }
            Item::Repeat(repeat) => {
                let turns = Turns::of_repeat(repeat, self.scope.turns(repeat)?);
                if self.scope.shape.pairs_turns(repeat) {
                    let pairs = turns.count.saturating_mul(turns.count.saturating_sub(1)) / 2;
                    self.pairs = self.pairs.saturating_add(pairs);
                }
                self.estimate_turns(turns, &repeat.span, |walk| walk.estimate_block(&repeat.body))
            }
            Item::Edges(graph) => {
                let (_, count) = self.scope.graph_size(graph)?;
                self.estimate_turns(Turns::of_graph(graph, count), &graph.span, |walk| {
                    walk.tally(2, &graph.span)?;
                    walk.estimate_block(&graph.body)
                })
            }
        }
    }

    fn estimate_field(&mut self, id: FieldId) -> Result<(), Violation> {
        let field = &self.scope.shape.fields[id];
        if field.is_one_member() {
            return self.one_member(id).map(|node| self.scope.add_members(id, &node));
        }
        let (rows, columns) = self.dimensions(id)?;
        self.tally(rows.max(1).saturating_mul(columns.max(1)), &field.span)?;
        if matches!(field.extent, Extent::One) {
            return self.single(id).map(|value| self.scope.add_members(id, &Node::One(value)));
        }
        let (layout, context) = (self.scope.layout(id)?, self.context);
        let range = match layout.count() {
            count @ 1.. if field.varies_by_place() => self.scope.range_at(id, layout, count / 2)?,
            count => self.scope.list_range(id, count)?,
        };
        if !field.pools.is_empty() && layout.count() > 0 {
            let typical = match field.pool() {
                Some(_) => self.member_at(id, 0)?[0],
                None => self.chooser().single(id, range, context),
            };
            let length = if field.is_text() { columns } else { 1 };
            self.scope.add_members(id, &Node::List(vec![typical; length]));
        }
        if field.is_probed() {
            let typical = self.chooser().single(id, range, context);
            let range = if field.varies_by_place() { ANY } else { range };
            self.scope.lists[id] = Some(Listing::estimate(field, layout, typical, range).into());
        }
        Ok(())
    }

    fn estimate_turns(
        &mut self,
        turns: Turns<'a>,
        span: &Span,
        estimate: impl FnOnce(&mut Self) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        self.tally(self.excess(turns), span)?;
        if turns.count == 0 {
            return Ok(());
        }
        let (before, outer_pairs) = (self.values, std::mem::take(&mut self.pairs));
        // It has the middle turn's counter, but it must leave room in a sum for all other turns.
        let outcome = self.turn(turns.at(0), turns.at(turns.count / 2).counted(), estimate);
        self.pairs = self.pairs.saturating_mul(turns.count).saturating_add(outer_pairs);
        outcome?;
        let values = self.values - before;
        self.tally(values.max(1).saturating_mul(turns.count) - values, span)
    }

    /// Counts values that are not drawn. A scale that is too large must be reported, so this
    /// violation asks for no other sizes.
    fn tally(&mut self, values: usize, span: &Span) -> Result<(), Violation> {
        self.count(values, 1, span).map_err(|violation| Violation { depends_on: None, ..violation })
    }
}
