//! The command line's [`Runner`](puzzlewise_stress::Runner): real compilers, processes and threads.
//!
//! A [`Workspace`] is the folder in which programs are built. [`Processes`] runs them, by way of
//! `warm` where it can. All that differs between operating systems is in `process`.

mod cache;
mod clock;
mod process;
mod program;
mod runner;
mod shared;
mod typescript;
mod warm;
mod workspace;

pub use cache::Cache;
pub use clock::wall_clock;
#[cfg(target_os = "linux")]
pub use process::act_as_launcher;
pub use process::bytes;
pub use process::interrupt::{Interrupted, catch_interrupts};
pub use runner::Processes;
pub use shared::{Shared, lock};
pub use workspace::Workspace;
