//! Doing a search's jobs, as many at once as the runner allows.

use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

use super::runner::{Argument::Word, Launch};
use super::{Runner, Session, Stop, Subject};
use crate::judge::{End, Fault};
use crate::report::Report;
use crate::search::{Search, Step, Timer};

const GENERATOR_LIMIT: Duration = Duration::from_secs(10);

struct Queue<'a> {
    state: Mutex<State<'a>>,
    timer: Timer,
}

struct State<'a> {
    search: Search<'a>,
    stop: Option<Stop>,
    /// The workers that were told to wait.
    waiting: Vec<Waker>,
}

impl<'a, R: Runner> Session<'a, R> {
    pub(super) async fn search(
        &self,
        search: Search<'a>,
        solution: &Subject<R>,
    ) -> Result<Report, Stop> {
        let timer = search.timer.clone();
        let state = State { search, stop: None, waiting: Vec::new() }.into();
        let queue = Queue { state, timer };
        self.runner.in_parallel(async || self.work(&queue, solution).await).await;
        if queue.timer.is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let state = queue.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.stop.map_or_else(|| Ok(state.search.finish()?), Err)
    }

    pub(super) async fn generate(&self, seed: u64) -> Result<String, Stop> {
        let generator = self.generator.as_ref().expect("only a generator is asked for inputs");
        let word = seed.to_string();
        let launch = Launch { arguments: &[Word(&word)], ..Launch::cold("", GENERATOR_LIMIT) };
        let run = self.runner.run(generator, launch).await?;
        let how = match run.end {
            End::Status(0) if !run.output.text.is_empty() => return Ok(run.output.text),
            End::Status(0) => "printed nothing".into(),
            end => end.describe(),
        };
        let fault =
            Fault::new(format!("the generator is at fault: with the seed {seed}, it {how}"));
        Err(Fault { errors: run.errors, ..fault }.into())
    }

    async fn work(&self, queue: &Queue<'a>, solution: &Subject<R>) {
        let now = || queue.timer.elapsed();
        let mut next_step = poll_fn(|context| {
            let mut state = queue.lock();
            let is_over = state.stop.is_some() || queue.timer.is_interrupted();
            match if is_over { Step::Done } else { state.search.next(now()) } {
                Step::Wait => {
                    state.waiting.push(context.waker().clone());
                    Poll::Pending
                }
                step => {
                    self.runner.show(|| state.search.activity(now()));
                    Poll::Ready(step)
                }
            }
        });
        loop {
            match (&mut next_step).await {
                Step::Run(job) => {
                    let trial = self.try_input(&job.input, job.reference_limit, solution).await;
                    queue.hand_in(trial, |search, trial| search.report(job, trial, now()));
                }
                Step::Generate(seed) => {
                    let text = self.generate(seed).await;
                    queue.hand_in(text, |search, text| search.supply(seed, text));
                }
                Step::Wait | Step::Done => return,
            }
        }
    }
}

impl<'a> Queue<'a> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hand_in<T>(&self, result: Result<T, Stop>, tell: impl FnOnce(&mut Search<'a>, T)) {
        let mut state = self.lock();
        match result {
            Ok(value) => tell(&mut state.search, value),
            Err(stop) => _ = state.stop.get_or_insert(stop),
        }
        state.waiting.drain(..).for_each(Waker::wake);
    }
}
