//! Shapes: a notation for the lines of an input. This module knows no puzzle.

mod cursor;
mod expression;
mod parse;
mod read;
mod syntax;

pub use read::Fields;
pub use syntax::Shape;
