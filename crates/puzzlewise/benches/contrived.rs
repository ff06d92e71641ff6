//! Grids built to defeat the fast engines, timed beside a textbook Dijkstra with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Instant;

use puzzlewise::Grid;
use puzzlewise::min_cost_path::{self, Options};

const SIDE: usize = 2049;
const LAST: usize = SIDE - 1;
const WALL: f64 = f64::INFINITY;

type Cost = fn(usize, usize) -> f64;

const GRIDS: [(&str, Cost); 12] = [
    ("Serpentine of walls", |row, column| if in_serpentine(row, column, 2) { 1.5 } else { WALL }),
    (
        "Serpentine of dear cells",
        |row, column| if in_serpentine(row, column, 2) { 1.0 } else { 1e9 },
    ),
    ("Upright serpentine", |row, column| if in_serpentine(column, row, 2) { 1.0 } else { 1e9 }),
    (
        "Sparse serpentine of walls",
        |row, column| if in_serpentine(row, column, 16) { 1.5 } else { WALL },
    ),
    (
        "Sparse serpentine of dear cells",
        |row, column| if in_serpentine(row, column, 16) { 1.0 } else { 1e9 },
    ),
    ("Spiral of walls", |row, column| if in_rings(row, column) { 1.5 } else { WALL }),
    ("Spiral of dear cells", |row, column| if in_rings(row, column) { 1.0 } else { 1e9 }),
    ("Costs from 1 to 10^12", |row, column| 1e12_f64.powf(noise(row, column))),
    ("Costs from 10^-100 to 10^100", |row, column| 1e200_f64.powf(noise(row, column) - 0.5)),
    ("All zero", |_, _| 0.0),
    ("Zero plateaus", |row, column| (noise(row, column) / 0.6).floor()),
    ("Open ground, then a serpentine", |row, column| match row < SIDE / 2 {
        true => 0.5,
        false => [WALL, 1.5][usize::from(in_serpentine(row, column, 2))],
    }),
];

fn noise(row: usize, column: usize) -> f64 {
    let mixed = ((row * SIDE + column) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11) as f64 / (1_u64 << 53) as f64
}

fn in_serpentine(row: usize, column: usize, period: usize) -> bool {
    row.is_multiple_of(period) || column == [LAST, 0][row / period % 2]
}

/// A corridor that winds inwards from the top left, to the middle.
fn in_rings(row: usize, column: usize) -> bool {
    let ring = row.min(column).min(LAST - row).min(LAST - column);
    ring.is_multiple_of(2) != (column == ring && row == ring + 1)
}

fn textbook(costs: &[f64], end: usize) -> f64 {
    let (mut best, mut parents) = (vec![f64::INFINITY; costs.len()], vec![0_u32; costs.len()]);
    let mut heap = BinaryHeap::from([Reverse((costs[0].to_bits(), 0))]);
    best[0] = costs[0];
    while let Some(Reverse((total, index))) = heap.pop().filter(|top| top.0.1 != end) {
        let (row, column) = (index / SIDE, index % SIDE);
        let around = [
            (row + 1, column),
            (row, column + 1),
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
        ];
        for (row, column) in around.into_iter().filter(|&(row, column)| row.max(column) < SIDE) {
            let next = row * SIDE + column;
            let total = f64::from_bits(total) + costs[next];
            if total < best[next] {
                (best[next], parents[next]) = (total, index as u32);
                heap.push(Reverse((total.to_bits(), next)));
            }
        }
    }
    let path =
        std::iter::successors(Some(end as u32), |&at| (at != 0).then(|| parents[at as usize]));
    std::hint::black_box(Vec::from_iter(path));
    best[end]
}

/// The best of three times in milliseconds, and the result.
fn timed(run: impl Fn() -> f64) -> (f64, f64) {
    (0..3).fold((f64::INFINITY, 0.0), |(best, _), _| {
        let (started, total) = (Instant::now(), run());
        (best.min(1e3 * started.elapsed().as_secs_f64()), total)
    })
}

fn main() {
    println!("| Grid | puzzlewise | Textbook | Our time over its |\n|---|---|---|---|");
    for (name, cost) in GRIDS {
        let costs: Vec<_> =
            (0..SIDE * SIDE).map(|index| cost(index / SIDE, index % SIDE)).collect();
        let end = if name.starts_with("Spiral") { LAST / 2 } else { LAST };
        let options = Options::new().end(puzzlewise::Cell::new(end, end));
        let grid = Grid::new(&costs, SIDE, SIDE).unwrap();
        let (ours, total) =
            timed(|| min_cost_path::solve(grid, &options).unwrap().unwrap().total().to_f64());
        let (theirs, least) = timed(|| textbook(&costs, end * SIDE + end));
        assert!((total - least).abs() <= 1e-9 * least, "{name}: {total}, not {least}");
        println!("| {name} | {ours:.0} ms | {theirs:.0} ms | {:.2} |", ours / theirs);
    }
}
