//! Trying the solution on one input.

use std::borrow::Cow;
use std::time::Duration;

use puzzlewise_code::call::{Refusal, take_call_time};

use super::blame::missing_here;
use super::checker::BuiltChecker;
use super::{Launch, Runner, Session, Start, Stop, Subject};
use crate::judge::{End, Expected, Input, Outcome, Output, Run, Trial};

/// What a caller may take to build the arguments, for each byte of them, and to write the result.
const READING_TIME: Duration = Duration::from_nanos(300);
const WRITING_TIME: Duration = Duration::from_secs(20);

/// A subject's run on one input, unless the input was refused.
struct Attempt<'a, R: Runner> {
    subject: &'a Subject<R>,
    limit: Duration,
    made: Result<(String, Run), Refusal>,
}

/// Where the right answer is from.
enum Oracle<'a, R: Runner> {
    Known(Expected),
    Reference(Attempt<'a, R>),
}

impl<R: Runner> Session<'_, R> {
    /// The reference is asked only if it has a limit.
    pub(super) async fn try_input(
        &self,
        input: &Input,
        reference_limit: Option<Duration>,
        solution: &Subject<R>,
    ) -> Result<Trial, Stop> {
        let limit = self.test.settings.time_limit;
        let (input, oracle) = &mut self.allowed(input, reference_limit).await?;
        let input = &**input;
        let mut attempt = None::<Attempt<'_, R>>;
        // Nobody is blamed on the word of a warm run.
        loop {
            let trial = match (oracle.expected(input), &mut attempt) {
                (Err(trial), _) => self.with_help(trial),
                (Ok(expected), Some(attempt)) => {
                    self.judge(input, expected, attempt.answer()).await?
                }
                (Ok(expected), none) => {
                    let attempt = none.insert(self.attempt(solution, input, limit).await?);
                    self.judge(input, expected, attempt.answer()).await?
                }
            };
            let mut was_warm = false;
            if matches!(trial.outcome, Outcome::Failed(_) | Outcome::Fault(_)) {
                let reference =
                    if let Oracle::Reference(it) = &mut *oracle { Some(it) } else { None };
                for attempt in attempt.iter_mut().chain(reference) {
                    was_warm |= self.confirm(attempt).await?;
                }
            }
            if !was_warm {
                if trial.has_passed() {
                    let own = || attempt.as_ref().filter(|_| !self.has_oracle())?.answer().ok();
                    if let Some(run) = own()
                        && let Some(failure) = self.compare_alone(input, run, solution).await?
                    {
                        return Ok(failure);
                    }
                    let right = || oracle.expected(input).ok()?.output().cloned();
                    self.passes.offer(input, || right().or_else(|| Some(own()?.output)));
                }
                let expected = oracle.expected(input).unwrap_or(Expected::NotAsked);
                return self
                    .excuse_limit(self.excuse_forbidden(trial, &expected), input, solution)
                    .await;
            }
        }
    }

    /// If it is found within `limit`.
    pub(super) async fn right_answer(
        &self,
        input: &Input,
        limit: Duration,
    ) -> Result<Option<Output>, Stop> {
        let (input, oracle) = self.allowed(input, Some(limit)).await?;
        let expected = oracle.expected(&input);
        Ok(expected.ok().and_then(|expected| expected.output().cloned()))
    }

    /// The input that the solution gets for `input`.
    pub(super) async fn as_allowed(&self, input: &Input) -> Result<Input, Stop> {
        let limit = self.reference_has_operations().then_some(self.test.settings.time_limit);
        Ok(self.allowed(input, limit).await?.0.into_owned())
    }

    /// `input` without the calls that the reference forbids, and where its answer is from.
    async fn allowed<'i>(
        &self,
        input: &'i Input,
        limit: Option<Duration>,
    ) -> Result<(Cow<'i, Input>, Oracle<'_, R>), Stop> {
        let mut input = Cow::Borrowed(input);
        loop {
            let oracle = self.ask(&input, limit).await?;
            let run = match &oracle {
                Oracle::Reference(attempt) if self.reference_has_operations() => {
                    attempt.answer().ok()
                }
                _ => None,
            };
            let run = run.filter(|run| run.end == End::Status(0));
            match run.and_then(|run| self.without_forbidden(&input, &run.output, &run.errors)) {
                Some(shorter) => input = Cow::Owned(shorter),
                None => return Ok((input, oracle)),
            }
        }
    }

    async fn ask<'a>(
        &'a self,
        input: &Input,
        limit: Option<Duration>,
    ) -> Result<Oracle<'a, R>, Stop> {
        let puzzle = self.problem().and_then(|problem| problem.built_in.as_ref());
        Ok(match (&input.answer, puzzle, self.reference.as_ref().zip(limit)) {
            (Some(answer), ..) => {
                Oracle::Known(Expected::Answer { output: answer.clone(), cpu_time: Duration::ZERO })
            }
            (_, Some(puzzle), _) => Oracle::Known(
                puzzle.answer(&input.text).map_or(Expected::NotAllowed, Expected::answer),
            ),
            (.., Some((reference, limit))) => {
                Oracle::Reference(self.attempt(reference, input, limit).await?)
            }
            _ => Oracle::Known(Expected::NotAsked),
        })
    }

    async fn attempt<'a>(
        &self,
        subject: &'a Subject<R>,
        input: &Input,
        limit: Duration,
    ) -> Result<Attempt<'a, R>, Stop> {
        let made = match subject.harness.standard_input(self.shape(), input) {
            Ok(text) => {
                let run = self
                    .run(subject, Launch { start: Start::MayBeWarm, ..self.launch(&text, limit) })
                    .await?;
                Ok((text.into(), run))
            }
            Err(refusal) => Err(refusal),
        };
        Ok(Attempt { subject, limit, made })
    }

    /// Repeats a warm run in a new process, and tells whether it was one.
    async fn confirm(&self, attempt: &mut Attempt<'_, R>) -> Result<bool, Stop> {
        let Ok((text, run @ Run { is_warm: true, .. })) = &mut attempt.made else {
            return Ok(false);
        };
        let launch = Launch { start: Start::Confirming(run), ..self.launch(text, attempt.limit) };
        *run = self.run(attempt.subject, launch).await?;
        Ok(true)
    }

    /// Of a function's run, only the call itself is held to the limit.
    pub(super) async fn run(&self, subject: &Subject<R>, launch: Launch<'_>) -> Result<Run, Stop> {
        let is_call = subject.harness.call().is_some();
        let limit = launch.limit
            + READING_TIME.mul_f64(if is_call { launch.input.len() as f64 } else { 0.0 });
        if let Some(run) = self.run_sanitized(subject, Launch { limit, ..launch }).await? {
            return Ok(run);
        }
        if !is_call {
            return self.runner.run(&subject.program, launch).await;
        }
        let call_time =
            |run: &Run| take_call_time(&mut run.errors.clone()).map(|time| time.min(run.cpu_time));
        let mut run = self.runner.run(&subject.program, Launch { limit, ..launch }).await?;
        if run.end == End::OutOfCpuTime && call_time(&run).is_some_and(|time| time <= launch.limit)
        {
            let again = Launch { limit: limit + WRITING_TIME, start: Start::Cold, ..launch };
            run = self.runner.run(&subject.program, again).await?;
        }
        if run.cpu_time > launch.limit
            && let Some(time) = call_time(&run)
        {
            run.cpu_time = time;
            run.end = if time > launch.limit { End::OutOfCpuTime } else { run.end };
        }
        Ok(run)
    }

    pub(super) async fn judge(
        &self,
        input: &Input,
        expected: Expected,
        answer: Result<Run, Refusal>,
    ) -> Result<Trial, Stop> {
        let run = match answer {
            Ok(run) => run,
            Err(refusal) => return Ok(Trial::refused(refusal)),
        };
        let has_ended_well = run.end == End::Status(0);
        if let Some(fault) = (!has_ended_well).then(|| missing_here(&run.errors)).flatten() {
            return Ok(Trial::fault(fault));
        }
        if has_ended_well
            && self.ignores_answers()
            && (self.is_not_unique() || expected.output().is_none())
        {
            return Ok(Trial::judged(expected, run, None));
        }
        // A checker has the last word on the output of a program that ends well.
        let can_judge =
            |checker: &&BuiltChecker<'_, R>| expected.output().is_some() || !checker.needs_answer();
        let Some(checker) =
            self.checker.as_ref().filter(|checker| has_ended_well && can_judge(checker))
        else {
            return Ok(Trial::compared(expected, run, &self.comparison()));
        };
        Ok(match self.objection(checker, input, &run.output, expected.output()).await? {
            Ok(objection) => Trial::judged(expected, run, objection),
            Err(fault) => Trial::fault(fault),
        })
    }
}

impl<R: Runner> Oracle<'_, R> {
    /// The error is a trial that ends before the solution runs.
    fn expected(&self, input: &Input) -> Result<Expected, Trial> {
        let expected = match self {
            Self::Known(expected) => expected.clone(),
            Self::Reference(attempt) => {
                let run = attempt.answer().map_err(Trial::refused)?;
                Expected::from_run(run, &input.text).map_err(Trial::fault)?
            }
        };
        if let Expected::NotAllowed = expected { Err(Trial::not_allowed()) } else { Ok(expected) }
    }
}

impl<R: Runner> Attempt<'_, R> {
    /// The run, with the answer alone as its output.
    fn answer(&self) -> Result<Run, Refusal> {
        let (_, run) = self.made.as_ref().map_err(Refusal::clone)?;
        self.subject.harness.read(run.clone())
    }
}
