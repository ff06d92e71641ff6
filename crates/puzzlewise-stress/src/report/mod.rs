//! What a search found, and how much it showed.

mod growth;
pub mod hints;
mod summary;

use puzzlewise_shape::Size;
use puzzlewise_text::Advice;

use crate::judge::{Failure, Input, Usage};
pub use growth::{Growth, Timing};
pub use summary::{Conclusion, Summary};

#[derive(Debug, Default)]
pub struct Report {
    /// Inputs on which the program ran, before any shrinking.
    pub cases: usize,
    /// Those of them that were judged against an answer.
    pub compared: usize,
    /// Inputs that the reference did not allow, or that a function's types cannot hold.
    pub skipped: usize,
    /// Inputs on which the time or a small stack ran out, where that is no failure.
    pub set_aside: usize,
    /// The tokens of the largest input compared.
    pub largest: usize,
    /// Whether every valid input was compared.
    pub is_complete: bool,
    pub notes: Vec<Advice>,
    /// How the solution's own words were read, as in "`Alice` as `P`".
    pub reading: Option<String>,
    /// It takes the place of any other verdict.
    pub doubt: Option<Doubt>,
    /// The most that any run of the program took.
    pub worst: Usage,
    pub counterexample: Option<Counterexample>,
    pub compile_error: Option<CompileError>,
}

/// Why a test shows neither that a solution is right nor that it is wrong.
#[derive(Debug)]
pub struct Doubt {
    pub conclusion: Conclusion,
    /// With what to change.
    pub reason: Advice,
}

#[derive(Debug)]
pub struct CompileError {
    /// What the compiler said.
    pub messages: String,
    pub hint: Option<Advice>,
}

#[derive(Debug)]
pub struct Counterexample {
    pub input: Input,
    /// For a function, its call as the user would write it.
    pub call: Option<String>,
    /// And its arguments as LeetCode's test box takes them.
    pub test_box: Option<String>,
    /// The test case of the input that gets another answer alone, as an input of its own.
    pub alone: Option<String>,
    pub failure: Box<Failure>,
    /// Before shrinking.
    pub first_size: Size,
    /// Whether the same input also passed.
    pub is_flaky: bool,
    /// How the program ended, or where its output is wrong. It may be empty.
    pub detail: String,
    pub hint: Option<Advice>,
    /// For a time-out, the times on smaller inputs of its kind.
    pub growth: Option<Growth>,
}

impl Counterexample {
    pub(crate) fn new(input: Input, failure: Box<Failure>) -> Self {
        let first_size = Size::of(&input.text);
        Self {
            input,
            call: None,
            test_box: None,
            alone: None,
            failure,
            first_size,
            is_flaky: false,
            detail: String::new(),
            hint: None,
            growth: None,
        }
    }
}

impl Report {
    pub fn conclusion(&self) -> Conclusion {
        match (&self.compile_error, &self.doubt, &self.counterexample) {
            (Some(_), ..) => Conclusion::CompileError,
            (_, Some(doubt), _) => doubt.conclusion,
            (.., Some(found)) => Conclusion::Failed(found.failure.verdict),
            _ => Conclusion::Passed,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.conclusion() == Conclusion::Passed
    }
}
