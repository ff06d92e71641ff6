//! Weights by which a path of many short edges beats one of a few long edges.
//!
//! A search for shortest paths then improves each distance many times. Such weights depend on the
//! ends of each edge, so no style of a field gives them.

use crate::data::{Data, Node, each_node};
use crate::generate::choose::Random;
use crate::syntax::interval::nearest_zero;
use crate::syntax::{Bounds, Edges, Extent, Field, FieldId, Interval, Item, Shape};

/// The most that an edge between neighbours weighs, if weights are random.
const LIGHT: i128 = 9;

#[derive(Clone, Copy)]
pub struct Detours {
    /// The first field of an edge.
    pub weight: FieldId,
    /// Otherwise a weight is the square of the gap between the ends.
    pub is_random: bool,
    /// The single vertex that the input names as the start of the path, and perhaps one as its goal.
    pub ends: [Option<FieldId>; 2],
}

impl Detours {
    /// The first graph with weights that need not be a tree, and its weight.
    pub fn graph(shape: &Shape) -> Option<(&Edges, FieldId)> {
        let is_weight = |field: &Field| matches!(field.extent, Extent::One) && !field.is_size();
        let graphs = shape.graphs().filter(|graph| graph.count.is_some());
        let mut weighted =
            graphs.filter_map(|graph| Some((graph, graph.body.first()?.as_field()?)));
        weighted.find(|&(_, id)| is_weight(&shape.fields[id]))
    }

    /// The fields beside `graph` that hold one of its vertices. The first is most often the start.
    pub fn ends(shape: &Shape, graph: &Edges, random: &mut Random) -> [Option<FieldId>; 2] {
        let sizes = graph.vertices.fields();
        let is_vertex = |field: &Field| {
            let is_bounded =
                |bounds: &Bounds| bounds.high.fields().iter().any(|id| sizes.contains(id));
            field.is_single()
                && field.is_free_number()
                && field.size_bounds().is_some_and(is_bounded)
        };
        let vertices = (0..shape.fields.len()).filter(|&id| is_vertex(&shape.fields[id]));
        let mut vertices = Vec::from_iter(vertices);
        // Those of queries come last.
        vertices.sort_by_key(|&id| shape.fields[id].home);
        if random.one_in(4) {
            random.shuffle(&mut vertices);
        }
        [0, 1].map(|index| vertices.get(index).copied())
    }

    /// Gives every edge a new weight from `range`.
    pub fn weigh(self, shape: &Shape, data: &mut Data, range: Interval, random: &mut Random) {
        each_node(&shape.body, &mut data.0, &mut |items, nodes| {
            if let (Item::Edges(graph), Node::Edges(edges)) = (&items[0], &mut nodes[0])
                && matches!(graph.body.first(), Some(&Item::Field(id)) if id == self.weight)
                && range.0 <= range.1
            {
                let gap = |[from, to]: [i128; 2]| (from - to).abs();
                let widest = edges.iter().map(|edge| gap(edge.ends)).max().unwrap_or(0);
                for edge in edges {
                    edge.fields[0] = Node::One(self.value(gap(edge.ends), widest, range, random));
                }
            }
        });
    }

    /// The weight of an edge whose ends are `gap` apart, where none are more than `widest` apart.
    fn value(self, gap: i128, widest: i128, range: Interval, random: &mut Random) -> i128 {
        let least = nearest_zero(range);
        let room = range.1 - least;
        let excess = match gap {
            _ if !self.is_random => gap.saturating_mul(gap),
            0 | 1 => random.between(0, LIGHT),
            _ => random.between(0, (room / widest).max(1) * gap),
        };
        least + excess.min(room)
    }
}
