//! What a build needs of the machine.

use std::path::{Path, PathBuf};

use super::{Command, Project};
use crate::call::Call;
use puzzlewise_text::clipped;

pub type Result<T, E = BuildError> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum BuildError {
    /// The fault is the source's. It holds what the compiler said.
    NotCompiled(String),
    /// For any other cause, which it names.
    Failed(String),
    Interrupted,
}

impl BuildError {
    /// The source compiles by itself, but not with its caller. The first line with `sign` says why.
    pub fn not_callable(call: &Call, messages: &str, sign: &str) -> Self {
        let cause = messages.lines().find(|line| line.contains(sign) || line.contains("undefined"));
        let cause =
            format!("the call does not compile: {}", clipped(cause.unwrap_or_default(), 300));
        Self::Failed(call.function.cannot_be_called(&cause).message)
    }

    /// For a file of functions, in a language that has no caller.
    pub fn without_main(language: &dyn super::Language) -> Self {
        Self::Failed(format!(
            "the file has no `main`, and functions in {} cannot be called\n\
             help: add a `main` that reads the input and prints the answer",
            language.name()
        ))
    }
}

/// The files outside its folder that a build read or looked for, or `None` if they are not known.
pub type Dependencies = Option<Vec<PathBuf>>;

pub trait Host {
    /// An empty one, which is removed with the test.
    fn new_folder(&self) -> Result<PathBuf>;

    /// It makes any folders that are missing.
    fn write(&self, path: &Path, text: &str) -> Result<()>;

    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    fn absolute(&self, path: &Path) -> Result<PathBuf>;

    fn is_file(&self, path: &Path) -> bool;

    /// Also those in subfolders, in order, and relative to `folder`.
    fn files_in(&self, folder: &Path) -> Result<Vec<PathBuf>>;

    fn is_installed(&self, program: &str) -> bool;

    /// What a compiler or the like prints. If it refuses, that is [`BuildError::NotCompiled`].
    fn run_tool(&self, tool: &Command) -> Result<String>;

    /// Fills the project's folder as `build` would, which must do what `compiler` does.
    fn cached(
        &self,
        project: &Project<'_>,
        compiler: &Command,
        version_flag: &str,
        build: &dyn Fn() -> Result<Dependencies>,
    ) -> Result<()>;

    /// TypeScript as JavaScript, with each statement on its own line still. `name` is for messages.
    fn strip_types(&self, name: &Path, source: &str) -> Result<String>;

    /// Whether a build is kept for later tests.
    fn keeps_builds(&self) -> bool;

    /// Gives the main thread of an executable that was just built a stack as large as a judge's.
    fn widen_stack(&self, executable: &Path) -> Result<()>;

    /// What the main thread of any other program gets.
    fn stack_bytes(&self) -> u64;
}
