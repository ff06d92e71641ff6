//! The rules of trees and graphs.

use super::lists::has_repeats;
use super::scope::Scope;
use super::union_find::{UnionFind, VertexIndex};
use super::violation::{Cause, Violation};
use crate::syntax::{Edges, GraphRules, Interval};

/// More vertices are counted as this many, so that the number of their pairs cannot overflow.
const MAX_PAIRED_VERTICES: i128 = 1 << 60;

/// The fewest and the most edges that a graph may have.
pub fn edge_range(vertices: i128, rules: GraphRules) -> Interval {
    let spanning = (vertices - 1).max(0);
    let most = match pair_count(vertices, rules) {
        _ if rules.acyclic && !rules.directed => spanning,
        1.. if rules.multi => i128::MAX,
        pairs => pairs,
    };
    (if rules.connected { spanning } else { 0 }, most)
}

/// How many different edges one graph can have.
pub fn pair_count(vertices: i128, rules: GraphRules) -> i128 {
    let vertices = vertices.clamp(0, MAX_PAIRED_VERTICES);
    let pairs = vertices * (vertices - 1) / 2;
    match rules.acyclic {
        true => pairs,
        false => pairs * rules.directions() + vertices * i128::from(rules.loops),
    }
}

/// Two edges are the same if this is.
pub fn identity([from, to]: [i128; 2], rules: GraphRules) -> [i128; 2] {
    if rules.directed { [from, to] } else { [from.min(to), from.max(to)] }
}

impl Scope<'_> {
    /// Vertices are counted from 1.
    pub fn check_graph(&self, graph: &Edges, edges: &[[i128; 2]]) -> Result<(), Violation> {
        let (vertices, count) = self.graph_size(graph)?;
        let outcome = match edges.len() == count {
            true => check(vertices, edges, graph.rules),
            false => Err(Cause::WrongLength),
        };
        outcome.map_err(|cause| Violation::new(&graph.span, cause))?;
        self.check_path(graph, edges)
    }
}

fn check(vertices: i128, edges: &[[i128; 2]], rules: GraphRules) -> Result<(), Cause> {
    if edges.iter().flatten().any(|end| !(1..=vertices).contains(end)) {
        return Err(Cause::VertexOutOfRange);
    }
    if !rules.loops && edges.iter().any(|[from, to]| from == to) {
        return Err(Cause::Loop);
    }
    if rules.ordered && edges.iter().any(|[from, to]| from > to) {
        return Err(Cause::NotOrdered);
    }
    if !rules.multi && has_repeats(edges.iter().map(|&edge| identity(edge, rules)).collect()) {
        return Err(Cause::RepeatedEdge);
    }
    match rules {
        GraphRules { connected: false, acyclic: false, .. } => Ok(()),
        GraphRules { directed: true, .. } => check_directed(vertices, edges, rules),
        _ => check_undirected(vertices, edges, rules),
    }
}

fn check_undirected(vertices: i128, edges: &[[i128; 2]], rules: GraphRules) -> Result<(), Cause> {
    let mut components = UnionFind::new(edges);
    let unions = edges.iter().filter(|&&[from, to]| components.union(from, to)).count();
    if rules.acyclic && unions < edges.len() {
        return Err(Cause::Cycle);
    }
    if rules.connected && (unions as i128) < vertices - 1 {
        return Err(Cause::NotConnected);
    }
    Ok(())
}

fn check_directed(vertices: i128, edges: &[[i128; 2]], rules: GraphRules) -> Result<(), Cause> {
    let index = VertexIndex::new(edges);
    let mut successors = vec![Vec::new(); index.count];
    let mut in_degrees = vec![0_usize; index.count];
    for &[from, to] in edges {
        successors[index.of(from)].push(index.of(to));
        in_degrees[index.of(to)] += 1;
    }
    if rules.connected {
        let mut is_reached = vec![false; index.count];
        is_reached[index.of(1)] = true;
        let is_new = |vertex: usize| !std::mem::replace(&mut is_reached[vertex], true);
        if (traverse(&successors, vec![index.of(1)], is_new) as i128) < vertices {
            return Err(Cause::NotReachable);
        }
    }
    // Kahn's topological sort reaches every vertex unless there is a cycle.
    let sources = (0..index.count).filter(|&vertex| in_degrees[vertex] == 0).collect();
    let is_free = |vertex: usize| {
        in_degrees[vertex] -= 1;
        in_degrees[vertex] == 0
    };
    if rules.acyclic && traverse(&successors, sources, is_free) < index.count {
        return Err(Cause::Cycle);
    }
    Ok(())
}

/// Follows edges from `waiting` into each vertex that `enter` allows. Returns how many it visited.
fn traverse(
    successors: &[Vec<usize>],
    mut waiting: Vec<usize>,
    mut enter: impl FnMut(usize) -> bool,
) -> usize {
    let mut visited = 0;
    while let Some(vertex) = waiting.pop() {
        visited += 1;
        waiting.extend(successors[vertex].iter().filter(|&&next| enter(next)));
    }
    visited
}
