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

/// If `goal` is out of reach: the tree of a breadth-first search from `start`, nearest first.
pub fn failed_search(
    edges: &[[i128; 2]],
    is_directed: bool,
    [start, goal]: [i128; 2],
) -> Option<Vec<Step>> {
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
        if vertex == goal {
            return None;
        }
        for step in
            exits.remove(&vertex).into_iter().flatten().filter(|step| reached.insert(step.to))
        {
            waiting.push_back(step.to);
            tree.push(step);
        }
    }
    Some(tree)
}

/// The ways from the starts of a maze to its goals that pass the fewest walls.
pub struct Ways {
    pub starts: Vec<usize>,
    /// For each cell, the walls on its way, its own included. `None` if there is no goal.
    pub walls_passed: Vec<Option<u32>>,
    /// For each cell, the next on its way. A goal has itself.
    pub next: Vec<usize>,
    /// Each cell comes after the next on its way.
    pub order: Vec<usize>,
}

impl Ways {
    /// A breadth-first search from all goals at once, in which only a wall has a length.
    fn find(
        maze: &Maze,
        values: &[i128],
        columns: usize,
        [starts, goals]: [Vec<usize>; 2],
    ) -> Self {
        let (mut walls_passed, mut next) = (vec![None; values.len()], vec![0; values.len()]);
        let mut order = Vec::new();
        let mut waiting = VecDeque::from_iter(goals.into_iter().map(|goal| (goal, goal, 0)));
        while let Some((cell, towards, passed)) = waiting.pop_front() {
            if walls_passed[cell].is_some() {
                continue;
            }
            let is_wall = maze.walls.contains(&values[cell]);
            (walls_passed[cell], next[cell]) = (Some(passed + u32::from(is_wall)), towards);
            order.push(cell);
            let beside = [
                cell.checked_sub(columns),
                Some(cell + columns).filter(|&below| below < values.len()),
                cell.checked_sub(1).filter(|_| cell % columns > 0),
                Some(cell + 1).filter(|right| right % columns > 0),
            ];
            for other in beside.into_iter().flatten().filter(|&other| walls_passed[other].is_none())
            {
                match is_wall {
                    true => waiting.push_back((other, cell, passed + 1)),
                    false => waiting.push_front((other, cell, passed)),
                }
            }
        }
        Self { starts, walls_passed, next, order }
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
        let Some(ways) = self.ways(id, layout, values)? else { return Ok(()) };
        let cut_off = ways.starts.iter().find(|&&start| ways.walls_passed[start] != Some(0));
        let place =
            |cell: &usize| [cell / layout.columns, cell % layout.columns].map(|at| at as u32 + 1);
        cut_off.map_or(Ok(()), |cell| Err(self.at(id, Cause::CutOff(place(cell)))))
    }

    /// The two vertices, counted from 1, that `graph` must join. `None` if it need not, or if a
    /// text does not show them.
    pub fn path_ends(&self, graph: &Edges) -> Result<Option<[i128; 2]>, Violation> {
        let Some(path) = &graph.path else { return Ok(None) };
        let ends = self.known_pair(path)?.map(|ends| ends.map(|end| end - graph.first + 1));
        let vertices = 1..=self.value(&graph.vertices)?;
        match ends.iter().flatten().all(|end| vertices.contains(end)) {
            true => Ok(ends),
            false => Err(Violation::new(&graph.span, Cause::PathOutside)),
        }
    }

    pub(super) fn check_path(&self, graph: &Edges, edges: &[[i128; 2]]) -> Result<(), Violation> {
        match self
            .path_ends(graph)?
            .and_then(|ends| failed_search(edges, graph.rules.directed, ends))
        {
            Some(_) => Err(Violation::new(&graph.span, Cause::NoPath)),
            None => Ok(()),
        }
    }

    fn known_pair(&self, [a, b]: &[Expression; 2]) -> Result<Option<[i128; 2]>, Violation> {
        let (a, b) = (self.value_bounds(a)?, self.value_bounds(b)?);
        Ok((a.0 == a.1 && b.0 == b.1).then_some([a.0, b.0]))
    }
}
