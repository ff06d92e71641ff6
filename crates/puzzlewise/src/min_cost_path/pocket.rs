//! A short flood from the end. If walls close it in, a search from the start would learn that only
//! by visiting every cell that it can reach.

use super::Corners;
use super::graph::Graph;
use super::walls::{WORD, Walls};

/// The flood covers a square of one word by as many rows, with the end in the middle.
const MIDDLE: usize = WORD / 2;
const EDGES: u64 = 1 | 1 << (WORD - 1);

/// Whether the end lies in a small pocket, and the start outside it.
pub(super) fn shuts_out(graph: &Graph<'_>, walls: &Walls, ends: [usize; 2]) -> bool {
    let [start, end] = ends.map(|index| graph.cell(index));
    let (top, left) = (end.row as isize - MIDDLE as isize, end.column as isize - MIDDLE as isize);
    // Seen from the square, a start outside it is on its edge, where the flood gives up.
    let within = |place: usize, first: isize| (place as isize - first).clamp(0, WORD as isize - 1);
    let (start_row, start_bit) = (within(start.row, top) as usize, 1 << within(start.column, left));
    // Under the other rules, a diagonal step joins only cells that straight steps join too.
    let slant = u32::from(graph.moves.has_diagonals() && graph.corners == Corners::Squeeze);

    let (mut reached, mut arriving) = ([0_u64; WORD], [0_u64; WORD]);
    let mut waiting_rows = 1_u64 << MIDDLE;
    arriving[MIDDLE] = 1 << MIDDLE;
    while waiting_rows != 0 {
        // Heading for the start ends the flood soonest.
        let row =
            if start_row < MIDDLE { waiting_rows.trailing_zeros() } else { waiting_rows.ilog2() }
                as usize;
        waiting_rows ^= 1 << row;
        let open = !walls.word_at(top + row as isize, left) & !reached[row];
        let new = runs_around(arriving[row] & open, open);
        if new == 0 {
            continue;
        }
        if new & EDGES != 0 || 1 << row & EDGES != 0 || (row == start_row && new & start_bit != 0) {
            return false;
        }
        reached[row] |= new;
        for next in [row - 1, row + 1] {
            arriving[next] |= new | new << slant | new >> slant;
            waiting_rows |= 1 << next;
        }
    }
    true
}

/// The runs of `open` bits that hold one of the `seeds`.
fn runs_around(seeds: u64, open: u64) -> u64 {
    // A carry runs up through the open bits.
    let upwards = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open) & open | seeds;
    upwards(seeds, open) | upwards(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}
