//! Making trees and graphs.

use std::collections::HashSet;

use super::random::{LazyShuffle, Random};
use crate::rules::graphs::pair_count;
use crate::syntax::GraphRules;

/// How the vertices of a spanning tree hang together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tree {
    Random,
    Path,
    Star,
    /// Each parent is among so many vertices before its child.
    Deep(usize),
    /// Each parent is among the first so many vertices.
    Shallow(usize),
    /// With so many children to a vertex.
    Complete(usize),
    /// A path with a leaf at each vertex.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    /// So many paths from the root, or else the square root of the vertices.
    Spider(Option<usize>),
    /// Each subtree has the size of a power of 2.
    Binomial,
}

impl Tree {
    /// It is less than `vertex`. `below` picks a number that is less than its argument.
    pub fn parent(
        self,
        vertex: usize,
        vertices: usize,
        below: impl FnOnce(usize) -> usize,
    ) -> usize {
        let half = vertices.div_ceil(2);
        match self {
            Self::Random => below(vertex),
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Deep(reach) => vertex - 1 - below(reach.min(vertex)),
            Self::Shallow(hubs) => below(hubs.min(vertex)),
            Self::Complete(children) => (vertex - 1) / children,
            Self::Caterpillar => vertex.checked_sub(half).unwrap_or(vertex - 1),
            Self::Broom => vertex.min(half) - 1,
            Self::Spider(legs) => vertex.saturating_sub(legs.unwrap_or(vertices.isqrt())),
            Self::Binomial => vertex & (vertex - 1),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Order {
    Kept,
    Reversed,
    Shuffled,
}

impl Order {
    pub fn apply<T>(self, items: &mut [T], random: &mut Random) {
        match self {
            Self::Kept => {}
            Self::Reversed => items.reverse(),
            Self::Shuffled => random.shuffle(items),
        }
    }
}

/// Puts the edges in `order`, and the ends of each in `direction` where the rules allow both.
pub fn arrange(
    edges: &mut [[i128; 2]],
    rules: GraphRules,
    direction: Order,
    order: Order,
    random: &mut Random,
) {
    for ends in edges.iter_mut() {
        if rules.ordered {
            ends.sort_unstable();
        } else if !rules.directed {
            direction.apply(ends, random);
        }
    }
    order.apply(edges, random);
}

/// `count` edges cannot touch more vertices than this, so no more are made.
pub(super) fn used_vertices(vertices: i128, count: usize) -> i128 {
    vertices.min(2 * count as i128 + 2)
}

/// The pair with this number, in the order 0 1, 0 2, 1 2, 0 3.
pub fn upward_pair(number: i128) -> [i128; 2] {
    let high = (1 + (1 + 8 * number).isqrt()) / 2;
    [number - high * (high - 1) / 2, high]
}

/// The pair with this number: first those that go upwards, then their reverses, then loops.
fn numbered_pair(number: i128, vertices: i128, rules: GraphRules) -> [i128; 2] {
    let upward = vertices * (vertices - 1) / 2;
    let ways = rules.directions();
    if number >= ways * upward {
        return [number - ways * upward; 2];
    }
    let [low, high] = upward_pair(number % upward);
    if number < upward { [low, high] } else { [high, low] }
}

/// `count` edges, as many as `rules` allow, on vertices from 0. Vertex 0 reaches all of a connected
/// graph. `up_to` picks a number from 0 to its argument.
pub fn make(
    vertices: i128,
    count: usize,
    rules: GraphRules,
    tree: Tree,
    up_to: &mut dyn FnMut(i128) -> i128,
) -> Vec<[i128; 2]> {
    let mut edges = Vec::with_capacity(count);
    if rules.connected || (rules.acyclic && !rules.directed) || tree != Tree::Random {
        // A forest skips as many vertices as it lacks edges, at random.
        let mut skips = (vertices - 1 - count as i128).max(0);
        for vertex in 1..vertices {
            if skips > 0 && up_to(vertices - 1 - vertex) >= vertices - vertex - skips {
                skips -= 1;
                continue;
            }
            let below = |count: usize| up_to(count as i128 - 1) as usize;
            edges.push([tree.parent(vertex as usize, vertices as usize, below) as i128, vertex]);
        }
    }
    let in_tree: HashSet<_> =
        if edges.len() < count { edges.iter().copied().collect() } else { HashSet::new() };
    let pairs = pair_count(vertices, rules);
    let mut unused = LazyShuffle::new(pairs);
    while edges.len() < count {
        let number = if rules.multi { up_to(pairs - 1) } else { unused.draw(&mut *up_to) };
        let edge = numbered_pair(number, vertices, rules);
        if rules.multi || !in_tree.contains(&edge) {
            edges.push(edge);
        }
    }
    edges
}
