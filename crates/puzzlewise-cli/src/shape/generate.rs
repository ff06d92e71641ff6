//! Random inputs of a wanted size.
//!
//! Every size in an input grows with one scale, each at its own pace. Dry runs find the scale at
//! which the input has about the wanted number of values.

use super::build::{Builder, Chooser, TOO_SLOW};
use super::data::Data;
use super::graph::{self, Backbone};
use super::random::{Random, Urn};
use super::scope::{MAX_VALUES, Range, Stuck};
use super::style::{GRAPH_STYLES, Order, Palette, Proportions, STYLES, Style};
use super::syntax::{FieldId, GraphRules, Item, Kind, Shape};
use crate::text::Fault;

/// Enough for a size that grows as the fourth root to reach [`MAX_VALUES`].
const MOST_SCALE: i128 = 1 << 88;

/// A named way to make inputs.
#[derive(Clone, Copy)]
pub struct Family {
    pub name: &'static str,
    pub recipe: Recipe,
}

#[derive(Clone, Copy)]
pub enum Recipe {
    /// From the shape alone.
    Style(Style),
    /// Writes a valid input of about this many values.
    Written(fn(&mut Random, usize) -> String),
}

impl Family {
    pub const fn new(name: &'static str, write: fn(&mut Random, usize) -> String) -> Self {
        Self { name, recipe: Recipe::Written(write) }
    }
}

impl Shape {
    pub fn families(&self) -> Vec<Family> {
        let has_graph = self.items().any(|item| matches!(item, Item::Edges(_)));
        let styles = &STYLES[..STYLES.len() - if has_graph { 0 } else { GRAPH_STYLES }];
        styles.iter().map(|&(name, style)| Family { name, recipe: Recipe::Style(style) }).collect()
    }

    /// An input of about `values` values, or as near to that as the shape allows. With `is_retry`,
    /// the style's own values were refused, so any are drawn.
    pub fn generate(
        &self,
        style: Style,
        values: usize,
        is_retry: bool,
        random: &mut Random,
    ) -> Result<Data, Fault> {
        let mut draw = Draw::new(self, style, random);
        draw.attempt = if is_retry { CLOSE_ATTEMPTS + 1 } else { 0 };
        draw.is_largest = values >= MAX_VALUES && style.proportions == Proportions::Even;
        let (mut wanted, mut first_stuck) = (values.clamp(1, MAX_VALUES), None::<Stuck>);
        for round in 0..ROUNDS {
            let least;
            (draw.scale, least) = draw.fit(wanted);
            let effort = 20_000 + 4 * least.max(wanted);
            match Builder::new(self, &mut draw, MAX_VALUES, effort).build() {
                Ok(data) => return Ok(data),
                Err(stuck) if stuck.cause != TOO_SLOW || round + 1 == ROUNDS => {
                    first_stuck.get_or_insert(stuck);
                }
                Err(_) => {}
            }
            // Large inputs are dear to draw, so they get few rounds.
            if least > MAX_VALUES / 100 && round >= 3 {
                break;
            }
            wanted = if round < 2 { wanted - wanted / 8 } else { wanted.div_ceil(8) };
            draw.attempt = draw.attempt.max(round);
        }
        let (span, cause) = first_stuck.map_or((0..0, TOO_SLOW), |stuck| (stuck.span, stuck.cause));
        Err(Fault::at(span, format!("no input of this shape was found: {cause}")).help(
            "bound earlier values so that later ones can follow, as in `l: 1..n-1, r: l+1..n`",
        ))
    }

    pub fn has_integers(&self) -> bool {
        self.fields.iter().any(|field| !field.is_count && matches!(field.kind, Kind::Integer(_)))
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.body.iter().flat_map(Item::descendants)
    }
}

const ROUNDS: u32 = 60;

/// A block that is stuck is first drawn again this often with values like those of its style.
const CLOSE_ATTEMPTS: u32 = 6;

/// How a size grows with the scale.
#[derive(Clone, Copy)]
enum Pace {
    Least,
    FourthRoot,
    SquareRoot,
    /// This many eighths of it.
    Eighths(i128),
    Square,
}

#[derive(Clone)]
struct Draw<'a> {
    shape: &'a Shape,
    random: Random,
    /// For each field.
    traits: Vec<(Pace, Palette, Order)>,
    style: Style,
    salt: u64,
    scale: i128,
    attempt: u32,
    is_dry: bool,
    is_largest: bool,
    /// Whether a larger scale would have given some size a larger value.
    can_grow: bool,
}

impl<'a> Draw<'a> {
    fn new(shape: &'a Shape, style: Style, random: &mut Random) -> Self {
        let mut random = Random::new(random.bits());
        let field_traits = |_| {
            let pace = match (style.proportions, random.below(8)) {
                (Proportions::Varied, 0) => Pace::FourthRoot,
                (Proportions::Varied, 1) => Pace::SquareRoot,
                (Proportions::Varied, _) => Pace::Eighths(random.between(4, 12)),
                _ => Pace::Eighths(8),
            };
            let palette = style.palette.unwrap_or_else(|| Palette::any(&mut random));
            (pace, palette, style.order.unwrap_or_else(|| Order::any(&mut random)))
        };
        let mut traits: Vec<_> = (0..shape.fields.len()).map(field_traits).collect();
        if style.proportions == Proportions::OneCase {
            case_counts(shape).for_each(|id| traits[id].0 = Pace::Least);
        }
        for (id, _) in
            shape.graph_sizes.iter().filter(|(id, edges)| edges.vertices.as_field() != Some(*id))
        {
            traits[*id].0 = match style.proportions {
                Proportions::ManyEdges => Pace::Square,
                Proportions::Varied => Pace::Eighths(random.between(8, 40)),
                _ => Pace::Eighths(8),
            };
        }
        let salt = random.bits();
        Self {
            shape,
            random,
            traits,
            style,
            salt,
            scale: 0,
            attempt: 0,
            is_dry: false,
            is_largest: false,
            can_grow: false,
        }
    }

    /// The least scale that gives the most values without passing `wanted`, and those values.
    /// If every scale passes it, the least that works.
    fn fit(&self, wanted: usize) -> (i128, usize) {
        let mut dry = Self { is_dry: true, ..self.clone() };
        let mut measure = |scale| {
            (dry.scale, dry.can_grow, dry.random) = (scale, false, self.random.clone());
            let effort = 40 * self.shape.fields.len() + 400;
            (Builder::new(self.shape, &mut dry, MAX_VALUES, effort).measure().ok(), dry.can_grow)
        };
        let (mut best, mut scale) = (None::<(i128, usize)>, 0);
        let mut too_large = loop {
            let (values, can_grow) = measure(scale);
            match (values, best) {
                (Some(values), None) if values > wanted => return (scale, values),
                (None, Some(_)) => break scale,
                (Some(values), _) if values > wanted => break scale,
                (Some(values), _) if best.is_none_or(|(_, most)| values > most) => {
                    best = Some((scale, values))
                }
                _ => {}
            }
            if !can_grow || scale >= MOST_SCALE {
                return best.unwrap_or((0, 0));
            }
            scale = (2 * scale).max(1);
        };
        let (mut fitting, mut best) = (too_large / 2, best.unwrap_or((0, 0)));
        while too_large - fitting > 1 + fitting / (1 << 24) {
            let middle = fitting.midpoint(too_large);
            match measure(middle).0.filter(|&values| values <= wanted) {
                Some(values) => {
                    (fitting, best) =
                        (middle, if values > best.1 { (middle, values) } else { best })
                }
                None => too_large = middle,
            }
        }
        best
    }

    fn size(&mut self, id: FieldId, (low, high): Range, in_repeat: bool) -> i128 {
        let mut size = match self.traits[id].0 {
            Pace::Least => return low,
            Pace::FourthRoot => self.scale.isqrt().isqrt(),
            Pace::SquareRoot => self.scale.isqrt(),
            Pace::Eighths(eighths) => self.scale * eighths / 8,
            Pace::Square => self.scale.saturating_mul(self.scale),
        };
        self.can_grow |= size < high;
        size = size.clamp(low, high);
        if in_repeat && !self.is_dry && self.style.proportions == Proportions::Varied {
            size = self.random.between(size.min(size / 2 + 1).max(low), size);
        }
        // The more often a block is stuck, the farther its sizes stray.
        if let Some(excess) = self.attempt.checked_sub(CLOSE_ATTEMPTS + 2) {
            let reach = 1 << (excess / 4).min(20);
            size = self
                .random
                .between(size / (2 * reach), size.saturating_add(reach).min(high))
                .clamp(low, high);
        }
        size
    }

    fn palette(&mut self, id: FieldId) -> Palette {
        match (self.attempt, self.traits[id].1) {
            (0, palette) => palette,
            (..=CLOSE_ATTEMPTS, Palette::Highest | Palette::High(_)) => Palette::High(4),
            (..=CLOSE_ATTEMPTS, Palette::Lowest | Palette::Near(_)) => Palette::Near(4),
            _ => self.random.pick(&[Palette::Uniform, Palette::Magnitudes, Palette::Boundary]),
        }
    }
}

/// The fields that count the turns of a repeat with sizes inside it.
fn case_counts(shape: &Shape) -> impl Iterator<Item = FieldId> {
    let is_size = |item: &&Item| matches!(item, Item::Field(id) if shape.fields[*id].is_size());
    let repeats = shape.body.iter().filter(move |item| item.descendants().iter().any(is_size));
    repeats.flat_map(|item| {
        if let Item::Repeat(repeat) = item { repeat.turns.fields() } else { Vec::new() }
    })
}

impl Chooser for Draw<'_> {
    fn up_to(&mut self, high: i128) -> i128 {
        self.random.between(0, high)
    }

    fn single(&mut self, id: FieldId, range: Range, in_repeat: bool) -> i128 {
        let field = &self.shape.fields[id];
        if self.is_largest && self.attempt == 0 && field.is_count && !field.counts_values {
            return range.1;
        }
        if field.is_size() {
            return self.size(id, range, in_repeat);
        }
        let value = self.palette(id).draw(range, self.salt, &mut self.random);
        if field.caps_count { value.max(self.size(id, range, in_repeat)) } else { value }
    }

    fn many(&mut self, id: FieldId, count: usize, range: Range) -> Vec<i128> {
        let (palette, is_distinct) = (self.palette(id), self.shape.fields[id].distinct);
        let mut values = match is_distinct {
            true => palette.draw_distinct(count, range, &mut self.random),
            false => (0..count).map(|_| palette.draw(range, self.salt, &mut self.random)).collect(),
        };
        self.traits[id].2.arrange(&mut values, !is_distinct, &mut self.random);
        values
    }

    fn edges(&mut self, vertices: i128, count: usize, rules: GraphRules) -> Vec<[i128; 2]> {
        use Backbone::{Binary, Deep, Path, Random, Star};
        let random = &mut self.random;
        let backbone = self
            .style
            .backbone
            .unwrap_or_else(|| random.pick(&[Random, Random, Random, Path, Star, Binary, Deep]));
        // The edges cannot touch more vertices than these, so no more are given names.
        let used = vertices.min(2 * count as i128 + 2);
        let mut edges =
            graph::make(used, count, rules, backbone, &mut |high| random.between(0, high));

        let is_tidy = random.one_in(4);
        let mut urn = Urn::new(vertices);
        let name = |vertex| {
            let stays = is_tidy || (vertex == 0 && rules.directed && rules.connected);
            1 + urn.draw(|high| if stays { 0 } else { random.between(0, high) })
        };
        let names: Vec<_> = (0..used).map(name).collect();
        for ends in &mut edges {
            *ends = ends.map(|vertex| names[vertex as usize]);
            if !is_tidy && !rules.directed && random.one_in(2) {
                ends.reverse();
            }
        }
        if !is_tidy {
            random.shuffle(&mut edges);
        }
        edges
    }

    fn retries(&self) -> u32 {
        if self.is_dry { 16 } else { 64 }
    }

    fn is_fair(&self) -> bool {
        true
    }

    fn set_attempt(&mut self, attempt: u32) -> u32 {
        std::mem::replace(&mut self.attempt, attempt)
    }
}
