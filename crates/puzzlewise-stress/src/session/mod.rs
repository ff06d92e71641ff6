//! One whole test: building its programs, adapting the solution, searching, and explaining a failure.

mod adapting;
mod alone;
mod blame;
mod building;
mod checker;
mod diagnosis;
mod doubts;
mod judging;
mod limits;
mod operations;
mod passes;
mod precision;
mod reference;
mod runner;
mod sanitizing;
mod state;
mod workers;

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use puzzlewise_code::build::{BuildOptions, Code};
use puzzlewise_code::call::Role;
use puzzlewise_shape::{AnswerOrder, Problem, Shape};

use crate::adapt::Harness;
use crate::judge::{Comparison, Input, Precision};
use crate::report::Report;
use crate::report::hints::Circumstances;
use crate::search::{Inputs, Search, Settings, Timer};
use building::NotBuilt;
use checker::BuiltChecker;
pub use checker::{Checker, CheckerKind};
use passes::Passes;
pub use runner::{Argument, Files, Launch, Runner, Start, Stop};

/// The sanitizers' checks make some library calls far slower, but not on an input shorter than this.
const SANITIZER_SLOWS_FROM: usize = 1000;

pub struct Test {
    pub origin: Origin,
    pub solution: Code,
    pub reference: Option<Code>,
    pub checker: Option<Checker>,
    /// The one to call.
    pub function: Option<String>,
    /// Whether to work out how the solution wants to be run.
    pub adapts: bool,
    pub comparison: Comparison,
    /// For the solution. The other programs get only its flags.
    pub build: BuildOptions,
    /// For a judge that wants files.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub settings: Settings,
}

/// Where the inputs come from, after those that are given.
pub enum Origin {
    Problem(Box<Problem>),
    /// Called as `generator SEED`.
    Generator(Code),
    OnlyGiven,
}

struct Session<'a, R: Runner> {
    test: &'a Test,
    runner: &'a R,
    /// The arguments of a typical input, if there is a shape.
    sample: Option<Vec<puzzlewise_shape::Argument>>,
    generator: Option<R::Program>,
    reference: Option<Subject<R>>,
    checker: Option<BuiltChecker<'a, R>>,
    /// Whether the solution is a class with operations.
    has_class: bool,
    /// Whether a sample has shown that what look like test cases depend on each other.
    are_cases_linked: AtomicBool,
    /// Set once a failure has shown that the reference prints too few digits.
    precision: OnceLock<Precision>,
    passes: Passes,
    needs: limits::Needs,
    call_counts: operations::CallCounts,
}

/// A program that answers inputs: the solution, or the reference.
struct Subject<R: Runner> {
    program: R::Program,
    /// The same with sanitizers, if its judge has them, or if there is no reference.
    sanitized: Option<R::Program>,
    harness: Harness,
}

impl Origin {
    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Problem(problem) = self { Some(problem) } else { None }
    }
}

impl Test {
    pub fn new(origin: Origin, solution: Code, settings: Settings) -> Self {
        let (comparison, build) = Default::default();
        Self {
            origin,
            solution,
            reference: None,
            checker: None,
            function: None,
            adapts: false,
            comparison,
            build,
            input_file: None,
            output_file: None,
            settings,
        }
    }

    pub async fn run(&self, runner: &impl Runner) -> Result<Report, Stop> {
        let mut result = self.run_session(runner).await;
        // Work that an interrupt cut short may have led to any result.
        if runner.clock().is_interrupted() {
            return Err(Stop::Interrupted);
        }
        if let Some(problem) = self.origin.problem() {
            doubts::weigh_shape(&problem.shape, &mut result);
        }
        result
    }

    async fn run_session(&self, runner: &impl Runner) -> Result<Report, Stop> {
        let session = Session::prepare(self, runner).await?;
        let built = match self.adapts && !session.has_class {
            true => session.adapt().await,
            false => {
                session.subject(Role::Solution, &self.solution).await.map(|it| (it, Vec::new()))
            }
        };
        let (mut solution, mut notes) = match built {
            Ok(built) => built,
            Err(NotBuilt::NotCompiled(messages)) => return session.compile_error(messages),
            Err(NotBuilt::Stopped(stop)) => return Err(stop),
        };
        notes.extend(session.allow_overflow(&mut solution).await?);
        let mut report = match session.failing_sample(&solution).await? {
            Some(report) => report,
            None => {
                session
                    .search(session.new_search(&solution, &self.settings.given), &solution)
                    .await?
            }
        };
        session.look_past_rounding(&mut report, &solution).await?;
        match report.counterexample {
            Some(_) if report.doubt.is_some() => {}
            Some(_) => session.diagnose(&mut report, &solution).await?,
            None => session.look_for_state(&mut report, &mut solution).await?,
        }
        session.note_forbidden(&mut report)?;
        report.notes.splice(..0, notes.into_iter().map(Into::into));
        report.reading = solution.harness.extractor.reading();
        session.note_unchecked(&mut report);
        Ok(report)
    }
}

impl<'a, R: Runner> Session<'a, R> {
    fn problem(&self) -> Option<&'a Problem> {
        self.test.origin.problem()
    }

    fn shape(&self) -> Option<&'a Shape> {
        self.problem().map(|problem| &problem.shape)
    }

    fn is_puzzle(&self) -> bool {
        self.problem().is_some_and(|problem| problem.built_in.is_some())
    }

    fn comparison(&self) -> Comparison {
        let ignores_case = self.is_puzzle() || self.test.comparison.ignores_case;
        let own = Comparison {
            ignores_case,
            has_operations: self.has_class,
            precision: self.precision.get().copied(),
            ..self.test.comparison
        };
        self.shape().map_or(own, |shape| own.or(&shape.answer))
    }

    /// Whether something gives right answers.
    fn has_oracle(&self) -> bool {
        self.test.reference.is_some()
            || self.is_puzzle()
            || matches!(self.test.origin, Origin::OnlyGiven)
    }

    fn is_not_unique(&self) -> bool {
        self.shape().is_some_and(|shape| shape.answer.is_not_unique)
    }

    /// Whether any output will do, since nothing can judge it.
    fn ignores_answers(&self) -> bool {
        self.test.checker.is_none() && (self.is_not_unique() || !self.has_oracle())
    }

    fn launch<'i>(&'i self, input: &'i str, limit: Duration) -> Launch<'i> {
        let files = Files {
            input: self.test.input_file.as_deref(),
            output: self.test.output_file.as_deref(),
        };
        Launch { files, ..Launch::cold(input, limit) }
    }

    /// The samples of an incomplete shape are tried alone, since shrinking one might break a rule.
    async fn failing_sample(&self, solution: &Subject<R>) -> Result<Option<Report>, Stop> {
        let samples = self.test.settings.given.iter().filter(|input| input.origin.is_some());
        let samples = Vec::from_iter(samples.cloned());
        if samples.is_empty() || self.shape().is_none_or(|shape| shape.unread.is_empty()) {
            return Ok(None);
        }
        let search = self.search_of(Inputs::OnlyGiven, solution, &samples);
        match self.search(search, solution).await {
            // The whole search meets a fault again, and may have more to go by.
            Err(Stop::Fault(_)) => Ok(None),
            report => Ok(Some(report?).filter(|report| report.counterexample.is_some())),
        }
    }

    fn new_search(&self, solution: &Subject<R>, given: &[Input]) -> Search<'a> {
        let inputs = match &self.test.origin {
            Origin::Problem(problem) => Inputs::Drawn(problem),
            Origin::Generator(_) => Inputs::Generated,
            Origin::OnlyGiven => Inputs::OnlyGiven,
        };
        self.search_of(inputs, solution, given)
    }

    fn search_of(&self, inputs: Inputs<'a>, solution: &Subject<R>, given: &[Input]) -> Search<'a> {
        let Test { settings, reference, build, .. } = self.test;
        let sources = reference.iter().chain([&self.test.solution]).filter_map(Code::source);
        let outlines = Vec::from_iter(sources.map(|source| source.outline()));
        let syntax = self.test.solution.source().map(|source| source.language.syntax());
        let settings = Settings {
            ignores_time_from: settings
                .ignores_time_from
                .or(build.sanitizers.map(|_| SANITIZER_SLOWS_FROM))
                // There, no size decides which time-outs are set aside, but `excuse_limit`.
                .or(R::IS_WEAKER_THAN_JUDGE.then_some(usize::MAX)),
            calls_function: solution.harness.call().is_some(),
            words: outlines.iter().flat_map(|outline| outline.quoted_words()).collect(),
            numbers: outlines.iter().flat_map(|outline| outline.quoted_numbers()).collect(),
            circumstances: Circumstances {
                has_big_integers: syntax.is_some_and(|syntax| syntax.has_big_integers()),
                has_checker: self.checker.is_some(),
                takes_any_order: self.comparison().order == AnswerOrder::AnyInside,
            },
            given: given.into(),
            ..*settings
        };
        Search::new(inputs, settings, Timer::start(self.runner.clock()))
    }
}

#[cfg(test)]
mod tests;
