//! Giving a maze or a graph the paths that it must have.

use crate::rules::paths::search_tree;
use crate::rules::{Layout, Scope, Violation};
use crate::syntax::{Edges, FieldId};

/// Removes the fewest walls for each start, if the field is a maze.
pub fn open_maze(
    scope: &Scope<'_>,
    id: FieldId,
    layout: Layout,
    values: &mut [i128],
) -> Result<(), Violation> {
    let Some((maze, mut ways)) = scope.shape.fields[id].maze().zip(scope.ways(id, layout, values)?)
    else {
        return Ok(());
    };
    for mut cell in ways.starts {
        // With no goal, a cell has no way.
        while (1..u32::MAX).contains(&ways.walls[cell]) {
            if maze.walls.contains(&values[cell]) {
                values[cell] = maze.floor;
            }
            ways.walls[cell] = 0;
            cell = ways.next[cell];
        }
    }
    Ok(())
}

/// If the goal is out of reach, the edge that is farthest from the start is led to it.
pub fn join_graph(
    scope: &Scope<'_>,
    graph: &Edges,
    edges: &mut [[i128; 2]],
) -> Result<(), Violation> {
    let Some([start, goal]) = scope.path_ends(graph)? else { return Ok(()) };
    let tree = search_tree(edges, graph.rules.directed, start);
    if start == goal || tree.iter().any(|step| step.to == goal) {
        return Ok(());
    }
    let must_rise = graph.rules.ordered && graph.rules.directed;
    let last = tree.iter().rfind(|step| !must_rise || step.from < goal);
    let (edge, from) = last.map_or((0, start), |step| (step.edge, step.from));
    if let Some(ends) = edges.get_mut(edge) {
        *ends = if graph.rules.ordered { [from.min(goal), from.max(goal)] } else { [from, goal] };
    }
    Ok(())
}
