//! Random choices in a style.
//!
//! Every size in an input grows with one scale, each at its own rate.

use super::chooser::{Chooser, Context, Scalable};
use super::graph::{self, Order, Tree};
use super::random::{LazyShuffle, Random};
use super::style::{Arrangement, Distribution, Growth, Proportions, Style};
use crate::data::binary_tree;
use crate::rules::MAX_VALUES;
use crate::syntax::{Edges, Field, FieldId, Grammar, GraphRules, Interval, Item, Shape, Sizing};

/// A block that breaks a rule is first drawn again this often with values like those of its style.
pub const CLOSE_ATTEMPTS: u32 = 6;

/// Later its sizes stray too. Their reach doubles after this many attempts, up to about a million.
const ATTEMPTS_PER_DOUBLING: u32 = 4;
const MAX_DOUBLINGS: u32 = 20;

#[derive(Clone, Copy)]
struct FieldStyle {
    growth: Growth,
    distribution: Distribution,
    arrangement: Arrangement,
}

#[derive(Clone)]
pub struct Sampler<'a> {
    pub shape: &'a Shape,
    random: Random,
    fields: Vec<FieldStyle>,
    style: Style,
    /// Random bits that stay the same for the whole input.
    pub salt: u64,
    pub scale: i128,
    /// Whether the sizes inside a repeat differ from turn to turn.
    varies_turns: bool,
    is_largest: bool,
    pub can_grow: bool,
    /// Whether a size has left its scale, since its block kept failing.
    pub has_strayed: bool,
    /// How many values it has chosen.
    pub drawn: u64,
}

impl<'a> Sampler<'a> {
    /// It takes one number from `random`.
    pub fn new(shape: &'a Shape, style: Style, values: usize, random: &mut Random) -> Self {
        let mut random = Random::new(random.bits());
        let field_style = |_| {
            let growth = match (style.proportions, random.below(8)) {
                (Proportions::Varied, 0) => Growth::FourthRoot,
                (Proportions::Varied, 1) => Growth::SquareRoot,
                (Proportions::Varied, _) => Growth::Eighths(random.between(4, 12)),
                _ => Growth::Eighths(8),
            };
            let distribution = style.distribution.unwrap_or_else(|| Distribution::any(&mut random));
            let arrangement = style.arrangement.unwrap_or_else(|| Arrangement::any(&mut random));
            FieldStyle { growth, distribution, arrangement }
        };
        let mut fields: Vec<_> = (0..shape.fields.len()).map(field_style).collect();
        if style.proportions == Proportions::OneCase {
            case_counts(shape).for_each(|id| fields[id].growth = Growth::Fixed(0));
        }
        let edge_count =
            |graph: &Edges| graph.later_size().filter(|&id| graph.vertices.as_field() != Some(id));
        for id in shape.graphs().filter_map(edge_count) {
            fields[id].growth = match style.proportions {
                Proportions::ManyEdges => Growth::Square,
                Proportions::Varied => Growth::Eighths(random.between(8, 40)),
                _ => Growth::Eighths(8),
            };
        }
        let salt = random.bits();
        Self {
            shape,
            random,
            fields,
            style,
            salt,
            scale: 0,
            varies_turns: style.proportions == Proportions::Varied,
            is_largest: values >= MAX_VALUES && style.proportions == Proportions::Even,
            can_grow: false,
            has_strayed: false,
            drawn: 0,
        }
    }

    fn size(&mut self, id: FieldId, (low, high): Interval, context: Context) -> i128 {
        let (mut size, can_grow) = match self.fields[id].growth {
            // It does not stray either.
            Growth::Fixed(0) => return low,
            growth => growth.at(self.scale, (low, high)),
        };
        self.can_grow |= can_grow;
        if context.is_in_repeat && self.varies_turns {
            size = self.random.between(size.min(size / 2 + 1).max(low), size);
        }
        // The shorter texts of a pattern may be of another kind, as in `/yes|no/`.
        let is_pattern = matches!(self.shape.fields[id].grammar(), Some(Grammar::Pattern(_)));
        if is_pattern && self.varies_turns && self.random.one_in(2) {
            size = self.random.between(low, size);
        }
        // The more often a block fails, the farther its sizes stray.
        if let Some(excess) = context.attempt.checked_sub(CLOSE_ATTEMPTS + 2) {
            let reach = 1 << (excess / ATTEMPTS_PER_DOUBLING).min(MAX_DOUBLINGS);
            let least = (size / (2 * reach)).min(size - reach).max(low);
            let most = size.saturating_add(reach).min(high);
            size = self.random.between(least, most).clamp(low, high);
            self.has_strayed = true;
        }
        size
    }

    fn distribution(&mut self, id: FieldId, context: Context) -> Distribution {
        match (context.attempt, self.fields[id].distribution) {
            (0, distribution) => distribution.widened(context.widenings),
            (..=CLOSE_ATTEMPTS, Distribution::Highest | Distribution::High(_)) => {
                Distribution::High(4).widened(context.widenings)
            }
            (..=CLOSE_ATTEMPTS, Distribution::Lowest | Distribution::Near(_)) => {
                Distribution::Near(4).widened(context.widenings)
            }
            _ => self.random.pick(&[
                Distribution::Uniform,
                Distribution::Magnitudes,
                Distribution::Boundary,
            ]),
        }
    }

    fn value(&mut self, id: FieldId, distribution: Distribution, range: Interval) -> i128 {
        let places = self.shape.fields[id].decimals;
        // Small numbers with decimals should also be 1 and 0.5, not only 0.001.
        if places > 0 && matches!(distribution, Distribution::Near(_) | Distribution::Pool(_)) {
            let unit = 10_i128.pow((self.salt >> 32) as u32 % (places + 1));
            let (low, high) = (-(-range.0).div_euclid(unit), range.1.div_euclid(unit));
            if high - low >= 2 {
                return unit * distribution.draw((low, high), self.salt, &mut self.random);
            }
        }
        distribution.draw(range, self.salt, &mut self.random)
    }

    fn string(
        &mut self,
        grammar: &Grammar,
        length: usize,
        distribution: Distribution,
    ) -> Vec<i128> {
        // The closing bracket is only one of several choices, so strings would always nest deeply.
        let closes_often = matches!(grammar, Grammar::Brackets { .. }) && self.random.one_in(2);
        let string = grammar.spell(length, |_, allowed| {
            let last = if closes_often && self.random.one_in(3) { 0 } else { allowed.count() - 1 };
            allowed.nth(distribution.draw((0, last), self.salt, &mut self.random))
        });
        string.unwrap_or_else(|| vec![0; length])
    }

    /// The range of a list whose values are sizes, as in `repeat sum(a)`.
    fn sizes_range(
        &mut self,
        id: FieldId,
        count: usize,
        range: Interval,
        context: Context,
    ) -> Interval {
        let field = &self.shape.fields[id];
        if !(field.is_count() && field.is_probed() && field.codes.is_empty()) {
            return range;
        }
        let needed = if field.rules().distinct { range.0 + count as i128 - 1 } else { range.0 };
        (range.0, self.size(id, range, context).max(needed))
    }

    fn tree_kind(&mut self) -> Tree {
        use Tree::{Complete, Deep, Path, Random, Star};
        let any = [Random, Random, Random, Path, Star, Complete(2), Deep(3)];
        self.style.tree.unwrap_or_else(|| self.random.pick(&any))
    }
}

/// The fields that count the turns of a repeat with sizes inside it.
pub fn case_counts(shape: &Shape) -> impl Iterator<Item = FieldId> {
    let is_size = |item: &&Item| matches!(item, Item::Field(id) if shape.fields[*id].is_size());
    let repeats = shape.body.iter().filter(move |item| item.descendants().iter().any(is_size));
    repeats.flat_map(|item| match item {
        Item::Repeat(repeat) if !repeat.is_list() => repeat.turns.fields(),
        _ => Vec::new(),
    })
}

impl Scalable for Sampler<'_> {
    fn for_estimate(&self, scale: i128) -> Self {
        Self { scale, varies_turns: false, can_grow: false, ..self.clone() }
    }

    fn can_grow(&self) -> bool {
        self.can_grow
    }
}

impl Chooser for Sampler<'_> {
    fn up_to(&mut self, high: i128) -> i128 {
        self.random.between(0, high)
    }

    fn single(&mut self, id: FieldId, range: Interval, context: Context) -> i128 {
        self.drawn += 1;
        let field = &self.shape.fields[id];
        if self.is_largest && context.attempt == 0 && field.sizing == Sizing::Vertices {
            return range.1;
        }
        if field.is_size() {
            return self.size(id, range, context);
        }
        let distribution = self.distribution(id, context);
        let value = self.value(id, distribution, range);
        if field.sizing == Sizing::Cap { value.max(self.size(id, range, context)) } else { value }
    }

    fn list(&mut self, id: FieldId, count: usize, range: Interval, context: Context) -> Vec<i128> {
        self.drawn += count as u64;
        let (distribution, is_distinct) =
            (self.distribution(id, context), self.shape.fields[id].rules().distinct);
        if let Some(grammar) = self.shape.fields[id].grammar() {
            return self.string(grammar, count, distribution);
        }
        let range = self.sizes_range(id, count, range, context);
        let mut values = match is_distinct {
            true => distribution.draw_distinct(count, range, &mut self.random),
            false => (0..count).map(|_| self.value(id, distribution, range)).collect(),
        };
        self.fields[id].arrangement.arrange(&mut values, !is_distinct, &mut self.random);
        finish_list(&self.shape.fields[id], values, range, |high| self.up_to(high))
    }

    fn placed(&mut self, id: FieldId, ranges: &[Interval], context: Context) -> Vec<i128> {
        self.drawn += ranges.len() as u64;
        let distribution = self.distribution(id, context);
        let draw = |&range: &Interval| {
            let range = self.sizes_range(id, 1, range, context);
            self.value(id, distribution, range)
        };
        ranges.iter().map(draw).collect()
    }

    fn binary_tree(&mut self, count: usize) -> Vec<usize> {
        let (kind, random) = (self.tree_kind(), &mut self.random);
        // To the left, to the right, or to either side.
        let lean = random.below(3);
        binary_tree::grow(count, |nodes| {
            let beside = match kind {
                Tree::Random => return random.below(nodes),
                Tree::Path => 0,
                Tree::Deep(reach) => random.below(nodes.min(reach)),
                _ => return binary_tree::complete_root(nodes),
            };
            if lean == 0 || (lean == 2 && random.one_in(2)) { nodes - 1 - beside } else { beside }
        })
    }

    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]> {
        let (tree, random) = (self.tree_kind(), &mut self.random);
        let used = graph::used_vertices(vertices, count);
        let mut edges = graph::make(used, count, rules, tree, &mut |high| random.between(0, high));

        let keeps_order = random.one_in(4);
        let mut unused = LazyShuffle::new(vertices);
        let name = |vertex| {
            let stays = keeps_order || (vertex == 0 && rules.directed && rules.connected);
            1 + unused.draw(|high| if stays { 0 } else { random.between(0, high) })
        };
        let mut names: Vec<_> = (0..used).map(name).collect();
        if rules.ordered && rules.directed {
            names.sort_unstable();
        }
        edges.as_flattened_mut().iter_mut().for_each(|end| *end = names[*end as usize]);
        let order = if keeps_order { Order::Kept } else { Order::Shuffled };
        graph::arrange(&mut edges, rules, order, order, random);
        edges
    }
}

/// Sorts `values` if the field is sorted, and puts its `once` characters at places from `up_to`.
pub fn finish_list(
    field: &Field,
    mut values: Vec<i128>,
    range: Interval,
    mut up_to: impl FnMut(i128) -> i128,
) -> Vec<i128> {
    field.sort(&mut values);
    let mut places = LazyShuffle::new(values.len() as i128);
    for once in 1..=field.once_count() as i128 {
        values[places.draw(&mut up_to) as usize] = range.1 + once;
    }
    values
}
