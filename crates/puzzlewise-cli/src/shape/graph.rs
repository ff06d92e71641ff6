//! Making and checking trees and graphs.

use std::collections::{HashMap, HashSet};

use super::random::Urn;
use super::syntax::GraphRules;

/// How the vertices of a spanning tree hang together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Backbone {
    Random,
    Path,
    Star,
    Binary,
    /// A path with short branches.
    Deep,
}

/// The fewest and the most edges that a graph may have.
pub(super) fn edge_range(vertices: i128, rules: GraphRules) -> (i128, i128) {
    let spanning = (vertices - 1).max(0);
    let most = match pair_count(vertices, rules) {
        _ if rules.acyclic && !rules.directed => spanning,
        1.. if rules.multi => i128::MAX,
        pairs => pairs,
    };
    (if rules.connected { spanning } else { 0 }, most)
}

/// The fewest and the most vertices that a graph may have.
pub(super) fn vertex_range(edges: i128, rules: GraphRules) -> (i128, i128) {
    let (mut fewest, mut enough) = (0, edges.max(0) + 2);
    while fewest < enough {
        let middle = fewest.midpoint(enough);
        if edge_range(middle, rules).1 >= edges { enough = middle } else { fewest = middle + 1 }
    }
    (fewest, if rules.connected { edges + 1 } else { i128::MAX })
}

fn pair_count(vertices: i128, rules: GraphRules) -> i128 {
    let vertices = vertices.clamp(0, 1 << 60);
    let pairs = vertices * (vertices - 1) / 2;
    match rules.acyclic {
        true => pairs,
        false => pairs * (1 + i128::from(rules.directed)) + vertices * i128::from(rules.loops),
    }
}

/// The pair with this number: first those that go upwards, then their reverses, then loops.
fn numbered_pair(number: i128, vertices: i128, rules: GraphRules) -> [i128; 2] {
    let upward = vertices * (vertices - 1) / 2;
    let ways = 1 + i128::from(rules.directed && !rules.acyclic);
    if number >= ways * upward {
        return [number - ways * upward; 2];
    }
    let high = (1 + (1 + 8 * (number % upward)).isqrt()) / 2;
    let low = number % upward - high * (high - 1) / 2;
    if number < upward { [low, high] } else { [high, low] }
}

/// `count` edges, within [`edge_range`], on vertices from 0. Vertex 0 reaches all of a connected
/// graph. `up_to` picks a number from 0 to its argument.
pub(super) fn make(
    vertices: i128,
    count: usize,
    rules: GraphRules,
    backbone: Backbone,
    up_to: &mut dyn FnMut(i128) -> i128,
) -> Vec<[i128; 2]> {
    let mut edges = Vec::with_capacity(count);
    if rules.connected || (rules.acyclic && !rules.directed) || backbone != Backbone::Random {
        // A forest skips as many vertices as it lacks edges, at random.
        let mut skips = (vertices - 1 - count as i128).max(0);
        for vertex in 1..vertices {
            if skips > 0 && up_to(vertices - 1 - vertex) >= vertices - vertex - skips {
                skips -= 1;
                continue;
            }
            let parent = match backbone {
                Backbone::Random => up_to(vertex - 1),
                Backbone::Path => vertex - 1,
                Backbone::Star => 0,
                Backbone::Binary => (vertex - 1) / 2,
                Backbone::Deep => vertex - 1 - up_to((vertex - 1).min(2)),
            };
            edges.push([parent, vertex]);
        }
    }
    let in_backbone: HashSet<_> =
        if edges.len() < count { edges.iter().copied().collect() } else { HashSet::new() };
    let pairs = pair_count(vertices, rules);
    let mut urn = Urn::new(pairs);
    while edges.len() < count {
        let number = if rules.multi { up_to(pairs - 1) } else { urn.draw(&mut *up_to) };
        let edge = numbered_pair(number, vertices, rules);
        if rules.multi || !in_backbone.contains(&edge) {
            edges.push(edge);
        }
    }
    edges
}

/// What tells an edge from another.
pub(super) fn identity([from, to]: [i128; 2], rules: GraphRules) -> [i128; 2] {
    if rules.directed { [from, to] } else { [from.min(to), from.max(to)] }
}

/// The rule that `edges`, on vertices from 1, break, if they break one.
pub(super) fn flaw(vertices: i128, edges: &[[i128; 2]], rules: GraphRules) -> Option<&'static str> {
    let (mut seen, mut groups) = (HashSet::new(), Groups::default());
    for &[from, to] in edges {
        if from.min(to) < 1 || from.max(to) > vertices {
            return Some("an edge has a vertex that is out of range");
        } else if from == to && !rules.loops {
            return Some("an edge joins a vertex to itself");
        } else if !rules.multi && !seen.insert(identity([from, to], rules)) {
            return Some("an edge is repeated");
        } else if !rules.directed && !groups.join(from, to) && rules.acyclic {
            return Some("the edges form a cycle");
        }
    }
    if !rules.directed {
        let is_split = rules.connected && (groups.joins as i128) < vertices - 1;
        return is_split.then_some("the edges do not connect every vertex");
    }
    let (mut onward, mut inward) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, usize>::new());
    for &[from, to] in edges {
        onward.entry(from).or_default().push(to);
        *inward.entry(to).or_default() += 1;
    }
    let mut reached = HashSet::from([1]);
    follow(&onward, vec![1], |vertex| reached.insert(vertex));
    if rules.connected && (reached.len() as i128) < vertices {
        return Some("vertex 1 does not reach every vertex");
    }
    // Peeling off vertices that nothing enters leaves only cycles, and what they lead to.
    let sources = onward.keys().copied().filter(|vertex| !inward.contains_key(vertex)).collect();
    follow(&onward, sources, |vertex| {
        inward.get_mut(&vertex).is_some_and(|entering| {
            *entering -= 1;
            *entering == 0
        })
    });
    (rules.acyclic && inward.values().any(|&entering| entering > 0))
        .then_some("the edges form a cycle")
}

/// Follows edges from `waiting`, and goes on from each vertex that `enter` allows.
fn follow(
    onward: &HashMap<i128, Vec<i128>>,
    mut waiting: Vec<i128>,
    mut enter: impl FnMut(i128) -> bool,
) {
    while let Some(vertex) = waiting.pop() {
        waiting
            .extend(onward.get(&vertex).into_iter().flatten().copied().filter(|&next| enter(next)));
    }
}

/// Disjoint sets of vertices, which may have any numbers.
#[derive(Default)]
pub(super) struct Groups {
    parents: HashMap<i128, i128>,
    joins: usize,
}

impl Groups {
    pub fn leader(&mut self, mut vertex: i128) -> i128 {
        while let Some(&parent) = self.parents.get(&vertex) {
            let above = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(vertex, above);
            vertex = above;
        }
        vertex
    }

    /// Puts the group of `joining` under the leader of `kept`, unless they are one already.
    pub fn join(&mut self, kept: i128, joining: i128) -> bool {
        let (kept, joining) = (self.leader(kept), self.leader(joining));
        if kept != joining {
            self.parents.insert(joining, kept);
            self.joins += 1;
        }
        kept != joining
    }
}
