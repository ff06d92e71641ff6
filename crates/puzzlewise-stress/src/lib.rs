//! Stress testing: finding a small input on which a program fails. This crate knows no puzzle.
//!
//! It is internal to puzzlewise: its API may change in any release.
//!
//! - A [`Test`] is what a user asks for: inputs, a solution, and perhaps a reference.
//! - The *session* runs it, from building the programs to the [`Report`]. It is the same for every face.
//! - A [`Runner`] is all that differs: it builds and runs programs, and tells the time. The command
//!   line has processes on threads, and the page has a worker.
//!
//! Inside the session, `adapt` chooses how to run the solution, `search` chooses the inputs, and
//! `judge` compares the answers. Each is policy alone, and is tested with no program and no clock.

mod adapt;
mod judge;
mod report;
mod search;
mod session;
pub mod statement;

pub use judge::{
    Comparison, End, Failure, Fault, Input, MAX_OUTPUT_BYTES, NOT_ALLOWED, Output, Run, Verdict,
};
pub use report::{CompileError, Conclusion, Counterexample, Doubt, Growth, Report, Summary};
pub use search::{Activity, Budget, Clock, Settings, Timer};
pub use session::{
    Argument, Checker, CheckerKind, Files, Launch, Origin, Runner, Start, Stop, Test,
};
