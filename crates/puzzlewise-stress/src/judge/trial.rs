//! What the runs on one input mean.

use std::time::Duration;

use super::answer_kind::AnswerDigest;
use super::compare::Comparison;
use super::run::{self, End, Output, Run};
use puzzlewise_code::build::Symptom;
use puzzlewise_code::call::Refusal;
use puzzlewise_text::{Advice, Diagnostic};
use serde::Serialize;

/// The exit status with which a reference says that an input is not allowed.
pub const NOT_ALLOWED: i32 = 43;

/// From the most telling to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    WrongAnswer,
    Crash,
    MemoryLimit,
    OutputLimit,
    TimeLimit,
}

/// What the reference, or the built-in solver, gave for an input.
#[derive(Debug, Clone)]
pub enum Expected {
    Answer {
        output: Output,
        cpu_time: Duration,
    },
    NotAllowed,
    /// The reference ran out of time, stack or memory.
    TooHard,
    NotAsked,
}

/// A fault that is not the tested program's. It ends the test without a verdict.
#[derive(Debug, Clone, Default)]
pub struct Fault {
    pub message: String,
    pub help: Option<Advice>,
    pub input: Option<String>,
    /// The standard error of whichever program is at fault.
    pub errors: String,
}

#[derive(Debug, Clone)]
pub struct Failure {
    pub verdict: Verdict,
    /// `None` if the reference gave no answer.
    pub expected: Option<String>,
    pub got: String,
    pub errors: String,
    pub end: End,
    /// Where the output differs, or what the checker said.
    pub objection: String,
    /// Whether it printed the right answer before it failed in another way.
    pub is_output_right: bool,
}

#[derive(Debug, Clone)]
pub enum Outcome {
    NotAllowed,
    /// The input does not fit a function's parameter, which this names.
    DoesNotFit(String),
    /// The program filled a stack that is far smaller than a judge's.
    TooDeep,
    /// The program ran out of time where it runs slower than on a judge.
    TooSlow,
    /// `is_blank` if neither the program nor the reference printed anything.
    Passed {
        is_blank: bool,
    },
    /// The program ended well, but there was no answer to compare with.
    Uncompared,
    Failed(Box<Failure>),
    Fault(Box<Fault>),
}

/// How an input went for the reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReferenceCost {
    Answered(Duration),
    TooHard,
    Unknown,
}

/// What came of one job.
#[derive(Debug, Clone)]
pub struct Trial {
    pub outcome: Outcome,
    pub reference_cost: ReferenceCost,
    pub usage: Usage,
    /// Of the right answer, if there is one.
    pub answer: Option<AnswerDigest>,
}

/// What the tested program took.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu_time: Duration,
    /// In bytes, or 0 if it is not known.
    pub peak_memory: u64,
}

impl Expected {
    pub fn answer(text: String) -> Self {
        Self::Answer { output: text.into(), cpu_time: Duration::ZERO }
    }

    /// What a run of the reference on `input` means.
    pub fn from_run(run: Run, input: &str) -> Result<Self, Fault> {
        let has_dead_thread = run::shows(&run.errors, Symptom::DeadThread);
        let how = match run.end {
            End::Status(0) if !has_dead_thread => {
                return Ok(Self::Answer { output: run.output, cpu_time: run.cpu_time });
            }
            End::Status(NOT_ALLOWED) => return Ok(Self::NotAllowed),
            End::OutOfCpuTime
            | End::OutOfWallTime
            | End::FullStack
            | End::Signal { name: "SIGKILL", .. } => {
                return Ok(Self::TooHard);
            }
            _ if run::shows_exhaustion(&run.errors) => return Ok(Self::TooHard),
            End::Status(0) => "had an uncaught error in a thread".into(),
            end => end.describe(),
        };
        let message = format!("the reference is at fault: it {how}");
        Err(Fault { errors: run.errors, ..Fault::new(message).on(input) })
    }

    pub fn output(&self) -> Option<&Output> {
        if let Self::Answer { output, .. } = self { Some(output) } else { None }
    }
}

impl Trial {
    /// The program need not be run on an input that the reference does not allow.
    pub fn not_allowed() -> Self {
        Self::without_run(Outcome::NotAllowed)
    }

    pub fn fault(fault: Fault) -> Self {
        Self::without_run(Outcome::Fault(fault.into()))
    }

    pub fn refused(refusal: Refusal) -> Self {
        match refusal {
            Refusal::DoesNotFit(parameter) => Self::without_run(Outcome::DoesNotFit(parameter)),
            Refusal::Impossible(cause) => Self::fault(cause.into()),
        }
    }

    pub fn without_run(outcome: Outcome) -> Self {
        Self {
            outcome,
            reference_cost: ReferenceCost::Unknown,
            usage: Usage::default(),
            answer: None,
        }
    }

    pub fn compared(expected: Expected, run: Run, comparison: &Comparison) -> Self {
        let objection =
            expected.output().and_then(|right| comparison.objection(&run.output, right));
        let is_judged = expected.output().is_some();
        Self::of_run(expected, run, objection, is_judged)
    }

    /// The output was judged, with or without an answer. `objection` is given if it is wrong.
    pub fn judged(expected: Expected, run: Run, objection: Option<String>) -> Self {
        Self::of_run(expected, run, objection, true)
    }

    fn of_run(expected: Expected, run: Run, objection: Option<String>, is_judged: bool) -> Self {
        let (expected, reference_cost) = match expected {
            Expected::Answer { output, cpu_time } => {
                (Some(output), ReferenceCost::Answered(cpu_time))
            }
            Expected::NotAllowed => return Self::not_allowed(),
            Expected::TooHard => (None, ReferenceCost::TooHard),
            Expected::NotAsked => (None, ReferenceCost::Unknown),
        };
        let usage = Usage { cpu_time: run.cpu_time, peak_memory: run.peak_memory };
        let answer = expected.as_ref().or(is_judged.then_some(&run.output));
        let answer = answer.map(|answer| AnswerDigest::of(&answer.printed()));
        let ended_well = |outcome| Self { outcome, reference_cost, usage, answer };
        let is_output_blank = run.output.text.trim().is_empty();
        let verdict = match (run.end, &objection) {
            (End::Status(0), _) if !is_judged => return ended_well(Outcome::Uncompared),
            (End::Status(0), None) => {
                let is_blank =
                    is_output_blank && expected.is_none_or(|it| it.text.trim().is_empty());
                return ended_well(Outcome::Passed { is_blank });
            }
            (End::Status(0), ..) => Verdict::WrongAnswer,
            (End::Status(_) | End::Signal { .. } | End::FullStack, ..) => Verdict::Crash,
            (End::OutOfCpuTime | End::OutOfWallTime, ..) => Verdict::TimeLimit,
            (End::OutOfMemory, ..) => Verdict::MemoryLimit,
            (End::TooMuchOutput, ..) => Verdict::OutputLimit,
        };
        let is_output_right = is_judged && objection.is_none() && !is_output_blank;
        let objection = objection.unwrap_or_default();
        let (got, expected) = run.output.shown_beside(expected);
        let failure = Failure {
            verdict,
            expected,
            got,
            errors: run.errors,
            end: run.end,
            objection,
            is_output_right,
        };
        Self { outcome: Outcome::Failed(failure.into()), reference_cost, usage, answer }
    }

    pub fn has_passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed { .. })
    }
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn help(self, help: impl Into<Advice>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn on(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self { help: error.help, ..Self::new(error.message) }
    }
}

#[test]
fn a_reference_is_at_fault_unless_the_input_is_too_hard_for_it() {
    let segfault = End::Signal { number: 11, name: "SIGSEGV" };
    for (end, errors, input, is_too_hard) in [
        (End::Status(1), "RecursionError: maximum recursion depth exceeded", "4 2", true),
        (End::Status(0), "Exception in thread Thread-1:\nRecursionError", "5000", true),
        (End::Status(0), "Exception in thread Thread-1:\nIndexError", "5000", false),
        (End::Status(0), "Exception ignored in thread started by: f\nRecursionError", "5000", true),
        (End::Status(1), "RangeError: Maximum call stack size exceeded", "5000", true),
        (End::Status(1), "AssertionError", "5000", false),
        (End::FullStack, "", "5000", true),
        (segfault, "", "5000", false),
        (segfault, "", "5", false),
    ] {
        let run = Run { end, errors: errors.into(), ..Run::printing("") };
        let expected = Expected::from_run(run, input);
        assert_eq!(matches!(expected, Ok(Expected::TooHard)), is_too_hard, "{errors}");
        assert_eq!(expected.is_err(), !is_too_hard, "{errors}");
    }
}
