//! Runs of a program, within limits, after which nothing of it is left.

pub mod bytes;
mod capture;
pub mod interrupt;
#[cfg(not(target_os = "linux"))]
mod no_server;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

use puzzlewise_stress::{End, MAX_OUTPUT_BYTES, Run};

#[cfg(not(target_os = "linux"))]
pub use no_server::Server;
#[cfg(unix)]
pub use unix::{Guard, prepare, run, stack_bytes, widen_stack};
#[cfg(target_os = "linux")]
pub use unix::{launcher::act_as_launcher, server::Server};
#[cfg(windows)]
pub use windows::{Guard, prepare, run, stack_bytes, widen_stack};

/// How often the limits and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(25);

/// The wall clock gets this many times the CPU time.
const WALL_FACTOR: u32 = 3;

/// A large stack, as judges give.
const STACK_BYTES: u64 = 512 << 20;

const FULL_HEAP: [&str; 3] = ["MemoryError", "heap out of memory", "bad_alloc"];

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub cpu_time: Duration,
    /// In bytes.
    pub memory: Option<u64>,
}

/// What came of asking a [`Server`] for a run.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Served {
    Run(Run),
    /// The run is still going on, and the server must be dropped.
    TooSlow,
    /// The server cannot stand in for a new process of this program.
    Refused,
}

impl Limits {
    /// The first that is passed by a program that has used so much.
    fn passed(self, output_bytes: u64, peak_memory: u64, cpu_time: Duration) -> Option<End> {
        match () {
            _ if output_bytes > MAX_OUTPUT_BYTES as u64 => Some(End::TooMuchOutput),
            _ if self.memory.is_some_and(|limit| peak_memory > limit) => Some(End::OutOfMemory),
            _ => (cpu_time > self.cpu_time).then_some(End::OutOfCpuTime),
        }
    }

    /// `run`, but with the limit that it has passed as its end.
    fn applied_to(self, run: Run) -> Run {
        // A runtime that was told the limit gives up before it passes it.
        let has_full_heap =
            run.end != End::Status(0) && FULL_HEAP.iter().any(|it| run.errors.contains(it));
        let memory = if has_full_heap { u64::MAX } else { run.peak_memory };
        let passed = self.passed(run.output.text.len() as u64, memory, run.cpu_time);
        Run { end: passed.unwrap_or(run.end), ..run }
    }
}
