//! Running the schedule, several jobs at once, until an input fails or the budget ends.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Duration;

use super::bisect::Bracket;
use super::climb::Timed;
use super::distribution::Distribution;
use super::generated::{Generated, Next};
use super::identity::Identity;
use super::job::{Inputs, Job, Settings};
use super::pool::{Group, MAX_POOLED_BYTES, Pooled};
use super::quota::Quota;
use super::reference::{Measures, ReferencePolicy};
use super::schedule::{Drawn, Period, Schedule, Stage, nominal_cost};
use super::tally::{Counted, Tally};
use super::timer::Timer;
use crate::judge::{Failure, Fault, Input, Outcome, ReferenceCost, Trial, Verdict};
use puzzlewise_shape::Size;

/// With a budget of cases, a result is used only this many jobs later. What the search knows at
/// each job then does not depend on which jobs happened to finish first.
const LAG: usize = 16;

/// A generator is used up after this many inputs in a row that were seen before, or are too large.
fn max_unwanted(quota: Quota) -> usize {
    quota.cases.map_or(2000, |cases| cases.max(100))
}

/// Inputs that the reference was spared are kept, up to this many and this long, to be tried again.
const MAX_SPARED: usize = 1000;
const MAX_SPARED_BYTES: usize = 4000;

pub enum Progress {
    Run(Job),
    Generate(u64),
    Wait,
    Found(Input, Box<Failure>, Option<Distribution>),
    Fault(Box<Fault>),
    NothingFound,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Provenance {
    Given,
    Example,
    Drawn(Stage),
    Generated,
    /// It ran before without the reference.
    Spared,
}

/// A job whose result has not yet been used.
struct Record {
    origin: Provenance,
    hash: u64,
    tokens: usize,
    measures: Measures,
    /// Whether it ran with no other job beside it, and the reference had its full time.
    is_thorough: bool,
    distribution: Option<(Distribution, usize)>,
    result: Option<(Counted, ReferenceCost)>,
    cpu_time: Duration,
    /// A small input that passed.
    for_pool: Option<(Pooled, Group)>,
    bracket: Option<Bracket>,
}

pub struct Explorer<'a> {
    inputs: Inputs<'a>,
    pub identity: Identity<'a>,
    pub schedule: Option<Schedule<'a>>,
    pub generated: Option<Generated>,
    pub reference: ReferencePolicy,
    /// Where time-outs are set aside, it learns which inputs would only be more of them.
    program_speed: ReferencePolicy,
    ignores_time_from: Option<usize>,
    pub tally: Tally,
    quota: Quota,
    seed: u64,
    is_repeatable: bool,
    /// Once a failure is known, only smaller ones with this verdict are wanted.
    wanted: Option<Verdict>,
    first: VecDeque<(Provenance, Input)>,
    /// For the hash of each input handed out, whether the reference was asked.
    seen: HashMap<u64, bool>,
    spared: Vec<Input>,
    next_index: usize,
    records: BTreeMap<usize, Record>,
    running: usize,
    /// Failures and faults. No new job starts while there is one.
    suspects: BTreeMap<usize, (Input, Outcome)>,
}

impl<'a> Explorer<'a> {
    pub fn new(inputs: Inputs<'a>, settings: Settings, timer: Timer) -> Self {
        let quota = Quota::growing(&settings);
        let examples = inputs.problem().into_iter().flat_map(|problem| &problem.examples);
        let examples = examples.map(|input| (Provenance::Example, input.clone().into()));
        Self {
            inputs,
            identity: Identity::new(inputs, &settings),
            schedule: inputs.problem().map(|problem| Schedule::new(problem, &settings, timer)),
            generated: matches!(inputs, Inputs::Generated)
                .then(|| Generated::new(settings.seed, None, max_unwanted(quota))),
            program_speed: ReferencePolicy::new(&settings),
            ignores_time_from: settings.ignores_time_from,
            reference: ReferencePolicy::new(&settings),
            tally: Tally::default(),
            quota,
            seed: settings.seed,
            is_repeatable: quota.deadline.is_none(),
            wanted: None,
            first: (settings.given.into_iter().map(|input| (Provenance::Given, input)))
                .chain(examples)
                .collect(),
            seen: HashMap::new(),
            spared: Vec::new(),
            next_index: 0,
            records: BTreeMap::new(),
            running: 0,
            suspects: BTreeMap::new(),
        }
    }

    /// Starts again with a new tally, for a failure like `verdict` on an input smaller than `size`.
    pub fn look_below(&mut self, size: Size, verdict: Verdict, quota: Quota) {
        self.seed = self.seed.wrapping_add(1);
        if self.is_repeatable {
            // How far these had got depends on how many jobs were running at the failure.
            self.schedule.iter_mut().for_each(|schedule| schedule.restart(self.seed));
            self.reference.restart_probes();
        }
        self.schedule.iter_mut().for_each(|schedule| schedule.keep_below(size));
        self.generated.iter_mut().for_each(|generated| {
            *generated = Generated::new(self.seed, Some(size), max_unwanted(quota))
        });
        self.first.clear();
        self.spared.clear();
        (self.wanted, self.quota, self.tally) = (Some(verdict), quota, Tally::default());
    }

    /// The part of the budget that is used. It may pass 1.
    pub fn progress(&self, now: Duration) -> f64 {
        self.quota.progress(now, self.planned())
    }

    /// Cases run, if every job whose result is not yet used turns out to be one.
    fn planned(&self) -> usize {
        self.tally.cases + self.records.len()
    }

    pub fn next(&mut self, now: Duration) -> Progress {
        let must_be_alone = |record: &Record| record.is_thorough && record.result.is_none();
        if self.running > 0
            && (!self.suspects.is_empty() || self.records.values().any(must_be_alone))
        {
            return Progress::Wait;
        }
        if let Some(progress) = self.examine_suspect(now) {
            return progress;
        }
        if self.is_repeatable && !self.use_results_before(self.next_index.saturating_sub(LAG)) {
            return Progress::Wait;
        }
        loop {
            match self.next_case(now) {
                Some(progress) => return progress,
                None if self.running > 0 => return Progress::Wait,
                None if self.records.is_empty() => return Progress::NothingFound,
                // Skipped inputs among these leave room for more.
                None => _ = self.use_results_before(self.next_index),
            }
        }
    }

    fn next_case(&mut self, now: Duration) -> Option<Progress> {
        let has_cases_left = self.quota.cases.is_none_or(|cases| self.planned() < cases);
        while let Some((origin, input)) = self.first.pop_front() {
            if (input.answer.is_some() || !self.seen.contains_key(&self.identity.hash(&input)))
                && (origin == Provenance::Given || has_cases_left)
            {
                return Some(self.start(origin, input, None, now));
            }
        }
        let jobs = [self.next_index, self.records.len()];
        let owed_turns = self.schedule.as_ref().map_or(0, Schedule::owed_turns);
        let (period, deadline) = self.quota.period(now, &self.tally, jobs, owed_turns)?;
        let measures = |input: &Input| input.measures(self.inputs.shape());
        // An input that went uncompared is worth another run once the reference can answer it.
        let is_new = |input: &Input| match self.seen.get(&self.identity.hash(input)) {
            Some(false) => !self.reference.seems_too_hard(&measures(input)),
            known => known.is_none(),
        };
        if let Some(generated) = &mut self.generated {
            return match (period != Period::Closing || self.next_index == 0)
                .then(|| generated.next(is_new))?
            {
                Next::Input(input) => Some(self.start(Provenance::Generated, input, None, now)),
                Next::Generate(seed) => Some(Progress::Generate(seed)),
                Next::Wait => Some(Progress::Wait),
                Next::UsedUp => None,
            };
        }
        let is_wanted = |stage, input: &Input| {
            let may_be_slow = self.ignores_time_from.is_some() && stage != Stage::Enumeration;
            is_new(input) && !(may_be_slow && self.program_speed.seems_too_hard(&measures(input)))
        };
        let schedule = self.schedule.as_mut()?;
        let mut next = schedule.next(period, deadline, is_wanted);
        if next.is_none() && period == Period::Closing && self.is_repeatable {
            next = schedule.next(Period::Late, deadline, is_wanted);
        }
        if let Some(Drawn { stage, input, distribution, bracket }) = next {
            let progress = self.start(Provenance::Drawn(stage), input, distribution, now);
            self.records.entry(self.next_index - 1).and_modify(|record| record.bracket = bracket);
            return Some(progress);
        }
        // A shape with few inputs leaves time for those that only seemed too hard.
        let has_budget = period != Period::Closing || self.is_repeatable;
        let place = self.spared.iter().position(|input| has_budget && is_new(input))?;
        let input = self.spared.remove(place);
        Some(self.start(Provenance::Spared, input, None, now))
    }

    fn start(
        &mut self,
        origin: Provenance,
        input: Input,
        distribution: Option<(Distribution, usize)>,
        now: Duration,
    ) -> Progress {
        let (index, hash, measures) =
            (self.next_index, self.identity.hash(&input), input.measures(self.inputs.shape()));
        let is_thorough = matches!(origin, Provenance::Given | Provenance::Example);
        let reference_limit = match is_thorough {
            true => Some(self.reference.full_limit),
            false => self.reference.limit(&measures, input.text.len()),
        };
        if let (Provenance::Drawn(stage), Some(schedule), true) =
            (origin, &mut self.schedule, self.is_repeatable)
        {
            schedule.charge(stage, nominal_cost(&input));
        }
        let tokens = Size::of(&input.text).tokens;
        let record = Record {
            origin,
            hash,
            tokens,
            measures,
            is_thorough,
            distribution,
            result: None,
            cpu_time: Duration::ZERO,
            for_pool: None,
            bracket: None,
        };
        self.records.insert(index, record);
        self.seen.insert(hash, reference_limit.is_some());
        if reference_limit.is_none()
            && self.spared.len() < MAX_SPARED
            && input.text.len() <= MAX_SPARED_BYTES
        {
            self.spared.push(input.clone());
        }
        self.next_index += 1;
        self.running += 1;
        Progress::Run(Job { input, reference_limit, index, started: now })
    }

    pub fn report(&mut self, mut job: Job, trial: Trial, now: Duration) {
        self.running -= 1;
        let Some(record) = self.records.get_mut(&job.index) else { return };
        let is_set_aside = self
            .ignores_time_from
            .is_some_and(|bytes| job.input.text.len() >= bytes)
            && matches!(&trial.outcome, Outcome::Failed(failure) if failure.verdict == Verdict::TimeLimit);
        record.result = Some((
            if is_set_aside { Counted::Slow } else { Counted::of(&trial.outcome) },
            trial.reference_cost,
        ));
        record.cpu_time = trial.usage.cpu_time;
        if matches!(trial.outcome, Outcome::TooSlow | Outcome::TooDeep) {
            self.quota.allow_for_examining(now);
        }
        if trial.has_passed() && job.input.text.len() <= MAX_POOLED_BYTES {
            record.for_pool = job.input.data.take().zip(trial.answer).map(|(data, answer)| {
                (Pooled { data, answer: answer.hash }, Group::new(answer.kind, &job.input.text))
            });
        }
        if let (Provenance::Drawn(stage), Some(schedule), false) =
            (record.origin, &mut self.schedule, self.is_repeatable)
        {
            schedule.charge(stage, now.saturating_sub(job.started));
        }
        let suspect = match (trial.outcome, self.wanted) {
            _ if is_set_aside => None,
            (Outcome::DoesNotFit(parameter), _) => {
                self.tally.small_parameter.get_or_insert(parameter);
                None
            }
            (Outcome::Failed(failure), Some(wanted)) if failure.verdict != wanted => None,
            (outcome @ Outcome::Failed(_), _) | (outcome @ Outcome::Fault(_), None) => {
                Some(outcome)
            }
            (Outcome::NotAllowed, _) if record.origin == Provenance::Given => {
                let fault = Fault::new("the reference does not allow an input that you gave");
                Some(Outcome::Fault(fault.on(&job.input.text).into()))
            }
            _ => None,
        };
        match suspect {
            Some(outcome) => _ = self.suspects.insert(job.index, (job.input, outcome)),
            None if !self.is_repeatable => self.use_result(job.index),
            None => {}
        }
    }

    /// Ends the exploration with the best suspect, or runs it again to make sure. No job is running.
    fn examine_suspect(&mut self, now: Duration) -> Option<Progress> {
        let rank = |(&index, (input, outcome)): (&usize, &(Input, Outcome))| match outcome {
            Outcome::Failed(failure) if !self.is_repeatable => {
                (Some((failure.verdict, Size::of(&input.text))), index)
            }
            _ => (None, index),
        };
        let (_, index) = self.suspects.iter().map(rank).min()?;
        let (input, outcome) = self.suspects.remove(&index)?;
        let record = self.records.get_mut(&index)?;
        // A time-out may come from the other jobs, and a reference that gave no answer might not allow the input.
        let is_doubtful =
            |failure: &Failure| failure.verdict == Verdict::TimeLimit || failure.expected.is_none();
        match outcome {
            Outcome::Failed(failure) if is_doubtful(&failure) && !record.is_thorough => {
                (record.is_thorough, record.result, self.running) = (true, None, 1);
                let reference_limit = Some(self.reference.full_limit);
                Some(Progress::Run(Job { input, reference_limit, index, started: now }))
            }
            Outcome::Failed(failure) => {
                let distribution = record.distribution.take().map(|(distribution, _)| distribution);
                self.discard_after(index);
                Some(Progress::Found(input, failure, distribution))
            }
            Outcome::Fault(fault) => Some(Progress::Fault(fault)),
            _ => None,
        }
    }

    /// Later jobs count for nothing: with a budget of cases, they might not have started.
    fn discard_after(&mut self, index: usize) {
        self.suspects.clear();
        for record in self.records.split_off(&(index + 1)).into_values() {
            self.seen.remove(&record.hash);
        }
        self.use_results_before(index + 1);
    }

    /// Uses results in order, and tells whether all before `end` were there.
    fn use_results_before(&mut self, end: usize) -> bool {
        while let Some((&index, record)) = self.records.range(..end).next() {
            if record.result.is_none() {
                return false;
            }
            self.use_result(index);
        }
        true
    }

    fn use_result(&mut self, index: usize) {
        let Some(record @ Record { result: Some((counted, cost)), .. }) =
            self.records.remove(&index)
        else {
            return;
        };
        let Record {
            origin,
            hash,
            tokens,
            measures,
            distribution,
            cpu_time,
            for_pool,
            bracket,
            ..
        } = record;
        self.tally.add(counted, hash, tokens);
        let has_ended_well = matches!(counted, Counted::Passed { .. } | Counted::Uncompared);
        let is_set_aside = matches!(counted, Counted::Slow | Counted::TooDeep);
        if self.ignores_time_from.is_some() && (has_ended_well || is_set_aside) {
            let speed = match has_ended_well {
                true => ReferenceCost::Answered(Duration::ZERO),
                false => ReferenceCost::TooHard,
            };
            self.program_speed.learn(measures.clone(), speed);
        }
        self.reference.learn(measures, cost);
        let Some(schedule) = self.schedule.as_mut().filter(|_| has_ended_well) else { return };
        match (for_pool, bracket) {
            // So many inputs that are nearly the same would crowd out the others.
            (Some((input, _)), Some(bracket)) => schedule.bisector.learn(bracket, input.answer),
            (Some((input, group)), None) => schedule.pool.add(input, group),
            (None, _) => {}
        }
        // No time may steer a budget of cases. Where time-outs are set aside, none are wanted.
        if !self.is_repeatable
            && self.ignores_time_from.is_none()
            && let Provenance::Drawn(Stage::Medium | Stage::Climbing | Stage::ScalingUp) = origin
            && let Some((Distribution::Template(template), values)) = distribution
        {
            let run = Timed { template: *template, values, time: cpu_time };
            schedule.climber.learn(run);
        }
    }
}
