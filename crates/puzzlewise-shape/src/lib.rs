//! Shapes: a notation for the lines of an input. This crate knows no puzzle.
//!
//! - A [`Shape`] is parsed from text, and says which inputs are valid.
//! - [`Data`] is one valid input, in the structure of its shape. With its text it is a [`Case`].
//! - A [`Problem`] is a shape with its examples and [`Family`]s: all that a test needs for inputs.
//! - A shape's [`Watch`] stops long work on it.
//!
//! Each folder uses only those above it:
//!
//! | Folder | Job |
//! |---|---|
//! | `syntax` | Text to a shape |
//! | `data` | An input, and writing it as text or as arguments |
//! | `rules` | Which data is valid. Nothing else decides that |
//! | `lookahead` | Whether the rest of an input can still be valid. It only saves time |
//! | `generate` | Drawing, enumerating, mutating and repairing data |
//! | `read` | Text to data |
//! | `shrink` | Failing data to smaller data |

mod data;
mod generate;
mod lookahead;
mod problem;
mod read;
mod rules;
mod shrink;
mod syntax;
mod test_cases;
mod variables;
mod watch;

pub use data::{Argument, ArgumentRole, Case, Data, Size, Value, grid_text, line_text};
pub use generate::{
    BUCKET_COUNTS, CAPPED_NOTE, Dictionary, Enumeration, Family, Random, Recipe, Style, Template,
};
pub use problem::{BuiltIn, Problem};
pub use read::{Fields, arguments_in};
pub use rules::MAX_VALUES;
pub use shrink::Shrinker;
pub use syntax::{AnswerOrder, AnswerRules, NOT_READ, Shape, Slip};
pub use test_cases::names_test_cases;
pub use variables::Variable;
pub use watch::Watch;

#[cfg(test)]
mod tests;
