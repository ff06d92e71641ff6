//! One run of a program, within limits, after which nothing of it is left.
//!
//! The program leads a process group of its own. One thread waits on its pipes and on its exit, so
//! a child that keeps a pipe open stalls nothing.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use wait4::Wait4;

use super::interrupt;
use super::program::{End, MAX_OUTPUT_BYTES, Run, STACK_BYTES};

/// How much of each end of standard error is kept.
const KEPT_ERROR_BYTES: usize = 8 << 10;

/// How often the limits and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(40);

/// Sets what programs inherit: a large stack, as judges give, and no core files.
pub fn prepare() -> Result<Guard> {
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let current = Some(maximum.unwrap_or(STACK_BYTES).min(STACK_BYTES));
    // Where the system refuses, programs run with what they would have had.
    let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
    let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // Orphans then become ours, so that they can be ended and collected.
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    Ok(Guard { inherited: children() })
}

/// Ends, when it is dropped, what programs left behind in groups of their own making.
pub struct Guard {
    /// Children that were not started here, such as the `tee` of `> >(tee log)`.
    inherited: Vec<Pid>,
}

impl Drop for Guard {
    fn drop(&mut self) {
        let strays = || {
            Vec::from_iter(children().into_iter().filter(|child| !self.inherited.contains(child)))
        };
        // Each stray that ends may hand over children of its own.
        for stray in std::iter::repeat_with(strays)
            .take_while(|strays| !strays.is_empty())
            .take(100)
            .flatten()
        {
            if process::kill_process(stray, Signal::KILL).is_ok() {
                let _ = process::waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

/// Where the system lists them.
fn children() -> Vec<Pid> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    String::from_iter(lists)
        .split_whitespace()
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

/// `limit` is of CPU time. The wall clock gets three times that.
pub fn run(command: &mut Command, input: &str, limit: Duration) -> Result<Run> {
    interrupt::check()?;
    command.stdin(file_of(input)?).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut child = command.spawn()?;
    let group = Pid::from_child(&child);
    let mut streams = Streams::of(&mut child);
    let watched = watch(group, &mut streams, limit);

    // The leader is not yet collected, so its number cannot have passed to another group.
    let _ = process::kill_process_group(group, Signal::KILL);
    let _ = child.kill();
    let usage = child.wait4()?;
    while process::waitpgid(group, WaitOptions::empty()).is_ok() {}

    let cpu_time = usage.rusage.utime + usage.rusage.stime;
    let end = match watched? {
        Some(end) => end,
        None if cpu_time > limit => End::OutOfTime { was_idle: false },
        None => end_of(usage.status),
    };
    let text = |bytes: Vec<u8>| {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
    };
    let [output, errors] = streams.bytes.map(text);
    Ok(Run { end, output, errors, cpu_time })
}

/// A file, not a pipe: a program may read as little of it as it likes.
fn file_of(input: &str) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let in_memory = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC).ok();
    #[cfg(not(target_os = "linux"))]
    let in_memory = None::<OwnedFd>;
    let mut file =
        in_memory.map_or_else(tempfile::tempfile, |descriptor| Ok(File::from(descriptor)))?;
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).map(|()| file)
}

/// Reads until the program exits, or passes a limit, which is then returned.
fn watch(leader: Pid, streams: &mut Streams, limit: Duration) -> Result<Option<End>> {
    #[cfg(target_os = "linux")]
    let exit = process::pidfd_open(leader, process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    let exit = None::<OwnedFd>;
    let started = Instant::now();
    let mut next_check = TICK;
    loop {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let has_exited = process::waitid(WaitId::Pid(leader), peek)?.is_some();
        let patience = match exit {
            _ if has_exited => Duration::ZERO,
            Some(_) => TICK,
            None => (started.elapsed() / 8).min(TICK),
        };
        let was_quiet = streams.read(exit.as_ref(), patience)?;
        if streams.bytes[0].len() > MAX_OUTPUT_BYTES {
            return Ok(Some(End::TooMuchOutput));
        }
        if has_exited {
            if was_quiet || started.elapsed() > 3 * limit {
                return Ok(None);
            }
            // Its children must not go on writing.
            let _ = process::kill_process_group(leader, Signal::KILL);
        } else if started.elapsed() >= next_check {
            interrupt::check()?;
            next_check += TICK;
            let cpu_time = cpu_time_so_far(leader);
            if cpu_time.is_some_and(|time| time > limit) || started.elapsed() > 3 * limit {
                return Ok(Some(End::OutOfTime {
                    was_idle: cpu_time.is_some_and(|time| time <= limit),
                }));
            }
        }
    }
}

/// Where the system tells. Elsewhere a program runs until the wall clock stops it.
fn cpu_time_so_far(id: Pid) -> Option<Duration> {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", id.as_raw_pid())).ok()?;
    // User and system time, and the same for its children, follow its name and eleven more fields.
    let ticks = status.rsplit(')').next()?.split_whitespace().skip(11).take(4);
    let ticks: u64 = ticks.filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second()))
}

fn end_of(status: ExitStatus) -> End {
    let Some(signal) = status.signal() else { return End::Status(status.code().unwrap_or(-1)) };
    let known = [
        (Signal::SEGV, "SIGSEGV, a bad memory access or a stack overflow"),
        (Signal::FPE, "SIGFPE, most often an integer division by zero"),
        (Signal::ABORT, "SIGABRT, a failed assertion or an uncaught exception"),
        (Signal::KILL, "SIGKILL, perhaps for want of memory"),
        (Signal::ILL, "SIGILL, often a missing return"),
        (Signal::BUS, "SIGBUS, a bad memory access"),
        (Signal::TRAP, "SIGTRAP"),
        (Signal::TERM, "SIGTERM"),
    ];
    let name = known.into_iter().find(|(known, _)| known.as_raw() == signal);
    End::Signal(format!(
        "signal {signal}{}",
        name.map(|(_, name)| format!(" ({name})")).unwrap_or_default()
    ))
}

/// Standard output, then standard error.
struct Streams {
    /// `None` once it has ended.
    pipes: [Option<File>; 2],
    bytes: [Vec<u8>; 2],
}

impl Streams {
    fn of(child: &mut Child) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self { pipes: pipes.map(|pipe| pipe.map(File::from)), bytes: Default::default() }
    }

    /// Waits up to `patience` for a pipe or for `exit`, and tells whether no pipe had anything.
    fn read(&mut self, exit: Option<&OwnedFd>, patience: Duration) -> io::Result<bool> {
        let descriptors =
            self.pipes.iter().flatten().map(File::as_fd).chain(exit.map(OwnedFd::as_fd));
        let mut watched: Vec<_> = descriptors
            .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN))
            .collect();
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => return Ok(false),
            other => other?,
        };
        let mut are_ready =
            Vec::from_iter(watched.iter().map(|watch| !watch.revents().is_empty())).into_iter();
        let (mut buffer, mut was_quiet) = ([0; 16 << 10], true);
        for (slot, bytes) in self.pipes.iter_mut().zip(&mut self.bytes) {
            if let Some(pipe) = slot
                && are_ready.next() == Some(true)
            {
                was_quiet = false;
                match pipe.read(&mut buffer)? {
                    0 => *slot = None,
                    length => bytes.extend_from_slice(&buffer[..length]),
                }
            }
        }
        let errors = &mut self.bytes[1];
        if errors.len() > 2 * KEPT_ERROR_BYTES {
            errors.splice(KEPT_ERROR_BYTES..errors.len() - KEPT_ERROR_BYTES, *b"\n...\n");
        }
        Ok(was_quiet)
    }
}
