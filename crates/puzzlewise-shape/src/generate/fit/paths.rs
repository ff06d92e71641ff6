//! Giving a maze or a graph the paths that it must have.

use crate::rules::paths::{Ways, failed_search};
use crate::rules::{Layout, Scope, Violation};
use crate::syntax::{Edges, FieldId, Maze, Usage};

/// Removes the fewest walls for each start, if the field is a maze.
pub fn open_maze(
    scope: &Scope<'_>,
    id: FieldId,
    layout: Layout,
    values: &mut [i128],
) -> Result<(), Violation> {
    let field = &scope.shape.fields[id];
    let Some((maze, mut ways)) = field.maze().zip(scope.ways(id, layout, values)?) else {
        return Ok(());
    };
    let mut removed = Vec::new();
    for mut cell in ways.starts {
        while ways.walls_passed[cell] > Some(0) {
            if maze.walls.contains(&values[cell]) {
                removed.push(std::mem::replace(&mut values[cell], maze.floor));
            }
            ways.walls_passed[cell] = Some(0);
            cell = ways.next[cell];
        }
    }
    // A condition may count the walls.
    if field.usage == Usage::Frequencies
        && !removed.is_empty()
        && let Some(ways) = scope.ways(id, layout, values)?
    {
        put_back(removed, &ways, maze, values);
    }
    Ok(())
}

/// Puts `walls` on the farthest floor that no start needs for its way, as far as there is room.
fn put_back(mut walls: Vec<i128>, ways: &Ways, maze: &Maze, values: &mut [i128]) {
    let mut is_needed = vec![false; values.len()];
    // Where all open cells are starts, one that becomes a wall is none any more.
    for &start in &ways.starts {
        is_needed[start] = maze.path.is_some() || values[start] != maze.floor;
    }
    for &cell in ways.order.iter().rev() {
        let is_goal = ways.next[cell] == cell;
        if is_needed[cell] || is_goal {
            is_needed[ways.next[cell]] = true;
        } else if values[cell] == maze.floor {
            let Some(wall) = walls.pop() else { return };
            values[cell] = wall;
        }
    }
}

/// If the goal is out of reach, the edge that is farthest from the start is led to it.
pub fn join_graph(
    scope: &Scope<'_>,
    graph: &Edges,
    edges: &mut [[i128; 2]],
) -> Result<(), Violation> {
    let Some(ends @ [start, goal]) = scope.path_ends(graph)? else { return Ok(()) };
    let Some(tree) = failed_search(edges, graph.rules.directed, ends) else { return Ok(()) };
    let must_rise = graph.rules.ordered && graph.rules.directed;
    let last = tree.iter().rfind(|step| !must_rise || step.from < goal);
    let (edge, from) = last.map_or((0, start), |step| (step.edge, step.from));
    if let Some(ends) = edges.get_mut(edge) {
        *ends = if graph.rules.ordered { [from.min(goal), from.max(goal)] } else { [from, goal] };
    }
    Ok(())
}
