//! What the formats of rasters share.

mod layer;
pub mod no_data;
mod range;
pub mod sidecars;
mod values;
mod walls;

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use puzzlewise::{Cell, Grid, Number};

use crate::host::{NO_MEMORY, parallel_map};
pub use layer::{Layer, Sample};
pub use range::{ValueRange, as_stored};
pub use values::Values;
pub use walls::{Scaling, Walls};

/// A result for the value of each cell, row by row.
pub fn map_cells<T: Zeroable + Send>(
    grid: Grid<'_>,
    map: impl Fn(Option<Number>) -> T + Sync,
) -> Result<Vec<T>> {
    fill_rows(grid.rows(), grid.columns(), |row, line| {
        (0..)
            .zip(line)
            .for_each(|(column, result)| *result = map(grid.get(Cell::new(row, column))));
    })
}

/// The cells of a new grid, whose rows are filled on every core.
pub fn fill_rows<T: Zeroable + Send>(
    rows: usize,
    columns: usize,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<Vec<T>> {
    const BATCHES: usize = 64;
    let mut cells = bytemuck::try_zeroed_vec(rows * columns).ok().context(NO_MEMORY)?;
    let batch = rows.div_ceil(BATCHES);
    parallel_map(cells.chunks_mut(batch * columns).enumerate(), |(index, part)| {
        (index * batch..).zip(part.chunks_mut(columns)).for_each(|(row, line)| fill(row, line));
        Ok(())
    })?;
    Ok(cells)
}
