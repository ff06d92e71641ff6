//! Where a raster lies on the Earth.
//!
//! - A [`Placement`] turns cells into map coordinates and back.
//! - A [`CoordinateSystem`] says what those coordinates mean. Its [`Projection`] turns them into
//!   longitude and latitude, on its [`Datum`].
//! - A [`Conversion`] takes points from one system to another.

mod conversion;
mod datum;
mod placement;
mod prj;
mod projection;
mod system;

pub use conversion::Conversion;
pub use datum::Datum;
pub use placement::{Extent, Placement, Point};
pub use projection::{Projection, Unit};
pub use system::{CoordinateSystem, Definition, Kind};

#[derive(Clone, Default)]
pub struct Georeference {
    pub placement: Option<Placement>,
    pub system: CoordinateSystem,
}
