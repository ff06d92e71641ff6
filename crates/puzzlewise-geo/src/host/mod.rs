//! What the crate needs of the program that uses it, and what it leaves that program to say.

mod file;
mod refusal;

use std::path::Path;

use anyhow::Result;
use puzzlewise_text::Advice;

pub use file::{InputFile, extension_of, name_of};
pub use refusal::Refusal;

pub const NO_MEMORY: &str = "there is not enough memory for this grid";

/// The program that uses this crate.
pub trait Host: Sync {
    /// The file at `path`, if there is one. A raster may have several, such as a `.prj` file.
    fn side_file(&self, path: &Path) -> Result<Option<InputFile>>;

    /// Starts a task, such as "Reading". The callback is told how much of `work` is done, and is
    /// dropped at the end.
    fn progress(&self, task: &'static str, work: Work) -> Box<dyn Fn(u64) + Sync>;

    /// Tells the user something that is not an error.
    fn advise(&self, advice: &Advice);

    /// The same, for text that mentions no control.
    fn note(&self, message: &str) {
        self.advise(&message.into());
    }
}

/// The size of a task.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Work {
    Bytes(u64),
    Cells(usize),
}

/// The results of `work`, in order. With the feature `threads`, every core takes part.
pub fn parallel_map<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;
    #[cfg(feature = "threads")]
    let items = Vec::from_iter(items).into_par_iter();
    items.map(work).collect()
}
