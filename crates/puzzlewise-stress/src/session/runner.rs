//! What a session needs of the place where it runs.

use std::sync::Arc;
use std::time::Duration;

use puzzlewise_code::build::{Build, BuildError, BuildOptions, Code};
use puzzlewise_code::call::Role;
use puzzlewise_text::Diagnostic;

use crate::judge::{Fault, Run};
use crate::search::{Activity, Clock};

/// Its methods are `async` only so that a page can pause the session while a program runs.
#[expect(async_fn_in_trait, reason = "no future is sent to another thread")]
pub trait Runner: Sync {
    type Program: Sync;

    /// Whether a program runs slower than on a judge, with far less stack. Such a runner heeds
    /// [`Launch::stack_share`], and reports a full stack as `End::FullStack`.
    const IS_WEAKER_THAN_JUDGE: bool = false;

    async fn build(
        &self,
        role: Role,
        code: &Code,
        build: &Build,
        options: &BuildOptions,
    ) -> Result<Self::Program, BuildError>;

    /// An error means that it could not be run at all.
    async fn run(&self, program: &Self::Program, launch: Launch<'_>) -> Result<Run, Stop>;

    /// It is also asked in the middle of long work, so it must move between runs too.
    fn clock(&self) -> Arc<dyn Clock>;

    /// `activity` takes a little time, so it is called only if anybody looks.
    fn show(&self, activity: impl FnOnce() -> Activity);

    /// Does `work` as many times, side by side, as programs may run at once.
    async fn in_parallel(&self, work: impl AsyncFn() + Sync) {
        work().await;
    }
}

/// One run to make.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub input: &'a str,
    pub arguments: &'a [Argument<'a>],
    pub files: Files<'a>,
    /// Of CPU time.
    pub limit: Duration,
    /// The part of the usual stack that it gets.
    pub stack_share: f64,
    pub start: Start<'a>,
}

/// For a judge that wants files, in the folder where a program runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Files<'a> {
    /// It holds the input too.
    pub input: Option<&'a str>,
    /// If the program writes it, it is the output.
    pub output: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// In a new process.
    Cold,
    /// In any way that is faster. The run then says that it was warm.
    MayBeWarm,
    /// In a new process, to check this warm run.
    Confirming(&'a Run),
}

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Word(&'a str),
    /// The path of a file with this text.
    File(&'a str),
    /// The path of a folder. If a file with this name is written there, its text follows the output.
    Folder(&'a str),
}

/// Why a test ends without a verdict.
#[derive(Debug)]
pub enum Stop {
    Fault(Box<Fault>),
    Interrupted,
}

impl<'a> Launch<'a> {
    pub fn cold(input: &'a str, limit: Duration) -> Self {
        let files = Files::default();
        Self { input, arguments: &[], files, limit, stack_share: 1.0, start: Start::Cold }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.into())
    }
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Fault::from(error).into()
    }
}
