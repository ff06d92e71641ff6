//! The totals on the borders of the tiles.

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};
use prefetch_index::prefetch_index;

use super::aim::Aim;
use super::distance::Prices;
use super::tile::{Seed, Tile};
use super::{SIDE, UNREACHED};
use crate::Cell;
use crate::min_cost_path::graph::{Graph, SourceCell};
use crate::min_cost_path::memory::Numbers;
use crate::min_cost_path::tiling::{Place, Tiling};
use crate::min_cost_path::vectors::Row;

pub(super) struct TiledGrid<'a> {
    pub graph: &'a Graph<'a>,
    pub tiling: Tiling,
    /// Each tile keeps the border above it and the one to its left.
    borders: &'a mut Numbers<Border>,
    /// In the order of their tiles.
    pub seeds: Vec<Seed>,
    /// One for all tiles, so that it stays in the cache.
    prices: Option<Box<Prices>>,
}

/// Totals, encoded so that zero bits mean "unreached". The memory then needs no filling, and the
/// system provides only the pages that a search uses.
pub(super) type Border = [u64; SIDE];

#[inline(always)]
fn totals(border: &Border) -> [f64; SIDE] {
    bytemuck::cast(std::array::from_fn::<_, SIDE, _>(
        #[inline(always)]
        |index| border[index] ^ UNREACHED.to_bits(),
    ))
}

/// The lowest of `keys`, among the cells whose `new` total is lower than the `old` one.
#[inline(always)]
fn lowest_improved<S: Simd>(simd: S, [old, new, keys]: [Row<S, f64>; 3]) -> f64 {
    let none = f64x8::splat(simd, UNREACHED);
    let left = new.0[0].simd_lt(old.0[0]).select(keys.0[0], none);
    left.min(new.0[1].simd_lt(old.0[1]).select(keys.0[1], none)).reduce_min()
}

impl<'a> TiledGrid<'a> {
    /// `borders` is empty, or is what an earlier search left in its `used` tiles.
    pub fn new(
        graph: &'a Graph<'a>,
        sources: &[SourceCell],
        borders: &'a mut Numbers<Border>,
        used: &[u32],
    ) -> Self {
        let tiling = Tiling::new(graph);
        if borders.is_empty() {
            *borders = Numbers::zeros(tiling.count() * 2 * tiling.overlap);
        }
        let mut grid = Self { graph, tiling, borders, seeds: Vec::new(), prices: None };
        for place in used.iter().map(|&tile| tiling.place(tile as usize)) {
            grid.each_border(&place, |border, _, _| *border = [0; SIDE]);
        }
        let seed = |source: &SourceCell| {
            let (tile, within_tile) = tiling.locate(graph.cell(source.index)).next()?;
            Some(Seed { tile, within_tile, total: source.total })
        };
        grid.seeds = sources.iter().filter_map(seed).collect();
        grid.seeds.sort_unstable_by_key(|seed| seed.tile);
        grid
    }

    /// Visits the rows and columns of a tile's borders, each with its depth and its side.
    #[inline(always)]
    fn each_border(&mut self, place: &Place, mut visit: impl FnMut(&mut Border, usize, usize)) {
        let (borders, overlap) = (&mut self.borders[..], self.tiling.overlap);
        for depth in 0..overlap.min(2) {
            for side in 0..4 {
                visit(
                    &mut borders[(place.owners[side] * 2 + side / 2) * overlap + depth],
                    depth,
                    side,
                );
            }
        }
    }

    /// Starts to fetch what a visit will read. Tiles come in no order that the processor could guess.
    pub fn prefetch(&mut self, place: &Place) {
        self.graph.prefetch_costs(place.corner, SIDE, SIDE);
        self.each_border(place, |border, _, _| {
            [0, SIDE / 2, SIDE - 1].into_iter().for_each(|at| prefetch_index(border.as_slice(), at))
        });
    }

    /// Fills `tile` with the least totals that the borders at `place` give, and counts the rows that
    /// it relaxes. It is quicker with the grid's `earlier` totals, if the tile has been visited.
    pub fn settle_tile(
        &mut self,
        place: &Place,
        tile: &mut Tile,
        earlier: Option<&[f64]>,
    ) -> usize {
        let Place { tile: index, corner, height, width, .. } = *place;
        self.graph.read_costs(place.top_left, tile.costs_mut());
        dispatch!(self.graph.level, _ => self.each_border(place, #[inline(always)] |border, depth, side| {
            tile.borders[depth][side] = totals(border);
        }));
        let later = &self.seeds[self.seeds.partition_point(|seed| seed.tile < index)..];
        let seeds = &later[..later.iter().take_while(|seed| seed.tile == index).count()];
        let lines =
            earlier.map_or(&[][..], |totals| &totals[corner..]).chunks(self.graph.grid.columns());
        let lines = lines.take(height).map(|line| &line[..width]);
        tile.settle(self.graph, place, seeds, lines, &mut self.prices)
    }

    /// Stores the borders of `tile`. For each side, gives the lowest total that has improved.
    /// With an `aim`, each total first gets the least that must still be paid.
    pub fn lower_borders(&mut self, place: &Place, tile: &Tile, aim: Option<&Aim>) -> [f64; 4] {
        let graph = self.graph;
        dispatch!(graph.level, simd => {
            let mut lowest = [UNREACHED; 4];
            self.each_border(place, #[inline(always)] |border, depth, side| {
                let (old, new) = (Row::load(simd, &totals(border)), Row::load(simd, &tile.borders[depth][side]));
                if new.lower_than(old) == 0 {
                    return;
                }
                let offset = side % 2 * place.far_borders[side / 2] + depth;
                let first = place.top_left.plus(if side < 2 { Cell::new(offset, 0) } else { Cell::new(0, offset) });
                let keys = match aim {
                    Some(aim) => new.plus(Row::load(simd, &aim.lower_bounds(graph, first, side < 2))),
                    None => new,
                };
                lowest[side] = lowest[side].min(lowest_improved(simd, [old, new, keys]));
                // A tile that goes all the way around has the same border on both sides.
                let mut least = [0.0; SIDE];
                old.min(new).store(&mut least);
                for (bits, total) in border.iter_mut().zip(least) {
                    *bits = total.to_bits() ^ UNREACHED.to_bits();
                }
            });
            lowest
        })
    }
}
