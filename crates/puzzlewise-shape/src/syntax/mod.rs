//! What a shape says, with every name resolved. `parse` makes it from text.

mod answer;
mod automaton;
mod condition;
mod decimal;
mod expression;
mod field;
mod grammar;
pub mod interval;
mod parse;
mod shape;

pub use answer::{AnswerOrder, AnswerRules};
pub use condition::*;
pub use decimal::Decimal;
pub use expression::*;
pub use field::*;
pub use grammar::Grammar;
pub use interval::{ANY, Interval};
pub use shape::*;
