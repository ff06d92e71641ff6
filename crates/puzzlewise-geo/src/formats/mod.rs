//! The formats of rasters, a module each. `read` picks one by a file's content, and `write` by
//! its name.

mod asc;
mod geotiff;
mod npy;
mod read;
mod rows;
mod write;

pub use read::{Contents, read_grid, read_grid_values, read_raster};
pub use write::RasterFile;
