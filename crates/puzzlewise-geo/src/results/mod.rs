//! The routes across a map, and the files and pictures that show results.

pub mod gaps;
pub mod picture;
mod route_file;
mod routes;

pub use route_file::{RouteFile, write_routes_json};
pub use routes::{Route, Routes};
