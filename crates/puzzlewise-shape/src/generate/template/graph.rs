//! Trees and graphs with a structure: a spanning tree, and then further edges.

use std::collections::HashSet;

use crate::generate::choose::Random;
use crate::generate::choose::graph::{Order, Tree, arrange, make, upward_pair};
use crate::rules::graphs::{edge_range, identity};
use crate::syntax::GraphRules;

/// Further edges are tried this many times each, before random ones take their place.
const TRIES_AN_EDGE: usize = 3;

#[derive(Clone, Copy)]
pub struct GraphStyle {
    tree: Tree,
    further: Further,
    /// The graph may be copies of one of so many vertices. If it must be connected, they form a chain.
    component: Option<usize>,
    /// Whether it is made of unlike parts, which may leave vertices alone, where the rules allow that.
    pub is_union: bool,
    vertex_order: Order,
    edge_order: Order,
    /// Which end of an edge comes first, where the rules allow both.
    direction: Order,
    seed: u64,
}

#[derive(Clone, Copy)]
enum Further {
    Random,
    /// Between vertices that are two apart, then three, and so on.
    Short,
    /// Between the first vertex and the last, and then almost as far.
    Long,
    /// From the first vertex to all others, then from the second, and so on.
    Hubs,
    Clique,
    /// Between an even and an odd vertex. With a path, the graph is bipartite.
    Bipartite,
    /// With a path, the graph is much like a square grid.
    Grid,
    /// From each vertex to the middle one, which is the hub of a broom.
    Funnel,
}

impl GraphStyle {
    pub fn random(random: &mut Random) -> Self {
        use Further::{Bipartite, Clique, Grid, Hubs, Long, Random as Any, Short};
        use Order::{Kept, Reversed, Shuffled};
        let few = random.pick(&[2, 2, 3, 5, 20]);
        let mut order = || random.pick(&[Kept, Kept, Reversed, Shuffled, Shuffled]);
        Self {
            vertex_order: order(),
            edge_order: order(),
            direction: order(),
            tree: match random.below(13) {
                0 | 1 => Tree::Random,
                2..5 => Tree::Path,
                5 => Tree::Deep(few),
                6 => Tree::Star,
                7 => random.pick(&[Tree::Shallow(few), Tree::Binomial]),
                8 => Tree::Complete(few),
                9 => Tree::Caterpillar,
                10 => Tree::Broom,
                11 => Tree::Spider(Some(few)),
                _ => Tree::Spider(None),
            },
            further: random.pick(&[Any, Any, Short, Long, Hubs, Clique, Bipartite, Grid]),
            component: random.one_in(4).then(|| 2 + random.below(6)),
            is_union: random.one_in(4),
            seed: random.bits(),
        }
    }

    /// The vertices are in the order of a path from the first, which may end in a star.
    pub fn along_path(random: &mut Random) -> Self {
        let further = random.pick(&[Further::Random, Further::Short, Further::Funnel]);
        Self {
            tree: if matches!(further, Further::Funnel) { Tree::Broom } else { Tree::Path },
            further,
            component: None,
            is_union: false,
            vertex_order: Order::Kept,
            direction: Order::Kept,
            ..Self::random(random)
        }
    }

    pub fn is_funnel(&self) -> bool {
        matches!(self.further, Further::Funnel)
    }

    pub fn mutate(&mut self, random: &mut Random) {
        let new = Self::random(random);
        match random.below(6) {
            0 => self.tree = new.tree,
            1 => self.further = new.further,
            2 => (self.component, self.is_union) = (new.component, new.is_union),
            3 => self.vertex_order = new.vertex_order,
            4 => self.edge_order = new.edge_order,
            _ => self.direction = new.direction,
        }
    }

    /// `count` edges on vertices from 1. `valid` gives as many that keep the rules, to fill up with.
    pub fn edges(
        &self,
        vertices: usize,
        count: usize,
        rules: GraphRules,
        valid: impl FnOnce() -> Vec<[i128; 2]>,
    ) -> Vec<[i128; 2]> {
        if count == 0 {
            return Vec::new();
        }
        let random = &mut Random::new(self.seed);
        let union =
            (self.is_union && !rules.connected).then(|| union(vertices, count, rules, random));
        let edges =
            union.flatten().unwrap_or_else(|| self.one_part(vertices, count, rules, valid, random));
        let mut names = Vec::from_iter(1..=vertices as i128);
        if !(rules.directed && rules.ordered) {
            let keeps_root = rules.directed && rules.connected;
            self.vertex_order.apply(&mut names[usize::from(keeps_root)..], random);
        }
        let mut edges = Vec::from_iter(edges.into_iter().map(|edge| edge.map(|end| names[end])));
        arrange(&mut edges, rules, self.direction, self.edge_order, random);
        edges
    }

    /// The same, on vertices from 0 and in the order in which they are made.
    fn one_part(
        &self,
        vertices: usize,
        count: usize,
        rules: GraphRules,
        valid: impl FnOnce() -> Vec<[i128; 2]>,
        random: &mut Random,
    ) -> Vec<[usize; 2]> {
        let is_forest = rules.acyclic && !rules.directed;
        let size = self.component.filter(|_| !is_forest || count == vertices - 1);
        let size = size.map_or(vertices, |size| size.min(vertices));
        let in_each_copy = |edge: [usize; 2]| {
            (0..vertices).step_by(size).map(move |first| edge.map(|end| first + end))
        };
        let links = (size..vertices).step_by(size).map(|first| [first - 1, first]);
        let mut tree = Vec::from_iter(links.filter(|_| rules.connected || is_forest));
        let parents =
            (1..size).map(|vertex| [self.tree.parent(vertex, size, |n| random.below(n)), vertex]);
        tree.extend(parents.flat_map(in_each_copy));

        let (mut edges, mut seen) = (Vec::with_capacity(count), HashSet::new());
        let mut add = |edges: &mut Vec<_>, [from, to]: [usize; 2]| {
            let goes_up = rules.acyclic || rules.ordered;
            let edge = if goes_up { [from.min(to), from.max(to)] } else { [from, to] };
            let is_allowed =
                from.max(to) < vertices && (from != to || (rules.loops && !rules.acyclic));
            if is_allowed
                && edges.len() < count
                && (rules.multi
                    || is_forest
                    || seen.insert(identity(edge.map(|end| end as i128), rules)))
            {
                edges.push(edge);
            }
        };
        tree.into_iter().for_each(|edge| add(&mut edges, edge));
        for number in 0..TRIES_AN_EDGE * count / vertices.div_ceil(size) {
            if edges.len() == count {
                break;
            }
            let mut edge = self.further.edge(number, size, random);
            // In a directed graph, this makes cycles.
            self.direction.apply(&mut edge, random);
            in_each_copy(edge).for_each(|edge| add(&mut edges, edge));
        }
        if edges.len() < count {
            valid().into_iter().for_each(|edge| add(&mut edges, edge.map(|end| end as usize - 1)));
        }
        edges
    }
}

/// Up to four parts side by side, each a clique, a tree or between those. `None` if they need too many vertices.
fn union(
    vertices: usize,
    count: usize,
    rules: GraphRules,
    random: &mut Random,
) -> Option<Vec<[usize; 2]>> {
    let rules = GraphRules { multi: false, loops: false, ..rules };
    let (mut edges, mut first) = (Vec::with_capacity(count), 0);
    for later in (0..random.pick(&[1, 1, 2, 2, 3, 4])).rev() {
        let left = count - edges.len();
        let share =
            if later == 0 { left } else { random.up_to_by_magnitude(left as i128) as usize };
        let fewest = (1..).find(|&size| edge_range(size as i128, rules).1 >= share as i128)?;
        let most = (share + 1).min(vertices - first);
        let between = fewest + random.below(most.checked_sub(fewest)? + 1);
        let size = random.pick(&[fewest, fewest, between, most, (most - 1).max(fewest)]);
        let (style, seed) =
            (GraphStyle { component: None, ..GraphStyle::random(random) }, random.bits());
        let valid = || {
            let mut random = Random::new(seed);
            let edges =
                make(size as i128, share, rules, Tree::Random, &mut |high| random.between(0, high));
            edges.into_iter().map(|ends| ends.map(|end| end + 1)).collect()
        };
        let part = style.one_part(size, share, rules, valid, random);
        edges.extend(part.into_iter().map(|ends| ends.map(|end| first + end)));
        first += size;
    }
    (edges.len() == count).then_some(edges)
}

impl Further {
    fn edge(self, number: usize, vertices: usize, random: &mut Random) -> [usize; 2] {
        let (round, vertex) = (number / vertices, number % vertices);
        let edge = match self {
            Self::Random => [random.below(vertices), random.below(vertices)],
            Self::Short => [vertex, vertex + 2 + round],
            Self::Long => [vertex, 2 * vertices - 1 - vertex + round],
            Self::Hubs => [round, vertex],
            Self::Clique => upward_pair(number as i128).map(|end| end as usize),
            Self::Bipartite => [random.below(vertices) & !1, random.below(vertices) | 1],
            Self::Grid => [vertex, vertex + vertices.isqrt() + round],
            Self::Funnel => [vertex, vertices.div_ceil(2) - 1 + round],
        };
        edge.map(|end| end % vertices)
    }
}
