//! What the page asks of the tester.

use std::sync::Arc;
use std::time::Duration;

use puzzlewise_catalog::OptionValues;
use puzzlewise_code::build::{self, SourceFile};
use puzzlewise_code::languages::{JavaScript, Python, TypeScript};
use puzzlewise_shape::Problem;
use puzzlewise_stress::{
    self as stress, Budget, Checker, CheckerKind, Comparison, Input, Origin, Settings, Timer,
};
use puzzlewise_text::Diagnostic;
use serde::{Deserialize, Serialize};

use super::clock::PageClock;
use super::statement;
use crate::message::Message;

const BUDGET: Budget = Budget::Time(Duration::from_secs(5));

/// Most mistakes show within so many. On a slow computer, Python needs seconds for them.
const SMALL_INPUTS: usize = 600;

/// Of a sample input.
const SAMPLE_VALUES: usize = 14;
const MAX_SAMPLE_CHARACTERS: usize = 2000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Test {
    problem: Task,
    solution: Code,
    /// Which function to call, where several could be meant.
    function: Option<String>,
    tolerance: Option<f64>,
    ignores_case: Option<bool>,
    /// For a problem of one's own, whose reference otherwise fixes the format.
    adapts: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Task {
    /// A shape narrows its inputs.
    Puzzle { puzzle: String, options: OptionValues, narrowed: Option<String> },
    /// Without a shape, the statement gives one.
    Own {
        statement: String,
        #[cfg_attr(test, ts(optional))]
        shape: Option<String>,
        #[cfg_attr(test, ts(optional))]
        reference: Option<Code>,
        #[cfg_attr(test, ts(optional))]
        checker: Option<Code>,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Code {
    language: Language,
    source: String,
}

/// Those for which the page has a worker.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    JavaScript,
    TypeScript,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Starter {
    puzzle: String,
    language: Language,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SampleRequest {
    shape: String,
    seed: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sample {
    text: String,
    notes: Vec<Message>,
}

impl Language {
    pub fn of(source: &SourceFile) -> Option<Self> {
        let is_it = |language: &Self| language.rules().name() == source.language.name();
        [Self::Python, Self::JavaScript, Self::TypeScript].into_iter().find(is_it)
    }

    fn rules(self) -> &'static dyn build::Language {
        match self {
            Self::Python => &Python,
            Self::JavaScript => &JavaScript,
            Self::TypeScript => &TypeScript,
        }
    }
}

impl Code {
    fn named(self, name: &str) -> build::Code {
        let (name, path, language) = (format!("the {name}"), name.into(), self.language.rules());
        build::Code::Source(SourceFile { name, path, text: self.source, language })
    }
}

impl Test {
    pub fn open(self) -> Result<stress::Test, Message> {
        let (solution, mut given) = (self.solution.named("solution"), Vec::new());
        let (problem, reference, checker) = match self.problem {
            Task::Puzzle { puzzle, options, narrowed } => {
                let problem =
                    puzzlewise_catalog::find(&puzzle)?.problem_with(narrowed.as_deref(), options);
                let shape = narrowed.unwrap_or_default();
                (
                    problem
                        .and_then(checked)
                        .map_err(|error| in_line("“Inputs”", &shape, error))?,
                    None,
                    None,
                )
            }
            Task::Own { statement, shape, reference, checker } => {
                let (shape, statement) =
                    statement::with_shape(&statement, shape, &solution, self.function.as_deref())?;
                let problem =
                    own_problem(&shape).map_err(|error| in_line("the shape", &shape, error))?;
                if let Some(statement) = statement {
                    given = Input::of_statement(&statement, &problem)?;
                }
                (problem, reference, checker)
            }
        };
        let ignores_case = self.ignores_case.unwrap_or_default();
        Ok(stress::Test {
            adapts: problem.built_in.is_some() || self.adapts == Some(true),
            reference: reference.map(|code| code.named("reference")),
            checker: checker.map(|code| Checker {
                kind: CheckerKind::Testlib,
                code: code.named("checker"),
                flags: Vec::new(),
            }),
            function: self.function,
            comparison: Comparison {
                ignores_case,
                tolerance: self.tolerance,
                ..Comparison::default()
            },
            ..stress::Test::new(
                Origin::Problem(problem.into()),
                solution,
                Settings { small_inputs: SMALL_INPUTS, given, ..Settings::new(BUDGET) },
            )
        })
    }
}

pub fn starter(Starter { puzzle, language }: Starter) -> Result<String, Message> {
    // JavaScript is TypeScript too.
    let template =
        language.rules().starter().or(Language::JavaScript.rules().starter()).unwrap_or_default();
    Ok(puzzlewise_catalog::find(&puzzle)?.starter(template, None)?)
}

pub fn sample(SampleRequest { shape, seed }: SampleRequest) -> Result<Sample, Message> {
    let problem = own_problem(&shape).map_err(|error| Message::at(&shape, error))?;
    let generate = || problem.generate(problem.named_family("small"), SAMPLE_VALUES, seed);
    let (generated, _) = timer().within(BUDGET.for_preparing(), &problem.shape, generate);
    let (whole, _) = generated.map_err(|error| Message::at(&shape, error))?;
    let notes = problem.shape.all_notes().map(|note| Message::at(&shape, note.clone()));
    let mut text = String::from_iter(whole.chars().take(MAX_SAMPLE_CHARACTERS));
    text.extend((text.len() < whole.len()).then_some('…'));
    Ok(Sample { text, notes: notes.collect() })
}

fn own_problem(shape: &str) -> Result<Problem, Diagnostic> {
    Problem::new(shape, None).and_then(checked)
}

/// For a message that is shown far from the shape, which is called `name` there.
fn in_line(name: &str, shape: &str, mut error: Diagnostic) -> Message {
    if let Some(before) = error.span.as_ref().and_then(|span| shape.get(..span.start)) {
        let line = before.split('\n').count();
        error.message = format!("in line {line} of {name}: {}", error.message);
    }
    Message::at(shape, error)
}

fn checked(problem: Problem) -> Result<Problem, Diagnostic> {
    timer().within(BUDGET.for_minor_job(), &problem.shape, || problem.check_has_input()).0?;
    Ok(problem)
}

fn timer() -> Timer {
    Timer::start(Arc::new(PageClock::default()))
}
