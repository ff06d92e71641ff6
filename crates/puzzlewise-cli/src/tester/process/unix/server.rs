//! Our end of a [`Server`](puzzlewise_code::build::Server), which runs a program warm.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::time::clock_getcpuclockid;
use puzzlewise_stress::{End, MAX_OUTPUT_BYTES, Run};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::streams::Streams;
use super::{cleanup, procfs};
use crate::tester::process::{Limits, Served, TICK, interrupt};

const START_PATIENCE: Duration = Duration::from_secs(5);

/// The first run loads libraries, so it gets this many times the patience of the others.
const FIRST_RUN_FACTOR: u32 = 4;

pub struct Server {
    child: Child,
    streams: Streams,
    requests: PipeWriter,
    replies: PipeReader,
    /// The list of its children, which is empty between runs.
    children: Option<File>,
    output_path: Option<PathBuf>,
    runs: usize,
}

impl Server {
    /// `None` if it does not get ready. A run's output is the file at `output_path`, if it writes one.
    pub fn start(command: Command, output_path: Option<PathBuf>) -> Result<Option<Self>> {
        let Ok(mut server) = Self::spawn(command, output_path) else { return Ok(None) };
        let is_ready = server.reply(START_PATIENCE, None)?.is_ok_and(|line| line == "\n");
        // What a runtime says as it starts belongs to no run.
        server.streams.take_errors();
        Ok(is_ready.then_some(server))
    }

    fn spawn(mut command: Command, output_path: Option<PathBuf>) -> io::Result<Self> {
        let ((its_requests, requests), (replies, its_replies)) = (io::pipe()?, io::pipe()?);
        let numbers = format!("{} {}", its_requests.as_raw_fd(), its_replies.as_raw_fd());
        command.env("PUZZLEWISE_PIPES", numbers);
        let prepare = move || {
            fcntl_setfd(&its_requests, FdFlags::empty())?;
            fcntl_setfd(&its_replies, FdFlags::empty())?;
            // Whatever a run leaves behind then shows among the server's children.
            Ok(process::set_child_subreaper(Some(process::getpid()))?)
        };
        #[expect(
            unsafe_code,
            reason = "`prepare` only makes system calls, which is safe after a fork"
        )]
        unsafe {
            command.pre_exec(prepare)
        };
        let mut streams = Streams::new()?;
        let child = streams.spawn(&mut command)?;
        let leader = Pid::from_child(&child);
        cleanup::register(leader);
        let children = procfs::open_children(leader).ok();
        Ok(Self { child, streams, requests, replies, children, output_path, runs: 0 })
    }

    pub fn runs(&self) -> usize {
        self.runs
    }

    /// The limit of time holds for the wall clock too. The peak memory may be the server's own.
    pub fn run(&mut self, input: &str, limits: Limits) -> Result<Served> {
        interrupt::check()?;
        self.streams.reset(input)?;
        let (Some(cpu_before), Ok(())) = (self.cpu_time(), self.requests.write_all(b"\n")) else {
            return Ok(Served::Refused);
        };
        let patience = limits.cpu_time * if self.runs == 0 { FIRST_RUN_FACTOR } else { 1 };
        self.runs += 1;
        let line = match self.reply(patience, limits.memory)? {
            Ok(line) => line,
            Err(failure) => return Ok(failure),
        };
        let numbers = Vec::from_iter(line.split_whitespace().map_while(|word| word.parse().ok()));
        let (status, cpu_time, peak_memory) = match numbers[..] {
            [status, microseconds, kibibytes] => {
                (status, Some(Duration::from_micros(microseconds)), Some(kibibytes << 10))
            }
            [status] => (
                status,
                self.cpu_time().map(|now| now.saturating_sub(cpu_before)),
                procfs::peak_memory(self.leader()),
            ),
            _ => return Ok(Served::Refused),
        };
        let (Some(cpu_time), Some(peak_memory)) = (cpu_time, peak_memory) else {
            return Ok(Served::Refused);
        };
        if self.has_children() || limits.memory.is_some_and(|limit| peak_memory > limit) {
            return Ok(Served::Refused);
        }
        let output = self.streams.take_output(self.output_path.as_deref())?;
        let end = match output.len() {
            length if length > MAX_OUTPUT_BYTES => End::TooMuchOutput,
            _ if cpu_time > limits.cpu_time => End::OutOfCpuTime,
            _ => End::Status(status as i32),
        };
        let errors = self.streams.take_errors();
        Ok(Served::Run(Run {
            end,
            output: output.into(),
            errors,
            cpu_time,
            peak_memory,
            is_warm: true,
        }))
    }

    /// Its next line, which is empty if it has exited.
    fn reply(&mut self, patience: Duration, memory: Option<u64>) -> Result<Result<String, Served>> {
        let (started, mut last_check) = (Instant::now(), Instant::now());
        loop {
            let events = self.streams.wait(Some(self.replies.as_fd()), TICK)?;
            if events.is_other_ready && !events.has_read_errors {
                // A short write to a pipe arrives whole.
                let mut line = [0; 80];
                let length = self.replies.read(&mut line)?;
                return Ok(Ok(String::from_utf8_lossy(&line[..length]).into()));
            }
            if last_check.elapsed() < TICK {
                continue;
            }
            last_check = Instant::now();
            interrupt::check()?;
            let peak_memory = || procfs::usage(self.leader()).unwrap_or_default().peak_memory;
            if self.streams.output_bytes()? > MAX_OUTPUT_BYTES as u64
                || memory.is_some_and(|limit| peak_memory() > limit)
            {
                return Ok(Err(Served::Refused));
            }
            if started.elapsed() > patience {
                return Ok(Err(Served::TooSlow));
            }
        }
    }

    fn leader(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    fn cpu_time(&self) -> Option<Duration> {
        let process = nix::unistd::Pid::from_raw(self.leader().as_raw_pid());
        clock_getcpuclockid(process).and_then(|clock| clock.now()).ok().map(Duration::from)
    }

    fn has_children(&self) -> bool {
        self.children.as_ref().is_none_or(|list| !matches!(list.read_at(&mut [0], 0), Ok(0)))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let leader = self.leader();
        let subgroups = procfs::usage(leader).unwrap_or_default().subgroups;
        for group in subgroups.into_iter().chain([leader]) {
            let _ = process::kill_process_group(group, Signal::KILL);
        }
        let _ = self.child.kill();
        cleanup::unregister(leader);
        let _ = self.child.wait();
        while process::waitpgid(leader, WaitOptions::empty()).is_ok() {}
    }
}
