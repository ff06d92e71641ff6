//! Asking the page's workers to run a program.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use puzzlewise_code::build::{Build, BuildError, BuildOptions, Code};
use puzzlewise_code::call::Role;
use puzzlewise_stress::{Activity, Clock, End, Fault, Launch, Run, Runner, Stop};
use serde::{Deserialize, Serialize};

use super::clock::PageClock;
use super::request::Language;

const COMPILE_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Program {
    /// For its error messages.
    name: &'static str,
    language: Language,
    source: String,
    /// What the caller of a function is told. There is none for a whole program.
    caller: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Order {
    program: Program,
    /// Without one, the program is only compiled.
    input: Option<String>,
    seconds: f64,
    /// The part of the stack that it gets.
    stack: f64,
    activity: Activity,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Resumption {
    run: RunResult,
    /// Seconds since the test began, without the time taken to load a language.
    now: f64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RunResult {
    end: Ending,
    output: String,
    errors: String,
    seconds: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Ending {
    Status(i32),
    Time,
    /// The browser's stack is full.
    Stack,
    Memory,
    Output,
    /// It needs something that a browser lacks. `errors` says what.
    Unsupported,
}

#[derive(Default)]
pub struct Workers {
    mailbox: Mutex<Mailbox>,
    clock: Arc<PageClock>,
}

#[derive(Default)]
struct Mailbox {
    order: Option<Order>,
    result: Option<RunResult>,
    activity: Activity,
}

impl Runner for Workers {
    type Program = Program;
    const IS_WEAKER_THAN_JUDGE: bool = true;

    async fn build(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
        _: &BuildOptions,
    ) -> Result<Program, BuildError> {
        let source = code.source().expect("the page has no commands");
        if role == Role::Checker && !matches!(build, Build::Caller { .. }) {
            return Err(BuildError::Failed(
                "on this page it must be a function, as in `check(a, answer)`".into(),
            ));
        }
        let mode = if build.is_listing() { "listing" } else { "plain" };
        let program = Program {
            name: match role {
                Role::Solution => "solution",
                Role::Checker => "checker",
                Role::Reference | Role::Generator => "reference",
            },
            language: Language::of(source).expect("the source is the page's"),
            source: build.edited_text().unwrap_or(&source.text).into(),
            caller: matches!(build, Build::Caller { .. }).then_some(mode),
        };
        match self.ask(&program, None).await.map_err(BuildError::Failed)? {
            Run { end: End::Status(0), .. } => Ok(program),
            run => Err(BuildError::NotCompiled(run.errors)),
        }
    }

    async fn run(&self, program: &Program, launch: Launch<'_>) -> Result<Run, Stop> {
        Ok(self.ask(program, Some(launch)).await.map_err(Fault::new)?)
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.clock.clone()
    }

    fn show(&self, activity: impl FnOnce() -> Activity) {
        self.mailbox().activity = activity();
    }
}

impl Workers {
    pub fn take_order(&self) -> Option<Order> {
        self.mailbox().order.take()
    }

    pub fn supply(&self, Resumption { run, now }: Resumption) {
        self.clock.set(now);
        self.mailbox().result = Some(run);
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn ask(&self, program: &Program, launch: Option<Launch<'_>>) -> Result<Run, String> {
        let activity = self.mailbox().activity;
        self.mailbox().order = Some(Order {
            program: program.clone(),
            input: launch.map(|it| it.input.into()),
            seconds: launch.map_or(COMPILE_LIMIT, |it| it.limit).as_secs_f64(),
            stack: launch.map_or(1.0, |it| it.stack_share),
            activity,
        });
        let result =
            poll_fn(|_| self.mailbox().result.take().map_or(Poll::Pending, Poll::Ready)).await;
        let end = match result.end {
            Ending::Status(status) => End::Status(status),
            Ending::Time => End::OutOfCpuTime,
            Ending::Stack => End::FullStack,
            Ending::Memory => End::OutOfMemory,
            Ending::Output => End::TooMuchOutput,
            Ending::Unsupported => {
                return Err(format!(
                    "the {} cannot run on this page: {}",
                    program.name, result.errors
                ));
            }
        };
        let (output, errors) = (result.output.into(), result.errors);
        Ok(Run { end, output, errors, cpu_time: duration(result.seconds), ..Run::printing("") })
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}
