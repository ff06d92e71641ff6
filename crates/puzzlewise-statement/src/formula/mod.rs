//! Formulas: chains of comparisons between expressions.

mod expression;
mod lexer;
mod parser;

pub use expression::{Expr, Id};
pub use lexer::{Name, Token, number_word, tokens};
pub use parser::{expressions, relations};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Relation {
    pub sides: [Expr; 2],
    pub comparison: Comparison,
}

impl Relation {
    pub fn new(left: Expr, comparison: Comparison, right: Expr) -> Self {
        Self { sides: [left, right], comparison }
    }

    pub fn variables(&self) -> Vec<Id> {
        self.sides.iter().flat_map(Expr::variables).collect()
    }

    pub fn has(&self, is_wanted: &dyn Fn(&Expr) -> bool) -> bool {
        self.sides.iter().any(|side| side.has(is_wanted))
    }
}
