//! A bound on the work of the tiles: about what the plain search would spend on the same ground.
//!
//! The plain search pays for each cell by the depth of its heap, which grows with the frontier. On
//! a wide frontier a tile is therefore worth many passes, and in a lone corridor hardly any.

use crate::min_cost_path::engine::Declined;

/// What a visit costs besides its passes: fetching the costs and the borders.
const VISIT: usize = 3;

const NEW_TILE: usize = 4;
const NEW_TILE_FOR_EACH_HEAP_LEVEL: usize = 12;

/// Counted in passes over a tile.
pub(in crate::min_cost_path) struct Budget(usize);

impl Budget {
    /// Enough to get a frontier going.
    pub fn new(cells: usize) -> Self {
        Self(256 + cells / 1024)
    }

    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self(usize::MAX / 2)
    }

    pub(super) fn earn_for_new_tile(&mut self, waiting_tiles: usize) {
        self.0 += NEW_TILE + NEW_TILE_FOR_EACH_HEAP_LEVEL * (waiting_tiles + 1).ilog2() as usize;
    }

    pub(super) fn pay_for_visit(&mut self, passes: usize) -> Result<(), Declined> {
        self.pay(VISIT + passes)
    }

    pub(super) fn pay(&mut self, passes: usize) -> Result<(), Declined> {
        self.0 = self.0.checked_sub(passes).ok_or(Declined)?;
        Ok(())
    }
}
