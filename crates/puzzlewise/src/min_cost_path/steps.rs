//! The steps from a cell to its neighbours.

use crate::Cell;

/// The change of row and column for each step. Each kind of [`Moves`](super::Moves) uses the first few.
#[rustfmt::skip]
pub(super) const STEPS: [(isize, isize); 16] = [
    (0, 1), (1, 0), (0, -1), (-1, 0),
    (1, 1), (1, -1), (-1, -1), (-1, 1),
    (2, 1), (2, -1), (-2, -1), (-2, 1),
    (1, 2), (1, -2), (-1, -2), (-1, 2),
];

/// Where the diagonal steps begin in [`STEPS`], and where the knight's steps do.
pub(super) const DIAGONALS: usize = 4;
pub(super) const KNIGHTS: usize = 8;

/// A step and its opposite cross the same *edge*. These are the steps that go down, or else right.
pub(super) const EDGES: [usize; 8] = [0, 1, 4, 5, 8, 9, 12, 13];

pub(super) const fn opposite(step: usize) -> usize {
    step ^ 2
}

/// The place in [`EDGES`] of `step` or of its opposite.
pub(super) const fn edge_of(step: usize) -> usize {
    step / 4 * 2 + step % 2
}

/// Where `step` starts and ends, as seen from its *anchor*: the top left of the rectangle that it spans.
pub(super) const fn ends_of(step: usize) -> [Cell; 2] {
    let (down, right) = STEPS[step];
    let from = Cell::new(positive(-down), positive(-right));
    [from, Cell::new(positive(down), positive(right))]
}

const fn positive(change: isize) -> usize {
    if change > 0 { change as usize } else { 0 }
}

/// The other two cells that a diagonal or a knight's step touches, as seen from its anchor.
pub(super) const fn sides_of(step: usize) -> [Cell; 2] {
    match edge_of(step) {
        2 => [Cell::new(0, 1), Cell::new(1, 0)],
        3 => [Cell::new(0, 0), Cell::new(1, 1)],
        4 | 5 => [Cell::new(1, 0), Cell::new(1, 1)],
        _ => [Cell::new(0, 1), Cell::new(1, 1)],
    }
}

/// What each of the [`STEPS`] adds to an index, if rows are `stride` apart.
pub(super) fn offsets(stride: usize) -> [isize; 16] {
    STEPS.map(|(down, right)| down * stride as isize + right)
}
