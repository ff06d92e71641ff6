//! Starting a program, and watching it until it ends or passes a limit.

mod cleanup;
#[cfg(target_os = "linux")]
pub mod launcher;
mod limits;
mod procfs;
#[cfg(target_os = "linux")]
pub mod server;
mod streams;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Result;
use puzzlewise_stress::{End, Run};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use wait4::{ResUse, Wait4};

use super::{Limits, TICK, WALL_FACTOR, interrupt};
pub use cleanup::{Guard, prepare};
#[cfg(target_os = "linux")]
use launcher::Launched;
pub use limits::{stack_bytes, widen_stack};
use streams::Streams;

const INTERRUPTS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

const SIGNALS: [(Signal, &str); 8] = [
    (Signal::SEGV, "SIGSEGV"),
    (Signal::FPE, "SIGFPE"),
    (Signal::ABORT, "SIGABRT"),
    (Signal::KILL, "SIGKILL"),
    (Signal::ILL, "SIGILL"),
    (Signal::BUS, "SIGBUS"),
    (Signal::TRAP, "SIGTRAP"),
    (Signal::TERM, "SIGTERM"),
];

enum Started {
    Directly(Child),
    #[cfg(target_os = "linux")]
    ByLauncher(Launched),
}

struct Watch {
    leader: Pid,
    limits: Limits,
    streams: Streams,
    /// Time in which the program wanted no core. Waiting for a busy one is not its fault.
    idle_time: Duration,
    peak_memory: u64,
    /// As of the latest check. They are registered, like the leader's group.
    subgroups: Vec<Pid>,
}

/// If the program writes a file at `output_path`, that is its output.
pub fn run(
    command: &mut Command,
    input: &str,
    limits: Limits,
    output_path: Option<&Path>,
) -> Result<Run> {
    interrupt::check()?;
    let mut streams = Streams::new()?;
    streams.reset(input)?;
    let started = Started::new(command, &mut streams, limits)?;
    let leader = started.leader();
    cleanup::register(leader);
    let mut watch = Watch {
        leader,
        limits,
        streams,
        idle_time: Duration::ZERO,
        peak_memory: 0,
        subgroups: Vec::new(),
    };
    let passed_limit = watch.until_end();

    // The leader is not yet collected, so its number cannot have passed to another group.
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
    cleanup::unregister(leader);
    // Only after a limit is the list fresh. Other strays are ended with the test.
    for &group in watch.subgroups.iter().filter(|_| matches!(passed_limit, Ok(Some(_)))) {
        let _ = process::kill_process_group(group, Signal::KILL);
    }
    watch.set_subgroups(Vec::new());
    let (usage, inherited_peak) = started.collect()?;
    while process::waitpgid(leader, WaitOptions::empty()).is_ok() {}
    // Ctrl-C also ends a child that has not yet left our group, and may reach it before our handler.
    let is_interrupt = |number| INTERRUPTS.iter().any(|signal| signal.as_raw() == number);
    if usage.status.signal().is_some_and(is_interrupt) {
        std::thread::sleep(4 * TICK);
        interrupt::check()?;
    }

    let (output, errors) = (watch.streams.take_output(output_path)?, watch.streams.take_errors());
    let cpu_time = usage.rusage.utime + usage.rusage.stime;
    let is_its_own = usage.rusage.maxrss > inherited_peak;
    let peak_memory = if is_its_own { usage.rusage.maxrss } else { watch.peak_memory };
    let end = passed_limit?.unwrap_or(end_of(usage.status));
    let run = Run { end, output: output.into(), errors, cpu_time, peak_memory, is_warm: false };
    Ok(limits.applied_to(run))
}

fn end_of(status: ExitStatus) -> End {
    let Some(number) = status.signal() else { return End::Status(status.code().unwrap_or(-1)) };
    let known = SIGNALS.into_iter().find(|(signal, _)| signal.as_raw() == number);
    End::Signal { number, name: known.map_or("", |(_, name)| name) }
}

impl Started {
    fn new(command: &mut Command, streams: &mut Streams, limits: Limits) -> io::Result<Self> {
        // A launcher takes time, so it is used only where the verdict depends on the peak.
        if limits.memory.is_some() {
            #[cfg(target_os = "linux")]
            if let Some(launched) = launcher::launch(command, streams)? {
                return Ok(Self::ByLauncher(launched));
            }
        }
        streams.spawn(command).map(Self::Directly)
    }

    fn leader(&self) -> Pid {
        match self {
            Self::Directly(child) => Pid::from_child(child),
            #[cfg(target_os = "linux")]
            Self::ByLauncher(launched) => launched.leader,
        }
    }

    /// What it used, and the most memory that it may have inherited.
    fn collect(self) -> io::Result<(ResUse, u64)> {
        Ok(match self {
            Self::Directly(mut child) => (child.wait4()?, procfs::max_inherited_peak()),
            #[cfg(target_os = "linux")]
            Self::ByLauncher(launched) => (launched.collect()?, launched.inherited_peak),
        })
    }
}

impl Watch {
    /// Waits until the program exits, or passes a limit, which is then returned.
    fn until_end(&mut self) -> Result<Option<End>> {
        #[cfg(target_os = "linux")]
        let exit = process::pidfd_open(self.leader, process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let exit = None::<std::os::fd::OwnedFd>;
        let (started, mut last_check) = (Instant::now(), Instant::now());
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while process::waitid(WaitId::Pid(self.leader), peek)?.is_none() {
            self.streams.wait(
                exit.as_ref().map(AsFd::as_fd),
                if exit.is_some() { TICK } else { (started.elapsed() / 8).min(TICK) },
            )?;
            if last_check.elapsed() >= TICK {
                interrupt::check()?;
                // A longer gap means that we were suspended or starved, which says nothing of the program.
                if let Some(end) = self.passed_limit(last_check.elapsed().min(2 * TICK))? {
                    return Ok(Some(end));
                }
                last_check = Instant::now();
            }
        }
        // Its children must not go on writing. One that left the group could do so for ever.
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let exited = Instant::now();
        while self.streams.wait(None, Duration::ZERO)?.has_read_errors
            && exited.elapsed() < self.limits.cpu_time
        {}
        Ok(None)
    }

    fn passed_limit(&mut self, elapsed: Duration) -> io::Result<Option<End>> {
        let usage = procfs::usage(self.leader).unwrap_or_default();
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
        self.set_subgroups(usage.subgroups);
        if !usage.is_runnable {
            self.idle_time += elapsed;
        }
        let is_late = usage.cpu_time + self.idle_time > WALL_FACTOR * self.limits.cpu_time;
        let passed =
            self.limits.passed(self.streams.output_bytes()?, self.peak_memory, usage.cpu_time);
        Ok(passed.or(is_late.then_some(End::OutOfWallTime)))
    }

    fn set_subgroups(&mut self, groups: Vec<Pid>) {
        let earlier = std::mem::replace(&mut self.subgroups, groups);
        let added = self.subgroups.iter().filter(|group| !earlier.contains(group));
        added.copied().for_each(cleanup::register);
        let ended = earlier.iter().filter(|group| !self.subgroups.contains(group));
        ended.copied().for_each(cleanup::unregister);
    }
}
