//! What the tests of many submissions share: the helpers' builds, and their answers.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::runner::{Built, Processes};
use puzzlewise_code::build::{Build, BuildError, BuildOptions, Code};
use puzzlewise_code::call::Role;
use puzzlewise_stress::{Activity, Argument, Clock, End, Launch, Run, Runner, Start, Stop};

/// Of outputs that are kept. Later ones are computed again.
const MAX_KEPT_BYTES: usize = 256 << 20;

/// Each entry has a lock of its own, so that whoever asks second waits for the first.
type Once<T> = Arc<Mutex<Option<T>>>;

pub struct Shared {
    processes: Processes,
    /// All but the solutions.
    programs: Mutex<HashMap<Role, Once<Arc<Built>>>>,
    /// Each with the limit that it had.
    runs: Mutex<HashMap<blake3::Hash, Once<(Run, Duration)>>>,
    kept_bytes: AtomicUsize,
}

impl Shared {
    pub fn new(processes: Processes) -> Self {
        Self {
            processes,
            programs: Mutex::default(),
            runs: Mutex::default(),
            kept_bytes: AtomicUsize::new(0),
        }
    }
}

// The processes never pause, so a lock is held by the thread that took it.
impl Runner for Shared {
    type Program = Arc<Built>;

    async fn build(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
        options: &BuildOptions,
    ) -> Result<Arc<Built>, BuildError> {
        let make =
            || pollster::block_on(self.processes.build(role, code, build, options)).map(Arc::new);
        if role == Role::Solution {
            return make();
        }
        let entry = lock(&self.programs).entry(role).or_default().clone();
        let mut built = lock(&entry);
        let program = built.take().map_or_else(make, Ok)?;
        Ok(built.insert(program).clone())
    }

    async fn run(&self, program: &Arc<Built>, launch: Launch<'_>) -> Result<Run, Stop> {
        let make = || pollster::block_on(self.processes.run(program, launch));
        let text = match (program.role, launch.arguments) {
            (Role::Reference, []) => launch.input,
            (Role::Generator, [Argument::Word(seed)]) => seed,
            _ => return make(),
        };
        let key = blake3::hash(format!("{:?} {:?} {text}", program.role, launch.files).as_bytes());
        let entry = lock(&self.runs).entry(key).or_default().clone();
        let mut kept = lock(&entry);
        let will_do = |(run, limit): &&(Run, Duration)| {
            let is_final = !matches!(run.end, End::OutOfCpuTime | End::OutOfWallTime)
                || *limit >= launch.limit;
            is_final && (!run.is_warm || matches!(launch.start, Start::MayBeWarm))
        };
        if let Some((run, _)) = kept.as_ref().filter(will_do) {
            return Ok(run.clone());
        }
        let run = make()?;
        if self.kept_bytes.fetch_add(run.output.text.len() + run.errors.len(), Relaxed)
            < MAX_KEPT_BYTES
        {
            *kept = Some((run.clone(), launch.limit));
        }
        Ok(run)
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.processes.clock()
    }

    fn show(&self, _: impl FnOnce() -> Activity) {}

    async fn in_parallel(&self, work: impl AsyncFn() + Sync) {
        self.processes.in_parallel(work).await;
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
