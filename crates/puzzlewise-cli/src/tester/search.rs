//! Searching for a failing input, making sure of it, and shrinking it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::interrupt::{self, Interrupted};
use super::schedule::{Order, Schedule};
use super::{Failure, Judge, Outcome, Problem, Verdict};
use crate::shape::Size;

/// How often a failure must repeat, before and after shrinking, not to be called flaky.
const REPEATS: usize = 4;

/// After shrinking, a smaller failure is looked for in this many more runs.
const SECOND_LOOK: usize = 150;

pub struct Settings {
    /// For the search. Shrinking may take as long again.
    pub budget: Duration,
    pub seed: u64,
    pub jobs: usize,
    /// An input to try before any other.
    pub first: Option<String>,
    pub progress: ProgressBar,
}

#[derive(Debug, Default)]
pub struct Finding {
    /// Inputs on which the program was run during the search.
    pub cases: usize,
    /// Those of them that had no answer to compare with.
    pub uncompared: usize,
    pub is_exhaustive: bool,
    pub counterexample: Option<Counterexample>,
}

#[derive(Debug)]
pub struct Counterexample {
    pub input: String,
    pub failure: Failure,
    /// Before shrinking.
    pub first_size: Size,
    pub is_flaky: bool,
    /// Whether shrinking ran out of time.
    pub is_cut_short: bool,
    /// Whether the search ended on the puzzle's first example.
    pub is_first_example: bool,
}

struct Search<'a> {
    problem: &'a Problem,
    judge: &'a dyn Judge,
    settings: &'a Settings,
    started: Instant,
    schedule: Mutex<Schedule<'a>>,
    /// Runs share this. One that must have the machine to itself takes it alone.
    machine: RwLock<()>,
    cases: AtomicUsize,
    uncompared: AtomicUsize,
    /// The workers stop when there are this many cases.
    most_cases: AtomicUsize,
}

pub fn search(problem: &Problem, judge: &dyn Judge, settings: &Settings) -> Result<Finding> {
    let search = Search {
        problem,
        judge,
        settings,
        started: Instant::now(),
        schedule: Schedule::new(problem, settings.seed, settings.budget).into(),
        machine: RwLock::default(),
        cases: 0.into(),
        uncompared: 0.into(),
        most_cases: usize::MAX.into(),
    };
    let found =
        search.try_given()?.map_or_else(|| search.explore(None), |found| Ok(Some(found)))?;
    let (cases, uncompared) = (search.cases.load(Relaxed), search.uncompared.load(Relaxed));
    ensure!(
        found.is_some() || cases > uncompared,
        "nothing was compared: the reference {}",
        if cases == 0 { "allowed no input" } else { "was too slow on every input" }
    );
    let is_exhaustive = found.is_none() && uncompared == 0 && search.schedule().is_complete();
    let counterexample = found.map(|found| search.refine(found)).transpose()?;
    Ok(Finding { cases, uncompared, is_exhaustive, counterexample })
}

impl<'a> Search<'a> {
    fn schedule(&self) -> MutexGuard<'_, Schedule<'a>> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The user's own input, and then the examples, one at a time.
    fn try_given(&self) -> Result<Option<Counterexample>> {
        let examples =
            self.problem.solver.as_ref().map(|solver| solver.examples()).unwrap_or_default();
        for input in self.settings.first.iter().chain(&examples) {
            let is_new = self.schedule().accept(input);
            if is_new && let Some(found) = self.try_case(input.clone(), None)? {
                let is_first_example =
                    self.settings.first.is_none() && examples.first() == Some(input);
                return Ok(Some(Counterexample { is_first_example, ..found }));
            }
            ensure!(
                self.cases.load(Relaxed) > 0,
                "the reference does not allow the input given with -i"
            );
        }
        Ok(None)
    }

    /// Runs the schedule until an input fails, with the verdict `wanted` if one is given.
    fn explore(&self, wanted: Option<Verdict>) -> Result<Option<Counterexample>> {
        let work = || {
            let outcome = self.work(wanted);
            if !matches!(outcome, Ok(None)) {
                self.most_cases.store(0, Relaxed);
            }
            outcome
        };
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.settings.jobs).map(|_| scope.spawn(work)).collect();
            let own = work();
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).collect()
        });
        let found = outcomes.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
        Ok(found.min_by_key(|found| (found.failure.verdict, found.first_size)))
    }

    fn work(&self, wanted: Option<Verdict>) -> Result<Option<Counterexample>> {
        while self.cases.load(Relaxed) < self.most_cases.load(Relaxed) {
            interrupt::check()?;
            let started = Instant::now();
            let Some((stage, order)) = self.schedule().next() else { break };
            let input = match order {
                Order::Ready(input) => Some(input),
                Order::Draw { family, values, mut random } => {
                    self.problem.draw(family, values, false, &mut random).ok()
                }
            };
            let input = input.filter(|input| self.schedule().accept(input));
            let was_run = input.is_some();
            if let Some(input) = input
                && let Some(found) = self.try_case(input, wanted)?
            {
                return Ok(Some(found));
            }
            self.schedule().charge(stage, started.elapsed(), was_run);
        }
        Ok(None)
    }

    fn try_case(&self, input: String, wanted: Option<Verdict>) -> Result<Option<Counterexample>> {
        let shared = self.machine.read();
        let mut outcome = self.judge.judge(&input)?;
        drop(shared);
        if wanted.is_none()
            && matches!(&outcome, Outcome::Failed(failure) if failure.verdict == Verdict::TimeLimit)
        {
            // Our other runs may have been the cause.
            let _alone = self.machine.write();
            if self.most_cases.load(Relaxed) == 0 {
                return Ok(None);
            }
            outcome = self.judge.judge(&input)?;
            if matches!(outcome, Outcome::Failed(_)) {
                self.most_cases.store(0, Relaxed);
            }
        }
        let cases =
            1 + self.cases.fetch_add(usize::from(!matches!(outcome, Outcome::Skipped)), Relaxed);
        self.uncompared.fetch_add(usize::from(matches!(outcome, Outcome::Survived)), Relaxed);
        if wanted.is_none() && !self.settings.progress.is_hidden() {
            self.settings.progress.set_message(format!("Searching: {cases} cases"));
            self.settings.progress.set_position(self.started.elapsed().as_millis() as u64);
        }
        Ok(match outcome {
            Outcome::Failed(failure) if wanted.is_none_or(|wanted| wanted == failure.verdict) => {
                Some(Counterexample {
                    first_size: Size::of(&input),
                    input,
                    failure,
                    is_flaky: false,
                    is_cut_short: false,
                    is_first_example: false,
                })
            }
            _ => None,
        })
    }

    fn refine(&self, mut found: Counterexample) -> Result<Counterexample> {
        if found.failure.verdict == Verdict::TimeLimit {
            return Ok(found);
        }
        let (started, budget) = (Instant::now(), self.settings.budget);
        let left = || budget.saturating_sub(started.elapsed());
        found.is_flaky = self.passes_sometimes(&found.input, budget / 5)?;
        while !found.is_flaky {
            self.shrink(&mut found, &|| left().is_zero())?;
            found.is_cut_short = left().is_zero();
            // Shrinking ends where no one step helps, which may be far from the smallest.
            self.schedule().look_below(Size::of(&found.input), left().min(budget / 5));
            self.most_cases.store(self.cases.load(Relaxed) + SECOND_LOOK, Relaxed);
            let Some(smaller) = self.explore(Some(found.failure.verdict))? else { break };
            (found.input, found.failure) = (smaller.input, smaller.failure);
        }
        found.is_flaky = found.is_flaky || self.passes_sometimes(&found.input, budget / 5)?;
        Ok(found)
    }

    /// Tries at least once, however short `budget` is.
    fn passes_sometimes(&self, input: &str, budget: Duration) -> Result<bool> {
        let started = Instant::now();
        for _ in (0..REPEATS).take_while(|&repeat| repeat == 0 || started.elapsed() < budget) {
            if matches!(self.judge.judge(input)?, Outcome::Passed) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shrink(
        &self,
        found: &mut Counterexample,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(), Interrupted> {
        let shape = &self.problem.shape;
        let Ok(data) = shape.load(&found.input) else { return Ok(()) };
        let mut still_fails = |input: &str| {
            self.settings
                .progress
                .set_message(format!("Shrinking: {} tokens", Size::of(input).tokens));
            // A reference that breaks on a smaller input only rules that input out.
            let Ok(Outcome::Failed(failure)) = self.judge.judge(input) else { return false };
            let is_alike = failure.verdict == found.failure.verdict;
            if is_alike {
                (found.input, found.failure) = (input.into(), failure);
            }
            is_alike
        };
        shape.shrink(data, &mut still_fails, &|| is_late() || interrupt::check().is_err());
        interrupt::check()
    }
}
