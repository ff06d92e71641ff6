//! The choices that a template makes while an input is built.

use super::Template;
use super::sequence::Sequence;
use crate::generate::choose::{
    CLOSE_ATTEMPTS, Chooser, Context, Random, STYLES, Sampler, Scalable, finish_list,
};
use crate::rules::MAX_VALUES;
use crate::syntax::{FieldId, GraphRules, Interval, Shape, Sizing};

#[derive(Clone)]
pub struct TemplateChooser<'a> {
    template: &'a Template,
    /// It chooses where the template's own values have broken a rule.
    pub sampler: Sampler<'a>,
    random: Random,
    is_estimate: bool,
    /// With detours: what every edge so far may weigh.
    pub weights: Option<Interval>,
}

impl<'a> TemplateChooser<'a> {
    pub fn new(shape: &'a Shape, template: &'a Template) -> Self {
        let (mut random, (_, mixed)) = (Random::new(template.seed), STYLES[0]);
        let sampler = Sampler::new(shape, mixed, 0, &mut random);
        Self { template, sampler, random, is_estimate: false, weights: None }
    }

    fn size(&mut self, id: FieldId, range: Interval, context: Context) -> i128 {
        if let Some(excess) = self.template.small_tests.filter(|_| context.is_in_repeat) {
            let excess =
                if self.is_estimate { excess * 2 / 3 } else { self.random.between(0, excess) };
            return (range.0 + excess).min(range.1);
        }
        let style = self.template.sizes[id];
        let (size, can_grow) = style.at(self.sampler.scale, range);
        self.sampler.can_grow |= can_grow;
        match style.varies && context.is_in_repeat && !self.is_estimate {
            true => self.random.between(range.0, size),
            false => size,
        }
    }

    /// The value that detours need here, if any. Weights are set later, once the edges have ends.
    fn for_detours(&mut self, id: FieldId, range: Interval) -> Option<i128> {
        if id == self.template.detours?.weight {
            let (low, high) = self.weights.unwrap_or(range);
            self.weights = Some((low.max(range.0), high.min(range.1)));
            return None;
        }
        let end = self.template.detours?.ends.iter().position(|&end| end == Some(id))?;
        Some([range.0, range.1][end])
    }

    /// What `sequence` is in turn `turn` of the repeat around it.
    fn sequence(&self, sequence: &Sequence, turn: usize) -> Sequence {
        match self.template.small_tests {
            Some(_) => sequence.for_test(self.template.seed.wrapping_add(turn as u64)),
            None => sequence.for_turn(turn),
        }
    }

    /// The values of a list or a grid, or `None` if the sampler should choose them.
    fn cells(
        &mut self,
        id: FieldId,
        count: usize,
        range: impl Fn(usize) -> Interval,
        context: Context,
    ) -> Option<Vec<i128>> {
        if is_retry(context) || self.sampler.shape.fields[id].is_count() {
            return None;
        }
        let sequence = self.sequence(&self.template.values[id], context.turn.0);
        let sides = [count / context.columns.max(1), context.columns];
        Some((0..count).map(|at| sequence.cell(at, sides, range(at), &mut self.random)).collect())
    }
}

fn is_retry(context: Context) -> bool {
    context.attempt > 0 || context.widenings > 0
}

/// Outside a repeat, there is one place.
fn turn(context: Context) -> (usize, usize) {
    (context.turn.0, context.turn.1.max(1))
}

/// Moves equal values apart, and keeps the order of unequal ones.
fn make_distinct(values: &mut [i128], (low, high): Interval) {
    let mut places = Vec::from_iter(0..values.len());
    places.sort_by_key(|&at| values[at]);
    let mut least = low;
    for (later, &at) in (0..places.len() as i128).rev().zip(&places) {
        values[at] = values[at].max(least).min(high - later);
        least = values[at] + 1;
    }
}

impl Scalable for TemplateChooser<'_> {
    fn for_estimate(&self, scale: i128) -> Self {
        Self { sampler: self.sampler.for_estimate(scale), is_estimate: true, ..self.clone() }
    }

    fn can_grow(&self) -> bool {
        self.sampler.can_grow
    }
}

impl Chooser for TemplateChooser<'_> {
    fn up_to(&mut self, high: i128) -> i128 {
        self.random.between(0, high)
    }

    fn form(&mut self, count: usize, context: Context) -> usize {
        if is_retry(context) {
            return self.random.below(count);
        }
        let sequence = self.sequence(&self.template.forms, context.outer_turn);
        sequence.value(turn(context), (0, count as i128 - 1), &mut self.random) as usize
    }

    fn single(&mut self, id: FieldId, range: Interval, context: Context) -> i128 {
        let field = &self.sampler.shape.fields[id];
        if field.is_size() && context.attempt <= CLOSE_ATTEMPTS && context.widenings == 0 {
            return self.size(id, range, context);
        }
        if is_retry(context) {
            return self.sampler.single(id, range, context);
        }
        if let Some(value) = self.for_detours(id, range) {
            return value;
        }
        let sequence = self.sequence(&self.template.values[id], context.outer_turn);
        let value = sequence.value(turn(context), range, &mut self.random);
        if field.sizing == Sizing::Cap { value.max(self.size(id, range, context)) } else { value }
    }

    fn list(&mut self, id: FieldId, count: usize, range: Interval, context: Context) -> Vec<i128> {
        let Some(mut values) = self.cells(id, count, |_| range, context) else {
            return self.sampler.list(id, count, range, context);
        };
        let field = &self.sampler.shape.fields[id];
        if field.rules().distinct {
            make_distinct(&mut values, range);
        }
        if let Some(grammar) = field.grammar() {
            grammar.conform(&mut values, range.1);
        }
        // The start and the goal of a maze are often as far apart as can be.
        let (random, mut ends) = (&mut self.random, [0, i128::MAX].into_iter());
        let uses_ends = random.one_in(2);
        finish_list(field, values, range, |high| match ends.next() {
            Some(end) if uses_ends => end.min(high),
            _ => random.between(0, high),
        })
    }

    fn placed(&mut self, id: FieldId, ranges: &[Interval], context: Context) -> Vec<i128> {
        self.cells(id, ranges.len(), |at| ranges[at], context)
            .unwrap_or_else(|| self.sampler.placed(id, ranges, context))
    }

    fn binary_tree(&mut self, count: usize) -> Vec<usize> {
        self.sampler.binary_tree(count)
    }

    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]> {
        let mut valid = || self.sampler.edges(vertices, count, rules);
        if vertices > MAX_VALUES as i128 || self.template.small_tests.is_some() {
            return valid();
        }
        self.template.graph.edges(vertices as usize, count, rules, valid)
    }
}
