//! Inputs with a structure, such as the tests of a contest have.
//!
//! A [`Template`] says how each field looks, but not how large the input is. So one that is slow at
//! a medium size can be changed a little, and drawn again at the largest size.

mod chooser;
mod detours;
mod graph;
mod reuse;
mod sequence;
mod size;

pub use sequence::BUCKET_COUNTS;

use crate::data::Data;
use crate::generate::choose::{Random, case_counts};
use crate::generate::walk::{DrawBudget, Estimate, Goal, build, fit_scale};
use crate::rules::MAX_VALUES;
use crate::syntax::{Edges, Extent, FieldId, Item, Shape};
use chooser::TemplateChooser;
use detours::Detours;
use graph::GraphStyle;
use reuse::Reuse;
use sequence::Sequence;
use size::{Rounding, SizeStyle};

/// One template in so many puts its points on a circle.
const CIRCLES_ONE_IN: usize = 25;

/// One template in so many gives detours to a graph with weights.
const DETOURS_ONE_IN: usize = 4;

/// One template in so many repeats earlier turns or values.
const REUSE_ONE_IN: usize = 3;

#[derive(Clone)]
pub struct Template {
    /// These two have an entry for each field.
    sizes: Vec<SizeStyle>,
    values: Vec<Sequence>,
    /// Which form of an `either` each turn has.
    forms: Sequence,
    graph: GraphStyle,
    detours: Option<Detours>,
    reuse: Option<Reuse>,
    /// If the input is many small tests, how far their sizes go above the least. One run then tries
    /// thousands of tests, each in another style.
    small_tests: Option<i128>,
    seed: u64,
}

/// A part of a template that can be chosen anew.
#[derive(Clone, Copy)]
enum Part {
    Size(usize),
    Values(usize),
    Forms,
    Graph,
    Reuse,
}

impl Template {
    pub fn random(shape: &Shape, random: &mut Random) -> Self {
        let mut values: Vec<Sequence> = Vec::new();
        // Fields that are alike give equal strings, queries that hit, and pairs that form a chain.
        let copies_one_in = random.pick(&[1, 3, 3, 20, 20, 20]);
        for _ in &shape.fields {
            values.push(match values.last() {
                Some(earlier) if random.one_in(copies_one_in) => earlier.similar(random),
                _ => Sequence::random(random),
            });
        }
        if random.one_in(CIRCLES_ONE_IN) {
            let circle = Sequence::circle(random);
            // Of two neighbouring fields, one is then x and the other y.
            values = (0..values.len()).map(|id| circle[id % 2]).collect();
        }
        let has_tests = case_counts(shape).next().is_some();
        let small_tests = (has_tests && random.one_in(3)).then(|| random.pick(&[3, 6, 12, 30]));
        let is_even = small_tests.is_some() || random.one_in(3);
        let size = |_| if is_even { SizeStyle::EVEN } else { SizeStyle::random(random) };
        let mut template = Self {
            sizes: shape.fields.iter().map(size).collect(),
            values,
            forms: Sequence::of_forms(random),
            graph: GraphStyle::random(random),
            detours: None,
            reuse: Reuse::random(shape, random)
                .filter(|_| small_tests.is_none() && random.one_in(REUSE_ONE_IN)),
            small_tests,
            seed: random.bits(),
        };
        // A clique then has all its edges.
        if template.graph.is_union && random.one_in(2) {
            for id in shape.graphs().filter_map(|graph| graph.count.as_ref()?.as_field()) {
                template.sizes[id] = SizeStyle::rounded(Rounding::Pairs);
            }
        }
        match Detours::graph(shape).filter(|_| random.one_in(DETOURS_ONE_IN)) {
            Some((graph, weight)) => template.with_detours(shape, graph, weight, random),
            None => template,
        }
    }

    /// A sparse graph along a path, with weights that favour the path.
    fn with_detours(
        mut self,
        shape: &Shape,
        graph: &Edges,
        weight: FieldId,
        random: &mut Random,
    ) -> Self {
        self.graph = GraphStyle::along_path(random);
        let is_random = !self.graph.is_funnel() && random.one_in(2);
        self.sizes.fill(SizeStyle::EVEN);
        let edges_a_vertex = if self.graph.is_funnel() { 2 } else { random.between(2, 4) };
        for id in graph.vertices.fields() {
            self.sizes[id] = SizeStyle::fraction(8 / edges_a_vertex);
        }
        // Many tests would share the size that one needs.
        case_counts(shape).for_each(|id| self.sizes[id] = SizeStyle::rounded(Rounding::AtMost(1)));
        let ends = Detours::ends(shape, graph, random);
        Self {
            detours: Some(Detours { weight, is_random, ends }),
            small_tests: None,
            reuse: None,
            ..self
        }
    }

    /// One in which some size stops at `size`. `None` if the shape has no size.
    pub fn with_size(shape: &Shape, size: i128, random: &mut Random) -> Option<Self> {
        let sizes =
            Vec::from_iter((0..shape.fields.len()).filter(|&id| shape.fields[id].is_size()));
        let id = *sizes.get(random.below(sizes.len().max(1)))?;
        let mut template = Self { small_tests: None, ..Self::random(shape, random) };
        case_counts(shape)
            .for_each(|id| template.sizes[id] = SizeStyle::rounded(Rounding::AtMost(1)));
        template.sizes[id] = SizeStyle::rounded(Rounding::AtMost(size));
        Some(template)
    }

    /// A copy that differs in one part.
    pub fn mutated(&self, shape: &Shape, random: &mut Random) -> Self {
        let (mut copy, parts) = (self.clone(), parts(shape));
        match (!parts.is_empty()).then(|| random.pick(&parts)) {
            Some(Part::Size(id)) => copy.sizes[id] = SizeStyle::random(random),
            Some(Part::Values(id)) => copy.values[id].mutate(random),
            Some(Part::Forms) => copy.forms.mutate(random),
            Some(Part::Graph) => copy.graph.mutate(random),
            Some(Part::Reuse) => copy.reuse = Reuse::random(shape, random),
            None => {}
        }
        copy
    }

    /// Whether both are mutations of one random template.
    pub fn is_related_to(&self, other: &Self) -> bool {
        self.seed == other.seed
    }

    /// A valid input of about `values` values, if one is found soon.
    pub fn draw(&self, shape: &Shape, values: usize) -> Option<Data> {
        let goal = Goal::draw(self.seed);
        let mut chooser = TemplateChooser::new(shape, self);
        // An estimate may be too low, so some room is left below the most that an input may hold.
        let wanted = values.clamp(1, MAX_VALUES - MAX_VALUES / 8);
        let Estimate { scale, values: estimate, .. } = fit_scale(shape, &chooser, goal, 0, wanted)?;
        chooser.sampler.scale = scale;
        let budget = DrawBudget::for_input(0, estimate, estimate / 4);
        let mut data = build(shape, &mut chooser, goal, budget).ok()?;
        if let Some((detours, range)) = self.detours.zip(chooser.weights) {
            detours.weigh(shape, &mut data, range, &mut Random::new(self.seed));
        }
        let reused = self.reuse.as_ref().and_then(|reuse| {
            let mut draft = data.clone();
            reuse.apply(shape, &mut draft, &mut Random::new(self.seed));
            shape.repair(draft)
        });
        reused.or_else(|| shape.checked(data).ok())
    }
}

/// Those that make a difference to inputs of `shape`.
fn parts(shape: &Shape) -> Vec<Part> {
    let of_item = |item: &Item| match *item {
        Item::Field(id) => {
            let field = &shape.fields[id];
            let has_values = !field.name.is_empty()
                && (!field.is_count() || !matches!(field.extent, Extent::One));
            [field.is_size().then_some(Part::Size(id)), has_values.then_some(Part::Values(id))]
        }
        Item::Either(_) => [Some(Part::Forms), None],
        Item::Edges(_) => [Some(Part::Graph); 2],
        Item::Repeat(_) => [Some(Part::Reuse), None],
        Item::Rule(_) => [None; 2],
    };
    shape.items().flat_map(of_item).flatten().collect()
}
