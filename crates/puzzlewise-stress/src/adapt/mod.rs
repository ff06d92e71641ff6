//! Running code as it was published: from a tutorial, or for another judge.
//!
//! A [`Harness`] is how an input is given to a program, and how its answer is taken from its output.
//! [`candidates`] lists those that a source suggests, and a [`Chooser`] tries them on simple inputs.
//!
//! Adapting must never hide a wrong answer. So a function is called only in place of a driver that
//! ignores the input, never a helper; fields keep their order; and the problem's own words keep
//! their meaning.

mod candidates;
mod causes;
mod chooser;
mod extractor;
mod harness;
mod sentence;
mod words;

pub use candidates::{Candidate, candidates};
pub use causes::{cause_in_source, cause_of, cause_of_compile_error};
pub use chooser::{Choice, Chooser, Probe};
pub use harness::{Harness, InputMode};

#[cfg(test)]
mod tests;
