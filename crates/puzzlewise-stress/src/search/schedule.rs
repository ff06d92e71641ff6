//! Which input to try next. Each stage of the search has its share of the budget.

use std::time::Duration;

use super::bisect::{Bisector, Bracket};
use super::climb::{Climber, MEDIUM_VALUES};
use super::distribution::Distribution;
use super::job::{Budget, Settings};
use super::pool::Pool;
use super::timer::Timer;
use crate::judge::Input;
use puzzlewise_shape::Problem;
use puzzlewise_shape::{
    Case, Data, Dictionary, Enumeration, Family, MAX_VALUES, Random, Size, Template,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Every input, simplest first.
    Enumeration,
    /// Few values, and small ones. Even a slow reference can answer these.
    Cheap,
    /// Random inputs of every family, at growing sizes.
    Families,
    /// Values at the ends of their ranges.
    Boundaries,
    /// Inputs with a structure, at growing sizes.
    Templates,
    /// Earlier small inputs, changed a little.
    Mutations,
    /// Those with a word or a number that a program quotes.
    Quotes,
    /// Those with a number moved to where the answer changes.
    Bisection,
    /// New templates at a medium size.
    Medium,
    /// The slowest of those, changed a little.
    Climbing,
    /// The slowest, at larger and larger sizes.
    ScalingUp,
    Largest,
}

/// An input, and where it is from.
pub struct Drawn {
    pub stage: Stage,
    pub input: Input,
    /// With the values that were asked of it.
    pub distribution: Option<(Distribution, usize)>,
    /// The search that awaits its answer.
    pub bracket: Option<Bracket>,
}

impl Drawn {
    fn new(stage: Stage, case: Case) -> Self {
        Self { stage, input: case.into(), distribution: None, bracket: None }
    }
}

/// How much of the budget is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    /// Only cheap inputs, since one that is too hard for the reference may take much of the budget.
    Opening,
    /// Large inputs wait, since a wrong answer says more than a time-out.
    Early,
    Late,
    /// Only turns that a stage is owed are left.
    Closing,
}

const BOUNDARY_FAMILIES: [&str; 6] =
    ["maximum", "boundary", "high", "boundary", "magnitudes", "minimum"];
const CHEAP_FAMILIES: [&str; 4] = ["small", "tiny", "small", "medium"];
const LARGEST_FAMILIES: [&str; 3] = ["largest", "maximum", "longest"];

/// A stage is used up when it has drawn this many inputs in a row for nothing, and those had this
/// nominal cost: a few large ones, or hundreds of small ones.
const USED_UP_AFTER: (usize, Duration) = (4, Duration::from_millis(500));

/// Of so many turns of [`Stage::Quotes`], one is for a size. Larger sizes are left to the largest inputs.
const QUOTED_SIZE_EVERY: usize = 8;
const MAX_QUOTED_SIZE: i128 = 5000;

const TOO_SLOW: &str = "drawing an input that meets the shape's rules took too long";

/// A range of sizes, in values. Its top grows with each turn.
struct SizeBand {
    /// Out of 20 turns.
    frequency: usize,
    top: fn(turn: usize) -> usize,
}

const SIZE_BANDS: [SizeBand; 4] = [
    // Small enough to check by hand. Most mistakes show here.
    SizeBand { frequency: 7, top: |turn| (12 + turn / 2).min(24) },
    // Room for a few mistakes to meet, and still easy for a brute force.
    SizeBand { frequency: 9, top: |turn| (40 + turn).min(80) },
    // Past the sizes of small fixed arrays.
    SizeBand { frequency: 3, top: |turn| (60 + 4 * turn).min(500) },
    // Past recursion limits and block sizes. These are slow, so they are rare.
    SizeBand { frequency: 1, top: |turn| turn.saturating_mul(turn).min(20_000) },
];

struct Account {
    stage: Stage,
    /// Its part of the budget, relative to the other stages.
    share: u32,
    /// The turns that it gets however slow the program is.
    owed: usize,
    turns: usize,
    spent: Duration,
    /// The latest run of inputs that were not wanted, and their nominal cost.
    unwanted: (usize, Duration),
    is_used_up: bool,
}

pub struct Schedule<'a> {
    problem: &'a Problem,
    enumeration: Enumeration<'a>,
    families: Vec<Family>,
    random: Random,
    accounts: [Account; 12],
    dictionary: Dictionary,
    pub pool: Pool,
    pub climber: Climber,
    pub bisector: Bisector,
    /// Only inputs smaller than this are wanted.
    below: Option<Size>,
    /// How many tokens the simplest input has.
    fewest_tokens: usize,
    /// Why some input could not be drawn.
    pub first_error: Option<String>,
    budget: Budget,
    timer: Timer,
    /// How much longer inputs may be drawn after the deadline.
    overtime: Duration,
}

/// What a run on `case` is taken to cost where no clock may be used: about that of a compiled program.
pub fn nominal_cost(case: &Input) -> Duration {
    Duration::from_millis(1) + Duration::from_nanos(100 * case.text.len() as u64)
}

impl Stage {
    fn is_edit(self) -> bool {
        matches!(self, Self::Mutations | Self::Quotes | Self::Bisection)
    }

    fn is_large(self) -> bool {
        matches!(self, Self::Medium | Self::Climbing | Self::ScalingUp | Self::Largest)
    }
}

impl Account {
    fn new(stage: Stage, share: u32, owed: usize) -> Self {
        let (spent, unwanted) = (Duration::ZERO, (0, Duration::ZERO));
        Self { stage, share, owed, turns: 0, spent, unwanted, is_used_up: false }
    }
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem, settings: &Settings, timer: Timer) -> Self {
        let (shape, &Settings { budget, seed, ref words, ref numbers, .. }) =
            (&problem.shape, settings);
        let (simplest, _) = timer.within(budget.for_minor_job(), shape, || shape.simplest());
        let simplest = simplest.map(|data| shape.write(&data));
        Self {
            problem,
            enumeration: Enumeration::new(&problem.shape),
            families: problem.families(),
            random: Random::new(seed),
            accounts: [
                Account::new(Stage::Enumeration, 8, 1),
                Account::new(Stage::Cheap, 6, 0),
                Account::new(Stage::Families, 14, 1),
                Account::new(Stage::Boundaries, 4, 1),
                Account::new(Stage::Templates, 12, 0),
                Account::new(Stage::Mutations, 12, 0),
                Account::new(Stage::Quotes, 5, 0),
                Account::new(Stage::Bisection, 5, 0),
                Account::new(Stage::Medium, 18, 0),
                Account::new(Stage::Climbing, 8, 0),
                Account::new(Stage::ScalingUp, 12, 0),
                Account::new(Stage::Largest, 24, LARGEST_FAMILIES.len()),
            ],
            dictionary: Dictionary::new(&problem.shape, words, numbers),
            pool: Pool::default(),
            climber: Climber::default(),
            bisector: Bisector::default(),
            below: None,
            fewest_tokens: simplest.map_or(1, |text| Size::of(&text).tokens),
            first_error: None,
            budget,
            timer,
            overtime: budget.overtime().unwrap_or_default(),
        }
    }

    /// Starts again with another seed. Only the dictionary is kept.
    pub fn restart(&mut self, seed: u64) {
        let settings = Settings { seed, ..Settings::new(self.budget) };
        let earlier =
            std::mem::replace(self, Self::new(self.problem, &settings, self.timer.clone()));
        self.dictionary = earlier.dictionary;
    }

    /// From now on, gives only inputs smaller than `size`.
    pub fn keep_below(&mut self, size: Size) {
        let is_smallest = size.tokens <= self.fewest_tokens && size.length <= size.tokens;
        (self.below, self.overtime) = (Some(size), Duration::ZERO);
        for account in &mut self.accounts {
            account.is_used_up |= is_smallest || account.stage.is_large();
            account.owed = 0;
        }
    }

    /// Whether every valid input has been handed out.
    pub fn is_complete(&self) -> bool {
        self.enumeration.is_complete()
    }

    pub fn owed_turns(&self) -> usize {
        self.accounts.iter().map(|account| account.owed.saturating_sub(account.turns)).sum()
    }

    pub fn charge(&mut self, stage: Stage, cost: Duration) {
        self.accounts[stage as usize].spent += cost;
    }

    /// The next input that `is_new` accepts, if it is drawn before `deadline` or in the overtime.
    pub fn next(
        &mut self,
        period: Period,
        deadline: Option<Duration>,
        mut is_new: impl FnMut(Stage, &Input) -> bool,
    ) -> Option<Drawn> {
        loop {
            let stage = self.next_stage(period)?;
            let (timer, shape) = (self.timer.clone(), &self.problem.shape);
            let started = timer.elapsed();
            let in_time = deadline.map(|deadline| deadline.saturating_sub(started));
            let left = in_time.map(|in_time| in_time.saturating_add(self.overtime));
            if left == Some(Duration::ZERO) || timer.is_interrupted() {
                return None;
            }
            let limit = left.min(self.budget.for_one_draw());
            let (drawn, is_cut_short) = timer.within(limit, shape, || self.take_turn(stage));
            // No time may steer a budget of cases.
            let time = deadline.map_or(Duration::ZERO, |_| timer.elapsed().saturating_sub(started));
            self.overtime = left.unwrap_or_default().saturating_sub(time).min(self.overtime);
            let account = &mut self.accounts[stage as usize];
            if is_cut_short {
                self.first_error.get_or_insert_with(|| TOO_SLOW.into());
                account.is_used_up |= stage.is_large();
            }
            // An edit that cannot be repaired is common, and cheap.
            let tries = if stage.is_edit() { 500 } else { 10 };
            let cost = drawn.as_ref().map_or(USED_UP_AFTER.1 / tries, |it| nominal_cost(&it.input));
            let is_small =
                |case: &Input| self.below.is_none_or(|below| Size::of(&case.text) < below);
            if let Some(drawn) = drawn.filter(|it| is_small(&it.input) && is_new(stage, &it.input))
            {
                account.unwanted = (0, Duration::ZERO);
                return Some(drawn);
            }
            // Drawing costs much less than running, but no stage may spin for free.
            account.spent += time.max(cost / 8);
            account.unwanted = (account.unwanted.0 + 1, account.unwanted.1 + cost);
            // Enumeration must get past the inputs that other stages gave first, to be complete.
            let may_give_up = stage != Stage::Enumeration || self.below.is_some();
            account.is_used_up |= may_give_up
                && account.unwanted.0 >= USED_UP_AFTER.0
                && account.unwanted.1 >= USED_UP_AFTER.1;
        }
    }

    fn next_stage(&self, period: Period) -> Option<Stage> {
        // The step before has used up this stage's share, but the next is likely the last of all.
        if self.climber.is_near_time_out() && self.below.is_none() {
            return Some(Stage::ScalingUp);
        }
        let is_ready = |stage| match stage {
            Stage::Mutations | Stage::Bisection => !self.pool.is_empty(),
            Stage::Quotes => !self.pool.is_empty() && !self.dictionary.is_empty(),
            Stage::Climbing => self.climber.can_climb(),
            Stage::ScalingUp => self.climber.can_scale_up(),
            _ => true,
        };
        let open = self.accounts.iter().filter(|account| {
            !account.is_used_up
                && is_ready(account.stage)
                && (period != Period::Closing || account.turns < account.owed)
        });
        let must_wait = |stage: Stage| match period {
            Period::Opening => (
                stage.is_large(),
                !matches!(stage, Stage::Enumeration | Stage::Cheap | Stage::Mutations),
            ),
            _ => (stage.is_large() && period == Period::Early, false),
        };
        let neediest =
            open.min_by_key(|account| (must_wait(account.stage), account.spent / account.share));
        neediest.map(|account| account.stage).filter(|_| !self.is_complete())
    }

    fn take_turn(&mut self, stage: Stage) -> Option<Drawn> {
        let (turn, shape) = (self.accounts[stage as usize].turns, &self.problem.shape);
        self.accounts[stage as usize].turns += 1;
        let of_data = |data: Data| Drawn::new(stage, shape.case(data));
        let (distribution, values) = match stage {
            Stage::Enumeration => {
                let data = self.enumeration.next();
                self.accounts[stage as usize].is_used_up |= data.is_none();
                return data.map(of_data);
            }
            Stage::Mutations => {
                return shape
                    .mutate(&self.pool.pick(&mut self.random).data, &mut self.random)
                    .map(of_data);
            }
            Stage::Quotes if turn % QUOTED_SIZE_EVERY == QUOTED_SIZE_EVERY - 1 => {
                self.quoted_size()?
            }
            Stage::Quotes => {
                let (start, turn) =
                    (&self.pool.pick(&mut self.random).data, turn - turn / QUOTED_SIZE_EVERY);
                return shape.quoting(start, &self.dictionary, turn, &mut self.random).map(of_data);
            }
            Stage::Bisection => {
                let start = self.pool.pick(&mut self.random);
                let (data, bracket) = self.bisector.next(shape, start, &mut self.random)?;
                return Some(Drawn { bracket: Some(bracket), ..of_data(data) });
            }
            Stage::Cheap => {
                let family = self.problem.named_family(CHEAP_FAMILIES[turn % CHEAP_FAMILIES.len()]);
                (
                    self.seeded(family),
                    self.fewest_tokens + self.random.below((SIZE_BANDS[0].top)(turn)),
                )
            }
            Stage::Boundaries => {
                let name = BOUNDARY_FAMILIES[turn % BOUNDARY_FAMILIES.len()];
                (self.seeded(self.problem.named_family(name)), self.any_size(turn))
            }
            Stage::Families => {
                let family = self.any_family(turn);
                (self.seeded(family), self.any_size(turn))
            }
            Stage::Templates => (self.any_template(), self.any_size(turn)),
            Stage::Medium => (self.any_template(), MEDIUM_VALUES),
            Stage::Climbing => (
                Distribution::Template(self.climber.climb(shape, &mut self.random).into()),
                MEDIUM_VALUES,
            ),
            Stage::ScalingUp => {
                let (template, values) = self.climber.scale_up();
                (Distribution::Template(template.into()), values)
            }
            Stage::Largest => (self.largest_distribution(turn), MAX_VALUES),
        };
        let (case, error) = distribution.draw(self.problem, values);
        self.first_error = self.first_error.take().or(error);
        Some(Drawn { distribution: Some((distribution, values)), ..Drawn::new(stage, case?) })
    }

    /// A template with a size at or beside a quoted number, and enough values to reach that.
    fn quoted_size(&mut self) -> Option<(Distribution, usize)> {
        let sizes =
            Vec::from_iter(self.dictionary.numbers.iter().filter(|&&it| it <= MAX_QUOTED_SIZE));
        let size = **sizes.get(self.random.below(sizes.len().max(1)))? + self.random.between(-1, 1);
        let template = Template::with_size(&self.problem.shape, size, &mut self.random)?;
        Some((
            Distribution::Template(template.into()),
            size as usize * self.random.pick(&[2, 4, 8]),
        ))
    }

    fn seeded(&mut self, family: Family) -> Distribution {
        Distribution::Family { family, seed: self.random.bits() }
    }

    fn any_template(&mut self) -> Distribution {
        Distribution::Template(Template::random(&self.problem.shape, &mut self.random).into())
    }

    /// After the first families, the others take turns with templates.
    fn largest_distribution(&mut self, turn: usize) -> Distribution {
        let family = match turn.checked_sub(LARGEST_FAMILIES.len()) {
            None => self.problem.named_family(LARGEST_FAMILIES[turn]),
            Some(turn) if turn % 2 == 1 => return self.any_template(),
            // From the end, where a puzzle's own families and those for graphs are.
            Some(turn) => self.families[self.families.len() - 1 - turn / 2 % self.families.len()],
        };
        self.seeded(family)
    }

    /// A puzzle's own families get half of the turns, and the mixed family a third of the rest.
    fn any_family(&mut self, turn: usize) -> Family {
        match self.problem.own_families() {
            own @ [_, ..] if turn.is_multiple_of(2) => own[turn / 2 % own.len()],
            _ if self.random.one_in(3) => self.problem.named_family("mixed"),
            _ => self.random.pick(&self.families),
        }
    }

    fn any_size(&mut self, turn: usize) -> usize {
        let top = match self.below {
            // A string is one token of many values.
            Some(below) => below.length.min(4 * below.tokens.max(20)),
            None => {
                let bands =
                    SIZE_BANDS.iter().flat_map(|band| std::iter::repeat_n(band, band.frequency));
                (self.random.pick(&Vec::from_iter(bands)).top)(turn)
            }
        };
        // The larger of two draws, since enumeration covers the smallest sizes.
        self.fewest_tokens + self.random.below(top + 1).max(self.random.below(top + 1))
    }
}
