//! Finding a small input on which a program fails. This module knows no puzzle.
//!
//! A [`Problem`] says what the inputs are, and a [`Judge`] tries one. `search` spends the budget on
//! inputs until one fails, and then shrinks it.

mod compare;
mod hints;
mod interrupt;
mod judge;
mod problem;
#[cfg_attr(not(unix), path = "process_elsewhere.rs")]
mod process;
mod program;
mod reference;
mod report;
mod schedule;
mod search;

use std::fmt;

use anyhow::Result;

pub use compare::Comparison;
pub use interrupt::{Interrupted, catch_interrupts};
pub use judge::{Oracle, ProgramJudge};
pub use problem::{Problem, Solver};
pub use program::{NotCompiled, Program, Workshop};
pub use reference::Reference;
pub use report::Report;
pub use search::{Finding, Settings, search};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    WrongAnswer,
    Crash,
    OutputLimit,
    TimeLimit,
    CompileError,
}

#[derive(Debug, Clone)]
pub struct Failure {
    pub verdict: Verdict,
    /// `None` if the reference was too slow to say.
    pub expected: Option<String>,
    pub got: String,
    /// What the program wrote to standard error.
    pub errors: String,
    /// How it ended, or what the checker said.
    pub detail: String,
}

#[derive(Debug)]
pub enum Outcome {
    /// The input is not allowed.
    Skipped,
    Passed,
    /// The program ended well, but there was no answer to compare with.
    Survived,
    Failed(Failure),
}

pub trait Judge: Sync {
    /// An error ends the whole test: it is no fault of the program.
    fn judge(&self, input: &str) -> Result<Outcome>;
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::OutputLimit => "output-limit",
            Self::TimeLimit => "time-limit",
            Self::CompileError => "compile-error",
        })
    }
}

impl Failure {
    pub fn new(verdict: Verdict, got: String) -> Self {
        Self { verdict, expected: None, got, errors: String::new(), detail: String::new() }
    }
}

#[cfg(test)]
mod tests;
