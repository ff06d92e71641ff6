//! The one pass over a grid. It checks the costs, and learns what the engines need to know.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::graph::{EXACT_BELOW, Graph, UNREACHED};
use super::memory::prefetch_row;
use super::walls::{WORD, Walls};
use crate::grid::Visitor;
use crate::progress::Progress;
use crate::{Cell, Element, Error, Grid, Number};

/// The cells between two reports of progress, and those whose walls are marked at once.
const PART: usize = 1 << 16;
const CHUNK: usize = 1 << 10;

pub(super) struct Survey {
    /// The lowest and the highest cost of an open cell. They mean nothing if there is none.
    pub lowest: Number,
    pub highest: Number,
    /// No total is higher. If it is infinite, a sum may overflow and then look like a wall.
    pub highest_total: f64,
    pub walls: Walls,
}

impl Survey {
    pub fn new(graph: &Graph<'_>, progress: &mut Progress<'_>) -> Result<Self, Error> {
        let (grid, count) = (&graph.grid, graph.grid.cell_count());
        let (mut words, mut range) = (Walls::words_for(count), None);
        for start in (0..count).step_by(PART) {
            let (part, range) = (start..count.min(start + PART), &mut range);
            progress.work(part.len())?;
            let words = &mut words[start / WORD..];
            dispatch!(graph.level, simd => grid.cells.visit(Scan { simd, grid, part, words, range }));
            if range.is_some_and(|[lowest, _]: [Number; 2]| lowest.is_negative()) {
                let negative = |index| {
                    let value = grid.at(index).filter(|cost| cost.is_negative())?;
                    Some(Error::Negative { cell: graph.cell(index), value })
                };
                return Err((start..count).find_map(negative).unwrap_or(Error::GridChanged));
            }
        }
        let [lowest, highest] = range.unwrap_or([Number::Integer(0); 2]);
        let walls = dispatch!(graph.level, _ => Walls::new(words, grid));
        Ok(Self { lowest, highest, highest_total: highest_total(graph, highest)?, walls })
    }

    /// Takes in the new costs of `changed`. The range only widens, so it still holds every cost.
    pub fn update(&mut self, graph: &Graph<'_>, changed: &[Cell]) -> Result<(), Error> {
        let (grid, mut is_first) = (graph.grid, self.walls.cover_the_grid());
        for &cell in changed {
            let (rows, columns) = (grid.rows(), grid.columns());
            let index = grid.index_of(cell).ok_or(Error::EndOutside { cell, rows, columns })?;
            self.walls.set(index, grid.at(index).is_none());
            let Some(value) = grid.at(index) else { continue };
            if value.is_negative() {
                return Err(Error::Negative { cell, value });
            }
            if is_first || value.is_below(self.lowest) {
                self.lowest = value;
            }
            if std::mem::take(&mut is_first) || self.highest.is_below(value) {
                self.highest = value;
            }
        }
        self.highest_total = highest_total(graph, self.highest)?;
        Ok(())
    }

    /// Whether all open cells cost nothing.
    pub fn is_free(&self) -> bool {
        self.highest.to_f64() == 0.0
    }

    /// Whether all open cells cost the same.
    pub fn is_uniform(&self) -> bool {
        self.lowest == self.highest
    }

    /// Whether an engine that takes an overflow for a wall is right about the totals up to `total`.
    pub fn rules_out_overflow(&self, total: f64) -> bool {
        // A step whose two costs overflow is worth more than this, even at the least spacing.
        self.highest_total.is_finite() || total < 1e200
    }

    /// Whether such an engine, which also adds in `f64`, is right that `total` is the least.
    pub fn is_trusted(&self, graph: &Graph<'_>, total: f64) -> bool {
        let is_rounded = graph.is_exact() && (EXACT_BELOW..UNREACHED).contains(&total);
        self.rules_out_overflow(total) && !is_rounded
    }
}

fn highest_total(graph: &Graph<'_>, highest: Number) -> Result<f64, Error> {
    let dearest_step = graph.steps().map(|step| graph.price_range(step)[1]).fold(1.0, f64::max);
    // Four costs may be added before they are multiplied, and that leaves room for rounding.
    let total = highest.to_f64() * dearest_step * graph.grid.cell_count() as f64 * 4.0;
    // Only for simple steps can the plain search tell an overflow from a forbidden step.
    if total.is_finite() || graph.has_simple_steps() {
        Ok(total)
    } else {
        Err(Error::TotalTooLarge)
    }
}

/// Sets the bits of the walls in `part` of the grid, and widens `range` to its other cells.
struct Scan<'a, S> {
    simd: S,
    grid: &'a Grid<'a>,
    part: Range<usize>,
    words: &'a mut [u64],
    range: &'a mut Option<[Number; 2]>,
}

impl<S: Simd> Visitor for Scan<'_, S> {
    #[inline(always)]
    fn visit<T: Element>(self, all: &[T]) {
        let Self { simd, grid, part, words, range } = self;
        let earlier = range.and_then(|[low, high]| T::exactly(low).zip(T::exactly(high)));
        let mut known = earlier.unwrap_or((T::RANGE.1, T::RANGE.0));
        let chunks = all[part.clone()].chunks(CHUNK).zip(words.chunks_mut(CHUNK / WORD));
        for (start, (cells, words)) in part.step_by(CHUNK).zip(chunks) {
            let mut marks = [1_u8; CHUNK];
            for (mark, cell) in marks.iter_mut().zip(cells) {
                *mark = cell.is_always_a_wall().into();
            }
            grid.mark_walls(cells, start, &mut marks, 1);
            let runs = cells.chunks(WORD).zip(marks.as_chunks::<WORD>().0).zip(words);
            for (ahead, ((cells, marks), word)) in (start + 2 * CHUNK..).step_by(WORD).zip(runs) {
                // This loop reads only from the cache, so memory would otherwise stand idle.
                prefetch_row(all, ahead, WORD);
                // Few runs hold a new extreme, and looking for one is much quicker than finding it.
                if !cells.first_chunk().is_some_and(|whole| covers(known, whole, marks)) {
                    known = widened(known, cells, marks);
                }
                let bits = u8x64::from_slice(simd, marks).simd_eq(1).to_bitmask();
                // Memory that is never written is not provided, so a grid without walls takes none.
                if bits != 0 {
                    *word = bits;
                }
            }
        }
        let (low, high) = known;
        *range = (low <= high).then(|| [low.into(), high.into()]);
    }
}

/// Whether every open cell lies in the range. A mark is 1 for a wall, and otherwise 0.
/// It has no branch, so it becomes vector instructions.
#[inline(always)]
fn covers<T: Element>((low, high): (T, T), cells: &[T; WORD], marks: &[u8; WORD]) -> bool {
    let mut outside = 0;
    for (&cell, &mark) in cells.iter().zip(marks) {
        outside |= u8::from((cell < low) | (cell > high)) & !mark;
    }
    outside == 0
}

#[inline(always)]
fn widened<T: Element>(range: (T, T), cells: &[T], marks: &[u8; WORD]) -> (T, T) {
    let open = cells.iter().zip(marks).filter(|&(_, &mark)| mark == 0);
    open.fold(range, |(low, high), (&cell, _)| {
        (if cell < low { cell } else { low }, if cell > high { cell } else { high })
    })
}
