//! Why a test may show neither that a solution is right nor that it is wrong.

use puzzlewise_code::build::Code;
use puzzlewise_shape::{NOT_READ, Shape, Slip};
use puzzlewise_text::{Advice, Mention, counted};

use super::checker::BuiltChecker;
use super::{Origin, Runner, Session, Stop, Test};
use crate::report::{Conclusion, Doubt, Report};

const OWN_REFERENCE: &str = "The solution is its own reference, so its answers were not checked. No input \
    made it crash or run out of time. To check its answers, give a different reference.";

const NOT_UNIQUE: &str = "The shape says that the answer is not unique, so the answers were not checked. No input \
    made the solution crash or run out of time. To check its answers, give a checker.";

const NO_REFERENCE: &str = "There is no reference, so the answers to generated inputs were not checked. None made the \
    solution crash or run out of time. To check its answers, give a slow but sure solution as {}.";

const MAX_SLIPS_SHOWN: usize = 3;

fn describe_slips(slips: &[Slip]) -> String {
    let sentence = |Slip { line, note }: &Slip| {
        let help = note.help.as_ref().map(ToString::to_string).unwrap_or_default();
        format!("In line {line} of the shape, {}: {help}.", note.message)
    };
    Vec::from_iter(slips.iter().take(MAX_SLIPS_SHOWN).map(sentence)).join(" ")
}

fn describe_unread(shape: &Shape) -> String {
    let rules = Vec::from_iter(shape.unread.iter().map(|rule| format!("“{rule}”"))).join("; ");
    format!("The shape leaves out what was not read in the statement: {rules}.")
}

/// Lays doubt on `result` where the shape may not be the problem's.
pub(super) fn weigh_shape(shape: &Shape, result: &mut Result<Report, Stop>) {
    let inconclusive = |reason: String| {
        Some(Doubt { conclusion: Conclusion::Inconclusive, reason: reason.into() })
    };
    let is_incomplete = !shape.unread.is_empty();
    match result {
        Ok(report) if !shape.slips.is_empty() => {
            report.doubt = inconclusive(describe_slips(&shape.slips))
        }
        Ok(report) if is_incomplete => match &report.counterexample {
            Some(found) if found.input.origin.is_none() => {
                report.doubt = inconclusive(format!(
                    "{} Check the input below against that. If it keeps those rules, the failure is real. \
                     To be sure next time, state them in the shape, and remove its lines `{NOT_READ}`.",
                    describe_unread(shape)
                ))
            }
            Some(_) => {}
            None => {
                report.is_complete = false;
                report.notes.push(describe_unread(shape).into())
            }
        },
        Err(Stop::Fault(fault)) if !shape.slips.is_empty() => {
            fault.message = format!(
                "{}\nWith the shape as it is: {}",
                describe_slips(&shape.slips),
                fault.message
            )
        }
        Err(Stop::Fault(fault)) if is_incomplete && fault.input.is_some() => {
            fault.message = format!(
                "{} The input below may break that.\nOtherwise: {}",
                describe_unread(shape),
                fault.message
            )
        }
        _ => {}
    }
}

impl<R: Runner> Session<'_, R> {
    /// Says so if nothing failed, but nothing could judge the answers either.
    pub(super) fn note_unchecked(&self, report: &mut Report) {
        let samples =
            self.test.settings.given.iter().filter(|input| input.answer.is_some()).count();
        if self.ignores_answers() {
            let judged = if self.is_not_unique() { 0 } else { samples.min(report.cases) };
            (report.compared, report.is_complete) = (judged, false);
        }
        let reason = match () {
            _ if report.counterexample.is_some() => return,
            _ if self.ignores_answers() && self.is_not_unique() => NOT_UNIQUE.into(),
            _ if self.ignores_answers() => {
                let passed = (samples > 0)
                    .then(|| format!("It is right on {}. ", counted(samples, "sample")));
                Advice::from(passed.unwrap_or_default())
                    .then(Advice::new(NO_REFERENCE, [Mention::Option("reference")]))
            }
            _ if self.test.is_own_reference()
                && self.checker.as_ref().is_none_or(BuiltChecker::needs_answer) =>
            {
                OWN_REFERENCE.into()
            }
            _ => return,
        };
        report.doubt = Some(Doubt { conclusion: Conclusion::Unchecked, reason });
    }
}

impl Test {
    fn is_own_reference(&self) -> bool {
        let is_asked = !matches!(self.origin, Origin::OnlyGiven)
            || self.settings.given.iter().any(|input| input.answer.is_none());
        is_asked
            && match (&self.solution, &self.reference) {
                (Code::Source(own), Some(Code::Source(other))) => {
                    own.text.trim() == other.text.trim()
                }
                (Code::Command(own), Some(Code::Command(other))) => own == other,
                (Code::Source(file), Some(Code::Command(words)))
                | (Code::Command(words), Some(Code::Source(file))) => {
                    matches!(&words[..], [_, script] if file.path == *script)
                }
                _ => false,
            }
    }
}
