//! The routes across a map, and the files and pictures that show results.

mod corridor;
pub mod gaps;
mod geographic;
mod gpx;
mod isochrones;
mod matrix;
pub mod picture;
mod relief;
mod route_file;
mod routes;

pub use corridor::Corridor;
pub use isochrones::Isochrones;
pub use matrix::Matrix;
pub use route_file::{RouteFile, write_routes_json};
pub use routes::{Route, Routes};
