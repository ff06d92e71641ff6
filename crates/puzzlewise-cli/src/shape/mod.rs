//! Shapes: a notation for the lines of an input. This module knows no puzzle.
//!
//! A valid input is held as [`Data`]. It is drawn by `build`, at random (`generate`) or in order
//! (`enumerate`); or it is loaded from text. Shrinking edits it freely, and `mend` then makes it
//! valid again.

mod build;
mod cursor;
mod data;
mod enumerate;
mod expression;
mod generate;
mod graph;
mod load;
mod mend;
mod parse;
mod random;
mod read;
mod scope;
mod shrink;
mod style;
mod syntax;
mod write;

pub use data::Size;
pub use enumerate::Enumeration;
pub use generate::{Family, Recipe};
pub use random::Random;
pub use read::Fields;
pub use scope::MAX_VALUES;
pub use syntax::Shape;
pub use write::{grid_text, line_text};

#[cfg(test)]
mod tests;
