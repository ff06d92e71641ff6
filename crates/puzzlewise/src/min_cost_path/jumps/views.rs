//! The walls as rows of bits, once for each straight step, so that every scan runs forwards.

use crate::Cell;
use crate::min_cost_path::steps::DIAGONALS;
use crate::min_cost_path::walls::{WORD, Walls};

/// The cells after the first that one reading covers. Up to seven bits of a word are shifted out,
/// and one more is needed to see a wall end.
const REACH: usize = WORD - 9;

/// A scan pauses here, so that a short route on an open map does not read all of it.
const LONGEST_SCAN: usize = 8 * REACH;

/// The grid in a frame of walls, turned or mirrored so that one step leads to the next bit.
pub(super) struct View {
    bytes: Vec<u8>,
    /// The bits from one line to the next.
    stride: usize,
    /// The position of the top left cell, and what a row and a column add to it.
    origin: isize,
    per_row: isize,
    per_column: isize,
}

/// How far a scan went.
pub(super) struct Scan {
    pub steps: usize,
    /// If not, a wall comes next.
    pub is_jump_point: bool,
}

impl View {
    /// In the order of the steps: right, down, left and up.
    pub fn all(walls: &Walls, rows: usize, columns: usize) -> [Self; DIAGONALS] {
        let (height, width) = ((rows + 2).div_ceil(WORD), (columns + 2).div_ceil(WORD));
        // A spare word at each end lets a reading pass the frame.
        let mut across = vec![u64::MAX; (rows + 2) * width + 2];
        let mut down = vec![u64::MAX; (columns + 2) * height + 2];
        for (top, left) in (0..height).flat_map(|top| (0..width).map(move |left| (top, left))) {
            let word =
                |row| walls.word_at((top * WORD + row) as isize - 1, (left * WORD) as isize - 1);
            let mut square = std::array::from_fn(word);
            for (row, word) in (top * WORD..rows + 2).zip(square) {
                across[1 + row * width + left] = word;
            }
            transpose(&mut square);
            for (column, word) in (left * WORD..columns + 2).zip(square) {
                down[1 + column * height + top] = word;
            }
        }
        let (width, height) = (width * WORD, height * WORD);
        let [right, left] = Self::both_ways(&across, width, (width as isize, 1));
        let [down, up] = Self::both_ways(&down, height, (1, height as isize));
        [right, down, left, up]
    }

    fn both_ways(words: &[u64], stride: usize, (per_row, per_column): (isize, isize)) -> [Self; 2] {
        let origin = (WORD + stride + 1) as isize;
        let forwards = Vec::from_iter(words.iter().map(|word| word.to_le_bytes()));
        let backwards =
            Vec::from_iter(words.iter().rev().map(|word| word.reverse_bits().to_le_bytes()));
        let last = (words.len() * WORD - 1) as isize;
        [
            Self { bytes: forwards.into_flattened(), stride, origin, per_row, per_column },
            Self {
                bytes: backwards.into_flattened(),
                stride,
                origin: last - origin,
                per_row: -per_row,
                per_column: -per_column,
            },
        ]
    }

    #[inline(always)]
    pub fn position(&self, cell: Cell) -> usize {
        (self.origin + cell.row as isize * self.per_row + cell.column as isize * self.per_column)
            as usize
    }

    pub fn set(&mut self, cell: Cell, is_wall: bool) {
        let position = self.position(cell);
        let (byte, bit) = (&mut self.bytes[position / 8], 1 << (position % 8));
        *byte = if is_wall { *byte | bit } else { *byte & !bit };
    }

    /// The line before that of `position`, its own and the next, each from `position` on.
    #[inline(always)]
    pub fn lines(&self, position: usize) -> [u64; 3] {
        let read = |position: usize| {
            let bytes = self.bytes[position / 8..].first_chunk();
            bytes.map_or(u64::MAX, |bytes| u64::from_le_bytes(*bytes) >> (position % 8))
        };
        [read(position - self.stride), read(position), read(position + self.stride)]
    }

    /// Goes forwards until a wall is in the way, or one at the side ends. A route may turn there:
    /// beside the wall's last cell, or one step later if it must `avoid` the corner.
    #[inline(always)]
    pub fn scan(&self, position: usize, avoid: bool) -> Scan {
        for done in (0..LONGEST_SCAN).step_by(REACH) {
            let [one_side, ahead, other_side] = self.lines(position + done);
            let last_cells = one_side & !(one_side >> 1) | other_side & !(other_side >> 1);
            let stops = (last_cells << u32::from(avoid) | ahead) >> 1 & ((1 << REACH) - 1);
            if stops != 0 {
                let free = stops.trailing_zeros() as usize;
                let is_jump_point = ahead >> (free + 1) & 1 == 0;
                return Scan { steps: done + free + usize::from(is_jump_point), is_jump_point };
            }
        }
        Scan { steps: LONGEST_SCAN, is_jump_point: true }
    }
}

/// Swaps the two blocks off the diagonal, in the whole square and then in ever smaller ones.
fn transpose(square: &mut [u64; WORD]) {
    let mut low_halves = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for block in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differences << half, *lower ^ differences);
            }
        }
    }
}
