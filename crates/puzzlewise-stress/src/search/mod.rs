//! The search as policy alone: it runs nothing, and its timer only cuts its own work short.
//!
//! It explores until an input fails. It then repeats the failure, shrinks it, and explores again
//! among smaller inputs, since shrinking ends where no single step helps. Last, it repeats the
//! smallest failure once more. A time-out is slow to repeat, so it is only made smaller.

mod bisect;
mod climb;
mod conclusion;
mod distribution;
mod explore;
mod generated;
mod identity;
mod job;
mod pool;
mod quota;
mod reference;
mod schedule;
mod tally;
mod time_out;
mod timer;

use std::time::Duration;

use crate::judge::{Failure, Fault, Input, Outcome, ReferenceCost, Trial, Usage, Verdict};
use crate::report::Counterexample;
use crate::report::hints::Circumstances;
pub use conclusion::no_input_in_time;
use distribution::Distribution;
use explore::{Explorer, Progress};
pub use job::{Activity, Budget, Inputs, Job, Settings, Step};
use puzzlewise_shape::{Case, Shrinker, Size};
use quota::Quota;
use tally::Tally;
use time_out::TimeOutShrinker;
pub use timer::{Clock, Timer};

/// How often a failure must repeat, before and after shrinking, not to be called flaky.
const REPEATS: usize = 4;

/// After shrinking, a smaller failure is looked for in this many more cases.
const SECOND_LOOK: usize = 150;

/// A failure of more tokens is hard to follow by hand. That look is then longer, for up to half the time.
const HANDY_TOKENS: usize = 20;
const LONG_LOOK_FACTOR: usize = 8;

/// Repeating, a second look and the survey may each take the time budget divided by this.
const MINOR_SHARE: u32 = 5;

/// With a budget of cases, shrinking gets this many runs more than that.
const SHRINKING_RUNS: usize = 1000;

/// A run on a long input counts as one more for every so many bytes.
const BYTES_A_RUN: usize = 50_000;

/// A run in which either program used up its time counts as this many.
const RUNS_A_TIME_OUT: usize = 25;

/// Finding the first smaller time-out may take so many time limits, even if the budget is less.
const DOUBLING_LIMITS: u32 = 4;

/// How many simple inputs are tried, to learn whether a program ever passes.
const SURVEY: usize = 12;

pub struct Search<'a> {
    inputs: Inputs<'a>,
    budget: Budget,
    pub timer: Timer,
    time_limit: Duration,
    circumstances: Circumstances,
    explorer: Explorer<'a>,
    phase: Phase<'a>,
    phase_started: Duration,
    /// Outside an exploration, only one job runs at a time.
    is_job_out: bool,
    worst: Usage,
    found: Option<Found>,
    fault: Option<Box<Fault>>,
}

enum Phase<'a> {
    Exploring,
    /// `is_last` after shrinking.
    Repeating {
        done: usize,
        is_last: bool,
    },
    /// An input without a shape has no shrinker.
    Shrinking(Option<Box<Shrinker<'a>>>),
    ShrinkingTimeOut(Box<TimeOutShrinker<'a>>),
    /// The inputs still to try.
    Surveying(Vec<Case>),
    Done,
}

/// A failure, as it is being refined.
struct Found {
    best: Counterexample,
    /// The first failure. The reference had its full time to refuse this one.
    first: (Input, Box<Failure>),
    /// Of the first exploration.
    tally: Tally,
    time: Duration,
    runs: usize,
    has_passed: bool,
    is_cut_short: bool,
}

impl Found {
    /// For making it smaller, which may take the budget, or `least` if that is more.
    fn time_left(&self, budget: Budget, least: Duration, now: Duration) -> Option<Duration> {
        Some((self.time + budget.time()?.max(least)).saturating_sub(now))
    }
}

impl<'a> Phase<'a> {
    fn shrinking(inputs: Inputs<'a>, input: &Input) -> Self {
        let shrinker =
            |(shape, data)| Shrinker::new(shape, Case { data, text: input.text.clone() }).into();
        Self::Shrinking(inputs.shape().zip(input.data.clone()).map(shrinker))
    }
}

impl<'a> Search<'a> {
    pub fn new(inputs: Inputs<'a>, settings: Settings, timer: Timer) -> Self {
        Self {
            inputs,
            budget: settings.budget,
            time_limit: settings.time_limit,
            circumstances: settings.circumstances,
            explorer: Explorer::new(inputs, settings, timer.clone()),
            timer,
            phase: Phase::Exploring,
            phase_started: Duration::ZERO,
            is_job_out: false,
            worst: Usage::default(),
            found: None,
            fault: None,
        }
    }

    /// `now` is the time since the search began. Several jobs may be out at once.
    pub fn next(&mut self, now: Duration) -> Step {
        let shape = self.inputs.shape();
        loop {
            let now = now.max(self.timer.elapsed());
            let (is_late, is_overdue) = (self.is_out_of_budget(now), self.is_phase_overdue(now));
            let input = match (&mut self.phase, &mut self.found) {
                _ if self.is_job_out => return Step::Wait,
                (Phase::Exploring, _) => match self.explorer.next(now) {
                    Progress::Run(job) => return Step::Run(job),
                    Progress::Generate(seed) => return Step::Generate(seed),
                    Progress::Wait => return Step::Wait,
                    Progress::Found(input, failure, distribution) => {
                        self.keep(input, failure, distribution, now);
                        continue;
                    }
                    Progress::Fault(fault) => {
                        (self.fault, self.phase) = (Some(fault), Phase::Done);
                        continue;
                    }
                    Progress::NothingFound => None,
                },
                (Phase::Done, _) | (_, None) => return Step::Done,
                (Phase::Repeating { done, .. }, Some(found)) => {
                    let is_enough =
                        *done == REPEATS || (*done > 0 && is_overdue) || found.best.is_flaky;
                    (!is_enough).then(|| found.best.input.clone())
                }
                (Phase::Shrinking(shrinker), Some(found)) => {
                    let limit = found.time_left(self.budget, Duration::ZERO, now);
                    let candidate;
                    (candidate, found.is_cut_short) = match shrinker.as_mut().zip(shape) {
                        Some((shrinker, shape)) if !is_late => {
                            self.timer.within(limit, shape, || shrinker.next_candidate())
                        }
                        shrinker => (None, shrinker.is_some()),
                    };
                    candidate.map(Input::from)
                }
                (Phase::ShrinkingTimeOut(shrinker), Some(found)) => {
                    let is_late = is_late
                        && (shrinker.has_shrunk()
                            || now >= found.time + DOUBLING_LIMITS * self.time_limit);
                    let limits = if shrinker.has_shrunk() { 0 } else { DOUBLING_LIMITS };
                    let limit = found.time_left(self.budget, limits * self.time_limit, now);
                    let (candidate, is_cut_short) =
                        self.timer
                            .within(limit, &shrinker.problem.shape, || shrinker.next_candidate());
                    found.is_cut_short = is_cut_short || (is_late && candidate.is_some());
                    found.best.growth = shrinker.growth();
                    candidate.filter(|_| !is_late).map(Input::from)
                }
                (Phase::Surveying(cases), Some(found)) => {
                    // A survey that was cut short proves nothing.
                    found.has_passed |= is_overdue && cases.len() > SURVEY / 2;
                    cases.pop().filter(|_| !found.has_passed && !is_overdue).map(Input::from)
                }
            };
            match input {
                Some(input) => return Step::Run(self.lone_job(input, now)),
                None => self.end_phase(now.max(self.timer.elapsed())),
            }
        }
    }

    /// The generator's output for a seed that [`Step::Generate`] gave.
    pub fn supply(&mut self, seed: u64, text: String) {
        if let Some(generated) = &mut self.explorer.generated {
            generated.supply(seed, text);
        }
    }

    pub fn report(&mut self, job: Job, trial: Trial, now: Duration) {
        self.worst.cpu_time = self.worst.cpu_time.max(trial.usage.cpu_time);
        self.worst.peak_memory = self.worst.peak_memory.max(trial.usage.peak_memory);
        let (Some(found), true) = (&mut self.found, std::mem::take(&mut self.is_job_out)) else {
            return self.explorer.report(job, trial, now);
        };
        found.has_passed |= trial.has_passed();
        let has_timed_out = trial.reference_cost == ReferenceCost::TooHard
            || matches!(&trial.outcome, Outcome::Failed(failure) if failure.verdict == Verdict::TimeLimit);
        found.runs +=
            if has_timed_out { RUNS_A_TIME_OUT } else { 1 } + job.input.text.len() / BYTES_A_RUN;
        match (&mut self.phase, trial.outcome) {
            (Phase::Shrinking(Some(shrinker)), Outcome::Failed(failure))
                if failure.verdict == found.best.failure.verdict =>
            {
                shrinker.report(true);
                (found.best.input, found.best.failure) = (job.input, failure);
            }
            // A reference that breaks on a smaller input only rules that input out.
            (Phase::Shrinking(Some(shrinker)), _) => shrinker.report(false),
            (Phase::ShrinkingTimeOut(shrinker), Outcome::Failed(failure))
                if failure.verdict == Verdict::TimeLimit =>
            {
                shrinker.report_time_out(&job.input);
                (found.best.input, found.best.failure) = (job.input, failure);
            }
            (Phase::ShrinkingTimeOut(shrinker), Outcome::Passed { .. } | Outcome::Uncompared) => {
                shrinker.report_time(&job.input, trial.usage.cpu_time)
            }
            (Phase::Repeating { done, .. }, outcome) => {
                *done += 1;
                match outcome {
                    Outcome::Passed { .. } => found.best.is_flaky = true,
                    Outcome::Uncompared => {
                        found.best.is_flaky = found.best.failure.verdict != Verdict::WrongAnswer
                    }
                    Outcome::NotAllowed => {
                        (found.best.input, found.best.failure) = found.first.clone()
                    }
                    // The reference may answer now, since the input is smaller.
                    Outcome::Failed(failure)
                        if failure.verdict == found.best.failure.verdict
                            && found.best.failure.expected.is_none() =>
                    {
                        found.best.failure = failure
                    }
                    Outcome::Failed(_)
                    | Outcome::Fault(_)
                    | Outcome::DoesNotFit(_)
                    | Outcome::TooDeep
                    | Outcome::TooSlow => {}
                }
            }
            _ => {}
        }
    }

    pub fn activity(&self, now: Duration) -> Activity {
        match &self.found {
            Some(found) => Activity::Shrinking { tokens: Size::of(&found.best.input.text).tokens },
            None => Activity::Searching {
                cases: self.explorer.tally.cases,
                progress: self.explorer.progress(now).min(1.0),
            },
        }
    }

    /// Takes over a failure that an exploration found.
    fn keep(
        &mut self,
        input: Input,
        failure: Box<Failure>,
        distribution: Option<Distribution>,
        now: Duration,
    ) {
        let next = match &mut self.found {
            Some(found) => {
                found.runs += self.explorer.tally.cases;
                (found.best.input, found.best.failure) = (input.clone(), failure);
                Phase::shrinking(self.inputs, &input)
            }
            None => {
                let (tally, verdict) = (self.explorer.tally.clone(), failure.verdict);
                self.found = Some(Found {
                    best: Counterexample::new(input.clone(), failure.clone()),
                    first: (input.clone(), failure),
                    // Without a shape there is no survey, and so no telling that it never passes.
                    has_passed: tally.passed > 0 || self.inputs.problem().is_none(),
                    tally,
                    time: now,
                    runs: 0,
                    is_cut_short: false,
                });
                match (verdict, self.inputs.problem().zip(input.data)) {
                    (Verdict::TimeLimit, Some((problem, data))) => {
                        let case = Case { data, text: input.text };
                        Phase::ShrinkingTimeOut(
                            TimeOutShrinker::new(problem, case, distribution).into(),
                        )
                    }
                    (Verdict::TimeLimit, None) => Phase::Shrinking(None),
                    _ => Phase::Repeating { done: 0, is_last: false },
                }
            }
        };
        (self.phase, self.phase_started) = (next, now);
    }

    fn end_phase(&mut self, now: Duration) {
        let is_late = self.is_out_of_budget(now);
        let Some(found) = &mut self.found else { return self.phase = Phase::Done };
        self.phase_started = now;
        self.phase = match self.phase {
            Phase::Repeating { .. } if found.best.is_flaky => Phase::Done,
            Phase::Repeating { is_last: false, .. } => {
                Phase::shrinking(self.inputs, &found.best.input)
            }
            Phase::Shrinking(_) if !is_late => {
                // A generator's inputs cannot be shrunk, so all of the budget goes to smaller ones.
                let mut quota = Quota::fixed(self.budget);
                if !matches!(self.inputs, Inputs::Generated) {
                    let is_handy = Size::of(&found.best.input.text).tokens <= HANDY_TOKENS;
                    let (share, factor) =
                        if is_handy { (MINOR_SHARE, 1) } else { (2, LONG_LOOK_FACTOR) };
                    let end = |time: Duration| (now + time / share).min(found.time + time);
                    // With a budget of cases, runs on large inputs would have no limit in time.
                    let factor = self.budget.time().map_or(1, |_| factor);
                    (quota.deadline, quota.cases) =
                        (self.budget.time().map(end), Some(factor * SECOND_LOOK));
                }
                self.explorer.look_below(
                    Size::of(&found.best.input.text),
                    found.best.failure.verdict,
                    quota,
                );
                Phase::Exploring
            }
            // A time-out has had its run on its own.
            _ if found.best.failure.verdict == Verdict::TimeLimit => Phase::Done,
            Phase::Shrinking(_) | Phase::Exploring => Phase::Repeating { done: 0, is_last: true },
            Phase::Repeating { .. } if !found.has_passed => {
                let survey = self.inputs.problem().map(|problem| {
                    let limit = self.budget.for_minor_job();
                    self.timer.within(limit, &problem.shape, || problem.simple_cases(SURVEY))
                });
                let (cases, is_cut_short) = survey.unwrap_or_default();
                // A survey that was cut short proves nothing.
                found.has_passed |= is_cut_short && cases.len() < SURVEY / 2;
                Phase::Surveying(cases)
            }
            _ => Phase::Done,
        };
    }

    fn lone_job(&mut self, input: Input, now: Duration) -> Job {
        let reference = &self.explorer.reference;
        // A crash needs no answer. A slow reference is then asked only if it has refused inputs.
        let needs_no_reference = self
            .found
            .as_ref()
            .is_some_and(|found| found.best.failure.expected.is_none() && found.tally.skipped == 0);
        let reference_limit = match self.phase {
            Phase::Repeating { done: 0, .. } => Some(reference.full_limit),
            Phase::Repeating { .. } | Phase::Shrinking(_) if needs_no_reference => None,
            Phase::ShrinkingTimeOut(_)
                if reference.seems_too_hard(&input.measures(self.inputs.shape())) =>
            {
                None
            }
            _ => Some(reference.patience(input.text.len())),
        };
        self.is_job_out = true;
        Job { input, reference_limit, index: 0, started: now }
    }

    /// Whether the budget for refining a failure is used up.
    fn is_out_of_budget(&self, now: Duration) -> bool {
        self.found.as_ref().is_some_and(|found| match self.budget {
            Budget::Time(time) => now >= found.time + time,
            Budget::Cases(cases) => found.runs >= cases.saturating_add(SHRINKING_RUNS),
        })
    }

    fn is_phase_overdue(&self, now: Duration) -> bool {
        matches!(self.budget, Budget::Time(time) if now >= self.phase_started + time / MINOR_SHARE)
    }
}

#[cfg(test)]
mod tests;
