//! Dijkstra's algorithm for small whole costs, with a ring of buckets for a heap (Dial's method).
//!
//! The price is on the cell, so the first route to touch a cell is a best one. A cell therefore
//! needs one byte: its cost until it is touched, and from then on the step that reached it.

use fearless_simd::dispatch;

use super::Moves;
use super::costs::{Costs, RUN, WALL};
use super::engine::Declined;
use super::problem::{Path, Problem, STEPS};

/// More than any cost, so that the ring never laps itself. One bit of a `u128` for each.
const BUCKETS: usize = 128;

/// This bit marks a wall or a cell already touched. The lowest bits then index [`STEPS`].
const CLOSED: u8 = BUCKETS as u8;

/// Adding this to a small whole `f64` leaves that number in its lowest bits.
const TWO_TO_THE_52: f64 = (1_u64 << 52) as f64;

#[inline(always)]
pub(super) fn takes(cost: f64) -> bool {
    (cost < BUCKETS as f64) & (cost + TWO_TO_THE_52 - TWO_TO_THE_52 == cost)
}

pub(super) fn search(problem: &Problem<'_>, costs: Costs<'_>) -> Result<Option<Path>, Declined> {
    if !problem.prices_cells() {
        return Err(Declined);
    }
    let mut maze = Maze::new(problem, costs)?;
    let [start, end] = [problem.start, problem.end].map(|index| maze.place_of(index));
    let is_reached = match problem.moves {
        Moves::RightDown => maze.flood::<2>(start, end),
        Moves::Four => maze.flood::<4>(start, end),
        Moves::Eight => maze.flood::<8>(start, end),
    };
    Ok(is_reached.then(|| problem.walk_back(|index| (maze.cells[maze.place_of(index)] - CLOSED).into())))
}

/// The grid inside a frame of walls, so that no step needs to look for the edge.
struct Maze {
    cells: Vec<u8>,
    columns: usize,
    /// From one row to the next. One wall between rows serves both.
    stride: usize,
}

impl Maze {
    fn new(problem: &Problem<'_>, costs: Costs<'_>) -> Result<Self, Declined> {
        let (rows, columns) = (problem.grid.rows(), problem.grid.columns());
        let stride = columns + 1;
        let mut cells = vec![CLOSED; (rows + 2) * stride + 1];
        let mut run = [[0.0; RUN]];
        for (row, bytes) in cells[stride + 1..].chunks_exact_mut(stride).take(rows).enumerate() {
            for (part, bytes) in bytes[..columns].chunks_mut(RUN).enumerate() {
                costs.read(row * columns + part * RUN, bytes.len(), &mut run);
                if !dispatch!(costs.level, _ => narrow(&run[0], bytes)) {
                    return Err(Declined);
                }
            }
        }
        Ok(Self { cells, columns, stride })
    }

    fn place_of(&self, index: usize) -> usize {
        index + (index as u32 / self.columns as u32) as usize + self.stride + 1
    }

    /// Touches cells in order of their totals, until `end` is touched or none is left.
    fn flood<const MOVES: usize>(&mut self, start: usize, end: usize) -> bool {
        let offsets: [isize; MOVES] = std::array::from_fn(|step| STEPS[step].0 * self.stride as isize + STEPS[step].1);
        let cells = &mut self.cells[..];
        let mut buckets: [Vec<u32>; BUCKETS] = std::array::from_fn(|_| Vec::new());
        let (mut now, mut waiting) = (0, 1_u128);
        let mut current = Vec::new();
        buckets[0].push(start as u32);
        cells[start] = CLOSED;
        while waiting != 0 && cells[end] < CLOSED {
            // Bit k of `waiting` stands for the bucket that is k past `now`.
            let skipped = waiting.trailing_zeros();
            (now, waiting) = ((now + skipped as usize) % BUCKETS, (waiting >> skipped) - 1);
            std::mem::swap(&mut current, &mut buckets[now]);
            for place in current.drain(..) {
                let neighbour = |step: usize| (place as usize).wrapping_add_signed(offsets[step]);
                // Which way a corridor turns cannot be predicted, so no branch asks.
                let mut open = (0..MOVES).fold(0_u32, |open, step| open | u32::from(cells[neighbour(step)] < CLOSED) << step);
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

/// Whether every cost fits its byte.
#[inline(always)]
fn narrow(costs: &[f64], bytes: &mut [u8]) -> bool {
    let mut all_fit = true;
    for (byte, &cost) in bytes.iter_mut().zip(costs) {
        all_fit &= takes(cost) | (cost == WALL);
        *byte = if cost == WALL { CLOSED } else { (cost + TWO_TO_THE_52).to_bits() as u8 };
    }
    all_fit
}
