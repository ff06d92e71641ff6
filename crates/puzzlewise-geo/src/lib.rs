//! Maps: rasters, coordinate systems, vectors and results. Bytes go in, and bytes come out.
//!
//! This crate is internal to puzzlewise: its API may change in any release.
//!
//! - The caller hands in each [`InputFile`], and is the [`Host`]: it finds side files, and shows
//!   progress and notes. An error that it must put into words itself is a [`Refusal`].
//! - A [`Map`] is a raster of costs with its place on the Earth, and maybe heights. [`Classes`] give it its costs, and
//!   [`Features`] can be burned into it. Its [`Ground`] has the lengths of its steps.
//! - A [`PlaceFinder`] turns each [`Location`] into cells: the [`Places`] that are starts or ends.
//! - A result is the [`Routes`] to the ends, a [`Matrix`], [`Isochrones`], or a [`Layer`] with a
//!   value for each cell, such as a [`Corridor`]. A
//!   [`RouteFile`] or a [`RasterFile`] writes it, and [`picture`] draws it.
//!
//! Each module uses only those before it: `host`, `place`, `raster`, `formats`, `table`, `vector`,
//! `map`, `results`.

mod formats;
mod host;
mod map;
mod place;
mod raster;
mod results;
mod table;
mod vector;

pub use formats::{RasterFile, read_grid, read_grid_values};
pub use host::{Host, InputFile, Refusal, Work};
pub use map::{Ground, Location, Map, PlaceFinder, Places, Reading};
pub use place::{CoordinateSystem, Georeference, Point};
pub use raster::{Layer, Sample, ValueRange};
pub use results::{
    Corridor, Isochrones, Matrix, RouteFile, Routes, gaps, picture, write_routes_json,
};
pub use table::{Classes, Quantity, read_slopes};
pub use vector::Features;

#[cfg(test)]
mod tests;
