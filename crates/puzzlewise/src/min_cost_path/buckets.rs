//! Dijkstra's algorithm for small whole costs, with a ring of buckets for a heap (Dial's method).
//!
//! The price is on the cell, so the first route to touch a cell is a best one. A cell therefore
//! needs one byte: its cost until it is touched, and from then on the step that reached it.

use fearless_simd::{Level, dispatch};

use super::Moves;
use super::engine::Declined;
use super::problem::{Path, Problem, STEPS};
use crate::grid::Visitor;
use crate::{Element, Grid};

/// More than any cost, so that the ring never laps itself. One bit of a `u128` for each.
const BUCKETS: usize = 128;

/// This bit marks a wall or a cell already touched. The lowest bits then index [`STEPS`].
const CLOSED: u8 = BUCKETS as u8;

/// The byte of a cost that does not fit.
const MISFIT: u8 = u8::MAX;

pub(super) fn takes(cost: f64) -> bool {
    (0.0..BUCKETS as f64).contains(&cost) && cost.fract() == 0.0
}

/// Declines any grid that has a cost which it does not take, so also a negative one.
pub(super) fn search(problem: &Problem<'_>, level: Level) -> Result<Option<Path>, Declined> {
    if !problem.prices_cells() {
        return Err(Declined);
    }
    let mut maze = Maze::new(problem.grid, level)?;
    let [start, end] = [problem.start, problem.end].map(|index| maze.place_of(index));
    let is_reached = match problem.moves {
        Moves::RightDown => maze.flood::<2>(start, end),
        Moves::Four => maze.flood::<4>(start, end),
        Moves::Eight => maze.flood::<8>(start, end),
    };
    let step_into = |place: usize| usize::from(maze.cells[place + maze.stride + 1] - CLOSED);
    Ok(is_reached.then(|| problem.walk_back(maze.stride, step_into)))
}

/// The grid inside a frame of walls, so that no step needs to look for the edge.
struct Maze {
    cells: Vec<u8>,
    columns: usize,
    /// From one row to the next. The walls between rows serve both.
    stride: usize,
    /// Whether all open cells cost the same.
    is_even: bool,
}

impl Maze {
    fn new(grid: Grid<'_>, level: Level) -> Result<Self, Declined> {
        let columns = grid.columns();
        // Rows an odd number of cache lines apart do not push each other out of the cache.
        let stride =
            if columns < 512 { columns + 1 } else { (columns + 1).next_multiple_of(64) | 64 };
        let mut cells = Vec::with_capacity((grid.rows() + 2) * stride + 1);
        cells.resize(stride + 1, CLOSED);
        let (mut cheapest, mut dearest) = (u8::MAX, 0_i8);
        for row in 0..grid.rows() {
            let start = cells.len();
            cells.resize(start + stride, CLOSED);
            let bytes = &mut cells[start..start + columns];
            let highest;
            (cheapest, dearest, highest) = dispatch!(level, _ => {
                grid.cells.visit(RowOfBytes { grid, row, bytes });
                (
                    bytes.iter().fold(cheapest, |cheapest, &byte| cheapest.min(byte)),
                    // A wall is negative as an `i8`.
                    bytes.iter().fold(dearest, |dearest, &byte| dearest.max(byte as i8)),
                    bytes.iter().fold(0, |highest, &byte| highest.max(byte)),
                )
            });
            if highest == MISFIT {
                return Err(Declined);
            }
        }
        cells.resize(cells.len() + stride, CLOSED);
        Ok(Self { cells, columns, stride, is_even: cheapest == dearest as u8 })
    }

    fn place_of(&self, index: usize) -> usize {
        let row = (index as u32 / self.columns as u32) as usize;
        index + row * (self.stride - self.columns) + self.stride + 1
    }

    /// Touches cells in order of their totals, until `end` is touched or none is left.
    fn flood<const MOVES: usize>(&mut self, start: usize, end: usize) -> bool {
        let offsets: [isize; MOVES] =
            std::array::from_fn(|step| STEPS[step].0 * self.stride as isize + STEPS[step].1);
        let cells = &mut self.cells[..];
        cells[start] = CLOSED;
        if self.is_even {
            return breadth_first(cells, offsets, start, end);
        }
        let mut buckets: [Vec<u32>; BUCKETS] = std::array::from_fn(|_| Vec::new());
        let (mut now, mut waiting) = (0, 1_u128);
        let mut current = Vec::new();
        buckets[0].push(start as u32);
        while waiting != 0 && cells[end] < CLOSED {
            // Bit k of `waiting` stands for the bucket that is k past `now`.
            let skipped = waiting.trailing_zeros();
            (now, waiting) = ((now + skipped as usize) % BUCKETS, (waiting >> skipped) - 1);
            std::mem::swap(&mut current, &mut buckets[now]);
            for place in current.drain(..) {
                let neighbour = |step: usize| (place as usize).wrapping_add_signed(offsets[step]);
                // Which way a corridor turns cannot be predicted, so no branch asks.
                let mut open = (0..MOVES).fold(0_u32, |open, step| {
                    open | u32::from(cells[neighbour(step)] < CLOSED) << step
                });
                while open != 0 {
                    let step = open.trailing_zeros() as usize % MOVES;
                    open &= open - 1;
                    let cost = std::mem::replace(&mut cells[neighbour(step)], CLOSED | step as u8);
                    buckets[(now + usize::from(cost)) % BUCKETS].push(neighbour(step) as u32);
                    waiting |= 1 << cost;
                }
            }
        }
        cells[end] >= CLOSED
    }
}

/// Where all cells cost the same, one queue keeps them in order, and no branch need be guessed.
fn breadth_first<const MOVES: usize>(
    cells: &mut [u8],
    offsets: [isize; MOVES],
    start: usize,
    end: usize,
) -> bool {
    const BATCH: usize = 4096;
    const ROWS_AHEAD: isize = 5;
    let mut warmed = 0;
    let (mut queue, mut waiting) = (vec![start as u32], 1);
    while waiting > 0 && cells[end] < CLOSED {
        let batch = BATCH.max(waiting);
        queue.resize(queue.len().max(waiting + MOVES * batch), 0);
        let (mut head, mut tail) = (0, waiting);
        while head < tail.min(batch) {
            let place = queue[head] as usize;
            head += 1;
            // Reading a few rows above and below has them in the cache when the corridor gets there.
            for rows in [ROWS_AHEAD, -ROWS_AHEAD] {
                warmed ^= cells[place.wrapping_add_signed(rows * offsets[1]).min(cells.len() - 1)];
            }
            // All are read before any is written, so that no read waits on a write.
            let neighbours = offsets.map(|offset| place.wrapping_add_signed(offset));
            let bytes = neighbours.map(|neighbour| cells[neighbour]);
            let slots = &mut queue[tail..tail + MOVES];
            let mut found = 0;
            for ((step, neighbour), byte) in (CLOSED..).zip(neighbours).zip(bytes) {
                // Every neighbour is written at the tail, but only an open one moves it on.
                cells[neighbour] = std::hint::select_unpredictable(byte < CLOSED, step, byte);
                slots[found % MOVES] = neighbour as u32;
                found += usize::from(byte < CLOSED);
            }
            tail += found;
        }
        queue.copy_within(head..tail, 0);
        waiting = tail - head;
    }
    std::hint::black_box(warmed);
    cells[end] >= CLOSED
}

struct RowOfBytes<'a> {
    grid: Grid<'a>,
    row: usize,
    bytes: &'a mut [u8],
}

impl Visitor for RowOfBytes<'_> {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        /// Adding this to a small whole `f32` leaves that number in the lowest bits.
        const TWO_TO_THE_23: f32 = (1 << 23) as f32;

        let range = self.row * self.bytes.len()..(self.row + 1) * self.bytes.len();
        let cells = &cells[range.clone()];
        for (byte, &cell) in self.bytes.iter_mut().zip(cells) {
            let value = cell.nearest_f64();
            let guess = (value as f32 + TWO_TO_THE_23).to_bits() as i32 & (BUCKETS as i32 - 1);
            let open = if f64::from(guess as f32) == value { guess } else { MISFIT.into() };
            *byte = if value < f64::INFINITY { open } else { CLOSED.into() } as u8;
        }
        self.grid.mark_walls(cells, range.start, self.bytes, CLOSED);
    }
}
