//! The walls of a grid, as one bit a cell.

use crate::Grid;

/// The cells in a word. The first is its lowest bit.
pub(super) const WORD: usize = u64::BITS as usize;

pub(super) struct Walls {
    /// Row after row, with no gaps.
    words: Vec<u64>,
    rows: usize,
    columns: usize,
    count: usize,
    /// How often a row changes from wall to open cell, or back.
    changes: usize,
}

impl Walls {
    /// No bit is set. There is a spare word, so that two can always be read.
    pub fn words_for(cells: usize) -> Vec<u64> {
        vec![0; cells.div_ceil(WORD) + 1]
    }

    /// The bits past the last cell do not matter.
    #[inline(always)]
    pub fn new(mut words: Vec<u64>, grid: &Grid<'_>) -> Self {
        words[grid.cell_count() / WORD] &= !(u64::MAX << (grid.cell_count() % WORD));
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        let changes = words.iter().map(|&word| changes_in(word)).sum();
        Self { words, rows: grid.rows(), columns: grid.columns(), count, changes }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn cover_the_grid(&self) -> bool {
        self.count == self.rows * self.columns
    }

    pub fn set(&mut self, index: usize, is_wall: bool) {
        let (word, bit) = (&mut self.words[index / WORD], 1 << (index % WORD));
        let (old, new) = (*word, if is_wall { *word | bit } else { *word & !bit });
        self.count = self.count + new.count_ones() as usize - old.count_ones() as usize;
        self.changes = self.changes + changes_in(new) - changes_in(old);
        *word = new;
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        self.words[index / WORD] >> (index % WORD) & 1 != 0
    }

    /// Whether there are many walls, with little room between them.
    pub fn look_like_a_maze(&self) -> bool {
        let cells = self.rows * self.columns;
        self.count >= cells / 4 && self.changes >= cells / 8
    }

    /// The cells of `row` from `column` on. Those outside the grid count as walls.
    #[inline]
    pub fn word_at(&self, row: isize, column: isize) -> u64 {
        let (row, first) = (row as usize, column.max(0) as usize);
        let before_the_grid = (first as isize - column) as usize;
        if row >= self.rows || first >= self.columns || before_the_grid >= WORD {
            return u64::MAX;
        }
        let index = row * self.columns + first;
        let pair =
            u128::from(self.words[index / WORD + 1]) << WORD | u128::from(self.words[index / WORD]);
        let inside = u64::MAX >> WORD.saturating_sub(self.columns - first);
        let open = !((pair >> (index % WORD)) as u64) & inside;
        !(open << before_the_grid)
    }
}

#[inline(always)]
fn changes_in(word: u64) -> usize {
    (word ^ word >> 1).count_ones() as usize
}
