//! Starting a program on Windows, and watching it until it ends or passes a limit.

mod job;
mod stack;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use puzzlewise_stress::{End, Run};
use windows_sys::Win32::Foundation as status;

use super::bytes::from_text;
use super::capture::{Errors, take_output};
use super::{Limits, TICK, WALL_FACTOR, interrupt};
use job::Job;
pub use stack::{stack_bytes, widen_stack};

/// Each with the signal that Unix has for it.
const EXCEPTIONS: [(i32, &str); 7] = [
    (status::STATUS_ACCESS_VIOLATION, "SIGSEGV"),
    (status::STATUS_INTEGER_DIVIDE_BY_ZERO, "SIGFPE"),
    (status::STATUS_INTEGER_OVERFLOW, "SIGFPE"),
    (status::STATUS_ILLEGAL_INSTRUCTION, "SIGILL"),
    (status::STATUS_STACK_BUFFER_OVERRUN, "SIGABRT"),
    (status::STATUS_HEAP_CORRUPTION, "SIGABRT"),
    (status::STATUS_BREAKPOINT, "SIGTRAP"),
];

/// It has nothing to do: a job ends with our handle to it, however we ourselves end.
pub struct Guard;

pub fn prepare(_: &Path) -> Result<Guard> {
    job::hide_crash_dialogs();
    Ok(Guard)
}

/// If the program writes a file at `output_path`, that is its output.
pub fn run(
    command: &mut Command,
    input: &str,
    limits: Limits,
    output_path: Option<&Path>,
) -> Result<Run> {
    interrupt::check()?;
    let (mut input_file, output) = (tempfile::tempfile()?, tempfile::tempfile()?);
    input_file.write_all(&from_text(input)).and_then(|()| input_file.rewind())?;
    let mut job =
        Job::start(command.stdin(input_file).stdout(output.try_clone()?).stderr(Stdio::piped()))?;
    let mut pipe = job.leader.stderr.take();
    let errors = std::thread::spawn(move || {
        let mut errors = Errors::default();
        while pipe.as_mut().is_some_and(|pipe| errors.read_from(pipe).unwrap_or(false)) {}
        errors.take()
    });
    let end = until_end(&mut job, &output, limits)?;
    let (cpu_time, peak_memory) = job.usage();
    drop(job);
    // Programs write each line end as two characters here.
    let [output, errors] = [take_output(&output, output_path)?, errors.join().unwrap_or_default()]
        .map(|text| text.replace("\r\n", "\n"));
    let run = Run { end, output: output.into(), errors, cpu_time, peak_memory, is_warm: false };
    Ok(limits.applied_to(run))
}

fn until_end(job: &mut Job, output: &File, limits: Limits) -> Result<End> {
    let started = Instant::now();
    loop {
        let status = job.wait(TICK)?;
        interrupt::check()?;
        let (cpu_time, peak_memory) = job.usage();
        let passed = limits.passed(output.metadata()?.len(), peak_memory, cpu_time);
        let is_late = started.elapsed() > WALL_FACTOR * limits.cpu_time;
        let ended = status.map(end_of).transpose()?;
        if let Some(end) = passed.or(ended).or(is_late.then_some(End::OutOfWallTime)) {
            return Ok(end);
        }
    }
}

fn end_of(number: i32) -> io::Result<End> {
    let known = EXCEPTIONS.into_iter().find(|&(exception, _)| exception == number);
    Ok(match (number, known) {
        (status::STATUS_DLL_NOT_FOUND | status::STATUS_ENTRYPOINT_NOT_FOUND, _) => {
            return Err(io::Error::other(
                "a DLL that it needs is not on the PATH, or is of another version",
            ));
        }
        (status::STATUS_STACK_OVERFLOW, _) => End::FullStack,
        (_, Some((_, name))) => End::Signal { number, name },
        _ => End::Status(number),
    })
}
