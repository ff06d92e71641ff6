//! Jump point search (Harabor and Grastien): A* for 8 moves by distance, if all cells cost the same.
//!
//! Of the many shortest routes, it follows only those that take their diagonal steps first. Such a
//! route turns in any other way only at the end of a wall. So the search jumps from one such place
//! to the next, and finds them by scanning rows of bits.

mod turns;
mod views;

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Corners;
use super::graph::{Graph, Path};
use super::steps::{DIAGONALS, STEPS};
use super::stop::Stop;
use super::walls::{WORD, Walls};
use crate::Cell;
use crate::progress::Progress;
use turns::{NO_STEP, Steps, TURNS};
use views::View;

/// With more jump points waiting, walls are scattered everywhere, and the tiles are faster.
const MOST_WAITING: usize = 2048;

/// A diagonal jump pauses here, so that a short route on an open map does not read all of it.
const LONGEST_DIAGONAL: usize = 32;

/// The two straight steps that make up each diagonal one.
const PARTS: [[usize; 2]; 4] = [[0, 1], [1, 2], [2, 3], [3, 0]];

/// The walls, prepared for scanning. They take half a byte a cell, or up to two on a narrow grid.
pub(super) struct Map([View; DIAGONALS]);

impl Map {
    /// Whether the position of each bit fits an `isize`, which may have only 32 bits.
    pub fn fits(rows: usize, columns: usize) -> bool {
        let [rows, columns] = [rows, columns].map(|side| (side + 2 * WORD) as u64);
        isize::try_from(rows * columns).is_ok()
    }

    pub fn new(graph: &Graph<'_>, walls: &Walls) -> Self {
        Self(View::all(walls, graph.grid.rows(), graph.grid.columns()))
    }

    pub fn set(&mut self, cell: Cell, is_wall: bool) {
        self.0.iter_mut().for_each(|view| view.set(cell, is_wall));
    }
}

/// Memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    waiting: BinaryHeap<Jump>,
    /// The jump points that have a shortest route: each cell, and the place of its parent here.
    settled: Vec<(u32, u32)>,
    /// The same cells, as one bit each.
    is_settled: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Jump {
    /// The length so far, plus the least that remains.
    estimate: f64,
    length: f64,
    row: u32,
    column: u32,
    parent: u32,
    arrival: u32,
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    views: &'a [View; DIAGONALS],
    scratch: &'a mut Scratch,
    end: Cell,
    end_positions: [usize; DIAGONALS],
    /// The place in `settled` of the jump point that is being left.
    parent: u32,
}

pub(super) fn route(
    graph: &Graph<'_>,
    Map(views): &Map,
    [start, end]: [usize; 2],
    scratch: &mut Scratch,
    progress: &mut Progress<'_>,
) -> Result<Option<Path>, Stop> {
    scratch.reset(graph.grid.cell_count());
    let end = graph.cell(end);
    let end_positions = views.each_ref().map(|view| view.position(end));
    let mut search = Search { graph, views, scratch, end, end_positions, parent: 0 };
    search.add(graph.cell(start), 0.0, NO_STEP);
    while let Some(jump) = search.scratch.waiting.pop() {
        let cell = Cell::new(jump.row as usize, jump.column as usize);
        search.parent = search.scratch.settled.len() as u32;
        if !search.scratch.settle(graph.index(cell), jump.parent) {
            continue;
        }
        if cell == end {
            return Ok(Some(search.path()));
        }
        if search.scratch.waiting.len() > MOST_WAITING {
            return Err(Stop::Declined);
        }
        // About as many cells as a jump point has in a maze.
        progress.advance(8)?;
        let mut steps = search.steps_to_try(cell, jump.arrival as usize);
        while steps != 0 {
            match steps.trailing_zeros() as usize {
                step @ ..DIAGONALS => search.jump_straight(cell, jump.length, step),
                step => search.jump_diagonally(cell, jump.length, step),
            }
            steps &= steps - 1;
        }
    }
    Ok(None)
}

impl Search<'_> {
    #[inline(always)]
    fn steps_to_try(&self, cell: Cell, arrival: usize) -> Steps {
        let [above, beside, below] = self.views[0].lines(self.views[0].position(cell) - 1);
        let walls = above & 7 | (beside & 7) << 3 | (below & 7) << 6;
        TURNS[self.graph.corners as usize][arrival][walls as usize]
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: Cell, length: f64, step: usize) {
        let position = self.views[step].position(from);
        let scan = self.views[step].scan(position, self.graph.corners == Corners::Avoid);
        let steps_to_end = self.end_positions[step].wrapping_sub(position);
        if scan.is_jump_point || steps_to_end <= scan.steps {
            let steps = scan.steps.min(steps_to_end);
            self.add(
                moved(from, step, steps),
                length + steps as f64 * self.graph.lengths[step],
                step,
            );
        }
    }

    /// Jumps straight from each cell on the way. Those cells need no place in the queue.
    #[inline(always)]
    fn jump_diagonally(&mut self, from: Cell, length: f64, step: usize) {
        let parts = PARTS[step - DIAGONALS];
        let usual = 1 << step | 1 << parts[0] | 1 << parts[1];
        for steps in 1..=LONGEST_DIAGONAL {
            let (cell, length) =
                (moved(from, step, steps), length + steps as f64 * self.graph.lengths[step]);
            let next = self.steps_to_try(cell, step);
            if next & !usual != 0 || cell == self.end || steps == LONGEST_DIAGONAL {
                return self.add(cell, length, step);
            }
            for part in parts.into_iter().filter(|part| next >> part & 1 != 0) {
                self.jump_straight(cell, length, part);
            }
            if next >> step & 1 == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, length: f64, arrival: usize) {
        if !self.scratch.has_settled(self.graph.index(cell)) {
            let (rows, columns) =
                (cell.row.abs_diff(self.end.row), cell.column.abs_diff(self.end.column));
            self.scratch.waiting.push(Jump {
                estimate: length
                    + self.graph.least_length(rows as u32 as f64, columns as u32 as f64),
                length,
                row: cell.row as u32,
                column: cell.column as u32,
                parent: self.parent,
                arrival: arrival as u32,
            });
        }
    }

    /// From the first jump point to the last one settled.
    fn path(&self) -> Path {
        let (settled, columns) = (&self.scratch.settled, self.graph.grid.columns() as isize);
        let (mut place, mut path) = (settled.len() - 1, Vec::new());
        while place != 0 {
            let (mut index, parent) = settled[place];
            let (cell, from) = (
                self.graph.cell(index as usize),
                self.graph.cell(settled[parent as usize].0 as usize),
            );
            let (down, right) =
                (cell.row.cmp(&from.row) as isize, cell.column.cmp(&from.column) as isize);
            let (rows, across) = (cell.row.abs_diff(from.row), cell.column.abs_diff(from.column));
            // The jump took its diagonal steps first.
            for step in (0..rows.max(across)).rev() {
                path.push(index);
                let offset =
                    isize::from(step < rows) * down * columns + isize::from(step < across) * right;
                index = index.wrapping_add_signed(-offset as i32);
            }
            place = parent as usize;
        }
        path.push(settled[0].0);
        path.reverse();
        path
    }
}

#[inline(always)]
fn moved(cell: Cell, step: usize, steps: usize) -> Cell {
    cell.moved((STEPS[step].0 * steps as isize, STEPS[step].1 * steps as isize))
}

impl Scratch {
    fn reset(&mut self, cells: usize) {
        if self.is_settled.is_empty() {
            self.is_settled = vec![0; cells.div_ceil(WORD)];
        }
        self.settled.drain(..).for_each(|(index, _)| self.is_settled[index as usize / WORD] = 0);
        self.waiting.clear();
    }

    fn has_settled(&self, index: usize) -> bool {
        self.is_settled[index / WORD] >> (index % WORD) & 1 != 0
    }

    /// Whether the cell is new. The first route to leave the queue is a shortest one.
    fn settle(&mut self, index: usize, parent: u32) -> bool {
        let is_new = !self.has_settled(index);
        if is_new {
            self.is_settled[index / WORD] |= 1 << (index % WORD);
            self.settled.push((index as u32, parent));
        }
        is_new
    }
}

/// The lowest estimate is the greatest, since the heap gives that first.
impl Ord for Jump {
    fn cmp(&self, other: &Self) -> Ordering {
        other.estimate.to_bits().cmp(&self.estimate.to_bits())
    }
}

impl PartialOrd for Jump {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Jump {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Jump {}
