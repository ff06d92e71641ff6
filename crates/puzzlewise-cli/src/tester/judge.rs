//! Trying a real program on one input.

use std::time::Duration;

use anyhow::Result;

use super::program::{End, Program};
use super::reference::Answer;
use super::{Comparison, Failure, Judge, Outcome, Reference, Solver, Verdict};
use crate::shape::Shape;

/// Where right answers come from.
pub enum Oracle<'a> {
    BuiltIn(&'a dyn Solver),
    Reference(Reference),
}

pub struct ProgramJudge<'a> {
    pub program: Program,
    /// Given if the program takes the input's fields as JSON, and not its text.
    pub as_arguments: Option<&'a Shape>,
    pub limit: Duration,
    pub oracle: Oracle<'a>,
    pub comparison: Comparison,
}

impl Judge for ProgramJudge<'_> {
    fn judge(&self, input: &str) -> Result<Outcome> {
        let answer = match &self.oracle {
            Oracle::BuiltIn(solver) => solver.answer(input).map_or(Answer::NotAllowed, Answer::Is),
            Oracle::Reference(reference) => reference.answer(input)?,
        };
        let expected = match answer {
            Answer::Is(expected) => Some(expected),
            Answer::NotAllowed => return Ok(Outcome::Skipped),
            Answer::TooSlow => None,
        };
        let arguments = match self
            .as_arguments
            .map(|shape| shape.load(input).map(|data| shape.arguments(&data)))
        {
            Some(Err(_)) => return Ok(Outcome::Skipped),
            arguments => arguments.and_then(Result::ok),
        };
        let run = self.program.run(&[], arguments.as_deref().unwrap_or(input), self.limit)?;
        let ending = format!("The program {}.", run.end.describe());
        let (verdict, detail) = match (&run.end, &expected) {
            (End::Status(0), None) => return Ok(Outcome::Survived),
            (End::Status(0), Some(expected)) => {
                match self.comparison.objection(input, &run.output, expected)? {
                    None => return Ok(Outcome::Passed),
                    Some(objection) => (Verdict::WrongAnswer, objection),
                }
            }
            (End::Status(_) | End::Signal(_), _) => (Verdict::Crash, ending),
            (End::OutOfTime { .. }, _) => {
                (Verdict::TimeLimit, format!("{ending} The limit is {:?} of CPU time.", self.limit))
            }
            (End::TooMuchOutput, _) => (Verdict::OutputLimit, ending),
        };
        if let (None, Oracle::Reference(reference)) = (&expected, &self.oracle)
            && !reference.allows(input)?
        {
            return Ok(Outcome::Skipped);
        }
        Ok(Outcome::Failed(Failure {
            verdict,
            expected,
            got: run.output,
            errors: run.errors,
            detail,
        }))
    }
}
