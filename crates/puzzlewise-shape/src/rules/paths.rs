//! The paths that a graph or a maze must have.

use std::collections::{HashMap, HashSet, VecDeque};

use super::listing::Layout;
use super::scope::Scope;
use super::violation::{Cause, Violation};
use crate::syntax::{Cells, Edges, Expression, FieldId, Maze};

/// An edge that first leads to a vertex.
pub struct Step {
    pub edge: usize,
    pub from: i128,
    pub to: i128,
}

/// The tree of a breadth-first search from `start`, nearest first.
pub fn search_tree(edges: &[[i128; 2]], is_directed: bool, start: i128) -> Vec<Step> {
    let mut exits = HashMap::<i128, Vec<Step>>::new();
    for (edge, &[from, to]) in edges.iter().enumerate() {
        exits.entry(from).or_default().push(Step { edge, from, to });
        if !is_directed {
            exits.entry(to).or_default().push(Step { edge, from: to, to: from });
        }
    }
    let (mut tree, mut reached) = (Vec::new(), HashSet::from([start]));
    let mut waiting = VecDeque::from([start]);
    while let Some(vertex) = waiting.pop_front() {
        for step in
            exits.remove(&vertex).into_iter().flatten().filter(|step| reached.insert(step.to))
        {
            waiting.push_back(step.to);
            tree.push(step);
        }
    }
    tree
}

/// The ways from the starts of a maze to its goals that pass the fewest walls.
pub struct Ways {
    pub starts: Vec<usize>,
    /// For each cell, the walls on its way, its own included.
    pub walls: Vec<u32>,
    /// For each cell, the next on its way. A goal has itself.
    pub next: Vec<usize>,
}

impl Ways {
    /// A breadth-first search from all goals at once, in which only a wall has a length.
    fn find(
        maze: &Maze,
        values: &[i128],
        columns: usize,
        [starts, goals]: [Vec<usize>; 2],
    ) -> Self {
        let (mut walls, mut next) = (vec![u32::MAX; values.len()], vec![0; values.len()]);
        let mut waiting = VecDeque::from_iter(goals.into_iter().map(|goal| (goal, goal, 0)));
        while let Some((cell, towards, passed)) = waiting.pop_front() {
            if walls[cell] != u32::MAX {
                continue;
            }
            let is_wall = maze.walls.contains(&values[cell]);
            (walls[cell], next[cell]) = (passed + u32::from(is_wall), towards);
            let beside = [
                cell.checked_sub(columns),
                Some(cell + columns).filter(|&below| below < values.len()),
                cell.checked_sub(1).filter(|_| cell % columns > 0),
                Some(cell + 1).filter(|right| right % columns > 0),
            ];
            for other in beside.into_iter().flatten().filter(|&other| walls[other] == u32::MAX) {
                match is_wall {
                    true => waiting.push_back((other, cell, walls[cell])),
                    false => waiting.push_front((other, cell, walls[cell])),
                }
            }
        }
        Self { starts, walls, next }
    }
}

impl Scope<'_> {
    /// `None` if the field is no maze, or if a text does not show where its path starts or ends.
    pub fn ways(
        &self,
        id: FieldId,
        layout: Layout,
        values: &[i128],
    ) -> Result<Option<Ways>, Violation> {
        let field = &self.shape.fields[id];
        let Some(maze) = field.maze() else { return Ok(None) };
        self.go_on(values.len(), &field.span)?;
        let all = |is_meant: &dyn Fn(&i128) -> bool| {
            Vec::from_iter((0..values.len()).filter(|&cell| is_meant(&values[cell])))
        };
        let find = |cells: &Cells| match cells {
            Cells::With(marks) => Ok(Some(all(&|value| marks.contains(value)))),
            Cells::At(place) => {
                let cell =
                    |place| layout.cell(place).ok_or_else(|| self.at(id, Cause::PathOutside));
                self.known_pair(place)?.map(|place| Ok(vec![cell(place)?])).transpose()
            }
        };
        let ends = match &maze.path {
            Some([starts, goals]) => find(starts)?.zip(find(goals)?),
            None => {
                let open = all(&|value| !maze.walls.contains(value));
                let first = Vec::from_iter(open.first().copied());
                Some((open, first))
            }
        };
        Ok(ends.map(|ends| Ways::find(maze, values, layout.columns, ends.into())))
    }

    pub fn check_maze(
        &self,
        id: FieldId,
        layout: Layout,
        values: &[i128],
    ) -> Result<(), Violation> {
        match self.ways(id, layout, values)? {
            Some(ways) if ways.starts.iter().any(|&start| ways.walls[start] > 0) => {
                Err(self.at(id, Cause::NoPath))
            }
            _ => Ok(()),
        }
    }

    /// The two vertices, counted from 1, that `graph` must join. `None` if it need not, or if a text does not show them.
    pub fn path_ends(&self, graph: &Edges) -> Result<Option<[i128; 2]>, Violation> {
        let Some(path) = &graph.path else { return Ok(None) };
        let ends = self.known_pair(path)?.map(|ends| ends.map(|end| end - graph.first + 1));
        let vertices = 1..=self.value(&graph.vertices)?;
        match ends.iter().flatten().all(|end| vertices.contains(end)) {
            true => Ok(ends),
            false => Err(Violation::new(&graph.span, Cause::PathOutside)),
        }
    }

    pub fn check_path(&self, graph: &Edges, edges: &[[i128; 2]]) -> Result<(), Violation> {
        let Some([start, goal]) = self.path_ends(graph)? else { return Ok(()) };
        match start == goal
            || search_tree(edges, graph.rules.directed, start).iter().any(|step| step.to == goal)
        {
            true => Ok(()),
            false => Err(Violation::new(&graph.span, Cause::NoPath)),
        }
    }

    fn known_pair(&self, [a, b]: &[Expression; 2]) -> Result<Option<[i128; 2]>, Violation> {
        let (a, b) = (self.value_bounds(a)?, self.value_bounds(b)?);
        Ok((a.0 == a.1 && b.0 == b.1).then_some([a.0, b.0]))
    }
}
