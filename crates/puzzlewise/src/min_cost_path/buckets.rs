//! Dijkstra's algorithm for small integer costs, with a circular array of buckets instead of a
//! heap (Dial's algorithm).
//!
//! A cell costs the same from every side, so the first route to reach it is a cheapest one. A cell
//! therefore needs only one byte. The byte holds its cost until it is reached, and after that the
//! step that reached it.

use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64};
use prefetch_index::prefetch_index;

use super::graph::{Graph, Path};
use super::memory::Numbers;
use super::steps::{DIAGONALS, STEPS};
use super::stop::Stop;
use super::survey::Survey;
use super::walls::{WORD, Walls};
use super::{Corners, Moves};
use crate::grid::Visitor;
use crate::progress::{Interrupted, Progress};
use crate::{Element, Grid};

/// More than any cost, so that two waiting totals never share a bucket. Each has a bit in a `u128`.
const BUCKETS: usize = 128;

/// This bit marks a wall or a cell already reached. The lowest bits then index [`STEPS`].
const CLOSED: u8 = BUCKETS as u8;

/// A wall, which no step's byte equals.
const WALL: u8 = CLOSED | 0x40;

/// The byte for a cost that this engine does not accept.
const UNSUPPORTED: u8 = u8::MAX;

/// Far enough for memory to answer before a corridor gets there.
const ROWS_AHEAD: isize = 5;

/// If so, it declines only a grid that has fractions.
pub(super) fn may_accept(graph: &Graph<'_>, survey: &Survey) -> bool {
    let has_simple_rules = graph.prices_cells() && graph.is_simple();
    has_simple_rules && (survey.is_uniform() || survey.highest.to_f64() < BUCKETS as f64)
}

pub(super) fn route(
    graph: &Graph<'_>,
    survey: &Survey,
    ends: [usize; 2],
    progress: &mut Progress<'_>,
) -> Result<Option<Path>, Stop> {
    if !may_accept(graph, survey) {
        return Err(Stop::Declined);
    }
    let mut maze = Maze::new(graph.grid, graph.level, survey, progress)?;
    let [start, end] = ends.map(|index| maze.position_of(index));
    // Only if the grid has changed. The end would seem to be reached already.
    if maze.cells[end] >= CLOSED {
        return Err(Stop::Declined);
    }
    let is_reached = match graph.moves {
        Moves::RightDown => maze.reach::<2>(start, end, graph.corners, progress)?,
        Moves::Four => maze.reach::<4>(start, end, graph.corners, progress)?,
        _ => maze.reach::<8>(start, end, graph.corners, progress)?,
    };
    let cells = &maze.cells[..];
    let step_into = |position: usize| {
        let position = position + maze.stride + 1;
        for ahead in above_and_below(position, maze.stride as isize) {
            prefetch_index(cells, ahead);
        }
        (position != start).then(|| usize::from(cells[position] - CLOSED))
    };
    Ok(is_reached.then(|| graph.walk_back(ends[1], maze.stride, step_into)))
}

/// The grid inside a frame of walls, so that no step needs to look for the edge.
struct Maze {
    cells: Numbers<u8>,
    columns: usize,
    /// The distance from one row to the next. Two rows share the walls between them.
    stride: usize,
    /// Whether all open cells cost the same.
    is_uniform: bool,
}

impl Maze {
    fn new(
        grid: Grid<'_>,
        level: Level,
        survey: &Survey,
        progress: &mut Progress<'_>,
    ) -> Result<Self, Stop> {
        let columns = grid.columns();
        // Rows an odd number of cache lines apart do not push each other out of the cache.
        let stride =
            if columns < 512 { columns + 1 } else { (columns + 1).next_multiple_of(64) | 64 };
        let mut cells = Numbers::zeros((grid.rows() + 2) * stride + 1);
        let (above, rest) = cells.split_at_mut(stride + 1);
        let (lines, below) = rest.split_at_mut(grid.rows() * stride);
        above.fill(WALL);
        below.fill(WALL);
        let is_uniform = survey.is_uniform();
        for (row, line) in lines.chunks_mut(stride).enumerate() {
            progress.work(columns)?;
            let (bytes, beside) = line.split_at_mut(columns);
            beside.fill(WALL);
            let is_supported = dispatch!(level, simd => {
                if is_uniform {
                    open_cells(simd, &survey.walls, row, bytes);
                } else {
                    grid.cells.visit(RowOfBytes { grid, row, bytes });
                }
                is_uniform || bytes.iter().fold(true, |all, &byte| all & (byte != UNSUPPORTED))
            });
            if !is_supported {
                return Err(Stop::Declined);
            }
        }
        Ok(Self { cells, columns, stride, is_uniform })
    }

    fn position_of(&self, index: usize) -> usize {
        let row = (index as u32 / self.columns as u32) as usize;
        index + row * (self.stride - self.columns) + self.stride + 1
    }

    /// Reaches cells in order of their totals, and tells whether `end` was among them.
    fn reach<const MOVES: usize>(
        &mut self,
        start: usize,
        end: usize,
        corners: Corners,
        progress: &mut Progress<'_>,
    ) -> Result<bool, Interrupted> {
        let offsets: [isize; MOVES] =
            std::array::from_fn(|step| STEPS[step].0 * self.stride as isize + STEPS[step].1);
        let cells = &mut self.cells[..];
        cells[start] = CLOSED;
        if self.is_uniform {
            return breadth_first(cells, offsets, start, end, corners, progress);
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
            progress.advance(current.len())?;
            for position in current.drain(..) {
                let neighbour =
                    |step: usize| (position as usize).wrapping_add_signed(offsets[step]);
                // No branches here, since the processor cannot predict which way a corridor turns.
                let bytes: [u8; MOVES] = std::array::from_fn(|step| cells[neighbour(step)]);
                let mut open = (0..MOVES).fold(0_u32, |open, step| {
                    open | u32::from(can_enter(bytes, step, corners)) << step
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
        Ok(cells[end] >= CLOSED)
    }
}

/// If all cells cost the same, one queue keeps them in order, and the loop needs no branches.
fn breadth_first<const MOVES: usize>(
    cells: &mut [u8],
    offsets: [isize; MOVES],
    start: usize,
    end: usize,
    corners: Corners,
    progress: &mut Progress<'_>,
) -> Result<bool, Interrupted> {
    /// The cells taken from the queue before it is moved back to the start of its memory.
    const BATCH: usize = 4096;
    let (mut queue, mut waiting, mut read_ahead) = (vec![start as u32], 1, 0);
    while waiting > 0 && cells[end] < CLOSED {
        let batch = BATCH.max(waiting);
        queue.resize(queue.len().max(waiting + MOVES * batch), 0);
        let (mut head, mut tail) = (0, waiting);
        while head < tail.min(batch) {
            let position = queue[head] as usize;
            head += 1;
            // Real reads fill the cache here: a prefetch makes this loop a third slower on Intel.
            for ahead in above_and_below(position, offsets[1]) {
                read_ahead ^= cells.get(ahead).unwrap_or(&0);
            }
            // All are read before any is written, so that no read waits on a write.
            let neighbours = offsets.map(|offset| position.wrapping_add_signed(offset));
            let bytes = neighbours.map(|neighbour| cells[neighbour]);
            let slots = &mut queue[tail..tail + MOVES];
            let mut found = 0;
            for (step, (neighbour, byte)) in neighbours.into_iter().zip(bytes).enumerate() {
                let is_open = can_enter(bytes, step, corners);
                // Every neighbour is written at the tail, but the tail moves only past an open one.
                cells[neighbour] =
                    std::hint::select_unpredictable(is_open, CLOSED | step as u8, byte);
                slots[found % MOVES] = neighbour as u32;
                found += usize::from(is_open);
            }
            tail += found;
        }
        progress.advance(head)?;
        queue.copy_within(head..tail, 0);
        waiting = tail - head;
    }
    std::hint::black_box(read_ahead);
    Ok(cells[end] >= CLOSED)
}

/// `bytes` are those of the neighbours. A diagonal step passes between two straight ones in a row.
#[inline(always)]
fn can_enter<const MOVES: usize>(bytes: [u8; MOVES], step: usize, corners: Corners) -> bool {
    let is_wall = |straight: usize| bytes[straight % DIAGONALS] == WALL;
    (bytes[step] < CLOSED) & (step < DIAGONALS || !corners.blocks(is_wall(step), is_wall(step + 1)))
}

/// Positions that may be needed soon. They may lie outside the maze.
#[inline(always)]
fn above_and_below(position: usize, stride: isize) -> [usize; 2] {
    [ROWS_AHEAD, -ROWS_AHEAD].map(|rows| position.wrapping_add_signed(rows * stride))
}

/// Where all cells cost the same, their bits are quicker to read than their costs.
#[inline(always)]
fn open_cells<S: Simd>(simd: S, walls: &Walls, row: usize, bytes: &mut [u8]) {
    let (closed, open) = (u8x64::splat(simd, WALL), u8x64::splat(simd, 0));
    for (column, bytes) in (0..).step_by(WORD).zip(bytes.chunks_mut(WORD)) {
        let is_wall = mask8x64::from_bitmask(simd, walls.word_at(row as isize, column));
        match (is_wall.select(closed, open), bytes.len()) {
            (word, WORD) => word.store_slice(bytes),
            (word, length) => bytes.copy_from_slice(&word.as_slice()[..length]),
        }
    }
}

struct RowOfBytes<'a> {
    grid: Grid<'a>,
    row: usize,
    bytes: &'a mut [u8],
}

impl Visitor for RowOfBytes<'_> {
    #[inline(always)]
    fn visit<T: Element>(self, cells: &[T]) {
        /// Adding this to a small integer `f32` leaves that number in the lowest bits.
        const TWO_TO_THE_23: f32 = (1 << 23) as f32;

        let range = self.row * self.bytes.len()..(self.row + 1) * self.bytes.len();
        let cells = &cells[range.clone()];
        for (byte, &cell) in self.bytes.iter_mut().zip(cells) {
            let value = cell.nearest_f64();
            let low_bits = (value as f32 + TWO_TO_THE_23).to_bits() as i32 & (BUCKETS as i32 - 1);
            let open =
                if f64::from(low_bits as f32) == value { low_bits } else { UNSUPPORTED.into() };
            *byte = if value < f64::INFINITY { open } else { WALL.into() } as u8;
        }
        self.grid.mark_walls(cells, range.start, self.bytes, WALL);
    }
}
