//! Changing values as little as can be, so that they meet their conditions.
//!
//! This is local search, and it may fail. Its callers then draw again, and only `rules` decides.

mod cells;
mod conform;
mod list;
mod paths;
mod search;
mod single;
mod summaries;

pub use conform::conform;
pub use list::ListFit;
pub use paths::{join_graph, open_maze};
pub use single::SingleFit;
