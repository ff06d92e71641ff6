//! What a search and its session say to each other.

use std::time::Duration;

use crate::judge::Input;
use crate::report::hints::Circumstances;
use puzzlewise_shape::Problem;
use puzzlewise_shape::Shape;

/// How long to search. Shrinking gets a budget of the same kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    Time(Duration),
    /// The same inputs, whatever the clock says and however many jobs run at once.
    Cases(usize),
}

impl Budget {
    /// The most time for a job beside the search that it can do without.
    pub fn for_minor_job(self) -> Option<Duration> {
        self.part(5, Duration::from_millis(500))
    }

    /// The most time for a job before the search that it needs.
    pub fn for_preparing(self) -> Option<Duration> {
        self.part(1, Duration::from_secs(2))
    }

    /// The most time for drawing one input of the search.
    pub(super) fn for_one_draw(self) -> Option<Duration> {
        self.part(2, Duration::from_secs(1))
    }

    /// For drawing the inputs that are still owed when the budget ends.
    pub(super) fn overtime(self) -> Option<Duration> {
        self.part(5, Duration::from_secs(1))
    }

    /// The `least` lets usual shapes do all their work under a tiny budget.
    fn part(self, divisor: u32, least: Duration) -> Option<Duration> {
        self.time().map(|time| (time / divisor).max(least))
    }

    pub(super) fn time(self) -> Option<Duration> {
        if let Self::Time(time) = self { Some(time) } else { None }
    }

    /// A search that compared fewer inputs, and not all that there are, shows too little.
    pub(super) fn enough_evidence(self) -> usize {
        const ENOUGH: usize = 30;
        if let Self::Cases(cases) = self { cases.div_ceil(2).min(ENOUGH) } else { ENOUGH }
    }
}

/// Where a search gets inputs, after those that it was given.
#[derive(Clone, Copy)]
pub enum Inputs<'a> {
    Drawn(&'a Problem),
    /// From the user's generator, by [`Step::Generate`].
    Generated,
    OnlyGiven,
}

impl<'a> Inputs<'a> {
    pub fn problem(self) -> Option<&'a Problem> {
        if let Self::Drawn(problem) = self { Some(problem) } else { None }
    }

    pub fn shape(self) -> Option<&'a Shape> {
        self.problem().map(|problem| &problem.shape)
    }
}

#[derive(Clone)]
pub struct Settings {
    pub budget: Budget,
    pub seed: u64,
    /// The program's CPU time for one run.
    pub time_limit: Duration,
    /// A time-out on an input of at least this many bytes is set aside, and is no failure.
    pub ignores_time_from: Option<usize>,
    /// Where runs are slow, the budget of time is made longer until so many small inputs have run.
    pub small_inputs: usize,
    /// Whether the program gets an input's arguments, and not its text.
    pub calls_function: bool,
    /// Some inputs have these. A program often looks for the words and numbers that it quotes.
    pub words: Vec<String>,
    pub numbers: Vec<i128>,
    pub circumstances: Circumstances,
    /// Inputs to try before any other.
    pub given: Vec<Input>,
}

impl Settings {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            seed: 0,
            time_limit: Duration::from_secs(2),
            ignores_time_from: None,
            small_inputs: 0,
            calls_function: false,
            words: Vec::new(),
            numbers: Vec::new(),
            circumstances: Circumstances::default(),
            given: Vec::new(),
        }
    }
}

/// One input to try.
pub struct Job {
    pub input: Input,
    /// The reference's CPU time, or `None` if it should not be run.
    pub reference_limit: Option<Duration>,
    /// Its place in the order of an exploration.
    pub(super) index: usize,
    pub(super) started: Duration,
}

pub enum Step {
    Run(Job),
    /// Run the generator with this seed, and pass its output to [`super::Search::supply`].
    Generate(u64),
    /// Ask again after a running job has been reported, or an input supplied.
    Wait,
    Done,
}

/// What a test is doing, for a display of progress.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Preparing,
    /// `progress` runs from 0 to 1.
    Searching {
        cases: usize,
        progress: f64,
    },
    Shrinking {
        tokens: usize,
    },
}
