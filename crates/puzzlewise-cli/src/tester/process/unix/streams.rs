//! The standard streams of a program.
//!
//! Its input and output are files, as on a judge: it may read as little as it likes, and Node loses
//! no output when it exits at once.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::tester::process::bytes::from_text;
use crate::tester::process::capture::{Errors, take_output};

pub struct Streams {
    input: File,
    output: File,
    /// `None` once it has ended.
    error_pipe: Option<ChildStderr>,
    errors: Errors,
}

/// What came while [`Streams::wait`] waited.
pub struct Events {
    pub has_read_errors: bool,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only a server waits for more")
    )]
    pub is_other_ready: bool,
}

impl Streams {
    pub fn new() -> io::Result<Self> {
        let (input, output) = (unnamed_file()?, unnamed_file()?);
        Ok(Self { input, output, error_pipe: None, errors: Errors::default() })
    }

    /// Starts `command` on these streams, as the leader of a new process group.
    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        command.stdin(self.input.try_clone()?).stdout(self.output.try_clone()?);
        let mut child = spawn_unsuspended(command.stderr(Stdio::piped()).process_group(0))?;
        self.error_pipe = child.stderr.take();
        Ok(child)
    }

    /// Makes them ready for a run on `input`. A process that has them shares their positions.
    pub fn reset(&mut self, input: &str) -> io::Result<()> {
        let input = from_text(input);
        self.input.write_all_at(&input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.output.set_len(0)?;
        self.input.rewind().and_then(|()| self.output.rewind())
    }

    /// Waits up to `patience` for standard error, which it reads, or for `other`.
    pub fn wait(&mut self, other: Option<BorrowedFd>, patience: Duration) -> io::Result<Events> {
        let descriptors = self.error_pipe.iter().map(AsFd::as_fd).chain(other);
        let mut watched = Vec::from_iter(
            descriptors.map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN)),
        );
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => {
                return Ok(Events { has_read_errors: true, is_other_ready: false });
            }
            result => result?,
        };
        let is_ready = |watched: &PollFd| !watched.revents().is_empty();
        let is_other_ready = other.is_some() && watched.last().is_some_and(is_ready);
        let has_errors = watched.first().is_some_and(is_ready);
        let Some(pipe) = self.error_pipe.as_mut().filter(|_| has_errors) else {
            return Ok(Events { has_read_errors: false, is_other_ready });
        };
        if !self.errors.read_from(pipe)? {
            self.error_pipe = None;
        }
        Ok(Events { has_read_errors: self.error_pipe.is_some(), is_other_ready })
    }

    pub fn output_bytes(&self) -> io::Result<u64> {
        Ok(self.output.metadata()?.len())
    }

    pub fn take_output(&self, path: Option<&Path>) -> io::Result<String> {
        take_output(&self.output, path)
    }

    pub fn take_errors(&mut self) -> String {
        self.errors.take()
    }
}

/// Ctrl-Z could suspend a child just as it leaves our group. `fg` would miss it, and we would wait for ever.
/// The child inherits the blocking of SIGTSTP, which no terminal sends to its group.
#[cfg(target_os = "linux")]
fn spawn_unsuspended(command: &mut Command) -> io::Result<Child> {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal::SIGTSTP};
    use rustix::process::{Pid, Signal, kill_process};

    let mask = SigSet::from(SIGTSTP).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    // This drops a request to suspend that the child has received meanwhile.
    let child =
        command.spawn().inspect(|child| _ = kill_process(Pid::from_child(child), Signal::CONT));
    mask.thread_set_mask()?;
    child
}

#[cfg(not(target_os = "linux"))]
fn spawn_unsuspended(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

fn unnamed_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(in_memory) = rustix::fs::memfd_create("puzzlewise", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(in_memory.into());
    }
    tempfile::tempfile()
}
