//! The lengths of a tile's steps, as vectors.

use fearless_simd::Simd;

use super::SIDE;
use crate::min_cost_path::steps::EDGES;
use crate::min_cost_path::terrain::Bilinear;
use crate::min_cost_path::vectors::{COLUMNS, Row};

/// The lengths in a tile of the first four of the `EDGES`: right, down, down right and down left.
pub(super) trait Lengths {
    /// Half of each, along one `line` of the tile, or of its transpose if `side` is 1.
    fn halves<S: Simd>(&self, simd: S, edge: usize, side: usize, line: usize) -> Row<S, f64>;

    /// The least and the greatest.
    fn range<S: Simd>(&self, simd: S, edge: usize) -> [f64; 2];
}

impl Lengths for [f64; 16] {
    #[inline(always)]
    fn halves<S: Simd>(&self, simd: S, edge: usize, _: usize, _: usize) -> Row<S, f64> {
        Row::splat(simd, 0.5 * self[EDGES[edge]])
    }

    #[inline(always)]
    fn range<S: Simd>(&self, _: S, edge: usize) -> [f64; 2] {
        [self[EDGES[edge]]; 2]
    }
}

impl Lengths for [&[f64; SIDE]; 4] {
    #[inline(always)]
    fn halves<S: Simd>(&self, simd: S, edge: usize, side: usize, line: usize) -> Row<S, f64> {
        match side {
            0 => Row::splat(simd, 0.5 * self[edge][line]),
            _ => Row::load(simd, self[edge]).times(Row::splat(simd, 0.5)),
        }
    }

    #[inline(always)]
    fn range<S: Simd>(&self, simd: S, edge: usize) -> [f64; 2] {
        let lengths = Row::load(simd, self[edge]);
        [lengths.least(), lengths.greatest()]
    }
}

/// Halves of lengths that change evenly along each row. They round as those of a patch do.
pub(super) struct Ramps {
    /// For each edge and each row: the value at the patch's first column, and what a column adds.
    starts: [[f64; SIDE]; 4],
    slopes: [[f64; SIDE]; 4],
    columns: [f64; SIDE],
}

impl Ramps {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, Bilinear { terms, top, left }: Bilinear<'_>) -> Self {
        let mut ramps =
            Self { starts: [[0.0; SIDE]; 4], slopes: [[0.0; SIDE]; 4], columns: [0.0; SIDE] };
        let places = Row::load(simd, &std::array::from_fn(|place| COLUMNS[place]));
        places.plus(Row::splat(simd, left)).store(&mut ramps.columns);
        let rows = places.plus(Row::splat(simd, top));
        for (edge, &[first, per_row, per_column, twist]) in terms[..4].iter().enumerate() {
            for (constant, rate, line) in [
                (first, per_row, &mut ramps.starts[edge]),
                (per_column, twist, &mut ramps.slopes[edge]),
            ] {
                rows.times(Row::splat(simd, 0.5 * rate))
                    .plus(Row::splat(simd, 0.5 * constant))
                    .store(line);
            }
        }
        ramps
    }
}

impl Lengths for Ramps {
    #[inline(always)]
    fn halves<S: Simd>(&self, simd: S, edge: usize, side: usize, line: usize) -> Row<S, f64> {
        let (starts, slopes, columns) = (&self.starts[edge], &self.slopes[edge], &self.columns);
        match side {
            0 => Row::splat(simd, slopes[line])
                .times(Row::load(simd, columns))
                .plus(Row::splat(simd, starts[line])),
            _ => Row::load(simd, slopes)
                .times(Row::splat(simd, columns[line]))
                .plus(Row::load(simd, starts)),
        }
    }

    #[inline(always)]
    fn range<S: Simd>(&self, simd: S, edge: usize) -> [f64; 2] {
        let (left, right) = (self.halves(simd, edge, 1, 0), self.halves(simd, edge, 1, SIDE - 1));
        [2.0 * left.min(right).least(), 2.0 * left.max(right).greatest()]
    }
}
